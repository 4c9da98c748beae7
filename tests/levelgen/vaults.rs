//! Each defence, vault and prize room does its job, proved by playing it on a floor with nobody else about.

use std::sync::Arc;

use duskwalk::content::script::{When, builtin};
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

        // The rest are shut to the foot as well as to the eye, which the next test shows.
        if !room.triggers.iter().any(|trigger| matches!(trigger.when, When::Saw(_))) {
            return;
        }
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
        let at = draft.blueprint.place(&Id::new(builtin::PRIZE)).unwrap().centre();
        let (mut walk, tricks) =
            (Walk::new(&world, BUDGET), Tricks::Only(vec![Trick::Flame, Trick::Haul, Trick::Dash]));
        assert!(walk.go(Until::Holding(world.items[&at][0]), tricks, Vec::new()).is_some(), "{}", room.id);
    });
}

/// For each of so many floors after the first: how it was judged, and by how many approaches a search with this
/// budget for each leg finishes it unseen.
fn survey(floors: u64, budget: u64) -> Vec<(Merit, usize)> {
    let content = Content::shipped();
    let judge = |seed| {
        let (night, mut found) = (night(&content, seed), (Merit::Unsafe, 0));
        night.blueprint(&night.follow(&[], 2 + seed as usize % 6), &[], |order| {
            let (number, merit) = best_draft(&content, &order);
            let draft =
                draft(&content, &Order { draft: number, triggers: Vec::new(), ..order }, Difficulty::Normal);
            let world = empty_handed(&content, &draft.blueprint).unwrap();
            let ways = draft.approaches.iter().filter_map(|it| Walk::new(&world, budget).by(&draft, it));
            found = (merit, ways.take(2).count());
            draft.blueprint
        });
        found
    };
    (1..=floors).into_par_iter().map(judge).collect()
}

#[test]
fn most_floors_are_judged_fair_and_those_can_be_finished_unseen() {
    let floors = survey(12, 1000);
    let fair: Vec<_> = floors.iter().filter(|(merit, _)| *merit == Merit::Fair).collect();
    assert!(fair.len() >= 9 && fair.iter().all(|(_, ways)| *ways >= 1), "{floors:?}");
}

#[test]
#[ignore = "a long sweep"]
fn nineteen_in_twenty_of_200_floors_are_finished_unseen_in_two_ways() {
    let floors = survey(200, 5000);
    let with = |ways| floors.iter().filter(|(_, found)| *found == ways).count();
    let fair = floors.iter().filter(|(merit, _)| *merit == Merit::Fair).count();
    println!("{fair} judged fair; {} with two ways, {} with one, {} given up", with(2), with(1), with(0));
    assert!(with(2) >= 190);
}
