use super::edges::{SIDES, square};
use super::lines::{Axis, Lines};
use super::rays::{self, DIAGONALS, Gaps};
use super::{Edge, Eye, EyeError, Point, Polygon, Rect};
use crate::fov::Opacity;
use crate::grid::Size;

/// A long look starts with this range and doubles it until walls close the view, so that it does not
/// pay for the rest of a large map.
const FIRST_RANGE: f64 = 64.0;

/// A tile map's edges, filed by where they lie, and the boxes that stand on it.
///
/// Build it again only when the map changes: a look costs what the edges in range cost.
#[derive(Clone, Debug)]
pub struct World {
    opacity: Opacity,
    /// The edges along each level grid line, from west to east.
    level: Lines,
    /// The edges along each upright grid line, from north to south.
    upright: Lines,
    boxes: Vec<Rect>,
}

impl World {
    /// A world of these tiles and no boxes.
    pub fn new(opacity: &Opacity) -> Self {
        let [level, upright] = [Axis::Level, Axis::Upright].map(|axis| Lines::new(opacity, axis));
        Self { opacity: opacity.clone(), level, upright, boxes: Vec::new() }
    }

    /// Replaces the boxes. They may overlap each other, tiles and the border. One with no area, or
    /// with a corner that is not finite, is left out.
    pub fn set_boxes(&mut self, boxes: impl IntoIterator<Item = Rect>) {
        let is_solid = |rect: &Rect| {
            let sides = rect.max() - rect.min();
            sides.x > 0.0 && sides.y > 0.0 && sides.length().is_finite()
        };
        self.boxes = boxes.into_iter().filter(is_solid).collect();
    }

    /// The merged edges of the tiles, then the four of each box.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let of_tiles = self.level.edges().chain(self.upright.edges());
        of_tiles.chain(self.boxes.iter().flat_map(|rect| rect.edges()))
    }

    /// How many [edges](Self::edges) there are.
    pub fn edge_count(&self) -> usize {
        self.level.len() + self.upright.len() + 4 * self.boxes.len()
    }

    /// What an eye sees.
    ///
    /// An eye on an edge sees only its open side. An eye inside a box sees only the inside of the box.
    /// As on the grid, an opaque cell does not block an eye that is inside it.
    pub fn look(&self, eye: Eye) -> Result<Polygon, EyeError> {
        eye.check(self.opacity.size())?;
        let blind = DIAGONALS.map(|diagonal| self.is_solid_beside(eye.at, diagonal));
        let mut range = eye.range.min(FIRST_RANGE);
        let mut tiles: Vec<_> = self.tiles_facing(eye.at, range).collect();
        loop {
            let rays =
                rays::cast(Eye { range, ..eye }, tiles.iter().copied(), self.others_facing(eye.at), blind);
            if range == eye.range || (!rays.is_empty() && rays.iter().all(|ray| ray.is_stopped())) {
                return Ok(Polygon::new(eye, &rays));
            }
            // Further edges matter only in the gaps, or one long corridor would bring in the whole map.
            let (gaps, known) = (Gaps::between(&rays), range);
            range = eye.range.min(2.0 * range);
            let further =
                self.level.beyond(eye.at, known, range).chain(self.upright.beyond(eye.at, known, range));
            tiles.extend(
                further.filter(|edge| edge.faces(eye.at) && gaps.meet(edge.from - eye.at, edge.to - eye.at)),
            );
        }
    }

    /// The tiles' edges that face `at` and reach into the square of this range round it.
    fn tiles_facing(&self, at: Point, range: f64) -> impl Iterator<Item = Edge> {
        self.level.near(at, range).chain(self.upright.near(at, range)).filter(move |edge| edge.faces(at))
    }

    /// The edges that face `at` and may cross others: those of the boxes and the border, and the sides
    /// of an opaque cell round `at` that were merged away.
    fn others_facing(&self, at: Point) -> impl Iterator<Item = Edge> {
        let border = bounds(self.opacity.size()).edges().map(Edge::reversed);
        let boxes = self.boxes.iter().flat_map(move |&rect| {
            rect.edges().map(|edge| if surrounds(rect, at) { edge.reversed() } else { edge })
        });
        let cell = at.cell();
        let in_wall = self.opacity.is_opaque(cell) && surrounds(square(cell), at);
        let walled_in = (square(cell).edges().into_iter().zip(SIDES))
            .filter(move |&(_, side)| in_wall && self.opacity.is_opaque(cell.step(side)))
            .map(|(edge, _)| edge.reversed());
        border.into_iter().chain(boxes).chain(walled_in).filter(move |edge| edge.faces(at))
    }

    /// Whether the eye is up against something solid in the quadrant of `diagonal`.
    fn is_solid_beside(&self, at: Point, diagonal: Point) -> bool {
        let beside =
            |coordinate: f64, way: f64| if way > 0.0 { coordinate.floor() } else { coordinate.ceil() - 1.0 };
        let cell = Point::new(beside(at.x, diagonal.x), beside(at.y, diagonal.y)).cell();
        let tile = self.opacity.is_opaque(cell).then(|| square(cell));
        tile.iter().chain(&self.boxes).any(|&rect| rect.fills(at, diagonal) && !surrounds(rect, at))
    }
}

pub(super) fn bounds(map: Size) -> Rect {
    Rect::new(Point::default(), Point::new(map.width().into(), map.height().into()))
}

fn surrounds(rect: Rect, point: Point) -> bool {
    DIAGONALS.into_iter().all(|diagonal| rect.fills(point, diagonal))
}
