//! The stealth check for every cell at once. Guards keep coming back to the same poses, so each cone and each
//! light is kept, under the changes to the ground that lie within its reach.

use super::cell_set::{CellSet, Patch};
use super::check::watcher;
use super::light;
use super::senses::{Figure, Situation, Watcher};
use super::table::{Table, digest};
use super::world::{Monster, Stage, World};
use crate::content::Habit;
use crate::fov::Field;
use crate::grid::{Area, Pos};

/// All is forgotten when there are this many.
const MOST_KEPT: usize = 100_000;

/// Serves the worlds that come of one world.
pub struct Watch {
    first: Stage,
    /// The stage that was last asked about, and a digest of each cell that differs from the first.
    latest: Stage,
    changes: Vec<(Pos, u64)>,
    /// Where he would be noticed in the dark, and in the light.
    cones: Table<u64, [Patch; 2]>,
    lights: Table<u64, Patch>,
    field: Field,
}

impl Watch {
    pub fn new(world: &World) -> Self {
        Self {
            first: world.stage.clone(),
            latest: world.stage.clone(),
            changes: smoke(&world.stage).collect(),
            cones: Table::default(),
            lights: Table::default(),
            field: Field::default(),
        }
    }

    /// The cells on which the thief would be noticed, if he had `moved` there or had stood still. The world is at
    /// the moment of the check.
    pub fn watched(&mut self, world: &World, moved: bool) -> CellSet {
        self.catch_up(&world.stage);
        let (content, size) = (world.content(), world.stage.size());
        let (lit, mut throng) = (self.light(world), CellSet::none(size));
        for monster in world.crowd.all().iter().filter(|monster| monster.is_standing()) {
            if content.monsters[monster.kind].has(&Habit::Throngs) {
                throng.extend(monster.pose.pos.neighbours().chain(monster.moved.then_some(monster.pose.pos)));
            }
        }
        let mut watched = self.in_cones(world, &lit, moved, false);
        if !throng.is_empty() {
            watched = (watched - &throng) | &(self.in_cones(world, &lit, moved, true) & &throng);
        }
        let walkers = world.crowd.all().iter().filter(|it| it.moved && !it.demeanour().is_harmless(content));
        watched.extend(walkers.map(|monster| monster.pose.pos).filter(|&pos| world.stage.holds_thief(pos)));
        watched
    }

    fn catch_up(&mut self, stage: &Stage) {
        if !stage.shares_ground_with(&self.latest) {
            let rebuilt = self.first.terrain().differences(stage.terrain());
            self.changes.clear();
            self.changes
                .extend(rebuilt.map(|at| (at, digest((at, stage.terrain()[at])))).chain(smoke(stage)));
            self.latest = stage.clone();
        }
        if self.cones.len() + self.lights.len() > MOST_KEPT {
            self.cones.clear();
            self.lights.clear();
        }
    }

    fn changes_near(&self, pos: Pos, steps: i32) -> u64 {
        let near = self.changes.iter().filter(|(at, _)| at.steps_to(pos) <= steps);
        near.fold(0, |all, (_, change)| all ^ change)
    }

    pub fn light(&mut self, world: &World) -> CellSet {
        let (content, stage) = (world.content(), &world.stage);
        if world.thief.lightning_in(content, world.turn()) == Some(0) {
            return CellSet::all(stage.size());
        }
        let mut lit = CellSet::of(stage.size(), stage.stray_light());
        for source in light::sources(world, Area { corner: Pos::default(), size: stage.size() }) {
            let key = digest((source, self.changes_near(source.at, source.radius(content) + 1)));
            lit.add_patch(self.lights.entry(key).or_insert_with(|| {
                source.cast(&mut self.field, content, stage.opacity(), world.vision.algorithm);
                Patch::of(stage.size(), self.field.iter())
            }));
        }
        lit
    }

    /// The fewest that stare at any one of these cells, of those whom no wait will turn away.
    pub fn stares(&mut self, world: &World, cells: &[Pos]) -> i32 {
        self.catch_up(&world.stage);
        let (lit, guise) = (self.light(world), Guise::of(world, true, false));
        let mut stares = vec![0; cells.len()];
        let is_fixed =
            |it: &&Monster| it.beat.patrol.len() < 2 && !world.content().monsters[it.kind].relents();
        for monster in world.crowd.all().iter().filter(is_fixed) {
            let Some(cone) = self.cone(world, monster, guise) else { continue };
            for (stares, &at) in stares.iter_mut().zip(cells) {
                *stares += i32::from(cone[usize::from(lit.contains(at))].contains(at));
            }
        }
        stares.into_iter().min().unwrap_or(0)
    }

    fn in_cones(&mut self, world: &World, lit: &CellSet, moved: bool, thronged: bool) -> CellSet {
        let (guise, size) = (Guise::of(world, moved, thronged), world.stage.size());
        let (mut in_dark, mut in_light) = (CellSet::none(size), CellSet::none(size));
        for monster in world.crowd.all() {
            let Some([dark, light]) = self.cone(world, monster, guise) else { continue };
            in_dark.add_patch(dark);
            in_light.add_patch(light);
        }
        (in_dark - lit) | &(in_light & lit)
    }

    fn cone(&mut self, world: &World, monster: &Monster, guise: Guise) -> Option<&[Patch; 2]> {
        let watcher = watcher(world, monster);
        // A wall just beyond a cell can shadow him on it.
        let changes = self.changes_near(monster.pose.pos, watcher.range()? + 1);
        let key = digest((guise.key, monster.pose, monster.demeanour(), changes));
        Some(self.cones.entry(key).or_insert_with(|| {
            watcher.look(&mut self.field, world.stage.opacity(), world.vision.algorithm);
            cone(world, monster, &watcher, &self.field, guise)
        }))
    }
}

/// How the thief would look, on whatever cell.
#[derive(Clone, Copy)]
struct Guise {
    figure: Figure,
    moved: bool,
    thronged: bool,
    key: u64,
}

impl Guise {
    fn of(world: &World, moved: bool, thronged: bool) -> Self {
        let figure = Figure::of(&world.thief, world.content());
        Self { figure, moved, thronged, key: digest((figure, moved, thronged)) }
    }
}

fn smoke(stage: &Stage) -> impl Iterator<Item = (Pos, u64)> {
    stage.smoke().keys().map(|&at| (at, digest(at)))
}

fn cone(
    world: &World,
    monster: &Monster,
    watcher: &Watcher,
    field: &Field,
    Guise { figure, moved, thronged, .. }: Guise,
) -> [Patch; 2] {
    let (stage, dark_range) = (&world.stage, watcher.dark_range(figure));
    let mut cone = [(); 2].map(|()| Patch::of(stage.size(), []));
    for pos in field {
        let Some(ground) = stage.ground(pos).filter(|ground| ground.holds_thief()) else { continue };
        let unlit = figure
            .exposure(&Situation { pos, ground, shone_on: false, moved, thronged }, |at| stage.is_wall(at));
        let in_dark =
            (unlit.lit || monster.pose.pos.is_within(pos, dark_range)) && watcher.sensing(&unlit).is_some();
        let lit = figure
            .exposure(&Situation { pos, ground, shone_on: true, moved, thronged }, |at| stage.is_wall(at));
        let sensed = [in_dark, watcher.sensing(&lit).is_some()];
        if sensed != [false; 2] && watcher.is_fair(stage.opacity(), world.vision.stealth, pos) {
            for (patch, _) in cone.iter_mut().zip(sensed).filter(|&(_, is_sensed)| is_sensed) {
                patch.push(pos);
            }
        }
    }
    cone
}
