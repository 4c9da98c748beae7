//! Going back to a saved game, and the questions that keep one from being lost.

mod list;
mod rescue;

use std::time::SystemTime;

pub use list::SavedGames;
pub use rescue::Rescue;

use super::widgets::{Entry, Menu, count, dialog};
use super::{Context, GameSetup, Play, Title, Transition};
use crate::game::Action;
use crate::save::{Label, Opened, SaveEntry, SaveGroup, Saves, Unopened};
use crate::session::Session;

impl Context {
    pub fn saves_folder(&self) -> Saves {
        Saves::new(&self.saves)
    }

    pub fn resume(&self, opened: Opened) -> Session {
        let waker = self.waker();
        Session::resume(opened, move || waker.wake())
    }
}

/// What the title screen says of Continue, if there is anything to continue.
pub(super) fn about_continuing(context: &Context) -> Option<String> {
    match &context.saves_folder().games()[..] {
        [] => None,
        [only] => Some(describe(only)),
        [first, others @ ..] => Some(format!("{} And {} more.", describe(first), others.len())),
    }
}

pub(super) fn choose_game(context: &mut Context) -> Transition {
    match &context.saves_folder().games()[..] {
        [only] => open(only, Transition::push, context),
        _ => Transition::push(SavedGames::new(context)),
    }
}

/// Begins a game from the title screen. If one is already saved in that place, it first asks which is meant.
pub(super) fn set_out(setup: GameSetup, context: &Context) -> Transition {
    #[derive(Clone)]
    enum Answer {
        Continue,
        KeepBoth,
        GiveUp,
    }
    let saved = setup.place(context).and_then(|place| context.saves_folder().latest(&place));
    let Some(saved) = saved.filter(|saved| saved.label().is_ok()) else {
        return setup.open(Transition::push, context);
    };
    let title =
        if saved.is_at(&SaveGroup::Keep) { "You have a run going" } else { "You have a game going here" };
    let answers = Menu::new([
        Entry::new(Answer::Continue, "Continue it").hotkey('c'),
        Entry::new(Answer::KeepBoth, "Keep it for later, and start anew").hotkey('s'),
        Entry::new(Answer::GiveUp, "Give it up for good, and start anew").hotkey('g'),
    ]);
    dialog::choose(title, describe(&saved), answers, move |_: &mut Title, answer, context| match answer {
        Answer::Continue => open(&saved, Transition::push, context),
        Answer::KeepBoth => setup.open(Transition::push, context),
        Answer::GiveUp => {
            give_up(&saved, context).err().unwrap_or_else(|| setup.open(Transition::push, context))
        }
    })
}

/// `by` is [`Transition::push`] or [`Transition::switch`].
fn open(game: &SaveEntry, by: fn(Play) -> Transition, context: &Context) -> Transition {
    match game.open() {
        Ok(opened) => by(Play::resumed(context.resume(opened), context)),
        Err(unopened) => explain(game, unopened),
    }
}

/// Ends a game as if from its own menu, so that it leaves a replay and a score.
fn give_up(game: &SaveEntry, context: &Context) -> Result<(), Transition> {
    let mut session = context.resume(game.open().map_err(|unopened| explain(game, unopened))?);
    // This is refused only if the game has ended already.
    let _ = session.act(Action::GiveUp);
    session.save().map_err(|trouble| dialog::message("Not saved", trouble.to_string()))
}

fn explain(game: &SaveEntry, unopened: Unopened) -> Transition {
    match unopened {
        Unopened::InPlay(trouble) => {
            dialog::message("In play elsewhere", format!("{trouble}.\n\nLeave it there to continue it here."))
        }
        Unopened::Unreadable { cause, last_good } => {
            Transition::push(Rescue::new(game.clone(), &cause, last_good))
        }
    }
}

fn describe(game: &SaveEntry) -> String {
    match game.label() {
        Ok(Label { game: name, progress }) => format!("{name}: {progress}, saved {}.", age(game)),
        Err(_) => format!("A save that cannot be read, from {}.", age(game)),
    }
}

fn age(game: &SaveEntry) -> String {
    let minutes = SystemTime::now().duration_since(game.saved_at).map_or(0, |age| age.as_secs() / 60) as i64;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => count(minutes, "minute") + " ago",
        60..1440 => count(minutes / 60, "hour") + " ago",
        _ => count(minutes / 1440, "day") + " ago",
    }
}
