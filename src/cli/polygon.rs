use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::lab::{pair, read_scene};
use super::{Failure, Folders, Outcome};
use crate::content::write_atomically;
use crate::lab::svg;
use crate::polygon::{Eye, Point};

/// Work out the visibility polygon from any point of a map
///
/// Units are cells, so 3.5,4.5 is the centre of cell 3,4. Angles are degrees, 0 east and clockwise.
#[derive(Args)]
pub struct Polygon {
    /// A map, or a scene of the lab with its boxes
    map: PathBuf,
    /// The point to look from
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    from: Point,
    /// The middle of the cone
    #[arg(long, value_name = "DEG", default_value_t = 0.0, allow_hyphen_values = true)]
    facing: f64,
    /// The width of the cone: 20 to 360
    #[arg(long, value_name = "DEG", default_value_t = 360.0, allow_hyphen_values = true)]
    angle: f64,
    /// How far to see [default: no limit]
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    range: Option<f64>,
    /// Say whether this point is seen
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    target: Option<Point>,
    /// Draw it in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print JSON, with the vertices
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    edges: usize,
    rays: usize,
    rays_kept: usize,
    vertices: Vec<Point>,
    area: f64,
    target_seen: Option<bool>,
}

fn point(text: &str) -> Result<Point, String> {
    pair(text).map(Point::from).ok_or_else(|| "write a point as two numbers, such as 3.5,4.5".to_owned())
}

/// Drops the noise in the last digits, and the sign of a zero.
fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}

impl Polygon {
    pub(super) fn run(self, folders: &Folders) -> Outcome {
        if self.range.is_some_and(f64::is_infinite) {
            return Err(Failure::input("the range must be finite: leave out --range for no limit"));
        }
        let mut scene = read_scene(&self.map, folders)?;
        let range = self.range.unwrap_or(f64::INFINITY);
        scene.watcher = Eye { at: self.from, facing: self.facing, angle: self.angle, range };
        let world = scene.world();
        let seen = world.look(scene.watcher).map_err(Failure::input)?;
        if let Some(target) = self.target {
            let on_map = Eye::at(target).check(scene.walls.size());
            on_map.map_err(|off_map| Failure::input(format!("the target {off_map}")))?;
        }
        if let Some(file) = &self.svg {
            let mut picture = Vec::new();
            svg::write(&mut picture, &scene, &seen, self.target)?;
            store_picture(file, &picture, &self.map)?;
        }

        let report = Report {
            edges: world.edge_count(),
            rays: seen.hits().len(),
            rays_kept: seen.rays_kept(),
            vertices: seen
                .vertices()
                .iter()
                .map(|vertex| Point::new(tidy(vertex.x), tidy(vertex.y)))
                .collect(),
            area: tidy(seen.area()),
            target_seen: self.target.map(|target| seen.sees(target)),
        };
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, &report)?;
            writeln!(out)?;
        } else {
            writeln!(out, "edges     {}", report.edges)?;
            writeln!(out, "rays      {} cast, {} kept", report.rays, report.rays_kept)?;
            writeln!(out, "vertices  {}", report.vertices.len())?;
            writeln!(out, "area      {:.3}", report.area)?;
            if let Some(is_seen) = report.target_seen {
                writeln!(out, "target    {}", if is_seen { "seen" } else { "hidden" })?;
            }
        }
        Ok(out.flush()?)
    }
}

pub(super) fn store_picture(file: &Path, picture: &[u8], map: &Path) -> Outcome {
    if file.is_file() && map.is_file() && same_file::is_same_file(file, map).unwrap_or(false) {
        return Err(Failure::input("the picture would replace the map: give --svg another name"));
    }
    if is_standard_output(file) {
        return Ok(io::stdout().write_all(picture)?);
    }
    let written = write_atomically(file, picture);
    written.map_err(|error| Failure::input(format!("cannot write {}: {error}", file.display())))
}

/// Opened a second time, that file would have the report written over the picture.
fn is_standard_output(file: &Path) -> bool {
    let is_same = |output| same_file::Handle::from_path(file).is_ok_and(|file| file == output);
    file.is_file() && same_file::Handle::stdout().is_ok_and(is_same)
}
