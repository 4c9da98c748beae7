//! No screen of the editor panics at any size, or under random keys, clicks and resizes.

use std::fs;

use duskwalk::content::{Content, Source};
use duskwalk::tui::Scope;
use proptest::prelude::*;

use crate::editor::{EditorDriver, YARD, wait_for};
use crate::maps::FULL;
use crate::support::{Driver, gestures};
use crate::watching::watch;

/// The keys that lead to each screen, and a sign of it. The map is one with a mistake.
pub const SCREENS: &[(&str, &str)] = &[
    ("", "brush"),
    ("v", "heatmap"),
    ("r Space n n", "to finish it"),
    ("L n h h w Space", "add a stop"),
    ("V Space n n Space", "to move them"),
    ("Ctrl-a t", "set it down"),
    ("O", "Stamp a room"),
    ("l M", "Briefing"),
    ("l M j j Enter", "new paragraph"),
    ("T Enter", "when the thief enters"),
    ("T Enter Enter Up Enter a Enter Space l", "far corner"),
    ("T l Enter", "Belt"),
    ("T l Enter Up Enter", "each stop"),
    ("Esc", "Save as"),
    ("?", "Map editor"),
    ("/", "Which terrain"),
    ("=", "What should it be"),
    ("N", "What is this map"),
    ("E", "What the checker found"),
    ("l Space q", "Discard"),
    ("e x p", "back to the editor"),
];

pub fn flawed() -> String {
    FULL.replace("    monsters: [", "    monsters: [\n(kind: \"hound\", at: (0, 0)),")
}

fn at_every_size(driver: &mut Driver) {
    for width in [1, 2, 5, 29, 30, 31, 59, 60, 61, 80, 250] {
        for height in [1, 2, 9, 10, 17, 18, 19, 70] {
            driver.resize(width, height);
        }
    }
    driver.resize(29, 9).shows("too small").resize(80, 24).lacks("too small");
}

#[test]
fn every_screen_is_drawn_at_any_size() {
    for (keys, sign) in SCREENS.iter().chain(&[("S", "Which file")]) {
        at_every_size(EditorDriver::with(&flawed()).press(keys).shows(sign));
    }
    let mut editor = EditorDriver::with(YARD);
    fs::write(editor.path(), "(").unwrap();
    at_every_size(editor.press("l Space s").shows("Overwrite it"));
    at_every_size(&mut EditorDriver::with("(rows: [\".\"])"));

    let (mut driver, top) = watch(&[("maps/map.ron", YARD)]);
    fs::write(top.path().join("maps/map.ron"), flawed()).unwrap();
    wait_for(&mut driver, "last good map");
    at_every_size(&mut driver);
}

proptest! {
    #![proptest_config(crate::seeded(3 * SCREENS.len() as u32))]

    #[test]
    fn mashing_never_leaves_a_file_that_cannot_be_edited(
        (keys, _) in prop::sample::select(SCREENS),
        gestures in gestures(Scope::Editor, 200),
    ) {
        let mut editor = EditorDriver::with(&flawed());
        editor.press(keys);
        for gesture in gestures {
            editor.perform(gesture);
            // Saving under a mashed name could write outside the temporary folder.
            if editor.find("Which file?").is_some() {
                editor.press("Esc");
            }
        }
        let (map, mistakes) = Source::read(&editor.path()).unwrap().review_map(&Content::shipped(), |_| Vec::new());
        prop_assert!(map.is_some(), "{mistakes}");
    }
}
