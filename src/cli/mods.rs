use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Failure, Folders, Outcome};
use crate::content::mods::{Installed, pack};
use crate::content::{Data, Layer, MAP_FOLDERS, Manifest, printable, write_atomically};

/// Pack a mod as one zip, and keep mods in the saves folder
#[derive(Args)]
#[command(after_help = "Example:\n  duskwalk mods pack my-mod my-mod.zip && duskwalk mods add my-mod.zip")]
pub struct Mods {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check a mod's folder, and write it as a zip
    Pack {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        file: PathBuf,
    },
    /// Install a zip or a folder, in place of any mod of the same name
    Add { file: PathBuf },
    /// List the installed mods, from the lowest to the one that wins
    List,
    /// Remove an installed mod. Saved games keep their own copy
    Remove { name: String },
}

impl Mods {
    pub fn run(self, folders: &Folders) -> Outcome {
        let installed = || folders.saves().map(|saves| Installed::of(&saves));
        let said = match self.command {
            Command::Pack { folder, file } => {
                let layer = Layer::open(&folder);
                if layer.manifest()?.needs.is_empty() {
                    let content = Data::of(vec![layer.clone()]).content()?;
                    for map in MAP_FOLDERS.iter().flat_map(|folder| layer.files(folder)) {
                        map.read()?.playable_map(&content)?;
                    }
                }
                if file.exists() && Layer::open(&file).trouble().is_some() {
                    return Err(Failure::input(format!(
                        "{} is there already, and is not a mod to replace",
                        file.display()
                    )));
                }
                write_atomically(&file, pack(&layer)?)
                    .map_err(|error| Failure::input(format!("cannot write {}: {error}", file.display())))?;
                vec![format!("Packed {} as {}", layer.name(), file.display())]
            }
            Command::Add { file } => {
                let warnings = installed()?.add(&file)?;
                if !warnings.is_empty() {
                    _ = writeln!(io::stderr(), "{warnings}");
                }
                vec![format!("Installed {}", Layer::open(&file).name())]
            }
            Command::List => {
                let layers = installed()?.layers();
                if layers.is_empty() {
                    _ = writeln!(io::stderr(), "No mod is installed.");
                }
                let lines = layers.iter().map(line).collect();
                let clashes = Data::of(layers).check(None).1;
                if !clashes.is_empty() {
                    _ = writeln!(io::stderr(), "{clashes}");
                }
                lines
            }
            Command::Remove { name } => {
                installed()?.remove(&name).map_err(Failure::Input)?;
                vec![format!("Removed {name}")]
            }
        };
        Ok(said.iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?)
    }
}

fn line(layer: &Layer) -> String {
    match layer.manifest().ok().filter(|_| layer.trouble().is_none()) {
        Some(Manifest { name, version, about, .. }) => {
            format!("{name}  {version}  {about}").trim_end().to_owned()
        }
        None => format!("{}  (cannot be read)", layer.name()),
    }
}
