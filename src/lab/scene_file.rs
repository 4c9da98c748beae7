//! Scenes as RON.

use std::fmt::Write;
use std::path::Path;

use serde::Deserialize;

use super::scatter::scatter;
use super::{Dial, Scene, View};
use crate::content::files::{Reader, Span};
use crate::content::map::{MOST_SIDE, quoted};
use crate::content::{Content, Diagnostics, Id, Num, Source, Text};
use crate::fov::{Algorithm, Opacity};
use crate::grid::Size;
use crate::polygon::{Eye, EyeError, Point, Rect};

/// The newest version of the format, and the one meant when a scene names none.
const VERSION: i64 = 1;
const REFERENCE: &str = "reference";

#[derive(Deserialize)]
#[serde(rename = "Scene")]
struct Versioned {
    version: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Scene", default, deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: i64,
    name: Option<Text>,
    about: Text,
    view: View,
    rows: Vec<String>,
    /// In place of rows: the standard scatter map with this percentage of walls.
    scatter: Option<Num<0, 100>>,
    boxes: Vec<(Point, Point)>,
    watcher: Option<Point>,
    facing: f64,
    angle: Option<f64>,
    range: Option<f64>,
    turning: f64,
    target: Option<Point>,
    algorithm: Option<Id>,
    against: Option<Id>,
}

impl Scene {
    /// Reads a scene or a map, whichever the file holds.
    pub fn read(source: &Source, content: &Content) -> Result<Self, Diagnostics> {
        let as_map = Reader::new(source).outline().fields(source.whole(), "Map").map_err(|error| error.code);
        match as_map {
            Err(ron::Error::ExpectedDifferentStructName { found, .. }) if found == "Scene" => {
                Self::parse(source)
            }
            _ => Ok(Self::of_map(&source.map(content)?, content)),
        }
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostics> {
        let mut file = File { reader: Reader::new(source), whole: source.whole() };
        if let Some(version) = source.parse::<Versioned>()?.version.filter(|&version| version != VERSION) {
            file.refuse(
                "version",
                format!("this scene is version {version}, and this release reads {VERSION}"),
            );
            return Err(file.reader.into_diagnostics());
        }
        let stem = Text::new(&Path::new(&*source.name).file_stem().unwrap_or_default().to_string_lossy());
        let scene = file.scene(source.parse()?, stem);
        file.reader.into_diagnostics().or_ok(scene)
    }

    pub fn to_ron(&self) -> String {
        let Eye { at, facing, angle, range } = self.watcher;
        let point = |point: Point| format!("({:?}, {:?})", point.x, point.y);
        let size = self.walls.size();
        let row =
            |y| (0..size.width()).map(move |x| if self.walls.is_opaque((x, y).into()) { '#' } else { '.' });
        let list = |items: &mut dyn Iterator<Item = String>| {
            items.fold("[\n".to_owned(), |list, item| list + "        " + &item + ",\n") + "    ]"
        };
        let fields = [
            ("version", VERSION.to_string()),
            ("name", quoted(self.name.as_str())),
            ("about", quoted(self.about.as_str())),
            ("view", format!("{:?}", self.view)),
            ("rows", list(&mut (0..size.height()).map(|y| quoted(&String::from_iter(row(y)))))),
            (
                "boxes",
                list(
                    &mut self
                        .boxes
                        .iter()
                        .map(|rect| format!("({}, {})", point(rect.min()), point(rect.max()))),
                ),
            ),
            ("watcher", point(at)),
            ("facing", format!("{facing:?}")),
            ("angle", format!("{angle:?}")),
            ("range", format!("{range:?}")),
            ("turning", format!("{:?}", self.turning)),
            ("target", point(self.target)),
            ("algorithm", quoted(self.algorithm.name())),
            ("against", quoted(self.against.map_or(REFERENCE, Algorithm::name))),
        ];
        let mut text = "Scene(\n".to_owned();
        for (name, value) in fields {
            writeln!(text, "    {name}: {value},").expect("a string takes any text");
        }
        text + ")\n"
    }
}

struct File<'a> {
    reader: Reader<'a>,
    whole: Span,
}

