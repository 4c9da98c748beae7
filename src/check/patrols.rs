//! Patrols whose waypoints are joined, but by a way too hard to find.

use std::sync::Arc;

use crate::content::{Blueprint, Content, Finding, Severity, Subject};
use crate::game::{Simulation, Vision};

/// The first few say all that there is to say.
const MOST_TOLD: usize = 8;

pub(super) fn distant_waypoints(blueprint: &Blueprint, content: &Arc<Content>) -> Vec<Finding> {
    let has_patrols = blueprint.monsters.iter().any(|monster| !monster.patrol.is_empty());
    if !has_patrols || blueprint.terrain.size().area() < Simulation::PATROL_LIMIT {
        return Vec::new();
    }
    let finding = |(monster, index): (usize, usize)| {
        let placed = &blueprint.monsters[monster];
        let (name, to, limit) =
            (&content.monsters[placed.kind].id, placed.patrol[index], Simulation::PATROL_LIMIT);
        let message =
            format!("the {name} will not find the way to {to}: a patrol searches only {limit} cells");
        Finding::new(Severity::Warning, Subject::Waypoint { monster, index }, message)
            .help("add waypoints along the way")
    };
    Simulation::new(content, blueprint, Vision::default())
        .distant_waypoints()
        .take(MOST_TOLD)
        .map(finding)
        .collect()
}
