//! The known triggers, gathered by the lever or plate that sets them off.

use std::collections::BTreeMap;

use super::{PlayerView, Wire};
use crate::content::script::{Consequence, Place, Price, When};
use crate::content::{Id, Pickup, TerrainTrait};
use crate::grid::Pos;

/// A lever or plate, and what he knows that it does first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mechanism<'a> {
    pub at: Pos,
    /// The chief thing that it does.
    pub effect: &'a Consequence,
    /// The cells on which it acts, as far as he knows. That of `effect` is first.
    pub targets: Vec<Pos>,
    pub price: Price,
}

impl Mechanism<'_> {
    /// What it hands him.
    pub fn gift(&self) -> Option<&Id> {
        if let Consequence::Give(thing) = self.effect { Some(thing) } else { None }
    }
}

impl PlayerView {
    /// Those that can still be worked, in reading order.
    pub fn mechanisms<'a>(&'a self) -> Vec<Mechanism<'a>> {
        let (wires, mut by_device) = (self.all_wires(), BTreeMap::<Pos, Vec<_>>::new());
        let is_wired = |&pos: &Pos| self.bare_ground(pos).is_some_and(|it| it.has(&TerrainTrait::Wired));
        for wire in &wires {
            let effects = wire.trigger.then.iter().zip(&wire.to).filter(|(it, _)| is_felt(it));
            for at in wire.devices().filter_map(|area| area.positions().find(is_wired)) {
                by_device.entry(at).or_default().extend(effects.clone().map(|(effect, place)| {
                    // Its clatter and its price are the least of what it does, and what comes later mostly undoes it.
                    let is_minor = matches!(effect, Consequence::Noise(..)) || !effect.price().is_free();
                    let rank = (is_minor, wire.trigger.delay.get());
                    (rank, effect, self.target(effect, place.as_ref(), at, &wires))
                }));
            }
        }
        let mechanism = |(at, effects): (Pos, Vec<(_, &'a Consequence, Option<Pos>)>)| {
            let &(first, effect, _) = effects.iter().min_by_key(|(rank, ..)| *rank)?;
            let (price, mut targets) = (effects.iter().map(|it| it.1.price()).sum(), Vec::new());
            for target in effects.into_iter().filter(|it| it.0 == first).filter_map(|it| it.2) {
                if target != at && !targets.contains(&target) {
                    targets.push(target);
                }
            }
            // What else a gift does is only to take away the others.
            targets.retain(|_| !matches!(effect, Consequence::Give(_)));
            Some(Mechanism { at, effect, targets, price })
        };
        // One that is a goal is marked as that, and whatever else it does is beside the point.
        by_device.retain(|&at, _| self.goals().all(|status| status.done || status.lead != Some(at)));
        by_device.into_iter().filter_map(mechanism).collect()
    }

    /// What the mechanism on a cell would hand him.
    pub fn gift_at(&self, pos: Pos) -> Option<Pickup> {
        self.bare_ground(pos).filter(|it| it.has(&TerrainTrait::Wired))?;
        self.content.pickup(self.mechanisms().iter().find(|it| it.at == pos)?.gift()?)
    }

    /// The one cell that best stands for what a consequence acts on.
    fn target(&self, effect: &Consequence, place: Option<&Place>, from: Pos, wires: &[Wire]) -> Option<Pos> {
        use Consequence::*;
        match (effect, place) {
            (Light(_) | Douse(_), Some(place)) => {
                let lamps = place.select(&self.memory.lamps).map(|(at, _)| at);
                lamps.min_by_key(|at| at.distance_squared(from)).or(Some(place.centre()))
            }
            (Patrol(name, _) | Post(name, _) | Face(name, _), None) => charge_of(name, wires),
            _ => place.map(Place::centre),
        }
    }
}

/// For a keeper whom he has not seen yet, the place that is foretold to change if that keeper sees him.
fn charge_of(keeper: &Id, wires: &[Wire]) -> Option<Pos> {
    let alarms = wires.iter().filter(|wire| matches!(&wire.trigger.when, When::Saw(name) if name == keeper));
    alarms.flat_map(|wire| wire.to.iter().flatten()).map(Place::centre).next()
}

/// Whether it changes the floor or costs him something, and is not just for the script's own counts.
fn is_felt(consequence: &Consequence) -> bool {
    !matches!(consequence, Consequence::Add(..) | Consequence::Set(..) | Consequence::Assign(_))
        || !consequence.price().is_free()
}
