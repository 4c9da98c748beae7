//! The picture as a whole: its signs, its frame, large cells, and the playback of a finished floor.

use std::collections::HashMap;

use duskwalk::content::{Content, Look, Sprite};
use duskwalk::fov::Algorithm;
use duskwalk::game::Danger;
use duskwalk::tui::map::{Form, signs};
use duskwalk::tui::widgets::Scale;
use duskwalk::tui::{Block, Depth, Play};
use ratatui::style::Color;

use crate::games::{SQUARE, STARE, Setup, Table, USUAL};
use crate::support::Gesture;

/// The signs of WGL4 that are neither Latin-1, Greek, nor box drawing.
const WGL4: &str = "†‡•…‰′″‹›‼←↑→↓↔↕↨∂∆∏∑−∙√∞∟∩∫≈≠≡≤≥⌂⌐⌠⌡▀▄█▌▐░▒▓■□▪▫▬▲►▼◄◊○●◘◙◦☺☻☼♀♂♠♣♥♦♪♫";

fn is_safe(symbol: char) -> bool {
    matches!(symbol, ' '..='ÿ' | 'Α'..='ω' | '─'..='╬') || WGL4.contains(symbol)
}

fn scale(game: &Table) -> Scale {
    game.app.screen::<Play>().unwrap().viewport().scale
}

/// A walled room, with the thief in its north-west corner and the way out in the opposite one.
fn room(width: usize, height: usize) -> String {
    let row = |y| match y {
        _ if y == 0 || y == height - 1 => "#".repeat(width),
        1 => format!("#@{}#", ".".repeat(width - 3)),
        _ if y == height - 2 => format!("#{}>#", ".".repeat(width - 3)),
        _ => format!("#{}#", ".".repeat(width - 2)),
    };
    format!("(rows: {:?})", Vec::from_iter((0..height).map(row)))
}

#[test]
fn no_sign_has_two_meanings_and_every_font_has_them_all() {
    let content = Content::shipped();
    let mut meanings = HashMap::new();
    let mut note = |symbol: char, meaning: &'static str| {
        assert!(is_safe(symbol), "{symbol} is not in WGL4");
        assert_eq!(*meanings.entry(symbol).or_insert(meaning), meaning, "{symbol}");
    };
    let meaning_of =
        |wanted: char| signs::LEGEND.iter().find(|((symbol, _), _)| *symbol == wanted).unwrap().1;
    signs::LEGEND.into_iter().for_each(|((symbol, _), meaning)| note(symbol, meaning));
    note(signs::TOOL, "a tool");
    note(signs::PATROL.0, "a round");
    duskwalk::grid::Dir::ALL.into_iter().for_each(|dir| note(signs::arrow(dir), "a facing"));
    for (_, def) in content.terrain.iter() {
        match Form::of(def) {
            Form::Plain | Form::Block(Block::Wall) => {}
            _ if def.is_exit() => note(def.look.symbol.get(), meaning_of(signs::EXIT.0)),
            Form::Texture => note(def.look.symbol.get(), "ground"),
            Form::Drop => assert!(is_safe(def.look.symbol.get())),
            Form::Thing => note(def.look.symbol.get(), "something on the ground"),
            Form::Block(_) => note(def.look.symbol.get(), "something in the way"),
        }
    }
    let symbol = |look: &Look| look.symbol.get();
    let lamps = content.lights.iter().filter(|(_, def)| def.blocks_the_way());
    lamps.for_each(|(_, def)| note(symbol(&def.look), "a lamp"));
    content.items.iter().for_each(|(_, def)| note(symbol(&def.look), "something to take"));
    content.tools.iter().for_each(|(_, def)| note(symbol(&def.look), "a tool"));
    content.monsters.iter().for_each(|(_, def)| note(symbol(&def.look), "somebody"));
}

#[test]
fn the_play_screen_keeps_to_safe_fonts() {
    for depth in [Depth::TrueColour, Depth::NoColour] {
        let mut game = Setup { depth, ..SQUARE }.map(STARE);
        for keys in ["y", "P k j", "Esc x", "Esc t a h h", "Esc k", ". Enter", "e", "Esc F2"] {
            let text = game.press(keys).text();
            assert!(text.chars().all(|symbol| symbol == '\n' || is_safe(symbol)), "after {keys}:\n{text}");
        }
    }
}

