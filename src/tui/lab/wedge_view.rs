//! A classic shadowcast, one wedge at a time, with the guard and without it.

use std::collections::HashSet;

use ratatui::buffer::Buffer;

use super::canvas::{Canvas, Pixel, Plain};
use super::controls::{Button, Row};
use super::grid_view::title;
use super::lens::Lens;
use super::paint::{self, LAMP, LIT_WALL, SIGHT, VOID, WALL, WRONG, floor, lit};
use crate::fov::inspect::{Cause, Slope, Wedge, wedges};
use crate::grid::Pos;
use crate::lab::{Dial, Scene};
use crate::polygon::Point;
use crate::tui::{Command, Role, Theme};

#[derive(Default)]
pub struct WedgeView {
    step: usize,
}

/// Wedges that lie wholly off the map or out of range are not worth a step.
fn steps(scene: &Scene) -> Vec<Wedge> {
    let (origin, radius) = scene.viewpoint();
    let mut steps = wedges(&scene.walls, origin, radius);
    steps.retain(|wedge| !wedge.cells.is_empty() || wedge.cause == Cause::Inverted);
    steps
}

impl WedgeView {
    pub fn advance(&mut self, scene: &Scene, by: isize) {
        let last = steps(scene).len().saturating_sub(1);
        self.step = self.step.min(last).saturating_add_signed(by).min(last);
    }

    pub fn go_to_next_inverted(&mut self, scene: &Scene) {
        let steps = steps(scene);
        let mut order = (self.step + 1..steps.len()).chain(0..steps.len());
        self.step = order.find(|&step| steps[step].cause == Cause::Inverted).unwrap_or(self.step);
    }

    /// Draws the two panes, each with a title in the row above it, and gives the sidebar's rows.
    pub fn draw(&self, buffer: &mut Buffer, lenses: [Lens; 2], scene: &Scene, theme: Theme) -> Vec<Row> {
        let steps = steps(scene);
        let so_far = &steps[..steps.len().min(self.step + 1)];
        let cells = |wedges: &[Wedge], guarded: bool| -> HashSet<Pos> {
            let scanned = wedges.iter().filter(|wedge| !guarded || wedge.passes_guard());
            scanned.flat_map(|wedge| wedge.cells.iter().copied()).collect()
        };
        let rightly_shown = cells(&steps, true);
        for (lens, guarded) in lenses.into_iter().zip([true, false]) {
            let shown = cells(so_far, guarded);
            let current = so_far.last().filter(|wedge| !guarded || wedge.cause != Cause::Stray);
            let is_stopped = guarded && so_far.last().is_some_and(|wedge| !wedge.passes_guard());
            Pane { scene, shown: &shown, rightly_shown: &rightly_shown, current, is_stopped }
                .draw(buffer, lens, theme);
            let note = if is_stopped { "stopped".to_owned() } else { format!("{} seen", shown.len() + 1) };
            title(buffer, lens, if guarded { "guarded" } else { "unguarded" }, &note, theme);
        }

        let inverted = steps.iter().filter(|wedge| wedge.cause == Cause::Inverted).count();
        let mut rows = vec![
            Row::Slider(Dial::Range),
            Row::Gap,
            Row::Buttons([
                Button::plain(Command::LabStepBack, "Back"),
                Button::plain(Command::LabStep, "Step"),
            ]),
            Row::Button(Button::plain(Command::LabInverted, "Next inverted")),
            Row::Gap,
            Row::figure("Wedge", format!("{} of {}", so_far.len(), steps.len())),
            Row::figure("Inverted", inverted),
        ];
        if let Some(wedge) = so_far.last() {
            rows.extend([
                Row::Figure("High slope", wedge.high.to_string(), Role::Heading),
                Row::Figure("Low slope", wedge.low.to_string(), Role::Accent),
                Row::Gap,
                Row::Prose(story(wedge.cause).to_owned()),
            ]);
        }
        rows
    }
}

fn story(cause: Cause) -> &'static str {
    match cause {
        Cause::Start => "A wedge is the light between two slopes. It runs out by rows until it meets a wall.",
        Cause::Above => "A wall split the wedge. The part above it goes on from the next row.",
        Cause::Below => "The wall has ended, so high drops to its lower corner.",
        Cause::Inverted => "High has dropped below low: the wedge is inside out. A guarded scan stops here.",
        Cause::Stray => "This comes of an inverted wedge, so only the unguarded scan has it.",
    }
}

/// One of the two scans. Cells are offsets from the watcher.
struct Pane<'a> {
    scene: &'a Scene,
    shown: &'a HashSet<Pos>,
    rightly_shown: &'a HashSet<Pos>,
    current: Option<&'a Wedge>,
    is_stopped: bool,
}

impl Pane<'_> {
    fn draw(&self, buffer: &mut Buffer, lens: Lens, theme: Theme) {
        let origin = self.scene.viewpoint().0;
        let eye = Point::centre_of(origin);
        let mut canvas = Canvas::new(lens);
        let mut beam = Vec::new();
        if let Some(wedge) = self.current {
            let along = |slope: Slope, depth: f64| {
                let step = wedge.octant.offset(slope.out, slope.across);
                eye + Point::new(step.x.into(), step.y.into()) * (depth / f64::from(slope.out))
            };
            let rows =
                wedge.cells.iter().filter(|_| !self.is_stopped).map(|&cell| cell.steps_to(Pos::default()));
            let far = f64::from(rows.fold(wedge.first_row, i32::max)) + 0.5;
            canvas.line(eye, along(wedge.low, far), SIGHT);
            canvas.line(eye, along(wedge.high, far), LAMP);
            beam = vec![eye, along(wedge.low, far), along(wedge.high, far)];
        }
        let beam = canvas.cover(&beam);
        let is_inverted = self.current.is_some_and(|wedge| !wedge.passes_guard());
        let now: HashSet<_> =
            self.current.iter().filter(|_| !self.is_stopped).flat_map(|wedge| &wedge.cells).collect();

        canvas.draw(buffer, theme, theme.style(Role::Faint), |pixel, point| {
            let (cell, offset) = (point.cell(), point.cell() - origin);
            let is_shown = self.shown.contains(&offset) || cell == origin;
            let (colour, plain) = match self.scene.walls.is_opaque(cell) {
                _ if !self.scene.walls.size().contains(cell) => {
                    return Pixel { colour: VOID, plain: Plain::Glow(0.0) };
                }
                true => (if is_shown { LIT_WALL } else { WALL }, Plain::Solid),
                false if now.contains(&offset) => (lit(floor(cell), LAMP, 0.4), Plain::Glow(0.4)),
                false if is_shown => (lit(floor(cell), LAMP, 0.16), Plain::Glow(0.1)),
                false => (floor(cell), Plain::Glow(0.0)),
            };
            let is_wrong = self.shown.contains(&offset) && !self.rightly_shown.contains(&offset);
            let colour = if is_wrong { WRONG } else { colour };
            Pixel { colour: lit(colour, if is_inverted { WRONG } else { LAMP }, 0.3 * beam[pixel]), plain }
        });
        for &offset in self.shown.difference(self.rightly_shown) {
            lens.mark(
                buffer,
                Point::centre_of(origin + offset),
                '!',
                paint::badge(theme, WRONG, Role::Danger),
            );
        }
        lens.mark(buffer, eye, '@', paint::watcher(theme));
    }
}
