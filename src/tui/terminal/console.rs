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
        (KeyEventKind::Release, KeyCode::Char(letter)) if !letter.is_ascii() => {
            if letter.is_lowercase() || letter.is_uppercase() {
                return terminput::Event::Key(code.into());
            }
        }
        (KeyEventKind::Press, _) if place.is_none() => held.push(code),
        _ => {}
    }
    event
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::Key;

    /// Each part is a pause in milliseconds, and then keys that are pressed and released at once.
    /// `é` is only released.
    fn forwarded(parts: &[(u64, &str)]) -> Vec<Event> {
        let mut script = std::collections::VecDeque::new();
        for &(mut pause, text) in parts {
            for letter in text.chars() {
                let key = KeyEvent::new(if letter == '\n' { KeyCode::Enter } else { KeyCode::Char(letter) });
                if letter != 'é' {
                    script.push_back((Duration::from_millis(std::mem::take(&mut pause)), key));
                }
                script.push_back((Duration::from_millis(pause), key.kind(KeyEventKind::Release)));
            }
        }
        let read = |patience: Option<Duration>| match (script.front_mut(), patience) {
            (None, None) => Err(io::ErrorKind::UnexpectedEof.into()),
            (None, Some(_)) => Ok(None),
            (Some((pause, _)), Some(patience)) if *pause > patience => {
                *pause -= patience;
                Ok(None)
            }
            _ => Ok(script.pop_front().map(|(_, key)| terminput::Event::Key(key))),
        };
        let mut events = Vec::new();
        forward(read, |event| events.push(event)).unwrap_err();
        events
    }

    #[test]
    fn a_paste_is_one_event_and_typing_is_keys() {
        let key = |letter| Event::Key(Key::plain(KeyCode::Char(letter)));
        let events = forwarded(&[(0, "l"), (15, "ж"), (500, "#x\ncafé"), (40, "s"), (500, "é")]);
        assert_eq!(events, [key('l'), key('ж'), Event::Paste("#x\ncafés".into()), key('é')]);
    }
}
