//! Opening the ready scenes, and saving and opening one's own.

use std::path::Path;

use super::Lab;
use crate::content::{DataFile, Diagnostics, Source, Text, ron_files, write_atomically};
use crate::lab::Scene;
use crate::tui::widgets::{Entry, Menu, dialog};
use crate::tui::{Context, Transition};

const FOLDER: &str = "scenes";
const LONGEST_NAME: usize = 40;

pub fn first_scene(context: &Context) -> Result<Scene, Diagnostics> {
    let files = context.data.files(FOLDER);
    Scene::read(&files.first().expect("scenes are built in").read()?, &context.content)
}

pub fn choose(context: &Context) -> Transition {
    let own = ron_files(&context.saves.join(FOLDER)).unwrap_or_default().into_iter();
    let own = own.map(|file| DataFile::on_disk(&file.to_string_lossy(), file.clone()));
    let files =
        context.data.files(FOLDER).into_iter().map(|file| (file, false)).chain(own.map(|file| (file, true)));
    let entries = files.map(|(file, is_own)| {
        let scene = file.read().and_then(|source| Scene::read(&source, &context.content));
        let (name, about, note) = match &scene {
            Ok(scene) => (
                scene.name.clone(),
                scene.about.to_string(),
                if is_own { "saved".to_owned() } else { format!("{:?}", scene.view).to_lowercase() },
            ),
            Err(_) => (
                Text::new(file.stem()),
                "Choose it to see what is wrong.".to_owned(),
                "unreadable".to_owned(),
            ),
        };
        Entry::new(scene, name.to_string()).about(about).note(note)
    });
    dialog::choose("Scenes", "", Menu::new(entries).lettered(), |lab: &mut Lab, scene, _| match scene {
        Ok(scene) => lab.unless_unsaved(|_| Transition::switch(Lab::new(scene))),
        Err(mistakes) => dialog::message("Scenes", mistakes.to_string()),
    })
}

pub fn save(scene: &Scene) -> Transition {
    let parse = |typed: &str| {
        let name = Text::new(typed);
        match (file_stem(&name).is_empty(), name.as_str().chars().count() > LONGEST_NAME) {
            (true, _) => Err("A name needs a letter or a digit.".to_owned()),
            (_, true) => Err(format!("A name has at most {LONGEST_NAME} characters.")),
            _ => Ok(name),
        }
    };
    dialog::prompt("Save the scene", "Name:", scene.name.as_str(), parse, |lab: &mut Lab, name, context| {
        let file = context.saves.join(FOLDER).join(file_stem(&name) + ".ron");
        if !file.exists() {
            return store(lab, name, &file);
        }
        match Source::read(&file).and_then(|source| Scene::parse(&source)) {
            Ok(old) => {
                dialog::confirm("Save the scene", format!("Replace \"{}\"?", old.name), move |lab, _| {
                    store(lab, name, &file)
                })
            }
            Err(mistakes) => dialog::message(
                "Not saved",
                format!("That name's file cannot be read, so it is left as it is.\n\n{mistakes}"),
            ),
        }
    })
}

/// Keeps work that would be lost when the process ends, in a file of its own. Says where, or why not.
pub fn rescue(scene: &Scene, context: &Context) -> String {
    let file = |number: u32| context.saves.join(FOLDER).join(format!("unsaved-{number}.ron"));
    let number = (1..).find(|&number| !file(number).exists()).unwrap_or_default();
    let scene = Scene { name: Text::new(&format!("Unsaved {number}")), ..scene.clone() };
    write(&scene, &file(number)).unwrap_or_else(|failure| failure)
}

fn file_stem(name: &Text) -> String {
    let lower = name.as_str().to_lowercase();
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

fn store(lab: &mut Lab, name: Text, file: &Path) -> Transition {
    lab.bench.adjust(|scene| scene.name = name);
    let outcome = write(lab.bench.scene(), file);
    lab.bench.is_unsaved &= outcome.is_err();
    dialog::message(
        if outcome.is_ok() { "Saved" } else { "Not saved" },
        outcome.unwrap_or_else(|failure| failure),
    )
}

fn write(scene: &Scene, file: &Path) -> Result<String, String> {
    let place = Text::new(&file.to_string_lossy());
    match write_atomically(file, scene.to_ron()) {
        Ok(()) => Ok(format!("The scene is in {place}")),
        Err(error) => Err(format!("The scene could not be written to {place}: {error}")),
    }
}
