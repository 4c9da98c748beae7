//! Keeping track of monsters out of view. Each one's image goes on by the real rules, until the thief's eyes or
//! ears say otherwise.

use std::sync::Arc;

use super::{Basis, Image, PlayerView, SeenMonster, Tag};
use crate::content::Gait;
use crate::game::sound::Noise;
use crate::game::turn::Turn;
use crate::game::world::{Evidence, Flaming, Monster, Stage, World};
use crate::game::{Pose, Stance, mind};
use crate::grid::{Dir, Pos, Size};

/// A monster that has been neither seen nor heard for longer than this could be anywhere, unless he knows
/// its schedule.
pub const FRESH_TURNS: i32 = 10;

/// A monster's pose and committed step before a turn.
pub(super) type Stride = (Pose, Pose);

impl Image {
    fn basis(&self) -> Basis {
        if self.on_schedule { Basis::Predicted } else { Basis::Remembered }
    }
}

impl PlayerView {
    /// Plays a turn among the images, who hear the noises that he made, and find what he knows to be amiss, as they
    /// do in a plan. Gives each one's stride before it, by tag.
    pub(super) fn advance_images(&mut self, noises: Vec<Noise>, doused: &[Pos]) -> Vec<Option<Stride>> {
        let known = self.memory.acquaintances.iter();
        let strides: Vec<_> =
            known.map(|known| known.image.as_ref().map(|it| (it.monster.pose, it.monster.next))).collect();
        if strides.iter().all(Option::is_none) {
            return strides;
        }
        // The floor is borrowed and put right afterwards, since a copy would cost as much as the map is large.
        let content = Arc::clone(&self.content);
        let stage = std::mem::replace(&mut self.stage, Stage::unknown(Arc::clone(&content), Size::default()));
        let mut world = self.world_without_thief(stage);
        world.evidence.clone_from(&self.memory.evidence);
        for &at in doused.iter().filter(|at| self.memory.lamps.contains_key(at)) {
            world.stage.set_flaming(at, Flaming::Dead);
            world.evidence.insert(at, Evidence::DeadLight);
        }
        let dead = world.stage.lamps().iter().filter(|(_, lamp)| lamp.flaming == Flaming::Dead);
        let mut relit = Vec::from_iter(dead.map(|(&at, _)| at));
        let mut turn = Turn::new(&content, &mut world);
        turn.noises = noises;
        turn.play_unwatched();

        let World { stage, crowd, evidence, .. } = world;
        self.memory.evidence.retain(|at, _| evidence.contains_key(at));
        self.stage = stage;
        // A flame that he expects somebody to have lit again must not be dark in his next plan.
        relit.retain(|at| self.stage.lamps().get(at).is_some_and(|lamp| lamp.flaming == Flaming::Burning));
        for at in relit {
            self.remember_flame(at, Flaming::Burning);
        }
        self.stage.set_lamps(&self.memory.lamps);
        for monster in crowd.all() {
            let here = monster.pose.pos;
            for pos in here.neighbours().chain([here]) {
                if let Some(cell) =
                    self.memory.at(pos).filter(|cell| self.stage.kind_at(pos) != Some(cell.terrain))
                {
                    self.stage.set_terrain(pos, cell.terrain);
                }
            }
            if let Some(image) = monster.tag.and_then(|tag| self.memory.acquaintances[tag.0].image.as_mut()) {
                image.monster.clone_from(monster);
                // A search keeps to no schedule.
                image.on_schedule &= !monster.stance().is_alarmed();
            }
        }
        strides
    }

    /// Squares the images of those out of view with what he now sees and hears.
    pub(super) fn track(&mut self, before: &[Option<Stride>]) {
        let mut unclaimed: Vec<Pos> = self.heard().collect();
        let mut unseen: Vec<_> =
            self.out_of_sight().map(|(tag, _)| (tag, before.get(tag.0).copied().flatten())).collect();
        // Sounds go first to those who were expected to make them.
        unseen.retain(|&(tag, stride)| {
            self.spread_whereabouts(tag, stride);
            let Some(image) = &mut self.memory.acquaintances[tag.0].image else { return false };
            let claimed = unclaimed.iter().position(|&pos| pos == image.monster.pose.pos);
            claimed
                .inspect(|&index| (_, image.traced) = (unclaimed.remove(index), self.tally.turns))
                .is_none()
        });
        for (tag, stride) in unseen {
            let image = self.memory.acquaintances[tag.0].image.take();
            self.memory.acquaintances[tag.0].image =
                image.zip(stride).and_then(|(image, (was, _))| self.correct(image, was, &mut unclaimed));
        }
    }

