//! The bots that mind being seen. Each follows an unseen way while it has one, and otherwise plays some turns ahead
//! for the least trouble, with more nerve the longer that it gets nowhere.

use std::collections::VecDeque;

use super::BotKind;
use super::agenda::{Agenda, Course};
use super::aim::{Aim, Deed};
use super::distances::STEP;
use super::evasion::{Effort, Evasion};
use super::scheme::{Resolve, Scheme};
use super::walker::clear_the_way;
use crate::content::{Effect, TerrainDef, TerrainTrait};
use crate::game::search::{Trick, Tricks, Until};
use crate::game::world::World;
use crate::game::{Action, PlayerView, Risk};
use crate::grid::Pos;

/// The most turns between searches in vain.
const LONGEST_PAUSE: i32 = 9;
/// Searches in vain before it tries another way.
const TRIES: u32 = 3;
/// The least turns between two rehearsals, and between two stubborn searches that fall short. Both are slow.
const RETHINK: i32 = 10;
/// How many moves of a way are tried again before each is made.
const CHECKED: usize = 12;
/// The steps that a cell with no way on counts as.
const ASTRAY: i32 = 70;
/// Turns of getting nowhere before a step gained counts for more, and how much more it counts for each turn after.
const PATIENCE: (i32, i32) = (15, 1);
const CHANCERS_PATIENCE: (i32, i32) = (2, 10);

pub struct Sneak {
    kind: BotKind,
    way: VecDeque<Action>,
    /// What the way is for.
    deed: Option<Deed>,
    /// The last way that it found did the deed.
    is_on_course: bool,
    evasion: Evasion,
    failures: u32,
    /// The first turns on which it may search, search stubbornly, and rehearse.
    search_due: i32,
    stubborn_due: i32,
    rehearsal_due: i32,
    /// Turns for which it has had no way.
    stalled: i32,
}

impl Sneak {
    pub fn new(kind: BotKind) -> Self {
        Self {
            kind,
            way: VecDeque::new(),
            deed: None,
            is_on_course: false,
            evasion: Evasion::default(),
            failures: 0,
            search_due: 0,
            stubborn_due: 0,
            rehearsal_due: 0,
            stalled: 0,
        }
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
            (self.failures, self.search_due, self.stubborn_due) = (0, now, now);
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
        if now >= self.search_due && !view.is_noticed() {
            self.search(view, world, course.aim, agenda);
            if let Some(action) = self.follow(view, world) {
                return action;
            }
            self.failures += 1;
            self.search_due = now + LONGEST_PAUSE.min(1 + self.failures as i32);
            if self.failures.is_multiple_of(TRIES) {
                agenda.try_another_way(view, world, self.failures > TRIES);
            }
        }
        self.stalled += 1;
        let effort = match () {
            () if is_pursued(world) => Effort::PURSUED,
            () if nerve > 1 => Effort::BREAKING_OUT,
            () => Effort::AT_EASE,
        };
        let (tricks, steps) = (self.tricks(view), |later: &World| nerve * steps_left(course, world, later));
        let evade = || self.evasion.next(view, world, tricks.last()?, effort, &steps);
        clear_the_way(view, course).filter(dares).or_else(evade).unwrap_or(Action::Wait)
    }

    /// Finds a new way, to another aim if its errands no longer seem the best.
    fn search(&mut self, view: &PlayerView, world: &World, mut aim: Aim, agenda: &mut Agenda) {
        let (now, tricks, forbidden) = (view.tally.turns, self.tricks(view), self.forbidden(world));
        let scheme = Scheme { tricks: &tricks, forbidden: &forbidden, resolve: Resolve::Quick };
        if self.kind.is_careful() && now >= self.rehearsal_due && (self.failures > 0 || !self.is_on_course) {
            self.rehearsal_due = now + RETHINK;
            if agenda.rehearse(view, world, &scheme) {
                aim = agenda.course(view, world).aim;
                (self.deed, self.failures) = (Some(aim.deed), 0);
            }
        }
        let is_stubborn = now >= self.stubborn_due && !is_pursued(world);
        let resolve = if is_stubborn { Resolve::Stubborn } else { Resolve::Quick };
        let way = Scheme { resolve, ..scheme }.devise(world, aim);
        self.is_on_course = way.is_ok();
        self.way = way.unwrap_or_else(|part| part).into();
        if is_stubborn && !self.is_on_course {
            self.stubborn_due = now + RETHINK;
        }
    }

    /// The next move of its way, which is dropped as soon as the night departs from it.
    fn follow(&mut self, view: &PlayerView, world: &World) -> Option<Action> {
        let forecast = view.forecast(*self.way.front()?);
        let is_safe =
            forecast.is_some_and(|it| it.risk == Risk::Safe && (!it.hurt || view.thief.scorched > 0));
        let mut later = world.clone();
        let mut coming = self.way.iter().take(CHECKED);
        if !(is_safe && coming.all(|&action| later.step(action).is_ok_and(|it| it.risk() == Risk::Safe))) {
            self.way.clear();
            return None;
        }
        (self.stalled, self.evasion) = ((self.stalled - 1).max(0), Evasion::default());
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

fn is_pursued(world: &World) -> bool {
    world.crowd.all().iter().any(|it| it.stance().is_after_the_thief())
}

/// How far he would be from his aim. Nothing is lifted and no barred stair is left while he is hunted, so then he
/// gains nothing by going nearer.
fn steps_left(course: &Course, now: &World, later: &World) -> i32 {
    let steps =
        |world: &World| course.distances.cost_from(world.thief.pos).map_or(ASTRAY, |it| (it / STEP) as i32);
    let is_hunted = now.crowd.is_hunting();
    let is_barred = || !later.stage.ground(course.aim.at).is_some_and(TerrainDef::is_exit);
    match course.aim.deed {
        Deed::Take(it) if Until::Holding(it).is_met(later) && !Until::Holding(it).is_met(now) => -ASTRAY,
        Deed::Take(_) if is_hunted => steps(now),
        Deed::Leave if is_hunted && is_barred() => steps(now),
        _ => steps(later),
    }
}
