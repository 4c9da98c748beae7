//! The parser's errors in plain words.

use ron::Error;
use ron::error::{Position, SpannedError};
use serde::de::DeserializeOwned;

use super::outline::options;
use super::spelling::choices;
use super::strays::stray;
use super::{Choices, Span};

pub(super) struct Explanation {
    /// Within the text that was parsed.
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

/// Why a text is not of some type. Passing this, and not the type, compiles what takes it only once.
pub type Probe = fn(&str) -> Option<SpannedError>;

pub fn probe<T: DeserializeOwned>(text: &str) -> Option<SpannedError> {
    options().from_str::<T>(text).err()
}

pub(super) fn expected_words(error: &SpannedError) -> Option<Choices> {
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    match error.code {
        Error::NoSuchStructField { expected, .. } => Some(Choices::Fields(owned(expected))),
        Error::MissingStructField { field, .. } => Some(Choices::Fields(owned(&[field]))),
        Error::NoSuchEnumVariant { expected, .. } => Some(Choices::Values(owned(expected))),
        Error::ExpectedBoolean => Some(Choices::Values(owned(&["true", "false"]))),
        _ => None,
    }
}

fn offset(text: &str, position: &Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let line = &text[line_start..];
    line_start + line.char_indices().nth(position.col - 1).map_or(line.len(), |(index, _)| index)
}

/// The word, number or quoted text that begins at `start`.
fn token(text: &str, start: usize) -> Span {
    let rest = &text[start..];
    let length = match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => rest[1..].find(quote).map_or(1, |end| end + 2),
        _ => rest.find(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).unwrap_or(rest.len()),
    };
    Span { start, end: start + length }
}

/// The same as [`explain`], for text that was to be of a known type. It can then name the field that a bare value lacks.
pub(super) fn explain_as(probe: Probe, text: &str, error: &SpannedError) -> Explanation {
    let mut found = explain(text, error);
    if let Error::SuggestRawIdentifier(_) = error.code {
        let (before, after) = text.split_at(found.span.start);
        let asked = probe(&format!("{before}unknown: {after}")).map(|error| error.code);
        if let Some(
            Error::NoSuchStructField { expected: &[first, ..], .. }
            | Error::MissingStructField { field: first, .. },
        ) = asked
        {
            found.help =
                Some(format!("these values are named: write `{first}: {}`", &text[found.span.range()]));
        }
    }
    found
}

