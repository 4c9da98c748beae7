//! Mechanisms that the thief knows are played in plans, and the rest stay hidden.

use duskwalk::content::Id;
use duskwalk::game::{Action, Destination, Journey, Plan, Risk, Stop};
use duskwalk::grid::Dir;
use duskwalk::story::{describe_cell, tick_text};

use crate::plans::{carry_out, plan};
use crate::scene::{Scene, action_of, scene};

const LEGEND: &str = r#"legend: {'W': "winch", 'Q': "plate", 'G': "portcullis"}"#;

fn planned_ground(scene: &Scene, plan: &Plan, mark: char) -> String {
    plan.view().name_at(scene.at(mark)).unwrap().to_string()
}

fn look(scene: &Scene, mark: char) -> String {
    describe_cell(scene.view(), scene.at(mark)).last().unwrap().prose()
}

#[test]
fn a_winch_that_he_can_see_is_played_in_a_plan_and_look_says_what_it_works() {
    let script = r#"places: {"winch": [(0, 0)], "gate": [(3, 0)]}, triggers: [
        (when: Use("winch"), then: [Terrain("gate", "raised gate"), Say("Secret words.")]),
        (when: Use("winch"), delay: 5, then: [Terrain("gate", "portcullis")])]"#;
    let mut scene = scene("W@.G..2", &format!("{LEGEND}, {script}"));
    assert!(
        look(&scene, 'W').contains("Work it: raised gate 3 east. Work it: 5 turns later, portcullis 3 east."),
        "{}",
        look(&scene, 'W')
    );
    assert!(
        look(&scene, 'G').contains("Work the winch 3 west of it: raised gate here."),
        "{}",
        look(&scene, 'G')
    );
    assert!(!look(&scene, 'W').contains("Secret"));
    assert_eq!(plan(&scene, "h.....ll").steps().len(), 7, "the gate has fallen again");
    let plan = plan(&scene, "hlllll");
    assert_eq!((carry_out(&mut scene, &plan), scene.pos()), (Stop::PlanDone, scene.at('2')));
}

#[test]
fn a_hidden_trigger_is_left_out_until_he_has_seen_it_work() {
    let script = r#"places: {"board": [$1], "gate": [(5, 0)]}, triggers: [
        (when: Enter("board"), repeat: true, then: [Terrain("gate", "raised gate")]),
        (when: Leave("board"), repeat: true, then: [Terrain("gate", "portcullis")])]"#;
    let mut scene = scene("@1...G", &format!("{LEGEND}, {script}"));
    let blind = plan(&scene, "l...");
    assert_eq!(planned_ground(&scene, &blind, 'G'), "portcullis");
    assert!(scene.view().wires(scene.at('1')).is_empty());
    let surprise = Stop::Unforeseen(Id::new("raised gate"));
    assert_eq!((carry_out(&mut scene, &blind), scene.view().tally.turns), (surprise, 1));
    scene.play("h");
    assert_eq!(planned_ground(&scene, &plan(&scene, "l"), 'G'), "raised gate");
    assert_eq!(planned_ground(&scene, &plan(&scene, "ll"), 'G'), "portcullis");
}

#[test]
fn a_trigger_that_works_out_of_his_sight_stays_hidden() {
    let script = r#"places: {"board": [$1], "gate": [(5, 0)]},
        triggers: [(when: Enter("board"), repeat: true, then: [Terrain("gate", "raised gate")])]"#;
    let mut scene = scene("@1.#.G", &format!("{LEGEND}, {script}"));
    assert!(scene.play("lh").view().memory.wiring.is_empty());
}

#[test]
fn a_bell_draws_the_clerk_off_in_the_plan_as_it_does_in_play() {
    let map = "
        W@.......3
        ..........
        ......1..2";
    let script = r#"monsters: [(kind: "guard", name: "clerk", at: $1, facing: North)], places: {"bell": [(0, 0)]},
        triggers: [(when: Use("bell"), then: [Patrol("clerk", [$2]), Face("clerk", South)])]"#;
    let mut scene = scene(map, &format!("{LEGEND}, {script}"));
    assert_ne!(plan(&scene, "llllll").steps().iter().map(|step| step.risk).max(), Some(Risk::Safe));
    let plan = plan(&scene, "hllllll");
    assert_eq!(plan.view().monsters[0].pose.pos, scene.at('2'));
    assert_eq!((carry_out(&mut scene, &plan), scene.was_noticed()), (Stop::PlanDone, false));
}

#[test]
fn what_is_foretold_is_in_the_plan_and_is_known_when_it_happens_out_of_view() {
    let script = r#"places: {"lamp": [(0, 0)]}, triggers: [(when: Start, then: [Reveal("everywhere")]),
        (when: Turn(3), foretold: "the lamp is put out", then: [Douse("lamp"), Add("alert", 2)])]"#;
    let mut scene = scene("*1+@", script);
    let is_out = |view: &duskwalk::game::PlayerView| {
        view.memory.lamps.values().all(|lamp| lamp.flaming == duskwalk::game::Flaming::Dead)
    };
    assert_eq!(["..", "..."].map(|keys| is_out(plan(&scene, keys).view())), [false, true]);
    assert_eq!(plan(&scene, "...").view().alert, 2);
    assert!(is_out(scene.wait(3).view()));
    assert_eq!(plan(&scene, ".").view().alert, 2);
}

