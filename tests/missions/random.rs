//! Saves, replays and map files, over seeded random triggers. `Night::in_a_jumble` feeds the same triggers to the
//! tests of the forecast, of fairness and of leaks.

use duskwalk::content::{Blueprint, Content, Difficulty, Source, map_text, parse_map};
use duskwalk::game::{Game, Vision};
use duskwalk::save::{Replay, Snapshot};

use crate::varied::scripts::add_script;
use crate::varied::{Player, rng};

const TURNS: usize = 60;

fn scripted(seed: u64) -> Blueprint {
    let mut map =
        parse_map("menagerie.ron", include_str!("../saves/menagerie.ron"), &Content::shipped()).unwrap();
    map.bell = Some(25);
    add_script(&mut map, 20, &mut rng(seed));
    map
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PROPTEST_CASES").map_or(5, |cases| cases.parse().unwrap())
}

#[test]
fn a_game_saved_at_every_turn_plays_as_one_never_saved_and_its_replay_verifies() {
    let (content, mut fired) = (Content::shipped(), 0);
    for seed in seeds() {
        let start = Game::on_map(&content, &scripted(seed), Difficulty::Easy, Vision::default()).unwrap();
        let (mut straight, mut restored) = (start.clone(), start.clone());
        let (mut player, mut actions) = (Player::new(rng(seed)), Vec::new());
        while let Some(action) = player.choose(straight.view()).filter(|_| actions.len() < TURNS) {
            let context = format!("seed {seed}, turn {}", actions.len());
            assert_eq!(restored.act(action), straight.act(action), "{context}");
            restored =
                Snapshot::of(&restored).game(&content).unwrap_or_else(|flaw| panic!("{context}: {flaw}"));
            assert_eq!(Snapshot::of(&restored), Snapshot::of(&straight), "{context}");
            assert!(restored.view() == straight.view(), "{context}");
            actions.push(action);
        }
        let text = Replay::of(start, actions).unwrap().text();
        let end = Replay::parse(&Source::new("replay.ron", &text)).unwrap().verify().unwrap();
        assert_eq!(Snapshot::of(&end), Snapshot::of(&straight), "seed {seed}");
        fired += straight.world().script.fired.len();
    }
    assert!(fired > 4 * seeds().count(), "only {fired} triggers fired");
}

#[test]
fn any_script_is_written_and_read_back_whole() {
    let content = Content::shipped();
    for map in seeds().map(scripted) {
        let read = parse_map("map.ron", &map_text(&map, &content), &content).unwrap();
        assert_eq!((read.script, read.bonus), (map.script, map.bonus));
    }
}
