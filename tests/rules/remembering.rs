//! Monsters out of view: remembered, heard, studied, and never an ambush.

use duskwalk::game::{Action, Basis, Change, Danger, Event, Risk, Stance, Tag};
use duskwalk::grid::Dir;

use crate::scene::{Scene, action_of, one, scene};

const ALCOVE: &str = "
    ..*......
    ......@..
    ##..#####
    ##1.#####
    ##..#####";

fn noticed(scene: &Scene) -> Vec<Risk> {
    scene
        .events
        .iter()
        .filter_map(|event| if let Event::Noticed { risk, .. } = event { Some(*risk) } else { None })
        .collect()
}

#[test]
fn a_cone_stays_on_the_map_when_its_owner_leaves_view() {
    let mut scene = scene(&ALCOVE.replace("......@..", "...@....."), &one("guard", "South"));
    scene.play("lll").wait(30);
    assert!(scene.view().monsters.is_empty());
    let [guard] = &scene.view().expected[..] else { panic!("{:?}", scene.view().expected) };
    assert_eq!((guard.pose.pos, guard.basis), (scene.at('1'), Basis::Predicted));
    let before_him = scene.view().cell(scene.at('1').step(Dir::South));
    assert_eq!((before_him.danger, before_him.feared), (Danger::Unwatched, Danger::Caught));
}

#[test]
fn a_step_into_a_remembered_catch_is_marked_and_is_caught() {
    let mut scene = scene("..@...\n#+####\n#1####", &one("guard", "North"));
    let unwarned = noticed(scene.clone().play("hj"));
    scene.play("h").act(Action::Peep(Dir::South)).play("hl");
    let forecast = scene.view().forecast(action_of('j')).unwrap();
    assert_eq!((forecast.risk, forecast.feared), (Risk::Safe, Risk::Caught));
    assert_eq!((unwarned, noticed(scene.play("j"))), (vec![Risk::Glimpsed], vec![Risk::Caught]));
}

#[test]
fn a_stranger_behind_a_door_is_heard_only_glimpses_and_leaves_two_turns_to_get_away() {
    let mut scene = scene("....@+1", &one("guard", "West"));
    assert_eq!(scene.view().breathing, [scene.at('1')]);
    let forecast = scene.view().forecast(action_of('l')).unwrap();
    assert!(forecast.blind && forecast.worst() == Risk::Safe);
    assert_eq!((noticed(scene.play("l")), scene.stance()), (vec![Risk::Glimpsed], Stance::Suspicious));
    assert_eq!(noticed(scene.clone().wait(2)), [Risk::Glimpsed]);
    assert_eq!(noticed(scene.clone().wait(3)), [Risk::Glimpsed, Risk::Caught]);
    assert_eq!(noticed(scene.play("hhhh")), [Risk::Glimpsed]);
}

#[test]
fn breathing_is_heard_round_a_corner_and_not_through_a_wall() {
    assert_eq!(scene("@#1", &one("guard", "West")).view().breathing, []);
    let mut scene = scene("@..\n##.\n##.\n##.\n##1", &one("guard", "North"));
    assert_eq!(scene.view().breathing, []);
    assert_eq!(scene.play("l").view().breathing.clone(), [scene.at('1')]);
    scene.act(Action::Peep(Dir::East));
    assert!(scene.view().standing_at(scene.at('1')).is_some() && !scene.was_noticed());
}

#[test]
fn a_walker_is_followed_by_ear_and_then_forgotten() {
    let map = "
        @.###################
        ..###################
        1...................2";
    let mut scene = scene(map, "monsters: [(kind: \"guard\", at: $1, facing: East, patrol: [$2])]");
    scene.wait_until(9, |scene| scene.view().monsters.is_empty());
    let guard = &scene.wait(1).view().expected[0];
    assert_eq!((guard.basis, guard.pose), (Basis::Remembered, scene.monster(0).pose));
    assert!(scene.wait(16).view().expected.is_empty());
}

const ROUND: &str = "
    1.......2
    .........
    .........
    ....T....
    ####+####
    ####3####
    ####.####";
const WALKER: &str = "start: (4, 3), monsters: [(kind: \"guard\", at: $1, facing: East, patrol: [$1, $2])]";

