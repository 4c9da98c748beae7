//! Sight in the continuous plane: the visibility polygon among wall tiles and free-standing boxes.
//!
//! Units are cells, and cell (x, y) is the square from (x, y) to (x + 1, y + 1). Angles are degrees,
//! 0 east and clockwise on the screen.
//!
//! ```
//! use duskwalk::fov::Opacity;
//! use duskwalk::grid::{Pos, Size};
//! use duskwalk::polygon::{Eye, Point, Rect, World};
//!
//! let mut world = World::new(&Opacity::from_fn(Size::new(10, 10), |pos| pos == Pos::new(4, 1)));
//! world.set_boxes([Rect::new(Point::new(1.0, 5.0), Point::new(2.5, 5.5))]);
//!
//! let view = world.look(Eye { facing: 45.0, angle: 120.0, ..Eye::at(Point::new(1.5, 1.5)) })?;
//! assert!(view.sees(Point::new(8.0, 8.0)));
//! assert!(!view.sees(Point::new(8.0, 1.5)), "behind the tile");
//! assert!(!view.sees(Point::new(1.5, 8.0)), "behind the box");
//! # Ok::<(), duskwalk::polygon::EyeError>(())
//! ```

mod edges;
mod eye;
mod lines;
mod outline;
mod rays;
mod shapes;
mod world;

pub use edges::tile_edges;
pub use eye::{Eye, EyeError};
pub use outline::Polygon;
pub use shapes::{Edge, Point, Rect};
pub use world::World;
