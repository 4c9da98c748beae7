use serde::Deserialize;

use super::{Gold, Reference, Sort};
use crate::content::{Glyph, Id, Look, Prose, Text};

/// Loot, a key, or anything else that a map asks the thief to take. Items stay with the thief until the
/// floor ends, and their worth for good.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Item", deny_unknown_fields)]
pub struct ItemDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    #[serde(default)]
    pub glyph: Option<Glyph>,
    pub look: Look,
    #[serde(default)]
    pub worth: Gold,
    /// The light that it gives, on the ground or on the thief, who then cannot hide.
    #[serde(default)]
    pub glows: Option<Id>,
    /// Guards who see its place empty raise a search.
    #[serde(default)]
    pub missed: bool,
    /// It cannot be lifted, from near or far, while somebody watches its cell or hunts the thief.
    #[serde(default)]
    pub guarded: bool,
    /// Changes to the thief's rules while he carries it.
    #[serde(default)]
    pub perks: Vec<super::Perk>,
    /// The talent that he gains by taking it, which makes it a relic.
    #[serde(default)]
    pub grants: Option<Id>,
    /// What he reads on taking it.
    #[serde(default)]
    pub reads: Prose,
    /// It may be a generated floor's prize.
    #[serde(default)]
    pub prize: bool,
}

impl ItemDef {
    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.glows
            .iter()
            .map(|light| (Sort::Light, light))
            .chain(self.grants.iter().map(|talent| (Sort::Talent, talent)))
    }
}
