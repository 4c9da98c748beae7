//! What must hold of every floor, whatever the seed.

use std::collections::BTreeSet;
use std::sync::Arc;

use duskwalk::check::review;
use duskwalk::content::script::{When, builtin};
use duskwalk::content::{
    Blueprint, Content, Difficulty, Id, Pickup, Seed, Severity, Source, map_text, playability,
};
use duskwalk::game::generate;
use duskwalk::game::vetting::fair_floor;
use duskwalk::game::{Action, Game, Vision};
use duskwalk::levelgen::{Itinerary, Leg, Order, SAFE_TURNS, draft};
use rayon::prelude::*;

use crate::nights::{night, on_offer};

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// `check` finds whatever is out of reach, be it goal, key, loot or exit, and any patrol that cannot be walked.
fn passes_check(floor: &Blueprint, content: &Arc<Content>) -> Result<(), String> {
    let (read, diagnostics) = review(&Source::new("floor.ron", &map_text(floor, content)), content);
    ensure(diagnostics.is_empty(), || diagnostics.to_string())?;
    ensure(read.as_ref() == Some(floor), || "its file reads back as another floor".to_owned())
}

fn starts_safely(floor: &Blueprint, content: &Arc<Content>, difficulty: Difficulty) -> Result<(), String> {
    let exit = floor.place(&Id::new(builtin::EXIT));
    ensure(exit.is_some_and(|exit| Some(exit.centre()) != floor.start), || {
        "it starts on its exit".to_owned()
    })?;
    let mut game = Game::on_map(content, floor, difficulty, Vision::default()).unwrap();
    (1..=SAFE_TURNS).try_for_each(|turn| {
        game.act(Action::Wait).unwrap();
        let tally = game.world().tally;
        ensure(tally.glimpses + tally.alarms == 0, || {
            format!("the thief is noticed at the start on turn {turn}")
        })
    })
}

fn is_stocked(floor: &Blueprint, night: Itinerary, leg: &Leg, difficulty: Difficulty) -> Result<(), String> {
    let (content, def) = (night.content, &night.content.floors[leg.floor.unwrap()]);
    let (posted, wanted) = (floor.monsters.len(), night.watch(leg, difficulty));
    ensure(posted > wanted, || {
        format!("it has {posted} monsters, and {wanted} should be outside its strongrooms")
    })?;
    let gold: i32 = floor.items.iter().map(|&(_, pickup)| content.worth(pickup)).sum();
    ensure(gold * 10 >= def.gold.get() * 9, || format!("it has only {gold} gold"))?;
    ensure(floor.monsters.iter().any(|monster| monster.patrol.len() > 1), || "nobody patrols".to_owned())
}

/// The goal and each prize that the landing promised.
fn keeps_its_treasure_in_strongrooms(floor: &Blueprint, content: &Content, leg: &Leg) -> Result<(), String> {
    let place = |name| floor.script.places.get(&Id::new(name)).map(|place| place.first());
    let room = place(builtin::GOAL_ROOM).filter(|room| room.size.area() > 1);
    ensure(room.is_some(), || "its goal has no strongroom".to_owned())?;
    leg.prizes.iter().zip([builtin::PRIZE, builtin::SECOND_PRIZE]).try_for_each(|(id, name)| {
        let prize = (place(name).unwrap().corner, content.pickup(id).unwrap());
        ensure(floor.items.contains(&prize), || format!("the {id} is not at the place \"{name}\""))
    })
}

fn can_be_finished_by_every_thief_with_no_tools(floor: &Blueprint, content: &Content) -> Result<(), String> {
    let mut bare = Blueprint { kit: Some(Vec::new()), ..floor.clone() };
    bare.items.retain(|(_, pickup)| matches!(pickup, Pickup::Item(_)));
    content.thieves.iter().try_for_each(|(thief, def)| {
        bare.thief = Some(thief);
        let findings = playability(&bare, content);
        let error = findings.iter().find(|finding| finding.severity == Severity::Error);
        error.map_or(Ok(()), |error| Err(format!("for the {}, {}", def.id, error.message)))
    })
}

fn fits_one_screen_and_has_a_clock(floor: &Blueprint) -> Result<(), String> {
    let size = floor.terrain.size();
    ensure(size.width() <= 40 && size.height() <= 19, || format!("it is {size:?}"))?;
    let foretold = || floor.script.triggers.iter().filter(|trigger| trigger.is_foretold());
    let ticks = foretold().filter(|trigger| matches!(trigger.when, When::Turn(_))).count();
    ensure(ticks >= 3, || format!("its clock has {ticks} ticks"))?;
    ensure(foretold().any(|trigger| matches!(trigger.when, When::Take(_))), || "it has no getaway".to_owned())
}