#[test]
fn the_largest_floor_is_whole_in_the_usual_terminal_and_in_large_cells_at_twice_that() {
    let mut game = USUAL.map(&room(40, 19));
    for (width, height, wanted) in
        [(80, 24, Scale::Square), (159, 45, Scale::Square), (160, 43, Scale::Large)]
    {
        let shown = game.resize(width, height).app.screen::<Play>().unwrap().viewport().shown();
        assert_eq!(scale(&game), wanted);
        assert!(game.view().memory.size().positions().all(|pos| shown.contains(pos)), "{}", game.text());
    }
}

#[test]
fn the_middle_of_a_large_cell_is_red_just_where_the_rules_would_notice_under_every_algorithm() {
    let map = r#"(rows: ["@>...........", "...O....*....", ".....#.......", "..*...#...O..", "....T........",
        ".........O...", "............."],
        monsters: [(kind: "guard", at: (12, 3), facing: West), (kind: "guard", at: (3, 6), facing: NorthEast)])"#;
    let is_red = |colour| matches!(colour, Color::Rgb(red, green, blue) if red / 2 > green && red / 2 > blue);
    for algorithm in Algorithm::ALL {
        let mut game = Setup { settings: &format!("(algorithm: {algorithm})"), ..USUAL }.map(map);
        game.resize(100, 30);
        assert_eq!(scale(&game), Scale::Large);
        let (view, mut watched) = (game.view(), 0);
        let is_floor =
            |pos| view.memory.ground(&view.content, pos).is_some_and(|it| Form::of(it) == Form::Plain);
        let is_faced = |pos| view.monsters.iter().any(|it| it.pose.pos.step(it.next.facing) == pos);
        let is_empty = |pos| {
            view.memory.has_room(&view.content, pos) && view.standing_at(pos).is_none() && !is_faced(pos)
        };
        for pos in view
            .memory
            .size()
            .positions()
            .filter(|&pos| is_floor(pos) && is_empty(pos) && pos != view.thief.pos)
        {
            let (at, cell) = (game.place(pos.x, pos.y), view.cell(pos));
            let is_watched = cell.danger.max(cell.feared) >= Danger::Glimpsed;
            watched += usize::from(is_watched);
            for x in [at.x, at.x + 1] {
                let (upper, lower) = (&game.buffer()[(x, at.y)], &game.buffer()[(x, at.y + 1)]);
                let pixels = [upper.bg, if lower.symbol() == "▀" { lower.fg } else { lower.bg }];
                assert_eq!(pixels.map(is_red), [is_watched; 2], "{pos:?} by {algorithm}");
            }
        }
        assert!(watched > 10);
    }
}

#[test]
fn a_mod_may_give_a_sprite_and_need_not() {
    let terrain = r##"[
        (id: "urn", glyph: 'U', look: (symbol: 'ü', colour: "#102030", sprite: "#... .... .... ...."), passage: Solid),
        (id: "vat", glyph: 'Z', look: (symbol: 'ž', colour: "#102030"), passage: Solid)]"##;
    let game = Setup { files: &[("terrain/pots.ron", terrain)], ..USUAL }.map(r#"(rows: ["@>", "UZ"])"#);
    let corner = &game.buffer()[(game.place(0, 1).x - 1, game.place(0, 1).y)];
    assert_eq!((corner.symbol(), game.symbols(0, 1)), ("▀", "  ".to_owned()));
    assert!(game.symbols(1, 1).starts_with('ž'));

    for slip in [
        "####",
        "### ##### #### ####",
        "#### #### #### #### ####",
        "#### #### #### ###x",
        "#### #### #### ###é",
    ] {
        assert_eq!(Sprite::read(slip), None, "{slip}");
    }
    assert_eq!(Sprite::read("#...\r\n....\r\n\t....\r\n...."), Sprite::read("#... .... .... ...."));
}

