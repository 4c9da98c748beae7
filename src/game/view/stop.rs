//! Why a journey or a plan has ended, in the words that the player reads.

use crate::content::Id;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("You have arrived.")]
    Arrived,
    #[error("You have seen all that you can walk to.")]
    Explored,
    #[error("You know no way there.")]
    NoWay,
    #[error("You stop: every way from here looks risky.")]
    Dithering,
    #[error("You stop: the way there is far longer than it looked.")]
    Overdue,
    #[error("You stop: the bell is about to ring.")]
    Bell,
    #[error("You stop: you have lost sight of the {0}.")]
    Lost(Id),
    #[error("You stop: the open ground ends here.")]
    DeadEnd,
    #[error("You stop at a side way.")]
    SideWay,
    #[error("You stop at the edge of the light.")]
    Light,
    #[error("You stop: the next step would be seen.")]
    Exposed,
    #[error("You stop: the light would burn you.")]
    Burning,
    #[error("You stop: somebody unseen is too close.")]
    Footsteps,
    #[error("You stop: the next step would be heard.")]
    Noisy,
    #[error("You stop: the {0} is in the way.")]
    Obstructed(Id),
    #[error("You stop: the {0} comes into view.")]
    Sighted(Id),
    #[error("You stop: the {0} is coming this way.")]
    Approaching(Id),
    #[error("You stop: the only way on is over the {0}.")]
    Hazard(Id),
    #[error("The plan is done.")]
    PlanDone,
    #[error("You stop: the night has departed from your plan.")]
    PlanFails,
    #[error("You stop: you spot the {0}.")]
    Found(Id),
    #[error("You stop: you have been noticed.")]
    Noticed,
    #[error("You stop to size the place up.")]
    Advice,
    #[error("Nobody that you know of is coming this way.")]
    Clear,
    #[error("You stop waiting: you will be seen if you stay.")]
    UnsafeToWait,
    #[error("You stop waiting: they are not leaving.")]
    NeverClear,
    #[error("You have left the floor.")]
    Left,
}
