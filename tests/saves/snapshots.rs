use duskwalk::bot::BotKind;
use duskwalk::game::Action;
use duskwalk::save::Snapshot;
use duskwalk::session::Session;
use rand::RngExt;

use crate::players::{bot_run, keep, load, menagerie, rng, wander};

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

/// Gives how many times it was loaded.
fn reload_at_random(seed: u64, most_actions: usize) -> usize {
    let (mut straight, mut reloaded) = (Session::new(keep(seed)), Session::new(keep(seed)));
    let (mut rng, mut loads) = (rng(seed), 0);
    for (number, action) in bot_run(keep(seed), BotKind::Careful, most_actions).into_iter().enumerate() {
        // Random turns would seldom fall at the fence.
        if rng.random_ratio(1, 40) || matches!(action, Action::Buy(_) | Action::GoOn) {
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
    // Seed 3 buys a talent that changes what the watchers by the stair could see.
    assert!(reload_at_random(1, 400) + reload_at_random(3, 900) > 0);
}

#[test]
#[ignore = "a long sweep"]
fn sweep_of_whole_runs_loaded_at_random_turns() {
    println!("{} loads in 12 runs", (1..=12).map(|seed| reload_at_random(seed, 8000)).sum::<usize>());
}
