//! Paints any [`PlayerView`]: for play, for replays and for the editor's rehearsals.

mod captions;
mod chart;
mod figures;
mod ground;
mod large;
mod markers;
mod miniature;
mod pixels;
mod scene;
pub mod signs;
mod things;
mod wires;

pub use chart::Chart;
pub use figures::{PERSON, haunts, monster_badge};
pub use ground::strokes;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
pub use scene::Form;
use scene::Scene;

use super::theme::{mix, of_rgb};
use super::widgets::{Scale, Viewport};
use super::{Block, CellShape, Context, Role, Shade, Theme, Tint};
use crate::content::{Colour, Sprite};
use crate::game::{PlayerView, Tag};
use crate::grid::{Pos, Size};

/// Square cells are worth it once a calm guard's whole range fits on either side of the thief.
const ROOM_FOR_SQUARES: u16 = 50;
/// What square cells show in the usual terminal. A window that shows as much in large ones may scroll a little.
const ONE_SCREEN: Size = Size::new(40, 19);
const DOT: Sprite = pixels::sprite(".... .##. .##. ....");

/// The size of the cells for a floor drawn on `area`.
pub fn scale_for(floor: Size, area: Rect, context: &Context) -> Scale {
    let shown = Scale::Large.cells_in(area);
    let holds = |size: Size| shown.width() >= size.width() && shown.height() >= size.height();
    let most_of_it = Size::new(floor.width() * 2 / 3, floor.height() * 2 / 3);
    // One row of its outer wall may be cut off.
    let floor = Size::new(floor.width(), (floor.height() - 1).max(1));
    match context.settings.cells {
        CellShape::Auto
            if context.theme.has_pixels() && (holds(floor) || (holds(ONE_SCREEN) && holds(most_of_it))) =>
        {
            Scale::Large
        }
        CellShape::Auto if area.width < ROOM_FOR_SQUARES => Scale::Narrow,
        CellShape::Narrow => Scale::Narrow,
        CellShape::Auto | CellShape::Square => Scale::Square,
    }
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
        self.paint_with(buffer, &self.wires());
    }

    pub fn paint_with(self, buffer: &mut Buffer, wires: &[Vec<Pos>]) {
        let scene = Scene::of(self);
        if self.is_large() {
            self.paint_large_ground(buffer, &scene)
        } else {
            self.paint_ground(buffer, &scene)
        }
        self.paint_patrols(buffer);
        wires.iter().for_each(|wire| self.draw_wire(buffer, wire));
        self.paint_things(buffer);
        self.paint_traces(buffer);
        self.paint_figures(buffer);
    }

    /// Writes in the first (0) or second (1) column of a cell, if it has one, over the background there.
    pub fn stamp(self, buffer: &mut Buffer, pos: Pos, column: u16, symbol: char, style: Style) {
        let at = self.viewport.to_screen(pos).filter(|_| column < self.viewport.symbols());
        if let Some(cell) = at.and_then(|at| buffer.cell_mut((at.x + column, at.y))) {
            pixels::flatten(cell);
            cell.set_char(symbol).set_style(style.not_dim());
        }
    }

    /// Writes the symbol of a thing of this colour, in an ink that shows on the ground there.
    fn inscribe(self, buffer: &mut Buffer, pos: Pos, symbol: char, colour: Colour) {
        let ground = self.viewport.to_screen(pos).and_then(|at| buffer.cell(at)).map(|cell| cell.bg);
        self.stamp(buffer, pos, 0, symbol, self.theme.on_ground(colour, Shade::LIT, ground));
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
        if self.viewport.scale != Scale::Narrow || self.is_bare(pos) {
            self.stamp(buffer, pos, self.viewport.symbols() - 1, symbol, style);
        } else {
            self.viewport.restyle(buffer, pos, style);
        }
    }

    /// Washes a cell with a tint, and keeps what is drawn there.
    pub fn wash(self, buffer: &mut Buffer, pos: Pos, tint: Tint) {
        if !self.theme.is_rich() {
            return self.viewport.restyle(buffer, pos, self.theme.poor_tint(tint));
        }
        let (colour, percent) = self.theme.tint(tint);
        for at in self.viewport.place(pos).unwrap_or_default().positions() {
            if let Some(cell) = buffer.cell_mut(at) {
                pixels::tint(cell, colour, percent);
            }
        }
    }

    /// Draws a way through these cells, each next to the last. It passes under whoever stands on it.
    pub fn trace(self, buffer: &mut Buffer, way: &[Pos], role: Role) {
        let style = self.theme.mark(role);
        let colour = style.fg.and_then(of_rgb).filter(|_| self.is_large());
        if let Some(colour) = colour {
            let page = self.theme.style(Role::Page).bg.and_then(of_rgb).unwrap_or_default();
            for pair in way.windows(2).filter(|pair| pair[0].steps_to(pair[1]) == 1) {
                self.join(buffer, pair[0], pair[1], mix(colour, page, 50));
            }
        }
        for &pos in way.iter().filter(|&&pos| !self.is_occupied(pos)) {
            match colour {
                Some(colour) if self.is_background(pos) || self.is_doorway(pos) => {
                    self.draw_sprite(buffer, pos, &DOT, colour, ' ')
                }
                _ => self.stamp(buffer, pos, u16::from(!self.is_mere_ground(pos)), signs::SAFE.0, style),
            }
        }
        if self.is_large() {
            self.paint_figures(buffer);
        }
    }

    /// Puts the cursor on a cell.
    pub fn pick_out(self, buffer: &mut Buffer, pos: Pos, role: Role) {
        self.viewport.restyle(buffer, pos, self.theme.chip(role).underlined());
    }

    /// Whether nothing would be lost by drawing over a cell's first column.
    pub fn is_bare(self, pos: Pos) -> bool {
        (self.is_plain(pos) || self.view.memory.at(pos).is_none()) && !self.holds_something(pos)
    }

    fn is_plain(self, pos: Pos) -> bool {
        self.view.memory.ground(&self.view.content, pos).is_some_and(|ground| Form::of(ground) == Form::Plain)
    }

    /// Whether a cell would still be understood with a sign on it. With few colours a wall is only its hatching.
    fn is_background(self, pos: Pos) -> bool {
        self.is_bare(pos) || self.is_mere_ground(pos) || (self.is_wall(pos) && self.theme.has_pixels())
    }

    fn is_doorway(self, pos: Pos) -> bool {
        let ground = self.view.memory.ground(&self.view.content, pos);
        ground.is_some_and(|ground| ground.closes().is_some()) && !self.holds_something(pos)
    }

    fn is_wall(self, pos: Pos) -> bool {
        let ground = self.view.memory.ground(&self.view.content, pos);
        ground.is_some_and(|ground| Form::of(ground) == Form::Block(Block::Wall))
    }

    pub fn is_large(self) -> bool {
        self.viewport.scale == Scale::Large
    }

    /// The same, but for a texture such as gravel or carpet.
    pub fn is_mere_ground(self, pos: Pos) -> bool {
        let ground = self.view.memory.ground(&self.view.content, pos);
        ground.is_some_and(|it| matches!(Form::of(it), Form::Plain | Form::Texture))
            && !self.holds_something(pos)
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
