//! Generate and reject. Defences are added along the way one at a time, each only if it makes one more trick
//! necessary. A search's cost grows steeply with its tricks, so all but the last have only one or two.

use std::cell::Cell;
use std::sync::Arc;

use super::building::Building;
use super::parts::{Defence, Dice, Means, PARTS};
use crate::content::{Blueprint, Content, Difficulty, Id, Perk, Puzzle, Seed, Text};
use crate::game::search::{Query, Trick, Tricks, Until, Verdict, Walk, Way, replay, search};
use crate::game::world::World;
use crate::game::{Action, Game, ResolvedAction, Solution, Vision};
use crate::grid::Pos;

pub const GRADES: std::ops::RangeInclusive<u8> = 1..=5;

// Budgets, in turns played.
/// To get past a new watcher. A way that takes longer to find is too narrow to be a pleasure.
const TO_FIND: u64 = 200;
const TO_SHORTEN: u64 = 500;
/// To get past two watchers with the means of one. It is shared among the pairs.
const TO_REFUTE: u64 = 1600;
const TO_PROVE_WALKING: u64 = 3000;
/// With more than three tricks there is little hope of a proof, so less is spent.
const TO_FIND_PAR: [u64; 2] = [25_000, 8000];
/// Less is spent on par if the whole would come to more than this.
const IN_ALL: u64 = 32_000;
/// A puzzle that has taken this much is made more simply.
const PATIENCE: u64 = 20_000;
/// A plan has room for the longest par, and for a way that is some turns worse.
const PARS: std::ops::RangeInclusive<usize> = 10..=46;
/// By grade. A tool is harder than a mechanism, since the player must work out whom it is for, and where.
const TOOLS: [std::ops::RangeInclusive<usize>; 5] = [0..=1, 1..=1, 1..=2, 2..=2, 3..=3];
/// What a defence is expected to add to the way.
const TURNS_A_DEFENCE: usize = 4;
const TRIES_A_DEFENCE: usize = 30;
/// How often a defence that leaves no room for the next is taken back, before the building is given up.
const MOST_RETREATS: usize = 3;
const TRIES_A_WALKER: usize = 6;
const MOST_BUILDINGS: usize = 2000;

pub struct Made {
    pub map: Blueprint,
    /// It takes as many turns as par.
    pub way: Way,
}

/// How many tricks are in place, of those that the grade needs. The answer says whether to go on.
pub type Progress<'a> = &'a mut dyn FnMut(u8) -> bool;

struct Maker<'a> {
    content: &'a Arc<Content>,
    dice: Dice,
    grade: u8,
    progress: Progress<'a>,
    /// In turns played, by all its searches.
    work: Cell<u64>,
}

/// A puzzle so far. Its first monsters are the watchers of its defences, in their order.
#[derive(Clone)]
struct Draft {
    building: Building,
    defences: Vec<&'static Defence>,
    way: Way,
}

/// The puzzle of a seed, which needs as many different tricks as its grade. `None` if it was told to stop.
pub fn generate(seed: Seed, grade: u8, progress: Progress) -> Option<Made> {
    let content = &Content::shipped();
    let dice = Dice::new(seed.0.wrapping_mul(8).wrapping_add(grade.into()));
    let mut maker = Maker { content, dice, grade, progress, work: Cell::new(0) };
    let openings = PARTS.defences.iter().filter(|it| can_open(it, grade, content));
    // It is kept through rejections while there is time, so that a trick is no rarer for being hard to place.
    let mut first = maker.dice.pick(openings.clone())?;
    for _ in 0..MOST_BUILDINGS {
        if !maker.has_time() {
            first = maker.dice.pick(openings.clone())?;
        }
        if !(maker.progress)(0) {
            break;
        } else if let Some(made) = maker.attempt(first) {
            return Some(made);
        }
    }
    None
}

