//! Gives each plot a hand-drawn room that suits its role.

use std::collections::BTreeMap;

use super::Order;
use super::dice::Dice;
use super::plan::{Plot, Role};
use super::rect::Rect;
use super::site::{Claim, Site};
use super::stretch::Fit;
use crate::content::script::Place;
use crate::content::{Content, Fittings, Gait, Id, Kind, Layout, Mark, Piece, RoomDef, TerrainDef};
use crate::fov::Cone;
use crate::grid::{Area, Dir, Grid, Pos, Size};

/// Copies of one drawn light stand at least this many steps apart.
const LIGHT_SPACING: i32 = 6;
/// Each use of a room on a floor makes it this many times less likely to be used again.
const STALENESS: u64 = 24;
/// The drafts of a floor share this many rooms for their posts.
const POSTS_A_FLOOR: usize = 3;

/// The room that the order asks for goes on the first plot that it suits. `porches` are outside the vault's ways in.
pub fn furnish(
    site: &mut Site,
    plots: &mut [Plot],
    porches: &[Pos],
    order: &Order,
    dice: &mut Dice,
) -> Fittings {
    let (mut uses, mut all) = (BTreeMap::new(), Fittings::default());
    for (number, plot) in plots.iter_mut().enumerate() {
        let mut fits = Vec::from_iter(fits(site, plot.role, plot.rect.size));
        let is_wanted =
            |fit: &Fit| Some(&fit.room.id) == order.room.as_ref() && !uses.contains_key(&fit.room.id);
        if fits.iter().any(is_wanted) {
            fits.retain(is_wanted);
        } else if let Some(room) = whose_turn(&fits, plot.role, order) {
            fits.retain(|fit| fit.room.id == room);
        }
        let fit = dice.weighted(&fits, |fit| appeal(fit, uses.get(&fit.room.id).copied().unwrap_or(0)));
        let drawn = fit.map(|fit| {
            *uses.entry(&fit.room.id).or_insert(0) += 1;
            plot.room = Some(fit.room.id.clone());
            plot.has_keeper = !fit.room.monsters.is_empty();
            plot.windows.clone_from(&fit.room.windows);
            let mirrored = mirroring(site, fit, plot.rect, porches, dice);
            (fit, mirrored, fit.sources(mirrored[0], mirrored[1]))
        });
        let mut keepers = Vec::new();
        let corner =
            set_in(site, plot, drawn.as_ref().map(|(fit, _, sources)| pieces(site, fit.room, sources)), dice);
        if let Some((fit, mirrored, sources)) =
            drawn.filter(|(fit, ..)| !fit.room.monsters.is_empty() || !fit.room.triggers.is_empty())
        {
            let copies = |at: Pos| {
                sources.iter().filter(move |&(_, &source)| source == at).map(|(pos, _)| corner + pos)
            };
            let suffix = format!(" r{number}");
            let mut fittings = fit.room.fittings(
                site.content,
                |at| copies(at).next().unwrap_or(corner),
                |dir| fit.facing(dir, mirrored),
                &suffix,
            );
            // A place takes in every copy of its cells.
            for (id, place) in &fit.room.places {
                let spread = Place::of(place.areas().filter_map(|area| {
                    let cells = || area.corners().into_iter().flat_map(copies);
                    Some(Area::spanning(cells().min()?, cells().max()?))
                }));
                fittings.script.places.extend(spread.map(|place| (Id::new(&format!("{id}{suffix}")), place)));
            }
            for monster in &fittings.monsters {
                monster.patrol.iter().chain([&monster.at]).for_each(|&at| site.reserved[at] = true);
                site.rooted[monster.at] |= site.content.monsters[monster.kind].gait == Gait::Rooted;
            }
            keepers.extend(
                fittings.monsters.iter().filter(|it| it.patrol.is_empty()).map(|it| (it.at, it.facing)),
            );
            all.append(fittings);
        }
        plot.commons = commons(site, plot.rect);
        shield(site, plot, &keepers);
    }
    all
}

/// The rooms that hold a puzzle take turns, so that a night seldom has one twice. The drafts differ in their posts
/// and their stair, in case one does not suit the floor.
fn whose_turn(fits: &[Fit], role: Role, order: &Order) -> Option<Id> {
    let mut rooms: Vec<_> = fits.iter().map(|fit| &fit.room.id).collect();
    rooms.dedup();
    let (depth, across) = (usize::from(order.depth), usize::from(order.draft % 2) * (rooms.len() / 2));
    let turn = match role {
        Role::Start => depth,
        Role::Prize(index) => depth + index * rooms.len() / 2,
        Role::Exit => depth + across,
        Role::Post(index) => POSTS_A_FLOOR * depth + (index + usize::from(order.draft)) % POSTS_A_FLOOR,
        _ => return None,
    };
    Some(rooms[((order.seed.0 % 1000) as usize + turn).checked_rem(rooms.len())?].clone())
}

