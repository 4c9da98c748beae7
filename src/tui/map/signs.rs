//! The signs that the game itself draws, so that the map, the bars and the help agree. Each has one meaning, and is
//! in WGL4, which nearly every font has.

use crate::game::{Demeanour, Forecast, Risk, Stance};
use crate::grid::Dir;
use crate::tui::Role;

/// A symbol and the role that colours it.
pub type Sign = (char, Role);

pub const THIEF: Sign = ('@', Role::Thief);
pub const GOAL: Sign = ('♦', Role::Gold);
pub const EXIT: Sign = ('>', Role::Thief);
pub const CLOCK: Sign = ('Ω', Role::Clock);
pub const SAFE: Sign = ('•', Role::Thief);
pub const GLIMPSED: Sign = ('?', Role::Warning);
pub const CAUGHT: Sign = ('!', Role::Danger);
pub const STRUCK: Sign = ('×', Role::Danger);
pub const UNSURE: Sign = ('¿', Role::Patrol);
pub const LOUD: Sign = ('♪', Role::Accent);
pub const BELIEF: Sign = ('○', Role::Warning);
pub const UNSEEING: Sign = ('z', Role::Faint);
/// The line of a monster's round, when it is asked for.
pub const PATROL: Sign = ('·', Role::Faint);
/// What every tool looks like, as `$` is all loot.
pub const TOOL: char = '†';

/// The signs of play, with their meanings.
pub const LEGEND: [(Sign, &str); 12] = [
    (THIEF, "you"),
    (GOAL, "your goal"),
    (EXIT, "the way out"),
    (CLOCK, "where the clock strikes next"),
    (SAFE, "a safe step"),
    (GLIMPSED, "a glimpse of you"),
    (CAUGHT, "caught, and hunted"),
    (STRUCK, "a blow or a shot"),
    (UNSURE, "a guess: somebody unseen"),
    (LOUD, "a noise, yours or theirs"),
    (BELIEF, "where they think you are"),
    (UNSEEING, "asleep, out cold or dazed"),
];

/// The diagonals are slashes, since few fonts have slanting arrows. Where one is put says which way it points.
pub fn arrow(dir: Dir) -> char {
    ['↑', '/', '→', '\\', '↓', '/', '←', '\\'][dir as usize]
}

/// A letter, with the way that it faces on that side of it.
pub fn facing(letter: char, dir: Dir) -> [char; 2] {
    if dir.offset().x < 0 { [arrow(dir), letter] } else { [letter, arrow(dir)] }
}

/// On the map's edge, the way to what lies beyond it.
pub fn further(dir: Dir) -> char {
    ['▲', '►', '►', '►', '▼', '◄', '◄', '◄'][dir as usize]
}

pub fn of_forecast(forecast: &Forecast) -> Sign {
    match forecast.worst() {
        _ if forecast.hurt => STRUCK,
        Risk::Caught => CAUGHT,
        Risk::Glimpsed => GLIMPSED,
        Risk::Safe if forecast.by_ear || !forecast.is_safe() => UNSURE,
        Risk::Safe if forecast.noise > 0 || forecast.heard => LOUD,
        Risk::Safe => SAFE,
    }
}

/// The sign of a monster's state. One that has none shows its facing.
pub fn of_state(demeanour: Demeanour) -> Option<Sign> {
    match demeanour.stance {
        Stance::Out | Stance::Asleep => Some(UNSEEING),
        _ if demeanour.dazzled => Some((UNSEEING.0, Role::Accent)),
        _ if demeanour.startled => Some((GLIMPSED.0, Role::Accent)),
        Stance::Calm | Stance::Listening | Stance::Curious => None,
        Stance::Suspicious | Stance::Searching => Some(GLIMPSED),
        Stance::Hunting if demeanour.aiming || demeanour.poised => Some(STRUCK),
        Stance::Hunting => Some(CAUGHT),
    }
}

/// The role that colours a monster's state.
pub fn mood(demeanour: Demeanour) -> Role {
    match (of_state(demeanour), demeanour.stance) {
        (Some((_, role)), _) => role,
        (None, Stance::Calm) => Role::Text,
        (None, _) => Role::Warning,
    }
}
