//! The game in words: events as a log, and what the thief knows as descriptions. It reads only the
//! [`PlayerView`](crate::game::PlayerView), and knows nothing of terminals.

mod clock;
mod describe;
mod log;
mod narrate;
mod opponent;
mod pace;
mod phrases;
pub mod plan;
mod record;
mod stars;
mod surroundings;
mod wiring;

pub use clock::{moment_text, tick_text};
pub use describe::{Description, describe_cell, describe_talent, describe_thing, describe_tool};
pub use log::{Log, LogLine, Tone};
pub use narrate::{arrival, briefing, narrate};
pub use opponent::{opponent_news, opponent_report};
pub use pace::{Pace, Steering, pace_table};
pub use phrases::{bearing, capitalised, count, epitaph, goal_text, stance_word};
pub use record::{boast, floor_table, provenance, score_sum, venue};
pub use stars::{Star, stars};
pub use surroundings::{surroundings, why_seen};
pub use wiring::{mechanism_text, purpose};
