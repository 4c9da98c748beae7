//! Places and triggers when a part of the map is moved, turned, copied, cut, stamped or cut off.

use duskwalk::check::review;
use duskwalk::content::script::Script;
use duskwalk::content::{Content, Id, Severity, Thing};
use duskwalk::editor::{Clip, Document, Edit, Placement};
use duskwalk::grid::{Dir, Pos};

use crate::authoring::MISSION;
use crate::editing::{area, changes, open};

/// The lines that these edits bring, but for rows.
fn new_lines(edits: impl IntoIterator<Item = Edit>) -> Vec<String> {
    let mut document = open(MISSION);
    edits.into_iter().for_each(|edit| _ = document.apply(edit).unwrap());
    let lines = changes(MISSION, &document.source().text);
    let lines = lines.iter().filter_map(|line| line.strip_prefix('+'));
    lines.filter(|line| !line.starts_with('"') || line.contains(':')).map(str::to_owned).collect()
}

fn errors(document: &Document) -> Vec<String> {
    let findings = review(document.source(), document.content()).1;
    findings.iter().filter(|it| it.severity == Severity::Error).map(|it| it.message.clone()).collect()
}

#[test]
fn growing_a_map_at_its_top_left_moves_every_cell_that_is_named() {
    let mut document = open(MISSION);
    let mut expected = document.blueprint().script.clone();
    document.apply(Edit::Resize(area(-2, -1, 11, 4))).unwrap();
    expected.relocate(|at| at + Pos::new(2, 1), |facing| facing);
    let written = |script| duskwalk::content::map::value_text(script).replace(", facing: South", "");
    assert_eq!(written(&document.blueprint().script), written(&expected));
    assert_eq!(document.blueprint().rumour, Some(Pos::new(11, 2)));
    document.apply(Edit::Resize(area(2, 1, 13, 5))).unwrap();
    assert_eq!(&*document.source().text, MISSION);
}

#[test]
fn cropping_trims_places_and_rounds_and_drops_what_lay_outside() {
    assert_eq!(
        new_lines([Edit::Resize(area(5, 0, 8, 4))]),
        [
            "// by the wall",
            r#""gate": [(1, 1)],"#,
            r#""store": [(2, 1), (3, 3)],"#,
            r#"monsters: [(kind: "guard", name: "sergeant", at: (3, 2), facing: West)],"#,
            r#"(when: Turn(50), given: [Not(Has("jewel"))], then: [Patrol("sergeant", [(3, 2)]), Face("sergeant", North)]),"#,
            r#"(when: Alarm, delay: 3, repeat: true, then: [Add("alarms", 1)]),"#,
        ]
    );
}

#[test]
fn a_turned_selection_turns_its_places_and_the_cells_and_facings_in_triggers() {
    assert_eq!(
        new_lines([Edit::Move(area(7, 1, 10, 3), Placement::at(Pos::new(7, 0)).turned())]),
        [
            r#""store": [(9, 0), (7, 3)],"#,
            r#"monsters: [(kind: "guard", name: "sergeant", at: (8, 1), facing: North), (kind: "guard", at: (8, 2), facing: West)],"#,
            "rumour: Some((9, 2)),",
            r#"(when: Turn(50), given: [Not(Has("jewel"))], then: [Patrol("sergeant", [(8, 1), (8, 3)]), Face("sergeant", East)]),"#,
            r#"(when: Alarm, delay: 3, repeat: true, then: [Add("alarms", 1), Spawn((kind: "hound", at: (7, 3), facing: West))]),"#,
        ]
    );
}

