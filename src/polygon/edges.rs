use super::{Edge, Point, Rect};
use crate::fov::Opacity;
use crate::grid::{Dir, Pos, Size};

/// The way that each of a box's [edges](Rect::edges) faces.
pub(super) const SIDES: [Dir; 4] = [Dir::West, Dir::South, Dir::East, Dir::North];

/// The sides of the opaque cells in a region that face clear cells, each straight run as one edge.
///
/// The region has its top left cell at `corner`, and may reach off the map. The map's border is not an edge.
///
/// ```
/// use duskwalk::fov::Opacity;
/// use duskwalk::grid::{Pos, Size};
/// use duskwalk::polygon::tile_edges;
///
/// let slab = Opacity::from_fn(Size::new(9, 4), |pos| (1..8).contains(&pos.x) && (1..3).contains(&pos.y));
/// assert_eq!(tile_edges(&slab, Pos::new(0, 0), slab.size()).len(), 4);
/// ```
pub fn tile_edges(opacity: &Opacity, corner: Pos, size: Size) -> Vec<Edge> {
    let on_map = |start: i32, length: i32, limit: i32| start.max(0)..start.saturating_add(length).min(limit);
    let columns = on_map(corner.x, size.width(), opacity.size().width());
    let mut edges: Vec<Edge> = Vec::new();
    // For each column, the edge on each side of the cell last visited there.
    let mut latest = vec![[None::<usize>; 4]; columns.len()];
    for y in on_map(corner.y, size.height(), opacity.size().height()) {
        for (column, x) in columns.clone().enumerate() {
            let cell = Pos::new(x, y);
            if !opacity.is_opaque(cell) {
                latest[column] = [None; 4];
                continue;
            }
            for (side, edge) in square(cell).edges().into_iter().enumerate() {
                // A level side extends the western neighbour's edge, an upright one the northern's.
                let neighbour = if edge.is_level() { column.checked_sub(1) } else { Some(column) };
                latest[column][side] = match neighbour.and_then(|neighbour| latest[neighbour][side]) {
                    _ if opacity.is_opaque(cell.step(SIDES[side])) => None,
                    Some(run) if edges[run].to == edge.from => {
                        edges[run].to = edge.to;
                        Some(run)
                    }
                    Some(run) => {
                        edges[run].from = edge.from;
                        Some(run)
                    }
                    None => {
                        edges.push(edge);
                        Some(edges.len() - 1)
                    }
                };
            }
        }
    }
    edges
}

pub(super) fn square(cell: Pos) -> Rect {
    let (centre, half) = (Point::centre_of(cell), Point::new(0.5, 0.5));
    Rect::new(centre - half, centre + half)
}
