//! The small picture of a thing in a large map cell.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pixel {
    /// The ground shows through.
    #[default]
    Clear,
    Dark,
    Plain,
    Light,
    /// The thing's symbol is written here.
    Symbol,
}

/// Four rows of four pixels, written as in `".++. #### #### .--."`. The default, `""`, is no sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Sprite(pub [[Pixel; Self::SIDE]; Self::SIDE]);

impl Sprite {
    pub const SIDE: usize = 4;

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// `None` unless the text is four rows of four known signs, with white space between the rows.
    pub const fn read(text: &str) -> Option<Self> {
        let (mut rows, mut count, mut signs) = ([[Pixel::Clear; Self::SIDE]; Self::SIDE], 0, text.as_bytes());
        while let [sign, rest @ ..] = signs {
            signs = rest;
            if sign.is_ascii_whitespace() && count % Self::SIDE == 0 {
                continue;
            }
            if count == Self::SIDE * Self::SIDE {
                return None;
            }
            rows[count / Self::SIDE][count % Self::SIDE] = match sign {
                b'.' => Pixel::Clear,
                b'-' => Pixel::Dark,
                b'#' => Pixel::Plain,
                b'+' => Pixel::Light,
                b'@' => Pixel::Symbol,
                _ => return None,
            };
            count += 1;
        }
        if count == 0 || count == Self::SIDE * Self::SIDE { Some(Self(rows)) } else { None }
    }
}

impl TryFrom<String> for Sprite {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text).ok_or_else(|| {
            "a sprite is four rows of four signs, as in \".++. #### #### .--.\": `.` is clear, `#` the colour, \
             `+` lighter, `-` darker and `@` the symbol"
                .to_owned()
        })
    }
}
