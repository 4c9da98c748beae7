//! Quick hashing that is the same on every run.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// Only ever looked up in, so its order cannot reach a result.
pub type Table<K, V> = HashMap<K, V, FixedState>;

pub fn digest(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
