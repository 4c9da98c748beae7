//! Continue, the questions about saves, the scores and the replay viewer.

use std::fs;
use std::path::Path;

use duskwalk::content::Source;
use duskwalk::game::Action;
use duskwalk::grid::Dir;
use duskwalk::save::Replay;
use duskwalk::session::Session;
use duskwalk::tui::{Input, MouseAction, Play, SavedGames, Scope, Scores, Title, Transition, Viewer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixtures::fixture;
use crate::folder::{empty, progress};
use crate::players::{cell, keep, menagerie, on_map, shelve, wander, yard};
use crate::support::{Driver, context, gestures};

const EAST: Action = Action::Step(Dir::East);

fn title(saves: &Path) -> Driver {
    let context = context(saves);
    Driver::new(Title::new(&context), context)
}

#[test]
fn continue_appears_once_there_is_a_save_and_goes_on_from_it() {
    let (folder, _) = empty();
    title(folder.path()).lacks("Continue").press("n Enter . . Esc s").shows("Continue");
    title(folder.path())
        .shows("floor 1, turn 2, saved just now")
        .press("Enter")
        .lacks("Continue")
        .shows("turn 2");
}

#[test]
fn a_new_run_asks_what_is_to_become_of_the_old() {
    let answers = [
        ("Esc", &["floor 1, turn 2"][..], 0),
        ("Enter .", &["floor 1, turn 3"], 0),
        ("s", &["floor 1, turn 0", "floor 1, turn 2"], 0),
        ("g", &["floor 1, turn 0"], 1),
    ];
    for (keys, left, scored) in answers {
        let (folder, saves) = empty();
        shelve(keep(1), 2, &saves);
        title(folder.path()).press("d").shows("You have a run going").press(keys).press("Ctrl-c");
        assert_eq!(progress(&saves), left);
        assert_eq!(saves.scored().unwrap().len(), scored);
    }
}

#[test]
fn several_saves_are_listed_and_giving_one_up_asks_first() {
    let (folder, saves) = empty();
    shelve(keep(5), 2, &saves);
    shelve(yard(), 3, &saves);
    let mut driver = title(folder.path());
    driver.press("c").shows("Seed 5, easy").shows("Quiet Yard").press("g Enter").shows("Seed 5, easy");
    driver.press("g y").lacks("Seed 5, easy   ").press("Enter").shows("turn 3").lacks("Continue");
    assert_eq!(saves.scored().unwrap()[0].outcome(), "gave up on floor 1");
}

#[test]
fn a_damaged_save_is_explained_and_deleted_only_on_request() {
    let (folder, saves) = empty();
    shelve(keep(5), 2, &saves);
    fs::write(saves.games()[0].path(), "Save(version: 99)").unwrap();
    let mut driver = title(folder.path());
    driver.press("c").shows("newer").shows("floor 1, turn 2").press("Esc c End Enter Enter Esc");
    assert_eq!(saves.games().len(), 1);
    driver.press("c End Enter y").lacks("Continue");
    assert!(saves.games().is_empty());
}

#[test]
fn leaving_a_game_that_cannot_be_saved_asks_first() {
    let (folder, _) = empty();
    fs::write(folder.path().join("games"), "").unwrap();
    let mut driver = title(folder.path());
    driver.press("d . Esc s").shows("cannot write").press("Enter").shows("NOT SAVED").shows("turn 1");
    driver.press("Esc q").shows("cannot write").press("n Esc s y").shows("The night");
}

#[test]
fn the_scores_rank_games_and_open_their_replays_and_summaries() {
    let (folder, saves) = empty();
    title(folder.path()).press("s").shows("Nothing yet");
    for (game, action) in [(yard(), EAST), (cell(), Action::Wait)] {
        let mut session = Session::begin(game, &saves, || {});
        while session.act(action).is_ok() {}
    }
    let mut driver = title(folder.path());
    let is_win_first =
        |driver: &Driver| driver.find("got away").unwrap().y < driver.find("fell to the guard").unwrap().y;
    assert!(is_win_first(driver.press("s")));
    assert!(!is_win_first(driver.press("Right")));
    driver.press("i").shows("Health 0").press("Esc Down Enter").shows("0/3").settle().shows("the end");
}

#[test]
fn an_ending_leads_to_its_replay() {
    let (folder, _) = empty();
    let mut driver = Driver::new(Play::new(Session::new(yard()), None), context(folder.path()));
    let entry = driver.press("l l l").find("Watch the replay").unwrap();
    driver.mouse(MouseAction::Click, entry).shows("0/3").press("Esc").shows("Watch the replay");
}

#[test]
fn the_viewer_plays_pauses_steps_and_rewinds() {
    let (folder, _) = empty();
    let replay = Replay::of(yard(), [Action::Wait; 40].into_iter().chain([EAST; 3])).unwrap();
    let mut driver = Driver::new(Viewer::new(replay), context(folder.path()));
    driver.app.send(Input::Tick);
    driver.press("Space").shows("paused").shows("Turn 1 ").settle().shows("Turn 1 ");
    driver
        .press("Right Right")
        .shows("Turn 3 ")
        .press("Left")
        .shows("Turn 2 ")
        .press("PgDn")
        .shows("Turn 27");
    driver.press("Space").settle().shows("the end").shows("43/43").lacks("$0");
    driver.press("r").shows("rewinding").settle().shows("Turn 0 ").shows("$0");
    let last_column = driver.find("0/43").unwrap();
    driver.mouse(MouseAction::Click, (last_column.x - 3, last_column.y)).shows("43/43");
}

#[test]
fn each_pair_of_eyes_shows_its_own_side_of_a_wall() {
    let (folder, _) = empty();
    let game = on_map(r#"(rows: ["@.>#...$"], monsters: [(kind: "guard", at: (4, 0), facing: East)])"#);
    let mut driver =
        Driver::new(Viewer::new(Replay::of(game, [Action::Wait]).unwrap()), context(folder.path()));
    let mut seen = |keys, eyes| {
        let text = driver.press(keys).shows(eyes).text();
        let map: String = text.lines().skip(2).take(19).flat_map(str::chars).collect();
        (map.contains('@'), map.contains('$'))
    };
    assert_eq!(seen("", "The thief's eyes"), (true, false));
    assert_eq!(seen("Tab", "The guard's eyes"), (false, true));
    assert_eq!(seen("a", "All revealed"), (true, true));
    assert_eq!(seen("t", "The thief's eyes"), (true, false));
}

#[test]
fn the_viewer_owns_up_where_the_rules_have_changed() {
    let (folder, _) = empty();
    let text = Replay::of(yard(), [EAST; 3]).unwrap().text().replacen("Step(East)", "Wait", 1);
    let replay = Replay::parse(&Source::new("old.ron", &text)).unwrap();
    let mut driver = Driver::new(Viewer::new(replay), context(folder.path()));
    driver.lacks("The rules").press("Right").shows("The rules").press("End").lacks("The rules");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_gesture_upsets_the_viewer(gestures in gestures(Scope::Replay, 100), seed in 0..4u64) {
        let (folder, _) = empty();
        let replay = match seed {
            0 | 1 => Replay::read(&fixture(1, "replay.ron")).unwrap(),
            _ => Replay::of(menagerie(), wander(&mut menagerie(), seed, (seed as usize - 2) * 100)).unwrap(),
        };
        let mut driver = title(folder.path());
        driver.app.follow(Transition::push(Viewer::new(replay)));
        gestures.into_iter().for_each(|gesture| driver.perform(gesture));
    }

    #[test]
    fn no_gesture_upsets_the_saved_games_or_the_scores(
        in_saves in gestures(Scope::Saves, 40),
        in_scores in gestures(Scope::Scores, 40),
    ) {
        let (folder, saves) = empty();
        fs::copy(fixture(1, "scores.ron"), folder.path().join("scores.ron")).unwrap();
        (0..3).for_each(|waits| shelve(yard(), waits, &saves));
        fs::write(saves.games()[0].path(), "Save(").unwrap();
        let mut driver = Driver::new(SavedGames::new(&context(folder.path())), context(folder.path()));
        in_saves.into_iter().for_each(|gesture| driver.perform(gesture));
        let mut driver = Driver::new(Scores::new(&context(folder.path())).unwrap(), context(folder.path()));
        in_scores.into_iter().for_each(|gesture| driver.perform(gesture));
    }
}
