//! Whether a blueprint can be played to its end.

use super::{Blueprint, Content, Severity, Subject};

/// Something wrong with a blueprint, wherever it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub subject: Subject,
    pub message: String,
    pub help: Option<String>,
    /// One more item, tool or talent on the map might put it right.
    pub for_want_of_a_thing: bool,
}

impl Finding {
    pub fn new(severity: Severity, subject: Subject, message: impl Into<String>) -> Self {
        Self { severity, subject, message: message.into(), help: None, for_want_of_a_thing: false }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Every error and warning that needs no turn to be played. A good floor has none.
pub fn playability(blueprint: &Blueprint, content: &Content) -> Vec<Finding> {
    let mut findings = Vec::new();
    if blueprint.start.is_none() {
        findings
            .push(Finding::new(Severity::Error, Subject::Rows, "the map has no start").help("draw one @"));
    }
    if !blueprint.terrain.iter().any(|(_, &kind)| content.terrain[kind].is_exit()) {
        findings.push(Finding::new(Severity::Error, Subject::Rows, "the map has no exit").help("draw a >"));
    }
    findings
}
