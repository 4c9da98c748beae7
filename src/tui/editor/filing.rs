//! Saving, leaving, recovering, and following a file that changes outside.

use std::io;
use std::path::{Path, PathBuf};

use super::Editor;
use crate::content::files::FileWatch;
use crate::content::{Diagnostic, Id, Thing, printable};
use crate::editor::{Document, Edit, Palette, Recovery, SaveError, Stored, salvaged};
use crate::tui::widgets::{Entry, Menu, dialog};
use crate::tui::{Command, Context, Role, Transition};

pub(super) fn watch(path: &Path, context: &Context) -> FileWatch {
    let waker = context.waker();
    context.data.watch_with(path, move || waker.wake())
}

/// A name typed with no ending gets `.ron`.
pub(super) fn typed_path(typed: &str) -> Result<PathBuf, String> {
    match crate::content::files::typed_path(typed) {
        path if path.file_name().is_none() || path.is_dir() => {
            Err("Name a file, such as keep.ron.".to_owned())
        }
        path if path.extension().is_none() => Ok(path.with_extension("ron")),
        path => Ok(path),
    }
}

impl Editor {
    pub(super) fn file_name(&self) -> String {
        printable(&self.stored.path().to_string_lossy())
    }

    pub(super) fn has_edits(&self) -> bool {
        !self.stored.holds(&self.document.source().text)
    }

    pub(super) fn keep_edits(&self) -> io::Result<()> {
        if self.has_edits() {
            return self.recovery.keep(&self.document.source().text, &self.stored);
        }
        self.recovery.discard();
        Ok(())
    }

    /// Brings back the edits of last time, as one step that can be undone.
    pub(super) fn recover(&mut self, context: &Context) {
        let Some(text) = self.recovery.restore(&mut self.stored) else { return };
        if self.edit(Edit::Replace(text)) {
            let undo = context.keymap.label(Command::EditUndo);
            let since = if self.stored.is_disputed() { ", but the file has changed since" } else { "" };
            let notice =
                format!("Your unsaved edits are back{since}. {undo} goes back to the file as it is.");
            self.say(Role::Accent, notice);
        }
    }

    pub(super) fn exit_message(&self) -> Option<String> {
        let name = self.file_name();
        match self.keep_edits() {
            Err(error) => Some(format!("The unsaved edits to {name} could not be kept: {error}")),
            Ok(()) if self.has_edits() => Some(format!(
                "{name} is not saved. Edit it again to get your edits back; they are kept in {}",
                self.recovery.path().display()
            )),
            Ok(()) => None,
        }
    }

    pub(super) fn follow_files(&mut self, context: &mut Context) {
        if !self.watch.has_news() {
            return;
        }
        self.follow_definitions(context);
        match self.stored.has_changed_outside() {
            true if self.has_edits() => self.say(
                Role::Warning,
                "The file has changed outside the editor. Saving will ask which version to keep.",
            ),
            true => self.reload(),
            false => {}
        }
    }

    fn follow_definitions(&mut self, context: &mut Context) {
        let (content, mistake) = salvaged(&context.data);
        let in_hand = Id::new(self.palette.chosen().name(self.document.content()));
        if content.sources != self.document.content().sources
            && self.document.redefine(content.clone()).is_ok()
        {
            self.let_go();
            self.clipboard = None;
            (self.palette, context.content) = (Palette::new(self.document.content()), content);
            if let Some(thing) = Thing::named(&in_hand, self.document.content()) {
                self.palette.choose(thing);
            }
            self.changed();
            // A file of rooms is itself among the definitions.
            if self.document.room().is_none() {
                self.say(Role::Accent, "Loaded the mod's definitions as they were changed outside.");
            }
        }
        self.mention(mistake);
    }

    /// A mistake in another of the mod's files.
    pub fn mention(&mut self, mistake: Option<Diagnostic>) {
        // Saving a new file makes its folder, and gives a campaign the map that it names.
        let name = self.stored.path().file_name().unwrap_or_default().to_string_lossy();
        let is_for_want_of_it =
            |it: &Diagnostic| !self.stored.exists() && (it.place.is_none() || it.message.contains(&*name));
        if let Some(mistake) = mistake.filter(|it| it.file != self.file_name() && !is_for_want_of_it(it)) {
            self.say(Role::Danger, format!("{}: {}", mistake.file, super::footer::finding_text(&mistake).1));
        }
    }

