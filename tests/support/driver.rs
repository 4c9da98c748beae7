//! The stack of screens on an imaginary terminal.

use std::path::Path;

use duskwalk::content::{Data, Seed};
use duskwalk::tui::{App, Context, Depth, Input, Key, KeyCode, Keymap, Mouse, MouseAction, Scope, Screen};
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

/// The built-in data, in true colour.
pub fn context(saves: &Path) -> Context {
    Context::new(Data::default(), saves.to_owned(), Depth::TrueColour).unwrap()
}

pub struct Driver {
    pub app: App,
    terminal: Terminal<TestBackend>,
}

impl Driver {
    /// An 80x24 terminal that shows this screen.
    pub fn new(first: impl Screen, mut context: Context) -> Self {
        context.fixed_seed = Some(Seed(1));
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut driver = Self { app: App::new(first, context), terminal };
        driver.draw();
        driver
    }

    pub fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
    }

    /// Presses keys named as in the settings, with spaces between: `"l l Enter Ctrl-s"`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        keys.split_whitespace().for_each(|key| self.perform(Gesture::Press(key.parse().unwrap())));
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|letter| self.perform(Gesture::Press(Key::plain(KeyCode::Char(letter)))));
        self
    }

    pub fn mouse(&mut self, action: MouseAction, at: impl Into<Position>) -> &mut Self {
        self.perform(Gesture::Mouse(Mouse { action, at: at.into() }));
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.perform(Gesture::Resize(width, height));
        self
    }

    /// Lets time pass until the screen wants no more ticks.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..10_000 {
            if self.app.next_tick().is_none() {
                self.draw();
                return self;
            }
            self.app.send(Input::Tick);
        }
        panic!("the screen never comes to rest:\n{}", self.text());
    }

    pub fn perform(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Press(key) => self.app.press(key),
            Gesture::Burst(keys) => keys.into_iter().for_each(|key| self.app.press(key)),
            Gesture::Mouse(mouse) => self.app.send(Input::Mouse(mouse)),
            Gesture::Resize(width, height) => self.terminal.backend_mut().resize(width, height),
            Gesture::Tick if self.app.next_tick().is_some() => self.app.send(Input::Tick),
            Gesture::Tick => {}
        }
        self.draw();
    }

    pub fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    pub fn cursor(&mut self) -> Position {
        self.terminal.get_cursor_position().unwrap()
    }

    pub fn text(&self) -> String {
        let rows = self.buffer().content.chunks(self.buffer().area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
    }

    /// Where some text begins on the screen.
    pub fn find(&self, wanted: &str) -> Option<Position> {
        let column = |row: &str| row.find(wanted).map(|byte| row[..byte].chars().count() as u16);
        self.text().lines().zip(0..).find_map(|(row, y)| Some(Position::new(column(row)?, y)))
    }

    #[track_caller]
    pub fn shows(&mut self, wanted: &str) -> &mut Self {
        assert!(self.find(wanted).is_some(), "{wanted:?} is not on the screen:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, unwanted: &str) -> &mut Self {
        assert!(self.find(unwanted).is_none(), "{unwanted:?} is on the screen:\n{}", self.text());
        self
    }
}

/// One thing that a user does.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Press(Key),
    /// Keys that come too fast for a frame between them.
    Burst([Key; 3]),
    Mouse(Mouse),
    Resize(u16, u16),
    Tick,
}

/// Up to `most` random gestures, mostly the keys of this scope.
pub fn gestures(scope: Scope, most: usize) -> impl Strategy<Value = Vec<Gesture>> {
    use MouseAction::*;
    let keymap = Keymap::default();
    let keys =
        |scope: Scope| select(Vec::from_iter(scope.commands().flat_map(|c| keymap.keys(c).first().copied())));
    let typed = prop_oneof![9 => proptest::char::range(' ', '~'), 1 => select(&['é', '漢', '\u{301}'][..])];
    let key = prop_oneof![
        6 => keys(scope),
        2 => keys(Scope::Menu),
        2 => typed.prop_map(|letter| Key::plain(KeyCode::Char(letter))),
        1 => select(&[KeyCode::Enter, KeyCode::Backspace, KeyCode::Delete, KeyCode::Tab][..]).prop_map(Key::plain),
    ]
    .boxed();
    let action = select(&[Hover, Click, Drag, Release, RightClick, RightDrag, ScrollUp, ScrollDown][..]);
    let gesture = prop_oneof![
        30 => key.clone().prop_map(Gesture::Press),
        4 => [key.clone(), key.clone(), key].prop_map(Gesture::Burst),
        6 => (action, 0..100u16, 0..30u16).prop_map(|(action, x, y)| Gesture::Mouse(Mouse { action, at: (x, y).into() })),
        6 => Just(Gesture::Tick),
        1 => (1..70u16, 1..22u16).prop_map(|(width, height)| Gesture::Resize(width, height)),
        4 => (60..150u16, 18..45u16).prop_map(|(width, height)| Gesture::Resize(width, height)),
    ];
    proptest::collection::vec(gesture, 1..most)
}
