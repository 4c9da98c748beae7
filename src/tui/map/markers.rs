//! The goals, and pointers to what the thief knows of but the window does not show.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::figures::monster_badge;
use super::pixels::{DOORWAY, sprite};
use super::signs::{self, Sign};
use super::{Form, MapPainter};
use crate::content::Sprite;
use crate::grid::{Dir, Pos};

const GEM: Sprite = sprite("-##- #### -++- .--.");

impl MapPainter<'_> {
    /// Marks the goals and the way out, and puts those goals and monsters that are off the screen on its edge.
    pub fn paint_markers(self, buffer: &mut Buffer) {
        let (view, theme) = (self.view, self.theme);
        let unseen = |&exit: &Pos| view.memory.at(exit).is_none() && !self.is_occupied(exit);
        if let Some(exit) = view.memory.exit.filter(unseen) {
            let style = if self.is_large() { theme.chip(signs::EXIT.1) } else { theme.ribbon(signs::EXIT.1) };
            self.figure(buffer, exit, &DOORWAY, [signs::EXIT.0, ' '], style);
        }
        for aim in view.aims() {
            self.mark_place(buffer, aim, signs::GOAL, "");
        }
        // The nearest is drawn last, in case two share a place.
        for monster in view.monsters.iter().rev().filter(|monster| monster.is_standing()) {
            let letter = theme.symbol(&view.content.monsters[monster.demeanour.kind].look);
            self.point_to(buffer, monster.pose.pos, letter, monster_badge(view, monster, theme).1);
        }
    }

    /// Puts a sign on a place, and hides neither who is there nor what is built there. `beside` follows the sign
    /// where there is room.
    pub fn mark_place(self, buffer: &mut Buffer, pos: Pos, (symbol, role): Sign, beside: &str) {
        let (view, style) = (self.view, self.theme.chip(role));
        let is_built = |pos| {
            let is_marked =
                view.memory.exit == Some(pos) || (symbol != signs::GOAL.0 && view.aims().contains(&pos));
            let is_bare = view.memory.ground(&view.content, pos).is_none_or(|ground| ground.is_ground());
            is_marked
                || !(is_bare || view.memory.items.contains_key(&pos))
                || view.memory.lamps.contains_key(&pos)
        };
        if self.point_to(buffer, pos, symbol, style) || pos == view.thief.pos {
            return;
        }
        if self.is_occupied(pos) {
            let over = [Dir::North, Dir::South]
                .map(|dir| pos.step(dir))
                .into_iter()
                .find(|&it| !self.is_occupied(it));
            if let Some(over) = over {
                self.stamp(buffer, over, 0, symbol, style);
            }
        } else if (symbol, role) == signs::GOAL && self.is_large() && !is_built(pos) {
            self.figure(buffer, pos, &GEM, [symbol, ' '], style);
        } else {
            // Where cones have marks, the second column says who will see the cell.
            let is_marked = self.theme.marks_cones() && !self.is_large();
            let first = if is_built(pos) { self.viewport.symbols() - 1 } else { 0 };
            let fill = (beside.is_empty() && first == 0 && !is_marked).then_some(' ');
            self.write(buffer, pos, first, [symbol].into_iter().chain(beside.chars()).chain(fill), style);
        }
    }

    /// Writes from a column of a cell, and on into the next cell if that hides nothing but ground or wall.
    fn write(
        self,
        buffer: &mut Buffer,
        pos: Pos,
        column: u16,
        text: impl Iterator<Item = char>,
        style: Style,
    ) {
        let Some(start) = self.viewport.to_screen(pos) else { return };
        let places = Vec::from_iter((start.x + column..).map(|x| Position::new(x, start.y)).zip(text));
        let is_drop =
            |it| self.view.memory.ground(&self.view.content, it).is_some_and(|it| Form::of(it) == Form::Drop);
        let is_spare = |it| {
            it == pos
                || (is_drop(it) && !self.is_occupied(it))
                || (self.is_background(it) && self.view.memory.exit != Some(it))
        };
        // Half a number would be a wrong one.
        let fits = places.iter().all(|&(at, _)| self.viewport.to_map(at).is_some_and(is_spare));
        for &(at, symbol) in &places[..if fits { places.len() } else { 1 }] {
            buffer[at].set_char(symbol).set_style(style);
        }
    }

    /// For a cell off the screen, puts a symbol on the nearest free cell of its edge, and tells that it is off.
    fn point_to(self, buffer: &mut Buffer, pos: Pos, symbol: char, style: Style) -> bool {
        let (corner, size) = (self.viewport.corner, self.viewport.size());
        let within = |at: i32, first: i32, cells: i32| at.min(first + cells - 1).max(first);
        let edge = Pos::new(within(pos.x, corner.x, size.width()), within(pos.y, corner.y, size.height()));
        let Some(way) = Dir::toward(edge, pos) else { return false };
        let along = if edge.y == pos.y { Pos::new(0, 1) } else { Pos::new(1, 0) };
        let is_free = |&place: &Pos| self.viewport.to_screen(place).is_some() && !self.is_occupied(place);
        if let Some(place) = [edge, edge + along, edge - along].into_iter().find(is_free) {
            self.figure(buffer, place, &Sprite::default(), [symbol, signs::further(way)], style);
        }
        true
    }
}
