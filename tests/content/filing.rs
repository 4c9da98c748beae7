//! The editor and the disk: nobody's work is lost without a question.

use std::fs;

use duskwalk::content::Data;
use duskwalk::tui::{Context, Depth, Editor, Title};

use crate::definitions::{folder, monster};
use crate::editor::{EditorDriver, YARD, wait_for};
use crate::support::Driver;

fn edited() -> EditorDriver {
    let mut editor = EditorDriver::with(YARD);
    editor.press("l Space").shows("● unsaved");
    editor
}

fn mine() -> String {
    YARD.replace("@.", "@#")
}

fn theirs() -> String {
    YARD.replace("Yard", "Their yard")
}

#[test]
fn a_file_that_does_not_exist_is_made_by_saving() {
    let mut editor = EditorDriver::in_folder(folder(&[]));
    editor.shows("● new").shows("✓ playable");
    assert!(!editor.path().exists());
    assert!(editor.saved().contains("rows"));
    assert!(!editor.press("q").app.is_running());
}

#[test]
fn leaving_asks_first() {
    for (answer, file, goes_on) in
        [("s", mine(), false), ("d", YARD.into(), false), ("Esc", YARD.into(), true)]
    {
        let mut editor = edited();
        editor.press("q").shows("Save and leave").press(answer);
        assert_eq!((editor.file(), editor.app.is_running()), (file, goes_on), "{answer}");
        assert_eq!(editor.reopen(|_| {}).find("edits are back").is_some(), goes_on, "{answer}");
    }
}

#[test]
fn a_change_outside_is_followed_unless_there_are_edits() {
    let mut editor = EditorDriver::with(YARD);
    fs::write(editor.path(), theirs()).unwrap();
    wait_for(&mut editor, "Their yard");
    fs::write(editor.path(), "Map(").unwrap();
    wait_for(&mut editor, "is broken");
    editor.shows("Their yard");

    let mut editor = edited();
    fs::write(editor.path(), theirs()).unwrap();
    wait_for(&mut editor, "changed outside");
    editor.lacks("Their yard");
}

#[test]
fn saving_over_a_change_outside_asks_first() {
    for (answer, file) in [("Enter", theirs()), ("o", mine()), ("r", theirs()), ("r z s", mine())] {
        let mut editor = edited();
        fs::write(editor.path(), theirs()).unwrap();
        editor.press("s").shows("Overwrite it").press(answer);
        assert_eq!(editor.file(), file, "{answer}");
    }
}

#[test]
fn recovered_edits_do_not_quietly_replace_a_newer_file() {
    let mut editor = edited().reopen(|editor| fs::write(editor.path(), theirs()).unwrap());
    editor.shows("the file has changed since").press("s").shows("Overwrite it").press("Esc");
    let mut editor = editor.reopen(|_| {});
    editor.press("s").shows("Overwrite it").press("Esc z").shows("Their yard").lacks("unsaved");
}

#[test]
fn saving_as_another_file_leaves_the_first_and_asks_before_overwriting() {
    let mut editor = edited();
    let other = editor.folder.path().join("other.ron");
    fs::write(&other, "theirs").unwrap();
    editor.press("S Ctrl-u").type_text(&other.to_string_lossy()).press("Enter").shows("Overwrite").press("y");
    assert_eq!((fs::read_to_string(other).unwrap(), editor.file()), (mine(), YARD.into()));
    editor.reopen(|_| {}).lacks("unsaved");
}

#[test]
fn a_file_that_cannot_be_written_keeps_the_edits_in_hand() {
    let mut editor = edited();
    let mut permissions = fs::metadata(editor.path()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(editor.path(), permissions).unwrap();
    editor.press("q s").shows("read-only").press("Esc").shows("● unsaved");
    assert_eq!(editor.file(), YARD);
}

#[test]
fn a_copy_made_from_the_title_screen_joins_the_mods_maps() {
    let top = folder(&[]);
    let context =
        Context::new(Data::new(Some(top.path())), top.path().join("saves"), Depth::TrueColour).unwrap();
    let mut driver = Driver::new(Title::new(&context), context);
    driver.press("e b Enter N Ctrl-u").type_text("Mine").press("Enter q s m").shows("a  Mine");
    assert_eq!(fs::read_dir(top.path().join("maps")).unwrap().count(), 1);
    driver.press("Esc e b").shows("Mine").shows("✓ playable").lacks("unsaved");
}

#[test]
fn the_editor_follows_a_mods_definitions() {
    let top = folder(&[("map.ron", YARD), ("monsters/cat.ron", &monster("cat", ""))]);
    let context =
        Context::new(Data::new(Some(top.path())), top.path().join("saves"), Depth::TrueColour).unwrap();
    let mut editor = Driver::new(Editor::open(&top.path().join("map.ron"), &context).unwrap(), context);
    fs::write(top.path().join("monsters/lynx.ron"), monster("lynx", "")).unwrap();
    wait_for(&mut editor, "Loaded the mod's definitions");
    editor.press("/").type_text("lynx").press("Enter").lacks("Nothing is called").shows("lynx");
}

#[test]
fn typing_a_name_replaces_the_old_one() {
    let mut editor = EditorDriver::with(YARD);
    editor.press("N").type_text("Court").press("Enter");
    assert_eq!(editor.saved(), YARD.replace("Yard", "Court"));
}
