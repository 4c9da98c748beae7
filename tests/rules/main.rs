//! The rules of the game, shown on picture maps, and its promises, tested over seeded play.

mod bots;
mod dead_ends;
mod fairness;
mod knowing;
mod leaks;
mod minds;
mod monsters;
mod moves;
mod plans;
mod remembering;
mod runs;
mod scene;
mod soak;
mod talents;
mod terrain;
mod tools;
mod travel;
mod varied;
