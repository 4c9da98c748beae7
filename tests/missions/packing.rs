//! Mods as zips, their limits, and the `mods` commands.

use std::fs;
use std::io::Write;
use std::path::Path;

use zip::write::SimpleFileOptions;

use crate::support::{folder, run};

const IMP: &str = r#"[(id: "imp", like: "guard")]"#;
const DEN: &str = r#"Map(rows: ["@>#i"], legend: { 'i': "imp" })"#;

pub fn write_zip<'a>(path: &Path, files: impl IntoIterator<Item = (String, &'a str)>) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[track_caller]
pub fn assert_run(top: &Path, arguments: &str, status: i32, words: &str) {
    let (exit, out, err) = run(top, arguments);
    assert!(
        exit == status && (out.contains(words) || err.contains(words)),
        "{arguments}: {exit}\n{out}\n{err}"
    );
}

#[test]
fn a_mod_is_packed_added_listed_replaced_and_removed() {
    let top = folder(&[
        ("imps/mod.ron", r#"Mod(name: "Imps", version: "1", about: "Small.")"#),
        ("imps/monsters/imp.ron", IMP),
        ("den.ron", DEN),
    ]);
    let top = top.path();
    assert_run(top, "check den.ron", 1, "\"imp\"");
    assert_run(top, "mods pack imps out.zip", 0, "Packed Imps");
    assert_run(top, "mods add out.zip", 0, "Installed Imps");
    assert_run(top, "check den.ron", 0, "0 errors");
    fs::write(top.join("imps/mod.ron"), r#"Mod(name: "Imps", version: "2")"#).unwrap();
    assert_run(top, "mods add imps", 0, "Installed Imps");
    assert_eq!(run(top, "mods list").1, "Imps  2\n");
    assert_run(top, "mods remove imp", 1, "did you mean \"Imps\"?");
    assert_run(top, "mods remove imps", 0, "Removed");
    assert_eq!((run(top, "mods list").1.as_str(), run(top, "check den.ron").0), ("", 1));
}

#[test]
fn a_mod_lies_over_those_that_it_needs_and_holds_them_in_place() {
    let top = folder(&[
        ("zoo/monsters/imp.ron", IMP),
        ("annex/mod.ron", r#"(needs: ["Zoo"])"#),
        ("annex/monsters/elf.ron", r#"[(id: "elf", like: "imp")]"#),
    ]);
    let top = top.path();
    assert_run(top, "mods add annex", 1, "it needs the mod \"zoo\" beneath it");
    assert_run(top, "mods add zoo", 0, "Installed zoo");
    assert_run(top, "mods add annex", 0, "Installed annex");
    assert_eq!(run(top, "mods list").1, "zoo\nannex\n");
    assert_run(top, "mods remove zoo", 1, "annex needs zoo");
}

#[test]
fn a_clash_is_told_on_adding_and_on_listing() {
    let top = folder(&[("a/rules.ron", "(dash_cells: 4)"), ("b/rules.ron", "(dash_cells: 5)")]);
    assert_run(top.path(), "mods add b", 0, "Installed b");
    for command in ["mods add a", "mods list"] {
        assert_run(top.path(), command, 0, "both set `dash_cells` of the rules, and \"b\" wins");
    }
}

#[test]
fn a_broken_mod_is_neither_packed_nor_installed_and_no_other_file_is_overwritten() {
    let top = folder(&[
        ("bad/monsters/imp.ron", "[(id: \"imp\")]"),
        ("shut/maps/a.ron", "(rows: [\"@#>\"])"),
        ("good/monsters/imp.ron", IMP),
        ("empty/notes.txt", ""),
    ]);
    let top = top.path();
    assert_run(top, "mods pack bad out.zip", 1, "imp.ron:1:");
    assert_run(top, "mods pack shut out.zip", 1, "cannot be reached");
    assert_run(top, "mods pack empty out.zip", 1, "nothing here");
    assert_run(top, "mods pack good empty/notes.txt", 1, "is not a mod to replace");
    assert_run(top, "mods add bad", 1, "imp.ron:1:");
    assert_run(top, "mods add empty/notes.txt", 1, "cannot be read as a zip");
    assert_run(top, "mods add nowhere.zip", 1, "nowhere.zip");
    assert!(!top.join("out.zip").exists() && !top.join("mods").exists());
}

#[test]
fn a_zip_made_by_other_tools_is_read_and_its_mistakes_are_placed() {
    let top = folder(&[]);
    let zip = top.path().join("my.zip");
    for paths in [
        ["monsters/imp.ron", "maps/den.ron", "README.txt"],
        ["my mod/monsters/imp.ron", "my mod/maps/den.ron", "__MACOSX/my mod/maps/._den.ron"],
        ["monsters\\imp.ron", "./Maps/act 1/den.RON", ".git/x.ron"],
    ] {
        write_zip(&zip, paths.map(str::to_owned).into_iter().zip([IMP, DEN, "?"]));
        assert_run(top.path(), "check my.zip", 0, "0 errors, 0 warnings");
        write_zip(&zip, paths.map(str::to_owned).into_iter().zip([IMP, "Map(rows: [\"@>?\"])", "?"]));
        assert_run(top.path(), "check my.zip", 1, ":1:15: error: the glyph");
    }
}

#[test]
fn a_zip_is_held_to_its_limits() {
    let top = folder(&[]);
    let (large, too_large) = (" ".repeat(15 << 20), " ".repeat((16 << 20) + 1));
    let many = |count, text| (0..count).map(|n| (format!("maps/{n}.ron"), text)).collect();
    let one = |path: &str| vec![(path.to_owned(), DEN)];
    let cases: [(Vec<(String, &str)>, &str); 7] = [
        (one("../den.ron"), "leads out of the mod"),
        (one("/maps/den.ron"), "leads out of the mod"),
        (one("C:\\maps\\den.ron"), "leads out of the mod"),
        (one(&format!("maps/{}.ron", "a".repeat(200))), "over 200 bytes long"),
        (many(2001, ""), "the limit is 2000"),
        (many(1, &too_large), "unpacks too large"),
        (many(5, &large), "unpacks too large"),
    ];
    for (files, words) in cases {
        write_zip(&top.path().join("my.zip"), files);
        assert_run(top.path(), "mods add my.zip", 1, words);
    }
    fs::File::create(top.path().join("my.zip")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_run(top.path(), "generate --seed 1 --floor 1 --data my.zip", 1, "64 MiB");
    assert!(!top.path().join("mods").exists());
}

#[test]
fn a_name_in_a_manifest_is_neither_a_path_nor_a_command_to_the_terminal() {
    let top = folder(&[("odd/mod.ron", r#"(name: "../up\u{1b}[2J")"#), ("odd/monsters/imp.ron", IMP)]);
    assert_eq!(run(top.path(), "mods add odd").0, 0);
    assert_eq!(fs::read_dir(top.path().join("mods")).unwrap().count(), 1);
    assert_eq!(run(top.path(), "mods list").1, "../up\u{fffd}[2J\n");
}
