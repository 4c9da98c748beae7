//! Fields that a release accepted and the game does not read. They are taken out as a file is loaded, so nothing
//! else knows of them.

use crate::content::files::{Probe, Reader, Span, probe};
use crate::content::layer::top_of;
use crate::content::{Diagnostics, Effect, Habit, Sense, Severity, Source, TerrainTrait};

/// The file or folder, the field, and what happens instead. In a folder, it is a field of each definition.
const RETIRED: &[(&str, &str, &str)] = &[
    ("rules.ron", "dogged", "hunters always step round to strike, hold doors and wait at crawlways"),
    ("rules.ron", "schedules", "the thief always learns a round by watching it"),
    ("rules.ron", "par_turns", "speed earns no score"),
];

/// The folders and lists in whose elements the releases passed over an unknown field.
const LENIENT: &[(&str, &str, Probe)] = &[
    ("monsters", "senses", probe::<Sense>),
    ("monsters", "habits", probe::<Habit>),
    ("terrain", "traits", probe::<TerrainTrait>),
    ("tools", "effects", probe::<Effect>),
];

const MOST_UNKNOWN: usize = 16;

/// The file with those fields blanked, which leaves all else where it stood, and a warning for each.
pub(super) fn migrated(path: &str, source: &Source) -> (Source, Diagnostics) {
    let top_folder = top_of(path);
    let retired =
        Vec::from_iter(RETIRED.iter().filter(|it| it.0 == top_folder && source.text.contains(it.1)));
    let lenient = Vec::from_iter(LENIENT.iter().filter(|it| it.0 == top_folder));
    if (retired.is_empty() && lenient.is_empty()) || source.is_as_shipped(path) {
        return (source.clone(), Diagnostics::default());
    }
    let mut migration = Migration { reader: Reader::new(source), text: source.text.to_string() };
    let outline = migration.reader.outline();
    for record in outline.list(source.whole()).unwrap_or_else(|_| vec![source.whole()]) {
        for (_, field, instead) in &retired {
            if let Some(key) = migration.blank(record, field) {
                let message = format!("`{field}` is no longer read: {instead}");
                migration.reader.report(Severity::Warning, key, message).help("delete it");
            }
        }
        let more = outline.field(record, "more").into_iter().flat_map(|more| outline.children(more.value));
        for list in outline.children(record).into_iter().chain(more) {
            if let Some((.., probe)) = lenient.iter().find(|it| it.1 == migration.reader.text(list.key)) {
                for element in outline.children(list.value) {
                    migration.drop_unknown_fields(element.value, *probe);
                }
            }
        }
    }
    (Source { text: migration.text.into(), ..source.clone() }, migration.reader.into_diagnostics())
}

struct Migration<'a> {
    reader: Reader<'a>,
    text: String,
}

impl Migration<'_> {
    /// Gives the place of the field's name, if the record has it.
    fn blank(&mut self, record: Span, field: &str) -> Option<Span> {
        let fields = self.reader.outline().children(record);
        let is_there = |key: Span| &self.text[key.range()] == field;
        let index = fields.iter().position(|entry| is_there(entry.key))?;
        let (entry, limit) = (fields[index], fields.get(index + 1).map_or(record.end, |next| next.key.start));
        let end = comma_in(&self.text[entry.value.end..limit]).map_or(0, |comma| comma + 1);
        let span = Span { start: entry.key.start, end: entry.value.end + end };
        let blanks = self.reader.text(span).bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        self.text.replace_range(span.range(), &blanks.collect::<String>());
        Some(entry.key)
    }

    /// A value that has other mistakes too is left as it is, since its unknown field is then likely a misspelling.
    fn drop_unknown_fields(&mut self, value: Span, probe: Probe) {
        let mut unknown = Vec::new();
        while let Some(error) = probe(&self.text[value.range()]) {
            if let ron::Error::NoSuchStructField { found, expected, .. } = error.code
                && unknown.len() < MOST_UNKNOWN
                && let Some(key) = self.blank(value, &found)
            {
                unknown.push((key, expected));
            } else {
                return self.text.replace_range(value.range(), self.reader.text(value));
            }
        }
        for (key, known) in unknown {
            self.reader.unknown_field(Severity::Warning, key, known);
        }
    }
}

/// Where the comma is in the gap after a value, which holds nothing else but comments.
fn comma_in(gap: &str) -> Option<usize> {
    let mut rest = gap.trim_start();
    while !rest.starts_with(',') {
        let closer = if rest.starts_with("//") { "\n" } else { "*/" };
        rest = rest.strip_prefix('/')?.split_once(closer)?.1.trim_start();
    }
    Some(gap.len() - rest.len())
}
