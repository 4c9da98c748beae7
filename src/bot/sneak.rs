//! The bots that mind being seen. Each follows an unseen way while it has one, and otherwise plays a few turns ahead
//! for the least trouble, with more nerve the longer that it gets nowhere.

use std::collections::VecDeque;

use super::BotKind;
use super::agenda::{Agenda, Course};
use super::aim::Deed;
use super::distances::STEP;
use super::evasion::evade;
use super::scheme::Scheme;
use super::walker::clear_the_way;
use crate::content::{Effect, TerrainDef, TerrainTrait};
use crate::game::search::{Trick, Tricks, Until};
use crate::game::world::World;
use crate::game::{Action, Manner, PlayerView, ResolvedAction, Risk, Stance};
use crate::grid::Pos;

/// The turns that the search may play for a leg. Each failure in a row adds as many, up to a limit.
const BUDGET: u64 = 500;
const MOST_BUDGETS: u64 = 4;
/// Searches in vain before it tries another way.
const TRIES: u64 = 3;
/// Searches for a way round the light.
const DETOURS: usize = 6;
/// How many moves of a way are tried again before each is made.
const CHECKED: usize = 12;
/// The steps that a cell with no way on counts as.
const ASTRAY: i32 = 70;
/// Turns of getting nowhere before a step gained counts for more, and how much more it counts for each turn after.
const PATIENCE: (i32, i32) = (30, 2);
const CHANCERS_PATIENCE: (i32, i32) = (2, 10);

pub struct Sneak {
    kind: BotKind,
    way: VecDeque<Action>,
    /// What the way is for.
    deed: Option<Deed>,
    failures: u64,
    /// The turn of its next search.
    due: i32,
    /// Turns for which it has had no way.
    stalled: i32,
}

impl Sneak {
    pub fn new(kind: BotKind) -> Self {
        Self { kind, way: VecDeque::new(), deed: None, failures: 0, due: 0, stalled: 0 }
    }

    pub fn choose(
        &mut self,
        view: &PlayerView,
        world: &World,
        course: &Course,
        agenda: &mut Agenda,
    ) -> Action {
        let now = view.tally.turns;
        if self.deed.replace(course.aim.deed) != Some(course.aim.deed) {
            self.way.clear();
            (self.failures, self.due) = (0, now);
        }
        let (patience, haste) = if self.kind == BotKind::Chancer { CHANCERS_PATIENCE } else { PATIENCE };
        let nerve = 1 + haste * (self.stalled - patience).max(0);
        let dares = |action: &Action| {
            view.forecast(*action).is_some_and(|it| !it.hurt && (it.worst() == Risk::Safe || nerve > 1))
        };
        if let Some(action) = course.aim.at_hand(view, world).filter(dares) {
            (self.way, self.stalled) = Default::default();
            return action;
        }
        if let Some(action) = self.follow(view, world) {
            return action;
        }
        let tricks = self.tricks(view);
        if now >= self.due && !view.is_noticed() {
            let (budget, mut forbidden) =
                (BUDGET * (1 + self.failures).min(MOST_BUDGETS), self.forbidden(world));
            let devise =
                |forbidden: &[Pos]| Scheme { course, tricks: &tricks, forbidden, budget }.devise(world);
            let mut way = devise(&forbidden);
            // The search knows nothing of burns, so one whom light burns tries again without the cells that would.
            for _ in 0..DETOURS {
                let Some(glare) = burning_cells(world, &way) else { break };
                forbidden.extend(glare);
                way = Some(devise(&forbidden)).filter(|it| !it.is_empty()).unwrap_or(way);
            }
            self.way = way.into();
            if let Some(action) = self.follow(view, world) {
                return action;
            }
            self.failures += 1;
            self.due = now + 1 + self.failures.min(2 * MOST_BUDGETS) as i32;
            if self.failures.is_multiple_of(TRIES) {
                agenda.try_another_way(view, world, self.failures > TRIES);
            }
        }
        self.stalled += 1;
        let steps = |later: &World| nerve * steps_left(course, world, later);
        // The forecast knows of dangers that the imagined floor lacks.
        let evade =
            || evade(world.clone(), tricks.last()?, &steps, &|it| view.forecast(it).map(|it| it.hurt));
        clear_the_way(view, course).filter(dares).or_else(evade).unwrap_or(Action::Wait)
    }

