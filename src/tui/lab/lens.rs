use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use crate::grid::{Pos, Size};
use crate::polygon::Point;
use crate::tui::widgets::{Camera, Scale};

/// The columns that a cell of the map may be wide. It is half as many rows tall, which makes it square.
const ZOOMS: [u16; 9] = [1, 2, 3, 4, 5, 6, 8, 10, 12];

/// Which part of the map is shown, and how large.
#[derive(Default)]
pub struct Framing {
    camera: Camera,
    /// `None` fits the map to the window.
    chosen: Option<u16>,
    /// The zoom and the pane of the last frame, and whether it had to keep to whole rows.
    last: (u16, Rect, bool),
}

impl Framing {
    /// Keeps `margin` columns and rows round `focus` in sight. With `whole_rows`, no cell shares a row.
    pub fn lens(&mut self, area: Rect, map: Size, focus: Point, margin: i32, whole_rows: bool) -> Lens {
        let rows = |zoom: u16| if whole_rows { f64::from(zoom.div_ceil(2)) } else { f64::from(zoom) / 2.0 };
        let extent = |zoom: u16| {
            Size::new(map.width() * i32::from(zoom), (f64::from(map.height()) * rows(zoom)).ceil() as i32)
        };
        let fits = |&zoom: &u16| {
            extent(zoom).width() <= area.width.into() && extent(zoom).height() <= area.height.into()
        };
        // A map that fits at no zoom gets the one that shows a view of radius 16 best.
        let unfitted = if whole_rows && area.width < 66 { 1 } else { 2 };
        let fitted = zooms(whole_rows).filter(|&zoom| zoom >= unfitted).rfind(fits).unwrap_or(unfitted);
        let zoom =
            self.chosen.map_or(fitted, |chosen| zooms(whole_rows).rfind(|&zoom| zoom <= chosen).unwrap_or(1));
        if std::mem::replace(&mut self.last, (zoom, area, whole_rows)) != self.last {
            self.camera = Camera::default();
        }
        let scale = Point::new(zoom.into(), rows(zoom));
        let focus = Point::new(focus.x * scale.x, focus.y * scale.y).cell();
        Lens {
            area,
            corner: self.camera.follow(focus, margin, extent(zoom), area, Scale::Narrow).corner,
            scale,
        }
    }

    pub fn zoom(&mut self, closer: bool) {
        let (last, _, whole_rows) = self.last;
        let mut zooms = zooms(whole_rows);
        let next = if closer { zooms.find(|&zoom| zoom > last) } else { zooms.rfind(|&zoom| zoom < last) };
        self.last.0 = next.unwrap_or(last);
        (self.chosen, self.camera) = (Some(self.last.0), Camera::default());
    }
}

fn zooms(whole_rows: bool) -> impl DoubleEndedIterator<Item = u16> {
    ZOOMS.into_iter().filter(move |zoom| !whole_rows || zoom % 2 == 0 || *zoom == 1)
}

/// Where the plane is on the screen.
#[derive(Clone, Copy)]
pub struct Lens {
    pub area: Rect,
    /// The columns and rows from the map's top left to the area's.
    corner: Pos,
    /// The columns and rows to a cell.
    pub scale: Point,
}

impl Lens {
    /// The same picture in another place.
    pub fn moved_to(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// A point of the map, in columns and rows from the area's top left.
    pub fn project(self, point: Point) -> Point {
        Point::new(
            point.x * self.scale.x - f64::from(self.corner.x),
            point.y * self.scale.y - f64::from(self.corner.y),
        )
    }

    pub fn unproject(self, spot: Point) -> Point {
        Point::new(
            (spot.x + f64::from(self.corner.x)) / self.scale.x,
            (spot.y + f64::from(self.corner.y)) / self.scale.y,
        )
    }

    /// The point under the middle of a character, which need not be in the area.
    pub fn to_map(self, at: Position) -> Point {
        let within = |at: u16, start: u16| f64::from(at) - f64::from(start) + 0.5;
        self.unproject(Point::new(within(at.x, self.area.x), within(at.y, self.area.y)))
    }

    pub fn to_screen(self, point: Point) -> Option<Position> {
        // A point on the line between two characters belongs to the first, so the far border is in sight.
        let just_before = |value: f64| (value - 1e-9).max(0.0);
        let spot = self.project(Point::new(just_before(point.x), just_before(point.y))).cell();
        let shown = Size::new(self.area.width.into(), self.area.height.into());
        shown.contains(spot).then(|| Position::new(self.area.x + spot.x as u16, self.area.y + spot.y as u16))
    }

    /// Puts a symbol over a point, if it is in sight.
    pub fn mark(self, buffer: &mut Buffer, point: Point, symbol: char, style: Style) {
        if let Some(cell) = self.to_screen(point).and_then(|at| buffer.cell_mut(at)) {
            cell.set_char(symbol).set_style(style);
        }
    }
}
