//! Games to save, and seeded players of them.

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Content, Data, Difficulty, Seed, Source, parse_map};
use duskwalk::fov::Algorithm;
use duskwalk::game::{Action, Destination, Game, Journey, Phase, PlayerView, Stealth, Vision};
use duskwalk::grid::{Dir, Pos};
use duskwalk::save::{Saved, Saves};
use duskwalk::session::Session;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn on_map(text: &str) -> Game {
    let content = Content::shipped();
    let map = parse_map("map.ron", text, &content).unwrap();
    Game::on_map(&content, &map, Difficulty::Easy, Vision::default()).unwrap()
}

pub fn menagerie() -> Game {
    on_map(include_str!("menagerie.ron"))
}

pub fn yard() -> Game {
    on_map(include_str!("yard.ron"))
}

/// Waiting here is fatal.
pub fn cell() -> Game {
    on_map(r#"(name: "Cell", rows: ["@..*>"], monsters: [(kind: "guard", at: (1, 0), facing: West)])"#)
}

pub fn keep(seed: u64) -> Game {
    Game::in_keep(&Content::shipped(), Seed(seed), Difficulty::Easy, Vision::default())
}

/// A run of so many small floors with nobody on them, from a mod that has only a `floors.ron`.
pub fn empty_keep(floors: usize) -> Game {
    let plan = r#"size: (16, 16), layout: Building(halls: [2], largest_room: (12, 9)),
        palette: (ground: "floor", wall: "wall", exit: "stair")"#;
    let listed: String = (1..=floors).map(|floor| format!("(name: \"F{floor}\", {plan}),")).collect();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("floors.ron"), format!("[{listed}]")).unwrap();
    let content = Data::new(Some(folder.path())).content().unwrap_or_else(|mistakes| panic!("{mistakes}"));
    Game::in_keep(&content, Seed(1), Difficulty::Easy, Vision::default())
}

pub fn walk_to_the_stair(session: &mut Session) {
    while session.view().run.phase == Phase::Sneaking {
        let stair = Destination::Cell(session.view().memory.exit.unwrap());
        let mut journey = Journey::new(session.view(), stair);
        session.act(journey.next(session.view()).unwrap()).unwrap();
        while let Ok(action) = journey.next(session.view()) {
            session.act(action).unwrap();
        }
    }
}

/// Saves the game after so many waits, and leaves it.
pub fn shelve(game: Game, waits: usize, saves: &Saves) {
    let mut session = Session::begin(game, saves, || {});
    (0..waits).for_each(|_| drop(session.act(Action::Wait).unwrap()));
    session.save().unwrap();
}

pub fn load(text: &str) -> Session {
    Saved::parse(&Source::new("save.ron", text)).unwrap().into()
}

/// What a bot does until the game ends. After `most` actions it gives up.
pub fn bot_run(mut game: Game, kind: BotKind, most: usize) -> Vec<Action> {
    let mut bot = Bot::new(kind);
    let mut actions = Vec::new();
    while game.view().run.ending().is_none() {
        let action = if actions.len() < most { bot.choose(game.view()) } else { Action::GiveUp };
        game.act(action).unwrap();
        actions.push(action);
    }
    actions
}

/// Any action but giving up, debug keys included. Many are refused.
pub fn whim(view: &PlayerView, rng: &mut Xoshiro256PlusPlus) -> Action {
    let dir = *Dir::ALL.choose(rng).unwrap();
    let thief = &view.thief;
    match rng.random_range(0..40) {
        0 => Action::SetAlgorithm(*Algorithm::ALL.choose(rng).unwrap()),
        1 => Action::SetStealth(*[Stealth::Symmetric, Stealth::OneWay].choose(rng).unwrap()),
        2 => Action::Buy(rng.random_range(0..8)),
        3 => Action::GoBy(rng.random_range(0..3)),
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
        26..30 => Action::Haul(dir),
        _ => Action::Step(dir),
    }
}

/// Plays whims until the run ends or `most` have been accepted, and gives those.
pub fn wander(game: &mut Game, seed: u64, most: usize) -> Vec<Action> {
    let mut rng = rng(seed);
    let mut accepted = Vec::new();
    while accepted.len() < most && game.view().run.ending().is_none() {
        let action = whim(game.view(), &mut rng);
        accepted.extend(game.act(action).is_ok().then_some(action));
    }
    accepted
}
