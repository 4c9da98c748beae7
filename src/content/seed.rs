//! All chance comes from a run's seed, in separate streams, so that drawing from one never shifts another.

use std::fmt;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

/// What a stream is for. The numbers are part of what a seed gives, so they never change.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Layout = 1,
    Placement = 2,
    Fence = 3,
    Search = 4,
    Route = 5,
    Job = 6,
}

impl Seed {
    /// The stream for one purpose on one floor. `draw` tells apart several streams of that kind.
    pub fn stream(self, purpose: Purpose, floor: u8, draw: u64) -> Xoshiro256PlusPlus {
        let parts = [purpose as u64, u64::from(floor), draw];
        let mixed = parts.iter().fold(self.0, |state, part| {
            let state = (state ^ (state >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (state ^ (state >> 29)).wrapping_add(*part)
        });
        Xoshiro256PlusPlus::seed_from_u64(mixed)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
