//! Medals, feats, the bestiary and each thief's nights. All are read off the scores, so they are as safe as those.

use std::collections::{BTreeMap, BTreeSet};

use super::scores::{Fate, Medal, Scored, Venue};
use crate::content::{Id, Text};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// By the map's name.
    pub medals: BTreeMap<Text, BTreeSet<Medal>>,
    /// Each with the date on which it was first done.
    pub feats: BTreeMap<Id, String>,
    /// Each kind that has been seen, with how many games it has ended.
    pub bestiary: BTreeMap<Id, u32>,
    /// `None` is for nights from before there was a choice.
    pub thieves: BTreeMap<Option<Id>, Career>,
    pub endings: BTreeSet<Text>,
    /// The names of the maps and lessons that were finished, with mods or without.
    pub finished: BTreeSet<Text>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Career {
    pub nights: u32,
    pub wins: u32,
    pub best: i64,
    pub deepest: u8,
}

impl Records {
    pub fn of(games: &[Scored]) -> Self {
        let mut records = Self::default();
        for game in games {
            for kind in &game.met {
                records.bestiary.entry(kind.clone()).or_default();
            }
            for feat in &game.feats {
                records.feats.entry(feat.clone()).or_insert_with(|| game.date().to_owned());
            }
            if let Fate::Slain(by) = &game.fate {
                *records.bestiary.entry(Id::new(by.as_str())).or_default() += 1;
            }
            let has_won = game.fate == Fate::Escaped;
            if let (Venue::Map(name), true) = (&game.venue, has_won) {
                records.finished.insert(name.clone());
            }
            if !game.is_official() {
                continue;
            }
            records.endings.extend(Some(game.finale.clone()).filter(|name| !name.as_str().is_empty()));
            match &game.venue {
                Venue::Map(name) => records
                    .medals
                    .entry(name.clone())
                    .or_default()
                    .extend(game.medals.iter().copied().chain(has_won.then_some(Medal::Finished))),
                Venue::Keep(_) => {
                    let career = records.thieves.entry(game.thief.clone()).or_default();
                    *career = Career {
                        nights: career.nights + 1,
                        wins: career.wins + u32::from(has_won),
                        best: career.best.max(game.score),
                        deepest: career.deepest.max(game.floor),
                    };
                }
            }
        }
        records
    }
}
