//! Plans: turns tried out by the real rules, on a world built from what the thief knows.

mod doubt;
mod execution;
mod pace;
mod sneak;
mod solution;
mod stalk;
mod step;

use std::ops::Range;
use std::sync::Arc;

pub use doubt::Doubt;
use doubt::Roamers;
pub use execution::Execution;
pub use solution::{Lead, Solution};
pub use step::{LONGEST_PLAN, Order, PlanRefusal, PlannedStep, Toll};

use super::action::{Action, Manner, ResolvedAction};
use super::senses::Risk;
use super::view::PlayerView;
use super::world::{Monster, MonsterId, World};
use crate::content::{Kind, MonsterDef, Perk};
use crate::grid::{Dir, Pos};

/// The most turns that are tried in looking for the moment to set out.
const MOST_TRIES: usize = 6000;
/// One wait is easier to read than pauses along a leg, so those must save this many turns.
const PAUSES_SAVE: usize = 3;
/// And another way must save this many.
const DETOUR_SAVES: usize = 4;
/// He is told of whoever would find him this soon after the plan's end.
const AFTERMATH: usize = 3;

#[derive(Clone, Debug)]
pub struct Plan {
    /// What he really knows.
    known: Arc<PlayerView>,
    roamers: Arc<Roamers>,
    /// All that was asked for. An edit can leave the later ones stuck, and those are kept unless he has left by then.
    orders: Vec<Order>,
    /// What comes of the orders, up to the first that is stuck.
    steps: Vec<PlannedStep>,
    /// The floor before the first step, and after each.
    worlds: Vec<Arc<World>>,
    stuck: Option<PlanRefusal>,
    /// How many steps have been taken in `view`.
    cursor: usize,
    view: Arc<PlayerView>,
}

impl Plan {
    pub fn new(view: &PlayerView) -> Self {
        Self::resumed(view, Vec::new())
    }

    /// As many of these actions as can be taken, each a leg of its own.
    pub fn of(view: &PlayerView, actions: impl IntoIterator<Item = Action>) -> Self {
        let mut plan = Self::new(view);
        for action in actions {
            let Ok(order) = plan.order(action) else { break };
            plan.splice(plan.steps.len(), 0, [order]);
            plan.cursor = plan.steps.len();
        }
        plan.scrub(plan.steps.len());
        plan
    }

    /// The plan that has these orders, such as those that were left of another.
    pub fn resumed(view: &PlayerView, orders: Vec<Order>) -> Self {
        let known = Arc::new(view.clone());
        let mut plan = Self {
            roamers: Arc::new(Roamers::known_to(view)),
            orders: Vec::new(),
            steps: Vec::new(),
            worlds: vec![Arc::new(view.imagine())],
            stuck: None,
            cursor: 0,
            view: Arc::clone(&known),
            known,
        };
        plan.splice(0, 0, orders);
        plan.scrub(plan.steps.len());
        plan
    }

    pub fn steps(&self) -> &[PlannedStep] {
        &self.steps
    }

    /// How many orders come after the last step, and why the first of them cannot be carried out.
    pub fn stuck(&self) -> Option<(usize, &PlanRefusal)> {
        Some((self.orders.len() - self.steps.len(), self.stuck.as_ref()?))
    }

    /// How many steps have been taken in [`Self::view`].
    pub fn shown(&self) -> usize {
        self.cursor
    }

    /// The floor as it should be at that point.
    pub fn view(&self) -> &PlayerView {
        &self.view
    }

    /// Puts in a step at the point shown. The later ones are tried again.
    pub fn insert(&mut self, action: Action) -> Result<(), PlanRefusal> {
        let (at, order) = (self.shown(), self.order(action)?);
        self.splice(at, 0, [order]);
        self.scrub(at + 1);
        Ok(())
    }

