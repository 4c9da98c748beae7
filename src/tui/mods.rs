//! The mods in play, what they clash over, and adding and removing them.

use std::path::PathBuf;

use super::widgets::{Entry, Menu, dialog};
use super::{Command, Context, Title, Transition};
use crate::check::Installer;
use crate::content::files::typed_path;
use crate::content::mods::Installed;
use crate::content::{Layer, printable};

#[derive(Clone)]
enum Choice {
    Add,
    Clashes(String),
    /// The mod's name, and what is wrong with it.
    Remove(String, String),
    Named(PathBuf),
}

fn installer(context: &Context) -> Installer {
    Installer::new(&context.saves, Command::names_in_text())
}

fn about(layer: &Layer) -> String {
    let manifest = layer.manifest().unwrap_or_default();
    let needs = Vec::from_iter(manifest.needs.iter().map(|id| id.as_str())).join(", ");
    let facts = [
        ("", manifest.about.as_str(), ""),
        ("By ", manifest.author.as_str(), "."),
        ("Licence: ", manifest.licence.as_str(), "."),
        ("Needs ", &needs, "."),
        ("", manifest.url.as_str(), ""),
    ];
    let given = facts.iter().filter(|(_, fact, _)| !fact.is_empty());
    Vec::from_iter(given.map(|(before, fact, after)| format!("{before}{fact}{after}"))).join(" ")
}

pub(super) fn open(context: &mut Context) -> Transition {
    list(context, None)
}

/// `news` is what has just been done.
fn list(context: &Context, news: Option<String>) -> Transition {
    let (installed, data) = (Installed::of(&context.saves), &context.data);
    let listed = data.mods().iter().map(|layer| {
        let (choice, note) = if installed.holds(layer) {
            (Choice::Remove(layer.name().to_string(), String::new()), "Enter removes")
        } else {
            (Choice::Named(layer.path.clone()), "--data")
        };
        Entry::new(choice, layer.title().to_string()).note(note).about(about(layer))
    });
    let set_aside = data.set_aside().iter().map(|(layer, errors)| {
        let first = errors.iter().next().map(|first| format!("\n\n{first}")).unwrap_or_default();
        Entry::new(Choice::Remove(layer.name().to_string(), first), layer.title().to_string())
            .note("set aside")
            .about("It does not load. Enter says why, and offers to remove it.")
    });
    let replaced = data.mods().iter().flat_map(|layer| {
        layer.replacements().into_iter().map(|line| printable(&format!("{} {line}.", layer.name())))
    });
    let warnings = data.check(None).1;
    let remarks: Vec<_> = warnings.iter().map(ToString::to_string).chain(replaced).collect();
    let clashes = (!remarks.is_empty()).then(|| {
        Entry::new(Choice::Clashes(remarks.join("\n")), "Clashes and replacements")
            .note(remarks.len().to_string())
    });
    let add = Entry::new(Choice::Add, "Add a mod")
        .hotkey('a')
        .about("Type the path of a zip or a folder, or drop it here.");
    let text = news.unwrap_or_else(|| match data.mods() {
        [] => "No mod is in play.".to_owned(),
        _ => "Where two differ, the later in this list wins.".to_owned(),
    });
    let menu = Menu::new(listed.chain(set_aside).chain(clashes).chain([add]));
    dialog::choose("Mods", printable(&text), menu, |_: &mut Title, choice, _| match choice {
        Choice::Clashes(text) => dialog::message("Clashes and replacements", text),
        Choice::Named(path) => dialog::message(
            "Mods",
            printable(&format!("This one was named when the game was started: {}", path.display())),
        ),
        Choice::Remove(name, fault) => dialog::confirm(
            "Mods",
            format!("Remove {name}? Saved games keep their own copy.{fault}"),
            move |_: &mut Title, context| {
                reload(installer(context).remove(&name).map(|name| format!("Removed {name}.")), context)
            },
        ),
        Choice::Add => dialog::prompt(
            "Add a mod",
            "Which zip or folder?",
            "",
            |typed| Ok(typed_path(typed)),
            |_: &mut Title, path, context| match installer(context).add(&path) {
                Ok(accepted) => {
                    let mut news = accepted.account().remove(0) + ".";
                    if !accepted.warnings.is_empty() {
                        news += " It has warnings: `duskwalk check` lists them.";
                    }
                    reload(Ok(news), context)
                }
                Err(mistakes) => reload(Err(mistakes.to_string()), context),
            },
        ),
    })
}

fn reload(outcome: Result<String, String>, context: &mut Context) -> Transition {
    let installed = Installed::of(&context.saves);
    let reloaded = outcome.and_then(|news| {
        let named = context.data.mods().iter().filter(|layer| !installed.holds(layer));
        let data = named.fold(installed.data(), |data, layer| data.with_mod(&layer.path));
        Ok((data.content().map_err(|mistakes| mistakes.to_string())?, data, news))
    });
    match reloaded {
        Ok((content, data, news)) => {
            (context.data, context.content) = (data, content);
            list(context, Some(news))
        }
        Err(why) => dialog::message("Mods", why.lines().map(printable).collect::<Vec<_>>().join("\n")),
    }
}
