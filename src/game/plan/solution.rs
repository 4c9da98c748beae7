//! A known way through a puzzle, and how a plan that was laid differently can rejoin it.

use std::mem::discriminant;
use std::ops::Range;

use super::sneak::walk;
use super::step::Order;
use super::{LONGEST_PLAN, Plan, PlannedStep};
use crate::game::action::{Action, Manner, ResolvedAction};
use crate::game::moves;
use crate::game::search::{Query, Tricks, Until, search};
use crate::game::view::PlayerView;
use crate::game::world::{Mind, Monster, World};
use crate::grid::Pos;

/// What cuts a written answer into parts.
const CUT: &str = "/";
/// In turns played, for a puzzle that has no answer written.
const TO_FIND: u64 = 30_000;
/// The most walks that are sought in following the answer from one of its deeds.
const MOST_WALKS: usize = 24;
const MOST_WAITS: usize = 12;
/// A way on that is longer than the whole answer by more than this is no hint.
const SLACK: usize = 12;
/// Only the targets nearest to the answer's own are followed up. All of them could cover a room.
const MOST_THROWS: usize = 12;

pub struct Solution {
    actions: Vec<Action>,
    deeds: Vec<Deed>,
    parts: usize,
}

/// A turn of the answer that is more than walking or waiting.
#[derive(Clone)]
struct Deed {
    turn: usize,
    part: usize,
    stand: Pos,
    step: PlannedStep,
}

/// How a plan can be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lead {
    /// How many of its steps can stay.
    pub kept: usize,
    /// The first step after those that is a trick.
    pub wasted: Option<usize>,
    pub next: Next,
}

/// A walk, and what is done at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Next {
    pub way: Vec<Order>,
    /// The step, and the part of the answer that has it. Without one the way ends at the loot, or outside.
    pub trick: Option<(PlannedStep, usize)>,
}

fn is_a_trick(step: &PlannedStep) -> bool {
    match step.resolved {
        ResolvedAction::Go { manner, .. } => manner == Manner::Dash,
        resolved => resolved != ResolvedAction::Wait,
    }
}

impl Solution {
    /// Parts are cut before each of these turns.
    pub fn write(actions: &[Action], cuts: &[usize]) -> String {
        let ends = Vec::from_iter([0].iter().chain(cuts).copied().chain([actions.len()]));
        Vec::from_iter(ends.windows(2).map(|part| moves::write(&actions[part[0]..part[1]])))
            .join(&format!(" {CUT} "))
    }

    /// The error says why the text is no way to finish unseen from this start.
    pub fn read(start: &PlayerView, text: &str) -> Result<Self, String> {
        let parts = text.split(CUT).map(moves::read).collect::<Result<Vec<_>, _>>();
        Self::of(start, &parts.map_err(|word| format!("\"{word}\" is not a move"))?)
    }

    pub fn find(start: &PlayerView) -> Option<Self> {
        let query = Query { most_turns: Some(LONGEST_PLAN as i32), ..Query::new(Tricks::ALL, TO_FIND) };
        Self::of(start, &[search(&start.imagine(), &query).verdict.way()?.actions]).ok()
    }

