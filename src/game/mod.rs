//! The rules: an action goes in, and what the thief perceived comes out. Nothing here knows of terminals,
//! files or clocks, and the same start and actions always give the same game.

mod action;
mod bell;
mod event;
mod fence;
mod light;
mod mind;
mod perform;
mod resolve;
mod reveal;
mod run;
mod senses;
mod sound;
mod survey;
mod thief;
mod tools;
mod turn;
mod view;
pub mod world;

use std::sync::Arc;

pub use action::{Action, Refusal};
pub use event::{Attack, Event};
pub use fence::{Offer, Ware};
pub use resolve::{Manner, ResolvedAction};
pub use reveal::{Audit, Eyes, RevealedMonster, Simulation};
pub use run::{Ending, FloorRecord, FloorTally, Phase, Run, RunKind, Score};
pub use senses::{
    Demeanour, Figure, Means, Pose, Quarry, Risk, Stance, Standpoint, Stealth, Vision, Watcher,
};
pub use thief::{Thief, ToolSlot};
pub use tools::Preview;
pub use view::{
    Basis, Cell, Change, Danger, Destination, Execution, Forecast, GoalStatus, Image, Journey, KnownMonster,
    LONGEST_PLAN, Memory, Plan, PlanRefusal, PlannedStep, PlayerView, Recalled, Response, SeenMonster,
    Sighting, Stop, Study, Tag,
};
pub use world::{Briefing, Device, Flaming, Lamp, MonsterId, Works};

use crate::content::{Blueprint, Content, Difficulty, Kind, MonsterDef, Pickup, Seed, ToolDef};
use crate::fov::Field;
use turn::Turn;
use view::Sight;
use world::World;

#[derive(Clone, Debug)]
pub struct Game {
    world: World,
    /// It holds the run and the thief's memory, which with the world are all of the game's state.
    view: PlayerView,
    /// Room for each monster's field of view.
    fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the map has no start: put an @ on it")]
pub struct NoStart;

impl Game {
    /// A game on one map.
    pub fn on_map(
        content: &Arc<Content>,
        blueprint: &Blueprint,
        difficulty: Difficulty,
        vision: Vision,
    ) -> Result<Self, NoStart> {
        blueprint.start.ok_or(NoStart)?;
        let mut thief = equipped(content, blueprint.kit.as_deref(), difficulty);
        blueprint.talents.iter().for_each(|&talent| thief.learn(content, talent));
        Ok(Self::entering(content, blueprint, Run::new(RunKind::LoneMap, difficulty), thief, vision))
    }

    /// A run through the whole keep.
    pub fn in_keep(content: &Arc<Content>, seed: Seed, difficulty: Difficulty, vision: Vision) -> Self {
        Self::on_next_floor(
            content,
            Run::new(RunKind::Keep(seed), difficulty),
            equipped(content, None, difficulty),
            vision,
        )
    }

    /// The game that has this state, as [`Game::world`] and the view's `run` and `memory` gave it.
    /// The caller vouches that the three fit together.
    pub fn resume(mut world: World, run: Run, memory: Memory) -> Self {
        let mut view = PlayerView::recalling(&world, run, memory);
        let sight = Sight::of_thief(&world);
        view.perceive(&mut world, &sight);
        Self { world, view, fields: Vec::new() }
    }

    pub fn view(&self) -> &PlayerView {
        &self.view
    }

