//! Seed to floor. The result is the same blueprint that a map file gives; nothing here knows of turns.
//!
//! A floor is made in one pass, with no retries: each step either cannot fail or has a plainer thing to
//! fall back on. The ground comes from one random stream and what is put on it from another, so that
//! difficulty changes the monsters and not the plan.

mod beats;
mod bypass;
mod dice;
mod furnish;
mod guards;
mod landmarks;
mod lighting;
mod loot;
mod openings;
mod patches;
mod plan;
mod rect;
mod site;
mod stretch;
mod trails;
mod ways;

use crate::content::{Blueprint, Content, Difficulty, Purpose, Seed};
use dice::Dice;
use loot::Fixtures;
use site::{Claim, Site};

/// The floor of this number, counted from 1. A number out of range gives the nearest floor.
pub fn generate(content: &Content, seed: Seed, floor: u8, difficulty: Difficulty) -> Blueprint {
    let def = content.floors.nearest(floor);
    let mut site = Site::new(content, def);

    let dice = &mut Dice::new(seed.stream(Purpose::Layout, floor, 0));
    let mut plots = plan::divide(def, dice);
    furnish::furnish(&mut site, &mut plots, dice);
    patches::lay(&mut site, patches::When::BeforeTrails, dice);
    openings::join_plots(&mut site, &plots, dice);
    trails::mend(&mut site, &plots, dice);
    patches::lay(&mut site, patches::When::AfterTrails, dice);
    let landmarks = landmarks::place(&mut site, &plots);
    let lit = lighting::light(&mut site, &landmarks, dice);
    bypass::dig(&mut site, &landmarks, dice);

    let populate = |site: &mut Site, difficulty, fixtures| {
        let dice = &mut Dice::new(seed.stream(Purpose::Placement, floor, 0));
        let count = (def.monsters.get() * content.rules.at(difficulty).monsters_percent.get() + 50) / 100;
        let monsters = guards::post(site, &plots, &landmarks, &lit, count, dice);
        loot::ground_uncarried(site, &landmarks, &monsters);
        let dice = &mut Dice::new(seed.stream(Purpose::Placement, floor, 1));
        loot::scatter(site, &plots, &landmarks, &lit, &monsters, fixtures, dice);
        monsters
    };
    // Fixtures keep out of the monsters' way, so the usual watch settles where they stand for every difficulty.
    let monsters = if difficulty == Difficulty::Normal {
        populate(&mut site, difficulty, Fixtures::ToBuild)
    } else {
        let mut usual = site.clone();
        populate(&mut usual, Difficulty::Normal, Fixtures::ToBuild);
        for (at, &kind) in usual.terrain.iter() {
            if site.terrain[at] != kind {
                site.build(at, kind, Claim::Drawn);
            }
        }
        populate(&mut site, difficulty, Fixtures::Built)
    };

    Blueprint {
        name: def.name.clone(),
        about: def.about.clone(),
        start: Some(landmarks.start),
        lights: site.placed_lights().collect(),
        items: site.items,
        monsters,
        objective: landmarks.goals.iter().map(|target| target.goal).collect(),
        bell: def.bell.map(|turns| turns.get()),
        ..Blueprint::bare(site.terrain)
    }
}
