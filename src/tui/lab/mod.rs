//! The vision lab: one scene, three ways to look at it, and one pointer for the mouse and the keys.

mod canvas;
mod controls;
mod grid_view;
mod input;
mod lens;
mod paint;
mod polygon_view;
mod shelf;
mod wedge_view;

use std::time::{Duration, Instant};

use controls::{Button, Controls, Painter, Row, Slider};
use grid_view::GridView;
use lens::{Framing, Lens};
use polygon_view::PolygonView;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use wedge_view::WedgeView;

use super::widgets::{dialog, hint_bar, wrap};
use super::{Command, Context, Input, Role, Scope, Screen, Transition};
use crate::content::Diagnostics;
use crate::lab::{Scene, Tool, View, Workbench};

/// A little under a sixtieth of a second, since a timer wakes late and never early.
const FRAME: Duration = Duration::from_millis(16);
const SIDEBAR: u16 = 24;

pub struct Lab {
    bench: Workbench,
    tool: Tool,
    polygon: PolygonView,
    grid: GridView,
    wedges: WedgeView,
    framing: Framing,
    /// The panes and the controls of the last frame, for the mouse.
    lenses: Vec<Lens>,
    controls: Controls,
    dragging: Option<Dragging>,
    /// The mouse last moved the pointer with no button down, so the picture must keep still under it.
    is_hovering: bool,
    last_turned: Instant,
}

/// What a mouse button went down on.
#[derive(Clone, Copy)]
enum Dragging {
    Pane(usize),
    Slider(Slider),
}

impl Lab {
    pub fn new(scene: Scene) -> Self {
        Self {
            bench: Workbench::new(scene),
            tool: Tool::Move,
            polygon: PolygonView::default(),
            grid: GridView::default(),
            wedges: WedgeView::default(),
            framing: Framing::default(),
            lenses: Vec::new(),
            controls: Controls::default(),
            dragging: None,
            is_hovering: false,
            last_turned: Instant::now(),
        }
    }

    pub fn with_first_scene(context: &Context) -> Result<Self, Diagnostics> {
        shelf::first_scene(context).map(Self::new)
    }

    /// Opens the lab from a menu.
    pub fn open(context: &mut Context) -> Transition {
        Self::with_first_scene(context)
            .map_or_else(|mistakes| dialog::message("Vision lab", mistakes.to_string()), Transition::push)
    }

    pub fn scene(&self) -> &Scene {
        self.bench.scene()
    }

    /// Goes ahead with something that drops the scene, asking first if that would lose work.
    fn unless_unsaved(&mut self, then: impl FnOnce(&mut Self) -> Transition + 'static) -> Transition {
        if !self.bench.is_unsaved {
            return then(self);
        }
        dialog::confirm("Vision lab", "Discard your changes to this scene?", |lab: &mut Self, _| {
            lab.bench.is_unsaved = false;
            then(lab)
        })
    }

    /// Draws the picture, and gives the sidebar's rows for this view.
    fn draw_view(&mut self, frame: &mut Frame, area: Rect, context: &Context) -> Vec<Row> {
        let (scene, theme, buffer) = (self.bench.scene(), context.theme, frame.buffer_mut());
        let margin = if self.is_hovering { 0 } else { 4 };
        let mut lens = |area| {
            self.framing.lens(
                area,
                scene.walls.size(),
                self.bench.pointer(),
                margin,
                scene.view == View::Grid,
            )
        };
        if scene.view == View::Polygon {
            self.lenses = vec![lens(area)];
            return self.polygon.draw(buffer, self.lenses[0], &mut self.bench, theme);
        }
        let left = Rect { y: area.y + 1, width: (area.width - 1) / 2, height: area.height - 1, ..area };
        let left = lens(left);
        let lenses = [left, left.moved_to(Rect { x: left.area.right() + 1, ..left.area })];
        self.lenses = lenses.to_vec();
        for y in area.top()..area.bottom() {
            buffer[(left.area.right(), y)].set_char('│').set_style(theme.style(Role::Border));
        }
        match scene.view {
            View::Grid => self.grid.draw(buffer, lenses, &self.bench, theme),
            _ => self.wedges.draw(buffer, lenses, scene, theme),
        }
    }

    fn tools(&self) -> [Row; 3] {
        let button = |command, label, tool| Button::new(command, label, self.tool == tool);
        let erase = button(Command::LabErase, "Erase", Tool::Erase);
        [
            Row::Buttons([
                button(Command::LabMove, "Move", Tool::Move),
                button(Command::LabPaint, "Paint", Tool::Paint),
            ]),
            match self.scene().view {
                View::Polygon => Row::Buttons([erase, button(Command::LabBox, "Box", Tool::DrawBox)]),
                _ => Row::Button(erase),
            },
            Row::Gap,
        ]
    }

