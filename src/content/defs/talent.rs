use std::fmt;

use serde::Deserialize;

use super::{Gold, Loudness, Range};
use crate::content::{Id, Num, Text};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Talent", deny_unknown_fields)]
pub struct TalentDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    /// At 0 the fence does not teach it.
    #[serde(default)]
    pub price: Gold,
    pub perks: Vec<Perk>,
}

/// One change to the thief's rules. Figures of the same perk add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Perk {
    SoftStep(Loudness),
    SilentDash,
    LongDash(Num<1, 8>),
    QuickBreath(Num<1, 100>),
    ShutsDoors,
    Scentless,
    KeenEars(Range),
    CleanSnuff,
    AnySide,
    HeavyHand,
    Stillness,
    WallShadow(Range),
    Health(Num<1, 20>),
    Restock,
    KnowsLayout,
}

impl fmt::Display for Perk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SoftStep(steps) => write!(f, "Your step on a loud floor carries {steps} fewer cells."),
            Self::SilentDash => write!(f, "Your dash is no louder than a step."),
            Self::LongDash(cells) => write!(f, "You dash {cells} further."),
            Self::QuickBreath(turns) => write!(f, "Your breath returns {turns} turns sooner."),
            Self::ShutsDoors => write!(f, "Doors close behind you at no cost."),
            Self::Scentless => write!(f, "You leave no scent and no tracks."),
            Self::KeenEars(cells) => write!(f, "You hear footsteps {cells} further."),
            Self::CleanSnuff => write!(f, "You put out even large flames by hand, and nobody notices."),
            Self::AnySide => write!(f, "You rob and knock out the unaware from any side."),
            Self::HeavyHand => write!(f, "You knock out even the armoured, in silence."),
            Self::Stillness => write!(f, "Standing still in the dark hides you."),
            Self::WallShadow(cells) => {
                write!(f, "Beside a wall, watchers must be {cells} cells nearer to see you in light.")
            }
            Self::Health(health) => write!(f, "You have {health} more health."),
            Self::Restock => write!(f, "Each tool that you own gains a charge on every new floor."),
            Self::KnowsLayout => write!(f, "You start each floor knowing its layout."),
        }
    }
}
