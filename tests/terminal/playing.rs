//! Beginning a game, what stands round the map, and ending it.

use std::time::{Duration, UNIX_EPOCH};

use duskwalk::content::{Difficulty, Seed};
use duskwalk::fov::Algorithm;
use duskwalk::game::{Ending, Phase, RunKind, Stealth};
use duskwalk::tui::daily_seed;

use crate::games::{STARE, Setup, USUAL, at_the_fence, run_until};

#[test]
fn the_log_folds_repeats_and_a_refused_move_costs_no_turn() {
    let mut game = USUAL.map(STARE);
    game.press("j j j").shows("The wall is in the way. (×3)");
    assert_eq!(game.turns(), 0);
}

#[test]
fn advice_and_the_key_bar_follow_the_keymap() {
    let map = r#"(rows: ["@..>"], hints: [(at: (0, 0), radius: 1, text: "Run with {dash}, not {this}.")])"#;
    USUAL.map(map).shows("Run with d, not {this}.").shows("x look");
    let settings = r#"(keys: {"dash": ["F8"], "look": ["F9"]})"#;
    Setup { settings, ..USUAL }.map(map).shows("Run with F8,").shows("F9 look");
}

#[test]
fn the_debug_key_cycles_the_algorithm_and_marks_the_run() {
    // Only an unguarded scan sees through the crack to the south-east.
    let mut game = USUAL.map(r#"(rows: [">..#..", "..@#..", " ##...", "......"])"#);
    game.press("F4").shows("0 missed").shows("0 wrongly shown").shows("1 viewer took");
    let mut is_ever_wrong = false;
    for turn in 1..=Algorithm::ALL.len() {
        let algorithm = Algorithm::ALL[turn % Algorithm::ALL.len()];
        game.press(["F2", "`"][turn % 2]).shows(&format!("sees by {algorithm}"));
        assert_eq!(game.view().vision.algorithm, algorithm);
        is_ever_wrong |= game.find(" 0 wrongly shown").is_none();
    }
    assert!(is_ever_wrong);
    assert_eq!(game.turns(), 0);
    game.press("F4").lacks("wrongly shown").press("y h").shows("algorithm was changed");
}

#[test]
fn a_key_switches_symmetric_stealth() {
    let mut game = USUAL.map(STARE);
    game.press("F3").shows("one-way");
    assert_eq!(game.view().vision.stealth, Stealth::OneWay);
    game.press("~").lacks("one-way");
}

#[test]
fn each_ending_is_told_and_the_map_can_be_played_again() {
    let mut game = USUAL.map(STARE);
    game.press("l l >").settle().press(">").settle().shows("You got away").shows("loot 10").shows("Stare");
    game.press("Enter").lacks("You got away");
    assert_eq!((game.turns(), game.thief()), (0, (8, 4)));

    game.press("Esc g y").shows("You gave up").press("Enter y k . Enter");
    game.press(&". ".repeat(60)).shows("You will be killed if you stay.");
    game.press("Enter").settle().shows("You have fallen").shows("The guard ends your night");
}

#[test]
fn a_new_run_takes_a_seed_and_a_difficulty() {
    let mut game = USUAL.title();
    game.press("n s x Enter").shows("whole number").press("Backspace").type_text("42").press("Enter e");
    let run = &game.view().run;
    assert_eq!((run.kind, run.difficulty), (RunKind::Keep(Seed(42)), Difficulty::Easy));
}

#[test]
fn the_daily_seed_is_the_date() {
    let on_day = |day: u64| daily_seed(UNIX_EPOCH + Duration::from_secs(day * 86_400 + 86_399)).0;
    assert_eq!([0, 11_016, 20_818, 47_541].map(on_day), [19700101, 20000229, 20261231, 21000301]);
}

#[test]
fn a_mod_adds_to_the_list_of_maps_and_a_broken_one_says_why() {
    let files = &[("maps/0-broken.ron", r#"(rows: ["@Z>"])"#), ("maps/0-mine.ron", STARE)];
    let mut game = Setup { files, ..USUAL }.title();
    game.press("m").shows("Stare").press("a").shows("0-broken.ron:1:").press("Esc m b");
    assert_eq!(game.view().briefing.name.as_str(), "Stare");
}

#[test]
fn the_fence_sells_for_gold_and_leads_on() {
    let mut game = at_the_fence();
    let gold = game.view().thief.gold;
    game.shows("The fence").press("a b c y u n");
    assert_eq!(game.view().thief.gold, gold, "a key still held from the stair spends nothing");

    let Phase::Fence(stock) = game.view().run.phase.clone() else { panic!("{}", game.text()) };
    let (row, offer) = stock.iter().enumerate().min_by_key(|(_, offer)| offer.price).unwrap();
    let refusal = offer.refusal(&game.view().thief, 0);
    game.press("Home").press(&"Down ".repeat(row)).press("Enter");
    match refusal {
        Some(refusal) => _ = game.shows(&refusal.to_string()),
        None => assert_eq!(game.view().thief.gold, gold - offer.price),
    }
    game.press("End Enter").lacks("The fence");
    assert_eq!(game.view().briefing.floor, 2);
}

#[test]
#[ignore = "plays all eight floors"]
fn a_whole_run_is_won_by_keys_alone() {
    let mut game = run_until(|view| view.run.ending() == Some(Ending::Escaped));
    game.shows("escape 300").shows("New run");
}

#[test]
fn a_newcomer_starts_on_the_tutorial() {
    USUAL.title().press("Enter").shows("The First Heist");
}
