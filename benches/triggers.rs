//! What a thousand idle triggers add to a turn. Run it with `cargo bench --bench triggers`.
//!
//! The turns are a bot's on generated floors, each with the forecast of the thief's nine moves.

use std::hint::black_box;
use std::time::{Duration, Instant};

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::script::{Condition, Consequence, Place, Trigger, When};
use duskwalk::content::{Blueprint, Content, Difficulty, Id, Num, Seed};
use duskwalk::game::generate;
use duskwalk::game::{Action, Game, Vision};
use duskwalk::grid::{Dir, Pos};

const TRIGGERS: usize = 1000;
const FLOORS: u64 = 7;
const TURNS_A_FLOOR: usize = 100;
/// Each turn counts at its quickest, which leaves out what else the machine was doing.
const ROUNDS: usize = 3;

/// Eight events that are filed by name or number, three conditions on the thief, and one that is polled.
fn idle_event(sort: usize, number: usize, name: Id) -> When {
    let far = 100_000 + number as i32;
    match sort {
        0 => When::Turn(Num::clamped(far)),
        1 => When::Every(Num::clamped(far)),
        2 => When::Enter(name),
        3 => When::Leave(name),
        4 => When::Use(name),
        5 => When::Take(Id::new("paste copy")),
        6 => When::Down(name),
        7 => When::Alert(Num::clamped(far)),
        8 => When::If(Condition::AtLeast(name, Num::clamped(1))),
        9 => When::If(Condition::In(Id::new("thief"), name)),
        10 => When::If(Condition::Has(Id::new("everlamp"))),
        _ => When::If(Condition::Burning(name)),
    }
}

/// Each trigger has a place of its own in the floor's outer wall, and would rebuild it.
fn burdened(floor: &Blueprint, sorts: std::ops::Range<usize>) -> Blueprint {
    let mut floor = floor.clone();
    for (number, sort) in (0..TRIGGERS).zip(sorts.cycle()) {
        let name = Id::new(&format!("place {number}"));
        let at = Pos::new(0, number as i32 % floor.terrain.size().height());
        floor.script.places.insert(name.clone(), Place::cell(at));
        let then = vec![Consequence::Terrain(name.clone(), Id::new("floor"))];
        floor.script.triggers.push(Trigger::once(idle_event(sort, number, name), then));
    }
    floor
}

fn start(floor: &Blueprint) -> Game {
    Game::on_map(&Content::shipped(), floor, Difficulty::Normal, Vision::default())
        .expect("a floor has a start")
}

fn bot_moves(floor: &Blueprint) -> Vec<Action> {
    let (mut game, mut bot) = (start(floor), Bot::new(BotKind::Careful));
    let moves = std::iter::from_fn(|| {
        let action = bot.choose(game.view());
        (game.act(action).is_ok() && game.view().run.ending().is_none()).then_some(action)
    });
    moves.take(TURNS_A_FLOOR).collect()
}

fn time(floor: &Blueprint, moves: &[Action], quickest: &mut [Duration]) {
    let mut game = start(floor);
    for (&action, quickest) in moves.iter().zip(quickest) {
        let began = Instant::now();
        black_box(game.act(action).expect("idle triggers change nothing"));
        for action in Dir::ALL.map(Action::Step).into_iter().chain([Action::Wait]) {
            black_box(game.view().forecast(action));
        }
        *quickest = began.elapsed().min(*quickest);
    }
}

fn main() {
    let settings = [("none", 0..0), ("of every sort", 0..12), ("none polled", 0..11), ("all polled", 11..12)];
    let (mut totals, mut turns) = ([Duration::ZERO; 4], 0);
    for seed in 0..FLOORS {
        let floor = generate(&Content::shipped(), Seed(seed), seed as u8 + 1, Difficulty::Normal);
        let moves = bot_moves(&floor);
        let mut runs =
            settings.clone().map(|(_, sorts)| (burdened(&floor, sorts), vec![Duration::MAX; moves.len()]));
        for _ in 0..ROUNDS {
            runs.iter_mut().for_each(|(floor, quickest)| time(floor, &moves, quickest));
        }
        totals.iter_mut().zip(&runs).for_each(|(total, run)| *total += run.1.iter().sum::<Duration>());
        turns += moves.len();
    }
    println!("| {TRIGGERS} idle triggers | mean µs over {turns} turns | added |\n|---|---|---|");
    for ((name, _), total) in settings.iter().zip(totals) {
        let added = 100.0 * (total.div_duration_f64(totals[0]) - 1.0);
        println!("| {name} | {:.0} | {added:.1}% |", total.as_secs_f64() * 1e6 / turns as f64);
    }
}
