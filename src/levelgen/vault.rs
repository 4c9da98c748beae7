//! The vault and the defences that lead to it. They are laid out first and built whole, and the rest of the floor
//! goes round them, so what is proved of a defence alone still holds there.

use std::iter::repeat_n;

use super::dice::Dice;
use super::heist::Heist;
use super::site::{Claim, Site};
use super::stamp::{Stamp, Tile};
use super::trails::Digger;
use super::ways::MoveGraph;
use crate::content::script::builtin;
use crate::content::{Fittings, Gait, Id, Mark, Pickup, Piece, PlacedMonster, Repose, Thing};
use crate::grid::{Area, Dir, Flood, Pos, Size};

/// From a stamp's wall to the floor's, unless they are the same: room for a passage two cells wide.
const NARROWEST_MARGIN: i32 = 3;
/// The same for a margin that can hold rooms.
const ROOMY_MARGIN: i32 = 6;
/// How many arrangements are tried before the floor is made larger.
const TRIES: usize = 40;
/// From the middle of the room behind a back door to its walls.
const BACK_ROOM_RADIUS: i32 = 3;

pub struct Vault<'a> {
    /// The room with the goal first, and then its defences.
    pub stamps: Vec<Stamp<'a>>,
    pub back_room: Option<BackRoom>,
    pub heart: Pos,
    pub target: Thing,
}

/// The place kept for the exit, against a side of the vault that has no defence.
#[derive(Clone, Copy)]
pub struct BackRoom {
    pub door: Pos,
    outward: Dir,
}

impl BackRoom {
    pub fn porch(self) -> Pos {
        self.door.step(self.outward)
    }

    /// With its walls.
    pub fn area(self) -> Area {
        Area::around((0..BACK_ROOM_RADIUS).fold(self.door, |at, _| at.step(self.outward)), BACK_ROOM_RADIUS)
    }
}

/// One way to the goal.
#[derive(Clone, Debug)]
pub struct Approach {
    pub room: Id,
    pub area: Area,
    /// Its door into the vault.
    pub door: Pos,
    pub errand: Errand,
}

/// What must be done elsewhere to undo a defence, or a vault.
#[derive(Clone, Debug, Default)]
pub struct Errand {
    pub weak_points: Vec<WeakPoint>,
    /// Where the first of those is.
    pub kept_at: Option<Pos>,
}

/// What the thief does with a weak point.
#[derive(Clone, Copy, Debug)]
pub enum WeakPoint {
    /// Walks into it.
    Worked(Pos),
    /// Stands at `from`, and pushes a load toward it.
    Pushed { from: Pos, way: Dir },
    /// Takes it, from the ground or a belt.
    Taken(Pickup),
}

impl<'a> Vault<'a> {
    /// Gives the size of the floor too, which is larger than was asked only if nothing fits, even with no back room.
    pub fn lay_out(heist: &Heist<'a>, mut size: Size, dice: &mut Dice) -> (Self, Size) {
        loop {
            let with_a_back_room = repeat_n(true, TRIES * usize::from(heist.wants_a_back_room));
            for has_a_back_room in with_a_back_room.chain(repeat_n(false, TRIES)) {
                let (stamps, back_room) = arrange(heist, dice);
                let back_room = back_room.filter(|_| has_a_back_room);
                if let Some(offset) = find_room(&stamps, back_room, size, dice) {
                    let stamps: Vec<_> = stamps.iter().map(|stamp| stamp.moved_by(offset)).collect();
                    let back_room = back_room.map(|it| BackRoom { door: it.door + offset, ..it });
                    let heart = stamps[0].heart(dice.between(0, 59) as usize);
                    return (Self { stamps, back_room, heart, target: heist.target }, size);
                }
            }
            size = Size::new(size.width() + ROOMY_MARGIN, size.height() + ROOMY_MARGIN);
        }
    }

    pub fn areas(&self) -> Vec<Area> {
        self.stamps.iter().map(Stamp::area).collect()
    }

    pub fn defences(&self) -> &[Stamp<'a>] {
        &self.stamps[1..]
    }

    pub fn approaches(&self) -> Vec<Approach> {
        let approach = |stamp: &Stamp| Approach {
            room: stamp.room.id.clone(),
            area: stamp.area(),
            door: stamp.cell(Pos::new(stamp.room.rows.glyphs().size().width() / 2, 0)),
            errand: Errand::default(),
        };
        self.defences().iter().map(approach).collect()
    }