impl Maker<'_> {
    fn world(&self, map: &Blueprint) -> Option<World> {
        Some(Game::on_map(self.content, map, Difficulty::Normal, Vision::default()).ok()?.world().clone())
    }

    /// Few rooms and a patrol are slow to search, so a puzzle that has been long in coming goes without.
    fn has_time(&self) -> bool {
        self.work.get() < PATIENCE
    }

    /// Only that grade may be cramped, or have a patrol or two watchers of one kind.
    fn is_hardest(&self) -> bool {
        self.grade == *GRADES.end()
    }

    fn search(&self, world: &World, query: &Query) -> Verdict {
        let answer = search(world, query);
        self.work.set(self.work.get() + answer.work);
        answer.verdict
    }

    fn attempt(&mut self, first: &'static Defence) -> Option<Made> {
        let grade = self.grade;
        let is_cramped = self.is_hardest() && self.has_time();
        let building = Building::new(grade, is_cramped, self.content, &mut self.dice)?;
        let longest = |to_come: u8| PARS.end() - TURNS_A_DEFENCE * usize::from(to_come);
        let query = Query {
            shortest: true,
            most_turns: Some(longest(grade) as i32),
            ..Query::new(Tricks::NONE, TO_FIND)
        };
        let way = self.search(&self.world(&building.map)?, &query).way()?;
        let chokes = building.chokes.clone();
        // The draft after each defence, with the number of chokes that are behind it.
        let (mut drafts, mut retreats) = (vec![(Draft { building, defences: Vec::new(), way }, 0)], 0);
        while let placed = drafts.len() as u8 - 1
            && placed < grade
        {
            let (draft, passed) = drafts.last()?;
            (self.progress)(placed).then_some(())?;
            // Enough of them are left for the defences to come. The exit is hard to defend, so a long chain spares one
            // more. In a cramped building two defences may share one, and must then be beaten together.
            let to_come = if is_cramped { (grade - placed).div_ceil(2) } else { grade - placed };
            let spare = u8::from(grade > 3 && placed + 1 < grade);
            let open = *passed..=chokes.len().checked_sub((to_come + spare).into())?;
            let turns = longest(grade - placed - 1);
            let next = (0..TRIES_A_DEFENCE).find_map(|_| {
                let fitting = PARTS.defences.iter().filter(|it| can_follow(&draft.defences, it, grade));
                let defence = if placed == 0 { first } else { self.dice.pick(fitting)? };
                let choke = self.dice.pick(open.clone().take(2 + usize::from(placed + 1 == grade)))?;
                Some((self.defend(draft, defence, chokes[choke], turns)?, choke + usize::from(!is_cramped)))
            });
            match next {
                Some(next) => drafts.push(next),
                None if placed > 2 && retreats < MOST_RETREATS => {
                    (_, retreats) = (drafts.pop(), retreats + 1)
                }
                None => return None,
            }
        }
        let (mut draft, _) = drafts.pop()?;
        if self.is_hardest() && self.has_time() {
            draft = (0..TRIES_A_WALKER).find_map(|_| self.patrol(&draft)).unwrap_or(draft);
        }
        (self.progress)(grade).then_some(())?;
        self.finish(draft)
    }

    /// The draft with one more defence, if its own means gets past it and serves for no other, nor another's for it.
    fn defend(
        &mut self,
        draft: &Draft,
        defence: &'static Defence,
        choke: Pos,
        longest: usize,
    ) -> Option<Draft> {
        let building = draft.building.defended(defence, choke, self.content, &mut self.dice)?;
        let (watcher, others) = building.map.monsters.split_last()?;
        (self.is_hardest() || others.iter().all(|it| it.kind != watcher.kind)).then_some(())?;
        let world = self
            .world(&building.map)
            .filter(|it| it.watched(true).contains(&choke) && is_quiet_at_first(it))?;
        let (new, defences) = (draft.defences.len(), [&draft.defences[..], &[defence]].concat());
        let next = Draft { building, defences, way: draft.way.clone() };
        // With nobody there, the way must be open: what he was given may have been set down across it.
        (self.holds(&next, &[new], None) && !self.holds(&next, &[], None)).then_some(())?;
        let repair = Repair::of(&world, &draft.way, defence.means.trick(self.content))?;
        let way = repair
            .way(self, longest, false)
            .filter(|way| self.uses_all(way, &next.building.map, &next.defences))?;
        let is_apart = |old| [old, new].into_iter().all(|using| self.holds(&next, &[old, new], Some(using)));
        (0..new).rev().all(is_apart).then_some(())?;
        let shorter = repair.way(self, way.actions.len() - 1, true);
        Some(Draft { way: shorter.unwrap_or(way), ..next })
    }

    /// The draft with somebody who walks, and is in the way. His light or his ears must not undo a defence.
    fn patrol(&mut self, draft: &Draft) -> Option<Draft> {
        let building = draft.building.patrolled(self.content, &mut self.dice)?;
        let world = self.world(&building.map).filter(is_quiet_at_first)?;
        let way = Repair::of(&world, &draft.way, None)?.way(self, *PARS.end(), true)?;
        let (walker, next) =
            (draft.defences.len(), Draft { building, way, defences: draft.defences.clone() });
        (0..walker).all(|watcher| self.holds(&next, &[watcher, walker], None)).then_some(next)
    }

    /// Whether no way is found past these monsters alone, with the means of one defence or of none.
    fn holds(&self, draft: &Draft, monsters: &[usize], using: Option<usize>) -> bool {
        let mut map = draft.building.map.clone();
        map.monsters = monsters.iter().map(|&index| map.monsters[index].clone()).collect();
        for (_, defence) in draft.defences.iter().enumerate().filter(|&(index, _)| Some(index) != using) {
            defence.means.unwire(&mut map);
        }
        let trick = using.and_then(|index| draft.defences[index].means.trick(self.content));
        let query =
            Query::new(Tricks::Only(Vec::from_iter(trick)), TO_REFUTE / u64::from(self.grade - 1).max(1));
        self.world(&map).is_some_and(|world| self.search(&world, &query).way().is_none())
    }

    fn uses_all(&self, way: &Way, map: &Blueprint, defences: &[&Defence]) -> bool {
        defences.iter().all(|Defence { means, .. }| match means.trick(self.content) {
            Some(trick) => way.tricks.iter().any(|&(_, used)| used == trick),
            None => {
                let mut map = map.clone();
                means.unwire(&mut map);
                self.world(&map).is_some_and(|it| replay(&it, way.actions.clone(), &Until::Escaped).is_none())
            }
        })
    }

    fn finish(&self, Draft { building: Building { mut map, .. }, defences, way }: Draft) -> Option<Made> {
        let world = self.world(&map)?;
        let walking = self.search(&world, &Query::new(Tricks::NONE, TO_PROVE_WALKING));
        (walking == Verdict::Impossible && (defences.len() > 1 || !self.is_a_gift(&world))).then_some(())?;
        let most = TO_FIND_PAR[usize::from(defences.len() > 3)];
        let budget = IN_ALL.saturating_sub(self.work.get()).clamp(most / 4, most);
        let query = Query {
            shortest: true,
            most_turns: Some(way.actions.len() as i32 - 1),
            ..Query::new(Tricks::ALL, budget)
        };
        let way = match self.search(&world, &query) {
            Verdict::Found(shorter) => shorter,
            verdict => Way { is_shortest: verdict == Verdict::Impossible, ..way },
        };
        (PARS.contains(&way.actions.len()) && self.uses_all(&way, &map, &defences)).then_some(())?;

        // The ideas come in the order in which the way needs them.
        let mut needs =
            Vec::from_iter((0..defences.len()).map(|it| (first_use(&world, &way, defences[it]), it)));
        needs.sort_unstable();
        let idea =
            |&(_, it): &(usize, usize)| Text::new(&defences[it].idea.replace("{who}", &who(&world, it)));
        let cuts = Vec::from_iter(needs[1..].iter().map(|&(turn, _)| turn));
        map.about = self.rules(&map);
        map.puzzle = Some(Puzzle {
            par: way.actions.len() as i32,
            is_proved: way.is_shortest,
            ideas: needs.iter().map(idea).collect(),
            answer: Text::new(&Solution::write(&way.actions, &cuts)),
        });
        Some(Made { map, way })
    }

    /// Whether a throw from where he starts leaves nothing to do but walk.
    fn is_a_gift(&self, world: &World) -> bool {
        let targets = world.stage.size().positions().filter(|_| !world.thief.tools.is_empty());
        targets.map(|target| Action::Use { slot: 0, target }).any(|throw| {
            let mut walk = Walk::new(world, TO_FIND);
            walk.act(throw).and_then(|()| walk.go(Until::Escaped, &Tricks::NONE, &[])).is_some()
        })
    }

    /// What a player who has not climbed the ladder needs to be told.
    fn rules(&self, map: &Blueprint) -> Text {
        let is_here = |id: &Id| {
            map.monsters.iter().any(|it| self.content.monsters[it.kind].id == *id)
                || map.lights.iter().any(|it| self.content.lights[it.kind].id == *id)
                || map.terrain.size().positions().any(|at| self.content.terrain[map.terrain[at]].id == *id)
        };
        let may = |perk| !map.perks.contains(&perk);
        let allowed = [
            may(Perk::NoDash).then_some("{dash} dashes three cells."),
            may(Perk::NoStrikes).then_some("You may knock out, from behind."),
        ];
        let notes = PARTS.notes.iter().filter(|(id, _)| is_here(id)).map(|(_, note)| note.as_str());
        Text::new(&Vec::from_iter(allowed.into_iter().flatten().chain(notes)).join(" "))
    }
}

