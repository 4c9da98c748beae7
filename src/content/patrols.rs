//! Whether each monster can walk its round.

use super::reach::obstacles;
use super::{Access, Blueprint, Content, Finding, Gait, Severity, Subject, movement};
use crate::grid::{Dir, Flood, Grid, Pos};

/// The parts of a map that one gait cannot pass between, numbered as they are first asked about.
struct Regions {
    gait: Gait,
    cells: Grid<Access>,
    flood: Flood,
    numbers: Grid<u16>,
    count: u16,
}

impl Regions {
    fn new(gait: Gait, blueprint: &Blueprint, content: &Content) -> Self {
        let size = blueprint.terrain.size();
        let by_kind: Vec<_> = content.terrain.iter().map(|(_, def)| Access::for_monster(gait, def)).collect();
        let mut cells = Grid::from_fn(size, |at| by_kind[blueprint.terrain[at].index()]);
        obstacles(blueprint, content).for_each(|at| cells[at] = cells[at].blocked_if(true));
        Self { gait, cells, flood: Flood::new(size), numbers: Grid::filled(size, 0), count: 0 }
    }

    fn around(&mut self, post: Pos) -> u16 {
        let earlier = self.flood.cells.len();
        if self.flood.reach(post, 0) {
            let access = |at| self.cells.get(at).copied().unwrap_or(Access::Barrier);
            self.flood.spread(i32::MAX, |from| {
                Dir::ALL.into_iter().filter_map(move |dir| movement::step(access, from, dir))
            });
            self.count += 1;
            self.flood.cells[earlier..].iter().for_each(|&at| self.numbers[at] = self.count);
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
        let home = regions.around(post);
        // The first few say all that there is to say of one round.
        let astray =
            monster.patrol.iter().enumerate().filter(|(_, at)| regions.numbers[**at] != home).take(8);
        findings.extend(astray.map(|(index, &at)| {
            let terrain = &content.terrain[blueprint.terrain[at]];
            if !terrain.admits(def.gait) {
                refuse(index, format!("the {name} cannot patrol to {at}, which is in the {}", terrain.id))
            } else if !regions.cells[at].can_enter() {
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
