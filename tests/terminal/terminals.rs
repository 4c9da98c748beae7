//! The binary on terminals of every sort: what it sends them, and what it makes of what they send.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::{Pty, duskwalk};

const BINARY: &str = env!("CARGO_BIN_EXE_duskwalk");
const STARE: [&str; 3] = ["play", "--map", "tests/terminal/maps/stare.ron"];
const YARD: [&str; 3] = ["play", "--map", "tests/saves/yard.ron"];

fn start(arguments: &[&str]) -> (Pty, TempDir) {
    let saves = tempdir().unwrap();
    (Pty::spawn(saves.path(), arguments), saves)
}

/// The first frame of a game with light and a cone in it.
fn shown(settings: &str, variables: &[(&str, &str)]) -> Pty {
    let saves = tempdir().unwrap();
    fs::write(saves.path().join("settings.ron"), settings).unwrap();
    let mut command = Pty::command(BINARY, saves.path());
    command.env_remove("COLORTERM");
    command.args(STARE);
    variables.iter().for_each(|(name, value)| command.env(name, value));
    let mut pty = Pty::run(command);
    pty.wait_for("turn 0");
    pty
}

fn has_sent(pty: &Pty, code: &str) -> bool {
    String::from_utf8_lossy(&pty.transcript).contains(code)
}

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn any_no_color_gives_the_monochrome_picture_unless_a_setting_overrules_it() {
    let monochrome = shown("(theme: Monochrome)", &[]).screen().contents_formatted();
    for value in ["1", "y", "0", "false"] {
        assert_eq!(shown("", &[("NO_COLOR", value)]).screen().contents_formatted(), monochrome, "{value}");
    }
    assert!(has_sent(&shown("", &[("NO_COLOR", "")]), "38;5;"));
    assert!(has_sent(&shown("(colours: TrueColour)", &[("NO_COLOR", "y")]), "38;2;"));
}

#[test]
fn sixteen_colours_go_out_as_the_sixteen_codes() {
    for pty in [shown("", &[("TERM", "linux")]), shown("(colours: Ansi16)", &[])] {
        assert!(!has_sent(&pty, "8;5;") && !has_sent(&pty, "8;2;"));
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let inks: Vec<_> =
            cells.map(|(row, column)| pty.screen().cell(row, column).unwrap().fgcolor()).collect();
        assert!([7, 15].iter().all(|&ink| inks.contains(&vt100::Color::Idx(ink))));
    }
}

