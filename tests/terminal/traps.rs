//! Ways in which an interface can trip a player, and this one must not.

use duskwalk::tui::{Depth, Title};

use crate::games::{STARE, Setup, USUAL};

#[test]
fn the_panel_shows_each_tools_key_which_keeps_its_meaning_when_another_runs_out() {
    let mut game = USUAL.map(r#"(rows: ["@.......>"], kit: ["pebble", "smoke bomb", "water dart"])"#);
    game.shows("t a: pebble").shows("t b: smoke bomb").shows("t c: water dart");
    let pebbles = game.view().thief.tools[0].charges as usize;
    game.press(&"t a l l Enter ".repeat(pebbles));
    game.lacks("a: pebble").shows("b: smoke bomb");
    let turns = game.turns();
    game.press("t a").lacks("Aim the").press("t b").shows("Aim the smoke bomb");
    assert_eq!(game.turns(), turns);
}

#[test]
fn the_key_that_confirms_a_fatal_move_does_not_dismiss_the_ending() {
    let mut game = USUAL.map(STARE);
    game.press("y k . Enter").press(&". ".repeat(60)).shows("You will be killed if you stay.");
    game.press("Enter Enter Enter").settle().shows("You have fallen");
    game.press("Down Up Enter").lacks("You have fallen");
}

#[test]
fn nor_does_the_key_that_commits_a_plan() {
    let mut game = Setup { settings: "(animations: false)", ..USUAL }.map(r#"(rows: ["@.>"])"#);
    game.press("P l l Enter Enter Enter").shows("You got away");
}

#[test]
fn a_long_briefing_is_paged_by_keys_that_would_move_and_can_be_read_again() {
    let text = Vec::from_iter((1..=20).map(|number| format!("Paragraph {number}."))).join("\n\n");
    let mut game = USUAL.map(&format!(r#"(rows: ["@..", "...", "..>"], briefing: "{text}")"#));
    game.shows("Paragraph 1.").shows("read on").lacks("Paragraph 20.");
    game.press("j PgDn Space").shows("Paragraph 20.").press("Enter").lacks("Paragraph");
    assert_eq!(game.turns(), 0);
    game.press("R").shows("Paragraph 1.").press("End").shows("Paragraph 20.");
}

#[test]
fn no_name_is_cut_in_the_panel_or_the_ending() {
    let files = &[
        ("monsters/long.ron", r#"[(id: "under-keeper of the royal wardrobe", like: "guard", glyph: 'Z')]"#),
        ("tools/long.ron", r#"[(id: "perfectly rounded river pebble", like: "pebble")]"#),
    ];
    let map = r#"(name: "The Almshouse of Saint Osyth", rows: ["@>......"], kit: ["perfectly rounded river pebble"],
        monsters: [(kind: "under-keeper of the royal wardrobe", at: (7, 0), facing: East)])"#;
    for depth in [Depth::TrueColour, Depth::NoColour] {
        let mut game = Setup { files, depth, ..USUAL }.map(map);
        let panel = game.resize(120, 24).text();
        for name in [
            "The Almshouse of Saint Osyth",
            "perfectly rounded river pebble",
            "under-keeper of the royal wardrobe",
        ] {
            assert!(panel.contains(name), "{name} in\n{}", game.text());
        }
        game.resize(80, 24).press("l").settle().shows("The Almshouse of Saint Osyth      1");
    }
}

#[test]
fn peeps_stops_and_footfalls_are_not_kept_in_the_log() {
    let mut game = USUAL.map(r#"(rows: ["@:...+.>"])"#);
    game.press("l").shows("That was heard").press("L").settle().press("L").settle().shows("You stop");
    let turns = game.turns();
    game.press("p p m").shows("Find the way out").lacks("You stop").lacks("heard").lacks("You peep");
    assert_eq!(game.turns(), turns + 2);
}

#[test]
fn finished_lessons_and_heists_are_ticked() {
    let files = &[
        ("maps/0-mine.ron", r#"(name: "Mine", rows: ["@>"])"#),
        ("tutorial/0-first.ron", r#"(name: "First", rows: ["@>"])"#),
    ];
    let mut game = Setup { files, ..USUAL }.title();
    for list in ["m", "t"] {
        game.press(list).lacks("✓").press("a l Esc").press(list).shows("✓").press("Esc");
    }
}

#[test]
fn save_and_leave_goes_to_the_title_however_the_game_began() {
    let mut from_the_title = Setup { files: &[("maps/0-stare.ron", STARE)], ..USUAL }.title();
    from_the_title.press("m a");
    for mut game in [from_the_title, USUAL.map(STARE)] {
        game.press(". Esc s").shows("Continue");
        assert!(game.app.screen::<Title>().is_some());
    }
}

#[test]
fn a_blind_bat_does_not_see() {
    let map = r#"(rows: ["@.......>"], monsters: [(kind: "bat", at: (7, 0), facing: West)])"#;
    let mut game = Setup { settings: "(ask_before_exposure: false)", ..USUAL }.map(map);
    assert!((0..6).any(|_| game.press("l").find("The bat").is_some()), "{}", game.text());
    game.shows("The bat half senses you").press("e").shows("half sensed you").press("Esc l");
    game.shows("The bat has found you").lacks("sight of");
}

#[test]
fn one_step_too_many_at_a_torch_does_not_light_it_again() {
    let mut game = USUAL.map(r#"(rows: ["@*#", "..>"])"#);
    game.press("l l l").shows("That would light it.").lacks("You light");
    game.press("Enter").shows("You light the torch");
}

#[test]
fn a_way_out_with_a_price_says_so_and_asks_first() {
    let mut game = USUAL.map(
        r#"(rows: [">.@H"], legend: { 'H': "hatch" }, places: { "hatch": [(3, 0)] },
            triggers: [(when: EscapeBy("hatch"), then: [Hurt(2)])])"#,
    );
    game.shows("A hatch lets you out, for 2 health.").press("l").shows("That costs 2 health.");
    assert_eq!(game.turns(), 0);
}

#[test]
fn a_plan_says_what_a_burden_does_and_what_a_glimpse_sets_off() {
    let mut game = USUAL.map(
        r#"(rows: ["@B.....", ">######"], legend: { 'B': "dinner bell" }, monsters: [(kind: "guard", at: (6, 0), facing: West)],
            triggers: [(when: Saw("guard"), foretold: "the gate drops", then: [])])"#,
    );
    game.press("P l").shows("With the dinner bell: Your step carries 1 further.");
    game.press("l l l").shows("Then the gate drops.");
}

#[test]
fn a_plan_that_is_caught_asks_before_it_is_carried_out() {
    let mut game = USUAL.map(STARE);
    game.press("y P k . Enter").shows("This plan gets you caught.").shows("PLAN");
    game.press("Enter").settle().lacks("PLAN");
    assert!(game.turns() > 1);
}

#[test]
fn a_short_panel_keeps_the_goals_that_are_still_open() {
    let done = Vec::from_iter((1..=9).map(|gold| format!("(goal: Steal({gold}), gold: 1)"))).join(", ");
    let mut game =
        USUAL.map(&format!(r#"(rows: ["@$....>"], bonus: [{done}, (goal: Within(77), gold: 1)])"#));
    game.press("l").shows("√").shows("Be out by turn 77").resize(60, 18).shows("Be out by turn 77");
}

#[test]
fn a_crowd_is_one_item_of_the_bar() {
    let owls = Vec::from_iter((3..8).map(|x| format!(r#"(kind: "owl", at: ({x}, 0), facing: East)"#)));
    USUAL.map(&format!(r#"(rows: ["@>......"], monsters: [{}])"#, owls.join(", "))).shows("owl ×5");
}

#[test]
fn the_ending_says_which_bonuses_were_won() {
    let mut game =
        USUAL.map(r#"(rows: ["@>$"], bonus: [(goal: Unseen, gold: 5), (goal: Steal(5), gold: 5)])"#);
    game.press("l").settle().shows("Bonus won: raise no alarm.").shows("Bonus missed: steal 5 gold.");
}

#[test]
fn the_whole_floor_shows_a_way_out_that_has_not_been_seen() {
    let mut game = USUAL.map(r#"(rows: ["@j+..>"], objective: [Take("jewel")])"#);
    game.press("M").shows("as far as you know it").shows(">");
}
