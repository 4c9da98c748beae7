//! What outlasts the process: saves, replays and scores. `docs/formats.md` describes the files.

mod autosaver;
mod checksum;
mod disk;
mod folder;
mod format;
mod playback;
mod puzzles;
mod records;
mod replay;
mod saved;
mod scores;
mod slot;
mod stored;
mod summary;

pub(crate) use autosaver::Autosaver;
pub use disk::Trouble;
pub use folder::{SaveEntry, SaveGroup, Saves};
pub use format::{RELEASE, VERSION};
pub use playback::Playback;
pub use puzzles::Solved;
pub use records::{Career, Records};
pub use replay::{Difference, Divergence, Replay};
pub use saved::{Label, Saved};
pub use scores::{Fate, Medal, Scored, Venue};
pub(crate) use slot::Slot;
pub use slot::{Opened, Unopened};
pub use stored::Snapshot;