    /// The truth, for saves, the stealth search and tests. `tests/layers.rs` keeps screens and bots from it.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        match (action, &mut self.view.run.phase) {
            (_, Phase::Over(_)) => Err(Refusal::NotNow),
            (Action::GiveUp, _) => Ok(vec![self.end(Ending::GaveUp)]),
            (Action::SetAlgorithm(algorithm), _) => {
                self.view.run.debugged |= algorithm != self.world.vision.algorithm;
                Ok(self.see_by(Vision { algorithm, ..self.world.vision }))
            }
            (Action::SetStealth(stealth), _) => Ok(self.see_by(Vision { stealth, ..self.world.vision })),
            (Action::Buy(index), Phase::Fence(stock)) => {
                let offer = stock.get_mut(index).ok_or(Refusal::Sold)?;
                let ware = offer.sell(self.world.stage.content(), &mut self.world.thief)?;
                self.look();
                Ok(vec![Event::Bought(ware)])
            }
            (Action::GoOn, Phase::Fence(_)) => {
                let (content, run) =
                    (&self.view.content, Run { phase: Phase::Sneaking, ..self.view.run.clone() });
                *self =
                    Self::on_next_floor(content, run, self.world.thief.arriving(content), self.world.vision);
                Ok(vec![Event::FloorEntered])
            }
            (Action::Buy(_) | Action::GoOn, Phase::Sneaking) | (_, Phase::Fence(_)) => Err(Refusal::NotNow),
            (
                Action::Step(_)
                | Action::Wait
                | Action::Dash(_)
                | Action::Peep(_)
                | Action::Close(_)
                | Action::Rob(_)
                | Action::KnockOut(_)
                | Action::Use { .. },
                Phase::Sneaking,
            ) => self.view.resolve(action).map(|resolved| self.play_turn(resolved)),
        }
    }

    fn on_next_floor(content: &Arc<Content>, run: Run, thief: Thief, vision: Vision) -> Self {
        let blueprint = crate::levelgen::generate(content, run.seed(), run.floor_ahead(), run.difficulty);
        Self::entering(content, &blueprint, run, thief, vision)
    }

    fn entering(
        content: &Arc<Content>,
        blueprint: &Blueprint,
        run: Run,
        thief: Thief,
        vision: Vision,
    ) -> Self {
        let period = blueprint.bell.unwrap_or(content.rules.bell_turns.get());
        let bell = period * content.rules.at(run.difficulty).bell_percent.get() / 100;
        let briefing = Briefing::of(blueprint, bell, run.seed(), run.floor_ahead());
        let thief = Thief { pos: blueprint.start.unwrap_or_default(), ..thief };
        let mut world = World::new(Arc::clone(content), blueprint, briefing, thief, vision);
        mind::commit_steps(&mut Turn::new(content, &mut world));
        let memory = view::case_the_floor(&world);
        Self::resume(world, run, memory)
    }

    fn play_turn(&mut self, resolved: ResolvedAction) -> Vec<Event> {
        let (mut events, slayer) = self.take_turn(resolved);
        if let Some(slayer) = slayer {
            events.push(self.end(Ending::Slain(slayer)));
        } else if self.world.has_escaped() {
            events.push(self.leave_floor());
        }
        events
    }

    /// A turn and the thief's look round after it, with no thought of how the floor ends.
    fn take_turn(&mut self, resolved: ResolvedAction) -> (Vec<Event>, Option<Kind<MonsterDef>>) {
        let content = Arc::clone(&self.view.content);
        let mut turn = Turn::new(&content, &mut self.world);
        turn.foresight = Some(&self.view);
        turn.play(resolved, self.view.loudness(resolved), &mut self.fields);
        let Turn { mut events, remarks, discovery, slayer, .. } = turn;

        let sight = Sight::of_thief(&self.world);
        self.view.follow_turn(&mut self.world, &sight, &events);
        events.extend(self.view.overhear(&self.world, &remarks));
        if let Some(discovery) = discovery {
            self.view.note_discovery(&self.world, &discovery);
        }
        (events, slayer)
    }

    fn see_by(&mut self, vision: Vision) -> Vec<Event> {
        self.world.vision = vision;
        self.look();
        Vec::new()
    }

    fn look(&mut self) {
        let sight = Sight::of_thief(&self.world);
        self.view.perceive(&mut self.world, &sight);
    }

    fn leave_floor(&mut self) -> Event {
        let (content, floor) = (self.world.content(), self.world.briefing.floor);
        match self.view.run.kind {
            RunKind::Keep(seed) if usize::from(floor) < content.floors.len() => {
                let stock = fence::stock(content, &self.world.thief, seed, floor, self.view.run.difficulty);
                self.record_floor(true);
                self.view.run.phase = Phase::Fence(stock);
                Event::FloorLeft
            }
            _ => self.end(Ending::Escaped),
        }
    }

    fn end(&mut self, ending: Ending) -> Event {
        if self.view.run.phase == Phase::Sneaking {
            self.record_floor(ending == Ending::Escaped);
        }
        self.view.run.phase = Phase::Over(ending);
        Event::Ended(ending)
    }

    fn record_floor(&mut self, finished: bool) {
        let World { briefing, tally, thief, .. } = &self.world;
        self.view.run.record.push(FloorRecord {
            name: briefing.name.clone(),
            tally: *tally,
            haul: thief.haul,
            finished,
        });
    }
}

/// A new thief with this kit, or the one in the rules.
fn equipped(content: &Content, kit: Option<&[Kind<ToolDef>]>, difficulty: Difficulty) -> Thief {
    let usual: Vec<_> = content.rules.kit.iter().filter_map(|tool| content.tools.find(tool)).collect();
    let mut thief = Thief::new(content.rules.at(difficulty).health.get());
    kit.unwrap_or(&usual).iter().for_each(|&tool| thief.take(content, Pickup::Tool(tool)));
    thief
}
