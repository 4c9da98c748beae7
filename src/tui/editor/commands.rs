//! What each of the editor's commands does.

use std::sync::Arc;

use ratatui::text::Line;

use super::tools::{Grip, TOOLS, Tool};
use super::{Editor, Overlay, footer};
use crate::content::{Severity, Text, Thing};
use crate::editor::{Edit, Palette, Tab, resized};
use crate::grid::{Dir, Pos};
use crate::tui::help::Help;
use crate::tui::widgets::{Entry, Menu, capitalised, count, dialog};
use crate::tui::{Command, Context, GameSetup, Role, Transition};

/// How many cells the cursor leaps.
const LEAP: i32 = 8;
/// How many turns the night leaps.
const WHILE: u16 = 10;

const MENU: [(char, Command, &str); 11] = [
    ('s', Command::EditSave, "Save"),
    ('a', Command::EditSaveAs, "Save as"),
    ('p', Command::EditPlay, "Play"),
    ('c', Command::EditPlayHere, "Play from the cursor"),
    ('o', Command::EditProve, "Find a way through unseen"),
    ('e', Command::EditFindings, "What the checker found"),
    ('m', Command::EditMission, "Story, goals and triggers"),
    ('r', Command::EditResize, "Resize"),
    ('n', Command::EditRename, "Name the map"),
    ('f', Command::EditFind, "Find a thing by name"),
    ('q', Command::EditLeave, "Leave"),
];

impl Editor {
    pub(super) fn run_command(&mut self, command: Command, context: &mut Context) -> Transition {
        if self.mission_command(command)
            || self.move_cursor(command)
            || self.selection_command(command, context)
        {
            return Transition::Stay;
        }
        let turn = self.preview.turn();
        match command {
            Command::Accept | Command::EditPress if matches!(self.grip, Grip::Stroke(_)) => self.let_go(),
            Command::Accept | Command::EditPress => self.press(self.tool),
            Command::Back if self.grip != Grip::Free => self.let_go(),
            Command::Back if self.search.is_some() => self.search = None,
            Command::EditDelete => self.press(Tool::Erase),
            Command::EditPen => self.toggle_pen(),
            Command::EditMission => self.open_mission(),
            Command::EditTriggers => self.open_tab(Tab::Triggers),
            Command::EditPlace => self.new_place(),
            Command::EditNextThing => self.take(self.palette.along(1)),
            Command::EditPreviousThing => self.take(self.palette.along(-1)),
            Command::EditNextShelf => self.take(self.palette.across(1)),
            Command::EditPreviousShelf => self.take(self.palette.across(-1)),
            Command::EditUndo | Command::EditRedo => self.undo_or_redo(command == Command::EditUndo),
            Command::EditLater => self.pause_at(turn + 1),
            Command::EditEarlier => self.pause_at(turn.saturating_sub(1)),
            Command::EditMuchLater => self.pause_at(turn + WHILE),
            Command::EditMuchEarlier => self.pause_at(turn.saturating_sub(WHILE)),
            Command::EditDusk => self.pause_at(0),
            Command::EditRun => self.is_running = !self.is_running,
            Command::EditLens => self.next_overlay(),
            Command::EditNextFinding => self.next_finding(),
            Command::EditProve if self.document.room().is_some() => {
                self.say(
                    Role::Warning,
                    "A room is proved in a floor: `generate --room`, then `check --stealth`.",
                );
            }
            Command::EditProve => self.prove(context),
            _ => match TOOLS.iter().find(|(_, own, _)| *own == command) {
                Some(&(tool, ..)) => self.choose_tool(tool),
                None => return self.ask(command, context),
            },
        }
        Transition::Stay
    }

