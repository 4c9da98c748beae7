//! Brief animations of the last action. The map beneath is already up to date, so a key can cut them short.

use ratatui::buffer::Buffer;

use crate::game::{Event, Risk};
use crate::grid::{Area, Pos, line};
use crate::tui::Tint;
use crate::tui::map::MapPainter;

const FRAMES: i32 = 8;

#[derive(Default)]
pub(super) struct Effects {
    pub events: Vec<Event>,
    frames_left: i32,
}

impl Effects {
    pub fn start(&mut self, events: Vec<Event>, animate: bool) {
        use Event::*;
        let moves = |event: &Event| {
            matches!(event, Dashed { .. } | Used { .. } | Noise { .. } | Noticed { .. } | Hurt { .. })
        };
        self.frames_left = if animate && events.iter().any(moves) { FRAMES } else { 0 };
        self.events = events;
    }

    pub fn advance(&mut self) {
        self.frames_left = (self.frames_left - 1).max(0);
    }

    pub fn finish(&mut self) {
        self.frames_left = 0;
    }

    pub fn are_running(&self) -> bool {
        self.frames_left > 0
    }

    pub fn paint(&self, buffer: &mut Buffer, map: MapPainter) {
        let (view, frame) = (map.view, FRAMES - self.frames_left);
        let mut wash = |cells: &mut dyn Iterator<Item = Pos>, tint| {
            let is_open = |&pos: &Pos| {
                view.in_view(pos) && view.memory.has_room(&view.content, pos) && !map.is_occupied(pos)
            };
            cells.filter(is_open).for_each(|pos| map.wash(buffer, pos, tint));
        };
        for event in self.events.iter().filter(|_| self.are_running()) {
            match *event {
                Event::Dashed { from, to } => {
                    wash(&mut line(from, to).skip(frame as usize / 2), Tint::Accent)
                }
                Event::Used { from, target, .. } => {
                    let flown = from.steps_to(target) * frame / 3;
                    wash(&mut line(from, target).skip(flown as usize).take(2), Tint::Accent);
                }
                Event::Noise { at, loudness } => {
                    let radius = (loudness * (frame + 1) + FRAMES - 1) / FRAMES;
                    let on_ring = |pos: &Pos| at.is_within(*pos, radius) && !at.is_within(*pos, radius - 1);
                    wash(&mut Area::around(at, radius).positions().filter(on_ring), Tint::Accent);
                }
                Event::Noticed { risk, .. } => {
                    let sight =
                        view.memory.sighting.into_iter().flat_map(|seen| line(seen.from.pos, seen.at));
                    wash(
                        &mut sight.into_iter(),
                        if risk == Risk::Caught { Tint::Danger } else { Tint::Accent },
                    );
                }
                Event::Hurt { from, .. } if frame % 4 < 2 => {
                    wash(&mut line(from, view.thief.pos).chain(view.thief.pos.neighbours()), Tint::Danger);
                }
                _ => {}
            }
        }
    }
}
