//! The map editor's screen. [`crate::editor`] holds the document, and here keys and the mouse become edits.

mod canvas;
mod commands;
mod filing;
mod footer;
mod mission;
mod mouse;
mod opening;
mod places;
mod proving;
mod rooms;
mod selection;
mod sidebar;
mod tools;

use std::path::Path;
use std::time::{Duration, Instant};

use mission::Mission;
use proving::Search;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use selection::Load;
use tools::{Grip, Tool};

use super::widgets::{Camera, Viewport};
use super::{Command, Context, Input, Role, Scope, Screen, Transition};
use crate::check::review_for;
use crate::content::files::FileWatch;
use crate::content::{Data, Diagnostics, Thing};
use crate::editor::{Clip, Document, Edit, Palette, Preview, Recovery, Stored, Tab, Touch};
use crate::grid::{Dir, Pos};

/// The longest that studying the night holds up a key or a frame.
const STUDY_TIME: Duration = Duration::from_millis(15);
/// How long a turn lasts while the night runs, and how long after an edit the checker looks at it.
const BEAT: Duration = Duration::from_millis(140);

const GUIDE: [&str; 5] = [
    "With the mouse: click or drag to use the tool, and right-click to erase. Every tool, thing and hint on \
     the screen is a button, and the bar beside the turn can be dragged. Beside each thing is its glyph in the file.",
    "Warm or dotted cells are lit. A red tint or hatching is where a thief would be noticed on the next turn. In the heatmap, 1 to 9 \
     are tenths of the night for which a cell is watched, and ! is all of it.",
    "The mission's panel opens at the monster, hint or place under the cursor. There the movement keys choose a \
     row or a tab, and the keys that erase, copy and leap north or south remove, copy and reorder rows. On the map, \
     \"plate →1\" sets off trigger 1, and \"1→ gate\" is changed by it.",
    "The checker runs after each edit, and marks the cells and rows at fault. The file can be open in a text \
     editor too: save there, and the map here follows.",
    "Ctrl-C and a closed terminal leave the file as it is, and the edits come back when it is next opened.",
];

pub struct Editor {
    document: Document,
    /// The mods under which the file is judged.
    data: Data,
    stored: Stored,
    recovery: Recovery,
    watch: FileWatch,
    preview: Preview,
    /// Whether the night goes on by itself.
    is_running: bool,
    findings: Diagnostics,
    mission: Mission,
    /// What each trigger touches.
    wiring: Vec<Vec<Touch>>,
    /// Whether the findings and the recovery copy are those of the present text.
    is_settled: bool,
    /// The finding that was last gone to.
    visited: Option<usize>,
    search: Option<Search>,
    /// Where the thief is after each turn of a way through unseen, once one is found.
    way: Vec<Pos>,
    palette: Palette,
    /// The first row shown of the open shelf.
    shelf_top: usize,
    tool: Tool,
    grip: Grip,
    /// `Some` while the grip is [`Grip::Load`].
    load: Option<Load>,
    clipboard: Option<Clip>,
    cursor: Pos,
    /// Where the left button went down, while it is held.
    pressed_at: Option<Pos>,
    overlay: Overlay,
    /// Shown until the next key or click.
    notice: Option<(Role, String)>,
    camera: Camera,
    /// The map must keep still under the mouse, and scroll ahead of the keys.
    follows_keys: bool,
    viewport: Viewport,
    buttons: Vec<(Rect, Button)>,
}

/// What is drawn over the light.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    Cones,
    Heat,
    Light,
}

/// What a click on a part of the last frame does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Command(Command),
    Thing(Thing),
    Tab(Tab),
    Timeline,
    Scroll(Dir),
}

impl Editor {
    /// Opens a map, or a new one if there is no such file.
    pub fn open(path: &Path, context: &Context) -> Result<Self, Diagnostics> {
        let (stored, source) = Stored::open(path)?;
        let document = Document::new(source, context.content.clone())?;
        let mut editor = Self {
            preview: Preview::new(document.blueprint(), document.content(), false),
            cursor: document.blueprint().start.unwrap_or_default(),
            palette: Palette::new(document.content()),
            mission: Mission::at(document.tabs()[0]),
            data: context.data.clone(),
            document,
            stored,
            recovery: Recovery::of(path, &context.saves),
            watch: filing::watch(path, context),
            is_running: false,
            findings: Diagnostics::default(),
            wiring: Vec::new(),
            is_settled: true,
            visited: None,
            search: None,
            way: Vec::new(),
            shelf_top: 0,
            pressed_at: None,
            tool: Tool::Brush,
            grip: Grip::Free,
            load: None,
            clipboard: None,
            overlay: Overlay::Cones,
            notice: None,
            camera: Camera::default(),
            follows_keys: true,
            viewport: Viewport::default(),
            buttons: Vec::new(),
        };
        editor.recover(context);
        editor.trace_triggers();
        editor.review();
        Ok(editor)
    }

