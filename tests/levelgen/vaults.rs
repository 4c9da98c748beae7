//! Each defence and vault does its job, proved by playing it on a floor with nobody else about.

use duskwalk::content::Content;
use duskwalk::content::script::When;
use duskwalk::game::Action;
use duskwalk::game::search::{Query, Tricks, Until, Verdict, Walk, search};
use duskwalk::game::vetting::{empty_handed, goal_of, shunning_weak_points};
use duskwalk::game::world::World;
use duskwalk::grid::{Dir, Pos};
use duskwalk::levelgen::Draft;
use rayon::prelude::*;

use crate::house::{BUDGET, after_a_glimpse, changes, house, houses, quietly, tagged};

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

const VAULTS: [&str; 3] = ["outbuilding", "lower", "upper"];

fn is_robbed(draft: &Draft, world: &World) -> bool {
    Walk::prudent(world, BUDGET).by(draft, &draft.approaches[0]).is_some()
}

#[test]
fn each_vault_yields_to_bare_hands_however_it_is_turned_and_even_after_a_glimpse() {
    let content = Content::shipped();
    tagged(&content, &VAULTS).par_iter().for_each(|room| {
        for (draft, world) in houses(&content, room.id.as_str(), "wet moat", |_| None).take(4) {
            assert!(is_robbed(&draft, &world), "{}", room.id);
            assert!(is_robbed(&draft, &after_a_glimpse(&world)), "{}, after a glimpse", room.id);
        }
    });
}

#[test]
fn each_vault_with_a_ratchet_yields_without_it() {
    let content = Content::shipped();
    let mut rooms = tagged(&content, &VAULTS);
    rooms.retain(|room| room.triggers.iter().any(|it| !it.price().is_free()));
    assert!(rooms.len() >= 3);
    rooms.par_iter().for_each(|room| {
        for (mut draft, _) in houses(&content, room.id.as_str(), "wet moat", |_| None).take(2) {
            draft.blueprint.script.triggers.retain(|it| it.price().is_free());
            assert!(is_robbed(&draft, &empty_handed(&content, &draft.blueprint).unwrap()), "{}", room.id);
        }
    });
}

#[test]
fn no_twist_or_answer_puts_a_goal_out_of_reach() {
    let content = Content::shipped();
    let changes = changes(&content);
    tagged(&content, &VAULTS).par_iter().for_each(|room| {
        for (name, triggers, perks) in &changes {
            let (draft, world) = house(&content, room.id.as_str(), "wet moat", |floor| {
                floor.triggers.extend_from_slice(triggers);
                floor.perks.extend_from_slice(perks);
                None
            });
            assert!(is_robbed(&draft, &world), "{} with {name}", room.id);
        }
    });
}

#[test]
fn no_goal_below_the_upper_keep_is_lifted_by_walking_and_waiting() {
    let content = Content::shipped();
    tagged(&content, &VAULTS[..2]).par_iter().for_each(|room| {
        let (mut draft, _) = house(&content, room.id.as_str(), "steward's door", |_| None);
        let door = draft.approaches[0].door;
        let beside = |at: &Pos| draft.approaches[0].area.grown(-1).contains(*at);
        draft.blueprint.start = Dir::CARDINAL.map(|dir| door.step(dir)).into_iter().find(beside);
        draft.blueprint.monsters.retain(|it| it.at.steps_to(door) <= 5 && !beside(&it.at));
        let lifted = Until::Holding(goal_of(&draft.blueprint).unwrap());
        assert_eq!(quietly(&content, &draft, lifted), Verdict::Impossible, "{}", room.id);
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
