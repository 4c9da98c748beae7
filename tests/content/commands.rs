//! `check` and `export`, as a script sees them.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::definitions::{folder, monster};
use crate::support::run;

#[test]
fn an_export_passes_the_check_and_overwrites_nothing() {
    let top = folder(&[("mod/maps/gatehouse.ron", "(rows: [\"@>\"])")]);
    assert!(run(top.path(), "export mod").1.contains("kept 1 already there"));
    assert_eq!(fs::read_to_string(top.path().join("mod/maps/gatehouse.ron")).unwrap(), "(rows: [\"@>\"])");
    let (status, summary, told) = run(top.path(), "check mod");
    assert_eq!((status, told.as_str()), (0, "note: mod replaces maps/gatehouse.ron.\n"), "{summary}");
}

#[test]
fn each_file_of_a_mod_is_checked_as_what_it_is() {
    let top = folder(&[
        ("mod/maps/a.ron", "(rows: [\"@#>\"])"),
        ("mod/monsters/a.ron", &monster("imp", "habits: [Shouts(99)]")),
        ("mod/monsters/b.ron.txt", &monster("elf", "")),
        ("mod/rooms/a.ron", "[(id: \"nook\", rows: [\"..\", \".\"])]"),
        ("mod/scenes/a.ron", "Scene(rows: [\"..\"], angle: 900)"),
        ("mod/talents/a.ron", "[(id: \"luck\", perks: [Lucky])]"),
        ("mod/terrain/a.ron", "[(id: \"ice\")]"),
        ("mod/tools/a.ron", "[(id: \"rope\", charges: 0)]"),
        ("mod/floors.ron", "[]"),
    ]);
    let (status, out, _) = run(top.path(), "check mod --json");
    let report: Value = serde_json::from_str(&out).unwrap();
    let blamed =
        report["diagnostics"].as_array().unwrap().iter().map(|found| found["file"].as_str().unwrap());
    let blamed: BTreeSet<_> = blamed.collect();
    assert_eq!((status, blamed.len(), &report["files"]), (1, 9, &json!(9)), "{blamed:?}");
    assert!(out.contains("`angle` must be from"), "{out}");
}

#[test]
fn json_gives_each_finding_with_its_place_and_warnings_do_not_fail() {
    let top = folder(&[("map.ron", "(rows: [\"@>#$\"])")]);
    let (status, out, err) = run(top.path(), "check map.ron --json");
    let finding = json!({"file": "map.ron", "line": 1, "column": 13, "severity": "warning", "cell": [3, 0],
        "message": "the coins at (3, 0) cannot be reached", "help": null});
    let expected = json!({"files": 1, "errors": 0, "warnings": 1, "diagnostics": [finding],
        "maps": [{"file": "map.ron", "stealth": null, "heatmap": null}]});
    assert_eq!((status, serde_json::from_str::<Value>(&out).unwrap(), err.as_str()), (0, expected, ""));
}

#[test]
fn the_three_verdicts_are_told_apart_and_a_proof_is_a_replay() {
    let blocked = "(rows: [\"@........>\"], monsters: [(kind: \"guard\", at: (8, 0), facing: West)])";
    let top = folder(&[("open.ron", "(rows: [\"@...>\"])"), ("blocked.ron", blocked)]);
    for (arguments, status, words) in [
        ("open.ron", 0, "found a way"),
        ("blocked.ron", 1, "none exists by moving and waiting"),
        ("blocked.ron --limit 2", 1, "gave up at the limit"),
    ] {
        let outcome = run(top.path(), &format!("check --stealth {arguments}"));
        assert!(outcome.0 == status && outcome.2.contains(words), "{outcome:?}");
    }
    fs::write(top.path().join("proof.ron"), run(top.path(), "check open.ron --stealth --heatmap").1).unwrap();
    assert_eq!(run(top.path(), "replay proof.ron --verify").0, 0);
}

#[test]
fn a_mods_usual_slips_are_named_by_their_cause() {
    let uses = |kind| format!("(rows: [\"@>..\"], monsters: [(kind: \"{kind}\", at: (3, 0), facing: East)])");
    let (cat, broken) = (monster("cat", ""), monster("cat", "gate: Flies"));
    let unnamed = cat.replace("senses: []", "senses: [Hearing(2)]");
    let cases: [(&[(&str, &str)], &str); 8] = [
        (&[("maps/a.ron", &uses("torch"))], "another sort of thing (light)"),
        (&[("maps/a.ron", &uses("cook"))], "name the mod with --data"),
        (
            &[("maps/a.ron", &uses("cat")), ("monsters/cat.ron", &broken)],
            "its definition in monsters/cat.ron",
        ),
        (&[("monsters/cat.ron", &cat), ("monsters/cat_old.ron", &cat)], "also defined in ./monsters/cat.ron"),
        (&[("monsters/pets/cat.ron", &cat)], "does not read definitions from here"),
        (&[("monsters/cat.ron", &unnamed)], "expected the name of a field"),
        (&[("maps/a.ron.txt", &uses("guard"))], "it must end in .ron"),
        (&[("floors.ron", &bare_floor("monsters: 4"))], "does nothing without a list of `watch`"),
    ];
    for (files, cause) in cases {
        let told = run(folder(files).path(), "check .").2;
        assert!(told.contains(cause), "{cause:?} is not in: {told}");
    }
}

