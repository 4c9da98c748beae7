use std::fmt;

use serde::Deserialize;

use super::{Degrees, Range};
use crate::content::Num;

/// A way of perceiving. `game::senses` holds the rule of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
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
    /// Notices the thief in any light, and through any cover.
    Warmth { angle: Degrees, range: Range },
    /// Notices a thief who exerts himself: who dashes, slips, strikes or hauls.
    Haste { angle: Degrees, range: Range },
    /// Notices the thief in any light, but only from further off than `beyond`.
    Distant { angle: Degrees, beyond: Range, range: Range },
    /// Notices, all round, only a thief who is hidden.
    Ferreting { range: Range },
    /// Notices, in any light, a thief who is not beside a wall.
    Openness { angle: Degrees, range: Range },
    /// Notices the thief all round, one cell further off for each `charges` of his tools, up to `range`.
    Iron { charges: Num<1, 99>, range: Range },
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
            Self::Warmth { angle, range } => {
                write!(f, "Feels your warmth {}, {range} cells, even hidden.", arc(angle))
            }
            Self::Haste { angle, range } => {
                write!(f, "Senses you only as you dash, slip, strike or haul, {}, {range} cells.", arc(angle))
            }
            Self::Distant { angle, beyond, range } => write!(
                f,
                "Sees {}, in any light, but only from beyond {beyond} cells to {range}.",
                arc(angle)
            ),
            Self::Ferreting { range } => write!(f, "Finds you only when you are hidden, within {range}."),
            Self::Openness { angle, range } => write!(
                f,
                "Sees you in any light {}, {range} cells, unless you are beside a wall.",
                arc(angle)
            ),
            Self::Iron { charges, range } => {
                write!(f, "Draws to your tools: 1 cell for every {charges} charges, up to {range}.")
            }
        }
    }
}
