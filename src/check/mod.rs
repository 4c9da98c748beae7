//! The checks that need real turns played, and the walk over files and mods that `duskwalk check` makes.

mod checker;
mod floors;
mod heat;
mod hints;
mod installer;
mod loaded;
mod location;
mod par;
mod patrols;
mod review;
mod rooms;
pub mod stealth;
mod strays;

pub use checker::Checker;
pub use heat::Heatmap;
pub use installer::{Accepted, Installer};
pub use loaded::Loaded;
pub use par::wrong_par;
pub use review::{Checked, CheckedMap, review, review_for, watched_start};
pub use rooms::{room_fault, unplayable_rooms};
