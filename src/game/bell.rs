//! The change of the watch, which is the price of waiting: it relights every light and adds a patrol.

use super::world::{Evidence, Monster, World};
use crate::content::{Content, Gait, PlacedMonster, Repose, SIGHT_RADIUS};
use crate::fov::{Opacity, symmetric_line};
use crate::grid::Pos;

/// A relief never appears this near to the thief, even behind a wall.
const ELBOW_ROOM: i32 = 6;

/// Turns until the bell next rings, if it ever does.
pub fn countdown(world: &World) -> Option<i32> {
    let period = world.briefing.bell;
    (period > 0).then(|| period - world.turn() % period)
}

/// What the bell of this turn, or else the next, adds to the alert. Each on a floor counts for more than the last, so
/// that only idling is costly.
pub fn toll(content: &Content, period: i32, turn: i32) -> i32 {
    ((turn + period - 1) / period.max(1)).saturating_mul(content.rules.alert_bell.get())
}

/// Changes the watch if it is time, and says whether it was.
pub fn ring_if_due(world: &mut World) -> bool {
    if countdown(world) != Some(world.briefing.bell) {
        return false;
    }
    world.stage.relight_all();
    world.evidence.retain(|_, evidence| *evidence != Evidence::DeadLight);
    world.crowd.all_mut().iter_mut().for_each(|monster| monster.doused = false);

    let change = world.turn() / world.briefing.bell;
    world.script.raise_alert(toll(world.content(), world.briefing.bell, world.turn()));
    if !world.briefing.has_no_reliefs
        && change <= world.content().rules.most_reliefs.get()
        && let Some(relief) = relief(world, change as usize)
    {
        world.crowd.add(relief);
    }
    true
}

/// Another of one of the walking patrols, going round the other way from a waypoint out of sight.
fn relief(world: &World, change: usize) -> Option<Monster> {
    let content = world.content();

    let walks = |monster: &&Monster| {
        content.monsters[monster.kind].gait == Gait::Walks
            && monster.name.is_none()
            && !monster.demeanour().is_harmless(content)
    };
    let patrols: Vec<_> =
        world.crowd.all().iter().filter(walks).filter(|m| m.beat.patrol.len() > 1).collect();
    patrols.iter().cycle().skip(change).take(patrols.len()).find_map(|model| {
        let mut patrol: Vec<_> = model.beat.patrol.iter().rev().copied().collect();
        let first = patrol.iter().position(|&pos| can_come_on_unseen(world, pos, Gait::Walks))?;
        patrol.rotate_left(first);
        let (kind, facing) = (model.kind, model.beat.post.facing);
        let placed = PlacedMonster {
            kind,
            name: None,
            at: patrol[0],
            facing,
            patrol,
            holds: Some(Vec::new()),
            state: Repose::Awake,
        };
        Some(Monster::new(content, &placed))
    })
}

pub fn can_come_on_unseen(world: &World, pos: Pos, gait: Gait) -> bool {
    world.stage.admits(pos, gait)
        && world.stage.ground(pos).is_some_and(|ground| ground.holds(gait))
        && world.is_vacant(pos)
        && !is_too_near(world.stage.opacity(), world.thief.pos, pos)
}

/// Whether a thief would be too near to a cell, or see it too well, for anybody to come on there.
pub fn is_too_near(opacity: &Opacity, thief: Pos, pos: Pos) -> bool {
    thief.steps_to(pos) <= ELBOW_ROOM
        || (thief.is_within(pos, SIGHT_RADIUS) && symmetric_line(opacity, thief, pos))
}
