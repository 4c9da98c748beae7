//! Fields that a release had and the game no longer reads. They are taken out as a file is loaded, so nothing
//! else knows of them.

use crate::content::files::{Reader, Span};
use crate::content::{Diagnostics, Severity, Source};

/// The file or folder, the field, and what happens instead. In a folder, it is a field of each definition.
const RETIRED: &[(&str, &str, &str)] = &[
    ("rules.ron", "dogged", "hunters always step round to strike, hold doors and wait at crawlways"),
    ("rules.ron", "schedules", "the thief always learns a round by watching it"),
    ("rules.ron", "par_turns", "speed earns no score"),
];

/// The file with its retired fields blanked, which leaves all else where it stood, and a warning for each.
pub(super) fn migrated(path: &str, source: &Source) -> (Source, Diagnostics) {
    let shelf = path.split('/').next().unwrap_or(path);
    let retired: Vec<_> =
        RETIRED.iter().filter(|(place, field, _)| *place == shelf && source.text.contains(field)).collect();
    let mut reader = Reader::new(source);
    let (outline, mut text) = (reader.outline(), source.text.to_string());
    let records = || outline.list(source.whole()).unwrap_or_else(|_| vec![source.whole()]);
    for record in if retired.is_empty() { Vec::new() } else { records() } {
        let fields = outline.children(record);
        for (index, entry) in fields.iter().enumerate() {
            let Some((_, field, instead)) = retired.iter().find(|it| it.1 == reader.text(entry.key)) else {
                continue;
            };
            reader
                .report(Severity::Warning, entry.key, format!("`{field}` is no longer read: {instead}"))
                .help("delete it");
            let limit = fields.get(index + 1).map_or(record.end, |next| next.key.start);
            let end = comma_in(&source.text[entry.value.end..limit]).map_or(0, |comma| comma + 1);
            let span = Span { start: entry.key.start, end: entry.value.end + end };
            let blanks = reader.text(span).bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
            text.replace_range(span.range(), &blanks.collect::<String>());
        }
    }
    (Source { text: text.into(), ..source.clone() }, reader.into_diagnostics())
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
