//! From the shipped data and a stack of mods to the one list of files that the loader takes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::index::Indexed;
use super::names::{Rank, Scopes, own_glyphs, own_ids};
use super::{Data, DataFile, clashes, shadowed};
use crate::content::files::{Outline, Scope, nearest};
use crate::content::load::{Scrutiny, load, stem};
use crate::content::{Content, Diagnostics, Id, Severity, Source};

/// Of the redefinitions that are kept apart, so many are each tried again as replacements.
const MOST_RETRIED: usize = 8;

impl Data {
    /// The content, and all that is wrong with it. A mod may have defined an id before the game shipped it, with
    /// another meaning. So a definition that would break the shipped files does not replace theirs.
    pub(super) fn loaded(&self, extra: Option<(String, Source)>) -> (Option<Content>, Diagnostics) {
        let attempt = |apart: &BTreeSet<Id>| {
            let mut told = Diagnostics::default();
            let (files, scopes) = self.stacked(extra.clone(), apart, &mut told);
            let (content, found) = load(&files, Scrutiny::Review);
            told.append(found);
            (content.map(|content| Content { scopes, ..content }), told)
        };
        let first = attempt(&BTreeSet::new());
        let is_shipped = |file: &str| DataFile::shipped(file).is_some();
        if !first.1.iter().any(|it| it.severity == Severity::Error && is_shipped(&it.file)) {
            return first;
        }
        let mut apart = BTreeSet::from_iter(self.mods.iter().flat_map(shadowed::redefined_in_new_files));
        let Some(mut best) = (!apart.is_empty()).then(|| attempt(&apart)).filter(|it| !it.1.has_errors())
        else {
            return first;
        };
        for id in apart.clone().into_iter().take(MOST_RETRIED) {
            let fewer = BTreeSet::from_iter(apart.iter().filter(|&other| *other != id).cloned());
            if let Some(better) = (!fewer.is_empty()).then(|| attempt(&fewer)).filter(|it| !it.1.has_errors())
            {
                (apart, best) = (fewer, better);
            }
        }
        best
    }

    /// The files, from the lowest to the highest, each in its scope. `extra` is one more file of the top mod.
    fn stacked(
        &self,
        extra: Option<(String, Source)>,
        apart: &BTreeSet<Id>,
        told: &mut Diagnostics,
    ) -> (Vec<(String, Source)>, Scopes) {
        if self.mods.is_empty() && extra.is_none() {
            let files = self.definitions().filter_map(|file| Some((file.path.clone(), file.read().ok()?)));
            return (self.with_maps(files.collect(), &Arc::default(), &[]), Scopes::default());
        }
        let mut ranks = Rank::of(&self.mods);
        let mut files: Vec<_> = self.mods.iter().map(|layer| Indexed::of(layer, told)).collect();
        if let Some((path, source)) = extra {
            if files.is_empty() {
                ranks.push(Rank { id: Id::new("mod"), needs: BTreeSet::new() });
                files.push(Vec::new());
            }
            files[ranks.len() - 1].retain(|file| file.path != path);
            files[ranks.len() - 1].push(Indexed::new(&path, source));
        }
        let ids = own_ids(&ranks, &files, apart, told);
        let (usual_glyphs, glyphs) = own_glyphs(&ranks, &files, &ids, told);
        told.append(clashes::clashes(&self.mods, &ranks, &files));

        let shipped = Arc::new(Scope { glyphs: usual_glyphs, ..Scope::default() });
        let maps = self.files_by_mod("maps").1.into_iter().chain(std::iter::repeat_with(BTreeMap::new));
        let owners = self.mods.iter().map(|layer| layer.name()).chain(["mod".to_owned().into()]);
        let scopes: Vec<_> = (owners.zip(ids).zip(maps).zip(glyphs))
            .map(|(((owner, names), maps), glyphs)| Arc::new(Scope { owner, names, maps, glyphs }))
            .collect();

        let within = |scope: &Arc<Scope>, (path, source): (String, Source)| {
            (path, Source { scope: scope.clone(), ..source })
        };
        let [before, after] =
            shadowed::shipped_under(&self.mods, &Vec::from_iter(files.iter().flatten()), apart)
                .map(|files| files.into_iter().map(|file| within(&shipped, file)));
        let own = files.into_iter().zip(&scopes);
        let own =
            own.flat_map(|(files, scope)| files.into_iter().map(|it| within(scope, (it.path, it.source))));
        let files = self.with_maps(before.chain(own).chain(after).collect(), &shipped, &scopes);

        let matters = |scope: &Scope| !scope.names.is_empty() || !scope.glyphs.is_empty();
        let mods = self.mods.iter().map(|layer| layer.path.clone()).zip(scopes).filter(|(_, it)| matters(it));
        (files, Scopes { mods: mods.collect(), shipped: Some(shipped).filter(|scope| matters(scope)) })
    }

    /// Adds the maps that the campaigns among these files play.
    fn with_maps(
        &self,
        mut files: Vec<(String, Source)>,
        shipped: &Arc<Scope>,
        scopes: &[Arc<Scope>],
    ) -> Vec<(String, Source)> {
        let campaigns = files.iter().filter(|(path, _)| path.starts_with("campaigns/"));
        let wanted: BTreeSet<_> =
            campaigns.flat_map(|(_, source)| maps_of(&source.scope.apply(&source.text))).collect();
        let maps: BTreeMap<_, _> = self
            .files_by_mod("maps")
            .0
            .into_iter()
            .map(|(place, file)| (stem(&file.path), (place, file)))
            .collect();
        // In place of one that is missing goes the nearest, for the message to name.
        let near = |map: &Id| nearest(map.as_str(), maps.keys().map(Id::as_str)).map(Id::new);
        let found =
            wanted.into_iter().filter_map(|map| if maps.contains_key(&map) { Some(map) } else { near(&map) });
        for (place, file) in found.collect::<BTreeSet<_>>().iter().map(|map| &maps[map]) {
            let Ok(source) = file.read() else { continue };
            let own = place.filter(|_| !source.is_as_shipped(&file.path)).map(|place| &scopes[place]);
            files.push((file.path.clone(), Source { scope: own.unwrap_or(shipped).clone(), ..source }));
        }
        files
    }
}

/// The maps that a campaign's stages name.
fn maps_of(campaign: &str) -> Vec<Id> {
    let (outline, whole) = (Outline(campaign), crate::content::like::whole(campaign));
    let records = outline.field(whole, "more").map(|more| more.value).into_iter().chain([whole]);
    let stages = records
        .filter_map(|record| outline.field(record, "stages"))
        .flat_map(|it| outline.children(it.value));
    let names = stages.filter_map(|stage| outline.given(outline.field(stage.value, "map")?.value));
    names.filter_map(|name| ron::from_str(&campaign[name.range()]).ok()).collect()
}
