use duskwalk::bot::BotKind;
use duskwalk::content::parse_ron;
use duskwalk::game::Action;
use duskwalk::save::Snapshot;
use duskwalk::session::Session;
use rand::RngExt;

use crate::players::{bot_run, keep, load, menagerie, rng, wander};
use crate::varied::{Night, Player};

#[test]
fn a_game_restored_after_every_action_plays_as_one_never_saved() {
    for seed in 0..12 {
        let (mut straight, mut restored) = (menagerie(), menagerie());
        for action in wander(&mut menagerie(), seed, 150) {
            assert_eq!(restored.act(action), straight.act(action), "seed {seed}");
            restored = Snapshot::of(&restored).game(&straight.view().content).unwrap();
            assert!(restored.view() == straight.view(), "seed {seed}, turn {}", straight.world().turn());
            assert_eq!(Snapshot::of(&restored), Snapshot::of(&straight), "seed {seed}");
        }
    }
}

#[test]
fn every_thief_and_twist_under_each_algorithm_is_restored_from_any_turn() {
    for night in (0..Night::round()).map(Night::of) {
        let mut rng = rng(night.seed);
        let mut straight =
            if rng.random() { night.on_a_floor(&mut rng) } else { night.in_a_jumble(&mut rng) };
        let (mut restored, mut player) = (straight.clone(), Player::new(rng));
        for _ in 0..60 {
            let Some(action) = player.choose(straight.view()) else { break };
            assert_eq!(restored.act(action), straight.act(action), "{night:?}");
            if player.rng.random_ratio(1, 6) {
                let state = Snapshot::of(&restored).game(&straight.view().content);
                restored = state.unwrap_or_else(|flaw| panic!("{night:?}: {flaw}"));
            }
            assert!(restored.view() == straight.view(), "{night:?}, turn {}", straight.world().turn());
        }
        let written = ron::to_string(&Snapshot::of(&restored)).unwrap();
        assert!(
            parse_ron::<Snapshot>("state.ron", &written).unwrap() == Snapshot::of(&straight),
            "{night:?}"
        );
    }
}

/// Gives how many times it was loaded.
fn reload_at_random(seed: u64, most_actions: usize) -> usize {
    let (mut straight, mut reloaded) = (Session::new(keep(seed)), Session::new(keep(seed)));
    let (mut rng, mut loads) = (rng(seed), 0);
    for (number, action) in bot_run(keep(seed), BotKind::Careful, most_actions).into_iter().enumerate() {
        // Random turns would seldom fall at the fence.
        if rng.random_ratio(1, 40) || matches!(action, Action::Buy(_) | Action::GoOn | Action::GoBy(_)) {
            let text = reloaded.saved().text();
            assert!(text == straight.saved().text(), "seed {seed}, action {number}");
            (reloaded, loads) = (load(&text), loads + 1);
        }
        assert_eq!(reloaded.act(action), straight.act(action), "seed {seed}, action {number}");
        assert!(reloaded.view() == straight.view(), "seed {seed}, action {number}");
    }
    // A save holds the checksum of the state after every action, so this compares the unseen too.
    assert!(reloaded.saved().text() == straight.saved().text(), "seed {seed}");
    loads
}

#[test]
fn a_bot_run_loaded_at_random_turns_plays_as_one_never_saved() {
    assert!(reload_at_random(3, 300) > 0);
}

#[test]
#[ignore = "a long sweep"]
fn sweep_of_whole_runs_loaded_at_random_turns() {
    println!("{} loads in 12 runs", (1..=12).map(|seed| reload_at_random(seed, 8000)).sum::<usize>());
}
