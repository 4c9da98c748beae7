//! Each drawn map passes `check`, and has a list of moves in `wins/` that wins it.
//!
//! After a change to a map or to the rules, this finds new moves for the maps whose old ones fail:
//!
//!     cargo test --test levelgen -- --ignored write_the_wins

use std::sync::Arc;

use duskwalk::bot::{Bot, BotKind};
use duskwalk::check::review;
use duskwalk::check::stealth::{opening, prove, wins_unseen};
use duskwalk::content::{Blueprint, Content, Data};
use duskwalk::game::search::{Query, Tricks, Verdict, Way};
use duskwalk::game::{Action, Ending, moves};
use rayon::prelude::*;

use crate::fixture;

/// These are built to raise the alarm. All others must be won without so much as a glimpse.
const CHASES: [&str; 3] = ["5-running", "crawlways", "slipping"];
const MOST_SEARCHED: u64 = 300_000;

pub struct Heist {
    pub name: String,
    pub map: Blueprint,
    pub content: Arc<Content>,
}

/// The maps in this very folder, such as `maps` or `maps/debt`.
pub fn heists_in(folder: &str) -> Vec<Heist> {
    let content = Content::shipped();
    let mut files = Data::new(None).files(folder.split('/').next().unwrap());
    files.retain(|file| file.path == format!("{folder}/{}.ron", file.stem()));
    let heists = files.iter().map(|file| {
        let (map, diagnostics) = review(&file.read().unwrap(), &content);
        assert!(diagnostics.is_empty(), "{diagnostics}");
        Heist { name: file.stem().to_owned(), map: map.unwrap(), content: content.clone() }
    });
    heists.collect()
}

pub fn heist(folder: &str, name: &str) -> Heist {
    heists_in(folder).into_iter().find(|heist| heist.name == name).unwrap()
}

/// The moves in `wins/NAME.txt`.
pub fn moves_of(name: &str) -> Option<Vec<Action>> {
    moves::read(&std::fs::read_to_string(fixture(&format!("wins/{name}.txt"))).ok()?).ok()
}

pub fn assert_all_are_won(heists: &[Heist]) {
    assert!(!heists.is_empty());
    let lost: Vec<_> = heists.iter().filter(|heist| !heist.has_a_win()).map(|heist| &heist.name).collect();
    assert!(lost.is_empty(), "{lost:?}: cargo test --test levelgen -- --ignored write_the_wins");
}

/// Finds new moves for those whose old ones fail.
pub fn write_wins(heists: Vec<Heist>) {
    let unwon = |heist: Heist| match heist.find_a_win() {
        Some(actions) => {
            std::fs::write(heist.file(), moves::write(&actions) + "\n").unwrap();
            None
        }
        None => Some(heist.name),
    };
    let lost: Vec<_> = heists.into_par_iter().filter(|heist| !heist.has_a_win()).filter_map(unwon).collect();
    assert!(lost.is_empty(), "no way was found to win {lost:?}: write its moves by hand");
}

impl Heist {
    fn file(&self) -> std::path::PathBuf {
        fixture(&format!("wins/{}.txt", self.name))
    }

    fn is_a_chase(&self) -> bool {
        CHASES.contains(&self.name.as_str())
    }

    pub fn is_won_by(&self, actions: &[Action]) -> bool {
        let mut game = opening(&self.map, &self.content).unwrap();
        if !self.is_a_chase() {
            return wins_unseen(game, actions);
        }
        actions.iter().all(|&action| game.act(action).is_ok())
            && game.view().run.ending() == Some(Ending::Escaped)
            && game.world().tally.alarms > 0
    }

    pub fn moves(&self) -> Option<Vec<Action>> {
        moves_of(&self.name)
    }

    fn has_a_win(&self) -> bool {
        self.moves().is_some_and(|actions| self.is_won_by(&actions))
    }

    pub fn searched(&self, tricks: Tricks) -> Verdict {
        prove(&self.map, &self.content, &Query::new(tricks, MOST_SEARCHED), |_| true).unwrap().verdict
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
        // The bonuses are searched for as if they were required.
        let mut map = self.map.clone();
        let untimed = map
            .bonus
            .drain(..)
            .map(|bonus| bonus.goal)
            .filter(|goal| !matches!(goal, duskwalk::content::Goal::Within(_)));
        map.objective.extend(untimed);
        let thorough = Self { name: self.name.clone(), map, content: self.content.clone() };
        let trickss = [Tricks::NONE, Tricks::ALL].into_iter().filter(|_| !self.is_a_chase());
        let proofs = trickss.filter_map(|tricks| match thorough.searched(tricks) {
            Verdict::Found(Way { actions, .. }) => Some(actions),
            Verdict::Impossible | Verdict::GaveUp => None,
        });
        let tries =
            (0..50).flat_map(|dawdle| [BotKind::Careful, BotKind::Reckless].map(|kind| (kind, dawdle)));
        let games = tries.map(|(kind, dawdle)| self.played(kind, dawdle));
        proofs.chain(games).find(|actions| self.is_won_by(actions))
    }
}
