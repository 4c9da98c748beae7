use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Failure, Folders, Outcome};
use crate::check::Installer;
use crate::content::files::typed_path;
use crate::content::mods::Installed;
use crate::content::{Diagnostics, Layer, printable};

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
        let installer = Installer::new(&folders.saves()?, crate::tui::Command::names_in_text());
        let typed = |path: PathBuf| path.to_str().map(typed_path).unwrap_or(path);
        let warn = |warnings: &Diagnostics| warnings.iter().for_each(|it| _ = writeln!(io::stderr(), "{it}"));
        let said = match self.command {
            Command::Pack { folder, file } => {
                let file = typed(file);
                let accepted = installer.pack(folders.data(), &typed(folder), &file)?;
                warn(&accepted.warnings);
                vec![format!("Packed {} as {}", accepted.layer.name(), file.display())]
            }
            Command::Add { file } => {
                let accepted = installer.add(&typed(file))?;
                warn(&accepted.warnings);
                accepted.account()
            }
            Command::List => {
                let data = Installed::of(&folders.saves()?).data();
                if data.mods().is_empty() && data.set_aside().is_empty() {
                    _ = writeln!(io::stderr(), "No mod is installed.");
                }
                warn(&data.check(None).1);
                let set_aside = data.set_aside().iter().map(|(layer, errors)| {
                    warn(errors);
                    format!("{}  (set aside: it does not load)", layer.name())
                });
                data.mods().iter().map(line).chain(set_aside).collect()
            }
            Command::Remove { name } => {
                vec![format!("Removed {}", installer.remove(&name).map_err(Failure::Input)?)]
            }
        };
        Ok(said.iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?)
    }
}

fn line(layer: &Layer) -> String {
    let manifest = layer.manifest().unwrap_or_default();
    let author =
        Some(manifest.author.to_string()).filter(|name| !name.is_empty()).map(|name| format!("by {name}"));
    let facts = [
        manifest.name,
        manifest.version,
        manifest.about,
        author.unwrap_or_default().into(),
        manifest.licence,
        manifest.url,
    ];
    Vec::from_iter(facts.iter().map(|fact| fact.as_str()).filter(|fact| !fact.is_empty())).join("  ")
}
