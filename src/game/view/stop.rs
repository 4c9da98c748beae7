//! Why a journey or a plan has ended, in the words that the player reads.

use crate::content::Id;
use crate::grid::Dir;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("You have arrived.")]
    Arrived,
    #[error("The {0} is beside you.")]
    Beside(Id),
    #[error("The {0} is just ahead. Keep near by hand, or with a plan.")]
    Near(Id),
    #[error("You have seen all that you can walk to.")]
    Explored,
    #[error("You know no way there.")]
    NoWay,
    #[error("The only way that you know is barred by the {0}.")]
    Barred(Id),
    #[error("The {barrier} bars the way. The {device}, to the {side}, works it.")]
    Wired { barrier: Id, device: Id, side: Dir },
    #[error("The way there is locked. You need the {0}.")]
    Locked(Id),
    #[error("You stop: the way there is far longer than it looked.")]
    Overdue,
    #[error("You stop: the bell is about to ring.")]
    Bell,
    #[error("You stop: the open ground ends here.")]
    DeadEnd,
    #[error("You stop at a side way.")]
    SideWay,
    #[error("You stop at the edge of the light.")]
    Light,
    #[error("You stop: the {0} watches the ground ahead.")]
    Watched(Id),
    #[error("You stop: the next step would be seen.")]
    Exposed,
    #[error("You stop: the light would burn you.")]
    Burning,
    #[error("You stop: you hear somebody to the {0}, who may see the next step.")]
    Footsteps(Dir),
    #[error("Whoever you hear is keeping still. Peep to see who it is.")]
    Lurking,
    #[error("You stop: the next step would be heard.")]
    Noisy,
    #[error("You stop: the {0} is in the way.")]
    Obstructed(Id),
    #[error("You stop: the {0} comes into view.")]
    Sighted(Id),
    #[error("You stop: the only way on is over the {0}.")]
    Hazard(Id),
    #[error("You stop: the {follower} cannot follow you past the {ground}.")]
    CannotFollow { follower: Id, ground: Id },
    #[error("You stop: you spot the {0}.")]
    Found(Id),
    #[error("You stop: you have been noticed.")]
    Noticed,
    #[error("Not while you are in sight. Get away by hand, or with a plan.")]
    InSight,
    #[error("You stop at that news.")]
    Told,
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

    #[error("The plan is done.")]
    PlanDone,
    #[error("The plan stops: the {by} now looks set to see you {}.", when(*turns))]
    WouldSee { by: Id, turns: usize },
    #[error("The plan would break {}. {why}", when(*turns))]
    Spoilt { turns: usize, why: String },
    #[error("The plan breaks: the {0} is not where you expected.")]
    Astray(Id),
    #[error("The plan breaks: you did not foresee the {0}.")]
    Unforeseen(Id),
    #[error("The plan waits: a stranger's {} just out of view, to the {side}.", if *is_walking { "footsteps are" } else { "breathing is" })]
    Stranger { side: Dir, is_walking: bool },
    #[error("The plan breaks: the {0} is burning.")]
    Lit(Id),
    #[error("The plan breaks: the {0} is out.")]
    Out(Id),
    #[error("The plan breaks: the {0} is gone.")]
    Gone(Id),
    #[error("The plan breaks: you do not have the {0}.")]
    Lacking(Id),
}

fn when(turns: usize) -> String {
    if turns == 1 { "on the next step".to_owned() } else { format!("in {turns} turns") }
}
