//! Whether a map has more than one way to its goal, worked out apart from the generator's own floods.

use std::collections::VecDeque;

use duskwalk::content::{Blueprint, Content, Gait, Passage, is_crack, parse_map};
use duskwalk::grid::{Dir, Grid, Pos};

/// Every way must end at the start and at the goal, so a guard this near to either is not counted.
const DOORSTEP: i32 = 3;

struct Walker<'a> {
    map: &'a Blueprint,
    content: &'a Content,
    /// With no key, lever or tool.
    open: Grid<bool>,
}

impl<'a> Walker<'a> {
    fn new(map: &'a Blueprint, content: &'a Content) -> Self {
        let mut open = Grid::from_fn(map.terrain.size(), |at| {
            let terrain = &content.terrain[map.terrain[at]];
            terrain.holds_thief() || terrain.opens().is_some()
        });
        for light in map.lights.iter().filter(|light| content.lights[light.kind].blocks_the_way()) {
            open[light.at] = false;
        }
        for monster in
            map.monsters.iter().filter(|monster| content.monsters[monster.kind].gait == Gait::Rooted)
        {
            open[monster.at] = false;
        }
        Self { map, content, open }
    }

    fn step(&self, from: Pos, dir: Dir) -> Option<Pos> {
        let terrain = |at| self.map.terrain.get(at).map(|&kind| &self.content.terrain[kind]);
        let vaults = !dir.is_diagonal() && terrain(from.step(dir))?.passage == Passage::Vault;
        let to = if vaults { from.step(dir).step(dir) } else { from.step(dir) };
        let squeezes = || is_crack(from, to, |at| terrain(at).is_none_or(|side| side.is_barrier()));
        (*self.open.get(to)? && (vaults || !squeezes())).then_some(to)
    }

    /// The shortest way, from its end back to its beginning.
    fn way(&self, from: Pos, ends: impl Fn(Pos) -> bool, barred: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let mut came_from = Grid::filled(self.open.size(), None);
        let mut frontier = VecDeque::from([from]);
        while let Some(at) = frontier.pop_front() {
            if ends(at) {
                return Some(std::iter::successors(Some(at), |&at| came_from[at]).collect());
            }
            for to in Dir::ALL.into_iter().filter_map(|dir| self.step(at, dir)) {
                if to != from && came_from[to].is_none() && !barred(to) {
                    came_from[to] = Some(at);
                    frontier.push_back(to);
                }
            }
        }
        None
    }
}

/// A cell from which one guard could reach every way from the start to the goal.
pub fn bottleneck(map: &Blueprint, content: &Content, start: Pos, goal: Pos) -> Option<Pos> {
    let walker = Walker::new(map, content);
    let Some(way) = walker.way(start, |at| at.steps_to(goal) <= 1, |_| false) else { return Some(start) };
    let is_a_bottleneck = |&guard: &Pos| {
        let barred = |at: Pos| at.steps_to(guard) <= 1;
        let (after, before) = (way.iter().position(|&at| barred(at)), way.iter().rposition(|&at| barred(at)));
        let (onward, from) = (&way[..after.unwrap()], way[before.unwrap() + 1]);
        walker.way(from, |at| at.steps_to(goal) <= 1 || onward.last() == Some(&at), barred).is_none()
    };
    way.iter()
        .copied()
        .filter(|at| at.steps_to(start).min(at.steps_to(goal)) > DOORSTEP)
        .find(is_a_bottleneck)
}

fn bottleneck_in(rows: [&str; 7]) -> Option<Pos> {
    let content = Content::shipped();
    let map = parse_map("picture", &format!("(rows: {rows:?}, objective: [PullLever])"), &content).unwrap();
    bottleneck(&map, &content, map.start.unwrap(), Pos::new(12, 1))
}

#[test]
fn one_door_is_a_bottleneck_until_a_window_is_put_in_further_along() {
    let mut rows = [
        "......#......",
        "@.....+...../",
        "......#......",
        "......#......",
        "......#......",
        "......#......",
        "......#......",
    ];
    assert!(bottleneck_in(rows).is_some_and(|at| at.steps_to(Pos::new(6, 1)) <= 1));
    rows[2] = "......+......";
    assert!(bottleneck_in(rows).is_some(), "one guard can bar two doors side by side");
    rows[5] = "......=......";
    assert_eq!(bottleneck_in(rows), None);
}
