//! Watching a finished game. It may show what the thief never knew, since nothing is left to play for.

mod draw;
mod reel;
mod seat;
mod sidebar;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::widgets::{Camera, Viewport};
use super::{Command, Context, Input, Mouse, MouseAction, Scope, Screen, Transition};
use crate::grid::{Dir, Pos};
use crate::save::Replay;
use reel::Reel;
use seat::Seat;

/// In actions a second.
const SPEEDS: [u32; 6] = [1, 2, 5, 10, 25, 60];
const USUAL_SPEED: usize = 2;
/// How many actions a leap passes over.
const LEAP: usize = 25;
/// How many cells one key scrolls the map by.
const SCROLL: i32 = 6;

pub struct Viewer {
    reel: Reel,
    motion: Motion,
    /// A place in [`SPEEDS`].
    speed: usize,
    seat: Seat,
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
            reel: Reel::new(replay),
            motion: Motion::Playing,
            speed: USUAL_SPEED,
            seat: Seat::Thief,
            scrolled_to: None,
            camera: Camera::default(),
            viewport: Viewport::default(),
            timeline: Rect::ZERO,
        }
    }

    fn obey(&mut self, command: Command) {
        let (position, end) = (self.reel.position(), self.reel.end());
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
                self.seek(self.reel.floors.iter().copied().find(|&start| start > position).unwrap_or(end))
            }
            Command::FloorBack => {
                // While it plays it is always a little past the start, and could never get further back.
                let slack = if self.motion == Motion::Playing { SPEEDS[self.speed] as usize } else { 0 };
                self.seek(
                    self.reel.floors.iter().copied().rfind(|&start| start + slack < position).unwrap_or(0),
                );
            }
            Command::NextNotice => self.pause_at(self.reel.next_notice()),
            Command::ToStart => self.seek(0),
            Command::ToEnd => self.seek(end),
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::ThiefsEyes => self.sit(Seat::Thief),
            Command::AllEyes => self.sit(if self.seat == Seat::Above { Seat::Thief } else { Seat::Above }),
            Command::NextEyes => self.sit(self.seat.next(self.reel.game())),
            Command::PreviousEyes => self.sit(self.seat.previous(self.reel.game())),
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
                self.seek((usize::from(at.x - self.timeline.x) * self.reel.end()).div_ceil(columns));
            }
            MouseAction::Click => {
                let seat = self.viewport.to_map(at).and_then(|cell| Seat::at(cell, self.reel.game()));
                seat.into_iter().for_each(|seat| self.sit(seat));
            }
            _ => {}
        }
    }

    fn roll(&mut self) {
        let position = self.reel.position();
        match self.motion {
            Motion::Playing if position < self.reel.end() => self.seek(position + 1),
            Motion::Rewinding if position > 0 => self.seek(position - 1),
            _ => self.motion = Motion::Paused,
        }
    }

    fn pause_at(&mut self, position: usize) {
        self.motion = Motion::Paused;
        self.seek(position);
    }

    fn seek(&mut self, position: usize) {
        let floor = self.reel.game().view().briefing.floor;
        self.reel.seek(position);
        let game = self.reel.game();
        // A monster stays behind on its floor, and one that came with the bell is not there before it.
        let is_elsewhere = game.view().briefing.floor != floor;
        if matches!(self.seat, Seat::Monster(_)) && (is_elsewhere || self.seat.monster(game).is_none()) {
            self.sit(Seat::Thief);
        } else if is_elsewhere {
            self.sit(self.seat);
        }
    }

    fn sit(&mut self, seat: Seat) {
        (self.seat, self.scrolled_to) = (seat, None);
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
