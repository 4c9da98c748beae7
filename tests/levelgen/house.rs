//! A bare floor on which to prove one room.

use std::sync::Arc;

use duskwalk::content::{Content, Difficulty, FloorDef, Id, Num, RoomDef, Seed};
use duskwalk::game::vetting::empty_handed;
use duskwalk::game::world::World;
use duskwalk::levelgen::{Draft, Order, draft};

pub const BUDGET: u64 = 20_000;

pub fn tagged<'a>(content: &'a Content, tags: &[&str]) -> Vec<&'a RoomDef> {
    let rooms = content.rooms.iter().map(|(_, room)| room);
    rooms.filter(|room| room.tags.iter().any(|tag| tags.contains(&tag.as_str()))).collect()
}

/// A house round this vault and defence. `add` may ask for one more room, and gives its id.
pub fn house(
    content: &Arc<Content>,
    vault: &str,
    defence: &str,
    add: impl Fn(&mut FloorDef) -> Option<Id>,
) -> (Draft, World) {
    let model = content.floors.iter().find(|floor| floor.name.as_str() == "The Servants' Hall").unwrap();
    let mut floor = FloorDef {
        size: (Num::clamped(25), Num::clamped(13)),
        strongrooms: vec![Id::new(vault)],
        defences: vec![Id::new(defence)],
        approaches: Num::clamped(1),
        jobs: vec![Id::new("the ledger")],
        bell: Some(Num::clamped(0)),
        ..model.clone()
    };
    (floor.monsters, floor.gold, floor.lit_percent, floor.prizes, floor.finds) = Default::default();
    (floor.rooms, floor.posts, floor.exit_rooms, floor.prize_rooms) = Default::default();
    (floor.clock, floor.getaways, floor.palette.doors, floor.palette.shortcuts) = Default::default();
    let wanted = add(&mut floor);
    let drafts = (0..).map(|seed| draft(content, &Order::plain(&floor, Seed(seed), 1), Difficulty::Normal));
    let has_it = |draft: &Draft| wanted.as_ref().is_none_or(|room| draft.rooms.contains(room));
    let draft = drafts.take(20).find(has_it).unwrap();
    let world = empty_handed(content, &draft.blueprint).unwrap();
    (draft, world)
}
