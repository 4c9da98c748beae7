//! Each defence and vault does its job, proved by playing it on a floor with nobody else about.

use duskwalk::content::Content;
use duskwalk::content::script::When;
use duskwalk::game::Action;
use duskwalk::game::search::{Query, Tricks, Until, Verdict, Walk, search};
use duskwalk::game::vetting::{goal_of, shunning_weak_points};
use duskwalk::game::world::World;
use duskwalk::grid::Dir;
use rayon::prelude::*;

use crate::house::{BUDGET, house, tagged};

#[test]
fn each_defence_yields_to_its_weak_point_and_is_proved_not_to_without_it() {
    let content = Content::shipped();
    tagged(&content, &["defence"]).par_iter().for_each(|room| {
        let (draft, mut world) = house(&content, "lighthouse room", room.id.as_str(), |_| None);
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
        let (draft, world) = house(&content, "lighthouse room", room.id.as_str(), |_| None);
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
        let (draft, mut world) = house(&content, room.id.as_str(), "counterweight gate", |_| None);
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
fn the_bell_undoes_no_defence() {
    let content = Content::shipped();
    for room in tagged(&content, &["defence"]) {
        let (draft, mut world) = house(&content, "lighthouse room", room.id.as_str(), |_| None);
        std::sync::Arc::make_mut(&mut world.briefing).bell = 2;
        let lamps = |world: &World| {
            Vec::from_iter(
                draft.approaches[0]
                    .area
                    .positions()
                    .map(|at| world.stage.lamps().get(&at).map(|it| it.flaming)),
            )
        };
        let before = lamps(&world);
        (0..3).for_each(|_| _ = world.step(Action::Wait).unwrap());
        assert_eq!(lamps(&world), before, "{}", room.id);
    }
}
