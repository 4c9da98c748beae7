//! The editor's screen on an imaginary terminal, with its map in a temporary folder.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use duskwalk::tui::{Editor, Input, MouseAction};
use ratatui::layout::Position;
use tempfile::TempDir;

use crate::definitions::folder;
use crate::support::{Driver, context};

pub const YARD: &str = r##########"// A yard.
Map(
    name: "Yard",
    rows: [
        "#########",
        "#@......#",
        "#.......#",
        "#.......#", // the middle
        "#......>#",
        "#########",
    ],
)
"##########;

pub struct EditorDriver {
    pub folder: TempDir,
    driver: Driver,
    /// Where the start is drawn, which every map here has at (1, 1).
    start: Position,
}

impl EditorDriver {
    pub fn with(text: &str) -> Self {
        Self::in_folder(folder(&[("map.ron", text)]))
    }

    pub fn in_folder(folder: TempDir) -> Self {
        let mut context = context(&folder.path().join("saves"));
        context.settings.cells = duskwalk::tui::CellShape::Square;
        let editor = Editor::open(&folder.path().join("map.ron"), &context).unwrap();
        let mut driver = Driver::new(editor, context);
        Self { start: driver.cursor(), folder, driver }
    }

    /// Ends as Ctrl-C does, and opens the map again after `meanwhile`.
    pub fn reopen(mut self, meanwhile: impl FnOnce(&Self)) -> Self {
        self.app.quit();
        meanwhile(&self);
        Self::in_folder(self.folder)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("map.ron")
    }

    pub fn file(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    pub fn saved(&mut self) -> String {
        self.press("s").shows("Saved");
        self.file()
    }

    /// Saves, and gives what is inside the yard's walls, with a space between rows.
    pub fn inside(&mut self) -> String {
        let text = self.saved();
        let rows =
            text.lines().filter_map(|line| Some(line.trim().strip_prefix("\"#")?.split_once("#\"")?.0));
        rows.skip(1).take(4).collect::<Vec<_>>().join(" ")
    }

    pub fn take(&mut self, name: &str) -> &mut Self {
        self.press("/").type_text(name).press("Enter");
        self
    }

    pub fn point(&mut self, action: MouseAction, x: u16, y: u16) -> &mut Self {
        let at = (self.start.x + 2 * x - 2, self.start.y + y - 1);
        self.mouse(action, at);
        self
    }

    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.point(MouseAction::Click, from.0, from.1).point(MouseAction::Drag, to.0, to.1);
        self.point(MouseAction::Release, to.0, to.1)
    }

    /// Types into a question, and accepts the best of what that leaves.
    pub fn answer(&mut self, answers: &[&str]) -> &mut Self {
        answers.iter().for_each(|answer| _ = self.type_text(answer).press("Enter"));
        self
    }

    /// Finds the map again, after a panel has moved it.
    pub fn find_map(&mut self) -> &mut Self {
        self.start = self.shows("@").find("@").unwrap();
        self
    }

    pub fn click_on(&mut self, label: &str) -> &mut Self {
        let at = self.shows(label).find(label).unwrap();
        self.mouse(MouseAction::Click, at).mouse(MouseAction::Release, at);
        self
    }
}

impl Deref for EditorDriver {
    type Target = Driver;

    fn deref(&self) -> &Driver {
        &self.driver
    }
}

impl DerefMut for EditorDriver {
    fn deref_mut(&mut self) -> &mut Driver {
        &mut self.driver
    }
}

/// Waits for what another thread has to tell the screen.
#[track_caller]
pub fn wait_for(driver: &mut Driver, wanted: &str) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while driver.find(wanted).is_none() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
        driver.app.send(Input::Wake);
        driver.draw();
    }
    driver.shows(wanted);
}
