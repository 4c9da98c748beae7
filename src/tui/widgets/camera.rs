use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use crate::grid::{Area, Pos, Size};
use crate::tui::theme::{mix, of_rgb, rgb};

/// How much of the screen a map cell takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// One column.
    #[default]
    Narrow,
    /// Two columns.
    Square,
    /// Four columns by two rows, which is four by four pixels.
    Large,
}

impl Scale {
    pub fn columns(self) -> u16 {
        match self {
            Self::Narrow => 1,
            Self::Square => 2,
            Self::Large => 4,
        }
    }

    pub fn rows(self) -> u16 {
        if self == Self::Large { 2 } else { 1 }
    }

    /// How many cells this much of the screen shows.
    pub fn cells_in(self, area: Rect) -> Size {
        Size::new((area.width / self.columns()).into(), (area.height / self.rows()).into())
    }
}

/// Remembers which part of a map is shown, so that the picture moves only when it must.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    corner: Option<Pos>,
}

impl Camera {
    /// Scrolls as little as keeps `margin` cells round `focus` in sight, or centres on it if they cannot be.
    /// A map that fits is centred and keeps still.
    pub fn follow(&mut self, focus: Pos, margin: i32, map: Size, area: Rect, scale: Scale) -> Viewport {
        let shown = scale.cells_in(area);
        let scroll = |old: Option<i32>, focus: i32, map: i32, shown: i32| {
            if map <= shown {
                return (map - shown) / 2;
            }
            // The far wall is all that is cut off.
            if map == shown + 1 && focus < shown {
                return 0;
            }
            let margin = margin.clamp(0, (shown - 1).max(0) / 2);
            let kept = old.unwrap_or(focus - shown / 2).max(focus + margin + 1 - shown).min(focus - margin);
            kept.clamp(0, map - shown)
        };
        let corner = Pos::new(
            scroll(self.corner.map(|old| old.x), focus.x, map.width(), shown.width()),
            scroll(self.corner.map(|old| old.y), focus.y, map.height(), shown.height()),
        );
        self.corner = Some(corner);
        Viewport { area, corner, scale }
    }
}

/// Where a map's cells are on the screen. Keep the last one drawn to find what the mouse points at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    pub area: Rect,
    /// The cell at the top left, which may lie outside the map.
    pub corner: Pos,
    pub scale: Scale,
}

impl Viewport {
    /// How many cells it shows.
    pub fn size(self) -> Size {
        self.scale.cells_in(self.area)
    }

    /// The cells that it shows, in the map or not.
    pub fn shown(self) -> Area {
        Area { corner: self.corner, size: self.size() }
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        self.shown().positions()
    }

    /// All that a cell covers, if it is shown.
    pub fn place(self, cell: Pos) -> Option<Rect> {
        let offset = Some(cell - self.corner).filter(|&offset| self.size().contains(offset))?;
        let (columns, rows) = (self.scale.columns(), self.scale.rows());
        Some(Rect::new(
            self.area.x + offset.x as u16 * columns,
            self.area.y + offset.y as u16 * rows,
            columns,
            rows,
        ))
    }

    /// Where a cell's first symbol goes, if it is shown. A large cell has its two in the middle of its top row.
    pub fn to_screen(self, cell: Pos) -> Option<Position> {
        self.place(cell).map(|place| Position::new(place.x + u16::from(self.scale == Scale::Large), place.y))
    }

    /// How many symbols a cell has.
    pub fn symbols(self) -> u16 {
        self.scale.columns().min(2)
    }

    pub fn to_map(self, at: Position) -> Option<Pos> {
        let column = at.x.checked_sub(self.area.x)? / self.scale.columns();
        let row = at.y.checked_sub(self.area.y)? / self.scale.rows();
        let offset = Pos::new(column.into(), row.into());
        self.size().contains(offset).then(|| self.corner + offset)
    }

    /// Draws a cell, if it is shown. A narrow one has no second symbol.
    pub fn put(self, buffer: &mut Buffer, cell: Pos, symbols: [char; 2], style: Style) {
        let (Some(place), Some(first)) = (self.place(cell), self.to_screen(cell)) else { return };
        for at in place.positions() {
            let index = at.x.checked_sub(first.x).filter(|_| at.y == first.y);
            let symbol = index.and_then(|index| symbols.get(usize::from(index)));
            if let Some(target) = buffer.cell_mut(at) {
                target.modifier = style.add_modifier;
                target.set_char(symbol.copied().unwrap_or(' ')).set_style(style);
            }
        }
    }

    /// Restyles a cell, and keeps its symbols. The pixels of a large one show through the new background.
    pub fn restyle(self, buffer: &mut Buffer, cell: Pos, style: Style) {
        let veil = style.bg.and_then(of_rgb);
        for at in self.place(cell).unwrap_or_default().positions() {
            let Some(target) = buffer.cell_mut(at) else { continue };
            if self.scale != Scale::Large || !matches!(target.symbol(), " " | "▀") {
                target.set_style(style);
                continue;
            }
            for color in [&mut target.fg, &mut target.bg] {
                *color = of_rgb(*color).zip(veil).map_or(*color, |(own, veil)| rgb(mix(own, veil, 65)));
            }
        }
    }
}
