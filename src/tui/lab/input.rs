//! What the keys and the mouse do in the lab.

use super::controls::{Control, dial_commands};
use super::{Dragging, Lab, shelf};
use crate::fov::Algorithm;
use crate::lab::{Dial, Scene, Tool, View, Workbench};
use crate::polygon::Point;
use crate::tui::help::Help;
use crate::tui::{Command, Context, Mouse, MouseAction, Transition};

impl Lab {
    pub(super) fn obey(&mut self, command: Command, context: &Context) -> Transition {
        let view = self.scene().view;
        match command {
            Command::Back if self.bench.is_pressed() => self.bench.release(),
            Command::Back => return self.unless_unsaved(|_| Transition::Pop),
            Command::Help => return Transition::push(Help::about(self, context)),
            Command::LabScenes | Command::LabSave => {
                self.bench.release();
                return if command == Command::LabSave {
                    shelf::save(self.scene())
                } else {
                    shelf::choose(context)
                };
            }
            Command::LabView => self.show(View::ALL[(view as usize + 1) % View::ALL.len()]),
            Command::Accept | Command::LabPress if self.bench.is_pressed() => self.bench.release(),
            Command::Accept | Command::LabPress => self.bench.press(self.tool, self.reach()),
            Command::LabMove => self.take(Tool::Move),
            Command::LabPaint => self.take(Tool::Paint),
            Command::LabErase => self.take(Tool::Erase),
            Command::LabBox if view == View::Polygon => self.take(Tool::DrawBox),
            Command::LabDelete => {
                self.bench.press(Tool::Erase, 0.0);
                self.bench.release();
            }
            Command::LabWatcher => self.bench.place_watcher(),
            Command::LabTarget => self.bench.place_target(),
            Command::LabFace => self.bench.aim(),
            Command::LabZoomIn | Command::LabZoomOut => self.framing.zoom(command == Command::LabZoomIn),
            Command::LabEdges => self.polygon.edges ^= true,
            Command::LabRays => self.polygon.rays ^= true,
            Command::LabFan => self.polygon.fan ^= true,
            Command::LabLight => self.polygon.light ^= true,
            Command::LabOneWay => self.grid.hides_one_way ^= true,
            Command::LabLeft => self.bench.adjust(|scene| scene.algorithm = scene.algorithm.next()),
            Command::LabRight => self.bench.adjust(next_against),
            Command::LabStep => self.wedges.advance(self.bench.scene(), 1),
            Command::LabStepBack => self.wedges.advance(self.bench.scene(), -1),
            Command::LabInverted => self.wedges.go_to_next_inverted(self.bench.scene()),
            _ => {
                self.bench.adjust(|scene| turn_dial(scene, command));
                if let Some(dir) = command.dir() {
                    self.is_hovering = false;
                    nudge(&mut self.bench, Point::new(dir.offset().x.into(), dir.offset().y.into()));
                }
            }
        }
        Transition::Stay
    }

    pub(super) fn follow(&mut self, Mouse { action, at }: Mouse, context: &Context) -> Transition {
        let over = self.lenses.iter().position(|lens| lens.area.contains(at));
        match (action, self.dragging, over) {
            (MouseAction::Release, ..) => {
                self.dragging = None;
                self.bench.release();
            }
            (MouseAction::Drag | MouseAction::RightDrag, Some(Dragging::Pane(pane)), _) => {
                if let Some(lens) = self.lenses.get(pane) {
                    self.is_hovering = false;
                    self.bench.move_to(lens.to_map(at));
                }
            }
            (MouseAction::Drag, Some(Dragging::Slider(slider)), _) => {
                self.bench.adjust(|scene| slider.slide(scene, at.x))
            }
            (MouseAction::Click, _, None) => match self.controls.at(at) {
                Some(Control::Command(command)) => return self.obey(command, context),
                Some(Control::View(view)) => self.show(view),
                Some(Control::Slider(slider)) => {
                    self.dragging = Some(Dragging::Slider(slider));
                    self.bench.adjust(|scene| slider.slide(scene, at.x));
                }
                None => {}
            },
            // A stray touch of the mouse must not drag what the keys are holding.
            (MouseAction::Hover, ..) if self.bench.is_pressed() => {}
            (_, _, Some(pane)) => {
                self.bench.release();
                self.bench.move_to(self.lenses[pane].to_map(at));
                (self.is_hovering, self.dragging) = (true, Some(Dragging::Pane(pane)));
                match action {
                    MouseAction::Click => self.bench.press(self.tool, self.reach()),
                    MouseAction::RightClick => self.bench.press(Tool::Erase, 0.0),
                    MouseAction::ScrollUp | MouseAction::ScrollDown => {
                        self.framing.zoom(action == MouseAction::ScrollUp)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn show(&mut self, view: View) {
        self.take(if self.tool == Tool::DrawBox { Tool::Move } else { self.tool });
        self.bench.adjust(|scene| scene.view = view);
    }

    fn take(&mut self, tool: Tool) {
        self.bench.release();
        self.tool = tool;
    }

    /// How near the pointer must be to take hold of a mark: about a character, however far the zoom.
    fn reach(&self) -> f64 {
        self.lenses.first().map_or(0.0, |lens| 1.0 / lens.scale.y).max(0.45)
    }
}

/// Moves the pointer a cell on the grid, and half a cell in the plane.
fn nudge(bench: &mut Workbench, way: Point) {
    let pointer = bench.pointer();
    let half = |value: f64| (value * 2.0).round() / 2.0;
    bench.move_to(match bench.scene().view {
        View::Polygon => Point::new(half(pointer.x), half(pointer.y)) + way * 0.5,
        _ => Point::centre_of(pointer.cell()) + way,
    });
}

fn turn_dial(scene: &mut Scene, command: Command) {
    for dial in [Dial::Angle, Dial::Range, Dial::Turning] {
        for (turner, way) in dial_commands(dial).into_iter().zip([-1.0, 1.0]) {
            if turner == command {
                scene.set_dial(dial, scene.dial(dial) + way * dial.step());
            }
        }
    }
}

/// Each algorithm in turn, then the reference.
fn next_against(scene: &mut Scene) {
    scene.against = Algorithm::ALL.get(scene.against.map_or(0, |algorithm| algorithm as usize + 1)).copied();
}