    /// The commands that may open another screen.
    fn ask(&mut self, command: Command, context: &mut Context) -> Transition {
        self.lift_pen();
        self.settle();
        match command {
            Command::Back => menu(self.document.room().is_some()),
            // The key never gets this far, but a click on its hint does.
            Command::Help => Transition::push(Help::about(self, context)),
            Command::EditSave => self.save(|| Transition::Stay),
            Command::EditSaveAs => self.save_as(),
            Command::EditLeave => self.leave(),
            Command::EditPlay => self.play(None, context),
            Command::EditPlayHere => self.play(Some(self.cursor), context),
            Command::EditFindings if self.findings.is_empty() => {
                self.next_finding();
                Transition::Stay
            }
            Command::EditFindings => self.list_findings(context),
            Command::EditResize => self.resize(),
            Command::EditStamp => self.choose_stamp(),
            Command::EditRename if self.document.room().is_some() => self.choose_room(),
            Command::EditRename => {
                let (name, parse) =
                    (self.document.blueprint().name.as_str(), |typed: &str| Ok(Text::new(typed)));
                dialog::prompt(
                    "Name",
                    "What is this map called?",
                    name,
                    parse,
                    |editor: &mut Self, name, _| {
                        editor.edit(Edit::Rename(name));
                        Transition::Stay
                    },
                )
            }
            Command::EditFind => {
                let content = self.document.content().clone();
                let parse = move |typed: &str| Palette::find(typed, &content);
                let question = "Which terrain, light, item or monster? The first letters will do.";
                dialog::prompt("Find", question, "", parse, |editor: &mut Self, thing, _| {
                    editor.take(thing);
                    Transition::Stay
                })
            }
            _ => Transition::Stay,
        }
    }

    /// Tells whether the command was one that moves the cursor.
    pub(super) fn move_cursor(&mut self, command: Command) -> bool {
        let (dir, cells) = match (command, command.dir()) {
            (Command::EditFarNorth, _) => (Dir::North, LEAP),
            (Command::EditFarSouth, _) => (Dir::South, LEAP),
            (Command::EditFarWest, _) => (Dir::West, LEAP),
            (Command::EditFarEast, _) => (Dir::East, LEAP),
            (_, Some(dir)) => (dir, 1),
            (_, None) => return false,
        };
        self.drag_to(self.on_map((0..cells).fold(self.cursor, |at, _| at.step(dir))));
        true
    }

    pub(super) fn pause_at(&mut self, turn: u16) {
        self.is_running = false;
        self.preview.seek(turn);
    }

    fn undo_or_redo(&mut self, is_undo: bool) {
        self.lift_pen();
        let has_moved = if is_undo { self.document.undo() } else { self.document.redo() };
        if has_moved {
            self.changed();
        } else {
            self.say(Role::Faint, if is_undo { "Nothing to undo." } else { "Nothing to redo." });
        }
    }

    fn next_overlay(&mut self) {
        self.overlay = match self.overlay {
            Overlay::Cones => Overlay::Heat,
            Overlay::Heat => Overlay::Light,
            Overlay::Light => Overlay::Cones,
        };
        if self.overlay == Overlay::Heat {
            self.say(
                Role::Text,
                "1 to 9 are tenths of the night for which a cell is watched; ! is all of it.",
            );
        }
        self.restart_preview();
    }

    fn next_finding(&mut self) {
        self.settle();
        let count = self.findings.iter().len();
        match self.visited.map_or(0, |last| last + 1).checked_rem(count) {
            Some(index) => self.visit_finding(index, ""),
            None => self.say(Role::Good, "The checker finds nothing wrong."),
        }
    }

    fn list_findings(&self, context: &Context) -> Transition {
        let entries = self.findings.iter().enumerate().map(|(index, finding)| {
            let (role, text) = footer::finding_text(finding);
            let line = finding.place.as_ref().map(|place| format!("line {}", place.line));
            let label = Line::styled(capitalised(&finding.message), context.theme.style(role));
            Entry::new(index, label).note(line.unwrap_or_default()).about(text)
        });
        dialog::choose("What the checker found", "", Menu::new(entries), |editor: &mut Self, index, _| {
            editor.visit_finding(index, "");
            Transition::Stay
        })
    }

