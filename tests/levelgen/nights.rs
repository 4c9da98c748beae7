//! Every night differs, and its floors need more than walking and waiting.

use std::collections::BTreeSet;
use std::fmt;

use duskwalk::check::stealth::prove;
use duskwalk::content::{Blueprint, Content, Difficulty, Seed};
use duskwalk::game::search::{Query, Tricks, Verdict};
use duskwalk::levelgen::{Itinerary, Leg};
use rayon::prelude::*;

/// A floor that a landing offers, and the way there.
pub struct Offer<'a> {
    pub night: Itinerary<'a>,
    pub route: Vec<Leg>,
    choices: Vec<usize>,
}

impl Offer<'_> {
    pub fn blueprint(&self, difficulty: Difficulty) -> Blueprint {
        self.night.blueprint(&self.route, &[], difficulty)
    }
}

impl fmt::Display for Offer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let choices: Vec<_> = self.choices[1..].iter().map(|choice| (choice + 1).to_string()).collect();
        write!(f, "--seed {} --floor {} --route {}", self.night.seed, self.route.len(), choices.join(","))
    }
}

pub fn night(content: &Content, seed: u64) -> Itinerary<'_> {
    Itinerary { content, campaign: content.campaign(None), seed: Seed(seed) }
}

/// Both sides of every landing, along a route that the seed's own bits choose.
pub fn on_offer(night: Itinerary) -> Vec<Offer> {
    let (mut offers, mut route, mut choices) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        let mut ways = night.ways_on(&route);
        if ways.is_empty() {
            return offers;
        }
        ways.truncate(if route.is_empty() { 1 } else { ways.len() });
        offers.extend(ways.iter().enumerate().map(|(way, leg)| Offer {
            night,
            route: [&route[..], std::slice::from_ref(leg)].concat(),
            choices: [&choices[..], &[way]].concat(),
        }));
        let way = (night.seed.0 >> route.len()) as usize % ways.len();
        choices.push(way);
        route.push(ways.swap_remove(way));
    }
}

#[test]
fn a_hundred_seeds_give_different_nights_that_share_few_places_and_twists() {
    let content = Content::shipped();
    let pairs = |seed| night(&content, seed).follow(&[], 8).into_iter().map(|leg| (leg.floor, leg.twist));
    let nights: Vec<Vec<_>> = (1..=100).map(|seed| pairs(seed).collect()).collect();
    assert!(nights.iter().all(|night| night.len() == 8));
    let different = nights.iter().collect::<BTreeSet<_>>().len();
    let shared: Vec<_> = (0..nights.len())
        .flat_map(|one| (0..one).map(move |other| (one, other)))
        .map(|(one, other)| nights[one].iter().filter(|pair| nights[other].contains(pair)).count())
        .collect();
    let shared = shared.iter().sum::<usize>() as f64 / shared.len() as f64;
    let places = nights.iter().flatten().map(|(floor, _)| floor).collect::<BTreeSet<_>>().len();
    let twists = nights.iter().flatten().flat_map(|(_, twist)| twist).collect::<BTreeSet<_>>().len();
    println!("{different} nights share {shared:.2} of 8 pairs, from {places} places and {twists} twists");
    assert!(different >= 80 && shared < 4.0 && places >= 14 && twists >= 10);
}

#[test]
fn a_night_has_no_strongroom_twice_while_another_would_do() {
    let content = Content::shipped();
    let has_none_twice = |&seed: &u64| {
        let night = night(&content, seed);
        let rooms = night.rooms_along(&night.follow(&[], 8));
        rooms.iter().collect::<BTreeSet<_>>().len() == rooms.len()
    };
    // A night with several prisoners can run out of cells.
    let fresh = (1..=200).filter(has_none_twice).count();
    println!("{fresh} of 200 nights have no strongroom twice");
    assert!(fresh >= 180);

    let night = night(&content, 1);
    let floors = (1..=8).map(|floors| night.blueprint(&night.follow(&[], floors), &[], Difficulty::Normal));
    let told: Vec<_> = floors.flat_map(|floor| floor.hints).map(|hint| hint.text).collect();
    let rooms = night.rooms_along(&night.follow(&[], 8));
    let is_built = |room| told.iter().any(|text| text.as_str().starts_with(&format!("The {room}.")));
    assert!(rooms.len() > 8 && rooms.iter().all(is_built), "{rooms:?}");
}

/// On how many of these floors after the first the search by moving and waiting finds an unseen way.
fn walked_through(floors: usize, limit: u64) -> usize {
    let content = Content::shipped();
    let found = (0..floors).into_par_iter().filter(|&index| {
        let night = night(&content, index as u64 + 1);
        let floor = night.blueprint(&night.follow(&[], 2 + index % 7), &[], Difficulty::Normal);
        let proof = prove(&floor, &content, &Query::new(Tricks::NONE, limit), |_| true).unwrap();
        matches!(proof.verdict, Verdict::Found(_))
    });
    found.count()
}

#[test]
#[ignore = "a long sweep"]
fn walking_and_waiting_finish_at_most_a_third_of_200_floors() {
    let found = walked_through(200, 10_000);
    println!("{found} of 200 floors yield to walking and waiting");
    assert!(3 * found <= 200);
}
