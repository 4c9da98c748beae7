//! The symbols that the game itself draws, so that the map, the side panel and the help agree.

use crate::game::{Demeanour, Forecast, Risk, Stance};
use crate::grid::Dir;
use crate::tui::Role;

/// A symbol and the role that colours it.
pub type Sign = (char, Role);

pub const GOAL: Sign = ('◆', Role::Accent);
pub const FOOTSTEPS: Sign = ('♪', Role::Warning);
pub const BELIEF: Sign = ('@', Role::Danger);
pub const PATROL: Sign = ('◦', Role::Patrol);
/// Follows a monster that is only remembered.
pub const GHOST: Sign = ('…', Role::Faint);

pub const SAFE: Sign = ('•', Role::Good);
pub const LOUD: Sign = ('♫', Role::Accent);
pub const BLIND: Sign = FOOTSTEPS;
pub const GLIMPSED: Sign = ('?', Role::Warning);
pub const CAUGHT: Sign = ('!', Role::Danger);
pub const STRUCK: Sign = ('×', Role::Danger);

pub fn arrow(dir: Dir) -> char {
    ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][dir as usize]
}

/// On the map's edge. It is not an arrow, which beside a monster's letter would be its facing.
pub fn further(dir: Dir) -> char {
    ['▲', '▶', '▶', '▶', '▼', '◀', '◀', '◀'][dir as usize]
}

pub fn of_forecast(forecast: &Forecast) -> Sign {
    match forecast.risk {
        _ if forecast.hurt => STRUCK,
        Risk::Caught => CAUGHT,
        Risk::Glimpsed => GLIMPSED,
        Risk::Safe if forecast.blind => BLIND,
        Risk::Safe if forecast.noise > 0 || forecast.heard => LOUD,
        Risk::Safe => SAFE,
    }
}

/// What follows a monster's letter: its facing while it is calm, and otherwise its state.
pub fn of_monster(demeanour: Demeanour, facing: Dir) -> Sign {
    match demeanour.stance {
        Stance::Out => ('_', Role::Faint),
        _ if demeanour.dazzled => ('*', Role::Accent),
        Stance::Asleep => ('z', Role::Faint),
        Stance::Calm => (arrow(facing), Role::Text),
        Stance::Listening | Stance::Curious => (arrow(facing), Role::Warning),
        Stance::Suspicious | Stance::Searching => ('?', Role::Warning),
        Stance::Hunting if demeanour.aiming => ('»', Role::Danger),
        Stance::Hunting => ('!', Role::Danger),
    }
}