impl File<'_> {
    fn scene(&mut self, written: Written, stem: Text) -> Option<Scene> {
        let walls = self.walls(&written)?;
        let size = walls.size();
        let watcher = written.watcher.map(Point::cell).filter(|&cell| size.contains(cell));
        let mut scene = Scene::new(written.name.unwrap_or(stem), walls, watcher);
        (scene.about, scene.view, scene.turning) = (written.about, written.view, written.turning);
        scene.target = written.target.unwrap_or(scene.target);
        scene.watcher = Eye {
            at: written.watcher.unwrap_or(scene.watcher.at),
            facing: written.facing,
            angle: written.angle.unwrap_or(scene.watcher.angle),
            range: written.range.unwrap_or(scene.watcher.range),
        };

        for (field, dial) in [("angle", Dial::Angle), ("range", Dial::Range), ("turning", Dial::Turning)] {
            if !dial.limits().contains(&scene.dial(dial)) {
                let (least, most) = dial.limits().into_inner();
                self.refuse(field, format!("`{field}` must be from {least} to {most}"));
            }
        }
        if !written.facing.is_finite() {
            self.refuse("facing", EyeError::Facing(written.facing));
        }
        let corners = written.boxes.iter().flat_map(|&(a, b)| [("boxes", a), ("boxes", b)]);
        let points = [("watcher", scene.watcher.at), ("target", scene.target)].into_iter();
        for (field, point) in points.chain(corners.take(2 * Scene::MOST_BOXES)) {
            if let Err(off_map) = Eye::at(point).check(size) {
                self.refuse(field, off_map);
            }
        }
        if written.boxes.len() > Scene::MOST_BOXES {
            self.refuse("boxes", format!("too many boxes: the limit is {}", Scene::MOST_BOXES));
        }
        scene.boxes = written.boxes.into_iter().map(|(a, b)| Rect::new(a, b)).collect();
        scene.algorithm = self.algorithm("algorithm", written.algorithm).unwrap_or(scene.algorithm);
        scene.against = self.algorithm("against", written.against.filter(|name| name.as_str() != REFERENCE));
        Some(scene)
    }

    fn walls(&mut self, written: &Written) -> Option<Opacity> {
        let rows = &written.rows;
        let width = match (rows.first().map(String::len), written.scatter) {
            (None, Some(percent)) => return Some(scatter(Size::new(256, 256), percent.get() as u32)),
            (Some(width @ 1..=MOST_SIDE), None) if rows.len() <= MOST_SIDE => width,
            _ => {
                self.refuse(
                    "rows",
                    format!("a scene needs `scatter`, or `rows` of 1 to {MOST_SIDE} cells a side"),
                );
                return None;
            }
        };
        let complaint = |row: &String| match row.chars().find(|glyph| !"#.".contains(*glyph)) {
            Some(glyph) => Some(format!("a scene's rows hold only '#' and '.', not {glyph:?}")),
            None if row.len() != width => {
                Some(format!("this row has {} cells, and the first has {width}", row.len()))
            }
            None => None,
        };
        if let Some((y, complaint)) = rows.iter().enumerate().find_map(|(y, row)| Some((y, complaint(row)?)))
        {
            let outline = self.reader.outline();
            let spans = outline.list(outline.field(self.whole, "rows")?.value).ok()?;
            self.reader.error(spans[y], complaint);
            return None;
        }
        let size = Size::new(width as i32, rows.len() as i32);
        Some(Opacity::from_fn(size, |pos| rows[pos.y as usize].as_bytes()[pos.x as usize] == b'#'))
    }

    fn algorithm(&mut self, field: &str, name: Option<Id>) -> Option<Algorithm> {
        name?.as_str().parse().map_err(|unknown| self.refuse(field, unknown)).ok()
    }

    fn refuse(&mut self, field: &str, why: impl std::fmt::Display) {
        let site = self.reader.outline().site(self.whole, field);
        self.reader.error(site, why);
    }
}
