//! Times saving and loading at the end of a bot's run, where a save is at its largest.
//!
//!     cargo bench --bench saves

use std::hint::black_box;
use std::time::Instant;

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Content, Difficulty, Seed};
use duskwalk::game::{Action, Game, Vision};
use duskwalk::save::{Playback, Replay, Saved, Saves};
use duskwalk::session::Session;

const ROUNDS: usize = 11;
/// `cargo test` only proves that this runs.
const ACTIONS_IN_A_TEST: usize = 50;
const MOST_ACTIONS: usize = 8000;

fn millis<T>(run: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(run());
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut round: impl FnMut() -> f64) -> f64 {
    let mut times: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}

fn start(seed: u64) -> Game {
    Game::in_keep(&Content::shipped(), Seed(seed), Difficulty::Easy, Vision::default())
}

/// A bot's actions, but for the one that ends the run.
fn run(seed: u64, most: usize) -> Vec<Action> {
    let (mut game, mut bot) = (start(seed), Bot::new(BotKind::Careful));
    let play = || {
        let action = bot.choose(game.view());
        (game.act(action).is_ok() && game.view().run.ending().is_none()).then_some(action)
    };
    std::iter::from_fn(play).take(most).collect()
}

fn main() {
    let most =
        if std::env::args().any(|argument| argument == "--bench") { MOST_ACTIONS } else { ACTIONS_IN_A_TEST };
    let (seed, actions) =
        (1..=4).map(|seed| (seed, run(seed, most))).max_by_key(|(_, run)| run.len()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path());
    let mut session = Session::begin(start(seed), &saves, || {});
    actions.iter().for_each(|&action| drop(session.act(action)));
    session.save().unwrap();
    let (save, view) = (saves.games()[0].path(), session.view());
    println!("seed {seed}, floor {}, {} actions; medians of {ROUNDS}", view.briefing.floor, actions.len());

    let report = |what: &str, time: f64| println!("{what:<44} {time:>8.2} ms");
    let size =
        |what: &str, path| println!("{what:<44} {:>8} KiB", std::fs::metadata(path).unwrap().len() >> 10);
    report("what an autosave adds to its turn (a copy)", median(|| millis(|| session.saved())));
    let free_action = Action::SetStealth(session.view().vision.stealth);
    report(
        "write a save and its spare, synced",
        median(|| millis(|| (session.act(free_action), session.save()))),
    );
    report("load a save", median(|| millis(|| Saved::read(&save).unwrap())));
    size("a save", save);

    report(
        "file the replay, summary and score (once)",
        millis(|| (session.act(Action::GiveUp), session.save())),
    );
    let path = saves.replay(saves.scored().unwrap()[0].name.as_str());
    report("load the replay", median(|| millis(|| Replay::read(&path).unwrap())));
    let mut playback = Playback::new(Replay::read(&path).unwrap());
    report("verify it (once)", millis(|| playback.replay().verify().unwrap()));
    let mut targets = (1..=ROUNDS).rev().map(|round| round * actions.len() / ROUNDS);
    report("jump back to anywhere in it", median(|| millis(|| playback.seek(targets.next().unwrap()))));
    size("the replay", path);
}
