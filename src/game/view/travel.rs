//! Travel, exploring and waiting, a step at a time. Travel walks and does not sneak: it crosses quiet ground, stops
//! at ground that anybody watches on his round, and says why.

use std::collections::{BTreeMap, BTreeSet};

use super::{Danger, PlayerView, SeenMonster, Stop};
use crate::content::{Goal, Id, Pickup, SIGHT_RADIUS, TerrainDef};
use crate::game::action::{Action, Manner, ResolvedAction};
use crate::game::run::Phase;
use crate::game::senses::{Demeanour, Risk, Stance};
use crate::game::world::Tag;
use crate::grid::{Dir, Pos};

/// Waiting until clear minds the monsters this near, and gives up after this long.
const NEARBY: i32 = 8;
const LONGEST_WAIT: i32 = 40;
/// A patrol passes the thief if it comes this near, and has gone by once it is further.
const PASSING: i32 = 2;
/// A monster seen this few turns ago is no news when it comes back into view.
const FRESH_IN_MIND: i32 = 20;
/// Ground is watched if somebody would notice him there in any of this many turns.
const ROUND: usize = 30;
/// He works that out for this many cells ahead at a time.
const SURVEYED: usize = 8;
/// A journey stops once detours would add more turns than this to its first route.
const LONGEST_DELAY: i32 = 12;
/// From this many turns before the bell, its countdown is a warning.
pub const BELL_WARNING: i32 = 15;
/// He stops this many steps from somebody whom he is to keep near.
const TAILING: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Cell(Pos),
    /// The goal of this number, wherever it goes. If it is somebody, he stops at a distance.
    Goal(usize),
    /// Straight on, until something changes.
    Ahead(Dir),
    /// The nearest unknown ground or small loot, again and again.
    Unexplored,
    /// Nowhere: wait until those nearby have gone by.
    AllClear,
}

#[derive(Clone, Debug)]
pub struct Journey {
    destination: Destination,
    start_turn: i32,
    met: BTreeSet<Tag>,
    known_items: BTreeSet<Pos>,
    advised: BTreeSet<Pos>,
    /// Somebody has come near during this wait.
    had_company: bool,
    /// The cells ahead, the next one last.
    route: Vec<Pos>,
    /// The cell that it is making for, and the turn on which its first route would have got there.
    aim: Option<Pos>,
    due: Option<i32>,
    /// Who watches each of the next cells, going by the monsters in `surveyed`.
    watchers: BTreeMap<Pos, Option<Id>>,
    surveyed: BTreeMap<Tag, (Demeanour, Option<Dir>)>,
}

impl Journey {
    pub fn new(view: &PlayerView, destination: Destination) -> Self {
        let known = (0..).map(Tag).zip(&view.memory.acquaintances);
        let met = known.filter(|(_, known)| view.tally.turns - known.turn <= FRESH_IN_MIND);
        Self {
            destination,
            start_turn: view.tally.turns,
            met: met.map(|(tag, _)| tag).collect(),
            known_items: view.memory.items.keys().copied().collect(),
            advised: view.memory.advised.clone(),
            had_company: false,
            route: Vec::new(),
            aim: None,
            due: None,
            watchers: BTreeMap::new(),
            surveyed: BTreeMap::new(),
        }
    }

    /// The next action, or why there is none.
    pub fn next(&mut self, view: &PlayerView) -> Result<Action, Stop> {
        let (here, has_set_out) = (view.thief.pos, self.has_set_out(view));
        match () {
            () if view.run.phase != Phase::Sneaking => return Err(Stop::Left),
            () if view.is_noticed() => return Err(if has_set_out { Stop::Noticed } else { Stop::InSight }),
            () if has_set_out && view.was_just_told() => return Err(Stop::Told),
            () => {}
        }
        let routed = match self.destination {
            Destination::AllClear => return self.wait(view),
            Destination::Cell(goal) => self.go_to(view, goal),
            Destination::Goal(number) => {
                let goal = view.goals().nth(number).filter(|goal| !goal.done);
                let lead = goal.and_then(|goal| goal.lead).ok_or(Stop::Arrived)?;
                match view.standing_at(lead) {
                    Some(monster) if lead.steps_to(here) <= TAILING => {
                        Err(Stop::Near(name_of(view, monster)))
                    }
                    _ => self.go_to(view, lead),
                }
            }
            Destination::Ahead(dir) => self.ahead(view, dir).map(|next| self.route = vec![next]),
            Destination::Unexplored => self.follow_route(view, None).ok_or(Stop::Explored),
        };
        self.news(view).map_or(routed, Err)?;
        let next = *self.route.last().ok_or(Stop::Arrived)?;
        let dir = Dir::toward(here, next).ok_or(Stop::Arrived)?;
        self.step(view, dir, next)
    }

