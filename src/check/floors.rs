//! Whether a mod's floors can be played, judged by generating a few of each.

use std::collections::BTreeSet;

use crate::content::files::Reader;
use crate::content::{
    Blueprint, Content, Data, DataFile, Diagnostics, Difficulty, FloorDef, FloorGoal, Id, Seed, Severity,
    Source, belt, playability,
};
use crate::levelgen::{Order, draft};

const SAMPLES: [(u64, Difficulty); 3] =
    [(1, Difficulty::Normal), (2, Difficulty::Easy), (3, Difficulty::Hard)];

/// Judges the floors that mods define, each where it is last written.
pub fn unplayable_floors(data: &Data, content: &Content) -> Diagnostics {
    let (mut judged, mut found) = (BTreeSet::new(), Diagnostics::default());
    let files = data.files("floors").into_iter().rev().chain(data.file("floors.ron"));
    for source in files.filter(DataFile::is_modded).filter_map(|file| file.read().ok()) {
        found.append(judge(&source, content, &mut judged));
    }
    found
}

fn judge(source: &Source, content: &Content, judged: &mut BTreeSet<usize>) -> Diagnostics {
    let mut reader = Reader::new(source);
    for (number, entry) in (1..=u8::MAX).zip(reader.outline().children(source.whole())) {
        let site = reader.outline().site(entry.value, "name");
        let name = reader.value::<Id>(site);
        // A run may list two floors of one name, so the one in this place comes first.
        let mut places = [usize::from(number) - 1].into_iter().chain(0..content.floors.len());
        let index = places.find(|&index| content.floors.get(index).map(FloorDef::id) == name);
        let Some(def) =
            index.filter(|&index| judged.insert(index)).and_then(|index| content.floors.get(index))
        else {
            continue;
        };
        let fault = SAMPLES.into_iter().find_map(|(seed, difficulty)| {
            let floor = draft(content, &Order::plain(def, Seed(seed), number), difficulty).blueprint;
            Some((seed, difficulty, fault(&floor, def, content)?))
        });
        if let Some((seed, difficulty, fault)) = fault {
            let mut advice = "give it more room or more open ground".to_owned();
            if content
                .campaign(None)
                .stages
                .get(usize::from(number) - 1)
                .is_some_and(|stage| stage.floor.is_none() && stage.map.is_none())
            {
                advice += &format!(
                    "; `generate --seed {seed} --floor {number} --difficulty {difficulty}` prints it"
                );
            }
            reader.error(site, format!("this floor is generated wrongly: {fault}")).help(advice);
        }
    }
    reader.into_diagnostics()
}

fn fault(floor: &Blueprint, def: &FloorDef, content: &Content) -> Option<String> {
    let missing_carrier = def.goals.iter().find_map(|goal| {
        let FloorGoal::Rob { item, from, .. } = goal else { return None };
        let mut held = floor.monsters.iter().flat_map(|monster| belt(monster, content));
        let is_held = held.any(|pickup| content.pickup_id(pickup) == item);
        (!is_held).then(|| format!("there is no place for the {from} who carries the {item}"))
    });
    let has_job = floor.objective.len() > def.goals.len()
        || def
            .jobs
            .iter()
            .filter_map(|id| content.jobs.find(id))
            .any(|job| content.jobs[job].objective.is_empty());
    if !def.jobs.is_empty() && !has_job {
        return Some("there is no strongroom for its job, or no defence to lead to one".to_owned());
    }
    let mut findings = playability(floor, content).into_iter();
    missing_carrier.or_else(|| Some(findings.find(|finding| finding.severity == Severity::Error)?.message))
}
