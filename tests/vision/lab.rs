//! The lab's screen, by keys and by mouse.

use std::fs;
use std::path::Path;

use duskwalk::content::{Data, Source};
use duskwalk::grid::Pos;
use duskwalk::lab::{Scene, View};
use duskwalk::polygon::{Point, Rect};
use duskwalk::tui::MouseAction::{Click, Drag, Release, RightClick};
use duskwalk::tui::{Context, Depth, Lab, Scope, Title};
use proptest::prelude::*;
use ratatui::layout::Position;
use tempfile::tempdir;

use crate::screens::{Driver, context, gestures};

/// At 80x24 a cell of this scene is 2 columns by 1 row, and its top left cell is at column 0 of row 1.
fn yard() -> String {
    format!(
        "Scene(name: \"Yard\", rows: [{}], watcher: (4.5, 4.5), target: (12.5, 4.5), angle: 90)",
        "\"............................\",".repeat(21)
    )
}

fn open(saves: &Path, text: &str) -> Driver {
    Driver::new(Lab::new(Scene::parse(&Source::new("scene.ron", text)).unwrap()), context(saves))
}

fn ready(saves: &Path, name: &str) -> Driver {
    open(saves, &Data::default().file(&format!("scenes/{name}.ron")).unwrap().read().unwrap().text)
}

fn scene(driver: &Driver) -> &Scene {
    driver.app.screen::<Lab>().unwrap().scene()
}

fn click(driver: &mut Driver, label: &str) {
    let at = driver.shows(label).find(label).unwrap();
    driver.mouse(Click, at).mouse(Release, at);
}

fn drag(driver: &mut Driver, from: (u16, u16), to: (u16, u16)) {
    driver.mouse(Click, from).mouse(Drag, to).mouse(Release, to);
}

#[test]
fn the_keys_alone_paint_draw_move_and_delete() {
    let saves = tempdir().unwrap();
    let mut lab = open(saves.path(), &yard());
    lab.shows("! seen").press("l l l l k k p Enter j j j j Enter").shows("o hidden");
    assert!((3..=5).all(|y| scene(&lab).walls.is_opaque(Pos::new(6, y))));
    lab.press("k k x").shows("! seen").press("l l l k d Enter n n Enter").shows("o hidden");
    assert_eq!(scene(&lab).boxes, [Rect::new(Point::new(8.0, 4.0), Point::new(9.0, 5.0))]);
    lab.press("y m Enter j j Enter").shows("! seen");
    assert_eq!(scene(&lab).boxes[0].min(), Point::new(8.0, 5.0));
    lab.press("x w k f ] - ");
    let watcher = scene(&lab).watcher;
    assert_eq!(
        (watcher.at, watcher.facing, watcher.angle, watcher.range),
        (Point::new(8.5, 5.5), 270.0, 100.0, 15.0)
    );
    assert!(scene(&lab).boxes.is_empty());
}

#[test]
fn the_mouse_alone_paints_draws_moves_and_deletes() {
    let saves = tempdir().unwrap();
    let mut lab = open(saves.path(), &yard());
    click(&mut lab, "Paint");
    drag(&mut lab, (14, 3), (14, 7));
    assert!((2..=6).all(|y| scene(&lab).walls.is_opaque(Pos::new(7, y))));
    lab.shows("o hidden").mouse(RightClick, (14, 5)).mouse(Release, (14, 5)).shows("! seen");

    click(&mut lab, "Box");
    drag(&mut lab, (20, 10), (26, 12));
    click(&mut lab, "Move");
    drag(&mut lab, (22, 11), (79, 11));
    assert_eq!(scene(&lab).boxes, [Rect::new(Point::new(25.0, 9.5), Point::new(28.0, 11.5))]);
    click(&mut lab, "Erase");
    drag(&mut lab, (52, 11), (52, 11));
    assert!(scene(&lab).boxes.is_empty());

    let Position { x, y } = lab.find("Angle").unwrap();
    drag(&mut lab, (x + 8, y + 1), (0, 0));
    assert_eq!(scene(&lab).watcher.angle, 20.0);
    click(&mut lab, "Grid");
    assert_eq!(scene(&lab).view, View::Grid);
    click(&mut lab, "Leave");
    click(&mut lab, "Yes");
    assert!(!lab.app.is_running() && lab.app.farewells().is_empty());
}

#[test]
fn it_wants_ticks_only_while_the_watcher_turns() {
    let saves = tempdir().unwrap();
    let mut lab = open(saves.path(), &yard());
    assert_eq!(lab.app.next_tick(), None);
    assert!(lab.press(">").app.next_tick().is_some());
    assert_eq!(lab.press("<").app.next_tick(), None);
    assert_eq!(lab.press(">").mouse(Click, (30, 15)).app.next_tick(), None, "aiming by hand stops it");
}

#[test]
fn the_guard_stops_the_inverted_wedge() {
    let saves = tempdir().unwrap();
    let mut lab = ready(saves.path(), "04-inverted-wedge");
    lab.shows("A wedge is the light")
        .lacks("!")
        .press("v")
        .shows("inside out")
        .shows("guarded  stopped")
        .shows("!");
    lab.press(",").lacks("stopped");
}

