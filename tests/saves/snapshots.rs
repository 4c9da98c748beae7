use duskwalk::save::Snapshot;

use crate::players::{menagerie, wander};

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
