//! Straight to one's own content: `--place`, `--room`, `--twist`, `--prize` and `--stage`.

use crate::support::{folder, run};

const VAULT: &str =
    r#"[(id: "salt store", like: "lighthouse room", tags: ["outbuilding"], places: { "brine": [(1, 2)] })]"#;
const MOD: [(&str, &str); 4] = [
    ("my/rooms/a.ron", VAULT),
    ("my/rooms/b.ron", r#"[(id: "folly", tags: ["nowhere"], rows: ["..."])]"#),
    (
        "my/twists/a.ron",
        r#"[(id: "thaw", about: "Drips.", triggers: [(when: Turn(9), then: [Say("Drip.")])])]"#,
    ),
    ("my/items/a.ron", r#"[(id: "salt cellar", like: "goblet")]"#),
];

#[test]
fn a_floor_has_all_that_is_asked_for_and_says_how_to_make_it_again() {
    let top = folder(&MOD);
    let mut command = crate::support::duskwalk(top.path());
    command.current_dir(top.path()).args(["generate", "--data", "my", "--seed", "3", "--twist", "thaw"]);
    let floor = command.args(["--room", "Salt Store", "--prize", "salt cellar"]).output().unwrap();
    let text = String::from_utf8(floor.stdout).unwrap();
    for wanted in ["--room \"salt store\"", "\"brine", "Say(\"Drip.\")", "\"salt cellar\""] {
        assert!(text.contains(wanted), "{wanted}\n{text}{}", String::from_utf8_lossy(&floor.stderr));
    }
}

#[test]
fn what_cannot_be_had_is_refused_with_the_cause() {
    let top = folder(&MOD);
    for (arguments, status, words) in [
        ("generate --room folly", 1, "no floor asks for the room \"folly\""),
        ("generate --twist thow", 1, "did you mean \"thaw\""),
        ("play --place nowhere", 1, "no floor is called"),
        ("play --campaign debt --stage zero", 1, "has no stage \"zero\". It has: "),
        ("play --room folly --daily", 2, "cannot be used with"),
    ] {
        let (code, _, told) = run(top.path(), &format!("{arguments} --data my"));
        assert!(code == status && told.contains(words), "{arguments}: {told}");
    }
}

#[cfg(unix)]
#[test]
fn a_stage_starts_at_once_follows_its_files_and_leaves_no_record() {
    let map = |name: &str| format!(r#"(name: "{name}", rows: ["@>"])"#);
    let campaign = r#"(stages: [(id: "a", map: "a", next: ["b"]), (id: "b", map: "b")])"#;
    let top = folder(&[
        ("campaigns/c.ron", campaign),
        ("maps/a.ron", &map("Porch")),
        ("maps/b.ron", &map("Attic")),
    ]);
    let (saves, data) = (tempfile::tempdir().unwrap(), top.path().to_str().unwrap());
    let mut pty = crate::support::Pty::spawn(
        saves.path(),
        &["play", "--campaign", "c", "--stage", "b", "--data", data],
    );
    pty.wait_for("Attic");
    std::fs::write(top.path().join("maps/b.ron"), map("Garret")).unwrap();
    assert_eq!(pty.wait_for("Garret").send("l").wait_for("scape").send("\x03").wait_for_exit(), 0);
    assert_eq!(std::fs::read_dir(saves.path()).unwrap().count(), 0);
}

const WALLED_IN: &str = r#"[(id: "safe", tags: ["lower"], rows: ["HHHHHHH", "H.....H", "H.OOO.H", "H.OAO.H", "H.OOO.H", "H.....H", "HHHHHHH"])]"#;

#[test]
fn a_room_is_shown_on_a_floor_of_the_night_which_says_where_it_comes_up() {
    let top = folder(&[("my/rooms/a.ron", &WALLED_IN.replace("OAO", ".AO"))]);
    let (_, floor, told) = run(top.path(), "generate --data my --room safe --seed 1");
    let (_, floors) = told.trim_end().trim_end_matches('.').split_once("can come up in ").expect(&told);
    assert!(floors.split(", ").any(|name| floor.contains(&format!("name: \"{name}\""))), "{told}{floor}");
    assert!(!floors.contains("The Oil Works"), "{told}");
}

#[cfg(unix)]
#[test]
fn a_vault_that_the_checker_refuses_is_not_played_and_its_goal_is_pointed_at() {
    let top = folder(&[("rooms/a.ron", WALLED_IN)]);
    let (saves, data) = (tempfile::tempdir().unwrap(), top.path().to_str().unwrap());
    let mut pty = crate::support::Pty::spawn(saves.path(), &["play", "--room", "safe", "--data", data]);
    pty.wait_for(&format!("a.ron:1:{}: error", WALLED_IN.find('A').unwrap() + 1))
        .wait_for("middle of a wall");
}
