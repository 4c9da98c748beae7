//! `import`: a plain drawing as a map.

use duskwalk::content::{Content, parse_map};

use crate::support::{folder, run};

fn imported(drawing: &str) -> (i32, String, String) {
    run(folder(&[("yard.txt", drawing)]).path(), "import yard.txt")
}

#[track_caller]
fn assert_reads_as(drawing: &str, map: &str) {
    let ((status, text, told), content) = (imported(drawing), Content::shipped());
    assert_eq!((status, told.as_str()), (0, ""));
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
