use std::io;
use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Deserialize;

use super::Settings;
use crate::content::{Diagnostics, Source, write_atomically};

pub(super) const VERSION: u32 = 1;
const NAME: &str = "settings.ron";
const HEADER: &str =
    "// Any field may be left out. The settings screen rewrites this file, without comments.\n";

#[derive(Default, Deserialize)]
#[serde(rename = "Settings", default)]
struct Versioned {
    version: u32,
}

pub fn load(saves: &Path) -> Result<Settings, Diagnostics> {
    let path = saves.join(NAME);
    if !path.exists() {
        return Ok(Settings::default());
    }
    let source = Source::read_up_to(&path, 1 << 20)?;
    if source.text.trim().is_empty() {
        return Ok(Settings::default());
    }
    match source.parse().unwrap_or_default() {
        Versioned { version } if version > VERSION => Err(Diagnostics::about_file(
            &source.name,
            format!("a newer Duskwalk wrote this (format {version}; this one reads up to {VERSION})"),
        )),
        _ => source.parse(),
    }
}

pub fn store(saves: &Path, settings: &Settings) -> Result<(), Diagnostics> {
    let path = saves.join(NAME);
    let layout = PrettyConfig::new().struct_names(true).compact_arrays(true);
    let text = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .to_string_pretty(settings, layout);
    text.map_err(io::Error::other)
        .and_then(|text| write_atomically(&path, format!("{HEADER}{text}\n")))
        .map_err(|error| {
            Diagnostics::about_file(&path.to_string_lossy(), format!("cannot write it: {error}"))
        })
}
