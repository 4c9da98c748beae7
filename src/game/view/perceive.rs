//! Looking and listening: the one place where the world reaches the view.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Basis, Memory, OwnDoing, PlayerView, Recalled, SeenMonster, Sighting, Tag};
use crate::content::{Content, Goal, Perk, TerrainTrait};
use crate::fov::Field;
use crate::game::light::Holder;
use crate::game::sight::Sight;
use crate::game::step::Outcome;
use crate::game::turn::Discovery;
use crate::game::world::{Evidence, Monster, MonsterId, World};
use crate::game::{Event, Flaming, Lamp, Stance, Stealth, bell};
use crate::grid::{Area, Pos, Window};

/// What the thief knows of a floor before setting foot on it.
pub fn case_the_floor(world: &World, rumour: Option<Pos>) -> Memory {
    let (content, terrain) = (world.content(), world.stage.terrain());
    let knows_layout = world.thief.has(content, Perk::KnowsLayout);
    let rumour = rumour.filter(|_| !knows_layout);
    let is_about =
        |at: &Pos| world.crowd.standing_at(*at).is_some_and(|id| !world.crowd[id].beat.patrol.is_empty());
    let lead = |goal| world.whereabouts(goal).filter(|at| rumour.is_none() || is_about(at));
    let mut memory = Memory { rumour, ..Memory::blank(terrain.size()) };
    memory.leads = world.briefing.goals().map(lead).collect();
    memory.exit = world.nearest_terrain(|def| def.is_main_exit());
    if knows_layout {
        for (pos, &terrain) in terrain.iter() {
            let on_the_plans = pos.neighbours().any(|near| world.stage.resistance(near).is_some());
            memory.cells[pos] = on_the_plans.then_some(Recalled { terrain, lit: false, seen: false });
        }
    }
    memory
}

impl PlayerView {
    /// Brings the view up to date. The world is changed only to tag the monsters seen for the first time.
    pub(in crate::game) fn perceive(&mut self, world: &mut World, sight: &Sight) {
        self.sense(world, sight);
        self.foresee_danger();
    }

    /// The same after a turn, in which those out of view have moved too.
    pub(in crate::game) fn follow_turn(&mut self, world: &mut World, sight: &Sight, outcome: &Outcome) {
        let known = outcome.firings.iter().filter(|firing| self.memory.wiring.contains(&firing.trigger));
        let noises = outcome.known_noises.iter().chain(known.flat_map(|firing| &firing.far_noises));
        let before = self.advance_images(noises.copied().collect(), &outcome.doused);
        if outcome.events.contains(&Event::Bell) {
            for at in Vec::from_iter(self.memory.lamps.keys().copied()) {
                self.remember_flame(at, Flaming::Burning);
            }
        }
        self.sense(world, sight);
        self.track(&before);
        self.foresee_danger();
    }

    /// He knows what is left where he took a load from, even if the load now hides the place.
    pub(in crate::game) fn feel(&mut self, world: &World, at: Pos) {
        self.learn_ground(at, world.stage.terrain()[at]);
        refresh(&mut self.memory.evidence, &world.evidence, Area::around(at, 0), |_| true, |_| true);
    }

    /// The view that he would have of an imagined floor. Nothing there is hidden from the one who imagines it.
    pub fn picture_of(&self, imagined: &World) -> Self {
        let (mut view, mut world) = (self.clone(), imagined.clone());
        for pos in world.stage.differences(&self.stage) {
            let terrain = world.stage.terrain()[pos];
            view.learn_ground(pos, terrain);
            view.memory.exit =
                view.memory.exit.or(self.content.terrain[terrain].is_main_exit().then_some(pos));
        }
        for (&at, lamp) in world.stage.lamps() {
            view.remember_flame(at, lamp.flaming);
        }
        view.memory.lamps.clone_from(world.stage.lamps());
        view.memory.items.clone_from(&world.items);
        view.memory.evidence.clone_from(&world.evidence);
        let sight = Sight::of_thief(&world);
        view.sense_with(&mut world, &sight, Self::imagine_monsters);
        view.wiring.state = world.script;
        view.foresee_danger();
        view
    }

    fn sense(&mut self, world: &mut World, sight: &Sight) {
        self.sense_with(world, sight, Self::see_monsters);
        self.trace_wiring(world);
    }

