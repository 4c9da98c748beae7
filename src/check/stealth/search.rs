//! A best-first search whose every step is a turn of the real game.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use super::guide::{FAR, Guide};
use super::state::{self, Likeness};
use super::{Repertoire, has_won, is_unseen, moves};
use crate::game::{Action, Danger, Game, ResolvedAction, Stance};
use crate::grid::Pos;

// What a moment costs, in turns.
/// For each step still to go. Above 1, it trades the shortest way for one found soon.
const HASTE: i64 = 3;
/// Taken off for each key, lever or goal gained, since the next one is further away than the last was.
const MILESTONE: i64 = 600;
const TRICK: i64 = 15;
/// Taken off for each kind of tool picked up, and for each watched cell of the way ahead that a trick clears.
const TOOL: i64 = 60;
const CLEARED: i64 = 20;
const WAY_AHEAD: usize = 12;
/// For each monster that something has stirred.
const ASTIR: i64 = 20;
/// Divides the square of the visits to a cell. Without that cost, the search waits for ever in a safe dead
/// end that looks near the goal.
const PATIENCE: i64 = 4;
/// The distance assumed where the guide knows no way.
const LOST: u32 = 500;

/// About how many bytes of games are kept. The rest are played again from an earlier one when needed.
const MEMORY: usize = 60 << 20;

pub(super) enum Step {
    Going,
    Won(Vec<Action>),
    Exhausted,
}

/// A moment reached unseen.
struct Node {
    /// The node before, and what was done there.
    from: Option<(usize, Action)>,
    progress: u64,
    /// Tricks used, less what has been gained.
    handicap: i64,
    tools: usize,
    /// How many cells of the way ahead are watched.
    watched: i64,
}

/// An action not yet tried from a node.
struct Lead {
    node: usize,
    action: Action,
    is_trick: bool,
    rough: u64,
}

pub(super) struct Search {
    pub turns_played: u64,
    /// False once a searching monster has been met, for where it looks depends on the very turn.
    pub is_conclusive: bool,
    repertoire: Repertoire,
    withheld: Vec<moves::Trick>,
    likeness: Likeness,
    start: Game,
    nodes: Vec<Node>,
    leads: Vec<Lead>,
    /// By cost, and of equals the latest.
    queue: BinaryHeap<(Reverse<i64>, usize)>,
    seen: HashSet<u64>,
    /// How many moments have been reached on each cell, at each stage of the job.
    visits: HashMap<(u64, Pos), i64>,
    games: HashMap<usize, Game>,
    /// The nodes in `games`, oldest first.
    kept: VecDeque<usize>,
}

impl Search {
    pub fn new(
        start: Game,
        repertoire: Repertoire,
        withheld: &[moves::Trick],
        likeness: Likeness,
        guide: &mut Guide,
    ) -> Self {
        let mut search = Self {
            turns_played: 0,
            is_conclusive: true,
            repertoire,
            withheld: withheld.to_vec(),
            likeness,
            start: start.clone(),
            nodes: Vec::new(),
            leads: Vec::new(),
            queue: BinaryHeap::new(),
            seen: HashSet::new(),
            visits: HashMap::new(),
            games: HashMap::new(),
            kept: VecDeque::new(),
        };
        let (progress, tools) = (guide.progress(start.world()), start.world().thief.tools.len());
        search.expand(Node { from: None, progress, handicap: 0, tools, watched: 0 }, start, guide);
        search
    }

    pub fn step(&mut self, guide: &mut Guide) -> Step {
        let Some((_, lead)) = self.queue.pop() else { return Step::Exhausted };
        let Lead { node: parent, action, is_trick, rough } = self.leads[lead];
        if self.likeness == Likeness::Rough && !self.seen.insert(rough) {
            return Step::Going;
        }
        let mut game = self.game_at(parent);
        self.turns_played += 1;
        if game.act(action).is_err() || !is_unseen(&game) {
            return Step::Going;
        } else if has_won(&game) {
            let earlier = std::iter::successors(Some((parent, action)), |&(node, _)| self.nodes[node].from);
            let mut actions: Vec<Action> = earlier.map(|(_, action)| action).collect();
            actions.reverse();
            return Step::Won(actions);
        } else if game.view().run.ending().is_some() {
            return Step::Going;
        }
        let world = game.world();
        if let Likeness::Exact { period } = self.likeness {
            self.is_conclusive &=
                world.crowd.all().iter().all(|monster| monster.stance() != Stance::Searching);
            if !self.seen.insert(state::exact(world, period)) {
                return Step::Going;
            }
        }
        let (before, progress) = (&self.nodes[parent], guide.progress(world));
        let (tools, watched) = match self.repertoire {
            Repertoire::Moves => (before.tools, 0),
            Repertoire::Tricks => (world.thief.tools.len().max(before.tools), watched_ahead(&game, guide)),
        };
        let handicap = before.handicap + i64::from(is_trick) * (TRICK - CLEARED * (before.watched - watched))
            - MILESTONE * i64::from(progress != before.progress)
            - TOOL * (tools - before.tools) as i64;
        self.expand(Node { from: Some((parent, action)), progress, handicap, tools, watched }, game, guide);
        Step::Going
    }

