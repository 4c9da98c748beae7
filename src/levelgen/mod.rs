//! Seed to floor. The result is the same blueprint that a map file gives; nothing here knows of turns.
//!
//! The vault and its defences are laid out first, the building goes round them, and the defences' weak points are
//! set in its rooms. Each step either cannot fail or has a plainer thing to fall back on, so every draft is sound.
//! Whether one is also fair is for the caller to judge, who can then ask for the next. The ground comes from one
//! random stream and the watch from another, so that difficulty changes the monsters and not the plan.

mod beats;
mod casing;
mod clock;
mod clues;
mod dice;
mod furnish;
mod guards;
mod heist;
mod itinerary;
mod landmarks;
mod lighting;
mod loot;
mod offers;
mod openings;
mod order;
mod patches;
mod places;
mod plan;
mod rect;
mod roles;
mod site;
mod stamp;
mod stretch;
mod trails;
mod vault;
mod ways;
mod weak_points;
mod words;

use dice::Dice;
use heist::Heist;
pub use itinerary::{Itinerary, Leg};
use landmarks::{Landmarks, Target};
use loot::Fixtures;
pub use order::{Order, Wanted};
use plan::Plot;
use site::{Claim, Site};
use stamp::Stamp;
pub use stamp::alone as strongroom_alone;
pub use vault::{Approach, Errand, WeakPoint};
use vault::{BackRoom, Vault};
use words::Subjects;

use crate::content::script::{Place, Script, Trigger, When, builtin};
use crate::content::{
    Blueprint, Content, Difficulty, Fittings, Id, PlacedMonster, Prose, Purpose, Text, Thing,
};
use crate::grid::{Area, Grid, Pos, Size};

/// The thief can stand at the start for this long and not be glimpsed.
pub const SAFE_TURNS: usize = 12;
/// A rumour points this many steps from the vault's door.
const RUMOUR_STEPS: std::ops::Range<i32> = 4..10;

/// One try at a floor.
pub struct Draft {
    pub blueprint: Blueprint,
    pub approaches: Vec<Approach>,
    /// The vault's own, which no approach can do without.
    pub errand: Errand,
    /// The rooms in which a keeper must be passed, but for the vault's.
    pub kept: Vec<Area>,
    /// Every drawn room in it.
    pub rooms: Vec<Id>,
    /// A way was cut through some room's mechanism.
    pub has_lost_a_handle: bool,
}

