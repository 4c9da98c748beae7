//! What a player or a bot may ask for, and why it may be refused.

use super::senses::Stealth;
use crate::content::{Id, Kind, TerrainDef, Verb};
use crate::fov::Algorithm;
use crate::grid::{Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Walks, or does the obvious thing to what is in the way: opens, vaults, pulls, snuffs, robs, knocks
    /// out or slips past.
    Step(Dir),
    Wait,
    Dash(Dir),
    /// Looks through a closed door or other screen, or round a corner, for as long as the thief then waits.
    Peep(Dir),
    Close(Dir),
    Rob(Dir),
    KnockOut(Dir),
    /// Steps this way, pushing the crate, screen or body ahead, or else dragging the one behind.
    Haul(Dir),
    /// Uses the tool at this place in `Thief::tools`.
    Use {
        slot: usize,
        target: Pos,
    },
    /// Throws away the tool at this place, to free its pocket. It takes no turn.
    Drop(usize),
    /// Buys the offer at this place in the fence's stock.
    Buy(usize),
    /// Leaves the fence for the next floor.
    GoOn,
    /// The same, by the way at this place in `Run::ways_on`.
    GoBy(usize),
    GiveUp,
    /// The debug key. It takes no turn, and marks the run.
    SetAlgorithm(Algorithm),
    /// Takes no turn.
    SetStealth(Stealth),
}

impl Action {
    pub fn enters_a_floor(self) -> bool {
        matches!(self, Self::GoOn | Self::GoBy(_))
    }
}

/// What an action comes to where the thief stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResolvedAction {
    Wait,
    Go {
        to: Pos,
        manner: Manner,
    },
    Peep(Pos),
    Close(Pos),
    Snuff(Pos),
    Kindle(Pos),
    PullLever(Pos),
    Drink(Pos),
    Rob(Pos),
    KnockOut(Pos),
    /// Works something solid that a trigger waits on.
    Operate(Pos),
    /// The thief steps to `to`, and the load goes from one cell to another.
    Haul {
        to: Pos,
        load: Load,
        from: Pos,
        onto: Pos,
    },
    Use {
        slot: usize,
        target: Pos,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    Furniture,
    Body,
}

impl ResolvedAction {
    /// Whether it is plain to see that the thief is up to something.
    pub fn is_exertion(self) -> bool {
        matches!(
            self,
            Self::Go { manner: Manner::Dash | Manner::Slip, .. } | Self::KnockOut(_) | Self::Haul { .. }
        )
    }

    /// Its verb, and the cell at which a knack follows it. `from` is where the thief began.
    pub(super) fn verb(self, from: Pos) -> Option<(Verb, Pos)> {
        Some(match self {
            Self::Go { manner: Manner::Dash, .. } => (Verb::Dash, from),
            Self::Go { manner: Manner::Vault, .. } => (Verb::Vault, from),
            Self::Go { manner: Manner::Slip, .. } => (Verb::Slip, from),
            Self::Haul { .. } => (Verb::Haul, from),
            Self::Peep(at) => (Verb::Peep, at),
            Self::Close(at) => (Verb::Close, at),
            Self::Snuff(at) => (Verb::Snuff, at),
            Self::Rob(at) => (Verb::Rob, at),
            Self::KnockOut(at) => (Verb::KnockOut, at),
            Self::Use { target, .. } if target.steps_to(from) > 1 => (Verb::Throw, target),
            Self::Wait
            | Self::Go { .. }
            | Self::Kindle(_)
            | Self::PullLever(_)
            | Self::Drink(_)
            | Self::Operate(_)
            | Self::Use { .. } => return None,
        })
    }

    /// The cell that counts as used, for a trigger.
    pub(super) fn used(self, from: Pos) -> Option<Pos> {
        match self {
            Self::Wait => Some(from),
            Self::Go { to: at, manner: Manner::Open(_) }
            | Self::Close(at)
            | Self::Snuff(at)
            | Self::Kindle(at)
            | Self::PullLever(at)
            | Self::Drink(at)
            | Self::Operate(at) => Some(at),
            Self::Go { .. }
            | Self::Peep(_)
            | Self::Rob(_)
            | Self::KnockOut(_)
            | Self::Haul { .. }
            | Self::Use { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Walk,
    /// Through a door, which becomes this.
    Open(Kind<TerrainDef>),
    Vault,
    Dash,
    /// Changing places with a pursuer.
    Slip,
    /// Changing places with somebody harmless.
    Swap,
}

/// A refused action changes nothing and costs no turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The {0} {verb} in the way.", verb = if is_plural(.0) { "are" } else { "is" })]
    Blocked(Id),
    #[error("There is nothing that way.")]
    Edge,
    #[error("That gap is too narrow.")]
    Crack,
    #[error("Locked. You need the {0}.")]
    Locked(Id),
    #[error("The {0} will not move. Find the lever.")]
    Gated(Id),
    #[error("The {0} is too wide to step over. Dash across it.")]
    Gap(Id),
    #[error("You can only vault straight across, to a free cell that you can see.")]
    NoLanding,
    #[error("There is no room to dash that way.")]
    NoRunway,
    #[error("You are out of breath for {0} more {turns}.", turns = if *.0 == 1 { "turn" } else { "turns" })]
    Winded(i32),
    #[error("The {0} is too fierce to put out by hand.")]
    TooFierce(Id),
    #[error("There is nothing to peep through there.")]
    NothingToPeep,
    #[error("There is no open door there.")]
    NothingToClose,
    #[error("Something is in the doorway.")]
    DoorwayBusy,
    #[error("The {0} has a foot in the door.")]
    FootInDoor(Id),
    #[error("There is nobody there.")]
    Nobody,
    #[error("The {0} is on guard against you.")]
    Aware(Id),
    #[error("You must be behind the {0}.")]
    NotBehind(Id),
    #[error("The {0} has nothing to take.")]
    EmptyBelt(Id),
    #[error("The {0} cannot be knocked out by hand.")]
    Armoured(Id),
    #[error("You cannot knock anybody out.")]
    Gentle,
    #[error("You are too laden to dash.")]
    Laden,
    #[error("There is nothing here to push or drag.")]
    NoLoad,
    #[error("It will not go that way. It takes free ground, with nothing lying there.")]
    LoadStuck,
    #[error("The keep is calm already.")]
    Calm,
    #[error("You are not hurt.")]
    Unhurt,
    #[error("You have none left.")]
    NoCharges,
    #[error("That is out of reach.")]
    OutOfReach,
    #[error("You have no clear line to there.")]
    NoLine,
    #[error("The {0} would do nothing there.")]
    NoEffect(Id),
    #[error("That works only from the dark, and into the dark.")]
    TooBright,
    #[error("The {0} works only on what is in the dark.")]
    NeedsDark(Id),
    #[error("The last step out must be taken on foot.")]
    OnFoot,
    #[error("You need {0} more gold.")]
    TooDear(i32),
    #[error("The fence parts with one talent on each landing.")]
    OneTalent,
    #[error("Your pockets are full.")]
    PocketsFull,
    #[error("That is sold.")]
    Sold,
    #[error("You cannot do that now.")]
    NotNow,
}

/// As "bars" is, and "portcullis" is not.
fn is_plural(name: &Id) -> bool {
    name.as_str().strip_suffix('s').is_some_and(|stem| !stem.ends_with(['s', 'i', 'u']))
}
