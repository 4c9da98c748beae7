//! Every state of the floor that the search has met, each with the thief offstage, and the turns between them.

use std::collections::VecDeque;
use std::rc::Rc;

use super::bound::Bound;
use super::key::{Facts, Progress};
use super::layout::Layouts;
use super::passing::{Passing, Rigour, pass};
use super::query::Leeway;
use crate::game::cell_set::CellSet;
use crate::game::table::{Table, digest};
use crate::game::watch::Watch;
use crate::game::world::{Stage, World};
use crate::game::{Ending, ResolvedAction};
use crate::grid::Pos;

/// About how many bytes of worlds are kept. The rest are played again from an earlier one when needed.
const MEMORY: usize = 100 << 20;
/// He has got clear of a cell if he is so many steps from it within so many turns.
const CLEAR_STEPS: i32 = 3;
const LEAVING_TURNS: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MomentId(u32);

/// Where the thief is, and whether he has just moved there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub pos: Pos,
    pub moved: bool,
}

const OFFSTAGE: Spot = Spot { pos: World::OFFSTAGE, moved: false };

pub struct Moment {
    /// Alike for moments that have the same future, though they may be whole periods apart.
    pub key: u64,
    /// Turns since the search's start.
    pub turn: i32,
    pub progress: Progress,
    /// Worked out only when the turns are limited.
    errands: Option<Vec<Vec<Pos>>>,
    stares: Option<i32>,
    terrain: u64,
    /// How it first came about.
    origin: Option<(MomentId, Spot, ResolvedAction)>,
    world: Option<Rc<World>>,
}

/// A tool's slot and target, or `None` for a wait.
pub type Throw = Option<(usize, Pos)>;

pub enum Played {
    /// On this cell.
    Won(Pos),
    Lost,
    Reached(MomentId, Spot),
}

pub struct Moments<'a> {
    pub facts: &'a Facts,
    pub turns_played: u64,
    /// Something was met that a proof does not allow for.
    pub is_loose: bool,
    /// Some of that is allowed for by a strict search.
    pub has_overlooked: bool,
    rigour: Rigour,
    all: Vec<Moment>,
    by_key: Table<(u64, i32), MomentId>,
    passings: Table<(MomentId, Throw), (MomentId, Rc<Passing>)>,
    layouts: Layouts,
    watch: Watch,
    first: Stage,
    first_turn: i32,
    /// Those but the first that have their world, oldest first.
    kept: VecDeque<MomentId>,
}

impl std::ops::Index<MomentId> for Moments<'_> {
    type Output = Moment;

    fn index(&self, id: MomentId) -> &Moment {
        &self.all[id.0 as usize]
    }
}

/// Puts the thief at a spot, and gives the one where he was.
pub fn place(world: &mut World, spot: Spot) -> Spot {
    let was = Spot { pos: world.thief.pos, moved: world.thief.moved };
    (world.thief.pos, world.thief.moved) = (spot.pos, spot.moved);
    was
}

impl<'a> Moments<'a> {
    pub const FIRST: MomentId = MomentId(0);

    pub fn new(start: &World, facts: &'a Facts, rigour: Rigour) -> Self {
        let mut moments = Self {
            facts,
            turns_played: 0,
            is_loose: false,
            has_overlooked: false,
            rigour,
            all: Vec::new(),
            by_key: Table::default(),
            passings: Table::default(),
            layouts: Layouts::default(),
            watch: Watch::new(start),
            first: start.stage.clone(),
            first_turn: start.turn(),
            kept: VecDeque::new(),
        };
        moments.add(start.clone(), None);
        moments
    }

    fn add(&mut self, mut world: World, origin: Option<(MomentId, Spot, ResolvedAction)>) -> MomentId {
        place(&mut world, OFFSTAGE);
        let before = origin.and_then(|(id, ..)| Some((self[id].world.as_ref()?, self[id].terrain)));
        let terrain = match before {
            Some((before, terrain)) if before.stage.shares_ground_with(&world.stage) => terrain,
            _ => {
                let rebuilt = self.first.terrain().differences(world.stage.terrain());
                rebuilt.fold(0, |all, at| digest((all, at, world.stage.terrain()[at])))
            }
        };
        let (key, turn) = (self.facts.key(&world, terrain), world.turn() - self.first_turn);
        let fresh = MomentId(self.all.len() as u32);
        let id = *self.by_key.entry((key, turn)).or_insert(fresh);
        if id == fresh {
            self.is_loose |= self.facts.breaks_period(&world);
            let progress = self.facts.progress(&world);
            self.all.push(Moment {
                key,
                turn,
                progress,
                errands: None,
                stares: None,
                terrain,
                origin,
                world: None,
            });
            self.keep(id, Rc::new(world));
        }
        id
    }

