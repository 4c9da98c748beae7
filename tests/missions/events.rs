//! What sets a trigger off, and when it then runs.

use duskwalk::content::script::When;
use duskwalk::game::{Action, LONGEST_CHAIN, Risk};
use duskwalk::grid::Dir;

use crate::scene::{Scene, one, scene};
use crate::scripted::assert_each_is_shown;

/// A map on which "n" counts how often the event has come.
fn counting(picture: &str, when: &str, fields: &str) -> Scene {
    scene(picture, &format!(r#"triggers: [(when: {when}, repeat: true, then: [Add("n", 1)])], {fields}"#))
}

#[test]
fn every_event_has_a_picture() {
    assert_each_is_shown::<When>(include_str!("events.rs"));
}

#[test]
fn start_comes_before_the_first_move_and_never_again() {
    let mut scene = counting("@.", "Start", "");
    assert_eq!((scene.counter("n"), scene.counts("lh.")), (1, "111".to_owned()));
}

#[test]
fn turn_comes_at_the_end_of_that_turn() {
    assert_eq!(counting("@.", "Turn(3)", "").counts("l.h.."), "00111");
}

#[test]
fn every_comes_round() {
    assert_eq!(counting("@.", "Every(3)", "").counts("......."), "0011122");
}

#[test]
fn enter_is_crossing_into_the_place() {
    let hall = r#"places: { "hall": [$1, $2] }"#;
    assert_eq!(counting("@12.", r#"Enter("hall")"#, hall).counts("ll.lhh"), "111122");
    assert_eq!(counting("@12.", r#"Enter("hall")"#, hall).counts("L"), "0", "a dash clears it");
    assert_eq!(counting("@.", r#"Enter("start")"#, "").counter("n"), 1);
}

#[test]
fn a_place_of_several_rectangles_is_entered_and_left_as_one() {
    let wings = r#"places: { "wings": [[$1, $2], [$2, $3], [$4]] }"#;
    assert_eq!(counting("@123.4", r#"Enter("wings")"#, wings).counts("lllll"), "11112");
    assert_eq!(counting("@123.4", r#"Leave("wings")"#, wings).counts("lllllh"), "000112");
}

#[test]
fn leave_is_crossing_out_of_it() {
    assert_eq!(
        counting("@12.", r#"Leave("hall")"#, r#"places: { "hall": [$1, $2] }"#).counts("lllhhh"),
        "001112"
    );
}

#[test]
fn use_is_walking_into_a_fitting_or_waiting_on_the_spot() {
    let fields = r#"legend: { 'J': "winch" }, places: { "it": [(1, 0)] }"#;
    let mut winch = counting("@J", r#"Use("it")"#, fields);
    assert_eq!((winch.counts(".ll"), winch.pos()), ("012".to_owned(), winch.at('@')));
    assert_eq!(counting("@..", r#"Use("it")"#, fields).counts("l.l."), "0111");
    for fitting in ["@+", "@/", "@i"] {
        assert_eq!(counting(fitting, r#"Use("it")"#, fields).counts("l"), "1", "{fitting}");
    }
}

#[test]
fn take_is_from_the_ground_or_a_belt() {
    let holder = r#"monsters: [(kind: "guard", at: $1, facing: East, holds: ["jewel"])]"#;
    let mut scene = counting("@$j1", r#"Take("jewel")"#, holder);
    assert_eq!(scene.counts("ll"), "01");
    assert_eq!(scene.act(Action::Rob(Dir::East)).counter("n"), 2);
}

#[test]
fn down_is_heard_by_name_by_kind_and_for_anyone() {
    let pair = r#"monsters: [(kind: "guard", name: "ned", at: $1, facing: East), (kind: "porter", name: "sam", at: $2, facing: East)]"#;
    for (name, count) in [("ned", 1), ("guard", 1), ("anyone", 1), ("sam", 0), ("porter", 0)] {
        let mut scene = counting("@1#2", &format!("Down({name:?})"), pair);
        assert_eq!(scene.act(Action::KnockOut(Dir::East)).counter("n"), count, "{name}");
    }
}

#[test]
fn alarm_is_the_start_of_a_hunt_and_not_a_glimpse() {
    let mut scene = counting("*@...1", "Alarm", &one("guard", "West"));
    assert_eq!(scene.counts("...."), "0111");
}

#[test]
fn alert_is_heard_as_it_rises_to_a_level_or_past_it() {
    let triggers = r#"triggers: [
        (when: Every(2), repeat: true, then: [Add("alert", 2)]),
        (when: Alert(3), repeat: true, then: [Add("n", 1)]),
        (when: Turn(7), then: [Set("alert", 1)]),
    ]"#;
    assert_eq!(scene("@.", triggers).counts("........."), "000111122");
}

#[test]
fn bell_is_each_change_of_the_watch() {
    assert_eq!(counting("@.", "Bell", "bell: 3").counts("......"), "001112");
}

#[test]
fn escape_is_the_way_out_taken_and_not_merely_trodden() {
    let mut scene = counting("@>1", "Escape", r#"places: { "far": [$1] }, objective: [Reach("far")]"#);
    assert_eq!(scene.counts("llh"), "001");
}

#[test]
fn escape_comes_too_when_the_way_out_opens_under_him() {
    let fields = r#"places: { "here": [$1] }, triggers: [(when: Turn(2), then: [Terrain("here", "stair")]),
        (when: Escape, then: [Add("n", 1)])]"#;
    assert_eq!(scene("@1", fields).counts("l."), "01");
}

#[test]
fn escape_by_is_one_way_out_and_not_another() {
    let counts =
        |keys| counting(">@>", r#"EscapeBy("east")"#, r#"places: { "east": [(2, 0)] }"#).counts(keys);
    assert_eq!(["h", "l"].map(counts), ["0", "1"]);
}

#[test]
fn if_is_each_time_that_the_condition_comes_to_hold() {
    let mut scene = counting("@12.", r#"If(In("thief", "hall"))"#, r#"places: { "hall": [$1, $2] }"#);
    assert_eq!(scene.counts(".l.llh"), "011112");

    let resets = r#"triggers: [(when: Every(1), repeat: true, then: [Add("x", 1)]),
        (when: If(AtLeast("x", 3)), repeat: true, then: [Set("x", 0), Add("n", 1)])]"#;
    assert_eq!(crate::scene::scene("@.", resets).counts("......."), "0011122");
}

#[test]
fn a_trigger_fires_once_but_a_failed_condition_does_not_spend_it() {
    let fields = r#"places: { "plate": [$1] }, triggers: [(when: Enter("plate"), given: [Has("jewel")], then: [Add("n", 1)])]"#;
    assert_eq!(scene("@1j", fields).counts("llhhl"), "00111");
}

#[test]
fn a_delayed_trigger_is_judged_when_set_off_and_is_deaf_while_it_waits() {
    let fields = r#"triggers: [(when: Every(1), given: [Not(Has("jewel"))], delay: 3, repeat: true, then: [Add("n", 1)])]"#;
    assert_eq!(scene("@j", fields).counts("....l......"), "00011122222");
}

#[test]
fn triggers_run_in_the_order_written_and_each_sees_what_the_last_did() {
    let fields = r#"places: { "plate": [$1] }, triggers: [
        (when: Turn(1), given: [AtLeast("n", 1)], then: [Say("too soon")]),
        (when: Enter("plate"), then: [Add("n", 1), Say("first")]),
        (when: Turn(1), given: [AtLeast("n", 1)], then: [Say("second")]),
    ]"#;
    assert_eq!(scene("@1", fields).play("l").told(), ["first", "second"]);
}

#[test]
fn a_loop_of_triggers_ends() {
    let fields = r#"triggers: [
        (when: Take("jewel"), repeat: true, then: [Give("coins"), Add("n", 1)]),
        (when: Take("coins"), repeat: true, then: [Give("jewel"), Add("n", 1)]),
    ]"#;
    assert_eq!(scene("@j", fields).counts("l.."), "222");

    let link = |n| format!(r#"(when: If(AtLeast("n", {n})), then: [Add("n", 1)]),"#);
    let mut chain = scene("@.", &format!("triggers: [{}]", String::from_iter((0..20).map(link))));
    assert_eq!((chain.counter("n") as usize, chain.wait(1).counter("n")), (LONGEST_CHAIN, 20));
}

#[test]
fn a_trigger_runs_after_the_stealth_check_so_the_forecast_holds() {
    let picture = "*@1#..2";
    let fields = r#"places: { "plate": [$1], "wall": [(3, 0)] }, monsters: [(kind: "guard", at: $2, facing: West)],
        triggers: [(when: Enter("plate"), then: [Terrain("wall", "floor")])]"#;
    let mut scene = scene(picture, fields);
    assert_eq!(scene.risk('l'), Risk::Safe);
    assert!(!scene.play("l").was_noticed());
    assert_ne!(scene.risk('.'), Risk::Safe);
    assert!(scene.play(".").was_noticed());
}

#[test]
fn what_a_trigger_does_out_of_sight_and_hearing_leaves_no_trace_on_the_screen() {
    let with = |then: &str| {
        let places =
            r#"places: { "far": [$1], "lamp": [(5, 0)] }, monsters: [(kind: "guard", name: "ned", at: $2)]"#;
        let mut scene = scene("@.##1*..2", &format!("{places}, triggers: [(when: Turn(1), then: [{then}])]"));
        scene.wait(2);
        (scene.view().clone(), scene.events)
    };
    let quiet = with("");
    for then in [
        r#"Terrain("far", "wall")"#,
        r#"Douse("lamp")"#,
        r#"Put("far", "jewel")"#,
        r#"Spawn((kind: "statue", at: $1))"#,
        r#"Face("ned", North)"#,
        r#"Add("secret", 1)"#,
        r#"Noise("far", 3)"#,
    ] {
        assert!(with(then) == quiet, "{then}");
    }
}

#[test]
fn found_is_heard_for_the_body_and_not_for_the_finder() {
    let pair = r#"monsters: [(kind: "guard", name: "ned", at: $1, facing: East),
        (kind: "guard", name: "sam", at: $2, facing: West, patrol: [$3])]"#;
    for (name, count) in [("ned", 1), ("sam", 0)] {
        let mut scene = counting("@1.3.......2", &format!("Found({name:?})"), pair);
        assert_eq!(scene.act(Action::KnockOut(Dir::East)).counter("n"), 0);
        scene.wait_until(20, |scene| scene.game.world().evidence.is_empty());
        assert_eq!(scene.counter("n"), count, "{name}");
    }
}

#[test]
fn saw_is_heard_on_the_first_glimpse_by_that_monster() {
    for (name, counts) in [("guard", "1"), ("porter", "0")] {
        assert_eq!(counting("*@...1", &format!("Saw({name:?})"), &one("guard", "West")).counts("."), counts);
    }
}

#[test]
fn trick_is_heard_for_that_verb_alone() {
    let mut scene = counting("@.......", r#"Trick("dash")"#, "");
    assert_eq!(scene.counts("l."), "00");
    assert_eq!(scene.act(Action::Dash(Dir::East)).counter("n"), 1);
}
