//! Strongrooms. Each is built whole onto a side of the floor, so that nothing of the generator's gets into it and
//! what was proved of it alone still holds.

use super::dice::Dice;
use super::site::{Claim, Site};
use super::trails::Digger;
use super::ways::MoveGraph;
use crate::content::script::{Place, Script, builtin};
use crate::content::{
    Blueprint, Content, Gait, Goal, Hint, Id, Kind, Mark, Pickup, Piece, PlacedLight, PlacedMonster, Repose,
    RoomDef, TerrainDef, Text, Thing,
};
use crate::grid::{Area, Dir, Grid, Pos, Size};

#[derive(Clone, Copy)]
pub struct Wing<'a> {
    pub room: &'a RoomDef,
    /// What lies at its heart.
    pub target: Thing,
    /// Which of its `A` marks that is.
    pub variant: usize,
    /// The way that the top of its drawing points.
    outward: Dir,
    mirrored: bool,
    /// Where the drawing's bottom left cell is, on the floor's edge.
    foot: Pos,
}

impl<'a> Wing<'a> {
    fn along(&self) -> Dir {
        self.outward.turned(if self.mirrored { -2 } else { 2 })
    }

    pub fn cell(&self, at: Pos) -> Pos {
        let times = |dir: Dir, count: i32| Pos::new(dir.offset().x * count, dir.offset().y * count);
        self.foot
            + times(self.along(), at.x)
            + times(self.outward, self.room.rows.glyphs().size().height() - 1 - at.y)
    }

    fn facing(&self, dir: Dir) -> Dir {
        self.outward.turned(if self.mirrored { -(dir as i32) } else { dir as i32 })
    }

    fn marked(&self, mark: char) -> impl Iterator<Item = Pos> {
        self.room.rows.glyphs().iter().filter(move |&(_, &glyph)| glyph == mark).map(|(at, _)| self.cell(at))
    }

    pub fn heart(&self) -> Pos {
        self.marked('A').nth(self.variant % self.marked('A').count().max(1)).unwrap_or(self.foot)
    }

    /// The cells of the floor just outside its ways in.
    pub fn porches(&self) -> impl Iterator<Item = Pos> {
        self.marked('@').map(|at| at.step(self.outward.opposite()))
    }

    pub fn area(&self) -> Area {
        Place(Area { corner: Pos::default(), size: self.room.rows.glyphs().size() })
            .moved(|at| self.cell(at))
            .0
    }

    pub fn side(&self) -> Dir {
        self.outward
    }

    /// Draws it into a blueprint in which the floor's corner is at `origin`.
    fn build(
        &self,
        blueprint: &mut Blueprint,
        content: &Content,
        origin: Pos,
        ground: Kind<TerrainDef>,
        suffix: &str,
    ) {
        let heart = self.heart() + origin;
        let pieces = Grid::from_fn(self.room.rows.glyphs().size(), |at| {
            self.room.piece(self.room.rows.glyphs()[at], content).unwrap_or(Piece::Untouched)
        });
        for (drawn, &piece) in pieces.iter() {
            let at = self.cell(drawn) + origin;
            match piece {
                Piece::Untouched => continue,
                Piece::Terrain(kind) => blueprint.terrain[at] = kind,
                _ => blueprint.terrain[at] = super::furnish::ground_under(content, ground, &pieces, drawn),
            }
            let thing = match piece {
                Piece::Light(kind) => Thing::Light(kind),
                Piece::Pickup(pickup) => Thing::Pickup(pickup),
                Piece::Mark(Mark::Goal) if at == heart => self.target,
                _ => continue,
            };
            match thing {
                Thing::Terrain(kind) => blueprint.terrain[at] = kind,
                Thing::Light(kind) => blueprint.lights.push(PlacedLight { kind, at }),
                Thing::Pickup(pickup) => blueprint.items.push((at, pickup)),
                Thing::Monster(kind) => blueprint.monsters.push(PlacedMonster {
                    kind,
                    name: Some(Id::new(builtin::GOAL)),
                    at,
                    facing: self.outward.opposite(),
                    patrol: Vec::new(),
                    holds: None,
                    state: Repose::Awake,
                }),
                Thing::Start => {}
            }
        }
        let mut fittings =
            self.room.fittings(content, |at| self.cell(at) + origin, |dir| self.facing(dir), suffix);
        blueprint.monsters.append(&mut fittings.monsters);
        blueprint.script.append(fittings.script);
        let advice = self.marked('@').take(usize::from(!self.room.about.as_str().is_empty()));
        blueprint.hints.extend(advice.map(|at| Hint {
            at: at + origin,
            radius: 1,
            text: Text::new(&format!("{}. {}", title(&self.room.id), self.room.about)),
        }));
    }
}

fn title(id: &Id) -> String {
    format!("The {id}")
}