    fn expand(&mut self, node: Node, game: Game, guide: &mut Guide) {
        let world = game.world();
        let distances = guide.distances(world);
        *self.visits.entry((node.progress, world.thief.pos)).or_default() += 1;
        let astir = world
            .crowd
            .all()
            .iter()
            .filter(|monster| !matches!(monster.stance(), Stance::Out | Stance::Asleep | Stance::Calm))
            .count();
        let so_far = i64::from(world.turn()) + node.handicap + ASTIR * astir as i64;
        let situation = state::digest((node.progress, state::disturbance(world)));
        for (action, resolved) in moves::choices(game.view(), self.repertoire, &self.withheld) {
            let rough = state::rough(world, situation, action, resolved);
            if self.likeness == Likeness::Rough && self.seen.contains(&rough) {
                continue;
            }
            let to = match resolved {
                ResolvedAction::Go { to, .. }
                | ResolvedAction::Rob(to)
                | ResolvedAction::PullLever(to)
                | ResolvedAction::Operate(to)
                | ResolvedAction::Haul { to, .. } => to,
                _ => world.thief.pos,
            };
            let distance = if distances[to] == FAR { LOST } else { distances[to] };
            let is_trick = moves::Trick::of(game.view(), resolved).is_some();
            let visits = self.visits.get(&(node.progress, to)).copied().unwrap_or(0);
            let tedium = visits * visits / PATIENCE;
            let cost = so_far + HASTE * i64::from(distance) + TRICK * i64::from(is_trick) + tedium;
            self.queue.push((Reverse(cost), self.leads.len()));
            self.leads.push(Lead { node: self.nodes.len(), action, is_trick, rough });
        }
        self.nodes.push(node);
        self.keep(self.nodes.len() - 1, game);
    }

    fn keep(&mut self, node: usize, game: Game) {
        let world = game.world();
        let bytes = 30_000 + 14 * world.stage.size().area() + 1000 * world.crowd.all().len();
        self.games.insert(node, game);
        self.kept.push_back(node);
        if self.kept.len() > (MEMORY / bytes).max(2) {
            self.kept.pop_front().map(|oldest| self.games.remove(&oldest));
        }
    }

    fn game_at(&mut self, node: usize) -> Game {
        let (mut path, mut known) = (Vec::new(), node);
        while let Some((before, action)) = self.nodes[known].from.filter(|_| !self.games.contains_key(&known))
        {
            path.push((known, action));
            known = before;
        }
        let mut game = self.games.get(&known).unwrap_or(&self.start).clone();
        for (left, &(passed, action)) in path.iter().enumerate().rev() {
            self.turns_played += 1;
            // It was accepted from this very state before.
            _ = game.act(action);
            // Its neighbours in the queue are likely to branch from a little way back.
            if left == 0 || left.is_power_of_two() {
                self.keep(passed, game.clone());
            }
        }
        game
    }
}

fn watched_ahead(game: &Game, guide: &mut Guide) -> i64 {
    let (view, distances) = (game.view(), guide.distances(game.world()));
    let distance = |at: &Pos| distances.get(*at).copied().unwrap_or(FAR);
    let nearer = |at: &Pos| at.neighbours().min_by_key(distance).filter(|next| distance(next) < distance(at));
    let way = std::iter::successors(Some(view.thief.pos), nearer).take(WAY_AHEAD).map(|at| view.cell(at));
    way.filter(|cell| cell.danger.max(cell.feared) >= Danger::Glimpsed).count() as i64
}
