//! Each defence, vault and prize room does its job, proved by playing it on a floor with nobody else about.

use std::sync::Arc;

use duskwalk::content::script::builtin;
use duskwalk::content::{Content, Difficulty, FloorDef, Id, Num, RoomDef, Seed};
use duskwalk::game::Action;
use duskwalk::game::search::{Query, Trick, Tricks, Until, Verdict, search};
use duskwalk::game::vetting::{Merit, Walk, best_draft, empty_handed, goal_of, shunning_weak_points};
use duskwalk::game::world::World;
use duskwalk::grid::Dir;
use duskwalk::levelgen::{Draft, Order, draft};
use rayon::prelude::*;

use crate::nights::night;

const BUDGET: u64 = 20_000;

fn tagged<'a>(content: &'a Content, tags: &[&str]) -> Vec<&'a RoomDef> {
    let rooms = content.rooms.iter().map(|(_, room)| room);
    rooms.filter(|room| room.tags.iter().any(|tag| tags.contains(&tag.as_str()))).collect()
}

/// A bare house round this vault and defence, with this prize room if there is one.
fn house(content: &Arc<Content>, vault: &str, defence: &str, prize: Option<&Id>) -> (Draft, World) {
    let model = content.floors.iter().find(|floor| floor.name.as_str() == "The Servants' Hall").unwrap();
    let mut floor = FloorDef {
        size: (Num::clamped(25), Num::clamped(13)),
        strongrooms: vec![Id::new(vault)],
        defences: vec![Id::new(defence)],
        approaches: Num::clamped(1),
        prize_rooms: prize.into_iter().cloned().collect(),
        prizes: Num::clamped(prize.is_some().into()),
        jobs: vec![Id::new("the ledger")],
        bell: Some(Num::clamped(0)),
        ..model.clone()
    };
    (floor.monsters, floor.gold, floor.lit_percent) = Default::default();
    (floor.rooms, floor.clock, floor.getaways, floor.palette.doors, floor.palette.shortcuts) =
        Default::default();
    let drafts = (0..).map(|seed| draft(content, &Order::plain(&floor, Seed(seed), 1), Difficulty::Normal));
    let draft = drafts.take(20).find(|draft| prize.is_none_or(|room| draft.rooms.contains(room))).unwrap();
    let world = empty_handed(content, &draft.blueprint).unwrap();
    (draft, world)
}

#[test]
fn each_defence_yields_to_its_weak_point_and_is_proved_not_to_without_it() {
    let content = Content::shipped();
    tagged(&content, &["defence"]).par_iter().for_each(|room| {
        let (draft, mut world) = house(&content, "lighthouse room", room.id.as_str(), None);
        let approach = &draft.approaches[0];
        assert!(Walk::new(&world, BUDGET).by(&draft, approach).is_some(), "no way past the {}", room.id);

        world.items.retain(|_, pile| pile.contains(&goal_of(&draft.blueprint).unwrap()));
        world.crowd.all_mut().iter_mut().for_each(|monster| monster.holds.clear());
        let mut forbidden = shunning_weak_points(&draft);
        forbidden.retain(|&at| at != approach.door);
        let until = Until::On(vec![approach.door]);
        let query = Query { until, forbidden, most_turns: Some(45), ..Query::new(Tricks::NONE, BUDGET) };
        let verdict = search(&world, &query).verdict;
        // A nose bends every turn, so there the search can only fail to find a way.
        let has_a_nose = room.monsters.iter().any(|it| it.kind.as_str() == "mastiff");
        assert!(
            verdict == Verdict::Impossible || (has_a_nose && verdict == Verdict::GaveUp),
            "{}: {verdict:?}",
            room.id
        );
    });
}

#[test]
fn no_defence_can_be_run_through() {
    let content = Content::shipped();
    for room in tagged(&content, &["defence"]) {
        let (draft, world) = house(&content, "lighthouse room", room.id.as_str(), None);
        let door = draft.approaches[0].door;
        // The quickest way to each cell, both before he is noticed and after.
        let mut runs = std::collections::VecDeque::from([world]);
        let mut reached = std::collections::BTreeSet::new();
        while let Some(world) = runs.pop_front() {
            for dir in Dir::ALL {
                let mut after = world.clone();
                let Ok(outcome) = after.step(Action::Step(dir)) else { continue };
                let has_worked_it = after.thief.pos == world.thief.pos || !after.thief.satchel.is_empty();
                if outcome.ending.is_none()
                    && !has_worked_it
                    && reached.insert((after.thief.pos, after.tally.glimpses > 0))
                {
                    runs.push_back(after);
                }
            }
        }
        assert!(reached.len() > 60, "{}", room.id);
        assert!(reached.iter().all(|&(at, _)| at != door), "the {} can be run through", room.id);
    }
}

#[test]
fn each_vault_yields_to_timing_even_after_a_glimpse() {
    let content = Content::shipped();
    tagged(&content, &["outbuilding", "lower", "upper"]).par_iter().for_each(|room| {
        let (draft, mut world) = house(&content, room.id.as_str(), "counterweight gate", None);
        for glimpses in 0..2 {
            assert!(
                Walk::new(&world, BUDGET).by(&draft, &draft.approaches[0]).is_some(),
                "{} {glimpses}",
                room.id
            );
            for keeper in world.crowd.all_mut() {
                let wiser =
                    content.monsters[keeper.kind].once_warned().and_then(|kind| content.monsters.find(kind));
                (keeper.kind, keeper.wary) = (wiser.unwrap_or(keeper.kind), true);
            }
        }
    });
}

#[test]
fn each_prize_can_be_lifted_unseen_with_no_tool() {
    let content = Content::shipped();
    tagged(&content, &["prize"]).par_iter().for_each(|room| {
        let (draft, world) = house(&content, "lighthouse room", "winch gate", Some(&room.id));
        let at = draft.blueprint.area(&Id::new(builtin::PRIZE)).unwrap().corner;
        let (mut walk, tricks) =
            (Walk::new(&world, BUDGET), Tricks::Only(vec![Trick::Flame, Trick::Haul, Trick::Dash]));
        assert!(walk.go(Until::Holding(world.items[&at][0]), tricks, Vec::new()).is_some(), "{}", room.id);
    });
}

/// How each of so many floors after the first was judged.
fn merits(floors: u64) -> Vec<Merit> {
    let content = Content::shipped();
    let merit = |seed| {
        let (night, mut merit) = (night(&content, seed), Merit::Unsafe);
        night.blueprint(&night.follow(&[], 2 + seed as usize % 6), &[], |order| {
            merit = best_draft(&content, &order).1;
            draft(&content, &order, Difficulty::Normal).blueprint
        });
        merit
    };
    (1..=floors).into_par_iter().map(merit).collect()
}

#[test]
fn floors_have_two_unseen_ways_and_none_that_is_free() {
    assert_eq!(merits(12), [Merit::Fair; 12]);
}

#[test]
#[ignore = "a long sweep"]
fn so_have_200_floors() {
    let merits = merits(200);
    let unfair: Vec<_> = (1..).zip(&merits).filter(|(_, merit)| **merit != Merit::Fair).collect();
    assert!(unfair.is_empty(), "{} of 200: {unfair:?}", unfair.len());
}