    /// The same, after the wait that a theft, a blow or a dash needs until a back is turned or he has his breath.
    pub fn insert_when_ready(&mut self, action: Action) -> Result<(), PlanRefusal> {
        let Err(refusal) = self.insert(action) else { return Ok(()) };
        let (at, order) = (self.shown(), Order { action, is_move: false, starts_leg: false });
        let mut world = World::clone(&self.worlds[at]);
        let room = LONGEST_PLAN.saturating_sub(self.orders.len() + 1);
        for waits in 1..=room.min(world.thief.winded.max(1) as usize) {
            if !Order::wait(false).play(&mut world).is_ok_and(|step| !step.goes_wrong()) {
                break;
            }
            use ResolvedAction::{Go, KnockOut, Rob};
            if let Ok(Rob(_) | KnockOut(_) | Go { manner: Manner::Dash, .. }) = order.resolve(&world) {
                self.splice(at, 0, (0..waits).map(|turn| Order::wait(turn == 0)).chain([order]));
                self.scrub(at + waits + 1);
                return Ok(());
            }
        }
        Err(refusal)
    }

    /// Puts in the wait until he has his breath, as one leg.
    pub fn wait_for_breath(&mut self) {
        let at = self.shown();
        let waits = (self.worlds[at].thief.winded as usize).min(LONGEST_PLAN - self.orders.len());
        self.splice(at, 0, (0..waits).map(|turn| Order::wait(turn == 0)));
        self.scrub(at + waits);
    }

    /// Puts in the way to a cell as one leg, or as much of it as there is room for. What stands there is used.
    pub fn go_to(&mut self, goal: Pos) -> Result<(), PlanRefusal> {
        self.lay_leg(goal, self.standing_at(goal))
    }

    /// The same for a goal or the way out, which is still what is meant if somebody is standing on it.
    pub fn head_for(&mut self, goal: Pos) -> Result<(), PlanRefusal> {
        let memory = &self.view.memory;
        let is_a_place = memory.exit == Some(goal) || memory.items.contains_key(&goal);
        self.lay_leg(goal, self.standing_at(goal).filter(|_| !is_a_place))
    }

    /// The steps as they would be after [`Self::go_to`].
    pub fn sketch(&self, goal: Pos) -> Vec<PlannedStep> {
        let mut tried = self.clone();
        _ = tried.lay_way(goal, self.standing_at(goal));
        tried.steps
    }

    /// The turns of the leg that led to the point shown.
    pub fn last_leg(&self) -> Range<usize> {
        match self.cursor {
            0 if self.steps.is_empty() => 0..self.orders.len(),
            0 => 0..0,
            end => {
                let rest = self.orders[end..].iter().take_while(|order| !order.starts_leg).count();
                // A leg that got stuck goes whole.
                self.leg_start(end - 1)..if end == self.steps.len() { end + rest } else { end }
            }
        }
    }

    /// Takes out that leg, and says whether there was one. If later legs would be stuck even so, they go first.
    pub fn undo(&mut self) -> bool {
        let mut undone = self.clone();
        let was_one = undone.take_out(self.last_leg());
        if self.cursor == self.steps.len() && self.stuck.is_some() && undone.stuck.is_some() {
            return self.take_out(self.steps.len()..self.orders.len());
        }
        *self = undone;
        was_one
    }

    /// Where the last leg goes wrong or is stuck, if the plan's end is shown.
    pub fn bad_end(&self) -> Option<usize> {
        self.first_trouble(self.last_leg().start).filter(|_| self.cursor == self.steps.len())
    }

    /// Takes out all from there on, or else only the last turn.
    pub fn undo_turn(&mut self) -> bool {
        let last = self.cursor.saturating_sub(1)..self.cursor;
        self.take_out(self.bad_end().map_or(last, |bad| bad..self.orders.len()))
    }

    /// Replaces all that comes after so many steps.
    pub fn go_on_from(&mut self, steps: usize, orders: Vec<Order>) {
        self.splice(steps, self.orders.len() - steps, orders);
        self.scrub(self.steps.len());
    }

    /// Shows the floor after this many steps.
    pub fn scrub(&mut self, to: usize) {
        self.cursor = to.min(self.steps.len());
        self.view = match self.shown() {
            0 => Arc::clone(&self.known),
            shown => {
                let mut view = self.known.picture_of(&self.worlds[shown]);
                let first = self.steps[..shown].iter().find_map(|step| step.sighting);
                view.memory.sighting = first.or(view.memory.sighting);
                Arc::new(view)
            }
        };
    }

