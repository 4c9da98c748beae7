//! `like`, the order in which mods lie, and what is said when they clash.

use duskwalk::content::{Content, Data, Difficulty, Habit, Layer, MonsterDef, Num, Seed};
use duskwalk::game::generate;

use crate::scripted::modded;
use crate::support::{folder, run};

fn monster<'a>(content: &'a Content, id: &str) -> &'a MonsterDef {
    &content.monsters[content.monsters.named(id).unwrap()]
}

/// The mods `a` and `b` among these files, with `b` on top, and what is said of them.
fn stacked(files: &[(&str, &str)]) -> (Content, String) {
    let top = folder(files);
    let (content, told) =
        Data::of(["a", "b"].map(|name| Layer::open(&top.path().join(name))).into()).check(None);
    assert!(!told.has_errors(), "{told}");
    (content.unwrap(), told.to_string())
}

#[test]
fn like_takes_what_is_left_out_and_a_glyph_only_for_a_replacement() {
    let content = modded(&[(
        "monsters/mine.ron",
        r##"[(id: "cadet", like: "sergeant", look: (colour: "#010203")),
            (id: "sergeant", like: "guard", glyph: 'Z', habits: [Strikes(2)]),
            (id: "porter", like: "porter", holds: [], more: (habits: [Noiseless]))]"##,
    )]);
    let shipped = Content::shipped();
    let [cadet, sergeant, guard, porter] =
        ["cadet", "sergeant", "guard", "porter"].map(|id| monster(&content, id));
    assert_eq!((&sergeant.senses, &sergeant.habits), (&guard.senses, &vec![Habit::Strikes(Num::clamped(2))]));
    assert_eq!((cadet.glyph, cadet.look.symbol, &cadet.habits), (None, guard.look.symbol, &sergeant.habits));
    assert_ne!(cadet.look.colour, guard.look.colour);
    let mut expected = MonsterDef { holds: Vec::new(), ..monster(&shipped, "porter").clone() };
    expected.habits.push(Habit::Noiseless);
    assert_eq!((porter, guard), (&expected, monster(&shipped, "guard")));
}

