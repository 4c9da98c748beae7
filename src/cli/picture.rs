use std::path::PathBuf;

use clap::Args;

use super::polygon::store_picture;
use super::{Failure, Folders, Outcome};
use crate::content::Source;
use crate::tui::picture;

/// Draw a map with its lights, cones and rounds, to share
#[derive(Args)]
#[command(after_help = "Example:\n  duskwalk picture my-mod/maps/dock.ron --svg dock.svg")]
pub struct Picture {
    map: PathBuf,
    /// Where to write the picture
    #[arg(long, value_name = "FILE")]
    svg: PathBuf,
}

impl Picture {
    pub fn run(self, folders: &Folders) -> Outcome {
        let content = folders.data_for(Some(&self.map)).content()?;
        let map = Source::read(&self.map)?.map(&content)?;
        let svg = picture(&map, &content).map_err(|error| Failure::input(error.to_string()))?;
        store_picture(&self.svg, svg.as_bytes(), &self.map)
    }
}
