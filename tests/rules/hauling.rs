//! Pushing and dragging crates, screens and bodies.

use duskwalk::game::{Action, Plan, Refusal, Risk, Stance};
use duskwalk::grid::Dir;

use crate::scene::{Scene, one, scene};

const SCREEN: &str = "legend: {'S': \"screen\"},";
const EAST: Action = Action::Haul(Dir::East);
const SOUTH: Action = Action::Haul(Dir::South);

#[test]
fn a_load_ahead_is_pushed_and_one_behind_is_dragged() {
    let mut scene = scene("1@X2", "");
    scene.act(EAST);
    assert_eq!((scene.pos(), scene.ground('X'), scene.ground('2')), (scene.at('X'), "floor", "crate"));
    scene.act(Action::Haul(Dir::West)).act(Action::Haul(Dir::West));
    assert_eq!((scene.pos(), scene.ground('@'), scene.ground('2')), (scene.at('1'), "crate", "floor"));
}

#[test]
fn a_load_goes_onto_nothing_but_clear_ground() {
    assert_eq!(scene("@..", "").refusal(EAST), Refusal::NoLoad);
    for map in ["@X", "@X#", "@XX", "@X$", "@X>", "@X*", "@Xv", "@XT", "@X+"] {
        assert_eq!(scene(map, "").refusal(EAST), Refusal::LoadStuck, "{map}");
    }
    assert_eq!(scene("@Xg", "").refusal(EAST).to_string(), "The guard is in the way.");
}

#[test]
fn a_dragged_screen_is_not_remembered_in_the_place_that_it_now_hides() {
    let mut scene = scene("@.\nS#", SCREEN);
    scene.act(EAST);
    let remembered = scene.view().memory.ground(&scene.view().content, scene.at('S')).unwrap();
    assert_eq!((scene.sees('S'), remembered.id.as_str()), (false, "floor"));
    assert_eq!(&scene.view().memory.evidence, &scene.game.world().evidence);
}

#[test]
fn a_screen_is_dragged_before_a_body() {
    let mut scene = scene("S..\n1@.", &format!("{SCREEN} {}", one("guard", "West")));
    assert_eq!(scene.play("h").act(EAST).ground('@'), "screen");
}

#[test]
fn a_screen_can_be_pushed_onto_ground_that_it_hides() {
    let mut scene = scene("@S.2#", SCREEN);
    assert_eq!(scene.act(EAST).act(EAST).ground('2'), "screen");
    assert_eq!(scene.refusal(EAST), Refusal::LoadStuck);
}

#[test]
fn sight_and_light_follow_a_screen_at_once() {
    let map = "
        .@..
        .S..
        *..2
        .3..";
    let mut scene = scene(map, SCREEN);
    assert!(scene.is_lit('2') && !scene.sees('3'));
    assert!(scene.act(SOUTH).sees('2') && !scene.is_lit('2'));
    scene.act(Action::Haul(Dir::North));
    assert!(scene.is_lit('2'));
}

const DRAWN_ACROSS: &str = "
    1...@.*
    ....S..";

#[test]
fn the_forecast_counts_on_a_screen_drawn_across_a_line_of_sight() {
    let scene = scene(DRAWN_ACROSS, &format!("{SCREEN} {}", one("guard", "East")));
    let risks = [Action::Step(Dir::East), EAST].map(|action| scene.clone().foretold(action));
    assert_eq!(risks, [Risk::Glimpsed, Risk::Safe]);
}

#[test]
fn a_guard_who_sees_that_something_has_moved_comes_to_look_and_raises_no_alarm() {
    let untouched = scene("1...X@W\n....*..", &one("guard", "East")).play("l").wait(3).stance();
    assert_eq!(untouched, Stance::Calm);
    let mut scene = scene(DRAWN_ACROSS, &format!("{SCREEN} {}", one("guard", "East")));
    assert_eq!(scene.act(EAST).stance(), Stance::Curious);
    assert!(scene.wait(1).monster(0).moved && scene.view().alert == 0);
}

