//! Guesses at where the monsters that a bot has seen will be over the next few turns.

use std::collections::BTreeMap;

use crate::content::{Content, Habit, part};
use crate::game::{Demeanour, PlayerView, Pose, Stance, Tag};
use crate::grid::{Dir, Pos};

/// How many turns ahead a bot thinks.
pub const HORIZON: usize = 5;
/// A walker out of sight for longer than this could be anywhere.
const FORGET_AFTER: i32 = 8;
/// One that has stood this long is taken to have a post.
const SETTLED: i32 = 4;

#[derive(Clone, Copy)]
struct Seen {
    turn: i32,
    next: Pose,
    demeanour: Demeanour,
    belief: Option<Pos>,
    lantern: Option<i32>,
    /// Turns in a row that it has been seen not to step.
    still_for: i32,
}

pub struct Rival {
    pub demeanour: Demeanour,
    /// Its pose after each coming turn.
    pub poses: [Pose; HORIZON],
    /// The radius of the light that it carries.
    pub lantern: Option<i32>,
    pub in_view: bool,
    pub settled: bool,
}

#[derive(Default)]
pub struct Rivals(BTreeMap<Tag, Seen>);

impl Rivals {
    pub fn update(&mut self, view: &PlayerView) {
        let turn = view.tally.turns;
        for monster in &view.monsters {
            let before = self.0.get(&monster.tag).filter(|seen| seen.next.pos == monster.next.pos);
            let seen = Seen {
                turn,
                next: monster.next,
                demeanour: monster.demeanour,
                belief: monster.belief,
                lantern: monster.light.map(|light| view.content.lights[light].radius.get()),
                still_for: before
                    .filter(|_| monster.next.pos == monster.pose.pos)
                    .map_or(0, |seen| seen.still_for + 1),
            };
            self.0.insert(monster.tag, seen);
        }
        self.0.retain(|_, seen| {
            let at_its_post = seen.still_for >= SETTLED
                && seen.demeanour.stance == Stance::Calm
                && !view.in_view(seen.next.pos);
            turn - seen.turn <= FORGET_AFTER || at_its_post
        });
    }

    /// Those who could matter to the thief within the horizon.
    pub fn near(&self, view: &PlayerView) -> Vec<Rival> {
        let now = view.tally.turns;
        let close = |seen: &&Seen| {
            seen.demeanour.stance != Stance::Out && seen.next.pos.steps_to(view.thief.pos) <= 15
        };
        let foresee = |(tag, seen): (&Tag, &Seen)| {
            let since = if seen.still_for >= SETTLED { 0 } else { now - seen.turn };
            let mut turn = now + 1 - since;
            let onward = |pose: &Pose| {
                turn += 1;
                Some(onward(view, *tag, seen, *pose, turn))
            };
            let mut poses = std::iter::successors(Some(seen.next), onward).skip(since as usize);
            Rival {
                demeanour: seen.demeanour,
                poses: std::array::from_fn(|_| poses.next().unwrap_or(seen.next)),
                lantern: seen.lantern,
                in_view: seen.turn == now,
                settled: seen.still_for >= SETTLED,
            }
        };
        self.0.iter().filter(|(_, seen)| close(seen)).map(foresee).collect()
    }
}

/// Its likely pose after the turn of this number, from its pose after the one before.
fn onward(view: &PlayerView, tag: Tag, seen: &Seen, pose: Pose, turn: i32) -> Pose {
    let content: &Content = &view.content;
    let def = &content.monsters[seen.demeanour.kind];
    let can_enter = |dir: &Dir| {
        view.memory.ground(content, pose.pos.step(*dir)).is_none_or(|ground| ground.admits(def.gait))
    };
    let go = |dir: Dir| Pose { pos: pose.pos.step(dir), facing: dir };
    let veering =
        |ahead: Dir| [0, 1, -1, 2, -2].map(|eighths| ahead.turned(eighths)).into_iter().filter(can_enter);

    let aim = if seen.demeanour.contact { Some(view.thief.pos) } else { seen.belief };
    if let Some(aim) = aim
        .filter(|_| if seen.demeanour.stance.is_alarmed() { def.gives_chase() } else { def.goes_to_look() })
    {
        let toward = Dir::toward(pose.pos, aim).and_then(|ahead| veering(ahead).next());
        return toward.map_or(Pose { facing: pose.facing.turned(2), ..pose }, go);
    }
    if let Some(period) = part!(def.habits, Habit::Sweeps(period) => period.get()) {
        return Pose { facing: pose.facing.turned(i32::from(turn % period == 0)), ..pose };
    }
    if seen.still_for > 0 {
        return pose;
    }
    let round = view.memory.known_monster(tag).map(|known| &known.patrol);
    let on_its_round = |dir: &Dir| round.is_some_and(|round| round.contains(&pose.pos.step(*dir)));
    veering(pose.facing).find(on_its_round).or_else(|| veering(pose.facing).next()).map_or(pose, go)
}
