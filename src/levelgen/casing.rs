//! What the thief knows of a floor before he comes: enough to choose a way in, and not enough to skip looking.

use std::collections::BTreeSet;

use super::landmarks::Landmarks;
use super::plan::{Plot, Role};
use super::vault::Vault;
use crate::content::script::{Consequence, Script, Trigger, When};
use crate::content::{Content, Id, PlacedMonster, Sense};
use crate::grid::Area;

/// The name of those keepers whom their rooms give none.
const KEEPER: &str = "known keeper";

/// He knows the vault, its defences, and the rooms of the posts, the prizes and the stair, with their keepers.
/// He also knows who has a key, and whoever would come from afar to a flame that he put out.
pub fn case(
    content: &Content,
    vault: &Vault,
    plots: &[Plot],
    landmarks: &Landmarks,
    monsters: &mut [PlacedMonster],
) -> Script {
    let posts = plots
        .iter()
        .filter(|plot| plot.has_keeper || matches!(plot.role, Role::Post(_) | Role::Prize(_) | Role::Exit))
        .map(|plot| plot.rect.area().grown(1));
    let kept: Vec<Area> = vault.areas().into_iter().chain(posts).collect();
    let prizes = landmarks.prizes.iter().map(|prize| Area::around(prize.at, 0));

    let (mut script, mut known) = (Script::default(), Vec::new());
    for (number, area) in kept.iter().copied().chain(prizes).enumerate() {
        let name = Id::new(&format!("cased {number}"));
        known.push(Consequence::Reveal(name.clone()));
        script.places.insert(name, area.into());
    }
    let belts = || landmarks.goals.iter().filter_map(|target| Some(&target.carrier.as_ref()?.1));
    let keepers = monsters.iter_mut().filter(|it| {
        kept.iter().any(|area| area.contains(it.at))
            || belts().any(|belt| it.holds.as_ref() == Some(belt))
            || content.monsters[it.kind].senses.iter().any(|sense| matches!(sense, Sense::Gloom { .. }))
    });
    let names: BTreeSet<_> =
        keepers.map(|it| it.name.get_or_insert_with(|| Id::new(KEEPER)).clone()).collect();
    known.extend(names.into_iter().map(Consequence::Roster));
    script.triggers.push(Trigger::once(When::Start, known));
    script
}
