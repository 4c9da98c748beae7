use std::fs;

use duskwalk::bot::BotKind;
use duskwalk::content::Source;
use duskwalk::game::Action;
use duskwalk::grid::Dir;
use duskwalk::save::{Difference, Playback, Replay, Snapshot};
use rand::RngExt;
use tempfile::tempdir;

use crate::players::{bot_run, keep, menagerie, rng, wander, yard};
use crate::support::duskwalk;

fn parse(text: &str) -> Replay {
    Replay::parse(&Source::new("replay.ron", text)).unwrap()
}

#[test]
fn a_written_replay_verifies_and_ends_where_the_run_did() {
    for seed in 0..6 {
        let mut game = menagerie();
        let actions = wander(&mut game, seed, 250);
        let text = Replay::of(menagerie(), actions).unwrap().text();
        let end = parse(&text).verify().unwrap();
        assert_eq!(Snapshot::of(&end), Snapshot::of(&game));
    }
}

/// Gives the number of actions and of floors.
fn verify_bot(seed: u64, kind: BotKind, most_actions: usize) -> (usize, usize) {
    let actions = bot_run(keep(seed), kind, most_actions);
    let text = Replay::of(keep(seed), actions.clone()).unwrap().text();
    let end = parse(&text).verify().unwrap_or_else(|divergence| panic!("seed {seed}: {divergence}"));
    assert!(end.view().run.ending().is_some());
    (actions.len(), end.view().run.record.len())
}

#[test]
fn bot_replays_verify() {
    verify_bot(1, BotKind::Careful, 200);
    verify_bot(2, BotKind::Reckless, 200);
}

#[test]
#[ignore = "a long sweep"]
fn sweep_of_200_bot_replays() {
    let kind = |seed: u64| if seed.is_multiple_of(10) { BotKind::Careful } else { BotKind::Reckless };
    let (actions, floors): (Vec<_>, Vec<_>) =
        (1..=200).map(|seed| verify_bot(seed, kind(seed), 8000)).unzip();
    println!(
        "200 verified: {} actions, {} floors",
        actions.iter().sum::<usize>(),
        floors.iter().sum::<usize>()
    );
}

#[test]
fn seeking_anywhere_gives_the_state_that_playing_there_gives() {
    let mut game = keep(3);
    let actions = bot_run(keep(3), BotKind::Careful, 300);
    let mut states = vec![Snapshot::of(&game)];
    for &action in &actions {
        game.act(action).unwrap();
        states.push(Snapshot::of(&game));
    }
    let (mut playback, mut rng) = (Playback::new(Replay::of(keep(3), actions).unwrap()), rng(0));
    let jumps: Vec<_> = (0..30).map(|_| rng.random_range(0..states.len())).collect();
    for position in jumps.into_iter().chain((0..states.len()).rev().take(40)) {
        playback.seek(position);
        assert!(Snapshot::of(playback.game()) == states[position], "at {position}");
    }
}

#[test]
fn after_the_rules_change_it_fails_to_verify_but_shows_the_recorded_end() {
    let actions = [Action::Wait, Action::Step(Dir::East), Action::Wait, Action::Wait, Action::GiveUp];
    let recorded = Replay::of(yard(), actions).unwrap();
    // To a replay, a change of rules is an action that no longer does what it did.
    let changed = parse(&recorded.text().replacen("Step(East)", "Wait", 1));
    let divergence = changed.verify().unwrap_err();
    assert_eq!((divergence.turn, divergence.difference), (2, Difference::Checksum));

    let mut playback = Playback::new(changed);
    let faithful: Vec<_> = std::iter::from_fn(|| playback.step().map(|_| playback.is_faithful())).collect();
    assert_eq!(faithful, [true, false, false, false, true]);
    assert_eq!(Snapshot::of(playback.game()), Snapshot::of(&recorded.verify().unwrap()));
}

#[test]
fn verify_needs_no_terminal_and_names_the_first_turn_that_differs() {
    let folder = tempdir().unwrap();
    let verify = |text: &str| {
        fs::write(folder.path().join("run.ron"), text).unwrap();
        let mut command = duskwalk(folder.path());
        let output = command.current_dir(&folder).args(["replay", "run.ron", "--verify"]).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, err)
    };
    let east = Action::Step(Dir::East);
    let text = Replay::of(yard(), [Action::Wait, Action::Wait, east, east, east]).unwrap().text();
    let (status, out, _) = verify(&text);
    assert!(
        status == 0 && out.starts_with("run.ron: verified, 5 actions.") && out.contains("got away"),
        "{out}"
    );

    let wrongs = [
        (text.replacen("Step(East)", "Wait", 1), "turn 3 of floor 1 differs"),
        (
            text.replacen("Step(East)", "Step(West)", 1),
            "turn 3 of floor 1 differs (action 3, Step(West)): it is refused",
        ),
        (text.replacen("version: 3", "version: 99", 1), "newer Duskwalk"),
        (text[..text.find("keyframes").unwrap()].to_owned(), "run.ron:"),
        (String::new(), "the file is empty"),
    ];
    for (wrong, cause) in wrongs {
        let (status, out, err) = verify(&wrong);
        assert!(status == 1 && out.is_empty() && err.contains(cause), "{cause}: {err}");
    }
}
