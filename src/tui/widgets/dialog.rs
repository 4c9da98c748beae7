//! Boxes over a screen. Each function gives the transition that opens one, and an answer comes back to the
//! asker through a closure:
//!
//! ```text
//! dialog::confirm("Leave", "Discard the changes?", |editor: &mut Editor, context| Transition::Pop)
//! ```

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Paragraph;

pub use super::prompt::prompt;
use super::{Entry, Menu, Pager, centred, hint_bar, panel, wrap};
use crate::tui::{Command, Context, Input, Mouse, MouseAction, Role, Scope, Screen, Transition};

/// A menu with a longer description than this gets a wider box.
const LONG_ABOUT: usize = 220;
pub(super) const SMALLEST: Size = Size::new(30, 10);

/// Text of any length, until it is dismissed.
pub fn message(title: impl Into<String>, text: impl Into<Text<'static>>) -> Transition {
    page(title, Pager::new(text.into().lines))
}

pub fn page(title: impl Into<String>, text: Pager) -> Transition {
    Transition::push(Message { title: title.into(), text })
}

/// Runs `then` on yes. No is selected, so that a stray Enter does no harm.
pub fn confirm<Asker: Screen>(
    title: impl Into<String>,
    question: impl Into<Text<'static>>,
    then: impl FnOnce(&mut Asker, &mut Context) -> Transition + 'static,
) -> Transition {
    let answers = Menu::new([Entry::new(false, "No").hotkey('n'), Entry::new(true, "Yes").hotkey('y')]);
    choose(
        title,
        question,
        answers,
        |asker, yes, context| if yes { then(asker, context) } else { Transition::Stay },
    )
}

/// Runs `then` on the chosen value, unless the user backs out. `text` goes above the menu, and may be empty.
pub fn choose<Asker: Screen, T: Clone + 'static>(
    title: impl Into<String>,
    text: impl Into<Text<'static>>,
    menu: Menu<T>,
    then: impl FnOnce(&mut Asker, T, &mut Context) -> Transition + 'static,
) -> Transition {
    let reply = |value| Transition::reply(|asker, context| then(asker, value, context));
    Transition::push(Choice { title: title.into(), text: text.into(), menu, reply: Some(Box::new(reply)) })
}

struct Message {
    title: String,
    text: Pager,
}

impl Screen for Message {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Accept | Command::Back)
            | Input::Mouse(Mouse { action: MouseAction::Click | MouseAction::RightClick, .. }) => {
                Transition::Pop
            }
            _ => {
                self.text.handle(input);
                Transition::Stay
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let width = self.text.width().clamp(36, 92).min(frame.area().width - 4);
        let area = centred(frame.area(), width + 4, self.text.height(width) + 4);
        let inside = panel(frame, area, &self.title, context.theme);
        let [text, hints] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1).areas(inside);
        self.text.draw(frame, text, context.theme);
        hint_bar(frame, hints, context, &[(Command::Back, "close")]);
        frame.set_cursor_position(text.as_position());
    }

    fn min_size(&self) -> Size {
        SMALLEST
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

struct Choice<T> {
    title: String,
    text: Text<'static>,
    menu: Menu<T>,
    reply: Option<Box<dyn FnOnce(T) -> Transition>>,
}

impl<T: Clone + 'static> Screen for Choice<T> {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        if let Input::Command(Command::Back) | Input::Mouse(Mouse { action: MouseAction::RightClick, .. }) =
            input
        {
            return Transition::Pop;
        }
        let chosen = self.menu.handle(input).cloned();
        chosen.and_then(|value| Some(self.reply.take()?(value))).unwrap_or(Transition::Stay)
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let has_abouts = self.menu.entries().iter().any(|entry| !entry.about.is_empty());
        let prose = match self.menu.entries().iter().map(|entry| entry.about.len()).max().unwrap_or(0) {
            0 => self.text.width().clamp(26, 56) as u16,
            1..=LONG_ABOUT => 56,
            _ => 72,
        };
        let title = Line::raw(&self.title).width().min(72) as u16;
        let width = self.menu.width().max(prose).max(title).min(frame.area().width - 4);
        let about = |entry: &Entry<T>| wrap(&Line::raw(&entry.about), width);
        let lines = self.text.iter().filter(|_| self.text.width() > 0);
        let text: Vec<_> = lines.flat_map(|line| wrap(line, width)).collect();

        // Room for the longest description, so that the box keeps still as the selection moves.
        let longest = self.menu.entries().iter().filter(|_| has_abouts).map(|entry| about(entry).len()).max();
        let [above, below] =
            [text.len(), longest.unwrap_or(0)].map(|rows| (rows + rows.min(1)).min(9) as u16);
        let rows = self.menu.entries().len().min(100) as u16;
        let area = centred(frame.area(), width + 4, above + rows + below + 2);
        let inside = panel(frame, area, &self.title, context.theme);
        let heights = [Constraint::Length(above), Constraint::Min(rows.min(3)), Constraint::Length(below)];
        let [top, middle, bottom] = Layout::vertical(heights).areas(inside);

        frame.render_widget(Paragraph::new(text), top);
        let selected = [Line::default()].into_iter().chain(self.menu.selected().into_iter().flat_map(about));
        frame.render_widget(
            Paragraph::new(Text::from_iter(selected)).style(context.theme.style(Role::Accent)),
            bottom,
        );
        self.menu.draw(frame, middle, context.theme);
    }

    fn min_size(&self) -> Size {
        SMALLEST
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
