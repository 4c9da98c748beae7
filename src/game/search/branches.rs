//! The actions that cannot be spread over a set of cells, and have to be tried one by one.

use super::layout::{Layout, STRIDES};
use super::passing::{Passing, listeners};
use super::query::{Trick, Tricks};
use crate::content::{Aim, Effect, ToolDef, movement};
use crate::fov::symmetric_line;
use crate::game::cell_set::CellSet;
use crate::game::world::World;
use crate::game::{Action, Flaming};
use crate::grid::{Area, Dir, Pos, line};

/// An action, the cell from which to try it, and the cell that it concerns.
pub struct Branch {
    pub from: Pos,
    pub action: Action,
    pub at: Pos,
    /// False for a dash that may stop short, for want of a view of the cell.
    pub is_sure: bool,
}

impl Branch {
    pub fn new(from: Pos, action: Action, at: Pos) -> Self {
        Self { from, action, at, is_sure: true }
    }
}

fn beside(cells: &CellSet, at: Pos, action: fn(Dir) -> Action) -> impl Iterator<Item = Branch> {
    let branches = Dir::ALL.into_iter().map(move |dir| Branch::new(at.step(dir.opposite()), action(dir), at));
    branches.filter(|branch| cells.contains(branch.from))
}

/// The moves from `cells` that do more than move him. `stay` and `enter` are the cells that are bent.
pub fn moves(
    world: &World,
    layout: &Layout,
    cells: &CellSet,
    stay: &CellSet,
    enter: &CellSet,
) -> Vec<Branch> {
    let mut branches: Vec<_> = cells.both(stay).map(|at| Branch::new(at, Action::Wait, at)).collect();
    let mut reached = CellSet::none(world.stage.size());
    layout.spread(cells, &mut reached);
    for at in reached.both(enter) {
        let mut ways = layout.plain.iter().zip(STRIDES);
        // A plain move leaves no trace of where it began, so one way there is as good as another.
        let way = ways.find(|&(mask, (_, offset))| mask.contains(at - offset) && cells.contains(at - offset));
        branches.extend(way.map(|(_, (dir, offset))| Branch::new(at - offset, Action::Step(dir), at)));
    }
    for &(action, ref mask) in &layout.eventful {
        let (Action::Step(dir) | Action::Dash(dir)) = action else { continue };
        branches.extend(cells.both(mask).map(|from| Branch::new(from, action, from.step(dir))));
    }
    for monster in world.crowd.all().iter().filter(|monster| monster.is_standing()) {
        if !monster.holds.is_empty() || monster.demeanour().is_harmless(world.content()) {
            branches.extend(beside(cells, monster.pose.pos, Action::Step));
        }
    }
    branches
}

/// The tricks that need no tool, but for dashes.
pub fn by_hand(world: &World, layout: &Layout, cells: &CellSet, tricks: &Tricks) -> Vec<Branch> {
    let (stage, mut branches) = (&world.stage, Vec::new());
    let mut add = |trick, at, action| {
        if tricks.allows(trick) {
            branches.extend(beside(cells, at, action));
        }
    };
    for &at in stage.lamps().keys().filter(|&&at| stage.lamp_in_the_way(at).is_some()) {
        add(Trick::Flame, at, Action::Step);
    }
    for at in layout.doors.both(&layout.not_solid) {
        add(Trick::Close, at, Action::Close);
    }
    for at in layout.fonts.iter().filter(|_| world.thief.wounds() > 0) {
        add(Trick::Drink, at, Action::Step);
    }
    let mut loads = layout.loads.clone();
    for monster in world.crowd.all() {
        if monster.is_standing() {
            add(Trick::KnockOut, monster.pose.pos, Action::KnockOut);
        } else {
            loads.set(monster.pose.pos, true);
        }
    }
    if tricks.allows(Trick::Haul) {
        for from in loads.grown(cells).iter() {
            let hauls = Dir::ALL.map(|dir| Branch::new(from, Action::Haul(dir), from.step(dir)));
            branches.extend(hauls);
        }
    }
    branches
}

/// The dashes that may end unnoticed, each with where it should land.
pub fn dashes(world: &World, passing: &Passing, cells: &CellSet) -> Vec<Branch> {
    let length = world.thief.abilities(world.content()).dash_cells;
    // He lands only where he can see, and stops short of whoever stands in the way.
    let access = |at| passing.layout.access(at).blocked_if(world.crowd.standing_at(at).is_some());
    let mut branches = Vec::new();
    for from in cells.iter() {
        for dir in Dir::ALL {
            let Some(at) = movement::dash(access, from, dir, length).last() else { continue };
            let sees = |pos| symmetric_line(world.stage.opacity(), from, pos);
            let is_seen_open = |side| !access(side).is_barrier() && sees(side);
            let has_room =
                |pos: Pos| [1, -1].into_iter().any(|turn| is_seen_open(pos.step(dir.turned(turn))));
            let is_sure =
                sees(at) && (!dir.is_diagonal() || line(from, at).all(|pos| pos == at || has_room(pos)));
            if !is_sure || !passing.watched.contains(at) || passing.stay.bent.contains(at) {
                branches.push(Branch { from, action: Action::Dash(dir), at, is_sure });
            }
        }
    }
    branches
}

/// How many steps off a tool can work.
pub fn range(world: &World, tool: &ToolDef) -> i32 {
    match tool.aim {
        Aim::Here => 0,
        Aim::Beside => 1,
        Aim::Thrown(range) => range.get().min(world.thief.sight(world.content())),
    }
}

/// The cells within reach of `cells` at which a tool might change what the monsters do, or where he can go.
pub fn targets(world: &World, layout: &Layout, cells: &CellSet, tool: &ToolDef) -> CellSet {
    let (size, content) = (world.stage.size(), world.content());
    let mut targets = CellSet::none(size);
    let standing = || world.crowd.all().iter().filter(|monster| monster.is_standing());
    for effect in &tool.effects {
        match *effect {
            Effect::Noise(loudness) => {
                for (keen, near) in listeners(world) {
                    // Each has a step to take before it hears.
                    targets |=
                        &(near.grown_by(loudness.get() + keen + 1, &layout.lets_sound) & &layout.not_solid);
                }
            }
            Effect::Douse { radius } => {
                let burning = world.stage.lamps().iter().filter(|(_, lamp)| lamp.flaming == Flaming::Burning);
                let carried = standing().filter(|it| it.light(content).is_some()).map(|it| it.pose.pos);
                for at in burning.map(|(&at, _)| at).chain(carried) {
                    targets.add_area(Area::around(at, radius.get()));
                }
            }
            Effect::Dazzle { radius, .. } | Effect::Sleep { radius, .. } => {
                for monster in standing() {
                    targets.add_area(Area::around(monster.pose.pos, radius.get()));
                }
            }
            Effect::Snatch => {
                targets.extend(world.items.keys().copied());
                targets.extend(standing().filter(|it| !it.holds.is_empty()).map(|it| it.pose.pos));
            }
            Effect::Unlock | Effect::Wedge { .. } => targets |= &layout.doors,
            // These only tell him something, and the search knows everything.
            Effect::Peer | Effect::Mark { .. } => {}
            _ => targets |= &layout.not_solid,
        }
    }
    match range(world, tool) {
        0 => targets & cells,
        reach => cells.grown_by(reach - 1, &layout.lets_sight).grown(&targets),
    }
}
