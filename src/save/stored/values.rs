//! The leaves of the stored types (numbers, names, positions) and the collections that hold them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::{Flaw, Setting, Stores};
use crate::content::script::Place;
use crate::content::{
    Content, ContractDef, Id, ItemDef, Kind, LightDef, MonsterDef, Num, Perk, Pickup, Prose, SIGHT_RADIUS,
    Seed, TalentDef, TerrainDef, Text, ThiefDef, ToolDef, printable,
};
use crate::fov::Algorithm;
use crate::game::Tag;
use crate::grid::{Area, Dir, Pos};

/// A whole number from 0 to `MOST`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UpTo<const MOST: i32>(i64);

/// More than play can reach, and far enough from overflow for the rules to add to it.
pub type Count = UpTo<1_000_000_000>;
/// The rules add to gold with saturation.
pub type Gold = UpTo<{ i32::MAX }>;

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl<const MOST: i32> Stores<$number> for UpTo<MOST> {
            fn store(value: &$number, _: &Content) -> Self {
                Self((*value as i64).clamp(0, MOST.into()))
            }

            fn restore(&self, _: Setting) -> Result<$number, Flaw> {
                let number = self.0.try_into().ok().filter(|_| (0..=MOST.into()).contains(&self.0));
                number.ok_or_else(|| Flaw::new(format!("{} is not from 0 to {MOST}", self.0)))
            }
        }
    )*};
}

numbers!(u8, u32, i32, usize);

impl<const MIN: i32, const MAX: i32> Stores<Num<MIN, MAX>> for Count {
    fn store(value: &Num<MIN, MAX>, _: &Content) -> Self {
        Self(value.get().into())
    }

    fn restore(&self, _: Setting) -> Result<Num<MIN, MAX>, Flaw> {
        self.0.try_into().map_err(Flaw::new)
    }
}

/// A value that needs no check, and how to get from the engine's form to the stored one and back.
macro_rules! unchecked {
    ($($form:ty = $engine:ty: $store:expr, $restore:expr;)*) => {$(
        impl Stores<$engine> for $form {
            fn store(value: &$engine, _: &Content) -> Self {
                let store: fn(&$engine) -> Self = $store;
                store(value)
            }

            fn restore(&self, _: Setting) -> Result<$engine, Flaw> {
                let restore: fn(&Self) -> $engine = $restore;
                Ok(restore(self))
            }
        }
    )*};
}

// Directions and algorithms are public API, so their own forms are already fixed.
unchecked! {
    bool = bool: Clone::clone, Clone::clone;
    Dir = Dir: Clone::clone, Clone::clone;
    Algorithm = Algorithm: Clone::clone, Clone::clone;
    // These are stored as maps write them, which is a released format too, and check themselves as they are read.
    Id = Id: Clone::clone, Clone::clone;
    Prose = Prose: Clone::clone, Clone::clone;
    Perk = Perk: Clone::clone, Clone::clone;
    Place = Area: |&area| area.into(), Place::first;
    String = String: Clone::clone, |text| printable(text);
    String = Text: Text::to_string, |text| Text::new(text);
    u64 = Seed: |seed| seed.0, |&number| Seed(number);
    usize = Tag: |tag| tag.0, |&number| Tag(number);
}

/// A definition's id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(String);

impl Name {
    fn unknown(&self, sort: &str) -> Flaw {
        Flaw::new(format!("no {sort} is called \"{}\"", self.0))
    }
}

macro_rules! names {
    ($($def:ty: $catalog:ident $sort:literal),*) => {$(
        impl Stores<Kind<$def>> for Name {
            fn store(kind: &Kind<$def>, content: &Content) -> Self {
                Self(content.$catalog[*kind].id.to_string())
            }

            fn restore(&self, setting: Setting) -> Result<Kind<$def>, Flaw> {
                setting.content.$catalog.named(&self.0).ok_or_else(|| self.unknown($sort))
            }
        }
    )*};
}

names!(
    TerrainDef: terrain "terrain", LightDef: lights "light", ItemDef: items "item",
    ToolDef: tools "tool", TalentDef: talents "talent", MonsterDef: monsters "monster", ThiefDef: thieves "thief", ContractDef: contracts "contract"
);

impl Stores<Pickup> for Name {
    fn store(pickup: &Pickup, content: &Content) -> Self {
        Self(content.pickup_id(*pickup).to_string())
    }

    fn restore(&self, setting: Setting) -> Result<Pickup, Flaw> {
        setting.content.pickup(&self.0.clone().into()).ok_or_else(|| self.unknown("item or tool"))
    }
}

impl Stores<Pos> for Pos {
    fn store(pos: &Pos, _: &Content) -> Self {
        *pos
    }

    fn restore(&self, setting: Setting) -> Result<Pos, Flaw> {
        if setting.size.contains(*self) {
            Ok(*self)
        } else {
            Err(Flaw::new(format!("{self} is off the map")))
        }
    }
}

/// A place to make for, which may lie just off the map: a moth circles a torch at its very edge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Aim(Pos);

impl Stores<Pos> for Aim {
    fn store(pos: &Pos, _: &Content) -> Self {
        Self(*pos)
    }

    fn restore(&self, setting: Setting) -> Result<Pos, Flaw> {
        let Area { corner, size } = Area { corner: Pos::default(), size: setting.size }.grown(SIGHT_RADIUS);
        let shifted = Pos::new(self.0.x.saturating_sub(corner.x), self.0.y.saturating_sub(corner.y));
        if size.contains(shifted) { Ok(self.0) } else { self.0.restore(setting) }
    }
}

impl<T, S: Stores<T>> Stores<Option<T>> for Option<S> {
    fn store(value: &Option<T>, content: &Content) -> Self {
        value.as_ref().map(|value| S::store(value, content))
    }

    fn restore(&self, setting: Setting) -> Result<Option<T>, Flaw> {
        self.as_ref().map(|stored| stored.restore(setting)).transpose()
    }
}

impl<A, B, S: Stores<A>, R: Stores<B>> Stores<(A, B)> for (S, R) {
    fn store((first, second): &(A, B), content: &Content) -> Self {
        (S::store(first, content), R::store(second, content))
    }

    fn restore(&self, setting: Setting) -> Result<(A, B), Flaw> {
        Ok((self.0.restore(setting)?, self.1.restore(setting)?))
    }
}

macro_rules! lists {
    ($($collection:ident $(: $bound:path)?),*) => {$(
        impl<T $(: $bound)?, S: Stores<T>> Stores<$collection<T>> for Vec<S> {
            fn store(values: &$collection<T>, content: &Content) -> Self {
                values.iter().map(|value| S::store(value, content)).collect()
            }

            fn restore(&self, setting: Setting) -> Result<$collection<T>, Flaw> {
                let each = self.iter().enumerate();
                each.map(|(index, stored)| stored.restore(setting).map_err(|flaw| flaw.at(index))).collect()
            }
        }
    )*};
}

lists!(Vec, VecDeque, BTreeSet: Ord);

/// Something for some of the cells.
pub type Placed<S> = BTreeMap<Pos, S>;

impl<T, S: Stores<T>> Stores<Placed<T>> for Placed<S> {
    fn store(values: &Placed<T>, content: &Content) -> Self {
        values.iter().map(|(&pos, value)| (pos, S::store(value, content))).collect()
    }

    fn restore(&self, setting: Setting) -> Result<Placed<T>, Flaw> {
        let entry = |(pos, stored): (&Pos, &S)| {
            Ok((pos.restore(setting)?, stored.restore(setting).map_err(|flaw| flaw.at(pos))?))
        };
        self.iter().map(entry).collect()
    }
}
