//! The best result for every puzzle that has been solved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::disk::{lock, write};
use super::format::{self, Format, VERSION, named};
use super::{Saves, Trouble};
use crate::content::{Diagnostics, Source, Text};

/// The fewest turns and the fewest tricks, which need not be from one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solved {
    pub turns: u32,
    pub tricks: u32,
}

impl Saves {
    /// By each puzzle's key.
    pub fn solved(&self) -> Result<BTreeMap<Text, Solved>, Diagnostics> {
        match self.puzzles().try_exists() {
            Ok(false) => Ok(BTreeMap::new()),
            _ => PuzzlesFile::parse(&format::read(&self.puzzles())?).map(|file| file.solved),
        }
    }

    /// Keeps what is better than before, and gives what was there.
    pub fn add_solved(&self, key: &Text, new: Solved) -> Result<Option<Solved>, Trouble> {
        let _lock = lock(&self.puzzles())?;
        let mut solved = self.solved().map_err(Trouble::Puzzles)?;
        let old = solved.get(key).copied();
        let best = old.map_or(new, |old| Solved {
            turns: old.turns.min(new.turns),
            tricks: old.tricks.min(new.tricks),
        });
        solved.insert(key.clone(), best);
        write(&self.puzzles(), &PuzzlesFile { version: VERSION, solved }.text())?;
        Ok(old)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzles", deny_unknown_fields)]
struct PuzzlesFile {
    version: u32,
    solved: BTreeMap<Text, Solved>,
}

impl Format for PuzzlesFile {
    named!("Puzzles");
    const DEPTH: usize = 2;
}
