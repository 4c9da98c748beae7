//! The choices that come before a game.

use std::sync::Arc;

use super::Title;
use crate::content::{DataFile, Difficulty, Seed};
use crate::tui::saves::set_out;
use crate::tui::widgets::{Entry, Menu, dialog};
use crate::tui::{Context, GameSetup, Transition, random_seed};

/// Asks for the difficulty, and offers to take a seed unless it has one.
pub(super) fn new_run(seed: Option<Seed>, context: &Context) -> Transition {
    let level = |(difficulty, hotkey): (Difficulty, char)| {
        let rules = context.content.rules.at(difficulty);
        let shares = [
            (rules.monsters_percent.get(), "fewer monsters", "more monsters"),
            (
                rules.bell_percent.get(),
                "less time before the watch changes",
                "more time before the watch changes",
            ),
            (rules.price_percent.get(), "lower prices", "higher prices"),
            (rules.score_percent.get(), "less score", "more score"),
        ];
        let changes =
            shares.into_iter().filter(|&(percent, ..)| percent != 100).map(|(percent, less, more)| {
                format!(", {}% {}", (percent - 100).abs(), if percent < 100 { less } else { more })
            });
        let about = format!("{} health{}.", rules.health, changes.collect::<String>());
        Entry::new(Some(difficulty), crate::story::capitalised(difficulty.name())).hotkey(hotkey).about(about)
    };
    let typed = Entry::new(None, "Type a seed")
        .hotkey('s')
        .about("The same seed and difficulty always give the same keep.");
    let mut menu = Menu::new(
        Difficulty::ALL.into_iter().zip(['e', 'n', 'a']).map(level).chain(seed.is_none().then_some(typed)),
    );
    menu.select(1);
    let title = seed.map_or("New run".to_owned(), |seed| format!("New run on seed {seed}"));
    dialog::choose(title, "", menu, move |_: &mut Title, difficulty, context| match difficulty {
        Some(difficulty) => set_out(GameSetup::Keep(seed.unwrap_or_else(random_seed), difficulty), context),
        None => {
            let parse = |typed: &str| {
                typed
                    .parse()
                    .map(Seed)
                    .map_err(|_| "A seed is a whole number, of up to 19 digits.".to_owned())
            };
            dialog::prompt("Seed", "Which keep?", "", parse, |_: &mut Title, seed, context| {
                new_run(Some(seed), context)
            })
        }
    })
}

pub(super) fn tutorial(context: &mut Context) -> Transition {
    let lessons =
        Menu::new((0..).zip(context.data.files("tutorial")).map(|(number, file)| entry(number, &file)));
    dialog::choose("Tutorial", "", lessons.lettered(), |_: &mut Title, number, context| {
        set_out(GameSetup::Lesson(number), context)
    })
}

pub(super) fn maps(context: &mut Context) -> Transition {
    let listed = |file: &DataFile| entry(file.clone(), file).note(if file.is_shipped() { "" } else { "mod" });
    let maps = Menu::new(context.data.maps().iter().map(listed));
    dialog::choose("Maps", "", maps.lettered(), |_: &mut Title, file: DataFile, context| {
        match file.read().and_then(|source| source.playable_map(&context.content)) {
            Ok(map) => set_out(GameSetup::Map(Arc::new(map), Difficulty::Normal), context),
            Err(mistakes) => dialog::message("This cannot be played", mistakes.to_string()),
        }
    })
}

fn entry<T>(value: T, file: &DataFile) -> Entry<T> {
    match file.read().map(|source| source.map_heading()) {
        Ok(heading) => Entry::new(value, heading.name.to_string()).about(heading.about.as_str()),
        Err(_) => {
            Entry::new(value, crate::content::printable(file.stem())).about("This file cannot be read.")
        }
    }
}
