//! `play --continue`.

use std::path::Path;

use super::{Failure, Outcome};
use crate::content::Source;
use crate::game::Action;
use crate::save::{SaveGroup, Unopened};
use crate::tui::{self, Context, Play, Rescue};

/// `changes` are to how the game sees, and are recorded as the debug keys are.
pub fn run(
    map: Option<&Path>,
    campaign: Option<SaveGroup>,
    changes: impl Iterator<Item = Action>,
    context: Context,
) -> Outcome {
    let (game, which) = match map {
        Some(path) => {
            let source = Source::read(path)?;
            let name = source.map_heading().name;
            (
                context
                    .saves_folder()
                    .latest(&SaveGroup::Map { name: name.clone(), origin: source.origin() }),
                format!(" on the map \"{name}\""),
            )
        }
        None => (
            context
                .saves_folder()
                .games()
                .into_iter()
                .find(|game| campaign.as_ref().is_none_or(|group| game.is_at(group))),
            String::new(),
        ),
    };
    let game = game.ok_or_else(|| {
        Failure::input(format!("there is no saved game{which} in {}", context.saves.display()))
    })?;
    match game.open() {
        Ok(opened) => {
            tui::require_terminal()?;
            let mut session = context.resume(opened);
            // These are refused only by a game that has ended.
            changes.for_each(|change| _ = session.act(change));
            Ok(tui::run(Play::resumed(session, &context), context)?)
        }
        Err(Unopened::InPlay(trouble)) => Err(Failure::input(trouble)),
        Err(Unopened::Unreadable { cause, last_good })
            if last_good.is_some() && tui::require_terminal().is_ok() =>
        {
            Ok(tui::run(Rescue::new(game, &cause, last_good), context)?)
        }
        Err(Unopened::Unreadable { cause, .. }) => Err(cause.into()),
    }
}
