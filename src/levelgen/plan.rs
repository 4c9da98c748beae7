//! Divides a floor into plots, one for each room or hall.

use super::dice::Dice;
use super::rect::Rect;
use crate::content::{FloorDef, Id, Layout, Mark, Num, Ring};
use crate::grid::{Pos, Size};

/// No plot is cut so as to leave a room narrower than this.
const NARROWEST: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Room,
    Hall,
    /// Left as the patches make it.
    Clearing,
    Start,
    Exit,
    /// Holds the floor's goal of this index.
    Goal(usize),
}

impl Role {
    /// What the thief must get to and away from is joined to every neighbour, so that no one guard can bar it.
    pub fn needs_every_way(self) -> bool {
        matches!(self, Self::Start | Self::Goal(_))
    }
}

pub struct Plot {
    /// The inside, without any wall.
    pub rect: Rect,
    pub role: Role,
    /// Its column and row, in a scattered layout.
    pub square: Option<Pos>,
    pub marks: Vec<(Pos, Mark)>,
    /// The part of it that joins the rest of the floor, nearest its centre first. Never empty once furnished.
    pub commons: Vec<Pos>,
    pub windows: Option<Id>,
}

impl Plot {
    fn new(rect: Rect, role: Role) -> Self {
        Self { rect, role, square: None, marks: Vec::new(), commons: Vec::new(), windows: None }
    }

    pub fn anchor(&self) -> Pos {
        self.commons.first().copied().unwrap_or(self.rect.centre())
    }

    pub fn marked(&self, wanted: Mark) -> impl Iterator<Item = Pos> {
        self.marks.iter().filter(move |(_, mark)| *mark == wanted).map(|&(at, _)| at)
    }
}

/// Gives at least one plot.
pub fn divide(def: &FloorDef, dice: &mut Dice) -> Vec<Plot> {
    let inside = Rect::new(0, 0, def.size.0.get(), def.size.1.get()).inset(1, 1);
    let (largest_room, mirrored) = match &def.layout {
        Layout::Scattered { spacing, margin, rooms_percent, .. } => {
            let mut plots = scatter(inside, size_of(*spacing), (margin.0.get(), margin.1.get()), dice);
            for plot in plots.iter_mut().filter(|_| !dice.chance(*rooms_percent)) {
                plot.role = Role::Clearing;
            }
            return plots;
        }
        Layout::Building { largest_room, mirrored, .. } => (largest_room, *mirrored),
        Layout::Rings { largest_room, .. } => (largest_room, false),
    };
    let mut mason = Mason { largest: size_of(*largest_room), plots: Vec::new(), dice };
    match &def.layout {
        Layout::Rings { rings, .. } => mason.rings(inside, rings),
        Layout::Building { halls, .. } => {
            let widths: Vec<_> = halls.iter().map(|width| width.get()).collect();
            mason.wings(inside, &widths, inside.width() >= inside.height(), mirrored);
        }
        Layout::Scattered { .. } => {}
    }
    // With no goal for it, the middle of the rings holds the way out.
    mason
        .plots
        .iter_mut()
        .filter(|plot| plot.role == Role::Goal(0) && !def.jobs.is_empty() && def.goals.is_empty())
        .for_each(|plot| plot.role = Role::Exit);
    mason.plots
}

fn size_of<const LEAST: i32, const MOST: i32>(sides: (Num<LEAST, MOST>, Num<LEAST, MOST>)) -> Size {
    Size::new(sides.0.get(), sides.1.get())
}

fn scatter(inside: Rect, spacing: Size, margin: (i32, i32), dice: &mut Dice) -> Vec<Plot> {
    let count = |length: i32, each: i32| ((length + each / 2) / each).max(1);
    let squares = Size::new(count(inside.width(), spacing.width()), count(inside.height(), spacing.height()));
    let rows = spans(inside.corner.y, inside.height(), squares.height(), 0, dice);
    let mut plots = Vec::new();
    for (y, row) in (0..).zip(rows) {
        // Each row is cut afresh, like a course of bricks, so that the rooms do not stand in a grid.
        let columns = spans(inside.corner.x, inside.width(), squares.width(), spacing.width() / 4, dice);
        for (x, column) in (0..).zip(columns) {
            let [(left, width), (top, height)] = [column, row].map(|(start, length)| {
                let most = (length - NARROWEST).max(0) / 2;
                let [before, after] = [(); 2].map(|()| dice.between(margin.0, margin.1).min(most));
                (start + before, length - before - after)
            });
            let plot = Plot::new(Rect::new(left, top, width, height), Role::Room);
            plots.push(Plot { square: Some(Pos::new(x, y)), ..plot });
        }
    }
    plots
}

