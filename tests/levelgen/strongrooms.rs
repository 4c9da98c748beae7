//! Every strongroom is a puzzle with more than one answer, proved by playing it.

use std::sync::Arc;

use duskwalk::check::stealth::prove;
use duskwalk::content::{Blueprint, Content, Data, Id, Pickup, RoomDef, Severity, playability};
use duskwalk::game::search::{Query, Trick, Tricks, Verdict};
use duskwalk::levelgen::strongroom_alone;
use rayon::prelude::*;

const PLAIN_LIMIT: u64 = 6000;
const TRICKS_LIMIT: u64 = 30_000;

fn strongrooms(content: &Content) -> impl Iterator<Item = &RoomDef> {
    content.rooms.iter().map(|(_, room)| room).filter(|room| room.is_strongroom())
}

fn variants(content: &Content, room: &RoomDef) -> Vec<Blueprint> {
    let count = room.rows.glyphs().iter().filter(|&(_, &glyph)| glyph == 'A').count();
    let [item, ground, exit] = ["jewel", "floor", "stair"].map(Id::new);
    (0..count)
        .map(|variant| strongroom_alone(content, room, variant, &item, &ground, &exit).unwrap())
        .collect()
}

fn verdict(map: &Blueprint, content: &Arc<Content>, tricks: Tricks, limit: u64) -> Verdict {
    prove(map, content, &Query::new(tricks, limit), |_| true).unwrap().verdict
}

/// The tricks of an unseen way, in order. Not every thief can knock a guard out, so none here does.
fn way(map: &Blueprint, content: &Arc<Content>, withheld: Option<Trick>) -> Result<Vec<Trick>, String> {
    let tricks = Tricks::AllBut(withheld.into_iter().chain([Trick::KnockOut]).collect());
    match verdict(map, content, tricks, TRICKS_LIMIT) {
        Verdict::Found(way) => Ok(way.tricks.into_iter().map(|(_, trick)| trick).collect()),
        verdict => Err(format!("{}: {verdict:?}, withholding {withheld:?}", map.name)),
    }
}

/// Gives whether moving and waiting may do it, which is so unless they are proved not to, or why it is no fair
/// puzzle.
fn judge(map: &Blueprint, content: &Arc<Content>) -> Result<bool, String> {
    let by_walking = verdict(map, content, Tricks::NONE, PLAIN_LIMIT);
    match by_walking {
        Verdict::Found(_) => {
            println!("{}: by timing", map.name);
            return Ok(true);
        }
        Verdict::GaveUp => println!("{}: not proved to need a trick", map.name),
        Verdict::Impossible => {}
    }
    let first = way(map, content, None)?;
    let second = way(map, content, first.first().copied())?;
    let name = |trick: &Trick| {
        if let Trick::Tool(tool) = trick { content.tools[*tool].id.to_string() } else { format!("{trick:?}") }
    };
    println!(
        "{}: {:?}, or {:?}",
        map.name,
        Vec::from_iter(first.iter().map(name)),
        Vec::from_iter(second.iter().map(name))
    );
    Ok(by_walking != Verdict::Impossible)
}

#[test]
fn each_has_two_unseen_ways_and_most_have_none_by_walking_and_waiting() {
    prove_each(1);
}

#[test]
#[ignore = "a long sweep"]
fn so_it_is_wherever_the_seed_puts_the_treasure() {
    prove_each(usize::MAX);
}

fn prove_each(most_variants: usize) {
    // This lets a room be tried as it is drawn, with no new build.
    let content = Data::new(Some(concat!(env!("CARGO_MANIFEST_DIR"), "/data").as_ref())).content().unwrap();
    let only = std::env::var("STRONGROOMS").unwrap_or_default();
    let rooms: Vec<_> = strongrooms(&content)
        .filter(|room| only.is_empty() || only.split(',').any(|name| name == room.id.as_str()))
        .collect();
    let (mut by_timing, mut faults) = (0, Vec::new());
    let judge_all = |room: &&RoomDef| {
        Vec::from_iter(variants(&content, room).iter().take(most_variants).map(|map| judge(map, &content)))
    };
    for verdicts in rooms.par_iter().map(judge_all).collect::<Vec<_>>() {
        by_timing += usize::from(verdicts.contains(&Ok(true)));
        faults.extend(verdicts.into_iter().filter_map(Result::err));
    }
    println!("{by_timing} of {} may yield to timing alone", rooms.len());
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(!only.is_empty() || (rooms.len() >= 30 && 3 * by_timing <= rooms.len()));
}

#[test]
fn each_can_be_forced_with_an_empty_satchel_and_is_safe_to_look_into() {
    let content = Content::shipped();
    for mut map in strongrooms(&content).flat_map(|room| variants(&content, room)) {
        map.items.retain(|(_, pickup)| matches!(pickup, Pickup::Item(_)));
        // The shrine is tried with a jewel for the lamp, which leaves a warning that its triggers cannot fire.
        let findings = playability(&map, &content);
        assert!(findings.iter().all(|it| it.severity != Severity::Error), "{}: {findings:?}", map.name);
        assert_eq!(duskwalk::check::watched_start(&map, &content), None, "{}", map.name);
    }
}
