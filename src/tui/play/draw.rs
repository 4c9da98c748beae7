//! The layout of the play screen, and what each mode adds to the map.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::cursor::Cursor;
use super::{Mode, Play, aiming, debug, footer, planning, sidebar, speech, trail};
use crate::game::Action;
use crate::grid::{Area, Dir, Pos, line};
use crate::tui::map::{MapPainter, cell_width, known_within, signs};
use crate::tui::{Context, Role};

/// The window scrolls to keep this many cells round a cursor that is moved by keys.
const CURSOR_MARGIN: i32 = 3;
/// The same round the end of a plan. The window otherwise keeps still, so that turns can be compared.
const PLAN_MARGIN: i32 = 4;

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
        let screen = frame.area();
        let advice_rows = footer::advice_rows(self.view(), screen.width, context);
        let log_rows = (screen.height / 8).clamp(3, 7) - u16::from(advice_rows > 0 && screen.height < 30);
        let rows = [Constraint::Fill(1), Constraint::Length(advice_rows + log_rows + 1)];
        let [top, bottom] = Layout::vertical(rows).areas(screen);
        let side_width = (screen.width / 5).clamp(22, 34) / 2 * 2;
        let [window, side] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(top);

        self.draw_map(frame, window, context);
        sidebar::draw(frame, side, self, context);
        self.buttons = footer::draw(frame, bottom, advice_rows, self, context);
        if let Mode::Over(ending) = &mut self.mode {
            ending.draw(frame, self.session.view(), context);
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
    fn aim_camera(&mut self, window: Rect, width: u16) -> Pos {
        let (view, camera) = (planning::shown(&self.session, &self.plan), &mut self.camera);
        let focus;
        self.viewport = match (&self.mode, view.memory.sighting) {
            (Mode::Look(cursor) | Mode::Aim { cursor, .. }, _) => {
                focus = cursor.pos;
                camera.keep(focus, if self.hover.is_some() { 0 } else { CURSOR_MARGIN }, window, width)
            }
            (Mode::Why, Some(seen)) => {
                focus = Pos::new(seen.at.x.midpoint(seen.from.pos.x), seen.at.y.midpoint(seen.from.pos.y));
                camera.centre(focus, Area::spanning(seen.at, seen.from.pos).grown(1), window, width)
            }
            // A plan is carried out on the picture that it was laid on.
            (mode, _) if self.plan.is_some() || matches!(mode, Mode::Execute(_)) => {
                focus = view.thief.pos;
                camera.keep(focus, PLAN_MARGIN, window, width)
            }
            _ => {
                focus = view.thief.pos;
                let reach = Pos::new((window.width / width / 2).into(), (window.height / 2).into());
                let known = known_within(view, Area::spanning(focus - reach, focus + reach), []);
                camera.centre(focus, known, window, width)
            }
        };
        focus
    }

    fn draw_map(&mut self, frame: &mut Frame, window: Rect, context: &Context) {
        let focus = self.aim_camera(window, cell_width(window, context));
        let view = planning::shown(&self.session, &self.plan);
        let only = self.examined().and_then(|cursor| cursor.subject(view));
        let map = MapPainter {
            only,
            patrols: self.shows_patrols,
            ..MapPainter::new(view, self.viewport, context.theme)
        };
        let buffer = frame.buffer_mut();
        map.paint(buffer);
        if let Some(plan) = &self.plan {
            trail::paint(buffer, map, plan, self.sketch.as_deref(), self.session.view().thief.pos);
        }
        match (&self.mode, self.examined()) {
            (_, Some(cursor)) if self.plan.is_some() => map.pick_out(buffer, cursor.pos, Role::Accent),
            (_, Some(cursor)) => paint_route(buffer, map, cursor),
            (Mode::Walk, _) if self.plan.is_some() => {}
            (Mode::Walk | Mode::Confirm(_), _) => paint_forecasts(buffer, map, Action::Step, false),
            (Mode::Point(verb), _) => paint_forecasts(buffer, map, verb.action, true),
            (Mode::Aim { slot, cursor, answers }, _) => {
                aiming::paint(buffer, map, *slot, cursor.pos, answers)
            }
            (Mode::Execute(execution), _) => {
                let left = &self.course[self.course.len().saturating_sub(execution.remaining().count())..];
                trail::paint_steps(buffer, map, view.thief.pos, left, left.len());
            }
            (Mode::Why, _) => paint_sighting(buffer, map),
            _ => {}
        }
        self.effects.paint(buffer, map);
        if let Some(plan) = &self.plan {
            trail::paint_frame(buffer, map, plan, matches!(self.mode, Mode::Walk));
        } else if matches!(self.mode, Mode::Walk | Mode::Travel(_) | Mode::Execute(_)) && self.hover.is_none()
        {
            speech::paint(buffer, map, &self.effects.events);
        }
        // Inside a plan's frame, so that its words are left whole.
        let inset = u16::from(self.plan.is_some());
        MapPainter { viewport: self.viewport.inset(inset), ..map }.paint_markers(buffer);
        if let Some(report) = &self.report {
            debug::draw(frame, map, report);
        }
        if let Some(at) = self.viewport.to_screen(focus) {
            frame.set_cursor_position(at);
        }
    }
}

