//! Keys typed in a keyboard layout that has no Latin letters.

use super::{Key, KeyCode};

/// The Russian layout, then the letters in which Ukrainian and Belarusian differ, over the same US keys.
const CYRILLIC: &str = "йцукенгшщзхъфывапролджэячсмитьбюёіїєўЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁІЇЄЎ";
const LATIN: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'oQWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>~S}\"O";

/// The key of C in the Greek, Hebrew, Arabic and Thai layouts.
const KEYS_OF_C: &str = "ψבؤแ";

impl Key {
    /// Ctrl with a letter. Windows reports a capital under Caps Lock, and the layout's own letter.
    pub(super) fn control(letter: char) -> Self {
        let letter = letter.to_lowercase().next().unwrap_or(letter);
        let letter = if KEYS_OF_C.contains(letter) { 'c' } else { letter };
        let key = Self { ctrl: true, ..Self::plain(KeyCode::Char(letter)) };
        key.in_latin().unwrap_or(key)
    }

    /// What the same key gives in the US layout, if this is a Cyrillic letter.
    pub fn in_latin(self) -> Option<Self> {
        let KeyCode::Char(typed) = self.code else { return None };
        let (_, latin) = CYRILLIC.chars().zip(LATIN.chars()).find(|&(letter, _)| letter == typed)?;
        Some(Self { code: KeyCode::Char(latin), ..self })
    }
}
