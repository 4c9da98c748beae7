//! `fov`, `polygon` and `compare`, through the real binary.

use std::fs;

use serde_json::{Value, json};

use crate::screens::duskwalk;

const ROOM: &str =
    r######"(rows: [".......", ".#####.", ".#...#.", ".#...+.", ".#...#.", ".#####.", "......."])"######;

struct Ran {
    status: i32,
    out: String,
    err: String,
    folder: tempfile::TempDir,
}

/// Runs a command line in a folder that holds this text as `map.ron`.
fn run(map: &str, line: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.ron"), map).unwrap();
    let output = duskwalk(folder.path()).current_dir(&folder).args(line.split(' ')).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err, folder }
}

fn json(map: &str, line: &str) -> Vec<Value> {
    let ran = run(map, line);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn fov_prints_a_line_of_json_for_each_origin() {
    assert_eq!(
        json(ROOM, "fov map.ron --from 0,0 --from 3,3 --radius 1 --json"),
        [
            json!({"from": [0, 0], "visible": [[0, 0], [1, 0], [0, 1]]}),
            json!({"from": [3, 3], "visible": [[3, 2], [2, 3], [3, 3], [4, 3], [3, 4]]}),
        ]
    );
}

#[test]
fn fov_draws_the_view_and_its_mistakes() {
    let crack = r##"(rows: [".#.", "#..", "..."])"##;
    assert_eq!(
        run(crack, "fov map.ron --from 0,0").out,
        "sealed from (0, 0), radius 16: 3 visible\n@#\n#\n\n"
    );
    let marked = run(crack, "fov map.ron --from 0,0 --algorithm Bresenham --mistakes").out;
    assert_eq!(marked, "bresenham from (0, 0), radius 16: 5 visible\n@#\n#!\n  !\n");
}

#[test]
fn polygon_reports_a_room() {
    assert_eq!(
        json(ROOM, "polygon map.ron --from 2.5,3.5 --target 4.9,2.1 --json"),
        [json!({
            "edges": 8, "rays": 24, "rays_kept": 4, "area": 9.0, "target_seen": true,
            "vertices": [[5.0, 5.0], [2.0, 5.0], [2.0, 2.0], [5.0, 2.0]],
        })]
    );
    let quarter = &json(ROOM, "polygon map.ron --from 3.5,3.5 --facing -90 --angle 90 --json")[0];
    assert_eq!((&quarter["area"], &quarter["target_seen"]), (&json!(2.25), &Value::Null));
}

#[test]
fn a_picture_holds_none_of_the_maps_words() {
    let ran = run(
        r#"(name: "<script>", rows: ["..."])"#,
        "polygon map.ron --from 1,0.5 --target 2,0.5 --svg out.svg",
    );
    let picture = fs::read_to_string(ran.folder.path().join("out.svg")).unwrap();
    assert!(picture.starts_with("<svg") && picture.contains("<polygon") && !picture.contains("script"));
    assert!(ran.out.contains("target    seen"));
}

#[test]
fn bad_numbers_get_a_clear_error() {
    for (line, status, complaint) in [
        ("fov map.ron --from -1,0", 1, "(-1, 0) is off the map, whose cells run from (0, 0) to (6, 6)"),
        ("fov map.ron --from 1,1 --from 7,0 --json", 1, "(7, 0) is off the map"),
        ("fov map.ron --from 1.5,2", 2, "two whole numbers"),
        ("fov map.ron --from 1,1 --radius -1", 2, "from 0 to 60"),
        ("fov map.ron --from 1,1 --radius 61", 2, "from 0 to 60"),
        ("fov map.ron --from 1,1 --algorithm seeled", 2, "a similar value exists: 'sealed'"),
        ("fov missing.ron --from 1,1", 1, "missing.ron"),
        ("polygon map.ron --from NaN,1", 1, "(NaN, 1) is off the map"),
        ("polygon map.ron --from 1,7.01", 1, "off the map"),
        ("polygon map.ron --from 1", 2, "two numbers"),
        ("polygon map.ron --from 1,1 --target -2,1", 1, "the target (-2, 1) is off the map"),
        ("polygon map.ron --from 1,1 --range -3", 1, "the range must be more than 0"),
        ("polygon map.ron --from 1,1 --range inf", 1, "the range must be finite"),
        ("polygon map.ron --from 1,1 --angle 19", 1, "from 20 to 360"),
        ("polygon map.ron --from 1,1 --facing nan", 1, "the facing must be a number"),
        ("polygon map.ron --from 1,1 --svg ./map.ron", 1, "would replace the map"),
        ("compare --size 0", 2, "1..=2048"),
        ("compare --walls -5", 2, "0..100"),
        ("compare --size 1 --walls 99", 1, "no clear cell"),
        ("compare --map map.ron --size 9", 2, "cannot be used with"),
    ] {
        let ran = run(ROOM, line);
        assert_eq!((ran.status, ran.out.as_str()), (status, ""), "{line}");
        assert!(ran.err.contains(complaint), "{line}: {}", ran.err);
    }
}

#[test]
fn compare_gives_the_published_counts() {
    let scores = &json("", "compare --size 256 --walls 10 --radius 16 --json")[0];
    let column =
        |field: &str| Value::from_iter(scores.as_array().unwrap().iter().map(|score| score[field].clone()));
    assert_eq!(
        column("algorithm"),
        json!(["sealed", "guarded", "unguarded", "symmetric", "bresenham", "perimeter"])
    );
    for (field, everywhere) in [("size", 256), ("walls", 10), ("radius", 16), ("reference", 6759)] {
        assert_eq!(column(field), json!(vec![everywhere; 6]));
    }
    assert_eq!(column("missed"), json!([0, 0, 0, 1539, 959, 551]));
    assert_eq!(column("shown"), json!([0, 978, 1210, 0, 891, 1315]));
    assert_eq!(column("through_walls"), json!([0, 36, 260, 0, 466, 682]));
    assert!((scores[1]["asymmetry"].as_f64().unwrap() - 0.29).abs() < 0.01, "about 29% for `guarded`");
    assert_eq!(scores[3]["asymmetry"], 0.0);
    assert!(scores[0]["micros"].is_f64() && scores[0]["micros_50_units"].is_f64());
}

#[test]
fn compare_takes_any_map() {
    let table = run(ROOM, "compare --map map.ron --radius 0,5").out;
    assert!(table.contains("7 × 7, 33% walls, radius 0: the reference shows 20 cells"), "{table}");
    assert_eq!(table.matches("  perimeter").count(), 2);
}