#[test]
fn the_clock_is_in_the_bar_and_on_the_map() {
    let mut game = SQUARE.map(
        r#"(rows: ["@....>", "......"], places: {"trap": [(4, 1)]},
            triggers: [(when: Turn(6), foretold: "the trap opens", then: [Terrain("trap", "chasm")])])"#,
    );
    game.press(".").shows("In 5 turns the trap opens.");
    assert_eq!(game.symbols(4, 1), "Ω5");
}

#[test]
fn what_falls_on_one_turn_is_foretold_together() {
    let mut game = SQUARE.map(
        r#"(rows: ["@....>"], triggers: [(when: Turn(6), foretold: "a door bangs", then: []),
            (when: Turn(9), foretold: "an owl calls", then: []), (when: Turn(4), delay: 2, foretold: "she comes", then: [])])"#,
    );
    game.shows("ΩΩ In 6 turns a door bangs; she comes.").lacks("owl");
}

/// The winch is in view, and its gate is known only from a plan.
const WIRED: &str = r#"(rows: ["@.J###########", "..############", "..#########...", "..#########.P.", ">.#########..."],
    legend: {'J': "winch", 'P': "portcullis"}, places: {"winch": [(2, 0)], "gate": [(12, 3)]},
    triggers: [(when: Start, then: [Chart("gate")]), (when: Use("winch"), then: [Noise("winch", 3), Terrain("gate", "raised gate")])])"#;

#[test]
fn a_known_mechanism_is_wired_to_what_it_works_and_named_in_the_picture_the_words_and_the_travel_list() {
    let mut game = SQUARE.map(WIRED);
    let is_arrowhead = |(x, y)| game.symbols(x, y).contains(['►', '▼', '▲']);
    assert!([(11, 3), (12, 2), (12, 4)].into_iter().any(is_arrowhead), "{}", game.text());
    game.shows("winch opens the portcullis");
    game.press(".").shows("The winch (2 east) opens the portcullis (3 south, 12 east).");
    game.press("s").shows("Wiring: the winch (2 east) opens");
    game.press("Esc g").shows("Winch: opens the portcullis");

    let unseen = SQUARE.map(&WIRED.replace("@.J#", "@.#J").replace("(2, 0)", "(3, 0)"));
    assert!(!unseen.text().contains(['─', '►']) && unseen.find("winch").is_none(), "{}", unseen.text());
}

#[test]
fn an_expected_cone_stops_at_a_door_that_is_remembered_shut() {
    let picture = |door: &str| {
        let map = format!(
            r#"(rows: ["@>HHHHHH", "HHHHHHHH", "..{door}..*..", "HHHHHHHH"], monsters: [(kind: "guard", at: (0, 2), facing: East)],
                triggers: [(when: Start, then: [Reveal("everywhere"), Roster("guard")])])"#
        );
        let game = Setup { depth: Depth::NoColour, ..SQUARE }.map(&map);
        [1, 4].map(|x| game.symbols(x, 2).ends_with(['?', '!']))
    };
    assert_eq!([picture("."), picture("+")], [[true, true], [true, false]]);
}

#[test]
fn charted_ground_is_lit_by_its_known_lamps_and_otherwise_differs_from_ground_seen_dark() {
    let map = |told| {
        format!(
            r#"(rows: ["@>H*..........", "..H..........."], triggers: [(when: Start, then: [{told}("everywhere")])])"#
        )
    };
    let dots = |told| {
        let game = Setup { depth: Depth::NoColour, ..SQUARE }.map(&map(told));
        [(0, 1), (5, 1), (12, 1)].map(|(x, y)| game.symbols(x, y))
    };
    assert_eq!(dots("Reveal"), [". ", ": ", "  "]);
    assert_eq!(dots("Chart"), [". ", "  ", "  "]);
    let game = SQUARE.map(&map("Chart"));
    assert!((game.symbols(5, 1) + &game.symbols(6, 1)).contains(['▀', '▄']));
}

