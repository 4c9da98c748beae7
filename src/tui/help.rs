//! The keys of whichever screen asked, from the command table, and that screen's own guide.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Size};
use ratatui::text::{Line, Span};

use super::map::signs::arrow;
use super::widgets::{Pager, centred, hint_bar, panel};
use super::{Command, Context, Input, Key, Role, Scope, Screen, Transition};
use crate::grid::{Dir, Pos};

pub(super) struct Help(Pager);

impl Help {
    pub fn about(screen: &dyn Screen, context: &Context) -> Self {
        let theme = context.theme;
        let row = |keys: String, help: &'static str| {
            Line::from(vec![Span::styled(format!("  {keys:<17} "), theme.style(Role::Key)), Span::raw(help)])
        };
        let mut lines = Vec::new();
        let mut scopes = screen.scope().layers().to_vec();
        scopes.sort_by_key(|&scope| scope != Scope::Compass);
        for scope in scopes.into_iter().filter(|scope| !scope.own_commands().is_empty()) {
            lines.push(Line::styled(scope.heading(), theme.style(Role::Heading)));
            if matches!(scope, Scope::Compass | Scope::Far) {
                lines.extend(rose(scope, context));
            } else {
                lines.extend(
                    scope
                        .own_commands()
                        .iter()
                        .map(|&command| row(context.keymap.labels(command), command.help())),
                );
            }
            if scope == Scope::Anywhere {
                lines.push(row(
                    Key::INTERRUPT.to_string(),
                    "Quit, and keep what you were doing for next time",
                ));
            }
            lines.push(Line::default());
        }
        lines.extend(screen.guide(context));
        Self(Pager::new(lines))
    }
}

/// The keys of the eight ways, laid out as they point.
fn rose(scope: Scope, context: &Context) -> impl Iterator<Item = Line<'static>> {
    let point = move |offset| {
        let dir = Dir::toward(Pos::default(), offset);
        let command = scope.own_commands().iter().find(|command| command.dir().or(command.far_dir()) == dir);
        let keys = command.map(|&command| context.keymap.labels(command)).unwrap_or_default();
        [
            Span::raw(format!("  {} ", dir.map_or(' ', arrow))),
            Span::styled(format!("{keys:<15}"), context.theme.style(Role::Key)),
        ]
    };
    (-1..=1).map(move |y| Line::from_iter((-1..=1).flat_map(|x| point(Pos::new(x, y)))))
}

impl Screen for Help {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        if let Input::Command(Command::Back | Command::Accept | Command::Help) = input {
            return Transition::Pop;
        }
        self.0.handle(input);
        Transition::Stay
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let area = centred(frame.area(), 80, self.0.height(76) + 3);
        let inside = panel(frame, area, "Help", context.theme);
        let [text, hints] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inside);
        self.0.draw(frame, text, context.theme);
        hint_bar(
            frame,
            hints,
            context,
            &[(Command::Down, "scroll"), (Command::PageDown, "page"), (Command::Back, "close")],
        );
        frame.set_cursor_position(text.as_position());
    }

    fn min_size(&self) -> Size {
        Size::new(30, 10)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
