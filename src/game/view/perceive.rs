//! Looking and listening: the one place where the world reaches the view.

use std::collections::{BTreeMap, BTreeSet};

use super::{KnownMonster, Memory, PlayerView, Recalled, SeenMonster, Sighting, Tag};
use crate::content::{Gait, Goal, Habit, Occasion, Perk, Pickup, SIGHT_RADIUS, TerrainTrait, part};
use crate::fov::{Field, Radius, symmetric_line};
use crate::game::light::Holder;
use crate::game::mind::Remark;
use crate::game::turn::Discovery;
use crate::game::world::{Monster, MonsterId, World};
use crate::game::{Event, Stance, Stealth, bell};
use crate::grid::{Area, Pos, Window};

/// Voices carry this much further than footsteps.
const VOICE_BONUS: i32 = 3;
/// No more voices than this can be told apart in one turn.
const MOST_VOICES: usize = 3;

/// The cells that an eye takes in, all of them inside `area`.
pub struct Sight {
    pub area: Area,
    pub cells: Vec<Pos>,
}

impl Sight {
    pub fn of_thief(world: &World) -> Self {
        let here = world.thief.pos;
        let (opacity, vision) = (world.stage.opacity(), world.vision);
        let radius = Radius::clamped(SIGHT_RADIUS);
        let mut field = Field::default();
        field.compute(opacity, here, radius, vision.algorithm);
        let mut cells: Vec<_> = field.iter().collect();

        // He can feel what is beside him, and whatever can see him fairly he can see.
        let touched = here.neighbours().filter(|&pos| world.stage.is_beside(here, pos));
        let fair = |monster: &&Monster| {
            let pos = monster.pose.pos;
            vision.stealth == Stealth::Symmetric
                && here.is_within(pos, SIGHT_RADIUS)
                && !field.contains(pos)
                && symmetric_line(opacity, here, pos)
        };
        cells.extend(touched.chain(world.crowd.all().iter().filter(fair).map(|monster| monster.pose.pos)));

        if let Some(vantage) = world.thief.vantage {
            field.compute(opacity, vantage, radius, vision.algorithm);
            cells.extend(field.iter().filter(|&pos| here.is_within(pos, SIGHT_RADIUS)));
        }
        Self { area: Area::around(here, SIGHT_RADIUS), cells }
    }
}

/// What the thief knows of a floor before setting foot on it.
pub fn case_the_floor(world: &World) -> Memory {
    let content = world.content();
    let here = world.thief.pos;
    let terrain = world.stage.terrain();
    let nearest = |places: &mut dyn Iterator<Item = Pos>| places.min_by_key(|pos| pos.distance_squared(here));
    let nearest_terrain = |wanted: fn(&crate::content::TerrainDef) -> bool| {
        let fits: Vec<_> = content.terrain.iter().map(|(_, def)| wanted(def)).collect();
        nearest(&mut terrain.iter().filter(|(_, kind)| fits[kind.index()]).map(|(pos, _)| pos))
    };
    let lead = |goal: &Goal| match *goal {
        Goal::Take(item) => {
            let wanted = Pickup::Item(item);
            let lying = world.items.iter().filter(|(_, pile)| pile.contains(&wanted)).map(|(&at, _)| at);
            let carried = world.crowd.all().iter().filter(|monster| monster.holds.contains(&wanted));
            nearest(&mut lying.chain(carried.map(|monster| monster.pose.pos)))
        }
        Goal::PullLever => nearest_terrain(|def| def.lever().is_some()),
        Goal::Steal(_) => None,
    };

    let mut memory = Memory::blank(terrain.size());
    memory.leads = world.briefing.objective.iter().map(lead).collect();
    memory.exit = nearest_terrain(|def| def.is_exit());
    if world.thief.has(content, Perk::KnowsLayout) {
        for (pos, &terrain) in terrain.iter() {
            let on_the_plans = pos.neighbours().any(|near| world.stage.resistance(near).is_some());
            memory.cells[pos] = on_the_plans.then_some(Recalled { terrain, lit: false });
        }
    }
    memory
}

