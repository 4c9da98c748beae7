//! One turn played with the thief offstage, and what it means for every cell that he might be on.
//!
//! On most cells he would either be noticed or change nothing. The rest are `bent`: the turn might go otherwise
//! with him there, so it has to be played for each. Calling a cell bent in vain costs only time.

use std::rc::Rc;

use super::key::{Facts, leaves, noses};
use super::layout::{Layout, live_triggers};
use crate::content::script::{Condition, Consequence, GoalDef, Place, When, builtin};
use crate::content::{Goal, Id, Perk, SIGHT_RADIUS};
use crate::fov::symmetric_line;
use crate::game::cell_set::CellSet;
use crate::game::watch::Watch;
use crate::game::world::{Monster, World};
use crate::game::{ResolvedAction, Ward, bell};
use crate::grid::{Area, Pos};

/// Scent and a light in the satchel bend the night wherever he goes, though seldom enough to matter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rigour {
    /// Overlooks most of that, and so proves nothing where it does.
    Loose,
    /// Plays every move while they last.
    Strict,
}

/// The cells on which one way of ending the turn is safe, and those on which it has to be played.
pub struct Footing {
    pub safe: CellSet,
    pub bent: CellSet,
}

pub struct Passing {
    pub layout: Rc<Layout>,
    pub stay: Footing,
    /// By a plain move: after a rest, and after another move.
    pub enter: [Footing; 2],
    /// Where he would be noticed after a move.
    pub watched: CellSet,
    /// The light, if it burns him.
    pub glare: Option<CellSet>,
    /// Where a nose finds any scent, as the turn ends.
    pub smelt: Option<CellSet>,
    /// Some nose is off its post, and so may come upon an older scent.
    pub noses_roam: bool,
    /// Something was overlooked.
    pub is_loose: bool,
}

/// Plays a turn in which the thief does not move, on a world that has him offstage. Gives the world after it.
pub fn pass(
    before: &World,
    resolved: ResolvedAction,
    layout: Rc<Layout>,
    facts: &Facts,
    rigour: Rigour,
    watch: &mut Watch,
) -> (World, Passing) {
    let (mut after, size) = (before.clone(), before.stage.size());
    let none = CellSet::none(size);
    let (mut watched, mut heard) = ([none.clone(), none.clone()], [none.clone(), none.clone()]);
    let mut glare = None;
    let outcome = after.play_observed(resolved, &mut |world| {
        glare = (world.thief.endurance(world.content()) > 0).then(|| watch.light(world));
        let moving = watch.watched(world, true);
        let minds_motion = facts.minds_motion || world.thief.has(world.content(), Perk::Stillness);
        watched = [if minds_motion { watch.watched(world, false) } else { moving.clone() }, moving];
        heard = footfalls_heard(world, &layout);
    });
    let [watched_still, watched] = watched;

    let (content, thief) = (before.content(), &before.thief);
    let leaves_scent = facts.has_noses && !thief.has(content, Perk::Scentless);
    let glows = thief.glow(content).is_some();
    let is_loose = leaves_scent || (glows && !before.evidence.is_empty());
    let is_all_bent = (is_loose && rigour == Rigour::Strict)
        || (glows && facts.has_moths)
        || (facts.smells_blood && thief.endurance(content) > 0)
        || thief.vantage.is_some()
        || before.crowd.all().iter().any(|monster| monster.ward == Some(Ward::Following))
        || is_looked_for(before, &after)
        || after.has_escaped();
    let bent = if is_all_bent { CellSet::all(size) } else { bent_cells(before, &after, &layout) };
    // What he takes may change how he looks, and leaving comes before anybody sees.
    let mut decisive = CellSet::of(size, before.items.keys().copied());
    if is_all_bent || [before, &after].iter().any(|world| may_leave_soon(world)) {
        decisive |= &layout.exits;
    }
    let room = if outcome.ending.is_none() { &layout.not_solid } else { &none };
    let footing = |watched: &CellSet, bent: CellSet| {
        let bent = (bent - watched) | &decisive;
        Footing { safe: room - watched - &bent, bent }
    };

    let used = &bent | &layout.usable;
    let standing = before.crowd.all().iter().filter(|monster| monster.is_standing());
    let taken = CellSet::of(size, standing.map(|monster| monster.pose.pos));
    let enter = heard.map(|heard| {
        let Footing { safe, bent } = footing(&watched, heard | &bent);
        Footing { safe: safe - &taken, bent: bent - &taken }
    });
    let stay = footing(&watched_still, used);
    let smelt = (leaves_scent && facts.minds_scent && !is_all_bent).then(|| smelt(&after));
    let is_settled = |it: &Monster| it.beat.patrol.is_empty() && it.next == it.beat.post;
    let noses_roam = smelt.is_some() && !noses(&after).all(|(it, _)| is_settled(it));
    let is_loose = is_loose && !is_all_bent;
    (after, Passing { layout, stay, enter, watched, glare, smelt, noses_roam, is_loose })
}

