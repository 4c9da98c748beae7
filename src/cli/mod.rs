//! The command line: a file for each subcommand, which holds its arguments and their `run`.

mod check;
mod compare;
mod edit;
mod export;
mod failure;
mod folders;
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

use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
pub use failure::{Failure, Outcome};
use folders::Folders;

use crate::tui::{self, Title};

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
