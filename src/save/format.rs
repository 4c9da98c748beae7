//! What saves, replays and scores share: a version that is read before anything else, and one way to write.

use std::path::Path;
use std::sync::Arc;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::stored::Flaw;
use crate::content::{Content, ContentFile, Diagnostics, Source};

/// Room for the largest map several times over.
const MOST_BYTES: u64 = 256 << 20;
/// The release that is writing.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The version in which saves, replays and scores are written.
pub const VERSION: u32 = 3;

/// Version 2 said here whether a game had begun in version 1. It is read and dropped.
pub type Begun = Option<u32>;

pub trait Format: Serialize + DeserializeOwned {
    /// The name of the file's top struct.
    const NAME: &str;
    /// Values nested deeper than this are written on one line.
    const DEPTH: usize;

    /// The version that a file states, read with no regard to its other fields.
    fn version(source: &Source) -> Result<u32, Diagnostics>;

    fn parse(source: &Source) -> Result<Self, Diagnostics> {
        if source.text.trim_matches(|c: char| c.is_whitespace() || c == '\0').is_empty() {
            return Err(Diagnostics::about_file(&source.name, "the file is empty"));
        }
        match Self::version(source)? {
            0 => Err(Diagnostics::about_file(&source.name, "there has never been a version 0")),
            // Each version so far only adds optional fields.
            version if version <= VERSION => source.parse(),
            version => {
                let message = format!(
                    "it was written by a newer Duskwalk: its version is {version}, and release {RELEASE} \
                     reads up to version {VERSION}"
                );
                Err(Diagnostics::about_file(&source.name, message))
            }
        }
    }

    fn text(&self) -> String {
        format!("{}{}\n", Self::NAME, pretty(self, Self::DEPTH, "\n"))
    }
}

fn pretty(value: &impl Serialize, depth: usize, new_line: &'static str) -> String {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let layout = PrettyConfig::new().depth_limit(depth).indentor("  ").new_line(new_line);
    options.to_string_pretty(value, layout).expect("the stored types are plain data")
}

/// One field of a top struct, as [`Format::text`] would write it at this depth.
pub fn field(name: &str, value: &impl Serialize, depth: usize) -> String {
    format!("  {name}: {},\n", pretty(value, depth - 1, "\n  "))
}

/// The parts of a [`Format`] that follow from the name of its top struct.
macro_rules! named {
    ($name:literal) => {
        const NAME: &str = $name;

        fn version(source: &Source) -> Result<u32, Diagnostics> {
            #[derive(serde::Deserialize)]
            #[serde(rename = $name)]
            struct Heading {
                version: u32,
            }
            source.parse().map(|Heading { version }| version)
        }
    };
}

pub(super) use named;

pub fn read(path: &Path) -> Result<Source, Diagnostics> {
    Source::read_up_to(path, MOST_BYTES)
}

pub fn damaged(source: &Source, flaw: &Flaw) -> Diagnostics {
    Diagnostics::about_file(&source.name, format!("it is damaged: {flaw}"))
}

/// Builds the content that a file carries.
pub fn carried(source: &Source, files: &[ContentFile]) -> Result<Arc<Content>, Diagnostics> {
    Content::from_sources(files).map(Arc::new).map_err(|mistakes| {
        let mut all = Diagnostics::about_file(&source.name, "the content that it carries is damaged");
        all.append(mistakes);
        all
    })
}
