//! The thief's own moves, and what he sees and remembers.

use duskwalk::game::{Action, Ending, Event, Flaming, Refusal, Stance};
use duskwalk::grid::Dir;

use crate::scene::{Scene, one, scene};

/// Blank is unknown and `~` is remembered.
fn assert_fog(scene: &Scene, expected: &str) {
    scene.assert_drawn(expected, |pos, drawn| match scene.view().memory.at(pos) {
        None => '?',
        Some(_) if scene.view().in_view(pos) => drawn,
        Some(_) => '~',
    });
}

#[test]
fn a_cell_is_unknown_then_in_view_then_remembered() {
    let map = "
        #########
        #..@+...#
        #########";
    let mut scene = scene(map, "");
    assert_fog(&scene, "?###?????\n#..@+????\n?###?????");
    assert_fog(scene.play("ll").act(Action::Close(Dir::West)), "?~~~~###?\n~~~~+...#\n?~~~~###?");
}

#[test]
fn memory_is_never_refreshed_out_of_sight() {
    let relit = r#"places: {"nook": [(0, 0)]}, triggers: [(when: Turn(10), then: [Light("nook")])]"#;
    let mut scene = scene("i@+.", relit);
    scene.play("hll").act(Action::Close(Dir::West)).wait(8);
    let candle = scene.at('i');
    assert_eq!(scene.game.world().stage.lamps()[&candle].flaming, Flaming::Burning);
    assert_eq!(scene.view().memory.lamps[&candle].flaming, Flaming::Dead);
}

#[test]
fn a_monster_is_remembered_where_it_was_last_seen() {
    let mut scene = scene("@...1(...2", "monsters: [(kind: \"guard\", at: $1, patrol: [$2])]");
    scene.wait(6);
    let ghosts: Vec<_> = scene.view().out_of_sight().map(|(_, known)| known.pose.pos).collect();
    assert_eq!(ghosts, [scene.at('(')]);
}

#[test]
fn nobody_sees_or_squeezes_through_a_diagonal_crack() {
    let map = "
        @#.
        #1.";
    let mut scene = scene(map, "monsters: [(kind: \"guard\", at: $1, facing: NorthWest, patrol: [(0, 0)])]");
    assert_eq!(scene.refusal(Action::Step(Dir::SouthEast)), Refusal::Crack);
    assert!(!scene.wait(10).was_noticed() && !scene.sees('1'));
}

#[test]
fn a_wall_does_not_show_the_light_on_its_far_side() {
    assert!(!scene("@.#*", "").is_lit('#'));
    assert!(scene("@*.#", "").is_lit('#'));
}

#[test]
fn light_falls_off_and_stops_at_its_radius() {
    let scene = scene("*....1@", "");
    let levels: Vec<_> = (0..6).map(|x| scene.view().cell((x, 0).into()).brightness).collect();
    assert!(levels.is_sorted_by(|near, far| near > far) && levels[4] >= 70 && levels[5] == 0, "{levels:?}");
}

#[test]
fn a_torch_is_put_out_and_lit_again_by_hand() {
    let mut scene = scene("@*", "");
    assert!(!scene.play("l").is_lit('@') && scene.play("l").is_lit('@'));
}

#[test]
fn peeping_sees_through_a_door_without_being_seen() {
    let mut scene = scene("i@+.1", &one("guard", "West"));
    assert!(scene.act(Action::Peep(Dir::East)).wait(2).sees('1'));
    assert!(!scene.was_noticed());
}

#[test]
fn a_dash_goes_three_cells_and_costs_breath() {
    let mut scene = scene("@..1....", "");
    assert_eq!(scene.play("L").pos(), scene.at('1'));
    assert_eq!(scene.refusal(Action::Dash(Dir::East)), Refusal::Winded(8));
}

#[test]
fn a_cornered_thief_slips_past() {
    let mut scene = scene("#@1....2", &one("guard", "West"));
    scene.play(".l");
    assert_eq!(scene.monster(0).pose.pos, scene.at('@'));
    assert_eq!((scene.play("lllll").pos(), scene.health()), (scene.at('2'), 5));
}

#[test]
fn a_knock_out_needs_surprise_and_wears_off() {
    assert!(matches!(
        scene("@1", &one("guard", "North")).refusal(Action::Step(Dir::East)),
        Refusal::NotBehind(_)
    ));
    assert!(matches!(
        scene("@1", &one("guard", "West")).wait(1).refusal(Action::KnockOut(Dir::East)),
        Refusal::Aware(_)
    ));
    let mut scene = scene("T@1", &one("guard", "East"));
    assert_eq!(scene.play("lh").stance(), Stance::Out);
    assert_eq!(scene.wait_until(50, |scene| scene.stance() != Stance::Out), 38);
}

#[test]
fn footsteps_are_heard_through_walls_except_on_carpet() {
    let fields = "monsters: [(kind: \"guard\", at: $1, patrol: [$2])]";
    let mut scene = scene("@#13,2", fields);
    scene.wait(1);
    assert_eq!(scene.view().footsteps, [scene.at('3')]);
    assert_eq!(scene.wait(1).view().footsteps, []);
}

#[test]
fn the_exit_waits_for_the_objective() {
    let mut scene = scene("@>j", "objective: [Take(\"jewel\")]");
    assert!(scene.play("l").events.contains(&Event::ExitBarred));
    assert_eq!(scene.play("lh").view().run.ending(), Some(Ending::Escaped));
}

#[test]
fn the_everlamp_lights_its_bearer_even_under_a_table() {
    let mut scene =
        scene("@2T....1", &format!("items: [(kind: \"everlamp\", at: $2)], {}", one("guard", "East")));
    let exposure = scene.play("ll").view().exposure().unwrap();
    assert!(exposure.lit && !exposure.hidden);
}

#[test]
fn five_blows_end_the_game() {
    let mut scene = scene("@1", &one("guard", "West"));
    scene.wait_until(20, |scene| scene.view().run.ending().is_some());
    assert_eq!(scene.view().run.ending(), Some(Ending::Slain(scene.monster(0).kind)));
    assert_eq!(scene.refusal(Action::Wait), Refusal::NotNow);
}

#[test]
fn a_dash_stops_short_of_a_crack_whose_far_side_is_out_of_sight() {
    let scene = scene("@....\nO.X..\n.#1..\n.....", "");
    let dash = Action::Dash(Dir::SouthEast);
    assert_eq!(scene.view().resolve(dash), Err(Refusal::NoRunway));
    assert_eq!(scene.game.world().resolver().resolve(dash), Err(Refusal::NoRunway));
}
