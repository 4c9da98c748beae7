//! Which brackets and fields each token of a RON text lies within. Unlike the parser, this reads on past any mistake,
//! since text that is being typed always has one.

use std::ops::ControlFlow;

use crate::content::files::Span;
use crate::content::script::Name;
use crate::content::{Id, parse_ron};
use crate::editor::Slot;

/// The parser refuses anything deeper, so no more than this is kept track of.
const DEEPEST: usize = 128;

/// A bracket that is open.
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub bracket: u8,
    pub start: usize,
    /// The word before it, as in `Enter(`.
    pub name: &'a str,
    /// The field or key whose value is being written.
    pub key: Option<&'a str>,
    /// How many commas there have been, and where the last one ends.
    pub index: usize,
    pub part_start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Text,
    Comment,
    /// A bracket, a comma, a colon or a character in single quotes.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub span: Span,
    pub text: &'a str,
}

/// A place in a text.
#[derive(Clone, Debug)]
pub struct Spot<'a> {
    pub frames: Vec<Frame<'a>>,
    /// Between tokens, this is an empty word.
    pub token: Token<'a>,
}

impl Frame<'_> {
    pub fn closer(&self) -> char {
        match self.bracket {
            b'(' => ')',
            b'[' => ']',
            _ => '}',
        }
    }
}

impl Token<'_> {
    pub fn id(self) -> Option<Id> {
        (self.kind == Kind::Text).then(|| parse_ron("", self.text).ok())?
    }
}

/// The kind and length of the token that `rest` begins with.
fn lex(rest: &str) -> (Kind, usize) {
    let is_word = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    let through =
        |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
    let hashes = rest.strip_prefix('r').map(|raw| &raw[..raw.len() - raw.trim_start_matches('#').len()]);
    if let Some(hashes) = hashes.filter(|hashes| rest[1 + hashes.len()..].starts_with('"')) {
        return (Kind::Text, through(hashes.len() + 2, &format!("\"{hashes}")));
    }
    let mut letters = rest.char_indices();
    match letters.next() {
        _ if rest.starts_with("//") => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
        _ if rest.starts_with("/*") => (Kind::Comment, through(2, "*/")),
        Some((_, quote @ ('"' | '\''))) => {
            let kind = if quote == '"' { Kind::Text } else { Kind::Other };
            while let Some((at, letter)) = letters.next() {
                match letter {
                    '\\' => _ = letters.next(),
                    '\n' if kind == Kind::Other => return (kind, at),
                    _ if letter == quote => return (kind, at + 1),
                    _ => {}
                }
            }
            (kind, rest.len())
        }
        Some((_, first)) if is_word(first) => {
            (Kind::Word, rest.find(|it| !is_word(it)).unwrap_or(rest.len()))
        }
        other => (Kind::Other, other.map_or(0, |(_, first)| first.len_utf8())),
    }
}

/// Shows `visit` each token with the brackets that are open before it, until it breaks off. Gives those open then.
pub fn scan<'a>(
    text: &'a str,
    visit: &mut dyn FnMut(&[Frame<'a>], Token<'a>) -> ControlFlow<()>,
) -> Vec<Frame<'a>> {
    let (mut frames, mut previous, mut rest) = (Vec::<Frame>::new(), None::<Token>, text.trim_start());
    while !rest.is_empty() && frames.len() < DEEPEST {
        let (start, (kind, length)) = (text.len() - rest.len(), lex(rest));
        let token = Token { kind, span: Span { start, end: start + length }, text: &rest[..length] };
        rest = rest[length..].trim_start();
        if visit(&frames, token).is_break() {
            break;
        }
        match (token.text, frames.last_mut()) {
            _ if kind == Kind::Comment => continue,
            ("(" | "[" | "{", _) => {
                let name =
                    previous.filter(|it| it.kind == Kind::Word && token.text == "(").map_or("", |it| it.text);
                let bracket = token.text.as_bytes()[0];
                frames.push(Frame { bracket, start, name, key: None, index: 0, part_start: start + 1 });
            }
            (")" | "]" | "}", _) => _ = frames.pop(),
            (",", Some(frame)) => {
                (frame.key, frame.index, frame.part_start) = (None, frame.index + 1, start + 1)
            }
            (":", Some(frame)) => frame.key = previous.map(|key| key.text),
            _ => {}
        }
        previous = Some(token);
    }
    frames
}