#[test]
fn a_mistake_in_like_is_told_where_it_is_written() {
    for (definitions, words) in [
        (r#"(id: "imp", like: "gaurd")"#, "did you mean \"guard\"?"),
        (r#"(id: "imp", like: "guard", habits: [Strikes(0)])"#, "imp.ron:1:46"),
        (r#"(id: "imp", like: "guard", more: (habbits: []))"#, "did you mean `habits`?"),
        (r#"(id: "imp", like: "elf"), (id: "elf", like: "imp")"#, "leads round in a circle"),
    ] {
        let (status, _, told) =
            run(folder(&[("monsters/imp.ron", &format!("[{definitions}]"))]).path(), "check .");
        assert!(status == 1 && told.contains(words), "{told}");
    }
}

#[test]
fn one_rule_is_changed_alone() {
    let content = modded(&[("rules.ron", "(dash_cells: 5, difficulties: (hard: (health: 1)))")]);
    let mut expected = Content::shipped().rules.clone();
    (expected.dash_cells, expected.difficulties.hard.health) = (Num::clamped(5), Num::clamped(1));
    assert_eq!(content.rules, expected);
}

#[test]
fn a_few_lines_put_a_monster_a_room_and_a_floor_into_the_night() {
    let content = modded(&[
        ("monsters/mine.ron", r#"[(id: "beadle", like: "guard")]"#),
        (
            "rooms/mine.ron",
            r#"[(id: "pond", tags: ["garden"], weight: 1000, rows: ["NNN", "NNN"], legend: { 'N': "ice" })]"#,
        ),
        (
            "floors/mine.ron",
            r#"[(name: "The Outer Garden", like: "The Outer Garden", size: (44, 22), rooms: ["garden"],
                 layout: Scattered(spacing: (9, 6), margin: (0, 0), rooms_percent: 100, trail_width: 1, winding: 6),
                 more: (watch: [(kind: "beadle", weight: 1000)])),
                (name: "The Orchard", like: "The Outer Garden")]"#,
        ),
    ]);
    let firsts: Vec<_> = (1..=12).map(|seed| generate(&content, Seed(seed), 1, Difficulty::Normal)).collect();
    let (beadle, ice) = (content.monsters.named("beadle"), content.terrain.named("ice"));
    assert!(firsts.iter().any(|floor| floor.monsters.iter().any(|monster| Some(monster.kind) == beadle)));
    assert!(firsts.iter().any(|floor| floor.terrain.iter().any(|(_, &kind)| Some(kind) == ice)));
    assert!(firsts.iter().any(|floor| floor.name.as_str() == "The Orchard"));
}

#[test]
fn two_mods_that_change_different_things_both_count_and_do_not_clash() {
    let (content, told) = stacked(&[
        (
            "a/monsters/mine.ron",
            r#"[(id: "guard", like: "guard", holds: ["jewel"], more: (habits: [Noiseless]))]"#,
        ),
        ("a/rules.ron", "(dash_cells: 5, difficulties: (hard: (health: 1)))"),
        (
            "b/monsters/mine.ron",
            r#"[(id: "guard", like: "guard", about: "Big.", more: (habits: [Armoured]))]"#,
        ),
        ("b/rules.ron", "(dash_cells: 5, difficulties: (easy: (health: 9)))"),
    ]);
    let (guard, levels) = (monster(&content, "guard"), &content.rules.difficulties);
    assert!(guard.holds.len() == 1 && guard.about.as_str() == "Big.");
    assert!(guard.has(&Habit::Noiseless) && guard.has(&Habit::Armoured));
    assert_eq!((levels.hard.health.get(), levels.easy.health.get(), told.as_str()), (1, 9, ""));
}

#[test]
fn a_clash_is_reported_by_name_unless_one_mod_needs_the_other() {
    let whole = r##"[(id: "imp", look: (symbol: 'i', colour: "#ffffff"), senses: [], about: "$")]"##;
    for (path, text, words) in [
        ("monsters/mine.ron", whole, "\"imp\" is also defined in"),
        (
            "monsters/mine.ron",
            r#"[(id: "guard", like: "guard", about: "$")]"#,
            "both set `about` of \"guard\"",
        ),
        (
            "floors/mine.ron",
            r#"[(name: "The Cellars", like: "The Outer Garden", monsters: $)]"#,
            "both replace \"the cellars\"",
        ),
        (
            "rules.ron",
            "(dash_cells: $)",
            "\"a\" and \"b\" both set `dash_cells` of the rules, and \"b\" wins",
        ),
        ("maps/loft.ron", r#"(name: "$", rows: ["@>"])"#, "both replace maps/loft.ron"),
        ("contracts/fence.ron", "[(id: \"bet\", goal: Unseen, gold: $)]", "\"bet\" is also defined in"),
    ] {
        let (lower, upper) = (text.replace('$', "4"), text.replace('$', "5"));
        let (a, b) = (format!("a/{path}"), format!("b/{path}"));
        let told = stacked(&[(&a, &lower), (&b, &upper)]).1;
        assert!(told.contains(words), "{words} is not in: {told}");
        let told = stacked(&[(&a, &lower), (&b, &upper), ("b/mod.ron", "(needs: [\"a\"])")]).1;
        assert_eq!(told, "");
    }
    let told = stacked(&[
        ("a/monsters/a.ron", r#"[(id: "hound", like: "hound", more: (habits: [Noiseless]))]"#),
        ("b/monsters/b.ron", r#"[(id: "hound", like: "guard")]"#),
    ]);
    assert!(told.1.contains("\"a\" changes \"hound\", which \"b\" replaces"), "{}", told.1);
}

#[test]
fn a_later_data_wins_before_or_after_the_command_and_over_the_installed() {
    let named = |name| format!(r#"Map(name: "{name}", rows: ["@>"])"#);
    let top = folder(&[
        ("a/campaigns/tale.ron", r#"(stages: [(id: "only", map: "loft")])"#),
        ("a/maps/loft.ron", &named("Of A")),
        ("b/maps/loft.ron", &named("Of B")),
    ]);
    let generate = "generate --seed 1 --floor 1 --campaign tale";
    let assert_wins =
        |arguments: String, name| assert!(run(top.path(), &arguments).1.contains(name), "{arguments}");
    assert_wins(format!("--data a {generate} --data b"), "Of B");
    assert_wins(format!("--data b --data a {generate}"), "Of A");
    assert_eq!(run(top.path(), "mods pack b b.zip").0 + run(top.path(), "mods add a").0, 0);
    assert_wins(generate.to_owned(), "Of A");
    assert_wins(format!("{generate} --data b.zip"), "Of B");
}
