//! A mod's definitions as far as they load, and what can be judged against them.

use std::sync::Arc;

use super::floors::unplayable_floors;
use super::rooms::unplayable_rooms;
use super::{Checked, CheckedMap, review_for};
use crate::content::{Content, Data, Diagnostic, Diagnostics, Id, Layer, MAP_FOLDERS, Severity, Source};
use crate::lab::Scene;

#[derive(Clone)]
pub struct Loaded {
    pub content: Option<Arc<Content>>,
    /// No turn can be played on definitions that have mistakes.
    pub is_sound: bool,
}

impl Loaded {
    pub fn of(data: &Data, diagnostics: &mut Diagnostics) -> Self {
        if data.mods().is_empty() {
            return Self { content: Some(Content::shipped()), is_sound: true };
        }
        let (content, found) = data.check(None);
        let is_sound = !found.has_errors();
        diagnostics.append(found);
        Self { content: content.map(Arc::new), is_sound }
    }

    /// With all that one mod's author should hear: not the warnings that the other mods earn without it.
    pub(super) fn for_author(data: &Data, layer: &Layer, diagnostics: &mut Diagnostics) -> Self {
        let (loaded, mut found) = Self::played(data);
        if data.mods().len() > 1 && found.count(Severity::Warning) > 0 {
            let (_, old) = Self::played(&data.without(layer));
            found.retain(|it| it.severity == Severity::Error || old.iter().all(|old| old != it));
        }
        diagnostics.append(found);
        if let Some(content) = loaded.sound() {
            diagnostics.append(data.unused(layer, content));
        }
        loaded
    }

    /// With the faults of the maps, rooms and floors that the definitions make.
    fn played(data: &Data) -> (Self, Diagnostics) {
        let mut found = Diagnostics::default();
        let loaded = Self::of(data, &mut found);
        if let Some(content) = loaded.sound() {
            found.append(spoiled_maps(data, content));
            found.append(unplayable_rooms(data, content));
            found.append(unplayable_floors(data, content));
        }
        (loaded, found)
    }

    fn sound(&self) -> Option<&Content> {
        self.content.as_deref().filter(|_| self.is_sound)
    }

    pub(super) fn review_scene(&self, source: &Source) -> Diagnostics {
        self.content.as_ref().and_then(|content| Scene::read(source, content).err()).unwrap_or_default()
    }

    pub fn review_map(&self, source: Source, commands: &[&str]) -> Checked {
        let Some(content) = self.content.clone() else { return Checked::default() };
        let (blueprint, diagnostics) = if self.is_sound {
            review_for(&source, &content, commands)
        } else {
            (None, source.playable_map(&content).err().unwrap_or_default())
        };
        let blueprint = blueprint.filter(|_| !diagnostics.has_errors());
        let map = blueprint.map(|blueprint| CheckedMap { source, blueprint, content });
        Checked { diagnostics, map, ..Checked::default() }
    }
}

/// The shipped maps that a mod's definitions leave unplayable.
fn spoiled_maps(data: &Data, content: &Content) -> Diagnostics {
    let shipped = MAP_FOLDERS.iter().flat_map(|folder| data.files(folder)).filter(|file| !file.is_modded());
    // One in a folder of its own is played only in its campaign, which the mod may have replaced.
    let is_played = |map: &Id| !map.as_str().contains('/') || content.maps.contains_key(map);
    let shipped = shipped.filter(|file| is_played(&file.id()));
    let mistakes =
        shipped.filter_map(|file| file.read().and_then(|source| source.playable_map(content)).err());
    let first =
        mistakes.filter_map(|found| found.iter().find(|found| found.severity == Severity::Error).cloned());
    let warn = |mistake: Diagnostic| Diagnostic {
        severity: Severity::Warning,
        message: format!("the mod spoils this shipped map: {}", mistake.message),
        ..mistake
    };
    first.map(warn).collect()
}
