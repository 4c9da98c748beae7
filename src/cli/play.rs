use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use clap::{Args, ValueEnum};

use super::{Failure, Folders, Outcome, resume};
use crate::content::{Blueprint, Data, Difficulty, Seed, Source};
use crate::fov::Algorithm;
use crate::game::{Action, Stealth, Vision};
use crate::tui::{self, Context, Depth, GameSetup, Mending, random_seed};

const EXAMPLES: &str = "\
Examples:
  duskwalk play                            A new run
  duskwalk play --continue                 Go on with the last one
  duskwalk play --seed 7 --difficulty hard
  duskwalk play --map keep.ron --fov guarded --symmetric off";

/// Go straight into a game
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// The run that this number gives [default: a random one]
    #[arg(long, value_name = "N", conflicts_with = "map")]
    seed: Option<u64>,
    /// Today's run, the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "map", "thief"])]
    daily: bool,
    /// Play this map and not the keep
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Go on with the latest saved run, or with --map, the latest game on that map
    #[arg(long = "continue", conflicts_with_all = ["seed", "daily", "difficulty", "thief"])]
    resume: bool,
    /// Start again whenever the map or a mod's definitions are saved; the game itself is not saved
    #[arg(long, requires = "map", conflicts_with = "resume")]
    watch: bool,
    /// easy, normal or hard
    #[arg(long, default_value_t, value_name = "LEVEL")]
    difficulty: Difficulty,
    /// How everyone sees: sealed, guarded, unguarded, symmetric, bresenham or perimeter [default: as in the settings]
    #[arg(long, value_name = "ALGORITHM")]
    fov: Option<Algorithm>,
    /// Whether you can see whatever sees you [default: as in the settings]
    #[arg(long, value_name = "on|off", ignore_case = true, hide_possible_values = true)]
    symmetric: Option<Switch>,
    #[command(flatten)]
    cast: super::outset::Cast,
}

#[derive(Clone, Copy, ValueEnum)]
enum Switch {
    On,
    Off,
}

impl Play {
    pub fn run(self, folders: &Folders) -> Outcome {
        let watched = self.map.as_deref().filter(|map| self.watch && map.is_file());
        let context = match folders.context_for(self.map.as_deref()) {
            // A mod's mistakes are then found again, and shown on the screen.
            Err(Failure::Mistakes(_)) if watched.is_some() => {
                let mut context = Context::new(Data::default(), folders.saves()?, Depth::of_terminal())?;
                context.data = folders.data_for(watched);
                context
            }
            context => context?,
        };
        let usual = context.settings.vision();
        let stealth = self.symmetric.map(|switch| match switch {
            Switch::On => Stealth::Symmetric,
            Switch::Off => Stealth::OneWay,
        });
        let outset =
            self.cast.outset(&context.content, self.seed.map_or_else(random_seed, Seed), self.difficulty)?;
        if self.resume {
            let changes = [self.fov.map(Action::SetAlgorithm), stealth.map(Action::SetStealth)];
            return resume::run(
                self.map.as_deref(),
                GameSetup::Campaign(outset).place(&context).filter(|_| self.cast.campaign.is_some()),
                changes.into_iter().flatten(),
                context,
            );
        }
        let stealth = stealth.unwrap_or(usual.stealth);
        let vision = Vision { algorithm: self.fov.unwrap_or(usual.algorithm), stealth };
        let setup = match &self.map {
            Some(path) if self.watch => GameSetup::Watched(path.clone(), self.difficulty),
            Some(path) => {
                let map = Source::read(path)?.playable_map(&context.content)?;
                GameSetup::Map(
                    Arc::new(Blueprint { thief: outset.thief.or(map.thief), ..map }),
                    self.difficulty,
                )
            }
            None if self.daily => {
                GameSetup::Campaign(tui::daily(SystemTime::now(), &context.content, outset))
            }
            None => GameSetup::Campaign(outset),
        };
        // Beginning a game saves it.
        tui::require_terminal()?;
        let earlier = setup.place(&context).and_then(|place| context.saves_folder().latest(&place));
        let mut play = match (setup.clone().begin(vision, &context), watched) {
            (Err(mistakes), Some(map)) => {
                return Ok(tui::run(Mending::new(map, setup, vision, mistakes, &context), context)?);
            }
            (play, _) => play?,
        };
        if earlier.is_some() {
            play.mention_earlier_game();
        }
        Ok(tui::run(play, context)?)
    }
}
