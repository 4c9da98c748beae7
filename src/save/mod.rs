//! What outlasts the process: saves, replays and scores. `docs/formats.md` describes the files.

mod autosaver;
mod checksum;
mod folder;
mod format;
mod playback;
mod replay;
mod saved;
mod scores;
mod session;
mod slot;
mod stored;
mod summary;

pub use folder::{SaveEntry, SaveGroup, Saves};
pub use format::RELEASE;
pub use playback::Playback;
pub use replay::{Difference, Divergence, Replay};
pub use saved::{Label, Saved};
pub use scores::{Fate, Scored, Venue};
pub use session::{Session, VisionReport};
pub use slot::{Opened, Trouble, Unopened};
pub use stored::Snapshot;
