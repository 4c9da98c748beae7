//! Times the language server from an edit until its mistakes are back.
//!
//!     cargo bench --bench lsp

use std::path::Path;
use std::thread;
use std::time::Instant;

use duskwalk::content::{Data, DataFile, write_atomically};
use duskwalk::editor::lsp::Server;
use duskwalk::tui::Command;
use lsp_server::{Connection, Message, Notification, Request};
use serde_json::json;

const EDITS: usize = 10;

fn main() {
    let sound = r#"[(id: "guard", like: "guard", about: "Mine.")]"#;
    let (maps, monsters) = (Data::default().files("maps"), Data::default().files("monsters"));
    time("A map", sound, &maps);
    time("A map, in a mod with an error", r#"[(id: "imp", like: "gaurd")]"#, &maps);
    time("A file of monsters", sound, &monsters);
}

/// Edits copies of shipped files, one at a time, in a mod that has these monsters.
fn time(title: &str, monsters: &str, files: &[DataFile]) {
    // `cargo test` only proves that this runs.
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    let (edits, files) = if is_timed { (EDITS, files) } else { (1, &files[..1]) };
    let top = tempfile::tempdir().unwrap();
    write_atomically(&top.path().join("monsters/mine.ron"), monsters).unwrap();

    let (editor, connection) = Connection::memory();
    let server = Server::new(Data::default(), Command::names_in_text(), top.path().join("shipped"));
    thread::spawn(move || server.serve(&connection));
    let tell =
        |method: &str, params| editor.sender.send(Notification::new(method.into(), params).into()).unwrap();
    editor.sender.send(Request::new(1.into(), "initialize".into(), json!({})).into()).unwrap();
    tell("initialized", json!({}));

    let mut times = Vec::new();
    for file in files {
        let (text, uri) = (file.read().unwrap().text, uri_of(&top.path().join(&file.path)));
        let tell_and_wait = |method: &str, params| {
            tell(&format!("textDocument/{method}"), params);
            let is_on_it =
                |told: &Message| matches!(told, Message::Notification(it) if it.params["uri"] == uri);
            editor.receiver.iter().find(is_on_it).unwrap();
        };
        tell_and_wait("didOpen", json!({ "textDocument": { "uri": uri, "text": text } }));
        for edit in 0..edits {
            let (changes, start) = (json!([{ "text": format!("// {edit}\n{text}") }]), Instant::now());
            tell_and_wait("didChange", json!({ "textDocument": { "uri": uri }, "contentChanges": changes }));
            times.push((start.elapsed(), &file.path));
        }
        tell_and_wait("didClose", json!({ "textDocument": { "uri": uri } }));
    }
    times.sort();
    let ((median, _), (slowest, file)) = (&times[times.len() / 2], &times[times.len() - 1]);
    println!("{title}, {} edits: median {median:.1?}, slowest {slowest:.1?} ({file})", times.len());
}

fn uri_of(path: &Path) -> String {
    format!("file:///{}", path.to_string_lossy().replace('\\', "/").trim_start_matches('/'))
}
