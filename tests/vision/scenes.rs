//! Scene files, and the workings that the lab shows.

use std::collections::BTreeSet;

use duskwalk::content::{Content, Data, Source};
use duskwalk::fov::inspect::wedges;
use duskwalk::fov::{Algorithm, Radius};
use duskwalk::lab::Scene;
use duskwalk::lab::accuracy::Pairs;

use crate::support::{random_scene, view};

fn read(text: &str) -> Result<Scene, String> {
    Scene::read(&Source::new("mine.ron", text), &Content::shipped()).map_err(|mistakes| mistakes.to_string())
}

#[test]
fn every_ready_scene_says_what_to_notice_and_survives_saving() {
    let files = Data::default().files("scenes");
    assert_eq!(files.len(), 10);
    for file in files {
        let scene = Scene::parse(&file.read().unwrap()).unwrap();
        assert!(
            !scene.about.as_str().is_empty() && !scene.walls.is_opaque(scene.viewpoint().0),
            "{}",
            file.path
        );
        assert_eq!(read(&scene.to_ron()), Ok(scene));
    }
}

#[test]
fn a_scene_needs_only_rows_and_reads_as_people_save_it() {
    let clean = read(r##"Scene(rows: ["#..", "..."], algorithm: "sealed")"##).unwrap();
    assert_eq!(clean.name.as_str(), "mine");
    let messy =
        "\u{feff}// mine\r\nScene(\r\n\trows: [\"#..\", \"...\",],\r\n\talgorithm: \" Sealed\", range: 16)";
    assert_eq!(read(messy), Ok(clean));
}

#[test]
fn a_mistake_in_a_scene_is_placed_and_named() {
    for (fields, complaint) in [
        ("range: NaN", "`range` must be from 1 to 60"),
        ("angle: -5", "`angle` must be from 20 to 360"),
        ("facing: inf", "the facing must be a number"),
        ("watcher: (-1e300, 0)", "is off the map"),
        ("target: (NaN, 0)", "is off the map"),
        ("boxes: [((0, 0), (9, 1))]", "(9, 1) is off the map"),
        ("against: \"seeled\"", "no algorithm is called \"seeled\""),
        ("wacher: (1, 1)", "watcher"),
        ("version: 2, novelty: 1", "this scene is version 2"),
    ] {
        let mistakes = read(&format!("Scene(rows: [\"..\"],\n{fields})")).unwrap_err();
        assert!(mistakes.contains("mine.ron:2:") && mistakes.contains(complaint), "{fields}: {mistakes}");
    }
    assert!(read("Scene(rows: [\"..\",\n\".\"])").unwrap_err().contains("mine.ron:2:1"));
    assert!(read("Scene(rows: [\".é\"])").unwrap_err().contains("not 'é'"));
    assert!(read("Scene()").unwrap_err().contains("needs `scatter`, or `rows`"));
}

#[test]
fn the_wedges_add_up_to_both_classic_scans() {
    for seed in 0..300 {
        let (map, origin) = random_scene(seed, 30);
        let wedges = wedges(&map, origin, Radius::clamped(12));
        for algorithm in [Algorithm::Guarded, Algorithm::Unguarded] {
            let scanned =
                wedges.iter().filter(|wedge| algorithm == Algorithm::Unguarded || wedge.passes_guard());
            let cells = scanned.flat_map(|wedge| &wedge.cells).map(|&offset| origin + offset).chain([origin]);
            assert_eq!(
                BTreeSet::from_iter(cells),
                view(&map, origin, 12, algorithm).iter().collect(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn one_way_cells_are_those_that_whole_views_disagree_on() {
    for (seed, algorithm) in (0..120).zip(Algorithm::ALL.into_iter().cycle()) {
        let (mut map, origin) = random_scene(seed, 24);
        map.set(origin, false);
        let seen = view(&map, origin, 10, algorithm);
        let clear = map.size().positions().filter(|&pos| !map.is_opaque(pos));
        let one_way =
            clear.filter(|&pos| seen.contains(pos) != view(&map, pos, 10, algorithm).contains(origin));
        assert!(
            one_way.eq(Pairs::find(&map, origin, Radius::clamped(10), algorithm, &seen).one_way),
            "seed {seed}"
        );
    }
}
