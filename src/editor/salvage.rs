//! As much of a mod as can be played, so that a mistake elsewhere in it never keeps the editor shut.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::splice::{self, Splicer};
use crate::content::files::Outline;
use crate::content::{CONTENT_FOLDERS, Content, Data, Diagnostic, Severity, Source};

/// Leaving one definition out can spoil another that names it. This many such steps are followed.
const MOST_ROUNDS: usize = 8;

/// The content without the definitions that have errors, and the first of those errors.
pub fn salvaged(data: &Data) -> (Arc<Content>, Option<Diagnostic>) {
    let (mut data, mut first) = (data.clone(), None);
    for _ in 0..MOST_ROUNDS {
        let (content, found) = data.check(None);
        let errors: Vec<_> = found.iter().filter(|mistake| mistake.severity == Severity::Error).collect();
        first = first.or(errors.first().map(|&error| error.clone()));
        let mut by_file = BTreeMap::<&str, Vec<&Diagnostic>>::new();
        for error in errors.into_iter().filter(|error| spoils_a_map(Path::new(&error.file))) {
            by_file.entry(&error.file).or_default().push(error);
        }
        if let Some(content) = content.filter(|_| by_file.is_empty()) {
            return (Arc::new(content), first);
        }
        for (file, errors) in by_file {
            if let (Ok(source), Ok(path)) = (data.read(Path::new(file)), std::path::absolute(file)) {
                data = data.with_unsaved(&path, without(&source, &errors).into());
            }
        }
    }
    (Content::shipped(), first)
}

/// A lone map is played without any campaign, other map or manifest.
fn spoils_a_map(file: &Path) -> bool {
    let is_in =
        |folder: &&str| *folder != "campaigns" && file.parent().is_some_and(|own| own.ends_with(folder));
    CONTENT_FOLDERS.iter().any(is_in) || file.ends_with("rules.ron")
}

fn without(source: &Source, errors: &[&Diagnostic]) -> String {
    let definitions = Outline(&source.text).list(source.whole()).unwrap_or_default();
    let holder = |error: &&Diagnostic| {
        let at = error.place.as_ref()?.span.start;
        definitions.iter().find(|definition| (definition.start..=definition.end).contains(&at))
    };
    match errors.iter().map(holder).collect::<Option<Vec<_>>>() {
        Some(faulty) => {
            let cuts = faulty.into_iter().flat_map(|&span| Splicer(&source.text).remove(span));
            splice::apply(&source.text, cuts.collect())
        }
        None if source.name.ends_with("rules.ron") => "()".to_owned(),
        None => "[]".to_owned(),
    }
}
