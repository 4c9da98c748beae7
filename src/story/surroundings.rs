//! The whole situation in sentences, for a player who cannot see the map or wants it spelled out.

use super::phrases::demeanour_words;
use super::{bearing, capitalised, count, goal_text};
use crate::content::{Passage, Sense, TerrainTrait};
use crate::game::{Action, Flaming, Means, PlayerView, Risk};
use crate::grid::{Area, Dir, Pos};

/// No list runs longer than this.
const MOST: usize = 8;

pub fn surroundings(view: &PlayerView) -> Vec<String> {
    let (content, here) = (&*view.content, view.thief.pos);
    let placed = |name: &dyn std::fmt::Display, pos| format!("{name} {}", bearing(here, pos));
    let nearest = |mut things: Vec<(Pos, String)>| {
        things.sort_by_key(|(pos, _)| pos.distance_squared(here));
        things.into_iter().map(|(_, words)| words).collect()
    };

    let light = match view.exposure() {
        Some(quarry) if quarry.hidden => "hidden",
        Some(quarry) if quarry.lit => "in the light",
        _ => "in shadow",
    };
    let ground = view.memory.ground(content, here).map_or("", |ground| ground.id.as_str());
    let hunted = if view.is_hunted() { " You are hunted." } else { "" };
    let health = format!("Health {} of {}.", view.thief.health, view.thief.max_health);
    let mut lines = vec![format!("You are {light}, on {ground}. {health}{hunted}")];

    let monsters = view.monsters.iter().map(|seen| {
        let name = placed(&content.monsters[seen.demeanour.kind].id, seen.pose.pos);
        format!("{name}, {}, facing {}", demeanour_words(seen.demeanour), seen.pose.facing)
    });
    let goals = view.goals().filter(|status| !status.done).map(|status| {
        let text = goal_text(content, &status.goal);
        status.lead.map_or(text.clone(), |lead| placed(&text, lead))
    });
    let loot = view
        .memory
        .items
        .iter()
        .filter_map(|(&pos, pile)| Some((pos, placed(content.pickup_id(*pile.last()?), pos))));
    let lights = view
        .memory
        .lamps
        .iter()
        .filter(|(pos, lamp)| view.in_view(**pos) && lamp.flaming == Flaming::Burning);
    let lights = lights.map(|(&pos, lamp)| (pos, placed(&content.lights[lamp.kind].id, pos)));
    let features = Area::around(here, 10).positions().filter(|&pos| view.in_view(pos)).filter_map(|pos| {
        let def = view.memory.ground(content, pos)?;
        let works = def.can_change() && (def.passage != Passage::Open || def.closes().is_some());
        let serves = def.has(&TerrainTrait::Hides) || matches!(def.passage, Passage::Crawl | Passage::Vault);
        (works || serves).then(|| (pos, placed(&def.id, pos)))
    });

    let lists: [(&str, Vec<String>); 8] = [
        ("In view", monsters.collect()),
        (
            "Expected",
            view.expected
                .iter()
                .map(|it| {
                    format!(
                        "{}, facing {}",
                        placed(&content.monsters[it.demeanour.kind].id, it.pose.pos),
                        it.pose.facing
                    )
                })
                .collect(),
        ),
        ("Breathing", view.breathing.iter().map(|&pos| bearing(here, pos)).collect()),
        ("Footsteps", view.footsteps.iter().map(|&pos| bearing(here, pos)).collect()),
        ("To do", goals.chain(view.memory.exit.map(|exit| placed(&"the way out", exit))).collect()),
        ("Loot", nearest(loot.collect())),
        ("Lights", nearest(lights.collect())),
        ("Doors and cover", nearest(features.collect())),
    ];
    lines.extend(moves(view));
    lines.extend(lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(heading, list)| {
        let more =
            list.get(MOST..).filter(|rest| !rest.is_empty()).map(|rest| format!("; and {} more", rest.len()));
        format!("{heading}: {}{}.", list[..list.len().min(MOST)].join("; "), more.unwrap_or_default())
    }));
    lines
}

