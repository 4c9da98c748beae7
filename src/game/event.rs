//! What the thief perceived of a turn, for screens to word and animate.

use super::{Attack, Ending, Risk, Ware};
use crate::content::script::Price;
use crate::content::{Goal, Kind, LightDef, MonsterDef, Pickup, Prose, TalentDef, TerrainDef, Text, ToolDef};
use crate::grid::Pos;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Dashed {
        from: Pos,
        to: Pos,
    },
    Vaulted {
        over: Kind<TerrainDef>,
    },
    Slipped {
        past: Kind<MonsterDef>,
    },
    Unlocked,
    Closed,
    Peeped,
    Snuffed(Kind<LightDef>),
    Kindled(Kind<LightDef>),
    LeverPulled,
    Healed(i32),
    /// What a trigger took from him.
    Paid(Price),
    Took(Pickup),
    /// It lies at his feet.
    NoPocket(Kind<ToolDef>),
    Dropped(Kind<ToolDef>),
    Robbed(Kind<MonsterDef>),
    /// By hand or by a tool.
    Felled(Kind<MonsterDef>),
    Used {
        tool: Kind<ToolDef>,
        from: Pos,
        target: Pos,
    },
    /// A noise of the thief's own making.
    Noise {
        at: Pos,
        loudness: i32,
    },
    GoalDone(Goal),
    /// A trigger has added this to the objective.
    Assigned(Goal),
    BonusDone(Goal),
    BonusLost(Goal),
    Hauled,
    Operated(Kind<TerrainDef>),
    Learned(Kind<TalentDef>),
    Burned,
    /// Somebody to be escorted has begun to follow.
    Freed(Kind<MonsterDef>),
    /// What a trigger says, and what it gives the thief to read.
    Told(Prose),
    Read(Prose),
    /// A foretold trigger has run.
    CameTrue(Text),
    /// The thief reached for something guarded, and somebody was watching it.
    Watched(Pickup),
    /// The same, because somebody hunts him.
    Pursued(Pickup),
    /// It raises the alert, so he hears of it wherever he is.
    BodyFound,
    AlertRose {
        from: i32,
        to: i32,
    },
    /// The thief is on the exit, with the objective not yet done.
    ExitBarred,

    /// A monster has newly glimpsed or caught the thief.
    Noticed {
        by: Kind<MonsterDef>,
        risk: Risk,
    },
    Aiming(Kind<MonsterDef>),
    Hurt {
        by: Kind<MonsterDef>,
        from: Pos,
        attack: Attack,
    },
    /// `speaker` is `None` for a voice out of sight. A line that begins with `*` is a sound.
    Said {
        speaker: Option<Kind<MonsterDef>>,
        at: Pos,
        line: Text,
    },
    /// The watch has changed: the lights are lit again, and one more patrol may be about.
    Bell,

    FloorLeft,
    Bought(Ware),
    FloorEntered,
    Ended(Ending),
}
