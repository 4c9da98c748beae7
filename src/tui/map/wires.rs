//! A wire from each known mechanism to what it works.

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::{MapPainter, signs};
use crate::grid::{Dir, Pos, line};
use crate::tui::Role;
use crate::tui::widgets::Scale;

/// More than this would be a tangle, and look still shows each.
const MOST_WIRES: usize = 8;
const BESIDE: i32 = 2;
/// How many places are tried for a wire's middle stretch, each way.
const TRIES: i32 = 24;

impl MapPainter<'_> {
    /// The cells of each, from its mechanism on. A hunted thief has no eye for them.
    pub fn wires(self) -> Vec<Vec<Pos>> {
        if self.view.is_hunted() {
            return Vec::new();
        }
        let mechanisms = self.view.mechanisms();
        let mut wires =
            Vec::from_iter(mechanisms.iter().flat_map(|it| it.targets.iter().map(|&to| (it.at, to))));
        // One that works what is beside it can wait until he is there.
        wires.retain(|&(from, to)| from.steps_to(to) > BESIDE || self.view.in_view(from));
        if wires.len() > MOST_WIRES {
            wires.sort_by_key(|(from, _)| from.distance_squared(self.view.thief.pos));
            wires.truncate(MOST_WIRES);
        }
        let mut laid = BTreeSet::new();
        let lay = |(from, to)| {
            let route = self.route(from, to, &laid);
            laid.extend(route.iter().copied());
            route
        };
        wires.into_iter().map(lay).collect()
    }

    /// It has at most two bends, and keeps to walls and away from other wires where it can.
    fn route(self, from: Pos, to: Pos, laid: &BTreeSet<Pos>) -> Vec<Pos> {
        let between = |one: i32, other: i32| {
            (one.min(other) - 1..=one.max(other) + 1)
                .step_by((one.abs_diff(other) as i32 / TRIES + 1) as usize)
        };
        let across = between(from.x, to.x).map(|x| [from, Pos::new(x, from.y), Pos::new(x, to.y), to]);
        let down = between(from.y, to.y).map(|y| [from, Pos::new(from.x, y), Pos::new(to.x, y), to]);
        let cells = |bends: [Pos; 4]| {
            let stretches = (0..3).flat_map(move |index| line(bends[index], bends[index + 1]).skip(1));
            std::iter::once(from).chain(stretches)
        };
        let memory = &self.view.memory;
        let cost = |pos: Pos| match memory.ground(&self.view.content, pos) {
            // It would seem to end there.
            _ if memory.items.contains_key(&pos) => 40,
            _ if laid.contains(&pos) || !memory.size().contains(pos) => 12,
            Some(ground) if ground.is_wall() && !ground.can_change() => 2,
            None => 3,
            Some(ground) if ground.is_ground() && !memory.lamps.contains_key(&pos) => 7,
            Some(_) => 12,
        };
        let price = |bends: &[Pos; 4]| {
            let stretches = bends.windows(2).filter(|pair| pair[0] != pair[1]).count();
            cells(*bends).map(cost).sum::<usize>() + stretches
        };
        across.chain(down).min_by_key(price).into_iter().flat_map(cells).collect()
    }

    /// It ends in an arrowhead, and passes under all but bare ground and walls.
    pub(super) fn draw_wire(self, buffer: &mut Buffer, route: &[Pos]) {
        for (index, step) in route.windows(3).enumerate() {
            let [Some(back), Some(on)] = [step[0], step[2]].map(|it| Dir::toward(step[1], it)) else {
                continue;
            };
            let (Some(place), Some(hub)) = (self.viewport.place(step[1]), self.viewport.to_screen(step[1]))
            else {
                continue;
            };
            if !self.is_background(step[1]) {
                continue;
            }
            let is_last = index + 3 == route.len();
            for at in place.positions() {
                let arm = Dir::toward(on_screen(hub), on_screen(at));
                let symbol = match arm {
                    None if is_last => signs::further(on),
                    None => joint(back, on),
                    Some(arm)
                        if (arm == back || (arm == on && !is_last)) && (at.x == hub.x || at.y == hub.y) =>
                    {
                        joint(arm, arm)
                    }
                    Some(_) => continue,
                };
                // Where there are marks, the second column says who will see the cell.
                let is_marked = self.theme.marks_cones() && self.viewport.scale == Scale::Square && at != hub;
                let is_kept = is_marked && self.view.memory.at(step[1]).is_some();
                if let Some(cell) = buffer.cell_mut(at).filter(|cell| !is_kept || cell.symbol() == " ") {
                    cell.set_style(self.theme.line_on(Role::Mechanism, cell.bg)).set_char(symbol);
                }
            }
        }
    }
}

fn on_screen(at: Position) -> Pos {
    Pos::new(at.x.into(), at.y.into())
}

/// The line that leaves a character by these two sides.
fn joint(one: Dir, other: Dir) -> char {
    let leaves = |dir| one == dir || other == dir;
    match [Dir::North, Dir::East, Dir::South, Dir::West].map(leaves) {
        [true, true, ..] => '└',
        [true, _, _, true] => '┘',
        [_, true, true, _] => '┌',
        [_, _, true, true] => '┐',
        [false, _, false, _] => '─',
        _ => '│',
    }
}
