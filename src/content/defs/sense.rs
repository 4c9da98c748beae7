use std::fmt;

use serde::Deserialize;

use super::{Degrees, Range};
use crate::content::Num;

/// A way of perceiving. `game::senses` holds the rule of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Sense {
    /// Notices the thief this far off in light, and this far in the dark.
    Sight { angle: Degrees, lit: Range, dark: Range },
    /// Notices a thief who moved this turn, in any light.
    Motion { angle: Degrees, range: Range },
    /// Notices a thief who did not move this turn, in any light.
    Stillness { angle: Degrees, range: Range },
    /// Notices the thief all round, hidden or not, and follows the scent trail.
    Smell { range: Range },
    /// Notices the thief one cell further off for each `gold` stolen on this floor, up to `range`.
    Glint { angle: Degrees, gold: Num<1, 10_000>, range: Range },
    /// Notices the thief all round, hidden or not, `per_wound` further off for each health lost.
    Blood { per_wound: Range },
    /// Hears sounds this many steps beyond their reach. Above 0, it hears ordinary footsteps.
    Hearing { keen: Range },
    /// Knows of any light put out within this range, even behind walls.
    Gloom { range: Num<0, 60> },
}

impl fmt::Display for Sense {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arc = |angle: &Degrees| match angle.get() {
            360 => "all round".to_owned(),
            degrees => format!("in a {degrees}-degree cone"),
        };
        match self {
            Self::Sight { angle, lit, dark } => {
                write!(f, "Sees {}: {lit} cells in light, {dark} in the dark.", arc(angle))
            }
            Self::Motion { angle, range } => {
                write!(f, "Senses you only as you move, {}, {range} cells.", arc(angle))
            }
            Self::Stillness { angle, range } => {
                write!(f, "Senses you only as you stand still, {}, {range} cells.", arc(angle))
            }
            Self::Smell { range } => {
                write!(f, "Smells you within {range}, even hidden, and follows your trail.")
            }
            Self::Glint { angle, gold, range } => {
                write!(
                    f,
                    "Spots this floor's loot on you {}: 1 cell per {gold} gold, up to {range}.",
                    arc(angle)
                )
            }
            Self::Blood { per_wound } => {
                write!(f, "Smells wounds, even hidden: {per_wound} cells per health lost.")
            }
            Self::Hearing { keen } if keen.get() == 0 => write!(f, "Hears noises."),
            Self::Hearing { keen } => {
                write!(f, "Hears plain footsteps within {keen}, and noises {keen} further.")
            }
            Self::Gloom { range } => write!(f, "Feels any light go out within {range}, even behind walls."),
        }
    }
}
