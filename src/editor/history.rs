//! Undo and redo, which keep only the stretch of text that each edit changed.

#[derive(Default)]
pub(super) struct History {
    /// Each step is the patches of one stroke.
    done: Vec<Vec<Patch>>,
    undone: Vec<Vec<Patch>>,
    /// The last step takes further patches.
    open: bool,
}

/// Swaps `other` with the `length` bytes at `start`, and is then its own inverse.
struct Patch {
    start: usize,
    length: usize,
    other: String,
}

impl Patch {
    fn undoing(old: &str, new: &str) -> Self {
        let same = |pair: &(u8, u8)| pair.0 == pair.1;
        let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(same).count());
        let tail = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(same).count();
        let tail = old.len() - old.ceil_char_boundary(old.len() - tail);
        Self { start, length: new.len() - tail - start, other: old[start..old.len() - tail].to_owned() }
    }

    fn swap(&mut self, text: &mut String) {
        let range = self.start..self.start + self.length;
        let taken = text[range.clone()].to_owned();
        text.replace_range(range, &self.other);
        self.length = std::mem::replace(&mut self.other, taken).len();
    }
}

impl History {
    pub fn record(&mut self, old: &str, new: &str) {
        self.undone.clear();
        match self.done.last_mut().filter(|_| self.open) {
            Some(step) => step.push(Patch::undoing(old, new)),
            None => self.done.push(vec![Patch::undoing(old, new)]),
        }
        self.open = true;
    }

    pub fn close_step(&mut self) {
        self.open = false;
    }

    pub fn undo(&mut self, text: &str) -> Option<String> {
        self.open = false;
        Self::shift(&mut self.done, &mut self.undone, text)
    }

    pub fn redo(&mut self, text: &str) -> Option<String> {
        self.open = false;
        Self::shift(&mut self.undone, &mut self.done, text)
    }

    fn shift(from: &mut Vec<Vec<Patch>>, to: &mut Vec<Vec<Patch>>, text: &str) -> Option<String> {
        let (mut step, mut text) = (from.pop()?, text.to_owned());
        step.reverse();
        step.iter_mut().for_each(|patch| patch.swap(&mut text));
        to.push(step);
        Some(text)
    }
}
