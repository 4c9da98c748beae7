//! One thing that a bot means to do, and where.

use crate::content::{Goal, Pickup};
use crate::game::world::World;
use crate::game::{Action, PlayerView, ResolvedAction};
use crate::grid::{Dir, Pos};

/// A place is approached when it is this many steps off.
pub const NEAR: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub deed: Deed,
    pub at: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// From the ground or a belt.
    Take(Pickup),
    /// Walks into it or, if it is ground, waits on it.
    Work,
    Push(Dir),
    Visit,
    /// Comes within a few steps.
    Approach,
    Leave,
}

impl Aim {
    /// The nearest goal that he has a lead to. What is listed before a thing to take may be what frees it.
    pub fn goal(view: &PlayerView) -> Option<Self> {
        let here = view.thief.pos;
        let aims = view.goals().filter(|status| !status.done).filter_map(|status| {
            let (deed, at) = match status.goal {
                _ if status.is_rough => (Deed::Visit, status.lead?),
                Goal::Take(item) => {
                    let cased = status.lead.filter(|&at| !view.in_view(at));
                    let pickup = Pickup::Item(item);
                    return Self::take(view, pickup)
                        .or(cased.map(|at| Self { deed: Deed::Take(pickup), at }));
                }
                Goal::Count { .. } if view.known_monsters().any(|it| Some(it.pose.pos) == status.lead) => {
                    (Deed::Approach, status.lead?)
                }
                Goal::Count { .. } | Goal::PullLever => (Deed::Work, status.lead?),
                Goal::Reach(_) | Goal::Escort(_) => (Deed::Visit, status.lead?),
                Goal::Steal(_) => {
                    let (&at, pile) =
                        view.memory.items.iter().min_by_key(|(at, _)| at.distance_squared(here))?;
                    (Deed::Take(*pile.first()?), at)
                }
                Goal::Unseen | Goal::NoKnockOuts | Goal::Within(_) => return None,
            };
            Some(Self { deed, at })
        });
        let aims: Vec<_> = aims.collect();
        let is_to_take = |aim: &Self| matches!(aim.deed, Deed::Take(_));
        let must_wait = |aim: &Self| is_to_take(aim) && !is_to_take(&aims[0]);
        aims.iter().copied().min_by_key(|aim| (must_wait(aim), aim.at.distance_squared(here)))
    }

    /// Where it lies, or where its bearer is or was last seen.
    pub fn take(view: &PlayerView, pickup: Pickup) -> Option<Self> {
        let lying = view.memory.items.iter().filter(|(_, pile)| pile.contains(&pickup)).map(|(&at, _)| at);
        let worn = view.known_monsters().filter(|it| it.holds.contains(&pickup)).map(|it| it.pose.pos);
        let lost = view.memory.acquaintances.iter().filter(|it| it.holds.contains(&pickup));
        let lost = lost.map(|it| it.pose.pos).find(|&at| !view.in_view(at));
        let at = lying.chain(worn).min_by_key(|at| at.distance_squared(view.thief.pos)).or(lost)?;
        Some(Self { deed: Deed::Take(pickup), at })
    }

    /// The cells from which it is done.
    pub fn stands(self, world: &World) -> Vec<Pos> {
        if world.stage.has_room(self.at) && world.crowd.standing_at(self.at).is_none() {
            return vec![self.at];
        }
        self.at
            .neighbours()
            .filter(|&at| world.stage.has_room(at) && world.stage.is_beside(at, self.at))
            .collect()
    }

    /// What he does on one of those cells, if being there is not enough.
    pub fn action(self, from: Pos) -> Option<Action> {
        match self.deed {
            Deed::Work => Some(Dir::toward(from, self.at).map_or(Action::Wait, Action::Step)),
            Deed::Push(way) => Some(Action::Haul(way)),
            Deed::Take(_) | Deed::Visit | Deed::Approach | Deed::Leave => None,
        }
    }

    /// The action that would do it now, if one would.
    pub fn at_hand(self, view: &PlayerView, world: &World) -> Option<Action> {
        let here = view.thief.pos;
        let action = match self.deed {
            Deed::Take(_) => {
                Dir::toward(here, self.at).filter(|_| here.steps_to(self.at) == 1).map(Action::Rob)
            }
            _ => self.action(here).filter(|_| self.stands(world).contains(&here)),
        }?;
        let resolved = view.resolve(action).ok()?;
        (!matches!(resolved, ResolvedAction::Go { .. } | ResolvedAction::KnockOut(_))).then_some(action)
    }
}
