//! The search itself. It spreads each set of cells through its night, and branches where the thief can disturb it.
//!
//! Nothing is ever dropped but what has been reached before, so running out is a proof. The order is by novelty:
//! a line goes on while it reaches new ground, and falls behind the others while it does not.

use super::bound::Bound;
use super::branches::{self, Branch};
use super::compass::Compass;
use super::frontier::Frontier;
use super::key::Facts;
use super::moments::{MomentId, Moments, Played, Spot, place};
use super::passing::{Passing, Rigour};
use super::query::{Query, Trick, Tricks, Until};
use super::tree::{Came, Node, NodeId, Spots, Tree};
use crate::content::{Effect, TerrainTrait, Verb};
use crate::fov::symmetric_line;
use crate::game::Action;
use crate::game::cell_set::CellSet;
use crate::game::table::{Table, digest};
use crate::game::world::World;
use crate::grid::Pos;

// Costs, where a turn costs 1. They only order the search.
/// Taken off for each goal met, and for each key, tool or mechanism.
const GOAL: i32 = 200;
const MEANS: i32 = 60;
/// For each charge used.
const CHARGE: i32 = 30;
/// For a turn that reaches no new ground.
const IDLE: i32 = 8;
/// The same again, if with the guards as calm another line has been on all the same cells on the same turn.
const ECHO: i32 = 8;
const BRANCH: i32 = 2;
const TRICK: i32 = 30;
/// For a dash that only makes a noise, since a step goes there too.
const NEEDLESS: i32 = 100;
/// For each time that the same thing has been done before, and for each time that it has come to nothing.
const AGAIN: i32 = 60;
const IN_VAIN: i32 = 1;
/// Throws at cells this near to each other count as the same thing.
const BLOCK: i32 = 3;

/// So many tasks are about as much work as one turn.
const TASKS_A_TURN: u64 = 12;

#[derive(Clone, Copy)]
enum Task {
    Spread,
    /// Lists the tricks that can be played from the node.
    Tricks,
    Dashes,
    Act(Spot, Action),
    Use {
        slot: usize,
        target: Pos,
    },
}

/// What a task came to.
enum Yield {
    Nothing,
    Tasks,
    Node,
    Win(Vec<Action>),
}

pub enum Step {
    Going,
    /// The actions have yet to be replayed.
    Won(Vec<Action>),
    Exhausted,
}

pub struct Explorer<'a> {
    pub moments: Moments<'a>,
    /// The longest way that is still of interest.
    pub most_turns: Option<i32>,
    query: &'a Query,
    start: &'a World,
    bound: Option<Bound>,
    compass: Compass,
    forbidden: CellSet,
    tree: Tree,
    frontier: Frontier<(NodeId, Task)>,
    /// By the key of a moment.
    seen: Table<u64, Spots>,
    /// The ground reached at each stage of the job, with each number of charges used.
    explored: Table<u64, Vec<CellSet>>,
    /// The cells reached in each situation on each turn, with no guard astir.
    calm: Table<(u64, i32), CellSet>,
}

impl<'a> Explorer<'a> {
    pub fn new(
        start: &'a World,
        query: &'a Query,
        facts: &'a Facts,
        rigour: Rigour,
        most_turns: Option<i32>,
    ) -> Self {
        let (size, terrain) = (start.stage.size(), &start.content().terrain);
        let creaks: Vec<_> = terrain
            .iter()
            .map(|(_, def)| def.traits.iter().any(|it| matches!(it, TerrainTrait::Creaks(_))))
            .collect();
        let minds_rests = start.stage.terrain().iter().any(|(_, kind)| creaks[kind.index()]);
        let mut explorer = Self {
            moments: Moments::new(start, facts, rigour),
            most_turns,
            query,
            start,
            bound: None,
            compass: Compass::new(start, query),
            forbidden: CellSet::of(size, query.forbidden.iter().copied()),
            tree: Tree::new(minds_rests),
            frontier: Frontier::new(),
            seen: Table::default(),
            explored: Table::default(),
            calm: Table::default(),
        };
        let spots = explorer.only(Spot { pos: start.thief.pos, moved: start.thief.moved });
        explorer.reach(Node { moment: Moments::FIRST, spots, came: None, debt: 0, spent: 0, pull: 0 });
        explorer
    }

    pub fn work(&self) -> u64 {
        self.moments.turns_played + self.frontier.pushed() as u64 / TASKS_A_TURN
    }

