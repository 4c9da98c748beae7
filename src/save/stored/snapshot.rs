//! The whole state of a game at one moment.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::records::{
    Briefing, Device, Evidence, KnownMonster, Lamp, Monster, Piles, Run, Sighting, Tally, Thief, Vision,
};
use super::rows::{self, Legend};
use super::script::ScriptState;
use super::values::{Aim, Count, Name, Placed};
use super::{Flaw, Setting, Stores, field, soundness};
use crate::content::{Content, Gait, Prose};
use crate::game::world::{self, Crowd, Stage, World};
use crate::game::{Game, Memory, RunKind};
use crate::grid::Pos;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    run: Run,
    briefing: Briefing,
    vision: Vision,
    tally: Tally,
    thief: Thief,
    legend: Legend,
    terrain: Vec<String>,
    lamps: Placed<Lamp>,
    smoke: Placed<Count>,
    wedges: Placed<Count>,
    items: Piles,
    devices: Vec<Device>,
    clues: Placed<Evidence>,
    trail: Vec<Option<Pos>>,
    washed: Count,
    monsters: Vec<Monster>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    under: Placed<Name>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    script: ScriptState,

    // The rest is the thief's memory.
    known: Vec<String>,
    stale: Placed<Name>,
    known_lamps: Placed<Lamp>,
    known_items: Piles,
    #[serde(default, skip_serializing_if = "super::is_default")]
    known_clues: Placed<Evidence>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    left_traces: bool,
    acquaintances: Vec<KnownMonster>,
    sighting: Option<Sighting>,
    last_hunted: Option<(Pos, Count)>,
    leads: Vec<Option<Pos>>,
    exit: Option<Pos>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    rumour: Option<Pos>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    notes: Vec<Prose>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    advised: Vec<Aim>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    wiring: Vec<Count>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    last_told: Option<Count>,
}

impl Snapshot {
    pub fn of(game: &Game) -> Self {
        let World {
            briefing,
            vision,
            stage,
            thief,
            crowd,
            items,
            devices,
            evidence,
            trail,
            washed,
            tally,
            script,
        } = game.world();
        let Memory {
            cells,
            lamps,
            items: known_items,
            evidence: known_clues,
            left_traces,
            acquaintances,
            sighting,
            last_hunted,
            leads,
            exit,
            rumour,
            notes,
            advised,
            wiring,
            last_told,
        } = &game.view().memory;
        let content = &**stage.content();
        let (legend, terrain) = rows::store_terrain(stage.terrain(), content);
        let (known, stale) = rows::store_known(cells, stage.terrain(), content);
        Self {
            run: Stores::store(&game.view().run, content),
            briefing: Stores::store(&**briefing, content),
            vision: Stores::store(vision, content),
            tally: Stores::store(tally, content),
            thief: Stores::store(thief, content),
            legend,
            terrain,
            lamps: Stores::store(stage.lamps(), content),
            smoke: Stores::store(stage.smoke(), content),
            wedges: Stores::store(stage.wedges(), content),
            items: Stores::store(items, content),
            devices: Stores::store(devices, content),
            clues: Stores::store(evidence, content),
            trail: Stores::store(trail, content),
            washed: Stores::store(washed, content),
            monsters: crowd.all().iter().map(|monster| Stores::store(monster, content)).collect(),
            known,
            stale,
            known_lamps: Stores::store(lamps, content),
            known_items: Stores::store(known_items, content),
            known_clues: Stores::store(known_clues, content),
            left_traces: *left_traces,
            acquaintances: Stores::store(acquaintances, content),
            sighting: Stores::store(sighting, content),
            last_hunted: Stores::store(last_hunted, content),
            leads: Stores::store(leads, content),
            exit: Stores::store(exit, content),
            rumour: Stores::store(rumour, content),
            notes: notes.clone(),
            advised: Stores::store(advised, content),
            wiring: Stores::store(wiring, content),
            last_told: Stores::store(last_told, content),
            under: Stores::store(stage.under(), content),
            script: Stores::store(script, content),
        }
    }

    /// The game in this state, unless the rules could not safely go on from it.
    pub fn game(&self, content: &Arc<Content>) -> Result<Game, Flaw> {
        let terrain = rows::restore_terrain(&self.legend, &self.terrain, content)?;
        let setting = Setting { content, size: terrain.size() };
        let memory = Memory {
            cells: rows::restore_known(&self.known, &self.stale, &terrain, setting)?,
            lamps: field("known_lamps", &self.known_lamps, setting)?,
            items: field("known_items", &self.known_items, setting)?,
            evidence: field("known_clues", &self.known_clues, setting)?,
            left_traces: self.left_traces,
            acquaintances: field("acquaintances", &self.acquaintances, setting)?,
            sighting: field("sighting", &self.sighting, setting)?,
            last_hunted: field("last_hunted", &self.last_hunted, setting)?,
            leads: field("leads", &self.leads, setting)?,
            exit: field("exit", &self.exit, setting)?,
            rumour: field("rumour", &self.rumour, setting)?,
            notes: self.notes.clone(),
            advised: field("advised", &self.advised, setting)?,
            wiring: field("wiring", &self.wiring, setting)?,
            last_told: field("last_told", &self.last_told, setting)?,
        };

        let monsters: Vec<world::Monster> = field("monsters", &self.monsters, setting)?;
        let rooted = monsters.iter().filter(|monster| content.monsters[monster.kind].gait == Gait::Rooted);
        let rooted = rooted.map(|monster| monster.pose.pos).collect();
        let mut stage =
            Stage::new(Arc::clone(content), terrain, field("lamps", &self.lamps, setting)?, rooted);
        for (pos, turns) in field::<Placed<i32>>("smoke", &self.smoke, setting)? {
            stage.add_smoke(pos, turns);
        }
        for (pos, turns) in field::<Placed<i32>>("wedges", &self.wedges, setting)? {
            stage.add_wedge(pos, turns);
        }
        stage.set_under(field("under", &self.under, setting)?);
        let world = World {
            script: field("script", &self.script, setting)?,
            briefing: Arc::new(field("briefing", &self.briefing, setting)?),
            vision: field("vision", &self.vision, setting)?,
            stage,
            thief: field("thief", &self.thief, setting)?,
            crowd: Crowd::new(monsters),
            items: field("items", &self.items, setting)?,
            devices: field("devices", &self.devices, setting)?,
            evidence: field("clues", &self.clues, setting)?,
            trail: field("trail", &self.trail, setting)?,
            washed: field("washed", &self.washed, setting)?,
            tally: field("tally", &self.tally, setting)?,
        };

        let mut run: crate::game::Run = field("run", &self.run, setting)?;
        // Version 1 had no routes, and its runs took their floors in order.
        if run.route.is_empty() && run.kind != RunKind::LoneMap {
            run.route = run.itinerary(content).follow(&[], world.briefing.floor.into());
        }
        soundness::check(&world, &run, &memory)?;
        Ok(Game::resume(world, run, memory))
    }
}
