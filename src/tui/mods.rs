//! The mods in play, what they clash over, and adding and removing them.

use std::path::PathBuf;

use super::widgets::{Entry, Menu, dialog};
use super::{Context, Title, Transition};
use crate::content::mods::Installed;
use crate::content::{Data, Layer, printable};

#[derive(Clone)]
enum Choice {
    Add,
    Clashes(String),
    Remove(String),
    Named(PathBuf),
}

pub(super) fn open(context: &mut Context) -> Transition {
    let installed = Installed::of(&context.saves);
    let listed = context.data.mods().iter().map(|layer| {
        let (manifest, is_installed) =
            (layer.manifest().unwrap_or_default(), layer.path.starts_with(installed.folder()));
        let choice = if is_installed {
            Choice::Remove(layer.name().to_string())
        } else {
            Choice::Named(layer.path.clone())
        };
        let needs: Vec<_> = manifest.needs.iter().map(|id| id.as_str()).collect();
        let needs = if needs.is_empty() { String::new() } else { format!(" Needs {}.", needs.join(", ")) };
        Entry::new(choice, format!("{} {}", manifest.name, manifest.version))
            .note(if is_installed { "Enter removes" } else { "--data" })
            .about(format!("{}{needs}", manifest.about))
    });
    let warnings = context.data.check(None).1;
    let clashes = (!warnings.is_empty()).then(|| {
        Entry::new(Choice::Clashes(warnings.to_string()), "Clashes and warnings")
            .note(warnings.iter().len().to_string())
    });
    let add = Entry::new(Choice::Add, "Add a mod").hotkey('a').about("Type the path of a zip or a folder.");
    let text = if context.data.mods().is_empty() {
        "No mod is in play."
    } else {
        "Where two differ, the later in this list wins."
    };
    dialog::choose("Mods", text, Menu::new(listed.chain(clashes).chain([add])), |_: &mut Title, choice, _| {
        match choice {
            Choice::Clashes(text) => dialog::message("Clashes and warnings", text),
            Choice::Named(path) => dialog::message(
                "Mods",
                printable(&format!("This one was named when the game was started: {}", path.display())),
            ),
            Choice::Remove(name) => dialog::confirm(
                "Mods",
                format!("Remove {name}? Saved games keep their own copy."),
                move |_: &mut Title, context| {
                    let outcome = Installed::of(&context.saves).remove(&name);
                    reload(outcome, context)
                },
            ),
            Choice::Add => dialog::prompt(
                "Add a mod",
                "Which zip or folder?",
                "",
                |typed| Ok(PathBuf::from(typed)),
                |_: &mut Title, path, context| {
                    let outcome = Installed::of(&context.saves).add(&path);
                    reload(outcome.map(drop).map_err(|mistakes| mistakes.to_string()), context)
                },
            ),
        }
    })
}

fn reload(outcome: Result<(), String>, context: &mut Context) -> Transition {
    let installed = Installed::of(&context.saves);
    let named = context
        .data
        .mods()
        .iter()
        .map(|layer: &Layer| &layer.path)
        .filter(|path| !path.starts_with(installed.folder()));
    let data = named.fold(Data::of(installed.layers()), |data, path| data.with_mod(path));
    match outcome.and_then(|()| data.content().map_err(|mistakes| mistakes.to_string())) {
        Ok(content) => {
            (context.data, context.content) = (data, content);
            open(context)
        }
        Err(why) => dialog::message("Mods", why.lines().map(printable).collect::<Vec<_>>().join("\n")),
    }
}
