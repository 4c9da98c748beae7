//! The stack of screens, apart from any terminal.

use std::any::Any;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::help::Help;
use super::widgets::{Typed, centred, wrap};
use super::{Command, Context, Event, Input, Key, KeyCode, Role, Scope, Screen, Transition};

pub struct App {
    pub context: Context,
    stack: Vec<Box<dyn Screen>>,
    /// The last frame showed only that the window is too small, so keys would act unseen.
    cramped: bool,
    /// Why the last key or paste did nothing.
    notice: Option<String>,
    farewells: Vec<String>,
}

impl App {
    pub fn new(first: impl Screen, context: Context) -> Self {
        let mut app = Self {
            context,
            stack: vec![Box::new(first)],
            cramped: false,
            notice: None,
            farewells: Vec::new(),
        };
        app.context.has_title = app.screen::<super::Title>().is_some();
        for report in app.context.report_on_starting() {
            app.follow(report);
        }
        app
    }

    pub fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    /// The highest screen of this type.
    pub fn screen<S: Screen>(&self) -> Option<&S> {
        self.stack.iter().rev().find_map(|screen| (&**screen as &dyn Any).downcast_ref())
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.stack.last().filter(|_| !self.cramped)?.next_tick()
    }

    pub fn event(&mut self, event: Event) {
        let is_typing = self.stack.last().is_some_and(|top| top.scope() == Scope::Typing);
        match event {
            Event::Key(key) | Event::Escaped(key @ Key::INTERRUPT) => self.press(key),
            Event::Alt(key) | Event::Escaped(key) if is_typing => {
                if let Some(key) = Typed::with_alt(key) {
                    self.press(key);
                }
            }
            // macOS sends these for Option with an arrow.
            Event::Escaped(key) if matches!(key.char(), Some('b' | 'f')) => {}
            Event::Escaped(key) => {
                self.press(Key::plain(KeyCode::Esc));
                self.press(key);
            }
            Event::Mouse(mouse) if !self.cramped => self.send(Input::Mouse(mouse)),
            Event::Paste(text) if !self.cramped => {
                // Terminals send each line break as Enter.
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
                let is_taken = self.stack.last_mut().is_some_and(|top| top.paste(&text));
                self.notice = (!is_taken).then(|| "Pasted text does nothing here.".to_owned());
            }
            _ => {}
        }
    }

    pub fn press(&mut self, key: Key) {
        if key == Key::INTERRUPT {
            return self.quit();
        }
        let Some(top) = self.stack.last().filter(|_| !self.cramped) else { return };
        let command = |key| self.context.keymap.command(top.scope(), key);
        let is_stray = |key| top.scope() != Scope::Typing && command(key).is_none();
        let key = key.in_latin().filter(|_| is_stray(key)).unwrap_or(key);
        let foreign = key.char().filter(|typed| is_stray(key) && typed.is_alphabetic() && !typed.is_ascii());
        self.notice =
            foreign.map(|typed| format!("{typed} is no key here. Is the keyboard in a Latin layout?"));
        match command(key) {
            Some(Command::Help) if self.screen::<Help>().is_none() => {
                let help = Help::about(&**top, &self.context);
                self.follow(Transition::push(help));
            }
            Some(command) => self.send(Input::Command(command)),
            None => self.send(Input::Key(key)),
        }
    }

    pub fn send(&mut self, input: Input) {
        if let Some(top) = self.stack.last_mut() {
            let transition = top.handle(input, &mut self.context);
            self.follow(transition);
        }
    }

    pub fn follow(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Push(screen) => self.stack.push(screen),
            Transition::Switch(screen) => {
                self.stack.pop();
                self.stack.push(screen);
            }
            Transition::Pop if self.stack.len() > 1 => {
                self.stack.pop();
                self.send(Input::Wake);
            }
            Transition::Reply(reply) if self.stack.len() > 1 => {
                self.stack.pop();
                let asker = self.stack.len() - 1;
                match reply(&mut *self.stack[asker], &mut self.context) {
                    Transition::Stay => self.send(Input::Wake),
                    next => self.follow(next),
                }
            }
            Transition::Pop | Transition::Reply(_) | Transition::Quit => self.quit(),
        }
    }

    /// Closes every screen, from the top down, letting each save.
    pub fn quit(&mut self) {
        while let Some(mut screen) = self.stack.pop() {
            self.farewells.extend(screen.before_exit(&mut self.context));
        }
        self.farewells.extend(self.context.shared_code.take());
    }

    /// What the screens had to say as they closed.
    pub fn farewells(&self) -> &[String] {
        &self.farewells
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let (area, theme) = (frame.area(), self.context.theme);
        // `Buffer::set_style` takes several times as long.
        let page = theme.style(Role::Page);
        for cell in &mut frame.buffer_mut().content {
            (cell.fg, cell.bg) = (page.fg.unwrap_or_default(), page.bg.unwrap_or_default());
        }

        let lowest = self.stack.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0);
        let shown = &mut self.stack[lowest..];
        let needed = shown.iter().map(|screen| screen.min_size()).fold(Size::ZERO, |most, size| {
            Size::new(most.width.max(size.width), most.height.max(size.height))
        });
        self.cramped = area.width < needed.width || area.height < needed.height;
        if self.cramped {
            let text = format!(
                "Window too small: {}x{} needs to be {}x{}. Ctrl-C quits.",
                area.width, area.height, needed.width, needed.height
            );
            let lines = wrap(&Line::from(text), area.width);
            let middle = centred(area, area.width, lines.len() as u16);
            frame.render_widget(Paragraph::new(lines).centered(), middle);
        } else {
            for (depth, screen) in shown.iter_mut().enumerate() {
                if depth > 0 {
                    theme.recede(frame.buffer_mut());
                }
                screen.draw(frame, &self.context);
            }
            if let Some((notice, row)) = self.notice.as_ref().zip(area.rows().next_back()) {
                frame.render_widget(Span::styled(format!(" {notice} "), theme.chip(Role::Warning)), row);
            }
        }
        theme.finish(frame.buffer_mut());
    }
}
