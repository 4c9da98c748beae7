//! Definitions gathered by kind, and looked up by name.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;

use super::{
    ContentFile, Id, ItemDef, LightDef, Look, MonsterDef, Pickup, Rules, TalentDef, TerrainDef, ToolDef,
};

/// Something that content files define and name.
pub trait Definition {
    fn id(&self) -> &Id;
}

/// One definition's place in its [`Catalog`]. It means nothing outside that catalog: files store the [`Id`].
pub struct Kind<T>(u16, PhantomData<fn() -> T>);

impl<T> Kind<T> {
    /// A filler for places that are never read.
    pub const FIRST: Self = Self(0, PhantomData);

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

// Deriving these would demand them of `T` too.
impl<T> Clone for Kind<T> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Kind<T> {}

impl<T> PartialEq for Kind<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Kind<T> {}

impl<T> Hash for Kind<T> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Kind<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kind({})", self.0)
    }
}

/// Every definition of one sort, in the order in which they were first named.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog<T> {
    definitions: Vec<T>,
    by_id: HashMap<Id, Kind<T>, foldhash::fast::FixedState>,
}

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self { definitions: Vec::new(), by_id: HashMap::default() }
    }
}

impl<T: Definition> Catalog<T> {
    pub const MOST: usize = 4096;

    /// Adds a definition, or replaces the one of that name. Gives `None` when the catalog is full.
    pub fn define(&mut self, definition: T) -> Option<Kind<T>> {
        if let Some(kind) = self.find(definition.id()) {
            self.definitions[kind.index()] = definition;
            return Some(kind);
        }
        (self.definitions.len() < Self::MOST).then(|| {
            let kind = Kind(self.definitions.len() as u16, PhantomData);
            self.by_id.insert(definition.id().clone(), kind);
            self.definitions.push(definition);
            kind
        })
    }

    pub fn find(&self, id: &Id) -> Option<Kind<T>> {
        self.by_id.get(id).copied()
    }

    pub fn named(&self, name: &str) -> Option<Kind<T>> {
        self.find(&Id::new(name))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Kind<T>, &T)> {
        (0..).map(|index| Kind(index, PhantomData)).zip(&self.definitions)
    }
}

impl<T> Index<Kind<T>> for Catalog<T> {
    type Output = T;

    #[inline]
    fn index(&self, kind: Kind<T>) -> &T {
        &self.definitions[kind.index()]
    }
}

/// Everything in `data/`, with any mod laid over it.
#[derive(Clone, Debug, PartialEq)]
pub struct Content {
    pub terrain: Catalog<TerrainDef>,
    pub lights: Catalog<LightDef>,
    pub items: Catalog<ItemDef>,
    pub tools: Catalog<ToolDef>,
    pub talents: Catalog<TalentDef>,
    pub monsters: Catalog<MonsterDef>,
    pub rooms: Catalog<super::RoomDef>,
    pub floors: super::Floors,
    pub thieves: Catalog<super::ThiefDef>,
    pub jobs: Catalog<super::JobDef>,
    pub twists: Catalog<super::TwistDef>,
    pub contracts: Catalog<super::ContractDef>,
    pub clues: Catalog<super::ClueDef>,
    pub feats: Catalog<super::FeatDef>,
    pub campaigns: Catalog<super::Campaign>,
    /// The maps that campaigns play, by their paths within `maps/`.
    pub maps: BTreeMap<Id, super::Blueprint>,
    pub rules: Rules,
    /// The files that it was built from, which [`Content::from_sources`] takes.
    pub sources: Vec<ContentFile>,
    pub own_rules: super::load::OwnRules,
    pub scopes: super::data::Scopes,
}

impl Content {
    /// The names of the mods that have a hand in it.
    pub fn mods(&self) -> Vec<super::Text> {
        let modded = self.sources.iter().filter(|file| !file.scope.is_shipped());
        let names: std::collections::BTreeSet<_> = modded.map(|file| &file.scope.owner).collect();
        names.into_iter().cloned().collect()
    }

    /// Whether a game with this content can earn a feat. Only the shipped game earns the shipped ones.
    pub fn awards(&self, feat: &Id) -> bool {
        self.mods().is_empty() || Self::shipped().feats.find(feat).is_none()
    }

    /// The item or tool of this name.
    pub fn pickup(&self, id: &Id) -> Option<Pickup> {
        self.items.find(id).map(Pickup::Item).or_else(|| self.tools.find(id).map(Pickup::Tool))
    }

    pub fn pickup_id(&self, pickup: Pickup) -> &Id {
        match pickup {
            Pickup::Item(item) => &self.items[item].id,
            Pickup::Tool(tool) => &self.tools[tool].id,
        }
    }

    pub fn pickup_look(&self, pickup: Pickup) -> Look {
        match pickup {
            Pickup::Item(item) => self.items[item].look,
            Pickup::Tool(tool) => self.tools[tool].look,
        }
    }

    /// What the fence pays for it.
    pub fn worth(&self, pickup: Pickup) -> i32 {
        match pickup {
            Pickup::Item(item) => self.items[item].worth.get(),
            Pickup::Tool(_) => 0,
        }
    }
}
