//! One room of a file of rooms, edited where it stands. It is read as a map, with the rest of the file blanked out
//! and its marks as terrain.

use std::path::Path;
use std::sync::Arc;

use super::Refusal;
use super::draft::{Draft, Outcome};
use super::splice::{Splice, whole};
use crate::content::files::{Outline, Span};
use crate::content::map::quoted;
use crate::content::{Content, Diagnostics, Glyph, Id, Source, TerrainDef, parse_ron};

/// Those that a room and a map both have.
pub(super) const FIELDS: [&str; 6] = ["about", "rows", "legend", "monsters", "places", "triggers"];

/// What a file of rooms that does not exist yet starts as.
pub(super) const NEW_FILE: &str = r#"[
    (
        id: "my vault", tags: ["outbuilding", "lower", "upper"],
        rows: [
            "ZZZZZZZ",
            "Z.....Z",
            "Z.....Z",
            "Z..A..Z",
            "Z.....Z",
            "Z.....Z",
            "ZZZZZZZ",
        ],
        legend: { 'Z': "vault wall" },
    ),
]
"#;

const MARKS: [(char, &str); 6] = [
    ('@', "way in"),
    ('A', "goal mark"),
    ('!', "loot mark"),
    ('P', "post mark"),
    ('>', "exit mark"),
    ('?', "left as it is"),
];

pub fn is_a_file_of_rooms(path: &Path) -> bool {
    let whole = std::path::absolute(path).unwrap_or_default();
    whole.parent().and_then(Path::file_name).is_some_and(|folder| folder.eq_ignore_ascii_case("rooms"))
}

/// The content as a room's rows see it: marks are terrain, and only terrain and lights keep their glyphs.
pub(super) fn with_marks(content: &Content) -> Arc<Content> {
    let stops = ('1'..='9').map(|digit| (digit, format!("stop {digit} of a round")));
    let marks: Vec<_> =
        MARKS.map(|(glyph, name)| (glyph, name.to_owned())).into_iter().chain(stops).collect();
    let kept = |glyph: Option<Glyph>| glyph.filter(|own| marks.iter().all(|(mark, _)| *mark != own.get()));
    let mut marked = content.clone();
    macro_rules! reglyph {
        ($catalog:ident, $change:expr) => {
            for (_, definition) in content.$catalog.iter() {
                let mut definition = definition.clone();
                definition.glyph = $change(definition.glyph);
                marked.$catalog.define(definition);
            }
        };
    }
    reglyph!(terrain, kept);
    reglyph!(lights, kept);
    reglyph!(items, |_| None);
    reglyph!(tools, |_| None);
    reglyph!(monsters, |_| None);
    for (glyph, name) in &marks {
        let text =
            format!("(id: {name:?}, glyph: {glyph:?}, look: (symbol: {glyph:?}, colour: \"#7fe8d0\"))");
        marked.terrain.define(parse_ron::<TerrainDef>("", &text).expect("a mark is valid terrain"));
    }
    Arc::new(marked)
}

/// Each room that has a drawing of its own, with where it is written.
pub(super) fn rooms(source: &Source) -> Vec<(Id, Span)> {
    let outline = Outline(&source.text);
    let id = |room| parse_ron("", &source.text[outline.field(room, "id")?.value.range()]).ok();
    let listed = outline.list(source.whole()).unwrap_or_default().into_iter();
    listed
        .filter(|&room| outline.field(room, "rows").is_some())
        .filter_map(|room| Some((id(room)?, room)))
        .collect()
}

/// The room of this name, or else the first, and the file with nothing left in it but that room's [`FIELDS`]. Each
/// byte keeps its place, so what is found in that text is true of the file.
pub(super) fn isolated(source: &Source, wanted: &Id) -> Result<(Id, Source), Diagnostics> {
    let rooms = rooms(source);
    let Some((id, room)) = rooms.iter().rfind(|(id, _)| id == wanted).or(rooms.first()) else {
        let unread = source.parse::<Vec<serde::de::IgnoredAny>>().err();
        return Err(unread.unwrap_or_else(|| {
            Diagnostics::about_file(&source.name, "no room here has an `id` and `rows`")
        }));
    };
    let text = source.text.as_bytes();
    let mut left: Vec<u8> = text.iter().map(|&byte| if byte == b'\n' { byte } else { b' ' }).collect();
    for field in Outline(&source.text).children(*room) {
        if FIELDS.contains(&&source.text[field.key.range()]) {
            left[whole(&field).range()].copy_from_slice(&text[whole(&field).range()]);
            left[field.value.end] = b',';
        }
    }
    (left[room.start], left[room.end - 1]) = (b'(', b')');
    Ok((id.clone(), Source { text: String::from_utf8_lossy(&left).into(), ..source.clone() }))
}

impl Draft {
    /// Adds a copy of the room that is open, and opens that.
    pub fn copy_room(&mut self, id: &Id) -> Outcome {
        let (all, outline) = (rooms(&self.source), self.outline());
        if all.iter().any(|(other, _)| other == id) {
            return Err(Refusal::Mistake(format!("the file already has a room called \"{id}\"")));
        }
        let (_, room) = all.iter().rfind(|(own, _)| Some(own) == self.room.as_ref()).ok_or(Refusal::Gone)?;
        let name = outline.site(*room, "id");
        let name = Span { start: name.start - room.start, end: name.end - room.start };
        let copy = super::splice::apply(
            &self.source.text[room.range()],
            vec![Splice::replace(name, quoted(id.as_str()))],
        );
        let last =
            outline.list(self.source.whole()).ok().and_then(|mut all| all.pop()).ok_or(Refusal::Gone)?;
        let splices = self.splicer().append(last, &[copy]);
        self.room = Some(id.clone());
        self.splice(splices)
    }
}