/// The start and length of each of `count` parts, which are even but that each cut may stray by `wobble`.
fn spans(start: i32, length: i32, count: i32, wobble: i32, dice: &mut Dice) -> Vec<(i32, i32)> {
    let inner = (1..count).map(|index| length * index / count + dice.between(-wobble, wobble));
    let cuts: Vec<_> = [0].into_iter().chain(inner).chain([length]).collect();
    cuts.windows(2).map(|cut| (start + cut[0], cut[1] - cut[0])).collect()
}

/// Cuts a building into plots, leaving one cell between them for a wall.
struct Mason<'a> {
    largest: Size,
    plots: Vec<Plot>,
    dice: &'a mut Dice,
}

impl Mason<'_> {
    /// Runs the first hall through the block, and the others through the wings that it leaves.
    fn wings(&mut self, block: Rect, halls: &[i32], across: bool, mirrored: bool) {
        let upright = block.transposed_if(across);
        let Some((&width, lesser)) = halls.split_first() else { return self.rooms(block) };
        let spare = upright.width() - width - 2;
        if spare < 2 * NARROWEST {
            return self.rooms(block);
        }
        let least = (spare * 2 / 5).max(NARROWEST);
        let first = if mirrored { spare / 2 } else { self.dice.between(least, spare - least) };
        let width = if mirrored { width + spare % 2 } else { width };
        self.plots.push(Plot::new(upright.columns(first + 1, width).transposed_if(across), Role::Hall));

        let built = self.plots.len();
        for wing in [upright.columns(0, first), upright.columns_from(first + width + 2)] {
            if mirrored && self.plots.len() > built {
                for index in built..self.plots.len() {
                    let twin = self.plots[index].rect.transposed_if(across);
                    let from_the_edge = twin.corner.x - upright.corner.x + twin.width();
                    let x = upright.corner.x + upright.width() - from_the_edge;
                    let rect = Rect { corner: Pos::new(x, twin.corner.y), ..twin }.transposed_if(across);
                    self.plots.push(Plot::new(rect, self.plots[index].role));
                }
            } else {
                let wing = wing.transposed_if(across);
                self.wings(wing, lesser, wing.height() > wing.width(), false);
            }
        }
    }

    fn rooms(&mut self, block: Rect) {
        let can_cut = |length: i32, most: i32| length > most && length > 2 * NARROWEST;
        let too_wide = can_cut(block.width(), self.largest.width());
        let too_tall = can_cut(block.height(), self.largest.height());
        if !too_wide && !too_tall {
            return self.plots.push(Plot::new(block, Role::Room));
        }
        let more_tall = block.height() * self.largest.width() > block.width() * self.largest.height();
        let across = too_tall && (!too_wide || more_tall);
        let upright = block.transposed_if(across);
        let least = (upright.width() / 3).max(NARROWEST);
        let cut = self.dice.between(least, upright.width() - 1 - least);
        self.rooms(upright.columns(0, cut).transposed_if(across));
        self.rooms(upright.columns_from(cut + 1).transposed_if(across));
    }

    fn rings(&mut self, mut block: Rect, rings: &[Ring]) {
        for ring in rings {
            let (Ring::Rooms(side, end) | Ring::Hall(side, end)) = *ring;
            let (side, end) = (side.get(), end.get());
            let inner = block.inset(side + 1, end + 1);
            if inner.width() < NARROWEST || inner.height() < NARROWEST {
                break;
            }
            let (middle, lying) = (block.inset(0, end + 1), block.transposed_if(true));
            let [top, bottom] =
                [0, lying.width() - end].map(|first| lying.columns(first, end).transposed_if(true));
            let [left, right] = [0, middle.width() - side].map(|first| middle.columns(first, side));
            for strip in [top, bottom, left, right] {
                match ring {
                    Ring::Rooms(..) => self.rooms(strip),
                    Ring::Hall(..) => self.plots.push(Plot::new(strip, Role::Hall)),
                }
            }
            block = inner;
        }
        self.plots.push(Plot::new(block, Role::Goal(0)));
    }
}
