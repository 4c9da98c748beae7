//! Changes to RON text that touch as few lines as they can, and follow the style of what is there.

use crate::content::files::{Entry, Span};

pub(super) struct Splice {
    pub span: Span,
    pub text: String,
}

impl Splice {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(Span { start: at, end: at }, text)
    }
}

/// Removals may overlap each other.
pub(super) fn apply(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| splice.span);
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for Splice { span, text: new } in splices {
        result.push_str(&text[done..span.start.max(done)]);
        result.push_str(&new);
        done = done.max(span.end);
    }
    result + &text[done..]
}

/// A field or a pair, from its key to the end of its value.
pub(super) fn whole(entry: &Entry) -> Span {
    entry.key.to(entry.value)
}

/// Plans splices on one text.
#[derive(Clone, Copy)]
pub(super) struct Splicer<'a>(pub &'a str);

impl<'a> Splicer<'a> {
    fn newline(self) -> &'static str {
        if self.0.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
    }

    /// The first offset from `at` that is neither blank nor in a comment.
    fn next_code(self, mut at: usize) -> usize {
        let mut depth = 0;
        while let Some(rest) = self.0.get(at..).filter(|rest| !rest.is_empty()) {
            let first = rest.chars().next().unwrap_or_default();
            at += if rest.starts_with("/*") {
                depth += 1;
                2
            } else if depth > 0 && rest.starts_with("*/") {
                depth -= 1;
                2
            } else if depth == 0 && rest.starts_with("//") {
                rest.find('\n').unwrap_or(rest.len())
            } else if depth > 0 || first.is_whitespace() {
                first.len_utf8()
            } else {
                break;
            };
        }
        at
    }

    fn comma_after(self, part: Span) -> Option<usize> {
        Some(self.next_code(part.end)).filter(|&at| self.0[at..].starts_with(','))
    }

    /// What stands before `at` on its line, if that is all blank.
    fn indent(self, at: usize) -> Option<&'a str> {
        let code = self.0[..at].trim_end_matches([' ', '\t']);
        (code.is_empty() || code.ends_with('\n')).then(|| &self.0[code.len()..at])
    }

    /// The blanks that begin the line which `at` is on.
    fn margin(self, at: usize) -> &'a str {
        let line = self.0[..at].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn lines(self, indent: &str, parts: &[String]) -> String {
        parts.iter().map(|part| format!("{indent}{part},{}", self.newline())).collect()
    }

    /// A list with an element to a line, to be the value of a field that starts at `field`, or of its neighbour.
    pub fn block(self, field: usize, [opener, closer]: [char; 2], elements: &[String]) -> String {
        let Some(margin) = self.indent(field) else {
            return format!("{opener}{}{closer}", elements.join(", "));
        };
        let deeper = format!("{margin}{}", if margin.contains('\t') { "\t" } else { "    " });
        format!("{opener}{}{}{margin}{closer}", self.newline(), self.lines(&deeper, elements))
    }

    /// A value for the line that `at` is on, with each later line that has no margin set in beneath it.
    pub fn indented(self, at: usize, value: &str) -> String {
        let line = |(number, line): (usize, &str)| match line.chars().next() {
            Some(first) if number > 0 && !first.is_whitespace() => format!("{}    {line}", self.margin(at)),
            _ => line.to_owned(),
        };
        value.lines().enumerate().map(line).collect::<Vec<_>>().join(self.newline())
    }

    /// Adds elements, fields or pairs after the last one.
    pub fn append(self, last: Span, parts: &[String]) -> Vec<Splice> {
        let comma = self.comma_after(last);
        let closer = self.next_code(comma.map_or(last.end, |comma| comma + 1));
        match self.indent(closer) {
            Some(before_closer) => {
                let lines =
                    Splice::insert(closer - before_closer.len(), self.lines(self.margin(last.start), parts));
                comma.is_none().then(|| Splice::insert(last.end, ",")).into_iter().chain([lines]).collect()
            }
            None => vec![Splice::insert(last.end, format!(", {}", parts.join(", ")))],
        }
    }

    /// Adds elements before the first one.
    pub fn prepend(self, first: Span, parts: &[String]) -> Splice {
        let gap =
            self.indent(first.start).map_or(" ".to_owned(), |indent| format!("{}{indent}", self.newline()));
        Splice::insert(first.start, parts.iter().map(|part| format!("{part},{gap}")).collect::<String>())
    }

    /// Sets, adds or removes one field of a struct that has these.
    pub fn set_field(self, fields: &[Entry], name: &str, value: Option<String>) -> Vec<Splice> {
        let field = fields.iter().find(|field| &self.0[field.key.range()] == name);
        match (field, value, fields.last()) {
            (Some(field), Some(value), _) => vec![Splice::replace(field.value, value)],
            (Some(field), None, _) => self.remove(whole(field)),
            (None, Some(value), Some(last)) => self.append(whole(last), &[format!("{name}: {value}")]),
            (None, ..) => Vec::new(),
        }
    }

    /// Adds parts between brackets that hold none, though they may hold comments.
    pub fn fill(self, field: usize, brackets: Span, parts: &[String]) -> Splice {
        let closer = brackets.end - 1;
        match self.indent(closer) {
            _ if &self.0[brackets.range()] == "[]" => {
                Splice::replace(brackets, self.block(field, ['[', ']'], parts))
            }
            _ if &self.0[brackets.range()] == "{}" => {
                Splice::replace(brackets, self.block(field, ['{', '}'], parts))
            }
            Some(margin) => {
                Splice::insert(closer - margin.len(), self.lines(&format!("{margin}    "), parts))
            }
            None => Splice::insert(closer, parts.join(", ")),
        }
    }

    /// Takes out an element or a field with its comma, and its line if no comment or neighbour shares that.
    pub fn remove(self, part: Span) -> Vec<Splice> {
        let cut = |start, end| Splice::replace(Span { start, end }, "");
        let blanks_after =
            |at: usize| self.0.len() - self.0[at..].trim_start_matches([' ', '\t', '\r']).len();
        let end = match self.comma_after(part) {
            Some(comma) if comma > blanks_after(part.end) => {
                return vec![cut(part.start, part.end), cut(comma, comma + 1)];
            }
            Some(comma) => comma + 1,
            None => part.end,
        };
        let next = blanks_after(end);
        let ends_line = self.0[next..].starts_with('\n');
        let before = self.0[..part.start].trim_end_matches([' ', '\t']);
        vec![match self.indent(part.start) {
            Some(_) if ends_line => cut(before.len(), next + 1),
            None if end == part.end && before.ends_with(',') => cut(before.len() - 1, end),
            None if ends_line => cut(before.len(), end),
            _ => cut(part.start, next),
        }]
    }
}