    fn sense_with(
        &mut self,
        world: &mut World,
        sight: &Sight,
        show: fn(&mut Self, &mut World) -> BTreeSet<MonsterId>,
    ) {
        self.vision = world.vision;
        self.tally = world.tally;
        self.bell = bell::countdown(world);
        self.clock = world.clock();
        self.thief.clone_from(&world.thief);

        let seen = self.see_ground(world, sight);
        self.recall_own_doing(world);
        let shown = show(self, world);
        self.see_light(world, &seen, &shown);
        self.listen(world, &shown);
        self.follow_goals(world, &seen);
        self.memory.advised.extend(self.hint().map(|hint| hint.at));
        self.devices = world.devices.iter().filter(|device| self.in_view(device.at)).copied().collect();
        if world.crowd.all().iter().any(|monster| monster.contact && monster.stance() == Stance::Hunting) {
            self.memory.last_hunted = Some((world.thief.pos, world.turn()));
        }
    }

    fn recall_own_doing(&mut self, world: &World) {
        let on_known_ground = |timers: &BTreeMap<Pos, i32>| {
            timers
                .iter()
                .filter(|&(&pos, _)| self.memory.at(pos).is_some())
                .map(|(&pos, &turns)| (pos, turns))
                .collect()
        };
        self.own = OwnDoing {
            smoke: on_known_ground(world.stage.smoke()),
            wedges: on_known_ground(world.stage.wedges()),
            devices: world.devices.clone(),
            trail: world.trail.clone(),
            washed: world.washed,
        };
        self.stage.set_under(world.stage.under().clone());
        // He sees only the near side of a cloud, but knows how far it reaches.
        for &pos in self.own.smoke.keys() {
            if !self.opacity.is_opaque(pos) {
                self.opacity.set(pos, true);
                self.fleeting.push(pos);
            }
        }
    }

    fn follow_goals(&mut self, world: &World, seen: &[Pos]) {
        for goal in world.briefing.objective.iter().skip(self.briefing.objective.len()) {
            let place = self.briefing.objective.len().min(self.memory.leads.len());
            self.memory.leads.insert(place, world.whereabouts(goal));
            Arc::make_mut(&mut self.briefing).objective.push(goal.clone());
            self.imagined_briefing = Arc::new(self.briefing.as_imagined());
            self.wiring.is_stale = true;
        }
        self.alert = world.script.alert();
        self.counts = world
            .briefing
            .goals()
            .map(
                |goal| if let Goal::Count { counter, .. } = goal { world.script.counter(counter) } else { 0 },
            )
            .collect();
        self.memory.rumour.take_if(|at| at.steps_to(world.thief.pos) <= 1);
        for (index, goal) in world.briefing.goals().enumerate().take(self.memory.leads.len()) {
            let is_shown = |&at: &Pos| self.in_view(at) || self.standing_at(at).is_some();
            if matches!(goal, Goal::Reach(_) | Goal::Escort(_) | Goal::Count { .. })
                && let Some(at) = world.whereabouts(goal).filter(is_shown)
            {
                self.wiring.is_stale |= self.memory.leads[index].replace(at).is_none();
            }
        }
        // A trigger may make an exit, or take one away.
        let is_exit =
            |&at: &Pos| self.memory.ground(&self.content, at).is_none_or(|ground| ground.is_main_exit());
        let has_news = self.wiring.is_stale || self.memory.exit.is_some();
        let remembered = || {
            let known = self.memory.size().positions().filter(|&at| self.memory.at(at).is_some());
            has_news.then(|| known.filter(is_exit).min_by_key(|at| at.distance_squared(world.thief.pos)))?
        };
        self.memory.exit = self
            .memory
            .exit
            .filter(is_exit)
            .or_else(|| seen.iter().copied().find(is_exit))
            .or_else(remembered);
    }

    /// Gives the cells in view, each once.
    fn see_ground(&mut self, world: &World, sight: &Sight) -> Vec<Pos> {
        let content = world.content();
        while let Some(pos) = self.fleeting.pop() {
            self.recall_opacity(pos);
        }
        self.cells = Window::new(sight.area);
        let mut seen = Vec::new();

        for pos in sight.cells() {
            let Some(terrain) = world.stage.kind_at(pos) else { continue };
            let Some(cell) = self.cells.get_mut(pos).filter(|cell| !cell.in_view) else { continue };
            cell.in_view = true;
            seen.push(pos);
            if self.memory.cells[pos]
                .replace(Recalled { terrain, lit: false, seen: true })
                .is_none_or(|old| old.terrain != terrain)
            {
                self.stage.set_terrain(pos, terrain);
                self.wiring.is_stale |= content.terrain[terrain].has(&TerrainTrait::Wired)
                    || world.briefing.handles.iter().any(|area| area.contains(pos));
            }
            // A trigger may have taken away what he remembers as a wall.
            self.opacity.set(pos, world.stage.opacity().is_opaque(pos));
            if world.stage.opacity().is_opaque(pos) {
                cell.smoke = world.stage.smoke().contains_key(&pos);
                cell.wedged = world.stage.wedges().contains_key(&pos);
                let def = &content.terrain[terrain];
                self.fleeting
                    .extend((!def.is_opaque() || def.can_change() || self.shifting[pos]).then_some(pos));
            }
        }

        // A flame that he sees change also changes the light that he remembers round it.
        for (at, lamp) in sight.area.select(world.stage.lamps()) {
            if self.in_view(at) {
                self.remember_flame(at, lamp.flaming);
            }
        }
        let cells = &self.cells;
        let in_view = |pos: Pos| cells.get(pos).is_some_and(|cell| cell.in_view);
        let sees_all = world.thief.has(content, Perk::SeesAll);
        let is_shown = |lamp: &Lamp| sees_all || content.lights[lamp.kind].blocks_the_way();
        refresh(&mut self.memory.lamps, world.stage.lamps(), sight.area, in_view, is_shown);
        refresh(&mut self.memory.items, &world.items, sight.area, in_view, |_| true);
        refresh(&mut self.memory.evidence, &world.evidence, sight.area, in_view, |_| true);
        self.stage.set_lamps(&self.memory.lamps);
        let is_grave =
            |found: &Evidence| !matches!(found, Evidence::OpenDoor | Evidence::DeadLight | Evidence::Moved);
        self.memory.left_traces |= self.memory.evidence.values().any(is_grave);
        seen
    }

