//! The editor on a file of rooms, and on a mod that has mistakes.

use std::fs;
use std::path::Path;

use duskwalk::content::{Content, Data, Id, Source, Thing};
use duskwalk::editor::{Document, Edit, Refusal, salvaged};
use duskwalk::grid::Pos;
use duskwalk::tui::{Editor, Scope};

use crate::support::{Driver, context, folder, gestures};

const ROOMS: &str = r#"// Мои rooms.
[
    (id: "porch", rows: ["@.@"]),
    Room(
        id: "pantry", tags: ["cellar"], // keep this
        rows: [
            "T..",
            ".!.",
        ],
        weight: 3),
]
"#;

#[test]
fn a_room_is_edited_where_it_stands_and_only_as_a_room_can_be() {
    let mut document = Document::new(Source::new("rooms/mine.ron", ROOMS), Content::shipped()).unwrap();
    assert!(document.mistakes().is_empty() && document.turn_to(&Id::new("pantry")));
    let mut put = |name: &str, x, y| {
        let thing = Thing::named(&Id::new(name), document.content()).unwrap();
        document.apply(Edit::Place(vec![Pos::new(x, y)], thing)).unwrap();
    };
    for (name, x, y) in [("way in", 0, 1), ("torch", 1, 0), ("jewel", 1, 1), ("guard", 2, 1), ("table", 1, 0)]
    {
        put(name, x, y);
    }
    assert!(matches!(document.apply(Edit::Rename("x".to_owned().into())), Err(Refusal::Mistake(_))));
    document.apply(Edit::CopyRoom(Id::new("larder"))).unwrap();

    let text = &document.source().text;
    assert!(text.starts_with(ROOMS.split("\"T..\"").next().unwrap()), "{text}");
    let content = Data::new(Some(folder(&[("rooms/mine.ron", text)]).path())).content().unwrap();
    for name in ["pantry", "larder"] {
        let room = &content.rooms[content.rooms.named(name).unwrap()];
        let (jewel, id) = room.legend.first_key_value().unwrap();
        let drawn = String::from_iter(room.rows.glyphs().iter().map(|(_, glyph)| glyph));
        assert_eq!((drawn, id.as_str()), (format!("TT.@{}.", jewel.get()), "jewel"));
        assert_eq!((room.monsters[0].at, room.weight.get()), (Pos::new(2, 1), 3));
    }
}

#[test]
fn every_shipped_room_opens_with_no_mistake() {
    for (path, bytes) in Data::shipped_files().filter(|(path, _)| path.starts_with("rooms")) {
        let source = Source::decode(&path.to_string_lossy(), bytes).unwrap();
        let mut document = Document::new(source, Content::shipped()).unwrap();
        for (room, _) in document.rooms() {
            assert!(
                document.turn_to(&room) && document.mistakes().is_empty(),
                "{room}: {}",
                document.mistakes()
            );
        }
    }
}

fn editing(top: &Path, file: &str) -> Driver {
    let mut context = context(&top.join("saves"));
    context.data = Data::new(Some(top));
    Driver::new(Editor::open(&top.join(file), &context).unwrap(), context)
}

#[test]
fn the_screen_turns_from_room_to_room_and_saves_the_file() {
    let top = folder(&[("rooms/mine.ron", ROOMS)]);
    let mut editor = editing(top.path(), "rooms/mine.ron");
    editor
        .shows("porch")
        .shows("way in")
        .press("N b")
        .shows("pantry")
        .press("M")
        .shows("Triggers")
        .lacks("Goals");
    editor.press("Esc /").type_text("goal mark").press("Enter Space s").shows("Saved");
    assert_eq!(fs::read_to_string(top.path().join("rooms/mine.ron")).unwrap(), ROOMS.replace("T..", "A.."));
}

#[test]
fn a_goal_that_is_walled_in_is_an_error_in_the_editor_too() {
    let rooms = r#"[(id: "safe", rows: ["HHHHHHH", "H.....H", "H.OOO.H", "H.OAO.H", "H.OOO.H", "H.....H", "HHHHHHH"])]"#;
    let top = folder(&[("rooms/mine.ron", rooms)]);
    editing(top.path(), "rooms/mine.ron").shows("1 error").press("e").shows("(3, 3) cannot be reached");
}

#[test]
fn what_is_sound_in_a_faulty_mod_is_there_to_draw_with() {
    let monsters = r#"[
        (id: "imp", like: "guard"),
        (id: "ogre", like: "guard", holds: ["nonesuch"]),
        (id: "ogress", like: "ogre"),
    ]"#;
    let campaign = r#"(stages: [(id: "a", map: "undrawn")])"#;
    let top =
        folder(&[("monsters/a.ron", monsters), ("items/a.ron", "[(oops"), ("campaigns/c.ron", campaign)]);
    let (content, mistake) = salvaged(&Data::new(Some(top.path())));
    assert!(mistake.is_some());
    assert_eq!(
        ["imp", "ogre", "ogress"].map(|id| content.monsters.named(id).is_some()),
        [true, false, false]
    );
}

#[cfg(unix)]
#[test]
fn a_map_that_a_campaign_already_names_can_be_drawn() {
    let top = folder(&[("campaigns/c.ron", r#"(stages: [(id: "a", map: "quay")])"#)]);
    let map = top.path().join("maps/quay.ron");
    let mut pty = crate::support::Pty::spawn(&top.path().join("saves"), &["edit", map.to_str().unwrap()]);
    pty.wait_for("brush").send("s").wait_for("Saved");
    assert!(Data::new(Some(top.path())).content().is_ok());
}

proptest::proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn mashing_keys_spoils_no_other_room(gestures in gestures(Scope::Editor, 200)) {
        let top = folder(&[("rooms/mine.ron", ROOMS)]);
        let mut editor = editing(top.path(), "rooms/mine.ron");
        editor.press("N b");
        for gesture in gestures {
            editor.perform(gesture);
            // Saving under a mashed name could write outside the temporary folder.
            if editor.find("Which file?").is_some() || editor.find("The rooms in this file").is_some() {
                editor.press("Esc");
            }
        }
        let saved = Source::read(&top.path().join("rooms/mine.ron")).unwrap();
        assert!(saved.text.starts_with(ROOMS.split("rows: [\n").next().unwrap()), "{}", saved.text);
        assert_eq!(Document::new(saved, Content::shipped()).unwrap().rooms().len(), 2);
    }
}
