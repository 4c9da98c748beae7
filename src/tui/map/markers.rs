//! Pointers to what the thief knows of but the window does not show.

use ratatui::buffer::Buffer;

use super::figures::monster_badge;
use super::{MapPainter, signs};
use crate::game::{Basis, Danger, PlayerView};
use crate::grid::{Dir, Pos};
use crate::tui::Role;

/// Where the thief should go next: to each goal not yet done, or else to the way out.
pub fn aims(view: &PlayerView) -> Vec<Pos> {
    if view.goals().all(|status| status.done) {
        return Vec::from_iter(view.memory.exit);
    }
    view.goals().filter(|status| !status.done).filter_map(|status| status.lead).collect()
}

impl MapPainter<'_> {
    /// Marks the goals, and puts those and the monsters that are off the screen on its edge.
    pub fn paint_markers(self, buffer: &mut Buffer) {
        let (symbol, role) = signs::GOAL;
        let style = self.theme.style(role).bold();
        for aim in aims(self.view) {
            match self.edge_toward(aim) {
                Some((edge, arrow)) => {
                    self.viewport.put(buffer, edge, [symbol, arrow], self.theme.chip(role))
                }
                None if self.view.standing_at(aim).is_some() => {
                    self.annotate(buffer, aim.step(Dir::North), '▼', self.theme.chip(role))
                }
                // The mark of a watched cell matters more, so the goal is picked out in its own column.
                None if !self.is_bare(aim) && self.watch(aim).danger() >= Danger::Glimpsed => {
                    if let Some(cell) = self.viewport.to_screen(aim).and_then(|at| buffer.cell_mut(at)) {
                        cell.set_style(self.theme.chip(role));
                    }
                }
                None => self.annotate(buffer, aim, symbol, style),
            }
        }
        // The nearest is drawn last, in case two share a place.
        for monster in self.view.monsters.iter().rev().filter(|monster| monster.is_standing()) {
            if let Some((edge, arrow)) = self.edge_toward(monster.pose.pos) {
                let [(letter, style), _] = monster_badge(self.view, monster, self.theme);
                let style = if monster.basis != Basis::Seen || monster.is_aware() {
                    style
                } else {
                    self.theme.chip(Role::Faint)
                };
                self.viewport.put(buffer, edge, [letter, arrow], style);
            }
        }
    }

    /// For a cell off the screen, the nearest free cell on its edge and an arrow that points the rest of the way.
    fn edge_toward(self, pos: Pos) -> Option<(Pos, char)> {
        let (corner, size) = (self.viewport.corner, self.viewport.size());
        let within = |at: i32, first: i32, cells: i32| at.min(first + cells - 1).max(first);
        let edge = Pos::new(within(pos.x, corner.x, size.width()), within(pos.y, corner.y, size.height()));
        let arrow = signs::further(Dir::toward(edge, pos)?);
        let along = if edge.y == pos.y { Pos::new(0, 1) } else { Pos::new(1, 0) };
        let is_free = |&place: &Pos| self.viewport.to_screen(place).is_some() && !self.is_occupied(place);
        Some(([edge, edge + along, edge - along].into_iter().find(is_free)?, arrow))
    }
}
