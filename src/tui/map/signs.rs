//! The symbols that the game itself draws, so that the map, the side panel and the help agree.

use crate::game::{Demeanour, Forecast, Risk, Stance};
use crate::grid::Dir;
use crate::tui::Role;

/// A symbol and the role that colours it.
pub type Sign = (char, Role);

/// The way out, where its own look is not drawn.
pub const EXIT: char = '>';
pub const GOAL: Sign = ('◆', Role::Accent);
pub const FOOTSTEPS: Sign = ('♪', Role::Warning);
pub const BELIEF: Sign = ('@', Role::Danger);
pub const PATROL: Sign = ('◦', Role::Patrol);
/// Fills both columns of a cell.
pub const BREATHING: Sign = ('(', Role::Warning);
/// Dark now, and lit next turn.
pub const DAWN: Sign = ('°', Role::Heading);
/// Follows a monster that is only remembered.
pub const GHOST: Sign = ('…', Role::Faint);

pub const SAFE: Sign = ('•', Role::Good);
pub const LOUD: Sign = ('♫', Role::Accent);
pub const BLIND: Sign = FOOTSTEPS;
/// Somebody who was lately seen may be about to see it.
pub const RISKY: Sign = (GHOST.0, Role::Warning);
/// If those out of view are where they are expected.
pub const MAYBE_GLIMPSED: Sign = ('¿', Role::Warning);
pub const MAYBE_CAUGHT: Sign = ('¡', Role::Danger);
pub const GLIMPSED: Sign = ('?', Role::Warning);
pub const CAUGHT: Sign = ('!', Role::Danger);
pub const STRUCK: Sign = ('×', Role::Danger);
/// A safe move on the map, where an arrow would pass for the facing of whatever stood beside it.
pub const CLEAR: Sign = ('✓', Role::Good);

/// A step of a plan that somebody whose schedule is unknown could see.
pub const UNSURE: Sign = ('~', Role::Patrol);
/// A step of a plan that is neither a move nor a wait, and where its tool lands.
pub const DEED: char = '*';

pub const STARTLED: Sign = ('‼', Role::Warning);
pub const POISED: Sign = STRUCK;

/// The facing of a monster that is drawn by its schedule.
pub fn scheduled(dir: Dir) -> char {
    ['⇑', '⇗', '⇒', '⇘', '⇓', '⇙', '⇐', '⇖'][dir as usize]
}

pub fn arrow(dir: Dir) -> char {
    ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][dir as usize]
}

/// On the map's edge. It is not an arrow, which beside a monster's letter would be its facing.
pub fn further(dir: Dir) -> char {
    ['▲', '▶', '▶', '▶', '▼', '◀', '◀', '◀'][dir as usize]
}

pub fn of_forecast(forecast: &Forecast) -> Sign {
    let is_certain = forecast.risk == forecast.worst();
    match forecast.worst() {
        _ if forecast.hurt => STRUCK,
        Risk::Caught if is_certain => CAUGHT,
        Risk::Caught => MAYBE_CAUGHT,
        Risk::Glimpsed if is_certain => GLIMPSED,
        Risk::Glimpsed => MAYBE_GLIMPSED,
        Risk::Safe if forecast.by_ear => BLIND,
        Risk::Safe if !forecast.is_safe() => RISKY,
        Risk::Safe if forecast.noise > 0 || forecast.heard => LOUD,
        Risk::Safe => SAFE,
    }
}

/// What follows a monster's letter: its facing while it is calm, and otherwise its state.
pub fn of_monster(demeanour: Demeanour, facing: Dir) -> Sign {
    match demeanour.stance {
        Stance::Out => ('_', Role::Faint),
        _ if demeanour.dazzled => ('*', Role::Accent),
        _ if demeanour.startled => STARTLED,
        Stance::Asleep => ('z', Role::Faint),
        Stance::Calm => (arrow(facing), Role::Text),
        Stance::Listening | Stance::Curious => (arrow(facing), Role::Warning),
        Stance::Suspicious | Stance::Searching => ('?', Role::Warning),
        Stance::Hunting if demeanour.aiming => ('»', Role::Danger),
        Stance::Hunting if demeanour.poised => POISED,
        Stance::Hunting => ('!', Role::Danger),
    }
}
