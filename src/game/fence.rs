//! The fence, who trades tools, talents and healing for loot between floors.

use rand::seq::SliceRandom;

use super::world::World;
use super::{Refusal, Run, Thief};
use crate::content::{ContractDef, Kind, Pickup, Purpose, TalentDef, ToolDef};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub ware: Ware,
    pub price: i32,
    /// Healing is never sold out.
    pub sold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ware {
    /// One health.
    Healing,
    Tool(Kind<ToolDef>),
    Talent(Kind<TalentDef>),
    Contract(Kind<ContractDef>),
    Bribe,
}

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
    let talents =
        shuffled(content.talents.iter().map(|(kind, def)| (Ware::Talent(kind), def.price.get())).collect())
            .filter(|(ware, _)| !matches!(ware, Ware::Talent(known) if thief.talents.contains(known)));

    let campaign = run.campaign(content);
    let contracts = content.contracts.iter().filter(|_| campaign.is_generated());
    let contracts =
        shuffled(contracts.map(|(kind, def)| (Ware::Contract(kind), def.stake.get().max(1))).collect());
    let bribe = (rules.bribe_alert.get() > 0 && !campaign.alerts.is_empty())
        .then(|| (Ware::Bribe, rules.bribe_price.get()));
    let percent = rules.at(difficulty).price_percent.get();
    std::iter::once((Ware::Healing, rules.healing_price.get()))
        .chain(tools.take(rules.fence_tools.get() as usize))
        .chain(talents.take(rules.fence_talents.get() as usize))
        .chain(bribe)
        .chain(contracts.take(rules.fence_contracts.get() as usize))
        .map(|(ware, price)| Offer { ware, price: price * percent / 100, sold: false })
        .collect()
}

impl Offer {
    /// Why the thief cannot buy it, if he cannot.
    pub fn refusal(&self, thief: &Thief, alert: i32) -> Option<Refusal> {
        if self.sold {
            Some(Refusal::Sold)
        } else if self.ware == Ware::Bribe && alert == 0 {
            Some(Refusal::Calm)
        } else if self.ware == Ware::Healing && thief.wounds() == 0 {
            Some(Refusal::Unhurt)
        } else {
            (thief.gold < self.price).then(|| Refusal::TooDear(self.price - thief.gold))
        }
    }

    pub(super) fn sell(
        &mut self,
        world: &mut World,
        contracts: &mut Vec<Kind<ContractDef>>,
    ) -> Result<Ware, Refusal> {
        self.refusal(&world.thief, world.script.alert()).map_or(Ok(()), Err)?;
        let (content, thief) = (&**world.stage.content(), &mut world.thief);
        thief.gold -= self.price;
        self.sold = self.ware != Ware::Healing;
        match self.ware {
            Ware::Healing => _ = thief.heal(1),
            Ware::Tool(tool) => thief.take(content, Pickup::Tool(tool)),
            Ware::Talent(talent) => thief.learn(content, talent),
            Ware::Contract(contract) => contracts.push(contract),
            Ware::Bribe => world.script.raise_alert(-content.rules.bribe_alert.get()),
        }
        Ok(self.ware)
    }
}
