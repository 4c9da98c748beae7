//! The parts of generated puzzles, and the dice that choose among them.

use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use crate::content::Id;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parts {
    pub ground: Id,
    pub wall: Id,
    /// Set into walls, to see and throw through.
    pub grating: Id,
    pub exit: Id,
    pub furniture: Vec<Id>,
    pub loot: Vec<Id>,
    pub walkers: Vec<Id>,
    pub defences: Vec<Defence>,
    pub notes: Vec<(Id, String)>,
    pub owners: Vec<String>,
    pub places: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defence {
    pub means: Means,
    pub watchers: Vec<Id>,
    pub lights: Vec<Id>,
    pub idea: String,
}

#[derive(Deserialize, PartialEq)]
pub enum Means {
    Tool(Id),
    Flame,
    KnockOut,
    Dash,
    /// Terrain to push or drag.
    Load(Id),
    /// Terrain that makes a noise somewhere else.
    Bell(Id),
    /// Terrain that puts the light out.
    Switch(Id),
}

pub static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    ron::from_str(include_str!("parts.ron")).expect("the tests make puzzles of these parts")
});

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From `least` to `most`, both included.
    pub fn roll(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most)
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.roll(1, 100) <= chance
    }

    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices = Vec::from_iter(choices);
        (!choices.is_empty()).then(|| choices.swap_remove(self.roll(0, choices.len() as i32 - 1) as usize))
    }
}
