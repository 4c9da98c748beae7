//! The valid name that is fewest slips of the finger away.

/// In thousandths. Below this, two names are too unlike for one to be a slip for the other.
const ALIKE: i32 = 500;

pub enum Guess<'a> {
    Likely(&'a str),
    Remote(&'a str),
}

pub fn guess<'a>(written: &str, names: impl IntoIterator<Item = &'a str>) -> Option<Guess<'a>> {
    let brief = |name: &str| name.chars().take(40).flat_map(char::to_lowercase).collect::<String>();
    let written = brief(written);
    let likeness = |name: &str| {
        let name = brief(name);
        let shares_word = name.split([' ', '_', '-']).any(|word| written.split(' ').any(|own| own == word));
        let score = strsim::normalized_damerau_levenshtein(&written, &name) + f64::from(shares_word) / 4.0;
        (score * 1000.0) as i32
    };
    let name = names.into_iter().min_by_key(|name| -likeness(name))?;
    Some(if likeness(name) > ALIKE { Guess::Likely(name) } else { Guess::Remote(name) })
}

pub fn nearest<'a>(written: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    guess(written, names).map(|(Guess::Likely(name) | Guess::Remote(name))| name)
}

/// Advice on a field or variant that does not exist.
pub(super) fn choices(written: &str, names: &[&str]) -> String {
    match guess(written, names.iter().copied()) {
        Some(Guess::Likely(name)) if names.len() == 1 => format!("did you mean `{name}`?"),
        Some(Guess::Likely(name)) => format!("did you mean `{name}`? The choices: {}", names.join(", ")),
        Some(Guess::Remote(_)) => format!("the choices: {}", names.join(", ")),
        None => "nothing belongs here".to_owned(),
    }
}
