//! What a trigger costs the thief outright.

use std::fmt;
use std::iter::Sum;

use super::{Consequence, Trigger, builtin};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Price {
    pub alert: i32,
    pub health: i32,
    pub gold: i32,
}

impl Price {
    pub fn is_free(self) -> bool {
        self == Self::default()
    }
}

impl Consequence {
    pub fn price(&self) -> Price {
        let free = Price::default();
        match self {
            Self::Add(counter, rise) if counter.as_str() == builtin::ALERT => {
                Price { alert: rise.get().max(0), ..free }
            }
            Self::Hurt(health) => Price { health: health.get(), ..free },
            Self::Pay(gold) => Price { gold: gold.get(), ..free },
            _ => free,
        }
    }
}

impl Trigger {
    pub fn price(&self) -> Price {
        self.then.iter().map(Consequence::price).sum()
    }
}

impl Sum for Price {
    fn sum<I: Iterator<Item = Self>>(prices: I) -> Self {
        prices.fold(Self::default(), |all, one| Self {
            alert: all.alert.saturating_add(one.alert),
            health: all.health.saturating_add(one.health),
            gold: all.gold.saturating_add(one.gold),
        })
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(self.alert, "alert"), (self.health, "health"), (self.gold, "gold")];
        let parts =
            parts.iter().filter(|(amount, _)| *amount > 0).map(|(amount, of)| format!("{amount} {of}"));
        f.write_str(&Vec::from_iter(parts).join(" and "))
    }
}
