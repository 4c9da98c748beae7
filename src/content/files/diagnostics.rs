use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Source, Span};
use crate::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// One mistake. Its strings are safe to print, and its fields are those of `check --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub file: String,
    /// `None` when the whole file is at fault.
    #[serde(flatten)]
    pub place: Option<Location>,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    /// The cell of a map that it is about.
    pub cell: Option<Pos>,
    #[serde(skip)]
    pub choices: Option<Choices>,
}

/// The words that would have been understood in place of one that was not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choices {
    Fields(Vec<String>),
    Values(Vec<String>),
}

/// A spot in a file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    pub line: usize,
    pub column: usize,
    /// The line, cut short if it is long: what stands before the spot, in it, and after it.
    #[serde(skip)]
    pub excerpt: [String; 3],
    #[serde(skip)]
    pub span: Span,
}

/// Mistakes, in the order of their files and lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

/// Anybody's text with whatever could command a terminal replaced.
pub fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(safe).collect()
}

/// The first `most` characters, with a mark if there were more.
fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

impl Location {
    pub(super) fn of(source: &Source, span: Span) -> Self {
        const CONTEXT: usize = 70;
        let (before, rest) = source.text.split_at(span.start);
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at((span.end - span.start).min(rest.len()));
        let shown_lead = match lead.char_indices().nth_back(CONTEXT) {
            Some((start, _)) => format!("...{}", printable(&lead[start..])),
            None => printable(lead),
        };
        Self {
            line: 1 + before.bytes().filter(|&byte| byte == b'\n').count(),
            column: 1 + lead.chars().count(),
            excerpt: [shown_lead, clipped(marked, CONTEXT), clipped(after, CONTEXT)],
            span,
        }
    }
}

impl Diagnostic {
    const LONGEST: usize = 400;

    pub fn new(file: &str, severity: Severity, message: impl fmt::Display) -> Self {
        let message = clipped(&message.to_string(), Self::LONGEST);
        Self { file: printable(file), place: None, severity, message, help: None, cell: None, choices: None }
    }

    pub fn help(&mut self, help: impl fmt::Display) -> &mut Self {
        self.help = Some(clipped(&help.to_string(), Self::LONGEST));
        self
    }

    /// What its advice would write in place of the mistake: a bare word, or a name in quotes.
    pub fn suggestion(&self) -> Option<&str> {
        let (_, asked) = self.help.as_ref()?.split_once("did you mean ")?;
        match asked.strip_prefix('`') {
            Some(word) => word.split('`').next(),
            None => asked.get(..asked.strip_prefix('"')?.find("\"?")? + 2),
        }
    }

    pub fn cell(&mut self, cell: Pos) -> &mut Self {
        self.cell = Some(cell);
        self
    }
}

impl Diagnostics {
    /// One error that belongs to no line.
    pub fn about_file(file: &str, message: impl fmt::Display) -> Self {
        Diagnostic::new(file, Severity::Error, message).into()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn retain(&mut self, keeps: impl FnMut(&Diagnostic) -> bool) {
        self.0.retain(keeps);
    }

    /// The value, unless there is an error. Warnings alone are dropped.
    pub fn or_ok<T>(self, value: Option<T>) -> Result<T, Self> {
        value.filter(|_| !self.has_errors()).ok_or(self)
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, severity, message, .. } = self;
        match &self.place {
            None => write!(f, "{file}: {severity}: {message}")?,
            Some(Location { line, column, excerpt: [before, marked, after], .. }) => {
                writeln!(f, "{file}:{line}:{column}: {severity}: {message}")?;
                writeln!(f, "{line:>5} | {before}{marked}{after}")?;
                let gutter = line.to_string().len().max(5);
                let marker = "^".repeat(marked.width().max(1));
                write!(f, "{:gutter$} | {:indent$}{marker}", "", "", indent = before.width())?;
            }
        }
        if let Some(help) = &self.help {
            write!(f, "\n      = {help}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, diagnostic)| {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n" })
        })
    }
}

impl std::error::Error for Diagnostics {}
