//! What the game is made of: definitions read from RON, and the blueprint of a map.
//! Nothing here knows of a running game.

mod blueprint;
mod campaign;
mod catalog;
mod data;
mod defs;
pub mod files;
mod floors;
pub mod layer;
mod like;
mod load;
pub mod map;
pub mod mods;
pub mod movement;
mod names;
mod opponent;
mod patrols;
mod playable;
mod reach;
mod rooms;
pub mod script;
mod seed;
mod sprite;
mod teaching;
mod unused;
mod values;

pub use blueprint::{Blueprint, Bonus, Goal, Hint, Pickup, PlacedLight, PlacedMonster, Puzzle, Repose};
pub use campaign::{AlertLevel, Campaign, NIGHT, Onset, Remark, Stage};
pub use catalog::{Catalog, Content, Definition, Kind};
pub use data::{Data, DataFile, MAP_FOLDERS, is_mod, is_ron, ron_files};
pub use defs::*;
pub use files::{Diagnostic, Diagnostics, Severity, Source, parse_ron, printable, write_atomically};
pub use floors::*;
pub use layer::{Layer, Manifest};
pub use load::{CONTENT_FILES, CONTENT_FOLDERS, ContentFile};
pub use map::{MapHeading, Subject, Thing, map_text, parse_map};
pub use movement::{Abilities, Access, is_crack};
pub use opponent::{Answer, Opponent};
pub use playable::{Finding, playability, sealing_triggers};
pub use reach::{Kit, Reach, ReachMap, belt};
pub use rooms::{Band, Fittings, Mark, Piece, RoomDef};
pub use seed::{Purpose, Seed};
pub use sprite::{Pixel, Sprite};
pub use teaching::Moment;
pub use values::{Colour, Glyph, Id, Look, Num, Prose, Text};
