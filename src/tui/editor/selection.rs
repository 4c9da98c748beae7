//! Selecting a rectangle, and carrying it, a copy, a room or a pasted drawing to where it goes.

use ratatui::buffer::Buffer;

use super::Editor;
use super::canvas::{highlight, symbol};
use super::tools::{Grip, Tool};
use crate::content::Thing;
use crate::editor::{Clip, Edit, Placement};
use crate::grid::{Area, Pos};
use crate::tui::map::MapPainter;
use crate::tui::widgets::{Entry, Menu, count, dialog};
use crate::tui::{Command, Context, Role, Tint, Transition};

/// What follows the cursor until it is set down.
pub(super) struct Load {
    clip: Clip,
    /// Where it still is, if it is being moved.
    source: Option<Area>,
    /// Its corner counts from the cursor.
    placement: Placement,
}

/// What a clip holds that cannot be seen in it.
fn contents(clip: &Clip) -> Option<String> {
    match [clip.mechanisms.places.len(), clip.mechanisms.triggers.len()].map(|number| number as i64) {
        [0, 0] => None,
        [places, triggers] => Some(format!("{} and {}", count(places, "place"), count(triggers, "trigger"))),
    }
}

impl Editor {
    pub(super) fn selection(&self) -> Option<Area> {
        match self.grip {
            Grip::Selection(area) => Some(area),
            Grip::Anchor(from) if self.tool == Tool::Select => Some(Area::spanning(from, self.cursor)),
            _ => None,
        }
    }

    pub(super) fn select(&mut self, area: Area) {
        self.choose_tool(Tool::Select);
        self.grip = Grip::Selection(area);
    }

    pub(super) fn press_select(&mut self) {
        match self.grip {
            Grip::Anchor(from) => self.select(Area::spanning(from, self.cursor)),
            Grip::Selection(area) if area.contains(self.cursor) => self.lift(area),
            Grip::Load => self.set_down(),
            _ => self.grip = Grip::Anchor(self.cursor),
        }
    }

    /// Tells whether the command was one for a selection or a load.
    pub(super) fn selection_command(&mut self, command: Command, context: &Context) -> bool {
        let key = |command| context.keymap.label(command);
        let taken = |done: &str, clip: &Clip| {
            let with = contents(clip).map(|contents| format!(", with {contents}")).unwrap_or_default();
            format!("{done}{with}. {} pastes it.", key(Command::EditPaste))
        };
        match (command, self.selection()) {
            (Command::EditSelectAll, _) => self.select(self.document.whole()),
            (Command::EditCopy, Some(area)) => {
                let clip = self.document.copy(area).without_start();
                self.let_go();
                self.say(Role::Good, taken("Copied", &clip));
                self.clipboard = Some(clip);
            }
            (Command::EditCut | Command::EditDelete, Some(area)) => {
                let clip = self.document.copy(area);
                self.let_go();
                if self.edit(Edit::Clear(area)) {
                    self.say(Role::Good, taken("Cut", &clip));
                    self.clipboard = Some(clip);
                }
            }
            (Command::EditPaste, _) => match self.clipboard.clone() {
                Some(clip) => self.carry(clip),
                None => self.say(Role::Warning, "Nothing has been copied."),
            },
            (Command::EditMove, Some(area)) => self.lift(area),
            (Command::EditTurn | Command::EditMirror, area) if area.is_some() || self.grip == Grip::Load => {
                if let Some(area) = area {
                    self.lift(area);
                }
                let turn = if command == Command::EditTurn { Placement::turned } else { Placement::mirrored };
                if let Some(load) = &mut self.load {
                    load.placement = turn(load.placement);
                }
            }
            (Command::EditCopy | Command::EditCut | Command::EditMirror, None) => {
                self.say(
                    Role::Warning,
                    format!("Select something first, with {}.", key(Command::EditSelect)),
                );
            }
            _ => return false,
        }
        true
    }

    fn take_load(&mut self, load: Load) {
        self.choose_tool(Tool::Select);
        (self.grip, self.load) = (Grip::Load, Some(load));
        self.pause_at(0);
    }

    fn carry(&mut self, clip: Clip) {
        self.take_load(Load { clip, source: None, placement: Placement::default() });
    }

    fn lift(&mut self, area: Area) {
        let placement = Placement::at(area.corner - self.cursor);
        self.take_load(Load { clip: self.document.copy(area), source: Some(area), placement });
    }

    /// A map grows to the right and downward to hold a load, which stops at its other sides.
    fn landing(&self, load: &Load) -> Placement {
        let (mut placement, Pos { x, y }) = (load.placement, self.cursor + load.placement.corner);
        placement.corner = Pos::new(x.max(0), y.max(0));
        placement
    }

    fn set_down(&mut self) {
        let Some(load) = &self.load else { return };
        let (to, size) = (self.landing(load), load.clip.size());
        let edit =
            load.source.map_or_else(|| Edit::Paste(load.clip.clone(), to), |from| Edit::Move(from, to));
        if self.edit(edit) {
            self.select(to.area(size));
        }
    }

    /// Text that was pasted into the terminal.
    pub(super) fn stamp_text(&mut self, text: &str) {
        self.notice = None;
        match Clip::of_text(text, &self.document.map().legend, self.document.content()) {
            Ok(clip) => self.carry(clip),
            Err(refusal) => self.say(Role::Warning, refusal.to_string()),
        }
    }

    pub(super) fn choose_stamp(&self) -> Transition {
        let (content, legend) = (self.document.content(), &self.document.map().legend);
        let mut rooms: Vec<_> = content.rooms.iter().map(|(_, room)| room).collect();
        rooms.sort_by_key(|room| (!room.is_strongroom(), room.tags.first(), &room.id));
        let entries = rooms.into_iter().map(|room| {
            let clip = Clip::of_room(room, legend, content);
            let tags: Vec<&str> = room.tags.iter().map(|tag| tag.as_str()).collect();
            let note = format!("{}  {}x{}", tags.join(", "), clip.size().width(), clip.size().height());
            let about = format!(
                "{} {}",
                room.about,
                contents(&clip).map(|it| format!("It comes with {it}.")).unwrap_or_default()
            );
            Entry::new(clip, room.id.to_string()).note(note).about(about.trim())
        });
        dialog::choose("Stamp a room", "", Menu::new(entries), |editor: &mut Self, clip, _| {
            editor.carry(clip);
            Transition::Stay
        })
    }

    pub(super) fn paint_selection(&self, buffer: &mut Buffer, map: MapPainter) {
        let (content, theme) = (self.document.content(), map.theme);
        if let Some(area) = self.selection() {
            for at in map.viewport.cells().filter(|&at| area.contains(at)) {
                let is_rim = !area.grown(-1).contains(at);
                if is_rim {
                    highlight(buffer, map, at, theme.chip(Role::Accent))
                } else {
                    map.wash(buffer, at, Tint::Accent)
                }
            }
        }
        let Some(load) = &self.load else { return };
        let left = map.viewport.cells().filter(|&at| load.source.is_some_and(|area| area.contains(at)));
        left.for_each(|at| map.viewport.put(buffer, at, [' ', ' '], theme.style(Role::Page)));
        let to = self.landing(load);
        let ground = load.clip.terrain.iter().filter_map(|(at, kind)| Some((at, Thing::Terrain((*kind)?))));
        for (at, thing) in ground.chain(load.clip.things().rev()) {
            let at = to.cell(load.clip.size(), at);
            map.viewport.put(buffer, at, [symbol(thing, content, theme), ' '], theme.chip(Role::Accent));
            highlight(buffer, map, at, theme.chip(Role::Accent));
        }
    }
}
