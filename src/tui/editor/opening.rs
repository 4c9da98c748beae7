//! Choosing a map to edit, from the title screen.

use std::path::{Path, PathBuf};

use super::Editor;
use super::filing::typed_path;
use crate::content::{DataFile, printable};
use crate::editor::Edit;
use crate::tui::widgets::{Entry, Menu, dialog};
use crate::tui::{Context, Title, Transition};

impl Editor {
    pub fn choose_map(context: &mut Context) -> Transition {
        let typed = Entry::new(None, "A new map, or a file").about("Type the name of a file, new or old.");
        let listed = context.data.maps().into_iter().map(|file| {
            let name =
                file.read().map_or_else(|_| printable(file.stem()), |map| map.map_heading().name.to_string());
            let (note, about) = match &file.on_disk {
                Some(path) => ("", printable(&path.to_string_lossy())),
                None => ("copy", "Begin a map of your own from this one.".to_owned()),
            };
            Entry::new(Some(file), name).note(note).about(about)
        });
        let menu = Menu::new([typed].into_iter().chain(listed)).lettered();
        dialog::choose("Editor", "", menu, |_: &mut Title, file: Option<DataFile>, context| match file {
            Some(DataFile { on_disk: Some(path), .. }) => begin(&path, None, context),
            model => ask_for_file(model, context),
        })
    }
}

fn ask_for_file(model: Option<DataFile>, context: &Context) -> Transition {
    // In a mod's folder, the map will be listed on the title screen.
    let folder = context.data.top_mod().map_or(PathBuf::new(), |top| top.join("maps"));
    let usual = folder.join(format!("my-{}.ron", model.as_ref().map_or("map", DataFile::stem)));
    let is_copy = model.is_some();
    let parse = move |typed: &str| match typed_path(typed)? {
        path if is_copy && path.exists() => Err("There is already a file of that name.".to_owned()),
        path => Ok(path),
    };
    let question = if is_copy { "Which file should the copy be?" } else { "Which file?" };
    let usual = printable(&usual.to_string_lossy());
    dialog::prompt("Editor", question, &usual, parse, |_: &mut Title, path, context| {
        begin(&path, model, context)
    })
}

fn begin(path: &Path, model: Option<DataFile>, context: &Context) -> Transition {
    let opened = Editor::open(path, context).and_then(|mut editor| {
        // Edits recovered from an earlier copy come before a fresh one.
        if let Some(model) = model.filter(|_| !editor.has_edits()) {
            editor.edit(Edit::Replace(model.read()?.text));
            editor.cursor = editor.document.blueprint().start.unwrap_or_default();
        }
        Ok(editor)
    });
    opened.map_or_else(
        |mistakes| dialog::message("This cannot be edited", mistakes.to_string()),
        Transition::push,
    )
}
