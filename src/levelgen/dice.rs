//! Random choices that are defined for every input, since modders write the numbers.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::content::{Id, Percent, Table};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(stream: Xoshiro256PlusPlus) -> Self {
        Self(stream)
    }

    /// From `least` to `most`, or `least` if they are the wrong way round.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most.max(least))
    }

    pub fn flip(&mut self) -> bool {
        self.between(0, 1) == 1
    }

    pub fn chance(&mut self, percent: Percent) -> bool {
        self.between(0, 99) < percent.get()
    }

    pub fn noise_seed(&mut self) -> u64 {
        self.0.random()
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        things.shuffle(&mut self.0);
    }

    pub fn one_of<'a, T>(&mut self, things: &'a [T]) -> Option<&'a T> {
        self.weighted(things, |_| 1)
    }

    /// `None` if nothing has any weight.
    pub fn weighted<'a, T>(&mut self, things: &'a [T], weight: impl Fn(&T) -> u64) -> Option<&'a T> {
        let total: u64 = things.iter().map(&weight).sum();
        let mut roll = self.0.random_range(0..total.max(1));
        things.iter().find(|thing| match roll.checked_sub(weight(thing)) {
            Some(rest) => {
                roll = rest;
                false
            }
            None => true,
        })
    }

    pub fn draw<'a>(&mut self, table: &'a Table) -> Option<&'a Id> {
        self.weighted(table, |(_, weight)| weight.get() as u64).map(|(id, _)| id)
    }
}
