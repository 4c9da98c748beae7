//! What the title screen leads to.

use std::time::SystemTime;

use super::{puzzles, starts};
use crate::content::Campaign;
use crate::game::Outset;
use crate::save::Fate;
use crate::tui::widgets::{Entry, Menu, dialog};
use crate::tui::{Context, Editor, GameSetup, Lab, Scores, SettingsScreen, Title, Transition, daily, saves};

pub(super) type Open = fn(&mut Context) -> Transition;

/// After so many puzzles, the story is the next thing to try.
const PUZZLES_FIRST: usize = 6;

fn entry(hotkey: char, label: impl Into<String>, about: &str, open: Open) -> Entry<Open> {
    Entry::new(open, label.into()).hotkey(hotkey).about(about)
}

impl Context {
    /// The first campaign of drawn maps that is no lesson.
    pub(in crate::tui) fn story(&self) -> Option<&Campaign> {
        let mut campaigns = self.content.campaigns.iter().map(|(_, campaign)| campaign);
        campaigns.find(|campaign| !campaign.is_generated() && !campaign.is_a_lesson())
    }
}

/// The entries, and the row of the next thing to try. Asked again whenever the title screen comes back into view.
pub(super) fn entries(context: &Context) -> (Vec<Entry<Open>>, usize) {
    let (ladder, games) = (context.ladder(), context.saves_folder().scored().unwrap_or_default());
    let solved = ladder.iter().filter(|rung| rung.best.is_some()).count();
    let saved =
        saves::about_continuing(context).map(|about| entry('c', "Continue", &about, saves::choose_game));
    let is_new = solved == 0 && games.is_empty() && saved.is_none() && !ladder.is_empty();
    let first = is_new.then(|| {
        entry('f', "Your first heist", "One room, one guard, one pebble. It takes a minute.", |context| {
            context.ladder().first().map_or(Transition::Stay, |rung| rung.open(Transition::push, context))
        })
    });
    let story = context.story().map(|story| {
        entry('b', story.name.as_str(), story.about.as_str(), |context| {
            let campaign = context.story().map(|story| story.id.clone());
            starts::new_run(Outset { campaign, ..Outset::default() }, false, context)
        })
    });
    let has_won = |story: &Campaign| {
        games.iter().any(|game| game.fate == Fate::Escaped && game.campaign.as_ref() == Some(&story.name))
    };
    let next = match context.story() {
        _ if saved.is_some() || (solved < PUZZLES_FIRST && games.is_empty()) => 0,
        Some(story) if has_won(story) => 2,
        _ => 1,
    };
    let about = "Plan the whole heist, and watch it run. A ladder, one for each day, and no end of new ones.";
    let night = "Cross the eight floors of the keep, take the Everlamp, and get out.";
    let rest = [
        entry('n', "The night", night, |context| starts::new_run(Outset::default(), false, context)),
        entry('x', "More", "Other jobs, lessons, scores, mods, the editor and the vision lab.", |_| {
            dialog::choose("More", "", Menu::new(more()), |_: &mut Title, open: Open, context| open(context))
        }),
        entry('o', "Settings", "Themes, keys and the rules of sight.", |context| {
            Transition::push(SettingsScreen::new(context))
        }),
        entry('q', "Quit", "The keep will still be there tomorrow night.", |_| Transition::Quit),
    ];
    let top = saved.into_iter().chain(first).chain([entry('p', "Puzzles", about, puzzles::choose)]);
    (top.chain(story).chain(rest).collect(), next)
}

/// Their keys work on the title screen too.
pub(super) fn more() -> [Entry<Open>; 9] {
    [
        entry('d', "Daily run", "Tonight's keep and thief, the same for everyone.", |context| {
            let outset = daily(SystemTime::now(), &context.content, Outset::default());
            saves::set_out(GameSetup::Campaign(outset), context)
        }),
        entry('a', "Campaigns", "A short night, a story, and any that mods bring.", starts::campaigns),
        entry('m', "Maps", "Single jobs, drawn by hand.", starts::maps),
        entry('t', "Lessons", "What puzzles do not teach: the chase, the fence and each thief.", |context| {
            crate::tui::lessons::choose::<Title>(context, None, saves::set_out)
        }),
        entry('s', "Scores", "Finished games, and their replays.", Scores::open),
        entry(
            'r',
            "Records",
            "Feats, medals, the bestiary and each thief's nights.",
            crate::tui::records::open,
        ),
        entry('u', "Mods", "What is laid over the game.", crate::tui::mods::open),
        entry('e', "Editor", "Draw a job of your own.", Editor::choose_map),
        entry('v', "Vision lab", "See how sight works, and set the algorithms side by side.", Lab::open),
    ]
}
