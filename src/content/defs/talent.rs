use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Gold, Loudness, Range, Reference, Sort};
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
    #[serde(default)]
    pub perks: Vec<Perk>,
    /// Tools that come with it.
    #[serde(default)]
    pub tools: Vec<Id>,
    #[serde(default)]
    pub knacks: Vec<Knack>,
}

/// After a verb, a tool works by itself and at no cost.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Knack {
    pub after: Verb,
    pub tool: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Verb {
    Dash,
    Vault,
    Slip,
    Snuff,
    Rob,
    KnockOut,
    Close,
    Peep,
    Haul,
    Throw,
    Hurt,
}

impl TalentDef {
    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.tools.iter().chain(self.knacks.iter().map(|knack| &knack.tool)).map(|tool| (Sort::Tool, tool))
    }
}

impl Verb {
    /// Those that the thief chooses to do.
    pub const TRICKS: [Self; 10] = {
        use Verb::*;
        [Dash, Vault, Slip, Snuff, Rob, KnockOut, Close, Peep, Haul, Throw]
    };

    /// As a trigger names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dash => "dash",
            Self::Vault => "vault",
            Self::Slip => "slip",
            Self::Snuff => "snuff",
            Self::Rob => "rob",
            Self::KnockOut => "knock out",
            Self::Close => "close",
            Self::Peep => "peep",
            Self::Haul => "haul",
            Self::Throw => "throw",
            Self::Hurt => "hurt",
        }
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dash => "As you dash",
            Self::Vault => "As you vault",
            Self::Slip => "On whoever you slip past",
            Self::Snuff => "At a flame that you put out by hand",
            Self::Rob => "On whoever you rob",
            Self::KnockOut => "On whoever you knock out",
            Self::Close => "At a door that you close",
            Self::Peep => "Where you peep",
            Self::Haul => "As you push or drag",
            Self::Throw => "Where anything that you throw lands",
            Self::Hurt => "When you are hurt",
        })
    }
}

/// One change to the thief's rules. Figures of the same perk add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    ReadsRounds,
    SeesAll,
    Climbs,
    Disguise,
    NoStrikes,
    NoDash,
    NeverHides,
    HeavyStep(Loudness),
    Conspicuous(Range),
    Haze(Range),
    ShortSight(Num<1, 14>),
    LightBurns(Num<1, 100>),
    Lightning(Num<5, 1000>),
    ShortBreath(Num<1, 100>),
    Frail(Num<1, 19>),
    LightSleep(Num<1, 100>),
}

impl Perk {
    /// A dearer tool would open a vault on every floor.
    pub const RESTOCKS_UNDER: i32 = 100;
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
            Self::Restock => write!(
                f,
                "Each of your tools that sells for under {} gains a charge on every new floor.",
                Self::RESTOCKS_UNDER
            ),
            Self::SeesAll => write!(f, "You see the whole floor, through its walls."),
            Self::KnowsLayout => write!(f, "You start each floor knowing its layout."),
            Self::ReadsRounds => write!(f, "You know a calm monster's whole round as soon as you see it."),
            Self::Climbs => {
                write!(f, "Walk into a thin wall or furniture to look over it, and again to climb across.")
            }
            Self::Disguise => write!(
                f,
                "In light, eyes know you only within 2, unless you exert yourself or they are wary or shrewd."
            ),
            Self::NoStrikes => write!(f, "You cannot knock anybody out."),
            Self::NoDash => write!(f, "You cannot dash."),
            Self::NeverHides => write!(f, "No cover hides you."),
            Self::HeavyStep(steps) => write!(f, "Your step carries {steps} further."),
            Self::Conspicuous(cells) => write!(f, "In the dark, you are seen from {cells} further off."),
            Self::Haze(cells) => write!(f, "In light, watchers must be {cells} cells nearer to see you."),
            Self::ShortSight(cells) => write!(f, "You see {cells} cells less far."),
            Self::LightBurns(turns) => {
                write!(f, "{turns} turns running in light cost 1 health, but never your last.")
            }
            Self::ShortBreath(turns) => write!(f, "Your breath returns {turns} turns later."),
            Self::Frail(health) => write!(f, "You have {health} less health."),
            Self::LightSleep(turns) => write!(f, "Whoever you fell is up again within {turns} turns."),
            Self::Lightning(turns) => write!(
                f,
                "Every {turns} turns lightning lights everything, and then thunder covers your steps."
            ),
        }
    }
}
