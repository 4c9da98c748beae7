//! Copying, cutting, pasting, moving, turning, mirroring, resizing and stamping.

use duskwalk::check::review;
use duskwalk::content::{Content, Severity};
use duskwalk::editor::{Clip, Document, Edit, Placement, Refusal, resized};
use duskwalk::grid::{Pos, Size};

use crate::editing::{area, changes, open};
use crate::editor::{EditorDriver, YARD};
use crate::maps::FULL;

const POST: &str = r##########"Map(
    rows: [
        "#########",
        "#@.*T...#",
        "#..h....#",
        "#.......#",
        "#......>#",
        "#########",
    ],
    monsters: [
        // The sergeant.
        (kind: "guard", at: (4, 2), facing: East, patrol: [(4, 2), (5, 2), (5, 1)], holds: ["jewel"]),
        (kind: "guard", at: (1, 4), patrol: [(1, 4), (5, 1)]),
    ],
    hints: [(at: (5, 1), text: "Here.")],
)
"##########;

fn text(document: &Document) -> String {
    document.source().text.to_string()
}

#[test]
fn a_copy_brings_its_monsters_rounds_belts_lights_and_hints() {
    let mut editor = EditorDriver::with(POST);
    editor.press("l l V Space l l j C j h h h I F Space");
    assert_eq!(editor.inside(), "@.*T... ..h.... ..T*... ......>");
    let saved = editor.file();
    for line in [
        r#"(kind: "guard", at: (3, 4), facing: West, patrol: [(3, 4), (2, 4), (2, 3)], holds: ["jewel"]),"#,
        r#"(kind: "hound", at: (4, 4)),"#,
        r#"[(at: (5, 1), text: "Here."), (at: (2, 3), text: "Here.")]"#,
    ] {
        assert!(saved.contains(line), "{line} is not in {saved}");
    }
    editor.press("z");
    assert_eq!(editor.saved(), POST);
}

#[test]
fn a_move_keeps_each_line_in_its_place_and_takes_along_the_stops_of_others() {
    let mut editor = EditorDriver::with(POST);
    editor.click_on("select").drag((3, 1), (5, 2)).drag((4, 1), (6, 2));
    let moved = POST
        .replace("#@.*T...#", "#@......#")
        .replace("#..h....#", "#....*T.#")
        .replace("#.......#", "#....h..#")
        .replace("(4, 2)", "(6, 3)")
        .replace("(5, 2)", "(7, 3)")
        .replace("(5, 1)", "(7, 2)");
    assert_eq!(editor.saved(), moved);
}

#[test]
fn turning_turns_every_facing_and_four_turns_change_no_blueprint() {
    let mut document = open(POST);
    let turn = |document: &mut Document| {
        document.apply(Edit::Move(area(3, 1, 5, 3), Placement::at(Pos::new(3, 1)).turned()))
    };
    turn(&mut document).unwrap();
    for line in [
        r##""#@...*..#""##,
        r##""#....T..#""##,
        "at: (4, 2), facing: South, patrol: [(4, 2), (4, 3), (5, 3)]",
        r#""hound", at: (4, 1), facing: West"#,
    ] {
        assert!(text(&document).contains(line), "{line} is not in {}", text(&document));
    }
    (0..3).for_each(|_| _ = turn(&mut document).unwrap());
    let sorted = |document: &Document| {
        let mut blueprint = document.blueprint().clone();
        blueprint.monsters.sort_by_key(|monster| monster.at);
        blueprint
    };
    assert_eq!(sorted(&document), sorted(&open(POST)));
}

#[test]
fn a_mirror_flips_what_is_shown_however_it_was_turned() {
    let (size, cell) = (Size::new(3, 2), Pos::new(0, 0));
    let turned = Placement::default().turned();
    assert_eq!([turned, turned.mirrored()].map(|it| it.cell(size, cell)), [Pos::new(1, 0), Pos::new(0, 0)]);
}

#[test]
fn a_cut_takes_the_start_and_a_copy_does_not() {
    let mut editor = EditorDriver::with(YARD);
    editor.press("V Space l C j I Space");
    assert_eq!(editor.inside(), "@...... ....... ....... ......>");
    editor.drag((1, 1), (2, 1)).press("x j j I Enter");
    assert_eq!(editor.inside(), "....... ....... .@..... ......>");
}

#[test]
fn a_map_is_resized_on_any_side_and_cropped_to_a_selection() {
    let mut editor = EditorDriver::with(POST);
    editor.press("=").type_text("left +2, top 1 bottom-1").press("Enter").shows("11x6").shows("(3, 2) start");
    let saved = editor.saved();
    assert!(saved.contains("[\n        \"           \",\n        \"  #########\",\n"), "{saved}");
    assert!(saved.contains("(at: (7, 2), text") && saved.contains("patrol: [(3, 5), (7, 2)]"), "{saved}");
    editor.press("V Space n l l l = Enter").shows("5x2").shows("cut away 1 thing");
    editor.press("z z");
    assert_eq!(editor.saved(), POST);

    for typed in ["", "left", "3", "up 3", "left 99999", "4x4 left 1"] {
        assert!(resized(Size::new(9, 6), typed).unwrap_err().starts_with("Write a size"), "{typed}");
    }
    assert_eq!(open(POST).apply(Edit::Resize(area(9, 0, 12, 3))), Err(Refusal::NothingLeft));
}

#[test]
fn text_is_stamped_the_same_however_it_was_copied_and_the_map_grows_to_hold_it() {
    let stamped = |drawing: &str| {
        let mut document = open(FULL);
        let clip = Clip::of_text(drawing, &document.map().legend, document.content())?;
        document
            .apply(Edit::Paste(clip, Placement::at(Pos::new(9, 3))))
            .map(|_| changes(FULL, &text(&document)))
    };
    let plain = stamped("#t#\n*g").unwrap();
    let guard = r#"+(kind: "guard", at: (10, 4)),"#;
    assert!(
        ["+\"##########t#\",", r#"+"         *` ","#, guard]
            .iter()
            .all(|line| plain.contains(&line.to_string())),
        "{plain:?}"
    );
    for drawing in ["#t#\r*g\r", "\u{feff}\r\n\t#t#  \r\n\t*g\r\n\r\n", "  \"#t#\", // a table\n  \"*g\","] {
        assert_eq!(stamped(drawing).as_ref(), Ok(&plain), "{drawing:?}");
    }
    assert_eq!(stamped("##\n#\x1b"), Err(Refusal::NoSuchGlyph { glyph: '\x1b', row: 2 }));
    assert_eq!(stamped(" \n"), Err(Refusal::NoDrawing));
    assert_eq!(stamped(&"#".repeat(3000)), Err(Refusal::BadSize));
    assert_eq!(stamped(&"g".repeat(1000)), Err(Refusal::TooMany(1000, "monsters")));
}

#[test]
fn every_shipped_room_is_stamped_turned_with_no_mistake() {
    let content = Content::shipped();
    let lawn =
        format!("(rows: [\"@>{0}\", {1}])", ".".repeat(38), format!("\"{}\",", ".".repeat(40)).repeat(39));
    for (_, room) in content.rooms.iter() {
        let mut document = open(&lawn);
        let clip = Clip::of_room(room, &document.map().legend, &content);
        document.apply(Edit::Paste(clip, Placement::at(Pos::new(3, 3)).turned())).unwrap();
        let findings = review(document.source(), &content).1;
        assert_eq!(findings.count(Severity::Error), 0, "{}: {findings}", room.id);
    }
    let mut editor = EditorDriver::with(YARD);
    editor.press("L O Enter").shows("set it down").press("Enter").lacks("9x6");
}