#[test]
fn under_tmux_the_client_decides_the_colours() {
    for (features, code) in [("256,title", "38;5;"), ("256,RGB,title", "38;2;")] {
        let bin = tempdir().unwrap();
        fs::write(bin.path().join("tmux"), format!("#!/bin/sh\necho {features}\n")).unwrap();
        fs::set_permissions(bin.path().join("tmux"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = bin.path().to_str().unwrap();
        let pty = shown(
            "",
            &[("TERM", "tmux-256color"), ("TMUX", "a,1,0"), ("COLORTERM", "truecolor"), ("PATH", path)],
        );
        assert!(has_sent(&pty, code) && has_sent(&pty, "38;2;") == features.contains("RGB"), "{features}");
    }
}

#[test]
fn a_terminal_without_utf8_gets_ascii() {
    for variable in [("TERM", "vt100"), ("TERM", "vt220"), ("LANG", "en_GB.ISO-8859-1"), ("LC_ALL", "C")] {
        assert!(shown("", &[variable]).transcript.is_ascii(), "{variable:?}");
    }
    for variable in [("TERM", "vte-256color"), ("LANG", "en_GB.utf8"), ("LC_ALL", "C.UTF-8")] {
        assert!(!shown("", &[variable]).transcript.is_ascii(), "{variable:?}");
    }
}

#[test]
fn the_linux_console_gets_only_what_its_font_has() {
    let saves = tempdir().unwrap();
    let mut command = Pty::command(BINARY, saves.path());
    command.env("TERM", "linux");
    command.args(YARD);
    let mut pty = Pty::run(command);
    pty.wait_for("unnoticed").send("t").wait_for("┌");
    let written = String::from_utf8_lossy(&pty.transcript);
    assert!(written.contains('♥') && !written.contains(['╭', '×', '…', '†', '●']), "{written}");
}

#[test]
fn a_dumb_terminal_is_told_why_and_nothing_is_saved() {
    let saves = tempdir().unwrap();
    let mut command = Pty::command(BINARY, saves.path());
    command.env("TERM", "dumb");
    command.args(YARD);
    let mut pty = Pty::run(command);
    assert_eq!(pty.wait_for("TERM is dumb").wait_for_exit(), 1);
    assert!(!pty.transcript.contains(&0x1b) && !saves.path().join("games").exists());
}

#[test]
fn the_middle_of_the_keypad_waits() {
    let (mut pty, _saves) = start(&YARD);
    pty.wait_for("turn 0").send("\x1b[E\x1bOE\x1b[G").wait_for("turn 3");
}

#[test]
fn a_long_burst_of_keys_is_read_to_its_end() {
    let (mut pty, _saves) = start(&YARD);
    // The filler has no escape byte, whose meaning depends on how soon the next byte comes.
    pty.wait_for("turn 0").send(&("λ".repeat(450) + "." + &"λ".repeat(1350) + ".")).wait_for("turn 2");
}

#[test]
fn a_cyrillic_layout_works_by_position_and_another_is_pointed_out() {
    let (mut pty, _saves) = start(&YARD);
    pty.wait_for("turn 0").send("дрю").wait_for("turn 3").send("λ").wait_for("Latin layout");
    assert!(!pty.send(".").wait_for("turn 4").text().contains("Latin layout"));
    let (mut pty, _saves) = start(&[]);
    pty.wait_for("Quit").send("ты").wait_for("Which keep?").send("ж").wait_for("> ж");
}

#[test]
fn a_paste_does_nothing_in_play() {
    let (mut pty, _saves) = start(&YARD);
    assert!(pty.wait_for("turn 0").screen().bracketed_paste());
    pty.send(&pasted(&"lll\r\x03".repeat(500))).wait_for("Pasted text does nothing");
    assert_eq!(pty.send(".").wait_for("turn 1").send("\x03").wait_for_exit(), 0);
    assert!(!pty.screen().bracketed_paste());
}

#[test]
fn a_paste_is_typed_into_a_prompt_and_does_not_answer_it() {
    let (mut pty, _saves) = start(&[]);
    pty.wait_for("Quit").send("ns").wait_for("Which keep?").send(&pasted(" 4242\r")).wait_for("> 4242");
    pty.send("7\r").wait_for("seed 42427");
}

#[test]
fn a_paste_in_the_editor_is_a_stamp_to_put_down() {
    let folder = tempdir().unwrap();
    let map = folder.path().join("map.ron");
    let mut pty = Pty::spawn(folder.path(), &["edit", map.to_str().unwrap()]);
    pty.wait_for("brush").send(&pasted("#~#\r~#~")).send("\r").wait_for("unsaved");
    assert!(!map.exists());
    pty.send("s\x03").wait_for_exit();
    let text = fs::read_to_string(map).unwrap();
    assert!(text.contains("#~#") && text.contains("~#~"), "{text}");
}

#[test]
fn watching_waits_for_a_map_or_a_mod_that_is_broken_at_launch() {
    let (map, tool) = (r#"(name: "Mended", rows: ["@.>"])"#, "[]");
    for (broken, sound) in [("maps/map.ron", map), ("tools/more.ron", tool)] {
        let top = tempdir().unwrap();
        for (file, text) in [("maps/map.ron", map), ("tools/more.ron", tool), (broken, "(oops")] {
            fs::create_dir_all(top.path().join(file).parent().unwrap()).unwrap();
            fs::write(top.path().join(file), text).unwrap();
        }
        let path = top.path().join("maps/map.ron");
        let mut pty = Pty::spawn(top.path(), &["play", "--watch", "--map", path.to_str().unwrap()]);
        pty.wait_for("mended and saved").wait_for("oops");
        fs::write(top.path().join(broken), sound).unwrap();
        pty.wait_for("Mended").send(".").wait_for("turn 1");
    }
    assert_eq!(
        start(&["play", "--watch", "--map", "absent.ron"]).0.wait_for("cannot read").wait_for_exit(),
        1
    );
}

#[test]
fn the_lab_finds_a_maps_mod() {
    start(&["lab", "examples/geese/maps/goose-yard.ron"]).0.wait_for("Goose Yard");
}

fn printed(arguments: &[&str]) -> String {
    String::from_utf8(duskwalk(Path::new("unused")).args(arguments).output().unwrap().stdout).unwrap()
}

#[test]
fn the_manual_page_has_every_command_and_cites_no_other_page() {
    let page = printed(&["man"]);
    assert!(!page.contains("(1)"));
    let help = printed(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"play") && page.contains(r"\-\-difficulty"));
    assert!(commands.iter().all(|name| *name == "help" || page.contains(&format!(".SS {name}\n"))));
}

#[test]
fn only_paths_complete_to_file_names() {
    let script = printed(&["completions", "zsh"]);
    for (option, offer) in
        [("--fov=", "(sealed "), ("--difficulty=", "(easy normal hard)"), ("--map=", ":_files")]
    {
        let lines: Vec<_> = script.lines().filter(|line| line.contains(&format!("{option}["))).collect();
        assert!(!lines.is_empty() && lines.iter().all(|line| line.contains(offer)), "{lines:?}");
    }
    assert!(!script.lines().any(|line| line.contains("--seed=[") && line.contains("_default")));
}
