//! The stealth proof: a search over position and time, by playing the real game, for a way to finish a map
//! without being so much as glimpsed.
//!
//! Two searches take turns. The scout counts all ways of being on one cell on one turn as the same, which
//! finds a way quickly but proves nothing by failing. The prover tells every state of the world apart, so
//! if it runs out of states, there is no way.

mod guide;
mod moves;
mod search;
mod state;

use std::sync::Arc;

use guide::Guide;
pub use moves::Trick;
use search::{Search, Step};
use state::Likeness;

use super::Heatmap;
use crate::content::{Blueprint, Content, Difficulty};
use crate::game::{Action, Ending, Game, NoStart, Simulation, Vision};

/// What the thief may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repertoire {
    /// Waiting and walking, with doors, vaults, leaps over gaps, levers and pockets.
    Moves,
    /// Also dashing, snuffing, shutting doors, knocking out, and tools. These are not tried exhaustively.
    Tricks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found(Vec<Action>),
    /// No way exists by [`Repertoire::Moves`], past the map's own monsters with none added by the bell.
    Impossible,
    GaveUp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub verdict: Verdict,
    pub turns_played: u64,
}

/// The game that a proof is played on.
pub fn opening(blueprint: &Blueprint, content: &Arc<Content>) -> Result<Game, NoStart> {
    Game::on_map(content, blueprint, Difficulty::Normal, Vision::default())
}

/// How many turns to try by default: fewer where each turn takes longer.
pub fn usual_limit(blueprint: &Blueprint) -> u64 {
    let (cells, monsters) = (blueprint.terrain.size().area(), blueprint.monsters.len());
    // On a huge map a copy of the game misses the cache, and each patrol has further to search.
    let excess = cells.saturating_sub(Simulation::PATROL_LIMIT);
    let effort = cells + 2 * excess + monsters * (200 + (excess / 25).min(16_000));
    (2_000_000_000 / effort as u64).min(200_000)
}

/// Searches for as long as `goes_on`, which is told how many turns have been played so far.
pub fn prove(
    blueprint: &Blueprint,
    content: &Arc<Content>,
    repertoire: Repertoire,
    goes_on: impl FnMut(u64) -> bool,
) -> Result<Proof, NoStart> {
    prove_without(blueprint, content, repertoire, &[], goes_on)
}

/// The same, with some tricks withheld.
pub fn prove_without(
    blueprint: &Blueprint,
    content: &Arc<Content>,
    repertoire: Repertoire,
    withheld: &[Trick],
    mut goes_on: impl FnMut(u64) -> bool,
) -> Result<Proof, NoStart> {
    let start = opening(blueprint, content)?;
    // Watching the night first takes no more turns than the search may.
    let mut heat = Heatmap::begin(blueprint, content);
    while !heat.is_done() && goes_on(heat.turns().into()) {
        heat.advance();
    }
    let mut guide = Guide::new(blueprint, content, &heat, repertoire);
    let mut scout = Search::new(start.clone(), repertoire, withheld, Likeness::Rough, &mut guide);
    // The bell would make every turn of the night a new state.
    let unchanging = opening(&Blueprint { bell: Some(0), ..blueprint.clone() }, content)?;
    let period = state::period(blueprint, content).filter(|_| repertoire == Repertoire::Moves);
    let mut prover = period
        .map(|period| Search::new(unchanging, repertoire, withheld, Likeness::Exact { period }, &mut guide));

    let (mut scouted, mut proved, mut is_scouting) = (0, 0, true);
    let verdict = loop {
        if !goes_on(scouted + proved) {
            break Verdict::GaveUp;
        }
        match &mut prover {
            Some(search) if proved <= scouted || !is_scouting => {
                let step = search.step(&mut guide);
                proved = search.turns_played;
                match step {
                    Step::Going => {}
                    Step::Exhausted if search.is_conclusive => break Verdict::Impossible,
                    Step::Won(actions) if wins_unseen(start.clone(), &actions) => {
                        break Verdict::Found(actions);
                    }
                    Step::Won(_) | Step::Exhausted => prover = None,
                }
            }
            _ if !is_scouting => break Verdict::GaveUp,
            _ => {
                let step = scout.step(&mut guide);
                scouted = scout.turns_played;
                match step {
                    Step::Going => {}
                    Step::Exhausted => is_scouting = false,
                    Step::Won(actions) => break Verdict::Found(actions),
                }
            }
        }
    };
    Ok(Proof { verdict, turns_played: scouted + proved })
}

fn is_unseen(game: &Game) -> bool {
    game.world().tally.glimpses + game.world().tally.alarms == 0
}

fn has_won(game: &Game) -> bool {
    game.view().run.ending() == Some(Ending::Escaped)
}

/// Whether these actions finish the game with the thief never noticed.
pub fn wins_unseen(mut game: Game, actions: &[Action]) -> bool {
    actions.iter().all(|&action| game.act(action).is_ok()) && has_won(&game) && is_unseen(&game)
}