#[test]
fn a_schedule_is_learned_after_a_whole_round_and_holds_out_of_view() {
    let mut scene = scene(ROUND, WALKER);
    let turns = scene.wait_until(40, |scene| scene.view().knows_schedule(Tag(0)));
    assert!(turns >= 16 && scene.monster(0).pose.pos.x <= 1, "{turns}");
    scene.play("jj").act(Action::Close(Dir::North));
    for _ in 0..60 {
        scene.wait(1);
        let [guard] = &scene.view().expected[..] else { panic!() };
        let truth = scene.monster(0);
        assert_eq!((guard.basis, guard.pose, guard.next), (Basis::Predicted, truth.pose, truth.next));
    }
}

#[test]
fn a_schedule_tells_when_he_will_next_pause() {
    let mut scene = scene(ROUND, WALKER);
    scene.wait(4);
    assert_eq!(scene.view().next_change(&scene.view().monsters[0]), None);
    scene.wait_until(60, |scene| scene.view().knows_schedule(Tag(0)) && scene.monster(0).pose.pos.x == 4);
    assert_eq!(scene.view().next_change(&scene.view().monsters[0]), Some((5, Change::Pauses)));
    assert!(scene.wait(4).monster(0).moved && !scene.wait(1).monster(0).moved);
}

#[test]
fn aiming_a_noise_tells_who_comes_where_he_stands_and_for_how_long() {
    let cast = "kit: [\"pebble\"], monsters: [(kind: \"guard\", at: $1, facing: North), (kind: \"guard\", at: $2, facing: North)]";
    let mut scene = scene("..3...1.2\n.........\n.........\n.........\n....@....", cast);
    let [comer, listener] = scene.view().responses(0, scene.at('3'))[..] else { panic!() };
    assert_eq!(
        (comer.from, comer.comes, listener.from, listener.comes),
        (scene.at('1'), true, scene.at('2'), false)
    );
    scene.throw('3').wait(comer.after as usize - 1);
    for _ in 0..comer.stays {
        assert_eq!(scene.wait(1).monster(0).pose, comer.pose);
    }
    assert!(comer.pose.pos == scene.at('3') && scene.wait(1).monster(0).pose != comer.pose);
}

#[test]
fn tools_and_doors_have_a_forecast() {
    let smoke = format!("kit: [\"smoke bomb\", \"pebble\"], {}", one("guard", "West"));
    let lit = scene("*.@.2...1", &smoke);
    let risk = |slot| lit.view().forecast(Action::Use { slot, target: lit.at('2') }).unwrap().worst();
    assert_eq!([risk(0), risk(1)], [Risk::Safe, Risk::Glimpsed]);
    let door = scene("*.@/...1", &format!("legend: {{'/': \"open door\"}}, {}", one("guard", "West")));
    let closing = door.view().forecast(Action::Close(Dir::East)).unwrap();
    assert_eq!((door.risk('.'), closing.worst()), (Risk::Glimpsed, Risk::Safe));
}

#[test]
fn footsteps_behind_a_wall_cast_no_doubt_on_a_step_and_those_round_a_corner_do() {
    let doubts = |map| {
        let mut scene = scene(map, "monsters: [(kind: \"guard\", at: $1, patrol: [$2])]");
        assert!(scene.wait(1).view().monsters.is_empty() && scene.view().footsteps.len() == 1);
        scene.view().forecast(action_of('l')).unwrap().blind
    };
    assert_eq!(["*@.#...\n####.2.\n####...\n####.1.", "*@.\n##.\n##2\n##.\n##1"].map(doubts), [false, true]);
}

#[test]
fn somebody_who_would_see_the_far_side_of_a_window_is_heard() {
    let scene = scene("@=.\n##.\n##.\n##.\n##1", &one("guard", "North"));
    assert!(
        scene.view().breathing == [scene.at('1')] && scene.view().forecast(action_of('l')).unwrap().blind
    );
}

#[test]
fn one_out_of_view_who_feels_a_flame_go_out_is_expected_to_come_to_it() {
    let map = "
        *@.#.1..
        ...#....
        ...#....
        ...#....
        ...#....
        ...#....
        ........";
    let told = r#"triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")])]"#;
    let mut scene = scene(map, &format!("{} {told}", one("lamplighter", "East")));
    let truth = scene.play("h").wait(3).monster(0).pose;
    let expected = scene.view().known_monsters().next().unwrap();
    assert!(truth.pos != scene.at('1') && !scene.view().in_view(truth.pos));
    assert_eq!((expected.pose, expected.demeanour.stance), (truth, Stance::Curious));
}
