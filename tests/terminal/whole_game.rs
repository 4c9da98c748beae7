//! The real binary, played through a pseudo-terminal.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::support::{Pty, duskwalk};

const TWO_ROOMS: &str = include_str!("maps/two-rooms.ron");

fn folder_with_map() -> (TempDir, String) {
    let folder = tempdir().unwrap();
    let map = folder.path().join("rooms.ron");
    fs::write(&map, TWO_ROOMS).unwrap();
    (folder, map.to_str().unwrap().to_owned())
}

/// The ground north of a place.
fn ground_colour(pty: &Pty, (row, column): (u16, u16)) -> vt100::Color {
    pty.screen().cell(row - 2, column).unwrap().bgcolor()
}

#[test]
fn a_map_is_played_to_a_win() {
    let (folder, map) = folder_with_map();
    let mut pty = Pty::spawn(folder.path(), &["play", "--map", &map]);
    pty.wait_for("Two rooms").wait_for("unnoticed");
    let (row, column) = pty.screen().cursor_position();
    let in_view = ground_colour(&pty, (row, column));
    assert_eq!(pty.screen().cell(row, column).unwrap().contents(), "@");

    pty.send("l\x1b[C6k").wait_for("turn 4");
    assert_eq!(pty.screen().cursor_position(), (row - 2, column + 12));
    assert_ne!(ground_colour(&pty, (row, column)), in_view, "{}", pty.text());

    pty.send("`").wait_for("sees by guarded").send("\x1bOQ").wait_for("sees by unguarded");
    pty.send("llnn").wait_for("You got away").wait_for("algorithm was changed");
    assert_eq!(pty.send("\x03").wait_for_exit(), 0);
    assert!(pty.is_restored());
}

#[test]
fn flags_choose_the_run_and_the_rules_of_sight() {
    let saves = tempdir().unwrap();
    let flags = ["play", "--seed", "7", "--difficulty", "hard", "--fov", "perimeter", "--symmetric", "off"];
    Pty::spawn(saves.path(), &flags)
        .wait_for("one-way  fov perimeter")
        .send("\r\x1b")
        .wait_for("Seed 7, hard");
}

#[test]
fn no_color_is_obeyed() {
    let (folder, map) = folder_with_map();
    let mut command = Pty::command(env!("CARGO_BIN_EXE_duskwalk"), folder.path());
    command.args(["play", "--map", &map]);
    command.env("NO_COLOR", "1");
    let mut pty = Pty::run(command);
    let (row, column) = pty.wait_for("Two rooms").screen().cursor_position();
    assert!(pty.screen().cell(row, column).unwrap().inverse(), "the thief still stands out");
    let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    for cell in cells.map(|(row, column)| pty.screen().cell(row, column).unwrap()) {
        assert_eq!((cell.fgcolor(), cell.bgcolor()), (vt100::Color::Default, vt100::Color::Default));
    }
}

#[test]
fn bad_input_is_refused_before_the_terminal_is_touched() {
    let (folder, map) = folder_with_map();
    let refusal = |arguments: &[&str]| {
        let output = duskwalk(folder.path()).arg("play").args(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    for (arguments, status, complaint) in [
        (&["--map", "nowhere.ron"][..], 1, "nowhere.ron"),
        (&["--map", &map], 1, "needs a terminal"),
        (&["--fov", "seeled"], 2, "sealed"),
        (&["--symmetric", "maybe"], 2, "maybe"),
        (&["--daily", "--seed", "1"], 2, "cannot be used with"),
    ] {
        let (code, message) = refusal(arguments);
        assert!(code == status && message.contains(complaint), "{arguments:?} gave {code}: {message}");
    }
}