fn bare_floor(fields: &str) -> String {
    let palette = "(ground: \"floor\", wall: \"wall\", exit: \"stair\", doors: [(\"door\", 1)])";
    let layout = "Building(halls: [2], largest_room: (10, 8))";
    format!("[(name: \"Bare\", size: (40, 20), layout: {layout}, palette: {palette}, {fields})]")
}

#[test]
fn a_narrow_hall_is_not_bypassed_by_a_row_of_doors() {
    let top = folder(&[("mod/floors.ron", &bare_floor("goals: [Take(item: \"jewel\", rooms: [])]"))]);
    for seed in 1..=10 {
        let (status, map, _) = run(top.path(), &format!("generate --seed {seed} --floor 1 --data mod"));
        assert!(status == 0 && map.contains('+') && !map.contains("+++"), "{map}");
    }
}

#[test]
fn a_map_brings_its_mod_and_a_folder_beside_the_mod_is_refused() {
    let map = "(rows: [\"@>c\"], legend: { 'c': \"cat\" })";
    let top = folder(&[("zip/mod/maps/a.ron", map), ("zip/mod/monsters/cat.ron", &monster("cat", ""))]);
    assert_eq!(run(top.path(), "fov zip/mod/maps/a.ron --from 0,0").0, 0);
    for near in ["zip", "zip/mod/maps"] {
        let (status, _, told) = run(top.path(), &format!("generate --seed 1 --floor 1 --data {near}"));
        assert!(status == 1 && told.contains("not the top of a mod"), "{told}");
    }
}

/// What `check` says of a mod with one terrain, drawn as `P`, and one map.
fn check_mechanism(terrain: &str, rows: &str, fields: &str) -> (i32, String) {
    let terrain =
        format!("[(id: \"treadle\", glyph: 'P', look: (symbol: '_', colour: \"#ffffff\"), {terrain})]");
    let map = format!("(rows: {:?}, {fields})", Vec::from_iter(rows.split(' ')));
    let top = folder(&[("mod/terrain/a.ron", &terrain), ("mod/maps/a.ron", &map)]);
    let (status, _, told) = run(top.path(), "check mod");
    (status, told)
}

#[test]
fn an_old_mod_still_loads_when_the_game_has_since_taken_one_of_its_names() {
    // The first only spoils a map, and the floors could not be built with the second.
    for (id, words) in [("plate", "replaces \"plate\""), ("lawn", "this one is \"lawn (mod)\"")] {
        let solid = format!("[(id: \"{id}\", look: (symbol: '_', colour: \"#ffffff\"), passage: Solid)]");
        let porter = r#"[(id: "porter", like: "guard")]"#;
        let top = folder(&[("mod/terrain/a.ron", &solid), ("mod/monsters/a.ron", porter)]);
        let (status, _, told) = run(top.path(), "check mod");
        assert!(status == 0 && told.contains(words) && !told.contains("porter (mod)"), "{told}");
    }
}

#[test]
fn a_trait_that_its_passage_defeats_is_named() {
    let (status, told) = check_mechanism("traits: [Lever(\"floor\")]", "@PG>", "");
    assert!(
        status == 1 && told.contains("the treadle at (1, 0) is never pulled, because its `passage`"),
        "{told}"
    );
    let (status, told) = check_mechanism("traits: [Heals(health: 1, leaves: \"floor\")]", "@P>", "");
    assert!(status == 0 && told.contains("never heals"), "{told}");
    let solid = check_mechanism("passage: Solid, traits: [Lever(\"floor\")]", "P@G>", "");
    assert_eq!(solid, (0, String::new()));
}

#[test]
fn a_lever_that_must_be_pulled_may_not_shut_the_way() {
    for (rows, fields, status) in [
        ("/@P>", "objective: [PullLever]", 1),
        ("/@PG>", "", 1),
        ("/@P>", "", 0),
        ("@P./ ##.>", "objective: [PullLever]", 0),
        ("/@P> #...", "objective: [PullLever]", 0),
        ("k@P.L> ###/##", "objective: [PullLever]", 0),
    ] {
        let (exit, told) = check_mechanism("traits: [Gate(\"wall\")]", rows, fields);
        assert_eq!((exit, told.contains("shuts the way")), (status, status == 1), "{rows}: {told}");
    }
}

