//! Whether a mod's floors can be played, judged by generating a few of each.

use crate::content::files::Reader;
use crate::content::{
    Blueprint, Content, Diagnostics, Difficulty, FloorDef, FloorGoal, Seed, Severity, Source, belt,
    playability,
};
use crate::levelgen::{Order, build};

const SAMPLES: [(u64, Difficulty); 3] =
    [(1, Difficulty::Normal), (2, Difficulty::Easy), (3, Difficulty::Hard)];

/// `source` is the file that lists the floors.
pub fn unplayable_floors(source: &Source, content: &Content) -> Diagnostics {
    let mut reader = Reader::new(source);
    let entries = reader.outline().children(source.whole());
    for ((number, def), entry) in (1..).zip(content.floors.iter()).zip(entries) {
        let fault = SAMPLES.into_iter().find_map(|(seed, difficulty)| {
            let floor = build(content, &Order::plain(def, Seed(seed), number), difficulty);
            Some((seed, difficulty, fault(&floor, def, content)?))
        });
        if let Some((seed, difficulty, fault)) = fault {
            let site = reader.outline().site(entry.value, "name");
            reader.error(site, format!("this floor is generated wrongly: {fault}")).help(format!(
                "give it more room or more open ground; `generate --seed {seed} --floor {number} \
                 --difficulty {difficulty}` prints it"
            ));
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
    let mut findings = playability(floor, content).into_iter();
    missing_carrier.or_else(|| Some(findings.find(|finding| finding.severity == Severity::Error)?.message))
}