    /// Puts in the least wait before each leg that goes wrong, or pauses along it or takes another way, if that is
    /// shorter. Gives the turns added. What cannot be mended is left, if an earlier leg can be, and so is a glimpse if
    /// a later can.
    pub fn wait_until_clear(&mut self) -> Result<usize, PlanRefusal> {
        let (mut mended, mut tries, mut left) = (self.clone(), MOST_TRIES, None);
        let mut from = 0;
        while let Some(bad) = mended.first_trouble(from) {
            let end = mended.walk_end(bad);
            if mended.mend(from..end, bad, &mut tries).is_none() {
                let refusal = left.take().unwrap_or_else(|| mended.why_never(bad));
                let is_a_glimpse = |step: &PlannedStep| step.risk <= Risk::Glimpsed && !step.hurts();
                let goes_on = mended.steps.get(bad..end).is_some_and(|leg| leg.iter().all(is_a_glimpse));
                (from, left) = (end, Some(refusal));
                if !goes_on {
                    break;
                }
            }
        }
        let added = mended.orders.len().saturating_sub(self.orders.len());
        if let Some(refusal) = left.filter(|_| mended.orders == self.orders) {
            return Err(refusal);
        }
        *self = mended;
        self.scrub(self.steps.len());
        Ok(added)
    }

    /// Puts waits among these turns so that none of them goes wrong, as `bad` does.
    fn mend(&mut self, turns: Range<usize>, bad: usize, tries: &mut usize) -> Option<()> {
        let mut starts = (turns.start..=bad).rev().filter(|&index| self.orders[index].starts_leg);
        let whole = starts.find_map(|start| Some((start, self.least_wait(start, turns.end, tries)?)));
        // One wait must suit every guard on the way at once, so pauses between them are often far shorter.
        let most =
            whole.map_or(LONGEST_PLAN - self.orders.len(), |(_, waits)| waits.saturating_sub(PAUSES_SAVE));
        let start = self.leg_start(bad);
        let paced = || pace::with_pauses(&self.worlds[start], &self.orders[start..turns.end], most);
        let paced = (most > 0).then(paced).flatten();
        let leg = &self.orders[start..turns.end];
        let waited = paced.as_ref().map(Vec::len).or(whole.map(|(_, waits)| leg.len() + waits));
        let longest =
            waited.map_or(LONGEST_PLAN - self.orders.len() + leg.len(), |it| it.saturating_sub(DETOUR_SAVES));
        let is_worth_a_look = longest >= leg.len() && leg[1..].iter().all(|order| !order.starts_leg);
        let detour = || sneak::detour(&self.known, &self.worlds[start], leg, longest);
        match is_worth_a_look.then(detour).flatten().or(paced) {
            Some(paced) => self.splice(start, turns.end - start, paced),
            None => {
                let (start, waits) = whole?;
                self.splice(start, 0, (0..waits).map(|turn| Order::wait(turn == 0)));
            }
        }
        Some(())
    }

    /// Why no wait mends this step. One whose round is unknown is imagined to stand still before long.
    fn why_never(&self, bad: usize) -> PlanRefusal {
        let watchers = self.worlds.get(bad + 1).into_iter().flat_map(|world| world.crowd.all());
        let is_unstudied =
            |it: &&Monster| it.contact && it.tag.is_some_and(|tag| !self.known.knows_schedule(tag));
        let name =
            watchers.filter(is_unstudied).map(|it| self.known.content.monsters[it.kind].id.clone()).next();
        name.map_or(PlanRefusal::NeverClear, PlanRefusal::Unstudied)
    }

    /// Who would see him if he stayed where a clear plan ends, and how many turns later.
    pub fn aftermath(&self) -> Option<(Kind<MonsterDef>, usize)> {
        (!self.steps.is_empty() && self.first_trouble(0).is_none()).then_some(())?;
        let mut world = World::clone(self.worlds.last()?);
        (1..=AFTERMATH).find_map(|turns| Some((Order::wait(false).play(&mut world).ok()?.by?, turns)))
    }

