//! What a bot buys from the fence.

use super::BotKind;
use crate::content::{Effect, Perk};
use crate::game::{Action, Offer, PlayerView, Ware};

/// What each charge in the satchel takes off the worth of more.
const SURFEIT: i32 = 8;
/// The percentage of its price that a thing must be worth. Otherwise the gold is kept for healing and bribes.
const LEAST_BARGAIN: i32 = 60;

pub fn choose(view: &PlayerView, stock: &[Offer], kind: BotKind) -> Action {
    let affordable = stock.iter().enumerate().filter(|(_, offer)| {
        offer.refusal(&view.thief, view.alert).is_none() && offer.excess(&view.thief, &view.content).is_none()
    });
    if kind == BotKind::Chancer {
        let wares = affordable.filter(|(_, offer)| !matches!(offer.ware, Ware::Contract(_)));
        let first = wares.max_by_key(|(_, offer)| (offer.ware == Ware::Bribe, worth(view, offer.ware)));
        return first.map_or_else(|| way_on(view), |(index, _)| Action::Buy(index));
    }
    let wanted = affordable.filter(|(_, offer)| {
        offer.ware == Ware::Healing
            || match offer.ware {
                Ware::Contract(_) => kind == BotKind::Greedy,
                _ => kind.is_careful(),
            }
    });
    let best = wanted.map(|(index, offer)| (100 * worth(view, offer.ware) / offer.price.max(1), index)).max();
    best.filter(|&(bargain, _)| bargain >= LEAST_BARGAIN)
        .map_or_else(|| way_on(view), |(_, index)| Action::Buy(index))
}

/// Where the watch is thinnest.
fn way_on(view: &PlayerView) -> Action {
    let ways = view.run.ways_on(&view.content);
    let watch = |way: usize| {
        ways[way].floor.map(|_| view.run.itinerary(&view.content).watch(&ways[way], view.run.difficulty))
    };
    // Among equals the seed decides, so that trials take every branch.
    let is_seeds_way = |way: usize| view.run.seed().0 % ways.len() as u64 == way as u64;
    let best = (0..ways.len()).min_by_key(|&way| (watch(way), !is_seeds_way(way)));
    best.filter(|&way| way > 0).map_or(Action::GoOn, Action::GoBy)
}

/// In gold, to a bot: it has no use for what only a person could exploit.
fn worth(view: &PlayerView, ware: Ware) -> i32 {
    let of_effect = |effect: &Effect| match effect {
        Effect::Dazzle { .. } | Effect::Sleep { .. } | Effect::Heal(_) => 100,
        Effect::Smoke { .. } | Effect::Snatch => 60,
        Effect::Douse { .. } | Effect::Noise(_) | Effect::Pull => 25,
        Effect::Peer => 0,
        _ => 10,
    };
    let of_perk = |perk: &Perk| match perk {
        Perk::Health(_) | Perk::Restock => 300,
        Perk::KnowsLayout | Perk::SeesAll => 180,
        Perk::Frail(_) | Perk::Conspicuous(_) | Perk::NeverHides | Perk::HeavyStep(_) => -100,
        Perk::ShortBreath(_) | Perk::NoStrikes => -40,
        _ => 20,
    };
    let is_near_the_end = view.run.ways_on(&view.content).iter().all(|way| way.floor.is_none());
    match ware {
        // Light would only burn it off again before the last floor.
        Ware::Healing if view.thief.endurance(&view.content) > 0 && !is_near_the_end => 0,
        Ware::Healing => 1000,
        Ware::Bribe => 15 * (view.alert - 1).max(0).pow(2),
        Ware::Contract(contract) => view.content.contracts[contract].gold.get() / 2,
        Ware::Tool(tool) => {
            let carried: i32 =
                view.thief.tools.iter().filter(|slot| slot.kind == tool).map(|slot| slot.charges).sum();
            let worth = view.content.tools[tool].effects.iter().map(of_effect).max().unwrap_or(0);
            (worth - SURFEIT * carried).max(0)
        }
        Ware::Talent(talent) => view.content.talents[talent].perks.iter().map(of_perk).sum::<i32>(),
    }
}
