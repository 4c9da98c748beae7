//! What outlasts the process: saves, replays and scores. `docs/formats.md` describes the files.

mod checksum;
mod format;
mod playback;
mod replay;
mod stored;

pub use playback::Playback;
pub use replay::{Difference, Divergence, Replay};
pub use stored::Snapshot;
