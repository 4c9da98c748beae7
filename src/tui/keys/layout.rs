//! Keys typed in a keyboard layout that has no Latin letters.

use crossterm::event::KeyCode;

use super::Key;

/// The Russian layout, then the letters in which Ukrainian and Belarusian differ, over the same US keys.
const CYRILLIC: &str = "йцукенгшщзхъфывапролджэячсмитьбюёіїєўЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁІЇЄЎ";
const LATIN: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'oQWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>~S}\"O";

impl Key {
    /// What the same key gives in the US layout, if this is a Cyrillic letter.
    pub fn in_latin(self) -> Option<Self> {
        let typed = self.code.as_char()?;
        let (_, latin) = CYRILLIC.chars().zip(LATIN.chars()).find(|&(letter, _)| letter == typed)?;
        Some(Self { code: KeyCode::Char(latin), ..self })
    }
}
