//! The lessons: their list, which are finished, and which to offer when something new is met.

use super::widgets::{Entry, Menu, dialog};
use super::{Context, GameSetup, Screen, Transition};
use crate::content::{DataFile, MapHeading, printable};
use crate::game::PlayerView;
use crate::save::{Medal, Records};

impl Context {
    /// With unreadable scores there are none to show, and the Scores screen says why.
    pub(super) fn records(&self) -> Records {
        Records::of(&self.saves_folder().scored().unwrap_or_default())
    }

    pub(super) fn lessons(&self) -> Vec<MapHeading> {
        self.data.files("tutorial").iter().map(heading).collect()
    }

    /// The lessons that are not finished and that wait for an occasion.
    pub(super) fn lessons_to_offer(&self) -> Vec<MapHeading> {
        let records = self.records();
        self.lessons()
            .into_iter()
            .filter(|lesson| !lesson.teaches.is_empty() && medals(&records, lesson).is_empty())
            .collect()
    }
}

pub(super) fn heading(file: &DataFile) -> MapHeading {
    let unreadable = |_| MapHeading {
        name: printable(file.stem()).into(),
        about: "This file cannot be read.".to_owned().into(),
        teaches: Vec::new(),
    };
    file.read().map_or_else(unreadable, |source| source.map_heading())
}

pub(super) fn medals(records: &Records, map: &MapHeading) -> String {
    let word = |medal: &Medal| match medal {
        Medal::Finished => "✓",
        Medal::Unseen => " unseen",
        Medal::Thorough => " bonus",
    };
    records.medals.get(&map.name).into_iter().flatten().map(word).collect()
}

pub(super) fn choose<Asker: Screen>(
    context: &Context,
    begin: fn(GameSetup, &Context) -> Transition,
) -> Transition {
    let (records, lessons) = (context.records(), context.lessons());
    let is_finished = |lesson| !medals(&records, lesson).is_empty();
    let entries = lessons.iter().enumerate().map(|(number, lesson)| {
        Entry::new(number, lesson.name.to_string())
            .about(lesson.about.as_str())
            .note(if is_finished(lesson) { "✓" } else { "" })
    });
    let mut menu = Menu::new(entries).lettered();
    menu.select(lessons.iter().position(|lesson| !is_finished(lesson)).unwrap_or(0));
    dialog::choose("Tutorial", "", menu, move |_: &mut Asker, number, context| {
        begin(GameSetup::Lesson(number), context)
    })
}

/// Whether the thief is, has, stands beside or sees something that the lesson teaches.
pub(super) fn is_timely(lesson: &MapHeading, view: &PlayerView) -> bool {
    let content = &*view.content;
    let ground = view.thief.pos.neighbours().filter_map(|at| Some(&view.memory.ground(content, at)?.id));
    let monsters = view.monsters.iter().map(|seen| &content.monsters[seen.demeanour.kind].id);
    let tools = view.thief.tools.iter().filter(|_| view.is_hunted()).map(|slot| &content.tools[slot.kind].id);
    let calling = view.thief.calling.map(|kind| &content.thieves[kind].id);
    let mut met = ground
        .chain(monsters)
        .chain(tools)
        .chain(calling)
        .map(|id| id.as_str())
        .chain(view.bell.filter(|&turns| turns < 15).map(|_| "bell"))
        .chain((!view.footsteps.is_empty()).then_some("footsteps"));
    met.any(|name| lesson.teaches.iter().any(|taught| taught.as_str() == name))
}
