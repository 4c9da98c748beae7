//! What each of the editor's commands does.

use std::sync::Arc;

use super::tools::{Grip, TOOLS, Tool};
use super::{Editor, Lens};
use crate::content::map::MOST_SIDE;
use crate::content::{Severity, Text, Thing};
use crate::editor::{Edit, Palette, Refusal};
use crate::grid::{Dir, Pos, Size};
use crate::tui::help::Help;
use crate::tui::widgets::{Entry, Menu, dialog};
use crate::tui::{Command, Context, Outing, Role, Transition};

/// How many cells the cursor leaps.
const LEAP: i32 = 8;
/// How many turns the night leaps.
const WHILE: u16 = 10;

const MENU: [(Command, &str); 11] = [
    (Command::EditSave, "Save"),
    (Command::EditSaveAs, "Save as"),
    (Command::EditPlay, "Play"),
    (Command::EditPlayHere, "Play from the cursor"),
    (Command::EditProve, "Find a way through unseen"),
    (Command::EditFindings, "What the checker found"),
    (Command::EditResize, "Resize"),
    (Command::EditRename, "Name the map"),
    (Command::EditFind, "Find a thing by name"),
    (Command::Help, "Help"),
    (Command::EditLeave, "Leave"),
];

impl Editor {
    pub(super) fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        let turn = self.night.turn();
        match command {
            Command::Accept | Command::EditPress if matches!(self.grip, Grip::Stroke(_)) => self.let_go(),
            Command::Accept | Command::EditPress => self.press(self.tool),
            Command::Back if self.grip != Grip::Free => self.let_go(),
            Command::Back if self.search.is_some() => self.search = None,
            Command::EditDelete => self.press(Tool::Erase),
            Command::EditPen => self.toggle_pen(),
            Command::EditFarNorth => self.step(Dir::North, LEAP),
            Command::EditFarSouth => self.step(Dir::South, LEAP),
            Command::EditFarWest => self.step(Dir::West, LEAP),
            Command::EditFarEast => self.step(Dir::East, LEAP),
            Command::EditNextThing => self.take(self.palette.along(1)),
            Command::EditPreviousThing => self.take(self.palette.along(-1)),
            Command::EditNextShelf => self.take(self.palette.across(1)),
            Command::EditPreviousShelf => self.take(self.palette.across(-1)),
            Command::EditUndo | Command::EditRedo => self.retrace(command == Command::EditUndo),
            Command::EditLater => self.pause_at(turn + 1),
            Command::EditEarlier => self.pause_at(turn.saturating_sub(1)),
            Command::EditMuchLater => self.pause_at(turn + WHILE),
            Command::EditMuchEarlier => self.pause_at(turn.saturating_sub(WHILE)),
            Command::EditDusk => self.pause_at(0),
            Command::EditRun => self.is_running = !self.is_running,
            Command::EditLens => self.next_lens(),
            Command::EditNextFinding => self.next_finding(),
            Command::EditProve => self.prove(context),
            _ => match (command.dir(), TOOLS.iter().find(|(_, own, _)| *own == command)) {
                (Some(dir), _) => self.step(dir, 1),
                (_, Some(&(tool, ..))) => self.wield(tool),
                _ => return self.ask(command, context),
            },
        }
        Transition::Stay
    }

    /// The commands that may open another screen.
    fn ask(&mut self, command: Command, context: &mut Context) -> Transition {
        self.lift_pen();
        self.settle();
        match command {
            Command::Back => menu(context),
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
            Command::EditFindings => dialog::message("What the checker found", self.findings.to_string()),
            Command::EditResize => self.resize(),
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
                let content = context.content.clone();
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

    fn step(&mut self, dir: Dir, cells: i32) {
        self.drag_to(self.on_map((0..cells).fold(self.cursor, |at, _| at.step(dir))));
    }

    pub(super) fn pause_at(&mut self, turn: u16) {
        self.is_running = false;
        self.night.seek(turn);
    }

    fn retrace(&mut self, is_undo: bool) {
        self.lift_pen();
        if if is_undo { self.document.undo() } else { self.document.redo() } {
            self.changed();
        } else {
            self.say(Role::Faint, if is_undo { "Nothing to undo." } else { "Nothing to redo." });
        }
    }

    fn next_lens(&mut self) {
        self.lens = match self.lens {
            Lens::Cones => Lens::Heat,
            Lens::Heat => Lens::Light,
            Lens::Light => Lens::Cones,
        };
        if self.lens == Lens::Heat {
            self.say(
                Role::Text,
                "1 to 9 are tenths of the night for which a cell is watched; ! is all of it.",
            );
        }
        self.rehearse();
    }

    fn next_finding(&mut self) {
        self.settle();
        let count = self.findings.iter().len();
        self.visited = self.visited.map_or(0, |last| last + 1).checked_rem(count);
        match self.visited {
            Some(index) => self.visit_finding(index, ""),
            None => self.say(Role::Good, "The checker finds nothing wrong."),
        }
    }

    fn visit_finding(&mut self, index: usize, preface: &str) {
        let Some(finding) = self.findings.iter().nth(index) else { return };
        let (role, text) = super::footer::telling(finding);
        let cell = finding.cell.map(|cell| self.on_map(cell));
        self.let_go();
        self.cursor = cell.unwrap_or(self.cursor);
        self.say(role, format!("{preface}{text}"));
    }

    /// If not, it goes to the first error.
    pub(super) fn is_playable(&mut self) -> bool {
        self.settle();
        let error = self.findings.iter().position(|finding| finding.severity == Severity::Error);
        error.inspect(|&index| self.visit_finding(index, "Not playable yet. ")).is_none()
    }

    fn play(&mut self, from: Option<Pos>, context: &Context) -> Transition {
        if !self.is_playable() {
            return Transition::Stay;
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
        Outing::Trial(Arc::new(map)).open(Transition::push, context)
    }

    fn resize(&self) -> Transition {
        let size = self.document.blueprint().terrain.size();
        let parse = |typed: &str| {
            let sides = typed.split([' ', ',', 'x', 'X', '×', '*']).filter(|side| !["", "by"].contains(side));
            match sides.map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref() {
                Ok(&[width, height]) if [width, height].iter().all(|side| (1..=MOST_SIDE).contains(side)) => {
                    Ok(Size::new(width as i32, height as i32))
                }
                Ok([_, _]) => Err(Refusal::BadSize.to_string()),
                _ => Err("Write the width and the height, such as 40x20.".to_owned()),
            }
        };
        let question = format!(
            "The map is {}x{}. What should it be? Cells are added or cut at the right and the bottom.",
            size.width(),
            size.height()
        );
        dialog::prompt("Resize", question, "", parse, |editor: &mut Self, size, _| {
            editor.let_go();
            editor.edit(Edit::Resize(size));
            Transition::Stay
        })
    }
}

fn menu(context: &Context) -> Transition {
    let entries = MENU.map(|(command, label)| {
        let entry = Entry::new(command, label);
        match context.keymap.keys(command).first().and_then(|key| key.char()) {
            Some(letter) if letter.is_ascii_lowercase() => entry.hotkey(letter),
            _ => entry,
        }
    });
    dialog::choose("Editor", "", Menu::new(entries), Editor::obey)
}