pub fn draft(content: &Content, order: &Order, difficulty: Difficulty) -> Draft {
    let (def, dice) = (order.floor, &mut order.dice(Purpose::Layout, 0));
    let heist = Heist::draw(content, order);
    let asked = Size::new(def.size.0.get(), def.size.1.get());
    let (vault, size) = heist.as_ref().map(|heist| Vault::lay_out(heist, asked, dice)).unzip();
    let mut site = Site::new(content, def, size.unwrap_or(asked));
    let mut fittings = vault.as_ref().map(|vault| vault.build(&mut site)).unwrap_or_default();

    let prizes = order.treasures(content, dice);
    let built = vault.as_ref().map(Vault::areas).unwrap_or_default();
    let back_room = vault.as_ref().and_then(|vault| vault.back_room);
    let mut plots = plan::divide(&site, &built, back_room.map(BackRoom::area), dice);
    roles::assign(&site, &mut plots, vault.as_ref(), prizes.len(), dice);
    let porches = vault.iter().flat_map(|it| &it.stamps).flat_map(Stamp::porches);
    let porches = Vec::from_iter(porches.chain(back_room.map(BackRoom::porch)));
    fittings.append(furnish::furnish(&mut site, &mut plots, &porches, order, dice));
    let handles = fittings.script.handles().filter_map(|name| fittings.script.places.get(name));
    let handles = handles.flat_map(Place::areas).flat_map(|area| area.positions());
    let handles = Vec::from_iter(handles.map(|at| (at, site.terrain[at])));
    patches::lay(&mut site, patches::When::BeforeTrails, dice);
    openings::join_plots(&mut site, &plots, dice);
    trails::mend(&mut site, &plots, dice);
    let anchor = plots.first().map_or(Pos::new(1, 1), Plot::anchor);
    let porches = vault.as_ref().map(|vault| vault.open(&mut site, anchor, dice)).unwrap_or_default();
    patches::lay(&mut site, patches::When::AfterTrails, dice);

    let mut landmarks = landmarks::place(&mut site, &plots, &prizes);
    if let Some(vault) = &vault {
        vault.wall_in(&mut site, landmarks.exit);
    }
    let mut approaches = vault.as_ref().map(Vault::approaches).unwrap_or_default();
    let place = |vault| weak_points::place(&mut site, &plots, vault, &porches, &mut landmarks, dice);
    let (wiring, errands) = vault.as_ref().map(place).unwrap_or_default();
    fittings.script.append(wiring);
    let mut errands = errands.into_iter();
    let errand = errands.next().unwrap_or_default();
    approaches.iter_mut().zip(errands).for_each(|(approach, errand)| approach.errand = errand);
    landmarks.goals.extend(porches.iter().rev().map(|&at| Target { goal: None, at, carrier: None }));
    let door = landmarks.goals.last().map_or(landmarks.exit, |target| target.at);
    let lit = lighting::light(&mut site, &plots, &landmarks, dice);
    let first = places::first_defence(&approaches, &landmarks);
    let subjects = places::subjects(&site, &landmarks, vault.as_ref(), first);
    fittings.append(clues::place(&mut site, &landmarks, &subjects, order.clues, dice));
    let rumour = vault.as_ref().filter(|_| order.is_rough).and_then(|_| rumour(&site, door, dice));
    let mut monsters = man(&mut site, &plots, &landmarks, &lit, order, difficulty);

    let Fittings { monsters: keepers, mut script } = fittings;
    for keeper in keepers {
        let has_footing = |ground| Thing::Monster(keeper.kind).can_stand_in(ground, content);
        let fits = site.at(keeper.at).is_some_and(has_footing) && site.lights[keeper.at].is_none();
        if fits && keeper.at != landmarks.start && monsters.iter().all(|other| other.at != keeper.at) {
            monsters.push(keeper);
        }
    }
    script.places.append(&mut places::name(&mut site, &plots, &landmarks, vault.as_ref(), door, dice));
    script.places.extend(first.map(|first| (Id::new(builtin::FIRST_DEFENCE), Place::cell(first.door))));
    if let Some(vault) = vault.as_ref().filter(|_| !order.is_rough) {
        script.append(casing::case(content, vault, &plots, &landmarks, &mut monsters));
    }
    let hatch = vault.as_ref().and_then(|vault| offers::hatch(&mut site, vault));
    hatch
        .into_iter()
        .chain(offers::caches(&mut site, landmarks.start, order))
        .for_each(|it| script.append(it));
    set_the_clock(&mut script, content, order, heist.as_ref(), &subjects, difficulty);

    let job = heist.as_ref().map(|heist| heist.job);
    let job_goals = job.iter().flat_map(|job| &job.objective).filter_map(|goal| goal.resolve(content));
    let twist = order.twist.map(|twist| format!("Tonight: {}. {}", twist.id, twist.about));
    let briefing = job.map(|job| format!("{}\n\n{}\n\n{}", def.about, job.about, twist.unwrap_or_default()));
    let has_lost_a_handle = handles.into_iter().any(|(at, drawn)| site.terrain[at] != drawn)
        || plots.iter().any(|plot| weak_points::bars_a_door(&site, plot));
    let blueprint = Blueprint {
        name: def.name.clone(),
        about: job.map_or(def.about.clone(), |job| Text::new(job.about.as_str())),
        briefing: Prose::new(&briefing.unwrap_or_default()),
        start: Some(landmarks.start),
        lights: site.placed_lights().collect(),
        items: site.items.clone(),
        monsters,
        objective: landmarks.goals.iter().filter_map(|target| target.goal.clone()).chain(job_goals).collect(),
        bell: def.bell.map(|turns| turns.get()),
        rumour,
        script,
        perks: def.perks.iter().chain(order.twist.iter().flat_map(|twist| &twist.perks)).copied().collect(),
        ..Blueprint::bare(site.terrain)
    };
    let drawn = plots.iter().filter_map(|plot| plot.room.clone());
    Draft {
        blueprint,
        approaches,
        errand,
        has_lost_a_handle,
        kept: plots.iter().filter(|plot| plot.has_keeper).map(|plot| plot.rect.area()).collect(),
        rooms: heist.iter().flat_map(Heist::rooms).map(|room| room.id.clone()).chain(drawn).collect(),
    }
}

