//! What a modder is told about a map that is wrong.

use duskwalk::content::{Blueprint, Content, Source, parse_map};

const CLEAN: &str = r############"Map(
    name: "Gatehouse",
    rows: [
        "###########",
        "#@..+..T.>#",
        "#...#.....#",
        "###########",
    ],
    legend: { 'T': "table" },
    monsters: [
        (kind: "guard", at: (8, 2), facing: West, patrol: [(8, 2), (5, 2)]),
    ],
)
"############;

fn complaints(text: &str) -> String {
    Source::new("map.ron", text).playable_map(&Content::shipped()).map(|_| ()).unwrap_err().to_string()
}

#[test]
fn a_mistake_shows_its_place_its_line_and_the_nearest_name() {
    let expected = r#"map.ron:11:16: error: no monster is called "gaurd"
   11 |         (kind: "gaurd", at: (8, 2), facing: West, patrol: [(8, 2), (5, 2)]),
      |                ^^^^^^^
      = did you mean "guard"?"#;
    assert_eq!(complaints(&CLEAN.replace("guard", "gaurd")), expected);
}

#[test]
fn each_slip_is_one_error_at_its_own_place() {
    for (right, wrong, place, words) in [
        ("#...#.....#", "#...#....#", "6:9", "this row is 10 cells long, but the map is 11 wide"),
        ("[\n        \"###########", "[\n        \"############", "4:9", "this row is 12 cells long"),
        ("..T.>", "..Q.>", "5:17", "the glyph 'Q' means nothing"),
        ("#@..+", "#@\t.+", "5:12", "a row cannot hold a tab"),
        ("#@..+", "#@漢.+", "5:12", "does not fill exactly one column"),
        ("#@..+", "#@\u{1b}.+", "5:12", "does not fill exactly one column"),
        ("#@..+", "#@.@+", "5:13", "a second start"),
        ("#@..+", "#...+", "3:5", "the map has no start"),
        ("T.>#\",", "T..#\",", "3:5", "the map has no exit"),
        ("T.>#\",", "T.>#,", "5:9", "no closing `\"`"),
        ("name:", "nmae:", "2:5", "did you mean `name`?"),
        ("rows:", "rwos:", "3:5", "did you mean `rows`?"),
        ("name: \"Gatehouse\"", "name: \"a\", name: \"b\"", "2:16", "`name` is given twice"),
        ("name: \"Gatehouse\"", "name: Gatehouse", "2:11", "text in double quotes"),
        ("name: \"Gatehouse\"", "name: “Gatehouse”", "2:11", "curly quote"),
        ("name: \"Gatehouse\"", "name:\u{a0}\"Gatehouse\"", "2:10", "only looks like a space"),
        ("    rows", "    \u{200b}rows", "3:5", "U+200B, a zero-width space"),
        ("at: (8, 2)", "at: (8,\u{feff} 2)", "11:32", "U+FEFF"),
        ("facing:", "fac\u{ad}ing:", "11:40", "U+00AD"),
        ("Map(", "# my map\nMap(", "1:1", "`#` does not begin a comment"),
        ("    rows", "    # the plan\n    rows", "3:5", "`#` does not begin a comment"),
        ("    rows", "    -- the plan\n    rows", "3:5", "comments begin with //"),
        (CLEAN, "#####\n#@.>#\n#####\n", "1:1", "duskwalk import"),
        ("    rows", "\u{3000}rows", "3:1", "only looks like a space"),
        ("\"Gatehouse\",", "\"Gatehouse\", oops", "2:24", "a colon after this"),
        ("name: \"Gatehouse\"", "version: 2, jetpack: true", "2:14", "needs a newer Duskwalk"),
        ("name: \"Gatehouse\"", "bell: -1", "2:11", "runs from 0 to 10000"),
        ("name: \"Gatehouse\"", "kit: [\"peble\"]", "2:11", "did you mean \"pebble\"?"),
        ("\"table\" }", "\"table\", 'T': \"bush\" }", "9:29", "the legend gives 'T' twice"),
        ("\"table\"", "\"tabel\"", "9:20", "did you mean \"table\"?"),
        ("at: (8, 2)", "at: (4, 2)", "11:29", "cannot be in the wall"),
        ("at: (8, 2)", "at: (11, 2)", "11:29", "off the map"),
        ("at: (8, 2)", "at: (-1, 2)", "11:29", "off the map"),
        ("at: (8, 2)", "at: (1, 1)", "11:29", "cannot share (1, 1) with the start"),
        ("at: (8, 2)", "at: (8.5, 2)", "11:30", "a whole number"),
        ("West", "west", "11:45", "did you mean `West`?"),
        ("(5, 2)]", "(4, 2)]", "11:68", "cannot patrol to (4, 2)"),
        ("Map(", "Mop(", "1:1", "write `Map`"),
        ("    ],\n)\n", "    ],\n", "12:7", "the file ends too soon"),
    ] {
        assert!(CLEAN.contains(right), "{right}");
        let told = complaints(&CLEAN.replacen(right, wrong, 1));
        assert!(
            told.starts_with(&format!("map.ron:{place}: error: ")) && told.contains(words),
            "{wrong}:\n{told}"
        );
        assert_eq!(told.matches(": error: ").count(), 1, "{wrong}:\n{told}");
    }
}