    fn keep(&mut self, id: MomentId, world: Rc<World>) {
        let bytes = 2000 + 8 * world.stage.size().area() + 500 * world.crowd.all().len();
        self.all[id.0 as usize].world = Some(world);
        self.kept.extend((id != Self::FIRST).then_some(id));
        if self.kept.len() > (MEMORY / bytes).max(2)
            && let Some(oldest) = self.kept.pop_front()
        {
            self.all[oldest.0 as usize].world = None;
        }
    }

    pub fn world(&mut self, id: MomentId) -> Rc<World> {
        let (mut turns, mut known) = (Vec::new(), id);
        let mut world = loop {
            match &self[known] {
                Moment { world: Some(world), .. } => break Rc::clone(world),
                Moment { origin, .. } => {
                    let (before, spot, resolved) = origin.expect("the first moment keeps its world");
                    turns.push((known, spot, resolved));
                    known = before;
                }
            }
        };
        for (left, &(passed, spot, resolved)) in turns.iter().enumerate().rev() {
            let playing = Rc::make_mut(&mut world);
            place(playing, spot);
            playing.play(resolved);
            place(playing, OFFSTAGE);
            self.turns_played += 1;
            // The next to be asked for is likely to branch from a little way back.
            if left == 0 || left.is_power_of_two() {
                self.keep(passed, Rc::clone(&world));
            }
        }
        world
    }

    /// How many stare at the least watched of these cells, which must be the same each time.
    pub fn stares(&mut self, id: MomentId, cells: &[Pos]) -> i32 {
        let stares = self[id].stares.unwrap_or_else(|| {
            let world = self.world(id);
            self.watch.stares(&world, cells)
        });
        *self.all[id.0 as usize].stares.insert(stares)
    }

    pub fn errands(&mut self, id: MomentId) -> &[Vec<Pos>] {
        let errands =
            self.all[id.0 as usize].errands.take().unwrap_or_else(|| Bound::errands(&self.world(id)));
        self.all[id.0 as usize].errands.insert(errands)
    }

    /// The turn after a moment, with the thief doing nothing that depends on where he is.
    pub fn pass(&mut self, id: MomentId, throw: Throw) -> (MomentId, Rc<Passing>) {
        if let Some(known) = self.passings.get(&(id, throw)) {
            return known.clone();
        }
        let before = self.world(id);
        let layout = self.layouts.of(&before, self[id].terrain);
        let resolved =
            throw.map_or(ResolvedAction::Wait, |(slot, target)| ResolvedAction::Use { slot, target });
        let (after, passing) = pass(&before, resolved, layout, self.facts, self.rigour, &mut self.watch);
        self.turns_played += 1;
        self.is_loose |= passing.is_loose;
        self.has_overlooked |= passing.is_loose;
        let found = (self.add(after, Some((id, OFFSTAGE, resolved))), Rc::new(passing));
        self.passings.insert((id, throw), found.clone());
        found
    }

    /// Whether plain moves would get him clear of a cell unnoticed, if that is asked for.
    pub fn has_leeway(&mut self, mut id: MomentId, at: Pos, leeway: Leeway) -> bool {
        let still = match leeway {
            Leeway::None => return true,
            Leeway::ToLeave => 0,
            Leeway::ToActAndLeave => 1,
        };
        let mut cells = CellSet::of(self.first.size(), [at]);
        for turn in 0..still + LEAVING_TURNS {
            let (next, passing) = self.pass(id, None);
            if turn >= still {
                passing.layout.spread(&cells.clone(), &mut cells);
            }
            (id, cells) = (next, cells - &passing.watched);
            if cells.is_empty() || cells.iter().any(|it| it.steps_to(at) >= CLEAR_STEPS) {
                return !cells.is_empty();
            }
        }
        false
    }

    /// Plays a turn with the thief in it. `world` is that of the moment, with him placed.
    pub fn play(&mut self, id: MomentId, mut world: World, resolved: ResolvedAction) -> Played {
        let from = Spot { pos: world.thief.pos, moved: world.thief.moved };
        let outcome = world.play(resolved);
        self.turns_played += 1;
        match outcome.ending {
            _ if !outcome.notices.is_empty() => Played::Lost,
            Some(Ending::Escaped) => Played::Won(world.thief.pos),
            Some(_) => Played::Lost,
            None => {
                let spot = place(&mut world, OFFSTAGE);
                Played::Reached(self.add(world, Some((id, from, resolved))), spot)
            }
        }
    }
}
