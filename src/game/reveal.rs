//! Views from outside the thief's head, for replays, the editor, the checker and the debug overlay.

use std::sync::Arc;

use super::action::ResolvedAction;
use super::check::look_all;
use super::sight::Sight;
use super::turn::Turn;
use super::view::{Memory, Recalled};
use super::world::{Briefing, MonsterId, World};
use super::{Demeanour, Game, PlayerView, Pose, Run, RunKind, Thief, Vision};
use crate::content::script::Trigger;
use crate::content::{Blueprint, Content, Difficulty, Id, SIGHT_RADIUS, Seed};
use crate::fov::{Field, Radius};
use crate::grid::{Area, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eyes {
    /// Everything in this part of the floor.
    All(Area),
    /// One monster's field of view, and the bare ground of this part of the floor, which it knows.
    Monster(MonsterId, Area),
}

/// One monster as it truly is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RevealedMonster {
    pub id: MonsterId,
    pub pose: Pose,
    pub demeanour: Demeanour,
    pub belief: Option<Pos>,
}

/// How one trigger stands, for the map's author.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TriggerState {
    /// The turn on which it was last set off.
    pub fired: Option<i32>,
    pub due: Option<i32>,
    /// The last turn on which its event came in vain, and which of its conditions failed.
    pub balked: Option<(i32, usize)>,
}

/// How the active algorithm differs from the reference, from where the thief stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    pub reference: usize,
    pub missed: Vec<Pos>,
    pub wrongly_shown: Vec<Pos>,
}

impl Game {
    /// The floor as other eyes have it, with no memory. Never for a screen that is being played.
    pub fn reveal(&self, eyes: Eyes) -> PlayerView {
        reveal(&self.world, self.view.run.clone(), eyes)
    }

    /// Every monster, seen or not. Never for a screen that is being played.
    pub fn reveal_monsters(&self) -> impl Iterator<Item = RevealedMonster> {
        self.world.crowd.iter().map(|(id, monster)| RevealedMonster {
            id,
            pose: monster.pose,
            demeanour: monster.demeanour(),
            belief: monster.belief(),
        })
    }

    pub fn reveal_triggers(&self) -> impl Iterator<Item = (&Trigger, TriggerState)> {
        let state = &self.world.script;
        state.script.written.triggers.iter().enumerate().map(|(index, trigger)| {
            (
                trigger,
                TriggerState {
                    fired: state.fired.get(&index).copied(),
                    due: state.pending.get(&index).copied(),
                    balked: state.unmet.get(&index).copied(),
                },
            )
        })
    }

    pub fn reveal_counters(&self) -> impl Iterator<Item = (Id, i32)> {
        self.world.script.counters.iter().map(|(name, &value)| (name.clone(), value))
    }

    pub fn audit(&self) -> Audit {
        let (opacity, here, radius) =
            (self.world.stage.opacity(), self.world.thief.pos, Radius::clamped(SIGHT_RADIUS));
        let (mut shown, mut reference) = (Field::default(), Field::default());
        shown.compute(opacity, here, radius, self.world.vision.algorithm);
        reference.compute_reference(opacity, here, radius);
        Audit {
            reference: reference.len(),
            missed: reference.iter().filter(|&pos| !shown.contains(pos)).collect(),
            wrongly_shown: shown.iter().filter(|&pos| !reference.contains(pos)).collect(),
        }
    }

    /// How many have a field of view: the thief and every monster.
    pub fn units(&self) -> usize {
        1 + self.world.crowd.all().len()
    }

    /// Casts every unit's field of view again as this turn did, changing nothing. The rules have no clock,
    /// so this is what the debug overlay times.
    pub fn recast_vision(&self) {
        std::hint::black_box(look_all(&self.world));
        let (opacity, algorithm) = (self.world.stage.opacity(), self.world.vision.algorithm);
        let mut own = Field::default();
        own.compute(opacity, self.world.thief.pos, Radius::clamped(SIGHT_RADIUS), algorithm);
        std::hint::black_box(own);
    }
}

/// A map's night with no thief in it, and no bell. It needs no start or exit.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(super) world: World,
    /// How many monsters the blueprint has.
    drawn: usize,
}

impl Simulation {
    pub fn new(content: &Arc<Content>, blueprint: &Blueprint, vision: Vision) -> Self {
        let thief = Thief { pos: World::OFFSTAGE, ..Thief::new(1) };
        let briefing = Briefing::of(content, blueprint, 0, Seed::default(), 1);
        let mut world = World::new(Arc::clone(content), blueprint, briefing, thief, vision);
        Turn::new(content, &mut world).open();
        Self { world, drawn: blueprint.monsters.len() }
    }

    pub fn advance(&mut self) {
        self.world.play(ResolvedAction::Wait);
    }

    /// Where each of the blueprint's monsters is now.
    pub fn places(&self) -> impl Iterator<Item = Pos> {
        self.world.crowd.all().iter().map(|monster| monster.pose.pos).take(self.drawn)
    }

    /// Each cell's `danger` says what would become of an unhurt, empty-handed thief who stepped there next.
    pub fn reveal(&self, area: Area) -> PlayerView {
        reveal(&self.world, Run::new(RunKind::LoneMap, Difficulty::default()), Eyes::All(area))
    }
}

fn reveal(world: &World, run: Run, eyes: Eyes) -> PlayerView {
    let mut world = world.clone();
    for monster in world.crowd.all_mut() {
        (monster.tag, monster.marked) = (None, false);
    }
    let mut memory = Memory::blank(world.stage.size());
    let sight = match eyes {
        Eyes::All(area) => {
            // Those just outside still watch and light the cells inside.
            Sight::of_area(area.grown(SIGHT_RADIUS), world.stage.size())
        }
        Eyes::Monster(id, area) => {
            for pos in area.positions() {
                if let Some(&terrain) = world.stage.terrain().get(pos) {
                    memory.cells[pos] = Some(Recalled { terrain, lit: false, seen: true });
                }
            }
            let pos = world.crowd.all().get(id.0).map_or(world.thief.pos, |monster| monster.pose.pos);
            Sight::of_field(pos, look_all(&world).into_iter().nth(id.0).unwrap_or_default(), vec![pos])
        }
    };
    memory.leads = vec![None; world.briefing.goals().count()];
    let mut view = PlayerView::recalling(&world, run, memory);
    view.perceive(&mut world, &sight);
    view.footsteps.clear();
    view.breathing.clear();
    view.close_sounds.clear();
    view
}
