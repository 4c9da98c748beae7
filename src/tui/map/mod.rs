//! Paints any [`PlayerView`]: for play, for replays and for the editor's rehearsals.

mod chart;
mod cones;
mod figures;
mod ground;
mod markers;
mod minimap;
pub mod signs;

pub use chart::Chart;
pub use figures::{haunts, monster_badge};
pub use ground::{block_of, is_plain};
pub use markers::aims;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::widgets::Viewport;
use super::{CellShape, Context, Role, Theme};
use crate::game::{PlayerView, Tag};
use crate::grid::{Area, Pos};

/// Square cells are worth it once a calm guard's whole range fits on either side of the thief.
const ROOM_FOR_SQUARES: u16 = 50;

/// How many columns a cell takes in a map drawn on `area`.
pub fn cell_width(area: Rect, context: &Context) -> u16 {
    match context.settings.cells {
        CellShape::Auto if area.width < ROOM_FOR_SQUARES => 1,
        CellShape::Narrow => 1,
        CellShape::Auto | CellShape::Square => 2,
    }
}

/// The smallest area that holds the thief, all that he knows of `part`, and these other cells.
pub fn known_within(view: &PlayerView, part: Area, others: impl IntoIterator<Item = Pos>) -> Area {
    let known = part.positions().filter(|&pos| view.memory.at(pos).is_some()).chain(others);
    let (least, most) = known.fold((view.thief.pos, view.thief.pos), |(least, most), pos| {
        (Pos::new(least.x.min(pos.x), least.y.min(pos.y)), Pos::new(most.x.max(pos.x), most.y.max(pos.y)))
    });
    Area::spanning(least, most)
}

#[derive(Clone, Copy)]
pub struct MapPainter<'a> {
    pub view: &'a PlayerView,
    pub viewport: Viewport,
    pub theme: Theme,
    /// Shows this monster's cone and patrol alone.
    pub only: Option<Tag>,
    /// Shows every patrol that the thief has watched.
    pub patrols: bool,
}

impl<'a> MapPainter<'a> {
    pub fn new(view: &'a PlayerView, viewport: Viewport, theme: Theme) -> Self {
        Self { view, viewport, theme, only: None, patrols: false }
    }

    /// The ground, and everything on it.
    pub fn paint(self, buffer: &mut Buffer) {
        self.paint_ground(buffer);
        self.paint_patrols(buffer);
        self.paint_things(buffer);
        self.paint_cones(buffer);
        self.paint_traces(buffer);
        self.paint_figures(buffer);
    }

    /// Writes in the first (0) or second (1) column of a cell, if it has one, over the background there.
    pub fn stamp(self, buffer: &mut Buffer, pos: Pos, column: u16, symbol: char, style: Style) {
        let at = self.viewport.to_screen(pos).filter(|_| column < self.viewport.cell_width);
        if let Some(cell) = at.and_then(|at| buffer.cell_mut((at.x + column, at.y))) {
            cell.set_char(symbol).set_style(style.not_dim());
        }
    }

    /// Marks a cell without hiding what is in it.
    pub fn annotate(self, buffer: &mut Buffer, pos: Pos, symbol: char, style: Style) {
        self.stamp(buffer, pos, u16::from(!self.is_bare(pos)), symbol, style);
    }

    /// Puts a sign beside what is in a cell. In a narrow cell that is not bare, only the sign's style shows.
    pub fn flag(self, buffer: &mut Buffer, pos: Pos, symbol: char, style: Style) {
        if self.is_occupied(pos) {
            return;
        }
        if self.viewport.cell_width > 1 || self.is_bare(pos) {
            self.stamp(buffer, pos, self.viewport.cell_width - 1, symbol, style);
        } else {
            self.viewport.restyle(buffer, pos, style);
        }
    }

    /// Puts the cursor on a cell.
    pub fn pick_out(self, buffer: &mut Buffer, pos: Pos, role: Role) {
        self.viewport.restyle(buffer, pos, self.theme.chip(role).underlined());
    }

    /// Whether nothing would be lost by drawing over a cell's first column.
    pub fn is_bare(self, pos: Pos) -> bool {
        let view = self.view;
        view.memory.ground(&view.content, pos).is_none_or(ground::is_plain) && !self.holds_something(pos)
    }

    /// The same, but for a texture such as gravel or carpet.
    pub fn is_mere_ground(self, pos: Pos) -> bool {
        let ground = self.view.memory.ground(&self.view.content, pos);
        ground.is_some_and(|it| it.is_ground() && !it.is_exit()) && !self.holds_something(pos)
    }

    fn holds_something(self, pos: Pos) -> bool {
        let memory = &self.view.memory;
        memory.items.contains_key(&pos) || memory.lamps.contains_key(&pos) || self.is_occupied(pos)
    }

    /// By the thief, or by a monster that is seen or expected.
    pub fn is_occupied(self, pos: Pos) -> bool {
        pos == self.view.thief.pos || self.view.known_monsters().any(|monster| monster.pose.pos == pos)
    }
}
