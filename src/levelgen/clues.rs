//! Clues: things to find and talk to overhear, whose words are filled in from the floor itself.

use super::dice::Dice;
use super::landmarks::{Landmarks, ways_after};
use super::site::Site;
use super::words::Subjects;
use crate::content::script::{Condition, Trigger, When};
use crate::content::{ClueDef, ClueSource, Fittings, Id, Num, PlacedMonster, Repose};
use crate::grid::{Dir, Pos};

/// Talk is overheard from this many steps away.
const EARSHOT: i32 = 5;
/// Talkers stand this many steps from the start, and finds lie there.
const STEPS_IN: std::ops::Range<i32> = 8..30;

pub fn place(
    site: &mut Site,
    landmarks: &Landmarks,
    subjects: &Subjects,
    count: usize,
    dice: &mut Dice,
) -> Fittings {
    let content = site.content;
    let mut clues: Vec<_> = content
        .clues
        .iter()
        .map(|(_, clue)| clue)
        .filter(|_| count > 0)
        .filter_map(|clue| Some((clue, worded(clue, site, subjects)?)))
        .collect();
    dice.shuffle(&mut clues);
    let walked = ways_after(site, 0).flood(landmarks.start);
    let mut spots: Vec<Pos> = walked
        .cells
        .iter()
        .copied()
        .filter(|&at| walked.steps(at).is_some_and(|steps| STEPS_IN.contains(&steps)))
        .collect();
    dice.shuffle(&mut spots);

    let (mut fittings, mut sources) = (Fittings::default(), Vec::new());
    for (clue, trigger) in clues {
        if sources.len() == count || sources.contains(&&clue.source) {
            continue;
        }
        let when = match &clue.source {
            ClueSource::Found(item) => {
                content.pickup(item).zip(spots.iter().find(|&&at| site.is_vacant(at))).map(|(pickup, &at)| {
                    site.put(at, pickup);
                    When::Take(item.clone())
                })
            }
            ClueSource::Overheard(kind) => talkers(site, &spots, kind, landmarks.start, &mut fittings),
        };
        if let Some(when) = when {
            sources.push(&clue.source);
            fittings.script.triggers.push(Trigger { when, ..trigger });
        }
    }
    fittings
}

fn talkers(site: &mut Site, spots: &[Pos], kind: &Id, start: Pos, fittings: &mut Fittings) -> Option<When> {
    let (name, kind) = (Id::new(&format!("talking {kind}")), site.content.monsters.find(kind)?);
    let has_room = |at: Pos| site.room_to_block(at) == Some(8) && at.steps_to(start) > 9;
    let first = spots.iter().copied().find(|&at| has_room(at) && has_room(at.step(Dir::East)))?;
    for (at, facing) in [(first, Dir::East), (first.step(Dir::East), Dir::West)] {
        site.reserved[at] = true;
        fittings.monsters.push(PlacedMonster {
            kind,
            name: Some(name.clone()),
            at,
            facing,
            patrol: Vec::new(),
            holds: None,
            state: Repose::Awake,
        });
    }
    let either_fails = [Condition::Near(name.clone(), Num::clamped(EARSHOT)), Condition::Calm(name)]
        .map(|it| Condition::Not(Box::new(it)));
    Some(When::If(Condition::Not(Box::new(Condition::Any(either_fails.to_vec())))))
}

/// `None` for a clue that speaks of something which this floor lacks.
fn worded(clue: &ClueDef, site: &Site, subjects: &Subjects) -> Option<Trigger> {
    let mut trigger = Trigger::once(When::Start, clue.then.clone());
    // Nobody tells him where to find what is in his pocket.
    if let ClueSource::Overheard(_) = clue.source {
        trigger = subjects.until_taken(trigger, site.content);
    }
    subjects.fill(trigger)
}
