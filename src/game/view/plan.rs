//! Plans: turns tried out by the real rules, on a world built from what the thief knows.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::{PlayerView, Stop, Tag};
use crate::content::SIGHT_RADIUS;
use crate::game::senses::{Figure, Standpoint};
use crate::game::{Action, Event, Game, Phase, Refusal, Risk, Stance, light};
use crate::grid::{Dir, PathSearch, Pos};

pub const LONGEST_PLAN: usize = 20;
/// A plan that dashes may get this far from where it began.
const REACH: i32 = LONGEST_PLAN as i32 + 8;

/// One turn of a plan, and what would come of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedStep {
    pub action: Action,
    /// Where the thief will be.
    pub to: Pos,
    pub risk: Risk,
    pub hurt: bool,
    /// How far he is heard.
    pub noise: i32,
    /// Somebody whose schedule he does not know could be in sight of him by then.
    pub unsure: bool,
    /// It ends the floor, one way or the other.
    pub is_last: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanRefusal {
    #[error("A plan is at most {LONGEST_PLAN} turns long.")]
    TooLong,
    #[error("The floor would be over by then.")]
    Over,
    #[error("You do not know the ground there.")]
    Unknown,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// One whose schedule is unknown, and the fewest turns in which it could get to each cell.
#[derive(Clone, Debug)]
struct Roamer {
    tag: Tag,
    cells: Vec<(Pos, i32)>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// What he really knows.
    known: PlayerView,
    roamers: Vec<Roamer>,
    steps: Vec<PlannedStep>,
    /// Later actions that an edit made impossible. The next edit may make them possible again.
    spoilt: Vec<Action>,
    /// How many of the steps `game` has played.
    shown: usize,
    /// `None` before the first.
    game: Option<Game>,
}

impl Plan {
    pub fn new(view: &PlayerView) -> Self {
        Self::among(view, view.roamers())
    }

    fn among(view: &PlayerView, roamers: Vec<Roamer>) -> Self {
        Self { known: view.clone(), roamers, steps: Vec::new(), spoilt: Vec::new(), shown: 0, game: None }
    }

    /// As many of these actions as can be taken.
    pub fn of(view: &PlayerView, actions: impl IntoIterator<Item = Action>) -> Self {
        let mut plan = Self::new(view);
        plan.replay(&Vec::from_iter(actions), usize::MAX);
        plan.spoilt.clear();
        plan
    }

    pub fn steps(&self) -> &[PlannedStep] {
        &self.steps
    }

    /// How many steps have been taken in [`Self::view`].
    pub fn shown(&self) -> usize {
        self.shown
    }

    /// The floor as it should be at that point.
    pub fn view(&self) -> &PlayerView {
        self.game.as_ref().map_or(&self.known, Game::view)
    }

    /// Puts in a step at the point shown. Later ones are tried again, and set aside from the first that fails.
    pub fn insert(&mut self, action: Action) -> Result<(), PlanRefusal> {
        self.allows(action, self.shown)?;
        if self.shown == self.steps.len() {
            let step = self.advance(action)?;
            self.steps.push(step);
            self.spoilt.clear();
            self.look();
        } else {
            let mut actions = self.actions();
            actions.insert(self.shown, action);
            self.replay(&actions, self.shown + 1);
        }
        Ok(())
    }

    /// Takes out the step that led to the point shown, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(index) = self.shown.checked_sub(1) else { return false };
        if self.shown == self.steps.len() {
            self.spoilt.clear();
        }
        let mut actions = self.actions();
        actions.remove(index);
        self.replay(&actions, index);
        true
    }

    /// Shows the floor after this many steps.
    pub fn scrub(&mut self, to: usize) {
        let to = to.min(self.steps.len());
        if to < self.shown {
            (self.game, self.shown) = (None, 0);
        }
        for action in self.actions().into_iter().take(to).skip(self.shown) {
            _ = self.advance(action);
        }
        self.look();
    }

    pub fn commit(&self) -> Execution {
        Execution { steps: self.steps.iter().copied().collect(), last_risk: Risk::Caught, has_begun: false }
    }

    fn actions(&self) -> Vec<Action> {
        self.steps.iter().map(|step| step.action).chain(self.spoilt.iter().copied()).collect()
    }

    fn replay(&mut self, actions: &[Action], shown: usize) {
        (self.game, self.shown) = (None, 0);
        self.steps.clear();
        let mut at_shown = None;
        for &action in actions {
            if self.shown == shown {
                at_shown = Some(self.game.clone());
            }
            let Ok(step) = self.allows(action, self.shown).and_then(|()| self.advance(action)) else { break };
            self.steps.push(step);
        }
        self.spoilt = actions[self.steps.len()..].to_vec();
        if let Some(game) = at_shown {
            (self.game, self.shown) = (game, shown);
        }
        self.look();
    }

    fn allows(&self, action: Action, index: usize) -> Result<(), PlanRefusal> {
        let view = self.view();
        let is_unknown = |dir: Dir| view.memory.cells.get(view.thief.pos.step(dir)) == Some(&None);
        match action {
            _ if self.steps.len() >= LONGEST_PLAN => Err(PlanRefusal::TooLong),
            _ if self.steps[..index].last().is_some_and(|step| step.is_last) => Err(PlanRefusal::Over),
            Action::Step(dir) if is_unknown(dir) => Err(PlanRefusal::Unknown),
            _ => Ok(view.resolve(action).map(|_| ())?),
        }
    }

    fn look(&mut self) {
        self.game.iter_mut().for_each(Game::look);
    }

    fn advance(&mut self, action: Action) -> Result<PlannedStep, PlanRefusal> {
        let resolved = self.view().resolve(action)?;
        let forecast = self.game.is_none().then(|| self.known.forecast(action)).flatten();
        let game = self.game.get_or_insert_with(|| self.known.imagine_game(REACH));
        let crate::game::Outcome { events, ending, .. } = game.take_turn(resolved);
        self.shown += 1;

        let watchers = game.world.crowd.all().iter().filter(|monster| monster.contact);
        let risks =
            watchers.map(|it| if it.stance() == Stance::Hunting { Risk::Caught } else { Risk::Glimpsed });
        let noises =
            events.iter().map(|event| if let Event::Noise { loudness, .. } = event { *loudness } else { 0 });
        let has_left = game.world.has_escaped();
        let step = PlannedStep {
            action,
            to: game.world.thief.pos,
            risk: risks.max().filter(|_| !has_left).unwrap_or_default(),
            hurt: events.iter().any(|event| matches!(event, Event::Hurt { .. } | Event::Burned)),
            noise: noises.max().unwrap_or(0),
            unsure: false,
            is_last: ending.is_some(),
        };
        Ok(match forecast {
            // The first step is known better than it can be imagined.
            Some(forecast) => PlannedStep { unsure: forecast.by_ear || forecast.worst() > step.risk, ..step },
            None => PlannedStep { unsure: !has_left && self.is_unsure(), ..step },
        })
    }

    fn is_unsure(&self) -> bool {
        let (Some(Game { world, .. }), known) = (&self.game, &self.known) else { return false };
        let pos = world.thief.pos;
        let shone_on = world.has_ambient_light(pos, world.turn()) || light::falling_on(world, pos).is_some();
        let Some(standpoint) = Standpoint::of_thief(world, shone_on) else { return true };
        let is_wall = |pos| world.stage.ground(pos).is_some_and(|ground| ground.is_wall());
        let quarry = Figure::of(&world.thief, &known.content).quarry(&standpoint, is_wall);

        let may_notice = |roamer: &Roamer| {
            let range = known.worst_range(&known.memory.acquaintances[roamer.tag.0], &quarry);
            let in_time = roamer.cells.iter().take_while(|&&(_, turns)| turns <= self.shown as i32);
            let is_up = world.crowd.all().iter().any(|it| it.tag == Some(roamer.tag) && it.is_standing());
            is_up
                && in_time.into_iter().any(|&(from, _)| {
                    from.is_within(pos, range) && known.has_line(world.stage.opacity(), from, pos)
                })
        };
        let searches_near = world.crowd.all().iter().any(|monster| {
            monster.stance() == Stance::Searching && monster.pose.pos.is_within(pos, SIGHT_RADIUS / 2)
        });
        searches_near || self.roamers.iter().any(may_notice)
    }
}