    pub fn step(&mut self) -> Step {
        let Some(taken) = self.frontier.pop() else { return Step::Exhausted };
        let (id, task) = taken.task;
        let debt = taken.cost - self.rank(&self.tree[id]);
        let mut spots = self.tree[id].spots.clone();
        // A way may have been found since, which leaves less time.
        self.keep_in_time(self.tree[id].moment, &mut spots);
        let cells = &spots[0] | &spots[1];
        let result = match task {
            _ if cells.is_empty() => Yield::Nothing,
            Task::Spread => self.spread(id, &spots, debt),
            Task::Tricks => self.list_tricks(id, &cells, taken.cost),
            Task::Dashes => self.list_dashes(id, &cells, taken.cost),
            Task::Act(spot, action) if cells.contains(spot.pos) => self.act(id, spot, action, debt),
            Task::Act(..) => Yield::Nothing,
            Task::Use { slot, target } => self.use_tool(id, &cells, slot, target, debt),
        };
        let surcharge = match (task, &result) {
            (Task::Spread, _) => 0,
            (_, Yield::Nothing | Yield::Tasks) => IN_VAIN,
            (_, Yield::Node | Yield::Win(_)) => AGAIN,
        };
        self.frontier.charge(&taken, surcharge);
        if let Yield::Win(actions) = result { Step::Won(actions) } else { Step::Going }
    }

    fn rank(&self, node: &Node) -> i32 {
        let moment = &self.moments[node.moment];
        moment.turn + CHARGE * node.spent as i32 + node.pull
            - GOAL * moment.progress.goals
            - MEANS * moment.progress.means
    }

    fn pull(&mut self, moment: MomentId, cells: impl Iterator<Item = Pos>) -> i32 {
        self.compass.pull(&mut self.moments, moment, self.query, cells)
    }

    fn only(&self, spot: Spot) -> Spots {
        let mut spots = [(); 2].map(|()| CellSet::none(self.start.stage.size()));
        spots[usize::from(spot.moved && self.tree.minds_rests)].set(spot.pos, true);
        spots
    }

    fn spot(&self, id: NodeId, pos: Pos) -> Spot {
        Spot { pos, moved: !self.tree[id].spots[0].contains(pos) }
    }

    /// Drops the cells from which the floor cannot be finished in the turns that are left.
    fn keep_in_time(&mut self, moment: MomentId, spots: &mut Spots) {
        let Some(left) = self.most_turns.map(|most| most - self.moments[moment].turn) else { return };
        if left <= 0 {
            *spots = [(); 2].map(|()| CellSet::none(self.start.stage.size()));
            return;
        }
        let bound = self.bound.get_or_insert_with(|| Bound::new(self.start, self.query));
        if let Some(within) = bound.within(self.moments.errands(moment), left) {
            for cells in spots {
                *cells &= within;
            }
        }
    }

    /// A spot of the node at which a way that need not finish the floor ends.
    fn arrival(&mut self, node: &Node) -> Option<Spot> {
        node.came.as_ref()?;
        let cells = (&node.spots[0] | &node.spots[1]) - &self.forbidden;
        let ends = match &self.query.until {
            Until::On(ends) => Vec::from_iter(ends.iter().copied().filter(|&at| cells.contains(at))),
            until @ Until::Holding(_) if until.is_met(&self.moments.world(node.moment)) => {
                cells.iter().collect()
            }
            _ => return None,
        };
        let pos = ends.into_iter().find(|&at| self.moments.has_leeway(node.moment, at, self.query.leeway))?;
        Some(Spot { pos, moved: !node.spots[0].contains(pos) })
    }

    /// Adds a node for those of its spots that are new.
    fn reach(&mut self, mut node: Node) -> Yield {
        if let Some(spot) = self.arrival(&node) {
            let id = self.tree.add(node);
            return Yield::Win(self.tree.way_to(id, spot));
        }
        self.keep_in_time(node.moment, &mut node.spots);
        let (moment, none) = (&self.moments[node.moment], CellSet::none(self.start.stage.size()));
        let seen = self.seen.entry(moment.key).or_insert_with(|| [none.clone(), none.clone()]);
        for (cells, seen) in node.spots.iter_mut().zip(seen) {
            *cells -= seen;
            if node.came.is_some() {
                *cells -= &self.forbidden;
            }
            *seen |= cells;
        }
        let cells = &node.spots[0] | &node.spots[1];
        if cells.is_empty() {
            return Yield::Nothing;
        }

        if moment.progress.is_calm {
            let calm =
                self.calm.entry((moment.progress.situation, moment.turn)).or_insert_with(|| none.clone());
            node.debt += if (&cells - calm).is_empty() { ECHO } else { 0 };
            *calm |= &cells;
        }
        let explored = self.explored.entry(moment.progress.stage).or_default();
        explored.resize(explored.len().max(node.spent + 1), none);
        if !explored[..=node.spent].iter().fold(cells.clone(), |new, old| new - old).is_empty() {
            explored[node.spent] |= &cells;
            node.debt = 0;
        }
        let situation = moment.progress.situation;
        node.pull = self.pull(node.moment, cells.iter());
        let cost = self.rank(&node) + node.debt;
        // A load is seldom where it should be after one step.
        let is_hauling = matches!(node.came, Some((_, Came::Act(_, Action::Haul(_)))));
        let id = self.tree.add(node);
        self.frontier.push(0, cost, (id, Task::Spread));
        if self.query.tricks != Tricks::NONE {
            let toll = if is_hauling { BRANCH } else { TRICK };
            self.frontier.push(digest((situation, 1, is_hauling)), cost + toll, (id, Task::Tricks));
        }
        if self.query.tricks.allows(Trick::Dash) {
            self.frontier.push(digest((situation, 2)), cost + TRICK, (id, Task::Dashes));
        }
        Yield::Node
    }

