//! No file, however mangled, makes the checker panic or hang, and whatever it passes can be played.

use std::sync::{Arc, LazyLock};

use duskwalk::check::{review, stealth};
use duskwalk::content::{Blueprint, Content, Data, Source, Thing};
use duskwalk::editor::{Document, Edit};
use duskwalk::game::Action;
use duskwalk::grid::{Dir, Pos};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::maps::FULL;

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ":", "\"", "'", "\\", "//", "/*", "*/", "\n", "\r", "\t", "\0", "\u{1b}",
    "é", "漢", "\u{feff}", "\u{301}", "r#\"", "b'", "Some(", "None", "()", "#![enable(unwrap_newtypes)]", "..", "-",
    "@", ">", "g", "*", "L", "v", "=", "S",
];
const NUMBERS: &[&str] =
    &["0", "1", "2", "8", "16", "99", "360", "1000", "10000", "-1", "2147483647", "1e9", "NaN"];

#[derive(Clone, Debug)]
enum Mangle {
    Insert(Index, &'static str),
    Overwrite(Index, &'static str),
    Cut(Index, usize),
    Truncate(Index),
    /// These last leave the syntax whole, and so get further.
    Renumber(Index, &'static str),
    SwapStrings(Index, Index),
    DropLine(Index),
    RepeatLine(Index),
}

fn mangles() -> impl Strategy<Value = Vec<Mangle>> {
    let (at, scrap) = (any::<Index>, || prop::sample::select(SCRAPS));
    let one = prop_oneof![
        2 => (at(), scrap()).prop_map(|(at, scrap)| Mangle::Insert(at, scrap)),
        2 => (at(), scrap()).prop_map(|(at, scrap)| Mangle::Overwrite(at, scrap)),
        1 => (at(), 1..20_usize).prop_map(|(at, length)| Mangle::Cut(at, length)),
        1 => at().prop_map(Mangle::Truncate),
        8 => (at(), prop::sample::select(NUMBERS)).prop_map(|(at, number)| Mangle::Renumber(at, number)),
        3 => (at(), at()).prop_map(|(one, other)| Mangle::SwapStrings(one, other)),
        2 => at().prop_map(Mangle::DropLine),
        1 => at().prop_map(Mangle::RepeatLine),
    ];
    prop::collection::vec(one, 1..4)
}

fn mangled(text: &str, mangles: &[Mangle]) -> String {
    mangles.iter().fold(text.to_owned(), |text, mangle| {
        let mut parts: Vec<&str> = match mangle {
            Mangle::SwapStrings(..) => text.split_inclusive('"').collect(),
            Mangle::DropLine(_) | Mangle::RepeatLine(_) => text.split_inclusive('\n').collect(),
            Mangle::Renumber(..) => text.split_inclusive([' ', '(']).collect(),
            _ => text.split_inclusive(|_| true).collect(),
        };
        parts.push("");
        let length = parts.len();
        let renumbered;
        match mangle {
            Mangle::Insert(at, scrap) => parts.insert(at.index(length), scrap),
            Mangle::Overwrite(at, scrap) => parts[at.index(length)] = scrap,
            Mangle::Cut(at, cut) => _ = parts.drain(at.index(length)..length.min(at.index(length) + cut)),
            Mangle::Truncate(at) => parts.truncate(at.index(length)),
            Mangle::DropLine(at) => _ = parts.remove(at.index(length)),
            Mangle::RepeatLine(at) => parts.insert(at.index(length), parts[at.index(length)]),
            Mangle::SwapStrings(one, other) => {
                parts.swap((one.index(length) | 1) % length, (other.index(length) | 1) % length)
            }
            Mangle::Renumber(at, number) => {
                let is_digit = |c: char| c.is_ascii_digit();
                let numbers: Vec<usize> =
                    (0..length).filter(|&part| parts[part].starts_with(is_digit)).collect();
                if !numbers.is_empty() {
                    let part = *at.get(&numbers);
                    renumbered = format!("{number}{}", parts[part].trim_start_matches(is_digit));
                    parts[part] = &renumbered;
                }
            }
        }
        parts.concat()
    })
}

fn play(blueprint: &Blueprint, content: &Arc<Content>, moves: &[u8]) {
    let mut game = stealth::opening(blueprint, content).unwrap();
    for &choice in moves {
        let dir = Dir::ALL[usize::from(choice % 8)];
        let target = game.view().thief.pos.step(dir);
        _ = game.act(match choice / 8 {
            0..=2 => Action::Wait,
            3..=4 => Action::Dash(dir),
            slot @ 5..=12 => Action::Use { slot: usize::from(slot - 5), target },
            _ => Action::Step(dir),
        });
    }
}

/// A walled yard with one of every terrain, light, item, tool and monster, for mangled definitions to meet.
fn menagerie(content: &Content) -> String {
    let things: Vec<_> = Thing::all(content).map(|(thing, _)| thing.name(content)).collect();
    let glyphs = || ('Ā'..).take(things.len());
    let legend: Vec<String> =
        glyphs().zip(&things).map(|(glyph, name)| format!("'{glyph}': {name:?}")).collect();
    let cells: Vec<String> = glyphs().map(|glyph| format!("{glyph}.")).collect();
    let rows: Vec<String> = cells.chunks(10).map(|row| format!("{:.<20}", row.concat())).collect();
    let kit: Vec<_> = content.tools.iter().map(|(_, tool)| tool.id.as_str()).collect();
    format!("(rows: {rows:?}, legend: {{ {} }}, kit: {kit:?})", legend.join(", "))
}

static MAPS: LazyLock<Vec<Arc<str>>> = LazyLock::new(|| {
    let shipped = [Data::default().files("maps"), Data::default().files("tutorial")].concat();
    let texts = shipped.iter().map(|file| file.read().unwrap().text);
    texts.flat_map(|text| [text, FULL.into()]).chain([FULL.into()]).collect()
});

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_mangled_map_is_refused_or_plays(map: Index, mangles in mangles(), moves: [u8; 20]) {
        let content = Content::shipped();
        let source = Source::new("map.ron", &mangled(&MAPS[map.index(MAPS.len())], &mangles));
        let (blueprint, told) = review(&source, &content);
        prop_assert!(!told.to_string().contains(|c: char| c.is_control() && c != '\n'));
        if let Ok(blueprint) = told.or_ok(blueprint) {
            play(&blueprint, &content, &moves);
        }
        if let Ok(mut document) = Document::new(source, content) {
            for edit in [Edit::Erase(Pos::new(8, 2)), Edit::Place(vec![Pos::new(3, 1)], Thing::Start), Edit::Resize(crate::editing::area(0, 0, 7, 6))] {
                _ = document.apply(edit);
            }
        }
    }
}

proptest! {
    // Each case loads all the content afresh.
    #![proptest_config(crate::seeded(80))]

    #[test]
    fn mangled_definitions_are_refused_or_play(file: Index, mangles in mangles(), moves: [u8; 20]) {
        let mut sources = Content::shipped().sources.clone();
        let file = file.get_mut(&mut sources);
        file.text = mangled(&file.text, &mangles).into();
        match Content::from_sources(&sources).map(Arc::new) {
            Err(told) => prop_assert!(told.has_errors() && !told.to_string().contains(['\x1b', '\0'])),
            Ok(content) => {
                if let Ok(blueprint) = Source::new("yard.ron", &menagerie(&content)).map(&content) {
                    play(&blueprint, &content, &moves);
                }
            }
        }
    }
}

#[test]
fn the_menagerie_is_a_map() {
    let content = Content::shipped();
    let yard =
        Source::new("yard.ron", &menagerie(&content)).map(&content).unwrap_or_else(|wrong| panic!("{wrong}"));
    assert_eq!(yard.monsters.len(), content.monsters.iter().count());
}
