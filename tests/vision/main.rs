//! Field of view, visibility polygons and the lab.

mod cones;
mod counts;
mod exactness;
mod pictures;
mod support;
