//! The vision lab without its screens: scenes, the scatter maps, and the comparison of algorithms.

pub mod accuracy;
pub mod scatter;
