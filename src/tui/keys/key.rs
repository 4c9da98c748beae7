use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::KeyCode;

/// A key press, written as `x`, `X`, `F2`, `Space`, `Ctrl-s` or `Shift-Left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key {
    pub code: KeyCode,
    pub ctrl: bool,
    /// Never set for a character, which has its own capital.
    pub shift: bool,
}

const NAMES: [(&str, KeyCode); 17] = [
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];

impl Key {
    /// Saves and quits from any screen, and cannot be bound.
    pub const INTERRUPT: Self = Self { ctrl: true, ..Self::plain(KeyCode::Char('c')) };
    /// Goes to the shell from any screen, and cannot be bound.
    pub const SUSPEND: Self = Self { ctrl: true, ..Self::plain(KeyCode::Char('z')) };

    pub const fn plain(code: KeyCode) -> Self {
        Self { code, ctrl: false, shift: false }
    }

    /// The character that it types, if any.
    pub fn char(self) -> Option<char> {
        match self.code {
            KeyCode::Char(typed) if !self.ctrl && !typed.is_control() => Some(typed),
            _ => None,
        }
    }

    /// What it stands for in pasted text.
    pub fn as_text(self) -> Option<char> {
        match self.code {
            KeyCode::Enter => Some('\n'),
            KeyCode::Tab => Some('\t'),
            _ => self.char(),
        }
    }

    /// Whether it can be written in the settings.
    pub(super) fn has_name(self) -> bool {
        matches!(self.code, KeyCode::Char(_) | KeyCode::F(1..=24))
            || NAMES.iter().any(|&(_, named)| named == self.code)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => (*name).to_owned(),
            (_, KeyCode::Char(typed)) => typed.to_string(),
            (_, KeyCode::F(number)) => format!("F{number}"),
            (_, other) => format!("{other:?}"),
        };
        let [ctrl, shift] =
            [(self.ctrl, "Ctrl-"), (self.shift, "Shift-")].map(|(on, word)| if on { word } else { "" });
        f.pad(&format!("{ctrl}{shift}{name}"))
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let mut rest = if written.chars().count() == 1 { written } else { written.trim() };
        let mut held = |word: &str| {
            let after = rest.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word));
            let after = after.and_then(|_| rest[word.len()..].strip_prefix(['-', '+']));
            after.inspect(|after| rest = after).is_some()
        };
        let (ctrl, shift) = (held("ctrl"), held("shift"));

        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(rest)).map(|(_, code)| *code);
        let function = rest.strip_prefix(['F', 'f']).and_then(|number| number.parse().ok());
        let typed = rest.parse().ok().filter(|typed: &char| !typed.is_control());
        match named.or(function.filter(|n| (1..=24).contains(n)).map(KeyCode::F)).or(typed.map(KeyCode::Char))
        {
            Some(KeyCode::Char(c)) if ctrl => Ok(Self::control(c)),
            Some(KeyCode::Char(c)) if shift => Ok(Self::plain(KeyCode::Char(c.to_ascii_uppercase()))),
            Some(code) => Ok(Self { code, ctrl, shift }),
            None => Err(format!(
                "{written:?} is not a key: write one character, or a name such as \"Space\", \"F5\" or \"Ctrl-s\""
            )),
        }
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        written.parse()
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}
