//! The editor's tools and views, by keyboard and by mouse.

use duskwalk::tui::MouseAction::{Click, Hover, Release, RightClick};

use crate::editor::{EditorDriver, YARD, wait_for};

#[test]
fn each_tool_draws_the_same_by_keys_as_by_mouse() {
    for (keys, label, drawn) in [
        ("l D l l l D", "brush", "@::::.. ....... ....... ......>"),
        ("i l Space l l l Space", "line", "@::::.. ....... ....... ......>"),
        ("r l Space l l l j j Enter", "rect", "@::::.. .:..:.. .::::.. ......>"),
        ("R l Space l l l j j Space", "block", "@::::.. .::::.. .::::.. ......>"),
    ] {
        let mut typist = EditorDriver::with(YARD);
        typist.take("gravel").press(keys);
        assert_eq!(typist.inside(), drawn, "{keys}");

        let mut pointer = EditorDriver::with(YARD);
        let end = (5, if keys.contains('j') { 3 } else { 1 });
        pointer.click_on("gravel").click_on(label).drag((2, 1), end);
        assert_eq!(pointer.inside(), drawn, "{label}");
    }
}

#[test]
fn a_fill_stays_on_its_side_of_a_wall() {
    let mut editor = EditorDriver::with(YARD);
    editor.press("i").shows("line of: wall");
    editor.drag((3, 1), (3, 4)).take("water").press("f l Space");
    assert_eq!(editor.inside(), "@.#~~~~ ..#~~~~ ..#~~~~ ..#~~~>");
}

#[test]
fn a_stroke_is_undone_and_redone_whole() {
    let mut editor = EditorDriver::with(YARD);
    editor.drag((2, 2), (6, 2)).drag((2, 3), (3, 3)).press("z");
    assert_eq!(editor.inside(), "@...... .#####. ....... ......>");
    editor.press("z z").shows("Nothing to undo");
    assert_eq!(editor.saved(), YARD);
    editor.press("Z Z");
    editor.point(RightClick, 4, 2).point(Release, 4, 2);
    assert_eq!(editor.inside(), "@...... .##.##. .##.... ......>");
}

#[test]
fn the_cursor_and_a_shape_in_hand_show_on_a_wall() {
    let mut editor = EditorDriver::with(YARD);
    editor.press("k").shows("# ").press("j i l Space l l").shows("@ # # #   ");
}

#[test]
fn a_monster_is_placed_turned_moved_and_given_a_round() {
    let mut editor = EditorDriver::with(YARD);
    editor.take("guard").press("l l l j Space t Space l Space");
    assert!(editor.saved().contains(r#"(kind: "guard", at: (4, 2), facing: East),"#));
    editor.click_on("move").drag((4, 2), (5, 3)).click_on("patrol");
    for (x, y) in [(5, 3), (7, 3), (7, 1), (6, 1)] {
        editor.point(Click, x, y).point(Release, x, y);
    }
    editor.press("x Esc");
    assert!(editor.saved().contains("at: (5, 3), facing: East, patrol: [(5, 3), (7, 3), (7, 1)]),"));
    editor.press("a");
    editor.point(Click, 5, 3).shows("guard (asleep)").press("x");
    assert!(!editor.saved().contains("guard"));
}

#[test]
fn light_cones_and_heat_follow_each_edit() {
    let mut editor = EditorDriver::with(YARD);
    editor.point(Hover, 3, 3).shows("floor · dark");
    editor.take("torch").point(Click, 3, 4).point(Hover, 3, 3).shows("floor · lit").lacks("watched");
    editor.take("owl").point(Click, 7, 3).point(Hover, 3, 3).shows("lit, watched");
    editor.press("v").settle().shows("watched 100% of the night").shows("! ! !");
}

#[test]
fn the_night_is_scrubbed_by_keys_and_by_the_bar() {
    let guard = r#"    monsters: [(kind: "guard", at: (4, 3), facing: East, patrol: [(7, 3), (4, 3)])],"#;
    let mut editor = EditorDriver::with(&YARD.replace("    ],", &format!("    ],\n{guard}")));
    let post = editor.find("g→").unwrap();
    let later = editor.press(". .").shows("Turn 2").find("g→").unwrap();
    assert!(later.x > post.x, "{}", editor.text());
    assert_eq!(editor.press("> < , ,").shows("Turn 0").find("g→"), Some(post));
    let end = editor.find("─ , back").unwrap();
    editor.mouse(Click, end).shows("Turn 240").lacks("unsaved");
}

#[test]
fn findings_are_shown_in_place_and_stop_a_trial() {
    let mut editor = EditorDriver::with(YARD);
    editor.shows("✓ playable").press("i");
    editor.drag((4, 1), (4, 4)).settle().shows("1 error").shows(">×");
    editor.press("p").shows("Not playable yet. The exit at (7, 4) cannot be reached");
    editor.press("H E").shows("line 9").press("Enter").shows("(7, 4) stair");
    editor.press("z").settle().shows("✓ playable").press("e").shows("nothing wrong");
}

#[test]
fn one_key_plays_the_unsaved_map_and_one_comes_back() {
    let mut editor = EditorDriver::with(YARD);
    editor.take("stair").press("l Space p").shows("back to the editor").press("Esc").shows("● unsaved");
    editor.press("p l").settle().shows("You got away").press("Esc").shows("● unsaved");
    editor.press("k P").shows("cannot start in the wall");
    editor.point(Hover, 6, 4).press("P l").settle().shows("You got away");
    assert_eq!(editor.file(), YARD);
    assert!(
        ["games", "replays", "scores.ron"].iter().all(|kept| !editor
            .folder
            .path()
            .join("saves")
            .join(kept)
            .exists())
    );
}

#[test]
fn a_proof_is_drawn_on_the_map() {
    let mut editor = EditorDriver::with(YARD);
    wait_for(editor.lacks("•").press("o"), "gets through unseen, in 6 turns");
    editor.shows("•").press("l Space").lacks("•");
}

#[test]
fn a_map_is_resized_and_named() {
    let mut editor = EditorDriver::with(YARD);
    editor.press("=").type_text("0x9").press("Enter").shows("from 1 to 2048");
    editor.press("Ctrl-u").type_text("12 by 7").press("Enter").shows("12x7");
    editor.press("N Ctrl-u").type_text("Двор \"2\"").press("Enter");
    let saved = editor.saved();
    assert!(
        saved.contains("\"#.......#   \", // the middle") && saved.contains(r#"name: "Двор \"2\"","#),
        "{saved}"
    );
}