    fn say(&mut self, role: Role, notice: impl Into<String>) {
        self.notice = Some((role, notice.into()));
    }

    /// Tells whether it was allowed, and says why if not.
    fn edit(&mut self, edit: Edit) -> bool {
        let outcome = self.document.apply(edit);
        match &outcome {
            Ok(true) => self.changed(),
            Ok(false) => {}
            Err(refusal) => self.say(Role::Warning, refusal.to_string()),
        }
        if !matches!(self.grip, Grip::Stroke(_)) {
            self.document.end_stroke();
        }
        outcome.is_ok()
    }

    fn changed(&mut self) {
        (self.is_settled, self.search, self.way) = (false, None, Vec::new());
        self.cursor = self.on_map(self.cursor);
        self.restart_preview();
        self.trace_triggers();
        self.list_mission();
        // Undoing may have taken away what the tool had hold of.
        match self.grip {
            Grip::Monster(_) if self.subject().is_none() => self.let_go(),
            Grip::Selection(_) | Grip::Load => self.let_go(),
            Grip::Anchor(at) => self.grip = Grip::Anchor(self.on_map(at)),
            _ => {}
        }
    }

    fn restart_preview(&mut self) {
        let turn = self.preview.turn();
        self.preview =
            Preview::new(self.document.blueprint(), self.document.content(), self.overlay == Overlay::Heat);
        self.preview.seek(turn);
    }

    fn review(&mut self) {
        self.findings = match self.document.room() {
            Some(_) => self.review_room(),
            None => review_for(self.document.source(), self.document.content(), &Command::names_in_text()).1,
        };
    }

    fn settle(&mut self) {
        if !std::mem::replace(&mut self.is_settled, true) {
            self.review();
            if let Err(error) = self.keep_edits() {
                self.say(Role::Warning, format!("No copy of unsaved edits can be kept: {error}"));
            }
        }
    }

    fn study(&mut self) {
        let began = Instant::now();
        while !self.preview.is_studied() && began.elapsed() < STUDY_TIME {
            self.preview.study();
        }
    }

    fn tick(&mut self) {
        if self.is_running {
            self.preview.seek((self.preview.turn() + 1) % (Preview::TURNS + 1));
        }
        self.study();
        if !matches!(self.grip, Grip::Stroke(_)) {
            self.settle();
        }
    }

    /// The nearest cell that the map has.
    fn on_map(&self, at: Pos) -> Pos {
        let size = self.document.blueprint().terrain.size();
        Pos::new(at.x.clamp(0, size.width() - 1), at.y.clamp(0, size.height() - 1))
    }
}

impl Screen for Editor {
    fn scope(&self) -> Scope {
        if self.mission.is_typing() { Scope::Typing } else { Scope::Editor }
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Command(command) => {
                (self.notice, self.follows_keys) = (None, true);
                return self.run_command(command, context);
            }
            Input::Mouse(mouse) => return self.point(mouse, context),
            Input::Tick => self.tick(),
            Input::Wake => {
                self.receive_verdict();
                self.follow_files(context);
            }
            Input::Key(key) => self.type_key(key),
        }
        Transition::Stay
    }

    fn paste(&mut self, text: &str) -> bool {
        match (self.mission.is_open, self.mission.is_typing()) {
            (false, _) => self.stamp_text(text),
            (true, true) => self.paste_answer(text),
            (true, false) => return false,
        }
        true
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        self.study();
        self.buttons.clear();
        let [top, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(frame.area());
        self.draw_heading(frame, top, context);
        if self.mission.is_open {
            let [window, panel] = self.mission_layout(rest);
            self.draw_map(frame, window, context);
            return self.draw_mission(frame, panel, context);
        }
        let [middle, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(footer::ROWS)]).areas(rest);
        let columns = [Constraint::Fill(1), Constraint::Length(sidebar::COLUMNS)];
        let [window, side] = Layout::horizontal(columns).areas(middle);
        let view = self.draw_map(frame, window, context);
        self.draw_sidebar(frame, side, context);
        self.draw_footer(frame, bottom, &view, context);
    }

    fn next_tick(&self) -> Option<Duration> {
        let is_due = !self.is_settled && !matches!(self.grip, Grip::Stroke(_));
        if self.is_running || is_due {
            Some(BEAT)
        } else {
            (!self.preview.is_studied()).then_some(Duration::ZERO)
        }
    }

    fn guide(&self, context: &Context) -> Vec<Line<'static>> {
        let heading = Line::styled("Drawing a map", context.theme.style(Role::Heading));
        [heading]
            .into_iter()
            .chain(GUIDE.into_iter().flat_map(|text| [text.into(), Line::default()]))
            .collect()
    }

    fn before_exit(&mut self, _: &mut Context) -> Option<String> {
        self.exit_message()
    }
}
