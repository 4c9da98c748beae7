use std::io::{self, Write};

use clap::Args;

use super::{Failure, Folders, Outcome};
use crate::content::{Difficulty, Seed, map_text};
use crate::levelgen::generate;

/// Print a floor of a run as a map file
#[derive(Args)]
#[command(
    after_help = "Example:\n  duskwalk generate --seed 7 --floor 2 > cellars.ron && duskwalk play --map cellars.ron"
)]
pub struct Generate {
    /// The run's seed
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Which floor, from 1 (the shipped run has 8)
    #[arg(long, value_name = "F")]
    floor: u64,
    /// easy, normal or hard: the same ground, with fewer or more monsters
    #[arg(long, value_name = "D", default_value_t)]
    difficulty: Difficulty,
}

impl Generate {
    pub fn run(self, folders: &Folders) -> Outcome {
        let Self { seed, floor, difficulty } = self;
        let content = folders.data().content()?;
        let last = content.floors.len();
        let number = u8::try_from(floor).ok().filter(|&number| (1..=last).contains(&number.into()));
        let number = number
            .ok_or_else(|| Failure::Usage(format!("there is no floor {floor}: they run from 1 to {last}")))?;
        let text = map_text(&generate(&content, Seed(seed), number, difficulty), &content);
        Ok(write!(
            io::stdout(),
            "// duskwalk generate --seed {seed} --floor {floor} --difficulty {difficulty}\n{text}"
        )?)
    }
}
