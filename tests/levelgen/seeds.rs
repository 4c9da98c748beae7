//! A seed names the same floors for everyone, however they play.
//!
//! After a change to the generator or to `data/` that is meant to change the floors, run
//!
//!     cargo test --test levelgen -- --ignored write_the_catalogue

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Content, Difficulty, Seed, map_text};
use duskwalk::game::generate;
use duskwalk::game::world::Monster;
use duskwalk::game::{Action, Game, Phase, Vision};

use crate::fixture;

const CATALOGUE: &str = "catalogue.txt";
const SEEDS: [u64; 4] = [0, 1, 20_261_225, u64::MAX];

/// FNV-1a, since the standard hasher may change between compilers.
fn digest(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn catalogue() -> Vec<String> {
    let content = Content::shipped();
    let entry = |(seed, number)| {
        let floor = generate(&content, Seed(seed), number, Difficulty::Normal);
        format!(
            "seed {seed} floor {number}: {}, start {}, {} monsters, {} lights, {} items, file {:016x}",
            floor.name,
            floor.start.unwrap(),
            floor.monsters.len(),
            floor.lights.len(),
            floor.items.len(),
            digest(&map_text(&floor, &content)),
        )
    };
    SEEDS.into_iter().flat_map(|seed| (1..=8).map(move |number| (seed, number))).map(entry).collect()
}

#[test]
fn seeds_give_the_floors_in_the_catalogue() {
    let (today, pinned) = (catalogue(), std::fs::read_to_string(fixture(CATALOGUE)).unwrap());
    assert_eq!(today.len(), pinned.lines().count());
    for (today, pinned) in today.iter().zip(pinned.lines()) {
        assert_eq!(
            today, pinned,
            "if that is meant: cargo test --test levelgen -- --ignored write_the_catalogue"
        );
    }
}

#[test]
#[ignore = "writes into the source tree"]
fn write_the_catalogue() {
    std::fs::write(fixture(CATALOGUE), catalogue().join("\n") + "\n").unwrap();
}

#[test]
fn seeds_differ_in_their_ground() {
    let content = Content::shipped();
    for number in 1..=7 {
        let walls = |seed| {
            let floor = generate(&content, Seed(seed), number, Difficulty::Normal);
            Vec::from_iter(floor.terrain.iter().map(|(_, &kind)| content.terrain[kind].is_wall()))
        };
        assert_ne!(walls(1), walls(2), "floor {number}");
    }
}

/// The game on arriving at the second floor, if the bot gets there, and how many actions that took.
fn second_floor(seed: u64, kind: BotKind) -> Option<(Game, usize)> {
    let mut game = Game::in_keep(&Content::shipped(), Seed(seed), Difficulty::Easy, Vision::default());
    let mut bot = Bot::new(kind);
    for taken in 1..1000 {
        let action =
            if game.view().run.phase == Phase::Sneaking { bot.choose(game.view()) } else { Action::GoOn };
        game.act(action).ok()?;
        match (action, &game.view().run.phase) {
            (Action::GoOn, _) => return Some((game, taken)),
            (_, Phase::Over(_)) => break,
            _ => {}
        }
    }
    None
}

#[test]
fn what_was_done_on_one_floor_does_not_change_the_next() {
    // The chancer is the quicker, and the likelier to fail.
    let both =
        |seed| Some((seed, second_floor(seed, BotKind::Chancer)?, second_floor(seed, BotKind::Careful)?));
    let mut passed = (1..20).filter_map(both);
    let (seed, chancer, careful) = passed
        .find(|(_, chancer, careful)| careful.1 != chancer.1)
        .expect("the bots pass some first floor differently");

    let content = Content::shipped();
    let floor = generate(&content, Seed(seed), 2, Difficulty::Easy);
    let unplayed = Game::on_map(&content, &floor, Difficulty::Easy, Vision::default()).unwrap();
    let expected = unplayed.world();
    for world in [careful.0.world(), chancer.0.world()] {
        assert!(world.stage.terrain() == expected.stage.terrain());
        assert_eq!(world.stage.lamps(), expected.stage.lamps());
        assert_eq!((&world.items, world.thief.pos), (&expected.items, expected.thief.pos));
        // The alert may have added to the watch, and a newcomer may take another's first step, or be known first.
        let posted = |it: &Monster| Monster { next: it.pose, route: None, tag: None, ..it.clone() };
        let [watch, usual] = [world, expected].map(|it| Vec::from_iter(it.crowd.all().iter().map(posted)));
        assert!(watch.starts_with(&usual));
    }
}