impl PlayerView {
    /// Brings the view up to date. The world is changed only to tag the monsters seen for the first time.
    pub(in crate::game) fn perceive(&mut self, world: &mut World, sight: &Sight) {
        self.vision = world.vision;
        self.tally = world.tally;
        self.bell = bell::countdown(world);
        self.thief.clone_from(&world.thief);

        let seen = self.see_ground(world, sight);
        let shown = self.see_monsters(world);
        self.see_light(world, &seen, &shown);
        self.hear_footsteps(world, &shown);
        self.devices = world.devices.iter().filter(|device| self.in_view(device.at)).copied().collect();
        if world.crowd.all().iter().any(|monster| monster.contact && monster.stance() == Stance::Hunting) {
            self.memory.last_hunted = Some((world.thief.pos, world.turn()));
        }
        self.foresee_danger();
    }

    /// Gives the cells in view, each once.
    fn see_ground(&mut self, world: &World, sight: &Sight) -> Vec<Pos> {
        let content = world.content();
        for pos in self.fleeting.drain(..) {
            self.opacity.set(pos, false);
        }
        self.cells = Window::new(sight.area);
        let mut seen = Vec::with_capacity(sight.cells.len());
        for &pos in &sight.cells {
            let Some(&terrain) = world.stage.terrain().get(pos) else { continue };
            let Some(cell) = self.cells.get_mut(pos).filter(|cell| !cell.in_view) else { continue };
            cell.in_view = true;
            seen.push(pos);
            self.memory.cells[pos] = Some(Recalled { terrain, lit: false });
            if world.stage.opacity().is_opaque(pos) {
                self.opacity.set(pos, true);
                cell.smoke = world.stage.smoke().contains_key(&pos);
                cell.wedged = world.stage.wedges().contains_key(&pos);
                let def = &content.terrain[terrain];
                self.fleeting.extend((!def.is_opaque() || def.can_change()).then_some(pos));
            }
        }

        let cells = &self.cells;
        let in_view = |pos: Pos| cells.get(pos).is_some_and(|cell| cell.in_view);
        let has_body = |lamp: &crate::game::Lamp| content.lights[lamp.kind].blocks_the_way();
        refresh(&mut self.memory.lamps, world.stage.lamps(), sight.area, in_view, has_body);
        refresh(&mut self.memory.items, &world.items, sight.area, in_view, |_| true);
        seen
    }

    /// Gives the ids of those shown.
    fn see_monsters(&mut self, world: &mut World) -> BTreeSet<MonsterId> {
        let here = world.thief.pos;
        let fairly_noticing =
            |monster: &Monster| monster.contact && world.vision.stealth == Stealth::Symmetric;
        let visible =
            |monster: &Monster| self.in_view(monster.pose.pos) || monster.marked || fairly_noticing(monster);
        let mut shown: Vec<_> =
            world.crowd.iter().filter(|(_, monster)| visible(monster)).map(|(id, _)| id).collect();
        shown.sort_by_key(|&id| (here.distance_squared(world.crowd[id].pose.pos), world.crowd[id].pose.pos));

        let mut spare_fields: Vec<_> = self.monsters.drain(..).map(|monster| monster.gaze).collect();
        for &id in &shown {
            let tag = self.get_to_know(&mut world.crowd[id], world.tally.turns);
            let monster = &world.crowd[id];
            self.monsters.push(SeenMonster {
                tag,
                pose: monster.pose,
                next: monster.next,
                demeanour: monster.demeanour(),
                holds: monster.holds.clone(),
                light: monster.light(&self.content),
                belief: monster.belief(),
                marked: monster.marked,
                gaze: spare_fields.pop().unwrap_or_default(),
            });
        }
        shown.into_iter().collect()
    }

