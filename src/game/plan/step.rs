//! One turn of a plan: what was asked for, and what would come of it.

use super::doubt::Doubt;
use crate::content::script::Price;
use crate::content::{Id, Kind, MonsterDef, Pickup, Text, ToolDef};
use crate::game::action::{Action, Refusal, ResolvedAction};
use crate::game::event::Event;
use crate::game::senses::Risk;
use crate::game::view::{Basis, Danger, PlayerView, Sighting, Stop};
use crate::game::world::World;
use crate::grid::Pos;

pub const LONGEST_PLAN: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub action: Action,
    /// It was laid as a move, and must not become a theft or a blow because somebody is now in the way.
    pub(super) is_move: bool,
    /// A leg is what one key or click laid.
    pub(super) starts_leg: bool,
}

/// What a step costs, but for an alarm or the bell, and how far the alert rises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Toll {
    Known { cause: Text, price: Price },
    BodyFound,
    Rise { from: i32, to: i32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedStep {
    pub action: Action,
    pub resolved: ResolvedAction,
    pub tool: Option<Kind<ToolDef>>,
    pub starts_leg: bool,
    /// Where the thief will be.
    pub to: Pos,
    pub risk: Risk,
    /// Who makes the most of him.
    pub by: Option<Kind<MonsterDef>>,
    /// The health that it costs.
    pub harm: i32,
    /// Some of that is the light's doing.
    pub burns: bool,
    /// How far he is heard.
    pub noise: i32,
    pub took: Option<Pickup>,
    /// What he cannot lift, because it is watched or he is hunted.
    pub left: Option<Pickup>,
    pub doubt: Option<Doubt>,
    /// It ends the floor, one way or the other.
    pub is_last: bool,
    /// It ends the floor, and not by his escape.
    pub loses: bool,
    /// Somebody is hunting him by then.
    pub is_hunted: bool,
    /// How he is noticed.
    pub sighting: Option<Sighting>,
    /// What was foretold, and happens on this turn.
    pub came_true: Vec<Text>,
    pub tolls: Vec<Toll>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanRefusal {
    #[error("A plan is at most {LONGEST_PLAN} turns long.")]
    TooLong,
    #[error("The floor would be over by then.")]
    Over,
    #[error("You would be dead by then.")]
    Dead,
    #[error("You do not know the ground there.")]
    Unknown,
    #[error("No wait helps, and no way round.")]
    NeverClear,
    #[error("The {0}'s round is unknown, so leave the plan and watch.")]
    Unstudied(Id),
    #[error("You would not get a hand on the {0} from behind. Try from nearer.")]
    OutOfReach(Id),
    #[error(transparent)]
    NoWay(Stop),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl PlannedStep {
    pub fn hurts(&self) -> bool {
        self.harm > 0
    }

    /// The forecast of a first step knows of light whose bearer he cannot picture.
    pub(super) fn heed_the_forecast(&mut self, known: &PlayerView) {
        let forecast = known.forecast(self.action).filter(|it| !known.may_upset_light(it.resolved));
        if let Some(forecast) = forecast.filter(|it| it.worst() > self.risk) {
            let watcher =
                known.known_monsters().find(|it| known.danger_from(it, self.to) >= Danger::Glimpsed);
            // One on his schedule is played exactly, so a mere fear of him is only a doubt.
            if forecast.risk > self.risk || watcher.is_none_or(|it| it.basis != Basis::Predicted) {
                (self.risk, self.by) = (forecast.worst(), watcher.map(|it| it.demeanour.kind));
            }
        }
    }

    pub fn goes_wrong(&self) -> bool {
        self.risk != Risk::Safe || self.hurts() || self.left.is_some() || self.loses
    }
}

impl Order {
    pub(super) fn wait(starts_leg: bool) -> Self {
        Self { action: Action::Wait, is_move: false, starts_leg }
    }

    pub(super) fn resolve(self, world: &World) -> Result<ResolvedAction, PlanRefusal> {
        if world.thief.health == 0 {
            return Err(PlanRefusal::Dead);
        } else if world.has_escaped() || world.script.verdict.is_some() {
            return Err(PlanRefusal::Over);
        }
        let resolved = world.resolver().resolve(self.action);
        let Action::Step(dir) = self.action else { return Ok(resolved?) };
        let to = world.thief.pos.step(dir);
        let Some(ground) = world.stage.ground(to) else {
            return Err(if world.stage.size().contains(to) {
                PlanRefusal::Unknown
            } else {
                Refusal::Edge.into()
            });
        };
        let monster = world.crowd.standing_at(to).map(|id| &world.content().monsters[world.crowd[id].kind]);
        match (resolved, monster) {
            (resolved @ Ok(ResolvedAction::Go { .. }), _) | (resolved @ Err(_), None) => Ok(resolved?),
            (_, Some(monster)) if self.is_move => Err(Refusal::Blocked(monster.id.clone()).into()),
            _ if self.is_move => {
                let lamp = world.stage.lamp_in_the_way(to).map(|lamp| &world.content().lights[lamp.kind].id);
                Err(Refusal::Blocked(lamp.unwrap_or(&ground.id).clone()).into())
            }
            (resolved, _) => Ok(resolved?),
        }
    }

    /// The step has no doubt in it.
    pub(super) fn play(self, world: &mut World) -> Result<PlannedStep, PlanRefusal> {
        let resolved = self.resolve(world)?;
        let health = world.thief.health;
        let outcome = world.play(resolved);
        let worst = outcome.notices.iter().max_by_key(|(_, notice)| notice.risk);
        let mut step = PlannedStep {
            action: self.action,
            resolved,
            tool: None,
            starts_leg: self.starts_leg,
            to: world.thief.pos,
            risk: outcome.risk(),
            by: worst.map(|&(id, _)| world.crowd[id].kind),
            harm: if outcome.is_hurt() { (health - world.thief.health).max(1) } else { 0 },
            burns: false,
            noise: outcome.noise(),
            took: None,
            left: None,
            doubt: None,
            is_last: outcome.ending.is_some(),
            loses: outcome.ending.is_some() && !world.has_escaped(),
            is_hunted: world.crowd.is_hunting(),
            sighting: outcome.discovery.map(|it| Sighting::of(world, &it)),
            came_true: Vec::new(),
            tolls: Vec::new(),
        };
        let fired = outcome.firings.iter().map(|it| &world.script.script.written.triggers[it.trigger]);
        let costly = fired.filter(|it| !it.price().is_free());
        step.tolls.extend(costly.map(|it| Toll::Known { cause: it.foretold.clone(), price: it.price() }));
        for event in outcome.events {
            match event {
                Event::Used { tool, .. } => step.tool = Some(tool),
                Event::Took(pickup) => step.took = Some(pickup),
                Event::Watched(pickup) | Event::Pursued(pickup) => step.left = Some(pickup),
                Event::CameTrue(text) => step.came_true.push(text),
                Event::AlertRose { from, to } => step.tolls.push(Toll::Rise { from, to }),
                Event::Burned => step.burns = true,
                Event::BodyFound => step.tolls.push(Toll::BodyFound),
                _ => {}
            }
        }
        Ok(step)
    }
}
