//! A number that tells two states apart, cheap enough to take after every action.
//!
//! What goes into it is part of the replay format, so it is spelt out here in whole numbers: `Hash` may
//! differ between platforms and compilers, and would change with every field that the engine gains. It
//! covers all that moves, and the ground within sight; keyframes check the rest.

use crate::content::{Pickup, SIGHT_RADIUS};
use crate::game::world::{Evidence, Mind, Monster};
use crate::game::{Ending, Flaming, Game, Phase, Stealth, Thief};
use crate::grid::{Area, Pos};

pub fn checksum(game: &Game) -> u32 {
    let mut sum = Sum(0);
    let (world, view) = (game.world(), game.view());
    let phase = match view.run.phase {
        Phase::Sneaking => 0,
        Phase::Fence(_) => 1,
        Phase::Over(Ending::Escaped) => 2,
        Phase::Over(Ending::Slain(_)) => 3,
        Phase::Over(Ending::GaveUp) => 4,
        Phase::Over(Ending::Failed) => 5,
    };
    let tally = world.tally;
    sum.add([phase, world.briefing.floor.into(), tally.turns, tally.glimpses, tally.alarms, tally.knockouts]);
    sum.add(world.vision.algorithm.name().bytes().map(i32::from));
    sum.add([(world.vision.stealth == Stealth::Symmetric).into()]);
    sum.thief(&world.thief);
    world.crowd.all().iter().for_each(|monster| sum.monster(monster));

    for (&pos, lamp) in world.stage.lamps() {
        sum.at(pos, (lamp.flaming == Flaming::Burning).into());
    }
    world.stage.smoke().iter().chain(world.stage.wedges()).for_each(|(&pos, &turns)| sum.at(pos, turns));
    world.devices.iter().for_each(|device| sum.at(device.at, device.turns));
    world.items.iter().for_each(|(&pos, pile)| pile.iter().for_each(|&thing| sum.at(pos, pickup(thing))));
    world.evidence.iter().for_each(|(&pos, &found)| sum.at(pos, evidence(found)));

    for pos in Area::around(world.thief.pos, SIGHT_RADIUS).positions() {
        let Some(terrain) = world.stage.terrain().get(pos) else { continue };
        let recalled = view.memory.at(pos).map_or(0, |cell| 1 + i32::from(cell.lit && cell.seen));
        sum.add([(terrain.index() as i32) << 2 | recalled]);
    }

    let (satchel, script) = (&world.thief.satchel, &world.script);
    sum.add([satchel.len() as i32]);
    sum.add(satchel.iter().map(|item| item.index() as i32));
    sum.add(script.fired.iter().chain(&script.pending).flat_map(|(&index, &turn)| [index as i32, turn]));
    sum.add(script.counters.values().copied());
    (sum.0 >> 32) as u32
}

struct Sum(u64);

impl Sum {
    fn add(&mut self, numbers: impl IntoIterator<Item = i32>) {
        for number in numbers {
            let stirred = self.0.rotate_left(29).wrapping_add(u64::from(number.cast_unsigned()) + 1);
            self.0 = stirred.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    fn at(&mut self, pos: Pos, figure: i32) {
        self.add([pos.x, pos.y, figure]);
    }

    fn thief(&mut self, thief: &Thief) {
        self.at(thief.pos, thief.health);
        self.add([thief.max_health, thief.winded, thief.gold, thief.haul, thief.pulled_lever.into()]);
        self.add(thief.tools.iter().flat_map(|slot| [slot.kind.index() as i32, slot.charges]));
        self.add(thief.talents.iter().map(|talent| talent.index() as i32));
    }

    fn monster(&mut self, monster: &Monster) {
        for pose in [monster.pose, monster.next] {
            self.at(pose.pos, pose.facing as i32);
        }
        let nowhere = Pos::default();
        let (mind, place, turns) = match monster.mind {
            Mind::Out { turns } => (0, nowhere, turns),
            Mind::Asleep => (1, nowhere, 0),
            Mind::Calm => (2, nowhere, 0),
            Mind::Listening { toward, turns } => (3, toward, turns),
            Mind::Suspicious { at, turns, .. } => (4, at, turns),
            Mind::Hunting { at, turns, .. } => (5, at, turns),
            Mind::Searching { spot, turns, .. } => (6, spot, turns),
        };
        self.add([monster.kind.index() as i32, mind, place.x, place.y, turns, monster.beat.pause]);
        self.add([monster.timers.reeling, monster.timers.dazzled, monster.timers.masked]);
        self.add([monster.wary, monster.contact, monster.aiming, monster.doused].map(i32::from));
        self.add(monster.holds.iter().copied().map(pickup));
    }
}

fn pickup(pickup: Pickup) -> i32 {
    match pickup {
        Pickup::Item(item) => item.index() as i32,
        Pickup::Tool(tool) => -1 - tool.index() as i32,
    }
}

fn evidence(evidence: Evidence) -> i32 {
    match evidence {
        Evidence::OpenDoor => 0,
        Evidence::DeadLight => 1,
        Evidence::Theft => 2,
        Evidence::Tracks => 3,
        Evidence::Body => 4,
        Evidence::Moved => 5,
    }
}
