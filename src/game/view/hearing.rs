//! What the thief hears: footsteps through walls, breathing round corners, and voices.

use std::collections::BTreeSet;

use super::PlayerView;
use crate::content::{Gait, Habit, MonsterDef, Occasion, TerrainDef, TerrainTrait, part};
use crate::fov::symmetric_line;
use crate::game::Event;
use crate::game::mind::Remark;
use crate::game::world::{MonsterId, World};
use crate::grid::Pos;

/// Voices carry this much further than footsteps.
const VOICE_BONUS: i32 = 3;
/// No more voices than this can be told apart in one turn.
const MOST_VOICES: usize = 3;

impl PlayerView {
    pub(super) fn listen(&mut self, world: &World, shown: &BTreeSet<MonsterId>) {
        let content = world.content();
        let (here, range) = (world.thief.pos, content.rules.breathing_range.get());
        let abilities = world.thief.abilities(content);
        let is_next = |&pos: &Pos| {
            let can_enter =
                world.stage.ground(pos).is_some_and(|ground| abilities.access(ground).can_enter());
            can_enter && world.stage.is_beside(here, pos)
        };
        let beside: Vec<_> = here.neighbours().filter(is_next).collect();
        let is_round_the_corner =
            |at: Pos, pos: Pos| at.is_within(pos, range) && symmetric_line(world.stage.opacity(), at, pos);

        let (mut footsteps, mut breathing) = (Vec::new(), Vec::new());
        for (_, monster) in world.crowd.iter().filter(|(id, _)| !shown.contains(id)) {
            let (def, at) = (&content.monsters[monster.kind], monster.pose.pos);
            if monster.moved && world.stage.ground(at).is_some_and(|ground| self.hears_step(def, ground, at))
            {
                footsteps.push(at);
            } else if monster.is_standing() && beside.iter().any(|&pos| is_round_the_corner(at, pos)) {
                breathing.push(at);
            }
        }
        footsteps.sort_unstable();
        breathing.sort_unstable();
        (self.footsteps, self.breathing) = (footsteps, breathing);
    }

    /// Whether he would hear such a monster step onto this ground there.
    pub(super) fn hears_step(&self, def: &MonsterDef, ground: &TerrainDef, at: Pos) -> bool {
        let earshot = self.thief.earshot(&self.content);
        let din =
            part!(ground.traits, TerrainTrait::Loud(steps) | TerrainTrait::Creaks(steps) => steps.get());
        let quiet =
            def.gait == Gait::Flies || def.has(&Habit::Noiseless) || ground.has(&TerrainTrait::Silent);
        !quiet && self.thief.pos.is_within(at, earshot + din.unwrap_or(0).min(earshot))
    }

    /// Whether he knows that such a monster has not just stepped there, because he would have heard it.
    pub(super) fn rules_out_step(&self, def: &MonsterDef, at: Pos) -> bool {
        let ground = self.memory.ground(&self.content, at).filter(|ground| !ground.can_change());
        ground.is_some_and(|ground| self.hears_step(def, ground, at)) && !self.footsteps.contains(&at)
    }

    /// Wherever he hears something that he cannot see.
    pub fn heard(&self) -> impl Iterator<Item = Pos> {
        self.footsteps.iter().chain(&self.breathing).copied()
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
