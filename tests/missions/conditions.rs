//! Each condition, turn by turn.

use duskwalk::content::script::Condition;
use duskwalk::game::Action;
use duskwalk::grid::Dir;

use crate::scene::{Scene, scene};
use crate::scripted::assert_each_is_shown;

/// A map on which "n" is 1 after each turn on which the condition holds, and 0 after any other.
fn asking(picture: &str, condition: &str, fields: &str) -> Scene {
    let triggers = format!(
        r#"(when: Every(1), repeat: true, then: [Set("n", 0), Add("turns", 1)]),
           (when: Every(1), repeat: true, given: [{condition}], then: [Set("n", 1)])"#
    );
    scene(picture, &format!("triggers: [{triggers}], {fields}"))
}

const WALKER: &str = r#"places: { "hall": [$2] }, monsters: [(kind: "guard", name: "ned", at: $1, facing: East, patrol: [$3])]"#;

#[test]
fn every_condition_has_a_picture() {
    assert_each_is_shown::<Condition>(include_str!("conditions.rs"));
}

#[test]
fn has_an_item_a_charged_tool_or_a_talent() {
    assert_eq!(asking("@.j.", r#"Has("jewel")"#, "").counts("lll"), "011");
    assert_eq!(
        asking("@.", r#"Has("head for heights")"#, r#"talents: ["head for heights"]"#).counts("."),
        "1"
    );
    assert_eq!(asking("@.", r#"Has("head for heights")"#, "").counts("."), "0");
    let mut thrower = asking("@..1", r#"Has("pebble")"#, r#"kit: ["pebble"]"#);
    while thrower.view().thief.tools[0].charges > 0 {
        assert_eq!(thrower.counts("."), "1");
        thrower.throw('1');
    }
    assert_eq!(thrower.counts("."), "0");
}

#[test]
fn at_least_reads_a_counter() {
    assert_eq!(asking("@.", r#"AtLeast("turns", 3)"#, "").counts("...."), "0011");
}

#[test]
fn in_finds_the_thief_or_a_monster() {
    assert_eq!(asking("@1.", r#"In("thief", "hall")"#, r#"places: { "hall": [$1] }"#).counts(".ll"), "010");
    for name in ["ned", "guard", "anyone"] {
        assert_eq!(asking("@#1.2.3", &format!(r#"In({name:?}, "hall")"#), WALKER).counts("...."), "0100");
    }
}

#[test]
fn not_turns_one_round() {
    assert_eq!(asking("@.j", r#"Not(Has("jewel"))"#, "").counts("ll"), "10");
}

#[test]
fn any_needs_one_where_given_needs_all() {
    assert_eq!(asking("@.uj", r#"Any([Has("jewel"), Has("goblet")])"#, "").counts("lll"), "011");
    assert_eq!(asking("@.uj", r#"Has("jewel"), Has("goblet")"#, "").counts("lll"), "001");
}

#[test]
fn near_needs_a_clear_line() {
    let ned = r#"monsters: [(kind: "guard", name: "ned", at: $1, facing: East)]"#;
    assert_eq!(asking("@....1", r#"Near("ned", 3)"#, ned).counts("llh"), "010");
    assert_eq!(asking("@...#1", r#"Near("ned", 3)"#, ned).counts("lll"), "000");
}

#[test]
fn calm_ends_with_a_noise() {
    let mut scene = asking(
        "@.2..1",
        r#"Calm("guard")"#,
        r#"kit: ["pebble"], monsters: [(kind: "guard", at: $1, facing: East)]"#,
    );
    assert_eq!(scene.counts("."), "1");
    assert_eq!(scene.throw('2').counts("."), "0");
}

#[test]
fn weighed_by_the_thief_a_walker_or_a_crate_but_not_a_flier() {
    let (plate, weighed) = (r#"places: { "hall": [$2] }"#, r#"Weighed("hall")"#);
    assert_eq!(asking("@2.", weighed, plate).counts(".ll"), "010");
    assert_eq!(asking("@#1.2.3", weighed, WALKER).counts("...."), "0100");
    assert_eq!(asking("@#1.2.3", weighed, &WALKER.replace("guard", "bat")).counts("...."), "0000");
    assert_eq!(asking("@X2", weighed, plate).act(Action::Haul(Dir::East)).counts("h."), "11");
}

#[test]
fn burning_follows_the_flame() {
    assert_eq!(asking("@i", r#"Burning("altar")"#, r#"places: { "altar": [(1, 0)] }"#).counts(".ll"), "101");
}

#[test]
fn done_asks_about_any_goal() {
    assert_eq!(asking("@.", "Done(Within(2))", "").counts("..."), "110");
    assert_eq!(asking("/@", "Done(PullLever)", "").counts(".h"), "01");
}

#[test]
fn gold_is_what_he_has() {
    assert_eq!(asking("@.j", "Gold(1)", "").counts("ll"), "01");
}

#[test]
fn tonight_knows_the_thief() {
    assert_eq!(asking("@.", r#"Tonight("mummer")"#, r#"thief: "mummer""#).counts("."), "1");
    assert_eq!(asking("@.", r#"Tonight("mummer")"#, r#"thief: "gloamer""#).counts("."), "0");
}

#[test]
fn all_needs_each_of_several() {
    let both = r#"All([Has("jewel"), Not(AtLeast("turns", 4))])"#;
    assert_eq!(asking("@.j..", both, "").counts("llll"), "0110");
}

#[test]
fn tonight_names_the_difficulty() {
    let counts = ["normal", "hard"].map(|level| asking("@.", &format!("Tonight({level:?})"), "").counts("."));
    assert_eq!(counts, ["1", "0"]);
}

#[test]
fn hunting_begins_when_he_is_caught_and_not_at_a_glimpse() {
    let guard = r#"monsters: [(kind: "guard", at: $1, facing: West)]"#;
    assert_eq!(asking("*@...1", r#"Hunting("guard")"#, guard).counts("..."), "011");
}

#[test]
fn a_condition_is_first_looked_at_after_the_start_has_set_the_floor_up() {
    let triggers = r#"triggers: [
        (when: Start, then: [Set("ready", 1)]),
        (when: If(Not(AtLeast("ready", 1))), then: [Say("Too soon.")]),
        (when: If(AtLeast("ready", 1)), then: [Say("Ready.")])]"#;
    assert_eq!(scene("@.", triggers).told(), ["Ready."]);
}
