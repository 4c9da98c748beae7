//! Writing a file harms no other, and what is kept can be read back.

#[cfg(unix)]
use std::fs;
use std::path::Path;

use duskwalk::content::files::FILE_LIMIT;
use duskwalk::editor::{Recovery, Stored};
use duskwalk::save::Saves;
use tempfile::tempdir;

#[test]
fn unsaved_edits_to_a_map_of_the_largest_size_come_back() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("map.ron");
    let ((mut stored, _), recovery) = (Stored::open(&path).unwrap(), Recovery::of(&path, folder.path()));
    recovery.keep(&"/".repeat(FILE_LIMIT as usize), &stored).unwrap();
    assert_eq!(recovery.restore(&mut stored).map(|text| text.len() as u64), Some(FILE_LIMIT));
}

#[test]
fn a_scores_name_cannot_lead_out_of_the_replays_folder() {
    let saves = Saves::new(Path::new("saves"));
    for name in ["../../x", "/etc/x", r"..\..\x", "C:x", "..", ""] {
        for file in [saves.replay(name), saves.summary(name)] {
            assert_eq!(file.parent(), Some(Path::new("saves/replays")), "{name}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_even_if_it_leads_to_nothing_yet() {
    use std::os::unix::fs::symlink;

    use duskwalk::content::write_atomically;

    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for (link, target) in [("first", "second"), ("second", "deep/target"), ("circle", "circle")] {
        symlink(target, at(link)).unwrap();
    }
    fs::write(at("plain"), "").unwrap();
    for text in ["made", "replaced"] {
        write_atomically(&at("first"), text).unwrap();
        assert_eq!(fs::read_to_string(at("deep/target")).unwrap(), text);
    }
    assert!(write_atomically(&at("circle"), "").is_err());
    assert!(["first", "second", "circle"].iter().all(|link| at(link).is_symlink()));
    let [made, usual] = ["deep/target", "plain"].map(|file| fs::metadata(at(file)).unwrap().permissions());
    assert_eq!(made, usual);
}

#[cfg(unix)]
#[test]
fn a_picture_sent_to_an_open_stream_joins_what_is_there() {
    for (redirection, start) in [
        ("/dev/stdout >> log", "earlier\n<svg"),
        ("/dev/stdout > log", "<svg"),
        ("/dev/stdout | cat >> log", "earlier\n<svg"),
        ("/dev/stderr >> log 2>&1", "earlier\n<svg"),
        ("/dev/fd/3 3>> log > report && cat report >> log", "earlier\n<svg"),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("map.ron"), r#"(rows: ["..."])"#).unwrap();
        fs::write(folder.path().join("log"), "earlier\n").unwrap();
        let script = format!(r#""$0" polygon map.ron --from 1,0.5 --svg {redirection}"#);
        let mut shell = std::process::Command::new("sh");
        assert!(
            shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_duskwalk")])
                .current_dir(&folder)
                .status()
                .unwrap()
                .success()
        );
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(log.starts_with(start) && log.contains("</svg>\nedges"), "{redirection}: {log}");
    }
}
