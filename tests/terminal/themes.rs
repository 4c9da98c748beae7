//! Every theme on every terminal keeps apart what a player must tell apart.

use duskwalk::tui::Depth;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use crate::games::{Setup, Table, USUAL};

/// Two steps east take the thief through the door, and a third puts the first room out of sight.
const ROOMS: &str = include_str!("maps/rooms.ron");

fn every_look() -> impl Iterator<Item = (String, Depth, Table)> {
    let themes = ["Dusk", "Paper", "ColourBlind", "Monochrome"];
    let settings = themes
        .into_iter()
        .flat_map(|theme| [false, true].map(|ascii| format!("(theme: {theme}, ascii: {ascii})")));
    settings.flat_map(|settings| {
        [Depth::TrueColour, Depth::Ansi256, Depth::Ansi16, Depth::NoColour].map(|depth| {
            let mut game = Setup { settings: &settings, depth, ..USUAL }.map(ROOMS);
            game.press("l l l");
            (settings.clone(), depth, game)
        })
    })
}

/// What shows of a cell on a terminal that draws neither dim nor bold, as many do not.
fn appearance(cell: &Cell) -> (String, Option<Color>, Color, Modifier) {
    let ink = (cell.symbol() != " ").then_some(cell.fg);
    (cell.symbol().to_owned(), ink, cell.bg, cell.modifier & (Modifier::REVERSED | Modifier::UNDERLINED))
}

#[test]
fn the_kinds_of_ground_all_look_different() {
    let kinds = [
        ("remembered", 1, 4),
        ("dark", 8, 1),
        ("lit", 17, 3),
        ("glimpsed in the light", 15, 6),
        ("glimpsed in the dark", 8, 7),
        ("caught", 15, 3),
    ];
    for (settings, depth, game) in every_look() {
        let looks = kinds.map(|(kind, x, y)| (kind, game.cell(x, y).each_ref().map(appearance)));
        for (index, (kind, look)) in looks.iter().enumerate() {
            let twin = looks[..index].iter().find(|(_, other)| other == look);
            assert_eq!(twin, None, "{kind} has a twin in {settings} at {depth:?}:\n{}", game.text());
        }
    }
}

#[test]
fn nothing_is_drawn_that_the_terminal_lacks_or_that_cannot_be_read() {
    for (settings, depth, mut game) in every_look() {
        for keys in ["", "x", "Esc t", "a l l", "Esc ?", "Esc F2", "Esc g y"] {
            for cell in &game.press(keys).buffer().content {
                let is_available = |colour: Color| match (depth, colour) {
                    (_, Color::Reset) => true,
                    _ if depth == Depth::NoColour || settings.contains("Monochrome") => false,
                    (_, Color::Rgb(..)) => depth == Depth::TrueColour,
                    (_, Color::Indexed(_)) => depth != Depth::Ansi16,
                    // Some palettes draw it as black.
                    (_, colour) => colour != Color::DarkGray,
                };
                let is_blank = matches!(cell.symbol(), " " | "█" | "▀");
                let is_sound = is_available(cell.fg)
                    && is_available(cell.bg)
                    && (cell.symbol().is_ascii() || settings.contains("ascii: false"))
                    && (cell.fg != cell.bg || cell.fg == Color::Reset || is_blank);
                assert!(is_sound, "{cell:?} after {keys:?} in {settings} at {depth:?}");
            }
        }
    }
}

#[test]
fn every_sign_has_a_stand_in_of_its_own_in_ascii() {
    let help =
        |settings| Setup { settings, ..USUAL }.map(ROOMS).resize(80, 140).press("?").shows("a noise").text();
    // A query is the stand-in for whatever has none, and on purpose for a glimpsed cell.
    let queries = |text: String| text.matches('?').count();
    assert_eq!(queries(help("(ascii: true)")), queries(help("()")));
}
