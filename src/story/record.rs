//! What a game has come to, for its ending and its summary.

use crate::content::{Id, mods};
use crate::game::{FloorTally, PlayerView, RunKind};

/// Which game this is, in the words that another player needs to play the same one.
pub fn provenance(view: &PlayerView) -> String {
    let is_usual = |&kind: &_| view.content.thieves.iter().next().is_some_and(|(first, _)| first == kind);
    let thief = view
        .thief
        .calling
        .filter(|kind| !is_usual(kind))
        .map(|kind| format!(", {}", view.content.thieves[kind].id));
    let place = venue(view) + &thief.unwrap_or_default();
    let debugged = if view.run.debugged { " The algorithm was changed in play." } else { "" };
    format!("{place}, {}{}.{debugged}", view.run.difficulty, mods::mention(&view.content.mods()))
}

/// "loot 120 + floors 200, at 150% for hard".
pub fn score_sum(view: &PlayerView) -> String {
    let score = view.run.score(&view.content.rules);
    let parts = [
        (if view.run.spent > 0 { "unspent loot" } else { "loot" }, score.loot),
        ("floors", score.floors),
        ("no alarm", score.unseen),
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
    let width = name_width(view);
    let headings = format!(
        "{:<width$} {:>6} {:>6} {:>9} {:>7} {:>11}",
        "", "turns", "gold", "glimpses", "alarms", "knock-outs"
    );
    let rows = view.run.record.iter().map(|floor| {
        let FloorTally { turns, glimpses, alarms, knockouts } = floor.tally;
        format!(
            "{:<width$} {turns:>6} {:>6} {glimpses:>9} {alarms:>7} {knockouts:>11}",
            floor.name.as_str(),
            floor.haul
        )
    });
    [headings].into_iter().chain(rows).collect()
}

pub(super) fn name_width(view: &PlayerView) -> usize {
    view.run.record.iter().map(|floor| floor.name.as_str().chars().count()).fold(20, usize::max)
}

/// The map, or the campaign and its seed.
pub fn venue(view: &PlayerView) -> String {
    let campaign = view.run.campaign(&view.content);
    match view.run.kind {
        RunKind::LoneMap => view.briefing.name.to_string(),
        RunKind::Keep(seed) if view.run.campaign.is_none() => format!("Seed {seed}"),
        RunKind::Keep(seed) if campaign.is_generated() => format!("{}, seed {seed}", campaign.name),
        RunKind::Keep(_) => campaign.name.to_string(),
    }
}

/// A finished campaign in a few lines to pass on. A floor is `o` if no alarm was raised, `!` if one was, and `x` if
/// the night ended there.
pub fn boast(view: &PlayerView) -> Vec<String> {
    let RunKind::Keep(seed) = view.run.kind else { return Vec::new() };
    let run = &view.run;
    let marks: String = run
        .record
        .iter()
        .map(|floor| match (floor.finished, floor.tally.alarms) {
            (false, _) => 'x',
            (true, 0) => 'o',
            (true, _) => '!',
        })
        .collect();
    let finale = Some(run.passage.name.as_str())
        .filter(|name| !name.is_empty())
        .map(|name| format!(", \"{name}\""))
        .unwrap_or_default();
    let option = |flag: &str, id: Option<&Id>| {
        id.map(|id| {
            let is_plain = id.as_str().chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
            if is_plain { format!(" --{flag} {id}") } else { format!(" --{flag} \"{id}\"") }
        })
        .unwrap_or_default()
    };
    let options = option("campaign", run.campaign.as_ref())
        + &option("thief", view.thief.calling.map(|kind| &view.content.thieves[kind].id));
    let difficulty = Some(run.difficulty)
        .filter(|&it| it != Default::default())
        .map(|it| format!(" --difficulty {it}"))
        .unwrap_or_default();
    vec![
        format!(
            "Duskwalk [{marks}] {} points, alert {}{finale}{}",
            run.score(&view.content.rules).total(),
            view.alert,
            mods::mention(&view.content.mods())
        ),
        format!("duskwalk play --seed {seed}{options}{difficulty}"),
    ]
}
