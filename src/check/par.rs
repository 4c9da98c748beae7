//! A puzzle's par and its answer, beside what the rules and the search make of them.

use std::sync::Arc;

use super::CheckedMap;
use super::stealth::opening;
use crate::content::files::Reader;
use crate::content::{Blueprint, Content, Diagnostics, Finding, Severity, Subject};
use crate::game::Solution;

pub fn wrong_answer(blueprint: &Blueprint, content: &Arc<Content>) -> Option<Finding> {
    let answer = Some(blueprint.puzzle.as_ref()?.answer.as_str()).filter(|it| !it.is_empty())?;
    let why = Solution::read(opening(blueprint, content).ok()?.view(), answer).err()?;
    Some(
        Finding::new(Severity::Warning, Subject::Answer, format!("this answer is not used: {why}"))
            .help("`check --stealth --tricks --shortest` prints a new one"),
    )
}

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
