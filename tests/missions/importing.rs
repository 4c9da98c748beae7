//! `import`: a plain drawing as a map.

use duskwalk::content::{Content, parse_map};

use crate::support::{folder, run};

fn imported(drawing: &str) -> (i32, String, String) {
    run(folder(&[("yard.txt", drawing)]).path(), "import yard.txt")
}

#[track_caller]
fn assert_reads_as(drawing: &str, map: &str) {
    let ((status, text, told), content) = (imported(drawing), Content::shipped());
    assert_eq!(status, 0, "{told}");
    assert_eq!(parse_map("a.ron", &text, &content), parse_map("yard.ron", map, &content), "{text}");
}

#[test]
fn short_rows_are_padded_with_rock_however_the_file_was_saved() {
    let map = r####"(rows: [" ###", "#@g>", "    ", "##  "])"####;
    assert_reads_as(" ###\n#@g>\n\n##", map);
    assert_reads_as(" ###\r#@g>\r\r##\r", map);
    assert_reads_as("\u{feff}\r\n ###   \r\n#@g>\r\n \r\n##\r\n\r\n", map);
    assert_reads_as("\0###\0\0\n#@g>\0\0\n\0\0\0\0\0\0\n##\0\0\0\0\n\u{1a}", map);
}

#[test]
fn lines_and_blocks_are_walls_and_a_strange_glyph_goes_in_the_legend() {
    assert_reads_as("╔═╗█\n@·Ω>", r#####"(rows: ["####", "@..>"])"#####);
    assert!(imported("@Ω>").1.contains("legend: { 'Ω': \"floor\" }"));
}

#[test]
fn what_cannot_be_a_grid_is_refused_with_its_place() {
    for (drawing, words) in [
        ("###\n#\t#", "yard.txt:2:2: error"),
        ("@門>", "yard.txt:1:2: error"),
        ("\n \n", "from 1 to 2048 cells"),
        (&"#".repeat(2049), "from 1 to 2048 cells"),
    ] {
        let (status, out, told) = imported(drawing);
        assert!(status == 1 && out.is_empty() && told.contains(words), "{told}");
    }
}

#[test]
fn each_sign_is_counted_with_what_it_became_and_how_to_change_that() {
    let (_, _, told) = imported("+---+\n|@.>|\n+---+");
    let lines: Vec<_> = told.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    assert_eq!(lines[1..4], ["'-' 6 floor, since it has no meaning", "'+' 4 door", "'|' 2 bars"]);
    assert!(told.ends_with("--as '-=wall'\n"), "{told}");
}

#[test]
fn a_sign_stands_for_what_it_is_said_to() {
    let top = folder(&[("yard.txt", "x-xx=\nxP 門_\n")]);
    let told = |meanings: &[&str]| {
        let mut command = crate::support::duskwalk(top.path());
        command.current_dir(top.path()).args(["import", "yard.txt"]);
        command.args(meanings.iter().flat_map(|meaning| ["--as", meaning])).output().unwrap()
    };
    let made = told(&["x=wall", "-=Wall", "==wall", "P=start", " =floor", "門=portcullis"]);
    let wanted = r######"(rows: ["#####", "#@.?_"], legend: { '?': "portcullis" })"######;
    let (text, content) = (String::from_utf8(made.stdout).unwrap(), Content::shipped());
    assert_eq!(parse_map("a.ron", &text, &content), parse_map("yard.ron", wanted, &content), "{text}");

    let misspelt = told(&["x=wal"]);
    assert_eq!(misspelt.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&misspelt.stderr).contains("did you mean \"wall\""));
    assert_eq!(told(&["wall"]).status.code(), Some(2));
}
