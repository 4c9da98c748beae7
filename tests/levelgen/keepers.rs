//! Each keeper of a weak point, a prize or the stair can be passed by hand, and not by walking and waiting.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use duskwalk::content::script::builtin;
use duskwalk::content::{Content, Id, Num, Pickup, RoomDef};
use duskwalk::game::search::{Trick, Tricks, Until, Verdict, Walk};
use duskwalk::game::vetting::goal_of;
use duskwalk::game::world::World;
use duskwalk::game::{Action, Ending};
use duskwalk::grid::Dir;
use duskwalk::levelgen::Draft;
use rayon::prelude::*;

use crate::house::{BUDGET, after_a_glimpse, changes, house, houses, quietly, tagged};

#[test]
fn each_post_keeps_its_weak_point_from_all_but_a_trick() {
    let content = Content::shipped();
    tagged(&content, &["post", "simple post"]).par_iter().for_each(|room| {
        let (draft, world) = house(&content, "lighthouse room", "gargoyle's walk", |floor| {
            floor.posts = vec![room.id.clone()];
            Some(room.id.clone())
        });
        let approach = &draft.approaches[0];
        assert!(Walk::new(&world, BUDGET).by(&draft, approach).is_some(), "no way past the {}", room.id);
        let beside = approach.errand.kept_at.unwrap().neighbours().collect();
        assert_eq!(quietly(&content, &draft, Until::On(beside)), Verdict::Impossible, "{}", room.id);
    });
}

fn with_stair(content: &Arc<Content>, room: &RoomDef) -> (Draft, World) {
    house(content, "lighthouse room", "gargoyle's walk", |floor| {
        floor.exit_rooms = vec![room.id.clone()];
        Some(room.id.clone())
    })
}

#[test]
fn each_stair_is_kept_from_all_but_a_trick() {
    let content = Content::shipped();
    tagged(&content, &["kept stair", "vault stair"]).par_iter().for_each(|room| {
        let (draft, world) = with_stair(&content, room);
        for world in [&world, &after_a_glimpse(&world)] {
            assert!(Walk::new(world, BUDGET).by(&draft, &draft.approaches[0]).is_some(), "{}", room.id);
        }
        let stair = draft.blueprint.place(&Id::new(builtin::EXIT)).unwrap().centre();
        assert_eq!(quietly(&content, &draft, Until::On(vec![stair])), Verdict::Impossible, "{}", room.id);
    });
}

#[test]
fn a_back_door_opens_when_the_goal_is_lifted_and_leads_past_each_stair_whatever_the_night_has_changed() {
    let content = Content::shipped();
    let back_door = &content.floors[0].back_door;
    tagged(&content, &["vault stair", "simple stair"]).par_iter().for_each(|room| {
        for (turn, (name, triggers, perks)) in changes(&content).into_iter().enumerate() {
            let mut houses = houses(&content, "lighthouse room", "gargoyle's walk", |floor| {
                (floor.exit_rooms, floor.back_door) = (vec![room.id.clone()], back_door.clone());
                floor.triggers.extend_from_slice(&triggers);
                floor.perks.extend_from_slice(perks);
                Some(room.id.clone())
            });
            let (draft, mut world) = houses.nth(turn).unwrap();
            let door = draft.blueprint.place(&Id::new(builtin::BACK_DOOR)).unwrap().centre();
            let mut walk = Walk::prudent(&world, BUDGET);
            assert!(walk.by(&draft, &draft.approaches[0]).is_some(), "{} with {name}", room.id);
            let mut has_passed = false;
            for action in walk.actions {
                let is_bolted = world.stage.ground(door).unwrap().id.as_str() == "bolted door";
                assert_eq!(is_bolted, world.thief.satchel.is_empty(), "{} with {name}", room.id);
                has_passed |= world.thief.pos.steps_to(door) <= 1 && !is_bolted;
                world.step(action).unwrap();
            }
            assert!(has_passed, "{} with {name}", room.id);
        }
    });
}

#[test]
fn no_stair_can_be_taken_at_a_run() {
    let content = Content::shipped();
    for room in tagged(&content, &["kept stair", "vault stair"]) {
        let (draft, mut world) = with_stair(&content, room);
        let Some(Pickup::Item(goal)) = goal_of(&draft.blueprint) else { panic!() };
        world.thief.satchel.push(goal);
        world.crowd.all_mut().iter_mut().for_each(|monster| monster.holds.clear());
        // The quickest way to each cell that is not noticed, and the quickest that is.
        let (mut runs, mut reached) = (VecDeque::from([world]), BTreeSet::new());
        while let Some(world) = runs.pop_front() {
            for action in Dir::ALL.into_iter().flat_map(|dir| [Action::Step(dir), Action::Dash(dir)]) {
                let mut after = world.clone();
                let Ok(outcome) = after.step(action) else { continue };
                if outcome.ending == Some(Ending::Escaped) {
                    let keeper = world
                        .crowd
                        .all()
                        .iter()
                        .find(|it| it.name.as_ref().is_some_and(|name| name.as_str().contains("keeper")));
                    assert!(keeper.is_some_and(|it| !it.wary && it.pose != it.beat.post), "{}", room.id);
                } else if outcome.ending.is_none()
                    && reached.insert((after.thief.pos, after.tally.glimpses > 0))
                {
                    runs.push_back(after);
                }
            }
        }
        assert!(reached.len() > 60, "{}", room.id);
    }
}

#[test]
fn each_prize_can_be_lifted_unseen_with_no_tool() {
    let content = Content::shipped();
    tagged(&content, &["prize", "simple post"]).par_iter().for_each(|room| {
        let (draft, world) = house(&content, "lighthouse room", "winch gate", |floor| {
            (floor.prize_rooms, floor.prizes) = (vec![room.id.clone()], Num::clamped(1));
            Some(room.id.clone())
        });
        let at = draft.blueprint.place(&Id::new(builtin::PRIZE)).unwrap().centre();
        let (mut walk, tricks) =
            (Walk::new(&world, BUDGET), Tricks::Only(vec![Trick::Flame, Trick::Haul, Trick::Dash]));
        assert!(walk.go(Until::Holding(world.items[&at][0]), &tricks, &[]).is_some(), "{}", room.id);
    });
}

#[test]
fn the_prize_where_he_begins_takes_a_trick_and_he_can_leave_without_it() {
    let content = Content::shipped();
    tagged(&content, &["threshold"]).par_iter().for_each(|room| {
        let (draft, world) = house(&content, "lighthouse room", "winch gate", |floor| {
            (floor.start_rooms, floor.prizes) = (vec![room.id.clone()], Num::clamped(1));
            Some(room.id.clone())
        });
        let at = draft.blueprint.place(&Id::new(builtin::PRIZE)).unwrap().centre();
        assert!(draft.kept.iter().any(|it| it.contains(at) && it.contains(world.thief.pos)), "{}", room.id);
        let (lifted, tricks) =
            (Until::Holding(world.items[&at][0]), Tricks::Only(vec![Trick::Flame, Trick::Haul]));
        let outside = Until::On(draft.approaches[0].area.grown(-1).positions().collect());
        let mut walk = Walk::prudent(&world, BUDGET);
        assert!(walk.go(lifted.clone(), &tricks, &[]).is_some(), "{}", room.id);
        assert!(walk.go(outside.clone(), &tricks, &[]).is_some(), "no way on from the {}", room.id);
        assert_eq!(quietly(&content, &draft, lifted), Verdict::Impossible, "{}", room.id);
        assert!(quietly(&content, &draft, outside).way().is_some(), "{}", room.id);
    });
}
