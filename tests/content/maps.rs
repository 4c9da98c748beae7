use duskwalk::content::{Content, Goal, Repose, map_text, parse_map};
use duskwalk::grid::{Dir, Pos};

pub const FULL: &str = r############"// Every field.
Map(
    version: 1,
    name: "Gatehouse",
    about: "A \"short\" way in.",
    rows: [
        "###########",
        "#@..+..t.>#", // the table
        "#*.$#1...g#",
        "###########",
    ],
    legend: { 't': "table", '1': "footprints" },
    ground: "lawn",
    lights: [(kind: "candle", at: (2, 2))],
    items: [(kind: "lockpick", at: (2, 1)), (kind: "jewel", at: (7, 1))],
    monsters: [
        (kind: "guard", at: (8, 2), facing: West, patrol: [(8, 2), (5, 2)]),
        (kind: "porter", at: (6, 1), holds: ["brass key"], state: Asleep),
    ],
    objective: [Take("jewel"), Steal(10)],
    hints: [(at: (1, 1), radius: 2, text: "Go east.")],
    kit: ["pebble"],
    talents: ["soft step"],
    bell: 0,
)
"############;

#[test]
fn every_field_is_read() {
    let content = Content::shipped();
    let map = parse_map("full.ron", FULL, &content).unwrap_or_else(|wrong| panic!("{wrong}"));
    let terrain = |x, y| content.terrain[map.terrain[Pos::new(x, y)]].id.as_str();
    assert_eq!(
        [terrain(1, 1), terrain(2, 1), terrain(7, 1), terrain(9, 2)],
        ["lawn", "floor", "table", "lawn"]
    );
    assert_eq!((map.name.as_str(), map.about.as_str()), ("Gatehouse", "A \"short\" way in."));
    assert_eq!((map.start, map.bell), (Some(Pos::new(1, 1)), Some(0)));
    assert_eq!([map.lights.len(), map.items.len(), map.hints.len(), map.talents.len()], [2, 3, 1, 1]);
    let monsters: Vec<_> = map.monsters.iter().map(|m| (m.at.x, m.facing, m.patrol.len(), m.state)).collect();
    let (awake, asleep) = (Repose::Awake, Repose::Asleep);
    assert_eq!(monsters, [(9, Dir::South, 0, awake), (8, Dir::West, 2, awake), (6, Dir::South, 0, asleep)]);
    assert_eq!(map.objective, [Goal::Take(content.items.named("jewel").unwrap()), Goal::Steal(10)]);
}

#[test]
fn a_written_blueprint_reads_back_the_same() {
    let content = Content::shipped();
    let map = parse_map("full.ron", FULL, &content).unwrap();
    assert_eq!(parse_map("other.ron", &map_text(&map, &content), &content).unwrap(), map);
}

#[test]
fn content_is_built_again_from_its_sources() {
    let content = Content::shipped();
    assert_eq!(Content::from_sources(&content.sources).unwrap(), *content);
}
