//! Keys, the commands that they give, and the map between the two.

mod key;
mod keymap;
mod layout;
mod table;

pub use key::Key;
pub use keymap::Keymap;
pub use table::{Command, Scope};
