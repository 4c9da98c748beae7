//! The layout of the viewer, its map and its timeline.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Block;

use super::{Motion, SPEEDS, Viewer, Viewpoint, status};
use crate::grid::Area;
use crate::tui::map::{MapPainter, scale_for};
use crate::tui::play::{draw_log, paint_speech};
use crate::tui::widgets::hint_bar;
use crate::tui::{Command, Context, Role, Theme};

/// The window scrolls to keep this many cells in sight round whoever it follows.
const MARGIN: i32 = 12;

impl Viewer {
    pub(super) fn draw_all(&mut self, frame: &mut Frame, context: &Context) {
        let (screen, theme) = (frame.area(), context.theme);
        let log_rows = if screen.height < 30 { 1 } else { 3 };
        let rows =
            [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(log_rows), Constraint::Length(2)];
        let [top, window, log, controls] = Layout::vertical(rows).areas(screen);

        self.draw_map(frame, window, context);
        status::draw(frame, top, self, theme);
        draw_log(frame, log.inner(Margin::new(1, 0)), &self.cursor.log, theme);
        frame.render_widget(Block::new().style(theme.style(Role::Panel)), controls);
        let [timeline, bar] = Layout::vertical([1, 1]).areas(controls.inner(Margin::new(1, 0)));
        self.draw_timeline(frame, timeline, theme);
        hint_bar(frame, bar, context, &self.hints());
    }

    fn draw_map(&mut self, frame: &mut Frame, window: Rect, context: &Context) {
        let game = self.cursor.game();
        let followed = self.viewpoint.focus(game);
        let (focus, margin) =
            self.scrolled_to.map_or((followed, MARGIN), |middle| (middle, window.width.into()));
        let floor = game.view().memory.size();
        self.viewport = self.camera.follow(focus, margin, floor, window, scale_for(floor, window, context));

        let view =
            self.viewpoint.view(game, Area { corner: self.viewport.corner, size: self.viewport.size() });
        let own = view.monsters.iter().find(|monster| monster.pose.pos == followed);
        let only = own.filter(|_| matches!(self.viewpoint, Viewpoint::Monster(_))).map(|monster| monster.tag);
        let map = MapPainter { only, ..MapPainter::new(&view, self.viewport, context.theme) };
        map.paint(frame.buffer_mut());
        if !matches!(self.viewpoint, Viewpoint::Monster(_)) {
            paint_speech(frame.buffer_mut(), map, &self.cursor.events);
        }
        if self.viewpoint == Viewpoint::Thief {
            map.paint_markers(frame.buffer_mut());
        }
        if let Some(at) = self.viewport.to_screen(followed) {
            frame.set_cursor_position(at);
        }
    }

    fn draw_timeline(&mut self, frame: &mut Frame, area: Rect, theme: Theme) {
        let (position, end) = (self.cursor.position(), self.cursor.end());
        let (state, role) = match self.motion {
            Motion::Paused if position == end => ("the end", Role::Heading),
            Motion::Paused => ("paused", Role::Heading),
            Motion::Playing => ("playing", Role::Good),
            Motion::Rewinding => ("rewinding", Role::Good),
        };
        let speed = Span::styled(format!("{:>3}/s", SPEEDS[self.speed]), theme.style(Role::Faint));
        let state = Line::from(vec![Span::styled(format!("{state:<9}"), theme.style(role)), speed]);
        let count = format!("{position:>width$}/{end}", width = end.to_string().len());
        let widths = [Constraint::Length(14), Constraint::Fill(1), Constraint::Length(count.len() as u16)];
        let [left, track, right] = Layout::horizontal(widths).spacing(1).areas(area);
        frame.render_widget(state, left);
        frame.render_widget(Line::styled(count, theme.style(Role::Faint)), right);

        let column = |position: usize| position * usize::from(track.width.saturating_sub(1)) / end.max(1);
        let floors: Vec<_> = self.cursor.floors.iter().copied().map(column).collect();
        let mark = |x: usize| {
            let style = theme.style(if x <= column(position) { Role::Heading } else { Role::Border });
            match () {
                () if x == column(position) => Span::styled("@", theme.chip(Role::Heading)),
                () if floors.contains(&x) => Span::styled("┼", style),
                () => Span::styled("─", style),
            }
        };
        frame.render_widget(Line::from_iter((0..track.width.into()).map(mark)), track);
        self.timeline = track;
    }

    fn hints(&self) -> [(Command, &'static str); 9] {
        [
            (Command::PlayPause, if self.motion == Motion::Paused { "play" } else { "pause" }),
            (Command::StepOn, "step"),
            (Command::Rewind, "rewind"),
            (Command::NextEyes, "other eyes"),
            if self.viewpoint == Viewpoint::Thief {
                (Command::AllEyes, "reveal all")
            } else {
                (Command::ThiefsEyes, "thief")
            },
            (Command::Faster, "faster"),
            (Command::NextNotice, "next seen"),
            (Command::Back, "leave"),
            (Command::Help, "help"),
        ]
    }
}