    pub fn commit(&self) -> Execution {
        Execution::new(&self.known, self.orders.clone(), self.steps.clone(), self.worlds.clone())
    }

    fn take_out(&mut self, turns: Range<usize>) -> bool {
        // What is left of a leg is still a leg of its own.
        if !turns.is_empty()
            && self.orders[turns.start].starts_leg
            && let Some(next) = self.orders.get_mut(turns.end)
        {
            next.starts_leg = true;
        }
        self.splice(turns.start, turns.len(), []);
        self.scrub(turns.start);
        !turns.is_empty()
    }

    fn standing_at(&self, pos: Pos) -> Option<MonsterId> {
        self.worlds[self.shown()].crowd.standing_at(pos)
    }

    fn first_trouble(&self, from: usize) -> Option<usize> {
        let wrong = (from..self.steps.len()).find(|&index| self.steps[index].goes_wrong());
        wrong.or(self.stuck.as_ref().map(|_| self.steps.len()))
    }

    fn leg_start(&self, index: usize) -> usize {
        self.orders[..=index].iter().rposition(|order| order.starts_leg).unwrap_or(0)
    }

    /// Where the leg that has this order ends. Moves that were keyed one by one count as one leg.
    fn walk_end(&self, index: usize) -> usize {
        let is_keyed = |index: usize| {
            self.orders[index].is_move
                && self.orders[index].starts_leg
                && self.orders.get(index + 1).is_none_or(|next| next.starts_leg)
        };
        let goes_on = |&next: &usize| !self.orders[next].starts_leg || (is_keyed(index) && is_keyed(next));
        index + 1 + (index + 1..self.orders.len()).take_while(goes_on).count()
    }

    /// The fewest turns to wait at `start`, after which nothing goes wrong before `end`.
    fn least_wait(&self, start: usize, end: usize, tries: &mut usize) -> Option<usize> {
        let mut goes_well = |world: &mut World, order: Order| {
            *tries = tries.saturating_sub(1);
            *tries > 0 && order.play(world).is_ok_and(|step| !step.goes_wrong())
        };
        let mut waiting = World::clone(&self.worlds[start]);
        for turns in 1..=LONGEST_PLAN - self.orders.len() {
            goes_well(&mut waiting, Order::wait(false)).then_some(())?;
            let mut world = waiting.clone();
            if self.orders[start..end].iter().all(|&order| goes_well(&mut world, order)) {
                return Some(turns);
            }
        }
        None
    }

    /// The order for an action at the point shown, if it can be carried out there.
    fn order(&self, action: Action) -> Result<Order, PlanRefusal> {
        if self.orders.len() >= LONGEST_PLAN {
            return Err(PlanRefusal::TooLong);
        }
        let order = Order { action, is_move: false, starts_leg: true };
        let resolved = order.resolve(&self.worlds[self.shown()])?;
        Ok(Order { is_move: matches!(resolved, ResolvedAction::Go { .. }), ..order })
    }

    fn lay_leg(&mut self, goal: Pos, meant: Option<MonsterId>) -> Result<(), PlanRefusal> {
        let (end, result) = self.lay_way(goal, meant);
        self.scrub(end.min(self.steps.len()));
        result
    }

