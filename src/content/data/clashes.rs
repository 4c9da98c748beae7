//! Where two mods disagree about something that only one can decide.

use std::collections::BTreeMap;

use super::index::Indexed;
use super::names::Rank;
use crate::content::files::{Outline, Reader, Span};
use crate::content::{Diagnostics, Layer, MAP_FOLDERS, Severity, like};

/// A mod's say on one subject.
struct Claim {
    /// Such as `"guard"` or `the rules`.
    subject: String,
    /// With none, it decides the whole.
    field: Option<String>,
    span: Span,
    /// It says just what the shipped file does.
    is_usual: bool,
}

/// A warning wherever a mod undoes a lower one that it does not need.
pub fn clashes(mods: &[Layer], ranks: &[Rank], files: &[Vec<Indexed>]) -> Diagnostics {
    let mut found = Diagnostics::default();
    if mods.len() < 2 {
        return found;
    }
    let mut decided = BTreeMap::<(String, String), BTreeMap<Option<String>, (usize, String)>>::new();
    for (place, layer) in mods.iter().enumerate() {
        let (name, redrawn) = (layer.name(), redrawn(layer));
        for file in files[place].iter().chain(&redrawn) {
            let mut reader = Reader::new(&file.source);
            for Claim { subject, field, span, is_usual } in claims(file) {
                let value = words(file.text(span));
                let earlier = decided.entry((file.top_folder().to_owned(), subject.clone())).or_default();
                let loser = earlier.iter().find(|&(theirs, (lower, said))| {
                    (field.is_none() || field == *theirs)
                        && *said != value
                        && *lower != place
                        && !ranks[place].needs.contains(lower)
                });
                if let Some((theirs, &(lower, _))) = loser {
                    let lower = mods[lower].name();
                    let message = match (theirs, &field) {
                        (_, Some(field)) => {
                            format!("\"{lower}\" and \"{name}\" both set `{field}` of {subject}")
                        }
                        (None, None) => format!("\"{lower}\" and \"{name}\" both replace {subject}"),
                        (Some(_), None) => {
                            format!("\"{lower}\" changes {subject}, which \"{name}\" replaces")
                        }
                    };
                    reader.report(Severity::Warning, span, format!("{message}, and \"{name}\" wins"));
                }
                earlier.retain(|theirs, _| field.is_some() && field != *theirs);
                earlier.extend((!is_usual).then_some((field, (place, value))));
            }
            found.append(reader.into_diagnostics());
        }
    }
    found
}

/// The shipped maps and scenes that a mod replaces.
fn redrawn(layer: &Layer) -> Vec<Indexed> {
    let files = MAP_FOLDERS.iter().chain(&["scenes"]).flat_map(|folder| layer.files(folder));
    let read = files.filter(|file| file.is_shipped()).filter_map(|file| Some((file.read().ok()?, file.path)));
    read.filter(|(source, path)| !source.is_as_shipped(path))
        .map(|(source, path)| Indexed::new(&path, source))
        .collect()
}

fn claims(file: &Indexed) -> Vec<Claim> {
    let (outline, whole) = (Outline(&file.source.text), file.source.whole());
    if file.path == "rules.ron" {
        let usual: Vec<_> =
            Indexed::shipped().iter().filter(|it| it.path == file.path).flat_map(rules).collect();
        let claim = |(field, span): (String, _)| Claim {
            subject: "the rules".to_owned(),
            is_usual: usual.contains(&(field.clone(), words(file.text(span)))),
            field: Some(field),
            span,
        };
        return settings(outline, whole, "").into_iter().map(claim).collect();
    }
    if MAP_FOLDERS.contains(&file.top_folder()) || file.top_folder() == "scenes" {
        return vec![Claim { subject: file.path.clone(), field: None, span: whole, is_usual: false }];
    }
    let mut claims = Vec::new();
    for entry in &file.entries {
        let subject = format!("\"{}\"", entry.id);
        if entry.is_change {
            let fields = settings(outline, entry.span, "").into_iter();
            for (field, span) in fields.filter(|(field, span)| field != "like" && *span != entry.site) {
                // Additions never undo each other, but a replacement undoes them.
                let field =
                    if field.starts_with("more.") { format!("{field} {}", file.source.name) } else { field };
                claims.push(Claim { subject: subject.clone(), field: Some(field), span, is_usual: false });
            }
        } else if let Some((shipped, usual)) = Indexed::find_shipped(file.top_folder(), &entry.id) {
            let is_usual = words(shipped.text(usual.span)) == words(file.text(entry.span));
            claims.push(Claim { subject, field: None, span: entry.span, is_usual });
        }
    }
    claims
}

pub fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each rule that a `rules.ron` sets, with its value.
pub fn rules(file: &Indexed) -> Vec<(String, String)> {
    let settings = settings(Outline(&file.source.text), file.source.whole(), "").into_iter();
    settings.map(|(name, span)| (name, words(file.text(span)))).collect()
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
