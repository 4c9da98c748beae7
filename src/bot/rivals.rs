//! Where the monsters that a bot knows of will be over the next few turns, as the thief himself foresees it.

use crate::game::{Basis, Demeanour, Foresight, PlayerView, Pose, SeenMonster, Tag};

/// How many turns ahead a bot thinks.
pub const HORIZON: usize = 5;
/// Those further off than this cannot matter so soon.
const NEAR: i32 = 15;

pub struct Rival {
    pub tag: Tag,
    pub demeanour: Demeanour,
    /// Its pose after each coming turn.
    pub poses: [Pose; HORIZON],
    pub in_view: bool,
    /// Its poses come from its schedule, and are no guess.
    pub settled: bool,
}

pub struct Rivals {
    pub all: Vec<Rival>,
    pub foresight: Foresight,
}

pub fn rivals(view: &PlayerView) -> Rivals {
    let is_near = |it: &SeenMonster| it.is_standing() && it.next.pos.steps_to(view.thief.pos) <= NEAR;
    let foresight = view.foresee(HORIZON, is_near);
    let watchers = view.known_monsters().filter(|it| is_near(it) && !it.demeanour.is_harmless(&view.content));
    let all = watchers.filter_map(|monster| {
        Some(Rival {
            tag: monster.tag,
            demeanour: monster.demeanour,
            poses: Vec::from_iter(foresight.poses(monster.tag)).try_into().ok()?,
            in_view: monster.basis == Basis::Seen,
            settled: view.memory.known_monster(monster.tag)?.image.as_ref()?.on_schedule,
        })
    });
    Rivals { all: all.collect(), foresight }
}
