//! Where the monsters that a bot knows of will be over the next few turns, as the thief himself foresees it.

use crate::game::{Basis, Demeanour, PlayerView, Pose};

/// How many turns ahead a bot thinks.
pub const HORIZON: usize = 5;
/// Those further off than this cannot matter so soon.
const NEAR: i32 = 15;

pub struct Rival {
    pub demeanour: Demeanour,
    /// Its pose after each coming turn.
    pub poses: [Pose; HORIZON],
    /// The radius of the light that it carries.
    pub lantern: Option<i32>,
    pub in_view: bool,
    /// Its poses come from its schedule, and are no guess.
    pub settled: bool,
}

pub fn rivals(view: &PlayerView) -> Vec<Rival> {
    let near = view.known_monsters().filter(|it| {
        it.is_standing()
            && !it.demeanour.is_harmless(&view.content)
            && it.next.pos.steps_to(view.thief.pos) <= NEAR
    });
    let near: Vec<_> = near.collect();
    let courses = if near.is_empty() { Vec::new() } else { view.foresee(HORIZON) };
    let rivals = near.into_iter().filter_map(|monster| {
        let (_, poses) = courses.iter().find(|(tag, _)| *tag == monster.tag)?;
        let image = view.memory.known_monster(monster.tag)?.image.as_ref()?;
        Some(Rival {
            demeanour: monster.demeanour,
            poses: poses[..].try_into().ok()?,
            lantern: monster.light.map(|light| view.content.lights[light].radius.get()),
            in_view: monster.basis == Basis::Seen,
            settled: image.on_schedule,
        })
    });
    rivals.collect()
}
