//! A floor's triggers, as its map wrote them, and how far they have got.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::records::Verdict;
use super::values::{Count, Name, Placed};
use super::{Flaw, Setting, Stores, ensure, field};
use crate::content::script::Script;
use crate::content::{Content, Id};
use crate::game::world;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptState {
    written: Script,
    fired: Vec<(Count, Count)>,
    pending: Vec<(Count, Count)>,
    holding: Vec<Count>,
    jammed: Placed<Name>,
    counters: BTreeMap<Id, Count>,
    verdict: Option<Verdict>,
}

impl Stores<world::ScriptState> for ScriptState {
    fn store(state: &world::ScriptState, content: &Content) -> Self {
        let world::ScriptState {
            script,
            fired,
            pending,
            holding,
            jammed,
            counters,
            verdict,
            unmet: _,
            looked_at: _,
        } = state;
        let pairs = |turns: &BTreeMap<usize, i32>| {
            turns.iter().map(|(&index, &turn)| Stores::store(&(index, turn), content)).collect()
        };
        Self {
            written: script.written.clone(),
            fired: pairs(fired),
            pending: pairs(pending),
            holding: Stores::store(holding, content),
            jammed: Stores::store(jammed, content),
            counters: counters
                .iter()
                .map(|(id, value)| (id.clone(), Stores::store(value, content)))
                .collect(),
            verdict: Stores::store(verdict, content),
        }
    }

    fn restore(&self, setting: Setting) -> Result<world::ScriptState, Flaw> {
        let pairs = |name, stored| field::<Vec<(usize, i32)>>(name, stored, setting).map(BTreeMap::from_iter);
        let counters =
            self.counters.iter().map(|(id, value)| Ok((id.clone(), field("counters", value, setting)?)));
        let state = world::ScriptState {
            fired: pairs("fired", &self.fired)?,
            pending: pairs("pending", &self.pending)?,
            holding: field("holding", &self.holding, setting)?,
            jammed: field("jammed", &self.jammed, setting)?,
            counters: counters.collect::<Result<_, Flaw>>()?,
            verdict: field("verdict", &self.verdict, setting)?,
            ..world::ScriptState::new(self.written.clone())
        };
        ensure(
            state.pending.keys().all(|&index| index < self.written.triggers.len()),
            "pending",
            "there is no such trigger",
        )?;
        Ok(state)
    }
}
