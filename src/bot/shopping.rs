//! What a bot buys from the fence.

use super::BotKind;
use crate::content::{Effect, Perk};
use crate::game::{Action, Offer, PlayerView, Ware};

pub fn choose(view: &PlayerView, stock: &[Offer], kind: BotKind) -> Action {
    let affordable = stock.iter().enumerate().filter(|(_, offer)| offer.refusal(&view.thief).is_none());
    let wanted = affordable.filter(|(_, offer)| offer.ware == Ware::Healing || kind == BotKind::Careful);
    let best = wanted.map(|(index, offer)| (100 * worth(view, offer.ware) / offer.price.max(1), index)).max();
    best.filter(|&(bargain, _)| bargain > 0).map_or(Action::GoOn, |(_, index)| Action::Buy(index))
}

/// In gold, to a bot: it has no use for what only a person could exploit.
fn worth(view: &PlayerView, ware: Ware) -> i32 {
    let of_effect = |effect: &Effect| match effect {
        Effect::Dazzle { .. } | Effect::Sleep { .. } | Effect::Heal(_) => 100,
        Effect::Smoke { .. } | Effect::Pull | Effect::Snatch => 60,
        Effect::Douse { .. } | Effect::Noise(_) | Effect::Lure { .. } | Effect::Mask { .. } => 25,
        Effect::Peer => 0,
        _ => 10,
    };
    let of_perk = |perk: &Perk| match perk {
        Perk::Health(_) | Perk::Restock => 300,
        Perk::QuickBreath(_) | Perk::WallShadow(_) | Perk::Stillness | Perk::KnowsLayout => 180,
        Perk::KeenEars(_) => 0,
        _ => 80,
    };
    match ware {
        Ware::Healing => 1000,
        Ware::Tool(tool) => view.content.tools[tool].effects.iter().map(of_effect).max().unwrap_or(0),
        Ware::Talent(talent) => view.content.talents[talent].perks.iter().map(of_perk).sum(),
    }
}