/// A way that a newcomer has spoilt. It is kept up to the last deed before the trouble.
struct Repair<'a> {
    start: &'a World,
    kept: &'a [Action],
    /// The floor after those.
    from: World,
    tricks: Vec<Trick>,
}

impl<'a> Repair<'a> {
    /// `None` if the way is not spoilt, or so early that the rest would be slow to search.
    fn of(start: &'a World, way: &'a Way, new_trick: Option<Trick>) -> Option<Self> {
        let (mut world, mut kept, mut from) = (start.clone(), 0, start.clone());
        (1..).zip(&way.actions).find(|&(turns, &action)| {
            let Ok(resolved) = world.resolver().resolve(action) else { return true };
            let is_a_deed =
                Trick::of(&world, resolved).is_some() || matches!(resolved, ResolvedAction::Operate(_));
            let is_seen = !world.play(resolved).notices.is_empty();
            if is_a_deed && !is_seen {
                (kept, from) = (turns, world.clone());
            }
            is_seen || (turns == way.actions.len() && !world.has_escaped())
        })?;
        let later = way.tricks.iter().filter(|&&(turn, _)| turn >= kept).map(|&(_, trick)| trick);
        let mut tricks = Vec::from_iter(later.chain(new_trick));
        tricks.dedup();
        (tricks.len() <= 2).then_some(Self { start, kept: &way.actions[..kept], from, tricks })
    }

