//! Keys, the commands that they give, and the map between the two.

mod event;
mod key;
mod keymap;
mod layout;
mod table;

pub use event::Event;
pub use key::Key;
pub use keymap::Keymap;
pub use table::{Command, Scope};
pub use terminput::KeyCode;
