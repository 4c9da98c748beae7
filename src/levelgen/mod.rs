//! Seed to floor. The result is the same blueprint that a map file gives; nothing here knows of turns.
//!
//! A floor is made in one pass, with no retries: each step either cannot fail or has a plainer thing to
//! fall back on. The ground comes from one random stream and what is put on it from another, so that
//! difficulty changes the monsters and not the plan.

mod beats;
mod bypass;
mod clues;
mod dice;
mod furnish;
mod guards;
mod heist;
mod itinerary;
mod landmarks;
mod lighting;
mod loot;
mod openings;
mod patches;
mod plan;
mod rect;
mod site;
mod stretch;
mod trails;
mod ways;
mod wings;

use dice::Dice;
use heist::{Heist, Keeping};
pub use itinerary::{Itinerary, Leg};
use landmarks::{Landmarks, Target};
use loot::Fixtures;
use site::{Claim, Site};
use wings::Wing;
pub use wings::alone as strongroom_alone;

use crate::content::script::{Place, Trigger, builtin};
use crate::content::{
    Blueprint, Content, Difficulty, Fittings, FloorDef, Id, JobDef, Pickup, Prose, Purpose, Seed, Text,
    Thing, TwistDef,
};
use crate::grid::Pos;

/// A rumour points this many steps from the strongroom's door.
const RUMOUR_STEPS: std::ops::Range<i32> = 4..10;

/// What is wanted of one generated floor.
#[derive(Clone)]
pub struct Order<'a> {
    pub seed: Seed,
    /// Its number in the campaign, from 1.
    pub depth: u8,
    pub floor: &'a FloorDef,
    pub twist: Option<&'a TwistDef>,
    pub prizes: Vec<Pickup>,
    /// The strongrooms of the floors before it.
    pub rooms_met: Vec<Id>,
    pub clues: usize,
    pub is_rough: bool,
    pub monsters_percent: i32,
    pub triggers: Vec<Trigger>,
}

impl<'a> Order<'a> {
    /// The floor and nothing more.
    pub fn plain(floor: &'a FloorDef, seed: Seed, depth: u8) -> Self {
        Self {
            seed,
            depth,
            floor,
            twist: None,
            prizes: Vec::new(),
            rooms_met: Vec::new(),
            clues: 0,
            is_rough: false,
            monsters_percent: 100,
            triggers: Vec::new(),
        }
    }

    fn usual_monsters(&self, content: &Content, difficulty: Difficulty) -> i32 {
        (self.floor.monsters.get() * self.monsters_percent / 100
            * content.rules.at(difficulty).monsters_percent.get()
            + 50)
            .min(50_000)
            / 100
    }

    fn monsters(&self, content: &Content, difficulty: Difficulty) -> i32 {
        self.usual_monsters(content, difficulty) + self.twist.map_or(0, |twist| twist.monsters.get())
    }
}

/// The floor of this number in the night, counted from 1, by the first way at each landing. A number out of range
/// gives the nearest floor.
pub fn generate(content: &Content, seed: Seed, floor: u8, difficulty: Difficulty) -> Blueprint {
    let night = Itinerary { content, campaign: content.campaign(None), seed };
    night.blueprint(&night.follow(&[], floor.max(1).into()), &[], difficulty)
}

