//! A map being edited. The file's text is the truth: each edit splices that text and reads it again, so
//! comments, layout and whatever the editor has no tool for all stay as they were written.

mod answers;
mod clip;
mod document;
mod draft;
mod grammar;
mod history;
mod interview;
mod mechanisms;
mod naming;
mod node;
mod palette;
mod placement;
mod preview;
mod region;
mod relocate;
mod rows;
mod shape;
mod sheet;
mod splice;
mod stored;
mod things;
mod values;
mod wiring;

pub use answers::{Answer, Offer, narrowed};
pub use clip::Clip;
pub use document::{Document, Edit, MonsterChange, Refusal};
pub use grammar::{Field, Form, Slot};
pub use interview::{Interview, Question};
pub use mechanisms::Mechanisms;
pub use node::{Address, Node, Step, in_words};
pub use palette::{Palette, Shelf};
pub use placement::Placement;
pub use preview::Preview;
pub use region::{last_cell, resized};
pub use shape::{Shape, flood};
pub use sheet::{Choice, Row, Tab};
pub use stored::{Recovery, SaveError, Stored};
pub use values::Change;
pub use wiring::Touch;
