//! What undoes a vault and each defence, set in another room: far enough to cost time, and near enough to be of use.

use super::dice::Dice;
use super::landmarks::{Landmarks, Target};
use super::plan::{Plot, Role};
use super::site::{Claim, Site};
use super::vault::{Errand, Vault, WeakPoint};
use super::ways::MoveGraph;
use crate::content::script::{Consequence, Place, Script, Trigger, When};
use crate::content::{Gait, Id, Mark, Thing};
use crate::grid::{Dir, Pos};

/// The walk from a defence's door to its weak point.
const WALK: i32 = 12;
/// Weak points keep this many steps from each other, and from the start.
const SPACING: i32 = 7;

/// `porches` has one for each stamp with ways in. Gives an errand for each stamp.
pub fn place(
    site: &mut Site,
    plots: &[Plot],
    vault: &Vault,
    porches: &[Pos],
    landmarks: &mut Landmarks,
    dice: &mut Dice,
) -> (Script, Vec<Errand>) {
    let (mut script, mut shown, mut taken) = (Script::default(), Vec::new(), vec![landmarks.start]);
    let mut errands = vec![Errand::default(); vault.stamps.len()];
    for (index, stamp) in vault.stamps.iter().enumerate() {
        // The vault goes by the porch of its first defence.
        let Some(&porch) = porches.get(index.saturating_sub(1)) else { continue };
        for (name, ids) in &stamp.room.weak_points {
            let things: Vec<_> = ids.iter().filter_map(|id| Thing::named(id, site.content)).collect();
            let post = plots.iter().find(|plot| plot.role == Role::Post(index));
            let kept = post.and_then(|post| post.marked(Mark::Goal).next()).filter(|&at| site.is_vacant(at));
            let spot = kept.map(|at| (at, Dir::North));
            let Some((at, dir)) = spot.or_else(|| by_a_wall(site, plots, porch, things.len(), &taken, dice))
            else {
                continue;
            };
            errands[index].kept_at.get_or_insert(at);

            let place = Id::new(&format!("{name}{}", Vault::suffix(index)));
            let mut target = Target { goal: None, at, carrier: None };
            for (pos, &thing) in row(at, dir).zip(&things) {
                match thing {
                    Thing::Terrain(kind) => site.build(pos, kind, Claim::Drawn),
                    Thing::Light(kind) => site.lights[pos] = Some(kind),
                    Thing::Pickup(pickup) => site.put(pos, pickup),
                    Thing::Monster(kind) => {
                        let belt = site.content.monsters[kind].holds.iter();
                        target.carrier =
                            Some((kind, belt.filter_map(|id| site.content.pickup(id)).collect()));
                    }
                    Thing::Start => {}
                }
            }
            for pos in row(at, dir).take(things.len() + usize::from(kept.is_none())) {
                site.reserved[pos] = true;
            }
            let belt = target.carrier.as_ref().and_then(|(_, belt)| belt.first());
            errands[index].weak_points.extend(match things.last() {
                Some(&Thing::Pickup(pickup)) => Some(WeakPoint::Taken(pickup)),
                Some(Thing::Monster(_)) => belt.copied().map(WeakPoint::Taken),
                Some(&Thing::Terrain(kind)) if site.content.terrain[kind].movable().is_some() => {
                    row(at, dir).nth(things.len()).map(|from| WeakPoint::Pushed { from, way: dir.opposite() })
                }
                _ => Some(WeakPoint::Worked(at)),
            });
            shown.extend(target.carrier.is_none().then(|| Consequence::Reveal(place.clone())));
            script.places.insert(place, Place::cell(at));
            landmarks.goals.push(target);
            taken.push(at);
        }
    }
    script.triggers.extend((!shown.is_empty()).then(|| Trigger::once(When::Start, shown)));
    (script, errands)
}

/// Whether a way has been cut into a post just where its weak point stands.
pub fn bars_a_door(site: &Site, plot: &Plot) -> bool {
    let beside = plot.marked(Mark::Goal).flat_map(|at| Dir::CARDINAL.map(|dir| at.step(dir)));
    matches!(plot.role, Role::Post(_))
        && beside.filter(|&at| !plot.rect.contains(at)).any(|at| site.is_walkable(at))
}

/// Where a row of so many things can stand, for a weak point that has no room of its own.
fn by_a_wall(
    site: &Site,
    plots: &[Plot],
    porch: Pos,
    count: usize,
    taken: &[Pos],
    dice: &mut Dice,
) -> Option<(Pos, Dir)> {
    let is_spoken_for = |at: Pos| {
        let has_a_use = |plot: &&Plot| !matches!(plot.role, Role::Room | Role::Hall | Role::Clearing);
        plots.iter().filter(has_a_use).any(|plot| plot.rect.contains(at))
    };
    let walked = MoveGraph::of_monster(site, Gait::Walks).flood(porch);
    let flaw = |at: Pos| {
        let crowding: i32 = taken.iter().map(|other| (SPACING - other.steps_to(at)).max(0)).sum();
        (walked.steps(at).unwrap_or(0) - WALK).abs() + 3 * crowding + 20 * i32::from(is_spoken_for(at))
    };
    let spots = walked.cells.iter().filter_map(|&at| Some((at, row_from(site, at, count)?)));
    spots.min_by_key(|&(at, _)| flaw(at) + dice.between(0, 6))
}

fn row(first: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
    std::iter::successors(Some(first), move |pos| Some(pos.step(dir)))
}

/// The way out from a wall along which so many things can stand in a row, with room to stand before the last.
fn row_from(site: &Site, first: Pos, count: usize) -> Option<Dir> {
    Dir::CARDINAL.into_iter().find(|&dir| {
        site.at(first.step(dir.opposite())).is_some_and(|behind| !behind.holds_thief())
            && row(first, dir).take(count).all(|pos| site.room_to_block(pos).is_some())
            && row(first, dir).nth(count).is_some_and(|pos| site.is_vacant(pos))
    })
}