fn shows_every_mechanism(floor: &Blueprint, content: &Content) -> Result<(), String> {
    floor.script.triggers.iter().try_for_each(|trigger| {
        let When::Use(name) = &trigger.when else { return Ok(()) };
        let at = floor.place(name).unwrap().centre();
        ensure(!content.terrain[floor.terrain[at]].is_ground(), || format!("the {name} is bare ground"))
    })
}

#[test]
fn no_door_is_cut_through_a_mechanism() {
    let content = Content::shipped();
    let night = night(&content, 2);
    let order = |order: Order| {
        let drafts = (0..40)
            .map(|number| draft(&content, &Order { draft: number, ..order.clone() }, Difficulty::Normal));
        let (spoilt, whole): (Vec<_>, Vec<_>) = drafts.partition(|it| it.has_lost_a_handle);
        assert!(whole.iter().all(|it| shows_every_mechanism(&it.blueprint, &content).is_ok()));
        assert!(spoilt.iter().any(|it| shows_every_mechanism(&it.blueprint, &content).is_err()));
        fair_floor(&content, &order, Difficulty::Normal).blueprint
    };
    assert_eq!(shows_every_mechanism(&night.blueprint(&night.follow(&[1], 2), &[], order), &content), Ok(()));
}

fn sweep(seeds: impl IntoIterator<Item = u64>, difficulty: Difficulty) {
    let content = Content::shipped();
    let floors: Vec<_> = seeds.into_iter().flat_map(|seed| on_offer(night(&content, seed))).collect();
    let faults: Vec<_> = floors
        .par_iter()
        .flat_map_iter(|offer| {
            let (floor, leg) = (offer.blueprint(difficulty), offer.route.last().unwrap());
            let verdicts = [
                passes_check(&floor, &content),
                starts_safely(&floor, &content, difficulty),
                is_stocked(&floor, offer.night, leg, difficulty),
                keeps_its_treasure_in_strongrooms(&floor, &content, leg),
                can_be_finished_by_every_thief_with_no_tools(&floor, &content),
                fits_one_screen_and_has_a_clock(&floor),
                shows_every_mechanism(&floor, &content),
            ];
            let named = move |fault| format!("{offer} --difficulty {difficulty} ({}): {fault}", floor.name);
            verdicts.into_iter().filter_map(Result::err).map(named)
        })
        .collect();
    assert!(faults.is_empty(), "{} faults in {} floors:\n{}", faults.len(), floors.len(), faults.join("\n"));
}

#[test]
fn the_faster_clock_of_hard_leaves_the_start_safe() {
    let content = Content::shipped();
    let night = night(&content, 197);
    let route = night.follow(&[0, 1], 6);
    let floor =
        night.blueprint(&route, &[], |order| fair_floor(&content, &order, Difficulty::Hard).blueprint);
    assert_eq!(
        (floor.name.as_str(), starts_safely(&floor, &content, Difficulty::Hard)),
        ("The Leads", Ok(()))
    );
}

#[test]
fn every_floor_of_a_few_seeds_is_sound() {
    sweep([1], Difficulty::Normal);
    sweep([0], Difficulty::Easy);
    sweep([u64::MAX], Difficulty::Hard);
}

#[test]
#[ignore = "a long sweep"]
fn every_floor_of_two_hundred_seeds_is_sound() {
    sweep(1..=180, Difficulty::Normal);
    sweep(181..=200, Difficulty::Hard);
}

#[test]
fn a_few_nights_meet_at_least_20_kinds_of_monster() {
    let content = Content::shipped();
    let floors = (1..=4).flat_map(|seed| on_offer(night(&content, seed)));
    let monsters = floors.flat_map(|offer| offer.first_draft().monsters);
    let senses: BTreeSet<_> =
        monsters.map(|monster| format!("{:?}", content.monsters[monster.kind].senses)).collect();
    assert!(senses.len() >= 20, "{senses:#?}");
}

#[test]
fn difficulty_never_changes_the_ground() {
    let content = Content::shipped();
    for (seed, floor) in [1, 3, 6].map(|floor| (Seed(floor.into()), floor)) {
        let [easy, normal, hard] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
            .map(|difficulty| generate(&content, seed, floor, difficulty))
            .map(|floor| (floor.terrain, floor.lights, floor.start));
        assert!(easy == normal && hard == normal, "seed {seed}, floor {floor}");
    }
}