/// Marks where each move leads. Safe ones are marked only when it helps to tell them from others.
fn paint_forecasts(buffer: &mut Buffer, map: MapPainter, action: fn(Dir) -> Action, mark_all: bool) {
    let view = map.view;
    let forecasts = Dir::ALL.map(|dir| view.forecast(action(dir)));
    let is_tense =
        forecasts.iter().chain([&view.forecast(Action::Wait)]).flatten().any(|forecast| !forecast.is_safe());
    for (dir, forecast) in Dir::ALL.into_iter().zip(forecasts) {
        let beside = view.thief.pos.step(dir);
        let place = forecast.map(|forecast| forecast.to).filter(|&to| to != view.thief.pos).unwrap_or(beside);
        let (symbol, role) = match forecast.as_ref().map(signs::of_forecast) {
            Some(signs::SAFE) | None if mark_all && view.resolve(action(dir)).is_ok() => {
                (signs::arrow(dir), Role::Good)
            }
            Some(signs::SAFE) if !is_tense => continue,
            Some(signs::SAFE) => (map.theme.either(signs::CLEAR.0, signs::arrow(dir)), signs::CLEAR.1),
            Some(signs::LOUD)
                if !mark_all && !is_tense && !forecast.is_some_and(|forecast| forecast.heard) =>
            {
                continue;
            }
            Some(sign) => sign,
            None => continue,
        };
        // A backing of its own sets the mark apart from the terrain beside it.
        if mark_all {
            map.stamp(buffer, place, u16::from(!map.is_bare(place)), symbol, map.theme.chip(role));
        } else if role == signs::CLEAR.1 {
            map.flag(buffer, place, symbol, map.theme.style(Role::Page).patch(map.theme.mark(role)));
        } else {
            map.flag(buffer, place, symbol, map.theme.chip(role));
        }
    }
}

fn paint_route(buffer: &mut Buffer, map: MapPainter, cursor: &Cursor) {
    for &step in cursor.route.iter().filter(|&&step| !map.is_occupied(step)) {
        map.annotate(buffer, step, '•', map.theme.mark(Role::Accent));
    }
    map.pick_out(buffer, cursor.pos, Role::Accent);
}

/// The sight line, with the watcher, the thief and the light where they were at the time.
fn paint_sighting(buffer: &mut Buffer, map: MapPainter) {
    let (view, theme) = (map.view, map.theme);
    let Some(seen) = view.memory.sighting else { return };
    let toward = Dir::toward(seen.from.pos, seen.at).unwrap_or(seen.from.facing);
    for pos in line(seen.from.pos, seen.at) {
        map.viewport.put(buffer, pos, [signs::arrow(toward), ' '], theme.chip(Role::Warning));
    }
    if let Some((light, at)) = seen.light {
        map.viewport.put(
            buffer,
            at,
            [theme.symbol(&view.content.lights[light].look), ' '],
            theme.chip(Role::Heading),
        );
    }
    let watcher = theme.symbol(&view.content.monsters[seen.by].look);
    map.viewport.put(
        buffer,
        seen.from.pos,
        [watcher, signs::arrow(seen.from.facing)],
        theme.chip(Role::Danger),
    );
    map.viewport.put(buffer, seen.at, ['@', ' '], theme.chip(Role::Thief));
}
