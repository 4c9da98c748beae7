use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::lab::{radius, read_scene};
use super::{Failure, Folders, Outcome};
use crate::content::map::MOST_SIDE;
use crate::fov::{Opacity, Radius};
use crate::grid::Size;
use crate::lab::compare::{JUDGED, Score, compare, wall_percent};
use crate::lab::scatter::scatter;

/// Compare the accuracy, symmetry and speed of the six algorithms
///
/// The maps are walls scattered at random from a fixed seed, unless --map names one.
#[derive(Args)]
pub struct Compare {
    /// A map, or a scene of the lab
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "walls"])]
    map: Option<PathBuf>,
    /// The sides of the scatter maps
    #[arg(
        long,
        value_name = "N,…",
        value_delimiter = ',',
        default_value = "64,256",
        allow_hyphen_values = true
    )]
    #[arg(value_parser = value_parser!(i32).range(1..=MOST_SIDE as i64))]
    size: Vec<i32>,
    /// Their shares of wall
    #[arg(long, value_name = "PERCENT,…", value_delimiter = ',', default_value = "0,10,25,40")]
    #[arg(allow_hyphen_values = true, value_parser = value_parser!(u32).range(0..100))]
    walls: Vec<u32>,
    /// How far to see: 0 to 60 cells
    #[arg(long, value_name = "R,…", value_delimiter = ',', default_value = "8,16,32")]
    #[arg(allow_hyphen_values = true, value_parser = radius)]
    radius: Vec<Radius>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

impl Compare {
    pub(super) fn run(self, folders: &Folders) -> Outcome {
        let given = self.map.as_deref().map(|file| read_scene(file, folders)).transpose()?;
        let maps = if given.is_some() { 1 } else { self.size.len() * self.walls.len() };
        let style =
            ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}").expect("the template is sound");
        let progress = ProgressBar::new((maps * self.radius.len()) as u64)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);

        let mut out = io::stdout();
        let mut scores = Vec::new();
        let mut judge = |map: &Opacity, walls: u32| {
            for &radius in &self.radius {
                let size = map.size();
                let setting =
                    format!("{} × {}, {walls}% walls, radius {radius}", size.width(), size.height());
                progress.set_message(setting.clone());
                let six = compare(map, walls, radius).ok_or_else(|| {
                    Failure::input(format!("there is no clear cell to look from at {setting}"))
                })?;
                if !self.json {
                    progress.suspend(|| print_table(&mut out, &setting, &six))?;
                }
                scores.extend(six);
                progress.inc(1);
            }
            Outcome::Ok(())
        };
        if let Some(scene) = given {
            judge(&scene.walls, wall_percent(&scene.walls))?;
        } else {
            for (side, walls) in
                self.size.iter().flat_map(|&side| self.walls.iter().map(move |&walls| (side, walls)))
            {
                judge(&scatter(Size::new(side, side), walls), walls)?;
            }
        }
        drop(progress);

        if self.json {
            serde_json::to_writer(&mut out, &scores)?;
            writeln!(out)?;
        } else {
            writeln!(
                out,
                "Cells are summed over {JUDGED} origins. Leaked cells are shown though hidden, and those"
            )?;
            writeln!(out, "through walls stay hidden even when every wall shrinks by 0.02 on each side.")?;
        }
        Ok(())
    }
}

fn print_table(out: &mut impl Write, setting: &str, scores: &[Score; 6]) -> io::Result<()> {
    writeln!(out, "{setting}: the reference shows {} cells", scores[0].reference)?;
    writeln!(out, "  algorithm  missed  leaked  through walls  asymmetry  µs a call  µs, 50 units")?;
    for Score { algorithm, missed, shown, through_walls, asymmetry, micros, micros_50_units, .. } in scores {
        let percent = 100.0 * asymmetry;
        write!(out, "  {algorithm:<9}{missed:>8}{shown:>8}{through_walls:>15}")?;
        writeln!(out, "{percent:>10.1}%{micros:>11.2}{micros_50_units:>14.1}")?;
    }
    writeln!(out)
}
