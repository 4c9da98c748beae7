//! The generator keeps floors that can be finished unseen in two ways.

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Content, Difficulty, Seed};
use duskwalk::game::search::{Trick, Tricks, Until, Walk, replay};
use duskwalk::game::vetting::{Merit, best_draft, empty_handed, goal_of, sweep_up};
use duskwalk::game::world::World;
use duskwalk::game::{Action, Ending, Game, Vision, generate};
use duskwalk::levelgen::{Approach, Draft, Order, draft};
use rayon::prelude::*;

use crate::nights::night;

/// By the generator's own legs, after each of several waits. Or else, from where those fail or from the start, by any
/// trick that every thief has.
fn is_finished_by(approach: &Approach, draft: &Draft, world: &World, budget: u64) -> bool {
    let mut swept = world.clone();
    sweep_up(&mut swept);
    let after = |waits, mut walk: Walk| {
        (0..waits).all(|_| walk.act(Action::Wait).is_some())
            && walk.by(draft, approach).is_some()
            && replay(world, walk.actions, &Until::Escaped).is_some()
    };
    let walks = || [Walk::prudent(&swept, budget), Walk::prudent(world, budget), Walk::new(world, budget)];
    if (0..=20).any(|waits| walks().into_iter().any(|walk| after(waits, walk))) {
        return true;
    }
    let mut walk = Walk::prudent(world, budget);
    walk.by(draft, approach);
    let lifted = Until::Holding(goal_of(&draft.blueprint).unwrap());
    let others: Vec<_> =
        draft.approaches.iter().map(|it| it.door).filter(|&it| it != approach.door).collect();
    let by_hand = Tricks::Only(vec![Trick::Flame, Trick::Dash, Trick::Haul]);
    [walk, Walk::prudent(world, budget)].into_iter().any(|mut walk| {
        let shunned = if lifted.is_met(&walk.world) { Vec::new() } else { others.clone() };
        walk.go(Until::Escaped, &by_hand, &shunned).is_some()
    })
}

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
            let ways = draft.approaches.iter().filter(|it| is_finished_by(it, &draft, &world, budget));
            found = (merit, ways.take(2).count());
            if found.1 < 2 {
                println!("seed {seed}, {}: {found:?}", draft.blueprint.name);
            }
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
fn each_of_200_floors_is_finished_unseen_in_two_ways() {
    let floors = survey(200, 5000);
    let with = |ways| floors.iter().filter(|(_, found)| *found == ways).count();
    let fair = floors.iter().filter(|(merit, _)| *merit == Merit::Fair).count();
    println!("{fair} judged fair; {} with two ways, {} with one, {} given up", with(2), with(1), with(0));
    assert_eq!(with(2), 200);
}

#[test]
#[ignore = "a long sweep"]
fn the_chancer_finishes_under_a_tenth_of_those_floors_unhunted() {
    let content = Content::shipped();
    let is_cheap = |&seed: &u64| {
        let mut floor = generate(&content, Seed(seed), 2 + (seed % 6) as u8, Difficulty::Normal);
        floor
            .talents
            .extend(["cornered rat", "an eye for rounds"].map(|it| content.talents.named(it).unwrap()));
        let mut game = Game::on_map(&content, &floor, Difficulty::Normal, Vision::default()).unwrap();
        let mut bot = Bot::new(BotKind::Chancer);
        while game.view().run.ending().is_none() && game.view().tally.alarms == 0 {
            game.act(bot.choose(game.view())).unwrap();
        }
        game.view().tally.alarms == 0 && game.view().run.ending() == Some(Ending::Escaped)
    };
    let cheap = (1..=200).into_par_iter().filter(is_cheap).count();
    println!("{cheap} of 200 finished unhunted");
    assert!(cheap < 20);
}