#[test]
fn a_hint_may_name_only_real_commands() {
    let hinted = |text: &str| {
        let top = folder(&[("a.ron", &format!("(rows: [\"@>\"], hints: [(at: (0, 0), text: \"{text}\")])"))]);
        run(top.path(), "check a.ron").2
    };
    assert!(hinted("Press {dash} or {peek}").contains("did you mean peep?"));
    assert_eq!(hinted("{move}, { Peep }, {} and {:-)}"), "");
}

#[test]
fn a_floor_with_no_room_for_its_goal_is_an_error_and_is_still_generated_whole() {
    let floors = r#"[(name: "Ledge", size: (16, 16), rooms: ["cellar"], monsters: 0,
        layout: Scattered(spacing: (6, 20), margin: (0, 20), rooms_percent: 100, walled: true, trail_width: 5, winding: 40),
        palette: (ground: "floor", wall: "wall", exit: "stair", fill: "chasm"),
        patches: [(terrain: "bush", percent: 100, scale: 1)], lit_percent: 100, lights: [("torch", 1)],
        goals: [Rob(item: "jewel", from: "guard", rooms: [])])]"#;
    let top = folder(&[("mod/floors.ron", floors)]);
    let (status, _, told) = run(top.path(), "check mod");
    assert!(status == 1 && told.contains("no place for the guard who carries the jewel"), "{told}");
    for seed in 1..=3 {
        let floor = run(top.path(), &format!("generate --data mod --seed {seed} --floor 1")).1;
        fs::write(top.path().join("floor.ron"), floor).unwrap();
        let (status, _, told) = run(top.path(), "check floor.ron");
        assert_eq!(status, 0, "{told}");
    }
}

#[test]
fn a_picture_shows_cones_and_rounds_and_keeps_markup_as_text() {
    let map = r#"(name: "<b>R&D</b>", about: "]]><x>", rows: ["@....", "*...>"], monsters: [MONSTER])"#;
    let drawn = |monster: &str| {
        let top = crate::support::folder(&[
            ("maps/a.ron", &map.replace("MONSTER", monster)),
            ("monsters/a.ron", r#"[(id: "<i>", like: "guard", look: (symbol: '<'))]"#),
        ]);
        assert_eq!(crate::support::run(top.path(), "picture maps/a.ron --svg maps/a.ron").0, 1);
        assert_eq!(crate::support::run(top.path(), "picture maps/a.ron --svg a.PNG").0, 2);
        assert_eq!(crate::support::run(top.path(), "picture maps/a.ron --svg a.svg").0, 0);
        std::fs::read_to_string(top.path().join("a.svg")).unwrap()
    };
    let (empty, guarded) =
        (drawn(""), drawn(r#"(kind: "<i>", at: (4, 0), facing: West, patrol: [(4, 0), (3, 0)])"#));
    let has_red = |svg: &str| {
        let channel = |fill: &str, at: usize| i32::from_str_radix(&fill[at..at + 2], 16).unwrap();
        svg.split("<path fill=\"#").skip(1).any(|fill| channel(fill, 0) > 2 * channel(fill, 2))
    };
    assert!(guarded.contains(">watched at times<") && !empty.contains("watched"));
    assert!(empty.contains(">torch<") && empty.contains(">stair<") && !empty.contains(">floor<"));
    assert!(has_red(&guarded) && !has_red(&empty));
    assert!(guarded.contains("d=\"M14 2L18 2\"") && guarded.contains("&lt;b&gt;R&amp;D&lt;/b&gt;"));
    let tags =
        guarded.split('<').skip(1).map(|tag| tag.trim_start_matches('/').split([' ', '>']).next().unwrap());
    assert!(
        tags.into_iter()
            .all(|tag| ["svg", "title", "desc", "rect", "text", "g", "path", "use"].contains(&tag))
    );
}

#[test]
fn a_par_that_the_search_disproves_is_told() {
    for (fields, status, words) in [
        ("par: 2", 1, "1:7: error: this par cannot be met: the shortest way takes 3 turns"),
        ("par: 3", 0, "0 errors, 0 warnings"),
        ("par: 4", 0, "warning: this par can be beaten, in 3 turns"),
        ("par: 4, proved: true", 1, "error: this par can be beaten"),
    ] {
        let top =
            crate::support::folder(&[("a.ron", &format!(r#"({fields}, perks: [NoDash], rows: ["@..>"])"#))]);
        let (code, _, told) = crate::support::run(top.path(), "check a.ron --stealth --tricks --shortest");
        assert!(code == status && told.contains(words), "{fields}: {told}");
    }
}
