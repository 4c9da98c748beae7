//! The flags that every command takes: which mods to load, and where to keep saves.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use etcetera::BaseStrategy;

use super::Failure;
use crate::content::Data;
use crate::content::mods::Installed;
use crate::tui::{self, Context};

#[derive(Args)]
#[command(next_help_heading = "Folders")]
pub struct Folders {
    /// Lay this mod, a folder or a zip, over the built-in data. It repeats, and a later one wins [env: DUSKWALK_DATA]
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// Keep saves, replays, scores, settings and mods here [default: the per-user data folder] [env: DUSKWALK_SAVES]
    #[arg(long, value_name = "DIR", overrides_with = "saves")]
    saves: Option<PathBuf>,
}

/// An empty variable counts as unset.
fn from_environment(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

impl Folders {
    pub fn named_in(matches: &clap::ArgMatches) -> Self {
        let levels = || std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1));
        let mut data: Vec<PathBuf> =
            levels().flat_map(|level| level.get_many("data").into_iter().flatten().cloned()).collect();
        data.extend(from_environment("DUSKWALK_DATA").filter(|_| data.is_empty()));
        Self {
            data,
            saves: levels()
                .filter_map(|level| level.get_one("saves").cloned())
                .last()
                .or_else(|| from_environment("DUSKWALK_SAVES")),
        }
    }

    /// The installed mods, and over them those that were named.
    pub fn data(&self) -> Data {
        let installed = self.saves().map(|saves| Installed::of(&saves).data()).unwrap_or_default();
        let data = self.data.iter().fold(installed, |data, path| data.with_mod(path));
        if let Some(notice) = data.notice() {
            _ = writeln!(std::io::stderr(), "{notice}");
        }
        data
    }

    /// A map in a mod's `maps` folder brings that mod with it.
    pub fn data_for(&self, map: Option<&Path>) -> Data {
        map.into_iter().fold(self.data(), Data::around_map)
    }

    pub fn saves(&self) -> Result<PathBuf, Failure> {
        if let Some(saves) = &self.saves {
            return Ok(saves.clone());
        }
        let home = etcetera::base_strategy::choose_native_strategy()
            .map_err(|_| Failure::input("there is no home folder to keep saves in: name one with --saves"))?;
        Ok(home.data_dir().join("duskwalk"))
    }

    /// What a command needs before it can open a screen.
    pub fn context(&self) -> Result<Context, Failure> {
        self.context_for(None)
    }

    pub fn context_for(&self, map: Option<&Path>) -> Result<Context, Failure> {
        Ok(Context::new(self.data_for(map), self.saves()?, tui::Depth::of_terminal())?)
    }
}
