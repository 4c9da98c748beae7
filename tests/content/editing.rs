//! The editor's document, apart from any screen.

use std::fs;

use duskwalk::content::{Content, Data, Id, Repose, Source, Text, Thing};
use duskwalk::editor::{Document, Edit, MonsterChange, Placement, Refusal, SaveError, Shape, Stored, flood};
use duskwalk::grid::{Area, Dir, Pos, Size};
use proptest::prelude::*;

use crate::definitions::folder;
use crate::maps::FULL;

pub fn open(text: &str) -> Document {
    Document::new(Source::new("map.ron", text), Content::shipped()).unwrap()
}

pub fn area(left: i32, top: i32, right: i32, bottom: i32) -> Area {
    Area::spanning(Pos::new(left, top), Pos::new(right, bottom))
}

fn thing(name: &str) -> Thing {
    Thing::named(&Id::new(name), &Content::shipped()).unwrap()
}

fn put(name: &str, x: i32, y: i32) -> Edit {
    Edit::Place(vec![Pos::new(x, y)], thing(name))
}

/// The lines that went, marked `-`, and those that came, marked `+`.
pub fn changes(before: &str, after: &str) -> Vec<String> {
    let only = |sign: char, own: &str, other: &str| {
        let mut others: Vec<&str> = other.split_inclusive('\n').collect();
        let own = own.split_inclusive('\n');
        let unmatched = own.filter(|line| {
            others.iter().position(|other| other == line).map(|at| others.remove(at)).is_none()
        });
        unmatched.map(|line| format!("{sign}{}", line.trim())).collect::<Vec<_>>()
    };
    [only('-', before, after), only('+', after, before)].concat()
}

