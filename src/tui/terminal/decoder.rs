//! From a terminal's bytes to events.
//!
//! Where a sequence ends is decided here, so that none can swallow the keys after it or leak out as letters.
//! terminput says what a whole sequence means.

use std::mem::take;
use std::time::Duration;

use crate::tui::{Event, Key, KeyCode};

const ESC: u8 = 0x1b;
const PASTE_BEGINS: &[u8] = b"\x1b[200~";
const PASTE_ENDS: &[u8] = b"\x1b[201~";
/// No key or mouse report is longer.
const LONGEST: usize = 32;

#[derive(Default)]
pub struct Decoder {
    /// An unfinished sequence.
    pending: Vec<u8>,
    /// Whether an escape byte came just before it.
    is_escaped: bool,
    events: Vec<Event>,
}

impl Decoder {
    /// How long to wait for the rest of what has begun, which a network or a busy machine may hold up.
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => None,
            [ESC] => Some(Duration::from_millis(30)),
            _ if self.is_pasting() => Some(Duration::from_secs(2)),
            _ => Some(Duration::from_millis(400)),
        }
    }

    /// Takes the bytes of one read.
    pub fn feed(&mut self, chunk: &[u8]) -> Vec<Event> {
        // A terminal writes Alt and its key in one piece, so this Esc was a key of its own.
        let was_escape = self.pending == [ESC] && !matches!(chunk, [b'[' | b'O', ..]);
        // Ctrl-C by itself was typed, even if a paste never ended.
        if was_escape || chunk == [0x03] {
            self.finish();
        }
        for &byte in chunk {
            if self.pending == [ESC] && !matches!(byte, b'[' | b'O') {
                self.pending.clear();
                self.settle_escape();
                self.is_escaped = true;
            } else if !self.continues_with(byte) {
                self.finish();
            }
            self.pending.push(byte);
            if self.is_whole() {
                self.finish();
            }
        }
        take(&mut self.events)
    }

    /// The rest never came.
    pub fn give_up(&mut self) -> Vec<Event> {
        self.finish();
        take(&mut self.events)
    }

    fn is_pasting(&self) -> bool {
        self.pending.starts_with(PASTE_BEGINS)
    }

    fn continues_with(&self, byte: u8) -> bool {
        match self.pending[..] {
            [] => true,
            _ if self.is_pasting() => true,
            [ESC, b'[', b'M', ..] => byte >= b' ',
            [ESC, ..] => matches!(byte, b' '..=b'~') && self.pending.len() < LONGEST,
            _ => matches!(byte, 0x80..0xc0),
        }
    }

    fn is_whole(&self) -> bool {
        match self.pending[..] {
            _ if self.is_pasting() => self.pending.ends_with(PASTE_ENDS),
            // The Linux console's F1 to F5 have a second bracket.
            [ESC] | [ESC, _] | [ESC, b'[', b'['] => false,
            [ESC, b'[', b'M', ..] => self.pending.len() == 6,
            [ESC, .., last] => matches!(last, b'@'..=b'~' | b'$'),
            _ => !str::from_utf8(&self.pending).is_err_and(|error| error.error_len().is_none()),
        }
    }

    fn settle_escape(&mut self) {
        if take(&mut self.is_escaped) {
            self.events.push(Event::Key(Key::plain(KeyCode::Esc)));
        }
    }

    fn finish(&mut self) {
        match meaning(&take(&mut self.pending)) {
            Some(Event::Key(key)) if self.is_escaped && key.code != KeyCode::Esc => {
                self.is_escaped = false;
                self.events.push(match key.code {
                    // The Linux console's Shift-Tab.
                    KeyCode::Tab => Event::Key(Key { shift: true, ..key }),
                    _ => Event::Escaped(key),
                });
            }
            event => {
                self.settle_escape();
                self.events.extend(event);
            }
        }
    }
}

fn meaning(sequence: &[u8]) -> Option<Event> {
    if let Some(text) = sequence.strip_prefix(PASTE_BEGINS) {
        let text = text.strip_suffix(PASTE_ENDS).unwrap_or(text);
        return Some(Event::Paste(String::from_utf8_lossy(text).into_owned()));
    }
    let as_xterm = match *sequence {
        [ESC, typed] => return Some(Event::Escaped(Key::plain(KeyCode::Char(typed.into())))),
        // The middle of the keypad.
        [ESC, b'[' | b'O', b'E'] | [ESC, b'[', b'G'] => b"5".to_vec(),
        // rxvt's keys with Shift or Ctrl.
        [ESC, b'[', arrow @ b'a'..=b'd'] => [&b"\x1b[1;2"[..], &[arrow.to_ascii_uppercase()]].concat(),
        [ESC, b'O', arrow @ b'a'..=b'd'] => [&b"\x1b[1;5"[..], &[arrow.to_ascii_uppercase()]].concat(),
        [ESC, b'[', b'0'..=b'9', .., b'$'] => [&sequence[..sequence.len() - 1], b";2~"].concat(),
        [ESC, b'[', b'0'..=b'9', .., b'^'] => [&sequence[..sequence.len() - 1], b";5~"].concat(),
        // A mouse outside the window, which overflows in terminput.
        [ESC, b'[', .., b'M' | b'm'] if sequence.windows(2).any(|pair| pair == b";0") => return None,
        _ => sequence.to_vec(),
    };
    Event::of(terminput::Event::parse_from(&as_xterm).ok()??)
}
