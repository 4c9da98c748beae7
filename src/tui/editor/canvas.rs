//! The map as the game would show it, with what only an author sees drawn over it.

use std::sync::Arc;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::tools::{Grip, Tool};
use super::{Button, Editor, Overlay, footer};
use crate::content::{Content, Thing};
use crate::game::{PlayerView, Tag};
use crate::grid::{Area, Dir, Pos, line};
use crate::tui::map::{MapPainter, scale_for, signs};
use crate::tui::widgets::Scale;
use crate::tui::{CellShape, Context, Role, Theme, Tint};

/// The window scrolls to keep this many cells round a cursor that is moved by keys.
const MARGIN: i32 = 3;
/// A cell that is watched for more of the night than these is a risk, and then a trap.
const RISKY_PERCENT: u8 = 20;
const DEADLY_PERCENT: u8 = 60;

pub(super) fn symbol(thing: Thing, content: &Content, theme: Theme) -> char {
    thing.look(content).map_or('@', |look| theme.symbol(&look))
}

/// A block would cover the highlight's colour, so it gives way to the wall's glyph.
pub(super) fn highlight(buffer: &mut Buffer, map: MapPainter, at: Pos, style: Style) {
    let shown = map.viewport.to_screen(at).and_then(|place| buffer.cell(place));
    if !map.is_large()
        && shown.is_some_and(|cell| cell.symbol().starts_with(|symbol| ('▀'..='▓').contains(&symbol)))
    {
        map.viewport.put(buffer, at, ['#', ' '], style);
    }
    map.viewport.restyle(buffer, at, style);
}

impl Editor {
    pub(super) fn draw_map(&mut self, frame: &mut Frame, window: Rect, context: &Context) -> Arc<PlayerView> {
        let size = self.document.blueprint().terrain.size();
        // An author would rather see the whole map than square cells.
        let scale = match context.settings.cells {
            CellShape::Auto if 2 * size.width() > i32::from(window.width) => Scale::Narrow,
            _ => scale_for(size, window, context),
        };
        let has_cursor = !self.mission.is_open || self.mission.picked().is_some();
        let margin = if self.follows_keys && has_cursor { MARGIN } else { 0 };
        if std::mem::take(&mut self.mission.is_unseen) {
            // Each scrolls no further than it must, so as many as can be are in sight at the end.
            for corner in self.mission.touches.iter().rev().flat_map(|touch| touch.area.corners()) {
                self.camera.follow(corner, 1, size, window, scale);
            }
        }
        self.viewport = self.camera.follow(self.cursor, margin, size, window, scale);
        let view = self.preview.view(Area { corner: self.viewport.corner, size: self.viewport.size() });

        // No monster has the last tag, so showing its cone alone shows none. The panel's marks would be lost among them.
        let only = (self.overlay != Overlay::Cones || self.mission.is_open).then_some(Tag(usize::MAX));
        let map = MapPainter { only, ..MapPainter::new(&view, self.viewport, context.theme) };
        let buffer = frame.buffer_mut();
        map.paint(buffer);
        self.paint_rounds(buffer, map);
        self.paint_heat(buffer, map);
        self.paint_unseen(buffer, map);
        self.paint_places(buffer, map);
        self.paint_findings(buffer, map);
        self.paint_grip(buffer, map);
        self.paint_selection(buffer, map);
        if has_cursor {
            highlight(buffer, map, self.cursor, context.theme.chip(Role::Accent).underlined());
        }
        self.draw_scroll_arrows(frame, context.theme);
        if let Some(at) = self.viewport.to_screen(self.cursor) {
            frame.set_cursor_position(at);
        }
        view
    }

    fn paint_rounds(&self, buffer: &mut Buffer, map: MapPainter) {
        let (theme, dot, role) = (map.theme, signs::PATROL.0, Role::Patrol);
        let mut trace = |cells: &mut dyn Iterator<Item = Pos>, dot, role| {
            for at in cells.filter(|&at| map.viewport.to_screen(at).is_some() && map.is_bare(at)) {
                map.stamp(buffer, at, 0, dot, theme.style(role).bold());
            }
        };
        let walked = |index: usize| Some(&self.preview.trails()[index]).filter(|trail| trail.len() > 1);
        let everyone = 0..self.preview.trails().len();
        trace(
            &mut everyone.filter_map(walked).flatten().copied(),
            if theme.is_rich() { dot } else { 'o' },
            role,
        );
        trace(&mut self.way.iter().copied(), if theme.has_colour() { '•' } else { '♦' }, Role::Good);
        let Some((index, monster)) = self.subject() else { return };
        trace(&mut walked(index).into_iter().flatten().copied(), '•', Role::Strong);
        for (number, &stop) in (1..).zip(&monster.patrol) {
            let digit = char::from_digit(number, 36).unwrap_or('+');
            map.stamp(buffer, stop, u16::from(map.is_occupied(stop)), digit, theme.chip(role));
        }
    }

