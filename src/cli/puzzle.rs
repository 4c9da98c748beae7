use std::io::{self, Write};

use clap::Args;

use super::Outcome;
use super::play::make_puzzle;
use crate::content::{Content, Seed, map_text};
use crate::puzzle::{Order, encode};
use crate::tui::random_seed;

/// Make a puzzle, and print it as a map
#[derive(Args)]
#[command(after_help = "\
Examples:
  duskwalk puzzle --seed 7 --grade 3 > seven.ron && duskwalk play --map seven.ron
  duskwalk play --puzzle \"$(duskwalk puzzle --grade 2 --code)\"")]
pub struct Puzzle {
    /// The puzzle that this number gives [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many different tricks it needs
    #[arg(long, default_value_t = 2, value_name = "1..5", value_parser = clap::value_parser!(u8).range(1..=5))]
    grade: u8,
    /// Print the code to share, and not the map
    #[arg(long)]
    code: bool,
}

impl Puzzle {
    pub fn run(self) -> Outcome {
        let (seed, grade) = (self.seed.map_or_else(random_seed, Seed), self.grade);
        let content = Content::shipped();
        let map = make_puzzle(Order::Graded(seed, grade), &content)?;
        let text = if self.code {
            encode(&map, &content) + "\n"
        } else {
            format!("// duskwalk puzzle --seed {seed} --grade {grade}\n{}", map_text(&map, &content))
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
