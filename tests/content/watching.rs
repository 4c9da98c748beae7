//! `play --watch`.

use std::fs;

use duskwalk::content::{Data, Difficulty};
use duskwalk::game::Vision;
use duskwalk::tui::{Context, Depth, GameSetup};
use tempfile::TempDir;

use crate::definitions::{folder, monster};
use crate::editor::{YARD, wait_for};
use crate::support::Driver;

/// Watches `maps/map.ron` in a mod of these files.
pub fn watch(files: &[(&str, &str)]) -> (Driver, TempDir) {
    let top = folder(files);
    let context =
        Context::new(Data::new(Some(top.path())), top.path().join("saves"), Depth::TrueColour).unwrap();
    let setup = GameSetup::Watched(subject(top.path().join("maps/map.ron")));
    (Driver::new(setup.begin(Vision::default(), &context).unwrap(), context), top)
}

fn subject(file: std::path::PathBuf) -> duskwalk::tui::Subject {
    let path = file.clone();
    let begin = move |content: &std::sync::Arc<duskwalk::content::Content>, vision| {
        let map = duskwalk::content::Source::read(&path)?.playable_map(content)?;
        Ok(duskwalk::game::Game::on_map(content, &map, Difficulty::Normal, vision).unwrap())
    };
    duskwalk::tui::Subject {
        file: Some(file),
        is_generated: false,
        note: "Loaded.".to_owned(),
        begin: std::sync::Arc::new(begin),
    }
}

#[test]
fn a_broken_file_is_told_over_the_last_good_map_which_still_plays() {
    let (mut driver, top) = watch(&[("maps/map.ron", YARD)]);
    let map = top.path().join("maps/map.ron");
    let far_along = format!("about: \"{}\", kit: [\"peble\"], name", "long ".repeat(40));
    fs::write(&map, YARD.replace("name", &far_along)).unwrap();
    wait_for(&mut driver, "last good map");
    driver
        .shows("kit: [\"peble\"]")
        .shows("Did you mean \"pebble\"?")
        .press("n n n l l l")
        .shows("You got away");

    fs::remove_file(&map).unwrap();
    wait_for(&mut driver, "cannot");
    fs::write(&map, YARD.replace("Yard", "Mended")).unwrap();
    wait_for(&mut driver, "Mended");
    driver.lacks("last good map").shows("turn 0");
    assert!(!top.path().join("saves").exists());
}

#[test]
fn a_mods_definitions_are_watched_too() {
    let map = YARD.replace("name", "monsters: [(kind: \"imp\", at: (5, 1))], name");
    let (mut driver, top) = watch(&[("maps/map.ron", &map), ("monsters/imp.ron", &monster("imp", ""))]);
    fs::write(top.path().join("monsters/imp.ron"), monster("imp", "").replace("'x'", "'ж'")).unwrap();
    wait_for(&mut driver, "ж");
}

#[test]
fn a_briefing_is_shown_again_only_if_it_has_changed() {
    let map = |name: &str, words: &str| format!(r#"(name: "{name}", briefing: "{words}", rows: ["@.>"])"#);
    let (mut driver, top) = watch(&[("maps/map.ron", &map("First", "Tread softly."))]);
    driver.shows("Tread softly.");
    fs::write(top.path().join("maps/map.ron"), map("Second", "Tread softly.")).unwrap();
    wait_for(&mut driver, "Second");
    driver.lacks("Tread softly.");
    fs::write(top.path().join("maps/map.ron"), map("Second", "Tread boldly now.")).unwrap();
    wait_for(&mut driver, "Tread boldly now.");
}
