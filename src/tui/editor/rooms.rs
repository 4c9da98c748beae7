//! What differs when the file holds rooms: choosing one, judging it with its mod, and trying it in a floor.

use std::sync::Arc;

use super::Editor;
use crate::check::unplayable_rooms;
use crate::content::{Data, Diagnostics, Difficulty, Id};
use crate::editor::{Edit, Request, salvaged};
use crate::tui::widgets::{Entry, Menu, capitalised, dialog};
use crate::tui::{Context, GameSetup, Role, Transition};

impl Editor {
    /// Opens the room of this name. If the file has none, it begins as a copy of the one that is open.
    pub fn turn_to_room(&mut self, id: &Id) {
        self.let_go();
        self.close_mission();
        if self.document.turn_to(id) {
            self.changed();
        } else if self.edit(Edit::CopyRoom(id.clone())) {
            self.say(Role::Accent, format!("\"{id}\" is a new room, and begins as a copy."));
        }
        self.settle();
    }

    pub(super) fn choose_room(&self) -> Transition {
        let rooms =
            self.document.rooms().into_iter().map(|(id, _)| Entry::new(Some(id.clone()), id.to_string()));
        let menu = Menu::new(rooms.chain([Entry::new(None, "A new room, from this one")])).lettered();
        let open = |editor: &mut Self, id: Id, _: &mut Context| {
            editor.turn_to_room(&id);
            Transition::Stay
        };
        let parse =
            |typed: &str| Some(Id::new(typed)).filter(|_| !typed.is_empty()).ok_or("Type a name.".to_owned());
        dialog::choose("The rooms in this file", "", menu, move |editor: &mut Self, id, context| match id {
            Some(id) => open(editor, id, context),
            None => dialog::prompt("A new room", "What is its id?", "", parse, open),
        })
    }

    fn data_with_edits(&self) -> Data {
        let path = std::path::absolute(self.stored.path()).unwrap_or_default();
        self.data.clone().with_unsaved(&path, self.document.source().text.clone())
    }

    /// What is wrong with the open room, as a drawing and as one of the mod's definitions.
    pub(super) fn review_room(&self) -> Diagnostics {
        let open = self.document.rooms().into_iter().rfind(|(id, _)| Some(id) == self.document.room());
        let (mut found, (_, room)) = (self.document.mistakes().clone(), open.unwrap_or_default());
        if found.is_empty() {
            let data = self.data_with_edits();
            let (content, mut all) = data.check(None);
            if let Some(content) = content.filter(|_| !all.has_errors()) {
                all.append(unplayable_rooms(&data, &content));
            }
            let is_here = |file: &str| {
                same_file::is_same_file(file, self.stored.path()).unwrap_or(file == self.file_name())
            };
            let own = all.iter().filter(|it| {
                is_here(&it.file)
                    && it.place.as_ref().is_some_and(|place| room.range().contains(&place.span.start))
            });
            found = own.cloned().collect();
        }
        found
    }

    /// Plays a new floor that has the room as it now is.
    pub(super) fn try_room(&mut self, room: Id, context: &mut Context) -> Transition {
        let (content, _) = salvaged(&self.data_with_edits());
        match (Request { room: Some(room), ..Request::default() }).floor(
            &content,
            context.new_seed(),
            Difficulty::Normal,
        ) {
            Ok(floor) => {
                // The edits may never be saved, so no other game must have them.
                let saved = std::mem::replace(&mut context.content, content);
                let trial = GameSetup::Trial(Arc::new(floor)).open(Transition::push, context);
                context.content = saved;
                trial
            }
            Err(why) => {
                self.say(Role::Warning, capitalised(&why) + ".");
                Transition::Stay
            }
        }
    }
}
