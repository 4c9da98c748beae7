//! The account of what a mod replaces in the shipped game.

use std::collections::BTreeSet;

use super::index::Indexed;
use super::shadowed::is_a_plain_run;
use super::{DataFile, clashes};
use crate::content::{CONTENT_FOLDERS, Diagnostics, Layer};

impl Layer {
    /// A line for each shipped thing that it changes or replaces.
    pub fn replacements(&self) -> Vec<String> {
        let files = Indexed::of(self, &mut Diagnostics::default());
        let defined: BTreeSet<_> = files
            .iter()
            .flat_map(|file| file.entries.iter().map(|entry| (file.top_folder(), &entry.id)))
            .collect();
        let mut lines = Vec::new();
        for file in &files {
            let shipped = Indexed::shipped().iter().find(|shipped| file.replaces(shipped));
            if file.path == "rules.ron" {
                let usual: Vec<_> = shipped.into_iter().flat_map(clashes::rules).collect();
                let changed = clashes::rules(file).into_iter().filter(|rule| !usual.contains(rule));
                let names: Vec<_> = changed.map(|(name, _)| format!("`{name}`")).collect();
                if !names.is_empty() {
                    lines.push(format!("changes the rules {}", names.join(", ")));
                }
            } else if let Some(shipped) = shipped.filter(|_| file.top_folder() != "campaigns") {
                let lost =
                    shipped.entries.iter().filter(|entry| !defined.contains(&(file.top_folder(), &entry.id)));
                let lost: Vec<_> = lost.map(|entry| format!("\"{}\"", entry.id)).collect();
                let lost = if lost.is_empty() {
                    String::new()
                } else {
                    format!(", and leaves out {}", lost.join(", "))
                };
                lines.push(format!("replaces {}{lost}", file.path));
            } else {
                lines.extend(file.entries.iter().filter_map(|entry| {
                    let (shipped, _) = Indexed::find_shipped(file.top_folder(), &entry.id)?;
                    let verb = if entry.is_change { "changes" } else { "replaces" };
                    Some(format!("{verb} \"{}\" of {}", entry.id, shipped.path))
                }));
            }
        }
        let is_redrawn = |file: &DataFile| {
            file.is_shipped()
                && file.path.split_once('/').is_some_and(|(top, _)| !CONTENT_FOLDERS.contains(&top))
                && !file.read().is_ok_and(|source| source.is_as_shipped(&file.path))
        };
        lines.extend(
            self.all_files().into_iter().filter(is_redrawn).map(|file| format!("replaces {}", file.path)),
        );
        if is_a_plain_run(self) {
            lines.push("replaces the generated campaigns with a run of its floors.ron".to_owned());
        }
        lines
    }
}
