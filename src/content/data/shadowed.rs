//! What is left of the shipped definitions under some mods.
//!
//! What an edited copy of a shipped file leaves out no longer comes up in play. But it
//! stays defined for whatever names it, since a mod cannot know what a later release or another mod will name.

use std::collections::BTreeSet;

use super::DataFile;
use super::index::{Entry, Indexed};
use crate::content::map::quoted;
use crate::content::{Content, Diagnostics, Id, Layer, MAP_FOLDERS, NIGHT, Source};

/// Things that come up only where they are named, once they have these fields.
const UNDEALT: [(&str, &str); 8] = [
    ("terrain", ""),
    ("lights", ""),
    ("monsters", ""),
    ("jobs", ""),
    ("campaigns", ""),
    ("items", "prize: false"),
    ("tools", "price: 0"),
    ("talents", "price: 0"),
];

/// A list of floors with no campaign is a run of just those floors.
pub(super) fn is_a_plain_run(layer: &Layer) -> bool {
    layer.file("floors.ron").is_some() && layer.file(&format!("campaigns/{NIGHT}.ron")).is_none()
}

fn needs_the_shipped_floors(file: &Indexed) -> bool {
    let is_generated = |entry: &Entry| Content::shipped().campaign(Some(&entry.id)).is_generated();
    ["floors", "twists", "feats"].contains(&file.top_folder())
        || (file.top_folder() == "campaigns" && file.entries.iter().any(is_generated))
}

impl Indexed {
    /// Whether it is an edited or emptied copy of a shipped file. One with nothing in common has its name by chance.
    pub(super) fn replaces(&self, shipped: &Self) -> bool {
        let is_shared =
            |entry: &Entry| !entry.is_change && shipped.entries.iter().any(|it| it.id == entry.id);
        self.path == shipped.path
            && (self.path == "floors.ron" || self.entries.is_empty() || self.entries.iter().any(is_shared))
    }
}

/// The shipped ids that a mod defines anew, other than in its copies of the shipped files.
pub fn redefined_in_new_files(layer: &Layer) -> Vec<Id> {
    let mut ids = Vec::new();
    for file in Indexed::of(layer, &mut Diagnostics::default()) {
        let is_anew = |entry: &&Entry| {
            let shipped = Indexed::find_shipped(file.top_folder(), &entry.id);
            !entry.is_change && shipped.is_some_and(|(shipped, _)| shipped.path != file.path)
        };
        ids.extend(file.entries.iter().filter(is_anew).map(|entry| entry.id.clone()));
    }
    ids
}

/// The shipped files that are loaded before the mods' own, and those that are loaded after.
pub fn shipped_under(mods: &[Layer], own: &[&Indexed], apart: &BTreeSet<Id>) -> [Vec<(String, Source)>; 2] {
    let is_plain = mods.iter().any(is_a_plain_run);
    let wholly = own.iter().flat_map(|file| file.entries.iter().map(|entry| (file.top_folder(), entry)));
    let redefined: BTreeSet<_> = wholly
        .filter(|(_, it)| !it.is_change && !apart.contains(&it.id))
        .map(|(top_folder, it)| (top_folder, &it.id))
        .collect();
    let (mut before, mut live, mut left_out) = (Vec::new(), own.to_vec(), Vec::new());
    let has_own_floors = own.iter().any(|file| file.path == "floors.ron");
    for file in Indexed::shipped() {
        let is_replaced = own.iter().any(|own| own.replaces(file));
        let is_dropped =
            is_plain && needs_the_shipped_floors(file) && (file.path != "floors.ron" || has_own_floors);
        let lost = file.entries.iter().filter(|entry| !redefined.contains(&(file.top_folder(), &entry.id)));
        let undealt = UNDEALT.iter().find(|(top_folder, _)| *top_folder == file.top_folder());
        if is_dropped || (is_replaced && undealt.is_none() && file.path != "rules.ron") {
            left_out.extend(lost.filter(|_| file.top_folder() != "campaigns").map(|entry| (file, entry)));
            continue;
        }
        live.push(file);
        before.push((file.path.clone(), file.source.clone()));
        if let Some((_, fields)) = undealt.filter(|(_, fields)| is_replaced && !fields.is_empty()) {
            let is_changed = |id: &Id| own.iter().flat_map(|file| &file.entries).any(|it| it.id == *id);
            let change = |id: &Id| format!("(id: {0}, like: {0}, {fields})", quoted(id.as_str()));
            let changes = lost.map(|entry| &entry.id).filter(|id| !is_changed(id)).map(change);
            before.push(listing(file, &file.path, changes.collect()));
        }
    }
    let kept = still_named(left_out, &live);
    let after = kept.chunk_by(|a, b| a.0.path == b.0.path).map(|entries| {
        let file = entries[0].0;
        let path = if file.path == "floors.ron" { "floors/floors.ron" } else { &file.path };
        listing(file, path, entries.iter().map(|(_, entry)| file.text(entry.span).to_owned()).collect())
    });
    [before, after.collect()]
}

fn listing(of: &Indexed, path: &str, entries: Vec<String>) -> (String, Source) {
    (
        path.to_owned(),
        Source::new(&format!("what is left of {}", of.path), &format!("[\n{}\n]", entries.join(",\n"))),
    )
}

/// Those of the definitions that have an id or a tag which some file names and nothing else answers to.
fn still_named<'a>(
    left_out: Vec<(&'a Indexed, &'a Entry)>,
    live: &[&Indexed],
) -> Vec<(&'a Indexed, &'a Entry)> {
    if left_out.is_empty() {
        return left_out;
    }
    let words = |text: &str| Vec::from_iter(text.split('"').filter(|word| !word.contains('\n')).map(Id::new));
    let maps =
        MAP_FOLDERS.iter().flat_map(|folder| DataFile::shipped_in(folder)).filter_map(|it| it.read().ok());
    let sources = live.iter().map(|file| file.source.clone()).chain(maps);
    let mut named: BTreeSet<Id> = sources.flat_map(|source| words(&source.text)).collect();
    let entries = live.iter().flat_map(|file| file.entries.iter().map(|entry| (file.top_folder(), entry)));
    let answered: BTreeSet<_> = (entries.filter(|(_, entry)| !entry.is_change))
        .flat_map(|(top_folder, entry)| {
            entry.tags.iter().chain([&entry.id]).map(move |name| (top_folder, name))
        })
        .collect();
    let mut kept = BTreeSet::new();
    while let Some(next) = (0..left_out.len()).filter(|place| !kept.contains(place)).find(|&place| {
        let (file, entry) = left_out[place];
        let mut names = entry.tags.iter().chain([&entry.id]);
        names.any(|name| named.contains(name) && !answered.contains(&(file.top_folder(), name)))
    }) {
        let (file, entry) = left_out[next];
        named.extend(words(file.text(entry.span)).into_iter().filter(|word| !entry.tags.contains(word)));
        kept.insert(next);
    }
    kept.into_iter().map(|place| left_out[place]).collect()
}
