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
            let still =
                |pos| [false, true].into_iter().find(|&moved| before[usize::from(moved)].contains(pos));
            let (from, action) = match came {
                Came::Act(from, action) => (*from, *action),
                Came::Throw(action) => (Spot { moved: still(spot.pos) == Some(true), ..spot }, *action),
                Came::Spread(passing) => {
                    let may_have_waited =
                        !(self.minds_rests && spot.moved) && passing.stay.safe.contains(spot.pos);
                    match still(spot.pos).filter(|_| may_have_waited) {
                        Some(moved) => (Spot { moved, ..spot }, Action::Wait),
                        None => step_to(spot.pos, before, passing, actions.last().copied()),
                    }
                }
            };
            actions.push(action);
            (id, spot) = (*parent, from);
        }
        actions.reverse();
        actions
    }
}

/// A straight line is easier to follow than a zigzag, so it keeps to the direction of `next` where it can.
fn step_to(to: Pos, before: &Spots, passing: &Passing, next: Option<Action>) -> (Spot, Action) {
    let ways = passing.layout.plain.iter().zip(STRIDES).flat_map(|(mask, (dir, offset))| {
        let (pos, is_plain) = (to - offset, mask.contains(to - offset));
        [false, true].into_iter().filter_map(move |moved| {
            let index = usize::from(moved);
            (is_plain && before[index].contains(pos) && passing.enter[index].safe.contains(to))
                .then_some((Spot { pos, moved }, Action::Step(dir)))
        })
    });
    ways.min_by_key(|&(_, action)| Some(action) != next).expect("the spread came from somewhere")
}
