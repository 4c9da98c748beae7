//! An unseen way to an aim, found by searching the floor as the bot imagines it.

use super::agenda::{Course, NEAR};
use super::aim::Deed;
use super::distances::{Distances, STEP, Shun};
use crate::game::Action;
use crate::game::search::{Tricks, Until, Walk};
use crate::game::world::World;
use crate::grid::Pos;

/// The last leg begins this many steps from the aim.
const LAST_LEG: u32 = 6;
/// Any other leg is worth making if it gains this many.
const LEAST_GAIN: u32 = 7;
/// A trick is sought this many steps further off than its leg begins.
const ELBOW_ROOM: u32 = 4;

pub struct Scheme<'a> {
    pub course: &'a Course,
    /// The sets of tricks to try, the cheapest first.
    pub tricks: &'a [Tricks],
    pub forbidden: &'a [Pos],
    /// The turns that the search may play for each leg.
    pub budget: u64,
}

impl Scheme<'_> {
    /// The whole way, or else as much of it as can be found.
    pub fn devise(&self, world: &World) -> Vec<Action> {
        let (mut walk, here) = (Walk::new(world, self.budget), world.thief.pos);
        let (steps, costs) =
            (Distances::to(world, self.course.aim.at, Shun::Nothing), &self.course.distances);
        let near = Until::On(cells(world, &|at| steps.is_within(at, LAST_LEG)));
        // Walking alone is tried first, since each trick on the way is another night to search.
        if near.is_met(world) || walk.go(near, &Tricks::NONE, self.forbidden).is_some() {
            let forbidden = self.beyond(world, &|at| steps.is_within(at, LAST_LEG + ELBOW_ROOM));
            self.tricks.iter().any(|tricks| self.finish(&mut walk, &steps, tricks, &forbidden).is_some());
        } else {
            let left = costs.cost_from(here).unwrap_or(0) / STEP;
            let onward = Until::On(cells(world, &|at| costs.is_within(at, left.saturating_sub(LEAST_GAIN))));
            let around = Distances::to(world, here, Shun::Nothing);
            let forbidden = self.beyond(world, &|at| around.is_within(at, LEAST_GAIN + ELBOW_ROOM));
            self.tricks.iter().any(|tricks| walk.go(onward.clone(), tricks, &forbidden).is_some());
        }
        walk.actions
    }

    /// Changes nothing if it finds no way.
    fn finish(&self, walk: &mut Walk, steps: &Distances, tricks: &Tricks, forbidden: &[Pos]) -> Option<()> {
        let (aim, mut tried) = (self.course.aim, walk.clone());
        let stands = aim.stands(&walk.world);
        let until = match aim.deed {
            Deed::Work | Deed::Push(_) => None,
            Deed::Take(pickup) => Some(Until::Holding(pickup)).filter(|it| !it.is_met(&walk.world)),
            Deed::Approach => Some(Until::On(cells(&walk.world, &|at| steps.is_within(at, NEAR)))),
            // An exit that it has only been told of is imagined as plain ground.
            Deed::Leave => Some(Until::Escaped)
                .filter(|_| !walk.world.stage.ground(aim.at).is_some_and(|it| it.is_ground())),
            Deed::Visit => None,
        };
        match (until, aim.action(aim.at)) {
            (Some(until), _) => tried.go(until, tricks, forbidden),
            (None, Some(_)) => tried.go_and(&stands, &|from| aim.action(from), tricks, forbidden),
            (None, None) => tried.go(Until::On(stands), tricks, forbidden),
        }?;
        *walk = tried;
        Some(())
    }

    fn beyond(&self, world: &World, is_near: &dyn Fn(Pos) -> bool) -> Vec<Pos> {
        [cells(world, &|at| !is_near(at)), self.forbidden.to_vec()].concat()
    }
}

fn cells(world: &World, is_wanted: &dyn Fn(Pos) -> bool) -> Vec<Pos> {
    world.stage.size().positions().filter(|&at| is_wanted(at)).collect()
}
