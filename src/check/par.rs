//! A puzzle's par, beside what the search found.

use super::CheckedMap;
use crate::content::files::Reader;
use crate::content::{Diagnostics, Severity};

/// `is_shortest` says that no way at all, with any trick, takes fewer `turns`.
pub fn wrong_par(map: &CheckedMap, turns: usize, is_shortest: bool) -> Diagnostics {
    let Some(puzzle) = &map.blueprint.puzzle else { return Diagnostics::default() };
    let mut reader = Reader::new(&map.source);
    let (site, par) = (reader.outline().site(map.source.whole(), "par"), puzzle.par as usize);
    let help = format!("write `par: {turns}`");
    if turns > par && is_shortest {
        reader
            .error(site, format!("this par cannot be met: the shortest way takes {turns} turns"))
            .help(help);
    } else if turns < par {
        let severity = if puzzle.is_proved { Severity::Error } else { Severity::Warning };
        reader.report(severity, site, format!("this par can be beaten, in {turns} turns")).help(help);
    }
    reader.into_diagnostics()
}
