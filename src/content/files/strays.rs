//! Things that find their way into a file from other languages and other programs.

use super::Span;
use super::explain::Explanation;

/// Characters that take no room, which come along with text copied from web pages and chats.
fn invisible_name(c: char) -> Option<&'static str> {
    Some(match c {
        '\0' => "a null byte",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' => "a zero-width space",
        '\u{200c}' | '\u{200d}' | '\u{2060}' => "a zero-width joiner",
        '\u{feff}' => "a byte-order mark",
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            "a mark of writing direction"
        }
        '\u{fe00}'..='\u{fe0f}' => "a variation selector",
        _ if c.is_control() && !c.is_whitespace() => "a control character",
        _ => return None,
    })
}

/// What is wrong, if the parser stopped at `stop` because of a stray.
pub(super) fn stray(text: &str, stop: usize) -> Option<Explanation> {
    let explained = |start: usize, length: usize, message: String, help: &str| {
        Some(Explanation { span: Span { start, end: start + length }, message, help: Some(help.to_owned()) })
    };
    if is_drawing(text) {
        let help = "`duskwalk import FILE` prints it as a map";
        return explained(0, 0, "this is a plain drawing, not a map file".to_owned(), help);
    }
    if let Some(next) = text[stop..].chars().next()
        && let Some(name) = invisible_name(next)
    {
        let message = format!("there is an invisible character here: U+{:04X}, {name}", u32::from(next));
        return explained(stop, next.len_utf8(), message, "delete it, or type this part again");
    }
    // At the top of a file, the parser takes `#` for the start of an attribute and stops after it.
    let line = text[..stop].rfind('\n').map_or(0, |newline| newline + 1);
    let start = line + text[line..].len() - text[line..].trim_start().len();
    let opening = ["#", "--", ";"].into_iter().find(|opening| text[start..].starts_with(opening))?;
    let is_comment = start <= stop && !text[start..].starts_with("#!") && !text[start..].starts_with("##");
    let message = format!("`{opening}` does not begin a comment");
    explained(start, opening.len(), message, "comments begin with //").filter(|_| is_comment)
}

/// Whether the text is rows of walls and floors with no RON round them.
fn is_drawing(text: &str) -> bool {
    let mut rows = text.lines().map(str::trim).filter(|row| !row.is_empty());
    let is_row = |row: &str| 2 * row.chars().filter(|c| "#.".contains(*c)).count() >= row.chars().count();
    rows.next().is_some_and(is_row) && rows.next().is_some() && !text.contains(':')
}
