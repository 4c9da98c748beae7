//! Maps far larger than any floor. `benches/limits.rs` has the times.

use std::collections::BTreeSet;

use duskwalk::check::review;
use duskwalk::check::stealth::prove;
use duskwalk::content::{Blueprint, Content, Data, Difficulty, Seed, Source, parse_map};
use duskwalk::game::generate;
use duskwalk::game::search::{Query, Tricks, Verdict};
use duskwalk::game::{Action, Danger, Game, Simulation, Vision};
use duskwalk::grid::{Area, Pos};
use duskwalk::save::Replay;

use crate::shapes::Shape;

fn map(text: &str) -> Blueprint {
    parse_map("map.ron", text, &Content::shipped()).unwrap()
}

fn begin(text: &str) -> Game {
    Game::on_map(&Content::shipped(), &map(text), Difficulty::Normal, Vision::default()).unwrap()
}

#[test]
fn check_names_a_waypoint_that_a_patrol_will_not_find_and_no_other() {
    let told = |shape: Shape, side| {
        review(&Source::new("map.ron", &shape.map(side, 2)), &Content::shipped()).1.to_string()
    };
    assert!(told(Shape::Maze, 648).contains("the guard will not find the way to (626, 626)"));
    assert_eq!([told(Shape::Maze, 200), told(Shape::DistantPatrols, 200)], ["", ""]);
}

#[test]
fn a_patrol_walks_a_long_way_without_a_stop_and_its_replay_verifies() {
    let rows = [format!("@>{}", "#".repeat(698)), "#".repeat(700), ".".repeat(700)];
    let start = begin(&format!(
        r#"(rows: {rows:?}, bell: 0, monsters: [(kind: "guard", at: (0, 2), patrol: [(699, 2), (0, 2)])])"#
    ));
    let replay = Replay::of(start, [Action::Wait; 699]).unwrap();
    let end = Replay::parse(&Source::new("replay.ron", &replay.text())).unwrap().verify().unwrap();
    assert_eq!(end.world().crowd.all()[0].pose.pos, Pos::new(699, 2));
}

#[test]
fn a_replay_among_distant_patrols_stays_within_ten_times_its_map_and_content() {
    let size = |text: &str, waits| Replay::of(begin(text), vec![Action::Wait; waits]).unwrap().text().len();
    let maze = Shape::Maze.map(300, 130);
    assert!(size(&maze, 20) < 10 * (maze.len() + size(r#"(rows: ["@>"])"#, 0)));
}

#[test]
fn the_stealth_search_asks_whether_to_go_on_from_its_first_turn() {
    let (maze, query) = (map(&Shape::Maze.map(100, 2)), Query::new(Tricks::NONE, u64::MAX));
    let answer = prove(&maze, &Content::shipped(), &query, |played| played < 3).unwrap();
    assert_eq!((answer.verdict, answer.work), (Verdict::GaveUp, 3));
}

#[test]
fn the_heatmap_counts_the_cells_that_the_editor_marks() {
    let content = Content::shipped();
    let heists = Data::default()
        .files("maps")
        .into_iter()
        .map(|file| file.read().unwrap().playable_map(&content).unwrap());
    let floors = (1..=8).map(|floor| generate(&content, Seed(1), floor, Difficulty::Hard));
    for map in heists.chain(floors) {
        let mut night = Simulation::new(&content, &map, Vision::default());
        let whole = Area { corner: Pos::default(), size: map.terrain.size() };
        for turn in 0..30 {
            let view = night.reveal(whole);
            let marked: BTreeSet<_> =
                whole.positions().filter(|&at| view.cell(at).danger >= Danger::Glimpsed).collect();
            let watched = BTreeSet::from_iter(night.watched());
            assert_eq!(marked.symmetric_difference(&watched).next(), None, "{}, turn {turn}", map.name);
            night.advance();
        }
    }
}
