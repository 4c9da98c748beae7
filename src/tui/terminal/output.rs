//! The way to the terminal: a frame at a time, in codes that it knows.

use std::io::{self, Write};

use crate::tui::Theme;

/// How colours are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Codes {
    /// crossterm writes even the sixteen named colours in a way that only a 256-colour terminal knows.
    Extended,
    Basic,
}

impl Codes {
    pub fn of(theme: Theme) -> Self {
        if theme.is_rich() { Self::Extended } else { Self::Basic }
    }
}

pub struct Output {
    frame: Vec<u8>,
    codes: Codes,
}

impl Output {
    pub fn new(codes: Codes) -> Self {
        Self { frame: Vec::new(), codes }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.frame);
        if self.codes == Codes::Basic {
            frame = with_basic_codes(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        let mut terminal = io::stdout().lock();
        terminal.write_all(&frame)?;
        terminal.flush()
    }
}

fn with_basic_codes(frame: &str) -> String {
    let rewrite = |sequence: &str| {
        let end = sequence.find(|letter: char| !letter.is_ascii_digit() && letter != ';')?;
        let (codes, rest) = sequence.split_at(end);
        let codes: Vec<_> = codes.split(';').map(|code| code.parse::<u8>().ok()).collect::<Option<_>>()?;
        rest.starts_with('m').then(|| basic(&codes).join(";") + rest)
    };
    let mut parts = frame.split("\x1b[");
    let text = parts.next().unwrap_or_default().to_owned();
    parts.fold(text, |done, sequence| done + "\x1b[" + rewrite(sequence).as_deref().unwrap_or(sequence))
}

fn basic(mut codes: &[u8]) -> Vec<String> {
    let mut rewritten = Vec::new();
    loop {
        let code;
        (code, codes) = match codes {
            [layer @ (38 | 48), 5, dim @ 0..8, rest @ ..] => (layer - 8 + dim, rest),
            [layer @ (38 | 48), 5, bright @ 8..16, rest @ ..] => (layer + 44 + bright, rest),
            [code, rest @ ..] => (*code, rest),
            [] => return rewritten,
        };
        rewritten.push(code.to_string());
    }
}
