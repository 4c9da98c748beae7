use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};

use super::Bindings;
use crate::tui::widgets::{Entry, Menu, centred, dialog, hint_bar, panel};
use crate::tui::{Command, Context, Input, Key, Keymap, Role, Scope, Screen, Transition};

#[derive(Clone, Copy)]
enum Change {
    Add,
    Replace,
    Clear,
    Reset,
}

/// Every command, with `None` for the row that resets them all.
pub(super) struct KeysScreen {
    menu: Menu<Option<Command>>,
    /// The command that the next key goes to, and the keys that it keeps.
    listening: Option<(Command, Vec<Key>)>,
    notice: String,
}

impl KeysScreen {
    pub fn new(context: &Context) -> Self {
        Self { menu: Menu::new(rows(context)), listening: None, notice: String::new() }
    }

    fn offer(command: Command) -> Transition {
        let changes = Menu::new([
            Entry::new(Change::Add, "Add a key").hotkey('a'),
            Entry::new(Change::Replace, "Replace its keys").hotkey('r'),
            Entry::new(Change::Clear, "Clear its keys").hotkey('c'),
            Entry::new(Change::Reset, "Back to its defaults").hotkey('d'),
        ]);
        dialog::choose(command.name(), command.help(), changes, move |this: &mut Self, change, context| {
            let kept = match change {
                Change::Add => context.keymap.keys(command).to_vec(),
                Change::Replace => Vec::new(),
                Change::Clear => return this.bind(command, Vec::new(), context),
                Change::Reset => {
                    return this.bind(command, Keymap::default().keys(command).to_vec(), context);
                }
            };
            this.listening = Some((command, kept));
            Transition::Stay
        })
    }

    fn bind(&mut self, command: Command, keys: Vec<Key>, context: &mut Context) -> Transition {
        let losers =
            keys.iter().flat_map(|&key| context.keymap.rivals(command, key).map(move |rival| (key, rival)));
        self.notice =
            losers.map(|(key, rival)| format!("{key} no longer gives {:?}. ", rival.name())).collect();
        let next = context.change_settings(|settings| {
            if let Err(refusal) = settings.keys.bind(command, keys) {
                self.notice = format!("Not changed: {refusal}.");
            }
        });
        self.menu.refill(rows(context));
        next
    }
}

fn rows(context: &Context) -> Vec<Entry<Option<Command>>> {
    let row = |&command: &Command| {
        let group =
            Span::styled(format!("{:<9.9} ", command.scope().heading()), context.theme.style(Role::Faint));
        let label = Line::from(vec![group, Span::raw(command.help())]);
        Entry::new(Some(command), label).note(context.keymap.labels(command))
    };
    Command::ALL.iter().map(row).chain([Entry::new(None, "Put every key back to its default")]).collect()
}

impl Screen for KeysScreen {
    fn scope(&self) -> Scope {
        if self.listening.is_some() { Scope::Typing } else { Scope::Menu }
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if self.listening.is_some() {
            let Input::Key(key) = input else { return Transition::Stay };
            let cancels = context.keymap.keys(Command::Back).contains(&key);
            let Some((command, mut keys)) = self.listening.take().filter(|_| !cancels) else {
                return Transition::Stay;
            };
            keys.retain(|kept| *kept != key);
            keys.push(key);
            return self.bind(command, keys, context);
        }
        match input {
            Input::Command(Command::Back) => return Transition::Pop,
            Input::Command(_) => self.notice.clear(),
            Input::Wake => self.menu.refill(rows(context)),
            _ => {}
        }
        match self.menu.handle(input) {
            Some(&Some(command)) => Self::offer(command),
            Some(None) => {
                dialog::confirm("Keys", "Forget every key that you chose?", |_: &mut Self, context| {
                    context.change_settings(|settings| settings.keys = Bindings::default())
                })
            }
            None => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let theme = context.theme;
        let inside = panel(frame, centred(frame.area(), 90, 50), "Keys", theme);
        let [list, footer] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1).areas(inside);
        self.menu.draw(frame, list, theme);
        if let Some((command, _)) = &self.listening {
            let ask = format!(
                "Press the key for {:?}. {} cancels.",
                command.name(),
                context.keymap.label(Command::Back)
            );
            frame.render_widget(Line::styled(ask, theme.style(Role::Accent)), footer);
        } else if self.notice.is_empty() {
            hint_bar(frame, footer, context, &[(Command::Accept, "change"), (Command::Back, "done")]);
        } else {
            frame.render_widget(Line::styled(&self.notice, theme.style(Role::Warning)), footer);
        }
    }
}
