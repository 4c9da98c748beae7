use duskwalk::content::{Content, playability, sealing_triggers};

use crate::picture;
use crate::support::{folder, run};

fn findings(rows: &str, fields: &str) -> Vec<String> {
    let findings = playability(&picture(rows, fields), &Content::shipped());
    findings.iter().map(|finding| format!("{}: {}", finding.severity, finding.message)).collect()
}

#[test]
fn the_thief_gets_out_by_each_way_that_the_rules_allow() {
    for (picture, fields) in [
        ("@+To(>", ""),
        ("@# .>", ""),
        ("k@L>", ""),
        ("c@L>", ""),
        ("K.L@kV>", ""),
        ("/@G>", ""),
        ("/.+@vG>", ""),
        ("@=>", ""),
        ("@vv>", ""),
        ("@v# vvv #v>", ""),
        ("@)>", ""),
        ("@vvvv>", r#"talents: ["long stride"]"#),
        ("@A.> ..v.", r#"legend: {'A': "strongbox"}, objective: [Take("strongbox")]"#),
        ("@L.L>", r#"kit: ["lockpick"]"#),
        ("@.L>", r#"items: [(kind: "lockpick", at: (1, 0))]"#),
        ("@vvvvv>", r#"kit: ["grapnel"]"#),
        ("k.|@L>", r#"kit: ["fishing line"]"#),
        ("..@L>", r#"monsters: [(kind: "statue", at: (1, 0), holds: ["brass key"])]"#),
        ("$j@/ ..>.", r#"objective: [Take("jewel"), Steal(60), PullLever]"#),
    ] {
        assert_eq!(findings(picture, fields), [""; 0], "{picture} {fields}");
    }
}

#[test]
fn the_exit_is_out_of_reach_where_the_rules_bar_the_way() {
    for (picture, fields) in [
        ("@#>", ""),
        ("@# #>", ""),
        ("@X X>", ""),
        ("@L>", ""),
        ("k@V>", ""),
        ("@G/ #G>", ""),
        ("@==>", ""),
        ("@.# ..# ##= ##>", "kit: []"),
        ("@vvv>", ""),
        ("@*>", ""),
        ("@S>", ""),
        ("@L.L.L>", r#"kit: ["lockpick"]"#),
        ("@v>", "perks: [NoDash]"),
        ("@L.L>", r#"kit: ["lockpick"], par: 9"#),
        ("@#>", r#"kit: ["grapnel"]"#),
        ("@vvvvvvvvv>", r#"kit: ["grapnel"]"#),
    ] {
        let found = findings(picture, fields);
        assert!(
            found.len() == 1 && found[0].starts_with("error: the exit at"),
            "{picture} {fields}: {found:?}"
        );
    }
}

#[test]
fn what_cannot_be_had_is_named() {
    for (picture, fields, expected) in [
        ("..", "", &["error: the map has no start", "error: the map has no exit"][..]),
        (">@Lk", "", &["error: the brass key at (3, 0) cannot be reached"]),
        (">@L.c", "", &["error: the brass key that the captain at (4, 0) holds cannot be reached"]),
        (
            ">@#k$",
            "",
            &[
                "warning: the brass key at (3, 0) cannot be reached",
                "warning: the coins at (4, 0) cannot be reached",
            ],
        ),
        (
            "@>",
            r#"objective: [Take("jewel")]"#,
            &["error: the objective is to take the jewel, which is not on the map"],
        ),
        (
            "jj@>",
            r#"objective: [Take("jewel"), Take("jewel"), Take("jewel")]"#,
            &["error: the objective is to take the jewel 3 times, but there are only 2 within reach"],
        ),
        (
            "@Av>",
            r#"legend: {'A': "strongbox"}, objective: [Take("strongbox")]"#,
            &["error: the objective is to take the strongbox, but it is too heavy for the leap to the exit"],
        ),
        (
            "$@>",
            "objective: [Steal(11)]",
            &["error: the objective is to steal 11, but only 10 can be reached"],
        ),
        (
            "/#@>",
            "objective: [PullLever]",
            &["error: the objective is to pull a lever, but none can be reached"],
        ),
    ] {
        assert_eq!(findings(picture, fields), expected, "{picture}");
    }
}

#[test]
fn a_patrol_must_suit_its_walker() {
    for (kind, between, expected) in [
        ("guard", '+', None),
        ("guard", 'L', Some("error: the guard has no way from (2, 0) to (4, 0)")),
        ("guard", 'T', Some("error: the guard has no way from (2, 0) to (4, 0)")),
        ("guard", '*', Some("error: the guard has no way from (2, 0) to (4, 0)")),
        ("hound", 'T', None),
        ("hound", '+', Some("error: the hound has no way from (2, 0) to (4, 0)")),
        ("bat", 'v', None),
        ("statue", '.', Some("error: the statue never leaves its cell, so it cannot patrol")),
    ] {
        let monsters = format!(r#"monsters: [(kind: "{kind}", at: (2, 0), patrol: [(2, 0), (4, 0)])]"#);
        assert_eq!(
            findings(&format!(">@.{between}."), &monsters),
            Vec::from_iter(expected),
            "{kind} {between}"
        );
    }
    let into_wall = findings(">@.#", r#"monsters: [(kind: "guard", at: (2, 0), patrol: [(3, 0)])]"#);
    assert_eq!(into_wall, ["error: the guard cannot patrol to (3, 0), which is in the wall"]);
}

#[test]
fn a_trigger_that_can_shut_the_thief_in_is_a_warning() {
    let sealing = |rows, triggers: &str| {
        let places = r#""gate": [(3, 0)], "plate": [(2, 0)], "cell": [(4, 0)], "winch": [(5, 0)]"#;
        let map = picture(rows, &format!("places: {{ {places} }}, triggers: [{triggers}]"));
        sealing_triggers(&map, &Content::shipped()).len()
    };
    let (shut, open) = (r#"then: [Terrain("gate", "wall")]"#, r#"then: [Terrain("gate", "floor")]"#);
    let trap = format!(r#"(when: Enter("cell"), {shut})"#);
    let plate = format!(r#"(when: If(Weighed("plate")), {open}), (when: If(Not(Weighed("plate"))), {shut})"#);
    assert_eq!(sealing(">@...O", &trap), 1);
    assert_eq!(sealing(">@...O", &format!("(when: Turn(30), {shut})")), 1);
    assert_eq!(sealing(">@.#.O", &plate), 1);
    assert_eq!(sealing(">@.#.O ...### ...###", &plate), 1, "he is tried outside first");

    assert_eq!(sealing(">@...O ..=...", &trap), 0, "a window leads round");
    assert_eq!(sealing(">@...O", &format!(r#"{trap}, (when: Use("winch"), {open})"#)), 0);
    assert_eq!(sealing(">@...O", &format!(r#"(when: Enter("plate"), {shut})"#)), 0, "he is outside");
    assert_eq!(sealing(">@...O", &format!(r#"(when: Turn(30), foretold: "it shuts", {shut})"#)), 0);
}

#[test]
fn a_map_is_judged_with_its_own_thiefs_kit() {
    let thief = r#"[(id: "roper", kit: ["grapnel"])]"#;
    let status = |fields: &str| {
        let map = format!(r#"(rows: ["@.vvvvv.>"], thief: "roper", {fields})"#);
        let top = folder(&[("mod/thieves/own.ron", thief), ("mod/maps/own.ron", &map)]);
        run(top.path(), "check mod").0
    };
    assert_eq!([status(""), status("kit: []")], [0, 1]);
}
