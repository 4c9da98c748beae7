//! Divides the ground round the vault into plots, one for each room or hall.

use super::dice::Dice;
use super::rect::Rect;
use super::site::Site;
use crate::content::{Id, Layout, Mark, Num, Ring};
use crate::grid::{Area, Pos, Size};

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
    Prize(usize),
    /// Keeps the weak point of the defence of this index.
    Post(usize),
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
    /// The drawn room that furnishes it.
    pub room: Option<Id>,
    /// That room brings a monster of its own.
    pub has_keeper: bool,
    pub marks: Vec<(Pos, Mark)>,
    /// The part of it that joins the rest of the floor, nearest its centre first. Never empty once furnished.
    pub commons: Vec<Pos>,
    pub windows: Option<Id>,
}

impl Plot {
    fn new(rect: Rect, role: Role) -> Self {
        Self {
            rect,
            role,
            room: None,
            has_keeper: false,
            marks: Vec::new(),
            commons: Vec::new(),
            windows: None,
        }
    }

    pub fn anchor(&self) -> Pos {
        self.commons.first().copied().unwrap_or(self.rect.centre())
    }

    pub fn marked(&self, wanted: Mark) -> impl Iterator<Item = Pos> {
        self.marks.iter().filter(move |(_, mark)| *mark == wanted).map(|&(at, _)| at)
    }
}

/// Gives at least one plot. `vault` has the rooms that are already built, and `back_room` is kept for the exit. Each
/// is given with its walls.
pub fn divide(site: &Site, vault: &[Area], back_room: Option<Area>, dice: &mut Dice) -> Vec<Plot> {
    let (def, mut blocks) = (site.def, Vec::new());
    let taken = [vault, back_room.as_slice()].concat();
    go_round(Rect { corner: Pos::default(), size: site.size() }.inset(1, 1), &taken, &mut blocks, dice);
    let mut plots = Vec::new();
    for block in blocks {
        let mason = |largest_room| Mason { largest: size_of(largest_room), plots: Vec::new() };
        match &def.layout {
            _ if block.width().min(block.height()) < NARROWEST => plots.push(Plot::new(block, Role::Hall)),
            Layout::Scattered { spacing, margin, rooms_percent, .. } => {
                let first = plots.len();
                plots.extend(scatter(block, size_of(*spacing), (margin.0.get(), margin.1.get()), dice));
                for plot in plots[first..].iter_mut().filter(|_| !dice.chance(*rooms_percent)) {
                    plot.role = Role::Clearing;
                }
            }
            Layout::Building { halls, largest_room, mirrored } => {
                let (widths, mut mason) =
                    (Vec::from_iter(halls.iter().map(|it| it.get())), mason(*largest_room));
                mason.wings(block, &widths, block.width() >= block.height(), *mirrored, dice);
                plots.append(&mut mason.plots);
            }
            // The vault is what the rings would go round.
            Layout::Rings { rings, largest_room } => {
                let mut mason = mason(*largest_room);
                if vault.is_empty() {
                    mason.rings(block, rings, dice)
                } else {
                    mason.rooms(block, dice)
                }
                plots.append(&mut mason.plots);
            }
        }
    }
    plots.extend(
        back_room.map(|Area { corner, size }| Plot::new(Rect { corner, size }.inset(1, 1), Role::Exit)),
    );
    plots
}

/// Cuts a block along the walls of the vault, and keeps the pieces that lie outside it.
fn go_round(block: Rect, vault: &[Area], blocks: &mut Vec<Rect>, dice: &mut Dice) {
    let within: Vec<_> = vault.iter().filter(|room| room.grown(-1).within(block.area()).is_some()).collect();
    if within.is_empty() {
        return blocks.extend((block.size.area() > 0).then_some(block));
    }
    let mut cuts = Vec::new();
    for across in [false, true] {
        let walls = |room: &Area| room.corners().map(|at| if across { at.y } else { at.x });
        let upright = block.transposed_if(across);
        for line in within.iter().flat_map(|room| walls(room)) {
            let cuts_a_room = within.iter().any(|room| walls(room)[0] < line && line < walls(room)[1]);
            let column = line - upright.corner.x;
            cuts.extend(((0..upright.width()).contains(&column) && !cuts_a_room).then_some((across, column)));
        }
    }
    let Some(&(across, column)) = dice.one_of(&cuts) else { return };
    let upright = block.transposed_if(across);
    for piece in [upright.columns(0, column), upright.columns_from(column + 1)] {
        if piece.width() > 0 {
            go_round(piece.transposed_if(across), vault, blocks, dice);
        }
    }
}

fn size_of<const LEAST: i32, const MOST: i32>(sides: (Num<LEAST, MOST>, Num<LEAST, MOST>)) -> Size {
    Size::new(sides.0.get(), sides.1.get())
}

fn scatter(inside: Rect, spacing: Size, margin: (i32, i32), dice: &mut Dice) -> Vec<Plot> {
    let count = |length: i32, each: i32| ((length + each / 2) / each).max(1);
    let squares = Size::new(count(inside.width(), spacing.width()), count(inside.height(), spacing.height()));
    let rows = spans(inside.corner.y, inside.height(), squares.height(), 0, dice);
    let mut plots = Vec::new();
    for row in rows {
        // Each row is cut afresh, like a course of bricks, so that the rooms do not stand in a grid.
        let columns = spans(inside.corner.x, inside.width(), squares.width(), spacing.width() / 4, dice);
        for column in columns {
            let [(left, width), (top, height)] = [column, row].map(|(start, length)| {
                let most = (length - NARROWEST).max(0) / 2;
                let [before, after] = [(); 2].map(|()| dice.between(margin.0, margin.1).min(most));
                (start + before, length - before - after)
            });
            plots.push(Plot::new(Rect::new(left, top, width, height), Role::Room));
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
struct Mason {
    largest: Size,
    plots: Vec<Plot>,
}

impl Mason {
    /// Runs the first hall through the block, and the others through the wings that it leaves.
    fn wings(&mut self, block: Rect, halls: &[i32], across: bool, mirrored: bool, dice: &mut Dice) {
        let upright = block.transposed_if(across);
        let Some((&width, lesser)) = halls.split_first() else { return self.rooms(block, dice) };
        let spare = upright.width() - width - 2;
        if spare < 2 * NARROWEST {
            return self.rooms(block, dice);
        }
        let least = (spare * 2 / 5).max(NARROWEST);
        let first = if mirrored { spare / 2 } else { dice.between(least, spare - least) };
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
                self.wings(wing, lesser, wing.height() > wing.width(), false, dice);
            }
        }
    }

    fn rooms(&mut self, block: Rect, dice: &mut Dice) {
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
        let cut = dice.between(least, upright.width() - 1 - least);
        self.rooms(upright.columns(0, cut).transposed_if(across), dice);
        self.rooms(upright.columns_from(cut + 1).transposed_if(across), dice);
    }

    fn rings(&mut self, mut block: Rect, rings: &[Ring], dice: &mut Dice) {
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
                    Ring::Rooms(..) => self.rooms(strip, dice),
                    Ring::Hall(..) => self.plots.push(Plot::new(strip, Role::Hall)),
                }
            }
            block = inner;
        }
        self.plots.push(Plot::new(block, Role::Goal(0)));
    }
}
