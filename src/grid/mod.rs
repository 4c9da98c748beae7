//! Positions, directions and rectangular grids. `x` grows to the right and `y` downward.
//!
//! ```
//! use duskwalk::grid::{Dir, Grid, Pos, Size};
//!
//! let mut visits = Grid::filled(Size::new(4, 3), 0);
//! visits[Pos::new(1, 1).step(Dir::SouthEast)] += 1;
//! assert_eq!(visits.get(Pos::new(2, 2)), Some(&1));
//! assert_eq!(visits.get(Pos::new(4, 0)), None);
//! ```

mod cells;
mod dir;
mod flood;
mod line;
mod pos;
mod search;
mod window;

pub use cells::{Grid, Size};
pub use dir::Dir;
#[doc(hidden)]
pub use flood::Flood;
pub use line::line;
pub use pos::Pos;
#[doc(hidden)]
pub use search::PathSearch;
#[doc(hidden)]
pub use window::{Area, Window};
