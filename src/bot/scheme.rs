//! Getting past a watch that a few turns of care will not beat, by searching the floor as the bot knows it.

use std::collections::VecDeque;

use super::costs::{DistanceMap, STEP};
use super::targets::is_needed;
use crate::game::search::{Query, Trick, Tricks, Until, search};
use crate::game::{Action, Manner, PlayerView, ResolvedAction, Risk};
use crate::grid::Pos;

/// The turns that a search may play. Every fourth failure in a row is followed by a longer one.
const BUDGET: u64 = 1500;
/// How many moves of a scheme are tried again before each is made.
const CHECKED: usize = 8;
/// A scheme of more turns would cost more than it saves.
const LONGEST: i32 = 60;

/// The moves to come. It is dropped as soon as the night departs from it.
#[derive(Default)]
pub struct Scheme(VecDeque<Action>);

impl Scheme {
    /// An unseen way to the target, or as far towards it as the bot knows the ground. It spends a tool only if it must.
    pub fn devise(view: &PlayerView, distances: &DistanceMap, failures: i32) -> Option<Self> {
        let budget = if failures % 4 == 3 { 4 * BUDGET } else { BUDGET };
        let (world, until) = (view.imagine(), aim(view, distances)?);
        let spent =
            view.thief.tools.iter().filter(|slot| slot.charges > 0 && !view.content.tools[slot.kind].breath);
        let spent: Vec<_> = spent.map(|slot| Trick::Tool(slot.kind)).collect();
        let with_tools = (!spent.is_empty()).then_some(Tricks::ALL);
        [Tricks::AllBut(spent)].into_iter().chain(with_tools).find_map(|tricks| {
            let query = Query { until: until.clone(), ..Query::new(tricks, budget) };
            let way =
                search(&world, &query).verdict.way().filter(|way| way.actions.len() as i32 <= LONGEST)?;
            Some(Self(way.actions.into()))
        })
    }

    /// A look through the door that it is about to open, if somebody is heard. The scheme is then made anew.
    pub fn peep(&mut self, view: &PlayerView) -> Option<Action> {
        let Action::Step(dir) = *self.0.front()? else { return None };
        let step = view.forecast(Action::Step(dir))?;
        let opens = matches!(step.resolved, ResolvedAction::Go { manner: Manner::Open(_), .. });
        let is_blind = opens && step.by_ear && view.thief.vantage.is_none();
        let peep = Some(Action::Peep(dir))
            .filter(|&peep| is_blind && view.forecast(peep).is_some_and(|it| it.worst() == Risk::Safe))?;
        self.0.clear();
        Some(peep)
    }

    pub fn next(&mut self, view: &PlayerView) -> Option<Action> {
        let is_safe = view.forecast(*self.0.front()?).is_some_and(|it| it.risk == Risk::Safe && !it.hurt);
        let mut world = view.imagine();
        let mut coming = self.0.iter().take(CHECKED);
        if !is_safe || !coming.all(|&action| world.step(action).is_ok_and(|it| it.risk() == Risk::Safe)) {
            self.0.clear();
        }
        self.0.pop_front()
    }
}

fn aim(view: &PlayerView, distances: &DistanceMap) -> Option<Until> {
    let (here, target) = (view.thief.pos, distances.target);
    let way = distances.way_from(here);
    let known: Vec<_> = way.iter().copied().take_while(|&at| view.memory.at(at).is_some()).collect();
    if known.len() < way.len() || view.memory.at(target).is_none() {
        let edge = known.into_iter().rfind(|&at| at != here && view.memory.has_room(&view.content, at))?;
        let most =
            (distances.cost_from(edge)? + 3 * STEP).min(distances.cost_from(here)?.saturating_sub(STEP));
        let is_as_good = |&at: &Pos| distances.cost_from(at).is_some_and(|cost| cost <= most);
        let ends = view
            .memory
            .size()
            .positions()
            .filter(is_as_good)
            .filter(|&at| view.memory.has_room(&view.content, at));
        return Some(Until::On(ends.collect()));
    }
    let near = view.known_monsters().filter(|it| it.next.pos.steps_to(target) <= 1);
    let worn = near.flat_map(|it| &it.holds).copied().find(|&pickup| is_needed(view, pickup));
    let lying = view.memory.items.get(&target).and_then(|pile| pile.first().copied());
    Some(match lying.or(worn) {
        Some(pickup) if !Until::Holding(pickup).is_met(&view.imagine()) => Until::Holding(pickup),
        _ if view.memory.exit == Some(target) && view.briefing.may_leave(&view.thief) => Until::Escaped,
        _ if view.memory.has_room(&view.content, target) => Until::On(vec![target]),
        _ => Until::On(target.neighbours().filter(|&at| view.memory.has_room(&view.content, at)).collect()),
    })
}
