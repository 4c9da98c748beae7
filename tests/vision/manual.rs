//! The pictures and counts in `docs/vision.md` are what its commands print.

use crate::screens::duskwalk;

const PAGE: &str = include_str!("../../docs/vision.md");

fn printed(line: &str) -> String {
    let saves = tempfile::tempdir().unwrap();
    let mut command = duskwalk(saves.path());
    let output =
        command.current_dir(env!("CARGO_MANIFEST_DIR")).args(line.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{line}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_picture_is_what_its_command_draws() {
    let lines: Vec<_> = PAGE.lines().filter_map(|line| line.strip_prefix("duskwalk fov ")).collect();
    assert_eq!(lines.len(), 1);
    for line in lines {
        let picture = printed(&format!("fov {line}"));
        assert!(PAGE.contains(&format!("```text\n{picture}```")), "{picture}");
    }
}

#[test]
fn the_table_of_accuracy_is_what_compare_counts() {
    let line = PAGE.lines().find_map(|line| line.strip_prefix("duskwalk compare ")).unwrap();
    let scores: Vec<serde_json::Value> =
        serde_json::from_str(&printed(&format!("compare {line} --json"))).unwrap();
    assert_eq!(scores.len(), 12);
    for score in scores {
        let counts = ["missed", "shown", "through_walls"].map(|field| score[field].to_string()).join(" | ");
        let (name, asymmetry) = (score["algorithm"].as_str().unwrap(), score["asymmetry"].as_f64().unwrap());
        let row = format!("| `{name}` | {counts} | {:.1}% |", 100.0 * asymmetry);
        assert!(PAGE.contains(&row), "{row}");
    }
}