pub(super) fn explain(text: &str, error: &SpannedError) -> Explanation {
    let (start, end) = (offset(text, &error.span.start), offset(text, &error.span.end));
    if let Some(stray) = stray(text, end) {
        return stray;
    }
    let before = text[..end].trim_end();
    // The parser stops before what it did not expect, and after a value that was then refused.
    let next = token(text, end);
    let last = match before.chars().next_back() {
        Some(quote @ ('"' | '\'')) => before[..before.len() - 1].rfind(quote),
        _ => Some(before.trim_end_matches(|c: char| c.is_alphanumeric() || "_-".contains(c)).len()),
    };
    let last = Span { start: last.unwrap_or(start.min(before.len())), end: before.len() };
    let named = |name: &str| text[..end].rfind(name).map_or(last, |start| token(text, start));
    let text_ended = Span { start: before.len(), end: before.len() };

    let expected = |what: &str| (next, format!("expected {what} here"), None);
    let (span, message, help) = match &error.code {
        _ if text.trim().is_empty() => (Span::default(), "the file is empty".to_owned(), None),
        Error::NoSuchStructField { expected, found, .. } => {
            (named(found), format!("there is no field called `{found}`"), Some(choices(found, expected)))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            (named(found), format!("`{found}` is not one of the choices"), Some(choices(found, expected)))
        }
        Error::MissingStructField { field, .. } => (next, format!("the field `{field}` is missing"), None),
        Error::DuplicateStructField { field, .. } => {
            (named(field), format!("`{field}` is given twice"), None)
        }
        Error::ExpectedDifferentStructName { found, .. } if text[named(found).end..].starts_with(':') => {
            let help = format!("put a second pair round all the fields: (({found}: …))");
            (named(found), "these fields need parentheses of their own".to_owned(), Some(help))
        }
        Error::ExpectedDifferentStructName { expected, found } => {
            let help = match *expected {
                "Bonus" => {
                    let values = if text[named(found).end..].starts_with('(') { "(…)" } else { "" };
                    format!("a bonus is written (goal: {found}{values}, gold: 50)")
                }
                _ => format!("write `{expected}`, or no name at all, before the parenthesis"),
            };
            (named(found), format!("`{found}` is the wrong name here"), Some(help))
        }
        Error::Message(message) => (last, message.clone(), None),
        Error::IntegerOutOfBounds => {
            (token(text, last.start), "this number is out of range".to_owned(), None)
        }
        Error::ExpectedStringEnd => {
            let opening = text[..end].rfind('"').map_or(next, |start| Span { start, end: start + 1 });
            (opening, "this string has no closing `\"`".to_owned(), None)
        }
        Error::InvalidEscape(_) => {
            let help = "a backslash begins an escape such as \\\" or \\\\, and is never a glyph".to_owned();
            (last, "this escape does not exist".to_owned(), Some(help))
        }
        Error::UnclosedBlockComment => (text_ended, "a `/*` comment is never closed".to_owned(), None),
        Error::ExceededRecursionLimit => (next, "brackets are nested too deeply".to_owned(), None),
        Error::InvalidValueForType { expected, found } => {
            (last, format!("expected {expected}, but this is {found}"), None)
        }
        Error::ExpectedDifferentLength { expected, found } => {
            (next, format!("expected {expected}, but found {found}"), None)
        }
        // A string that lacks its closing quote runs on to the next string's opening one.
        _ if text[..end].ends_with('"') && text[last.range()].contains('\n') => {
            (last, "this string has no closing `\"` on its line".to_owned(), None)
        }
        _ if text[end..].starts_with('.') && text[..end].ends_with(|c: char| c.is_ascii_digit()) => {
            (last.to(next), "expected a whole number here".to_owned(), None)
        }
        _ if text.contains('\r') && text.contains("//") && !text.contains('\n') => {
            let help = "save the file with LF or CRLF line endings".to_owned();
            (Span::default(), "its lines end in a carriage return alone".to_owned(), Some(help))
        }
        _ if end == text.len() || error.code == Error::UnclosedLineComment => {
            let help = "look for a bracket or a quote that is never closed".to_owned();
            (text_ended, "the file ends too soon".to_owned(), Some(help))
        }
        _ if text[end..].starts_with(['“', '”', '‘', '’']) => {
            (next, "this is a curly quote".to_owned(), Some("write straight quotes: \" or '".to_owned()))
        }
        _ if text[end..].starts_with(char::is_whitespace)
            && !text[end..].starts_with(|c: char| c.is_ascii()) =>
        {
            (
                next,
                "this only looks like a space".to_owned(),
                Some("type a plain one in its place".to_owned()),
            )
        }
        _ if text[end..].starts_with('#') && !before.ends_with('"') => {
            (next, "`#` does not belong here".to_owned(), Some("comments begin with //".to_owned()))
        }
        Error::ExpectedArray | Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_)
            if before.rsplit_once("Patrol(").is_some_and(|(_, values)| !values.contains(')')) =>
        {
            let help =
                "Patrol takes cells and not places, as in Patrol(\"ned\", [(5, 2), (9, 2)])".to_owned();
            (next, "expected a list of cells here".to_owned(), Some(help))
        }
        Error::ExpectedComma => {
            let help = "a comma, a closing bracket or a quote is missing before this".to_owned();
            (next, "expected a comma here".to_owned(), Some(help))
        }
        Error::ExpectedArray => expected("a list in `[` and `]`"),
        Error::ExpectedArrayEnd => expected("a comma or `]`"),
        Error::ExpectedBoolean => expected("`true` or `false`"),
        Error::ExpectedChar if text[end..].starts_with('"') => {
            let help = "a glyph goes in single quotes, as in 'x'".to_owned();
            (next, "expected one character here, and this is a string".to_owned(), Some(help))
        }
        Error::ExpectedChar => {
            let help = "anything longer goes in double quotes".to_owned();
            (next, "expected exactly one character in single quotes here".to_owned(), Some(help))
        }
        Error::SuggestRawIdentifier(_) => {
            let help = "these values are named, as in `Smell(range: 2)`".to_owned();
            (next, "expected the name of a field here".to_owned(), Some(help))
        }
        Error::ExpectedFloat => expected("a number"),
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => expected("a whole number"),
        Error::ExpectedMap => expected("pairs in `{` and `}`"),
        Error::ExpectedMapColon => (last, "expected a colon after this".to_owned(), None),
        Error::ExpectedMapEnd => expected("a comma or `}`"),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => expected("`(`"),
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => expected("a comma or `)`"),
        Error::ExpectedString => expected("text in double quotes"),
        Error::ExpectedIdentifier => expected("a name with no quotes"),
        Error::UnexpectedChar(found) => (next, format!("{found:?} does not belong here"), None),
        Error::TrailingCharacters => (next, "this is left over after the value has ended".to_owned(), None),
        other => (next, other.to_string(), None),
    };
    Explanation { span, message, help }
}
