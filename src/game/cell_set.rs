//! A set of cells, a bit each, so that every cell of it can take a step at once.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use smallvec::SmallVec;

use crate::grid::{Area, Pos, Size};

/// The words for a floor of one screen, which then needs no allocation.
const INLINE: usize = 14;

/// Each row ends in a spare bit, so that a shift by one cell does not wrap round to the next row.
#[derive(Debug, PartialEq, Eq)]
pub struct CellSet {
    size: Size,
    words: SmallVec<[u64; INLINE]>,
}

/// A few cells of a map, as the words of a [`CellSet`] that are not empty.
pub struct Patch {
    stride: i32,
    words: SmallVec<[(u32, u64); 4]>,
}

impl Patch {
    /// The cells must be on the map. Row by row, they take least room.
    pub fn of(size: Size, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut patch = Self { stride: size.width() + 1, words: SmallVec::new() };
        cells.into_iter().for_each(|pos| patch.push(pos));
        patch
    }

    #[inline]
    pub fn push(&mut self, pos: Pos) {
        let bit = (pos.y * self.stride + pos.x) as u32;
        match self.words.last_mut() {
            Some((index, word)) if *index == bit / 64 => *word |= 1 << (bit % 64),
            _ => self.words.push((bit / 64, 1 << (bit % 64))),
        }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        let bit = (pos.y * self.stride + pos.x) as u32;
        self.words.iter().any(|&(index, word)| index == bit / 64 && word >> (bit % 64) & 1 == 1)
    }
}

// The derived one would copy a word at a time.
impl Clone for CellSet {
    #[inline]
    fn clone(&self) -> Self {
        Self { size: self.size, words: SmallVec::from_slice(&self.words) }
    }
}

impl CellSet {
    #[inline]
    pub fn none(size: Size) -> Self {
        let bits = (size.width() as usize + 1) * size.height() as usize;
        Self {
            size,
            words: match bits.div_ceil(64) {
                words @ ..=INLINE => SmallVec::from_buf_and_len([0; INLINE], words),
                words => vec![0; words].into(),
            },
        }
    }

    pub fn all(size: Size) -> Self {
        let mut set = Self::none(size);
        set.words.fill(u64::MAX);
        let stride = set.stride() as usize;
        let end = stride * size.height() as usize;
        for bit in (stride - 1..end).step_by(stride).chain(end..64 * set.words.len()) {
            set.words[bit / 64] &= !(1 << (bit % 64));
        }
        set
    }

    /// CellSet off the map are left out.
    pub fn of(size: Size, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut set = Self::none(size);
        set.extend(cells);
        set
    }

    #[inline]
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

    #[inline]
    pub fn add_patch(&mut self, patch: &Patch) {
        let words = &mut self.words[..];
        for &(index, word) in &patch.words {
            words[index as usize] |= word;
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Row by row.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        self.both(self)
    }

    /// The cells in both sets, row by row.
    #[inline]
    pub fn both(&self, other: &Self) -> impl Iterator<Item = Pos> {
        let (stride, mut words) = (self.stride() as u32, self.words.iter().zip(&other.words));
        let (mut word, mut end) = (0u64, 0);
        std::iter::from_fn(move || {
            while word == 0 {
                let (ours, theirs) = words.next()?;
                (word, end) = (ours & theirs, end + 64);
            }
            let bit = end - 64 + word.trailing_zeros();
            word &= word - 1;
            Some(Pos::new((bit % stride) as i32, (bit / stride) as i32))
        })
    }

    /// Adds the cells of `from` that `mask` also has, each moved by `offset`, which must keep it on the map
    /// or on a spare bit.
    pub fn add_moved(&mut self, from: &Self, mask: &Self, offset: Pos) {
        let shift = (offset.y * self.stride() + offset.x) as isize;
        let (whole, part) = (shift.div_euclid(64), shift.rem_euclid(64) as u32);
        let words = &mut self.words[..];
        let mut carry = 0;
        let moving = from.words.iter().zip(&mask.words).map(|(from, mask)| from & mask);
        let mut index = whole as usize;
        for bits in moving {
            if let Some(word) = words.get_mut(index) {
                *word |= bits << part | carry;
            }
            (carry, index) = (bits >> 1 >> (63 - part), index.wrapping_add(1));
        }
        if let Some(word) = words.get_mut(index) {
            *word |= carry;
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

impl Extend<Pos> for CellSet {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, cells: I) {
        for pos in cells {
            self.set(pos, true);
        }
    }
}

macro_rules! operator {
    ($Trait:ident $method:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl $Assign<&CellSet> for CellSet {
            #[inline]
            fn $assign(&mut self, other: &CellSet) {
                let combine: fn(u64, u64) -> u64 = $combine;
                for (ours, &theirs) in self.words.iter_mut().zip(&other.words) {
                    *ours = combine(*ours, theirs);
                }
            }
        }

        impl $Trait<&CellSet> for CellSet {
            type Output = CellSet;

            #[inline]
            fn $method(mut self, other: &CellSet) -> CellSet {
                self.$assign(other);
                self
            }
        }

        impl $Trait<&CellSet> for &CellSet {
            type Output = CellSet;

            #[inline]
            fn $method(self, other: &CellSet) -> CellSet {
                self.clone().$method(other)
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |ours, theirs| ours | theirs);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |ours, theirs| ours & theirs);
operator!(Sub sub, SubAssign sub_assign, |ours, theirs| ours & !theirs);
