use std::borrow::Cow;
use std::fmt;

use ron::error::{SpannedError, SpannedResult};
use serde::de::DeserializeOwned;

use super::explain::{Explanation, Probe, expected_words, explain, explain_as, probe};
use super::outline::options;
use super::spelling::choices;
use super::{Choices, Diagnostic, Diagnostics, Entry, Location, Outline, Scope, Severity, Source, Span};

/// Reads one file a value at a time, and gathers its mistakes instead of stopping at the first.
pub struct Reader<'a> {
    source: &'a Source,
    found: Vec<(Span, Diagnostic)>,
    errors: usize,
}

impl<'a> Reader<'a> {
    /// Nobody reads more mistakes than this in one file.
    const MOST: usize = 100;
    /// How deep in a value to look for further mistakes.
    const DEEPEST: usize = 5;

    pub fn new(source: &'a Source) -> Self {
        Self { source, found: Vec::new(), errors: 0 }
    }

    pub fn outline(&self) -> Outline<'a> {
        Outline(&self.source.text)
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.source.text[span.range()]
    }

    pub fn scope(&self) -> &'a Scope {
        &self.source.scope
    }

    /// The text, with its names as they are known outside the file's mod.
    pub fn scoped(&self, span: Span) -> Cow<'a, str> {
        self.scope().apply(self.text(span))
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    /// Whether there are so many errors that looking for more is wasted time.
    pub fn has_enough(&self) -> bool {
        self.errors > Self::MOST
    }

    pub fn error(&mut self, span: Span, message: impl fmt::Display) -> &mut Diagnostic {
        self.report(Severity::Error, span, message)
    }

    pub fn report(&mut self, severity: Severity, span: Span, message: impl fmt::Display) -> &mut Diagnostic {
        self.errors += usize::from(severity == Severity::Error);
        self.found.push((span, Diagnostic::new(&self.source.name, severity, message)));
        let last = self.found.len() - 1;
        &mut self.found[last].1
    }

    /// The value at `span`, or `None` once all that is wrong with it has been reported.
    pub fn value<T: DeserializeOwned>(&mut self, span: Span) -> Option<T> {
        if self.has_enough() {
            return None;
        }
        if let Cow::Owned(scoped) = self.scoped(span)
            && let Ok(value) = options().from_str(&scoped)
        {
            return Some(value);
        }
        let parsed = options().from_str(self.text(span));
        parsed.map_err(|error| self.blame(probe::<T>, span, &error)).ok()
    }

    /// The value of `text`, which is the one at `span` with what it inherits. Its mistakes are its own fields'.
    pub fn inheriting<T: DeserializeOwned>(&mut self, span: Span, text: &str) -> Option<T> {
        options().from_str(text).map_err(|error| self.blame_heir(probe::<T>, span, text, &error)).ok()
    }

    fn blame_heir(&mut self, probe: Probe, span: Span, text: &str, error: &SpannedError) {
        let more = self.outline().field(span, "more");
        if !self.blame_parts(probe, span, "", "", 0, &["like", "more"])
            && !more.is_some_and(|more| self.blame_parts(probe, more.value, "", "", 0, &[]))
        {
            let found = explain_as(probe, text, error);
            self.report_explained(more.map_or(span, |more| more.value), found, error);
        }
    }

    /// The elements of a list that may hold `most` of `what`.
    pub fn list(&mut self, span: Span, most: usize, what: &str) -> Vec<Span> {
        let elements = self.accept(span, self.outline().list(span)).unwrap_or_default();
        let Some(&extra) = elements.get(most) else { return elements };
        self.error(extra, format!("too many {what}: there are {}, and the limit is {most}", elements.len()));
        Vec::new()
    }

    /// The elements of a list that could be read, each with its place.
    pub fn values<T: DeserializeOwned>(&mut self, span: Span, most: usize, what: &str) -> Vec<(Span, T)> {
        let elements = self.list(span, most, what).into_iter();
        elements.filter_map(|element| Some((element, self.value(element)?))).collect()
    }

    /// Those of a struct's fields that are `known`, each once.
    pub fn known_fields(&mut self, fields: &[Entry], known: &[&str]) -> Vec<Entry> {
        let mut kept: Vec<Entry> = Vec::new();
        for &field in fields {
            let name = self.text(field.key);
            if self.has_enough() {
                break;
            } else if !known.contains(&name) {
                self.unknown_field(Severity::Error, field.key, known);
            } else if kept.iter().any(|earlier| self.text(earlier.key) == name) {
                self.error(field.key, format!("`{name}` is given twice"));
            } else {
                kept.push(field);
            }
        }
        kept
    }

    pub fn unknown_field(&mut self, severity: Severity, key: Span, known: &[&str]) {
        let name = self.text(key);
        self.report(severity, key, format!("there is no field called `{name}`"))
            .help(choices(name, known))
            .choices = Some(Choices::Fields(known.iter().map(|&name| name.to_owned()).collect()));
    }

    /// Reports the error, if any, from parsing the text at `span`.
    pub fn accept<T>(&mut self, span: Span, parsed: SpannedResult<T>) -> Option<T> {
        parsed.map_err(|error| self.report_parser(span, &error)).ok()
    }

    pub fn into_diagnostics(mut self) -> Diagnostics {
        self.found.sort_by_key(|(span, diagnostic)| (diagnostic.severity, span.start));
        let more = self.found.get(Self::MOST).map(|(_, next)| {
            Diagnostic::new(&self.source.name, next.severity, "there is more, but mend these first")
        });
        self.found.truncate(Self::MOST);
        self.found.sort_by_key(|(span, _)| span.start);
        let placed = self.found.into_iter().map(|(span, diagnostic)| Diagnostic {
            place: Some(Location::of(self.source, span)),
            ..diagnostic
        });
        placed.chain(more).collect()
    }

    fn report_explained(&mut self, span: Span, found: Explanation, error: &SpannedError) {
        let diagnostic = self.error(span, found.message);
        diagnostic.choices = expected_words(error);
        if let Some(help) = found.help {
            diagnostic.help(help);
        }
    }

    fn report_parser(&mut self, parsed: Span, error: &SpannedError) {
        let found = explain(self.text(parsed), error);
        let span = Span { start: parsed.start + found.span.start, end: parsed.start + found.span.end };
        self.report_explained(span, found, error);
    }

    fn blame(&mut self, probe: Probe, span: Span, error: &SpannedError) {
        if !self.blame_parts(probe, span, "", "", 0, &[]) {
            self.report_parser(span, error);
        }
    }

    /// Serde stops at a value's first mistake. To find them all, each field and element is parsed again
    /// alone, between the brackets that led to it. Tells whether any was found.
    fn blame_parts(
        &mut self,
        probe: Probe,
        span: Span,
        open: &str,
        close: &str,
        depth: usize,
        skipped: &[&str],
    ) -> bool {
        let parts = if depth < Self::DEEPEST { self.outline().children(span) } else { Vec::new() };
        let Some(first) = parts.first() else { return false };
        let opener = self.text(Span { start: span.start, end: first.key.start });
        let code = opener.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
        let opener: String = code.collect();
        let closer = match (opener.chars().next_back(), first.key.start == first.key.end) {
            (Some('['), _) => ']',
            (Some('{'), _) => '}',
            (Some('('), false) => ')',
            // The parts of a tuple mean nothing alone.
            _ => return false,
        };
        let (open, close) = (format!("{open}{opener}"), format!("{closer}{close}"));
        let before = self.errors;
        for part in parts {
            if self.has_enough() {
                break;
            }
            if skipped.contains(&self.text(part.key)) {
                continue;
            }
            let whole = part.key.to(part.value);
            let alone = format!("{open}{}{close}", self.text(whole));
            let Some(error) = probe(&alone) else { continue };
            let found = explain_as(probe, &alone, &error);
            let inside = open.len()..alone.len() - close.len();
            if !inside.contains(&found.span.start) {
                continue;
            }
            let shift = |offset: usize| offset.min(inside.end) - inside.start + whole.start;
            let at = Span { start: shift(found.span.start), end: shift(found.span.end) };
            let key = self.text(Span { start: whole.start, end: part.value.start });
            if at.start < part.value.start
                || !self.blame_parts(probe, part.value, &format!("{open}{key}"), &close, depth + 1, &[])
            {
                self.report_explained(at, found, &error);
            }
        }
        self.errors > before
    }
}
