//! Gives each plot a purpose.

use super::dice::Dice;
use super::furnish::fits;
use super::plan::{Plot, Role};
use super::site::{Claim, Site};
use super::stamp::Stamp;
use super::vault::Vault;
use crate::grid::{Flood, Pos};

/// From the door of a defence to the middle of the room that keeps its weak point. Any nearer would be next door.
const POST_STEPS: i32 = 6;
/// For a plot that no walk reaches.
const FAR: i32 = 99;

/// Round a vault all is kept close, so that few turns are only walking: the stair by the defences, each weak point a
/// little way from its own, the start between those, and a prize by each. Without a vault, all is far apart.
pub fn assign(site: &Site, plots: &mut [Plot], vault: Option<&Vault>, prizes: usize, dice: &mut Dice) {
    let Some(vault) = vault.filter(|_| site.def.goals.is_empty()) else {
        let goals = (0..site.def.goals.len()).map(Role::Goal);
        [Role::Start]
            .into_iter()
            .chain(goals)
            .chain([Role::Exit])
            .for_each(|it| put_far(site, plots, it, dice));
        vault.inspect(|vault| put_posts(site, plots, vault, dice));
        return prize_roles(site, plots, prizes).for_each(|role| put_far(site, plots, role, dice));
    };
    let doors = Vec::from_iter(vault.stamps.iter().filter_map(|stamp| walks_from(site, stamp.porches())));
    if vault.back_room.is_none() {
        put(site, plots, Role::Exit, dice, &|at| mean_steps(&doors, at));
    }
    put_posts(site, plots, vault, dice);
    let posts = plots.iter().filter(|plot| matches!(plot.role, Role::Post(_)));
    let mut stops = Vec::from_iter(posts.filter_map(|plot| walks_from(site, [plot.rect.centre()])));
    if stops.is_empty() {
        stops = doors;
    }
    put(site, plots, Role::Start, dice, &|at| mean_steps(&stops, at));
    for (index, role) in prize_roles(site, plots, prizes).enumerate() {
        let stop = stops.chunks(1).cycle().nth(index).unwrap_or_default();
        put(site, plots, role, dice, &|at| mean_steps(stop, at));
    }
}

/// The last prize needs no room of its own if the start's has a place for it.
fn prize_roles(site: &Site, plots: &[Plot], prizes: usize) -> impl Iterator<Item = Role> + use<> {
    let starts = plots.iter().filter(|plot| plot.role == Role::Start);
    let mut rooms = starts.flat_map(|plot| fits(site, Role::Start, plot.rect.size)).peekable();
    let is_one_at_hand = rooms.peek().is_some() && rooms.all(|fit| fit.room.holds_a_goal());
    (0..prizes.saturating_sub(is_one_at_hand.into())).map(Role::Prize)
}

fn put_posts(site: &Site, plots: &mut [Plot], vault: &Vault, dice: &mut Dice) {
    for (index, stamp) in vault.stamps.iter().enumerate().rev() {
        let own = walks_from(site, stamp.porches());
        let doors = own.or_else(|| walks_from(site, vault.stamps.iter().flat_map(Stamp::porches)));
        // The last plot is kept for the start.
        if stamp.room.has_a_fixed_weak_point(site.content)
            && plots.iter().filter(|it| is_spare(it)).count() > 1
        {
            let flaw = |at| match mean_steps(doors.as_slice(), at) - POST_STEPS {
                short @ ..0 => -2 * short,
                long => long,
            };
            put(site, plots, Role::Post(index), dice, &flaw);
        }
    }
}

/// The steps from the nearest of some cells, round the vault and through every other wall.
fn walks_from(site: &Site, cells: impl IntoIterator<Item = Pos>) -> Option<Flood> {
    let is_outside = |&at: &Pos| site.area().grown(-1).contains(at) && !site.is(at, Claim::Edge);
    let mut flood = Flood::new(site.size());
    cells.into_iter().filter(is_outside).for_each(|at| _ = flood.reach(at, 0));
    flood.spread(i32::MAX, |at| at.neighbours().filter(is_outside));
    (!flood.cells.is_empty()).then_some(flood)
}

fn mean_steps(walks: &[Flood], at: Pos) -> i32 {
    walks.iter().map(|walk| walk.steps(at).unwrap_or(FAR)).sum::<i32>() / walks.len().max(1) as i32
}

/// Takes the spare plot whose middle has the least flaw. A weak point does without one that has no room to fit it.
fn put(site: &Site, plots: &mut [Plot], role: Role, dice: &mut Dice, flaw: &dyn Fn(Pos) -> i32) {
    let is_bare = |plot: &Plot| fits(site, role, plot.rect.size).next().is_none();
    let spare = plots.iter_mut().filter(|plot| is_spare(plot)).map(|plot| (is_bare(plot), plot));
    let best = spare.min_by_key(|(is_bare, plot)| (*is_bare, flaw(plot.rect.centre()) + dice.between(0, 3)));
    if let Some((_, plot)) = best.filter(|(is_bare, _)| !(*is_bare && matches!(role, Role::Post(_)))) {
        plot.role = role;
    }
}

fn is_spare(plot: &Plot) -> bool {
    matches!(plot.role, Role::Room | Role::Clearing)
}

fn put_far(site: &Site, plots: &mut [Plot], role: Role, dice: &mut Dice) {
    if plots.iter().any(|plot| plot.role == role) {
        return;
    }
    let middle = site.area().centre();
    let is_landmark = |plot: &&Plot| matches!(plot.role, Role::Start | Role::Goal(_) | Role::Prize(_));
    let taken: Vec<_> = plots.iter().filter(is_landmark).map(|plot| plot.rect.centre()).collect();
    let remoteness = |at: Pos| {
        let nearest = taken.iter().map(|&other| at.distance_squared(other)).min();
        nearest.unwrap_or(at.distance_squared(middle))
    };
    let mut spare: Vec<_> = plots.iter_mut().filter(|plot| is_spare(plot)).collect();
    let has_room = |plot: &Plot| fits(site, role, plot.rect.size).next().is_some();
    if spare.iter().any(|plot| has_room(plot)) {
        spare.retain(|plot| has_room(plot));
    }
    spare.sort_by_key(|plot| -remoteness(plot.rect.centre()));
    let choice = dice.between(0, spare.len() as i32 / 4);
    if let Some(plot) = spare.get_mut(choice as usize) {
        plot.role = role;
    }
}
