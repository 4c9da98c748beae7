//! A Windows console hands over pasted text as keys. Only their speed tells them from typing.

use std::io;
use std::time::Duration;

use terminput::{KeyEvent, KeyEventKind};

use crate::tui::{Event, KeyCode};

/// No hand presses two keys as close together as this.
const TOO_QUICK: Duration = Duration::from_millis(2);
/// A long paste comes in parts, with pauses shorter than this.
const PAUSE: Duration = Duration::from_millis(80);

/// Passes on input until `read` fails. `read` waits as long as it is told to, or else for ever.
pub fn forward(
    mut read: impl FnMut(Option<Duration>) -> io::Result<Option<terminput::Event>>,
    mut send: impl FnMut(Event),
) -> io::Result<()> {
    let (mut burst, mut held) = (Vec::new(), Vec::new());
    loop {
        let patience = [None, Some(TOO_QUICK), Some(PAUSE)][burst.len().min(2)];
        let event = match read(patience)? {
            Some(event) => match Event::of(with_alt_codes(event, &mut held)) {
                None => continue,
                event => event,
            },
            None => None,
        };
        if let Some(Event::Key(key)) = event
            && let Some(letter) = key.as_text()
        {
            burst.push((key, letter));
            continue;
        }
        match burst[..] {
            [] => {}
            [(key, _)] => send(Event::Key(key)),
            _ => send(Event::Paste(burst.iter().map(|&(_, letter)| letter).collect())),
        }
        burst.clear();
        if let Some(event) = event {
            send(event);
        }
    }
}

/// A letter that is typed by its Alt code comes only as the release of a key that was never pressed.
fn with_alt_codes(event: terminput::Event, held: &mut Vec<KeyCode>) -> terminput::Event {
    let terminput::Event::Key(KeyEvent { code, kind, .. }) = event else { return event };
    let place = held.iter().position(|&down| down == code);
    match (kind, code) {
        (KeyEventKind::Release, _) if !held.is_empty() => _ = held.remove(place.unwrap_or(0)),
        // A dead key comes in the same way, but has no case.
        (KeyEventKind::Release, KeyCode::Char(letter))
            if !letter.is_ascii() && (letter.is_lowercase() || letter.is_uppercase()) =>
        {
            return terminput::Event::Key(code.into());
        }
        (KeyEventKind::Press, _) if place.is_none() => held.push(code),
        _ => {}
    }
    event
}