    /// The cell that it was making for.
    pub fn goal(&self) -> Option<Pos> {
        self.aim.or(self.route.first().copied())
    }

    /// The way that it would have gone on.
    pub fn heading(&self, view: &PlayerView) -> Option<Dir> {
        Dir::toward(view.thief.pos, *self.route.last()?)
    }

    pub fn has_set_out(&self, view: &PlayerView) -> bool {
        view.tally.turns > self.start_turn
    }

    fn step(&mut self, view: &PlayerView, dir: Dir, next: Pos) -> Result<Action, Stop> {
        if let Some(hazard) = view.hazard(next).filter(|_| self.destination != Destination::Cell(next)) {
            return Err(Stop::Hazard(hazard.clone()));
        }
        if let Some((follower, ground)) = view.leaves_behind(view.thief.pos, next) {
            return Err(Stop::CannotFollow { follower: follower.clone(), ground: ground.clone() });
        }
        let forecast = view.forecast(Action::Step(dir));
        if let Some(monster) = view.standing_at(next)
            && !forecast
                .is_some_and(|it| matches!(it.resolved, ResolvedAction::Go { manner: Manner::Swap, .. }))
        {
            return Err(Stop::Obstructed(name_of(view, monster)));
        }
        if let Some(watcher) = self.watcher(view, next) {
            return Err(Stop::Watched(watcher));
        }
        // He looks through a door or curtain before he goes in, and over a wall before he climbs it.
        let beside = view.thief.pos.step(dir);
        let is_in_a_thicket =
            view.opacity().is_opaque(view.thief.pos) && view.memory.has_room(&view.content, beside);
        let is_screen = view.opacity().is_opaque(beside) && !is_in_a_thicket;
        let looks =
            is_screen && view.thief.vantage != Some(beside) && view.resolve(Action::Peep(dir)).is_ok();
        let action = if looks { Action::Peep(dir) } else { Action::Step(dir) };
        let forecast = if looks { view.forecast(action) } else { forecast.filter(|it| it.to == next) };
        match forecast.ok_or_else(|| view.why_no_way(next))? {
            it if it.worst() != Risk::Safe => {
                Err(view.watcher_of(it.to).map_or(Stop::Exposed, Stop::Watched))
            }
            it if it.hurt || (self.has_set_out(view) && self.leads_into_a_burn(view)) => Err(Stop::Burning),
            it if it.by_ear => Err(view.stop_for_sound(it.to)),
            it if it.heard && view.standing_at(next).is_none() => Err(Stop::Noisy),
            _ => Ok(action),
        }
    }

    fn watcher(&mut self, view: &PlayerView, pos: Pos) -> Option<Id> {
        let near = view.known_monsters().filter(|it| it.pose.pos.steps_to(pos) <= 2 * SIGHT_RADIUS);
        // Where one whose round is unknown is going, he can only guess from its last step.
        let heading =
            |it: &SeenMonster| Dir::toward(it.pose.pos, it.next.pos).filter(|_| !view.knows_schedule(it.tag));
        let monsters: BTreeMap<_, _> = near.map(|it| (it.tag, (it.demeanour, heading(it)))).collect();
        if monsters.values().all(|(demeanour, _)| demeanour.is_harmless(&view.content)) {
            return None;
        }
        if monsters != self.surveyed || !self.watchers.contains_key(&pos) {
            let foresight =
                view.foresee(ROUND, |it| monsters.contains_key(&it.tag) && it.demeanour.ward.is_none());
            let name = |tag| Some(view.content.monsters[view.memory.known_monster(tag)?.kind].id.clone());
            let cells = self.route.iter().rev().take(SURVEYED);
            self.watchers = cells.map(|&pos| (pos, foresight.watcher(pos).and_then(name))).collect();
            self.surveyed = monsters;
        }
        self.watchers.get(&pos).cloned().flatten()
    }

