//! What to try next: the cheapest task, where each try of one kind makes the next of that kind dearer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::game::table::Table;

pub struct Frontier<T> {
    tasks: Vec<T>,
    kinds: Vec<Kind>,
    by_key: Table<u64, usize>,
    /// The cost of each kind's cheapest task. Entries that no longer agree with their kind are skipped.
    queue: BinaryHeap<Reverse<(i32, usize)>>,
}

#[derive(Default)]
struct Kind {
    surcharge: i32,
    /// Each task's own cost, and its place in `tasks`.
    waiting: BinaryHeap<Reverse<(i32, u32)>>,
}

impl Kind {
    fn cost(&self) -> Option<i32> {
        self.waiting.peek().map(|Reverse((cost, _))| cost + self.surcharge)
    }
}

/// A task that has been taken off, with its cost.
pub struct Taken<T> {
    pub task: T,
    pub cost: i32,
    kind: usize,
}

impl<T: Copy> Frontier<T> {
    pub fn new() -> Self {
        Self { tasks: Vec::new(), kinds: Vec::new(), by_key: Table::default(), queue: BinaryHeap::new() }
    }

    pub fn push(&mut self, key: u64, cost: i32, task: T) {
        let index = *self.by_key.entry(key).or_insert_with(|| {
            self.kinds.push(Kind::default());
            self.kinds.len() - 1
        });
        let kind = &mut self.kinds[index];
        let before = kind.cost();
        kind.waiting.push(Reverse((cost, self.tasks.len() as u32)));
        self.tasks.push(task);
        if kind.cost() != before {
            self.queue.push(Reverse((cost + kind.surcharge, index)));
        }
    }

    /// [`Self::charge`] must follow before the next.
    pub fn pop(&mut self) -> Option<Taken<T>> {
        loop {
            let Reverse((cost, kind)) = self.queue.pop()?;
            if self.kinds[kind].cost() == Some(cost) {
                let Reverse((_, task)) = self.kinds[kind].waiting.pop()?;
                return Some(Taken { task: self.tasks[task as usize], cost, kind });
            }
        }
    }

    /// Makes the rest of its kind dearer by so much.
    pub fn charge(&mut self, taken: &Taken<T>, surcharge: i32) {
        let kind = &mut self.kinds[taken.kind];
        kind.surcharge += surcharge;
        self.queue.extend(kind.cost().map(|cost| Reverse((cost, taken.kind))));
    }

    /// How many tasks it has ever been given.
    pub fn pushed(&self) -> usize {
        self.tasks.len()
    }
}
