//! What a search is asked, and what it answers.

use crate::content::{Kind, Passage, Pickup, ToolDef};
use crate::game::world::World;
use crate::game::{Action, Manner, ResolvedAction};
use crate::grid::{Pos, line};

/// Anything beyond waiting and walking, with its doors, vaults, leaps over gaps, levers and pockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trick {
    Dash,
    /// Snuffing or lighting by hand.
    Flame,
    Close,
    KnockOut,
    Haul,
    Drink,
    Tool(Kind<ToolDef>),
}

impl Trick {
    /// The trick that an action would be, in this world.
    pub fn of(world: &World, resolved: ResolvedAction) -> Option<Self> {
        let is_gap = |at| world.stage.ground(at).is_some_and(|ground| ground.passage == Passage::Gap);
        let is_a_handle = |at| world.briefing.handles.iter().any(|area| area.contains(at));
        Some(match resolved {
            ResolvedAction::Go { to, manner: Manner::Dash } if !line(world.thief.pos, to).any(is_gap) => {
                Self::Dash
            }
            ResolvedAction::Snuff(at) | ResolvedAction::Kindle(at) | ResolvedAction::Drink(at)
                if is_a_handle(at) =>
            {
                return None;
            }
            ResolvedAction::Snuff(_) | ResolvedAction::Kindle(_) => Self::Flame,
            ResolvedAction::Close(_) => Self::Close,
            ResolvedAction::KnockOut(_) => Self::KnockOut,
            ResolvedAction::Haul { .. } => Self::Haul,
            ResolvedAction::Drink(_) => Self::Drink,
            ResolvedAction::Use { slot, .. } => Self::Tool(world.thief.tools[slot].kind),
            ResolvedAction::Wait
            | ResolvedAction::Go { .. }
            | ResolvedAction::PullLever(_)
            | ResolvedAction::Rob(_)
            | ResolvedAction::Operate(_)
            | ResolvedAction::Peep(_) => return None,
        })
    }
}

/// The tricks that the thief may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tricks {
    Only(Vec<Trick>),
    AllBut(Vec<Trick>),
}

impl Tricks {
    pub const NONE: Self = Self::Only(Vec::new());
    pub const ALL: Self = Self::AllBut(Vec::new());

    pub fn allows(&self, trick: Trick) -> bool {
        match self {
            Self::Only(these) => these.contains(&trick),
            Self::AllBut(these) => !these.contains(&trick),
        }
    }
}

/// Where a way ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Until {
    /// The floor is finished.
    Escaped,
    /// He ends a turn on one of these cells.
    On(Vec<Pos>),
    Holding(Pickup),
}

impl Until {
    /// Whether a world meets it, if the floor is not over.
    pub fn is_met(&self, world: &World) -> bool {
        match *self {
            Self::Escaped => false,
            Self::On(ref cells) => cells.contains(&world.thief.pos),
            Self::Holding(Pickup::Item(item)) => world.thief.satchel.contains(&item),
            Self::Holding(Pickup::Tool(tool)) => {
                world.thief.tools.iter().any(|it| it.kind == tool && it.charges > 0)
            }
        }
    }
}

/// What he must still be able to do unnoticed where a way ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leeway {
    None,
    ToLeave,
    /// After one more turn on the spot.
    ToActAndLeave,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub until: Until,
    pub tricks: Tricks,
    /// CellSet on which he may not end a turn.
    pub forbidden: Vec<Pos>,
    /// The longest way that counts.
    pub most_turns: Option<i32>,
    pub leeway: Leeway,
    /// Go on after the first way, for the one of the fewest turns.
    pub shortest: bool,
    /// The work to give up after, in turns played.
    pub budget: u64,
}

impl Query {
    /// Any way to finish the floor, of any length, over any cells.
    pub fn new(tricks: Tricks, budget: u64) -> Self {
        Self {
            until: Until::Escaped,
            tricks,
            forbidden: Vec::new(),
            most_turns: None,
            leeway: Leeway::None,
            shortest: false,
            budget,
        }
    }
}

/// A way on which the thief is never noticed, which has been played through by the real rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    /// One for each turn.
    pub actions: Vec<Action>,
    /// Each trick in it, with the number of its turn from 0.
    pub tricks: Vec<(usize, Trick)>,
    /// It was asked for, and no way is shorter.
    pub is_shortest: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found(Way),
    /// No way meets the query. With no limit on the turns, that leaves out ways that need the bell.
    Impossible,
    /// Nothing is proved.
    GaveUp,
}

impl Verdict {
    pub fn way(self) -> Option<Way> {
        if let Self::Found(way) = self { Some(way) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub verdict: Verdict,
    /// In turns played.
    pub work: u64,
}
