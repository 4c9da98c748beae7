//! The binary as a shell's job: stopped, killed, and sent to the background.

use duskwalk::save::{Saved, Saves};
use tempfile::{TempDir, tempdir};

use crate::support::Pty;

/// Runs a script in a shell with job control, where `$0` is the binary, and plays two turns.
fn job(script: &str) -> (Pty, TempDir) {
    let saves = tempdir().unwrap();
    let mut shell = Pty::command("sh", saves.path());
    let script = script.replace("GAME", r#""$0" play --map tests/saves/yard.ron"#);
    shell.args(["-mc", &script, env!("CARGO_BIN_EXE_duskwalk")]);
    let mut pty = Pty::run(shell);
    pty.wait_for("turn 0").send("..").wait_for("turn 2");
    (pty, saves)
}

#[test]
fn killing_a_stopped_game_saves_it_and_lets_go_of_it() {
    let (mut pty, folder) = job("GAME; kill %1; kill -CONT %1; read line");
    assert!(pty.send("\x1a").wait_for("The game is saved").is_restored());
    pty.send("\r").wait_for_exit();
    let saved: Saved = Saves::new(folder.path()).games()[0].open().unwrap().saved;
    assert_eq!(saved.label().progress.as_str(), "turn 2");
}

#[test]
fn ctrl_z_under_a_wrapper_script_gives_the_prompt() {
    // The shell hears only of the script's stop, so a key typed at once could still reach the game.
    let wait = r#"until [ -e "$DUSKWALK_SAVES/go" ]; do sleep 0.05; done"#;
    let (mut pty, saves) =
        job(&format!(r#"sh -c 'GAME; echo after' "$0"; echo in the shell; {wait}; fg %1"#));
    assert!(pty.send("\x1a").wait_for("in the shell").is_restored());
    std::fs::write(saves.path().join("go"), "").unwrap();
    pty.wait_for("turn 2").send(".").wait_for("turn 3").send("\x03").wait_for("after");
}

#[test]
fn a_stop_by_signal_gives_the_terminal_back_and_the_background_leaves_it_alone() {
    let (mut pty, _saves) =
        job(r#"GAME; bg; echo in the shell; read line; echo "heard $line"; read line; fg"#);
    assert!(pty.signal_foreground("TSTP").wait_for("in the shell").is_restored());
    assert!(pty.send("this\r").wait_for("heard this").is_restored());
    pty.send("\r").wait_for("turn 2").send(".").wait_for("turn 3");
    assert_eq!(pty.send("\x03").wait_for_exit(), 0);
    assert!(pty.is_restored());
}

#[test]
fn with_no_shell_to_go_to_ctrl_z_does_not_stop_it() {
    let (mut pty, _saves) = job("set +m; exec GAME");
    pty.send("\x1a.").wait_for("turn 3");
}

#[test]
fn a_limit_on_file_sizes_is_a_full_disk_and_a_game_that_ends_on_one_keeps_its_save() {
    let (mut pty, folder) = job(r#"GAME; ulimit -f 8; "$0" play --continue"#);
    pty.send("\x03").wait_for("NOT SAVED").send("lll").wait_for("got away").send("\x03");
    assert_eq!(pty.wait_for("could not be saved").wait_for_exit(), 0);
    assert!(pty.is_restored());
    let saved = Saves::new(folder.path()).games()[0].open().unwrap().saved;
    assert_eq!(saved.label().progress.as_str(), "turn 2");
}
