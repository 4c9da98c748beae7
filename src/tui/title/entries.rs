//! What the title screen leads to.

use std::time::SystemTime;

use super::starts;
use crate::game::Outset;
use crate::tui::widgets::Entry;
use crate::tui::{Context, Editor, GameSetup, Lab, Scores, SettingsScreen, Title, Transition, saves};

pub(super) type Open = fn(&mut Context) -> Transition;

fn entry(hotkey: char, label: &'static str, about: &str, open: Open) -> Entry<Open> {
    Entry::new(open, label).hotkey(hotkey).about(about)
}

/// Asked again whenever the title screen comes back into view.
pub(super) fn entries(context: &Context) -> Vec<Entry<Open>> {
    let mut entries = vec![
        entry(
            'n',
            "New run",
            "Cross the eight floors of the keep, take the Everlamp, and get out.",
            |context| starts::new_run(Outset::default(), false, context),
        ),
        entry('t', "Tutorial", "New here? Learn to sneak in five minutes.", |context| {
            crate::tui::lessons::choose::<Title>(context, None, saves::set_out)
        }),
        entry('a', "Campaigns", "A short night, a story, and any that mods bring.", starts::campaigns),
        entry('d', "Daily run", "Tonight's keep and thief, the same for everyone.", |context| {
            saves::set_out(
                GameSetup::Campaign(crate::tui::daily(
                    SystemTime::now(),
                    &context.content,
                    Outset::default(),
                )),
                context,
            )
        }),
        entry('m', "Maps", "Single jobs, drawn by hand.", starts::maps),
        entry('v', "Vision lab", "See how sight works, and set the algorithms side by side.", Lab::open),
        entry('s', "Scores", "Finished games, and their replays.", Scores::open),
        entry(
            'r',
            "Records",
            "Feats, medals, the bestiary and each thief's nights.",
            crate::tui::records::open,
        ),
        entry('u', "Mods", "What is laid over the game.", crate::tui::mods::open),
        entry('e', "Editor", "Draw a job of your own.", Editor::choose_map),
        entry('o', "Settings", "Themes, keys and the rules of sight.", |context| {
            Transition::push(SettingsScreen::new(context))
        }),
        entry('q', "Quit", "The keep will still be there tomorrow night.", |_| Transition::Quit),
    ];
    entries.splice(
        ..0,
        saves::about_continuing(context).map(|about| entry('c', "Continue", &about, saves::choose_game)),
    );
    entries
}
