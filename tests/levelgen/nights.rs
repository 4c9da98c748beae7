//! Every night differs.

use std::collections::BTreeSet;
use std::fmt;

use duskwalk::content::{Blueprint, Content, Difficulty, Seed};
use duskwalk::game::fair_floor;
use duskwalk::levelgen::{Itinerary, Leg, draft};

/// A floor that a landing offers, and the way there.
pub struct Offer<'a> {
    pub night: Itinerary<'a>,
    pub route: Vec<Leg>,
    choices: Vec<usize>,
}

impl Offer<'_> {
    pub fn blueprint(&self, difficulty: Difficulty) -> Blueprint {
        self.night.blueprint(&self.route, &[], |order| {
            fair_floor(&Content::shipped(), &order, difficulty).blueprint
        })
    }

    /// The floor with no search for a fair draft, which is far quicker.
    pub fn first_draft(&self) -> Blueprint {
        self.night.blueprint(&self.route, &[], |order| {
            draft(self.night.content, &order, Difficulty::Normal).blueprint
        })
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
        offers.extend(ways.iter().enumerate().filter(|(_, leg)| leg.floor.is_some()).map(|(way, leg)| {
            Offer {
                night,
                route: [&route[..], std::slice::from_ref(leg)].concat(),
                choices: [&choices[..], &[way]].concat(),
            }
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
    assert!(different >= 80 && shared < 4.0 && places >= 10 && twists >= 10);
}

#[test]
fn a_night_has_most_defences_and_none_more_than_four_times() {
    let content = Content::shipped();
    let defences: Vec<_> = content
        .rooms
        .iter()
        .map(|(_, room)| room)
        .filter(|it| it.is_defence() && it.weak_points.len() == 1)
        .collect();
    assert!(defences.len() >= 10);
    for seed in 1..=100 {
        let night = night(&content, seed);
        let rooms = night.rooms_along(&night.follow(&[], 8));
        let times: Vec<_> =
            defences.iter().map(|it| rooms.iter().filter(|&id| *id == it.id).count()).collect();
        assert!(
            times.iter().filter(|&&times| times > 0).count() >= 8 && times.iter().all(|&times| times <= 4),
            "{seed}: {rooms:?}"
        );
    }
}
