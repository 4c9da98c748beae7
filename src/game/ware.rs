//! What the fence has for sale.

use crate::content::{ContractDef, Kind, TalentDef, ToolDef};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub ware: Ware,
    pub price: i32,
    /// Healing is never sold out, and one talent takes the others with it.
    pub sold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ware {
    /// One health.
    Healing,
    Tool(Kind<ToolDef>),
    Talent(Kind<TalentDef>),
    Contract(Kind<ContractDef>),
    Bribe,
}