    fn get_to_know(&mut self, monster: &mut Monster, turn: i32) -> Tag {
        let known = &mut self.memory.acquaintances;
        let tag = monster.tag.filter(|tag| tag.0 < known.len()).unwrap_or(Tag(known.len()));
        monster.tag = Some(tag);
        let mut patrol = known.get_mut(tag.0).map(|old| std::mem::take(&mut old.patrol)).unwrap_or_default();
        if monster.stance() == Stance::Calm && monster.next.pos != monster.pose.pos {
            patrol.extend([monster.pose.pos, monster.next.pos]);
        }
        let Monster { kind, pose, .. } = *monster;
        let now =
            KnownMonster { kind, pose, stance: monster.stance(), holds: monster.holds.clone(), turn, patrol };
        match known.get_mut(tag.0) {
            Some(old) => *old = now,
            None => known.push(now),
        }
        tag
    }

    fn hear_footsteps(&mut self, world: &World, shown: &BTreeSet<MonsterId>) {
        let content = world.content();
        let earshot = world.thief.earshot(content);
        let audible = |monster: &Monster| {
            let def = &content.monsters[monster.kind];
            let ground = world.stage.ground(monster.pose.pos)?;
            let din =
                part!(ground.traits, TerrainTrait::Loud(steps) | TerrainTrait::Creaks(steps) => steps.get());
            let quiet =
                def.gait == Gait::Flies || def.has(&Habit::Noiseless) || ground.has(&TerrainTrait::Silent);
            let near = world.thief.pos.is_within(monster.pose.pos, earshot + din.unwrap_or(0).min(earshot));
            (near && !quiet).then_some(monster.pose.pos)
        };
        let unseen = world.crowd.iter().filter(|(id, monster)| monster.moved && !shown.contains(id));
        self.footsteps = unseen.filter_map(|(_, monster)| audible(monster)).collect();
        self.footsteps.sort_unstable();
    }

    /// The nearest of the remarks that reach him.
    pub(in crate::game) fn overhear(&self, world: &World, remarks: &[Remark]) -> Vec<Event> {
        let here = self.thief.pos;
        let heard = remarks.iter().filter_map(|remark| {
            let monster = &world.crowd[remark.by];
            let (def, at) = (&self.content.monsters[monster.kind], monster.pose.pos);
            let shown = self.monsters.iter().any(|seen| Some(seen.tag) == monster.tag);
            let shout = part!(def.habits, Habit::Shouts(steps) => steps.get())
                .filter(|_| remark.occasion == Occasion::Hunt);
            let carries = (self.thief.earshot(&self.content) + VOICE_BONUS).max(shout.unwrap_or(0));
            let lines = def.says.on(remark.occasion);
            let line = lines.get((self.tally.turns + at.x) as usize % lines.len().max(1))?.clone();
            let speaker = shown.then_some(monster.kind);
            (shown || here.is_within(at, carries)).then_some((at, Event::Said { speaker, at, line }))
        });
        let mut heard: Vec<_> = heard.collect();
        heard.sort_by_key(|&(at, _)| (here.distance_squared(at), at));
        heard.into_iter().take(MOST_VOICES).map(|(_, said)| said).collect()
    }

    pub(in crate::game) fn note_discovery(&mut self, world: &World, discovery: &Discovery) {
        let Discovery { by, notice, quarry, light } = *discovery;
        let seen = light.filter(|source| source.holder == Holder::Thief || self.in_view(source.at));
        self.memory.sighting = Some(Sighting {
            turn: world.turn(),
            by: world.crowd[by].kind,
            from: world.crowd[by].pose,
            at: quarry.pos,
            risk: notice.risk,
            means: notice.means,
            lit: quarry.lit,
            light: seen.map(|source| (source.kind, source.at)),
        });
    }
}

/// Makes memory agree with the truth in the cells in view, and nowhere else.
fn refresh<T: Clone>(
    memory: &mut BTreeMap<Pos, T>,
    truth: &BTreeMap<Pos, T>,
    area: Area,
    in_view: impl Fn(Pos) -> bool,
    visible: impl Fn(&T) -> bool,
) {
    let gone: Vec<_> =
        area.select(memory).map(|(pos, _)| pos).filter(|pos| !truth.contains_key(pos)).collect();
    for pos in gone.into_iter().filter(|&pos| in_view(pos)) {
        memory.remove(&pos);
    }
    for (pos, thing) in area.select(truth).filter(|&(pos, thing)| in_view(pos) && visible(thing)) {
        memory.insert(pos, thing.clone());
    }
}
