//! The binary on a pseudo-terminal, ended in every way that it can be.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use duskwalk::session::Session;
use portable_pty::{PtySize, native_pty_system};
use rand::RngExt;

use crate::folder::{empty, progress};
use crate::players::{keep, rng, shelve, yard};
use crate::support::{Pty, duskwalk};

const BINARY: &str = env!("CARGO_BIN_EXE_duskwalk");
const YARD: [&str; 3] = ["play", "--map", "tests/saves/yard.ron"];
const CONTINUE: [&str; 2] = ["play", "--continue"];

fn refusal(saves: &Path, arguments: &[&str]) -> String {
    let output = duskwalk(saves).args(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn no_way_out_loses_a_turn() {
    let ways: [fn(&mut Pty) -> &mut Pty; 5] = [
        |pty| pty.send("\x03"),
        |pty| pty.signal("TERM"),
        |pty| pty.signal("HUP"),
        |pty| pty.send("?").wait_for("Help").signal("TERM"),
        |pty| pty.send("\x1b").wait_for("Save and quit").send("q"),
    ];
    let (folder, saves) = empty();
    shelve(yard(), 0, &saves);
    for (turns, leave) in (3..).step_by(3).zip(ways) {
        let mut pty = Pty::spawn(folder.path(), &CONTINUE);
        pty.wait_for("Quiet Yard").send("...").wait_for(&format!("turn {turns}"));
        assert_eq!(leave(&mut pty).wait_for_exit(), 0);
        assert!(pty.is_restored() && pty.text().contains("saved"), "{}", pty.text());
        assert_eq!(progress(&saves), [format!("turn {turns}")]);
    }
}

#[test]
fn a_closed_terminal_loses_no_turn_and_leaves_no_process() {
    let (folder, saves) = empty();
    let mut command = Pty::command(BINARY, folder.path());
    command.args(YARD);
    let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let (mut reader, mut keyboard) =
        (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    let (mut screen, mut chunk) = (vt100::Parser::default(), [0; 4096]);
    for (wanted, keys) in [("turn 0", "..."), ("turn 3", "")] {
        while !screen.screen().contents().contains(wanted) {
            let length = reader.read(&mut chunk).unwrap();
            assert!(length > 0, "{}", screen.screen().contents());
            screen.process(&chunk[..length]);
        }
        keyboard.write_all(keys.as_bytes()).unwrap();
    }
    drop((reader, keyboard, pair.master));

    let deadline = Instant::now() + Duration::from_secs(20);
    while child.try_wait().unwrap().is_none() {
        assert!(Instant::now() < deadline || child.kill().is_err(), "it outlived its terminal");
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(progress(&saves), ["turn 3"]);
}

fn kill_at_random(kills: usize) {
    let ((folder, saves), mut rng) = (empty(), rng(0));
    shelve(yard(), 0, &saves);
    let mut reached = 0;
    for _ in 0..kills {
        let mut pty = Pty::spawn(folder.path(), &CONTINUE);
        pty.wait_for("Quiet Yard").send(&".".repeat(300));
        std::thread::sleep(Duration::from_micros(rng.random_range(0..60_000)));
        assert_ne!(pty.signal("KILL").wait_for_exit(), 0);
        let [game] = &saves.games()[..] else { panic!("there is not just one save") };
        let turns = Session::from(game.open().unwrap().saved).view().tally.turns;
        assert!(turns >= reached);
        reached = turns;
    }
    let files = fs::read_dir(saves.games()[0].path().parent().unwrap()).unwrap().count();
    println!("{kills} kills, {} of them in the middle of a write; turn {reached} was reached", files - 3);
}

#[test]
fn a_kill_leaves_a_save_that_opens() {
    kill_at_random(5);
}

#[test]
#[ignore = "a long sweep"]
fn sweep_of_200_kills() {
    kill_at_random(200);
}

#[test]
fn a_second_copy_cannot_continue_a_game_but_can_begin_its_own() {
    let (folder, saves) = empty();
    shelve(keep(1), 2, &saves);
    let mut first = Pty::spawn(folder.path(), &CONTINUE);
    first.wait_for("turn 2");
    assert!(refusal(folder.path(), &CONTINUE).contains("is in play in another copy"));
    Pty::spawn(folder.path(), &["play", "--seed", "2"]).wait_for("turn 0").send("\x03").wait_for_exit();
    first.send("\x03").wait_for_exit();
    let mut both = progress(&saves);
    both.sort();
    assert_eq!(both, ["floor 1, turn 0", "floor 1, turn 2"]);
}

#[test]
fn continue_means_the_keep_unless_a_map_is_named() {
    let (folder, saves) = empty();
    assert!(refusal(folder.path(), &CONTINUE).contains("no saved game"));
    assert!(refusal(folder.path(), &YARD).contains("needs a terminal") && saves.games().is_empty());
    shelve(keep(1), 2, &saves);
    Pty::spawn(folder.path(), &YARD)
        .wait_for("turn 0")
        .send(".")
        .wait_for("turn 1")
        .send("\x03")
        .wait_for_exit();
    Pty::spawn(folder.path(), &CONTINUE).wait_for("turn 2");
    Pty::spawn(folder.path(), &[&YARD[..], &["--continue"]].concat())
        .wait_for("Quiet Yard")
        .wait_for("turn 1");
}

#[test]
fn continuing_a_damaged_save_offers_the_last_good_one() {
    let (folder, saves) = empty();
    shelve(yard(), 4, &saves);
    fs::write(saves.games()[0].path(), "").unwrap();
    assert!(refusal(folder.path(), &CONTINUE).contains("save.ron: error: the file is empty"));
    Pty::spawn(folder.path(), &CONTINUE)
        .wait_for("last good save")
        .send("\r")
        .wait_for("Quiet Yard")
        .wait_for("turn 4");
}

#[test]
fn a_write_that_runs_out_of_room_is_reported_and_spares_the_old_save() {
    let (folder, saves) = empty();
    shelve(yard(), 4, &saves);
    // A limit on the size of files fails a write halfway, as a full disk does.
    let mut shell = Pty::command("sh", folder.path());
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 8; exec "$0" play --continue"#, BINARY]);
    let mut pty = Pty::run(shell);
    pty.wait_for("NOT SAVED").send("..").wait_for("turn 6").send("\x03").wait_for_exit();
    assert!(pty.text().contains("could not be saved"), "{}", pty.text());
    assert_eq!(progress(&saves), ["turn 4"]);
}
