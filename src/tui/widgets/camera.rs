use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;

use crate::grid::{Area, Pos, Size};

/// Remembers which part of a map is shown, so that the picture moves only when it must.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    corner: Option<Pos>,
}

impl Camera {
    /// Scrolls as little as keeps `margin` cells round `focus` in sight, or centres on it if they cannot be.
    /// A map that fits is centred and keeps still. Each cell is `cell_width` columns wide: 1 or 2.
    pub fn follow(&mut self, focus: Pos, margin: i32, map: Size, area: Rect, cell_width: u16) -> Viewport {
        let scroll = |old: Option<i32>, focus: i32, map: i32, shown: i32| {
            if map <= shown {
                return (map - shown) / 2;
            }
            let margin = margin.clamp(0, (shown - 1).max(0) / 2);
            let kept = old.unwrap_or(focus - shown / 2).max(focus + margin + 1 - shown).min(focus - margin);
            kept.clamp(0, map - shown)
        };
        let corner = Pos::new(
            scroll(self.corner.map(|old| old.x), focus.x, map.width(), i32::from(area.width / cell_width)),
            scroll(self.corner.map(|old| old.y), focus.y, map.height(), i32::from(area.height)),
        );
        self.corner = Some(corner);
        Viewport { area, corner, cell_width }
    }

    /// Keeps `focus` near the middle, wherever the map's edges are, and leans toward showing `wanted`. There is
    /// always some slack, so that a step to and fro does not scroll.
    pub fn centre(&mut self, focus: Pos, wanted: Area, area: Rect, cell_width: u16) -> Viewport {
        let (before, size) = (focus - wanted.corner, wanted.size);
        let after = Pos::new(size.width() - 1, size.height() - 1) - before;
        self.scroll(focus, [before, after], area, cell_width, |wanted, shown| {
            wanted.max(shown * 3 / 10).min((shown - 1) / 2 - (shown / 12).max(1))
        })
    }

    /// Scrolls only if `focus` is within `margin` cells of the window's edge.
    pub fn keep(&mut self, focus: Pos, margin: i32, area: Rect, cell_width: u16) -> Viewport {
        let margins = [Pos::new(margin, margin); 2];
        self.scroll(focus, margins, area, cell_width, |wanted, shown| wanted.min((shown - 1) / 2))
    }

    /// `allow` gives the margin to keep on one side, from the one wanted and the cells shown along that axis.
    fn scroll(
        &mut self,
        focus: Pos,
        [before, after]: [Pos; 2],
        area: Rect,
        cell_width: u16,
        allow: impl Fn(i32, i32) -> i32,
    ) -> Viewport {
        let along = |axis: fn(Pos) -> i32, shown: i32| {
            let (focus, before, after) = (axis(focus), axis(before), axis(after));
            let old = self.corner.map_or(focus + (after - before) / 2 - shown / 2, axis);
            old.max(focus + allow(after, shown).max(0) + 1 - shown).min(focus - allow(before, shown).max(0))
        };
        let corner = Pos::new(
            along(|pos| pos.x, (area.width / cell_width).into()),
            along(|pos| pos.y, area.height.into()),
        );
        self.corner = Some(corner);
        Viewport { area, corner, cell_width }
    }
}

/// Where a map's cells are on the screen. Keep the last one drawn to find what the mouse points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub area: Rect,
    /// The cell at the top left, which may lie outside the map.
    pub corner: Pos,
    pub cell_width: u16,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { area: Rect::ZERO, corner: Pos::default(), cell_width: 1 }
    }
}

impl Viewport {
    /// How many cells it shows.
    pub fn size(self) -> Size {
        Size::new(i32::from(self.area.width / self.cell_width), i32::from(self.area.height))
    }

    /// The same picture, less this many cells on every side.
    pub fn inset(self, cells: u16) -> Self {
        let area = self.area.inner(Margin::new(cells * self.cell_width, cells));
        Self { area, corner: self.corner + Pos::new(cells.into(), cells.into()), ..self }
    }

    /// Every cell that it shows, in the map or not.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        self.size().positions().map(move |offset| self.corner + offset)
    }

    /// The first column of a cell, if it is shown.
    pub fn to_screen(self, cell: Pos) -> Option<Position> {
        let offset = Some(cell - self.corner).filter(|&offset| self.size().contains(offset))?;
        Some(Position::new(self.area.x + offset.x as u16 * self.cell_width, self.area.y + offset.y as u16))
    }

    pub fn to_map(self, at: Position) -> Option<Pos> {
        let (column, row) =
            (at.x.checked_sub(self.area.x)? / self.cell_width, at.y.checked_sub(self.area.y)?);
        let offset = Pos::new(column.into(), row.into());
        self.size().contains(offset).then(|| self.corner + offset)
    }

    /// Draws a cell, if it is shown. The second symbol appears only in wide cells.
    pub fn put(self, buffer: &mut Buffer, cell: Pos, symbols: [char; 2], style: Style) {
        let Some(at) = self.to_screen(cell) else { return };
        for (x, symbol) in (at.x..at.x + self.cell_width).zip(symbols) {
            if let Some(target) = buffer.cell_mut((x, at.y)) {
                target.modifier = style.add_modifier;
                target.set_char(symbol).set_style(style);
            }
        }
    }

    /// Restyles a cell, and keeps its symbols.
    pub fn restyle(self, buffer: &mut Buffer, cell: Pos, style: Style) {
        if let Some(at) = self.to_screen(cell) {
            buffer.set_style(Rect::new(at.x, at.y, self.cell_width, 1), style);
        }
    }
}
