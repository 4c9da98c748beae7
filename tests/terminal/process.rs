//! The binary as a process: signals, job control, pipes, and the state that it leaves the terminal in.

use std::process::Stdio;

use tempfile::tempdir;

use crate::support::{Pty, duskwalk};

#[test]
fn every_way_out_restores_the_terminal() {
    let ways: [fn(&mut Pty) -> &mut Pty; 5] = [
        |pty| pty.send("q"),
        |pty| pty.send("\x03"),
        |pty| pty.signal("TERM"),
        |pty| pty.signal("HUP"),
        |pty| pty.signal("INT"),
    ];
    for leave in ways {
        let saves = tempdir().unwrap();
        let mut pty = Pty::spawn(saves.path(), &[]);
        assert!(!pty.wait_for("Quit").is_restored());
        assert_eq!(leave(&mut pty).wait_for_exit(), 0);
        assert!(pty.is_restored());
    }
}

#[test]
fn ctrl_z_goes_to_the_shell_and_fg_comes_back() {
    let saves = tempdir().unwrap();
    let mut shell = Pty::command("sh", saves.path());
    shell.args(["-mc", r#""$0"; echo in the shell; read line; fg"#, env!("CARGO_BIN_EXE_duskwalk")]);
    let mut pty = Pty::run(shell);
    assert!(pty.wait_for("Quit").send("\x1a").wait_for("in the shell").is_restored());
    assert!(!pty.send("\r").wait_for("Quit").is_restored());
    assert_eq!(pty.send("q").wait_for_exit(), 0);
    assert!(pty.is_restored());
}

#[test]
fn a_small_window_says_so_and_a_larger_one_recovers() {
    let saves = tempdir().unwrap();
    let mut pty = Pty::spawn(saves.path(), &[]);
    pty.wait_for("Quit").resize(30, 8).wait_for("too small").resize(100, 30).wait_for("Quit");
}

#[test]
fn with_no_terminal_it_says_so() {
    let saves = tempdir().unwrap();
    let output = duskwalk(saves.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs a terminal"));
    assert!(output.stdout.is_empty());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let saves = tempdir().unwrap();
    for arguments in [&["man"][..], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            duskwalk(saves.path()).args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn it_describes_itself_and_refuses_bad_usage() {
    let saves = tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let output = duskwalk(saves.path()).args(arguments).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(run(&["--version"]), (Some(0), format!("duskwalk {}\n", env!("CARGO_PKG_VERSION"))));
    assert!(run(&["--help"]).1.contains("Examples:"));
    assert!(run(&["man"]).1.contains(".TH duskwalk 1"));
    assert!(run(&["completions", "zsh", "--saves", "elsewhere"]).1.contains("--saves"));
    assert_eq!(run(&["prowl"]), (Some(2), String::new()));
}
