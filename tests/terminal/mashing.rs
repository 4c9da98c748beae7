//! No screen panics at any size, or under random keys, clicks and resizes.

use duskwalk::tui::Scope;
use proptest::prelude::*;

use crate::games::{STARE, Setup, Table, USUAL};
use crate::nights::landing;
use crate::support::gestures;

/// Each screen, with its scope and the keys that lead to it from the title.
const SCREENS: &[(Scope, &str, &str)] = &[
    (Scope::Menu, "", "The night"),
    (Scope::Menu, "?", "Help"),
    (Scope::Menu, "o", "Animations"),
    (Scope::Menu, "o End Enter", "Keys"),
    (Scope::Menu, "n", "Normal"),
    (Scope::Menu, "n s", "Which keep?"),
    (Scope::Menu, "m", "Stare"),
    (Scope::Play, "t a", "explore"),
    (Scope::Play, "m a", "Stare"),
    (Scope::Play, "m a y k . Enter", "HUNTED"),
    (Scope::Play, "m a y k e", "facing east"),
    (Scope::Play, "m a F2", "wrongly shown"),
    (Scope::Play, "m a d", "which way?"),
    (Scope::Cursor, "m a y x", "details"),
    (Scope::Cursor, "m a t a", "next target"),
    (Scope::Play, "m a y P k j [", "PLAN"),
    (Scope::Cursor, "m a y P . t a h h h", "Aim the pebble"),
    (Scope::Menu, "m a R", "To do"),
    (Scope::Menu, "n t", "Steeplejack"),
    (Scope::Menu, "a", "Campaigns"),
    (Scope::Menu, "r", "Bestiary"),
    (Scope::Menu, "m a ?", "Help"),
    (Scope::Menu, "m a t", "Pebble"),
    (Scope::Menu, "m a g", "The way out"),
    (Scope::Menu, "m a i", "Your satchel"),
    (Scope::Menu, "m a m", "Log"),
    (Scope::Menu, "m a s", "Around you"),
    (Scope::Menu, "m a Esc", "Give up"),
    (Scope::Menu, "m a Esc g y", "You gave up"),
];

fn open(keys: &str, sign: &str) -> Table {
    let mut table = Setup { files: &[("maps/0-stare.ron", STARE)], ..USUAL }.title();
    table.press(keys).shows(sign);
    table
}

#[test]
fn every_screen_is_drawn_at_any_size() {
    let screens = SCREENS.iter().map(|(_, keys, sign)| open(keys, sign));
    for mut table in screens.chain([landing()]) {
        for width in [1, 2, 5, 29, 30, 31, 59, 60, 61, 80, 250] {
            for height in [1, 2, 9, 10, 17, 18, 19, 70] {
                table.resize(width, height);
            }
        }
        table.resize(29, 9).shows("too small").resize(80, 24).lacks("too small");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2 * SCREENS.len() as u32, ..crate::seeded() })]

    #[test]
    fn every_screen_survives_mashing(
        ((_, keys, sign), gestures) in prop::sample::select(SCREENS).prop_flat_map(|screen| (Just(screen), gestures(screen.0, 120)))
    ) {
        let mut table = open(keys, sign);
        gestures.into_iter().for_each(|gesture| table.perform(gesture));
    }
}
