//! The actions that are asked about before they are taken.

use crate::content::TerrainDef;
use crate::content::script::Price;
use crate::game::{Action, PlayerView, ResolvedAction, Risk};

/// Why an action is asked about first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rash {
    Fatal,
    Strands,
    Caught,
    Feared,
    Burns,
    /// A step at the heels of a guard who has stopped.
    Strikes,
    /// One step too many at a flame that he has just put out.
    Kindles,
    /// It works a mechanism, or takes a way out, that has a price.
    Costs(Price),
}

pub(super) fn rashness(view: &PlayerView, action: Action) -> Option<Rash> {
    let forecast = view.forecast(action)?;
    let is_followed = |at| {
        view.standing_at(at)
            .and_then(|it| view.memory.known_monster(it.tag))
            .is_some_and(|known| known.patrol.contains(&view.thief.pos))
    };
    let price =
        |at| view.mechanisms().iter().find(|it| it.at == at).map(|it| it.price).filter(|it| !it.is_free());
    let is_barred = |at| {
        view.memory.ground(&view.content, at).is_some_and(TerrainDef::is_exit)
            && !view.briefing.may_leave(&view.thief)
    };
    match forecast.resolved {
        _ if forecast.fatal => Some(Rash::Fatal),
        _ if view.would_strand(action) => Some(Rash::Strands),
        _ if forecast.worst() == Risk::Caught && !view.is_hunted() => {
            Some(if forecast.risk == Risk::Caught { Rash::Caught } else { Rash::Feared })
        }
        ResolvedAction::KnockOut(at)
            if matches!(action, Action::Step(_)) && view.thief.moved && is_followed(at) =>
        {
            Some(Rash::Strikes)
        }
        ResolvedAction::Operate(at) | ResolvedAction::Go { to: at, .. }
            if let Some(price) = price(at).filter(|_| !is_barred(at)) =>
        {
            Some(Rash::Costs(price))
        }
        ResolvedAction::Kindle(_) => Some(Rash::Kindles),
        _ if forecast.hurt && view.thief.would_burn(&view.content) && !view.is_hunted() => Some(Rash::Burns),
        _ => None,
    }
}
