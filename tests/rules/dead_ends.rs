//! No standoff lasts for ever, and no floor is lost without a word.

use duskwalk::game::world::Mind;
use duskwalk::game::{Action, Refusal, Stance};
use duskwalk::grid::{Dir, Pos};

use crate::scene::{one, scene};

#[test]
fn a_hunter_who_cannot_strike_between_two_tufts_steps_round() {
    let map = "
        @w...
        w....
        .....
        ...1.";
    let mut scene = scene(map, &one("guard", "NorthWest"));
    let hunt = Mind::Hunting { at: scene.pos(), heading: None, turns: 30 };
    scene.alter(|world| world.crowd.all_mut()[0].mind = hunt);
    scene.wait_until(10, |scene| scene.health() < 5);
}

#[test]
fn a_blocker_who_cannot_take_the_thiefs_place_is_shoved_aside() {
    let mut scene = scene("#o1.\n####", &format!("start: (1, 0), {}", one("lamplighter", "West")));
    scene.wait(2).play("l");
    assert_eq!((scene.pos(), scene.monster(0).pose.pos), (scene.at('1'), scene.at('.')));
}

#[test]
fn an_unarmed_blocker_with_nowhere_to_go_is_overpowered() {
    let mut scene = scene("#o1o", &format!("start: (1, 0), {}", one("lamplighter", "West")));
    assert_eq!(scene.wait(2).play("l").stance(), Stance::Out);
}

#[test]
fn a_door_cannot_be_shut_for_ever_on_a_hunter() {
    let mut scene = scene("*@/.1", &format!("legend: {{'/': \"open door\"}}, {}", one("guard", "West")));
    scene.wait(2).act(Action::Close(Dir::East));
    scene.wait_until(4, |scene| scene.ground('/') == "open door");
    assert!(matches!(scene.refusal(Action::Close(Dir::East)), Refusal::FootInDoor(_)));
}

#[test]
fn a_hunter_lies_in_wait_for_a_thief_who_bobs_in_and_out_of_a_crawlway() {
    let mut scene = scene(".o1", &format!("start: (1, 0), {}", one("guard", "West")));
    scene.wait(1).play("h");
    assert!(scene.view().forecast(Action::Step(Dir::East)).unwrap().hurt);
    assert_eq!(scene.clone().play("l").health(), 4);
    assert_eq!(scene.wait(8).play("l").health(), 5);
}

#[test]
fn a_flier_keeps_its_belt_on_a_ledge_and_drops_it_within_reach() {
    let cast = "kit: [\"sleeping dart\"], monsters: [(kind: \"magpie\", at: $1, holds: [\"brass key\"])]";
    assert_eq!(scene("@.vvv1", cast).throw('1').monster(0).holds.len(), 1);
    assert_eq!(scene("@..v.1", cast).throw('1').monster(0).holds.len(), 0);
}

#[test]
fn a_key_that_stays_on_a_ledge_comes_back_with_its_bearer() {
    let cast = "kit: [\"sleeping dart\"], monsters: [(kind: \"magpie\", at: $1, patrol: [$1, $2], holds: [\"brass key\"])]";
    let mut scene = scene("@.2vvv1", cast);
    scene.throw('1').wait_until(100, |scene| {
        scene.stance() == Stance::Calm && scene.monster(0).pose.pos == scene.at('2')
    });
    assert_eq!(scene.monster(0).holds.len(), 1);
}

#[test]
fn the_last_throw_of_a_grapnel_to_an_island_would_strand() {
    let mut scene = scene(">@vvvv1vvvv2v", "kit: [\"grapnel\"]");
    let [to_first, to_second, home] =
        ['1', '2', '@'].map(|mark| Action::Use { slot: 0, target: scene.at(mark) });
    assert!(!scene.view().would_strand(to_first));
    scene.act(to_first);
    assert!(scene.view().would_strand(to_second) && !scene.view().would_strand(home));
}

#[test]
fn the_last_cast_of_a_line_on_the_wrong_thing_would_strand() {
    let fields = "kit: [\"fishing line\"], objective: [Take(\"jewel\")]";
    let mut scene = scene("$v$>@vvvj", fields);
    let cast = |x| Action::Use { slot: 0, target: Pos::new(x, 0) };
    assert!(!scene.view().would_strand(cast(0)));
    scene.act(cast(0));
    assert!(scene.view().would_strand(cast(2)) && !scene.view().would_strand(cast(8)));
}

#[test]
fn dragging_a_screen_across_the_mouth_of_an_alcove_would_strand() {
    let map = "
        #.####
        #@S..>
        ######";
    let scene = scene(map, "legend: {'S': \"screen\"}, talents: [\"old plans\"]");
    assert_eq!(
        [Dir::North, Dir::East].map(|dir| scene.view().would_strand(Action::Haul(dir))),
        [true, false]
    );
}

#[test]
fn moonlight_is_in_nobodys_way() {
    let map = "
        #..).#
        #@##.#
        #S...>";
    let scene = scene(map, "legend: {'S': \"screen\"}, talents: [\"old plans\"], perks: [SeesAll]");
    assert!(!scene.view().would_strand(Action::Haul(Dir::North)));
    assert!(!scene.view().can_be_worked(scene.at(')')));
}

#[test]
fn taking_what_is_too_heavy_to_leap_back_with_would_strand() {
    let strands = |map| {
        scene(map, "legend: {'B': \"strongbox\"}").play("L").view().would_strand(Action::Step(Dir::East))
    };
    assert_eq!([strands(">@v..B"), strands(">@v..B\n......")], [true, false]);
}

#[test]
fn a_flit_that_can_be_made_back_again_does_not_strand() {
    let scene = scene(">@|2", "talents: [\"born at dusk\"], kit: []");
    assert!(!scene.view().would_strand(Action::Use { slot: 0, target: scene.at('2') }));
}
