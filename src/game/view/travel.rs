//! Travel, exploring and waiting, a step at a time. They keep to shadow, stop before exposure, and say why.

use std::collections::{BTreeSet, HashMap};

use super::ways::Misgivings;
use super::{Danger, Forecast, PlayerView, SeenMonster, Stop, Tag};
use crate::content::{Goal, Id, Pickup, TerrainDef};
use crate::fov::symmetric_line;
use crate::game::{Action, Phase, ResolvedAction, Risk, Stance};
use crate::grid::{Dir, Pos};

/// Waiting until clear minds the monsters this near, and gives up after this long.
const NEARBY: i32 = 8;
const LONGEST_WAIT: i32 = 40;
/// A patrol passes the thief if it comes this near, and has gone by once it is further.
const PASSING: i32 = 2;
/// A monster seen this few turns ago is no news when it comes back into view.
const FRESH_IN_MIND: i32 = 20;
/// Whoever is this far beyond a noise's reach may soon be within it.
const STRAYING: i32 = 4;
/// To make the same move from the same cell more often than this is to go round in circles.
const MOST_REPEATS: u8 = 2;
/// A journey pauses for others to pass for this many turns, and then stops. Each step earns one back.
const MOST_PAUSES: u8 = 16;
/// It minds where others will be for this many turns ahead.
const LOOK_AHEAD: usize = 4;
/// It keeps to its route unless one of this many cells ahead turns out worse than it was thought.
const ROUTE_CHECKED: usize = 20;
/// A journey stops once detours and pauses would add more turns than this to its first route.
const LONGEST_DELAY: i32 = 30;
/// From this many turns before the bell, its countdown is a warning.
pub const BELL_WARNING: i32 = 15;
/// He stays this many steps from somebody whom he is to keep near.
const TAILING: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Cell(Pos),
    /// The goal of this number, wherever it goes. If it is somebody, he follows at a distance.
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
    misgivings: Misgivings,
    /// The cells ahead, the next one last, each with what there was against it when it was chosen.
    route: Vec<(Pos, u32)>,
    moves_made: HashMap<(Pos, Dir), u8>,
    pauses: u8,
    /// The cell that it is making for, and the turn on which its first route would have got there.
    aim: Option<Pos>,
    due: Option<i32>,
    /// Whom he is following.
    quarry: Option<Id>,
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
            misgivings: Misgivings::default(),
            route: Vec::new(),
            moves_made: HashMap::new(),
            pauses: 0,
            aim: None,
            due: None,
            quarry: None,
        }
    }

    /// The next action, or why there is none.
    pub fn next(&mut self, view: &PlayerView) -> Result<Action, Stop> {
        if view.run.phase != Phase::Sneaking {
            return Err(Stop::Left);
        }
        if view.monsters.iter().any(|monster| monster.demeanour.contact) {
            return Err(Stop::Noticed);
        }
        self.misgivings.note(view);
        let here = view.thief.pos;
        let ahead = match self.destination {
            Destination::AllClear => return self.wait(view),
            Destination::Cell(goal) if goal == here => return Err(Stop::Arrived),
            Destination::Cell(goal) => self.go_to(view, goal),
            Destination::Goal(number) => {
                let goal = view.goals().nth(number).filter(|goal| !goal.done);
                let lead = goal.and_then(|goal| goal.lead).ok_or(Stop::Arrived)?;
                let quarry = view.standing_at(lead);
                self.quarry = quarry.map(|it| name_of(view, it)).or(self.quarry.take());
                match quarry {
                    Some(_) if lead.steps_to(here) <= TAILING => return self.hang_back(view),
                    None if lead == here => return Err(self.quarry.take().map_or(Stop::Arrived, Stop::Lost)),
                    _ => self.go_to(view, lead),
                }
            }
            Destination::Ahead(dir) => self.ahead(view, dir).map(|next| vec![next]),
            Destination::Unexplored => self.follow_route(view, None).ok_or(Stop::Explored),
        };
        self.news(view).map_or(Ok(()), Err)?;
        let ahead = ahead?;
        let next = *ahead.first().ok_or(Stop::Arrived)?;
        if let Some(hazard) = view.hazard(next).filter(|_| self.destination != Destination::Cell(next)) {
            return Err(Stop::Hazard(hazard.clone()));
        }
        let dir = Dir::toward(here, next).ok_or(Stop::Arrived)?;
        let must_look_over = matches!(view.resolve(Action::Step(dir)), Ok(ResolvedAction::Peep(_)));
        if should_peep(view, dir) || (must_look_over && is_sure(view, Action::Peep(dir))) {
            return self.counted(view, dir, Action::Peep(dir));
        }

        let name = |monster| name_of(view, monster);
        let [on_the_way, on_the_spot] = view.threats([&ahead, &[here; LOOK_AHEAD]]);
        let has_set_out = view.tally.turns > self.start_turn;
        let forecast =
            view.forecast(Action::Step(dir)).filter(|forecast| forecast.to == next || must_look_over);
        let trouble = match (view.standing_at(next), forecast) {
            (Some(monster), _) if !monster.demeanour.is_harmless(&view.content) || forecast.is_none() => {
                Some(Stop::Obstructed(name(monster)))
            }
            (_, None) => return Err(Stop::NoWay),
            (_, Some(forecast)) if forecast.worst() != Risk::Safe => Some(Stop::Exposed),
            (_, Some(forecast)) if forecast.hurt || (has_set_out && self.leads_into_a_burn(view)) => {
                return Err(Stop::Burning);
            }
            (_, Some(forecast)) if forecast.by_ear => Some(Stop::Footsteps),
            (None, Some(forecast)) if forecast.heard => Some(Stop::Noisy),
            // Setting out across loud ground is the player's choice, but coming to it with others about is news.
            (None, Some(forecast)) if self.comes_to_noise(view, forecast.noise) => Some(Stop::Noisy),
            // So is setting out when there is no waiting for somebody to pass.
            _ => on_the_way
                .filter(|_| has_set_out || on_the_spot.is_none())
                .map(|it| Stop::Approaching(name(it))),
        };
        let is_run = matches!(self.destination, Destination::Ahead(_));
        let may_pause = self.pauses < MOST_PAUSES && on_the_spot.is_none() && !is_run;
        let is_safe_here = || view.forecast(Action::Wait).is_some_and(|it| it.is_safe() && !it.hurt);
        match trouble {
            // A doubt about somebody lately seen soon clears, and is worth a pause but not a stop.
            None if may_pause && forecast.is_some_and(|it| it.blind) && is_safe_here() => {
                self.pauses += 1;
                Ok(Action::Wait)
            }
            None => {
                self.pauses = self.pauses.saturating_sub(1);
                let has_peeped = view.thief.vantage == Some(here.step(dir));
                if has_peeped { Ok(Action::Step(dir)) } else { self.counted(view, dir, Action::Step(dir)) }
            }
            Some(stop) => {
                let will_pass = match stop {
                    Stop::Footsteps => true,
                    Stop::Noisy => forecast.is_some_and(|it| is_quieter_after_a_pause(view, it)),
                    _ => on_the_way.is_some() || is_passing(view, next),
                };
                self.pauses = self.pauses.saturating_add(1);
                if will_pass && may_pause && is_sure(view, Action::Wait) {
                    Ok(Action::Wait)
                } else {
                    Err(stop)
                }
            }
        }
    }

    fn go_to(&mut self, view: &PlayerView, goal: Pos) -> Result<Vec<Pos>, Stop> {
        if self.aim.replace(goal) != Some(goal) {
            (self.route, self.due) = (Vec::new(), None);
        }
        let ahead = self.follow_route(view, Some(goal)).ok_or(Stop::NoWay)?;
        let arrival = view.tally.turns + self.route.len() as i32;
        // The length of a way to unknown ground is only a guess.
        self.due = self.due.or(view.memory.at(goal).map(|_| arrival));
        if self.due.is_some_and(|due| arrival > due + LONGEST_DELAY) { Err(Stop::Overdue) } else { Ok(ahead) }
    }

    fn hang_back(&mut self, view: &PlayerView) -> Result<Action, Stop> {
        let [threat] = view.threats([&[view.thief.pos; LOOK_AHEAD]]);
        self.pauses += 1;
        match threat {
            Some(monster) => Err(Stop::Approaching(name_of(view, monster))),
            None if !is_sure(view, Action::Wait) => Err(Stop::UnsafeToWait),
            None if self.pauses > MOST_PAUSES => Err(Stop::NeverClear),
            None => Ok(Action::Wait),
        }
    }

    /// Whether he is at the edge of more light than he can bear.
    fn leads_into_a_burn(&self, view: &PlayerView) -> bool {
        let is_lit = |pos: Pos| view.memory.at(pos).is_some_and(|cell| cell.lit);
        let lit = self.route.iter().rev().take_while(|&&(pos, _)| is_lit(pos)).count() as i32;
        !is_lit(view.thief.pos) && (1..=lit).contains(&view.thief.endurance(&view.content))
    }

    /// The way that it would have gone on.
    pub fn heading(&self, view: &PlayerView) -> Option<Dir> {
        Dir::toward(view.thief.pos, self.route.last()?.0)
    }

    /// The next few cells to a goal, or to unknown ground. A route is kept while it serves, since to choose
    /// afresh at each step would cost as much as the map is large, and could lead back and forth for ever.
    fn follow_route(&mut self, view: &PlayerView, goal: Option<Pos>) -> Option<Vec<Pos>> {
        let here = view.thief.pos;
        self.route.pop_if(|(pos, _)| *pos == here);
        let mut from = here;
        let is_sound = self.route.iter().rev().take(ROUTE_CHECKED).all(|&(to, toll)| {
            let from = std::mem::replace(&mut from, to);
            let is_unknown = view.memory.at(to).is_none();
            let leads_there =
                is_unknown || Dir::toward(from, to).and_then(|dir| view.stride(from, dir)) == Some(to);
            leads_there && self.misgivings.toll(view, to) <= toll && !view.would_leave_by(to, goal)
        });
        let is_wanted =
            self.route.first().is_some_and(|&(end, _)| goal.is_some() || view.is_worth_exploring(end));
        // One who has got what he went for is not going in circles, however often he has come this way.
        if !is_wanted && !self.route.is_empty() {
            self.moves_made.clear();
        }
        let begins_in_the_known = self.route.last().is_some_and(|&(next, _)| view.memory.at(next).is_some());
        if !(is_sound && is_wanted && begins_in_the_known) {
            let way = match goal {
                Some(goal) => [false, true]
                    .into_iter()
                    .find_map(|ventures| view.way_round(goal, &self.misgivings, ventures)),
                None => view.way_to_explore(&self.misgivings),
            };
            self.route = way?.into_iter().rev().map(|pos| (pos, self.misgivings.toll(view, pos))).collect();
        }
        Some(self.route.iter().rev().take(LOOK_AHEAD).map(|&(pos, _)| pos).collect())
    }

    fn counted(&mut self, view: &PlayerView, dir: Dir, action: Action) -> Result<Action, Stop> {
        let repeats = self.moves_made.entry((view.thief.pos, dir)).or_default();
        *repeats += 1;
        if *repeats > MOST_REPEATS { Err(Stop::Dithering) } else { Ok(action) }
    }

    fn ahead(&self, view: &PlayerView, dir: Dir) -> Result<Pos, Stop> {
        let (here, has_set_out) = (view.thief.pos, view.tally.turns > self.start_turn);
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

    fn comes_to_noise(&self, view: &PlayerView, noise: i32) -> bool {
        let here = view.thief.pos;
        let listeners = view.known_monsters().filter(|monster| view.keenness(monster).is_some());
        let mut others = listeners.map(|monster| monster.pose.pos).chain(view.footsteps.iter().copied());
        noise > 0
            && view.tally.turns > self.start_turn
            && view.footfall_at(here) == 0
            && others.any(|pos| pos.steps_to(here) <= noise + STRAYING)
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
        view.bell == Some(BELL_WARNING) && view.tally.turns > self.start_turn && goes_on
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
            Err(Stop::Clear)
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

/// Whether those who watch a cell are all ones that he has seen move on.
fn is_passing(view: &PlayerView, pos: Pos) -> bool {
    let mut watchers = view
        .known_monsters()
        .filter(|it| it.pose.pos == pos || view.danger_from(it, pos) >= Danger::Glimpsed);
    watchers.all(|monster| walks(view, monster) || view.next_change(monster).is_some())
}

/// Boards do not creak under one who has paused, and those who walk go out of earshot.
fn is_quieter_after_a_pause(view: &PlayerView, step: Forecast) -> bool {
    let ground = view.memory.ground(&view.content, step.to);
    let softest = ground.and_then(|ground| view.thief.footfall_when(&view.content, ground, false));
    let mut hearers = view.monsters.iter().filter(|monster| view.would_hear(monster, step.to, step.noise));
    softest.unwrap_or(0) < step.noise || (step.heard && hearers.all(|monster| walks(view, monster)))
}

fn walks(view: &PlayerView, monster: &SeenMonster) -> bool {
    view.memory.known_monster(monster.tag).is_some_and(|known| !known.patrol.is_empty())
}

/// He looks through a door, curtain or thicket before he goes in, and round a corner where he hears somebody,
/// unless lingering is the greater risk.
fn should_peep(view: &PlayerView, dir: Dir) -> bool {
    let (thief, next) = (&view.thief, view.thief.pos.step(dir));
    let is_screen = view.opacity().is_opaque(next) && !view.opacity().is_opaque(thief.pos);
    let is_round_it = |at: Pos| symmetric_line(view.opacity(), at, next);
    thief.vantage != Some(next)
        && (is_screen || view.strangers(view.is_sounded(next).then_some(next)).any(is_round_it))
        && view.standing_at(next).is_none()
        && view.resolve(Action::Step(dir)).is_ok()
        && is_sure(view, Action::Peep(dir))
}

/// Whether an action is safe from those seen, expected and heard.
fn is_sure(view: &PlayerView, action: Action) -> bool {
    view.forecast(action)
        .is_some_and(|forecast| forecast.worst() == Risk::Safe && !forecast.by_ear && !forecast.hurt)
}