    fn go_to(&mut self, view: &PlayerView, goal: Pos) -> Result<(), Stop> {
        if self.aim.replace(goal) != Some(goal) {
            (self.route, self.due) = (Vec::new(), None);
        }
        self.follow_route(view, Some(goal)).ok_or_else(|| view.why_no_way(goal))?;
        let arrival = view.tally.turns + self.route.len() as i32;
        // The length of a way over unknown ground is only a guess.
        let is_known = || self.route.iter().all(|&pos| view.memory.at(pos).is_some());
        self.due = self.due.or_else(|| is_known().then_some(arrival));
        match view.name_at(goal) {
            Some(thing) if self.route.is_empty() && goal != view.thief.pos => {
                Err(Stop::Beside(thing.clone()))
            }
            _ if self.due.is_some_and(|due| arrival > due + LONGEST_DELAY) => Err(Stop::Overdue),
            _ => Ok(()),
        }
    }

    /// Whether he is at the edge of more light than he can bear.
    fn leads_into_a_burn(&self, view: &PlayerView) -> bool {
        let is_lit = |pos: Pos| view.memory.at(pos).is_some_and(|cell| cell.lit);
        let lit = self.route.iter().rev().take_while(|&&pos| is_lit(pos)).count() as i32;
        !is_lit(view.thief.pos) && (1..=lit).contains(&view.thief.endurance(&view.content))
    }

    /// Keeps a route to a goal, or to unknown ground, for as long as it can be walked. To choose afresh at each
    /// step would cost as much as the map is large, and could lead back and forth for ever.
    fn follow_route(&mut self, view: &PlayerView, goal: Option<Pos>) -> Option<()> {
        let here = view.thief.pos;
        self.route.pop_if(|pos| *pos == here);
        let mut from = here;
        let is_sound = self.route.iter().rev().take(SIGHT_RADIUS as usize).all(|&to| {
            let from = std::mem::replace(&mut from, to);
            let is_unknown = from != here && view.memory.at(to).is_none();
            let leads_there = || Dir::toward(from, to).and_then(|dir| view.stride(from, dir)) == Some(to);
            let is_harmless = Some(to) == goal || view.hazard(to).is_none();
            (is_unknown || leads_there()) && is_harmless && !view.would_leave_by(to, goal)
        });
        let is_wanted = self.route.first().is_some_and(|&end| goal.is_some() || view.is_worth_exploring(end));
        if !(is_sound && is_wanted) {
            self.route = goal.map_or_else(|| view.way_to_explore(), |goal| view.way_toward(goal))?;
            self.route.reverse();
        }
        Some(())
    }

    fn ahead(&self, view: &PlayerView, dir: Dir) -> Result<Pos, Stop> {
        let (here, has_set_out) = (view.thief.pos, self.has_set_out(view));
        let next = view
            .stride(here, dir)
            .filter(|&next| next == here.step(dir) && view.memory.has_room(&view.content, next));
        let next = next.ok_or(Stop::DeadEnd)?;
        let is_side_way = |side: Dir| {
            !dir.is_diagonal()
                && view.can_enter(here.step(side))
                && !view.can_enter(here.step(side).step(dir.opposite()))
        };
        match () {
            () if !has_set_out => Ok(next),
            () if view.memory.ground(&view.content, next).is_some_and(TerrainDef::is_exit) => {
                Err(Stop::DeadEnd)
            }
            () if view.cell(next).lit && !view.cell(here).lit => Err(Stop::Light),
            () if is_side_way(dir.turned(2)) || is_side_way(dir.turned(-2)) => Err(Stop::SideWay),
            () => Ok(next),
        }
    }

