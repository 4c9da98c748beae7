//! What outlasts the process: saves, replays and scores. `docs/formats.md` describes the files.

mod checksum;
mod format;
mod playback;
mod replay;
mod session;
mod stored;

pub use playback::Playback;
pub use replay::{Difference, Divergence, Replay};
pub use session::{Session, VisionReport};
pub use stored::Snapshot;