impl PlayerView {
    fn roamers(&self) -> Vec<Roamer> {
        let known = (0..).map(Tag).zip(&self.memory.acquaintances);
        let roamers = known.filter_map(|(tag, known)| {
            let image =
                known.image.as_ref().filter(|it| !it.on_schedule && it.monster.stance().is_conscious())?;
            let (def, start) = (&self.content.monsters[known.kind], image.monster.next.pos);
            (start.steps_to(self.thief.pos) <= 2 * REACH).then_some(())?;
            // It has had this long to stray from where he pictures it.
            let slack = self.tally.turns - image.traced;
            let edge = |from: Pos, dir: Dir| self.may_admit(def, from.step(dir)).then(|| (from.step(dir), 1));
            let mut cells = Vec::new();
            PathSearch::run(
                self.memory.size(),
                [(start, 1)],
                edge,
                |_| 0,
                |pos, turns| {
                    cells.push((pos, turns as i32 - slack));
                    if turns as usize > LONGEST_PLAN {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            Some(Roamer { tag, cells })
        });
        roamers.collect()
    }
}

/// A plan being carried out. It stops as soon as what is left of it would go worse than it did when laid.
#[derive(Clone, Debug)]
pub struct Execution {
    steps: VecDeque<PlannedStep>,
    /// What the step just taken was meant to come to.
    last_risk: Risk,
    has_begun: bool,
}

impl Execution {
    pub fn remaining(&self) -> impl Iterator<Item = Action> {
        self.steps.iter().map(|step| step.action)
    }

    /// The next action, or why there is none.
    pub fn next(&mut self, view: &PlayerView) -> Result<Action, Stop> {
        if view.run.phase != Phase::Sneaking {
            return Err(Stop::Left);
        }
        if self.last_risk == Risk::Safe && view.monsters.iter().any(|monster| monster.demeanour.contact) {
            return Err(Stop::Noticed);
        }
        let step = *self.steps.front().ok_or(Stop::PlanDone)?;
        let mut again = Plan::among(view, Vec::new());
        let holds = self.steps.iter().all(|laid| {
            let now = again.advance(laid.action);
            now.is_ok_and(|now| now.to == laid.to && now.risk <= laid.risk && (laid.hurt || !now.hurt))
        });
        let forecast = view.forecast(step.action).filter(|_| holds).ok_or(Stop::PlanFails)?;
        // Where the light is in doubt the forecast assumes the worse, and the plan was laid in that doubt.
        // So was a first step that was marked unsure, since nothing has happened yet.
        let was_doubted = view.may_upset_light(forecast.resolved) || (step.unsure && !self.has_begun);
        if forecast.worst() > step.risk && !was_doubted {
            return Err(Stop::PlanFails);
        }
        if forecast.by_ear && !step.unsure {
            return Err(Stop::Footsteps);
        }
        self.steps.pop_front();
        (self.last_risk, self.has_begun) = (step.risk, true);
        Ok(step.action)
    }
}
