//! Moves the cells that a text names. It goes by form and not by field, so whatever a map can say of a cell
//! comes along: posts, rounds, hints, places and the cells in triggers.

use super::splice::{self, Splice, Splicer};
use super::{Node, Placement, Slot};
use crate::content::files::{Entry, Outline, Span};
use crate::content::{Content, Id, parse_ron};
use crate::grid::{Area, Dir, Pos};

/// Takes what is in one area to another.
#[derive(Clone, Copy)]
pub(super) struct Relocation<'a> {
    pub from: Area,
    pub to: Placement,
    pub content: &'a Content,
    /// The names of the monsters that come along, which a trigger may tell to face some way.
    pub monsters: &'a [Id],
}

/// The cell that this value is, if it is one.
pub(super) fn cell(text: &str, value: Span) -> Option<Pos> {
    let written = &text[value.range()];
    written.starts_with('(').then(|| parse_ron("", written).ok())?
}

pub(super) fn all_of(text: &str) -> Span {
    Span { start: 0, end: text.len() }
}

impl Relocation<'_> {
    pub fn cell(self, at: Pos) -> Pos {
        if self.from.contains(at) { self.to.cell(self.from.size, at - self.from.corner) } else { at }
    }

    pub fn rewrite(self, value: &str) -> String {
        splice::apply(value, self.splices(value, all_of(value)))
    }

    pub fn splices(self, text: &str, value: Span) -> Vec<Splice> {
        let value = Outline(text).given(value).unwrap_or(value);
        if let Some(at) = cell(text, value) {
            let to = Some(self.cell(at)).filter(|&to| to != at);
            return Vec::from_iter(to.map(|to| Splice::replace(value, to.to_string())));
        }
        let parts = Outline(text).children(value);
        let mut splices: Vec<_> = parts.iter().flat_map(|part| self.splices(text, part.value)).collect();
        if let Some(facing) = self.new_facing(text, value) {
            splices.extend(Splicer(text).set_field(&parts, "facing", Some(format!("{facing:?}"))));
        }
        splices.extend(self.turned_order(text, value, &parts));
        splices
    }

    fn turned_order(self, text: &str, value: Span, parts: &[Entry]) -> Option<Splice> {
        let [name, facing] = parts else { return None };
        let form = Node::lone(&text[value.range()], Slot::Consequence).form()?;
        let name: Id = parse_ron("", &text[name.value.range()]).ok()?;
        let old: Dir = parse_ron("", &text[facing.value.range()]).ok()?;
        (matches!(form.slots, [_, Slot::Facing]) && self.monsters.contains(&name))
            .then(|| Splice::replace(facing.value, format!("{:?}", self.to.facing(old))))
    }

    /// If this is a monster that comes along and must turn.
    fn new_facing(self, text: &str, value: Span) -> Option<Dir> {
        let field = |name| Outline(text).field(value, name).map(|field| field.value);
        cell(text, field("at")?).filter(|&at| self.from.contains(at))?;
        self.content.monsters.find(&parse_ron::<Id>("", &text[field("kind")?.range()]).ok()?)?;
        let written =
            field("facing").and_then(|facing| parse_ron::<Option<Dir>>("", &text[facing.range()]).ok()?);
        let facing = written.unwrap_or(Dir::South);
        Some(self.to.facing(facing)).filter(|&turned| turned != facing)
    }
}
