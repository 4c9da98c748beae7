//! Map files: from text to a [`Blueprint`] and back.

mod import;
mod layout;
mod legend;
mod parse;
mod placing;
mod rows;
mod write;

use std::path::Path;

pub use import::{Imported, Sign, import};
pub use layout::{Layout, Subject};
pub use legend::{Legend, Thing};
pub use parse::{FIELDS, MOST_LISTED};
use serde::Deserialize;
pub use write::{map_text, placed_text, quoted, value_text};

use super::files::Reader;
use super::{Blueprint, Content, Diagnostics, Finding, Source, Text, playability};

/// The newest version of the map format, and the one meant when a map names none.
pub const MAP_VERSION: i64 = 1;
pub const MOST_SIDE: usize = 2048;
pub const MOST_MONSTERS: usize = 1000;
pub const MOST_LIGHTS: usize = 4000;
pub const MOST_ITEMS: usize = 10_000;
pub const MOST_WAYPOINTS: usize = 1000;

/// A map that was read, with where each of its parts is written.
#[derive(Clone, Debug)]
pub struct MapFile {
    pub blueprint: Blueprint,
    pub layout: Layout,
    pub legend: Legend,
}

/// Reads a map to look at. Only `rows` is required.
pub fn parse_map(file_name: &str, text: &str, content: &Content) -> Result<Blueprint, Diagnostics> {
    Source::new(file_name, text).map(content)
}

/// What a list of maps shows, which needs no content and checks nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Map", default)]
pub struct MapHeading {
    pub name: Text,
    pub about: Text,
    /// For a lesson: the names of the things on first meeting which it is offered.
    pub teaches: Vec<super::Id>,
    pub par: Option<u32>,
}

impl Source {
    /// The map in this file, to look at.
    pub fn map(&self, content: &Content) -> Result<Blueprint, Diagnostics> {
        let (map, diagnostics) = self.review_map(content, |_| Vec::new());
        diagnostics.or_ok(map).map(|map| map.blueprint)
    }

    /// The map in this file, if it can be played to its end.
    pub fn playable_map(&self, content: &Content) -> Result<Blueprint, Diagnostics> {
        let (map, diagnostics) = self.review_map(content, |blueprint| playability(blueprint, content));
        diagnostics.or_ok(map).map(|map| Blueprint { origin: self.origin(), ..map.blueprint })
    }

    /// The same for every way of spelling its path. A shipped map has its path in `data/`, wherever it lies.
    pub fn origin(&self) -> Text {
        if let Some(path) = self.shipped_map() {
            return Text::new(&path);
        }
        let whole = std::fs::canonicalize(&*self.name).unwrap_or_else(|_| Path::new(&*self.name).to_owned());
        Text::new(&whole.to_string_lossy())
    }

    /// As much of the map as could be read, with its mistakes and whatever `judge` finds in it.
    pub fn review_map(
        &self,
        content: &Content,
        judge: impl FnOnce(&Blueprint) -> Vec<Finding>,
    ) -> (Option<MapFile>, Diagnostics) {
        let scoped = content.scoped(self);
        let mut reader = Reader::new(&scoped);
        let parsed = parse::parse(&mut reader, self.whole(), content);
        let map = parsed.map(|(mut map, soundness)| {
            if map.blueprint.name.as_str().is_empty() {
                map.blueprint.name = self.stem();
            }
            let findings =
                if soundness == parse::Soundness::BadGround { Vec::new() } else { judge(&map.blueprint) };
            // A key or a tool that could not be read may be just what the thief seems to lack.
            let trusted =
                |finding: &Finding| soundness == parse::Soundness::Whole || !finding.for_want_of_a_thing;
            for finding in findings.into_iter().filter(trusted) {
                let span = map.layout.locate(finding.subject, reader.outline());
                let word = finding.word.and_then(|word| {
                    reader.outline().find_string(span, &[], &|written| super::Id::new(written) == word)
                });
                let span = word.unwrap_or(span);
                let diagnostic = reader.report(finding.severity, span, finding.message);
                diagnostic.cell = finding.subject.cell(&map.blueprint);
                if let Some(help) = finding.help {
                    diagnostic.help(help);
                }
            }
            map
        });
        (map, reader.into_diagnostics())
    }

    /// A map with no name, or one that cannot be read, goes by the name of its file.
    pub fn map_heading(&self) -> MapHeading {
        let heading: MapHeading = self.parse().unwrap_or_default();
        if heading.name.as_str().is_empty() { MapHeading { name: self.stem(), ..heading } } else { heading }
    }

    fn stem(&self) -> Text {
        Text::new(&Path::new(&*self.name).file_stem().unwrap_or_default().to_string_lossy())
    }
}
