//! An empty house: a chain of small rooms from the start to the loot and the way out.

use super::parts::{Dice, PARTS};
use crate::content::{Blueprint, Content, Goal, Perk, Pickup, Puzzle};
use crate::grid::{Area, Dir, Grid, Pos, Size};

#[derive(Clone)]
pub struct Building {
    pub map: Blueprint,
    pub rooms: Vec<Area>,
    /// The cells that every way passes: the doorways, the loot and the exit, in the order of passing.
    pub chokes: Vec<Pos>,
}

/// Where the walls stand along one side, for rooms of these sizes.
fn walls(rooms: i32, least: i32, most: i32, dice: &mut Dice) -> Vec<i32> {
    let mut walls = vec![0];
    for room in 0..rooms as usize {
        walls.push(walls[room] + 1 + dice.roll(least, most));
    }
    walls
}

impl Building {
    pub fn new(grade: u8, is_cramped: bool, content: &Content, dice: &mut Dice) -> Option<Self> {
        let (columns, rows) = match grade {
            1 => (2, 1),
            2 => (dice.roll(2, 3), 1),
            3 if dice.percent(50) => (3, 1),
            3 => (2, 2),
            _ if is_cramped => (2, 2),
            _ => (3, 2),
        };
        let xs = if columns == 2 { walls(2, 6, 8, dice) } else { walls(3, 4, 6, dice) };
        // Eleven rows are drawn large in a window of thirty.
        let ys = if rows == 1 { walls(1, 5, 7, dice) } else { walls(2, 4, 4, dice) };
        let size = Size::new(xs[columns as usize] + 1, ys[rows as usize] + 1);
        let [ground, wall, grating, exit] =
            [&PARTS.ground, &PARTS.wall, &PARTS.grating, &PARTS.exit].map(|id| content.terrain.find(id));
        let mut terrain = Grid::filled(size, wall?);

        let is_flipped = rows > 1 && dice.percent(50);
        let mut rooms = Vec::new();
        for row in 0..rows as usize {
            let y = if is_flipped { rows as usize - 1 - row } else { row };
            for column in 0..columns as usize {
                let x = if row % 2 == 1 { columns as usize - 1 - column } else { column };
                rooms.push(Area::spanning(
                    Pos::new(xs[x] + 1, ys[y] + 1),
                    Pos::new(xs[x + 1] - 1, ys[y + 1] - 1),
                ));
            }
        }
        for at in rooms.iter().flat_map(|room| room.positions()) {
            terrain[at] = ground?;
        }
        let mut chokes = Vec::new();
        for (index, one) in rooms.iter().enumerate() {
            for (apart, other) in rooms[index + 1..].iter().enumerate() {
                let joins = |&at: &Pos| {
                    Dir::CARDINAL
                        .iter()
                        .any(|&dir| one.contains(at.step(dir)) && other.contains(at.step(dir.opposite())))
                };
                let shared: Vec<Pos> = one.grown(1).positions().filter(joins).collect();
                let Some(&opening) = dice.pick(&shared) else { continue };
                if apart == 0 {
                    terrain[opening] = ground?;
                    chokes.push(opening);
                }
                let window = dice.pick(shared.iter().filter(|at| at.steps_to(opening) > 1));
                if let Some(&at) = window.filter(|_| dice.percent(if apart == 0 { 40 } else { 70 })) {
                    terrain[at] = grating?;
                }
            }
        }

        // The loot is in the last room, with the way out beside it or back at the start, or in the last but one.
        let last = rooms.len() - 1;
        let (loot_room, exit_room) = match dice.roll(1, 3) {
            1 if grade == 1 => (last, 0),
            2 if last > 1 => (last - 1, last),
            _ => (last, last),
        };
        let mut far_cell = |room: Area, chokes: &[Pos]| {
            let distance = |at: &Pos| chokes.iter().map(|choke| choke.steps_to(*at)).min().unwrap_or(0);
            let furthest = room.positions().map(|at| distance(&at)).max()?;
            dice.pick(room.positions().filter(|at| distance(at) >= (furthest - 1).max(2)))
        };
        let start = far_cell(rooms[0], &chokes)?;
        let loot = far_cell(rooms[loot_room], &chokes)?;
        chokes.insert(loot_room, loot);
        let way_out = if exit_room == 0 {
            dice.pick(start.neighbours().filter(|&at| rooms[0].contains(at)))?
        } else {
            far_cell(rooms[exit_room], &chokes)?
        };
        terrain[way_out] = exit?;
        chokes.extend((exit_room != 0).then_some(way_out));

        let item = content.items.find(dice.pick(&PARTS.loot)?)?;
        let name = format!("The {} {}", dice.pick(&PARTS.owners)?, dice.pick(&PARTS.places)?);
        let map = Blueprint {
            name: name.into(),
            start: Some(start),
            items: vec![(loot, Pickup::Item(item))],
            objective: vec![Goal::Take(item)],
            kit: Some(Vec::new()),
            perks: vec![Perk::NoDash, Perk::NoStrikes],
            bell: Some(0),
            puzzle: Some(Puzzle::default()),
            ..Blueprint::bare(terrain)
        };
        let mut building = Self { map, rooms, chokes };
        for room in building.rooms.clone() {
            for _ in 0..dice.roll(1, room.size.area() as i32 / 12 + 1) {
                let is_clear = |&at: &Pos| {
                    building.is_free(at, content) && building.chokes.iter().all(|it| it.steps_to(at) > 1)
                };
                if let Some(at) = dice.pick(room.positions().filter(is_clear)) {
                    building.map.terrain[at] = content.terrain.find(dice.pick(&PARTS.furniture)?)?;
                }
            }
        }
        Some(building)
    }

    /// Whether a cell is bare floor that nothing depends on.
    pub fn is_free(&self, at: Pos, content: &Content) -> bool {
        let map = &self.map;
        map.terrain.get(at).is_some_and(|&kind| content.terrain[kind].id == PARTS.ground)
            && map.start != Some(at)
            && !self.chokes.contains(&at)
            && map.lights.iter().all(|light| light.at != at)
            && map.monsters.iter().all(|monster| monster.at != at && !monster.patrol.contains(&at))
    }

    pub fn free_cells(&self, content: &Content) -> impl Iterator<Item = Pos> {
        self.map.terrain.size().positions().filter(move |&at| self.is_free(at, content))
    }

    pub fn is_by_a_wall(&self, at: Pos, content: &Content) -> bool {
        let is_wall = |at| self.map.terrain.get(at).is_some_and(|&kind| content.terrain[kind].is_wall());
        Dir::CARDINAL.iter().any(|&dir| is_wall(at.step(dir)))
    }
}
