//! `lab`, and the arguments that the vision commands share.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{Failure, Folders, Outcome};
use crate::content::Source;
use crate::fov::{Algorithm, Radius};
use crate::lab::Scene;
use crate::tui;

/// Explore visibility polygons and the field-of-view algorithms
#[derive(Args)]
pub struct Lab {
    /// A map or a scene [default: the first ready scene]
    map: Option<PathBuf>,
}

impl Lab {
    pub(super) fn run(self, folders: &Folders) -> Outcome {
        let context = folders.context_for(self.map.as_deref())?;
        let lab = match &self.map {
            Some(file) => tui::Lab::new(Scene::read(&Source::read(file)?, &context.content)?),
            None => tui::Lab::with_first_scene(&context)?,
        };
        Ok(tui::run(lab, context)?)
    }
}

pub(super) fn read_scene(file: &Path, folders: &Folders) -> Result<Scene, Failure> {
    Ok(Scene::read(&Source::read(file)?, &*folders.data_for(Some(file)).content()?)?)
}

/// Two numbers with a comma between.
pub(super) fn pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (x, y) = text.split_once(',')?;
    x.trim().parse().ok().zip(y.trim().parse().ok())
}

pub(super) fn radius(text: &str) -> Result<Radius, String> {
    let radius = text.trim().parse().ok().and_then(Radius::new);
    radius.ok_or_else(|| format!("a radius is a whole number from 0 to {}", Radius::MAX))
}

pub(super) fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    let names =
        Algorithm::ALL.map(|algorithm| PossibleValue::new(algorithm.name()).help(algorithm.summary()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Algorithm>())
}
