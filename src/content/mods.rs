//! The mods that are kept in the saves folder. `check::Installer` decides what may come and go.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::layer::is_zip;
use super::{Data, Diagnostics, Id, Layer, Text, write_atomically};

/// The `mods` folder within the saves folder.
pub struct Installed(PathBuf);

impl Installed {
    pub fn of(saves: &Path) -> Self {
        Self(saves.join("mods"))
    }

    pub fn holds(&self, layer: &Layer) -> bool {
        layer.path.parent() == Some(&self.0)
    }

    pub fn layers(&self) -> Vec<Layer> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_a_mod = |path: &PathBuf| {
            !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
                && (path.is_dir() || is_zip(path))
        };
        in_order(paths.filter(is_a_mod).map(|path| Layer::open(&path)).collect())
    }

    /// The game with every installed mod that loads.
    pub fn data(&self) -> Data {
        Data::of_those_that_load(self.layers())
    }

    /// Keeps every other copy of the game from changing the folder, until it is dropped.
    pub fn lock(&self) -> Result<File, Diagnostics> {
        let path = self.0.with_extension("lock");
        let lock = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = File::create(&path)?;
            file.lock().map(|()| file)
        };
        lock().map_err(|error| cannot("write", &path, &error))
    }

    /// Writes a packed mod over the zip of its older self, or else into a new one.
    pub fn put(&self, id: &Id, packed: &[u8], older: Option<&Layer>) -> Result<(), Diagnostics> {
        let stem: String =
            id.as_str().chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).take(40).collect();
        let numbered = (2..).map(|number| format!("mod-{stem}-{number}.zip"));
        let names = std::iter::once(format!("mod-{stem}.zip")).chain(numbered);
        let free = || names.map(|name| self.0.join(name)).find(|file| !file.exists());
        let file = older.map(|older| older.path.clone()).or_else(free).unwrap_or_default();
        write_atomically(&file, packed).map_err(|error| cannot("write", &file, &error))
    }

    pub fn delete(&self, layer: &Layer) -> Result<(), Diagnostics> {
        fs::remove_file(&layer.path).map_err(|error| cannot("remove", &layer.path, &error))
    }
}

fn cannot(verb: &str, path: &Path, error: &std::io::Error) -> Diagnostics {
    Diagnostics::about_file(&path.to_string_lossy(), format!("cannot {verb} it: {error}"))
}

/// From the lowest to the highest: by name, except that each follows those that it needs.
pub fn in_order(layers: Vec<Layer>) -> Vec<Layer> {
    let mut waiting: Vec<_> = layers.into_iter().map(|layer| (layer.id(), layer.needs(), layer)).collect();
    waiting.sort_by(|a, b| (&a.0, &a.2.path).cmp(&(&b.0, &b.2.path)));
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |(_, needs, _): &(_, Vec<Id>, _)| waiting.iter().all(|(id, ..)| !needs.contains(id));
        ordered.push(waiting.remove(waiting.iter().position(is_ready).unwrap_or(0)).2);
    }
    ordered
}

/// ", with the mods A, B", or nothing if there are none.
pub fn mention(names: &[Text]) -> String {
    match names {
        [] => String::new(),
        [name] => format!(", with the mod {name}"),
        _ => format!(", with the mods {}", Vec::from_iter(names.iter().map(Text::as_str)).join(", ")),
    }
}