    /// Gives where the leg ends. `meant` is the one who stands there, if he is what was pointed at.
    fn lay_way(&mut self, goal: Pos, meant: Option<MonsterId>) -> (usize, Result<(), PlanRefusal>) {
        let (start, view) = (self.shown(), Arc::clone(&self.view));
        // A new way from where the last got stuck takes the place of what was left of that.
        if start == self.steps.len() {
            let rest = self.orders[start..].iter().take_while(|order| !order.starts_leg).count();
            self.splice(start, rest, []);
        }
        let world = &self.worlds[start];
        if let Some(prey) = meant.filter(|&it| !world.crowd[it].demeanour().is_harmless(world.content())) {
            let name = world.content().monsters[world.crowd[prey].kind].id.clone();
            return match stalk::stalk(world, prey) {
                None => (start, Err(PlanRefusal::OutOfReach(name))),
                Some(orders) if self.orders.len() + orders.len() > LONGEST_PLAN => {
                    (start, Err(PlanRefusal::TooLong))
                }
                Some(orders) => {
                    let end = start + orders.len();
                    self.splice(start, 0, orders);
                    (end, Ok(()))
                }
            };
        }
        let Some(mut way) = view.way_to(goal) else {
            return (start, Err(PlanRefusal::NoWay(view.why_no_way(goal))));
        };
        let is_thing = way.last().unwrap_or(&view.thief.pos) != &goal;
        let is_worked = is_thing && view.can_be_worked(goal);
        let (mut unseen, mut passed) = (Vec::new(), 0);
        let sees_all = world.thief.has(world.content(), Perk::SeesAll);
        if sees_all {
            if let Some(orders) = sneak::sneak(world, goal, is_worked, self.orders.len()) {
                let end = start + orders.len();
                self.splice(start, 0, orders);
                return (end, Ok(()));
            }
            (unseen, passed) = sneak::sneak_along(world, &way, self.orders.len());
        }
        let (mut from, mut result) = (way[..passed].last().copied().unwrap_or(view.thief.pos), Ok(()));
        way.drain(..passed);
        way.extend(is_worked.then_some(goal));
        let later = self.orders[start..].to_vec();
        self.splice(start, later.len(), unseen);
        for to in way {
            let Some(action) = Dir::toward(from, to).map(Action::Step) else { continue };
            let is_used = to == goal && (is_thing || meant.is_some());
            let order = Order { action, is_move: !is_used, starts_leg: self.orders.len() == start };
            // A climber looks over a wall before he crosses it.
            let world = self.worlds.get(self.orders.len());
            let looks =
                world.is_some_and(|it| matches!(it.resolver().resolve(action), Ok(ResolvedAction::Peep(_))));
            let orders = match looks {
                true => vec![Order { is_move: false, ..order }, Order { starts_leg: false, ..order }],
                false => vec![order],
            };
            if self.orders.len() + orders.len() + later.len() > LONGEST_PLAN {
                result = Err(PlanRefusal::TooLong);
            } else if view.memory.at(to).is_none() || view.memory.may_be_crack(&view.content, from, to) {
                result = Err(PlanRefusal::Unknown);
            }
            if result.is_err() {
                break;
            }
            self.splice(self.orders.len(), 0, orders);
            from = to;
        }
        // Waiting has been tried, so nothing is gained by keeping what comes after the first trouble.
        let trouble = self.steps[start..].iter().position(PlannedStep::goes_wrong);
        let kept = trouble.map_or(self.steps.len(), |bad| start + bad + 1);
        if sees_all {
            result = self.stuck.clone().filter(|_| trouble.is_none()).map_or(result, Err);
            self.splice(kept, self.orders.len() - kept, []);
        }
        let end = self.orders.len();
        self.splice(end, 0, later);
        (end, result)
    }

    /// Replaces some orders with others, and plays on from there.
    fn splice(&mut self, at: usize, removed: usize, added: impl IntoIterator<Item = Order>) {
        self.orders.splice(at..at + removed, added);
        if at > self.steps.len() {
            return;
        }
        self.steps.truncate(at);
        self.worlds.truncate(at + 1);
        self.stuck = None;
        for (index, order) in self.orders.iter().enumerate().skip(at) {
            let mut world = World::clone(&self.worlds[index]);
            match order.play(&mut world) {
                Ok(step) if step.is_last => self.steps.push(step),
                Ok(mut step) => {
                    if index == 0 {
                        step.heed_the_forecast(&self.known);
                    }
                    let doubt = self.roamers.doubt(&self.known, &world, (step.action, step.risk), index);
                    self.steps.push(PlannedStep { doubt, ..step });
                }
                Err(_) if world.has_escaped() => return self.orders.truncate(index),
                Err(refusal) => return self.stuck = Some(refusal),
            }
            self.worlds.push(Arc::new(world));
        }
    }
}
