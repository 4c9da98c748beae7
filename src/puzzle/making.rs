//! Generate and reject. Defences are added one at a time, each only if it makes one more trick necessary.

use std::sync::Arc;

use super::building::Building;
use super::parts::{Defence, Dice, Means, PARTS};
use crate::content::{Blueprint, Content, Difficulty, Perk, Puzzle, Seed, Text};
use crate::game::search::{Query, Tricks, Until, Verdict, Way, replay, search};
use crate::game::world::World;
use crate::game::{Action, Game, Vision};
use crate::grid::Pos;

pub const GRADES: std::ops::RangeInclusive<u8> = 1..=5;

// Budgets, in turns played.
/// For each trick that a way needs. One that takes longer to find is too narrow to be a pleasure.
const TO_FIND: u64 = 500;
/// For each trick left, to find a way that does without one.
const TO_REFUTE: u64 = 700;
const TO_PROVE_WALKING: u64 = 3000;
/// With more than three tricks there is little hope of a proof, so less is spent.
const TO_FIND_PAR: [u64; 2] = [25_000, 8000];
/// A plan has room for the longest par, and for a way that is some turns worse.
const PARS: std::ops::RangeInclusive<usize> = 10..=46;
const TRIES_A_DEFENCE: usize = 40;
const MOST_BUILDINGS: usize = 2000;

/// How many tricks are in place, of those that the grade needs. The answer says whether to go on.
pub type Progress<'a> = &'a mut dyn FnMut(u8) -> bool;

struct Maker<'a> {
    content: &'a Arc<Content>,
    dice: Dice,
    progress: Progress<'a>,
}

/// The puzzle of a seed, which needs as many different tricks as its grade. `None` if it was told to stop.
pub fn generate(seed: Seed, grade: u8, progress: Progress) -> Option<Blueprint> {
    let content = &Content::shipped();
    let dice = Dice::new(seed.0.wrapping_mul(8).wrapping_add(grade.into()));
    let mut maker = Maker { content, dice, progress };
    // It is kept through every rejection, so that a trick is no rarer for being hard to place.
    let first = maker.dice.pick(PARTS.defences.iter().filter(|it| it.means.trick(content).is_some()))?;
    for _ in 0..MOST_BUILDINGS {
        if !(maker.progress)(0) {
            break;
        } else if let Some(map) = maker.attempt(first, grade) {
            return Some(map);
        }
    }
    None
}

