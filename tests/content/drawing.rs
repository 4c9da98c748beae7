//! The editor's tools and views, by keyboard and by mouse.

use duskwalk::tui::MouseAction::{Click, Hover, Release, RightClick};

use crate::desk::{Desk, YARD, wait_for};

#[test]
fn each_tool_draws_the_same_by_keys_as_by_mouse() {
    for (keys, label, drawn) in [
        ("l D l l l D", "brush", "@::::.. ....... ....... ......>"),
        ("i l Space l l l Space", "line", "@::::.. ....... ....... ......>"),
        ("r l Space l l l j j Enter", "rect", "@::::.. .:..:.. .::::.. ......>"),
        ("R l Space l l l j j Space", "block", "@::::.. .::::.. .::::.. ......>"),
    ] {
        let mut typist = Desk::with(YARD);
        typist.take("gravel").press(keys);
        assert_eq!(typist.inside(), drawn, "{keys}");

        let mut pointer = Desk::with(YARD);
        let end = (5, if keys.contains('j') { 3 } else { 1 });
        pointer.click_on("gravel").click_on(label).drag((2, 1), end);
        assert_eq!(pointer.inside(), drawn, "{label}");
    }
}

#[test]
fn a_fill_stays_on_its_side_of_a_wall() {
    let mut desk = Desk::with(YARD);
    desk.press("i").shows("line of: wall");
    desk.drag((3, 1), (3, 4)).take("water").press("f l Space");
    assert_eq!(desk.inside(), "@.#~~~~ ..#~~~~ ..#~~~~ ..#~~~>");
}

#[test]
fn a_stroke_is_undone_and_redone_whole() {
    let mut desk = Desk::with(YARD);
    desk.drag((2, 2), (6, 2)).drag((2, 3), (3, 3)).press("z");
    assert_eq!(desk.inside(), "@...... .#####. ....... ......>");
    desk.press("z z").shows("Nothing to undo");
    assert_eq!(desk.saved(), YARD);
    desk.press("Z Z");
    desk.point(RightClick, 4, 2).point(Release, 4, 2);
    assert_eq!(desk.inside(), "@...... .##.##. .##.... ......>");
}

#[test]
fn the_cursor_and_a_shape_in_hand_show_on_a_wall() {
    let mut desk = Desk::with(YARD);
    desk.press("k").shows("# ").press("j i l Space l l").shows("@ # # # ·");
}

#[test]
fn a_monster_is_placed_turned_moved_and_given_a_round() {
    let mut desk = Desk::with(YARD);
    desk.take("guard").press("l l l j Space t Space l Space");
    assert!(desk.saved().contains(r#"(kind: "guard", at: (4, 2), facing: East),"#));
    desk.click_on("move").drag((4, 2), (5, 3)).click_on("patrol");
    for (x, y) in [(5, 3), (7, 3), (7, 1), (6, 1)] {
        desk.point(Click, x, y).point(Release, x, y);
    }
    desk.press("x Esc");
    assert!(desk.saved().contains("at: (5, 3), facing: East, patrol: [(5, 3), (7, 3), (7, 1)]),"));
    desk.press("a");
    desk.point(Click, 5, 3).shows("guard (asleep)").press("x");
    assert!(!desk.saved().contains("guard"));
}

#[test]
fn light_cones_and_heat_follow_each_edit() {
    let mut desk = Desk::with(YARD);
    desk.point(Hover, 3, 3).shows("floor · dark");
    desk.take("torch").point(Click, 3, 4).point(Hover, 3, 3).shows("floor · lit").lacks("watched");
    desk.take("owl").point(Click, 7, 3).point(Hover, 3, 3).shows("lit, watched");
    desk.press("v").settle().shows("watched 100% of the night").shows("! ! !");
}

#[test]
fn the_night_is_scrubbed_by_keys_and_by_the_bar() {
    let guard = r#"    monsters: [(kind: "guard", at: (4, 3), facing: East, patrol: [(7, 3), (4, 3)])],"#;
    let mut desk = Desk::with(&YARD.replace("    ],", &format!("    ],\n{guard}")));
    let post = desk.find("g→").unwrap();
    let later = desk.press(". .").shows("Turn 2").find("g→").unwrap();
    assert!(later.x > post.x, "{}", desk.text());
    assert_eq!(desk.press("> < , ,").shows("Turn 0").find("g→"), Some(post));
    let end = desk.find("─ , back").unwrap();
    desk.mouse(Click, end).shows("Turn 240").lacks("unsaved");
}

#[test]
fn findings_are_shown_in_place_and_stop_a_trial() {
    let mut desk = Desk::with(YARD);
    desk.shows("✓ playable").press("i");
    desk.drag((4, 1), (4, 4)).settle().shows("1 error").shows(">×");
    desk.press("p").shows("Not playable yet. The exit at (7, 4) cannot be reached");
    desk.press("H E").shows("line 9").press("Enter").shows("(7, 4) stair");
    desk.press("z").settle().shows("✓ playable").press("e").shows("nothing wrong");
}

#[test]
fn one_key_plays_the_unsaved_map_and_one_comes_back() {
    let mut desk = Desk::with(YARD);
    desk.take("stair").press("l Space p").shows("back to the editor").press("Esc").shows("● unsaved");
    desk.press("p l").shows("You got away").press("Esc").shows("● unsaved");
    desk.press("k P").shows("cannot start in the wall");
    desk.point(Hover, 6, 4).press("P l").shows("You got away");
    assert_eq!(desk.file(), YARD);
    assert!(
        ["games", "replays", "scores.ron"].iter().all(|kept| !desk
            .folder
            .path()
            .join("saves")
            .join(kept)
            .exists())
    );
}

#[test]
fn a_proof_is_drawn_on_the_map() {
    let mut desk = Desk::with(YARD);
    wait_for(desk.lacks("•").press("o"), "gets through unseen, in 6 turns");
    desk.shows("•").press("l Space").lacks("•");
}

#[test]
fn a_map_is_resized_and_named() {
    let mut desk = Desk::with(YARD);
    desk.press("=").type_text("0x9").press("Enter").shows("from 1 to 2048");
    desk.press("Ctrl-u").type_text("12 by 7").press("Enter").shows("12x7");
    desk.press("N Ctrl-u").type_text("Двор \"2\"").press("Enter");
    let saved = desk.saved();
    assert!(
        saved.contains("\"#.......#   \", // the middle") && saved.contains(r#"name: "Двор \"2\"","#),
        "{saved}"
    );
}