    fn paint_heat(&self, buffer: &mut Buffer, map: MapPainter) {
        let Some(heat) = self.preview.heat().filter(|_| !self.mission.is_open) else { return };
        for (at, digit) in map.viewport.cells().filter_map(|at| Some((at, heat.digit(at)?))) {
            let tint = match heat.percent(at) {
                percent if percent <= RISKY_PERCENT => Tint::Gaze,
                percent if percent <= DEADLY_PERCENT => Tint::Warning,
                _ => Tint::Danger,
            };
            if !map.is_occupied(at) {
                map.wash(buffer, at, tint);
                let column = u16::from(!map.is_bare(at)).min(map.viewport.symbols() - 1);
                map.stamp(buffer, at, column, digit, map.theme.style(Role::Text));
            }
        }
    }

    /// The thief, the posts that monsters have left, lights with no body, and things where they cannot be.
    fn paint_unseen(&self, buffer: &mut Buffer, map: MapPainter) {
        let (blueprint, content, theme) = (self.document.blueprint(), self.document.content(), map.theme);
        let mut show = |at: Pos, thing: Thing, style| {
            if map.viewport.to_screen(at).is_some() && !map.is_occupied(at) {
                map.stamp(buffer, at, 0, symbol(thing, content, theme), style);
            }
        };
        for light in blueprint.lights.iter().filter(|light| !content.lights[light.kind].blocks_the_way()) {
            show(light.at, Thing::Light(light.kind), theme.ink(content.lights[light.kind].look.colour));
        }
        for monster in &blueprint.monsters {
            show(monster.at, Thing::Monster(monster.kind), theme.style(Role::Faint).italic());
        }
        for &(at, thing, _) in &self.document.map().layout.misplaced {
            show(at, thing, theme.chip(Role::Danger));
        }
        let along = usize::from(self.preview.turn()).checked_sub(1).and_then(|turn| self.way.get(turn));
        if let Some(at) = along.copied().or(blueprint.start) {
            show(at, Thing::Start, theme.chip(Role::Thief));
        }
    }

    fn paint_findings(&self, buffer: &mut Buffer, map: MapPainter) {
        // Errors come last, to lie over warnings.
        let mut placed: Vec<_> =
            self.findings.iter().filter_map(|found| Some((found.cell?, found))).collect();
        placed.sort_by_key(|(_, finding)| std::cmp::Reverse(finding.severity));
        for (at, finding) in placed {
            let style = map.theme.chip(footer::role(finding.severity));
            highlight(buffer, map, at, style);
            map.annotate(buffer, at, '×', style);
        }
    }

    /// What the next press would do.
    fn paint_grip(&self, buffer: &mut Buffer, map: MapPainter) {
        let (content, style) = (self.document.content(), map.theme.chip(Role::Accent));
        match (self.grip, self.tool, self.subject()) {
            (Grip::Anchor(from), Tool::Shape(shape), _) => {
                let symbol = symbol(self.palette.chosen(), content, map.theme);
                for at in shape.cells(from, self.cursor) {
                    map.viewport.put(buffer, at, [symbol, ' '], style);
                    highlight(buffer, map, at, style);
                }
            }
            (Grip::Monster(post), tool, Some((_, monster))) => {
                let last_stop = monster.patrol.last().filter(|_| tool == Tool::Patrol);
                for at in line(*last_stop.unwrap_or(&post), self.cursor).skip(1) {
                    map.wash(buffer, at, Tint::Accent);
                }
                map.viewport.restyle(buffer, post, style);
            }
            _ => {}
        }
    }

    fn draw_scroll_arrows(&mut self, frame: &mut Frame, theme: Theme) {
        let (area, first, shown) = (self.viewport.area, self.viewport.corner, self.viewport.size());
        let size = self.document.blueprint().terrain.size();
        let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
        let edges = [
            (Dir::North, "▲", first.y > 0, (x, area.y)),
            (Dir::South, "▼", first.y + shown.height() < size.height(), (x, area.bottom() - 1)),
            (Dir::West, "◄", first.x > 0, (area.x, y)),
            (Dir::East, "►", first.x + shown.width() < size.width(), (area.right() - 1, y)),
        ];
        for (dir, arrow, _, (x, y)) in edges.into_iter().filter(|&(_, _, has_more, _)| has_more) {
            let place = Rect::new(x, y, 1, 1);
            frame.render_widget(Span::styled(arrow, theme.chip(Role::Faint)), place);
            self.buttons.push((place, Button::Scroll(dir)));
        }
    }
}
