use duskwalk::content::Source;
use duskwalk::save::{Replay, Snapshot};

use crate::players::{menagerie, wander};

#[test]
fn a_written_replay_verifies_and_ends_where_the_run_did() {
    for seed in 0..6 {
        let mut game = menagerie();
        let actions = wander(&mut game, seed, 250);
        let text = Replay::of(menagerie(), actions).unwrap().text();
        let end = Replay::parse(&Source::new("replay.ron", &text)).unwrap().verify().unwrap();
        assert_eq!(Snapshot::of(&end), Snapshot::of(&game));
    }
}
