//! The whole situation in sentences, for a player who cannot see the map or wants it spelled out.

use super::phrases::demeanour_words;
use super::{bearing, capitalised, count, goal_text, mechanism_text, tick_text};
use crate::content::{Num, Passage, Perk, SIGHT_RADIUS, Sense, TerrainDef, TerrainTrait};
use crate::game::{Action, Danger, Flaming, Means, PlayerView, Risk, SeenMonster};
use crate::grid::{Area, Dir, Pos};

/// No list runs longer than this.
const MOST: usize = 8;
const MOST_OF_A_KIND: usize = 3;

pub fn surroundings(view: &PlayerView) -> Vec<String> {
    let (content, here) = (&*view.content, view.thief.pos);
    let placed = |name: &dyn std::fmt::Display, pos| format!("{name} {}", bearing(here, pos));
    let nearest = |mut things: Vec<(Pos, String)>| {
        things.sort_by_key(|(pos, _)| pos.distance_squared(here));
        things.into_iter().map(|(_, words)| words).collect()
    };

    let light = match view.exposure() {
        Some(exposure) if exposure.hidden => "hidden",
        Some(exposure) if exposure.lit => "in the light",
        _ => "in shadow",
    };
    let ground = view.memory.ground(content, here).map_or("", |ground| ground.id.as_str());
    let hunted = if view.is_hunted() { " You are hunted." } else { "" };
    let health = format!("Health {} of {}.", view.thief.health, view.thief.max_health);
    let mut lines = vec![format!("You are {light}, on {ground}. {health}{hunted}")];

    let monsters = view.monsters.iter().map(|seen| {
        let name = placed(&content.monsters[seen.demeanour.kind].id, seen.pose.pos);
        format!("{name}, {}, {}", demeanour_words(seen.demeanour), gaze(seen))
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
    let lights = view.memory.lamps.iter().filter(|(_, lamp)| lamp.flaming == Flaming::Burning);
    let lights = lights.map(|(&pos, lamp)| (pos, placed(&content.lights[lamp.kind].id, pos)));
    let dead = view.memory.lamps.iter().filter(|(_, lamp)| lamp.flaming == Flaming::Dead);
    let dead = dead.map(|(&pos, lamp)| (pos, placed(&content.lights[lamp.kind].id, pos)));
    let devices =
        view.devices.iter().map(|device| (device.at, placed(&content.tools[device.tool].id, device.at)));
    let smoke = Area::around(here, SIGHT_RADIUS).positions().filter(|&pos| view.cell(pos).smoke);
    let smoke = smoke.min_by_key(|pos| pos.distance_squared(here)).map(|pos| (pos, placed(&"smoke", pos)));
    let clock = view.clock.iter().map(|tick| {
        let text = tick_text(tick).trim_end_matches('.').to_owned();
        tick.place.map_or(text.clone(), |place| format!("{text} ({})", bearing(here, place.centre())))
    });

    let lists: [(&str, Vec<String>); 12] = [
        ("In view", monsters.collect()),
        (
            "Expected",
            view.expected
                .iter()
                .map(|it| {
                    format!("{}, {}", placed(&content.monsters[it.demeanour.kind].id, it.pose.pos), gaze(it))
                })
                .collect(),
        ),
        ("Breathing", view.breathing.iter().map(|&pos| bearing(here, pos)).collect()),
        ("Footsteps", view.footsteps.iter().map(|&pos| bearing(here, pos)).collect()),
        ("They think you are", view.beliefs().into_iter().map(|pos| bearing(here, pos)).collect()),
        ("To do", goals.chain(view.memory.exit.map(|exit| placed(&"the way out", exit))).collect()),
        ("Wiring", view.mechanisms().iter().map(|it| mechanism_text(view, it)).collect()),
        ("Clock", clock.collect()),
        ("Loot", nearest(loot.collect())),
        ("Lights", nearest(lights.collect())),
        ("Lights that are out", nearest(dead.collect())),
        ("At work", nearest(devices.chain(smoke).collect())),
    ];
    lines.extend(moves(view));
    lines.push(format!("Ahead: {}.", Dir::ALL.map(|dir| ahead(view, dir)).join("; ")));
    lines.extend(lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(heading, list)| {
        let more =
            list.get(MOST..).filter(|rest| !rest.is_empty()).map(|rest| format!("; and {} more", rest.len()));
        format!("{heading}: {}{}.", list[..list.len().min(MOST)].join("; "), more.unwrap_or_default())
    }));
    lines.extend(fixtures(view));
    lines
}

/// The map shows the way that he will face, so that is told too.
fn gaze(monster: &SeenMonster) -> String {
    let (now, next) = (monster.pose.facing, monster.next.facing);
    if now == next { format!("facing {now}") } else { format!("facing {now}, about to face {next}") }
}

/// What a straight walk would cross, a stretch at a time, and what would end it.
fn ahead(view: &PlayerView, dir: Dir) -> String {
    let (memory, content) = (&view.memory, &*view.content);
    let cells = std::iter::successors(Some(view.thief.pos.step(dir)), |pos| Some(pos.step(dir)));
    let open =
        Vec::from_iter(cells.take(SIGHT_RADIUS as usize).take_while(|&pos| memory.has_room(content, pos)));
    let state = |&pos: &Pos| match view.cell(pos) {
        cell if cell.danger.max(cell.feared) >= Danger::Glimpsed => "watched",
        cell if cell.lit || cell.lit_next || memory.at(pos).is_some_and(|it| it.lit) => "lit",
        _ if memory.at(pos).is_some_and(|it| !it.seen) => "unseen",
        _ => "dark",
    };
    let stretches = open.chunk_by(|one, other| state(one) == state(other));
    let stretches = stretches.map(|stretch| format!("{} {}", stretch.len(), state(&stretch[0])));
    let end = open.last().unwrap_or(&view.thief.pos).step(dir);
    let end = match (memory.lamps.get(&end), memory.ground(content, end)) {
        _ if memory.has_room(content, end) => "and on",
        (Some(lamp), _) => content.lights[lamp.kind].id.as_str(),
        (None, Some(ground)) => ground.id.as_str(),
        (None, None) => "unknown",
    };
    format!("{dir} {}", Vec::from_iter(stretches.chain([end.to_owned()])).join(", "))
}

/// Every kind of terrain that he knows of nearby but for plain ground and walls, with the nearest of each.
fn fixtures(view: &PlayerView) -> impl Iterator<Item = String> {
    const HEADINGS: [&str; 5] = ["Mechanisms", "Doors and windows", "Cover", "Underfoot", "In the way"];
    let here = view.thief.pos;
    let heading = |def: &TerrainDef| match def.passage {
        _ if def.has(&TerrainTrait::Wired) || def.lever().is_some() || def.gate().is_some() => Some(0),
        _ if def.opens().or(def.closes()).is_some() || def.lock().is_some() => Some(1),
        _ if def.has(&TerrainTrait::Hides) || def.movable().is_some() => Some(2),
        Passage::Vault | Passage::Crawl => Some(1),
        Passage::Open if def.is_opaque() => Some(2),
        Passage::Open if def.is_exit() || (def.traits.is_empty() && def.look.ascii_symbol() == '.') => None,
        Passage::Open | Passage::Gap => Some(3),
        Passage::Solid => (def.look.ascii_symbol() != '#').then_some(4),
    };
    let mut cells = Vec::from_iter(Area::around(here, 2 * SIGHT_RADIUS).positions());
    cells.sort_by_key(|pos| pos.distance_squared(here));
    let mut kinds: Vec<(usize, &TerrainDef, Vec<Pos>)> = Vec::new();
    for (pos, def) in cells.into_iter().filter_map(|pos| Some((pos, view.memory.ground(&view.content, pos)?)))
    {
        match kinds.iter_mut().find(|(_, known, _)| known.id == def.id) {
            Some((.., places)) => places.push(pos),
            None => kinds.extend(heading(def).map(|heading| (heading, def, vec![pos]))),
        }
    }
    HEADINGS.into_iter().enumerate().filter_map(move |(index, heading)| {
        let told = kinds.iter().filter(|kind| kind.0 == index).map(|(_, def, places)| {
            let nearest = Vec::from_iter(places.iter().take(MOST_OF_A_KIND).map(|&pos| bearing(here, pos)));
            let more = places.len() - nearest.len();
            let more = if more > 0 { format!(" ({more} more)") } else { String::new() };
            format!("{} {}{more}", def.id, nearest.join(", and "))
        });
        let told = Vec::from_iter(told);
        (!told.is_empty()).then(|| format!("{heading}: {}.", told.join("; ")))
    })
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
    let is_any_light = matches!(sense, Sense::Sight { lit, dark, .. } if lit.get() == dark.get());
    let how = match (sense, sighting.light) {
        _ if is_any_light => "lit or not, it sees".to_owned(),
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
    let perk = match view.thief.conspicuousness(content) {
        _ if is_any_light || !matches!(sense, Sense::Sight { .. }) => None,
        cells @ 1.. if !sighting.lit => Some(Perk::Conspicuous(Num::clamped(cells))),
        _ => Some(Perk::Disguise).filter(|&it| view.thief.has(content, it)),
    };
    let own = perk.map(|perk| format!(" {perk}")).unwrap_or_default();
    Some(format!(
        "{when} the {who}, facing {facing}, {did} you from {distance:.1} cells away. {how} {range}.{own}"
    ))
}
