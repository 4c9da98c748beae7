//! Where two mods disagree. A definition that both give whole is reported as it is loaded.

use std::collections::BTreeMap;

use super::files::{Outline, Reader, Span};
use super::mods::{id_of, needs};
use super::{CONTENT_FOLDERS, Data, DataFile, Diagnostics, Id, Severity, Source, like};

/// Something that only one mod can decide.
struct Claim {
    subject: String,
    span: Span,
}

impl Data {
    /// A warning wherever a mod undoes a lower one that it does not name under `needs`.
    pub(super) fn clashes(&self) -> Diagnostics {
        let (mods, mut found) = (self.mods(), Diagnostics::default());
        if mods.len() < 2 {
            return found;
        }
        let mut decided = BTreeMap::<String, (usize, String)>::new();
        for (index, layer) in mods.iter().enumerate() {
            let (name, beneath) = (layer.name(), needs(layer));
            for file in layer.all_files() {
                let Ok(source) = file.read() else { continue };
                let as_shipped = Self::default().file(&file.path).and_then(|file| file.read().ok());
                let usual: BTreeMap<_, _> =
                    as_shipped.iter().flat_map(|source| decisions(&file, source)).collect();
                let mut reader = Reader::new(&source);
                for Claim { subject, span } in claims(&file, &source) {
                    let value = words(reader.text(span));
                    let loser = decided.get(&subject).filter(|(lower, theirs)| {
                        *lower != index && *theirs != value && !beneath.contains(&id_of(&mods[*lower]))
                    });
                    if let Some(&(lower, _)) = loser {
                        let lower = mods[lower].name();
                        let message =
                            format!("\"{lower}\" and \"{name}\" both {subject}, and \"{name}\" wins");
                        reader.report(Severity::Warning, span, message);
                    }
                    if usual.get(&subject) == Some(&value) {
                        decided.remove(&subject);
                    } else {
                        decided.insert(subject, (index, value));
                    }
                }
                found.append(reader.into_diagnostics());
            }
        }
        found
    }
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn decisions(file: &DataFile, source: &Source) -> Vec<(String, String)> {
    claims(file, source).into_iter().map(|it| (it.subject, words(&source.text[it.span.range()]))).collect()
}

fn claims(file: &DataFile, source: &Source) -> Vec<Claim> {
    let (outline, path) = (Outline(&source.text), file.path.as_str());
    let folder = path.split_once('/').map(|(folder, _)| folder);
    let claim = |subject, span| Claim { subject, span };
    if path == "rules.ron" {
        let rules = settings(outline, source.whole(), "").into_iter();
        return rules.map(|(field, span)| claim(format!("set the rule `{field}`"), span)).collect();
    }
    if file.is_shipped() || folder.is_some_and(|folder| !CONTENT_FOLDERS.contains(&folder)) {
        return vec![claim(format!("have {path}"), source.whole())];
    }
    let key = if folder == Some("floors") { "name" } else { "id" };
    let changes = outline.list(source.whole()).unwrap_or_default().into_iter().filter_map(|span| {
        let named = |field| ron::from_str::<Id>(like::field(&source.text[span.range()], field)?).ok();
        let id = named(key).filter(|id| key == "name" || named("like").as_ref() == Some(id))?;
        let fields = settings(outline, span, "").into_iter();
        let own = fields.filter(|(field, _)| field != key && field != "like" && !field.starts_with("more."));
        Some(own.map(move |(field, span)| claim(format!("set `{field}` of \"{id}\""), span)))
    });
    changes.flatten().collect()
}

/// The fields of a record. Records within it are merged and not replaced, so theirs are given one by one.
fn settings(outline: Outline, record: Span, within: &str) -> Vec<(String, Span)> {
    let fields = outline.children(record).into_iter().flat_map(|entry| {
        let name = format!("{within}{}", &outline.0[entry.key.range()]);
        if like::is_record(&outline.0[entry.value.range()]) {
            settings(outline, entry.value, &format!("{name}."))
        } else {
            vec![(name, entry.value)]
        }
    });
    fields.collect()
}
