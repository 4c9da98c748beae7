//! Watching a finished game. It may show what the thief never knew, since nothing is left to play for.

mod cursor;
mod draw;
mod recap;
mod status;
mod viewpoint;

use std::time::Duration;

use cursor::ReplayCursor;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
pub(super) use recap::Recap;
use viewpoint::Viewpoint;

use super::widgets::{Camera, Viewport};
use super::{Command, Context, Input, Mouse, MouseAction, Scope, Screen, Transition};
use crate::grid::{Dir, Pos};
use crate::save::Replay;

/// In actions a second.
const SPEEDS: [u32; 6] = [1, 2, 5, 10, 25, 60];
const USUAL_SPEED: usize = 2;
/// How many actions a leap passes over.
const LEAP: usize = 25;
/// How many cells one key scrolls the map by.
const SCROLL: i32 = 6;

pub struct Viewer {
    cursor: ReplayCursor,
    motion: Motion,
    /// A place in [`SPEEDS`].
    speed: usize,
    viewpoint: Viewpoint,
    /// The middle of the window, while it has been scrolled away from whoever is followed.
    scrolled_to: Option<Pos>,
    camera: Camera,
    viewport: Viewport,
    timeline: Rect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Paused,
    Playing,
    Rewinding,
}

impl Viewer {
    pub fn new(replay: Replay) -> Self {
        Self {
            cursor: ReplayCursor::new(replay),
            motion: Motion::Playing,
            speed: USUAL_SPEED,
            viewpoint: Viewpoint::Thief,
            scrolled_to: None,
            camera: Camera::default(),
            viewport: Viewport::default(),
            timeline: Rect::ZERO,
        }
    }

    fn obey(&mut self, command: Command) {
        let (position, end) = (self.cursor.position(), self.cursor.end());
        match command {
            Command::PlayPause if self.motion != Motion::Paused => self.motion = Motion::Paused,
            Command::PlayPause => {
                self.seek(if position == end { 0 } else { position });
                self.motion = Motion::Playing;
            }
            Command::Rewind if self.motion == Motion::Rewinding => self.motion = Motion::Paused,
            Command::Rewind => self.motion = Motion::Rewinding,
            Command::StepOn => self.pause_at(position + 1),
            Command::StepBack => self.pause_at(position.saturating_sub(1)),
            Command::LeapOn => self.seek(position + LEAP),
            Command::LeapBack => self.seek(position.saturating_sub(LEAP)),
            Command::FloorOn => {
                self.seek(self.cursor.floors.iter().copied().find(|&start| start > position).unwrap_or(end))
            }
            Command::FloorBack => {
                // While it plays it is always a little past the start, and could never get further back.
                let slack = if self.motion == Motion::Playing { SPEEDS[self.speed] as usize } else { 0 };
                self.seek(
                    self.cursor.floors.iter().copied().rfind(|&start| start + slack < position).unwrap_or(0),
                );
            }
            Command::NextNotice => self.pause_at(self.cursor.next_notice()),
            Command::ToStart => self.seek(0),
            Command::ToEnd => self.seek(end),
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::ThiefsEyes => self.sit(Viewpoint::Thief),
            Command::AllEyes => {
                self.sit(if self.viewpoint == Viewpoint::Above { Viewpoint::Thief } else { Viewpoint::Above })
            }
            Command::NextEyes => self.sit(self.viewpoint.next(self.cursor.game())),
            Command::PreviousEyes => self.sit(self.viewpoint.previous(self.cursor.game())),
            Command::ScrollNorth => self.scroll(Dir::North),
            Command::ScrollSouth => self.scroll(Dir::South),
            Command::ScrollWest => self.scroll(Dir::West),
            Command::ScrollEast => self.scroll(Dir::East),
            _ => {}
        }
    }

    fn point(&mut self, Mouse { action, at }: Mouse) {
        match action {
            MouseAction::ScrollUp => self.obey(Command::StepBack),
            MouseAction::ScrollDown => self.obey(Command::StepOn),
            MouseAction::Click | MouseAction::Drag if self.timeline.contains(at) => {
                let columns = usize::from(self.timeline.width - 1).max(1);
                self.seek((usize::from(at.x - self.timeline.x) * self.cursor.end()).div_ceil(columns));
            }
            MouseAction::Click => {
                let viewpoint =
                    self.viewport.to_map(at).and_then(|cell| Viewpoint::at(cell, self.cursor.game()));
                if let Some(viewpoint) = viewpoint {
                    self.sit(viewpoint);
                }
            }
            _ => {}
        }
    }

    fn roll(&mut self) {
        let position = self.cursor.position();
        match self.motion {
            Motion::Playing if position < self.cursor.end() => self.seek(position + 1),
            Motion::Rewinding if position > 0 => self.seek(position - 1),
            _ => self.motion = Motion::Paused,
        }
    }

    fn pause_at(&mut self, position: usize) {
        self.motion = Motion::Paused;
        self.seek(position);
    }

    fn seek(&mut self, position: usize) {
        let floor = self.cursor.game().view().briefing.floor;
        self.cursor.seek(position);
        let game = self.cursor.game();
        // A monster stays behind on its floor, and one that came with the bell is not there before it.
        let is_elsewhere = game.view().briefing.floor != floor;
        if matches!(self.viewpoint, Viewpoint::Monster(_))
            && (is_elsewhere || self.viewpoint.monster(game).is_none())
        {
            self.sit(Viewpoint::Thief);
        } else if is_elsewhere {
            self.sit(self.viewpoint);
        }
    }

    fn sit(&mut self, viewpoint: Viewpoint) {
        (self.viewpoint, self.scrolled_to) = (viewpoint, None);
    }

    fn scroll(&mut self, dir: Dir) {
        let (corner, window) = (self.viewport.corner, self.viewport.size());
        let middle = corner + Pos::new(window.width() / 2, window.height() / 2);
        self.scrolled_to = Some((0..SCROLL).fold(middle, |pos, _| pos.step(dir)));
    }
}

impl Screen for Viewer {
    fn scope(&self) -> Scope {
        Scope::Replay
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Back) => return Transition::Pop,
            Input::Command(command) => self.obey(command),
            Input::Mouse(mouse) => self.point(mouse),
            Input::Tick => self.roll(),
            Input::Key(_) | Input::Wake => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        self.draw_all(frame, context);
    }

    fn next_tick(&self) -> Option<Duration> {
        (self.motion != Motion::Paused).then(|| Duration::from_secs(1) / SPEEDS[self.speed])
    }

    fn guide(&self, _: &Context) -> Vec<Line<'static>> {
        let text = "Click the timeline to go there, or anybody on the map to see through their eyes. A monster's \
                    eyes show its field of view over a plan of the floor. The thief can be in that field and go \
                    unnoticed, by keeping far enough off for the light.";
        vec![Line::raw(text)]
    }
}
