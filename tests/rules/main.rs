//! The rules of the game, shown on picture maps, and its promises, tested over seeded play.

// Only its screen is used here.
#[allow(dead_code)]
#[path = "../support/driver.rs"]
mod driver;

mod alert;
mod asking;
mod bots;
mod dead_ends;
mod escorts;
mod fairness;
mod hauling;
mod knowing;
mod leaks;
mod minds;
mod monsters;
mod moves;
mod night;
mod offers;
mod perks;
mod plans;
mod pressure;
mod relics;
mod remembering;
mod runs;
mod scene;
mod soak;
mod talents;
mod terrain;
mod tools;
mod travel;
mod varied;
mod wiring;
