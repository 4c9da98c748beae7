//! A blueprint as a map file that reads back the same.

use std::fmt::Write;

use super::{Legend, Thing};
use crate::content::script::GoalDef;
use crate::content::{Blueprint, Content, PlacedMonster, Repose};
use crate::grid::{Dir, Pos};

/// Text as a RON string, with letters of every script left readable.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A goal, a trigger or the like, on one line.
pub fn value_text(value: &impl serde::Serialize) -> String {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options
        .to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(0))
        .expect("they are plain data")
        .replace("\\'", "'")
}

fn inline(elements: impl Iterator<Item = String>) -> String {
    format!("[{}]", elements.collect::<Vec<_>>().join(", "))
}

/// One element of a map's `lights`, `items` or `monsters`.
pub fn placed_text(thing: Thing, at: Pos, content: &Content) -> String {
    format!("(kind: {}, at: {at})", quoted(thing.name(content)))
}

fn monster_text(monster: &PlacedMonster, content: &Content) -> String {
    let kind = quoted(content.monsters[monster.kind].id.as_str());
    let mut text = format!("(kind: {kind}, at: {}", monster.at);
    if let Some(name) = &monster.name {
        _ = write!(text, ", name: {}", quoted(name.as_str()));
    }
    if monster.facing != Dir::South {
        _ = write!(text, ", facing: {:?}", monster.facing);
    }
    if !monster.patrol.is_empty() {
        _ = write!(text, ", patrol: {}", inline(monster.patrol.iter().map(Pos::to_string)));
    }
    if let Some(held) = &monster.holds {
        let names = held.iter().map(|&pickup| quoted(content.pickup_id(pickup).as_str()));
        _ = write!(text, ", holds: {}", inline(names));
    }
    if monster.state != Repose::Awake {
        _ = write!(text, ", state: {:?}", monster.state);
    }
    text + ")"
}

#[derive(Default)]
struct Fields(String);

impl Fields {
    fn add(&mut self, name: &str, value: Option<String>) {
        self.0.extend(value.map(|value| format!("    {name}: {value},\n")));
    }

    fn add_list(&mut self, name: &str, elements: impl Iterator<Item = String>) {
        let lines: String = elements.map(|element| format!("        {element},\n")).collect();
        self.add(name, (!lines.is_empty()).then(|| format!("[\n{lines}    ]")));
    }
}

/// Lights, items and monsters go in lists and not in the rows, which keeps their order and the ground
/// under them.
pub fn map_text(blueprint: &Blueprint, content: &Content) -> String {
    let mut legend = Legend::standard(content);
    let mut glyphs: Vec<Option<char>> = content.terrain.iter().map(|_| None).collect();
    let mut invented = Vec::new();
    let drawn_start = blueprint.start.filter(|&at| blueprint.terrain.get(at).copied() == legend.ground);
    let mut rows = vec![String::new(); blueprint.terrain.size().height() as usize];
    for (at, &kind) in blueprint.terrain.iter() {
        let glyph = *glyphs[kind.index()].get_or_insert_with(|| {
            let thing = Thing::Terrain(kind);
            legend.glyph(thing).unwrap_or_else(|| {
                let glyph = legend.invent(thing, content);
                invented.push(format!("'{glyph}': {}", quoted(thing.name(content))));
                glyph
            })
        });
        rows[at.y as usize].push(if drawn_start == Some(at) { '@' } else { glyph });
    }

    let placed = |thing, at| placed_text(thing, at, content);
    let words = |text: &str| (!text.is_empty()).then(|| quoted(text));
    let mut fields = Fields::default();
    fields.add("name", words(blueprint.name.as_str()));
    fields.add("about", words(blueprint.about.as_str()));
    fields.add_list("rows", rows.iter().map(|row| quoted(row)));
    fields.add("legend", (!invented.is_empty()).then(|| format!("{{ {} }}", invented.join(", "))));
    fields.add("start", blueprint.start.filter(|_| drawn_start.is_none()).map(|at| at.to_string()));
    fields
        .add_list("lights", blueprint.lights.iter().map(|light| placed(Thing::Light(light.kind), light.at)));
    fields.add_list("items", blueprint.items.iter().map(|&(at, pickup)| placed(Thing::Pickup(pickup), at)));
    fields.add_list("monsters", blueprint.monsters.iter().map(|monster| monster_text(monster, content)));
    let goal_text = |goal| value_text(&GoalDef::of(goal, content));
    let goals = blueprint.objective.iter().map(goal_text);
    fields.add("objective", (!blueprint.objective.is_empty()).then(|| inline(goals)));
    fields.add_list(
        "bonus",
        blueprint
            .bonus
            .iter()
            .map(|bonus| format!("(goal: {}, gold: {})", goal_text(&bonus.goal), bonus.gold)),
    );
    fields.add("rumour", blueprint.rumour.map(|at| at.to_string()));
    let places: String = blueprint
        .script
        .places
        .iter()
        .map(|(id, place)| format!("        {}: {},\n", quoted(id.as_str()), value_text(place)))
        .collect();
    fields.add("places", (!places.is_empty()).then(|| format!("{{\n{places}    }}")));
    fields.add_list("triggers", blueprint.script.triggers.iter().map(value_text));
    for (field, prose) in [("briefing", &blueprint.briefing), ("ending", &blueprint.ending)] {
        fields.add(field, (!prose.is_empty()).then(|| value_text(prose)));
    }
    fields.add("perks", (!blueprint.perks.is_empty()).then(|| value_text(&blueprint.perks)));
    fields.add("thief", blueprint.thief.map(|thief| quoted(content.thieves[thief].id.as_str())));
    let hints = blueprint.hints.iter().map(|hint| {
        format!("(at: {}, radius: {}, text: {})", hint.at, hint.radius, quoted(hint.text.as_str()))
    });
    fields.add_list("hints", hints);
    let kit =
        blueprint.kit.as_ref().map(|kit| kit.iter().map(|&tool| quoted(content.tools[tool].id.as_str())));
    fields.add("kit", kit.map(inline));
    let talents = blueprint.talents.iter().map(|&talent| quoted(content.talents[talent].id.as_str()));
    fields.add("talents", (!blueprint.talents.is_empty()).then(|| inline(talents)));
    fields.add("bell", blueprint.bell.map(|turns| turns.to_string()));
    if let Some(puzzle) = &blueprint.puzzle {
        fields.add("par", Some(puzzle.par.to_string()));
        fields.add("proved", puzzle.is_proved.then(|| "true".to_owned()));
        fields.add_list("ideas", puzzle.ideas.iter().map(|idea| quoted(idea.as_str())));
        fields.add("answer", Some(puzzle.answer.as_str()).filter(|it| !it.is_empty()).map(quoted));
    }
    format!("Map(\n{})\n", fields.0)
}
