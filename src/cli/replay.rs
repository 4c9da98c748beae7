use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Failure, Folders, Outcome};
use crate::content::printable;
use crate::save::{self, RELEASE, Scored};
use crate::story::{count, provenance};
use crate::tui::{self, Viewer};

const EXAMPLES: &str = "\
Examples:
  duskwalk replay saves/replays/20261031-213000-keep.ron
  duskwalk replay run.ron --verify         Exit 1 and name the first turn that differs, if one does";

/// Watch a finished game, or check that it still plays the same
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Replay {
    /// A file from `replays` in the saves folder
    file: PathBuf,
    /// Play every action again and compare the states, with no need of a terminal
    #[arg(long)]
    verify: bool,
}

impl Replay {
    pub fn run(self, folders: &Folders) -> Outcome {
        let replay = save::Replay::read(&self.file)?;
        if !self.verify {
            return Ok(tui::run(Viewer::new(replay), folders.context()?)?);
        }
        let file = printable(&self.file.to_string_lossy());
        let end = replay.verify().map_err(|divergence| {
            let cause = match replay.release().as_str() {
                RELEASE => String::new(),
                other => {
                    format!("\nrelease {other} recorded it, and this is {RELEASE}: it can still be watched")
                }
            };
            Failure::input(format!("{file}: {divergence}{cause}"))
        })?;
        let view = end.view();
        let outcome = view.run.ending().map_or("Unfinished.".to_owned(), |ending| {
            let scored = Scored::of(&file, view, ending);
            format!("The thief {}, and scored {}.", scored.outcome(), scored.score)
        });
        let actions = count(replay.actions().len() as i64, "action");
        Ok(writeln!(io::stdout(), "{file}: verified, {actions}. {} {outcome}", provenance(view))?)
    }
}