/// Whether every goal is met but those that a step onto the exit could meet.
fn may_leave_soon(world: &World) -> bool {
    let is_at_hand = |goal: &Goal| world.thief.has_done(goal) || matches!(goal, Goal::Reach(_));
    world.briefing.objective.iter().all(is_at_hand)
}

/// The cells from which a step might be heard: after a rest, and after another step.
fn footfalls_heard(world: &World, layout: &Layout) -> [CellSet; 2] {
    let content = world.content();
    let mut heard = [(); 2].map(|()| CellSet::none(world.stage.size()));
    if world.thief.is_thunder_on(content, world.turn()) {
        return heard;
    }
    let loudest = layout.loud.iter().flatten().map(|&(level, _)| level).max().unwrap_or(0);
    for (keen, mut near) in listeners(world) {
        for steps in 1..=loudest + keen {
            near = near.grown(&layout.lets_sound);
            for (heard, loud) in heard.iter_mut().zip(&layout.loud) {
                for (_, ground) in loud.iter().filter(|(level, _)| level + keen == steps) {
                    *heard |= &(&near & ground);
                }
            }
        }
    }
    heard
}

/// Where those who can hear stand, by the keenness of their ears.
pub fn listeners(world: &World) -> Vec<(i32, CellSet)> {
    let mut groups: Vec<(i32, CellSet)> = Vec::new();
    for monster in world.crowd.all().iter().filter(|monster| monster.is_standing()) {
        let Some(keen) = world.content().monsters[monster.kind].keenness() else { continue };
        match groups.iter_mut().find(|(own, _)| *own == keen) {
            Some((_, cells)) => cells.set(monster.pose.pos, true),
            None => groups.push((keen, CellSet::of(world.stage.size(), [monster.pose.pos]))),
        }
    }
    groups
}

/// Whether a trigger has just run that starts from where the thief is.
fn is_looked_for(before: &World, after: &World) -> bool {
    let now = after.turn();
    let fired = after.script.fired.iter().filter(|&(_, &turn)| turn == now);
    let ran = fired.chain(before.script.pending.iter().filter(|&(_, &turn)| turn <= now));
    ran.flat_map(|(&index, _)| &after.script.script.written.triggers[index].then).any(|it| match it {
        Consequence::Rouse(_) => true,
        Consequence::Noise(spot, _) => spot.as_str() == builtin::THIEF,
        _ => false,
    })
}

fn bent_cells(before: &World, after: &World, layout: &Layout) -> CellSet {
    let (content, size) = (before.content(), before.stage.size());
    // Nothing shuts or is built on him.
    let mut bent = CellSet::none(size);
    if !before.stage.shares_ground_with(&after.stage) {
        bent.extend(before.stage.terrain().differences(after.stage.terrain()));
    }
    for monster in before.crowd.all() {
        let at = monster.pose.pos;
        // He would keep a body down or a door open, or stand in a bystander's way.
        bent.extend((!monster.is_standing() || layout.doors.contains(at)).then_some(at));
        if monster.demeanour().is_harmless(content) {
            bent.set(monster.next.pos, true);
        }
        if monster.ward.is_some() {
            bent.add_area(Area::around(monster.next.pos, 1));
        }
    }
    for newcomer in &after.crowd.all()[before.crowd.all().len()..] {
        let near = Area::around(newcomer.pose.pos, SIGHT_RADIUS).positions();
        bent.extend(near.filter(|&at| bell::is_too_near(after.stage.opacity(), at, newcomer.pose.pos)));
    }

    let area = |place: &Id| after.place(place).into_iter().flat_map(Place::positions);
    for goal in before.briefing.goals().filter(|goal| !before.thief.has_done(goal)) {
        if let Goal::Reach(place) = goal {
            bent.extend(area(place));
        }
    }
    let now = Some(after.turn());
    for (index, trigger) in live_triggers(before) {
        let was_woken = after.script.fired.get(&index).copied() == now
            || after.script.unmet.get(&index).map(|&(turn, _)| turn) == now;
        let awaited = if let When::If(condition) = &trigger.when { Some(condition) } else { None };
        for condition in
            awaited.into_iter().chain(trigger.given.iter().filter(|_| was_woken)).flat_map(leaves)
        {
            match condition {
                Condition::In(name, place) if name.as_str() == builtin::THIEF => bent.extend(area(place)),
                Condition::Weighed(place) | Condition::Done(GoalDef::Reach(place)) => {
                    bent.extend(area(place))
                }
                Condition::Near(name, steps) => {
                    let reach = steps.get().min(size.width().max(size.height()));
                    for (_, monster) in after.named(name) {
                        bent.add_area(Area::around(monster.pose.pos, reach));
                    }
                }
                _ => {}
            }
        }
    }
    bent
}

fn smelt(world: &World) -> CellSet {
    let mut smelt = CellSet::none(world.stage.size());
    for (monster, range) in noses(world).filter(|(monster, _)| monster.stance().is_conscious()) {
        let here = monster.pose.pos;
        let is_smelt =
            |&at: &Pos| here.is_within(at, range) && symmetric_line(world.stage.opacity(), here, at);
        smelt.extend(Area::around(here, range).positions().filter(is_smelt));
    }
    smelt
}
