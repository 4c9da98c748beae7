//! A world built from nothing but what the thief knows, on which the real rules can be played.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::{PlayerView, Tag};
use crate::content::{Goal, Pickup};
use crate::fov::Field;
use crate::game::light::{self, Holder};
use crate::game::mind;
use crate::game::world::{Crowd, Stage, World};
use crate::grid::{Area, Pos};

/// Remembered light is imagined this far from him.
const FURTHEST_LIGHT: i32 = 64;

impl PlayerView {
    /// The monsters as he pictures them, on this floor, with nothing lying about.
    pub(super) fn bare_world(&self, stage: Stage) -> World {
        let image = |tag: &Tag| Some(self.memory.known_monster(*tag)?.image.as_ref()?.monster.clone());
        World {
            briefing: Arc::clone(&self.imagined_briefing),
            vision: self.vision,
            stage,
            thief: self.thief.clone(),
            crowd: Crowd::new(self.precedence.iter().filter_map(image).collect()),
            items: BTreeMap::new(),
            devices: Vec::new(),
            evidence: BTreeMap::new(),
            trail: VecDeque::new(),
            washed: 0,
            tally: self.tally,
            script: Default::default(),
        }
    }

    /// The floor as he knows it. Its light is right within `reach` of him.
    pub(super) fn imagine_world(&self, reach: i32) -> World {
        let mut world = World {
            items: self.memory.items.clone(),
            devices: self.own.devices.clone(),
            evidence: self.memory.evidence.clone(),
            trail: self.own.trail.clone(),
            washed: self.own.washed,
            script: self.wiring.state.clone(),
            ..self.bare_world(self.stage.clone())
        };
        self.place_cased_goals(&mut world);
        self.make_room_for_steps(&mut world);
        self.own.smoke.iter().for_each(|(&pos, &turns)| world.stage.add_smoke(pos, turns));
        self.own.wedges.iter().for_each(|(&pos, &turns)| world.stage.add_wedge(pos, turns));
        let stray = self.stray_light(&world, Area::around(self.thief.pos, reach));
        world.stage.set_stray_light(stray);
        mind::open_doors_ahead(&mut world);
        world
    }

    /// A thing that he came for is taken to be where he cased it, until he has seen it or that place.
    fn place_cased_goals(&self, world: &mut World) {
        for (goal, lead) in self.briefing.goals().zip(&self.memory.leads) {
            if let (&Goal::Take(item), &Some(at)) = (goal, lead)
                && !self.thief.has_done(goal)
                && self.last_seen(goal).is_none()
                && !self.in_view(at)
                && world.stage.has_room(at)
            {
                world.items.entry(at).or_default().push(Pickup::Item(item));
            }
        }
    }

    /// Wherever one in view is about to step there must be room for it, whatever he had supposed to be there.
    fn make_room_for_steps(&self, world: &mut World) {
        let plain = self.content.terrain.iter().find(|(_, def)| def.is_ground());
        for monster in
            self.monsters.iter().filter(|it| it.next.pos != it.pose.pos && !self.in_view(it.next.pos))
        {
            let (to, gait) = (monster.next.pos, self.content.monsters[monster.demeanour.kind].gait);
            if let Some((plain, _)) = plain.filter(|_| !world.stage.admits(to, gait)) {
                world.stage.set_terrain(to, plain);
            }
            if let Some(other) =
                world.crowd.standing_at(to).filter(|&it| world.crowd[it].next.pos != monster.pose.pos)
            {
                let others = world.crowd.iter().filter(|&(id, _)| id != other);
                world.crowd = Crowd::new(others.map(|(_, it)| it.clone()).collect());
            }
        }
    }

    /// The floor as he knows it, for turns to be tried on.
    pub fn imagine(&self) -> World {
        self.imagine_world(FURTHEST_LIGHT)
    }

    /// The cells that he remembers as lit, and that no light of which he knows accounts for.
    fn stray_light(&self, world: &World, area: Area) -> BTreeSet<Pos> {
        let is_lit = |pos: &Pos| {
            let cell = self.cell(*pos);
            // A light that he knows to be carried is left to its bearer.
            self.memory.at(*pos).is_some_and(|cell| cell.lit) && (!cell.in_view || cell.lit_next)
        };
        let whole = Area { corner: Pos::default(), size: self.memory.size() };
        let mut stray: BTreeSet<_> =
            area.within(whole).into_iter().flat_map(Area::positions).filter(is_lit).collect();
        let mut field = Field::default();
        for source in light::sources(world, area).into_iter().filter(|source| source.holder == Holder::Nobody)
        {
            source.cast(&mut field, &self.content, world.stage.opacity(), self.vision.algorithm);
            field.iter().for_each(|pos| _ = stray.remove(&pos));
        }
        stray
    }
}
