//! What must hold of every floor, whatever the seed.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use duskwalk::check::review;
use duskwalk::content::{Blueprint, Content, Difficulty, Seed, Source, map_text};
use duskwalk::game::{Action, Game, Vision};
use duskwalk::levelgen::generate;
use rayon::prelude::*;

use crate::ways::{bottleneck, goal};

/// The thief can stand at the start for this long and not be glimpsed.
const SAFE_TURNS: i32 = 20;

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
    let mut game = Game::on_map(content, floor, difficulty, Vision::default()).unwrap();
    (1..=SAFE_TURNS).try_for_each(|turn| {
        game.act(Action::Wait).unwrap();
        let tally = game.world().tally;
        ensure(tally.glimpses + tally.alarms == 0, || {
            format!("the thief is noticed at the start on turn {turn}")
        })
    })
}

fn is_stocked(
    floor: &Blueprint,
    content: &Content,
    number: u8,
    difficulty: Difficulty,
) -> Result<(), String> {
    let def = &content.floors[usize::from(number) - 1];
    let wanted = (def.monsters.get() * content.rules.at(difficulty).monsters_percent.get() + 50) / 100;
    let posted = floor.monsters.len();
    ensure(posted == wanted as usize, || format!("it has {posted} monsters of {wanted}"))?;
    let gold: i32 = floor.items.iter().map(|&(_, pickup)| content.worth(pickup)).sum();
    ensure(gold * 10 >= def.gold.get() * 9, || format!("it has only {gold} gold"))?;
    ensure(floor.monsters.iter().any(|monster| monster.patrol.len() > 1), || "nobody patrols".to_owned())
}

fn has_two_ways(floor: &Blueprint, content: &Content) -> Result<(), String> {
    let goal = goal(floor, content).ok_or("it has no goal")?;
    // A goal on a belt can be taken at any stop of its carrier's round.
    let stops =
        floor.monsters.iter().filter(|monster| monster.at == goal).flat_map(|monster| &monster.patrol);
    let narrows_to = |&place| bottleneck(floor, content, floor.start.unwrap(), place);
    let narrows = narrows_to(&goal).filter(|_| stops.map(narrows_to).all(|narrows| narrows.is_some()));
    narrows.map_or(Ok(()), |at| Err(format!("every way to the goal at {goal} goes by {at}")))
}

fn sweep(seeds: RangeInclusive<u64>, difficulty: Difficulty) {
    let content = Content::shipped();
    let floors: Vec<_> =
        seeds.flat_map(|seed| (1..=content.floors.len() as u8).map(move |number| (seed, number))).collect();
    let faults_of = |&(seed, number): &(u64, u8)| {
        let floor = generate(&content, Seed(seed), number, difficulty);
        let verdicts = [
            passes_check(&floor, &content),
            starts_safely(&floor, &content, difficulty),
            is_stocked(&floor, &content, number, difficulty),
            has_two_ways(&floor, &content),
        ];
        let named = move |fault| format!("--seed {seed} --floor {number} --difficulty {difficulty}: {fault}");
        verdicts.into_iter().filter_map(Result::err).map(named)
    };
    let faults: Vec<_> = floors.par_iter().flat_map_iter(faults_of).collect();
    assert!(faults.is_empty(), "{} faults in {} floors:\n{}", faults.len(), floors.len(), faults.join("\n"));
}

#[test]
fn every_floor_of_a_few_seeds_is_sound() {
    sweep(1..=12, Difficulty::Normal);
    sweep(0..=1, Difficulty::Easy);
    sweep(u64::MAX - 1..=u64::MAX, Difficulty::Hard);
}

#[test]
#[ignore = "a long sweep"]
fn every_floor_of_a_thousand_seeds_is_sound() {
    sweep(1..=1000, Difficulty::Normal);
    sweep(1001..=1100, Difficulty::Hard);
}

#[test]
fn a_run_meets_every_kind_of_monster() {
    let content = Content::shipped();
    let floors = (1..=8).map(|number| generate(&content, Seed(1), number, Difficulty::Normal));
    let met: BTreeSet<_> =
        floors.flat_map(|floor| floor.monsters).map(|monster| monster.kind.index()).collect();
    let missing = content.monsters.iter().filter(|(kind, _)| !met.contains(&kind.index()));
    assert_eq!(missing.map(|(_, def)| def.id.as_str()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn difficulty_never_changes_the_ground() {
    let content = Content::shipped();
    for (seed, floor) in (1..=3).flat_map(|seed| (1..=8).map(move |floor| (Seed(seed), floor))) {
        let [easy, normal, hard] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
            .map(|difficulty| generate(&content, seed, floor, difficulty))
            .map(|floor| (floor.terrain, floor.lights, floor.start));
        assert!(easy == normal && hard == normal, "seed {seed}, floor {floor}");
    }
}