/// Each string of a text that `is_wanted`, given the brackets round it.
pub fn strings<'a>(text: &'a str, is_wanted: &dyn Fn(&[Frame]) -> bool) -> Vec<Token<'a>> {
    let mut found = Vec::new();
    scan(text, &mut |frames, token| {
        if token.kind == Kind::Text && is_wanted(frames) {
            found.push(token);
        }
        ControlFlow::Continue(())
    });
    found
}

impl<'a> Spot<'a> {
    /// The token that the character at `offset` is part of.
    pub fn under(text: &'a str, offset: usize) -> Self {
        Self::find(text, offset, |token| offset < token.span.end)
    }

    /// The token that would grow if a letter were typed at `offset`.
    pub fn typing(text: &'a str, offset: usize) -> Self {
        let mut spot = Self::find(text, offset, |token| match token.kind {
            Kind::Word | Kind::Comment => offset <= token.span.end,
            Kind::Text => {
                offset < token.span.end || token.text.len() < 2 || !token.text.ends_with(['"', '#'])
            }
            Kind::Other => offset < token.span.end,
        });
        let Token { kind, span, .. } = spot.token;
        // A string that is not closed yet has run on to some later string's quote.
        let quotes_after = text[offset..].lines().next().unwrap_or_default().matches('"').count();
        if kind == Kind::Other && span.start == offset {
            spot.token = Token { kind: Kind::Word, span: Span { start: offset, end: offset }, text: "" };
        } else if kind == Kind::Text && span.start < offset && quotes_after.is_multiple_of(2) {
            spot.token = Token { kind, span: Span { end: offset, ..span }, text: &text[span.start..offset] };
        }
        spot
    }

    fn find(text: &'a str, offset: usize, reaches: impl Fn(Token) -> bool) -> Self {
        let mut token = Token { kind: Kind::Word, span: Span { start: offset, end: offset }, text: "" };
        let frames = scan(text, &mut |_, next| {
            if next.span.start <= offset && reaches(next) {
                token = next;
            } else if next.span.start <= offset {
                return ControlFlow::Continue(());
            }
            ControlFlow::Break(())
        });
        Self { frames, token }
    }

    /// The fields that lead here, from the outermost.
    pub fn keys(&self) -> Vec<&'a str> {
        self.frames.iter().filter_map(|frame| frame.key).collect()
    }
}

/// What the editor's grammar says may be written inside these brackets. It is entered at any field that a map, a
/// trigger or a bonus has, so that it also serves the rooms, floors and campaigns that have such fields.
pub fn slot(frames: &[Frame]) -> Option<Slot> {
    let mut slot = None::<Slot>;
    for frame in frames {
        slot = match (slot, frame.key) {
            (outer, None) if frame.name == "Some" => outer,
            (Some(Slot::Places), None) => Some(Slot::PlaceName),
            (Some(Slot::Places), Some(_)) => Some(Slot::Area),
            (Some(outer @ (Slot::Cell | Slot::Round | Slot::Area)), _) => Some(outer),
            (Some(outer), Some(key)) => outer.field(key).map(|field| field.slot),
            (Some(outer), None) if frame.bracket == b'[' => outer.element(),
            (Some(outer), None) => {
                let form = outer.forms().iter().find(|form| form.name == frame.name);
                form.and_then(|form| form.slots.get(frame.index).copied())
            }
            (None, key) => {
                let fields = [Slot::Map, Slot::Trigger, Slot::Bonus].map(|holder| holder.field(key?));
                fields.into_iter().flatten().next().map(|field| field.slot)
            }
        };
    }
    slot
}

/// The strings that bring about the names which may stand in a slot of this role, within one map or room.
pub fn declarations<'a>(text: &'a str, spot: &Spot, role: Name) -> Vec<Token<'a>> {
    let definition = |frames: &[Frame]| frames.first().filter(|top| top.bracket == b'[').map(|top| top.index);
    strings(text, &|frames| {
        let declares = match slot(frames) {
            Some(Slot::PlaceName) => matches!(role, Name::Place | Name::Spot),
            Some(Slot::Name(Name::NewMonster)) => matches!(role, Name::Monster | Name::Spot),
            Some(Slot::Name(Name::CounterWritten)) => {
                matches!(role, Name::CounterRead | Name::CounterWritten)
            }
            _ => false,
        };
        declares && definition(frames) == definition(&spot.frames)
    })
}