    fn news(&self, view: &PlayerView) -> Option<Stop> {
        let content = &view.content;
        // One that goes calmly about its business matters only if it is in the way, which each step looks to.
        let matters = |monster: &SeenMonster| {
            let is_astir =
                monster.demeanour.stance.is_after_the_thief() || monster.demeanour.stance == Stance::Curious;
            let is_wanted = monster.holds.iter().any(|&pickup| view.is_weighty(pickup));
            is_astir || is_wanted || matches!(self.destination, Destination::Ahead(_))
        };
        let is_new = |monster: &&SeenMonster| monster.is_standing() && !self.met.contains(&monster.tag);
        let stranger = view.monsters.iter().filter(is_new).find(|monster| matters(monster));
        let finds = view.memory.items.iter().filter(|(at, _)| !self.known_items.contains(at));
        // One who is going somewhere is not stopped for ordinary loot.
        let is_news = |pickup: Pickup| match (self.destination, pickup) {
            (Destination::Cell(_) | Destination::Goal(_), Pickup::Item(item)) => {
                content.items[item].prize || view.briefing.goals().any(|goal| *goal == Goal::Take(item))
            }
            _ => view.is_weighty(pickup),
        };
        let find = finds.flat_map(|(_, pile)| pile).find(|&&pickup| is_news(pickup));
        (stranger.map(|monster| Stop::Sighted(name_of(view, monster))))
            .or(find.map(|&pickup| Stop::Found(content.pickup_id(pickup).clone())))
            .or(view.hint().filter(|hint| !self.advised.contains(&hint.at)).map(|_| Stop::Advice))
            .or(self.is_overtaken_by_the_bell(view).then_some(Stop::Bell))
    }

    /// It is no news to one who will have arrived by then.
    fn is_overtaken_by_the_bell(&self, view: &PlayerView) -> bool {
        let goes_on = self.aim.is_none() || self.route.len() as i32 >= BELL_WARNING;
        view.bell == Some(BELL_WARNING) && self.has_set_out(view) && goes_on
    }

    fn wait(&mut self, view: &PlayerView) -> Result<Action, Stop> {
        let here = view.thief.pos;
        let hemmed_in = here.neighbours().any(|pos| view.cell(pos).danger >= Danger::Glimpsed);
        let has_company = hemmed_in
            || !view.footsteps.is_empty()
            || view.monsters.iter().any(|monster| has_yet_to_pass(view, monster));
        self.had_company |= has_company;
        // Asked to wait on a quiet stretch of a round, or in somebody's path, he waits for him to pass.
        let is_due = |monster: &SeenMonster| {
            let round = view.memory.known_monster(monster.tag).into_iter().flat_map(|known| &known.patrol);
            let path = Dir::toward(monster.pose.pos, monster.next.pos).into_iter().flat_map(|dir| {
                let cells = std::iter::successors(Some(monster.next.pos), move |pos| Some(pos.step(dir)));
                cells.take_while(|&pos| view.can_enter(pos))
            });
            monster.is_standing() && round.copied().chain(path).any(|pos| pos.steps_to(here) <= PASSING)
        };
        if view.forecast(Action::Wait).is_some_and(|forecast| forecast.worst() != Risk::Safe) {
            Err(Stop::UnsafeToWait)
        } else if !has_company && (self.had_company || !view.monsters.iter().any(is_due)) {
            Err(if self.had_company || view.breathing.is_empty() { Stop::Clear } else { Stop::Lurking })
        } else if view.tally.turns - self.start_turn >= LONGEST_WAIT {
            Err(if has_company { Stop::NeverClear } else { Stop::Clear })
        } else {
            Ok(Action::Wait)
        }
    }
}

fn name_of(view: &PlayerView, monster: &SeenMonster) -> Id {
    view.content.monsters[monster.demeanour.kind].id.clone()
}

/// Whether a monster is on the move nearby, and has not yet left the thief behind it.
fn has_yet_to_pass(view: &PlayerView, monster: &SeenMonster) -> bool {
    let (here, pose, stance) = (view.thief.pos, monster.next, monster.demeanour.stance);
    let is_leaving = pose.pos.step(pose.facing).distance_squared(here) > pose.pos.distance_squared(here)
        && pose.pos.steps_to(here) > PASSING;
    let is_about =
        if stance == Stance::Calm { walks(view, monster) && !is_leaving } else { stance.is_conscious() };
    is_about && here.is_within(pose.pos, NEARBY)
}

fn walks(view: &PlayerView, monster: &SeenMonster) -> bool {
    view.memory.known_monster(monster.tag).is_some_and(|known| !known.patrol.is_empty())
}
