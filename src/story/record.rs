//! What a game has come to, for its ending and its summary.

use crate::game::{FloorTally, PlayerView, RunKind};

/// Which game this is, in the words that another player needs to play the same one.
pub fn provenance(view: &PlayerView) -> String {
    let place = match view.run.kind {
        RunKind::Keep(seed) => format!("Seed {seed}"),
        RunKind::LoneMap => view.briefing.name.to_string(),
    };
    let debugged = if view.run.debugged { " The algorithm was changed in play." } else { "" };
    format!("{place}, {}.{debugged}", view.run.difficulty)
}

/// "loot 120 + floors 200, at 150% for hard".
pub fn score_sum(view: &PlayerView) -> String {
    let score = view.run.score(&view.content.rules);
    let parts = [
        ("loot", score.loot),
        ("floors", score.floors),
        ("no alarm", score.unseen),
        ("speed", score.speed),
        ("escape", score.escape),
    ];
    let earned = parts.iter().filter(|(_, points)| *points > 0);
    let sum = earned.map(|(name, points)| format!("{name} {points}")).collect::<Vec<_>>().join(" + ");
    if score.percent == 100 || sum.is_empty() {
        sum
    } else {
        format!("{sum}, at {}% for {}", score.percent, view.run.difficulty)
    }
}

/// A row of headings, and then a row for each floor in the record.
pub fn floor_table(view: &PlayerView) -> Vec<String> {
    let headings = format!(
        "{:<20} {:>6} {:>6} {:>9} {:>7} {:>11}",
        "", "turns", "gold", "glimpses", "alarms", "knock-outs"
    );
    let rows = view.run.record.iter().map(|floor| {
        let FloorTally { turns, glimpses, alarms, knockouts } = floor.tally;
        format!(
            "{:<20.20} {turns:>6} {:>6} {glimpses:>9} {alarms:>7} {knockouts:>11}",
            floor.name, floor.haul
        )
    });
    [headings].into_iter().chain(rows).collect()
}
