//! The editor and `play --watch` in the real binary, on a real pseudo-terminal.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::definitions::folder;
use crate::editor::YARD;
use crate::mashing::{SCREENS, flawed};
use crate::support::Pty;

/// The binary, run in this folder.
fn within(folder: &Path, arguments: &[&str]) -> CommandBuilder {
    let mut command = Pty::command(env!("CARGO_BIN_EXE_duskwalk"), &folder.join("saves"));
    command.cwd(folder);
    command.args(arguments);
    command
}

fn edit(folder: &Path) -> Pty {
    let mut pty = Pty::run(within(folder, &["edit", "map.ron"]));
    pty.wait_for("brush");
    pty
}

#[test]
fn a_drag_of_the_mouse_draws_a_wall() {
    let top = folder(&[("map.ron", YARD), ("saves/settings.ron", "(cells: Square)")]);
    let mut pty = edit(top.path());
    let (row, column) = pty.screen().cursor_position();
    let report =
        |button, cells: u16, end| format!("\x1b[<{button};{};{}{end}", column + 1 + 2 * cells, row + 2);
    pty.send(&[report(0, 1, 'M'), report(32, 4, 'M'), report(0, 4, 'm')].concat()).wait_for("unsaved");
    assert_eq!(pty.send("sq").wait_for_exit(), 0);
    assert!(pty.is_restored());
    assert_eq!(
        fs::read_to_string(top.path().join("map.ron")).unwrap(),
        YARD.replacen("#.......#", "#.####..#", 1)
    );
}

#[test]
fn a_terminal_closed_in_mid_stroke_leaves_the_edits_recoverable() {
    let top = folder(&[("map.ron", YARD)]);
    // `Pty` goes on reading, which would hold the terminal open.
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = pair.slave.spawn_command(within(top.path(), &["edit", "map.ron"])).unwrap();
    drop(pair.slave);
    let (ended, end) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut keyboard, mut output) =
            (pair.master.take_writer().unwrap(), pair.master.try_clone_reader().unwrap());
        let (mut seen, mut chunk) = (String::new(), [0; 4096]);
        for (sign, keys) in [("brush", "lD"), ("unsaved", "")] {
            while !seen.contains(sign) {
                let length @ 1.. = output.read(&mut chunk).unwrap() else { panic!("it ended early") };
                seen += &String::from_utf8_lossy(&chunk[..length]);
            }
            keyboard.write_all(keys.as_bytes()).unwrap();
        }
        drop((keyboard, output, pair.master));
        ended.send(child.wait().unwrap())
    });
    end.recv_timeout(Duration::from_secs(20)).expect("it ends with its terminal");

    let file = || fs::read_to_string(top.path().join("map.ron")).unwrap();
    assert_eq!(file(), YARD);
    assert_eq!(edit(top.path()).wait_for("edits are back").send("sq").wait_for_exit(), 0);
    assert_eq!(file(), YARD.replace("@.", "@#"));
}

#[test]
fn ctrl_c_in_a_trial_says_where_the_edits_are() {
    let top = folder(&[("map.ron", YARD)]);
    let mut pty = edit(top.path());
    assert_eq!(pty.send("l p").wait_for("back to the editor").send("\x03").wait_for_exit(), 0);
    assert!(pty.text().contains("map.ron is not saved"), "{}", pty.text());
    edit(top.path()).wait_for("edits are back");
}

#[test]
fn a_watched_map_reloads_each_time_that_it_is_saved_by_renaming() {
    let top = folder(&[("map.ron", YARD)]);
    let mut pty = Pty::run(within(top.path(), &["play", "--map", "map.ron", "--watch"]));
    pty.wait_for("Yard");
    for (name, shown) in [("\"Dray\"", "Dray"), ("Oops", "last good map"), ("\"Byre\"", "Byre")] {
        let [map, backup, draft] = ["map.ron", "map.ron~", ".map.ron.tmp"].map(|file| top.path().join(file));
        fs::write(&draft, YARD.replace("\"Yard\"", name)).unwrap();
        fs::rename(&map, backup).unwrap();
        fs::rename(draft, map).unwrap();
        pty.wait_for(shown);
    }
    assert!(!pty.text().contains("last good map"));
}

#[test]
fn every_screen_survives_random_keys_and_resizes() {
    // Left out are the keys and the screen that would end it early, or save under a random name.
    let keys: Vec<char> =
        (' '..='~').filter(|key| !"QqSAa".contains(*key)).chain(['\r', '\t', '\x7f', '漢']).collect();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(7);
    for (way_in, sign) in SCREENS.iter().filter(|(keys, _)| !keys.ends_with('q')) {
        let top = folder(&[("map.ron", &flawed())]);
        let mut pty = edit(top.path());
        pty.send(
            &way_in
                .replace(' ', "")
                .replace("Space", " ")
                .replace("Esc", "\x1b")
                .replace("Ctrl-a", "\x01")
                .replace("Enter", "\r")
                .replace("Up", "\x1b[A"),
        )
        .wait_for(sign);
        for _ in 0..6 {
            let burst: String = (0..12).filter_map(|_| keys.choose(&mut dice)).collect();
            pty.resize(dice.random_range(60..140), dice.random_range(18..40)).send(&burst);
        }
        pty.resize(1, 1).send("jk").resize(2, 1).resize(25, 9).wait_for("25x9");
        pty.resize(26, 9).wait_for("26x9");
        assert_eq!(pty.send("\x03").wait_for_exit(), 0, "{}", pty.text());
        assert!(pty.is_restored());
    }
}
