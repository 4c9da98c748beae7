//! Settles who steps where. A monster commits only to an empty cell that nobody else has claimed, or to
//! changing places, so nothing but the thief can make a committed step fail.

use std::collections::BTreeSet;

use super::intent::Chooser;
use super::route::Planner;
use crate::content::{Content, Habit, TerrainDef, part};
use crate::fov::symmetric_line;
use crate::game::light::{self, Holder};
use crate::game::turn::{Remark, Turn};
use crate::game::world::{Cause, Mind, Monster, MonsterId, World};
use crate::game::{Pose, Stance, Ward};
use crate::grid::{Area, Dir, Pos};

/// A monster waits this long for one that is itself trying to move, and then pushes past.
const COURTESY: i32 = 2;

/// Every monster takes its committed step. Gives the cell that each one that moved has left.
pub fn take_steps(turn: &mut Turn) -> Vec<(MonsterId, Pos)> {
    let world = &mut *turn.world;
    let unhindered = |monster: &Monster| {
        let gait = turn.content.monsters[monster.kind].gait;
        let (from, to) = (monster.pose.pos, monster.next.pos);
        let open = world.stage.ground(to).is_some_and(|ground| ground.holds(gait));
        from != to && to != world.thief.pos && open && world.stage.can_step(from, to, gait)
    };
    let mut left = Vec::new();
    for (id, monster) in world.crowd.iter() {
        let makes_way = |other: MonsterId| {
            world.crowd[other].next.pos == monster.pose.pos && unhindered(&world.crowd[other])
        };
        if unhindered(monster) && world.crowd.standing_at(monster.next.pos).is_none_or(makes_way) {
            left.push((id, monster.pose.pos));
        } else if monster.next.pos == world.thief.pos
            && world.stage.is_beside(monster.pose.pos, world.thief.pos)
        {
            turn.touching.push(id);
        }
    }
    for monster in world.crowd.all_mut() {
        (monster.pose.facing, monster.moved) = (monster.next.facing, false);
    }
    for &(id, _) in &left {
        let monster = &mut world.crowd[id];
        (monster.pose, monster.moved) = (monster.next, true);
    }
    world.crowd.take_places();
    left
}

/// Every monster chooses its next step and facing, and opens the door that it will go through.
pub fn commit_steps(turn: &mut Turn) {
    let wishes = wishes(turn);
    let mut traffic = Traffic { content: turn.content, world: turn.world, wishes, claimed: BTreeSet::new() };
    for id in traffic.world.crowd.ids() {
        let monster = &mut traffic.world.crowd[id];
        monster.next = Pose { pos: monster.pose.pos, facing: traffic.wishes[id.0].facing };
    }
    // Whoever has waited longest goes first, so that nobody waits for ever.
    let mut queue = Vec::from_iter(traffic.world.crowd.ids());
    queue.sort_by_key(|&id| -traffic.world.crowd[id].held_up);
    for id in queue {
        traffic.settle(id);
    }
    for door in std::mem::take(&mut traffic.claimed) {
        turn.world.stage.transform(door, TerrainDef::opens);
    }
}

/// Opens the doors that monsters are already committed to go through. Only an imagined floor has them shut.
pub fn open_doors_ahead(world: &mut World) {
    for monster in world.crowd.all().iter().filter(|monster| monster.next.pos != monster.pose.pos) {
        if world.stage.admits(monster.next.pos, world.stage.content().monsters[monster.kind].gait) {
            world.stage.transform(monster.next.pos, TerrainDef::opens);
        }
    }
}

fn wishes(turn: &mut Turn) -> Vec<Pose> {
    let beacons: Vec<_> = turn.world.crowd.all().iter().map(|monster| beacon(turn.world, monster)).collect();
    let now = turn.world.turn();
    let World { stage, crowd, briefing, .. } = &mut *turn.world;
    let mut chooser = Chooser { content: turn.content, stage, briefing, now, planner: Planner::new(stage) };
    // They take turns to choose first, or one with no way to its goal would spend all the searching, every turn.
    let first = (now as usize).checked_rem(beacons.len()).unwrap_or(0);
    let (mut wishes, spoken) = (Vec::with_capacity(beacons.len()), turn.remarks.len());
    for by in (first..beacons.len()).chain(0..first).map(MonsterId) {
        let (wish, said) = chooser.choose(&mut crowd[by], beacons[by.0]);
        wishes.push(wish);
        turn.remarks.extend(said.map(|occasion| Remark { by, occasion }));
    }
    wishes.rotate_right(first);
    let late = turn.remarks[spoken..].iter().filter(|remark| remark.by.0 < first).count();
    turn.remarks[spoken..].rotate_right(late);
    wishes
}

