//! Reads a folder's lists of definitions, filling in each from the one that it is like.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::{Defined, Loader, Origin};
use crate::content::files::nearest;
use crate::content::{Campaign, Catalog, Data, Definition, Id, Severity, like};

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
        let named = |text: &str, field| ron::from_str::<Id>(like::field(text, field)?).ok();
        let mut found = Vec::new();
        // One that is like a later one waits for the next round.
        loop {
            let before = waiting.len();
            waiting.retain(|&origin| {
                let reader = &mut self.readers[origin.file];
                let own = reader.text(origin.span);
                let (id, model) = (named(own, key), named(own, "like"));
                let (text, definition) = match model.as_ref().map(|model| texts.get(model)) {
                    None => (own.to_owned(), reader.value(origin.span)),
                    Some(None) => return true,
                    Some(Some(base)) if base.len() > like::LONGEST => {
                        reader.error(origin.span, "what this is like is over 1 MiB long");
                        return false;
                    }
                    Some(Some(base)) => {
                        let text = like::merged(base, own, &[key, if model == id { key } else { "glyph" }]);
                        let definition = reader.inheriting(origin.span, &text);
                        (text, definition)
                    }
                };
                match definition {
                    Some(definition) => {
                        texts.extend(id.map(|id| (id, text)));
                        found.push((origin, definition));
                    }
                    None => self.broken.extend(id),
                }
                false
            });
            if waiting.len() == before || waiting.len() > MOST_WAITING {
                break;
            }
        }
        let model_of = |origin: &Origin| {
            let own = self.readers[origin.file].text(origin.span);
            named(own, key).zip(named(own, "like")).filter(|(id, model)| id != model)
        };
        let models: BTreeMap<Id, Id> = waiting.iter().filter_map(model_of).collect();
        for origin in waiting {
            let reader = &mut self.readers[origin.file];
            let own = reader.text(origin.span);
            let model = named(own, "like").unwrap_or_default();
            let line = std::iter::successors(Some(&model), |id| models.get(*id));
            if line.take(MOST_WAITING).any(|id| Some(id) == named(own, key).as_ref() && *id != model) {
                reader.error(reader.outline().site(origin.span, "like"), "this leads round in a circle");
            } else if !self.lost_file && !self.broken.contains(&model) {
                let meant = nearest(model.as_str(), texts.keys().map(Id::as_str)).unwrap_or_default();
                reader.error(reader.outline().site(origin.span, "like"), format!("nothing in `{folder}` is called \"{model}\"")).help(format!("did you mean \"{meant}\"? A file with the name of a shipped one replaces all that it defines"));
            }
            self.broken.extend(named(own, key));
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
                let (path, source) = &self.files[earlier];
                let is_a_change = like::field(reader.text(origin.span), "like")
                    .is_some_and(|model| ron::from_str(model).ok() == Some(id.clone()));
                let message = if is_a_change {
                    return;
                } else if earlier == origin.file {
                    format!("\"{id}\" is defined twice in this file, and this one wins")
                } else if Data::is_as_shipped(path, source) {
                    return;
                } else {
                    format!("\"{id}\" is also defined in {}, and this one wins", source.name)
                };
                reader.report(Severity::Warning, id_span(), message);
            }
        }
    }
}