    /// Gives the ids of those shown.
    fn see_monsters(&mut self, world: &mut World) -> BTreeSet<MonsterId> {
        let is_fair = world.vision.stealth == Stealth::Symmetric;
        let visible = |monster: &Monster| {
            self.in_view(monster.pose.pos) || monster.marked || (monster.contact && is_fair)
        };
        let shown = world.crowd.iter().filter(|(_, monster)| visible(monster)).map(|(id, _)| id).collect();
        self.show(world, shown, |view, monster| (view.get_to_know(monster), Basis::Seen))
    }

    fn imagine_monsters(&mut self, world: &mut World) -> BTreeSet<MonsterId> {
        // Those whom a known trigger brings on are numbered as they come, as they will be in play.
        for monster in world.crowd.all_mut().iter_mut().filter(|monster| monster.tag.is_none()) {
            let tag = self.get_to_know(monster);
            if let Some(image) = &mut self.memory.acquaintances[tag.0].image {
                image.on_schedule = true;
            }
        }
        self.show(world, world.crowd.ids().collect(), |view, monster| {
            let tag = monster.tag.unwrap_or_else(|| view.get_to_know(monster));
            (tag, view.imagined_basis(tag, monster))
        })
    }

    fn show(
        &mut self,
        world: &mut World,
        mut shown: Vec<MonsterId>,
        know: fn(&mut Self, &mut Monster) -> (Tag, Basis),
    ) -> BTreeSet<MonsterId> {
        let here = world.thief.pos;
        shown.sort_by_key(|&id| (here.distance_squared(world.crowd[id].pose.pos), world.crowd[id].pose.pos));
        self.note_rooted(world, &shown);

        let mut spare_fields: Vec<_> = self.monsters.drain(..).map(|monster| monster.gaze).collect();
        for &id in &shown {
            let monster = &mut world.crowd[id];
            let (tag, basis) = know(self, monster);
            let gaze = spare_fields.pop().unwrap_or_default();
            self.monsters.push(SeenMonster { gaze, ..SeenMonster::of(monster, tag, basis, &self.content) });
        }
        self.precedence = world.crowd.all().iter().filter_map(|monster| monster.tag).collect();
        shown.into_iter().collect()
    }

    pub(in crate::game) fn note_discovery(&mut self, world: &World, discovery: &Discovery) {
        let light =
            discovery.light.filter(|source| source.holder == Holder::Thief || self.in_view(source.at));
        self.memory.sighting = Some(Sighting::of(world, &Discovery { light, ..*discovery }));
    }
}

impl Sighting {
    pub(in crate::game) fn of(world: &World, &Discovery { by, notice, exposure, light }: &Discovery) -> Self {
        Self {
            turn: world.turn(),
            by: world.crowd[by].kind,
            from: world.crowd[by].pose,
            at: exposure.pos,
            risk: notice.risk,
            means: notice.means,
            lit: exposure.lit,
            light: light.map(|source| (source.kind, source.at)),
        }
    }
}

impl SeenMonster {
    /// Its gaze is yet to be cast.
    pub(super) fn of(monster: &Monster, tag: Tag, basis: Basis, content: &Content) -> Self {
        Self {
            tag,
            basis,
            pose: monster.pose,
            next: monster.next,
            demeanour: monster.demeanour(),
            holds: monster.holds.clone(),
            light: monster.light(content),
            belief: monster.belief(),
            marked: monster.marked,
            gaze: Field::default(),
        }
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