    fn hints(&self) -> Vec<(Command, &'static str)> {
        let press = match (self.bench.is_pressed(), self.tool) {
            (true, _) => "let go",
            (false, Tool::Move) if self.scene().view == View::Polygon => "take hold, or aim",
            (false, Tool::Move) => "take the watcher",
            (false, Tool::Paint) => "start painting",
            (false, Tool::Erase) => "start erasing",
            (false, Tool::DrawBox) => "start a box",
        };
        let mut hints = vec![
            (Command::East, "and other arrows move"),
            (Command::Accept, press),
            (Command::LabWatcher, "watcher here"),
        ];
        if self.scene().view == View::Polygon {
            hints.extend([(Command::LabTarget, "target here"), (Command::LabFace, "face here")]);
        }
        hints.extend([(Command::LabZoomOut, "zoom out"), (Command::LabZoomIn, "zoom in")]);
        hints
    }
}

impl Screen for Lab {
    fn scope(&self) -> Scope {
        Scope::Lab
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        // No time passes for the watcher while it is still, or while a dialog is open.
        if self.next_tick().is_none() || input == Input::Wake {
            self.last_turned = Instant::now();
        }
        match input {
            Input::Command(command) => return self.obey(command, context),
            Input::Mouse(mouse) => return self.follow(mouse, context),
            Input::Tick => {
                let since = std::mem::replace(&mut self.last_turned, Instant::now());
                self.bench.turn((self.last_turned - since).as_secs_f64());
            }
            Input::Key(_) | Input::Wake => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let theme = context.theme;
        let bands = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [header, body, hints] = Layout::vertical(bands).areas(frame.area());
        let [main, sidebar] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(SIDEBAR)]).areas(body);

        let Scene { name, about, .. } = self.scene();
        let caption =
            [Span::styled(format!("{name}  "), theme.style(Role::Heading)), Span::raw(about.as_str())];
        let caption = wrap(&Line::from_iter(caption), main.width - 2);
        let [picture, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(caption.len().min(3) as u16)])
                .areas(main);
        frame
            .render_widget(Paragraph::new(caption), Rect { x: below.x + 1, width: below.width - 2, ..below });

        let rows = self.tools().into_iter().chain(self.draw_view(frame, picture, context)).collect();
        let mut painter = Painter {
            buffer: frame.buffer_mut(),
            context,
            scene: self.bench.scene(),
            controls: Controls::default(),
        };
        painter.header(header);
        painter.sidebar(sidebar, rows);
        self.controls = painter.controls;
        frame.buffer_mut().set_style(hints, theme.style(Role::Panel));
        hint_bar(frame, Rect { x: hints.x + 1, width: hints.width - 1, ..hints }, context, &self.hints());

        let spots: Vec<_> =
            self.lenses.iter().filter_map(|lens| lens.to_screen(self.bench.pointer())).collect();
        for &spot in &spots {
            let cell = &mut frame.buffer_mut()[spot];
            if !cell.symbol().starts_with(|symbol: char| symbol.is_ascii_graphic()) {
                cell.set_char('+').set_style(theme.style(Role::Strong));
            }
        }
        frame.set_cursor_position(spots.first().copied().unwrap_or(picture.as_position()));
    }

    fn min_size(&self) -> Size {
        Size::new(70, 22)
    }

    fn next_tick(&self) -> Option<Duration> {
        let is_turning = self.scene().view == View::Polygon && self.scene().turning > 0.0;
        is_turning.then(|| FRAME.saturating_sub(self.last_turned.elapsed()))
    }

    fn guide(&self, context: &Context) -> Vec<Line<'static>> {
        let heading = |text| Line::styled(text, context.theme.style(Role::Heading));
        vec![
            heading("With the mouse"),
            Line::raw(
                "Drag the watcher @, the target or a box, and click open ground to face it. The right button erases tiles and boxes, the wheel zooms, and dragging near the edge scrolls.",
            ),
            Line::default(),
            heading("Polygon"),
            Line::raw(
                "Three rays go to each corner. Those that end on a corner of what is seen are kept, and are drawn bright. The light at the pointer is a second polygon, faded with distance.",
            ),
            Line::default(),
            heading("Grid"),
            Line::raw(
                "Each side is judged against the reference. A missed cell should be visible and is not. A leaked cell is shown though hidden, and counts as via wall if it stays hidden when every wall shrinks a little.",
            ),
            Line::default(),
            heading("Wedges"),
            Line::raw(
                "Classic shadowcasting, a wedge at a time. When a wall takes all that is left of a wedge, its high slope drops below its low one. The guard ends the scan there.",
            ),
        ]
    }

    fn before_exit(&mut self, context: &mut Context) -> Option<String> {
        self.bench.is_unsaved.then(|| shelf::rescue(self.scene(), context))
    }
}
