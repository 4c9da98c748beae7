//! The fence, who trades tools, talents and healing for loot between floors.

use rand::seq::SliceRandom;

use super::{Refusal, Thief};
use crate::content::{Content, Difficulty, Kind, Pickup, Purpose, Seed, TalentDef, ToolDef};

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
}

pub fn stock(content: &Content, thief: &Thief, seed: Seed, floor: u8, difficulty: Difficulty) -> Vec<Offer> {
    let rules = &content.rules;
    let mut rng = seed.stream(Purpose::Fence, floor, 0);
    let mut shuffled = |mut wares: Vec<(Ware, i32)>| {
        wares.shuffle(&mut rng);
        wares.into_iter().filter(|&(_, price)| price > 0)
    };
    let tools =
        shuffled(content.tools.iter().map(|(kind, def)| (Ware::Tool(kind), def.price.get())).collect());
    let talents =
        shuffled(content.talents.iter().map(|(kind, def)| (Ware::Talent(kind), def.price.get())).collect())
            .filter(|(ware, _)| !matches!(ware, Ware::Talent(known) if thief.talents.contains(known)));

    let percent = rules.at(difficulty).price_percent.get();
    std::iter::once((Ware::Healing, rules.healing_price.get()))
        .chain(tools.take(rules.fence_tools.get() as usize))
        .chain(talents.take(rules.fence_talents.get() as usize))
        .map(|(ware, price)| Offer { ware, price: price * percent / 100, sold: false })
        .collect()
}

impl Offer {
    /// Why the thief cannot buy it, if he cannot.
    pub fn refusal(&self, thief: &Thief) -> Option<Refusal> {
        if self.sold {
            Some(Refusal::Sold)
        } else if self.ware == Ware::Healing && thief.wounds() == 0 {
            Some(Refusal::Unhurt)
        } else {
            (thief.gold < self.price).then(|| Refusal::TooDear(self.price - thief.gold))
        }
    }

    pub(super) fn sell(&mut self, content: &Content, thief: &mut Thief) -> Result<Ware, Refusal> {
        self.refusal(thief).map_or(Ok(()), Err)?;
        thief.gold -= self.price;
        self.sold = self.ware != Ware::Healing;
        match self.ware {
            Ware::Healing => _ = thief.heal(1),
            Ware::Tool(tool) => thief.take(content, Pickup::Tool(tool)),
            Ware::Talent(talent) => thief.learn(content, talent),
        }
        Ok(self.ware)
    }
}
