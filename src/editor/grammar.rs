//! What may be written where in a mission, and how it is said in words. The editor's lists, questions and
//! sentences all come from its tables.

mod tables;

use tables::*;

use crate::content::script::Name;

/// What one value of a map's file can be.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Name(Name),
    /// The name under which a place is listed.
    PlaceName,
    /// Says why a number is out of range.
    Number(fn(i64) -> Result<(), String>),
    Line,
    Prose,
    Cell,
    Round,
    Area,
    List(&'static Slot),
    Places,
    // These have forms.
    When,
    Condition,
    Consequence,
    Goal,
    Facing,
    State,
    Repeat,
    // These have fields.
    Map,
    Place,
    Trigger,
    Monster,
    Sent,
    Bonus,
    Hint,
}

/// One variant of an enum.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub name: &'static str,
    /// Has a pair of braces for each slot, round what the slot is called.
    pub words: &'static str,
    pub slots: &'static [Slot],
    pub about: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    /// Its share of the sentence, with `{}` for the value.
    pub words: &'static str,
    pub slot: Slot,
    /// What leaving it out means, if it may be left out.
    pub left_out: Option<&'static str>,
    pub about: &'static str,
}

impl Slot {
    pub fn forms(self) -> &'static [Form] {
        match self {
            Self::When => WHENS,
            Self::Condition => CONDITIONS,
            Self::Consequence => CONSEQUENCES,
            Self::Goal => GOALS,
            Self::Facing => FACINGS,
            Self::State => STATES,
            Self::Repeat => REPEATS,
            _ => &[],
        }
    }

    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Map => MAP,
            Self::Place => PLACE_FIELDS,
            Self::Trigger => TRIGGER,
            Self::Monster => MONSTER_FIELDS,
            Self::Sent => SENT,
            Self::Bonus => BONUS,
            Self::Hint => HINT,
            _ => &[],
        }
    }

    pub fn field(self, name: &str) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.name == name)
    }

    /// What it is a list of.
    pub fn element(self) -> Option<Self> {
        match self {
            Self::List(element) => Some(*element),
            Self::Places => Some(Self::Place),
            _ => None,
        }
    }

    /// Whether it has parts that are changed one at a time.
    pub fn is_compound(self) -> bool {
        self.element().is_some() || !self.fields().is_empty()
    }

    /// What one is called.
    pub fn noun(self) -> String {
        match self {
            Self::Name(Name::Defined(sort)) => return sort.to_string(),
            Self::Name(Name::Place | Name::Spot) | Self::Place | Self::Places => "place",
            Self::Name(Name::Monster) | Self::Monster | Self::Sent => "monster",
            Self::Name(Name::NewMonster) | Self::PlaceName => "name",
            Self::Name(Name::CounterRead | Name::CounterWritten) => "counter",
            Self::Number(_) => "number",
            Self::Line | Self::Prose => "text",
            Self::Cell => "cell",
            Self::Round => "round",
            Self::Area => "cells",
            Self::List(element) => return element.noun(),
            Self::When => "event",
            Self::Condition => "condition",
            Self::Consequence => "consequence",
            Self::Goal => "goal",
            Self::Facing => "direction",
            Self::State => "state",
            Self::Repeat => "how often",
            Self::Map => "map",
            Self::Trigger => "trigger",
            Self::Bonus => "bonus",
            Self::Hint => "hint",
        }
        .to_owned()
    }
}

impl Form {
    /// A condition in the words that say it is not so.
    pub fn denied(self) -> Option<Self> {
        DENIALS.iter().find(|(name, _)| *name == self.name).map(|&(_, words)| Self { words, ..self })
    }

    /// Its words in pieces: each run of plain words, and what the slot after it is called.
    pub fn pieces(&self) -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
        let split = |piece: &'static str| piece.split_once('{').map(|(words, slot)| (words, Some(slot)));
        self.words.split('}').map(move |piece| split(piece).unwrap_or((piece, None)))
    }
}
