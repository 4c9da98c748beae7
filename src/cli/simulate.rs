use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Failure, Folders, Outcome};
use crate::bot::{BotKind, Report, Trial};
use crate::content::{Blueprint, Difficulty, Seed, Source};
use crate::game::{Game, Outset, Vision};

const MOST_RUNS: u64 = 1_000_000;
/// A lone map has no seed, so each run sets out after its own share of this many turns.
const LONGEST_DAWDLE: u64 = 60;

/// Let a bot play whole runs, and report how it fared
#[derive(Args)]
#[command(after_help = "Example:\n  duskwalk simulate --seeds 1..200 --bot careful")]
pub struct Simulate {
    /// The seeds to play, both ends included
    #[arg(long, value_name = "FIRST..LAST", value_parser = seed_range)]
    seeds: RangeInclusive<u64>,
    /// Which bot plays
    #[arg(long, value_enum, ignore_case = true, default_value = "careful")]
    bot: BotKind,
    /// Play this map instead of the keep; the seed then sets how long the bot waits at the start
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// easy, normal or hard
    #[arg(long, default_value_t)]
    difficulty: Difficulty,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cast: super::outset::Cast,
}

impl ValueEnum for BotKind {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Careful, Self::Reckless, Self::Drifter, Self::Greedy, Self::Chancer]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Careful => PossibleValue::new("careful").help("Searches what it knows for an unseen way"),
            Self::Reckless => PossibleValue::new("reckless").help("Walks straight at each goal"),
            Self::Drifter => PossibleValue::new("drifter").help("Only travels, waits and takes safe steps"),
            Self::Greedy => PossibleValue::new("greedy").help("Careful, but goes for prizes and wagers"),
            Self::Chancer => PossibleValue::new("chancer").help("Takes every cheap way, and lays no trick"),
        })
    }
}

impl Simulate {
    pub fn run(self, folders: &Folders) -> Outcome {
        let content = folders.data_for(self.map.as_deref()).content()?;
        let vision = Vision::default();
        let blueprint =
            self.map.as_deref().map(|path| Source::read(path)?.playable_map(&content)).transpose()?;
        let outset = self.cast.outset(&content, Seed::default(), self.difficulty)?;
        let lone = blueprint
            .map(|map| {
                Game::on_map(
                    &content,
                    &Blueprint { thief: outset.thief.or(map.thief), ..map },
                    self.difficulty,
                    vision,
                )
            })
            .transpose();
        let lone = lone.map_err(Failure::input)?;

        let progress = ProgressBar::new(self.seeds.end() - self.seeds.start() + 1);
        let report = Mutex::new(Report::default());
        self.seeds.par_bridge().for_each(|seed| {
            let trial = match &lone {
                Some(game) => Trial::play(game.clone(), self.bot, (seed % LONGEST_DAWDLE) as i32),
                None => Trial::play(
                    Game::set_out(&content, &Outset { seed: Seed(seed), ..outset.clone() }, vision),
                    self.bot,
                    0,
                ),
            };
            report.lock().unwrap_or_else(PoisonError::into_inner).add(Seed(seed), &trial);
            progress.inc(1);
        });
        progress.finish_and_clear();

        let report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
        let text = if self.json { serde_json::to_string(&report)? } else { report.to_string() };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

fn seed_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let seed = |part: &str| {
        part.trim().parse::<u64>().map_err(|_| "write two whole numbers, such as 1..200".to_owned())
    };
    let (first, last) = (seed(first)?, seed(last.trim_start_matches('='))?);
    match last.checked_sub(first) {
        None => Err("the first seed is greater than the last".to_owned()),
        Some(MOST_RUNS..) => Err(format!("at most {MOST_RUNS} runs are played at once")),
        Some(_) => Ok(first..=last),
    }
}
