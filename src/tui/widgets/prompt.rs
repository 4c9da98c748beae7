use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::dialog::SMALLEST;
use super::{Typed, centred, panel, wrap};
use crate::tui::{Context, Input, KeyCode, Role, Scope, Screen, Transition};

const LONGEST: usize = 8192;

/// Asks for a line of text. It stays open, showing the complaint, until `parse` accepts what was typed.
pub fn prompt<Asker: Screen, T: 'static>(
    title: impl Into<String>,
    question: impl Into<String>,
    initial: &str,
    parse: impl Fn(&str) -> Result<T, String> + 'static,
    then: impl FnOnce(&mut Asker, T, &mut Context) -> Transition + 'static,
) -> Transition {
    let reply = |value| Transition::reply(|asker, context| then(asker, value, context));
    Transition::push(Prompt {
        title: title.into(),
        question: question.into(),
        typed: Typed::new(initial, LONGEST),
        complaint: None,
        parse: Box::new(parse),
        reply: Some(Box::new(reply)),
    })
}

type Parser<T> = Box<dyn Fn(&str) -> Result<T, String>>;

struct Prompt<T> {
    title: String,
    question: String,
    typed: Typed,
    complaint: Option<String>,
    parse: Parser<T>,
    reply: Option<Box<dyn FnOnce(T) -> Transition>>,
}

impl<T: 'static> Screen for Prompt<T> {
    fn scope(&self) -> Scope {
        Scope::Typing
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        let Input::Key(key) = input else { return Transition::Stay };
        self.complaint = None;
        match key.code {
            KeyCode::Esc => return Transition::Pop,
            KeyCode::Enter => match (self.parse)(self.typed.text().trim()) {
                Ok(value) => return self.reply.take().map_or(Transition::Pop, |reply| reply(value)),
                Err(complaint) => self.complaint = Some(complaint),
            },
            _ => self.typed.edit(key),
        }
        Transition::Stay
    }

    fn paste(&mut self, text: &str) -> bool {
        self.complaint = None;
        self.typed.paste(text);
        true
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let theme = context.theme;
        let width = 56.min(frame.area().width - 4);
        let (typed, column) = self.typed.line(width - 2, theme);
        let mut lines = wrap(&Line::raw(&self.question), width);
        let row = lines.len() as u16;
        lines.extend([Line::from(vec![Span::styled("> ", theme.style(Role::Key)), typed]), Line::default()]);
        let footer = match &self.complaint {
            Some(complaint) => Line::styled(complaint, theme.style(Role::Danger)),
            None => Line::styled("Enter accepts, Esc cancels.", theme.style(Role::Faint)),
        };
        lines.extend(wrap(&footer, width));

        let inside =
            panel(frame, centred(frame.area(), width + 4, lines.len() as u16 + 2), &self.title, theme);
        frame.render_widget(Paragraph::new(lines), inside);
        frame.set_cursor_position((inside.x + 2 + column, (inside.y + row).min(inside.bottom())));
    }

    fn min_size(&self) -> Size {
        SMALLEST
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