    /// What keeps the names in one of its stamps apart from those in the others.
    pub fn suffix(index: usize) -> String {
        format!(" v{index}")
    }

    /// Builds it with every way in walled up, so that nothing else counts on passing through.
    pub fn build(&self, site: &mut Site) -> Fittings {
        let (content, doors) = (site.content, self.approaches());
        let mut all = Fittings::default();
        for (index, stamp) in self.stamps.iter().enumerate().rev() {
            for Tile { at, terrain, piece } in stamp.tiles(content, site.ground) {
                if index == 0 && doors.iter().any(|approach| approach.door == at) {
                    continue;
                }
                let is_shut = piece == Piece::Mark(Mark::Start) && is_on_the_rim(stamp.area(), at);
                let is_a_leak = is_on_the_rim(site.area(), at) && !content.terrain[terrain].is_wall();
                site.terrain[at] = if is_shut || is_a_leak { site.wall } else { terrain };
                (site.claims[at], site.reserved[at]) = (Claim::Edge, true);
                match piece {
                    Piece::Light(kind) => site.lights[at] = Some(kind),
                    Piece::Pickup(pickup) => site.put(at, pickup),
                    _ => {}
                }
            }
            let fittings = stamp.fittings(content, &Self::suffix(index));
            for monster in &fittings.monsters {
                site.rooted[monster.at] |= content.monsters[monster.kind].gait == Gait::Rooted;
            }
            all.append(fittings);
        }
        match self.target {
            Thing::Terrain(kind) => site.terrain[self.heart] = kind,
            Thing::Light(kind) => site.lights[self.heart] = Some(kind),
            Thing::Pickup(pickup) => site.put(self.heart, pickup),
            Thing::Monster(kind) => all.monsters.push(PlacedMonster {
                kind,
                name: Some(Id::new(builtin::GOAL)),
                at: self.heart,
                facing: Dir::South,
                patrol: Vec::new(),
                holds: None,
                state: Repose::Awake,
            }),
            Thing::Start => {}
        }
        all
    }

    /// Rebuilds the walls beside a cell in the vault's own stone, so that a climber cannot drop onto it.
    pub fn wall_in(&self, site: &mut Site, at: Pos) {
        let stone = site.terrain[self.stamps[0].area().corner];
        let content = site.content;
        let is_masonry = |kind| content.terrain[kind].is_wall() && !content.terrain[kind].can_change();
        for beside in Dir::CARDINAL.map(|dir| at.step(dir)) {
            if site.terrain.get(beside).is_some_and(|&kind| is_masonry(kind) && is_masonry(stone)) {
                site.terrain[beside] = stone;
            }
        }
    }

    /// Opens each way in that gives onto the floor, digging to one where none does. Gives a porch for each stamp
    /// that has ways in. `from` is any cell of the floor that guards walk.
    pub fn open(&self, site: &mut Site, from: Pos, dice: &mut Dice) -> Vec<Pos> {
        let walked = MoveGraph::of_monster(site, Gait::Walks).flood(from);
        let mut porches = Vec::new();
        for stamp in &self.stamps {
            let mut ways: Vec<_> = stamp.entrances().filter(|&(_, porch)| site.is_buildable(porch)).collect();
            let is_ready = |site: &Site, porch: Pos| {
                !site.is(porch, Claim::Wall)
                    && Dir::CARDINAL.iter().any(|&dir| walked.reaches(porch.step(dir)))
                    && !site.reserved[porch]
            };
            if ways.iter().any(|&(_, porch)| is_ready(site, porch)) {
                ways.retain(|&(_, porch)| is_ready(site, porch));
            } else if let Some(&(_, porch)) = ways.first() {
                ways.truncate(1);
                let nearest = walked.cells.iter().copied().min_by_key(|at| at.distance_squared(porch));
                Digger::new(site, dice).dig(site, porch, nearest.unwrap_or(from), dice);
            }
            for &(door, porch) in &ways {
                site.terrain[door] =
                    dice.draw(&site.def.palette.doors).map_or(site.ground, |id| site.kind(id));
                clear_porch(site, porch);
            }
            porches.extend(ways.first().map(|&(_, porch)| porch));
        }
        if let Some((room, door)) = self.back_room.zip(site.def.back_door.as_ref()) {
            site.terrain[room.door] = site.kind(&door.terrain);
            clear_porch(site, room.porch());
        }
        porches
    }
}

