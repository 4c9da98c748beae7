//! Times the language server from an edit to each shipped map until its mistakes are back.
//!
//!     cargo bench --bench lsp

use std::thread;
use std::time::Instant;

use duskwalk::content::Data;
use duskwalk::editor::lsp::Server;
use duskwalk::tui::Command;
use lsp_server::{Connection, Notification, Request};
use serde_json::json;

const EDITS: usize = 10;

fn main() {
    // `cargo test` only proves that this runs.
    let edits = if std::env::args().any(|argument| argument == "--bench") { EDITS } else { 1 };
    let (editor, connection) = Connection::memory();
    let server = Server::new(Data::default(), Command::names_in_text(), std::env::temp_dir());
    thread::spawn(move || server.serve(&connection));
    let tell =
        |method: &str, params| editor.sender.send(Notification::new(method.into(), params).into()).unwrap();
    editor.sender.send(Request::new(1.into(), "initialize".into(), json!({})).into()).unwrap();
    editor.receiver.recv().unwrap();
    tell("initialized", json!({}));

    let mut times = Vec::new();
    for map in Data::default().files("maps") {
        let (text, uri) = (map.read().unwrap().text, format!("untitled:{}", map.stem()));
        tell("textDocument/didOpen", json!({ "textDocument": { "uri": uri, "text": text } }));
        editor.receiver.recv().unwrap();
        for edit in 0..edits {
            let (changes, start) = (json!([{ "text": format!("// {edit}\n{text}") }]), Instant::now());
            tell(
                "textDocument/didChange",
                json!({ "textDocument": { "uri": uri }, "contentChanges": changes }),
            );
            editor.receiver.recv().unwrap();
            times.push((start.elapsed(), map.path.clone()));
        }
    }
    times.sort();
    let ((median, _), (slowest, map)) = (&times[times.len() / 2], &times[times.len() - 1]);
    println!("{} edits: median {median:.1?}, slowest {slowest:.1?} ({map})", times.len());
}
