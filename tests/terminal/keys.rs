use duskwalk::tui::{Command, Event, Key, Keymap};
use terminput::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[test]
fn no_default_key_gives_two_commands_on_one_screen() {
    let keymap = Keymap::default();
    for &command in Command::ALL {
        for &key in keymap.keys(command) {
            assert_eq!(keymap.rivals(command, key).next(), None, "{key} is also {command:?}");
            assert!(key != Key::INTERRUPT && key != Key::SUSPEND, "{command:?} would never get {key}");
            assert_eq!(key.to_string().parse(), Ok(key));
        }
        assert_eq!(
            Command::ALL.iter().filter(|other| other.name() == command.name()).count(),
            1,
            "{command:?}"
        );
    }
}

#[test]
fn keys_are_read_as_people_write_them() {
    let written = [
        ("ctrl+S", "Ctrl-s"),
        (" ", "Space"),
        (" pagedown ", "PgDn"),
        ("f2", "F2"),
        ("shift-a", "A"),
        ("f", "f"),
    ];
    for (loose, clean) in written {
        assert_eq!(loose.parse::<Key>().unwrap().to_string(), clean);
    }
    for wrong in ["", "ctrl-", "F99", "\u{1b}", "ab", "ctré-x"] {
        assert!(wrong.parse::<Key>().is_err(), "{wrong:?}");
    }
}

#[test]
fn the_quirks_of_terminals_give_the_keys_that_were_meant() {
    let meant = |event: KeyEvent| Event::of(terminput::Event::Key(event));
    let with = |letter, held| KeyEvent::new(KeyCode::Char(letter)).modifiers(held);
    let key = |name: &str| name.parse::<Key>().unwrap();
    assert_eq!(meant(with('j', KeyModifiers::ALT)), Some(Event::Alt(key("j"))));
    assert_eq!(meant(with('~', KeyModifiers::ALT | KeyModifiers::CTRL)), Some(Event::Key(key("~"))));
    assert_eq!(meant(with('h', KeyModifiers::CTRL)), Some(Event::Key(key("Backspace"))));
    assert_eq!(meant(with('X', KeyModifiers::SHIFT)), Some(Event::Key(key("X"))));
    assert_eq!(meant(with('j', KeyModifiers::NONE).kind(KeyEventKind::Release)), None);
    // Caps Lock, and the same key in Russian and in Greek.
    for letter in ['C', 'с', 'С', 'Ψ'] {
        assert_eq!(meant(with(letter, KeyModifiers::CTRL)), Some(Event::Key(Key::INTERRUPT)), "{letter}");
    }
}
