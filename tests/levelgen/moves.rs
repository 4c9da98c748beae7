//! Actions as short words: `ne` steps north-east, `.` waits, `dash:ne` dashes, `use:0:12:4` aims tool 0.
//!
//! A replay file would pin every monster's every step, and so break with any change to the rules. A list of
//! moves is good for as long as it wins.

use duskwalk::game::Action;
use duskwalk::grid::{Dir, Pos};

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

fn word(action: Action) -> String {
    match action {
        Action::Use { slot, target } => format!("use:{slot}:{}:{}", target.x, target.y),
        _ => vocabulary().find(|&(_, known)| known == action).expect("a heist needs no other action").0,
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
    actions
        .chunks(30)
        .map(|line| line.iter().copied().map(word).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

pub fn read(text: &str) -> Option<Vec<Action>> {
    text.split_whitespace().map(action).collect()
}