#[test]
fn words_that_he_did_not_expect_stop_a_plan_and_travel_but_a_known_rattle_does_not() {
    let warned = r#"places: {"spot": [$1]}, triggers: [(when: Enter("spot"), then: [Say("Halt.")])]"#;
    let mut planned = scene("@.1...2", warned);
    let whole = plan(&planned, "llllll");
    assert_eq!((carry_out(&mut planned, &whole), planned.pos()), (Stop::Told, planned.at('1')));
    for destination in [Destination::Cell(planned.at('2')), Destination::Ahead(Dir::East)] {
        let mut walked = scene("@.1...2", warned);
        assert_eq!(
            (crate::travel::journey(&mut walked, destination), walked.pos()),
            (Stop::Told, walked.at('1'))
        );
        assert!(Journey::new(walked.view(), destination).next(walked.view()).is_ok());
    }
    let mut plated = scene("@.Q...2", &format!("{LEGEND}, {}", warned.replace("$1", "(2, 0)")));
    let whole = plan(&plated, "llllll");
    assert_eq!(carry_out(&mut plated, &whole), Stop::PlanDone);
}

#[test]
fn a_secret_door_is_a_wall_to_the_forecast_and_to_plans_and_opens_to_a_push() {
    let script =
        r#"places: {"door": [(1, 0)]}, triggers: [(when: Use("door"), then: [Terrain("door", "floor")])]"#;
    let (mut secret, plain) = (scene("@#.", script), scene("@#.", ""));
    let east: Action = action_of('l');
    assert_eq!(secret.view().resolve(east), plain.view().resolve(east));
    assert!(secret.view().forecast(east).is_none() && plan(&secret, "l").steps().is_empty());
    assert_eq!(secret.play("l").ground('#'), "floor");
}

#[test]
fn a_step_that_lets_a_gate_fall_behind_him_for_good_asks_first() {
    let script = r#"places: {"plate": [(2, 1)], "gate": [(3, 1)]}, objective: [Take("jewel")], triggers: [
        (when: If(Weighed("plate")), repeat: true, then: [Terrain("gate", "raised gate")]),
        (when: If(Not(Weighed("plate"))), repeat: true, then: [Terrain("gate", "portcullis")])]"#;
    let mut scene = scene("#######\n>@QG.j#\n#######", &format!("{LEGEND}, {script}"));
    let strands = |scene: &Scene| ['h', 'l'].map(|key| scene.view().would_strand(action_of(key)));
    assert_eq!(strands(scene.play("l")), [false, false]);
    assert_eq!(strands(scene.play("l")), [false, true]);
}

#[test]
fn a_way_out_that_was_foretold_is_known_when_it_opens_out_of_view() {
    let script = r#"places: {"back": [$1]}, triggers: [
        (when: Turn(1), foretold: "the stair moves", then: [Terrain("back", "stair"), Terrain("exit", "floor")])]"#;
    let mut scene = scene("1.+@.>", script);
    scene.wait(1);
    assert_eq!(scene.view().memory.exit, Some(scene.at('1')));
}

#[test]
fn a_rope_is_no_way_back_through_a_gate_that_has_fallen() {
    let script = r#"places: {"plate": [(1, 1)], "gate": [(3, 1)]}, kit: ["grapnel"], triggers: [
        (when: If(Weighed("plate")), repeat: true, then: [Terrain("gate", "raised gate")]),
        (when: If(Not(Weighed("plate"))), repeat: true, then: [Terrain("gate", "portcullis")])]"#;
    let mut scene = scene("#######\n>Q@G.1#\n#######", &format!("{LEGEND}, {script}"));
    let target = scene.at('1');
    assert!(scene.play("h").view().would_strand(Action::Use { slot: 0, target }));
}

#[test]
fn a_leap_with_no_way_back_asks_first_though_unknown_ground_might_lead_out() {
    let strands = |kit: &str| {
        let mut scene = scene("#########\n>@vvvv1.#\n#######.#\n#######.#\n#########", kit);
        scene.alter(|world| world.thief.tools[0].charges = world.thief.tools.len() as i32);
        scene.view().would_strand(Action::Use { slot: 0, target: scene.at('1') })
    };
    assert!(strands(r#"kit: ["grapnel"]"#) && !strands(r#"kit: ["grapnel", "pebble"]"#));
}

#[test]
fn a_guard_out_of_view_is_pictured_taking_the_way_that_a_lever_has_just_opened() {
    let map = "
        W@#2.1
        ..###.
        ......";
    let script = r#"monsters: [(kind: "guard", at: $1, facing: East)], places: {"winch": [(0, 0)], "wall": [(2, 0)]},
        triggers: [
            (when: Start, then: [Reveal("everywhere"), Roster("guard")]),
            (when: Use("winch"), then: [Terrain("wall", "curtain"), Noise("winch", 12)])]"#;
    let mut scene = scene(map, &format!("{LEGEND}, {script}"));
    let pictured = scene.play("h").view().imagine().crowd.all()[0].next;
    assert!(scene.view().monsters.is_empty());
    assert_eq!((pictured, pictured.pos), (scene.monster(0).next, scene.at('2').step(Dir::East)));
}

#[test]
fn a_plan_foresees_the_stair_being_unbarred() {
    let map = "
        1.@o.>
        ####.#";
    let script = r#"monsters: [(kind: "gargoyle", at: $1, facing: East)], triggers: [
        (when: Alarm, foretold: "it is barred", then: [Change("everywhere", "stair", "shut stair"), Set("barred", 1)]),
        (when: If(Not(Hunting("anyone"))), given: [AtLeast("barred", 1)], repeat: true, foretold: "it is unbarred",
         then: [Change("everywhere", "shut stair", "stair")])]"#;
    let mut scene = scene(map, script);
    assert_eq!(scene.play("..ll").ground('>'), "shut stair");
    let told = Vec::from_iter(scene.view().clock.iter().map(tick_text));
    assert_eq!(told, ["Once you have lost them, it is unbarred."]);
    let plan = plan(&scene, &format!("{}l", ".".repeat(40)));
    assert_eq!(carry_out(&mut scene, &plan), Stop::Left);
}