fn clear_porch(site: &mut Site, porch: Pos) {
    if !site.is_clear(porch) {
        site.build(porch, site.ground, Claim::Drawn);
    }
    site.reserved[porch] = true;
}

fn is_on_the_rim(area: Area, at: Pos) -> bool {
    !area.grown(-1).contains(at)
}

/// The vault, with each defence against a side of it and the top of its drawing inward, and where a back room
/// could go.
fn arrange<'a>(heist: &Heist<'a>, dice: &mut Dice) -> (Vec<Stamp<'a>>, Option<BackRoom>) {
    let mut sides = Dir::CARDINAL;
    dice.shuffle(&mut sides);
    let vault = Stamp::new(heist.vault, sides[0], dice.flip());
    dice.shuffle(&mut sides);
    let mut stamps = vec![vault];
    for (&room, side) in heist.defences.iter().zip(sides) {
        let stamp = Stamp::new(room, side.opposite(), dice.flip());
        let door = stamp.cell(Pos::new(room.rows.glyphs().size().width() / 2, 0));
        stamps.push(stamp.moved_by(vault.socket(side) - door));
    }
    // Wide rooms on neighbouring sides would run into each other.
    let collides = |room: Area, others: &[Stamp]| {
        others.iter().any(|other| room.grown(-1).within(other.area()).is_some())
    };
    for index in (1..stamps.len()).rev() {
        if collides(stamps[index].area(), &stamps[1..index]) {
            stamps.remove(index);
        }
    }
    let back_room =
        sides.get(heist.defences.len()).map(|&outward| BackRoom { door: vault.socket(outward), outward });
    let back_room = back_room.filter(|room| !collides(room.area(), &stamps));
    (stamps, back_room)
}

/// An offset at which the rooms lie on the floor, with ground outside that joins all their ways in. The back room is
/// part of that ground.
fn find_room(stamps: &[Stamp], back_room: Option<BackRoom>, size: Size, dice: &mut Dice) -> Option<Pos> {
    let rooms = stamps.iter().map(Stamp::area).chain(back_room.map(BackRoom::area));
    let corners: Vec<Pos> = rooms.flat_map(|room| room.corners()).collect();
    let mut along = |of: fn(&Pos) -> i32, length: i32| {
        let (first, last) = (corners.iter().map(of).min()?, corners.iter().map(of).max()?);
        let merit = |margin: i32| match margin {
            0 => 2,
            ..NARROWEST_MARGIN => 0,
            NARROWEST_MARGIN..ROOMY_MARGIN => 1,
            _ => 6,
        };
        let spare = length - 1 - (last - first);
        let margins: Vec<i32> = (0..=spare).collect();
        dice.weighted(&margins, |&margin| merit(margin) * merit(spare - margin)).map(|margin| margin - first)
    };
    let offset = Pos::new(along(|at| at.x, size.width())?, along(|at| at.y, size.height())?);

    let areas: Vec<_> = stamps.iter().map(|stamp| stamp.moved_by(offset).area()).collect();
    let inside = Area { corner: Pos::default(), size }.grown(-1);
    let is_free = |at: Pos| inside.contains(at) && areas.iter().all(|area| !area.contains(at));
    let free: Vec<Pos> = inside.positions().filter(|&at| is_free(at)).collect();
    let mut flood = Flood::new(size);
    flood.reach(*free.first()?, 0);
    flood.spread(i32::MAX, |at| Dir::CARDINAL.map(|dir| at.step(dir)).into_iter().filter(|&at| is_free(at)));
    let can_be_entered = |stamp: &Stamp| {
        let mut porches = stamp.entrances().map(|(_, porch)| porch + offset).peekable();
        porches.peek().is_none() || porches.any(is_free)
    };
    let has_a_building = 2 * free.len() >= areas.iter().map(|area| area.size.area()).sum();
    (flood.cells.len() == free.len() && has_a_building && stamps.iter().all(can_be_entered)).then_some(offset)
}