/// The light in its sight that draws a calm moth: one that moves or was set down, before a fixed one.
fn beacon(world: &World, monster: &Monster) -> Option<Pos> {
    if let Some(ward) = monster.ward {
        return Some(world.thief.pos)
            .filter(|&at| ward == Ward::Following && world.stage.size().contains(at));
    }
    let seeks = |monster: &Monster| part!(world.content().monsters[monster.kind].habits, Habit::SeeksLight(range) => range.get());
    let range = seeks(monster).filter(|_| monster.mind == Mind::Calm)?;
    let here = monster.pose.pos;
    let lights = light::sources(world, Area::around(here, range)).into_iter().filter(|source| {
        let another_moth =
            matches!(source.holder, Holder::Monster(id, _) if seeks(&world.crowd[id]).is_some());
        !another_moth
            && here.is_within(source.at, range)
            && symmetric_line(world.stage.opacity(), here, source.at)
    });
    let fixed = |at: &Pos| world.stage.lamps().contains_key(at);
    lights.map(|source| source.at).min_by_key(|at| (fixed(at), here.distance_squared(*at)))
}

struct Traffic<'a> {
    content: &'a Content,
    world: &'a mut World,
    wishes: Vec<Pose>,
    claimed: BTreeSet<Pos>,
}

impl Traffic<'_> {
    fn settle(&mut self, id: MonsterId) {
        let (here, wish) = (self.world.crowd[id].pose.pos, self.wishes[id.0]);
        let blocker = self.world.crowd.standing_at(wish.pos);
        if self.is_committed(id) {
        } else if wish.pos == here {
            // A patrol that has given up one waypoint is still waiting to get to the next.
            if self.world.crowd[id].mind == Mind::Calm && self.world.crowd[id].beat.patrol.len() > 1 {
                return;
            }
        } else if self.is_open(wish.pos) {
            self.commit(id, wish);
        } else if let Some(other) =
            blocker.filter(|other| self.wishes[other.0].pos == here && !self.is_committed(*other))
        {
            self.commit(id, wish);
            self.commit(other, self.wishes[other.0]);
        } else if let Some(pos) = self.way_round(id) {
            self.commit(id, Pose { pos, ..wish });
        } else if let Some(other) = blocker.filter(|&other| self.can_push_past(id, other)) {
            self.commit(id, wish);
            self.commit(other, Pose { pos: here, facing: self.wishes[other.0].facing });
            if self.world.crowd[other].mind == Mind::Asleep {
                self.world.crowd[other].mind = Mind::Calm;
            }
        } else {
            self.world.crowd[id].held_up += 1;
            return;
        }
        self.world.crowd[id].held_up = 0;
    }

    /// A free cell that leads on to the step after the blocked one, which it replaces in the route.
    fn way_round(&mut self, id: MonsterId) -> Option<Pos> {
        let monster = &self.world.crowd[id];
        let (here, gait) = (monster.pose.pos, self.content.monsters[monster.kind].gait);
        let stage = &self.world.stage;
        let (after, blocked) = match monster.route.as_ref()?.steps[..] {
            [.., after, blocked] => (after, blocked),
            _ => return None,
        };
        let ahead = Dir::toward(here, blocked)?;
        let aside = [1, -1, 2, -2].map(|turn| here.step(ahead.turned(turn)));
        let free = |pos: &Pos| stage.can_step(here, *pos, gait) && self.is_open(*pos);
        let detour = aside.into_iter().filter(free).find(|&pos| stage.is_beside(pos, after));
        // Hunters fan out even where that loses the route, so as to surround and not to queue.
        let flank = || aside[..2].iter().copied().find(free).filter(|_| monster.contact);
        let pos = detour.or_else(flank)?;
        *self.world.crowd[id].route.as_mut()?.steps.last_mut()? = pos;
        Some(pos)
    }

    fn can_push_past(&self, id: MonsterId, other: MonsterId) -> bool {
        let (monster, blocker) = (&self.world.crowd[id], &self.world.crowd[other]);
        let goes_further = monster.route.as_ref().is_some_and(|route| route.steps.len() > 1);
        let idle = self.wishes[other.0].pos == blocker.pose.pos;
        let def = &self.content.monsters[blocker.kind];
        let hunts = |monster: &Monster| monster.stance() == Stance::Hunting;
        let busy = hunts(blocker) && hunts(monster) && blocker.contact && def.is_armed();
        // Evidence, or a noise that goes on, would keep it waiting behind a bystander for ever.
        let needs_the_cell = matches!(
            monster.mind,
            Mind::Calm | Mind::Suspicious { cause: Cause::Evidence(_) | Cause::Noise, .. }
        ) || (hunts(monster) && !monster.contact);
        (if goes_further {
            idle || monster.held_up >= COURTESY.max(blocker.held_up)
        } else {
            needs_the_cell && monster.held_up >= 2 * COURTESY
        }) && !busy
            && blocker.timers.dazzled == 0
            && !self.is_committed(other)
            && self.world.stage.can_step(blocker.pose.pos, monster.pose.pos, def.gait)
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.world.crowd.standing_at(pos).is_none() && !self.claimed.contains(&pos)
    }

    fn is_committed(&self, id: MonsterId) -> bool {
        self.world.crowd[id].next.pos != self.world.crowd[id].pose.pos
    }

    fn commit(&mut self, id: MonsterId, next: Pose) {
        self.world.crowd[id].next = next;
        self.claimed.insert(next.pos);
    }
}