    fn correct(&self, mut image: Image, was: Pose, unclaimed: &mut Vec<Pos>) -> Option<Image> {
        let (def, at) = (&self.content.monsters[image.monster.kind], image.monster.pose.pos);
        let is_refuted = self.in_view(at) || (at != was.pos && self.rules_out_step(def, at));
        if image.on_schedule && !is_refuted {
            return Some(image);
        }
        let can_walk = def.gait != Gait::Rooted && image.monster.stance().is_conscious();
        if let Some(index) = unclaimed.iter().position(|pos| can_walk && pos.steps_to(was.pos) <= 1) {
            self.guess_again(&mut image, was, unclaimed.remove(index));
            image.traced = self.tally.turns;
        } else if is_refuted {
            (!self.in_view(was.pos)).then_some(())?;
            self.guess_again(&mut image, was, was.pos);
        }
        // A hunter bars every theft, wherever it is.
        let lasts = def.gait == Gait::Rooted || image.monster.stance() == Stance::Hunting;
        (lasts || self.tally.turns - image.traced <= FRESH_TURNS).then_some(image)
    }

    /// Takes it to have gone from one cell to another, and to keep on that way.
    fn guess_again(&self, image: &mut Image, was: Pose, pos: Pos) {
        let (monster, heading) = (&mut image.monster, Dir::toward(was.pos, pos));
        let gait = self.content.monsters[monster.kind].gait;
        let onward = heading.map(|dir| pos.step(dir)).filter(|&to| self.stage.can_step(pos, to, gait));
        monster.pose = Pose { pos, facing: heading.unwrap_or(was.facing) };
        monster.next = Pose { pos: onward.unwrap_or(pos), ..monster.pose };
        (monster.beat, monster.route) = (self.guess_beat(monster), None);
        image.on_schedule = false;
    }

    /// Those out of view of whom he has an image, nearest first.
    pub(super) fn expect(&self) -> Vec<SeenMonster> {
        let images = self.out_of_sight().filter_map(|(tag, known)| Some((tag, known.image.as_ref()?)));
        let unseen = images.filter(|(_, image)| !self.in_view(image.monster.pose.pos));
        let mut expected: Vec<_> = unseen
            .map(|(tag, image)| SeenMonster::of(&image.monster, tag, image.basis(), &self.content))
            .collect();
        expected.sort_by_key(|monster| (self.thief.pos.distance_squared(monster.pose.pos), monster.pose.pos));
        expected
    }

    /// How far a monster on an imagined floor can be trusted.
    pub(super) fn imagined_basis(&mut self, tag: Tag, monster: &Monster) -> Basis {
        let image = self.memory.acquaintances.get_mut(tag.0).and_then(|known| known.image.as_mut());
        image.map_or(Basis::Remembered, |image| {
            image.monster.clone_from(monster);
            image.on_schedule &= monster.stance() != Stance::Searching;
            image.basis()
        })
    }

    /// Whether the cone that he had on his map for this monster was the true one.
    pub(in crate::game) fn foresaw(&self, monster: &Monster) -> bool {
        let is_it = |known: &&SeenMonster| Some(known.tag) == monster.tag;
        let is_true =
            |known: &SeenMonster| known.next == monster.next && known.demeanour == monster.demeanour();
        self.monsters.iter().any(|seen| is_it(&seen)) || self.expected.iter().find(is_it).is_some_and(is_true)
    }

    pub(super) fn world_without_thief(&self, stage: Stage) -> World {
        let mut world = self.bare_world(stage);
        world.thief.pos = World::OFFSTAGE;
        mind::open_doors_ahead(&mut world);
        world
    }
}
