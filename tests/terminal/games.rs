//! Games on an imaginary terminal, each with a saves folder of its own.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Arc;

use duskwalk::content::{Data, Difficulty, Source};
use duskwalk::game::{Phase, PlayerView};
use duskwalk::grid::Pos;
use duskwalk::tui::{Context, Depth, GameSetup, Play, Title};
use ratatui::buffer::Cell;
use ratatui::layout::Position;
use tempfile::{TempDir, tempdir};

use crate::support::{Driver, NEVER_ASK, Typescript};

/// A guard stares east down a lit hall. The thief is in the dark behind a corner, one step from its view.
pub const STARE: &str = include_str!("maps/stare.ron");

pub struct Table {
    driver: Driver,
    _folder: TempDir,
}

/// How a test's game differs from a new player's.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub settings: &'a str,
    pub depth: Depth,
    /// The files of a mod, each as its path and its text.
    pub files: &'a [(&'a str, &'a str)],
}

pub const USUAL: Setup = Setup { settings: "()", depth: Depth::TrueColour, files: &[] };

/// For reading symbols off a map that is small enough for large cells.
pub const SQUARE: Setup = Setup { settings: "(cells: Square)", ..USUAL };

impl Setup<'_> {
    pub fn map(self, text: &str) -> Table {
        self.setup(|context| {
            let map = Source::new("test.ron", text).playable_map(&context.content).unwrap();
            GameSetup::Map(Arc::new(map), Difficulty::Normal)
        })
    }

    pub fn setup(self, setup: impl FnOnce(&Context) -> GameSetup) -> Table {
        self.table(|context| {
            let play = setup(&context).begin(context.settings.vision(), &context).unwrap();
            Driver::new(play, context)
        })
    }

    pub fn title(self) -> Table {
        self.table(|context| Driver::new(Title::new(&context), context))
    }

    fn table(self, open: impl FnOnce(Context) -> Driver) -> Table {
        let folder = tempdir().unwrap();
        let (saves, data) = (folder.path().join("saves"), folder.path().join("mod"));
        write(&saves.join("settings.ron"), self.settings);
        self.files.iter().for_each(|(path, text)| write(&data.join(path), text));
        let data = Data::new((!self.files.is_empty()).then_some(&data));
        Table { driver: open(Context::new(data, saves, self.depth).unwrap()), _folder: folder }
    }
}

/// A run on easy, played by the bot's keys until the condition holds. It must have gone as the bot's did.
pub fn run_until(is_done: impl Fn(&PlayerView) -> bool) -> Table {
    let run = Typescript::until(Difficulty::Easy, is_done);
    let mut game =
        Setup { settings: NEVER_ASK, ..USUAL }.setup(|_| GameSetup::keep(run.seed, Difficulty::Easy));
    for key in run.actions.iter().flat_map(|(_, keys)| keys.split_whitespace()) {
        game.app.press(key.parse().unwrap());
    }
    game.draw();
    assert!(*game.view() == run.last_view, "{}", game.text());
    game
}

pub fn at_the_fence() -> Table {
    run_until(|view| matches!(view.run.phase, Phase::Fence(_)))
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

impl Table {
    pub fn view(&self) -> &PlayerView {
        self.app.screen::<Play>().unwrap().view()
    }

    pub fn thief(&self) -> (i32, i32) {
        (self.view().thief.pos.x, self.view().thief.pos.y)
    }

    pub fn turns(&self) -> i32 {
        self.view().tally.turns
    }

    /// Where a cell of the map is drawn.
    pub fn place(&self, x: i32, y: i32) -> Position {
        self.app.screen::<Play>().unwrap().viewport().to_screen(Pos::new(x, y)).unwrap()
    }

    /// Both columns of a cell of the map.
    pub fn cell(&self, x: i32, y: i32) -> [Cell; 2] {
        let at = self.place(x, y);
        [0, 1].map(|column| self.buffer()[(at.x + column, at.y)].clone())
    }

    pub fn symbols(&self, x: i32, y: i32) -> String {
        self.cell(x, y).iter().map(Cell::symbol).collect()
    }
}

impl Deref for Table {
    type Target = Driver;

    fn deref(&self) -> &Driver {
        &self.driver
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut Driver {
        &mut self.driver
    }
}