impl Maker<'_> {
    fn world(&self, map: &Blueprint) -> Option<World> {
        Some(Game::on_map(self.content, map, Difficulty::Normal, Vision::default()).ok()?.world().clone())
    }

    /// The tricks of these defences, which are all that the map allows of.
    fn tricks<'d>(&self, defences: impl IntoIterator<Item = &'d &'d Defence>) -> Tricks {
        Tricks::Only(defences.into_iter().filter_map(|it| it.means.trick(self.content)).collect())
    }

    fn uses_all(&self, way: &Way, defences: &[&Defence]) -> bool {
        let mut tricks = defences.iter().filter_map(|it| it.means.trick(self.content));
        tricks.all(|trick| way.tricks.iter().any(|&(_, used)| used == trick))
    }

    fn solve(&self, world: &World, defences: &[&Defence]) -> Option<Way> {
        let query = Query::new(self.tricks(defences), TO_FIND * defences.len().max(1) as u64);
        search(world, &query)
            .verdict
            .way()
            .filter(|way| way.actions.len() <= PARS.end() + 6 && self.uses_all(way, defences))
    }

    fn needs(&self, map: &Blueprint, defences: &[&Defence], means: &Means) -> bool {
        let others = defences.iter().filter(|it| it.means != *means);
        let query = Query::new(self.tricks(others), TO_REFUTE * (defences.len() as u64 - 1).max(1));
        self.world(&means.unwired(map)).is_some_and(|world| search(&world, &query).verdict.way().is_none())
    }

    fn attempt(&mut self, first: &'static Defence, grade: u8) -> Option<Blueprint> {
        let mut building = Building::new(grade, self.content, &mut self.dice)?;
        let mut way = self.solve(&self.world(&building.map)?, &[])?;
        let (mut defences, mut open) = (Vec::new(), building.chokes.clone());
        for placed in 0..grade {
            (self.progress)(placed).then_some(())?;
            let (next, choke, defence, found) = (0..TRIES_A_DEFENCE).find_map(|_| {
                let unused = PARTS
                    .defences
                    .iter()
                    .filter(|it| defences.iter().all(|old: &&Defence| old.means != it.means));
                let defence = if placed == 0 { first } else { self.dice.pick(unused)? };
                let choke = *self.dice.pick(&open)?;
                let next = building.defended(defence, choke, self.content, &mut self.dice)?;
                let found = self.judge(&next.map, choke, &[&defences[..], &[defence]].concat(), &way)?;
                Some((next, choke, defence, found))
            })?;
            open.retain(|&other| other != choke);
            defences.push(defence);
            (building, way) = (next, found);
        }
        if self.dice.percent(if grade == 1 { 30 } else { 50 }) {
            let livelier = (0..6).find_map(|_| {
                let next = building.patrolled(self.content, &mut self.dice)?;
                let world = self.world(&next.map).filter(is_quiet_at_first)?;
                // He must be in the way, and not only scenery.
                replay(&world, way.actions.clone(), &Until::Escaped).is_none().then_some(())?;
                Some((next, self.solve(&world, &defences)?))
            });
            (building, way) = livelier.unwrap_or((building, way));
        }
        (self.progress)(grade).then_some(())?;
        self.finish(building.map, &defences, way)
    }

    /// A way past the last of the defences, if that holds without its means. `before` was the way until then.
    fn judge(&self, map: &Blueprint, choke: Pos, defences: &[&Defence], before: &Way) -> Option<Way> {
        let world = self
            .world(map)
            .filter(|world| world.watched(true).contains(&choke) && is_quiet_at_first(world))?;
        replay(&world, before.actions.clone(), &Until::Escaped).is_none().then_some(())?;
        let way = self.solve(&world, defences)?;
        self.needs(map, defences, &defences.last()?.means).then_some(way)
    }

    fn finish(&self, mut map: Blueprint, defences: &[&Defence], way: Way) -> Option<Blueprint> {
        let world = self.world(&map)?;
        let is_sound = search(&world, &Query::new(Tricks::NONE, TO_PROVE_WALKING)).verdict
            == Verdict::Impossible
            && defences.iter().rev().skip(1).all(|it| self.needs(&map, defences, &it.means));
        is_sound.then_some(())?;
        let most_turns = Some(way.actions.len() as i32 - 1);
        let query = Query {
            shortest: true,
            most_turns,
            ..Query::new(Tricks::ALL, TO_FIND_PAR[usize::from(defences.len() > 3)])
        };
        let best = match search(&world, &query).verdict {
            Verdict::Found(shorter) => shorter,
            verdict => Way { is_shortest: verdict == Verdict::Impossible, ..way },
        };
        (PARS.contains(&best.actions.len()) && self.uses_all(&best, defences)).then_some(())?;

        let mut ideas: Vec<_> =
            defences.iter().enumerate().map(|(index, it)| self.idea(&world, &best, it, index)).collect();
        ideas.sort();
        let ideas = ideas.into_iter().map(|(_, idea)| idea).collect();
        map.about = self.allowance(&map);
        map.puzzle = Some(Puzzle { par: best.actions.len() as i32, is_proved: best.is_shortest, ideas });
        Some(map)
    }

    /// The turn on which a way uses a defence's means, and the hint for it. `posted` is its own watcher.
    fn idea(&self, start: &World, way: &Way, defence: &Defence, posted: usize) -> (usize, Text) {
        let trick = defence.means.trick(self.content);
        let mut world = start.clone();
        let is_worked = |action: &Action| {
            let fired = world.script.fired.len();
            _ = world.step(*action);
            world.script.fired.len() > fired
        };
        let used = way.tricks.iter().find(|&&(_, used)| Some(used) == trick).map(|&(turn, _)| turn);
        let turn = used.or_else(|| way.actions.iter().position(is_worked)).unwrap_or(0);

        // It is for whoever would see him if he left it out.
        let mut world = start.clone();
        let idle = way
            .actions
            .iter()
            .enumerate()
            .map(|(now, &action)| if now == turn { Action::Wait } else { action });
        let mut outcomes = idle.map_while(|action| world.step(action).ok());
        let stays_put = !matches!(defence.means, Means::Dash | Means::Load(_));
        let seer = outcomes.find_map(|outcome| Some(outcome.notices.first()?.0.0)).filter(|_| stays_put);
        (turn, Text::new(&defence.idea.replace("{who}", &who(start, seer.unwrap_or(posted)))))
    }

    fn allowance(&self, map: &Blueprint) -> Text {
        let may = |perk| !map.perks.contains(&perk);
        Text::new(match (may(Perk::NoDash), may(Perk::NoStrikes)) {
            (true, true) => "Tonight you may dash, and knock out.",
            (true, false) => "Tonight you may dash.",
            (false, true) => "Tonight you may knock out.",
            (false, false) => "",
        })
    }
}

/// Whether the thief can stand and think.
fn is_quiet_at_first(world: &World) -> bool {
    let mut world = world.clone();
    (0..12).all(|_| world.step(Action::Wait).is_ok_and(|outcome| outcome.notices.is_empty()))
}

/// A monster by its kind, and by its side of the map if it has a namesake.
fn who(world: &World, index: usize) -> String {
    let monster = &world.crowd.all()[index];
    let (kind, at) = (&world.content().monsters[monster.kind].id, monster.pose.pos);
    let others = world.crowd.all().iter().filter(|it| it.kind == monster.kind && it.pose.pos != at);
    let others: Vec<Pos> = others.map(|it| it.pose.pos).collect();
    type Along = fn(Pos) -> i32;
    let sides: [(&str, Along); 4] =
        [("western", |it| -it.x), ("eastern", |it| it.x), ("northern", |it| -it.y), ("southern", |it| it.y)];
    let lead = |along: Along| others.iter().map(|&other| along(at) - along(other)).min();
    match sides.into_iter().max_by_key(|&(_, along)| lead(along)).map(|(side, along)| (side, lead(along))) {
        Some((side, Some(1..))) => format!("the {side} {kind}"),
        Some((_, Some(_))) => format!("the middle {kind}"),
        _ => format!("the {kind}"),
    }
}