    fn reload(&mut self) {
        let content = self.document.content().clone();
        let read = Stored::open(self.stored.path())
            .and_then(|(stored, source)| Ok((stored, Document::new(source, content)?)));
        match read {
            Ok((stored, document)) => {
                self.let_go();
                self.edit(Edit::Replace(document.source().text.clone()));
                (self.stored, self.is_settled) = (stored, false);
                self.say(Role::Accent, "Loaded the file as it was changed outside. This can be undone.");
            }
            Err(mistakes) => {
                let first = mistakes.iter().next().map(|mistake| super::footer::finding_text(mistake).1);
                self.say(
                    Role::Danger,
                    format!("The file has changed, and is broken. {}", first.unwrap_or_default()),
                );
            }
        }
    }

    pub(super) fn save(&mut self, then: fn() -> Transition) -> Transition {
        let outcome = self.stored.save(&self.document.source().text);
        self.saved(outcome, then)
    }

    fn saved(&mut self, outcome: Result<(), SaveError>, then: fn() -> Transition) -> Transition {
        match outcome {
            Ok(()) => {
                self.recovery.discard();
                self.say(Role::Good, format!("Saved {}", self.file_name()));
                then()
            }
            Err(SaveError::ChangedOutside) => self.resolve_conflict(then),
            Err(error) => {
                let advice = "Your edits are still here. Save as, in the menu, puts them in another file.";
                dialog::message("Not saved", format!("{}: {error}\n\n{advice}", self.file_name()))
            }
        }
    }

    fn resolve_conflict(&self, then: fn() -> Transition) -> Transition {
        type Answer = fn(&mut Editor, fn() -> Transition) -> Transition;
        let answer = |hotkey, label: &'static str, answer: Answer| Entry::new(answer, label).hotkey(hotkey);
        let answers = Menu::new([
            answer('n', "Do nothing yet", |_, _| Transition::Stay),
            answer('o', "Overwrite it with my edits", |editor, then| {
                let outcome = editor.stored.overwrite(&editor.document.source().text);
                editor.saved(outcome, then)
            }),
            answer('r', "Reload it, and drop my edits", |editor, _| {
                editor.reload();
                Transition::Stay
            }),
            answer('a', "Save my edits as another file", |editor, _| editor.save_as()),
        ]);
        let text = format!("{} has been changed outside the editor.", self.file_name());
        dialog::choose("Not saved", text, answers, move |editor: &mut Self, answer, _| answer(editor, then))
    }

    pub(super) fn save_as(&self) -> Transition {
        let parse = |typed: &str| {
            let opened = Stored::open(&typed_path(typed)?);
            opened.map(|(stored, _)| stored).map_err(|mistakes| mistakes.to_string().replace('\n', " "))
        };
        dialog::prompt(
            "Save as",
            "Which file?",
            &self.file_name(),
            parse,
            |editor: &mut Self, stored, context| {
                if !stored.exists() {
                    return editor.move_to(stored, context);
                }
                let question = format!("Overwrite {}?", printable(&stored.path().to_string_lossy()));
                dialog::confirm("Save as", question, |editor: &mut Self, context| {
                    editor.move_to(stored, context)
                })
            },
        )
    }

    fn move_to(&mut self, mut stored: Stored, context: &Context) -> Transition {
        if let Err(error) = stored.overwrite(&self.document.source().text) {
            return dialog::message("Not saved", error.to_string());
        }
        self.recovery.discard();
        let path = stored.path();
        (self.recovery, self.watch) = (Recovery::of(path, &context.saves), watch(path, context));
        self.document.move_to(path);
        (self.stored, self.is_settled) = (stored, false);
        self.saved(Ok(()), || Transition::Stay)
    }

    pub(super) fn leave(&mut self) -> Transition {
        if self.stored.exists() && !self.has_edits() {
            return Transition::Pop;
        }
        type Answer = fn(&mut Editor) -> Transition;
        let answer = |hotkey, label: &'static str, answer: Answer| Entry::new(answer, label).hotkey(hotkey);
        let answers = Menu::new([
            answer('s', "Save and leave", |editor| editor.save(|| Transition::Pop)),
            answer('d', "Discard the edits", |editor| {
                editor.edit(Edit::Replace(editor.stored.text().clone()));
                editor.recovery.discard();
                Transition::Pop
            }),
            answer('n', "Go on editing", |_| Transition::Stay),
        ]);
        let text = format!("{} is not saved.", self.file_name());
        dialog::choose("Leave", text, answers, |editor: &mut Self, answer, _| answer(editor))
    }
}
