//! Who has a name or a glyph where several want it. The lowest keeps it everywhere, and each of the others has it
//! in its own files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::index::{Indexed, PLACEABLE};
use crate::content::files::{Owners, Reader, Scope, qualified};
use crate::content::{Content, Diagnostics, Id, Layer, Severity, Source};

/// A mod's place in the stack.
pub struct Rank {
    pub id: Id,
    /// The places of those beneath it that it needs, and of those that they need.
    pub needs: BTreeSet<usize>,
}

impl Rank {
    pub fn of(mods: &[Layer]) -> Vec<Self> {
        let mut ranks = Vec::<Self>::new();
        for layer in mods {
            let named = layer.needs();
            let needed = ranks.iter().enumerate().filter(|(_, lower)| named.contains(&lower.id));
            let needs =
                needed.flat_map(|(place, lower)| lower.needs.iter().copied().chain([place])).collect();
            ranks.push(Self { id: layer.id(), needs });
        }
        ranks
    }

    /// What it takes over from the mods that it needs.
    pub fn inherited<K: Ord + Clone, V: Clone>(&self, lower: &[BTreeMap<K, V>]) -> BTreeMap<K, V> {
        self.needs.iter().flat_map(|&place| lower[place].clone()).collect()
    }
}

/// For each mod, the ids that are its own though something beneath has them. A definition replaces one of its own
/// sort that is shipped, that a needed mod has, or that it is `like`, unless its id is to be kept `apart`.
pub fn own_ids(
    ranks: &[Rank],
    files: &[Vec<Indexed>],
    apart: &BTreeSet<Id>,
    told: &mut Diagnostics,
) -> Vec<Owners> {
    fn key<'a>(file: &'a Indexed, id: &'a Id) -> (&'a str, &'a Id) {
        (if PLACEABLE.contains(&file.top_folder()) { "" } else { file.top_folder() }, id)
    }
    let mut first = BTreeMap::new();
    for file in Indexed::shipped() {
        first.extend(file.entries.iter().map(|entry| (key(file, &entry.id), (None, file))));
    }
    let mut all = Vec::new();
    for (place, (rank, files)) in ranks.iter().zip(files).enumerate() {
        let mut owners: Owners = rank.inherited(&all);
        for file in files {
            let mut reader = Reader::new(&file.source);
            for entry in &file.entries {
                let id = &entry.id;
                let (owner, other) = *first.entry(key(file, id)).or_insert((Some(place), file));
                let is_meant =
                    entry.is_change || owner.map_or(!apart.contains(id), |lower| rank.needs.contains(&lower));
                let is_of_a_sort = other.top_folder() == file.top_folder();
                if owner == Some(place) || owners.contains_key(id) || (is_of_a_sort && is_meant) {
                    continue;
                }
                owners.insert(id.clone(), rank.id.clone());
                let (other, name) = (&other.source.name, qualified(id.as_str(), &owners));
                let message = format!(
                    "\"{id}\" is also defined in {other}, so outside this mod this one is \"{name}\""
                );
                reader.report(Severity::Warning, entry.site, message).help(match (is_of_a_sort, owner) {
                    (true, Some(_)) => "to replace the other, list its mod under `needs`",
                    (true, None) => {
                        "it does not replace the shipped one, since the shipped files would not load with it"
                    }
                    (false, _) => "both work, but players see the longer name",
                });
            }
            told.append(reader.into_diagnostics());
        }
        all.push(owners);
    }
    all
}

type Glyphs = BTreeMap<char, Id>;

/// The glyphs that mean something else in the shipped files than in a map of no mod, and the same for each mod.
pub fn own_glyphs(
    ranks: &[Rank],
    files: &[Vec<Indexed>],
    ids: &[Owners],
    told: &mut Diagnostics,
) -> (Glyphs, Vec<Glyphs>) {
    let is_placeable = |file: &&Indexed| PLACEABLE.contains(&file.top_folder());
    let shipped = Indexed::shipped().iter().filter(is_placeable).flat_map(|file| &file.entries);
    let mut shipped: Glyphs = shipped.filter_map(|entry| Some((entry.glyph?.0, entry.id.clone()))).collect();
    let (mut standard, mut all) = (shipped.clone(), Vec::new());
    for ((rank, files), owners) in ranks.iter().zip(files).zip(ids) {
        let outside = |id: &Id| Id::new(&qualified(id.as_str(), owners));
        let entries = files.iter().filter(is_placeable).flat_map(|file| &file.entries);
        let replaced = entries.filter(|entry| !entry.is_change || entry.glyph.is_some());
        let replaced: BTreeSet<_> = replaced.map(|entry| outside(&entry.id)).collect();
        standard.retain(|_, id| !replaced.contains(id));

        let (beneath, mut own) = (standard.clone(), rank.inherited(&all));
        for file in files.iter().filter(is_placeable) {
            let mut reader = Reader::new(&file.source);
            for (id, (glyph, span)) in file.entries.iter().filter_map(|it| Some((outside(&it.id), it.glyph?)))
            {
                match beneath.get(&glyph) {
                    Some(other) => {
                        let message = format!("'{glyph}' stands for \"{other}\" outside this mod");
                        reader
                            .report(Severity::Warning, span, message)
                            .help(format!("in this mod's maps it is \"{id}\""));
                    }
                    None => _ = standard.insert(glyph, id.clone()),
                }
                own.insert(glyph, id);
            }
            told.append(reader.into_diagnostics());
        }
        all.push(own);
    }
    let is_unusual = |glyph: &char, id: &mut Id| standard.get(glyph) != Some(id);
    for own in &mut all {
        *own = shipped.clone().into_iter().chain(std::mem::take(own)).collect();
        own.retain(is_unusual);
    }
    shipped.retain(is_unusual);
    (shipped, all)
}

/// The scopes in which maps that no campaign plays are read. Those that change nothing are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scopes {
    pub(super) shipped: Option<Arc<Scope>>,
    /// By the mod's folder or zip.
    pub(super) mods: Vec<(PathBuf, Arc<Scope>)>,
}

impl Content {
    /// A file, with the scope of the mod that it lies in.
    pub fn scoped(&self, source: &Source) -> Source {
        let Scopes { shipped, mods } = &self.scopes;
        let holds = |top: &Path| {
            let is_top =
                |folder: &Path| folder == top || same_file::is_same_file(folder, top).unwrap_or(false);
            let file = Path::new(&*source.name);
            file.starts_with(top) || std::path::absolute(file).is_ok_and(|file| file.ancestors().any(is_top))
        };
        let scope = if source.scope != Arc::default() || (shipped.is_none() && mods.is_empty()) {
            None
        } else if source.shipped_map().is_some() {
            shipped.as_ref()
        } else {
            mods.iter().rev().find(|(top, _)| holds(top)).map(|(_, scope)| scope)
        };
        Source { scope: scope.unwrap_or(&source.scope).clone(), ..source.clone() }
    }
}
