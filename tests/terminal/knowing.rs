//! Knowing before a step and asking why after it: the forecast, look, aiming, travel and the mouse.

use duskwalk::grid::Pos;
use duskwalk::tui::MouseAction;

use crate::games::{STARE, Setup, USUAL};

/// The thief is in the dark, two steps behind a guard and one from its side.
const HEELS: &str = include_str!("maps/heels.ron");

const CORRIDOR: &str = include_str!("maps/corridor.ron");

#[test]
fn a_step_that_would_be_caught_is_marked_and_asks_first() {
    let mut game = USUAL.map(HEELS);
    assert!(game.symbols(4, 1).contains('!'));
    game.press("l").shows("will be caught").press("Esc").lacks("will be caught");
    assert_eq!(game.turns(), 0);
    game.press("l l l");
    assert_eq!(game.turns(), 0, "a held key must not answer the question");
    game.press("Enter").shows("HUNTED");
    assert_eq!(game.thief(), (4, 1));

    Setup { settings: "(ask_before_exposure: false)", ..USUAL }.map(HEELS).press("l").shows("HUNTED");
}

#[test]
fn a_glimpse_is_foretold_and_then_explained() {
    let mut game = USUAL.map(STARE);
    game.press("e").shows("Nobody has noticed you").press("y");
    assert!(game.symbols(7, 2).contains('?'));
    game.press("k")
        .shows("glimpses you")
        .press("e")
        .shows("the guard, facing east")
        .shows("4.0 cells")
        .shows("torch");
    assert!(game.symbols(5, 2).contains('→'), "the sight line is drawn");
}

#[test]
fn hunters_are_shown_where_they_think_the_thief_is() {
    let mut game = USUAL.map(STARE);
    game.press("y k . Enter j b").settle();
    let [belief] = game.view().beliefs()[..] else { panic!("{}", game.text()) };
    assert_ne!(belief, game.view().thief.pos);
    assert!(game.symbols(belief.x, belief.y).starts_with('○'), "{}", game.text());
}

#[test]
fn look_shows_one_cone_alone_and_figures_from_the_data() {
    let sentry = r##"[(id: "sentry", look: (symbol: 's', colour: "#ffffff"), about: "Never blinks.",
        senses: [Sight(angle: 50, lit: 5, dark: 3)])]"##;
    let map = include_str!("maps/sentries.ron");
    let mut game = Setup { files: &[("monsters/sentry.ron", sentry)], ..USUAL }.map(map);
    let (west, east) = (game.cell(2, 1), game.cell(9, 1));

    game.press("x").shows("Never blinks").shows("50-degree").shows("5 cells");
    assert!(game.cell(2, 1) == west && game.cell(9, 1) != east);
    assert_eq!(game.cursor(), game.place(4, 1));
    game.press("x");
    assert!(game.cell(2, 1) != west && game.cell(9, 1) == east);
}

#[test]
fn aiming_previews_the_noise_and_costs_nothing_until_the_throw() {
    let mut game = USUAL.map(STARE);
    let (quiet, charges) = (game.cell(3, 4), game.view().thief.tools[0].charges);
    game.press("t a h h h").shows("Aim the pebble 3 west");
    assert_ne!(game.cell(3, 4)[0].bg, quiet[0].bg);
    game.press("Esc");
    assert_eq!(game.turns(), 0);
    game.press("f h h h Enter");
    assert_eq!((game.turns(), game.view().thief.tools[0].charges), (1, charges - 1));
}

#[test]
fn travel_says_why_it_stopped() {
    let mut game = USUAL.map(STARE);
    game.press("o").settle().shows("You stop: the guard watches the ground ahead");
    game.press("w").settle().shows("You stop waiting");
    USUAL.map(CORRIDOR).press("o").settle().shows("You have seen all");
}

#[test]
fn walking_on_stops_where_something_changes() {
    let mut game = USUAL.map(r#"(rows: ["@...............", " ###.#######*###", " ##...>#########"])"#);
    assert_eq!(game.press("L").settle().shows("side way").cursor(), game.place(4, 0));
    game.press("Shift-Right").settle().shows("edge of the light");
    let (x, _) = game.thief();
    assert!(!game.view().cell(Pos::new(x, 0)).lit && game.view().cell(Pos::new(x + 1, 0)).lit);
    assert_eq!(game.press("L").settle().shows("open ground ends").cursor(), game.place(15, 0));
}

#[test]
fn any_key_interrupts_travel_and_does_nothing_else() {
    for key in ["l", "z", "Esc", "?"] {
        let mut game = USUAL.map(CORRIDOR);
        game.press("o").press(key).settle().shows("You stop.");
        assert_eq!(game.turns(), 1);
    }
}

#[test]
fn the_mouse_looks_and_travels() {
    let mut game = USUAL.map(STARE);
    let coins = game.place(10, 4);
    game.mouse(MouseAction::Hover, coins).shows("Nobody counts these");
    game.mouse(MouseAction::Click, coins).settle().shows("You take the coins");
    assert_eq!(game.thief(), (10, 4));
}

#[test]
fn a_monster_beyond_the_window_is_marked_at_its_edge_and_look_scrolls_to_it() {
    let rows = (0..40).map(|y| if y == 20 { r#""@.>""# } else { r#""...""# }).collect::<Vec<_>>().join(",");
    let mut game =
        USUAL.map(&format!(r#"(rows: [{rows}], monsters: [(kind: "guard", at: (0, 6), facing: West)])"#));
    let column = game.place(0, 20).x;
    assert_eq!(game.find("g▲"), Some((column, 2).into()));
    game.press("x");
    assert_eq!(game.symbols(0, 6), "←g");
}

#[test]
fn a_watched_patrol_is_shown_when_asked_for() {
    let map = include_str!("maps/patrol.ron");
    let mut game = USUAL.map(map);
    game.press(". . . . . . . v");
    assert!(game.symbols(3, 1).contains('·'), "{}", game.text());
    game.press("v");
    assert!(!game.symbols(3, 1).contains('·'));
}

#[test]
fn the_surroundings_are_put_in_words_and_the_cursor_rests_on_the_thief() {
    let mut game = USUAL.map(STARE);
    game.press("y");
    assert_eq!(game.cursor(), game.place(7, 3));
    game.press("s")
        .shows("guard 1 north, 4 west, calm, facing east")
        .shows("Glimpsed: north")
        .shows("coins 1 south");
}

#[test]
fn a_burn_is_counted_down_under_cover_too_and_asks_first() {
    let mut game = USUAL.map(r#"(rows: ["@T*..>", "......"], perks: [LightBurns(3)])"#);
    game.press("l").shows("burns in 2").press(". .").shows("would burn you");
    assert_eq!((game.turns(), game.view().thief.wounds()), (2, 0));
    game.press("Enter");
    assert_eq!(game.view().thief.wounds(), 1);
}
