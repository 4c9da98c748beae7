//! Games to save, and seeded players of them.

use duskwalk::content::{Content, Difficulty, parse_map};
use duskwalk::fov::Algorithm;
use duskwalk::game::{Action, Game, Stealth, Vision};
use duskwalk::grid::{Dir, Pos};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn menagerie() -> Game {
    let content = Content::shipped();
    let map = parse_map("menagerie.ron", include_str!("menagerie.ron"), &content).unwrap();
    Game::on_map(&content, &map, Difficulty::Easy, Vision::default()).unwrap()
}

/// Any action but giving up, debug keys included. Many are refused.
pub fn whim(game: &Game, rng: &mut Xoshiro256PlusPlus) -> Action {
    let dir = *Dir::ALL.choose(rng).unwrap();
    let thief = &game.view().thief;
    match rng.random_range(0..40) {
        0 => Action::SetAlgorithm(*Algorithm::ALL.choose(rng).unwrap()),
        1 => Action::SetStealth(*[Stealth::Symmetric, Stealth::OneWay].choose(rng).unwrap()),
        2 => Action::Buy(rng.random_range(0..8)),
        3 => Action::GoOn,
        4..6 => Action::Dash(dir),
        6..8 => Action::Peep(dir),
        8..10 => Action::Close(dir),
        10..12 => Action::Rob(dir),
        12..14 => Action::KnockOut(dir),
        14..16 => Action::Wait,
        16..26 => {
            let reach = rng.random_range(0..5);
            let offset = Pos::new(rng.random_range(-reach..=reach), rng.random_range(-reach..=reach));
            Action::Use { slot: rng.random_range(0..=thief.tools.len()), target: thief.pos + offset }
        }
        _ => Action::Step(dir),
    }
}

/// Plays whims until the run ends or `most` have been accepted, and gives those.
pub fn wander(game: &mut Game, seed: u64, most: usize) -> Vec<Action> {
    let mut rng = rng(seed);
    let mut accepted = Vec::new();
    while accepted.len() < most && game.view().run.ending().is_none() {
        let action = whim(game, &mut rng);
        accepted.extend(game.act(action).is_ok().then_some(action));
    }
    accepted
}
