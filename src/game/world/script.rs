//! A floor's triggers, and how far they have got.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use crate::content::script::{Script, When, builtin};
use crate::content::{Id, Kind, Prose, TerrainDef};
use crate::grid::{Area, Pos};

/// A script with its triggers filed by event, so that a turn looks at none but those that it concerns.
#[derive(Debug, Default)]
pub struct FiledScript {
    pub written: Script,
    pub by_event: BTreeMap<When, Vec<usize>>,
    /// The triggers that wait on a condition.
    pub watching: Vec<usize>,
    pub periods: Vec<i32>,
    /// The places that something waits for the thief to enter, leave or use.
    pub thresholds: Vec<(Area, Id)>,
}

#[derive(Clone, Debug, Default)]
pub struct ScriptState {
    pub script: Arc<FiledScript>,
    /// The turn on which each trigger was last set off.
    pub fired: BTreeMap<usize, i32>,
    /// The turn on which each delayed one is due.
    pub pending: BTreeMap<usize, i32>,
    /// The watching triggers whose condition held when it was last looked at.
    pub holding: BTreeSet<usize>,
    /// Terrain that waits for its cell to be clear, as a portcullis does over somebody's head.
    pub jammed: BTreeMap<Pos, Kind<TerrainDef>>,
    pub counters: BTreeMap<Id, i32>,
    pub verdict: Option<Verdict>,
    /// For a map's author alone: the last turn on which each trigger's event came in vain, and the condition
    /// that failed.
    pub balked: BTreeMap<usize, (i32, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost(Prose),
}

static ALERT: LazyLock<Id> = LazyLock::new(|| Id::new(builtin::ALERT));

impl ScriptState {
    pub fn new(written: Script) -> Self {
        let mut filed = FiledScript::default();
        for (index, trigger) in written.triggers.iter().enumerate() {
            match &trigger.when {
                When::If(_) => filed.watching.push(index),
                when => filed.by_event.entry(when.clone()).or_default().push(index),
            }
        }
        let mut places = BTreeSet::new();
        for when in filed.by_event.keys() {
            match when {
                When::Every(period) => filed.periods.push(period.get()),
                When::Enter(place) | When::Leave(place) | When::Use(place) => {
                    _ = places.insert(place.clone())
                }
                _ => {}
            }
        }
        filed.thresholds =
            places.into_iter().filter_map(|id| Some((written.places.get(&id)?.0, id))).collect();
        Self { script: Arc::new(FiledScript { written, ..filed }), ..Self::default() }
    }

    pub fn counter(&self, counter: &Id) -> i32 {
        self.counters.get(counter).copied().unwrap_or(0)
    }

    /// Counters never fall below 0.
    pub fn set(&mut self, counter: &Id, value: i32) {
        if value > 0 {
            self.counters.insert(counter.clone(), value.min(1_000_000_000));
        } else {
            self.counters.remove(counter);
        }
    }

    pub fn add(&mut self, counter: &Id, amount: i32) {
        self.set(counter, self.counter(counter).saturating_add(amount));
    }

    pub fn alert(&self) -> i32 {
        self.counter(&ALERT)
    }

    pub fn raise_alert(&mut self, amount: i32) {
        self.add(&ALERT, amount);
    }
}
