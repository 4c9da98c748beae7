//! Exact field of view on a grid and in the plane, and the stealth roguelike built on it.
//!
//! [`grid`], [`fov`] and [`polygon`] are the public API. The hidden modules exist for the game's own
//! binary, tests and benchmarks, and may change in any release. `default-features = false` leaves them out.

pub mod fov;
pub mod grid;
pub mod polygon;

#[cfg(feature = "game")]
#[doc(hidden)]
pub mod bot;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod check;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod content;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod editor;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod lab;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod levelgen;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod puzzle;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod save;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod session;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod story;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod tui;

#[cfg(doctest)]
#[doc = include_str!("../docs/vision.md")]
struct VisionPage;
