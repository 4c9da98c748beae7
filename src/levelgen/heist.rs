//! A floor's job, vault and defences. They are drawn before its ground, so that later floors can cheaply avoid them.

use super::Order;
use super::dice::Dice;
use crate::content::{Content, Id, JobDef, Purpose, RoomDef, Thing};

/// The tag of the defences for a floor that names none.
const ANY_DEFENCE: &str = "defence";

pub struct Heist<'a> {
    pub job: &'a JobDef,
    /// What lies at the heart of the vault.
    pub target: Thing,
    pub vault: &'a RoomDef,
    /// None, if the vault is a strongroom with ways in of its own.
    pub defences: Vec<&'a RoomDef>,
    pub wants_a_back_room: bool,
}

impl<'a> Heist<'a> {
    pub fn draw(content: &'a Content, order: &Order) -> Option<Self> {
        let (def, dice) = (order.floor, &mut Dice::new(order.seed.stream(Purpose::Job, order.depth, 0)));
        let job = &content.jobs[content.jobs.find(dice.one_of(&def.jobs)?)?];
        let named = |tags: &[Id], fits: fn(&RoomDef) -> bool| -> Vec<&'a RoomDef> {
            let rooms = content.rooms.iter().map(|(_, room)| room);
            rooms.filter(|room| fits(room) && room.names().any(|name| tags.contains(name))).collect()
        };
        let any_defence = [Id::new(ANY_DEFENCE)];
        let tags = if def.defences.is_empty() { &any_defence[..] } else { &def.defences };
        let mut unused = named(tags, RoomDef::is_defence);
        unused.retain(|room| room.weight.get() > 0);

        let met = || order.rooms_met.iter().filter_map(|id| Some(&content.rooms[content.rooms.find(id)?]));
        let meetings = |room: &RoomDef| met().filter(|it| it.id == room.id).count();
        let asked_for = if job.rooms.is_empty() { &def.strongrooms } else { &job.rooms };
        // Such a tag says where a room belongs, and nothing of what it is like.
        let asks_for_a_vault = |tag: &Id| {
            asked_for.contains(tag) || content.floors.iter().any(|it| it.strongrooms.contains(tag))
        };
        let likeness = |room: &RoomDef| {
            let is_shared = |tag: &&Id| room.tags.contains(tag) && !asks_for_a_vault(tag);
            meetings(room) + met().flat_map(|it| &it.tags).filter(is_shared).count()
        };

        let mut vaults = named(asked_for, RoomDef::holds_a_goal);
        vaults.retain(|room| room.is_strongroom() || !unused.is_empty());
        let vault = choose(&mut vaults, order, &likeness, dice)?;
        let count = if vault.is_strongroom() { 0 } else { def.approaches.get() as usize };
        let defences =
            std::iter::from_fn(|| choose(&mut unused, order, &meetings, dice)).take(count).collect();
        let wants_a_back_room = def.back_door.is_some() && def.goals.is_empty() && !vault.is_strongroom();
        Some(Self { job, target: Thing::named(&job.target, content)?, vault, defences, wants_a_back_room })
    }

    pub fn rooms(&self) -> impl Iterator<Item = &'a RoomDef> {
        [self.vault].into_iter().chain(self.defences.iter().copied())
    }
}

/// Takes out the room that the order asks for, or else one of the least stale.
fn choose<'a>(
    rooms: &mut Vec<&'a RoomDef>,
    order: &Order,
    staleness: &dyn Fn(&RoomDef) -> usize,
    dice: &mut Dice,
) -> Option<&'a RoomDef> {
    let staleness = |room: &RoomDef| (Some(&room.id) != order.room.as_ref()).then(|| staleness(room));
    let least = rooms.iter().filter(|room| room.weight.get() > 0).map(|room| staleness(room)).min()?;
    let weight = |room: &&RoomDef| if staleness(room) == least { room.weight.get() as u64 } else { 0 };
    let chosen = *dice.weighted(rooms, weight)?;
    rooms.retain(|room| room.id != chosen.id);
    Some(chosen)
}
