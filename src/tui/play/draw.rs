//! The layout of the play screen, and what each mode adds to the map.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::cursor::Cursor;
use super::{Mode, Play, aiming, debug, footer, notices, planning, speech, status, trail};
use crate::game::{Action, Danger};
use crate::grid::{Dir, Pos, line};
use crate::tui::map::{MapPainter, PERSON, scale_for, signs};
use crate::tui::widgets::{Camera, Scale};
use crate::tui::{Context, Role, Tint};

/// The window scrolls to keep this many cells round a cursor that is moved by keys.
const CURSOR_MARGIN: i32 = 3;
/// The same round the end of a plan. The window otherwise keeps still, so that turns can be compared.
const PLAN_MARGIN: i32 = 4;
/// The same round the thief: as far as a guard sees him in the light.
const THIEF_MARGIN: i32 = 8;
/// Rows that the log may have besides its first, where the map leaves them.
const SPARE_LOG_ROWS: u16 = 3;

impl Play {
    pub(super) fn draw_all(&mut self, frame: &mut Frame, context: &Context) {
        if let Mode::Fence(fence) = &mut self.mode {
            self.buttons.clear();
            fence.draw(frame, &self.session, context);
        } else {
            self.draw_floor(frame, context);
        }
        self.effects.paint_escape(frame.buffer_mut(), context.theme);
    }

    fn draw_floor(&mut self, frame: &mut Frame, context: &Context) {
        let (screen, floor) = (frame.area(), self.view().memory.size());
        let advice_rows = footer::advice_rows(self, screen.width, context);
        // Advice may take the pockets' row, so that the floor is whole.
        let least = footer::ROWS + advice_rows.saturating_sub(self.puzzle.is_none().into());
        let room = Rect { height: screen.height - status::ROWS - least, ..screen };
        let scale = scale_for(floor, room, context);
        let spare = (i32::from(room.height) - floor.height() * i32::from(scale.rows())).max(0) as u16;
        let rows = [
            Constraint::Length(status::ROWS),
            Constraint::Fill(1),
            Constraint::Length(least + spare.min(SPARE_LOG_ROWS)),
        ];
        let [top, window, bottom] = Layout::vertical(rows).areas(screen);

        let focus = self.aim_camera(window, scale);
        self.draw_map(frame, focus, context);
        status::draw(frame, top, self, context);
        self.buttons = footer::draw(frame, bottom, advice_rows, focus, self, context);
        if let Mode::Over(ending) = &mut self.mode {
            ending.draw(frame, &self.session, context);
        }
    }

    /// The cursor whose cell is being described.
    pub(super) fn examined(&self) -> Option<&Cursor> {
        match &self.mode {
            Mode::Look(cursor) => Some(cursor),
            Mode::Walk => self.hover.as_ref(),
            _ => None,
        }
    }

    /// Moves the camera, and gives the cell that it follows.
    fn aim_camera(&mut self, window: Rect, scale: Scale) -> Pos {
        let view = planning::shown(&self.session, &self.plan);
        let here = view.thief.pos;
        let (focus, margin, other) = match (&self.mode, view.memory.sighting) {
            (Mode::Look(cursor) | Mode::Aim { cursor, .. }, _) => {
                (cursor.pos, if self.hover.is_some() { 0 } else { CURSOR_MARGIN }, None)
            }
            (Mode::Why, Some(seen)) => (seen.at, 1, Some(seen.from.pos)),
            // A plan is carried out on the picture that it was laid on.
            (mode, _) if self.plan.is_some() || matches!(mode, Mode::Execute(_)) => (here, PLAN_MARGIN, None),
            _ => (here, THIEF_MARGIN, view.aims().first().copied()),
        };
        let follow =
            |camera: &mut Camera, pos, margin| camera.follow(pos, margin, view.memory.size(), window, scale);
        // The other place is brought in too, if both can be shown.
        if let Some(other) = other {
            let mut leaning = self.camera;
            follow(&mut leaning, other, 1);
            if follow(&mut leaning, focus, margin).place(other).is_some() {
                self.camera = leaning;
            }
        }
        self.viewport = follow(&mut self.camera, focus, margin);
        focus
    }

