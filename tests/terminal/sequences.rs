//! Escape sequences that are cut short, run together or peculiar to one terminal, sent to the real binary.

use tempfile::{TempDir, tempdir};

use crate::support::Pty;

fn in_the_yard() -> (Pty, TempDir) {
    let saves = tempdir().unwrap();
    let mut pty = Pty::spawn(saves.path(), &["play", "--map", "tests/saves/yard.ron"]);
    pty.wait_for("turn 0");
    (pty, saves)
}

/// Keys are handled in order, so the notice about this one shows that all before it have been.
fn settle(pty: &mut Pty, foreign: char) -> String {
    pty.send(&foreign.to_string()).wait_for(&format!("{foreign} is no key")).text()
}

#[test]
fn what_follows_escape_at_once_is_never_read_as_letters() {
    let (mut pty, _saves) = in_the_yard();
    // Esc ends the look. Then come a mouse report, F9, Alt-Left, and macOS's Option-Left.
    for (sequence, foreign) in
        ["\x1b\x1b[<35;46;6M", "\x1b\x1b[20~", "\x1b[1;3D", "\x1bb"].into_iter().zip("αβγδ".chars())
    {
        let look = if sequence.starts_with("\x1b\x1b") { "x" } else { "" };
        let screen = settle(pty.send(&format!("{look}{sequence}")), foreign);
        assert!(screen.contains("turn 0"), "{sequence:?}\n{screen}");
    }
    assert!(settle(pty.send("x\x1b\x1b[C"), 'λ').contains("turn 1"));
}

#[test]
fn no_sequence_swallows_the_keys_after_it() {
    let (mut pty, _saves) = in_the_yard();
    let odd = ["\x1b[7$", "\x1b[<0;1x", "\x1b[?1;2y", "\x1b[<35;0;0M", "\x1b[1;\x1b[I"];
    for (sequence, turn) in odd.into_iter().zip(1..) {
        pty.send(&format!("{sequence}.")).wait_for(&format!("turn {turn}"));
    }
    assert_eq!(pty.send("\x1b[<0;\x03").wait_for_exit(), 0);
}

#[test]
fn a_paste_that_never_ends_is_given_up() {
    let (mut pty, _saves) = in_the_yard();
    pty.send("\x1b[200~lll").wait_for("Pasted text does nothing").send(".").wait_for("turn 1");
}

#[test]
fn alt_with_a_key_edits_by_words_and_keeps_what_was_typed() {
    let saves = tempdir().unwrap();
    let mut pty = Pty::spawn(saves.path(), &[]);
    pty.wait_for("Quit").send("ns").wait_for("Which keep?");
    pty.send("old mill lane\x1bx\x1b\t\x1bb\x1b[1;3Dsalt ").wait_for("> old salt mill lane");
    pty.send("\x1b\x7f").wait_for("> old mill lane");
}
