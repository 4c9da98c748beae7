//! What the game is made of: definitions read from RON, and the blueprint of a map.
//! Nothing here knows of a running game.

mod blueprint;
mod catalog;
mod defs;
mod seed;
mod values;

pub use blueprint::{Blueprint, Goal, Hint, Pickup, PlacedLight, PlacedMonster, Repose};
pub use catalog::{Catalog, Content, Definition, Kind};
pub use defs::*;
pub use seed::{Purpose, Seed};
pub use values::{Colour, Glyph, Id, Look, Num, Text};
