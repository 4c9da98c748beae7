//! All that a player sees and presses: a stack of [`Screen`]s, and what they share.
//!
//! To add a screen, implement [`Screen`], and give it a [`Scope`] and commands in `keys/table.rs`. Help,
//! rebinding, resizing, themes and the terminal itself then need nothing more.

mod app;
mod context;
mod editor;
mod help;
mod keys;
mod lab;
mod lessons;
pub mod map;
mod mending;
mod mods;
mod picture;
mod play;
mod records;
mod replay;
mod saves;
mod scores;
mod screen;
mod settings;
mod terminal;
mod theme;
mod title;
pub mod widgets;

pub use app::App;
pub use context::{Context, Waker};
pub use editor::Editor;
pub use keys::{Command, Event, Key, KeyCode, Keymap, Scope};
pub use lab::Lab;
pub use mending::{Mending, Subject};
pub use picture::picture;
pub use play::{GameSetup, Play, daily, daily_seed, random_seed};
pub use replay::Viewer;
pub use saves::{Rescue, SavedGames};
pub use scores::Scores;
pub use screen::{Input, Mouse, MouseAction, Screen, Transition};
pub use settings::{CellShape, Settings, SettingsScreen};
pub use terminal::{Decoder, Error, console, require_terminal, run};
pub use theme::{Block, Depth, Light, Palette, Role, Shade, Stroke, Surface, Theme, Tint, Watch};
pub use title::Title;