#[test]
fn every_facing_is_drawn_on_its_own_side_and_a_diagonal_one_has_a_beam() {
    for dir in duskwalk::grid::Dir::ALL {
        let map = format!(
            r#"(rows: ["@>HHHH", "HHH...", "HHH...", "HHH..."], monsters: [(kind: "guard", at: (4, 2), facing: {dir:?})],
                triggers: [(when: Start, then: [Reveal("everywhere"), Roster("guard")])])"#
        );
        let (game, way) = (SQUARE.map(&map), dir.offset());
        assert_eq!(game.symbols(4, 2).find(signs::arrow(dir)), Some(usize::from(way.x >= 0)), "{dir}");
        let (cell, ahead) = (game.place(4, 2), game.place(4 + way.x, 2 + way.y));
        let touching = &game.buffer()[(ahead.x + u16::from(way.x < 0), ahead.y)];
        let has_beam = [touching.fg, touching.bg].contains(&game.buffer()[cell].bg);
        assert_eq!(has_beam, way.x != 0 && way.y != 0, "{dir}");
    }
}

#[test]
fn a_hunter_is_named_however_many_tools_there_are() {
    let kit =
        r#"kit: ["pebble", "water dart", "smoke bomb", "flash powder", "hand mirror", "shuttered lantern"]"#;
    let mut game = USUAL
        .map(&format!(r#"(rows: ["@...>"], monsters: [(kind: "guard", at: (1, 0), facing: West)], {kit})"#));
    game.press(". Enter").settle().shows("guard hunting");
}

#[test]
fn a_cone_that_turns_leaves_a_trail_for_a_moment() {
    let rows = Vec::from_iter((0..9).map(|y| if y == 8 { "@>......." } else { "........." }));
    let map = format!(r#"(rows: {rows:?}, monsters: [(kind: "statue", at: (4, 4), facing: North)])"#);
    let mut game = SQUARE.map(&map);
    assert!((0..4).any(|_| game.press(".").app.next_tick().is_some()));
    let swinging = game.buffer().clone();
    assert!(game.settle().buffer() != &swinging);
}

#[test]
fn the_words_name_every_kind_of_thing_on_the_map() {
    let map =
        r#"(rows: ["@.v.Q", "^..:P", ".J>O."], legend: {'Q': "plate", 'P': "portcullis", 'J': "winch"})"#;
    let mut game = USUAL.map(map);
    game.resize(120, 50).press("s").shows("east 1 dark, chasm");
    for thing in
        ["plate 4 east", "tripwire 1 south", "winch 2 south", "portcullis 1 south", "gravel", "pillar"]
    {
        game.shows(thing);
    }
}

/// The thief waits, and then passes one step beyond what a sentry sees in the dark.
fn finished(settings: &str) -> Table {
    let map = r#"(rows: ["@.......>", ".........", ".........", ".........", "OOOO.OOOO", "$........"],
        monsters: [(kind: "guard", at: (4, 3), facing: North)], bonus: [(goal: Within(40)), (goal: Steal(5))])"#;
    let mut game = Setup { settings, ..USUAL }.map(map);
    game.press(&". ".repeat(25)).press(&"l ".repeat(8));
    game
}

#[test]
fn a_finished_floor_is_played_back_with_its_near_misses_and_its_stars() {
    let mut game = finished("(cells: Square)");
    game.shows("HOW IT WENT").shows("turn 0").shows("$").press("l l").shows("HOW IT WENT");
    let mut length = std::time::Duration::ZERO;
    let mut was_near = false;
    while game.find("Out in").is_none() {
        length += game.app.next_tick().unwrap();
        game.perform(Gesture::Tick);
        was_near |= game.find("Turn 28: one step from being noticed by the guard.").is_some();
    }
    assert!(was_near && length.as_secs() < 6, "{length:?}");
    game.shows("Out in 33 turns").shows("1 near miss.").shows("* unseen").shows("* par").shows("- loot");
    game.settle().shows("HOW IT WENT").press("Enter").shows("You got away").shows("* par");

    finished("()").press("Enter").shows("You got away");
    finished("(animations: false)").shows("You got away");
}

#[test]
fn a_door_that_only_a_trigger_opens_is_drawn_as_a_door() {
    let game = USUAL.map(r#"(rows: ["@.B.>", "....."], legend: {'B': "bolted door"})"#);
    assert_eq!(game.symbols(2, 0), "± ");
}
