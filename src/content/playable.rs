//! Whether a blueprint can be played to its end.

use std::collections::BTreeSet;

use super::patrols::unwalkable_patrols;
use super::{Blueprint, Content, Goal, Id, Pickup, Reach, Severity, Subject, TerrainDef, belt};
use crate::grid::Pos;

/// Something wrong with a blueprint, wherever it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub subject: Subject,
    pub message: String,
    pub help: Option<String>,
    /// One more item, tool or talent on the map might put it right.
    pub for_want_of_a_thing: bool,
}

impl Finding {
    pub fn new(severity: Severity, subject: Subject, message: impl Into<String>) -> Self {
        Self { severity, subject, message: message.into(), help: None, for_want_of_a_thing: false }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Every error and warning that needs no turn to be played. A good floor has none.
pub fn playability(blueprint: &Blueprint, content: &Content) -> Vec<Finding> {
    let mut present = vec![None; content.terrain.iter().count()];
    for (at, kind) in blueprint.terrain.iter() {
        present[kind.index()].get_or_insert(at);
    }
    let present = content.terrain.iter().filter_map(|(kind, def)| Some((present[kind.index()]?, def)));
    let inspection =
        Inspection { blueprint, content, present: present.collect(), reach: Reach::of(blueprint, content) };

    let mut findings = Vec::new();
    if blueprint.start.is_none() {
        findings
            .push(Finding::new(Severity::Error, Subject::Rows, "the map has no start").help("draw one @"));
    }
    if inspection.first(TerrainDef::is_exit).is_none() {
        findings.push(Finding::new(Severity::Error, Subject::Rows, "the map has no exit").help("draw a >"));
    }
    if blueprint.start.is_some() {
        let prizes = inspection.prizes();
        let out_of_reach =
            inspection.exit().into_iter().chain(inspection.goals(&prizes)).chain(inspection.lost(&prizes));
        let obstacle = inspection.obstacle(&prizes);
        findings.extend(out_of_reach.map(|finding| Finding {
            for_want_of_a_thing: obstacle.is_some() || !matches!(finding.subject, Subject::Cell(_)),
            help: finding.help.or_else(|| obstacle.clone()),
            ..finding
        }));
    }
    findings.extend(unwalkable_patrols(blueprint, content));
    findings
}

struct Inspection<'a> {
    blueprint: &'a Blueprint,
    content: &'a Content,
    /// Each terrain on the map, with its first cell.
    present: Vec<(Pos, &'a TerrainDef)>,
    reach: Reach,
}

/// An item or tool, on the ground or on a belt.
struct Loot {
    pickup: Pickup,
    subject: Subject,
    reached: bool,
}

impl Inspection<'_> {
    fn first(&self, wanted: impl Fn(&TerrainDef) -> bool) -> Option<Pos> {
        self.present.iter().filter(|(_, def)| wanted(def)).map(|(at, _)| *at).min_by_key(|at| (at.y, at.x))
    }

    fn terrain(&self, at: Pos) -> &TerrainDef {
        &self.content.terrain[self.blueprint.terrain[at]]
    }

    fn prizes(&self) -> Vec<Loot> {
        let items = self.blueprint.items.iter().enumerate().map(|(index, &(_, pickup))| Loot {
            pickup,
            subject: Subject::Item(index),
            reached: self.reach.items[index],
        });
        let held = self.blueprint.monsters.iter().enumerate().flat_map(|(index, monster)| {
            let (subject, reached) = (Subject::Monster(index), self.reach.belts[index]);
            belt(monster, self.content).into_iter().map(move |pickup| Loot { pickup, subject, reached })
        });
        items.chain(held).collect()
    }

    /// A door or gate at which the thief is stopped, which is the likeliest reason for anything out of reach.
    fn obstacle(&self, prizes: &[Loot]) -> Option<String> {
        if let Some((key, doors)) = self.reach.locks.first_key_value() {
            let exists = prizes.iter().any(|prize| self.content.pickup_id(prize.pickup) == key);
            let which = if exists { "cannot be had before it opens" } else { "is not on the map" };
            let (door, at) = (&self.terrain(doors[0]).id, doors[0]);
            return Some(format!("the {door} at {at} needs the {key}, which {which}"));
        }
        let gate = self.reach.gates.first()?;
        Some(format!("the {} at {gate} needs a lever, and none can be reached", self.terrain(*gate).id))
    }

    fn exit(&self) -> Option<Finding> {
        let exit = self.first(TerrainDef::is_exit)?;
        let is_exit: Vec<bool> = self.content.terrain.iter().map(|(_, def)| def.is_exit()).collect();
        let mut cells = self.blueprint.terrain.iter();
        let reached = cells.any(|(at, kind)| is_exit[kind.index()] && self.reach.contains(at));
        let message = format!("the exit at {exit} cannot be reached from the start");
        (!reached).then(|| Finding::new(Severity::Error, Subject::Cell(exit), message))
    }

    fn goals(&self, prizes: &[Loot]) -> Vec<Finding> {
        let reached = || prizes.iter().filter(|prize| prize.reached);
        let worth: i64 = reached().map(|prize| i64::from(self.content.worth(prize.pickup))).sum();
        let unmet = |goal: Goal| match goal {
            Goal::Take(item) if reached().any(|prize| prize.pickup == Pickup::Item(item)) => None,
            Goal::Take(item) => {
                let exists = prizes.iter().any(|prize| prize.pickup == Pickup::Item(item));
                let which = if exists { "cannot be reached" } else { "is not on the map" };
                Some(format!("the objective is to take the {}, which {which}", self.content.items[item].id))
            }
            Goal::Steal(wanted) => (worth < i64::from(wanted))
                .then(|| format!("the objective is to steal {wanted}, but only {worth} can be reached")),
            Goal::PullLever => (!self.reach.lever)
                .then(|| "the objective is to pull a lever, but none can be reached".to_owned()),
        };
        let goals = self.blueprint.objective.iter().enumerate();
        goals
            .filter_map(|(index, &goal)| {
                Some(Finding::new(Severity::Error, Subject::Goal(index), unmet(goal)?))
            })
            .collect()
    }

    /// Keys out of reach are errors, and other things out of reach are warnings.
    fn lost(&self, prizes: &[Loot]) -> Vec<Finding> {
        let mut wanted: BTreeSet<&Id> =
            self.present.iter().filter_map(|(_, def)| Some(def.lock()?.0)).collect();
        for prize in prizes.iter().filter(|prize| prize.reached) {
            wanted.remove(self.content.pickup_id(prize.pickup));
        }
        let finding = |prize: &Loot| {
            let id = self.content.pickup_id(prize.pickup);
            let severity = if wanted.contains(id) { Severity::Error } else { Severity::Warning };
            let at = prize.subject.cell(self.blueprint).unwrap_or_default();
            let message = match prize.subject {
                Subject::Monster(monster) => {
                    let holder = &self.blueprint.monsters[monster];
                    // A creature in a cage is scenery, unless the map put something on it.
                    if holder.holds.is_none() && severity == Severity::Warning {
                        return None;
                    }
                    let holder = &self.content.monsters[holder.kind].id;
                    format!("the {id} that the {holder} at {at} holds cannot be reached")
                }
                _ => format!("the {id} at {at} cannot be reached"),
            };
            Some(Finding::new(severity, prize.subject, message))
        };
        prizes.iter().filter(|prize| !prize.reached).filter_map(finding).collect()
    }
}
