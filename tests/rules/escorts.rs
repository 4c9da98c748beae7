//! Somebody to be freed and led out.

use duskwalk::game::{Action, Ending, Event, Refusal, Risk, Stance, Ward};
use duskwalk::grid::{Dir, Pos};

use crate::scene::{Scene, scene};

fn with_a_prisoner(map: &str, others: &str) -> Scene {
    let cast = format!("monsters: [(kind: \"prisoner\", name: \"pip\", at: $1), {others}]");
    scene(map, &format!("objective: [Escort(\"pip\")], kit: [\"sleeping dart\"], {cast}"))
}

#[test]
fn he_waits_until_he_is_fetched_and_the_stair_waits_for_him() {
    let mut scene = with_a_prisoner("1..@....>", "");
    assert!(scene.play("lllll").events.contains(&Event::ExitBarred));
    assert_eq!((scene.monster(0).ward, scene.monster(0).pose.pos), (Some(Ward::Waiting), scene.at('1')));
    assert!(scene.play("hhhhhhh").events.iter().any(|event| matches!(event, Event::Freed(_))));
    assert_eq!(scene.play("lllllll").view().run.ending(), Some(Ending::Escaped));
}

#[test]
fn the_goal_points_at_him_and_then_at_the_stair() {
    let mut scene = with_a_prisoner("1.@...>", "");
    let lead = |scene: &Scene| scene.view().goals().next().unwrap().lead;
    assert_eq!(lead(&scene), Some(scene.at('1')));
    assert_eq!(lead(scene.play("h")), Some(scene.at('>')));
}

#[test]
fn he_goes_round_by_the_door_where_the_thief_vaults_and_the_floor_ends_when_he_catches_up() {
    let map = "
        1@=.>
        ..#..
        ..#..
        ..#..
        ..#..
        ..+..";
    let mut scene = with_a_prisoner(map, "");
    assert_eq!(scene.play(".ll").view().run.ending(), None);
    scene.wait_until(15, |scene| scene.view().run.ending() == Some(Ending::Escaped));
}

#[test]
fn he_does_not_leave_through_a_wall() {
    let mut scene = with_a_prisoner("1@=>", "");
    assert_eq!(scene.play(".l").wait(5).view().run.ending(), None);
}

#[test]
fn he_never_bars_the_way_and_is_never_struck_down() {
    let mut scene = with_a_prisoner(".1@..>", "");
    assert_eq!(scene.wait(1).refusal(Action::KnockOut(Dir::West)), Refusal::Gentle);
    assert!(matches!(scene.refusal(Action::Use { slot: 0, target: scene.at('1') }), Refusal::NoEffect(_)));
    assert_eq!(scene.play("hh").pos().x, 0);
    assert!(!scene.was_noticed() && scene.stance() == Stance::Calm);
}

#[test]
fn guards_take_no_notice_of_him() {
    let mut scene = with_a_prisoner("2..*1@W>", "(kind: \"guard\", at: $2, facing: East)");
    assert_eq!(scene.play("l").wait(5).monster(1).stance(), Stance::Calm);
}

#[test]
fn travel_takes_the_door_and_not_the_window_once_he_follows() {
    let fields = r#"objective: [Escort("pip")], talents: ["old plans"], monsters: [(kind: "prisoner", name: "pip", at: $1)]"#;
    let mut scene = scene("1.@=.>\n...#..\n...'..", fields);
    let door = Pos::new(3, 2);
    assert!(!scene.view().way_to(scene.at('>')).unwrap().contains(&door));
    scene.play("h");
    assert!(scene.view().way_to(scene.at('>')).unwrap().contains(&door));
}

#[test]
fn a_dash_onto_the_stair_that_leaves_him_behind_is_not_taken_for_an_escape() {
    let mut scene = with_a_prisoner("1@..>.2", "(kind: \"guard\", at: $2, facing: West)");
    assert_eq!(scene.wait(1).foretold(Action::Dash(Dir::East)), Risk::Glimpsed);
}

#[test]
fn a_follower_steps_aside_for_one_who_comes_back_through_a_window_or_a_crawlway() {
    let fields = r#"monsters: [(kind: "prisoner", name: "bess", at: $1)], objective: [Escort("bess")]"#;
    for gap in ['=', 'o'] {
        let mut scene = scene(&format!(".{gap}@1.>"), fields);
        scene.play(".h..");
        assert_eq!(scene.monster(0).pose.pos, scene.at('@'), "{gap}");
        assert_eq!(
            (scene.play("l").pos(), scene.monster(0).pose.pos),
            (scene.at('@'), scene.at('1')),
            "{gap}"
        );
    }
}
