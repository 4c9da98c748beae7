//! The small values of content files. Each checks itself as it is read, so a mistake is reported where it
//! stands and the rest of the game can trust what it holds.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

use super::printable;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Num<const MIN: i32, const MAX: i32>(i32);

impl<const MIN: i32, const MAX: i32> Num<MIN, MAX> {
    pub fn clamped(value: i32) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    #[inline]
    pub const fn get(self) -> i32 {
        self.0
    }
}

impl<const MIN: i32, const MAX: i32> Default for Num<MIN, MAX> {
    fn default() -> Self {
        Self::clamped(0)
    }
}

impl<const MIN: i32, const MAX: i32> TryFrom<i64> for Num<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        match i32::try_from(value) {
            Ok(value) if (MIN..=MAX).contains(&value) => Ok(Self(value)),
            _ => Err(format!("{value} is out of range: this number runs from {MIN} to {MAX}")),
        }
    }
}

impl<const MIN: i32, const MAX: i32> From<Num<MIN, MAX>> for i64 {
    fn from(number: Num<MIN, MAX>) -> Self {
        number.0.into()
    }
}

impl<const MIN: i32, const MAX: i32> fmt::Display for Num<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One line of somebody's words, safe to print: no control characters, and single spaces between words.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "String")]
pub struct Text(Arc<str>);

impl Text {
    pub fn new(text: &str) -> Self {
        Self(printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Somebody's words in paragraphs, which are written with a blank line between.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Prose(Vec<Text>);

impl Prose {
    pub fn new(text: &str) -> Self {
        let lines: Vec<&str> = text.lines().collect();
        let paragraphs = lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
        Self(paragraphs.map(|lines| Text::new(&lines.join(" "))).collect())
    }

    pub fn paragraphs(&self) -> &[Text] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl From<Prose> for String {
    fn from(prose: Prose) -> Self {
        prose.to_string()
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Text::as_str).collect::<Vec<_>>().join("\n\n"))
    }
}

/// The name of a definition, by which files refer to it and players know it. Letter case and stray spaces
/// do not count.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "String")]
pub struct Id(Text);

impl Id {
    pub fn new(name: &str) -> Self {
        Self(Text::new(&name.to_lowercase()))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl From<String> for Id {
    fn from(name: String) -> Self {
        Self::new(&name)
    }
}

impl Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A character that fills exactly one column of a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "char")]
pub struct Glyph(char);

impl Glyph {
    #[inline]
    pub const fn get(self) -> char {
        self.0
    }
}

impl TryFrom<char> for Glyph {
    type Error = String;

    fn try_from(glyph: char) -> Result<Self, String> {
        if glyph.width() == Some(1) && !glyph.is_control() {
            Ok(Self(glyph))
        } else {
            Err(format!("{glyph:?} does not fill exactly one column of a terminal"))
        }
    }
}

/// Red, green and blue, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#').filter(|d| d.len() == 6 && !d.starts_with('+'));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes) {
            Some([_, red, green, blue]) => Ok(Self([red, green, blue])),
            None => Err(format!("{text:?} is not a colour: write six hex digits, such as \"#ffb347\"")),
        }
    }
}

/// How a thing is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub symbol: Glyph,
    /// Stands in for `symbol` where only ASCII may be drawn.
    #[serde(default)]
    pub ascii: Option<Glyph>,
    pub colour: Colour,
    /// Stands in for `symbol` in large cells.
    #[serde(default)]
    pub sprite: super::Sprite,
}

impl Look {
    pub fn ascii_symbol(&self) -> char {
        Some(self.ascii.unwrap_or(self.symbol).get()).filter(char::is_ascii).unwrap_or('?')
    }
}
