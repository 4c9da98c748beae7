//! Missions as data: triggers, goals, campaigns, and mods that stack.

mod checking;
mod conditions;
mod consequences;
mod events;
mod example;
mod goals;
mod importing;
mod installing;
mod packing;
mod parts;
mod proofs;
mod random;
mod release;
#[path = "../rules/scene.rs"]
#[expect(dead_code, reason = "the tests of the rules use the rest")]
mod scene;
mod scopes;
mod scripted;
mod stacking;
mod stages;
#[path = "../support/mod.rs"]
mod support;
#[path = "../rules/varied.rs"]
#[allow(dead_code)]
mod varied;