/// Finds a strongroom a place on a free side, far from `shunned`, and digs to its doors.
pub fn attach<'a>(
    site: &mut Site,
    room: &'a RoomDef,
    target: Thing,
    taken: &[Wing],
    shunned: &[Pos],
    dice: &mut Dice,
) -> Option<Wing<'a>> {
    let (size, variant, mirrored) = (site.size(), dice.between(0, 59) as usize, dice.between(0, 1) == 1);
    let walked = MoveGraph::of_monster(site, Gait::Walks).flood(*shunned.first()?);
    let sides = Dir::CARDINAL.into_iter().filter(|&side| taken.iter().all(|wing| wing.outward != side));
    let edge = |outward: Dir| size.positions().filter(move |&at| !size.contains(at.step(outward)));
    let wings = sides.flat_map(|outward| {
        edge(outward).map(move |foot| Wing { room, target, variant, outward, mirrored, foot })
    });
    let far_corner = Pos::new(room.rows.glyphs().size().width() - 1, room.rows.glyphs().size().height() - 1);
    let is_inside = |at: Pos| {
        size.contains(at)
            && !site.is(at, Claim::Edge)
            && !site.is_obstructed(at)
            && site.at(at).is_some_and(|it| !it.is_exit())
    };
    let fitting: Vec<_> =
        wings.filter(|wing| size.contains(wing.cell(far_corner)) && wing.porches().all(is_inside)).collect();
    let merit = |wing: &Wing| {
        let distance = wing
            .porches()
            .flat_map(|porch| shunned.iter().map(move |at| at.steps_to(porch)))
            .min()
            .unwrap_or(0);
        let digging = |porch: Pos| match (walked.reaches(porch), site.is(porch, Claim::Free)) {
            (true, _) => 0,
            (false, true) => 4,
            (false, false) => 100,
        };
        distance.min(30) - wing.porches().map(digging).sum::<i32>()
    };
    let wing = fitting
        .into_iter()
        .map(|wing| (merit(&wing) + dice.between(0, 6), wing))
        .max_by_key(|(merit, _)| *merit)?
        .1;
    for porch in wing.porches() {
        if !walked.reaches(porch) {
            let nearest = walked.cells.iter().copied().min_by_key(|at| at.distance_squared(porch))?;
            Digger::new(site, dice).dig(site, porch, nearest, dice);
        }
        if !site.is_clear(porch) {
            site.build(porch, site.ground, Claim::Drawn);
        }
        Area::around(porch, 1)
            .positions()
            .for_each(|at| site.reserved.get_mut(at).into_iter().for_each(|cell| *cell = true));
    }
    Some(wing)
}

/// The floor with its wings built on, and where its old corner now is.
pub fn build_on(floor: Blueprint, wings: &[Wing], site: &Site) -> (Blueprint, Pos) {
    let size = floor.terrain.size();
    let corners = wings
        .iter()
        .flat_map(|wing| Place(wing.area()).corners())
        .chain([Pos::default(), Pos::new(size.width() - 1, size.height() - 1)]);
    let whole = corners.fold(Area::around(Pos::default(), 0), |whole, at| {
        let [first, last] = Place(whole).corners();
        Area::spanning(
            Pos::new(first.x.min(at.x), first.y.min(at.y)),
            Pos::new(last.x.max(at.x), last.y.max(at.y)),
        )
    });
    let origin = Pos::default() - whole.corner;
    let mut blueprint = Blueprint {
        terrain: Grid::from_fn(whole.size, |at| floor.terrain.get(at - origin).copied().unwrap_or(site.wall)),
        ..floor
    };
    let cells = blueprint
        .start
        .iter_mut()
        .chain(&mut blueprint.rumour)
        .chain(blueprint.lights.iter_mut().map(|light| &mut light.at))
        .chain(blueprint.items.iter_mut().map(|(at, _)| at))
        .chain(
            blueprint
                .monsters
                .iter_mut()
                .flat_map(|monster| monster.patrol.iter_mut().chain([&mut monster.at])),
        );
    cells.for_each(|at| *at = *at + origin);
    blueprint.script.relocate(|at| at + origin, |dir| dir);
    for (number, wing) in (1..).zip(wings) {
        wing.build(&mut blueprint, site.content, origin, site.ground, &format!(" w{number}"));
    }
    (blueprint, origin)
}

/// A strongroom as a map of its own: the thief must take `item` from one of its `A` marks, and leave as he came.
pub fn alone(
    content: &Content,
    room: &RoomDef,
    variant: usize,
    item: &Id,
    ground: &Id,
    exit: &Id,
) -> Option<Blueprint> {
    let (size, item) = (room.rows.glyphs().size(), content.items.find(item)?);
    let wing = Wing {
        room,
        target: Thing::Pickup(Pickup::Item(item)),
        variant,
        outward: Dir::North,
        mirrored: false,
        foot: Pos::new(0, size.height() - 1),
    };
    let (ground, exit) = (content.terrain.find(ground)?, content.terrain.find(exit)?);
    let mut blueprint = Blueprint {
        name: Text::new(&title(&room.id)),
        objective: vec![Goal::Take(item)],
        kit: Some(Vec::new()),
        bell: Some(0),
        start: wing.marked('@').next(),
        ..Blueprint::bare(Grid::filled(Size::new(size.width(), size.height()), ground))
    };
    blueprint.script =
        Script { places: [(Id::new(builtin::GOAL), Place::cell(wing.heart()))].into(), triggers: Vec::new() };
    wing.build(&mut blueprint, content, Pos::default(), ground, "");
    wing.marked('@').for_each(|at| blueprint.terrain[at] = exit);
    Some(blueprint)
}
