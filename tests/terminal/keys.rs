use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use duskwalk::tui::{Command, Key, Keymap};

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
    let keys = |event: KeyEvent| Key::pressed(&event).map(|key| key.to_string()).collect::<Vec<_>>();
    let with = |letter, held| KeyEvent::new(KeyCode::Char(letter), held);
    assert_eq!(keys(with('j', KeyModifiers::ALT)), ["Esc", "j"]);
    assert_eq!(keys(with('~', KeyModifiers::ALT | KeyModifiers::CONTROL)), ["~"]);
    assert_eq!(keys(with('h', KeyModifiers::CONTROL)), ["Backspace"]);
    assert_eq!(keys(with('X', KeyModifiers::SHIFT)), ["X"]);
    assert!(keys(KeyEvent { kind: KeyEventKind::Release, ..with('j', KeyModifiers::NONE) }).is_empty());
}