    fn of(start: &PlayerView, parts: &[Vec<Action>]) -> Result<Self, String> {
        let actions = parts.concat();
        let plan = Plan::of(start, actions.iter().copied());
        let sound = plan.first_trouble(0).unwrap_or(plan.steps.len());
        if sound < actions.len() {
            return Err(format!("it goes wrong on turn {}", sound + 1));
        } else if !plan.steps.last().is_some_and(|step| step.is_last) {
            return Err("it stops before the job is done".to_owned());
        }
        let numbers = parts.iter().enumerate().flat_map(|(part, actions)| actions.iter().map(move |_| part));
        let deeds = (plan.steps.iter().zip(numbers).enumerate())
            .map(|(turn, (step, part))| Deed {
                turn,
                part,
                stand: plan.worlds[turn].thief.pos,
                step: step.clone(),
            })
            .filter(|deed| is_a_trick(&deed.step) || deed.step.took.is_some());
        Ok(Self { deeds: deeds.collect(), actions, parts: parts.len() })
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Which of so many ideas go with a part: its own if each has one, and otherwise all.
    pub fn ideas(&self, part: usize, ideas: usize) -> Range<usize> {
        if ideas == self.parts { part..part + 1 } else { 0..ideas }
    }

    /// The way on from the point shown, or else from the last leg before it that has one.
    pub fn lead(&self, plan: &Plan) -> Lead {
        let end = plan.shown();
        let sound = plan.first_trouble(0).filter(|&bad| bad < end).unwrap_or(end);
        let ends = (1..=sound).rev().filter(|&kept| kept == end || plan.steps[kept].starts_leg);
        let mut leads = ends
            .chain([0])
            .filter_map(|kept| Some((kept, self.next(&plan.steps[..kept], &plan.worlds[kept])?)));
        let (kept, next) = leads.next().unwrap_or_default();
        Lead { kept, wasted: (kept..end).find(|&index| is_a_trick(&plan.steps[index])), next }
    }

    /// Those of these targets after which the puzzle can be finished, the nearest to the answer's own first.
    pub fn throws(&self, plan: &Plan, slot: usize, targets: impl Iterator<Item = Pos>) -> Vec<Pos> {
        let (laid, world) = (&plan.steps[..plan.shown()], &plan.worlds[plan.shown()]);
        let own = self.left_after(laid).iter().find_map(|deed| match deed.step.action {
            Action::Use { slot: used, target } if used == slot => Some(target),
            _ => None,
        });
        let Some(own) = own.filter(|_| !laid.iter().any(PlannedStep::goes_wrong)) else { return Vec::new() };
        let mut targets = Vec::from_iter(targets);
        targets.sort_by_key(|&target| (target.distance_squared(own), target));
        targets.truncate(MOST_THROWS);
        targets.retain(|&target| {
            let mut after = World::clone(world);
            play(Action::Use { slot, target }, &mut after)
                .is_some_and(|step| self.next(&[laid, &[step]].concat(), &after).is_some())
        });
        targets
    }

    /// What to do after these steps, which have led to this world.
    fn next(&self, laid: &[PlannedStep], world: &World) -> Option<Next> {
        if world.has_escaped() {
            return Some(Next::default());
        }
        let left = self.left_after(laid);
        let spent = laid.len().max(LONGEST_PLAN.saturating_sub(self.actions.len() + SLACK));
        // The fewest deeds are tried first, since he may have done the work of the others in his own way.
        let mut rests = (0..=left.len()).rev().map(|done| &left[done..]);
        let found =
            rests.find_map(|rest| Some((rest.first(), follow(world, spent, rest, &mut { MOST_WALKS })?)));
        let (deed, way) = found.or_else(|| self.on_its_own_way(laid))?;
        Some(Next { way, trick: deed.filter(|it| is_a_trick(&it.step)).map(|it| (it.step.clone(), it.part)) })
    }

    /// The next deed and the way to it, if these steps are the answer's own.
    fn on_its_own_way(&self, laid: &[PlannedStep]) -> Option<(Option<&Deed>, Vec<Order>)> {
        let (own, rest) = self.actions.split_at_checked(laid.len())?;
        laid.iter().map(|step| &step.action).eq(own).then_some(())?;
        let deed = self.deeds.iter().find(|deed| deed.turn >= laid.len());
        let end = deed.map_or(rest.len(), |it| it.turn - laid.len() + usize::from(!is_a_trick(&it.step)));
        let order = |(index, &action)| Order { action, is_move: false, starts_leg: index == 0 };
        Some((deed, rest[..end].iter().enumerate().map(order).collect()))
    }

    /// The deeds that these steps have not done. Any use of a tool stands for the answer's use of it.
    fn left_after(&self, laid: &[PlannedStep]) -> Vec<Deed> {
        let mut left = self.deeds.clone();
        for step in laid {
            let is_done = |Deed { step: own, .. }: &Deed| match (own.tool, own.took) {
                (Some(_), _) => own.tool == step.tool,
                (_, Some(_)) => own.took == step.took,
                _ => own.resolved == step.resolved,
            };
            if let Some(index) = left.iter().position(is_done) {
                left.remove(index);
            }
        }
        left
    }
}

/// The step, if it can be taken and nothing goes wrong.
fn play(action: Action, world: &mut World) -> Option<PlannedStep> {
    Order { action, is_move: false, starts_leg: true }.play(world).ok().filter(|step| !step.goes_wrong())
}

/// If walking to each deed in turn and doing it finishes the job, the way to the first.
fn follow(world: &World, laid: usize, deeds: &[Deed], walks: &mut usize) -> Option<Vec<Order>> {
    if world.has_escaped() {
        return Some(Vec::new());
    }
    *walks = walks.checked_sub(1)?;
    let Some((Deed { stand, step, .. }, rest)) = deeds.split_first() else {
        return Some(walk(world, Until::Escaped, laid)?.0);
    };
    let fetched = step.took.filter(|_| !is_a_trick(step));
    let (mut way, _) = walk(world, fetched.map_or(Until::On(vec![*stand]), Until::Holding), laid)?;
    let mut world = world.clone();
    way.iter().try_for_each(|order| order.play(&mut world).ok().map(drop))?;
    if fetched.is_some() {
        return follow(&world, laid + way.len(), rest, walks).map(|_| way);
    }
    for _ in 0..=MOST_WAITS {
        let mut after = world.clone();
        let is_same = |done: PlannedStep| discriminant(&done.resolved) == discriminant(&step.resolved);
        if play(step.action, &mut after).is_some_and(is_same)
            && follow(&after, laid + way.len() + 1, rest, walks).is_some()
        {
            return Some(way);
        }
        is_changing(&world).then_some(())?;
        play(Action::Wait, &mut world)?;
        way.push(Order::wait(way.is_empty()));
    }
    None
}

/// Whether a wait could make any difference.
fn is_changing(world: &World) -> bool {
    let is_astir =
        |it: &Monster| it.mind != Mind::Calm || it.pose != it.beat.post || !it.beat.patrol.is_empty();
    world.thief.winded > 0 || !world.devices.is_empty() || world.crowd.all().iter().any(is_astir)
}
