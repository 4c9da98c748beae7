//! What `check` says of triggers, goals, campaigns and idle definitions.

use duskwalk::check::{Checker, review, room_fault};
use duskwalk::content::{Content, Data, Source};

use crate::support::folder;

/// Rows are written side by side. "plate" is the second cell and "gate" the third.
fn told(rows: &str, fields: &str) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    let text = format!(
        r#"(rows: {rows:?}, places: {{ "plate": [(1, 0)], "gate": [(2, 0)], "far": [(3, 0)] }}, {fields})"#
    );
    review(&Source::new("map.ron", &text), &Content::shipped()).1.to_string()
}

fn told_of_mod(files: &[(&str, &str)]) -> String {
    let (top, mut checker) = (folder(files), Checker::new(Data::default()));
    Checker::files(top.path())
        .unwrap()
        .iter()
        .map(|file| checker.check(file).diagnostics.to_string())
        .collect()
}

#[track_caller]
fn assert_says(told: &str, words: &[&str]) {
    assert!(words.iter().all(|words| told.contains(words)), "{words:?} are not all in: {told}");
}

#[test]
fn a_misspelt_name_is_marked_and_the_nearest_is_given() {
    let rest = r#"(when: Start, then: [Add("alarms", 1)])], monsters: [(kind: "guard", name: "sergeant", at: (4, 0), facing: East)]"#;
    for (trigger, word, meant) in [
        (r#"when: Enter("plaet"), then: []"#, "plaet", "plate"),
        (r#"when: Start, then: [Terrain("gaet", "floor")]"#, "gaet", "gate"),
        (r#"when: Start, then: [Terrain("gate", "flor")]"#, "flor", "floor"),
        (r#"when: Down("sargeant"), then: []"#, "sargeant", "sergeant"),
        (r#"when: Start, then: [Patrol("sargeant", [])]"#, "sargeant", "sergeant"),
        (r#"when: Start, given: [Not(Any([AtLeast("alrams", 1)]))], then: []"#, "alrams", "alarms"),
        (r#"when: Take("jewl"), then: []"#, "jewl", "jewel"),
        (r#"when: Start, then: [Spawn((kind: "hund", at: (3, 0)))]"#, "hund", "hound"),
    ] {
        let told = told("@>...", &format!("triggers: [\n({trigger}), {rest}"));
        let place = format!("map.ron:2:{}: error", trigger.find(word).unwrap() + 1);
        assert_says(&told, &[&place, &format!("did you mean \"{meant}\"?")]);
    }
    assert_says(&told("@>..", r#"objective: [Reach("plaet")]"#), &["did you mean \"plate\"?"]);
    assert_says(
        &told("@>..", r#"bonus: [(goal: Count("bells", 1, "ring"))]"#),
        &["nothing adds to the counter \"bells\""],
    );
    assert_says(&told("@>..", r#"objective: [Escort("maud")]"#), &["no monster has the name \"maud\""]);
}

#[test]
fn a_slip_of_the_brackets_is_shown_the_right_form() {
    assert_says(&told("@>..", "bonus: [Unseen]"), &["(goal: Unseen, gold: 50)"]);
    let spawn = r#"triggers: [(when: Start, then: [Spawn(kind: "guard", at: (3, 0))])]"#;
    assert_says(&told("@>..", spawn), &["need parentheses of their own", "((kind: …))"]);
}

#[test]
fn a_trigger_that_can_never_fire_is_a_warning_with_the_reason() {
    for (trigger, why) in [
        (r#"when: Enter("far")"#, "the thief cannot get to \"far\""),
        (r#"when: If(In("thief", "far"))"#, "the thief cannot get to \"far\""),
        (r#"when: Take("goblet")"#, "there is no goblet on the map"),
        (r#"when: Start, given: [Has("jewel")]"#, "the thief cannot get to the jewel"),
        (r#"when: Down("hound")"#, "no monster on the map answers to \"hound\""),
        ("when: Alarm", "there is nobody to raise an alarm"),
        ("when: Bell", "this map has no bell"),
        ("when: Start, given: [Gold(1), Not(Gold(1))]", "its conditions rule each other out"),
    ] {
        let told = told("@>#j", &format!("bell: 0, triggers: [({trigger}, then: [])]"));
        assert_says(&told, &[&format!("warning: this trigger can never fire: {why}")]);
    }
    let given_first = r#"triggers: [(when: Take("goblet"), given: [Any([Has("jewel"), Has("pebble")])], then: []),
        (when: Down("ned"), then: []), (when: Turn(5), then: [Give("goblet"), Spawn((kind: "guard", name: "ned", at: (3, 0)))])]"#;
    assert_eq!(told("@>..", given_first), "");
}

#[test]
fn an_exit_that_only_a_trigger_opens_is_sound_if_that_trigger_can_fire() {
    let opened_by =
        |rows, when| told(rows, &format!(r#"triggers: [(when: {when}, then: [Terrain("gate", "floor")])]"#));
    assert_eq!(opened_by("@.#.>", r#"Enter("plate")"#), "");
    assert_eq!(opened_by("@j#.>", r#"Take("jewel")"#), "");
    for when in [r#"Enter("far")"#, r#"Take("jewel")"#, r#"Turn(5), given: [Has("jewel")]"#] {
        let words = [
            "error: the exit at (4, 0) cannot be reached",
            "the trigger that changes \"gate\" can never fire",
        ];
        assert_says(&opened_by("@.#j>", when), &words);
    }
    for then in ["Win", r#"Terrain("far", "stair")"#] {
        assert_eq!(told("@...", &format!(r#"triggers: [(when: Enter("plate"), then: [{then}])]"#)), "");
        assert_says(
            &told("@.#.", &format!(r#"triggers: [(when: Enter("far"), then: [{then}])]"#)),
            &["has no exit"],
        );
    }
}

#[test]
fn a_consequence_that_cannot_happen_is_an_error() {
    for (then, words) in [
        (r#"Spawn((kind: "guard", at: (9, 9)))"#, "(9, 9) is off the map"),
        (r#"Spawn((kind: "guard", at: (2, 0)))"#, "cannot be in the wall"),
        (r#"Patrol("guard", [(2, 0)])"#, "no patrol can stop in the wall at (2, 0)"),
        (r#"Change("far", "guard", "torch")"#, "Change turns"),
        (r#"Change("far", "guard", "bat")"#, "of the same gait"),
    ] {
        assert_says(&told("@>#g", &format!("triggers: [(when: Start, then: [{then}])]")), &["error", words]);
    }
}

#[test]
fn a_goal_that_cannot_be_met_is_an_error_and_such_a_bonus_a_warning() {
    let maud = r#"monsters: [(kind: "prisoner", name: "maud", at: (7, 0))]"#;
    for (rows, goal, why) in [
        ("@>#.....", r#"Reach("far")"#, "cannot be reached"),
        ("@>#.....", r#"Escort("maud")"#, "who cannot be reached"),
        ("@>...=..", r#"Escort("maud")"#, "who has no way to walk to the exit"),
        ("@>......", r#"Escort("guest")"#, "who is not on the map"),
    ] {
        assert_says(&told(rows, &format!("objective: [{goal}], {maud}")), &["error: the objective", why]);
        assert_says(&told(rows, &format!("bonus: [(goal: {goal})], {maud}")), &["warning: this bonus", why]);
    }
    assert_eq!(told("@>k..L..", &format!(r#"objective: [Escort("maud")], {maud}"#)), "");
}

#[test]
fn a_campaigns_mistakes_are_named() {
    let first = r#"(id: "first", map: "yard""#;
    for (fields, words) in [
        (format!(r#"stages: [{first}), (id: "lost", map: "yard")]"#), "the stage \"lost\" cannot be reached"),
        (
            format!(r#"stages: [{first}, next: ["secnd"]), (id: "second", map: "yard")]"#),
            "did you mean \"second\"?",
        ),
        (format!(r#"stages: [{first}, next: ["first"])]"#), "leads back to itself"),
        (format!("stages: [{first}), {first})]"), "two stages are called \"first\""),
        (format!(r#"stages: [{first}, floor: "The Cellars")]"#), "either a `map` or a `floor`"),
        (format!(r#"stages: [{first})], thief: "burgler""#), "did you mean \"burglar\"?"),
        (
            format!(r#"stages: [{first})], endings: [(given: [AtLeast("sins", 1)], text: "")]"#),
            "nothing adds to the counter",
        ),
        (r#"stages: [(id: "first", map: "yrad")]"#.to_owned(), "did you mean \"yard\"?"),
        (r#"stages: [(id: "first", floor: "The Celars")]"#.to_owned(), "did you mean \"The Cellars\"?"),
        ("stages: []".to_owned(), "from 1 to 99 stages"),
    ] {
        let files =
            [("campaigns/tale.ron", &*format!("Campaign({fields})")), ("maps/yard.ron", "(rows: [\"@>\"])")];
        assert_says(&told_of_mod(&files), &["tale.ron:1:", "error", words]);
    }
}

#[test]
fn a_mistake_in_a_campaigns_map_is_told_once_and_a_stray_campaign_is_known() {
    let tale = r#"Campaign(stages: [(id: "first", map: "yard")])"#;
    let told = told_of_mod(&[("campaigns/tale.ron", tale), ("maps/yard.ron", "(rows: [\"@#>\"])")]);
    assert_eq!(told.matches("cannot be reached").count(), 1, "{told}");
    let told =
        told_of_mod(&[("campaign/tale.ron", tale), ("maps/yard.ron", "(rows: [\"@>\"])"), ("mod.ron", "()")]);
    assert_says(&told, &["lie directly in the mod's folder `campaigns`"]);
    assert!(!told.contains("error"), "{told}");
}

#[test]
fn a_definition_that_nothing_can_use_is_a_warning() {
    for (path, definition, user, usage) in [
        (
            "monsters/a.ron",
            r#"id: "it", like: "guard""#,
            "maps/a.ron",
            r#"(rows: ["@>#i"], legend: { 'i': "it" })"#,
        ),
        ("tools/a.ron", r#"id: "it", like: "pebble", price: 0"#, "rules.ron", r#"(kit: ["it"])"#),
        (
            "items/a.ron",
            r#"id: "it", like: "coins""#,
            "maps/a.ron",
            r#"(rows: ["@>"], triggers: [(when: Start, then: [Give("it")])])"#,
        ),
        (
            "rooms/a.ron",
            r#"id: "it", rows: [".."]"#,
            "floors/b.ron",
            r#"[(name: "The Cellars", like: "The Cellars", more: (rooms: ["it"]))]"#,
        ),
        (
            "floors/a.ron",
            r#"name: "it", like: "The Cellars", tags: []"#,
            "campaigns/a.ron",
            r#"(stages: [(id: "1", floor: "it")])"#,
        ),
    ] {
        let definition = format!("[({definition})]");
        assert_says(&told_of_mod(&[(path, &definition)]), &["warning: nothing uses \"it\""]);
        assert_eq!(told_of_mod(&[(path, &definition), (user, usage)]), "");
    }
}

#[test]
fn a_floor_whose_job_has_no_strongroom_is_an_error() {
    let floors = r#"[(name: "Crypt", like: "The Cellars", jobs: ["the seal"], strongrooms: [])]"#;
    assert_says(&told_of_mod(&[("floors/a.ron", floors)]), &["error", "no strongroom for its job"]);
}

#[test]
fn what_does_nothing_or_not_what_it_says_is_a_warning_with_the_cause() {
    let trigger = |written: &str| told("@..>", &format!("triggers: [({written})]"));
    assert_says(
        &trigger(r#"when: Start, then: [Set("allert", 2)]"#),
        &["warning: nothing reads", "\"alert\"?"],
    );
    assert_says(
        &trigger(r#"when: Every(9), then: [Say("Tick.")]"#),
        &["warning", "only once", "repeat: true"],
    );
    assert_eq!(
        trigger(r#"when: Every(9), given: [Not(AtLeast("n", 1))], then: [Add("n", 1), Add("alert", 1)]"#),
        ""
    );

    let told = told_of_mod(&[
        ("maps/a.ron", r#"(rows: ["@>"])"#),
        ("campaigns/c.ron", r#"(stages: [(id: "a", map: "a", rough: true, fence: true)])"#),
        ("jobs/j.ron", r#"[(id: "goblet", target: "goblet", objective: [Take("goblet")])]"#),
    ]);
    assert_says(&told, &["`rough` does nothing here", "no fence waits here", "nothing uses \"goblet\""]);
}

#[test]
fn advice_on_a_stray_file_names_the_folder_that_would_read_it() {
    let told = told_of_mod(&[("lights/old/a.ron", r#"[(id: "torch", like: "torch", about: "Dim.")]"#)]);
    assert_says(&told, &["lie directly in the mod's folder `lights`"]);
    assert!(!told.contains("error"), "{told}");
}

#[test]
fn advice_on_a_value_can_be_followed_as_it_is_written() {
    assert_says(&told("@..>", r#"bonus: [Take("jewel")]"#), &["(goal: Take(…), gold: 50)"]);
    assert_says(&told("@.x>", r#"legend: { "x": "table" }"#), &["goes in single quotes"]);
    assert_says(&told("@..>", "bonus: [Unseen]"), &["(goal: Unseen, gold: 50)"]);
    for route in [r#""far""#, r#"["far"]"#] {
        let trigger = format!(r#"triggers: [(when: Start, then: [Patrol("guard", {route})])]"#);
        assert_says(&told("@..>", &trigger), &["Patrol takes cells and not places"]);
    }
    let monster = r#"[(id: "it", like: "guard", more: (senses: [Hearing(3)]))]"#;
    assert_says(&told_of_mod(&[("monsters/a.ron", monster)]), &["write `keen: 3`"]);
}

#[test]
fn one_mistake_does_not_bring_false_ones() {
    let fields =
        r#"monsters: [(kind: "gaurd", name: "ned", at: (2, 0))], triggers: [(when: Down("ned"), then: [])]"#;
    let told = told("@..>", fields);
    assert!(told.contains("gaurd") && !told.contains("no monster has the name"), "{told}");

    let map = r#"(rows: ["@>#i"], legend: { 'i': "it" }, kit: ["pebbel"])"#;
    let told = told_of_mod(&[("monsters/a.ron", r#"[(id: "it", like: "guard")]"#), ("maps/a.ron", map)]);
    assert!(told.contains("pebbel") && !told.contains("nothing uses"), "{told}");
}

#[test]
fn a_room_whose_goal_cannot_be_had_is_an_error() {
    let told = |rows: &str, fields: &str| {
        let rows: Vec<_> = rows.split(' ').collect();
        told_of_mod(&[(
            "rooms/own.ron",
            &format!(r#"[(id: "own", tags: ["lower"], rows: {rows:?}, {fields})]"#),
        )])
    };
    assert_says(&told("#### #A.# #||# #..# #@##", ""), &["error", "(1, 1) cannot be reached"]);
    assert_says(&told("#### #A.# #V## #..# #@##", ""), &["error", "needs the iron key"]);
    let keyed = r#"monsters: [(kind: "guard", at: (2, 3), holds: ["iron key"])]"#;
    assert_eq!(told("#### #A.# #V## #..# #@##", keyed), "");
    assert_eq!(told("#@## #..# #A.# ####", ""), "");
    let trap =
        r#"places: { "door": [(1, 2)] }, triggers: [(when: Turn(9), then: [Terrain("door", "wall")])]"#;
    assert_says(&told("#### #A.# #.## #..# #@##", trap), &["warning", "can seal the thief in"]);
}

#[test]
fn every_shipped_room_is_sound_by_itself() {
    let content = Content::shipped();
    let faults = content.rooms.iter().filter_map(|(_, room)| Some((&room.id, room_fault(room, &content)?)));
    assert_eq!(Vec::from_iter(faults), []);
}
