//! Cheapest-first search over a grid: paths, the spread of sound and nearest-thing queries. `Flood` is for
//! plain distances, where every step costs the same.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::{Dir, Pos, Size};

/// For each cell: the search that last reached it, at what cost, and from which cell.
type Node = [u32; 3];

#[derive(Default)]
struct Scratch {
    nodes: Vec<Node>,
    stamp: u32,
    frontier: BinaryHeap<Reverse<u64>>,
}

thread_local! {
    // Stamped and reused, so that a search costs what it visits and not the size of the map.
    static SPARE: RefCell<Vec<Scratch>> = const { RefCell::new(Vec::new()) };
}

/// A frontier entry packs its priority, its estimate (to break ties toward the goal) and its cell.
const CELL_BITS: u32 = 24;
const ESTIMATE_BITS: u32 = 14;

/// The cells that a search reached, with the cheapest way to each.
pub struct PathSearch {
    size: Size,
    scratch: Scratch,
}

impl PathSearch {
    /// Visits cells in order of cost plus `estimate`, from `starts` with their initial costs, until `visit`
    /// breaks. `edge` says where leaving a cell in a direction leads, and at what cost.
    pub fn run(
        size: Size,
        starts: impl IntoIterator<Item = (Pos, u32)>,
        edge: impl Fn(Pos, Dir) -> Option<(Pos, u32)>,
        estimate: impl Fn(Pos) -> u32,
        mut visit: impl FnMut(Pos, u32) -> ControlFlow<()>,
    ) -> Self {
        let mut search = Self::blank(size);
        for (start, cost) in starts {
            search.offer(start, cost, start, &estimate);
        }
        while let Some(Reverse(entry)) = search.scratch.frontier.pop() {
            let pos = unpack(entry as u32);
            let cost = search.cost(pos).unwrap_or_default();
            if entry != entry_for(pos, cost, estimate(pos)) {
                continue;
            }
            if visit(pos, cost).is_break() {
                break;
            }
            for dir in Dir::ALL {
                if let Some((next, extra)) = edge(pos, dir) {
                    search.offer(next, cost.saturating_add(extra), pos, &estimate);
                }
            }
        }
        search
    }

    /// The least cost found to a cell. It is final for the cells that were visited.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        let [stamp, cost, _] = self.scratch.nodes[self.size.index_of(pos)?];
        (stamp == self.scratch.stamp).then_some(cost)
    }

    /// The way to a cell, backwards: that cell first, and without the start.
    pub fn way_back(&self, end: Pos) -> Vec<Pos> {
        let mut way = Vec::new();
        let mut pos = end;
        while let Some(index) = self.size.index_of(pos) {
            let [stamp, _, from] = self.scratch.nodes[index];
            if stamp != self.scratch.stamp || unpack(from) == pos {
                break;
            }
            way.push(pos);
            pos = unpack(from);
        }
        way
    }

    fn blank(size: Size) -> Self {
        debug_assert!(size.width().max(size.height()) <= 1 << (CELL_BITS / 2));
        let mut scratch = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        if scratch.nodes.len() < size.area() || scratch.stamp == u32::MAX {
            scratch = Scratch { nodes: vec![[0; 3]; size.area()], ..Scratch::default() };
        }
        scratch.stamp += 1;
        scratch.frontier.clear();
        Self { size, scratch }
    }

    #[inline]
    fn offer(&mut self, pos: Pos, cost: u32, from: Pos, estimate: &impl Fn(Pos) -> u32) {
        let Some(index) = self.size.index_of(pos) else { return };
        let node = &mut self.scratch.nodes[index];
        if node[0] != self.scratch.stamp || cost < node[1] {
            *node = [self.scratch.stamp, cost, pack(from)];
            self.scratch.frontier.push(Reverse(entry_for(pos, cost, estimate(pos))));
        }
    }
}

impl Drop for PathSearch {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.scratch)));
    }
}

#[inline]
fn entry_for(pos: Pos, cost: u32, estimate: u32) -> u64 {
    let priority = (u64::from(cost) + u64::from(estimate)).min((1 << (64 - CELL_BITS - ESTIMATE_BITS)) - 1);
    let tie = u64::from(estimate).min((1 << ESTIMATE_BITS) - 1);
    (priority << ESTIMATE_BITS | tie) << CELL_BITS | u64::from(pack(pos))
}

#[inline]
fn pack(pos: Pos) -> u32 {
    (pos.y as u32) << (CELL_BITS / 2) | pos.x as u32
}

#[inline]
fn unpack(bits: u32) -> Pos {
    let mask = (1 << (CELL_BITS / 2)) - 1;
    Pos::new((bits & mask) as i32, (bits >> (CELL_BITS / 2) & mask) as i32)
}
