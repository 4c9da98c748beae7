//! Exact field of view on a grid and in the plane, and the stealth roguelike built on it.
//!
//! [`grid`], [`fov`] and [`polygon`] are the public API. The hidden modules exist for the game's own
//! binary, tests and benchmarks, and may change in any release.

pub mod fov;
pub mod grid;
pub mod polygon;

#[doc(hidden)]
pub mod bot;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod content;
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod levelgen;
#[doc(hidden)]
pub mod save;
#[doc(hidden)]
pub mod story;
#[doc(hidden)]
pub mod tui;

#[cfg(doctest)]
#[doc = include_str!("../docs/vision.md")]
struct VisionPage;
