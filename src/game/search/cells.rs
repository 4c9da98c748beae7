//! A set of cells, a bit each, so that every cell of it can take a step at once.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::grid::{Area, Pos, Size};

/// Each row ends in a spare bit, so that a shift by one cell does not wrap round to the next row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    size: Size,
    words: Box<[u64]>,
}

impl Cells {
    pub fn none(size: Size) -> Self {
        let bits = (size.width() as usize + 1) * size.height() as usize;
        Self { size, words: vec![0; bits.div_ceil(64)].into() }
    }

    /// Cells off the map are left out.
    pub fn of(size: Size, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut set = Self::none(size);
        set.extend(cells);
        set
    }

    fn stride(&self) -> i32 {
        self.size.width() + 1
    }

    #[inline]
    fn bit(&self, pos: Pos) -> Option<usize> {
        self.size.contains(pos).then(|| (pos.y * self.stride() + pos.x) as usize)
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bit(pos).is_some_and(|bit| self.words[bit / 64] >> (bit % 64) & 1 == 1)
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, is_in: bool) {
        if let Some(bit) = self.bit(pos) {
            let word = &mut self.words[bit / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(is_in) << (bit % 64);
        }
    }

    pub fn add_area(&mut self, area: Area) {
        self.extend(area.positions());
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        self.both(self)
    }

    /// The cells in both sets, row by row.
    pub fn both(&self, other: &Self) -> impl Iterator<Item = Pos> {
        let stride = self.stride();
        (0..).zip(self.words.iter().zip(&other.words)).flat_map(move |(index, (ours, theirs))| {
            let rest = |word: u64| (word != 0).then_some(word);
            std::iter::successors(rest(ours & theirs), move |&word| rest(word & (word - 1))).map(
                move |word| {
                    let bit = 64 * index + word.trailing_zeros() as i32;
                    Pos::new(bit % stride, bit / stride)
                },
            )
        })
    }

    /// Adds the cells of `from` that `mask` also has, each moved by `offset`, which must keep it on the map
    /// or on a spare bit.
    pub fn add_moved(&mut self, from: &Self, mask: &Self, offset: Pos) {
        let shift = (offset.y * self.stride() + offset.x) as isize;
        let (whole, part) = (shift.div_euclid(64), shift.rem_euclid(64));
        for (index, (from, mask)) in from.words.iter().zip(&mask.words).enumerate() {
            let moved = u128::from(from & mask) << part;
            if moved != 0 {
                let low = index.wrapping_add_signed(whole);
                for (index, bits) in [(low, moved as u64), (low.wrapping_add(1), (moved >> 64) as u64)] {
                    if let Some(word) = self.words.get_mut(index) {
                        *word |= bits;
                    }
                }
            }
        }
    }

    /// These cells and their eight neighbours, as far as `room` has them.
    pub fn grown(&self, room: &Self) -> Self {
        let mut wide = self.clone();
        wide.add_moved(self, self, Pos::new(1, 0));
        wide.add_moved(self, self, Pos::new(-1, 0));
        let mut grown = wide.clone();
        grown.add_moved(&wide, &wide, Pos::new(0, 1));
        grown.add_moved(&wide, &wide, Pos::new(0, -1));
        grown & room
    }

    pub fn grown_by(&self, steps: i32, room: &Self) -> Self {
        (0..steps).fold(self.clone(), |cells, _| cells.grown(room))
    }
}

impl Extend<Pos> for Cells {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, cells: I) {
        for pos in cells {
            self.set(pos, true);
        }
    }
}

macro_rules! operator {
    ($Trait:ident $method:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl $Assign<&Cells> for Cells {
            fn $assign(&mut self, other: &Cells) {
                let combine: fn(u64, u64) -> u64 = $combine;
                for (ours, &theirs) in self.words.iter_mut().zip(&other.words) {
                    *ours = combine(*ours, theirs);
                }
            }
        }

        impl $Trait<&Cells> for Cells {
            type Output = Cells;

            fn $method(mut self, other: &Cells) -> Cells {
                self.$assign(other);
                self
            }
        }

        impl $Trait<&Cells> for &Cells {
            type Output = Cells;

            fn $method(self, other: &Cells) -> Cells {
                self.clone().$method(other)
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |ours, theirs| ours | theirs);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |ours, theirs| ours & theirs);
operator!(Sub sub, SubAssign sub_assign, |ours, theirs| ours & !theirs);