#[test]
fn routes_follow_a_load_at_once() {
    let map = "
        1.S.2
        ##@##
        ##.##";
    let walker = "talents: [\"old plans\"], monsters: [(kind: \"prisoner\", at: $1, patrol: [$2])]";
    let mut scene = scene(map, &format!("{SCREEN} {walker}"));
    assert!(scene.wait(10).monster(0).pose.pos.x < 2 && scene.view().way_to(scene.at('2')).is_none());
    scene.act(SOUTH).wait_until(15, |scene| scene.monster(0).pose.pos == scene.at('2'));

    let mut scene = self::scene("#.#\n#@#\n#S#\n2..\n#.#", &format!("{SCREEN} talents: [\"old plans\"]"));
    assert!(scene.view().way_to(scene.at('2')).is_none());
    scene.act(SOUTH).act(SOUTH);
    assert!(scene.view().way_to(scene.at('2')).is_some());
}

#[test]
fn a_crate_pushed_into_a_walkers_path_stops_him() {
    let mut scene = scene("#@#\n#X#\n132", "monsters: [(kind: \"prisoner\", at: $1, patrol: [$2])]");
    assert_eq!(scene.monster(0).next.pos, scene.at('3'));
    scene.act(SOUTH).wait(5);
    assert_eq!(scene.monster(0).pose.pos, scene.at('1'));
}

#[test]
fn a_crate_holds_a_door_open_and_the_door_is_there_again_afterwards() {
    let mut scene = scene("@X'.", "");
    assert_eq!(scene.act(EAST).refusal(Action::Close(Dir::East)), Refusal::NothingToClose);
    assert_eq!(scene.act(Action::Haul(Dir::West)).ground('\''), "open door");
}

#[test]
fn the_forecast_and_plans_know_what_lies_under_a_load() {
    let mut glowing = scene("@X;....1", &one("guard", "West"));
    let plan = Plan::of(glowing.act(EAST).view(), [EAST]);
    assert_eq!((plan.steps()[0].risk, glowing.foretold(EAST)), (Risk::Glimpsed, Risk::Glimpsed));
    let mut loud = scene("@X:.", "");
    assert_eq!(loud.act(EAST).view().forecast(EAST).unwrap().noise, 5);
}

/// The second guard turns round on turn 6, and sees as far as the table.
fn after_a_blow() -> Scene {
    let fields = r#"triggers: [(when: Turn(6), then: [Face("second", West)])], monsters: [
        (kind: "guard", name: "second", at: $2, facing: East), (kind: "guard", at: $1, facing: East)]"#;
    scene("W@1T*....2", fields).play("l").clone()
}

#[test]
fn a_body_in_the_open_is_found_and_one_under_a_table_is_not() {
    let (mut open, mut hidden) = (after_a_blow(), after_a_blow());
    assert_eq!((open.play("h").wait(6).stance(), open.view().alert), (Stance::Curious, 1));
    assert_eq!((hidden.act(EAST).play("hh").wait(20).stance(), hidden.view().alert), (Stance::Calm, 0));
    assert_eq!(hidden.monster(1).pose.pos, hidden.at('T'));
}

#[test]
fn a_body_gets_up_only_where_it_has_room_to_stand() {
    let stance = |map| scene(map, &one("guard", "East")).play("l").act(EAST).play("hh").wait(45).stance();
    assert_eq!(["W@1T", "W@1o"].map(stance), [Stance::Out; 2]);
    assert_ne!(stance("W@1."), Stance::Out);
}

#[test]
fn a_body_is_dragged_along_with_the_sign_of_it() {
    let mut scene = scene("..@1", &one("guard", "East"));
    scene.play("l").act(Action::Haul(Dir::West));
    assert_eq!(scene.monster(0).pose.pos, scene.at('@'));
    assert!(scene.game.world().evidence.keys().eq([&scene.at('@')]));
}

#[test]
fn a_push_between_corners_that_he_cannot_see_is_judged_alike_by_the_view_and_the_world() {
    let push = Action::Haul(Dir::SouthEast);
    for map in ["@S..\nSS..\n....", "@S..\nSS#.\n.#..", "@...\n.S..\n...."] {
        let scene = scene(map, SCREEN);
        assert_eq!(
            scene.view().resolve(push).is_ok(),
            scene.game.world().clone().step(push).is_ok(),
            "{map}"
        );
    }
}