#[test]
fn one_pass_finds_every_mistake() {
    let slips =
        [("name", "nam"), ("West", "Wets"), ("patrol", "patorl"), (".>", "#>"), ("#.....#", "#...###")];
    let told =
        complaints(&slips.iter().fold(CLEAN.to_owned(), |text, (right, wrong)| text.replace(right, wrong)));
    let places: Vec<_> =
        told.lines().filter_map(|line| line.split_once(": error: ")).map(|(place, _)| place).collect();
    assert_eq!(places, ["map.ron:2:5", "map.ron:5:19", "map.ron:11:45", "map.ron:11:51"], "{told}");
}

#[test]
fn a_misspelt_key_is_not_also_blamed_on_its_door() {
    let told = complaints(r#"(rows: ["@.L>"], items: [(kind: "bras key", at: (1, 0))])"#);
    assert_eq!(told.matches(": error: ").count(), 1, "{told}");
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let content = Content::shipped();
    let text = CLEAN.replace("Gatehouse", "Сторожка 門楼 بوابة");
    let clean = parse_map("map.ron", &text, &content).unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace("    ", "\t").trim_end().into(),
        text.replace("Map(", "#![enable(implicit_some)]\n/* a /* nested */ comment */ (").into(),
        format!("{}// the end", text.replace(",\n", " /* one */, // two\n")).into(),
        text.replace("\"guard\"", "\" Guard \"").replace("\"table\"", "\"TABLE\"").into(),
        text.replace("\"###########\"", "r\"###########\"")
            .replace("facing: West", "facing: Some(West)")
            .into(),
    ] {
        let read = Source::decode("map.ron", &bytes).and_then(|source| source.playable_map(&content));
        let read = read.unwrap_or_else(|wrong| panic!("{wrong}"));
        assert_eq!(Blueprint { origin: clean.origin.clone(), ..read }, clean);
    }
    assert!(complaints(&format!("// Old.\n{CLEAN}").replace('\n', "\r")).contains("LF or CRLF"));
    let latin = Source::decode("map.ron", b"(\nname: \"caf\xe9\")").unwrap_err().to_string();
    assert!(latin.starts_with("map.ron:2:11: error: this is not UTF-8"), "{latin}");
}

#[test]
fn an_optional_field_may_be_written_with_some_or_none() {
    let read =
        |fields: &str| parse_map("map.ron", &format!("(rows: [\"..>\"], {fields})"), &Content::shipped());
    for (field, value) in [
        ("bell", "50"),
        ("start", "(1, 0)"),
        ("kit", "[\"pebble\"]"),
        ("ground", "\"floor\""),
        ("name", "\"A\""),
    ] {
        assert_eq!(read(&format!("{field}: Some({value})")), Ok(read(&format!("{field}: {value}")).unwrap()));
        assert_eq!(read(&format!("{field}: None")), Ok(read("").unwrap()));
    }
    assert!(read("bell: Some(-1)").unwrap_err().to_string().starts_with("map.ron:1:28: error"));
}

#[test]
fn no_control_character_gets_out() {
    let is_tame = |text: &str| !text.contains(|c: char| c.is_control() && c != '\n');
    let hostile = "\u{1b}[2J\u{9b}\u{7}";
    let named = parse_map("map.ron", &CLEAN.replace("Gatehouse", hostile), &Content::shipped()).unwrap();
    assert!(is_tame(named.name.as_str()));
    for right in ["guard", "table", "West", "name", "#...#"] {
        let told = Source::new(hostile, &CLEAN.replace(right, hostile)).map(&Content::shipped()).unwrap_err();
        assert!(is_tame(&told.to_string()), "{told:?}");
    }
}

#[test]
fn each_limit_is_allowed_and_no_more() {
    let content = Content::shipped();
    let block = |glyph: &str, width: usize, height: usize, extra: &str| {
        let mut rows = vec![glyph.repeat(width); height];
        rows.push(format!("{extra:.<width$}"));
        parse_map("map.ron", &format!("(rows: {rows:?})"), &content)
            .map(|_| ())
            .map_err(|wrong| wrong.to_string())
    };
    for (within, beyond, words) in [
        (block(".", 2048, 0, ""), block(".", 2049, 0, ""), "the limit is 2048"),
        (block(".", 1, 2047, ""), block(".", 1, 2048, ""), "the limit is 2048"),
        (block("g", 100, 10, ""), block("g", 100, 10, "g"), "too many monsters: the limit is 1000"),
        (block("*", 100, 40, ""), block("*", 100, 40, "*"), "too many lights: the limit is 4000"),
        (block("$", 100, 100, ""), block("$", 100, 100, "$"), "too many items: the limit is 10000"),
    ] {
        assert_eq!(within, Ok(()));
        assert!(beyond.as_ref().is_err_and(|told| told.contains(words)), "{beyond:?}");
    }
    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge.ron");
    std::fs::File::create(&huge).unwrap().set_len((16 << 20) + 1).unwrap();
    assert!(Source::read(&huge).unwrap_err().to_string().ends_with("the limit is 16 MiB"));
}