pub fn build(content: &Content, order: &Order, difficulty: Difficulty) -> Blueprint {
    let &Order { seed, depth, floor: def, .. } = order;
    let mut site = Site::new(content, def);
    let dice = &mut Dice::new(seed.stream(Purpose::Layout, depth, 0));
    let mut plots = plan::divide(def, dice);
    let mut fittings = furnish::furnish(&mut site, &mut plots, dice);
    patches::lay(&mut site, patches::When::BeforeTrails, dice);
    openings::join_plots(&mut site, &plots, dice);
    trails::mend(&mut site, &plots, dice);
    patches::lay(&mut site, patches::When::AfterTrails, dice);
    let mut landmarks = landmarks::place(&mut site, &plots);
    let heist_dice = &mut Dice::new(seed.stream(Purpose::Job, depth, 1));
    let (job, wings) = set_the_job(&mut site, &mut landmarks, order, heist_dice);
    let lit = lighting::light(&mut site, &landmarks, dice);
    bypass::dig(&mut site, &landmarks, dice);
    let clues = clues::place(
        &mut site,
        &landmarks,
        if job.is_some() { &wings } else { &[] },
        order.clues,
        heist_dice,
    );
    let rumour = landmarks.goals.last().filter(|_| order.is_rough && job.is_some()).and_then(|door| {
        let around = landmarks::ways_after(&site, 0).flood(door.at);
        let near: Vec<_> = around
            .cells
            .iter()
            .copied()
            .filter(|&at| {
                site.is_vacant(at) && around.steps(at).is_some_and(|steps| RUMOUR_STEPS.contains(&steps))
            })
            .collect();
        heist_dice.one_of(&near).copied()
    });

    let populate = |site: &mut Site, difficulty, fixtures| {
        let dice = &mut Dice::new(seed.stream(Purpose::Placement, depth, 0));
        let extra = order.twist.map_or((&[][..], 0), |twist| (&twist.watch, twist.monsters.get()));
        let monsters = guards::post(
            site,
            &plots,
            &landmarks,
            &lit,
            order.usual_monsters(content, difficulty),
            extra,
            dice,
        );
        loot::ground_uncarried(site, &landmarks, &monsters);
        let dice = &mut Dice::new(seed.stream(Purpose::Placement, depth, 1));
        loot::scatter(site, &plots, &landmarks, &lit, &monsters, fixtures, dice);
        monsters
    };
    // Fixtures keep out of the monsters' way, so the usual watch settles where they stand for every difficulty.
    let mut monsters = if difficulty == Difficulty::Normal {
        populate(&mut site, difficulty, Fixtures::ToBuild)
    } else {
        let mut usual = site.clone();
        populate(&mut usual, Difficulty::Normal, Fixtures::ToBuild);
        for (at, &kind) in usual.terrain.iter() {
            if site.terrain[at] != kind {
                site.build(at, kind, Claim::Drawn);
            }
        }
        populate(&mut site, difficulty, Fixtures::Built)
    };

    let Fittings { monsters: talkers, script } = clues;
    fittings.script.append(script);
    for monster in fittings.monsters.into_iter().chain(talkers) {
        let fits = site
            .at(monster.at)
            .is_some_and(|ground| Thing::Monster(monster.kind).can_stand_in(ground, content))
            && site.lights[monster.at].is_none();
        if fits && monster.at != landmarks.start && monsters.iter().all(|other| other.at != monster.at) {
            monsters.push(monster);
        }
    }
    let objective = landmarks.goals.iter().filter_map(|target| target.goal.clone());
    let floor = Blueprint {
        name: def.name.clone(),
        about: def.about.clone(),
        start: Some(landmarks.start),
        lights: site.placed_lights().collect(),
        items: site.items.clone(),
        monsters,
        objective: objective
            .chain(job.iter().flat_map(|job| &job.objective).filter_map(|goal| goal.resolve(content)))
            .collect(),
        bell: def.bell.map(|turns| turns.get()),
        rumour,
        script: fittings.script,
        perks: def.perks.iter().chain(order.twist.iter().flat_map(|twist| &twist.perks)).copied().collect(),
        ..Blueprint::bare(site.terrain.clone())
    };
    let (mut blueprint, origin) = wings::build_on(floor, &wings, &site);
    write_the_script(&mut blueprint, content, order, job, &wings, &landmarks, origin);
    blueprint
}

/// The job, if the floor has one, and the strongrooms: the job's first.
fn set_the_job<'a>(
    site: &mut Site<'a>,
    landmarks: &mut Landmarks,
    order: &Order,
    dice: &mut Dice,
) -> (Option<&'a JobDef>, Vec<Wing<'a>>) {
    let Heist { job, prizes } = Heist::draw(site.content, order);
    let (mut wings, mut shunned) = (Vec::new(), vec![landmarks.start, landmarks.exit]);
    let mut add = |(room, target): Keeping<'a>| {
        let wing = wings::attach(site, room, target, &wings, &shunned, dice)?;
        shunned.extend(wing.porches());
        wings.push(wing);
        wing.porches().next()
    };
    let job = job.and_then(|(job, keeping)| Some((job, add(keeping)?)));
    prizes.into_iter().for_each(|keeping| _ = add(keeping));
    landmarks.goals.extend(job.map(|(_, at)| Target { goal: None, at, carrier: None }));
    (job.map(|(job, _)| job), wings)
}

fn write_the_script(
    blueprint: &mut Blueprint,
    content: &Content,
    order: &Order,
    job: Option<&JobDef>,
    wings: &[Wing],
    landmarks: &Landmarks,
    origin: Pos,
) {
    let own = [
        job.map(|job| &job.triggers),
        Some(&order.floor.triggers),
        order.twist.map(|twist| &twist.triggers),
        Some(&order.triggers),
    ];
    blueprint.script.triggers.extend(own.into_iter().flatten().flatten().cloned());
    let (goal, prizes) = wings.split_at(usize::from(job.is_some()));
    if let Some(job) = job {
        let twist =
            order.twist.map(|twist| format!("Tonight: {}. {}", twist.id, twist.about)).unwrap_or_default();
        let prizes: String = prizes
            .iter()
            .map(|wing| {
                format!(
                    "There is talk of the {} too, kept in the {}. ",
                    wing.target.name(content),
                    wing.room.id
                )
            })
            .collect();
        blueprint.briefing = Prose::new(&format!(
            "{}\n\n{} Look for the {}.\n\n{twist}\n\n{prizes}",
            order.floor.about, job.about, goal[0].room.id
        ));
        blueprint.about = Text::new(job.about.as_str());
    }
    if blueprint.script.triggers.is_empty() && job.is_none() {
        return;
    }

    let door = Place::cell(landmarks.goals.last().map_or(landmarks.exit, |target| target.at));
    let of =
        |wing: Option<&Wing>| wing.map_or([door; 2], |wing| [Place::cell(wing.heart()), Place(wing.area())]);
    let ([goal, goal_room], [prize, prize_room]) = (of(goal.first()), of(prizes.first().or(goal.first())));
    let places = [
        (builtin::GOAL, goal),
        (builtin::GOAL_ROOM, goal_room),
        (builtin::GOAL_DOOR, door),
        (builtin::PRIZE, prize),
        (builtin::PRIZE_ROOM, prize_room),
        (builtin::START, Place::cell(landmarks.start)),
        (builtin::EXIT, Place::cell(landmarks.exit)),
    ];
    blueprint
        .script
        .places
        .extend(places.map(|(name, place)| (Id::new(name), place.moved(|at| at + origin))));
}
