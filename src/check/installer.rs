//! The one way by which a mod is packed, installed or removed. Each asks the judge that `check` asks, about the very
//! bytes that will be loaded.

use std::path::Path;

use super::Checker;
use super::checker::{EMPTY, is_empty};
use super::strays::unread;
use crate::content::files::{nearest, read_bytes};
use crate::content::mods::{Installed, in_order};
use crate::content::{Data, Diagnostics, Id, Layer, MAP_FOLDERS, Text, write_atomically};

pub struct Installer {
    installed: Installed,
    /// The names that hints may put in braces.
    commands: Vec<&'static str>,
}

/// A mod that was let through.
#[derive(Debug)]
pub struct Accepted {
    pub layer: Layer,
    /// The name and version of the installed mod whose place it took.
    pub older: Option<Text>,
    pub warnings: Diagnostics,
}

impl Accepted {
    /// What installing it did, a line at a time.
    pub fn account(&self) -> Vec<String> {
        let older = self.older.as_ref().map(|older| format!(", in place of {older}")).unwrap_or_default();
        let replacements = self.layer.replacements().into_iter().map(|line| format!("  It {line}."));
        [format!("Installed {}{older}", self.layer.title())].into_iter().chain(replacements).collect()
    }
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Diagnostics {
    Diagnostics::about_file(&path.to_string_lossy(), why)
}

impl Installer {
    pub fn new(saves: &Path, commands: Vec<&'static str>) -> Self {
        Self { installed: Installed::of(saves), commands }
    }

    /// Writes a mod as a zip, if it is sound over this data. It replaces nothing but an earlier pack of that mod.
    pub fn pack(&self, over: Data, path: &Path, zip: &Path) -> Result<Accepted, Diagnostics> {
        let (bytes, layer, mut found) = packed(path)?;
        if zip.is_dir() || (zip.is_file() && !Layer::open(zip).is_a_packed(&layer.id())) {
            let why = format!(
                "it is there already, and is not a mod to replace with {}: choose another name",
                layer.name()
            );
            return Err(refusal(zip, why));
        }
        found.append(self.judge(over.with_layer(layer.clone()), &layer));
        if found.has_errors() {
            return Err(found);
        }
        write_atomically(zip, bytes).map_err(|error| refusal(zip, format!("cannot write it: {error}")))?;
        Ok(Accepted { layer, older: None, warnings: found })
    }

    /// Installs a zip or a folder in place of any mod of the same name, unless it or another would then have errors.
    pub fn add(&self, path: &Path) -> Result<Accepted, Diagnostics> {
        let (bytes, layer, mut found) = packed(path)?;
        let (_lock, id) = (self.installed.lock()?, layer.id());
        let (older, others): (Vec<_>, Vec<_>) =
            self.installed.layers().into_iter().partition(|it| it.id() == id);
        if let Some(folder) = older.iter().find_map(Layer::folder) {
            return Err(refusal(folder, "a folder of this name is installed: move it away first"));
        }
        let with_it = |mods: &[Layer]| {
            in_order(mods.iter().filter(|it| it.id() != id).chain([&layer]).cloned().collect())
        };
        let before = self.installed.data();
        found.append(self.judge(Data::of(with_it(before.mods())), &layer));
        if found.has_errors() {
            return Err(found);
        }
        if !others.is_empty() {
            let after = Data::of_those_that_load(with_it(&others));
            if let Some((other, errors)) = broken_by(&before, &after, Some(&layer)) {
                let mut all = refusal(path, format!("with it installed, {} would not load", other.name()));
                all.append(errors);
                return Err(all);
            }
        }
        self.installed.put(&id, &bytes, older.first())?;
        older.iter().skip(1).try_for_each(|copy| self.installed.delete(copy))?;
        Ok(Accepted { layer, older: older.first().map(Layer::title), warnings: found })
    }

    /// Refuses a mod that another needs, and a folder, which may be its author's only copy.
    pub fn remove(&self, name: &str) -> Result<Text, String> {
        let _lock = self.installed.lock().map_err(|why| why.to_string())?;
        let mut layers = self.installed.layers();
        let Some(place) = layers.iter().position(|layer| layer.id() == Id::new(name)) else {
            let names: Vec<_> = layers.iter().map(Layer::name).collect();
            let meant = nearest(name, names.iter().map(Text::as_str))
                .map(|meant| format!(": did you mean \"{meant}\"?"));
            return Err(format!("no installed mod is called \"{name}\"{}", meant.unwrap_or_default()));
        };
        let layer = layers.remove(place);
        if layer.folder().is_some() {
            return Err(format!("{} is a folder: move it away by hand", layer.path.display()));
        }
        if !layers.is_empty()
            && let Some((other, _)) =
                broken_by(&self.installed.data(), &Data::of_those_that_load(in_order(layers)), None)
        {
            return Err(format!("{} needs {}: remove that first", other.name(), layer.name()));
        }
        self.installed.delete(&layer).map_err(|why| why.to_string())?;
        Ok(layer.name())
    }

    fn judge(&self, data: Data, layer: &Layer) -> Diagnostics {
        Checker::new(Data::default()).knowing(self.commands.clone()).judge(&data, layer)
    }
}

/// A mod's bytes as a zip, the mod that they hold, and a warning for each file that is left behind.
fn packed(path: &Path) -> Result<(Vec<u8>, Layer, Diagnostics), Diagnostics> {
    if !path.exists() {
        read_bytes(path, 0)?;
    }
    let original = Layer::open(path);
    original.trouble().map_or(Ok(()), Err)?;
    let mut left = unread(&original);
    if is_empty(&original) {
        left.append(refusal(path, EMPTY));
        return Err(left);
    }
    let (bytes, layer) = original.packed()?;
    Ok((bytes, layer, left))
}

/// The first mod that loaded before a change, or comes with it, and after it does not load or has lost a map.
fn broken_by(before: &Data, after: &Data, newcomer: Option<&Layer>) -> Option<(Layer, Diagnostics)> {
    let was_in = |layer: &Layer| before.mods().iter().any(|it| it.path == layer.path);
    if let Some(lost) = after.set_aside().iter().find(|(layer, _)| was_in(layer) || Some(layer) == newcomer) {
        return Some(lost.clone());
    }
    let stayed = after.mods().iter().filter(|&layer| was_in(layer) && Some(layer) != newcomer);
    let maps = |layer: &Layer| Vec::from_iter(MAP_FOLDERS.iter().flat_map(|folder| layer.files(folder)));
    let mut maps = stayed.flat_map(|layer| maps(layer).into_iter().map(move |map| (layer, map))).peekable();
    maps.peek()?;
    let now = after.content().ok()?;
    maps.find_map(|(layer, map)| {
        let source = map.read().ok()?;
        let errors = source.playable_map(&now).err()?;
        source.playable_map(&*before.content().ok()?).is_ok().then(|| (layer.clone(), errors))
    })
}