pub fn fits<'a>(site: &Site<'a>, role: Role, space: Size) -> impl Iterator<Item = Fit<'a>> + use<'a> {
    let def = site.def;
    let wanted: &[Id] = match role {
        Role::Room => &def.rooms,
        Role::Hall => &def.halls,
        Role::Start => &def.start_rooms,
        Role::Exit => &def.exit_rooms,
        Role::Goal(index) => def.goals.get(index).map_or(&def.rooms, |floor_goal| floor_goal.rooms()),
        Role::Prize(_) if def.prize_rooms.is_empty() => &def.rooms,
        Role::Prize(_) => &def.prize_rooms,
        Role::Post(_) => &def.posts,
        Role::Clearing => &[],
    };
    let is_wanted = move |room: &&RoomDef| room.names().any(|name| wanted.contains(name));
    let rooms = site.content.rooms.iter().map(|(_, room)| room).filter(is_wanted);
    rooms.flat_map(move |room| Fit::all(room, space))
}

/// Turns what a room keeps away from the vault's ways in, so that its keeper does not bar those too, and then from the
/// middle of the floor, so that its doors lead somewhere.
fn mirroring(site: &Site, fit: &Fit, plot: Rect, porches: &[Pos], dice: &mut Dice) -> [bool; 2] {
    let mut ways = [[false, false], [false, true], [true, false], [true, true]];
    dice.shuffle(&mut ways);
    let is_kept = |&(_, &source): &(Pos, &Pos)| {
        let piece = fit.room.piece(fit.room.rows.glyphs()[source], site.content);
        matches!(piece, Some(Piece::Mark(Mark::Goal | Mark::Exit))) && !fit.room.monsters.is_empty()
    };
    let clearance = |&[columns, rows]: &[bool; 2]| {
        let sources = fit.sources(columns, rows);
        let (at, size) = (sources.iter().find(is_kept)?.0, sources.size());
        let along = |at: i32, drawn: i32, room: i32| at * (room - 1) / (drawn - 1).max(1);
        let kept = plot.corner
            + Pos::new(along(at.x, size.width(), plot.width()), along(at.y, size.height(), plot.height()));
        let own = porches.iter().filter(|&&porch| plot.contains(porch));
        Some((
            own.map(|porch| porch.distance_squared(kept)).min(),
            kept.distance_squared(site.area().centre()),
        ))
    };
    ways.into_iter().max_by_key(clearance).unwrap_or_default()
}

/// Favours rooms that fit neatly, that are new to this floor, and that are large, since those seldom fit.
fn appeal(fit: &Fit, uses: u32) -> u64 {
    let size = fit.room.rows.glyphs().size().area() as u64;
    let worth = fit.room.weight.get() as u64 * size * size * 1024;
    worth.div_ceil(STALENESS.pow(uses.min(4)) * (2 + fit.slack as u64))
}

/// Walls off what a room's keepers face, and lets no door be cut there, so that they bar nothing but their charge.
fn shield(site: &mut Site, plot: &mut Plot, keepers: &[(Pos, Dir)]) {
    let is_faced =
        |pos: Pos| keepers.iter().any(|&(at, facing)| pos == at || Cone::new(facing, 90).contains(pos - at));
    if !plot.commons.iter().all(|&pos| is_faced(pos)) {
        plot.commons.retain(|&pos| !is_faced(pos));
    }
    for pos in plot.rect.inset(-1, -1).cells() {
        if !plot.rect.contains(pos) && is_faced(pos) && site.is(pos, Claim::Free) {
            site.build(pos, site.wall, Claim::Wall);
        }
    }
}

/// The stretched room. A copy of a light that would crowd another is left out.
fn pieces(site: &Site, room: &RoomDef, sources: &Grid<Pos>) -> Grid<Piece> {
    let drawn = |at| room.piece(room.rows.glyphs()[sources[at]], site.content).unwrap_or(Piece::Untouched);
    let mut pieces = Grid::from_fn(sources.size(), drawn);
    for at in sources.size().positions() {
        let is_a_copy = |other: Pos| sources.get(other) == Some(&sources[at]) && pieces[other] == pieces[at];
        let around = Rect::new(at.x, at.y, 1, 1).inset(1 - LIGHT_SPACING, 1 - LIGHT_SPACING);
        if matches!(pieces[at], Piece::Light(_))
            && around.cells().take_while(|&other| other != at).any(is_a_copy)
        {
            pieces[at] = Piece::Terrain(ground_under(site.content, site.ground, &pieces, at));
        }
    }
    pieces
}