    fn visit_finding(&mut self, index: usize, preface: &str) {
        let Some(finding) = self.findings.iter().nth(index) else { return };
        let (role, text) = footer::finding_text(finding);
        let cell = finding.cell.map(|cell| self.on_map(cell));
        let offset = finding.place.as_ref().map(|place| place.span.start);
        self.let_go();
        match (cell, offset) {
            (None, Some(offset)) => self.open_offset(offset),
            _ => self.close_mission(),
        }
        (self.cursor, self.visited, self.follows_keys) = (cell.unwrap_or(self.cursor), Some(index), true);
        self.say(role, format!("{preface}{text}"));
    }

    /// If not, it goes to the first error.
    pub(super) fn is_playable(&mut self) -> bool {
        self.settle();
        let error = self.findings.iter().position(|finding| finding.severity == Severity::Error);
        error.inspect(|&index| self.visit_finding(index, "Not playable yet. ")).is_none()
    }

    fn play(&mut self, from: Option<Pos>, context: &mut Context) -> Transition {
        if !self.is_playable() {
            return Transition::Stay;
        }
        if let Some(room) = self.document.room().cloned() {
            return self.try_room(room, context);
        }
        let (mut map, content) = (self.document.blueprint().clone(), &context.content);
        if let Some(at) = from {
            let blocks = |thing: &Thing| *thing != Thing::Start && thing.has_body(content);
            let ground = Some(map.terrain[at]).filter(|&kind| !content.terrain[kind].holds_thief());
            if let Some(thing) =
                self.document.things_at(at).into_iter().find(blocks).or(ground.map(Thing::Terrain))
            {
                self.say(Role::Warning, format!("The thief cannot start in the {}.", thing.name(content)));
                return Transition::Stay;
            }
            map.start = from;
        }
        GameSetup::Trial(Arc::new(map)).open(Transition::push, context)
    }

    fn resize(&self) -> Transition {
        let size = self.document.whole().size;
        let question = format!(
            "The map is {}x{}. What should it be? Give a size, or the cells to add on each side: left 3 top -1.",
            size.width(),
            size.height()
        );
        let cropping = self.selection().map(|area| {
            let (first, cut) = (Pos::default() - area.corner, area.last() - self.document.whole().last());
            format!("left {} top {} right {} bottom {}", first.x, first.y, cut.x, cut.y)
        });
        let parse = move |typed: &str| resized(size, typed);
        dialog::prompt(
            "Resize",
            question,
            &cropping.unwrap_or_default(),
            parse,
            |editor: &mut Self, area, context| {
                editor.let_go();
                let before = editor.document.count_things();
                let cursor = editor.cursor - area.corner;
                if editor.edit(Edit::Resize(area)) {
                    editor.cursor = editor.on_map(cursor);
                }
                if let lost @ 1.. = before.saturating_sub(editor.document.count_things()) {
                    let (lost, undo) = (count(lost as i64, "thing"), context.keymap.label(Command::EditUndo));
                    editor.say(Role::Warning, format!("That cut away {lost}. {undo} undoes it."));
                }
                Transition::Stay
            },
        )
    }
}

fn menu(is_a_room: bool) -> Transition {
    let entries = MENU.into_iter().filter_map(|(hotkey, command, label)| {
        let label = match command {
            Command::EditPlayHere | Command::EditProve if is_a_room => return None,
            Command::EditRename if is_a_room => "Another room",
            Command::EditPlay if is_a_room => "Play a floor that has it",
            Command::EditMission if is_a_room => "Places, triggers and monsters",
            _ => label,
        };
        Some(Entry::new(command, label).hotkey(hotkey))
    });
    dialog::choose("Editor", "", Menu::new(entries), Editor::run_command)
}
