//! A language server for maps and every other file of a mod. It knows nothing of the format itself: mistakes, fields
//! and choices come from the checker, names from the editor's grammar, and words from the reference.

mod completion;
mod hover;
mod manual;
mod names;
mod protocol;
mod syntax;
mod workspace;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use hover::Definition;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use protocol::{Position, Range, path_of, uri_of};
use serde::Deserialize;
use serde_json::{Value, json};
use syntax::{Kind, Spot};
use workspace::{File, Workspace};

use crate::content::{Data, Diagnostic, Severity, write_atomically};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Protocol(#[from] lsp_server::ProtocolError),
    #[error("the editor went away without asking the server to shut down")]
    Abandoned,
}

pub struct Server {
    workspace: Workspace,
    /// Where a file that is built in or zipped is copied, for an editor to open.
    copies: PathBuf,
    /// As the editor spells them.
    uris: BTreeMap<PathBuf, String>,
    unchecked: BTreeSet<PathBuf>,
    /// For each open file, what its last check found in each file.
    findings: BTreeMap<PathBuf, BTreeMap<PathBuf, Vec<Finding>>>,
    outbox: Vec<Message>,
}

#[derive(Clone)]
struct Finding {
    range: Range,
    diagnostic: Value,
    /// What to write in its range.
    fix: Option<String>,
}

impl Server {
    /// `commands` are the names that hints may put in braces.
    pub fn new(data: Data, commands: Vec<&'static str>, copies: PathBuf) -> Self {
        Self {
            workspace: Workspace::new(data, commands),
            copies,
            uris: BTreeMap::new(),
            unchecked: BTreeSet::new(),
            findings: BTreeMap::new(),
            outbox: Vec::new(),
        }
    }

    pub fn serve(mut self, connection: &Connection) -> Result<(), Error> {
        connection.initialize(json!({
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": ["\"", "(", "["] },
            "hoverProvider": true,
            "definitionProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        }))?;
        for message in &connection.receiver {
            match message {
                Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(()),
                Message::Request(request) => {
                    let response = self.answer(request);
                    self.outbox.push(response.into());
                }
                Message::Notification(notification) => _ = self.note(&notification),
                Message::Response(_) => {}
            }
            // Keys come faster than checks, so only the latest text is checked.
            loop {
                for message in self.outbox.drain(..) {
                    connection.sender.send(message).map_err(|_| Error::Abandoned)?;
                }
                let Some(path) = connection.receiver.is_empty().then(|| self.unchecked.pop_first()).flatten()
                else {
                    break;
                };
                self.check(&path);
            }
        }
        Err(Error::Abandoned)
    }

    fn note(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        let uri = params["textDocument"]["uri"].as_str()?;
        let path = path_of(uri);
        self.uris.insert(path.clone(), uri.to_owned());
        match method.strip_prefix("textDocument/")? {
            "didOpen" => self.workspace.change(&path, params["textDocument"]["text"].as_str()?),
            "didChange" => {
                self.workspace.change(&path, params["contentChanges"].as_array()?.last()?["text"].as_str()?)
            }
            "didSave" => {}
            "didClose" => {
                self.workspace.close(&path);
                self.unchecked.remove(&path);
                for file in self.findings.remove(&path).unwrap_or_default().keys() {
                    self.publish(file);
                }
            }
            _ => return None,
        }
        self.unchecked.extend(self.workspace.affected_by(&path));
        Some(())
    }

    fn check(&mut self, path: &Path) {
        let mut found = BTreeMap::from([(path.to_owned(), Vec::new())]);
        for mistake in self.workspace.mistakes(path).iter() {
            // One that is about a folder, or a file that is built in, is shown where the user is.
            let file = PathBuf::from(&mistake.file);
            let (file, finding) =
                match self.workspace.text(&file).filter(|_| file.is_absolute() || file == path) {
                    Some(text) => (file, Finding::of(mistake, &text)),
                    None => {
                        let message = format!("{}: {}", mistake.file, mistake.message);
                        (
                            path.to_owned(),
                            Finding::of(&Diagnostic { message, place: None, ..mistake.clone() }, ""),
                        )
                    }
                };
            found.entry(file).or_default().push(finding);
        }
        let mut files: BTreeSet<_> = found.keys().cloned().collect();
        files.extend(self.findings.insert(path.to_owned(), found).unwrap_or_default().into_keys());
        for file in files {
            self.publish(&file);
        }
    }

    /// An open file's own check is the latest word on it.
    fn findings_in(&self, file: &Path) -> &[Finding] {
        let mut checks = self.findings.get(file).into_iter().chain(self.findings.values());
        checks.find_map(|found| found.get(file)).map_or(&[], Vec::as_slice)
    }

    fn publish(&mut self, file: &Path) {
        let diagnostics: Vec<_> = self.findings_in(file).iter().map(|finding| &finding.diagnostic).collect();
        let params = json!({ "uri": self.uri(file), "diagnostics": diagnostics });
        self.outbox
            .push(Notification { method: "textDocument/publishDiagnostics".to_owned(), params }.into());
    }

    fn uri(&self, file: &Path) -> String {
        self.uris.get(file).cloned().unwrap_or_else(|| uri_of(file))
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let ask: fn(&mut Self, &File, &Value) -> Option<Value> = match method.as_str() {
            "textDocument/completion" => Self::complete,
            "textDocument/hover" => Self::hover,
            "textDocument/definition" => Self::define,
            "textDocument/codeAction" => Self::fixes,
            _ => {
                return Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("{method} is not offered"),
                );
            }
        };
        let file = params["textDocument"]["uri"].as_str().and_then(|uri| self.workspace.file(&path_of(uri)));
        Response::new_ok(id, file.and_then(|file| ask(self, &file, &params)))
    }

