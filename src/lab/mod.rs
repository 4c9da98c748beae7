//! The vision lab without its screens: scenes, the scatter maps, and the comparison of algorithms.

pub mod accuracy;
pub mod compare;
pub mod scatter;
mod scene;
mod scene_file;
pub mod svg;
mod workbench;

pub use scene::{Dial, Scene, View};
pub use workbench::{Tool, Workbench};
