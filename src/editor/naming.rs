//! The names of places, monsters and counters: where they are given, and changing every mention of one.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::grammar::Slot;
use super::node::Node;
use super::splice::Splice;
use crate::content::map::quoted;
use crate::content::script::{Known, Name};
use crate::content::{Id, Sort};
use crate::grid::Pos;

/// Each of these has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Named {
    Place,
    Monster,
    Counter,
}

pub(super) struct Renaming {
    pub named: Named,
    pub old: Id,
    pub new: Id,
}

impl Named {
    pub fn fills(self, slot: Slot) -> bool {
        matches!(
            (self, slot),
            (Self::Place, Slot::PlaceName | Slot::Name(Name::Place | Name::Spot))
                | (Self::Monster, Slot::Name(Name::Monster | Name::NewMonster | Name::Spot))
                | (Self::Counter, Slot::Name(Name::CounterRead | Name::CounterWritten))
        )
    }
}

pub(super) fn renamed(within: &Node, renamings: &[Renaming]) -> Vec<Splice> {
    let splice = |node: &Node| {
        let fits = |it: &&Renaming| it.named.fills(node.slot) && node.value().as_ref() == Some(&it.old);
        Some(Splice::replace(node.span, quoted(renamings.iter().find(fits)?.new.as_str())))
    };
    within.descendants().iter().filter_map(splice).collect()
}

/// The names given to monsters in this value, each with its post if it has one.
pub(super) fn named_monsters(within: &Node) -> Vec<(Id, Option<Pos>)> {
    let monsters =
        within.descendants().into_iter().filter(|it| matches!(it.slot, Slot::Monster | Slot::Sent));
    monsters
        .filter_map(|it| Some((it.field("name")?.value()?, it.field("at").and_then(|at| at.value()))))
        .collect()
}

/// The name itself if it is free, or else the first that is of `gate 2`, `gate 3` and so on.
pub(super) fn claim(name: &Id, taken: &mut BTreeSet<Id>) -> Id {
    let numbered = name.as_str().rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(name.as_str(), |(stem, _)| stem);
    let mut free = name.clone();
    for number in 2.. {
        if taken.insert(free.clone()) {
            break;
        }
        free = Id::new(&format!("{stem} {number}"));
    }
    free
}

impl Draft {
    /// The names that something new must not have.
    pub fn taken(&self, named: Named) -> BTreeSet<Id> {
        let mut known = Known::on_map(&self.map.blueprint, &self.content);
        match named {
            Named::Place => known.places,
            Named::Monster => {
                known.monsters.extend(self.content.names(Sort::Monster).into_iter().map(Id::new));
                known.monsters
            }
            Named::Counter => {
                let mut own = Known::default();
                own.learn(self.map.blueprint.script.triggers.iter().cloned());
                own.counters
            }
        }
    }
}
