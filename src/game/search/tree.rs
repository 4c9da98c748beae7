//! The sets of cells that the thief has reached, and the way back from any one of them.

use std::rc::Rc;

use super::layout::STRIDES;
use super::moments::{MomentId, Spot};
use super::passing::Passing;
use crate::game::Action;
use crate::game::cell_set::CellSet;
use crate::grid::Pos;

/// The cells on which he has rested, and those to which he has just moved. Only creaking ground tells the two
/// apart, so on a floor with none, all count as the first.
pub type Spots = [CellSet; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(u32);

pub struct Node {
    pub moment: MomentId,
    pub spots: Spots,
    pub came: Option<(NodeId, Came)>,
    /// How long its line has gone without reaching new ground, and at what cost in tricks.
    pub debt: i32,
    /// The charges that its line has used.
    pub spent: usize,
    /// How far its nearest cell is from the end, as a cost. It is set when the node is added.
    pub pull: i32,
}

pub enum Came {
    /// By every wait and plain move that is safe.
    Spread(Rc<Passing>),
    /// By this action from the same cells.
    Throw(Action),
    Act(Spot, Action),
}

pub struct Tree {
    nodes: Vec<Node>,
    pub minds_rests: bool,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl Tree {
    pub fn new(minds_rests: bool) -> Self {
        Self { nodes: Vec::new(), minds_rests }
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// The actions that lead to one of a node's spots.
    pub fn way_to(&self, mut id: NodeId, mut spot: Spot) -> Vec<Action> {
        let mut actions = Vec::new();
        while let Some((parent, came)) = &self[id].came {
            let before = &self[*parent].spots;
            let (from, action) = match came {
                Came::Act(from, action) => (*from, *action),
                Came::Throw(action) => (Spot { moved: !before[0].contains(spot.pos), ..spot }, *action),
                Came::Spread(passing) => {
                    let may_have_waited =
                        !(self.minds_rests && spot.moved) && passing.stay.safe.contains(spot.pos);
                    move_to(spot.pos, may_have_waited, before, passing, actions.last().copied())
                }
            };
            actions.push(action);
            (id, spot) = (*parent, from);
        }
        actions.reverse();
        actions
    }
}

/// One whom light burns keeps near the dark. Otherwise he waits as late as he can, and keeps to the direction of
/// `next`, since a straight line is easier to follow than a zigzag.
fn move_to(
    to: Pos,
    may_wait: bool,
    before: &Spots,
    passing: &Passing,
    next: Option<Action>,
) -> (Spot, Action) {
    let spots_at = |pos| {
        let was_there = move |&moved: &bool| before[usize::from(moved)].contains(pos);
        [false, true].into_iter().filter(was_there).map(move |moved| Spot { pos, moved })
    };
    let waits = spots_at(to).filter(|_| may_wait).map(|spot| (spot, Action::Wait));
    let strides =
        passing.layout.plain.iter().zip(STRIDES).filter(|(mask, (_, offset))| mask.contains(to - *offset));
    let steps = strides.flat_map(|(_, (dir, offset))| {
        let is_safe = |from: &Spot| passing.enter[usize::from(from.moved)].safe.contains(to);
        spots_at(to - offset).filter(is_safe).map(move |from| (from, Action::Step(dir)))
    });
    let dark = passing.glare.as_ref().map(|glare| (&before[0] | &before[1]) - glare);
    let depth = |pos: Pos| dark.as_ref().and_then(|dark| dark.iter().map(|it| it.steps_to(pos)).min());
    let best =
        waits.chain(steps).min_by_key(|&(from, it)| (depth(from.pos), it != Action::Wait, Some(it) != next));
    best.expect("the spread came from somewhere")
}