    fn offer(&mut self, id: NodeId, from: Spot, branch: &Branch, cost: i32) {
        let moment = &self.moments[self.tree[id].moment];
        let kind = digest((moment.progress.situation, branch.at, std::mem::discriminant(&branch.action)));
        let cost =
            cost + self.pull(self.tree[id].moment, [branch.from, branch.at].into_iter()) - self.tree[id].pull;
        self.frontier.push(kind, cost, (id, Task::Act(from, branch.action)));
    }

    /// The cells at which a scent left in the turn after this moment would be found before it fades.
    fn scented(&mut self, mut moment: MomentId) -> Option<CellSet> {
        let passing = self.moments.pass(moment, None).1;
        let mut scented = passing.smelt.clone()?;
        let lasts = if passing.noses_roam { self.start.content().rules.scent_turns.get().min(30) } else { 0 };
        for _ in 1..lasts {
            moment = self.moments.pass(moment, None).0;
            if let Some(smelt) = &self.moments.pass(moment, None).1.smelt {
                scented |= smelt;
            }
        }
        Some(scented)
    }

    fn spread(&mut self, id: NodeId, spots: &Spots, debt: i32) -> Yield {
        let Node { moment, spent, .. } = self.tree[id];
        let scented = self.scented(moment);
        let (next, passing) = self.moments.pass(moment, None);
        let (world, cost) = (self.moments.world(moment), self.rank(&self.tree[id]) + debt + BRANCH);
        let Passing { layout, stay, enter, .. } = &*passing;
        let none = CellSet::none(world.stage.size());
        let mut reached = [(&spots[0] | &spots[1]) & &stay.safe, none.clone()];
        for (moved, cells) in [false, true].into_iter().zip(spots).filter(|(_, cells)| !cells.is_empty()) {
            let (enter, mut entered) = (&enter[usize::from(moved)], none.clone());
            layout.spread(cells, &mut entered);
            reached[usize::from(self.tree.minds_rests)] |= &(entered & &enter.safe);
            let [stay, enter] =
                [stay, enter].map(|it| (&it.safe & scented.as_ref().unwrap_or(&none)) | &it.bent);
            for branch in branches::moves(&world, layout, cells, &stay, &(enter - &self.forbidden)) {
                self.offer(id, Spot { pos: branch.from, moved }, &branch, cost);
            }
        }
        let spots = reached.map(|cells| cells - scented.as_ref().unwrap_or(&none));
        self.reach(Node {
            moment: next,
            spots,
            came: Some((id, Came::Spread(passing))),
            debt: debt + IDLE,
            spent,
            pull: 0,
        })
    }

    fn list_tricks(&mut self, id: NodeId, cells: &CellSet, cost: i32) -> Yield {
        let moment = self.tree[id].moment;
        let (world, (_, passing)) = (self.moments.world(moment), self.moments.pass(moment, None));
        for branch in branches::by_hand(&world, &passing.layout, cells, &self.query.tricks) {
            self.offer(id, self.spot(id, branch.from), &branch, cost);
        }
        let (situation, turn) = (self.moments[moment].progress.situation, self.moments[moment].turn);
        for (slot, held) in world.thief.tools.iter().enumerate() {
            let tool = &world.content().tools[held.kind];
            let is_ready = held.charges > 0 && !(tool.breath && world.thief.winded > 0);
            if !is_ready || !self.query.tricks.allows(Trick::Tool(held.kind)) {
                continue;
            }
            for target in branches::targets(&world, &passing.layout, cells, tool).iter() {
                let kind = digest((situation, slot, target.x / BLOCK, target.y / BLOCK));
                // Scattered, so that the first tries of a kind differ in both place and time.
                let scatter = (7 * target.x + 13 * target.y + 11 * turn) % 32;
                self.frontier.push(kind, cost + scatter, (id, Task::Use { slot, target }));
            }
        }
        Yield::Tasks
    }

