//! The hand-drawn maps: each passes `check`, and has a list of moves in `wins/` that wins it.
//!
//! After a change to a map or to the rules, this finds new moves for the maps whose old ones fail:
//!
//!     cargo test --release --test levelgen -- --ignored write_the_wins

use std::sync::Arc;

use duskwalk::bot::{Bot, BotKind};
use duskwalk::check::review;
use duskwalk::check::stealth::{Repertoire, Verdict, opening, prove, wins_unseen};
use duskwalk::content::{Blueprint, Content, Data, Repose};
use duskwalk::game::{Action, Ending, Risk};
use rayon::prelude::*;

use crate::{fixture, moves};

/// These are built to raise the alarm. All others must be won without so much as a glimpse.
const CHASES: [&str; 2] = ["hue-and-cry", "5-running"];
const MOST_SEARCHED: u64 = 300_000;

struct Heist {
    name: String,
    map: Blueprint,
    content: Arc<Content>,
}

fn heists_in(folder: &str) -> Vec<Heist> {
    let content = Content::shipped();
    let files = Data::new(None).files(folder);
    let heists = files.iter().map(|file| {
        let (map, diagnostics) = review(&file.read().unwrap(), &content);
        assert!(diagnostics.is_empty(), "{diagnostics}");
        Heist { name: file.stem().to_owned(), map: map.unwrap(), content: content.clone() }
    });
    heists.collect()
}

fn all() -> Vec<Heist> {
    ["maps", "tutorial"].into_iter().flat_map(heists_in).collect()
}

impl Heist {
    fn file(&self) -> std::path::PathBuf {
        fixture(&format!("wins/{}.txt", self.name))
    }

    fn is_a_chase(&self) -> bool {
        CHASES.contains(&self.name.as_str())
    }

    fn is_won_by(&self, actions: &[Action]) -> bool {
        let mut game = opening(&self.map, &self.content).unwrap();
        if !self.is_a_chase() {
            return wins_unseen(game, actions);
        }
        actions.iter().all(|&action| game.act(action).is_ok())
            && game.view().run.ending() == Some(Ending::Escaped)
            && game.world().tally.alarms > 0
    }

    fn has_a_win(&self) -> bool {
        let actions = std::fs::read_to_string(self.file()).ok().and_then(|text| moves::read(&text));
        actions.is_some_and(|actions| self.is_won_by(&actions))
    }

    fn searched(&self, repertoire: Repertoire) -> Verdict {
        prove(&self.map, &self.content, repertoire, |played| played < MOST_SEARCHED).unwrap().verdict
    }

    fn played(&self, kind: BotKind, dawdle: usize) -> Vec<Action> {
        let (mut game, mut bot) = (opening(&self.map, &self.content).unwrap(), Bot::new(kind));
        let play = |turn| {
            game.view().run.ending().is_none().then_some(())?;
            let action = if turn < dawdle { Action::Wait } else { bot.choose(game.view()) };
            game.act(action).ok().map(|_| action)
        };
        (0..1000).map_while(play).collect()
    }

    fn find_a_win(&self) -> Option<Vec<Action>> {
        let repertoires = [Repertoire::Moves, Repertoire::Tricks].into_iter().filter(|_| !self.is_a_chase());
        let proofs = repertoires.filter_map(|repertoire| match self.searched(repertoire) {
            Verdict::Found(actions) => Some(actions),
            Verdict::Impossible | Verdict::GaveUp => None,
        });
        let tries =
            (0..50).flat_map(|dawdle| [BotKind::Careful, BotKind::Reckless].map(|kind| (kind, dawdle)));
        let games = tries.map(|(kind, dawdle)| self.played(kind, dawdle));
        proofs.chain(games).find(|actions| self.is_won_by(actions))
    }
}

#[test]
fn every_heist_and_lesson_is_won_by_its_moves() {
    let lost: Vec<_> = all().into_iter().filter(|heist| !heist.has_a_win()).map(|heist| heist.name).collect();
    assert!(lost.is_empty(), "{lost:?}: cargo test --release --test levelgen -- --ignored write_the_wins");
}

#[test]
fn following_the_procession_draws_no_false_warning() {
    let heist = heists_in("maps").into_iter().find(|heist| heist.name == "procession").unwrap();
    let mut game = opening(&heist.map, &heist.content).unwrap();
    for action in moves::read(&std::fs::read_to_string(heist.file()).unwrap()).unwrap() {
        assert_eq!(
            game.view().forecast(action).unwrap().risk,
            Risk::Safe,
            "turn {}",
            game.view().tally.turns
        );
        game.act(action).unwrap();
    }
}

#[test]
#[ignore = "writes into the source tree"]
fn write_the_wins() {
    let unwon = |heist: Heist| match heist.find_a_win() {
        Some(actions) => {
            std::fs::write(heist.file(), moves::write(&actions)).unwrap();
            None
        }
        None => Some(heist.name),
    };
    let lost: Vec<_> = all().into_par_iter().filter(|heist| !heist.has_a_win()).filter_map(unwon).collect();
    assert!(lost.is_empty(), "no way was found to win {lost:?}");
}

#[test]
fn there_are_eight_heists_at_least_and_each_begins_by_giving_its_idea() {
    let files = Data::new(None).files("maps");
    assert!(files.len() >= 8);
    for file in files {
        let source = file.read().unwrap();
        assert!(source.text.lines().take(2).any(|line| line.starts_with("// The idea: ")), "{}", file.path);
    }
}

#[test]
fn the_masquerade_has_fifty_monsters_awake() {
    let masquerade = heists_in("maps").into_iter().find(|heist| heist.name == "masquerade").unwrap();
    assert_eq!(masquerade.map.monsters.iter().filter(|monster| monster.state == Repose::Awake).count(), 50);
}

#[test]
fn the_lesson_in_running_cannot_be_crept_past() {
    let lesson = heists_in("tutorial").into_iter().find(|heist| heist.name == "5-running").unwrap();
    assert_eq!(lesson.searched(Repertoire::Moves), Verdict::Impossible);
}

/// Steps on its gravel are a lure too, and open more futures than a search can exhaust, so it is paved over.
#[test]
fn the_lesson_in_tricks_cannot_be_crept_past_in_silence() {
    let mut lesson = heists_in("tutorial").into_iter().find(|heist| heist.name == "3-tricks").unwrap();
    let file = Data::new(None).files("tutorial").into_iter().find(|file| file.stem() == lesson.name).unwrap();
    let mut source = file.read().unwrap();
    source.text = source.text.replace("::::", "....").into();
    lesson.map = review(&source, &lesson.content).0.unwrap();
    assert_eq!(lesson.searched(Repertoire::Moves), Verdict::Impossible);
}
