//! `duskwalk lsp`, driven through its protocol as an editor would.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{duskwalk, folder};

/// In a text, where the cursor is.
const CURSOR: char = '‸';

struct Editor {
    top: TempDir,
    server: Child,
    replies: BufReader<ChildStdout>,
    asked: i32,
}

impl Editor {
    /// With these files on disk, in a mod whose path needs escapes in a URI.
    fn new(files: &[(&str, &str)]) -> Self {
        let paths: Vec<_> = files.iter().map(|(path, _)| format!("mön mod/{path}")).collect();
        let top = folder(&Vec::from_iter(paths.iter().zip(files).map(|(path, (_, text))| (&**path, *text))));
        let mut command = duskwalk(&top.path().join("saves"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { top, server, replies, asked: 0 };
        assert_eq!(
            editor.ask("initialize", json!({ "capabilities": {} }))["capabilities"]["hoverProvider"],
            true
        );
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, file: &str) -> String {
        let top = self.top.path().to_string_lossy().replace('\\', "/");
        format!("file:///{}/m%C3%B6n%20mod/{file}", top.trim_start_matches('/'))
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.asked += 1;
        self.send(Request::new(self.asked.into(), method.to_owned(), params));
        loop {
            if let Message::Response(response) = Message::read(&mut self.replies).unwrap().unwrap() {
                return response.response_result.unwrap_or_else(|error| json!({ "error": error.code }));
            }
        }
    }

    /// The next mistakes that are published for a file.
    fn mistakes(&mut self, file: &str) -> Vec<Value> {
        loop {
            match Message::read(&mut self.replies).unwrap().unwrap() {
                Message::Notification(told) if told.params["uri"] == self.uri(file) => {
                    return told.params["diagnostics"].as_array().unwrap().clone();
                }
                _ => {}
            }
        }
    }

    fn open(&mut self, file: &str, text: &str) -> Vec<Value> {
        self.tell("textDocument/didOpen", json!({ "textDocument": { "uri": self.uri(file), "text": text } }));
        self.mistakes(file)
    }

    fn change(&mut self, file: &str, text: &str) {
        let params =
            json!({ "textDocument": { "uri": self.uri(file) }, "contentChanges": [{ "text": text }] });
        self.tell("textDocument/didChange", params);
    }

    fn at_cursor(&mut self, method: &str, file: &str, text: &str) -> Value {
        let (before, after) = text.split_once(CURSOR).unwrap();
        self.change(file, &format!("{before}{after}"));
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        let params = json!({ "textDocument": { "uri": self.uri(file) }, "position": position });
        self.ask(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    fn offers(&mut self, file: &str, text: &str, wanted: &[&str], unwanted: &str) {
        let items = self.at_cursor("completion", file, text);
        let offered: Vec<_> =
            items.as_array().unwrap().iter().map(|item| &item["textEdit"]["newText"]).collect();
        assert!(wanted.iter().all(|wanted| offered.contains(&&json!(wanted))), "{text}\n{offered:?}");
        assert!(!offered.contains(&&json!(unwanted)), "{text}\n{offered:?}");
    }

    #[track_caller]
    fn says(&mut self, file: &str, text: &str, wanted: &str) {
        let said = self.at_cursor("hover", file, text)["contents"]["value"].to_string();
        assert!(said.contains(wanted), "{text}\n{said}");
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn range(line: usize, start: usize, end: usize) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn mistakes_in_unsaved_text_come_with_their_ranges_and_fixes() {
    let (mut editor, file) = (Editor::new(&[]), "maps/new.ron");
    let map = "(rows: [\"@.>#########.\"],\r\nname: \"é🗝\", monsters: [(kind: \"gaurd\", at: (12, 0))])";
    let told = editor.open(file, map);
    assert_eq!((told.len(), &told[0]["range"], &told[0]["severity"]), (1, &range(1, 31, 38), &json!(1)));

    let document = json!({ "uri": editor.uri(file) });
    let fixes =
        editor.ask("textDocument/codeAction", json!({ "textDocument": document, "range": range(1, 33, 33) }));
    assert_eq!(
        fixes[0]["edit"]["changes"][editor.uri(file)],
        json!([{ "range": range(1, 31, 38), "newText": "\"guard\"" }])
    );

    editor.change(file, "(rows: [\"@.>\"");
    assert!(editor.mistakes(file)[0]["message"].to_string().contains("ends too soon"));
    editor.change(file, &map.replace("gaurd", "guard"));
    assert_eq!(editor.mistakes(file), [""; 0]);

    assert_eq!(editor.ask("textDocument/rename", json!({}))["error"], -32601);
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_map_is_judged_by_definitions_that_are_not_saved_yet() {
    let mut editor = Editor::new(&[("items/mine.ron", "[]")]);
    assert_eq!(editor.open("maps/a.ron", r#"(rows: ["@?>"], legend: { '?': "lute" })"#).len(), 1);
    editor.change("items/mine.ron", r#"[(id: "lute", like: "goblet")]"#);
    assert_eq!(editor.mistakes("maps/a.ron"), [""; 0]);
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("items/mine.ron") } }));
    assert_eq!(editor.mistakes("maps/a.ron").len(), 1);
}

#[test]
fn a_campaigns_map_is_judged_in_full_once_it_is_mended_and_a_broken_definition_is_shown_in_its_file() {
    let (file, broken) = ("maps/a.ron", r#"(rows: ["@>"], bel: 1)"#);
    let mut editor =
        Editor::new(&[(file, broken), ("campaigns/tale.ron", r#"(stages: [(id: "1", map: "a")])"#)]);
    assert_eq!(editor.open(file, broken).len(), 1);
    editor.change(file, r#"(rows: ["@>#$"])"#);
    let told = editor.mistakes(file);
    assert_eq!((told.len(), &told[0]["severity"]), (1, &json!(2)), "{told:?}");

    let mut editor = Editor::new(&[("items/mine.ron", r#"[(id: "lute", like: "gobblet")]"#)]);
    let params = json!({ "textDocument": { "uri": editor.uri(file), "text": r#"(rows: ["@>"])"# } });
    editor.tell("textDocument/didOpen", params);
    assert!(editor.mistakes("items/mine.ron")[0]["message"].to_string().contains("gobblet"));
}

#[test]
fn completion_in_a_broken_map_offers_only_what_is_valid_there() {
    let (mut editor, file) = (Editor::new(&[]), "maps/a.ron");
    let start =
        r#"Map(rows: ["@.>"], places: { "café": [(1, 0)] }, monsters: [(kind: "guard", name: "ned")],"#;
    for (rest, wanted, unwanted) in [
        (" tr‸", &["triggers: ", "objective: "][..], "when: "),
        ("triggers: [(‸)])", &["when: ", "then: "], "rows: "),
        ("triggers: [(when: En‸", &["Enter", "Alarm"], "Say"),
        ("triggers: [(given: [Not(‸", &["Has", "Any"], "Enter"),
        ("triggers: [(repeat: ‸)])", &["true"], "Enter"),
        ("triggers: [(when: Enter(\"‸\n then: [Say(\"x\")])])", &["\"café\"", "\"exit\""], "\"ned\""),
        ("triggers: [(then: [Terrain(\"café\", \"‸\"", &["\"floor\""], "\"guard\""),
        ("triggers: [(then: [Face(‸", &["\"ned\"", "\"hound\""], "\"café\""),
        ("triggers: [(then: [Face(\"ned\", ‸", &["North"], "\"ned\""),
        ("lights: [(kind: \"‸", &["\"torch\""], "\"floor\""),
        ("legend: { '?': \"‸", &["\"plate\"", "\"start\""], "\"café\""),
        ("// ‸", &[], "rows: "),
    ] {
        editor.offers(file, &format!("{start}{rest}"), wanted, unwanted);
    }
}

#[test]
fn completion_serves_the_fields_of_a_sense() {
    let (mut editor, file) = (Editor::new(&[]), "monsters/mine.ron");
    editor.open(file, "[]");
    editor.offers(file, r#"[(id: "imp", senses: [Sight(angle: 90, ‸"#, &["lit: ", "dark: "], "like: ");
}

#[test]
fn completion_serves_the_other_files_of_a_mod() {
    let mut editor = Editor::new(&[("mod.ron", "()"), ("maps/dock.ron", r#"(rows: ["@>"])"#)]);
    for (file, text, wanted, unwanted) in [
        ("monsters/a.ron", "[(id: \"imp\", ‸", &["senses: ", "like: "][..], "rows: "),
        ("monsters/a.ron", "[(more: (senses: [Sight(angle: 90, ‸", &["lit: "], "like: "),
        ("monsters/a.ron", "[(id: \"imp\", like: \"‸", &["\"guard\""], "\"pebble\""),
        (
            "monsters/a.ron",
            "[(id: \"imp\", like: \"guard\", habits: [Carries(\"‸",
            &["\"lantern\""],
            "\"guard\"",
        ),
        ("campaigns/a.ron", "(stages: [(id: \"a\", map: \"‸", &["\"dock\""], "\"a\""),
        ("rules.ron", "(‸)", &["dash_cells: ", "difficulties: "], "like: "),
    ] {
        editor.offers(file, text, wanted, unwanted);
        editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(file) } }));
    }
}

#[test]
fn hover_gives_the_manuals_line_or_what_is_on_a_cell() {
    let mut editor = Editor::new(&[("mod.ron", "()")]);
    for (text, wanted) in [
        ("(triggers: [(when: Ta‸ke(\"jewel\")", "he gains that item"),
        ("(objective: [Ta‸ke(\"jewel\")", "once he has one"),
        ("(monsters: [(na‸me: ", "What triggers and goals call it"),
        ("(na‸me: ", "Shown in lists"),
        ("(kit: [\"peb‸ble\"", "noise"),
        (
            "(rows: [\"@..\", \"Ω.‸j\"], legend: { 'Ω': \"stair\" }, places: { \"<b>\": [(2, 1)] })",
            r#"**(2, 1)** jewel on floor, in \"\\<b\\>\""#,
        ),
        ("(rows: [\"@..\", \"Ω‸.j\", oops", "(1, 1)"),
        ("(rows: [\"@T>\"], hints: [(at: (‸1, 0), text: \"\")])", "**(1, 0)** table"),
    ] {
        editor.says("maps/a.ron", text, wanted);
    }
    editor.says(
        "rooms/a.ron",
        r#"[(id: "a", rows: ["."]), (id: "b", rows: ["T.", ".‸!"])]"#,
        "**(1, 1)** loot mark",
    );
}

#[test]
fn definitions_are_found_in_the_file_in_the_mod_and_in_the_game() {
    let mut editor = Editor::new(&[("items/mine.ron", "[\n(id: \"Lute\", like: \"goblet\")]")]);
    let own = editor.at_cursor(
        "definition",
        "maps/a.ron",
        "(triggers: [(when: Use(\"w‸ell\"))],\nplaces: {\"well\": []})",
    );
    assert_eq!(own, json!({ "uri": editor.uri("maps/a.ron"), "range": range(1, 9, 15) }));

    let in_the_mod = editor.at_cursor("definition", "maps/a.ron", r#"(objective: [Take("lu‸te")])"#);
    assert_eq!(in_the_mod, json!({ "uri": editor.uri("items/mine.ron"), "range": range(1, 5, 11) }));

    let shipped = editor.at_cursor("definition", "maps/a.ron", r#"(rows: ["@‸g>"])"#);
    let (_, copy) = shipped["uri"].as_str().unwrap().split_once("/saves/").unwrap();
    let text = std::fs::read_to_string(editor.top.path().join("saves").join(copy)).unwrap();
    let line = text.lines().nth(shipped["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap();
    assert!(line.contains("id: \"guard\""), "{line}");
}

#[test]
fn no_cut_of_a_text_stops_the_server() {
    let mut editor = Editor::new(&[]);
    let text = "M(rows: [r#\"é@\"#, \"\\\"\"], /* ( */ legend: {'\\'': \"x\"}, hints: [(at: (0, 0))]})";
    for (cut, _) in text.char_indices() {
        for text in [format!("{}{CURSOR}", &text[..cut]), format!("{}{CURSOR}{}", &text[..cut], &text[cut..])]
        {
            for method in ["completion", "hover", "definition"] {
                assert_eq!(editor.at_cursor(method, "maps/a.ron", &text).get("error"), None, "{text}");
            }
        }
    }
}
