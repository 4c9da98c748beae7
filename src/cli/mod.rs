//! The command line: a file for each subcommand, which holds its arguments and their `run`.

mod check;
mod compare;
mod edit;
mod export;
mod failure;
mod fov;
mod generate;
mod lab;
mod manual;
mod play;
mod polygon;
mod replay;
mod resume;
mod simulate;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use etcetera::BaseStrategy;

use crate::content::Data;
use crate::tui::{self, Context, Title};
pub use failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  duskwalk                                 Open the title screen
  duskwalk play --seed 7                   Start the run that seed 7 gives
  duskwalk play --map keep.ron             Play a map of your own
  duskwalk fov keep.ron --from 3,4         Draw what is visible from a cell
  duskwalk generate --seed 7 --floor 2     Print a floor as a map file
  duskwalk check my-mod                    Check a folder of maps and content

Exit status: 0 success, 1 bad input or a failed check, 2 bad usage.";

/// A turn-based stealth roguelike for the terminal, with exact field of view
#[derive(Parser)]
#[command(name = "duskwalk", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    folders: Folders,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Generate(generate::Generate),
    Simulate(simulate::Simulate),
    Edit(edit::Edit),
    Check(check::Check),
    Export(export::Export),
    Fov(fov::Fov),
    Compare(compare::Compare),
    Polygon(polygon::Polygon),
    Lab(lab::Lab),
    Replay(replay::Replay),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(self, folders: &Folders) -> Outcome {
        match self {
            Self::Play(command) => command.run(folders),
            Self::Generate(command) => command.run(folders),
            Self::Simulate(command) => command.run(folders),
            Self::Edit(command) => command.run(folders),
            Self::Check(command) => command.run(folders),
            Self::Export(command) => command.run(),
            Self::Fov(command) => command.run(folders),
            Self::Compare(command) => command.run(folders),
            Self::Polygon(command) => command.run(folders),
            Self::Lab(command) => command.run(folders),
            Self::Replay(command) => command.run(folders),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Folders")]
struct Folders {
    /// Lay this folder over the built-in data, file by file
    #[arg(long, global = true, env = "DUSKWALK_DATA", hide_env_values = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keep saves, replays, scores and settings here [default: the per-user data folder]
    #[arg(long, global = true, env = "DUSKWALK_SAVES", hide_env_values = true, value_name = "DIR")]
    saves: Option<PathBuf>,
}

impl Folders {
    fn data(&self) -> Data {
        Data::new(self.data.as_deref())
    }

    /// A map in a mod's `maps` folder brings that mod with it.
    fn data_for(&self, map: Option<&Path>) -> Data {
        map.into_iter().fold(self.data(), Data::around_map)
    }

    fn saves(&self) -> Result<PathBuf, Failure> {
        if let Some(saves) = &self.saves {
            return Ok(saves.clone());
        }
        let home = etcetera::base_strategy::choose_native_strategy()
            .map_err(|_| Failure::input("there is no home folder to keep saves in: name one with --saves"))?;
        Ok(home.data_dir().join("duskwalk"))
    }

    /// What a command needs before it can open a screen.
    fn context(&self) -> Result<Context, Failure> {
        self.context_for(None)
    }

    fn context_for(&self, map: Option<&Path>) -> Result<Context, Failure> {
        Ok(Context::new(self.data_for(map), self.saves()?, tui::Depth::of_terminal())?)
    }
}

pub fn main() -> ExitCode {
    let Cli { command, folders } = Cli::parse();
    let outcome = match command {
        Some(command) => command.run(&folders),
        None => title(&folders),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn title(folders: &Folders) -> Outcome {
    let context = folders.context()?;
    Ok(tui::run(Title::new(&context), context)?)
}