    fn complete(&mut self, file: &File, params: &Value) -> Option<Value> {
        let (span, completions) = file.completions(offset(file, params)?);
        // An edit stays on one line, so a string of several has no completions.
        let range = Some(Range::of(span, &file.text)).filter(|_| !file.text[span.range()].contains('\n'))?;
        let is_quoted = file.text[span.range()].starts_with('"');
        let items = completions.into_iter().map(|item| {
            json!({
                "filterText": if is_quoted { &item.text } else { &item.label },
                "label": item.label,
                "kind": item.icon as u8,
                "documentation": item.about.map(markdown),
                "textEdit": { "range": range, "newText": item.text },
            })
        });
        Some(items.map(without_nulls).collect())
    }

    fn hover(&mut self, file: &File, params: &Value) -> Option<Value> {
        Some(json!({ "contents": markdown(file.hover(offset(file, params)?)?) }))
    }

    fn define(&mut self, file: &File, params: &Value) -> Option<Value> {
        let (path, range) = match file.definition(offset(file, params)?)? {
            Definition::Here(span) => (file.path.clone(), Range::of(span, &file.text)),
            Definition::Elsewhere(other, span) => {
                let (text, copy) = (other.read().ok()?.text, self.copies.join(&other.path));
                if other.on_disk.is_none() {
                    write_atomically(&copy, &*text).ok()?;
                }
                (other.on_disk.unwrap_or(copy), Range::of(span, &text))
            }
        };
        Some(json!({ "uri": self.uri(&path), "range": range }))
    }

    fn fixes(&mut self, file: &File, params: &Value) -> Option<Value> {
        if self.unchecked.remove(&file.path) {
            self.check(&file.path);
        }
        let asked = Range::deserialize(&params["range"]).ok()?;
        let action = |Finding { range, diagnostic, fix }: &Finding| {
            let fix = fix.as_ref().filter(|_| range.start <= asked.end && asked.start <= range.end)?;
            Some(json!({
                "title": format!("Change to {fix}"),
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [diagnostic],
                "edit": { "changes": { self.uri(&file.path): [{ "range": range, "newText": fix }] } },
            }))
        };
        Some(self.findings_in(&file.path).iter().filter_map(action).collect())
    }
}

impl Finding {
    fn of(mistake: &Diagnostic, text: &str) -> Self {
        let span = mistake.place.as_ref().map(|place| place.span).unwrap_or_default();
        let range = Range::of(span, text);
        let message =
            mistake.help.iter().fold(mistake.message.clone(), |message, help| format!("{message}\n{help}"));
        let severity = if mistake.severity == Severity::Error { 1 } else { 2 };
        let diagnostic =
            json!({ "range": range, "severity": severity, "source": "duskwalk", "message": message });
        // A mistake that is blamed on a whole value has no one word to replace.
        let is_one_token = |fix: &&str| {
            let kind = if fix.starts_with('"') { Kind::Text } else { Kind::Word };
            let token = Spot::under(text, span.start).token;
            token.span == span && token.kind == kind
        };
        Self { range, diagnostic, fix: mistake.suggestion().filter(is_one_token).map(str::to_owned) }
    }
}

fn offset(file: &File, params: &Value) -> Option<usize> {
    Some(Position::deserialize(&params["position"]).ok()?.offset(&file.text))
}

fn markdown(text: String) -> Value {
    json!({ "kind": "markdown", "value": text })
}

fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
