//! The rules: an action goes in, and what the thief perceived comes out. Nothing here knows of terminals,
//! files or clocks, and the same start and actions always give the same game.

mod action;
mod bell;
mod cell_set;
mod check;
mod event;
mod fence;
mod floors;
mod knowledge;
mod light;
mod mind;
pub mod moves;
mod opening;
mod opposition;
mod perform;
mod plan;
mod resolve;
mod reveal;
mod run;
mod script;
pub mod search;
mod senses;
mod sight;
mod sound;
mod step;
mod survey;
mod table;
mod thief;
mod tools;
mod turn;
pub mod vetting;
mod view;
mod ware;
mod watch;
pub mod world;

pub use action::{Action, Load, Manner, Refusal, ResolvedAction};
pub use event::Event;
pub use floors::Outset;
pub use knowledge::Resolver;
pub use opposition::Opposition;
pub use plan::{Doubt, Execution, LONGEST_PLAN, Lead, Order, Plan, PlanRefusal, PlannedStep, Solution, Toll};
pub use reveal::{Audit, Eyes, RevealedMonster, Simulation, TriggerState};
pub use run::{Ending, FloorRecord, Passage, Phase, Run, RunKind, Score};
pub use script::{LONGEST_CHAIN, Tick};
pub use senses::{
    Attack, Demeanour, Exposure, Figure, Means, Notice, Pose, Risk, Situation, Stance, Stealth, Vision,
    Watcher,
};
use sight::Sight;
pub use step::Outcome;
pub use thief::{Thief, ToolSlot};
pub use vetting::{fair_floor, generate};
pub use view::{
    BELL_WARNING, Basis, Cell, Change, Danger, Destination, Forecast, GoalStatus, Image, Journey,
    KnownMonster, Mechanism, Memory, PlayerView, Preview, Recalled, Response, SeenMonster, Sighting, Stop,
    Study, Wire,
};
pub use ware::{Offer, Ware};
use world::World;
pub use world::{Briefing, Device, Flaming, FloorTally, Lamp, MonsterId, Tag, Ward, Works};

#[derive(Clone, Debug)]
pub struct Game {
    world: World,
    /// It holds the run and the thief's memory, which with the world are all of the game's state.
    view: PlayerView,
    /// What came before the first turn of this floor. A loaded game has none.
    opening: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the map has no start: put an @ on it")]
pub struct NoStart;

impl Game {
    /// The game that has this state, as [`Game::world`] and the view's `run` and `memory` gave it.
    /// The caller vouches that the three fit together.
    pub fn resume(mut world: World, run: Run, memory: Memory) -> Self {
        let mut view = PlayerView::recalling(&world, run, memory);
        let sight = Sight::of_thief(&world);
        view.perceive(&mut world, &sight);
        Self { world, view, opening: Vec::new() }
    }

    pub fn opening(&self) -> &[Event] {
        &self.opening
    }

    pub fn view(&self) -> &PlayerView {
        &self.view
    }

    /// The truth, for saves, the stealth search and tests. `tests/layers.rs` keeps screens and bots from it.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        match (action, &self.view.run.phase) {
            (_, Phase::Over(_)) => Err(Refusal::NotNow),
            (Action::GiveUp, _) => Ok(vec![self.end(Ending::GaveUp)]),
            (Action::SetAlgorithm(algorithm), _) => {
                self.view.run.debugged |= algorithm != self.world.vision.algorithm;
                Ok(self.see_by(Vision { algorithm, ..self.world.vision }))
            }
            (Action::SetStealth(stealth), _) => Ok(self.see_by(Vision { stealth, ..self.world.vision })),
            (Action::Drop(slot), _) if self.world.thief.can_drop(&self.view.content, slot) => {
                self.world.thief.tools[slot].charges = 0;
                self.look();
                Ok(vec![Event::Dropped(self.world.thief.tools[slot].kind)])
            }
            (Action::Drop(_), _) => Err(Refusal::NotNow),
            (Action::Buy(index), Phase::Fence(_)) => {
                let ware = fence::sell(index, &mut self.world, &mut self.view.run)?;
                self.look();
                Ok(vec![Event::Bought(ware)])
            }
            (Action::GoOn, Phase::Fence(_)) => self.go_on(0),
            (Action::GoBy(way), Phase::Fence(_)) => self.go_on(way),
            (Action::Buy(_) | Action::GoOn | Action::GoBy(_), Phase::Sneaking) | (_, Phase::Fence(_)) => {
                Err(Refusal::NotNow)
            }
            (
                Action::Step(_)
                | Action::Wait
                | Action::Dash(_)
                | Action::Peep(_)
                | Action::Close(_)
                | Action::Rob(_)
                | Action::KnockOut(_)
                | Action::Haul(_)
                | Action::Use { .. },
                Phase::Sneaking,
            ) => self.resolve(action).map(|resolved| self.play_turn(resolved)),
        }
    }

    /// He finds a secret door by walking into it, though he expected only a wall.
    fn resolve(&self, action: Action) -> Result<ResolvedAction, Refusal> {
        let expected = self.view.resolve(action);
        if matches!(expected, Ok(ResolvedAction::Go { .. })) {
            return expected;
        }
        match self.world.resolver().resolve(action) {
            Ok(secret @ ResolvedAction::Operate(_)) => Ok(secret),
            _ => expected,
        }
    }

    fn play_turn(&mut self, resolved: ResolvedAction) -> Vec<Event> {
        let Outcome { mut events, ending, .. } = self.take_turn(resolved);
        match ending {
            None => {}
            Some(Ending::Escaped) => events.extend(self.leave_floor()),
            Some(ending) => {
                if let Some(world::Verdict::Lost(text)) = self.world.script.verdict.clone() {
                    self.view.run.passage = Passage { text, ..Passage::default() };
                }
                events.push(self.end(ending));
            }
        }
        events
    }

    /// A turn and the thief's look round after it, with no thought of how the floor ends.
    fn take_turn(&mut self, resolved: ResolvedAction) -> Outcome {
        let (view, is_hunted) = (&self.view, self.view.is_hunted());
        // A hunted thief may expect anybody round a corner, but not one who strikes at first sight.
        let foresaw = |it: &world::Monster| (is_hunted && it.timers.poised == 0) || view.foresaw(it);
        let mut outcome = self.world.play_with(resolved, Some(&foresaw), &mut |_| {});

        let sight = Sight::of_thief(&self.world);
        if let ResolvedAction::Haul { from, .. } = resolved {
            self.view.feel(&self.world, from);
        }
        self.view.witness(&self.world, &sight, &outcome.firings);
        self.view.follow_firings(&self.world, &outcome.firings);
        self.view.follow_turn(&mut self.world, &sight, &outcome);
        self.view.learn(&mut self.world, &outcome.disclosures, &outcome.firings, &outcome.events);
        outcome.events.extend(self.view.overhear(&self.world, &outcome.remarks));
        if let Some(discovery) = &outcome.discovery {
            self.view.note_discovery(&self.world, discovery);
        }
        outcome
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
}
