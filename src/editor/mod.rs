//! A map being edited. The file's text is the truth: each edit splices that text and reads it again, so
//! comments, layout and whatever the editor has no tool for all stay as they were written.

mod clip;
mod document;
mod draft;
mod history;
mod palette;
mod placement;
mod preview;
mod region;
mod relocate;
mod rows;
mod shape;
mod splice;
mod stored;
mod things;

pub use clip::Clip;
pub use document::{Document, Edit, MonsterChange, Refusal};
pub use palette::{Palette, Shelf};
pub use placement::Placement;
pub use preview::Preview;
pub use region::{last_cell, resized};
pub use shape::{Shape, flood};
pub use stored::{Recovery, SaveError, Stored};
