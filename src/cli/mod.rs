//! The command line: a file for each subcommand, which holds its arguments and their `run`.

mod check;
mod compare;
mod edit;
mod export;
mod failure;
mod fov;
mod generate;
mod import;
mod lab;
mod lsp;
mod manual;
mod mods;
mod outset;
mod picture;
mod play;
mod polygon;
mod puzzle;
mod replay;
mod resume;
mod simulate;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use etcetera::BaseStrategy;
pub use failure::{Failure, Outcome};

use crate::content::Data;
use crate::content::mods::Installed;
use crate::tui::{self, Context, Title};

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
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Generate(generate::Generate),
    Puzzle(puzzle::Puzzle),
    Simulate(simulate::Simulate),
    Edit(edit::Edit),
    Check(check::Check),
    Export(export::Export),
    Import(import::Import),
    Picture(picture::Picture),
    Lsp(lsp::Lsp),
    Mods(mods::Mods),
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
            Self::Puzzle(command) => command.run(),
            Self::Generate(command) => command.run(folders),
            Self::Simulate(command) => command.run(folders),
            Self::Edit(command) => command.run(folders),
            Self::Check(command) => command.run(folders),
            Self::Export(command) => command.run(),
            Self::Import(command) => command.run(folders),
            Self::Picture(command) => command.run(folders),
            Self::Lsp(command) => command.run(folders),
            Self::Mods(command) => command.run(folders),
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
    /// Lay this mod, a folder or a zip, over the built-in data. It repeats, and a later one wins [env: DUSKWALK_DATA]
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// Keep saves, replays, scores, settings and mods here [default: the per-user data folder] [env: DUSKWALK_SAVES]
    #[arg(long, value_name = "DIR", overrides_with = "saves")]
    saves: Option<PathBuf>,
}

/// An empty variable counts as unset.
fn from_environment(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Every command takes the folders' flags. They are not clap's global flags, since of those only the last level's
/// would be kept.
fn command() -> clap::Command {
    fn with_folders(command: clap::Command) -> clap::Command {
        let (about, long_about) = (command.get_about().cloned(), command.get_long_about().cloned());
        let command = Folders::augment_args(command).mut_subcommands(with_folders);
        command
            .about(about.unwrap_or_default())
            .long_about(long_about.map_or(clap::builder::Resettable::Reset, Into::into))
    }
    with_folders(<Cli as clap::CommandFactory>::command())
}

impl Folders {
    fn named_in(matches: &clap::ArgMatches) -> Self {
        let levels = || std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1));
        let mut data: Vec<PathBuf> =
            levels().flat_map(|level| level.get_many("data").into_iter().flatten().cloned()).collect();
        data.extend(from_environment("DUSKWALK_DATA").filter(|_| data.is_empty()));
        Self {
            data,
            saves: levels()
                .filter_map(|level| level.get_one("saves").cloned())
                .last()
                .or_else(|| from_environment("DUSKWALK_SAVES")),
        }
    }

    /// The installed mods, and over them those that were named.
    fn data(&self) -> Data {
        let installed = self.saves().map(|saves| Installed::of(&saves).data()).unwrap_or_default();
        let data = self.data.iter().fold(installed, |data, path| data.with_mod(path));
        if let Some(notice) = data.notice() {
            _ = writeln!(std::io::stderr(), "{notice}");
        }
        data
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
    let matches = command().get_matches();
    let Cli { command } =
        <Cli as clap::FromArgMatches>::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let folders = Folders::named_in(&matches);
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
