//! Hints that would mislead: by a command which does not exist, or along an answer which does not work.

use std::sync::Arc;

use super::stealth::opening;
use crate::content::files::nearest;
use crate::content::{Blueprint, Content, Finding, Severity, Subject};
use crate::game::Solution;

pub fn wrong_answer(blueprint: &Blueprint, content: &Arc<Content>) -> Option<Finding> {
    let answer = Some(blueprint.puzzle.as_ref()?.answer.as_str()).filter(|it| !it.is_empty())?;
    let why = Solution::read(opening(blueprint, content).ok()?.view(), answer).err()?;
    Some(
        Finding::new(Severity::Warning, Subject::Answer, format!("this answer is not used: {why}"))
            .help("`check --stealth --tricks --shortest` prints a new one"),
    )
}

/// `commands` are the names that the screen replaces with keys.
pub fn unknown_commands(blueprint: &Blueprint, commands: &[&str]) -> Vec<Finding> {
    let is_word =
        |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
    let is_unknown = |name: &&str| !commands.iter().any(|command| command.eq_ignore_ascii_case(name));
    let findings = blueprint.hints.iter().enumerate().filter_map(|(index, hint)| {
        let braced =
            hint.text.as_str().split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.trim()));
        let name = braced.filter(is_word).find(is_unknown)?;
        let message = format!("no command is called \"{name}\", so the hint shows {{{name}}} and not a key");
        let meant = nearest(name, commands.iter().copied())?;
        Some(
            Finding::new(Severity::Warning, Subject::Hint(index), message)
                .help(format!("did you mean {meant}?")),
        )
    });
    findings.collect()
}
