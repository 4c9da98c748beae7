//! A bare floor on which to prove one room.

use std::sync::Arc;

use duskwalk::content::script::{Consequence, Trigger, When};
use duskwalk::content::{Content, Difficulty, FloorDef, Id, Num, Perk, RoomDef, Seed, TerrainTrait};
use duskwalk::game::search::{Query, Tricks, Until, Verdict, search};
use duskwalk::game::vetting::empty_handed;
use duskwalk::game::world::World;
use duskwalk::grid::Pos;
use duskwalk::levelgen::{Draft, Order, draft};

pub const BUDGET: u64 = 20_000;

pub fn tagged<'a>(content: &'a Content, tags: &[&str]) -> Vec<&'a RoomDef> {
    let rooms = content.rooms.iter().map(|(_, room)| room);
    rooms.filter(|room| room.tags.iter().any(|tag| tags.contains(&tag.as_str()))).collect()
}

/// The twists and the Warden's answers that change a monster or a light. Those who are sent in can be waited for.
pub fn changes(content: &Content) -> Vec<(&Id, Vec<Trigger>, &[Perk])> {
    let twists = content.twists.iter().map(|(_, it)| (&it.id, it.triggers.clone(), &it.perks[..]));
    let answers = content.campaign(None).opponent.answers.iter();
    let answers =
        answers.map(|it| (&it.id, vec![Trigger::once(When::Start, it.then.clone())], &it.perks[..]));
    let alters = |it: &Trigger| it.then.iter().any(|it| matches!(it, Consequence::Change(..)));
    let changes = Vec::from_iter(twists.chain(answers).filter(|it| it.1.iter().any(alters)));
    assert!(changes.len() > 4);
    changes
}

/// With every keeper as a glimpse would leave him.
pub fn after_a_glimpse(world: &World) -> World {
    let (content, mut after) = (world.content(), world.clone());
    for keeper in after.crowd.all_mut() {
        let wiser = content.monsters[keeper.kind].once_warned().and_then(|kind| content.monsters.find(kind));
        (keeper.kind, keeper.wary) = (wiser.unwrap_or(keeper.kind), true);
    }
    after
}

/// A house round this vault and defence. `add` may ask for one more room, and gives its id.
pub fn house(
    content: &Arc<Content>,
    vault: &str,
    defence: &str,
    add: impl Fn(&mut FloorDef) -> Option<Id>,
) -> (Draft, World) {
    houses(content, vault, defence, add).next().unwrap()
}

/// Such houses, with the rooms turned this way and that.
pub fn houses(
    content: &Arc<Content>,
    vault: &str,
    defence: &str,
    add: impl Fn(&mut FloorDef) -> Option<Id>,
) -> impl Iterator<Item = (Draft, World)> {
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
    (floor.rooms, floor.start_rooms, floor.posts, floor.exit_rooms, floor.prize_rooms) = Default::default();
    (floor.clock, floor.getaways, floor.palette.doors, floor.palette.shortcuts) = Default::default();
    (floor.back_door, floor.hatch, floor.caches) = Default::default();
    let wanted = add(&mut floor);
    let drafts =
        (0..20).map(move |seed| draft(content, &Order::plain(&floor, Seed(seed), 1), Difficulty::Normal));
    drafts.filter(move |draft| wanted.as_ref().is_none_or(|room| draft.rooms.contains(room))).map(|draft| {
        let world = empty_handed(content, &draft.blueprint).unwrap();
        (draft, world)
    })
}

/// Whether he can get so far with no trick, no mechanism and no loud ground.
pub fn quietly(content: &Arc<Content>, draft: &Draft, until: Until) -> Verdict {
    let mut floor = draft.blueprint.clone();
    floor.script.triggers.retain(|trigger| !matches!(trigger.when, When::Use(_)));
    let is_loud = |&at: &Pos| {
        content.terrain[floor.terrain[at]].traits.iter().any(|it| matches!(it, TerrainTrait::Loud(_)))
    };
    let forbidden = floor.terrain.size().positions().filter(is_loud).collect();
    let query = Query { until, forbidden, ..Query::new(Tricks::NONE, 5 * BUDGET) };
    search(&empty_handed(content, &floor).unwrap(), &query).verdict
}
