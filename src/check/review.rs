//! All that is asked of one map, and what comes of checking a file.

use std::sync::Arc;

use super::{hints, patrols};
use crate::content::{
    Blueprint, Content, Diagnostics, Difficulty, Finding, LIGHT_RADIUS, SIGHT_RADIUS, Severity, Source,
    Subject, playability, sealing_triggers,
};
use crate::game::{Action, Event, Game, Vision};

#[derive(Default)]
pub struct Checked {
    pub diagnostics: Diagnostics,
    /// What its mod replaces in the shipped game, with the first file of that mod.
    pub replacements: Vec<String>,
    /// For a zip: how many files the game reads from it.
    pub files_inside: usize,
    /// The file's map, if it is one and can be played.
    pub map: Option<CheckedMap>,
}

pub struct CheckedMap {
    pub source: Source,
    pub blueprint: Blueprint,
    pub content: Arc<Content>,
}

/// A player should have this many turns to look round in.
const QUIET_TURNS: i32 = 3;

/// As much of a map as could be read, with its errors and warnings.
pub fn review(source: &Source, content: &Arc<Content>) -> (Option<Blueprint>, Diagnostics) {
    review_for(source, content, &[])
}

/// The same, for a screen that knows these commands: hints may name no others.
pub fn review_for(
    source: &Source,
    content: &Arc<Content>,
    commands: &[&str],
) -> (Option<Blueprint>, Diagnostics) {
    let (map, diagnostics) = source.review_map(content, |blueprint| {
        let mut findings = playability(blueprint, content);
        findings.extend(sealing_triggers(blueprint, content));
        findings.extend(watched_start(blueprint, content));
        findings.extend(patrols::distant_waypoints(blueprint, content));
        findings.extend(hints::wrong_answer(blueprint, content));
        findings.extend(hints::unknown_commands(blueprint, commands));
        findings
    });
    (map.map(|map| map.blueprint), diagnostics)
}

/// Lets the thief stand still at the start, and sees whether anyone notices.
pub fn watched_start(blueprint: &Blueprint, content: &Arc<Content>) -> Option<Finding> {
    let start = blueprint.start?;
    let mut nearby = blueprint.clone();
    // Those further off can neither see the start nor light it in time.
    nearby
        .monsters
        .retain(|monster| monster.at.steps_to(start) <= SIGHT_RADIUS.max(LIGHT_RADIUS) + QUIET_TURNS);
    if nearby.monsters.is_empty() {
        return None;
    }
    let mut game = Game::on_map(content, &nearby, Difficulty::Normal, Vision::default()).ok()?;
    (1..=QUIET_TURNS).find_map(|turn| {
        let events = game.act(Action::Wait).ok()?;
        let by = events
            .iter()
            .find_map(|event| if let Event::Noticed { by, .. } = event { Some(*by) } else { None })?;
        let watcher = &content.monsters[by].id;
        let from = game.view().memory.sighting.as_ref().map(|seen| format!(" at {}", seen.from.pos));
        let message = format!(
            "the start is watched: the {watcher}{} notices the thief on turn {turn}",
            from.unwrap_or_default()
        );
        Some(
            Finding::new(Severity::Warning, Subject::Cell(start), message)
                .help("turn it away, or start in the dark or under cover"),
        )
    })
}
