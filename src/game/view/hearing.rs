//! What the thief hears: footsteps through walls, breathing round corners, and voices.

use std::collections::BTreeSet;

use super::{PlayerView, Stop};
use crate::content::{Access, Gait, Habit, MonsterDef, Occasion, TerrainDef, TerrainTrait, movement, part};
use crate::fov::symmetric_line;
use crate::game::turn::Remark;
use crate::game::world::{MonsterId, World};
use crate::game::{Event, Stealth};
use crate::grid::{Dir, Pos};

/// Voices carry this much further than footsteps.
const VOICE_BONUS: i32 = 3;
/// No more voices than this can be told apart in one turn.
const MOST_VOICES: usize = 3;

impl PlayerView {
    pub(super) fn listen(&mut self, world: &World, shown: &BTreeSet<MonsterId>) {
        let content = world.content();
        let range = content.rules.breathing_range.get();
        let in_earshot = self.within_a_move(world);
        let has_line =
            |at: Pos, pos: Pos| at.is_within(pos, range) && symmetric_line(world.stage.opacity(), at, pos);

        let (mut footsteps, mut breathing, mut close) = (Vec::new(), Vec::new(), Vec::new());
        for (_, monster) in
            world.crowd.iter().filter(|(id, monster)| !shown.contains(id) && monster.is_standing())
        {
            let (def, at, next) = (&content.monsters[monster.kind], monster.pose.pos, monster.next.pos);
            let reached =
                in_earshot.iter().filter(|&&pos| has_line(at, pos) || (next != at && has_line(next, pos)));
            let before = close.len();
            close.extend(reached.map(|&pos| (at, pos)));
            if monster.moved && world.stage.ground(at).is_some_and(|ground| self.hears_step(def, ground, at))
            {
                footsteps.push(at);
            } else if close.len() > before {
                breathing.push(at);
            }
        }
        footsteps.sort_unstable();
        breathing.sort_unstable();
        close.sort_unstable();
        (self.footsteps, self.breathing, self.close_sounds) = (footsteps, breathing, close);
        // One-way sight needs no clear line, so then silence proves nothing.
        self.in_earshot = if world.vision.stealth == Stealth::Symmetric { in_earshot } else { Vec::new() };
    }

    /// His own cell, and those in view that a step or a vault leads to.
    fn within_a_move(&self, world: &World) -> Vec<Pos> {
        let (here, abilities) = (world.thief.pos, world.thief.abilities(world.content()));
        let access = |pos| {
            let ground = world.stage.ground(pos).filter(|_| self.in_view(pos));
            ground.map_or(Access::Obstacle, |ground| abilities.access(ground))
        };
        let moves = Dir::ALL.into_iter().filter_map(|dir| movement::step(access, here, dir));
        moves.chain([here]).collect()
    }

    /// Whether anybody unseen who is about to have a clear line to this cell is among the close sounds, or else
    /// beyond the range of hearing.
    pub(super) fn is_in_earshot(&self, pos: Pos) -> bool {
        self.in_earshot.contains(&pos)
    }

    /// Whether he would hear such a monster step onto this ground there.
    pub(super) fn hears_step(&self, def: &MonsterDef, ground: &TerrainDef, at: Pos) -> bool {
        let earshot = self.thief.earshot(&self.content);
        if !self.thief.pos.is_within(at, 2 * earshot) {
            return false;
        }
        let din =
            part!(ground.traits, TerrainTrait::Loud(steps) | TerrainTrait::Creaks(steps) => steps.get());
        let quiet =
            def.gait == Gait::Flies || def.has(&Habit::Noiseless) || ground.has(&TerrainTrait::Silent);
        !quiet && self.thief.pos.is_within(at, earshot + din.unwrap_or(0).min(earshot))
    }

    /// Whether he knows that such a monster has not just stepped there, because he would have heard it.
    pub(super) fn rules_out_step(&self, def: &MonsterDef, at: Pos) -> bool {
        let ground = self.memory.ground(&self.content, at).filter(|ground| !ground.can_change());
        ground.is_some_and(|ground| self.hears_step(def, ground, at))
            && self.footsteps.binary_search(&at).is_err()
    }

    /// Wherever he hears something that he cannot see.
    pub fn heard(&self) -> impl Iterator<Item = Pos> {
        self.footsteps.iter().chain(&self.breathing).copied()
    }

    /// The stop for a step onto a cell that somebody whom he hears may see.
    pub(super) fn stop_for_sound(&self, pos: Pos) -> Stop {
        let nearest = self.strangers(None).min_by_key(|at| at.distance_squared(pos));
        nearest.and_then(|at| Dir::toward(self.thief.pos, at)).map_or(Stop::Exposed, Stop::Footsteps)
    }

    /// The nearest of the remarks that reach him.
    pub(in crate::game) fn overhear(&self, world: &World, remarks: &[Remark]) -> Vec<Event> {
        let here = self.thief.pos;
        let heard = remarks.iter().filter_map(|remark| {
            let monster = &world.crowd[remark.by];
            let (def, at) = (&self.content.monsters[monster.kind], monster.pose.pos);
            let shown = self.monsters.iter().any(|seen| Some(seen.tag) == monster.tag);
            let shout = part!(def.habits, Habit::Shouts(steps) => steps.get())
                .filter(|_| remark.occasion == Occasion::Hunt);
            let carries = (self.thief.earshot(&self.content) + VOICE_BONUS).max(shout.unwrap_or(0));
            let lines = def.says.on(remark.occasion);
            let line = lines.get((self.tally.turns + at.x) as usize % lines.len().max(1))?.clone();
            let speaker = shown.then_some(monster.kind);
            (shown || here.is_within(at, carries)).then_some((at, Event::Said { speaker, at, line }))
        });
        let mut heard: Vec<_> = heard.collect();
        heard.sort_by_key(|&(at, _)| (here.distance_squared(at), at));
        heard.into_iter().take(MOST_VOICES).map(|(_, said)| said).collect()
    }
}
