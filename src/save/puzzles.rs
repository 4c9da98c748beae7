//! The best result for every puzzle that has been solved.

use std::collections::BTreeMap;
use std::fs::{self, File};

use serde::{Deserialize, Serialize};

use super::disk::write;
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
        // Another copy of the game may be adding one too.
        let path = self.puzzles().with_extension("lock");
        let lock = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
        let lock = lock.map_err(Trouble::writing(&path))?;
        lock.lock().map_err(Trouble::writing(&path))?;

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
