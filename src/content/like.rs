//! `like` and `more`: a definition that says only how it differs from another. They are worked out on the text,
//! so every sort of definition has them.

use super::files::{Outline, Span};

/// Longer than any definition that a person would build up.
pub(super) const LONGEST: usize = 1 << 20;

pub(super) fn whole(text: &str) -> Span {
    Span { start: 0, end: text.len() }
}

/// The fields of a value that has named ones.
fn fields(text: &str) -> Vec<(&str, &str)> {
    let entries = Outline(text).children(whole(text)).into_iter();
    entries
        .map(|entry| (&text[entry.key.range()], &text[entry.value.range()]))
        .filter(|(key, _)| key.starts_with(char::is_alphabetic))
        .collect()
}

pub(super) fn is_record(value: &str) -> bool {
    value.starts_with('(') && !fields(value).is_empty()
}

pub(super) fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.contains(name)
        .then(|| fields(text).into_iter().find(|(key, _)| *key == name))
        .flatten()
        .map(|(_, value)| value)
}

/// `own` with each field that it leaves out taken from `base`, but for those in `withheld`.
pub(super) fn merged(base: &str, own: &str, withheld: &[&str]) -> String {
    let (inherited, own) = (fields(base), fields(own));
    let is_ours = |key: &str| own.iter().any(|(ours, _)| *ours == key);
    let kept = inherited.iter().filter(|(key, _)| !is_ours(key) && !withheld.contains(key));
    let mut all: Vec<(&str, String)> = kept.map(|&(key, value)| (key, value.to_owned())).collect();
    for &(key, value) in own.iter().filter(|(key, _)| !["like", "more"].contains(key)) {
        let old =
            inherited.iter().find(|&&(theirs, old)| theirs == key && is_record(old) && is_record(value));
        all.push((key, old.map_or(value.to_owned(), |(_, old)| merged(old, value, &[]))));
    }
    for (key, extra) in own.iter().filter(|(key, _)| *key == "more").flat_map(|(_, more)| fields(more)) {
        match all.iter_mut().find(|(ours, _)| *ours == key) {
            Some((_, list)) => *list = joined(list, extra),
            None => all.push((key, extra.to_owned())),
        }
    }
    format!("({})", all.iter().map(|(key, value)| format!("{key}: {value},\n")).collect::<String>())
}

/// What is not a list becomes one, which the field's type then refuses.
fn joined(first: &str, second: &str) -> String {
    let elements = |list: &str| match Outline(list).list(whole(list)) {
        Ok(spans) => spans.into_iter().map(|span| format!("{},\n", &list[span.range()])).collect(),
        Err(_) => format!("{list},\n"),
    };
    format!("[{}{}]", elements(first), elements(second))
}
