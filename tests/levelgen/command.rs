//! `duskwalk generate`, as a user runs it.

use std::process::Output;

use tempfile::TempDir;

use crate::support::duskwalk;

fn run(folder: &TempDir, arguments: &str) -> Output {
    duskwalk(folder.path()).current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

#[test]
fn each_floor_prints_as_a_file_that_check_passes() {
    let folder = TempDir::new().unwrap();
    for floor in 1..=8 {
        let printed = run(&folder, &format!("generate --seed 7 --floor {floor}"));
        assert!(printed.status.success() && printed.stderr.is_empty(), "{printed:?}");
        std::fs::write(folder.path().join(format!("floor-{floor}.ron")), printed.stdout).unwrap();
    }
    let checked = run(&folder, "check .");
    assert_eq!(String::from_utf8_lossy(&checked.stdout), "Checked 8 files: 0 errors, 0 warnings.\n");
}

#[cfg(unix)]
#[test]
fn a_printed_floor_can_be_played() {
    use duskwalk::content::{Content, Difficulty, Seed};
    use duskwalk::game::generate;

    let folder = TempDir::new().unwrap();
    let file = folder.path().join("floor.ron");
    std::fs::write(&file, run(&folder, "generate --seed 7 --floor 2").stdout).unwrap();
    let name = generate(&Content::shipped(), Seed(7), 2, Difficulty::Normal).name;
    let mut pty = crate::support::Pty::spawn(folder.path(), &["play", "--map", file.to_str().unwrap()]);
    assert_eq!(pty.wait_for(name.as_str()).send("\x03").wait_for_exit(), 0);
}

#[test]
fn a_floor_that_the_run_lacks_is_bad_usage() {
    let folder = TempDir::new().unwrap();
    for floor in ["0", "9", "257"] {
        let refused = run(&folder, &format!("generate --seed 7 --floor {floor}"));
        assert_eq!((refused.status.code(), refused.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8_lossy(&refused.stderr).contains("from 1 to 8"), "{refused:?}");
    }
}
