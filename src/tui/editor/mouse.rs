//! What the mouse does to the map, the buttons and the view.

use super::tools::{Grip, Tool};
use super::{Button, Editor};
use crate::editor::Preview;
use crate::grid::{Dir, Pos};
use crate::tui::{Context, Mouse, MouseAction, Transition};

impl Editor {
    pub(super) fn point(&mut self, Mouse { action, at }: Mouse, context: &mut Context) -> Transition {
        let button = self.buttons.iter().copied().rfind(|(area, _)| area.contains(at));
        let cell = self.viewport.to_map(at);
        let is_on_map = cell.is_some_and(|cell| self.on_map(cell) == cell);
        self.follows_keys = false;
        if matches!(action, MouseAction::Click | MouseAction::RightClick) {
            self.notice = None;
        }
        if self.point_in_mission(Mouse { action, at }, button.map(|(_, button)| button), cell) {
            return Transition::Stay;
        }
        match (action, button, cell) {
            (MouseAction::Release, ..) => self.release(),
            (MouseAction::ScrollUp, Some((_, Button::Thing(_))), _) => self.take(self.palette.along(-1)),
            (MouseAction::ScrollDown, Some((_, Button::Thing(_))), _) => self.take(self.palette.along(1)),
            (MouseAction::ScrollUp, ..) => self.scroll(Dir::North, 3),
            (MouseAction::ScrollDown, ..) => self.scroll(Dir::South, 3),
            (MouseAction::Click | MouseAction::Drag, Some((bar, Button::Timeline)), _)
                if !matches!(self.grip, Grip::Stroke(_)) =>
            {
                let share = u32::from(at.x - bar.x) * u32::from(Preview::TURNS);
                self.pause_at(share.div_ceil(u32::from(bar.width - 1).max(1)) as u16);
            }
            (MouseAction::Click, Some((_, Button::Command(command))), _) => {
                return self.run_command(command, context);
            }
            (MouseAction::Click, Some((_, Button::Thing(thing))), _) => self.take(thing),
            (MouseAction::Click, Some((_, Button::Scroll(dir))), _) => self.scroll(dir, 8),
            (MouseAction::Click | MouseAction::RightClick, _, Some(cell)) if is_on_map => {
                self.lift_pen();
                (self.cursor, self.pressed_at) = (cell, (action == MouseAction::Click).then_some(cell));
                self.mouse_down(if action == MouseAction::Click { self.tool } else { Tool::Erase });
            }
            (MouseAction::Drag | MouseAction::RightDrag, _, Some(cell)) => self.drag_to(self.on_map(cell)),
            (MouseAction::Hover, _, Some(cell)) if is_on_map => {
                // The button may have been let go outside the window.
                self.lift_pen();
                self.cursor = cell;
            }
            _ => {}
        }
        Transition::Stay
    }

    /// The camera follows the cursor, so this puts the cursor past the window's edge.
    fn scroll(&mut self, dir: Dir, cells: i32) {
        let (corner, size, Pos { x, y }) = (self.viewport.corner, self.viewport.size(), self.cursor);
        self.cursor = self.on_map(match dir {
            Dir::North => Pos::new(x, corner.y - cells),
            Dir::South => Pos::new(x, corner.y + size.height() - 1 + cells),
            Dir::West => Pos::new(corner.x - cells, y),
            _ => Pos::new(corner.x + size.width() - 1 + cells, y),
        });
    }
}
