//! What monsters do besides stepping: waking, giving up, shutting doors, relighting and rousing comrades.

use super::react::search;
use crate::content::{Content, Gait, Habit, Occasion, part};
use crate::game::turn::Turn;
use crate::game::world::{Cause, Evidence, Mind, Monster, MonsterId, Timers, Ward};
use crate::game::{Event, Stance};
use crate::grid::{Area, Pos};

/// Tracks this near to the ones being looked at belong to the same trail.
const SAME_TRAIL: i32 = 3;

/// Runs every mind's clock, and moves on those whose time is up.
pub fn pass_time(turn: &mut Turn) {
    for id in turn.world.crowd.ids() {
        let monster = &mut turn.world.crowd[id];
        let Timers { dazzled, masked, hoarse, startled, poised, reeling: _ } = &mut monster.timers;
        for timer in [dazzled, masked, hoarse, startled, poised] {
            *timer = (*timer - 1).max(0);
        }
        let expired = match &mut monster.mind {
            Mind::Asleep | Mind::Calm => false,
            Mind::Out { turns }
            | Mind::Listening { turns, .. }
            | Mind::Suspicious { turns, .. }
            | Mind::Hunting { turns, .. }
            | Mind::Searching { turns, .. } => {
                *turns = (*turns - 1).max(0);
                *turns == 0
            }
        };
        if expired {
            move_on(turn, id);
        } else {
            nap(turn, id);
        }
    }
}

fn move_on(turn: &mut Turn, id: MonsterId) {
    let monster = &mut turn.world.crowd[id];
    let (mind, occasion) = match monster.mind {
        Mind::Out { .. } => return rise(turn, id),
        Mind::Hunting { at, .. } => (search(turn.content, at), Some(Occasion::Lost)),
        Mind::Listening { .. } => (Mind::Calm, None),
        _ => (Mind::Calm, Some(Occasion::Calm)),
    };
    monster.mind = mind;
    if mind == Mind::Calm && monster.wary {
        learn(monster, turn.content);
    }
    turn.remark(id, occasion);
}

/// A glimpse lasts: it changes its habits for the rest of the floor.
fn learn(monster: &mut Monster, content: &Content) {
    let def = &content.monsters[monster.kind];
    let wiser = def.once_warned().and_then(|kind| content.monsters.find(kind));
    // With another gait it might have no footing where it stands.
    if let Some(kind) = wiser.filter(|&kind| content.monsters[kind].gait == def.gait) {
        monster.kind = kind;
    }
}

/// A body gets up once it has room to, and looks for who did it.
fn rise(turn: &mut Turn, id: MonsterId) {
    let world = &mut *turn.world;
    let at = world.crowd[id].pose.pos;
    let gait = turn.content.monsters[world.crowd[id].kind].gait;
    let is_stowed = world.stage.ground(at).is_some_and(|ground| !ground.holds(gait));
    if is_stowed || world.thief.pos == at || world.crowd.standing_at(at).is_some() {
        return;
    }
    let is_harmless = world.crowd[id].demeanour().is_harmless(turn.content);
    (world.crowd[id].mind, world.crowd[id].wary) =
        (if is_harmless { Mind::Calm } else { search(turn.content, at) }, true);
    world.crowd.take_places();
    world.evidence.remove(&at);
    turn.remark(id, Some(Occasion::Wake));
}

fn nap(turn: &mut Turn, id: MonsterId) {
    let now = turn.world.turn();
    let monster = &mut turn.world.crowd[id];
    let habits = &turn.content.monsters[monster.kind].habits;
    let Some((awake, asleep)) = part!(habits, Habit::Naps { awake, asleep } => (awake.get(), asleep.get()))
    else {
        return;
    };
    // Each post keeps its own hours, so that a floor's sleepers do not all wake together.
    let post = monster.beat.post;
    let drowsy = (now + post.pos.x + post.pos.y) % (awake + asleep) >= awake;
    monster.mind = match monster.mind {
        Mind::Calm if drowsy && monster.pose == post && monster.beat.patrol.is_empty() => Mind::Asleep,
        Mind::Asleep if !drowsy => Mind::Calm,
        mind => mind,
    };
}

pub fn shut_doors(turn: &mut Turn, left: &[(MonsterId, Pos)]) {
    for &(id, behind) in left {
        let monster = &turn.world.crowd[id];
        if monster.mind == Mind::Calm && turn.content.monsters[monster.kind].gait == Gait::Walks {
            turn.world.shut(behind);
        }
    }
}

/// Those who have come up to evidence deal with it.
pub fn set_things_right(turn: &mut Turn) {
    for id in turn.world.crowd.ids() {
        let monster = &turn.world.crowd[id];
        let Mind::Suspicious { at, cause: Cause::Evidence(evidence), .. } = monster.mind else { continue };
        let here = monster.pose.pos;
        if monster.timers.dazzled > 0 || (here != at && !turn.world.stage.is_beside(here, at)) {
            continue;
        }
        let def = &turn.content.monsters[monster.kind];
        match evidence {
            Evidence::OpenDoor if def.gait == Gait::Walks => _ = turn.world.shut(at),
            Evidence::DeadLight if def.has(&Habit::Relights) => turn.world.relight(at),
            Evidence::OpenDoor | Evidence::DeadLight | Evidence::Moved => {}
            Evidence::Theft | Evidence::Tracks | Evidence::Body => {
                rouse(turn, at);
                let same_trail = Area::around(at, SAME_TRAIL);
                turn.world
                    .evidence
                    .retain(|&pos, &mut other| other != Evidence::Tracks || !same_trail.contains(pos));
                let monster = &mut turn.world.crowd[id];
                (monster.mind, monster.wary) = (search(turn.content, at), true);
            }
        }
    }
}

fn rouse(turn: &mut Turn, at: Pos) {
    let lies_there = |monster: &Monster| monster.pose.pos == at && monster.stance() == Stance::Out;
    for body in turn.world.crowd.all_mut().iter_mut().filter(|monster| lies_there(monster)) {
        body.mind = Mind::Out { turns: 0 };
    }
}

pub fn pilfer(turn: &mut Turn) {
    let world = &mut *turn.world;
    for monster in world.crowd.all_mut().iter_mut().filter(|monster| monster.moved) {
        if turn.content.monsters[monster.kind].has(&Habit::Pilfers) {
            monster.holds.extend(world.items.remove(&monster.pose.pos).unwrap_or_default());
        }
    }
}

/// One who waits to be escorted follows the thief once he comes alongside.
pub fn join_the_thief(turn: &mut Turn) {
    let world = &mut *turn.world;
    for monster in world.crowd.all_mut().iter_mut().filter(|monster| monster.ward == Some(Ward::Waiting)) {
        if monster.is_standing() && world.stage.is_beside(monster.pose.pos, world.thief.pos) {
            (monster.ward, monster.mind, monster.marked) = (Some(Ward::Following), Mind::Calm, true);
            turn.events.push(Event::Freed(monster.kind));
        }
    }
}
