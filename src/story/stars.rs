//! The three stars of a drawn job, which are read off its bonuses.

use std::fmt;

use crate::content::Goal;
use crate::game::{GoalStatus, PlayerView};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Star {
    /// No alarm was raised.
    Unseen,
    /// The bonus for being out in time.
    Par,
    /// Every other bonus.
    Loot,
}

/// The stars that this floor offers, and whether the thief would have each if he left now.
pub fn stars(view: &PlayerView) -> Vec<(Star, bool)> {
    let bonuses = view.goals_and_bonuses().filter(|status| status.gold.is_some());
    let (timed, others): (Vec<_>, Vec<_>) =
        bonuses.partition(|status| matches!(status.goal, Goal::Within(_)));
    let all = |star, bonuses: Vec<GoalStatus>| {
        (!bonuses.is_empty()).then(|| (star, bonuses.iter().all(|status| status.done)))
    };
    let unseen = Some((Star::Unseen, view.tally.alarms == 0));
    [unseen, all(Star::Par, timed), all(Star::Loot, others)].into_iter().flatten().collect()
}

impl fmt::Display for Star {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unseen => "unseen",
            Self::Par => "par",
            Self::Loot => "loot",
        })
    }
}
