//! What the game is made of: definitions read from RON, and the blueprint of a map.
//! Nothing here knows of a running game.

mod blueprint;
mod catalog;
mod data;
mod defs;
pub mod files;
mod floors;
mod load;
pub mod map;
pub mod movement;
mod names;
mod patrols;
mod playable;
mod reach;
mod rooms;
mod seed;
mod values;

pub use blueprint::{Blueprint, Goal, Hint, Pickup, PlacedLight, PlacedMonster, Repose};
pub use catalog::{Catalog, Content, Definition, Kind};
pub use data::{Data, DataFile, MAP_FOLDERS, is_mod, is_ron, ron_files};
pub use defs::*;
pub use files::{Diagnostic, Diagnostics, Severity, Source, parse_ron, printable, write_atomically};
pub use floors::*;
pub use load::{CONTENT_FILES, CONTENT_FOLDERS, ContentFile};
pub use map::{MapHeading, Subject, Thing, map_text, parse_map};
pub use movement::{Abilities, Access, is_crack};
pub use playable::{Finding, playability};
pub use reach::{Reach, belt};
pub use rooms::{Band, Mark, Piece, RoomDef};
pub use seed::{Purpose, Seed};
pub use values::{Colour, Glyph, Id, Look, Num, Text};
