//! No edit to a stored file can cause a panic: it is refused, or it opens and plays on.

use std::fs;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use duskwalk::bot::BotKind;
use duskwalk::content::Source;
use duskwalk::game::{Action, Game};
use duskwalk::save::{Replay, Saved, Scored};
use duskwalk::session::Session;
use duskwalk::tui::{Play, Scores, Viewer};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use tempfile::tempdir;

use crate::fixtures::fixture;
use crate::players::{bot_run, keep, menagerie, rng, wander, whim};
use crate::support::{Driver, context};

const NUMBERS: [&str; 14] = [
    "0",
    "1",
    "2",
    "3",
    "8",
    "9",
    "27",
    "255",
    "1000",
    "1000000000",
    "2147483647",
    "-1",
    "-2147483648",
    "18446744073709551615",
];

/// Where the runs of such characters are.
fn runs(text: &str, within: &Range<usize>, is_part: fn(&u8) -> bool) -> Vec<Range<usize>> {
    let mut end = within.start;
    let chunks = text.as_bytes()[within.clone()].chunk_by(|a, b| is_part(a) == is_part(b));
    let placed = chunks.filter_map(|chunk| {
        end += chunk.len();
        is_part(&chunk[0]).then(|| end - chunk.len()..end)
    });
    placed.collect()
}

/// One edit, mostly of the sort that leaves well-formed RON, since those get past the parser.
fn mangle(text: &str, rng: &mut Rng) -> String {
    let state = text.find("\n  moves:").filter(|_| text.starts_with("Save"));
    let content = text.find("\n  content:");
    let within =
        0..[state, state, state, content, None].choose(rng).unwrap().or(content).unwrap_or(text.len());
    let within = if rng.random_ratio(1, 8) { content.unwrap_or(0)..text.len() } else { within };
    let mut pick = |is_part| runs(text, &within, is_part).choose(rng).cloned().unwrap_or(0..0);
    let (number, line) = (pick(u8::is_ascii_digit), pick(|&byte| byte != b'\n'));
    let names: Vec<_> = runs(text, &within, u8::is_ascii_alphabetic)
        .into_iter()
        .filter(|word| text.as_bytes()[word.start].is_ascii_uppercase() || text[..word.start].ends_with('"'))
        .collect();
    let [name, other] = [(); 2].map(|()| names.choose(rng).cloned().unwrap_or(0..0));
    let cut = text.floor_char_boundary(rng.random_range(within));
    let (place, with) = match rng.random_range(0..16) {
        0..9 => (number, NUMBERS.choose(rng).unwrap().to_string()),
        9..11 => (name, text[other].to_owned()),
        11..13 => (line, String::new()),
        13 => (line.clone(), text[line].repeat(2)),
        14 => (cut..text.ceil_char_boundary(cut + 1), rng.random_range('\0'..'\u{250}').to_string()),
        _ => (cut..text.len(), String::new()),
    };
    [&text[..place.start], &with, &text[place.end..]].concat()
}

/// `open` tells whether the file was accepted, and tries whatever it then can.
fn survives(texts: &[String], cases: u64, open: impl Fn(&Source, &mut Rng, &Path) -> bool) {
    let (folder, mut accepted) = (tempdir().unwrap(), 0);
    for case in 0..cases {
        let mut rng = rng(case);
        let clean = texts.choose(&mut rng).unwrap();
        let text = (0..rng.random_range(1..3)).fold(clean.clone(), |text, _| mangle(&text, &mut rng));
        let source = Source::new("mangled.ron", &text);
        let outcome = catch_unwind(AssertUnwindSafe(|| open(&source, &mut rng, folder.path())));
        let edits = || text.lines().filter(|line| !clean.contains(line)).collect::<Vec<_>>();
        accepted +=
            u64::from(outcome.unwrap_or_else(|_| panic!("case {case} panicked, with {:#?}", edits())));
    }
    println!("{accepted} of {cases} were accepted");
    assert!(
        (cases / 20..cases).contains(&accepted),
        "the edits should be neither all fatal nor all harmless"
    );
}

/// Starts, with actions that leave the game going.
fn games() -> Vec<(Game, Vec<Action>)> {
    let whimsical = (0..4).map(|seed| (menagerie(), wander(&mut menagerie(), seed, 30 + 10 * seed as usize)));
    let mut run = bot_run(keep(1), BotKind::Careful, 400);
    run.truncate(run.iter().position(|action| action.enters_a_floor()).map_or(run.len(), |fence| fence + 1));
    let mut games: Vec<_> = whimsical.chain([(keep(1), run)]).collect();
    games.iter_mut().for_each(|(_, actions)| _ = actions.pop());
    games
}

fn mangle_saves(cases: u64) {
    let text = |(game, actions): (Game, Vec<Action>)| {
        let mut session = Session::new(game);
        actions.into_iter().for_each(|action| drop(session.act(action)));
        session.saved().text()
    };
    survives(&Vec::from_iter(games().into_iter().map(text)), cases, |source, rng, folder| {
        let Ok(saved) = Saved::parse(source) else { return false };
        let mut session = Session::from(saved.clone());
        for _ in 0..60 {
            let _ = session.act(whim(session.view(), rng));
        }
        let _ = session.act(Action::GiveUp);
        let _ = session.saved().text();
        let mut driver = Driver::new(Play::new(saved.into(), None), context(folder));
        driver.press("x Tab i Esc Esc e Esc s Esc i Esc m Esc g Enter . t Enter Enter o l Enter");
        true
    });
}

fn mangle_replays(cases: u64) {
    let text = |(game, actions)| Replay::of(game, actions as Vec<_>).unwrap().text();
    survives(&Vec::from_iter(games().into_iter().map(text)), cases, |source, _, folder| {
        let Ok(replay) = Replay::parse(source) else { return false };
        let _ = replay.verify();
        Driver::new(Viewer::new(replay), context(folder)).press("Tab l Tab n a End Left Tab PgUp Home");
        true
    });
}

#[test]
fn saves() {
    mangle_saves(30);
}

#[test]
fn replays() {
    mangle_replays(20);
}

#[test]
fn scores() {
    survives(&[fs::read_to_string(fixture(1, "scores.ron")).unwrap()], 150, |source, _, folder| {
        fs::write(folder.join("scores.ron"), &*source.text).unwrap();
        let context = context(folder);
        if let Ok(scores) = Scores::new(&context) {
            Driver::new(scores, context).press("Enter Esc i Esc Right Right Down Enter");
        }
        Scored::parse_all(source).is_ok()
    });
}

#[test]
#[ignore = "a long sweep"]
fn sweep_of_mangled_saves_and_replays() {
    mangle_saves(4000);
    mangle_replays(1000);
}