/// Gives the corner of the drawing.
fn set_in(site: &mut Site, plot: &mut Plot, pieces: Option<Grid<Piece>>, dice: &mut Dice) -> Pos {
    let size = pieces.as_ref().map_or(plot.rect.size, Grid::size);
    let (spare_x, spare_y) = (plot.rect.width() - size.width(), plot.rect.height() - size.height());
    // What is kept goes against the walls, or it could be come at from behind.
    let is_kept = |&(_, piece): &(Pos, &Piece)| matches!(piece, Piece::Mark(Mark::Goal | Mark::Exit));
    let kept = pieces.iter().flat_map(Grid::iter).find(is_kept).filter(|_| plot.has_keeper);
    let margin = |spare: i32, length: i32, at: Option<i32>| match at {
        Some(0) => 0,
        Some(at) if at == length - 1 => spare,
        _ => spare / 2,
    };
    let offset = Pos::new(
        margin(spare_x, size.width(), kept.map(|(at, _)| at.x)),
        margin(spare_y, size.height(), kept.map(|(at, _)| at.y)),
    );
    let mut drawn = Rect { corner: plot.rect.corner + offset, size };
    let mut walled = true;
    if let Layout::Scattered { walled: has_walls, .. } = site.def.layout {
        drawn.corner = plot.rect.corner + Pos::new(dice.between(0, spare_x), dice.between(0, spare_y));
        (plot.rect, walled) = (drawn, has_walls);
    }
    if walled {
        for pos in plot.rect.inset(-1, -1).cells() {
            if plot.rect.contains(pos) {
                site.build(pos, site.ground, Claim::Drawn);
            } else if site.is(pos, Claim::Free) {
                site.build(pos, site.wall, Claim::Wall);
            }
        }
    }
    let Some(pieces) = pieces else { return drawn.corner };
    for (at, &piece) in pieces.iter() {
        let pos = drawn.corner + at;
        match piece {
            Piece::Untouched => {}
            Piece::Terrain(terrain) => site.build(pos, terrain, Claim::Drawn),
            Piece::Light(light) => {
                site.build(pos, ground_under(site.content, site.ground, &pieces, at), Claim::Drawn);
                site.lights[pos] = Some(light);
            }
            Piece::Mark(mark) => {
                site.build(pos, ground_under(site.content, site.ground, &pieces, at), Claim::Drawn);
                plot.marks.push((pos, mark));
            }
            Piece::Pickup(pickup) => {
                site.build(pos, ground_under(site.content, site.ground, &pieces, at), Claim::Drawn);
                site.put(pos, pickup);
            }
        }
    }
    drawn.corner
}

/// A light or a mark stands on the ground that is commonest around it.
pub fn ground_under(
    content: &Content,
    usual: Kind<TerrainDef>,
    pieces: &Grid<Piece>,
    at: Pos,
) -> Kind<TerrainDef> {
    let ground = |pos| match pieces.get(pos) {
        Some(&Piece::Terrain(kind)) if content.terrain[kind].is_ground() => Some(kind),
        _ => None,
    };
    let around: Vec<_> = at.neighbours().filter_map(ground).collect();
    let commonest = around.iter().max_by_key(|&kind| around.iter().filter(|&other| other == kind).count());
    commonest.copied().unwrap_or(usual)
}

/// The connected part of a room that has the most cells on its edge. Whatever else the drawing shuts off,
/// such as a strongroom, gets no door of the generator's.
fn commons(site: &Site, rect: Rect) -> Vec<Pos> {
    let mut unseen = Grid::from_fn(rect.size, |at| {
        site.is(rect.corner + at, Claim::Drawn) && site.is_walkable(rect.corner + at)
    });
    let mut parts = Vec::new();
    for first in rect.size.positions() {
        let mut part = Vec::new();
        let mut frontier = vec![first];
        while let Some(at) = frontier.pop() {
            if unseen.get_mut(at).is_some_and(std::mem::take) {
                part.push(rect.corner + at);
                frontier.extend(Dir::CARDINAL.map(|dir| at.step(dir)));
            }
        }
        parts.push(part);
    }
    let frontage = |part: &Vec<Pos>| part.iter().filter(|&&pos| !rect.inset(1, 1).contains(pos)).count();
    let mut commons = parts.into_iter().max_by_key(|part| (frontage(part), part.len())).unwrap_or_default();
    commons.sort_by_key(|&pos| (!site.is_clear(pos), pos.distance_squared(rect.centre())));
    commons
}
