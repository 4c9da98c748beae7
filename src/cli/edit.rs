use std::path::PathBuf;

use clap::Args;

use super::{Folders, Outcome};
use crate::tui::{self, Editor};

/// Draw a map, by keyboard or mouse
#[derive(Args)]
#[command(after_help = "Examples:\n  duskwalk edit keep.ron\n  duskwalk edit my-mod/maps/aviary.ron")]
pub struct Edit {
    /// If there is no such file, saving creates it
    #[arg(value_name = "MAP")]
    map: PathBuf,
}

impl Edit {
    pub fn run(self, folders: &Folders) -> Outcome {
        let context = folders.context_for(Some(&self.map))?;
        Ok(tui::run(Editor::open(&self.map, &context)?, context)?)
    }
}