    fn list_dashes(&mut self, id: NodeId, cells: &CellSet, cost: i32) -> Yield {
        let moment = self.tree[id].moment;
        let (world, (_, passing)) = (self.moments.world(moment), self.moments.pass(moment, None));
        if world.thief.winded > 0 {
            return Yield::Nothing;
        }
        let (mut walked, mut landed) = (cells.clone(), CellSet::none(world.stage.size()));
        passing.layout.spread(cells, &mut walked);
        let stage = self.moments[moment].progress.stage;
        let explored = self.explored[&stage].iter().fold(walked, |all, cells| all | cells);
        for branch in branches::dashes(&world, &passing, cells) {
            // Where a dash began matters only to the edge of a place.
            if !landed.contains(branch.at) || !passing.layout.edges.is_empty() || !branch.is_sure {
                landed.extend(branch.is_sure.then_some(branch.at));
                let toll = if explored.contains(branch.at) { NEEDLESS } else { 0 };
                self.offer(id, self.spot(id, branch.from), &branch, cost + toll);
            }
        }
        Yield::Tasks
    }

    fn act(&mut self, id: NodeId, from: Spot, action: Action, debt: i32) -> Yield {
        let Node { moment, spent, .. } = self.tree[id];
        let mut world = World::clone(&self.moments.world(moment));
        place(&mut world, from);
        let Ok(resolved) = world.resolver().resolve(action) else { return Yield::Nothing };
        if Trick::of(&world, resolved).is_some_and(|trick| !self.query.tricks.allows(trick)) {
            return Yield::Nothing;
        }
        let spent = spent + usize::from(matches!(action, Action::Use { .. }));
        match self.moments.play(moment, world, resolved) {
            Played::Lost => Yield::Nothing,
            Played::Won(at) if self.forbidden.contains(at) || self.query.until != Until::Escaped => {
                Yield::Nothing
            }
            Played::Won(_) => Yield::Win([self.tree.way_to(id, from), vec![action]].concat()),
            Played::Reached(moment, spot) => {
                let (spots, came) = (self.only(spot), Some((id, Came::Act(from, action))));
                self.reach(Node { moment, spots, came, debt, spent, pull: 0 })
            }
        }
    }

    /// Most tools do the same wherever they are thrown from, so one turn serves for every such cell.
    fn use_tool(&mut self, id: NodeId, cells: &CellSet, slot: usize, target: Pos, debt: i32) -> Yield {
        let Node { moment, spent, .. } = self.tree[id];
        let (world, action) = (self.moments.world(moment), Action::Use { slot, target });
        let tool = &world.content().tools[world.thief.tools[slot].kind];
        let reach = branches::range(&world, tool);
        let mut origins = CellSet::none(world.stage.size());
        for from in cells.iter().filter(|from| from.steps_to(target) <= reach) {
            if (reach == 1 || from.is_within(target, reach))
                && symmetric_line(world.stage.opacity(), from, target)
            {
                origins.set(from, true);
            }
        }
        if origins.is_empty() {
            return Yield::Nothing;
        }
        let mut trial = World::clone(&world);
        let mut works = |&pos: &Pos| {
            trial.thief.pos = pos;
            trial.resolver().resolve(action).is_ok()
        };
        // Only his own cell as the target, or a light on him, makes one cell differ from another.
        let tries = if tool.effects.contains(&Effect::Flit) { usize::MAX } else { 2 };
        origins.set(target, origins.contains(target) && works(&target));
        let Some(first) = origins.iter().take(tries).find(works) else { return Yield::Nothing };

        let moves_him = tool.effects.iter().any(|it| matches!(it, Effect::Pull | Effect::Flit));
        if moves_him && self.moments.pass(moment, None).1.layout.edges.is_empty() {
            return self.act(id, self.spot(id, first), action, debt);
        }
        let (mut bent, mut result) = (origins.clone(), Yield::Tasks);
        if !moves_him && world.thief.knacks(world.content(), Verb::Throw).next().is_none() {
            let (next, passing) = self.moments.pass(moment, Some((slot, target)));
            bent &= &passing.stay.bent;
            let spots = [origins & &passing.stay.safe, CellSet::none(world.stage.size())];
            let came = Some((id, Came::Throw(action)));
            result = self.reach(Node { moment: next, spots, came, debt, spent: spent + 1, pull: 0 });
        }
        let cost = self.rank(&self.tree[id]) + debt + BRANCH;
        for from in bent.iter() {
            self.offer(id, self.spot(id, from), &Branch::new(from, action, target), cost);
        }
        result
    }
}