#[test]
fn an_edit_changes_only_its_own_lines() {
    let monster = |x, y, change| Edit::Monster(Pos::new(x, y), change);
    let guard = r#"-(kind: "guard", at: (8, 2), facing: West, patrol: [(8, 2), (5, 2)]),"#;
    let porter = r#"-(kind: "porter", at: (6, 1), holds: ["brass key"], state: Asleep),"#;
    let (row_1, row_2) = (r##"-"#@..+..t.>#", // the table"##, r##"-"#*.$#1...g#","##);
    for (edit, expected) in [
        (put("bush", 3, 1), &[row_1, r##"+"#@.%+..t.>#", // the table"##][..]),
        (put("table", 6, 2), &[row_2, r##"+"#*.$#1t..g#","##]),
        (put("hound", 3, 1), &[r#"+(kind: "hound", at: (3, 1)),"#]),
        (
            put("torch", 3, 1),
            &[
                r#"-lights: [(kind: "candle", at: (2, 2))],"#,
                r#"+lights: [(kind: "candle", at: (2, 2)), (kind: "torch", at: (3, 1))],"#,
            ],
        ),
        (put("start", 3, 1), &[row_1, r##"+"#`..+..t.>#", // the table"##, "+start: (3, 1),"]),
        (Edit::Erase(Pos::new(8, 2)), &[guard]),
        (Edit::Erase(Pos::new(2, 2)), &[r#"-lights: [(kind: "candle", at: (2, 2))],"#, "+lights: [],"]),
        (Edit::Erase(Pos::new(3, 2)), &[row_2, r##"+"#*.`#1...g#","##]),
        (
            monster(8, 2, MonsterChange::Patrol(Vec::new())),
            &[guard, r#"+(kind: "guard", at: (8, 2), facing: West),"#],
        ),
        (
            monster(6, 1, MonsterChange::State(Repose::Awake)),
            &[porter, r#"+(kind: "porter", at: (6, 1), holds: ["brass key"]),"#],
        ),
        (
            monster(9, 2, MonsterChange::Face(Dir::North)),
            &[row_2, r##"+"#*.$#1...`#","##, r#"+(kind: "guard", at: (9, 2), facing: North),"#],
        ),
        (Edit::Rename(Text::new("Porch")), &[r#"-name: "Gatehouse","#, r#"+name: "Porch","#]),
        (Edit::Resize(area(0, 0, 10, 4)), &[r#"+"           ","#]),
    ] {
        for text in [FULL.to_owned(), FULL.replace('\n', "\r\n")] {
            let mut document = open(&text);
            assert_eq!(document.apply(edit.clone()), Ok(true), "{edit:?}");
            let after = &document.source().text;
            assert_eq!(changes(&text, after), expected, "{edit:?}");
            assert_eq!(
                after.matches("\r\n").count() > 0,
                after.matches('\n').count() == after.matches('\r').count()
            );
        }
    }
}

#[test]
fn painting_under_a_drawn_thing_keeps_it_and_a_wall_removes_it() {
    let mut document = open("(rows: [\"@*g$\"])");
    let row = Shape::Line.cells(Pos::new(0, 0), Pos::new(3, 0));
    document.apply(Edit::Place(row.clone(), thing("carpet"))).unwrap();
    let standing =
        |document: &Document| row.iter().flat_map(|&at| document.things_at(at)).collect::<Vec<_>>();
    assert_eq!(standing(&document), ["start", "torch", "guard", "coins"].map(thing));
    document.apply(Edit::Place(row.clone(), thing("wall"))).unwrap();
    assert_eq!(standing(&document), []);
}

#[test]
fn what_cannot_stand_there_is_refused_and_what_was_written_so_can_be_erased() {
    let mut document = open(r##"(rows: ["#@.>"], monsters: [(kind: "guard", at: (0, 0))])"##);
    assert!(matches!(document.apply(put("torch", 0, 0)), Err(Refusal::Unfit { .. })));
    assert_eq!(document.apply(put("hound", 1, 0)), Err(Refusal::Occupied("start".to_owned())));
    document.apply(Edit::Erase(Pos::new(0, 0))).unwrap();
    assert_eq!(&*document.source().text, r##"(rows: ["#@.>"], monsters: [])"##);
}

#[test]
fn a_fill_stops_at_a_diagonal_wall() {
    assert_eq!(flood(&crate::picture("..# .#. #..", ""), Pos::new(0, 0)).len(), 3);
    let (from, to) = (Pos::new(3, 2), Pos::new(0, 0));
    assert_eq!(
        [Shape::Line, Shape::Outline, Shape::Block].map(|shape| shape.cells(from, to).len()),
        [4, 10, 12]
    );
}

#[test]
fn each_shipped_map_is_saved_unchanged_and_takes_a_one_line_edit() {
    let data = Data::default();
    for file in [data.files("maps"), data.files("tutorial")].concat() {
        let text = file.read().unwrap().text;
        let folder = folder(&[("map.ron", &text)]);
        let (mut stored, source) = Stored::open(&folder.path().join("map.ron")).unwrap();
        let mut document = Document::new(source, Content::shipped()).unwrap();
        stored.overwrite(&document.source().text).unwrap();
        assert_eq!(fs::read(stored.path()).unwrap(), text.as_bytes(), "{}", file.path);

        document.apply(put("pillar", 0, 0)).unwrap();
        stored.save(&document.source().text).unwrap();
        assert_eq!(changes(&text, &fs::read_to_string(stored.path()).unwrap()).len(), 2, "{}", file.path);
    }
}

#[test]
fn saving_keeps_the_encoding_and_never_overwrites_a_strangers_change() {
    let utf_16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = folder(&[]);
    let path = folder.path().join("map.ron");
    fs::write(&path, utf_16("(rows: [\"@.>\"])")).unwrap();
    let (mut stored, _) = Stored::open(&path).unwrap();
    stored.save(&"(rows: [\"@:>\"])".into()).unwrap();
    assert_eq!(fs::read(&path).unwrap(), utf_16("(rows: [\"@:>\"])"));

    fs::write(&path, "theirs").unwrap();
    assert!(matches!(stored.save(&"mine".into()), Err(SaveError::ChangedOutside)));
    assert_eq!(fs::read(&path).unwrap(), b"theirs");
}

pub fn edits(copied: &'static str) -> impl Strategy<Value = Edit> {
    let at = || (0..11, 0..4).prop_map(Pos::from);
    let things: Vec<Thing> = Thing::all(&Content::shipped()).map(|(thing, _)| thing).collect();
    let change = prop_oneof![
        at().prop_map(MonsterChange::Move),
        prop::sample::select(&Dir::ALL).prop_map(MonsterChange::Face),
        prop::collection::vec(at(), 0..3).prop_map(MonsterChange::Patrol),
        prop::sample::select(&[Repose::Awake, Repose::Asleep]).prop_map(MonsterChange::State),
    ];
    let areas = || (at(), at()).prop_map(|(one, other)| Area::spanning(one, other));
    let placements = || {
        (at(), prop::collection::vec(any::<bool>(), 0..4)).prop_map(|(corner, turns)| {
            turns
                .into_iter()
                .fold(Placement::at(corner), |it, turns| if turns { it.turned() } else { it.mirrored() })
        })
    };
    let monsters = prop::sample::select(&[(8, 2), (6, 1), (9, 2)]).prop_map(Pos::from);
    prop_oneof![
        6 => (at(), at(), prop::sample::select(things)).prop_map(|(from, to, thing)| Edit::Place(Shape::Outline.cells(from, to), thing)),
        1 => at().prop_map(|at| Edit::Place(vec![at], Thing::Start)),
        4 => at().prop_map(Edit::Erase),
        4 => (monsters, change).prop_map(|(at, change)| Edit::Monster(at, change)),
        1 => (-2..3, -2..2, 5..14, 3..6).prop_map(|(x, y, width, height)| Edit::Resize(Area { corner: Pos::new(x, y), size: Size::new(width, height) })),
        1 => areas().prop_map(Edit::Clear),
        3 => (areas(), placements()).prop_map(|(from, to)| Edit::Move(from, to)),
        3 => (areas(), placements()).prop_map(|(from, to)| Edit::Paste(open(copied).copy(from), to)),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn any_edits_leave_a_sound_file_with_its_comments_and_can_all_be_undone(
        style in 0..4_usize,
        edits in prop::collection::vec(edits(FULL), 1..12),
    ) {
        let bare = FULL.replace("// Every field.", "").replace("// the table", "");
        let text = [
            FULL.to_owned(),
            bare.replace('\n', "").replace(",    ]", "]").replace(",)", ")"),
            bare.replace(",\n", " /* a */ , // b\n").replace("[\n", "[ // c\n"),
            bare.replace(",\n    ]", " // d\n    ]").replace(",\n)", "\n)"),
        ][style].clone();
        let mut document = open(&text);
        for edit in edits {
            let outcome = document.apply(edit);
            document.end_stroke();
            let now = document.source();
            prop_assert_ne!(outcome, Err(Refusal::Unreadable), "{}", now.text);
            prop_assert_eq!(now.map(&Content::shipped()).map(|_| ()).map_err(|wrong| wrong.to_string()), Ok(()));
            prop_assert_eq!(now.text.matches("// ").count(), text.matches("// ").count(), "{}", now.text);
        }
        let edited = document.source().text.clone();
        while document.undo() {}
        prop_assert_eq!(&*document.source().text, text);
        while document.redo() {}
        prop_assert_eq!(&document.source().text, &edited);
    }
}