    /// The next move of its way, which is dropped as soon as the night departs from it.
    fn follow(&mut self, view: &PlayerView, world: &World) -> Option<Action> {
        let next = *self.way.front()?;
        let forecast =
            view.forecast(next).filter(|it| it.risk == Risk::Safe && (!it.hurt || view.thief.scorched > 0));
        let mut later = world.clone();
        let mut coming = self.way.iter().take(CHECKED);
        let holds = coming.all(|&action| later.step(action).is_ok_and(|it| it.risk() == Risk::Safe));
        let Some(forecast) = forecast.filter(|_| holds) else {
            self.way.clear();
            return None;
        };
        // It looks through a door before it opens it on somebody whom it hears.
        if let (Action::Step(dir), ResolvedAction::Go { manner: Manner::Open(_), .. }) =
            (next, forecast.resolved)
            && forecast.blind
            && view.thief.vantage.is_none()
            && view.forecast(Action::Peep(dir)).is_some_and(|it| it.worst() == Risk::Safe)
        {
            return Some(Action::Peep(dir));
        }
        self.stalled = (self.stalled - 1).max(0);
        self.way.pop_front()
    }

    /// The sets of tricks that it tries in turn. It spends a tool or strikes only if it must, and a chancer only
    /// reaches, leaps and picks locks.
    fn tricks(&self, view: &PlayerView) -> Vec<Tricks> {
        let tools =
            view.thief.tools.iter().map(|slot| (Trick::Tool(slot.kind), &view.content.tools[slot.kind]));
        if self.kind == BotKind::Chancer {
            let is_cheap =
                |it: &Effect| matches!(it, Effect::Snatch | Effect::Pull | Effect::Flit | Effect::Unlock);
            let cheap = tools.filter(|(_, tool)| tool.effects.iter().any(is_cheap)).map(|(trick, _)| trick);
            return vec![Tricks::Only(cheap.chain([Trick::Dash]).collect())];
        }
        let spent = tools.filter(|(_, tool)| !tool.breath).map(|(trick, _)| trick);
        vec![Tricks::AllBut(spent.chain([Trick::Close, Trick::KnockOut]).collect()), Tricks::ALL]
    }

    /// A chancer lays no trick, so its ways keep from mechanisms and from ground whose noise would be a lure.
    fn forbidden(&self, world: &World) -> Vec<Pos> {
        let is_a_trick = |&at: &Pos| {
            world.briefing.handles.iter().any(|area| area.grown(1).contains(at))
                || world
                    .stage
                    .ground(at)
                    .is_some_and(|it| it.traits.iter().any(|it| matches!(it, TerrainTrait::Loud(_))))
        };
        let cells = world.stage.size().positions().filter(|_| self.kind == BotKind::Chancer);
        cells.filter(is_a_trick).collect()
    }
}

/// How far he would be from his aim. Nothing is lifted and no barred stair is left while he is hunted, so then he
/// gains nothing by going nearer.
fn steps_left(course: &Course, now: &World, later: &World) -> i32 {
    let steps =
        |world: &World| course.distances.cost_from(world.thief.pos).map_or(ASTRAY, |it| (it / STEP) as i32);
    let is_hunted = later.crowd.all().iter().any(|it| it.stance() == Stance::Hunting);
    let is_barred = || !later.stage.ground(course.aim.at).is_some_and(TerrainDef::is_exit);
    match course.aim.deed {
        Deed::Take(it) if Until::Holding(it).is_met(later) && !Until::Holding(it).is_met(now) => -ASTRAY,
        Deed::Take(_) if is_hunted => steps(now),
        Deed::Leave if is_hunted && is_barred() => steps(now),
        _ => steps(later),
    }
}

/// The last few cells of a way before its first burn.
fn burning_cells(world: &World, way: &[Action]) -> Option<Vec<Pos>> {
    let (mut world, mut lit) = (world.clone(), Vec::new());
    (world.thief.endurance(world.content()) > 0).then_some(())?;
    for &action in way {
        if world.step(action).ok()?.is_hurt() {
            return Some(lit.split_off(lit.len() / 2));
        } else if world.thief.scorched == 0 {
            lit.clear();
        } else {
            lit.push(world.thief.pos);
        }
    }
    None
}
