//! Field of view, visibility polygons and the lab.

mod commands;
mod cones;
mod counts;
mod exactness;
mod lab;
mod manual;
mod pictures;
mod polygons;
mod scenes;
#[path = "../support/mod.rs"]
mod screens;
mod support;
