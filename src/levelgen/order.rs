//! What is wanted of one generated floor.

use super::dice::Dice;
use crate::content::script::Trigger;
use crate::content::{
    Content, Difficulty, FloorDef, FloorGoal, Id, ItemDef, Kind, Pickup, Purpose, RoomDef, Seed, TwistDef,
};

#[derive(Clone)]
pub struct Order<'a> {
    pub seed: Seed,
    /// Its number in the campaign, from 1.
    pub depth: u8,
    /// Each draft has the same job, vault and defences, in another building.
    pub draft: u8,
    pub floor: &'a FloorDef,
    pub twist: Option<&'a TwistDef>,
    pub prizes: Vec<Pickup>,
    /// A room to use wherever the floor could.
    pub room: Option<Id>,
    /// The vaults and defences of the floors before it.
    pub rooms_met: Vec<Id>,
    pub clues: usize,
    pub is_rough: bool,
    pub monsters_percent: i32,
    pub triggers: Vec<Trigger>,
}

/// What a modder wants to see in a floor.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    pub place: Option<&'a FloorDef>,
    pub room: Option<&'a RoomDef>,
    pub twist: Option<&'a TwistDef>,
    pub prize: Option<Kind<ItemDef>>,
}

impl<'a> Order<'a> {
    /// The floor and nothing more.
    pub fn plain(floor: &'a FloorDef, seed: Seed, depth: u8) -> Self {
        Self {
            seed,
            depth,
            draft: 0,
            floor,
            twist: None,
            prizes: Vec::new(),
            room: None,
            rooms_met: Vec::new(),
            clues: 0,
            is_rough: false,
            monsters_percent: 100,
            triggers: Vec::new(),
        }
    }

    /// Each floor that might have all that is wanted, in an order that the seed gives.
    pub fn all_for(content: &'a Content, wanted: Wanted<'a>, seed: Seed) -> Vec<Self> {
        let mut floors = wanted.place.map_or_else(|| content.floors.iter().collect(), |place| vec![place]);
        Dice::new(seed.stream(Purpose::Route, 0, 0)).shuffle(&mut floors);
        floors.retain(|floor| wanted.room.is_none_or(|room| asks_for(floor, room, content)));
        // A twist that is asked for is dealt even where the night would not deal it.
        let night = content.campaign(None);
        floors.sort_by_key(|floor| {
            (wanted.twist.is_some_and(|twist| !twist.suits(floor)), !night.draws_on(floor))
        });
        let order = |floor| Self {
            twist: wanted.twist,
            prizes: wanted.prize.map(Pickup::Item).into_iter().collect(),
            room: wanted.room.map(|room| room.id.clone()),
            ..Self::plain(floor, seed, 1)
        };
        floors.into_iter().map(order).collect()
    }

    pub(super) fn dice(&self, purpose: Purpose, stream: u64) -> Dice {
        Dice::new(self.seed.stream(purpose, self.depth, u64::from(self.draft) << 8 | stream))
    }

    /// The stage's prizes, and then the floor's own treasures.
    pub(super) fn treasures(&self, content: &Content, dice: &mut Dice) -> Vec<Pickup> {
        let mut treasures: Vec<_> = self.floor.treasures.iter().filter_map(|id| content.pickup(id)).collect();
        dice.shuffle(&mut treasures);
        treasures.truncate((self.floor.prizes.get() as usize).saturating_sub(self.prizes.len()));
        [&self.prizes[..], &treasures].concat()
    }

    pub(super) fn usual_monsters(&self, content: &Content, difficulty: Difficulty) -> i32 {
        let count = self.floor.monsters.get() * self.monsters_percent;
        ((count * content.rules.at(difficulty).monsters_percent.get() + 5000) / 10_000).min(500)
    }

    pub(super) fn monsters(&self, content: &Content, difficulty: Difficulty) -> i32 {
        self.usual_monsters(content, difficulty) + self.twist.map_or(0, |twist| twist.monsters.get())
    }
}

fn asks_for(floor: &FloorDef, room: &RoomDef, content: &Content) -> bool {
    let jobs =
        floor.jobs.iter().filter_map(|id| content.jobs.find(id)).flat_map(|job| &content.jobs[job].rooms);
    let mut names = floor.room_names().chain(floor.goals.iter().flat_map(FloorGoal::rooms)).chain(jobs);
    names.any(|name| room.names().any(|own| own == name))
}
