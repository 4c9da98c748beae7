//! The protocol's ways of saying where: URIs, and lines with columns in UTF-16 units.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::content::files::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    line: usize,
    character: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

impl Position {
    fn of(offset: usize, text: &str) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().unwrap_or_default();
        Self { line: before.matches('\n').count(), character: column.encode_utf16().count() }
    }

    /// One that is past the end of its line, or of the text, is at that end.
    pub fn offset(self, text: &str) -> usize {
        let start: usize = text.split_inclusive('\n').take(self.line).map(str::len).sum();
        let (line, mut units) = (text[start..].lines().next().unwrap_or_default(), 0);
        let reached = line.char_indices().find(|(_, letter)| {
            units += letter.len_utf16();
            units > self.character
        });
        start + reached.map_or(line.len(), |(index, _)| index)
    }
}

impl Range {
    pub fn of(span: Span, text: &str) -> Self {
        Self { start: Position::of(span.start, text), end: Position::of(span.end, text) }
    }
}

/// A document that is no file, such as `untitled:1`, goes by its URI.
pub fn path_of(uri: &str) -> PathBuf {
    let Some(mut rest) = uri.strip_prefix("file:").map(str::as_bytes) else { return uri.into() };
    let mut bytes = Vec::new();
    while let [byte, after @ ..] = rest {
        let digits = after.get(..2).filter(|_| *byte == b'%').and_then(|digits| str::from_utf8(digits).ok());
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(*byte));
        rest = if escaped.is_some() { &after[2..] } else { after };
    }
    let whole = String::from_utf8_lossy(&bytes);
    let path = whole.strip_prefix("//").filter(|path| path.starts_with('/')).unwrap_or(&whole);
    let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
    Path::new(if has_drive { &path[1..] } else { path }).components().collect()
}

pub fn uri_of(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let mut uri = if path.starts_with('/') { "file://" } else { "file:///" }.to_owned();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
