use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Folders, Outcome};
use crate::content::Source;
use crate::content::map::import;

/// Print a plain text drawing as a map file
#[derive(Args)]
#[command(after_help = "Example:\n  duskwalk import yard.txt > yard.ron && duskwalk edit yard.ron")]
pub struct Import {
    /// Rows of glyphs, such as REXPaint's text export. Short rows are padded with rock
    file: PathBuf,
}

impl Import {
    pub fn run(self, folders: &Folders) -> Outcome {
        let map = import(&Source::read(&self.file)?, &*folders.data().content()?)?;
        Ok(io::stdout().write_all(map.as_bytes())?)
    }
}
