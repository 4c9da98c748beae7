//! Doors, windows and crawlways: enough to join every plot, and then more, to make loops.

use std::collections::{BTreeMap, BTreeSet};

use super::dice::Dice;
use super::plan::{Plot, Role};
use super::site::{Claim, Site};
use super::trails::Digger;
use crate::content::{Kind, Layout, Passage, TerrainDef};
use crate::grid::{Dir, Grid, Pos};

/// The longest crawlway between two rooms.
const THICKEST_WALL: i32 = 6;
/// A wall takes one more door for each this many cells of its length.
const DOOR_SPACING: usize = 14;

/// Of rooms that stand apart, each may have a trail to this many of the nearest.
const NEIGHBOURS: usize = 3;

/// A straight run of solid cells with open ground at both ends.
#[derive(Clone, Copy)]
struct Breach {
    first: Pos,
    dir: Dir,
    length: i32,
}

impl Breach {
    fn cells(self) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(self.first), move |pos| Some(pos.step(self.dir)))
            .take(self.length as usize)
    }

    /// Whether it is still solid, and at least two cells along the wall from any other opening.
    fn is_intact(self, site: &Site) -> bool {
        let is_solid = |pos| !site.is(pos, Claim::Drawn) && site.at(pos).is_some_and(TerrainDef::is_barrier);
        self.cells().all(|pos| {
            [pos, pos.step(self.dir.turned(2)), pos.step(self.dir.turned(-2))].into_iter().all(is_solid)
        })
    }

    fn open(self, site: &mut Site, terrain: Kind<TerrainDef>) {
        self.cells().for_each(|pos| site.build(pos, terrain, Claim::Drawn));
    }
}

/// Which plots are already joined to which.
struct Groups(Vec<usize>);

impl Groups {
    /// Gives `false` if they were in one group already.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (kept, lost) = (self.0[a], self.0[b]);
        self.0.iter_mut().filter(|group| **group == lost).for_each(|group| *group = kept);
        kept != lost
    }
}

pub fn join_plots(site: &mut Site, plots: &[Plot], dice: &mut Dice) {
    let mut groups = Groups((0..plots.len()).collect());
    let scattered = matches!(site.def.layout, Layout::Scattered { .. });
    if scattered {
        join_by_trails(site, plots, &mut groups, dice);
    }
    let mut walls: Vec<_> = shared_walls(site, plots).into_iter().collect();
    dice.shuffle(&mut walls);
    let halls_among =
        |(a, b): (usize, usize)| [a, b].iter().filter(|&&plot| plots[plot].role == Role::Hall).count();
    walls.sort_by_key(|(pair, _)| 2 - halls_among(*pair));

    let palette = &site.def.palette;
    for ((a, b), breaches) in walls {
        let thin: Vec<_> = breaches.iter().copied().filter(|breach| breach.length == 1).collect();
        let mut has_door = false;
        if !scattered && !thin.is_empty() {
            if halls_among((a, b)) == 2 {
                groups.join(a, b);
                knock_through(site, &plots[a], &plots[b]);
                continue;
            }
            let matters = [a, b].iter().any(|&plot| plots[plot].role.needs_every_way());
            has_door = groups.join(a, b) || matters || dice.chance(palette.loops_percent);
        }
        for stretch in
            thin.chunks(thin.len().div_ceil(1 + thin.len() / DOOR_SPACING).max(1)).filter(|_| has_door)
        {
            let door = dice.draw(&palette.doors).map_or(site.ground, |door| site.kind(door));
            open_one(site, stretch, door, dice);
        }
        if let Some(window) = plots[a].windows.as_ref().or(plots[b].windows.as_ref()) {
            for breach in thin.iter().filter(|breach| (breach.first.x + breach.first.y) % 3 == 0) {
                open_one(site, &[*breach], site.kind(window), dice);
            }
        } else if (!has_door || thin.len() >= DOOR_SPACING / 2) && dice.chance(palette.shortcuts_percent) {
            let Some(shortcut) = dice.draw(&palette.shortcuts).map(|id| site.kind(id)) else { continue };
            let tunnels = site.content.terrain[shortcut].passage == Passage::Crawl;
            open_one(site, if tunnels { &breaches } else { &thin }, shortcut, dice);
        }
    }
}

fn join_by_trails(site: &mut Site, plots: &[Plot], groups: &mut Groups, dice: &mut Dice) {
    let mut links = BTreeSet::new();
    for (a, plot) in plots.iter().enumerate() {
        let mut others: Vec<_> = (0..plots.len()).filter(|&b| b != a).collect();
        others.sort_by_key(|&b| plots[b].anchor().distance_squared(plot.anchor()));
        links.extend(others.into_iter().take(NEIGHBOURS).map(|b| (a.min(b), a.max(b))));
    }
    let mut links = Vec::from_iter(links);
    dice.shuffle(&mut links);
    let digger = Digger::new(site, dice);
    for (a, b) in links {
        let matters = [a, b].iter().any(|&plot| plots[plot].role.needs_every_way());
        if groups.join(a, b) || matters || dice.chance(site.def.palette.loops_percent) {
            digger.dig(site, plots[a].anchor(), plots[b].anchor(), dice);
        }
    }
}

/// For each pair of plots that face each other, where an opening could go, in order along the wall.
fn shared_walls(site: &Site, plots: &[Plot]) -> BTreeMap<(usize, usize), Vec<Breach>> {
    let mut owners = Grid::filled(site.size(), None);
    for (index, plot) in plots.iter().enumerate() {
        plot.commons.iter().filter(|&&pos| site.is_clear(pos)).for_each(|&pos| owners[pos] = Some(index));
    }
    let mut walls = BTreeMap::<_, Vec<_>>::new();
    for (pos, a) in owners.iter().filter_map(|(pos, owner)| Some((pos, (*owner)?))) {
        for dir in [Dir::East, Dir::South] {
            let longest = Breach { first: pos.step(dir), dir, length: THICKEST_WALL + 1 };
            let is_solid =
                |pos| !site.is(pos, Claim::Drawn) && site.at(pos).is_some_and(TerrainDef::is_barrier);
            let far_side = (0..).zip(longest.cells()).find(|&(_, pos)| !is_solid(pos));
            if let Some((length @ 1.., beyond)) = far_side
                && let Some(&Some(b)) = owners.get(beyond)
                && a != b
            {
                walls.entry((a, b)).or_default().push(Breach { length, ..longest });
            }
        }
    }
    walls
}

/// Opens one of the breaches, seldom one near the end of the wall.
fn open_one(site: &mut Site, breaches: &[Breach], terrain: Kind<TerrainDef>, dice: &mut Dice) {
    let intact: Vec<_> = breaches.iter().enumerate().filter(|(_, breach)| breach.is_intact(site)).collect();
    let middling = |&(index, _): &(usize, _)| (1 + index.min(breaches.len() - 1 - index) as u64).pow(2);
    if let Some((_, breach)) = dice.weighted(&intact, middling) {
        breach.open(site, terrain);
    }
}

/// Takes out the whole wall where one hall meets another.
fn knock_through(site: &mut Site, a: &Plot, b: &Plot) {
    for pos in a.rect.inset(-1, -1).cells() {
        let between =
            |dir: &Dir| a.rect.contains(pos.step(*dir)) && b.rect.contains(pos.step(dir.opposite()));
        if Dir::CARDINAL.iter().any(between) {
            site.build(pos, site.ground, Claim::Drawn);
        }
    }
}
