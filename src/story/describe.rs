//! What look mode says. Figures come from the definitions, so they are right for any mod.

use super::phrases::demeanour_words;
use super::wiring::wiring_text;
use super::{bearing, capitalised, count, stance_word};
use crate::content::{
    Content, Id, Kind, LightDef, MonsterDef, Passage, Perk, Pickup, TalentDef, TerrainDef, Text, Thing,
    ToolDef,
};
use crate::game::{Basis, Change, Danger, Flaming, Lamp, PlayerView, SeenMonster, Stance, Works};
use crate::grid::{Dir, Pos};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    pub name: String,
    /// How it is just now, in sentences.
    pub state: Vec<String>,
    pub about: String,
    /// Its rules, a sentence each.
    pub facts: Vec<String>,
}

impl Description {
    fn new(id: &Id, about: &Text, facts: impl IntoIterator<Item = String>) -> Self {
        let facts = facts.into_iter().collect();
        Self { name: capitalised(id.as_str()), state: Vec::new(), about: about.to_string(), facts }
    }

    fn being(mut self, state: impl IntoIterator<Item = String>) -> Self {
        self.state.extend(state);
        self
    }

    /// Everything but its name, as a paragraph.
    pub fn prose(&self) -> String {
        let sentences =
            self.state.iter().chain([&self.about]).chain(&self.facts).filter(|part| !part.is_empty());
        sentences.map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

/// All that the thief knows to be in a cell, the most pressing first and the ground last. Never empty.
pub fn describe_cell(view: &PlayerView, pos: Pos) -> Vec<Description> {
    let content = &*view.content;
    let note = |name: &str, about: &str| Description {
        name: name.to_owned(),
        about: about.to_owned(),
        ..Description::default()
    };
    let cell = view.cell(pos);

    let mut found = Vec::from_iter((pos == view.thief.pos).then(|| note("You", "")));
    found.extend(
        view.known_monsters().filter(|seen| seen.pose.pos == pos).map(|seen| monster_in_view(view, seen)),
    );
    found.extend(
        view.footsteps
            .contains(&pos)
            .then(|| note("Footsteps", "Something that you cannot see stepped here.")),
    );
    found.extend(
        view.breathing
            .contains(&pos)
            .then(|| note("Breathing", "Something that you cannot see is here, just round a corner.")),
    );
    found.extend(
        view.out_of_sight()
            .filter(|(tag, known)| {
                known.pose.pos == pos && view.expected.iter().all(|it| it.tag != *tag || it.pose.pos != pos)
            })
            .map(|(_, known)| {
                let when = count(view.tally.turns - known.turn, "turn");
                monster(&content.monsters[known.kind])
                    .being([format!("Last seen here {when} ago, {}.", stance_word(known.stance))])
            }),
    );
    let believed = pos != view.thief.pos && view.beliefs().contains(&pos);
    found.extend(believed.then(|| note("Your shadow", "This is where they think you are.")));
    found.extend(cell.smoke.then(|| note("Smoke", "Blocks sight and light.")));
    found.extend(view.devices.iter().filter(|device| device.at == pos).map(|device| {
        describe_tool(&content.tools[device.tool]).being([match device.works {
            Works::Waits { .. } => format!("Goes off in {}.", count(device.turns, "turn")),
            _ => format!("Works for {} more.", count(device.turns, "turn")),
        }])
    }));
    found
        .extend(view.memory.items.get(&pos).into_iter().flatten().rev().map(|&thing| pickup(content, thing)));
    found.extend(view.gift_at(pos).map(|thing| pickup(content, thing)));
    found.extend(view.memory.lamps.get(&pos).map(|lit| lamp(content, lit)));

    let is_lead = view.goals().any(|status| !status.done && !status.is_rough && status.lead == Some(pos));
    found.extend(
        (view.memory.rumour == Some(pos))
            .then(|| note("A rumour", "Your goal is said to be somewhere near here.")),
    );
    found.push(match view.memory.ground(content, pos) {
        Some(ground) => terrain(ground)
            .being(cell.wedged.then(|| "Wedged.".to_owned()))
            .being(wiring_text(view, pos))
            .being(exposure(view, pos, ground)),
        None if is_lead => note("Your goal", "It was here when you cased the place."),
        None if view.memory.exit == Some(pos) => {
            note("The way out", "You marked it when you cased the place.")
        }
        None => note("Unknown", "You have not seen this."),
    });
    found
}

/// Anything that a map can hold, as it is defined.
pub fn describe_thing(content: &Content, thing: Thing) -> Description {
    match thing {
        Thing::Start => Description::new(&Id::new("start"), &Text::new("Where the thief begins."), []),
        Thing::Terrain(kind) => terrain(&content.terrain[kind]),
        Thing::Light(kind) => light(&content.lights[kind]),
        Thing::Pickup(thing) => pickup(content, thing),
        Thing::Monster(kind) => monster(&content.monsters[kind]),
    }
}

pub fn describe_tool(tool: &ToolDef) -> Description {
    let only = Vec::from_iter(tool.only.iter().map(Id::as_str)).join(", ");
    Description::new(
        &tool.id,
        &tool.about,
        sentences(&tool.effects)
            .chain((!only.is_empty()).then(|| format!("Of monsters, it strikes only: {only}.")))
            .chain([tool.aim.to_string()])
            .chain(tool.needs_dark.then(|| "Its target must be in the dark.".to_owned()))
            .chain(tool.breath.then(|| "Costs breath, and is never used up.".to_owned())),
    )
}

pub fn describe_talent(content: &Content, talent: &TalentDef) -> Description {
    let tool = |id| content.tools.find(id).map(|kind| &content.tools[kind]);
    let tools =
        talent.tools.iter().filter_map(tool).map(|tool| {
            format!("{}: {}", capitalised(tool.id.as_str()), describe_tool(tool).facts.join(" "))
        });
    let knacks = talent.knacks.chunk_by(|one, other| one.after == other.after).map(|knacks| {
        let effects = knacks.iter().filter_map(|knack| tool(&knack.tool)).flat_map(|tool| &tool.effects);
        let does = effects.map(|effect| effect.to_string().to_lowercase().replace(" at the target", ""));
        format!("{}, it {}", knacks[0].after, Vec::from_iter(does).join(" It also "))
    });
    Description::new(&talent.id, &talent.about, sentences(&talent.perks).chain(tools).chain(knacks))
}

fn sentences(parts: &[impl ToString]) -> impl Iterator<Item = String> {
    parts.iter().map(ToString::to_string)
}

fn monster(def: &MonsterDef) -> Description {
    let deafness = (def.keenness().is_none() && !def.senses.is_empty()).then(|| "Deaf.".to_owned());
    Description::new(
        &def.id,
        &def.about,
        sentences(&def.senses).chain(deafness).chain(sentences(&def.habits)).chain([def.gait.to_string()]),
    )
}

fn monster_in_view(view: &PlayerView, seen: &SeenMonster) -> Description {
    let kind: Kind<MonsterDef> = seen.demeanour.kind;
    let words = capitalised(&demeanour_words(seen.demeanour));
    let mut state =
        vec![if seen.is_standing() { format!("{words}, facing {}.", seen.pose.facing) } else { words + "." }];
    state.extend(match Dir::toward(seen.pose.pos, seen.next.pos) {
        Some(dir) => Some(format!("Will step {dir}.")),
        None => (seen.next.facing != seen.pose.facing).then(|| format!("Will turn {}.", seen.next.facing)),
    });
    state.extend(match seen.basis {
        Basis::Seen => None,
        _ if view.thief.has(&view.content, Perk::SeesAll) => None,
        Basis::Predicted => Some("Out of view: here by its schedule.".to_owned()),
        Basis::Remembered => Some("Out of view: only a guess.".to_owned()),
    });
    state.extend(match view.next_change(seen) {
        Some((turns, Change::Pauses)) => Some(format!("Pauses in {}.", count(turns, "turn"))),
        Some((turns, Change::SetsOff(dir))) => Some(format!("Sets off {dir} in {}.", count(turns, "turn"))),
        Some((turns, Change::Turns(dir))) => Some(format!("Turns {dir} in {}.", count(turns, "turn"))),
        None if view.knows_schedule(seen.tag)
            || seen.demeanour.stance != Stance::Calm
            || seen.demeanour.ward.is_some() =>
        {
            None
        }
        None => Some("Watch its whole round to learn its schedule.".to_owned()),
    });
    let belt: Vec<_> = seen.holds.iter().map(|&held| view.content.pickup_id(held).as_str()).collect();
    state.extend((!belt.is_empty()).then(|| format!("On its belt: {}.", belt.join(", "))));
    state.extend(
        seen.belief
            .map(|at| format!("Its mind is on a spot {} of you.", bearing(view.thief.pos, at)))
            .filter(|_| seen.belief != Some(view.thief.pos)),
    );
    monster(&view.content.monsters[kind]).being(state)
}

fn pickup(content: &Content, thing: Pickup) -> Description {
    let item = match thing {
        Pickup::Tool(tool) => return describe_tool(&content.tools[tool]),
        Pickup::Item(item) => &content.items[item],
    };
    let facts = [
        (item.worth.get() > 0).then(|| format!("Worth {} gold.", item.worth)),
        item.guarded.then(|| "Cannot be lifted while it is watched, or you are hunted.".to_owned()),
        item.missed.then(|| "Guards notice when it is gone.".to_owned()),
        item.glows.as_ref().map(|_| "Whoever carries it glows, and cannot hide.".to_owned()),
    ];
    let granted = item
        .grants
        .iter()
        .filter_map(|id| content.talents.find(id))
        .flat_map(|talent| describe_talent(content, &content.talents[talent]).facts);
    Description::new(
        &item.id,
        &item.about,
        granted.chain(sentences(&item.perks)).chain(facts.into_iter().flatten()),
    )
}

fn light(def: &LightDef) -> Description {
    let spread = def.angle.map_or("around".to_owned(), |angle| format!("ahead, in a beam of {angle}°"));
    let facts = [format!("Lights {} {spread}.", count(def.radius.get(), "cell")), def.flame.to_string()];
    Description::new(&def.id, &def.about, facts)
}

fn lamp(content: &Content, lamp: &Lamp) -> Description {
    light(&content.lights[lamp.kind]).being((lamp.flaming == Flaming::Dead).then(|| "Out.".to_owned()))
}

fn terrain(def: &TerrainDef) -> Description {
    // A door is solid, but what matters is that it opens.
    let passage = (def.passage != Passage::Open && !def.can_change()).then(|| def.passage.to_string());
    Description::new(&def.id, &def.about, passage.into_iter().chain(sentences(&def.traits)))
}

/// How it would be to stand there.
fn exposure(view: &PlayerView, pos: Pos, ground: &TerrainDef) -> Option<String> {
    let cell = view.cell(pos);
    let was_lit = view.memory.at(pos)?.lit;
    let light = match (cell.in_view, cell.lit) {
        (true, true) => "Lit",
        (true, false) => "Dark",
        (false, _) if was_lit => "Remembered as lit",
        (false, _) => "Remembered",
    };
    // One who sees all is left with nothing to guess.
    let sees_all = view.thief.has(&view.content, Perk::SeesAll);
    let danger = match if sees_all { cell.danger.max(cell.feared) } else { cell.danger } {
        Danger::Unwatched | Danger::Overlooked if cell.feared == Danger::Caught => {
            "; you would be caught here by somebody expected out of view"
        }
        Danger::Unwatched | Danger::Overlooked if cell.feared == Danger::Glimpsed => {
            "; you would be glimpsed here by somebody expected out of view"
        }
        Danger::Unwatched => "",
        Danger::Overlooked => "; in a cone next turn, but you would not be noticed",
        Danger::Glimpsed => "; you would be glimpsed here next turn",
        Danger::Caught => "; you would be caught here next turn",
    };
    ground.holds_thief().then(|| format!("{light}{danger}."))
}
