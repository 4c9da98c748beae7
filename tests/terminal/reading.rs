//! What the map shows: cones, expected monsters, the camera, the chart, animations and the debug overlay.

use duskwalk::fov::Algorithm;
use duskwalk::game::{Action, Basis, Danger, Risk};
use duskwalk::grid::{Area, Dir, Pos};
use duskwalk::tui::{Depth, Play};
use ratatui::style::{Color, Modifier};

use crate::games::{SQUARE, STARE, Setup, Table, USUAL};
use crate::support::Gesture;

/// An open field, with the thief in its north-west corner.
fn field(width: usize, height: usize) -> Table {
    let row = |y| format!(r#""{}{}""#, if y == 0 { "@>" } else { ".." }, ".".repeat(width - 2));
    USUAL.map(&format!("(rows: [{}])", Vec::from_iter((0..height).map(row)).join(",")))
}

#[test]
fn each_cone_points_the_way_that_its_owner_looks() {
    let game = Setup { depth: Depth::NoColour, ..USUAL }.map(
        r#"(rows: ["..........", "..........", "..........", "....@>...."],
            monsters: [(kind: "guard", at: (3, 0), facing: West), (kind: "guard", at: (6, 0), facing: East)])"#,
    );
    assert_eq!(
        Vec::from_iter((0..10).map(|x| game.symbols(x, 0))).concat(),
        ".,.?.!←g. . g→.!.?.,",
        "{}",
        game.text()
    );
}

#[test]
fn a_guard_who_leaves_view_keeps_an_uncertain_cone() {
    let mut game = USUAL.map(STARE);
    game.press("y").settle();
    assert_eq!(game.symbols(3, 2), "g→");
    let certain = [3, 4].map(|x| game.cell(x, 2)[0].bg);
    game.press("n").settle();
    let view = game.view();
    assert_eq!(Vec::from_iter(view.expected.iter().map(|it| it.basis)), [Basis::Predicted]);
    assert_eq!(game.symbols(3, 2), "g→");
    assert_eq!(view.cell(Pos::new(4, 2)).feared, Danger::Caught);
    let expected = [3, 4].map(|x| game.cell(x, 2)[0].bg);
    assert!(expected[0] != certain[0] && expected[1] != certain[1]);
    assert!(matches!(expected[1], Color::Rgb(red, green, _) if red / 2 > green), "{expected:?}");
}

#[test]
fn a_move_into_a_feared_cone_is_not_marked_safe() {
    let mut game = USUAL.map(STARE);
    game.press("y j d");
    let forecast = game.view().forecast(Action::Dash(Dir::North)).unwrap();
    assert_eq!((forecast.risk, forecast.feared), (Risk::Safe, Risk::Glimpsed));
    assert!(game.symbols(forecast.to.x, forecast.to.y).contains('?'), "{}", game.text());
}

#[test]
fn a_guard_whose_round_is_not_known_is_drawn_as_a_guess() {
    let mut game = USUAL.map(&STARE.replace("facing: East", "facing: East, patrol: [(3, 2), (1, 2)]"));
    game.press("y n").settle();
    let [guess] = &game.view().expected[..] else { panic!("{}", game.text()) };
    assert_eq!(guess.basis, Basis::Remembered);
    let symbols = game.symbols(guess.pose.pos.x, guess.pose.pos.y);
    assert_eq!(symbols, "g¿", "{}", game.text());
}

#[test]
fn speech_leaves_the_cells_beside_an_alerted_guard_clear() {
    let row = r#""....................""#;
    let rows = [row, row, row, r#""....*...@..........>""#, row, row, row].join(",");
    let mut game =
        USUAL.map(&format!(r#"(rows: [{rows}], monsters: [(kind: "guard", at: (2, 4), facing: East)])"#));
    game.resize(79, 40).press(".").settle();
    let guard = game.view().monsters[0].pose.pos;
    let is_spoken =
        |pos: Pos| game.cell(pos.x, pos.y).iter().any(|cell| cell.modifier.contains(Modifier::ITALIC));
    assert!(game.view().memory.size().positions().any(is_spoken), "{}", game.text());
    assert!(!guard.neighbours().any(is_spoken), "{}", game.text());
}

#[test]
fn the_window_shows_as_far_as_a_guard_sees_wastes_no_room_and_pacing_does_not_scroll() {
    let mut game = field(70, 50);
    let floor = game.view().memory.size();
    for key in [&["n"; 45][..], &["l"; 15]].concat() {
        let shown = game.press(key).app.screen::<Play>().unwrap().viewport().shown();
        let near = Area::around(game.view().thief.pos, 8).positions();
        assert!(near.filter(|&pos| floor.contains(pos)).all(|pos| shown.contains(pos)), "{}", game.text());
        assert!(shown.positions().all(|pos| floor.contains(pos)), "{}", game.text());
    }
    game.press("y");
    let (x, y) = game.thief();
    let still = game.place(x, y);
    for key in ["n", "y", ".", "n", "y", "x", "Esc"] {
        game.press(key);
        assert_eq!(game.place(x, y), still, "after {key}");
    }
}

#[test]
fn a_key_shows_the_whole_known_floor_at_any_size() {
    for depth in [Depth::TrueColour, Depth::NoColour] {
        let row = format!(r#""@${}>""#, ".".repeat(120));
        let mut game = Setup { depth, ..USUAL }.map(&format!("(rows: [{row}])"));
        game.press(&"l ".repeat(100));
        for width in [60, 130, 260] {
            let text = game.resize(width, 24).press("M").shows("as far as you know it").text();
            let (thief, exit) = (game.find("@").unwrap(), game.find("♦").unwrap());
            assert!(thief.y == exit.y && thief.x < exit.x && thief.x > width / 2, "{text}");
            game.press("l").lacks("as far as you know it");
            assert_eq!(game.turns(), 100);
        }
    }
}

#[test]
fn a_theft_a_dying_light_and_an_escape_are_animated_and_any_key_cuts_that_short() {
    let map = r#"(rows: [".......", ".......", "..*@$..", "...>...", "......."])"#;
    for key in ["l", "h", "j"] {
        let mut game = USUAL.map(map);
        game.press(key);
        let mut frames = vec![game.buffer().clone()];
        while game.app.next_tick().is_some() {
            game.perform(Gesture::Tick);
            frames.push(game.buffer().clone());
        }
        frames.dedup();
        assert!(frames.len() > 2, "{key} has {} pictures", frames.len());

        let mut still = Setup { settings: "(animations: false)", ..USUAL }.map(map);
        assert_eq!(Some(still.press(key).buffer()), frames.last(), "{key} leaves a trace");
    }
    let mut game = USUAL.map(map);
    game.press("l .");
    assert_eq!((game.turns(), game.app.next_tick()), (2, None));
}

#[test]
fn the_overlay_keeps_the_terrain_and_names_the_crack() {
    let mut game = SQUARE.map(r#"(rows: [">..#..", "..@#..", " ##T..", "......"])"#);
    let leaks = (0..Algorithm::ALL.len()).any(|_| game.press("F2").find("The crack").is_some());
    assert!(leaks, "{}", game.text());
    game.shows("1 The crack 1 south leaks");
    assert_eq!(game.symbols(3, 2), "╥1");
    assert!(game.symbols(2, 2).ends_with('1'));
}
