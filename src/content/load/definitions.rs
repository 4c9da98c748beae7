//! Reads a folder's lists of definitions, filling in each from the one that it is like.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::{Defined, Loader, Origin};
use crate::content::files::{Outline, Scope, nearest};
use crate::content::{Campaign, Catalog, Definition, Id, Severity, like};

/// The most definitions that may each be like a later one.
const MOST_WAITING: usize = 256;

impl Loader<'_> {
    /// The lists of definitions in a folder.
    pub(super) fn folder<T: Definition + DeserializeOwned>(&mut self, folder: &str) -> Defined<T> {
        let mut defined = Defined { catalog: Catalog::default(), origins: Vec::new() };
        for (origin, definition) in self.definitions(folder, "id", BTreeMap::new()) {
            self.define(&mut defined, origin, definition);
        }
        defined
    }

    /// All that a folder's files define. `key` is the field that names each, and `texts` are those defined already.
    pub(super) fn definitions<T: DeserializeOwned>(
        &mut self,
        folder: &str,
        key: &str,
        mut texts: BTreeMap<Id, String>,
    ) -> Vec<(Origin, T)> {
        let mut waiting = Vec::new();
        for file in self.files_in(folder) {
            let reader = &mut self.readers[file];
            let elements = reader.list(self.files[file].1.whole(), Catalog::<Campaign>::MOST, "definitions");
            self.lost_file |= reader.errors() > 0;
            waiting.extend(elements.into_iter().map(|span| Origin { file, span }));
        }
        let id_of = |origin: &Origin| named(&self.readers[origin.file].scoped(origin.span), key);
        let waiting = waiting.into_iter().map(|origin| (origin, id_of(&origin))).collect();
        self.inherited(waiting, folder, &[key, "glyph"], &mut texts)
    }

    /// Reads these definitions, each under its name. One that is like another does not take its `personal` fields.
    pub(super) fn inherited<T: DeserializeOwned>(
        &mut self,
        mut waiting: Vec<(Origin, Option<Id>)>,
        folder: &str,
        personal: &[&str],
        texts: &mut BTreeMap<Id, String>,
    ) -> Vec<(Origin, T)> {
        let mut found = Vec::new();
        // One that is like a later one waits for the next round.
        loop {
            let before = waiting.len();
            waiting.retain(|(origin, id)| {
                let reader = &mut self.readers[origin.file];
                let own =
                    without_local_glyph(reader.scoped(origin.span), &self.files[origin.file].1.scope, id);
                let model = named(&own, "like");
                let text = match model.as_ref().map(|model| texts.get(model)) {
                    None => own,
                    Some(None) => return true,
                    Some(Some(base)) if base.len() > like::LONGEST => {
                        reader.error(origin.span, "what this is like is over 1 MiB long");
                        return false;
                    }
                    Some(Some(base)) => {
                        like::merged(base, &own, if model == *id { &[] } else { personal }).into()
                    }
                };
                let definition = match &text {
                    Cow::Borrowed(_) => reader.value(origin.span),
                    Cow::Owned(text) => reader.inheriting(origin.span, text),
                };
                match definition {
                    Some(definition) => {
                        texts.extend(id.clone().map(|id| (id, text.into_owned())));
                        found.push((*origin, definition));
                    }
                    None => self.broken.extend(id.clone()),
                }
                false
            });
            if waiting.len() == before || waiting.len() > MOST_WAITING {
                break;
            }
        }
        let model_of = |origin: &Origin| named(&self.readers[origin.file].scoped(origin.span), "like");
        let waiting: Vec<_> =
            waiting.into_iter().map(|(at, id)| (model_of(&at).unwrap_or_default(), at, id)).collect();
        let models = waiting.iter().filter_map(|(model, _, id)| Some((id.as_ref()?, model)));
        let models: BTreeMap<_, _> = models.filter(|(id, model)| id != model).collect();
        for (model, origin, id) in &waiting {
            let reader = &mut self.readers[origin.file];
            let site = reader.outline().site(origin.span, "like");
            let line = std::iter::successors(Some(model), |id| models.get(id).copied());
            if line.take(MOST_WAITING).any(|other| Some(other) == id.as_ref() && other != model) {
                reader.error(site, "this leads round in a circle");
            } else if !self.lost_file && !self.broken.contains(model) {
                let meant = nearest(model.as_str(), texts.keys().map(Id::as_str)).unwrap_or_default();
                let message = format!("nothing in `{folder}` is called \"{model}\"");
                reader.error(site, message).help(format!("did you mean \"{meant}\"?"));
            }
            self.broken.extend(id.clone());
        }
        found
    }

    pub(super) fn define<T: Definition>(&mut self, defined: &mut Defined<T>, origin: Origin, definition: T) {
        let reader = &mut self.readers[origin.file];
        let outline = reader.outline();
        let id_span = || outline.site(origin.span, "id");

        let id = definition.id().clone();
        if id.as_str().is_empty() {
            reader.error(id_span(), "an id cannot be empty");
            return;
        }
        match defined.catalog.define(definition).map(|kind| defined.origins.get_mut(kind.index())) {
            None => _ = reader.error(origin.span, format!("more than {} of one sort", Catalog::<T>::MOST)),
            Some(None) => defined.origins.push(origin),
            Some(Some(earlier)) => {
                let earlier = std::mem::replace(earlier, origin).file;
                let source = &self.files[earlier].1;
                let is_a_change = named(&reader.scoped(origin.span), "like").as_ref() == Some(&id);
                let message = if is_a_change {
                    return;
                } else if earlier == origin.file {
                    format!("\"{id}\" is defined twice in this file, and this one wins")
                } else if source.scope.is_shipped() || source.scope != self.files[origin.file].1.scope {
                    return;
                } else {
                    format!("\"{id}\" is also defined in {}, and this one wins", source.name)
                };
                reader.report(Severity::Warning, id_span(), message);
            }
        }
    }
}

fn named(text: &str, field: &str) -> Option<Id> {
    ron::from_str(like::field(text, field)?).ok()
}

/// A glyph that stands for a thing only in its own mod's files is not the thing's standard one.
fn without_local_glyph<'t>(text: Cow<'t, str>, scope: &Scope, id: &Option<Id>) -> Cow<'t, str> {
    let is_local = |written: &str| {
        let written = Outline(written).given(like::whole(written)).map_or("", |span| &written[span.range()]);
        ron::from_str(written)
            .is_ok_and(|glyph: char| id.is_some() && scope.glyphs.get(&glyph) == id.as_ref())
    };
    if !scope.glyphs.is_empty() && like::field(&text, "glyph").is_some_and(is_local) {
        return like::merged(&text, "()", &["glyph"]).into();
    }
    text
}