    fn draw_map(&mut self, frame: &mut Frame, focus: Pos, context: &Context) {
        let view = planning::shown(&self.session, &self.plan);
        let only = self.examined().and_then(|cursor| cursor.subject(view));
        let map = MapPainter {
            only,
            patrols: self.shows_patrols,
            ..MapPainter::new(view, self.viewport, context.theme)
        };
        let (buffer, wires) = (frame.buffer_mut(), map.wires());
        match &self.mode {
            Mode::Aim { after: Some(after), .. } => {
                MapPainter { view: after.view(), ..map }.paint_with(buffer, &wires)
            }
            _ => map.paint_with(buffer, &wires),
        }
        map.paint_markers(buffer);
        notices::paint_clock(buffer, map);
        if let Some(plan) = &self.plan {
            trail::paint(buffer, map, plan, self.sketch.as_deref(), self.session.view().thief.pos);
        }
        match (&self.mode, self.examined()) {
            (_, Some(cursor)) if self.plan.is_some() => map.pick_out(buffer, cursor.pos, Role::Accent),
            (_, Some(cursor)) => paint_route(buffer, map, cursor),
            (Mode::Walk, _) if self.plan.is_some() => {}
            (Mode::Walk | Mode::Confirm(_), _) => paint_forecasts(buffer, map, Action::Step, false),
            (Mode::Point(verb), _) => paint_forecasts(buffer, map, verb.action, true),
            (Mode::Aim { slot, cursor, answers, after }, _) => {
                aiming::paint(buffer, map, *slot, cursor.pos, answers, after.is_some());
                if let Some(aid) = &self.aid {
                    aid.paint(buffer, map);
                }
            }
            (Mode::Execute(execution), _) => {
                let left = execution.steps_left();
                trail::paint_steps(buffer, map, view.thief.pos, left, left.len());
            }
            (Mode::Why, _) => paint_sighting(buffer, map),
            _ => {}
        }
        if let Some(cursor) = self.examined() {
            aiming::paint_wires(buffer, map, cursor.pos);
        }
        self.effects.paint(buffer, map);
        let is_playing = matches!(self.mode, Mode::Walk | Mode::Travel(_) | Mode::Execute(_));
        if is_playing && self.plan.is_none() && self.hover.is_none() {
            speech::paint(buffer, map, &self.effects.events);
        }
        match &self.report {
            Some(report) => debug::draw(frame, map, report),
            None if !view.is_hunted() => notices::paint_captions(buffer, map, &wires),
            None => {}
        }
        if let Some(at) = self.viewport.to_screen(focus) {
            frame.set_cursor_position(at);
        }
    }
}

/// Marks where each of the nine moves leads. Safe ones are marked only when it helps to tell them from others.
fn paint_forecasts(buffer: &mut Buffer, map: MapPainter, action: fn(Dir) -> Action, mark_all: bool) {
    let (view, theme, here) = (map.view, map.theme, map.view.thief.pos);
    let (forecasts, staying) = (Dir::ALL.map(|dir| view.forecast(action(dir))), view.forecast(Action::Wait));
    let is_tense = forecasts.iter().chain([&staying]).flatten().any(|forecast| !forecast.is_safe());
    let is_red = |pos| !theme.marks_cones() && view.cell(pos).danger == Danger::Caught;
    for (dir, forecast) in Dir::ALL.into_iter().zip(forecasts) {
        let place = forecast.map(|forecast| forecast.to).filter(|&to| to != here).unwrap_or(here.step(dir));
        let (symbol, role) = match forecast.as_ref().map(signs::of_forecast) {
            None if mark_all && view.resolve(action(dir)).is_ok() => signs::SAFE,
            Some(signs::SAFE) if !is_tense && !mark_all => continue,
            Some(signs::LOUD) if !mark_all && !is_tense && !forecast.is_some_and(|it| it.heard) => continue,
            // In a hunt most moves are caught, and the red says so.
            Some(signs::CAUGHT) if !mark_all && view.is_hunted() && is_red(place) => continue,
            Some(sign) => sign,
            None => continue,
        };
        if mark_all {
            map.stamp(buffer, place, u16::from(!map.is_bare(place)), symbol, theme.chip(role));
        } else if view.memory.has_room(&view.content, place) {
            // Where the red has said it already, the mark only confirms it.
            let is_told = !theme.marks_cones()
                && [signs::GLIMPSED.0, signs::CAUGHT.0].contains(&symbol)
                && view.cell(place).danger >= Danger::Glimpsed;
            map.flag(buffer, place, symbol, if is_told { theme.on_red() } else { theme.mark(role) });
        } else if role != signs::SAFE.1 {
            map.flag(buffer, place, symbol, theme.chip(role));
        }
    }
    if let Some(forecast) = staying.filter(|forecast| !forecast.is_safe()) {
        let (symbol, role) = signs::of_forecast(&forecast);
        map.stamp(buffer, here, 1, symbol, theme.chip(if forecast.hurt { role } else { signs::THIEF.1 }));
    }
}

fn paint_route(buffer: &mut Buffer, map: MapPainter, cursor: &Cursor) {
    map.trace(buffer, &[&[map.view.thief.pos], &cursor.route[..]].concat(), Role::Text);
    map.pick_out(buffer, cursor.pos, Role::Accent);
}

/// The sight line, with the watcher, the thief and the light where they were at the time.
fn paint_sighting(buffer: &mut Buffer, map: MapPainter) {
    let (view, theme) = (map.view, map.theme);
    let Some(seen) = view.memory.sighting else { return };
    let toward = Dir::toward(seen.from.pos, seen.at).unwrap_or(seen.from.facing);
    for pos in line(seen.from.pos, seen.at).filter(|&pos| !map.is_occupied(pos)) {
        map.wash(buffer, pos, Tint::Danger);
        map.stamp(buffer, pos, 0, signs::arrow(toward), theme.mark(Role::Strong));
    }
    if let Some((light, at)) = seen.light {
        let symbol = theme.symbol(&view.content.lights[light].look);
        map.viewport.put(buffer, at, [symbol, ' '], theme.chip(Role::Key));
    }
    let watcher = signs::facing(theme.symbol(&view.content.monsters[seen.by].look), seen.from.facing);
    map.figure(buffer, seen.from.pos, &PERSON, watcher, theme.chip(Role::Warning));
    map.paint_thief(buffer, seen.at, ' ', theme.chip(signs::THIEF.1));
}
