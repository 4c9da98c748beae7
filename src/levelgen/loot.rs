//! Puts the richest loot where the risk is greatest, and the floor's odd finds in what places are left.

use super::dice::Dice;
use super::landmarks::{Landmarks, ways_after, ways_with};
use super::plan::{Plot, Role};
use super::site::{Claim, Site};
use crate::content::{Find, Mark, Pickup, PlacedMonster};
use crate::grid::{Grid, Pos};

/// A monster makes loot within this many cells riskier.
const GUARDED: i32 = 7;

/// Whether the finds that are terrain, such as a font, stand on the floor yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fixtures {
    ToBuild,
    Built,
}

/// Lays on the ground each goal whose carrier found no place, so that the floor can still be finished.
pub fn ground_uncarried(site: &mut Site, landmarks: &Landmarks, monsters: &[PlacedMonster]) {
    for target in &landmarks.goals {
        for &goal in target.carrier.iter().flat_map(|(_, belt)| belt) {
            if !monsters.iter().filter_map(|monster| monster.holds.as_ref()).any(|belt| belt.contains(&goal))
            {
                site.put(target.at, goal);
            }
        }
    }
}

pub fn scatter(
    site: &mut Site,
    plots: &[Plot],
    landmarks: &Landmarks,
    lit: &Grid<bool>,
    monsters: &[PlacedMonster],
    fixtures: Fixtures,
    dice: &mut Dice,
) {
    let content = site.content;
    let belts = monsters.iter().flat_map(|monster| match &monster.holds {
        Some(pickups) => pickups.iter().map(|&pickup| content.pickup_id(pickup)).collect(),
        None => Vec::from_iter(&content.monsters[monster.kind].holds),
    });
    let reached = ways_with(site, landmarks.goals.len(), &belts.collect::<Vec<_>>()).flood(landmarks.start);
    let at_first = ways_after(site, 0).flood(landmarks.start);
    let mut anywhere = at_first.cells.split_at(at_first.cells.len() / 10).1.to_vec();
    dice.shuffle(&mut anywhere);

    let risk = |at: Pos| {
        let nearness = |monster: &PlacedMonster| {
            monster.patrol.iter().chain([&monster.at]).map(|pos| (GUARDED - pos.steps_to(at)).max(0)).max()
        };
        let locked_up = !at_first.reaches(at);
        monsters.iter().filter_map(nearness).sum::<i32>().min(12)
            + 4 * i32::from(lit[at])
            + 12 * i32::from(locked_up)
    };
    // Each room's first place comes before any room's second, so that the loot is spread about.
    let mut places = Vec::new();
    for plot in plots.iter().filter(|plot| plot.role != Role::Start) {
        let mut marked: Vec<_> = plot.marked(Mark::Loot).filter(|&at| reached.reaches(at)).collect();
        dice.shuffle(&mut marked);
        marked.sort_by_key(|&at| -risk(at));
        places.extend((0..).zip(marked).map(|(rank, at)| (8 * rank - risk(at) - dice.between(0, 4), at)));
    }
    places.sort_unstable();
    let mut places = places.into_iter().map(|(_, at)| at).chain(anywhere.iter().copied());

    let mut haul = haul(site, dice);
    for find in site.def.finds.iter() {
        match find {
            Find::Pickup { one_of, percent } if dice.chance(*percent) => {
                haul.extend(dice.one_of(one_of).and_then(|id| content.pickup(id)));
            }
            Find::Fixture { terrain, percent } if dice.chance(*percent) && fixtures == Fixtures::ToBuild => {
                if let Some(&at) = anywhere.iter().find(|&&at| site.room_to_block(at) == Some(5)) {
                    site.build(at, site.kind(terrain), Claim::Drawn);
                }
            }
            _ => {}
        }
    }
    for pickup in haul {
        let Some(at) = places.find(|&at| site.is_vacant(at)) else { break };
        site.put(at, pickup);
    }
}

/// Loot worth the floor's gold, or as nearly as its table allows, richest first.
fn haul(site: &Site, dice: &mut Dice) -> Vec<Pickup> {
    let content = site.content;
    let priced =
        site.def.loot.iter().filter_map(|(id, weight)| Some((content.pickup(id)?, weight.get() as u64)));
    let table: Vec<_> = priced.collect();
    let (mut haul, mut left) = (Vec::new(), site.def.gold.get());
    let affordable = |left: i32| {
        move |&(pickup, weight): &(Pickup, u64)| {
            if (1..=left).contains(&content.worth(pickup)) { weight } else { 0 }
        }
    };
    while let Some(&(pickup, _)) =
        dice.weighted(&table, affordable(left)).filter(|_| haul.len() < site.size().area() / 20)
    {
        left -= content.worth(pickup);
        haul.push(pickup);
    }
    haul.sort_by_key(|&pickup| -content.worth(pickup));
    haul
}
