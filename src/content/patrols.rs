//! Whether each monster can walk its round.

use super::reach::{obstacles, squeezes};
use super::{Blueprint, Content, Finding, Gait, Severity, Subject};
use crate::grid::{Dir, Grid, Pos};

/// The parts of a map that one gait cannot pass between, numbered as they are first asked about.
struct Regions {
    gait: Gait,
    numbers: Grid<u16>,
    count: u16,
}

impl Regions {
    const BARRED: u16 = u16::MAX;
    const UNNUMBERED: u16 = 0;

    fn new(gait: Gait, blueprint: &Blueprint, content: &Content) -> Self {
        let number = |admits| if admits { Self::UNNUMBERED } else { Self::BARRED };
        let by_kind: Vec<u16> = content.terrain.iter().map(|(_, def)| number(def.admits(gait))).collect();
        let mut numbers =
            Grid::from_fn(blueprint.terrain.size(), |at| by_kind[blueprint.terrain[at].index()]);
        obstacles(blueprint, content).for_each(|at| numbers[at] = Self::BARRED);
        Self { gait, numbers, count: 0 }
    }

    fn around(&mut self, post: Pos, blueprint: &Blueprint, content: &Content) -> u16 {
        if self.numbers[post] == Self::UNNUMBERED {
            self.count += 1;
            self.numbers[post] = self.count;
            let mut stack = vec![post];
            while let Some(from) = stack.pop() {
                for dir in Dir::ALL {
                    let to = from.step(dir);
                    if self.numbers.get(to) == Some(&Self::UNNUMBERED)
                        && !squeezes(&blueprint.terrain, content, from, dir)
                    {
                        self.numbers[to] = self.count;
                        stack.push(to);
                    }
                }
            }
        }
        self.numbers[post]
    }
}

pub(super) fn unwalkable_patrols(blueprint: &Blueprint, content: &Content) -> Vec<Finding> {
    let mut by_gait: Vec<Regions> = Vec::new();
    let mut findings = Vec::new();
    for (number, monster) in blueprint.monsters.iter().enumerate().filter(|(_, m)| !m.patrol.is_empty()) {
        let def = &content.monsters[monster.kind];
        let (name, post) = (&def.id, monster.at);
        let refuse = |index, message| {
            Finding::new(Severity::Error, Subject::Waypoint { monster: number, index }, message)
        };
        if def.gait == Gait::Rooted {
            findings.push(refuse(0, format!("the {name} never leaves its cell, so it cannot patrol")));
            continue;
        }
        let known = by_gait.iter().position(|regions| regions.gait == def.gait).unwrap_or_else(|| {
            by_gait.push(Regions::new(def.gait, blueprint, content));
            by_gait.len() - 1
        });
        let regions = &mut by_gait[known];
        let home = regions.around(post, blueprint, content);
        // The first few say all that there is to say of one round.
        let astray =
            monster.patrol.iter().enumerate().filter(|(_, at)| regions.numbers[**at] != home).take(8);
        findings.extend(astray.map(|(index, &at)| {
            let terrain = &content.terrain[blueprint.terrain[at]];
            if !terrain.admits(def.gait) {
                refuse(index, format!("the {name} cannot patrol to {at}, which is in the {}", terrain.id))
            } else if regions.numbers[at] == Regions::BARRED {
                refuse(
                    index,
                    format!("the {name} cannot patrol to {at}, where a light or a rooted monster stands"),
                )
            } else {
                refuse(index, format!("the {name} has no way from {post} to {at}")).help(match def.gait {
                    Gait::Walks => {
                        "no monster unlocks a door, raises a gate, vaults, or slips between two corners"
                    }
                    _ => "it cannot open doors",
                })
            }
        }));
    }
    findings
}
