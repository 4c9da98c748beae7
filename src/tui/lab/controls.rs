//! The lab's header and sidebar. Each control shows its key and can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::lab::{Dial, Scene, View};
use crate::tui::widgets::wrap;
use crate::tui::{Command, Context, Role};

pub enum Row {
    Gap,
    Button(Button),
    Buttons([Button; 2]),
    /// A command that cycles a value, a label, and the value.
    Choice(Command, &'static str, &'static str),
    Slider(Dial),
    Figure(&'static str, String, Role),
    /// A symbol, what it marks, and how many are in each pane.
    Counts(Span<'static>, &'static str, [usize; 2]),
    Prose(String),
}

impl Row {
    pub fn figure(label: &'static str, value: impl ToString) -> Self {
        Self::Figure(label, value.to_string(), Role::Strong)
    }
}

#[derive(Clone, Copy)]
pub struct Button {
    command: Command,
    label: &'static str,
    is_on: bool,
}

impl Button {
    pub fn new(command: Command, label: &'static str, is_on: bool) -> Self {
        Self { command, label, is_on }
    }

    pub fn plain(command: Command, label: &'static str) -> Self {
        Self::new(command, label, false)
    }
}

/// The commands that turn a dial down and up.
pub fn dial_commands(dial: Dial) -> [Command; 2] {
    match dial {
        Dial::Angle => [Command::LabNarrower, Command::LabWider],
        Dial::Range => [Command::LabNearer, Command::LabFurther],
        Dial::Turning => [Command::LabSlower, Command::LabFaster],
    }
}

/// What a click on a control does.
#[derive(Clone, Copy)]
pub enum Control {
    Command(Command),
    View(View),
    Slider(Slider),
}

#[derive(Clone, Copy)]
pub struct Slider {
    dial: Dial,
    track: Rect,
}

impl Slider {
    pub fn slide(self, scene: &mut Scene, column: u16) {
        let share = (f64::from(column) - f64::from(self.track.x)) / f64::from(self.track.width - 1);
        let (least, most) = self.dial.limits().into_inner();
        scene.set_dial(self.dial, least + share * (most - least));
    }
}

/// Where the controls were last drawn.
#[derive(Default)]
pub struct Controls(Vec<(Rect, Control)>);

impl Controls {
    pub fn at(&self, position: Position) -> Option<Control> {
        self.0.iter().find(|(area, _)| area.contains(position)).map(|&(_, control)| control)
    }
}

pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub context: &'a Context,
    pub scene: &'a Scene,
    pub controls: Controls,
}

impl Painter<'_> {
    pub fn header(&mut self, area: Rect) {
        let theme = self.context.theme;
        self.buffer.set_style(area, theme.style(Role::Panel));
        let mut rest = area;
        let mut take = |width: usize, from_right: bool| {
            let width = rest.width.min(width as u16);
            let taken = Rect { x: if from_right { rest.right() - width } else { rest.x }, width, ..rest };
            rest = Rect { x: rest.x + if from_right { 0 } else { width }, width: rest.width - width, ..rest };
            taken
        };
        let key = self.key(Command::LabView);
        let area = take(key.width(), false);
        self.place(key, area, Control::Command(Command::LabView));
        for view in View::ALL {
            let role = if view == self.scene.view { Role::Selected } else { Role::Text };
            let tab = Span::styled(format!(" {view:?} "), theme.style(role));
            let area = take(tab.width(), false);
            self.place(tab, area, Control::View(view));
        }
        let buttons = [
            (Command::Back, "Leave"),
            (Command::Help, "Help"),
            (Command::LabSave, "Save"),
            (Command::LabScenes, "Scenes"),
        ];
        for (command, label) in buttons {
            self.button(
                Button::plain(command, label),
                take(self.key(command).width() + label.len() + 1, true),
            );
        }
    }

    pub fn sidebar(&mut self, area: Rect, rows: Vec<Row>) {
        let theme = self.context.theme;
        self.buffer.set_style(area, theme.style(Role::Panel));
        let mut lines = area.rows().skip(1);
        for row in rows {
            let Some(line) = lines.next() else { return };
            let inset = Rect { x: line.x + 1, width: line.width - 2, ..line };
            match row {
                Row::Gap => {}
                Row::Button(button) => self.button(button, Rect { width: line.width - 1, ..line }),
                Row::Buttons(buttons) => {
                    let halves: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2])
                        .areas(Rect { width: line.width - 1, ..line });
                    buttons.into_iter().zip(halves).for_each(|(button, half)| self.button(button, half));
                }
                Row::Choice(command, label, value) => {
                    self.button(Button::plain(command, label), line);
                    Line::styled(value, theme.style(Role::Heading))
                        .right_aligned()
                        .render(inset, self.buffer);
                }
                Row::Slider(dial) => self.slider(dial, inset, lines.next().unwrap_or(line)),
                Row::Figure(label, value, role) => self.figure(inset, Span::raw(label).into(), value, role),
                Row::Counts(symbol, label, [left, right]) => {
                    let label = Line::from_iter([symbol, Span::raw(" "), Span::raw(label)]);
                    self.figure(inset, label, format!("{left} {right:>5}"), Role::Strong);
                }
                Row::Prose(text) => {
                    let prose = Paragraph::new(wrap(&Line::raw(text), inset.width));
                    prose.render(Rect { height: area.bottom() - line.y, ..inset }, self.buffer);
                }
            }
        }
    }

    fn figure(&mut self, area: Rect, label: Line, value: String, role: Role) {
        let theme = self.context.theme;
        label.style(theme.style(Role::Faint)).render(area, self.buffer);
        Line::from(Span::styled(value, theme.style(role))).right_aligned().render(area, self.buffer);
    }

    fn slider(&mut self, dial: Dial, caption: Rect, line: Rect) {
        let (theme, value) = (self.context.theme, self.scene.dial(dial));
        let unit = match dial {
            Dial::Angle => "°",
            Dial::Range => "",
            Dial::Turning => "°/s",
        };
        let unit = unit.replace('°', theme.either("°", " deg"));
        self.figure(caption, format!("{dial:?}").into(), format!("{value}{unit}"), Role::Strong);

        let ends = [Constraint::Length(3), Constraint::Fill(1), Constraint::Length(3)];
        let [less, track, more] = Layout::horizontal(ends).areas(line);
        for (command, area) in dial_commands(dial).into_iter().zip([less, more]) {
            self.place(self.key(command), area, Control::Command(command));
        }
        let (least, most) = dial.limits().into_inner();
        let last = usize::from(track.width - 1);
        let knob = ((value - least) / (most - least) * last as f64).round() as usize;
        let bar = Line::from_iter([
            Span::styled("━".repeat(knob) + "●", theme.style(Role::Accent)),
            Span::styled("─".repeat(last - knob), theme.style(Role::Border)),
        ]);
        self.place(bar, track, Control::Slider(Slider { dial, track }));
    }

    fn button(&mut self, button: Button, area: Rect) {
        let theme = self.context.theme;
        let label =
            Line::from_iter([self.key(button.command), Span::styled(button.label, theme.style(Role::Text))]);
        self.place(label, area, Control::Command(button.command));
        if button.is_on {
            self.buffer.set_style(area, theme.style(Role::Selected));
        }
    }

    fn key(&self, command: Command) -> Span<'static> {
        Span::styled(format!(" {} ", self.context.keymap.label(command)), self.context.theme.style(Role::Key))
    }

    fn place(&mut self, widget: impl Widget, area: Rect, control: Control) {
        widget.render(area, self.buffer);
        self.controls.0.push((area, control));
    }
}