#[test]
fn the_grid_counts_follow_the_walls() {
    let saves = tempdir().unwrap();
    let counts = |lab: &Driver, label: &str| {
        let row = lab.text().lines().find_map(|row| Some(row.rsplit_once(label)?.1.to_owned())).unwrap();
        row.split_whitespace().map(|count| count.parse().unwrap()).collect::<Vec<usize>>()
    };
    let mut crack = ready(saves.path(), "05-diagonal-crack");
    assert!(matches!(counts(&crack, "leaked")[..], [(1..), 0]));
    assert_eq!(counts(crack.press("F2 F2 F2 F2 F2"), "leaked"), [0, 0]);

    let mut corridor = ready(saves.path(), "06-unfair-corridor");
    assert!(matches!(counts(&corridor, "lurking")[..], [(1..), 0]));
    assert_eq!(counts(corridor.press("j p Enter Enter"), "lurking"), [0, 0]);
}

#[test]
fn a_saved_scene_can_be_opened_and_an_unreadable_file_is_kept() {
    let saves = tempdir().unwrap();
    let mut lab = open(saves.path(), &yard());
    lab.press("l l p Enter Enter s Ctrl-u")
        .type_text("../My \"yard\"")
        .press("Enter")
        .shows("Saved")
        .press("Enter");
    let saved = scene(&lab).clone();
    assert_eq!(scene(lab.press("o a")).name.as_str(), "Courtyard");
    assert_eq!(scene(lab.press("o End Enter")), &saved);
    lab.press("s Enter").shows("Replace").press("Esc");

    let file = saves.path().join("scenes/my-yard.ron");
    fs::write(&file, "Scene(version: 9)").unwrap();
    lab.press("s Enter").shows("Not saved");
    assert_eq!(fs::read_to_string(file).unwrap(), "Scene(version: 9)");
}

#[test]
fn quitting_keeps_unsaved_work() {
    let saves = tempdir().unwrap();
    let mut lab = open(saves.path(), &yard());
    let walls = scene(lab.press("l l p Enter Enter")).walls.clone();
    lab.app.quit();
    let kept = Source::read(&saves.path().join("scenes/unsaved-1.ron")).unwrap();
    assert_eq!(Scene::parse(&kept).unwrap().walls, walls);
}

#[test]
fn the_title_screen_leads_to_it_and_back() {
    let saves = tempdir().unwrap();
    let context = context(saves.path());
    Driver::new(Title::new(&context), context).press("v").shows("Courtyard").press("Esc").shows("The night");
}

#[cfg(unix)]
#[test]
fn a_game_opens_it_on_only_what_the_thief_knows() {
    let saves = tempdir().unwrap();
    let file = saves.path().join("cell.ron");
    let rows = r##########"["#########", "#@.+..#>#", "#..#....#", "#########"]"##########;
    fs::write(&file, format!("(name: \"Cell\", rows: {rows})")).unwrap();
    let mut pty = crate::screens::Pty::spawn(saves.path(), &["play", "--map", file.to_str().unwrap()]);
    pty.wait_for("@").send("V").wait_for("A copy of what you know");
    pty.send("s\r").wait_for("Saved");
    let copy = Scene::parse(&Source::read(&saves.path().join("scenes/cell.ron")).unwrap()).unwrap();
    assert_eq!(copy.walls, crate::support::walls(&["####", "#..#", "#..#", "####"]));
    assert_eq!(copy.watcher.at, Point::new(1.5, 1.5));
}

#[cfg(unix)]
#[test]
fn a_real_mouse_drags_the_watcher() {
    let saves = tempdir().unwrap();
    let file = saves.path().join("yard.ron");
    fs::write(&file, yard()).unwrap();
    let mut pty = crate::screens::Pty::spawn(saves.path(), &["lab", file.to_str().unwrap()]);
    let watcher_at = |column: u16, row: u16| {
        move |pty: &crate::screens::Pty| {
            pty.screen().cell(row, column).is_some_and(|cell| cell.contents() == "@")
        }
    };
    pty.wait_for("! seen").wait_until("the watcher", watcher_at(8, 5));
    // The terminal counts columns and rows from 1.
    pty.send("\x1b[<0;9;6M\x1b[<32;25;10M\x1b[<32;41;13M\x1b[<0;41;13m");
    pty.wait_until("the watcher, moved", watcher_at(40, 12)).wait_for("o hidden");
    assert_eq!(pty.send("\x03").wait_for_exit(), 0);
    assert!(pty.is_restored());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_gesture_breaks_it_or_its_scene(gestures in gestures(Scope::Lab, 70), which in 0..12usize, plain: bool) {
        let saves = tempdir().unwrap();
        let ready = Data::default().files("scenes").get(which).map(|file| file.read().unwrap());
        let first = Scene::parse(&ready.unwrap_or(Source::new("dot.ron", "Scene(rows: [\"#\"])"))).unwrap();
        let depth = if plain { Depth::NoColour } else { Depth::TrueColour };
        let mut lab = Driver::new(Lab::new(first), Context::new(Data::default(), saves.path().into(), depth).unwrap());
        gestures.into_iter().for_each(|gesture| lab.perform(gesture));
        if let Some(lab) = lab.app.screen::<Lab>() {
            let reread = Scene::parse(&Source::new("saved.ron", &lab.scene().to_ron()));
            prop_assert_eq!(reread.as_ref(), Ok(lab.scene()));
        }
    }
}
