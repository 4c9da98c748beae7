//! Whether a blueprint can be played to its end.

mod escort;
mod mechanisms;
mod sealing;

use std::collections::BTreeSet;

pub use sealing::sealing_triggers;

use super::patrols::unwalkable_patrols;
use super::script::{Consequence, Firing, review_script};
use super::{Blueprint, Content, Goal, Id, Pickup, Reach, Severity, Subject, TerrainDef, belt};
use crate::grid::Pos;

/// Something wrong with a blueprint, wherever it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub subject: Subject,
    pub message: String,
    pub help: Option<String>,
    /// One more item, tool, talent or monster on the map might put it right.
    pub for_want_of_a_thing: bool,
    /// The name within the subject that is at fault.
    pub word: Option<Id>,
}

impl Finding {
    pub fn new(severity: Severity, subject: Subject, message: impl Into<String>) -> Self {
        Self {
            severity,
            subject,
            message: message.into(),
            help: None,
            for_want_of_a_thing: false,
            word: None,
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Every error and warning that needs no turn to be played. A good floor has none.
pub fn playability(blueprint: &Blueprint, content: &Content) -> Vec<Finding> {
    let reach = Reach::of(blueprint, content);
    let inspection = Inspection::new(blueprint, content, &reach);

    let mut findings = Vec::new();
    if blueprint.start.is_none() {
        findings
            .push(Finding::new(Severity::Error, Subject::Rows, "the map has no start").help("draw one @"));
    }
    let makes_an_exit = |it: &Consequence| matches!(it, Consequence::Terrain(_, to) | Consequence::Change(_, _, to) if content.terrain.find(to).is_some_and(|to| content.terrain[to].is_exit()));
    if inspection.first(TerrainDef::is_exit).is_none()
        && !inspection.is_won_by_a_trigger()
        && !(reach.exit || (blueprint.start.is_none() && blueprint.script.consequences().any(makes_an_exit)))
    {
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
        if findings.iter().all(|finding| finding.severity != Severity::Error) {
            findings.extend(mechanisms::dropped_gate(blueprint, content, &inspection.present));
            findings.extend(sealing::too_heavy(blueprint, content, &reach));
        }
    }
    findings.extend(
        inspection.idle_traits().map(|(at, why)| Finding::new(Severity::Warning, Subject::Cell(at), why)),
    );
    findings.extend(unwalkable_patrols(blueprint, content));
    findings.extend(review_script(blueprint, content, &reach));
    findings
}

/// Whether the exit and all that the objective needs are within this reach.
fn can_be_finished(blueprint: &Blueprint, content: &Content, reach: &Reach) -> bool {
    let inspection = Inspection::new(blueprint, content, reach);
    let goals = inspection.goals(&inspection.prizes());
    inspection.exit().is_none() && goals.iter().all(|finding| finding.severity != Severity::Error)
}

struct Inspection<'a> {
    blueprint: &'a Blueprint,
    content: &'a Content,
    /// Each terrain on the map, with its first cell.
    present: Vec<(Pos, &'a TerrainDef)>,
    reach: &'a Reach,
    firing: Firing<'a>,
}

/// An item or tool, on the ground or on a belt.
struct Loot {
    pickup: Pickup,
    subject: Subject,
    reached: bool,
}

impl<'a> Inspection<'a> {
    fn new(blueprint: &'a Blueprint, content: &'a Content, reach: &'a Reach) -> Self {
        let mut present = vec![None; content.terrain.iter().count()];
        for (at, kind) in blueprint.terrain.iter() {
            present[kind.index()].get_or_insert(at);
        }
        let present = content.terrain.iter().filter_map(|(kind, def)| Some((present[kind.index()]?, def)));
        Self {
            blueprint,
            content,
            present: present.collect(),
            reach,
            firing: Firing::new(blueprint, content, reach),
        }
    }

    fn idle_traits(&self) -> impl Iterator<Item = (Pos, String)> {
        self.present.iter().filter_map(|&(at, def)| Some((at, mechanisms::idle_trait(at, def)?)))
    }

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
        let Some(gate) = self.reach.gates.first() else { return self.idle_opener() };
        Some(format!(
            "the {} at {gate} needs a lever, and none can be reached or pulled",
            self.terrain(*gate).id
        ))
    }

    fn idle_opener(&self) -> Option<String> {
        self.blueprint.script.triggers.iter().find_map(|trigger| {
            let place = trigger.then.iter().find_map(|consequence| match consequence {
                Consequence::Terrain(place, _) | Consequence::Change(place, ..) => Some(place),
                _ => None,
            })?;
            Some(format!(
                "the trigger that changes \"{place}\" can never fire: {}",
                self.firing.hindrance(trigger)?
            ))
        })
    }

    fn is_won_by_a_trigger(&self) -> bool {
        let mut triggers = self.blueprint.script.triggers.iter();
        triggers.any(|it| it.then.contains(&Consequence::Win) && self.firing.is_possible(it))
    }

    fn exit(&self) -> Option<Finding> {
        let exit = self.first(TerrainDef::is_exit)?;
        let message = format!("the exit at {exit} cannot be reached from the start");
        (!self.reach.exit && !self.is_won_by_a_trigger())
            .then(|| Finding::new(Severity::Error, Subject::Cell(exit), message))
    }

    fn goals(&self, prizes: &[Loot]) -> Vec<Finding> {
        let reached = || prizes.iter().filter(|prize| prize.reached);
        let to_be_had: Vec<Pickup> =
            reached().map(|prize| prize.pickup).chain(self.blueprint.promised(self.content)).collect();
        let worth: i64 = to_be_had.iter().map(|&pickup| i64::from(self.content.worth(pickup))).sum();
        let unmet = |goal: &Goal| match *goal {
            Goal::Take(item) if to_be_had.contains(&Pickup::Item(item)) => None,
            Goal::Reach(ref place) => {
                (!self.blueprint.place(place)?.positions().any(|at| self.reach.contains(at)))
                    .then(|| format!("the objective is to reach \"{place}\", which cannot be reached"))
            }
            Goal::Escort(ref name) => escort::hindrance(self, name)
                .map(|why| format!("the objective is to escort \"{name}\", who {why}")),
            Goal::Count { .. } | Goal::Unseen | Goal::NoKnockOuts | Goal::Within(_) => None,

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
        let bonuses = self.blueprint.bonus.iter().enumerate().filter_map(|(index, bonus)| {
            Some(Finding::new(
                Severity::Warning,
                Subject::Bonus(index),
                unmet(&bonus.goal)?.replace("the objective", "this bonus"),
            ))
        });
        goals
            .filter_map(|(index, goal)| {
                let unmet = unmet(goal).map(|why| Finding::new(Severity::Error, Subject::Goal(index), why));
                unmet.or_else(|| self.repeated(index, prizes))
            })
            .chain(bonuses)
            .collect()
    }

    /// The last of several goals to take the same item. The thief holds each kind once, so one meets them all.
    fn repeated(&self, index: usize, prizes: &[Loot]) -> Option<Finding> {
        let objective = &self.blueprint.objective;
        let goal @ &Goal::Take(item) = &objective[index] else { return None };
        let wanted = objective.iter().filter(|&other| other == goal).count();
        if wanted == 1 || objective[index + 1..].contains(goal) {
            return None;
        }
        let found = prizes.iter().filter(|prize| prize.reached && prize.pickup == Pickup::Item(item)).count();
        let id = &self.content.items[item].id;
        let (severity, but) = match found {
            _ if found >= wanted => (Severity::Warning, "the first one taken meets them all".to_owned()),
            1 => (Severity::Error, "there is only 1 within reach".to_owned()),
            _ => (Severity::Error, format!("there are only {found} within reach")),
        };
        let message = format!("the objective is to take the {id} {wanted} times, but {but}");
        Some(
            Finding::new(severity, Subject::Goal(index), message)
                .help("to ask for several, write Steal(N) with their worth"),
        )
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
