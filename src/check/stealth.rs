//! The search for a way to finish a map unseen, as `check --stealth` and the editor ask for it.

use std::sync::Arc;

use crate::content::{Blueprint, Content, Difficulty};
use crate::game::search::{Answer, Query, search_while};
use crate::game::{Action, Ending, Game, NoStart, Simulation, Vision};

/// The game that a way is sought in.
pub fn opening(blueprint: &Blueprint, content: &Arc<Content>) -> Result<Game, NoStart> {
    Game::on_map(content, blueprint, Difficulty::Normal, Vision::default())
}

/// How many turns to try by default: fewer where each turn takes longer.
pub fn usual_limit(blueprint: &Blueprint) -> u64 {
    let (cells, monsters) = (blueprint.terrain.size().area(), blueprint.monsters.len());
    // On a huge map each set of cells misses the cache, and each patrol has further to search.
    let excess = cells.saturating_sub(Simulation::PATROL_LIMIT);
    let effort = cells + 2 * excess + monsters * (200 + (excess / 25).min(16_000));
    (2_000_000_000 / effort as u64).min(200_000)
}

/// Searches for as long as the budget lasts and `goes_on`, which is told the work done so far.
pub fn prove(
    blueprint: &Blueprint,
    content: &Arc<Content>,
    query: &Query,
    mut goes_on: impl FnMut(u64) -> bool,
) -> Result<Answer, NoStart> {
    Ok(search_while(opening(blueprint, content)?.world(), query, &mut goes_on))
}

/// Whether a player who took these actions would finish the game with the thief never noticed.
pub fn wins_unseen(mut game: Game, actions: &[Action]) -> bool {
    actions.iter().all(|&action| game.act(action).is_ok())
        && game.view().run.ending() == Some(Ending::Escaped)
        && game.world().tally.glimpses + game.world().tally.alarms == 0
}