fn rumour(site: &Site, door: Pos, dice: &mut Dice) -> Option<Pos> {
    let around = landmarks::ways_after(site, 0).flood(door);
    let is_near = |&at: &Pos| around.steps(at).is_some_and(|steps| RUMOUR_STEPS.contains(&steps));
    let near: Vec<_> =
        around.cells.iter().copied().filter(is_near).filter(|&at| site.is_vacant(at)).collect();
    dice.one_of(&near).copied()
}

/// Posts the watch and scatters the loot.
fn man(
    site: &mut Site,
    plots: &[Plot],
    landmarks: &Landmarks,
    lit: &Grid<bool>,
    order: &Order,
    difficulty: Difficulty,
) -> Vec<PlacedMonster> {
    let populate = |site: &mut Site, difficulty, fixtures| {
        let extra = order.twist.map_or((&[][..], 0), |twist| (&twist.watch, twist.monsters.get()));
        let (count, dice) =
            (order.usual_monsters(site.content, difficulty), &mut order.dice(Purpose::Placement, 0));
        let monsters = guards::post(site, plots, landmarks, lit, count, extra, dice);
        loot::ground_uncarried(site, landmarks, &monsters);
        loot::scatter(
            site,
            plots,
            landmarks,
            lit,
            &monsters,
            fixtures,
            &mut order.dice(Purpose::Placement, 1),
        );
        monsters
    };
    if difficulty == Difficulty::Normal {
        return populate(site, difficulty, Fixtures::ToBuild);
    }
    // Fixtures keep out of the monsters' way, so the usual watch settles where they stand for every difficulty.
    let mut usual = site.clone();
    populate(&mut usual, Difficulty::Normal, Fixtures::ToBuild);
    for (at, &kind) in usual.terrain.iter() {
        if site.terrain[at] != kind {
            site.build(at, kind, Claim::Drawn);
        }
    }
    populate(site, difficulty, Fixtures::Built)
}

fn set_the_clock(
    script: &mut Script,
    content: &Content,
    order: &Order,
    heist: Option<&Heist>,
    subjects: &Subjects,
    difficulty: Difficulty,
) {
    let (def, dice) = (order.floor, &mut order.dice(Purpose::Job, 1));
    let setting = clock::Setting { content, places: &script.places, subjects };
    let mut triggers = clock::ticks(def, &setting, content.rules.at(difficulty).bell_percent.get(), dice);
    if let Some(heist) = heist {
        let lifted = match heist.target {
            Thing::Pickup(pickup) => When::Take(content.pickup_id(pickup).clone()),
            _ => When::Enter(Id::new(builtin::GOAL_ROOM)),
        };
        triggers.extend(clock::getaway(def, &setting, &lifted, dice));
        triggers.extend_from_slice(&heist.job.triggers);
    }
    let written =
        def.triggers.iter().chain(order.twist.iter().flat_map(|it| &it.triggers)).chain(&order.triggers);
    let can_come =
        |it: &&Trigger| !matches!(&it.when, When::EscapeBy(way) if !script.places.contains_key(way));
    triggers.extend(
        written.filter(can_come).filter_map(|it| subjects.fill(subjects.until_taken(it.clone(), content))),
    );
    script.triggers.append(&mut triggers);
}