/// Every move, grouped by what would come of it.
fn moves(view: &PlayerView) -> impl Iterator<Item = String> {
    const VERDICTS: [&str; 5] = ["Safe", "Glimpsed", "Caught", "Struck", "Blocked"];
    let mut groups = VERDICTS.map(|_| Vec::new());
    let steps = Dir::ALL.map(|dir| (Action::Step(dir), dir.to_string()));
    for (action, name) in steps.into_iter().chain([(Action::Wait, "wait".to_owned())]) {
        match view.forecast(action) {
            None => groups[4].push(name),
            Some(forecast) => {
                let verdict = if forecast.hurt { 3 } else { forecast.worst() as usize };
                let loud = if forecast.noise > 0 { " (loud)" } else { "" };
                let blind = if forecast.blind { " (somebody unseen is near)" } else { "" };
                groups[verdict].push(name + loud + blind);
            }
        }
    }
    let used = VERDICTS.into_iter().zip(groups).filter(|(_, moves)| !moves.is_empty());
    used.map(|(verdict, moves)| format!("{verdict}: {}.", moves.join(", ")))
}

/// Who last noticed the thief on this floor, and how.
pub fn why_seen(view: &PlayerView) -> Option<String> {
    let (content, sighting) = (&*view.content, view.memory.sighting?);
    let when = match view.tally.turns - sighting.turn {
        0 => "Just now".to_owned(),
        turns => format!("{} ago", count(turns, "turn")),
    };
    let who = &content.monsters[sighting.by].id;
    let Means::Sense { sense, range } = sighting.means else {
        return Some(format!("{when} you and the {who} ran into each other."));
    };
    let did = match (sighting.risk, super::phrases::is_sight(sense)) {
        (Risk::Caught, _) => "caught",
        (_, true) => "glimpsed",
        (_, false) => "half sensed",
    };
    let distance = (sighting.from.pos.distance_squared(sighting.at) as f64).sqrt();
    let how = match (sense, sighting.light) {
        (Sense::Sight { .. }, Some((light, _))) => {
            format!("you were lit by the {}, and in light it sees", content.lights[light].id)
        }
        (Sense::Sight { .. }, None) if sighting.lit => "you stood in the light, where it sees".to_owned(),
        (Sense::Sight { .. }, None) => "you were in the dark, but there it still sees".to_owned(),
        (Sense::Motion { .. }, _) => "you moved, and it senses movement within".to_owned(),
        (Sense::Stillness { .. }, _) => "you stood still, and it senses that within".to_owned(),
        (Sense::Smell { .. }, _) => "it smells you, lit or hidden, within".to_owned(),
        (Sense::Glint { .. }, _) => "your loot glints, and it spots that much within".to_owned(),
        (Sense::Blood { .. }, _) => "it smells your wounds within".to_owned(),
        (Sense::Warmth { .. }, _) => "it feels your warmth, lit or hidden, within".to_owned(),
        (Sense::Haste { .. }, _) => "you exerted yourself, and it sees that within".to_owned(),
        (Sense::Distant { .. }, _) => "it sees what is far off, in any light, up to".to_owned(),
        (Sense::Ferreting { .. }, _) => "you were hidden, and it finds the hidden within".to_owned(),
        (Sense::Openness { .. }, _) => "you were away from the walls, where it sees".to_owned(),
        (Sense::Iron { .. }, _) => "your tools draw it, and that many do from".to_owned(),
        (Sense::Hearing { .. } | Sense::Gloom { .. }, _) => "it senses you within".to_owned(),
    };
    let (facing, how, range) = (sighting.from.facing, capitalised(&how), count(range, "cell"));
    Some(format!(
        "{when} the {who}, facing {facing}, {did} you from {distance:.1} cells away. {how} {range}."
    ))
}
