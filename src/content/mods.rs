//! Packing a mod, and the mods that are kept in the saves folder.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use super::files::{nearest, read_bytes};
use super::layer::{MANIFEST, MOST_ZIPPED, ZIP_LIMIT};
use super::{Data, Diagnostics, Id, Layer, Severity, like, write_atomically};

/// A mod as one zip, with a manifest that gives its name.
pub fn pack(layer: &Layer) -> Result<Vec<u8>, Diagnostics> {
    let refuse = |why: &dyn std::fmt::Display| Diagnostics::about_file(&layer.path.to_string_lossy(), why);
    layer.trouble().cloned().map_or(Ok(()), Err)?;
    let name = layer.manifest()?.name;
    let mut files = layer
        .all_files()
        .into_iter()
        .map(|file| Ok((file.path.clone(), file.read()?.text.to_string())))
        .collect::<Result<Vec<_>, Diagnostics>>()?;
    if files.is_empty() {
        return Err(refuse(&"there is nothing here that the game would read"));
    }
    if files.len() >= MOST_ZIPPED || files.iter().map(|(_, text)| text.len() as u64).sum::<u64>() > ZIP_LIMIT
    {
        return Err(refuse(&format!(
            "a packed mod holds at most {MOST_ZIPPED} files and {} MiB",
            ZIP_LIMIT >> 20
        )));
    }
    // An installed zip cannot go by the name of its file.
    let manifest = files.extract_if(.., |(path, _)| path == MANIFEST).next().unwrap_or_default().1;
    let named = format!("(name: {})", super::map::quoted(name.as_str()));
    files.push((MANIFEST.to_owned(), format!("Mod{}\n", like::merged(&manifest, &named, &[]))));
    files.sort();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(path, SimpleFileOptions::default()).map_err(|error| refuse(&error))?;
        zip.write_all(text.as_bytes()).map_err(|error| refuse(&error))?;
    }
    Ok(zip.finish().map_err(|error| refuse(&error))?.into_inner())
}

/// The `mods` folder within the saves folder.
pub struct Installed(PathBuf);

impl Installed {
    pub fn of(saves: &Path) -> Self {
        Self(saves.join("mods"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// From the lowest to the highest: by name, except that each follows those that it needs.
    pub fn layers(&self) -> Vec<Layer> {
        let paths = std::fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_a_mod = |path: &PathBuf| {
            !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
                && (path.is_dir()
                    || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")))
        };
        in_order(paths.filter(is_a_mod).map(|path| Layer::open(&path)).collect())
    }

    /// Installs a zip or a folder in place of any mod of the same name, unless the stack would then have errors.
    /// Gives its warnings.
    pub fn add(&self, path: &Path) -> Result<Diagnostics, Diagnostics> {
        let layer = Layer::open(path);
        if layer.folder().is_some_and(|folder| !folder.is_dir()) {
            read_bytes(path, ZIP_LIMIT)?;
        }
        let (packed, id) = (pack(&layer)?, id_of(&layer));
        let (old, mut stack): (Vec<_>, Vec<_>) =
            self.layers().into_iter().partition(|other| id_of(other) == id);
        if let Some(folder) = old.iter().find_map(Layer::folder) {
            return Err(Diagnostics::about_file(
                &folder.to_string_lossy(),
                "a folder of this name is installed: move it away first",
            ));
        }
        stack.push(layer);
        let found = Data::of(in_order(stack)).check(None).1;
        if found.has_errors() {
            return Err(found);
        }
        let stem: String =
            id.as_str().chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).take(40).collect();
        let mut free = (1..)
            .map(|number| {
                self.0.join(if number == 1 {
                    format!("mod-{stem}.zip")
                } else {
                    format!("mod-{stem}-{number}.zip")
                })
            })
            .filter(|file| !file.exists());
        let file = old.first().map(|old| old.path.clone()).or_else(|| free.next()).unwrap_or_default();
        write_atomically(&file, packed).map_err(|error| {
            Diagnostics::about_file(&file.to_string_lossy(), format!("cannot write it: {error}"))
        })?;
        Ok(found.iter().filter(|it| it.severity == Severity::Warning).cloned().collect())
    }

    /// Refuses a mod that another needs, and a folder, which may be its author's only copy.
    pub fn remove(&self, name: &str) -> Result<(), String> {
        let (layers, id) = (self.layers(), Id::new(name));
        let Some(layer) = layers.iter().find(|layer| id_of(layer) == id) else {
            let names: Vec<_> = layers.iter().map(Layer::name).collect();
            let meant = nearest(name, names.iter().map(|name| name.as_str()))
                .map(|meant| format!(": did you mean \"{meant}\"?"));
            return Err(format!("no installed mod is called \"{name}\"{}", meant.unwrap_or_default()));
        };
        if let Some(dependant) = layers.iter().find(|other| id_of(other) != id && needs(other).contains(&id))
        {
            return Err(format!("{} needs {}: remove that first", dependant.name(), layer.name()));
        }
        if layer.folder().is_some() {
            return Err(format!("{} is a folder: move it away by hand", layer.path.display()));
        }
        std::fs::remove_file(&layer.path)
            .map_err(|error| format!("cannot remove {}: {error}", layer.path.display()))
    }
}

pub(super) fn id_of(layer: &Layer) -> Id {
    Id::new(layer.name().as_str())
}

pub(super) fn needs(layer: &Layer) -> Vec<Id> {
    layer.manifest().map(|manifest| manifest.needs).unwrap_or_default()
}

fn in_order(layers: Vec<Layer>) -> Vec<Layer> {
    let mut waiting: Vec<_> = layers.into_iter().map(|layer| (id_of(&layer), needs(&layer), layer)).collect();
    waiting.sort_by(|a, b| a.0.cmp(&b.0));
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |(_, needs, _): &(_, Vec<Id>, _)| waiting.iter().all(|(id, ..)| !needs.contains(id));
        ordered.push(waiting.remove(waiting.iter().position(is_ready).unwrap_or(0)).2);
    }
    ordered
}
