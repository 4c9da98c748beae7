//! The screen knows only what the thief knows: two keeps that differ only behind a wall give the same
//! picture, log and look, whatever is pressed.

use duskwalk::tui::{Command, Key, Keymap, Play, Scope};
use proptest::prelude::*;

use crate::games::{Table, USUAL};
use crate::support::{Gesture, gestures};

/// The west room is always the same. The east room is too far off for its steps or voices to be heard.
fn keep(between: char, east: [&str; 3], monsters: &str) -> Table {
    let ([first, second, third], thick) = (east, "#".repeat(14));
    let way = between.to_string().repeat(14);
    USUAL.map(&format!(
        r##"(
            rows: [
                "#..T..*..{thick}{first}",
                "#>...@...{way}{second}",
                "#.%..$...{thick}{third}",
            ],
            monsters: [(kind: "guard", at: (1, 0), facing: West), {monsters}],
            bell: 0,
        )"##
    ))
}

fn keeps(between: char) -> [Table; 2] {
    let busy = r#"(kind: "guard", at: (23, 1), facing: East, patrol: [(24, 1), (28, 1)]), (kind: "hound", at: (27, 2))"#;
    [keep(between, ["......"; 3], ""), keep(between, ["*.$+.T", "......", "~~j..#"], busy)]
}

#[test]
fn with_the_wall_gone_the_two_keeps_look_different() {
    let [mut quiet, mut busy] = keeps('.');
    assert_ne!(quiet.press("l l l l").text(), busy.press("l l l l").text());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..crate::seeded() })]

    #[test]
    fn what_is_behind_a_wall_never_shows(gestures in gestures(Scope::Play, 120)) {
        // The debug overlay counts every unit, by design, and the menu leads out of the game.
        let keymap = Keymap::default();
        let is_barred = |key: &Key| [Command::Overlay, Command::NextAlgorithm].iter().any(|&c| keymap.keys(c).contains(key));
        let [mut quiet, mut busy] = keeps('#');
        for gesture in gestures {
            match gesture {
                Gesture::Press(key) if is_barred(&key) => continue,
                Gesture::Burst(keys) if keys.iter().any(is_barred) => continue,
                _ => [&mut quiet, &mut busy].map(|game| game.perform(gesture)),
            };
            if quiet.app.screen::<Play>().is_none() || quiet.view().run.ending().is_some() {
                break;
            }
            prop_assert!(quiet.buffer() == busy.buffer(), "{}\n{}", quiet.text(), busy.text());
        }
    }
}
