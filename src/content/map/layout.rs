//! Where the parts of a map stand in its file, for messages and for the editor.

use super::Thing;
use crate::content::Blueprint;
use crate::content::files::{Entry, Outline, Span};
use crate::grid::Pos;

/// The part of a blueprint that a finding is about. Numbers index the blueprint's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Rows,
    Answer,
    Cell(Pos),
    Item(usize),
    Monster(usize),
    Waypoint { monster: usize, index: usize },
    Goal(usize),
    Hint(usize),
    Bonus(usize),
    Trigger(usize),
}

/// The lists run beside the blueprint's. Each span is a list's element, or a glyph in the rows.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub fields: Vec<Entry>,
    /// Each row's string, with its quotes.
    pub rows: Vec<Span>,
    pub lights: Vec<Span>,
    pub items: Vec<Span>,
    pub monsters: Vec<Span>,
    pub goals: Vec<Span>,
    pub hints: Vec<Span>,
    pub bonuses: Vec<Span>,
    pub triggers: Vec<Span>,
    pub start: Option<Span>,
    /// What is written where it cannot be, and so is not in the blueprint.
    pub misplaced: Vec<(Pos, Thing, Span)>,
}

impl Subject {
    pub fn cell(self, blueprint: &Blueprint) -> Option<Pos> {
        match self {
            Self::Rows | Self::Answer | Self::Goal(_) | Self::Bonus(_) | Self::Trigger(_) => None,
            Self::Cell(at) => Some(at),
            Self::Hint(hint) => Some(blueprint.hints[hint].at),
            Self::Item(item) => Some(blueprint.items[item].0),
            Self::Monster(monster) => Some(blueprint.monsters[monster].at),
            Self::Waypoint { monster, index } => Some(blueprint.monsters[monster].patrol[index]),
        }
    }
}

impl Layout {
    pub fn field(&self, name: &str, outline: Outline<'_>) -> Option<Entry> {
        self.fields.iter().copied().find(|field| &outline.0[field.key.range()] == name)
    }

    /// The glyph of a cell, or its whole row if escapes make the columns uncertain.
    pub fn glyph(&self, at: Pos, outline: Outline<'_>) -> Span {
        let row = self.rows[at.y as usize];
        let literal = &outline.0[row.range()];
        let glyphs = literal.char_indices().skip_while(|&(_, c)| c != '"').skip(1);
        match glyphs.take_while(|&(_, c)| c != '\\').nth(at.x as usize) {
            Some((index, glyph)) => {
                Span { start: row.start + index, end: row.start + index + glyph.len_utf8() }
            }
            None => row,
        }
    }

    /// Whether a light, item or monster is a glyph in the rows, and not an element of a list.
    pub fn is_drawn(&self, thing: Span) -> bool {
        self.rows
            .first()
            .zip(self.rows.last())
            .is_some_and(|(top, bottom)| top.to(*bottom).range().contains(&thing.start))
    }

    pub(super) fn locate(&self, subject: Subject, outline: Outline<'_>) -> Span {
        let place = |thing: Span| if self.is_drawn(thing) { thing } else { outline.site(thing, "at") };
        match subject {
            Subject::Rows => self.field("rows", outline).map(|rows| rows.key).unwrap_or_default(),
            Subject::Answer => self.field("answer", outline).map(|answer| answer.key).unwrap_or_default(),
            Subject::Cell(at) => self.glyph(at, outline),
            Subject::Item(item) => place(self.items[item]),
            Subject::Monster(monster) => place(self.monsters[monster]),
            Subject::Waypoint { monster, index } => {
                let patrol = outline.site(self.monsters[monster], "patrol");
                outline.children(patrol).get(index).map_or(patrol, |waypoint| waypoint.value)
            }
            Subject::Goal(goal) => self.goals[goal],
            Subject::Bonus(bonus) => self.bonuses[bonus],
            Subject::Trigger(trigger) => self.triggers[trigger],
            Subject::Hint(hint) => outline.site(self.hints[hint], "text"),
        }
    }
}