#[test]
fn a_place_that_is_only_partly_selected_keeps_its_shape() {
    let moved = Edit::Move(area(6, 1, 7, 1), Placement::at(Pos::new(6, 3)));
    assert_eq!(new_lines([moved]), [r#""gate": [(6, 3)],"#]);
}

#[test]
fn a_place_of_several_rectangles_is_moved_and_cropped_by_rectangle() {
    let text = r#"(rows: ["@.....>", "......."], places: { "ell": [[(1, 0), (2, 0)], [(1, 1)], [(5, 1)]] })"#;
    let mut document = open(text);
    document.apply(Edit::Resize(area(0, 0, 3, 1))).unwrap();
    document.apply(Edit::Move(area(1, 0, 2, 1), Placement::at(Pos::new(2, 0)))).unwrap();
    let place = document.blueprint().place(&Id::new("ell")).unwrap();
    assert_eq!(Vec::from_iter(place.areas()), [area(2, 0, 3, 0), area(2, 1, 2, 1)]);
}

#[test]
fn a_copy_has_its_own_places_and_names_and_only_the_triggers_that_lie_wholly_in_it() {
    let copy = open(MISSION).copy(area(6, 1, 10, 2));
    assert_eq!(
        new_lines([Edit::Paste(copy, Placement::at(Pos::new(6, 5)))]),
        [
            r#""gate 2": [(6, 5)],"#,
            r#"monsters: [(kind: "guard", name: "sergeant", at: (8, 2), facing: West), (kind: "guard", at: (9, 6)), (kind: "guard", name: "sergeant 2", at: (8, 6), facing: West)],"#,
            r#"(when: Turn(50), given: [Not(Has("jewel"))], then: [Patrol("sergeant 2", [(8, 6), (10, 6)]), Face("sergeant 2", North)]),"#,
        ]
    );
}

#[test]
fn a_cut_and_a_paste_keep_the_names_so_that_triggers_left_behind_work_again() {
    let (mut document, cut) = (open(MISSION), area(3, 2, 4, 3));
    let clip = document.copy(cut);
    document.apply(Edit::Clear(cut)).unwrap();
    assert!(errors(&document).contains(&"no place is called \"plate\"".to_owned()));
    document.apply(Edit::Paste(clip, Placement::at(Pos::new(2, 2)))).unwrap();
    assert_eq!(errors(&document), [""; 0]);
    assert_eq!(document.blueprint().place(&Id::new("plate")), Some(area(3, 2, 3, 2).into()));
}

#[test]
fn each_room_stamped_twice_brings_two_sets_of_its_watch_places_triggers_and_counters() {
    let content = Content::shipped();
    let lawn =
        format!("(rows: [\"@>{0}\", {1}])", ".".repeat(68), format!("\"{}\",", ".".repeat(70)).repeat(39));
    let fitted =
        content.rooms.iter().filter(|(_, room)| !room.monsters.is_empty() || !room.triggers.is_empty());
    let mut triggers = 0;
    for (_, room) in fitted {
        let mut document = open(&lawn);
        let clip = Clip::of_room(room, &document.map().legend, &content);
        let placements = [Placement::at(Pos::new(3, 3)), Placement::at(Pos::new(35, 3)).turned().mirrored()];
        placements.iter().for_each(|&to| _ = document.apply(Edit::Paste(clip.clone(), to)).unwrap());
        assert_eq!(errors(&document), [""; 0], "{}", room.id);

        // The generator sets the same room down by code of its own.
        let (map, count) = (document.blueprint(), room.triggers.len());
        for (copy, (to, suffix)) in placements.into_iter().zip(["", " 2"]).enumerate() {
            let turn = |facing: Dir| to.facing(facing);
            let fittings = room.fittings(&content, |at| to.cell(clip.size(), at), turn, suffix);
            assert!(fittings.monsters.iter().all(|monster| map.monsters.contains(monster)), "{}", room.id);
            assert!(
                fittings.script.places.iter().all(|(name, it)| map.place(name).as_ref() == Some(it)),
                "{}",
                room.id
            );
            let mut own = Script::default();
            own.triggers.extend(map.script.triggers[copy * count..][..count].iter().cloned());
            own.relocate(|at| at, |facing| facing);
            assert_eq!(own.triggers, fittings.script.triggers, "{}", room.id);
        }
        let lights = clip.things().filter(|(_, thing)| matches!(thing, Thing::Light(_)));
        assert_eq!(map.lights.len(), 2 * lights.count(), "{}", room.id);
        triggers += count;
    }
    assert!(triggers > 0);
}
