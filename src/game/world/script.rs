//! A floor's triggers, and how far they have got.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use crate::content::script::{Condition, Script, When, builtin};
use crate::content::{Id, ItemDef, Kind, Prose, TalentDef, TerrainDef};
use crate::game::ToolSlot;
use crate::grid::{Area, Pos};

/// A script with its triggers filed by event, so that a turn looks at none but those that it concerns.
#[derive(Debug, Default, PartialEq)]
pub struct FiledScript {
    pub written: Script,
    pub by_event: BTreeMap<When, Vec<usize>>,
    /// The triggers that wait on a condition which only a change in [`Holdings`] can alter.
    pub settled: Vec<usize>,
    /// Those that wait on any other.
    pub watching: Vec<usize>,
    pub foretold: Vec<usize>,
    /// In rising order.
    pub periods: Vec<i32>,
    /// The small places, by each of their cells.
    by_cell: BTreeMap<Pos, Vec<Id>>,
    large: Vec<(Area, Id)>,
}

/// The thief's counters, his belongings and the places that he is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holdings {
    pub counters: BTreeMap<Id, i32>,
    pub satchel: Vec<Kind<ItemDef>>,
    pub tools: Vec<ToolSlot>,
    pub talents: Vec<Kind<TalentDef>>,
    pub gold: i32,
    pub places: Vec<Id>,
}

/// A place of up to this many cells is filed under each of them.
const SMALL: usize = 16;

impl FiledScript {
    /// Those of the places that a trigger waits on which have this cell.
    pub fn places_at(&self, at: Pos) -> impl Iterator<Item = &Id> {
        let large = self.large.iter().filter(move |(area, _)| area.contains(at)).map(|(_, id)| id);
        self.by_cell.get(&at).into_iter().flatten().chain(large)
    }
}

/// Whether [`Holdings`] alone decides a condition. Adds the places in which it looks for the thief.
fn is_settled<'a>(condition: &'a Condition, places: &mut BTreeSet<&'a Id>) -> bool {
    match condition {
        Condition::Has(_) | Condition::AtLeast(..) | Condition::Gold(_) | Condition::Tonight(_) => true,
        Condition::In(name, place) if name.as_str() == builtin::THIEF => {
            places.insert(place);
            true
        }
        Condition::Not(inner) => is_settled(inner, places),
        Condition::Any(several) | Condition::All(several) => {
            several.iter().all(|inner| is_settled(inner, places))
        }
        Condition::In(..)
        | Condition::Near(..)
        | Condition::Calm(_)
        | Condition::Hunting(_)
        | Condition::Weighed(_)
        | Condition::Burning(_)
        | Condition::Done(_) => false,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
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
    pub unmet: BTreeMap<usize, (i32, usize)>,
    /// How things stood when every settled trigger was last looked at. It only saves looking again.
    pub looked_at: Option<Holdings>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost(Prose),
}

static ALERT: LazyLock<Id> = LazyLock::new(|| Id::new(builtin::ALERT));

impl ScriptState {
    pub fn new(written: Script) -> Self {
        let (mut filed, mut places) = (FiledScript::default(), BTreeSet::new());
        for (index, trigger) in written.triggers.iter().enumerate() {
            match &trigger.when {
                When::If(condition) if is_settled(condition, &mut places) => filed.settled.push(index),
                When::If(_) => filed.watching.push(index),
                when => filed.by_event.entry(when.clone()).or_default().push(index),
            }
            filed.foretold.extend(trigger.is_foretold().then_some(index));
            if let When::Enter(place) | When::Leave(place) | When::Use(place) | When::EscapeBy(place) =
                &trigger.when
            {
                places.insert(place);
            }
        }
        let period = |when: &When| if let When::Every(period) = when { Some(period.get()) } else { None };
        filed.periods = filed.by_event.keys().filter_map(period).collect();
        let places = places.into_iter().filter_map(|id| written.places.get_key_value(id));
        for (area, id) in places.flat_map(|(id, place)| place.areas().map(move |area| (area, id))) {
            if area.size.area() <= SMALL {
                area.positions().for_each(|at| filed.by_cell.entry(at).or_default().push(id.clone()));
            } else {
                filed.large.push((area, id.clone()));
            }
        }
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
