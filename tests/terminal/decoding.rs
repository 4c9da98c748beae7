//! From a terminal's bytes, or a Windows console's keys, to events.

use std::io;
use std::time::Duration;

use duskwalk::tui::console::forward;
use duskwalk::tui::{Decoder, Event, Key, KeyCode};
use terminput::{KeyEvent, KeyEventKind};

fn decoded(chunks: &[&[u8]]) -> Vec<Event> {
    let mut decoder = Decoder::default();
    let events: Vec<_> = chunks.iter().flat_map(|chunk| decoder.feed(chunk)).collect();
    [events, decoder.give_up()].concat()
}

fn key(name: &str) -> Event {
    Event::Key(name.parse().unwrap())
}

#[test]
fn input_means_the_same_wherever_it_is_cut() {
    let input = "\x1b[A.\x1bOP\x1b[I\x1b[<0;12;7Mж\x1b[200~a\rb\x1b[201~\x1b[E\x1b[1;2C".as_bytes();
    let whole = decoded(&[input]);
    assert_eq!(whole.len(), 8);
    for cut in 1..input.len() {
        assert_eq!(decoded(&[&input[..cut], &input[cut..]]), whole, "cut at {cut}");
    }
}

#[test]
fn a_key_soon_after_escape_is_a_key_of_its_own() {
    assert_eq!(decoded(&[b"\x1b", b"q"]), [key("Esc"), key("q")]);
    assert_eq!(decoded(&[b"\x1b", b"\x1b[A"]), [key("Esc"), key("Up")]);
    assert_eq!(decoded(&[b"\x1b\x1b\x1b"]), [key("Esc"), key("Esc"), key("Esc")]);
}

#[test]
fn other_terminals_keys_are_understood() {
    let keys = ["Shift-Home", "Ctrl-End", "Shift-Left", "Ctrl-Right", "F2", "Shift-Tab"].map(key);
    assert_eq!(decoded(&[b"\x1b[7$\x1b[8^\x1b[d\x1bOc\x1b[[B\x1b\t"]), keys);
}

proptest::proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn ctrl_c_comes_through_after_anything(
        start in proptest::sample::select(&["", "\x1b", "\x1b[", "\x1b[<", "\x1bO", "\x1b[M", "\x1b[200~"][..]),
        rest in proptest::string::bytes_regex(r"(?-u)[\x1b\[0-2;:<?$~Mmu\xc3\xe2\x80]{0,12}").unwrap(),
    ) {
        let events = decoded(&[&[start.as_bytes(), &rest].concat(), b"\x03"]);
        assert_eq!(events.last(), Some(&Event::Key(Key::INTERRUPT)));
    }
}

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
