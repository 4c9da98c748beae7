//! The generator keeps floors that can be finished unseen in two ways.

use duskwalk::content::{Content, Difficulty};
use duskwalk::game::vetting::{Merit, Walk, best_draft, empty_handed};
use duskwalk::levelgen::{Order, draft};
use rayon::prelude::*;

use crate::nights::night;

/// For each of so many floors after the first: how it was judged, and by how many approaches a search with this
/// budget for each leg finishes it unseen.
fn survey(floors: u64, budget: u64) -> Vec<(Merit, usize)> {
    let content = Content::shipped();
    let judge = |seed| {
        let (night, mut found) = (night(&content, seed), (Merit::Unsafe, 0));
        night.blueprint(&night.follow(&[], 2 + seed as usize % 6), &[], |order| {
            let (number, merit) = best_draft(&content, &order);
            let draft =
                draft(&content, &Order { draft: number, triggers: Vec::new(), ..order }, Difficulty::Normal);
            let world = empty_handed(&content, &draft.blueprint).unwrap();
            let ways = draft.approaches.iter().filter_map(|it| Walk::new(&world, budget).by(&draft, it));
            found = (merit, ways.take(2).count());
            draft.blueprint
        });
        found
    };
    (1..=floors).into_par_iter().map(judge).collect()
}

#[test]
fn most_floors_are_judged_fair_and_those_can_be_finished_unseen() {
    let floors = survey(12, 1000);
    let fair: Vec<_> = floors.iter().filter(|(merit, _)| *merit == Merit::Fair).collect();
    assert!(fair.len() >= 9 && fair.iter().all(|(_, ways)| *ways >= 1), "{floors:?}");
}

#[test]
#[ignore = "a long sweep"]
fn nineteen_in_twenty_of_200_floors_are_finished_unseen_in_two_ways() {
    let floors = survey(200, 5000);
    let with = |ways| floors.iter().filter(|(_, found)| *found == ways).count();
    let fair = floors.iter().filter(|(merit, _)| *merit == Merit::Fair).count();
    println!("{fair} judged fair; {} with two ways, {} with one, {} given up", with(2), with(1), with(0));
    assert!(with(2) >= 190);
}
