//! The fence, who trades tools, talents and healing for loot between floors.

use rand::seq::SliceRandom;

use super::world::World;
use super::{Offer, Phase, Refusal, Run, Thief, Ware};
use crate::content::script::GoalDef;
use crate::content::{Content, Kind, Perk, Pickup, Purpose, ToolDef};

pub fn stock(world: &World, run: &Run) -> Vec<Offer> {
    let (content, thief, difficulty) = (world.content(), &world.thief, run.difficulty);
    let rules = &content.rules;
    let mut rng = run.seed().stream(Purpose::Fence, world.briefing.floor, 0);
    let mut shuffled = |mut wares: Vec<(Ware, i32)>| {
        wares.shuffle(&mut rng);
        wares.into_iter().filter(|&(_, price)| price > 0)
    };
    let tools =
        shuffled(content.tools.iter().map(|(kind, def)| (Ware::Tool(kind), def.price.get())).collect());
    // A drawback that he has already would be no price at all.
    let is_borne =
        |&perk: &Perk| matches!(perk, Perk::NoStrikes | Perk::NeverHides) && thief.has(content, perk);
    let is_stale = |kind| thief.talents.contains(&kind) || content.talents[kind].perks.iter().any(is_borne);
    let talents =
        shuffled(content.talents.iter().map(|(kind, def)| (Ware::Talent(kind), def.price.get())).collect())
            .filter(|&(ware, _)| !matches!(ware, Ware::Talent(kind) if is_stale(kind)));

    let campaign = run.campaign(content);
    let is_a_risk =
        |goal: &GoalDef| !(matches!(goal, GoalDef::NoKnockOuts) && thief.has(content, Perk::NoStrikes));
    // Their terms are set for a generated floor.
    let takes_wagers = run.ways_on(content).iter().all(|way| way.floor.is_some());
    let contracts = content.contracts.iter().filter(|(_, def)| takes_wagers && is_a_risk(&def.goal));
    let contracts =
        shuffled(contracts.map(|(kind, def)| (Ware::Contract(kind), def.stake.get().max(1))).collect());
    let bribe = (rules.bribe_alert.get() > 0 && !campaign.alerts.is_empty())
        .then(|| (Ware::Bribe, rules.bribe_price.get().saturating_mul(run.bribes + 1)));
    let percent = rules.at(difficulty).price_percent.get();
    std::iter::once((Ware::Healing, rules.healing_price.get()))
        .chain(tools.take(rules.fence_tools.get() as usize))
        .chain(talents.take(rules.fence_talents.get() as usize))
        .chain(bribe)
        .chain(contracts.take(rules.fence_contracts.get() as usize))
        .map(|(ware, price)| Offer { ware, price: price.saturating_mul(percent) / 100, sold: false })
        .collect()
}

impl Offer {
    /// Why the thief cannot buy it, if he cannot.
    pub fn refusal(&self, thief: &Thief, alert: i32) -> Option<Refusal> {
        if self.sold {
            Some(if matches!(self.ware, Ware::Talent(_)) { Refusal::OneTalent } else { Refusal::Sold })
        } else if self.ware == Ware::Bribe && alert == 0 {
            Some(Refusal::Calm)
        } else if self.ware == Ware::Healing && thief.wounds() == 0 {
            Some(Refusal::Unhurt)
        } else {
            (thief.gold < self.price).then(|| Refusal::TooDear(self.price - thief.gold))
        }
    }

    /// The tool that comes with it, if the thief must first leave another to make room.
    pub fn excess(&self, thief: &Thief, content: &Content) -> Option<Kind<ToolDef>> {
        let tool = match self.ware {
            Ware::Tool(tool) => tool,
            Ware::Talent(talent) => content.tools.find(content.talents[talent].tools.first()?)?,
            Ware::Healing | Ware::Contract(_) | Ware::Bribe => return None,
        };
        (!thief.has_room_for(Pickup::Tool(tool))).then_some(tool)
    }
}

/// Sells the offer at this place in the stock.
pub(super) fn sell(index: usize, world: &mut World, run: &mut Run) -> Result<Ware, Refusal> {
    let Phase::Fence(stock) = &mut run.phase else { return Err(Refusal::NotNow) };
    let offer = *stock.get(index).ok_or(Refusal::Sold)?;
    let (content, thief) = (&**world.stage.content(), &mut world.thief);
    let no_room = || offer.excess(thief, content).map(|_| Refusal::PocketsFull);
    if let Some(refusal) = offer.refusal(thief, world.script.alert()).or_else(no_room) {
        return Err(refusal);
    }
    thief.gold -= offer.price;
    run.spent = run.spent.saturating_add(offer.price);
    stock[index].sold = offer.ware != Ware::Healing;
    match offer.ware {
        Ware::Healing => _ = thief.heal(1),
        Ware::Tool(tool) => thief.take(content, Pickup::Tool(tool)),
        Ware::Talent(talent) => {
            thief.learn(content, talent);
            for other in stock {
                other.sold |= matches!(other.ware, Ware::Talent(_));
            }
        }
        Ware::Contract(contract) => run.contracts.push(contract),
        Ware::Bribe => {
            run.bribes += 1;
            world.script.raise_alert(-content.rules.bribe_alert.get());
        }
    }
    Ok(offer.ware)
}
