use std::ffi::OsStr;
use std::path::PathBuf;

use clap::Args;

use super::polygon::store_picture;
use super::{Failure, Folders, Outcome};
use crate::content::Source;
use crate::tui::picture;

const BITMAPS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "bmp"];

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
        let is_a_bitmap = |ending: &OsStr| BITMAPS.iter().any(|bitmap| ending.eq_ignore_ascii_case(bitmap));
        if self.svg.extension().is_some_and(is_a_bitmap) {
            let why = "the picture is an SVG, so end its name in .svg. Any browser opens it, and rsvg-convert makes a PNG of it";
            return Err(Failure::Usage(why.to_owned()));
        }
        let content = folders.data_for(Some(&self.map)).content()?;
        let map = Source::read(&self.map)?.map(&content)?;
        let svg = picture(&map, &content).map_err(Failure::input)?;
        store_picture(&self.svg, svg.as_bytes(), &self.map)
    }
}
