use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::lab::{algorithm, pair, radius, read_scene};
use super::{Failure, Folders, Outcome};
use crate::fov::{Algorithm, Field, Opacity, Radius};
use crate::grid::Pos;

/// Draw what is visible from a cell of a map
///
/// The eye is @, a visible wall is # and a visible floor is a dot. Hidden cells are blank.
#[derive(Args)]
pub struct Fov {
    /// A map, or a scene of the lab
    map: PathBuf,
    /// The cell to look from, counting from 0,0 at the top left. It may be repeated
    #[arg(long, required = true, value_name = "X,Y", allow_hyphen_values = true, value_parser = cell)]
    from: Vec<Pos>,
    /// How far to see: 0 to 60 cells
    #[arg(long, value_name = "R", default_value = "16", allow_hyphen_values = true, value_parser = radius)]
    radius: Radius,
    /// How to work out the view
    #[arg(long, value_name = "A", default_value_t, ignore_case = true, value_parser = algorithm())]
    algorithm: Algorithm,
    /// Draw ! on a cell that is shown though hidden, and ? on one that is missed
    #[arg(long, conflicts_with = "json")]
    mistakes: bool,
    /// Print a line of JSON for each origin
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    from: Pos,
    visible: Vec<Pos>,
}

fn cell(text: &str) -> Result<Pos, String> {
    pair(text).map(Pos::from).ok_or_else(|| "write a cell as two whole numbers, such as 3,4".to_owned())
}

impl Fov {
    pub(super) fn run(self, folders: &Folders) -> Outcome {
        let walls = read_scene(&self.map, folders)?.walls;
        let size = walls.size();
        if let Some(stray) = self.from.iter().find(|&&origin| !size.contains(origin)) {
            let last = Pos::new(size.width() - 1, size.height() - 1);
            return Err(Failure::input(format!(
                "{stray} is off the map, whose cells run from (0, 0) to {last}"
            )));
        }
        let mut out = BufWriter::new(io::stdout().lock());
        let mut view = Field::default();
        for &origin in &self.from {
            view.compute(&walls, origin, self.radius, self.algorithm);
            if self.json {
                serde_json::to_writer(&mut out, &Report { from: origin, visible: view.iter().collect() })?;
                writeln!(out)?;
            } else {
                self.draw(&mut out, &walls, origin, &view)?;
            }
        }
        Ok(out.flush()?)
    }

    /// Draws the part of the map that is within the radius along each axis.
    fn draw(&self, out: &mut impl Write, walls: &Opacity, origin: Pos, view: &Field) -> io::Result<()> {
        let mut truth = view.clone();
        if self.mistakes {
            truth.compute_reference(walls, origin, self.radius);
        }
        let glyph = |pos: Pos| match (view.contains(pos), truth.contains(pos)) {
            _ if pos == origin => '@',
            (true, true) if walls.is_opaque(pos) => '#',
            (true, true) => '.',
            (true, false) => '!',
            (false, true) => '?',
            (false, false) => ' ',
        };
        let (radius, size) = (self.radius.get(), walls.size());
        let near = |middle: i32, side: i32| (middle - radius).max(0)..(middle + radius + 1).min(side);
        writeln!(out, "{} from {origin}, radius {radius}: {} visible", self.algorithm, view.len())?;
        for y in near(origin.y, size.height()) {
            let row: String = near(origin.x, size.width()).map(|x| glyph(Pos::new(x, y))).collect();
            writeln!(out, "{}", row.trim_end())?;
        }
        Ok(())
    }
}
