//! What names and glyphs mean in one mod's files, where they mean something else outside them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::script::is_default;
use crate::content::{Id, Text};

/// For each name, the mod whose it is. Outside that mod's files it is `name (mod)`.
pub type Owners = BTreeMap<Id, Id>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scope {
    /// The mod's name. The shipped files have none.
    #[serde(skip_serializing_if = "is_default")]
    pub owner: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub names: Owners,
    #[serde(skip_serializing_if = "is_default")]
    pub maps: Owners,
    #[serde(skip_serializing_if = "is_default")]
    pub glyphs: BTreeMap<char, Id>,
}

/// A name as it is known outside its mod.
pub fn qualified(name: &str, owners: &Owners) -> String {
    owners.get(&Id::new(name)).map_or_else(|| name.to_owned(), |owner| format!("{name} ({owner})"))
}

impl Scope {
    pub fn is_shipped(&self) -> bool {
        self.owner.as_str().is_empty()
    }

    /// Some RON, with each name in it as it is known outside the mod.
    pub fn apply<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.names.is_empty() && self.maps.is_empty() {
            return text.into();
        }
        let (mut applied, mut rest) = (String::new(), text);
        let (mut word, mut field) = ("", "");
        while !rest.is_empty() {
            let token;
            (token, rest) = rest.split_at(token_length(rest));
            let owners = match field {
                "about" | "text" | "rows" => None,
                "map" => Some(&self.maps),
                _ => Some(&self.names),
            };
            let name = token.contains('"').then(|| ron::from_str::<String>(token).ok()).flatten();
            match name.zip(owners).filter(|(name, owners)| owners.contains_key(&Id::new(name))) {
                Some((name, owners)) => applied += &crate::content::map::quoted(&qualified(&name, owners)),
                None => applied += token,
            }
            match token {
                ":" => field = word,
                ")" | "]" => field = "",
                _ if token.starts_with(char::is_alphabetic) => word = token,
                _ => {}
            }
        }
        if applied == text { text.into() } else { applied.into() }
    }
}

/// How long the string, comment, word or single sign at the start of some RON is.
fn token_length(text: &str) -> usize {
    let through =
        |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let hashes = text.bytes().skip(1).take_while(|&byte| byte == b'#').count();
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'r', ..] if text[1 + hashes..].starts_with('"') => {
            through(hashes + 2, &format!("\"{}", "#".repeat(hashes)))
        }
        [quote @ (b'"' | b'\''), inside @ ..] => {
            let mut is_escaped = false;
            let end = inside.iter().position(|byte| {
                let closes = byte == quote && !is_escaped;
                is_escaped = *byte == b'\\' && !is_escaped;
                closes
            });
            end.map_or(text.len(), |end| end + 2)
        }
        _ => match text.find(|c: char| !c.is_alphanumeric() && c != '_') {
            Some(0) => text.chars().next().map_or(1, char::len_utf8),
            end => end.unwrap_or(text.len()),
        },
    }
}