    /// The whole of a way that goes on from there, in no more than so many turns.
    fn way(&self, maker: &Maker, turns: usize, shortest: bool) -> Option<Way> {
        let most_turns = Some(turns.checked_sub(self.kept.len())? as i32);
        let budget = if shortest { TO_SHORTEN } else { TO_FIND };
        let query = Query { shortest, most_turns, ..Query::new(Tricks::Only(self.tricks.clone()), budget) };
        let rest = maker.search(&self.from, &query).way()?;
        replay(self.start, [self.kept, &rest.actions].concat(), &Until::Escaped)
    }
}

/// The turn on which a way first uses the means of a defence.
fn first_use(start: &World, way: &Way, defence: &Defence) -> usize {
    let (mut world, trick) = (start.clone(), defence.means.trick(start.content()));
    let uses = |&action: &Action| {
        let is_used =
            world.resolver().resolve(action).is_ok_and(|resolved| match (resolved, &defence.means) {
                (ResolvedAction::Operate(at), Means::Bell(id) | Means::Switch(id)) => {
                    world.stage.ground(at).is_some_and(|it| it.id == *id)
                }
                _ => trick.is_some() && Trick::of(&world, resolved) == trick,
            });
        is_used || world.step(action).is_err()
    };
    way.actions.iter().position(uses).unwrap_or(0)
}

/// A screen takes more keys than a first grade should.
fn can_open(defence: &Defence, grade: u8, content: &Content) -> bool {
    defence.means.trick(content).is_some_and(|trick| grade > 1 || trick != Trick::Haul)
}

/// Whether a defence has a means of its own, and leaves the grade its number of tools.
fn can_follow(placed: &[&Defence], next: &Defence, grade: u8) -> bool {
    let tools = placed.iter().chain([&next]).filter(|it| matches!(it.means, Means::Tool(_))).count();
    let (wanted, to_come) = (&TOOLS[usize::from(grade) - 1], usize::from(grade) - placed.len() - 1);
    placed.iter().all(|old| old.means != next.means)
        && tools <= *wanted.end()
        && tools + to_come >= *wanted.start()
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
