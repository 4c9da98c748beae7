//! Which errands to run before the goal, found by playing each through on the floor as the bot imagines it.

use super::aim::Aim;
use super::errands::Errand;
use super::scheme::{BUDGET, Scheme, cost};
use crate::game::search::Walk;
use crate::game::world::World;

/// It tries no more ways in than this.
const MOST_WAYS: usize = 3;
/// The turns that are added to a heist that shows no way back out of the vault.
const TRAPPED: i32 = 50;

pub struct Rehearsal<'a> {
    pub scheme: &'a Scheme<'a>,
    pub goal: Aim,
    /// What frees the goal itself, and is needed whichever way he goes in.
    pub release: Option<Aim>,
    /// The likeliest first.
    pub ways_in: &'a [Errand],
    /// The turns that are added to a heist with no errand, for the keepers whom he has not seen yet.
    pub doubt: i32,
}

impl Rehearsal<'_> {
    /// The aims of the quickest heist that gets to the goal unseen, in order and without the goal.
    pub fn best(&self, world: &World) -> Option<Vec<Aim>> {
        let start = Walk::new(world, BUDGET);
        let mut freed = start.clone();
        self.release.into_iter().try_for_each(|aim| self.scheme.pursue(&mut freed, aim))?;
        let ways = self.ways_in.iter().take(MOST_WAYS).map(|errand| (0, Vec::from_iter(errand.aims())));
        let mut best = None::<(i32, Vec<Aim>)>;
        for (doubt, aims) in ways.chain([(self.doubt, Vec::new())]) {
            let (mut walk, most) = (freed.clone(), best.as_ref().map_or(i32::MAX, |it| it.0));
            let is_done = aims.iter().chain([&self.goal]).all(|&aim| {
                let least = walk.world.thief.pos.steps_to(aim.at) + aim.at.steps_to(self.goal.at);
                doubt + cost(&start, &walk) + least < most && self.scheme.pursue(&mut walk, aim).is_some()
            });
            if is_done {
                let trapped = if self.scheme.get_clear(&mut walk.clone()).is_some() { 0 } else { TRAPPED };
                let cost = doubt + trapped + cost(&start, &walk);
                best = if cost < most { Some((cost, aims)) } else { best };
            }
        }
        best.map(|(_, aims)| self.release.into_iter().chain(aims).collect())
    }
}
