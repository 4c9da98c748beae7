//! Field of view on a grid: six algorithms behind one contract, and the reference that judges them.
//!
//! - Cell (x, y) is the square from (x, y) to (x + 1, y + 1), and the eye is at its centre.
//! - A cell is in range when dx² + dy² ≤ radius².
//! - The origin is visible and never blocks, even if it is opaque.
//! - An opaque cell can itself be visible. Outside the map is opaque and never reported, and an
//!   origin outside the map sees nothing.
//!
//! ```
//! use duskwalk::fov::{Algorithm, Field, Opacity, Radius};
//! use duskwalk::grid::{Pos, Size};
//!
//! let mut walls = Opacity::new(Size::new(9, 9));
//! walls.set(Pos::new(5, 4), true);
//!
//! let mut view = Field::default();
//! view.compute(&walls, Pos::new(4, 4), Radius::clamped(8), Algorithm::Sealed);
//! assert!(view.contains(Pos::new(5, 4)), "the wall itself");
//! assert!(!view.contains(Pos::new(6, 4)), "but not what is behind it");
//! ```

mod algorithm;
mod bresenham;
mod cells;
mod classic;
mod cone;
mod field;
#[doc(hidden)]
pub mod inspect;
mod opacity;
mod perimeter;
mod radius;
mod reference;
mod sealed;
mod sight;
mod slope;
mod symmetric;
mod tables;
mod tile;

pub use algorithm::{Algorithm, UnknownAlgorithm};
pub use cells::Cells;
pub use cone::Cone;
pub use field::Field;
pub use opacity::Opacity;
pub use radius::Radius;
pub use symmetric::symmetric_line;
