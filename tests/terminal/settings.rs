use std::fs;

use duskwalk::fov::Algorithm;
use duskwalk::tui::{CellShape, Command, Context, Depth, Palette, Settings, SettingsScreen};
use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::support::{Driver, context};

const FORMAT_1: &str = include_str!("fixtures/settings-1.ron");

fn saves_with(settings: impl AsRef<[u8]>) -> TempDir {
    let saves = tempdir().unwrap();
    fs::write(saves.path().join("settings.ron"), settings).unwrap();
    saves
}

fn screen(context: Context) -> Driver {
    Driver::new(SettingsScreen::new(&context), context)
}

#[test]
fn format_1_is_read_however_it_was_saved() {
    for text in [FORMAT_1.to_owned(), format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))] {
        let Context { settings, keymap, .. } = context(saves_with(text).path());
        let expected = Settings {
            version: 1,
            symmetric: false,
            algorithm: Algorithm::Guarded,
            ask_before_exposure: false,
            theme: Palette::Paper,
            colours: Some(Depth::Ansi256),
            ascii: true,
            cells: CellShape::Narrow,
            animations: false,
            mouse: false,
            keys: settings.keys.clone(),
        };
        assert_eq!(settings, expected);
        assert_eq!(keymap.labels(Command::Help), "Ctrl-g");
        assert_eq!(keymap.labels(Command::North), "w j");
        assert_eq!(keymap.labels(Command::South), "Down 2", "north took its j");
        assert_eq!(keymap.labels(Command::Down), "Down j 2", "but no screen has both menus and north");
    }
}

#[test]
fn a_change_is_stored_along_with_edits_made_meanwhile() {
    let saves = tempdir().unwrap();
    let mut driver = screen(context(saves.path()));
    fs::write(saves.path().join("settings.ron"), FORMAT_1).unwrap();
    driver.press("Right").shows("colour-blind");
    let expected = Settings { theme: Palette::ColourBlind, ..context(saves_with(FORMAT_1).path()).settings };
    assert_eq!(context(saves.path()).settings, expected);
}

#[test]
fn a_mistake_is_named_and_the_file_is_never_replaced() {
    let mistakes = [
        ("(theme: Dusky)", "settings.ron:1:9"),
        ("(mose: true)", "mouse"),
        (r#"(keys: {"nroth": ["w"]})"#, r#""north"?"#),
        (r#"(keys: {"north": ["Upp"]})"#, "not a key"),
        (r#"(keys: {"north": ["w"], "North": ["e"]})"#, "given twice"),
        (r#"(keys: {"north": ["w"], "south": ["w"]})"#, "given to both"),
        (r#"(keys: {"north": ["Esc"]})"#, "leaves no key"),
        (r#"(keys: {"north": ["Ctrl-C"]})"#, "cannot be bound"),
        ("(version: 2, shiny: true)", "newer"),
    ];
    for (text, complaint) in mistakes {
        let saves = saves_with(text);
        screen(context(saves.path())).resize(200, 24).shows(complaint).press("Esc Right").shows("paper");
        assert_eq!(fs::read_to_string(saves.path().join("settings.ron")).unwrap(), text);
    }
}

#[test]
fn a_file_broken_while_the_game_runs_is_kept_too() {
    let saves = tempdir().unwrap();
    let mut driver = screen(context(saves.path()));
    fs::write(saves.path().join("settings.ron"), "(mouse: ").unwrap();
    driver.press("Right").shows("left as it is").press("Esc Right").shows("colour-blind");
    assert_eq!(fs::read_to_string(saves.path().join("settings.ron")).unwrap(), "(mouse: ");
}

#[test]
fn a_rebound_key_works_and_shows_in_hints_and_help() {
    let saves = tempdir().unwrap();
    screen(context(saves.path()))
        .press("End Enter Down Enter r")
        .shows("Press the key")
        .press("F9")
        .shows("F9 done");
    screen(context(saves.path())).press("?").shows("F9 ").lacks("Esc").press("F9").lacks("Help");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..crate::seeded() })]

    #[test]
    fn a_mangled_file_gives_settings_or_a_message(edits in prop::collection::vec((0..FORMAT_1.len(), any::<u8>()), 1..4)) {
        let mut bytes = FORMAT_1.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        let saves = saves_with(&bytes);
        let driver = screen(context(saves.path()));
        prop_assert!(driver.app.context.settings != Settings::default() || driver.text().contains("settings.ron"));
        prop_assert_eq!(fs::read(saves.path().join("settings.ron")).unwrap(), bytes);
    }
}
