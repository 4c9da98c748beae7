//! Actions as short words: `ne` steps north-east, `.` waits, `dash:ne` dashes, `use:0:12:4` aims tool 0.
//!
//! A replay file would pin every monster's every step, and so break with any change to the rules. A list of
//! moves is good for as long as it wins.

use super::Action;
use crate::grid::{Dir, Pos};

const COMPASS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
type Verb = (&'static str, fn(Dir) -> Action);
const VERBS: [Verb; 7] = [
    ("", Action::Step),
    ("dash:", Action::Dash),
    ("peep:", Action::Peep),
    ("close:", Action::Close),
    ("rob:", Action::Rob),
    ("fell:", Action::KnockOut),
    ("haul:", Action::Haul),
];

/// Every action that takes no target, with its word.
fn vocabulary() -> impl Iterator<Item = (String, Action)> {
    let each_way =
        |(verb, action): Verb| Dir::ALL.map(|dir| (format!("{verb}{}", COMPASS[dir as usize]), action(dir)));
    VERBS.into_iter().flat_map(each_way).chain([(".".to_owned(), Action::Wait)])
}

/// `None` for what is no turn of a heist.
fn word(action: Action) -> Option<String> {
    match action {
        Action::Use { slot, target } => Some(format!("use:{slot}:{}:{}", target.x, target.y)),
        _ => vocabulary().find(|&(_, known)| known == action).map(|(word, _)| word),
    }
}

fn action(word: &str) -> Option<Action> {
    match word.split(':').collect::<Vec<_>>()[..] {
        ["use", slot, x, y] => {
            Some(Action::Use { slot: slot.parse().ok()?, target: Pos::new(x.parse().ok()?, y.parse().ok()?) })
        }
        _ => vocabulary().find(|(known, _)| known == word).map(|(_, action)| action),
    }
}

pub fn write(actions: &[Action]) -> String {
    Vec::from_iter(actions.iter().copied().filter_map(word)).join(" ")
}

/// The error is the first word that is no move.
pub fn read(text: &str) -> Result<Vec<Action>, &str> {
    text.split_whitespace().map(|word| action(word).ok_or(word)).collect()
}
