//! The one walk over all that a trigger mentions, for checking it, moving it and renaming within it.

use super::{Condition, Consequence, GoalDef, MonsterSpec, Patrol, Script, Trigger, When};
use crate::content::{Id, Prose, Sort};
use crate::grid::{Dir, Pos};

/// What a name in a trigger stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Place,
    /// A place, or a monster where it stands.
    Spot,
    Monster,
    /// The name given to a monster that comes on.
    NewMonster,
    CounterRead,
    CounterWritten,
    Defined(Sort),
}

pub enum Part<'a> {
    Name(Name, &'a mut Id),
    Cell(&'a mut Pos),
    Facing(&'a mut Dir),
    Words(&'a mut Prose),
}

type Visitor<'v> = dyn FnMut(Part) + 'v;

fn names<const N: usize>(visit: &mut Visitor, names: [(Name, &mut Id); N]) {
    names.into_iter().for_each(|(role, id)| visit(Part::Name(role, id)));
}

fn newcomer(visit: &mut Visitor, kind: &mut Id, name: &mut Option<Id>, holds: &mut Option<Vec<Id>>) {
    visit(Part::Name(Name::Defined(Sort::Monster), kind));
    if let Some(name) = name {
        visit(Part::Name(Name::NewMonster, name));
    }
    holds.iter_mut().flatten().for_each(|held| visit(Part::Name(Name::Defined(Sort::Pickup), held)));
}

impl Prose {
    /// The same words, with something in place of each `{#counter}`.
    pub fn with_counters(&self, mut shown: impl FnMut(Id) -> String) -> Self {
        if self.paragraphs().iter().all(|text| !text.as_str().contains("{#")) {
            return self.clone();
        }
        let text = self.to_string();
        let mut pieces = text.split("{#");
        let first = pieces.next().unwrap_or_default().to_owned();
        Self::new(&pieces.fold(first, |text, piece| match piece.split_once('}') {
            Some((counter, rest)) => text + &shown(Id::new(counter)) + rest,
            None => text + "{#" + piece,
        }))
    }
}

impl Script {
    /// Moves every cell that it mentions, and turns every facing.
    pub fn relocate(&mut self, to: impl Fn(Pos) -> Pos, turn: impl Fn(Dir) -> Dir) {
        self.places.values_mut().for_each(|place| *place = place.moved(&to));
        for trigger in &mut self.triggers {
            trigger.visit(&mut |part| match part {
                Part::Cell(at) => *at = to(*at),
                Part::Facing(dir) => *dir = turn(*dir),
                Part::Name(..) | Part::Words(_) => {}
            });
        }
    }
}

impl Trigger {
    pub fn visit(&mut self, visit: &mut Visitor) {
        match &mut self.when {
            When::Enter(place) | When::Leave(place) | When::Use(place) | When::EscapeBy(place) => {
                names(visit, [(Name::Place, place)])
            }
            When::Take(pickup) => names(visit, [(Name::Defined(Sort::Pickup), pickup)]),
            When::Down(name) | When::Found(name) | When::Saw(name) => names(visit, [(Name::Monster, name)]),
            When::Trick(trick) => names(visit, [(Name::Defined(Sort::Trick), trick)]),
            When::If(condition) => condition.visit(visit),
            When::Start
            | When::Turn(_)
            | When::Every(_)
            | When::Alarm
            | When::Alert(_)
            | When::Bell
            | When::Escape => {}
        }
        self.given.iter_mut().for_each(|condition| condition.visit(visit));
        self.then.iter_mut().for_each(|consequence| consequence.visit(visit));
    }

    pub fn names(&self) -> Vec<(Name, Id)> {
        let mut found = Vec::new();
        self.clone().visit(&mut |part| {
            if let Part::Name(role, id) = part {
                found.push((role, id.clone()));
            }
        });
        found
    }
}

impl Condition {
    fn visit(&mut self, visit: &mut Visitor) {
        match self {
            Self::Has(thing) => names(visit, [(Name::Defined(Sort::Belonging), thing)]),
            Self::AtLeast(counter, _) => names(visit, [(Name::CounterRead, counter)]),
            Self::In(name, place) => names(visit, [(Name::Monster, name), (Name::Place, place)]),
            Self::Not(inner) => inner.visit(visit),
            Self::Any(several) | Self::All(several) => {
                several.iter_mut().for_each(|inner| inner.visit(visit))
            }
            Self::Near(name, _) | Self::Calm(name) | Self::Hunting(name) => {
                names(visit, [(Name::Monster, name)])
            }
            Self::Weighed(place) | Self::Burning(place) => names(visit, [(Name::Place, place)]),
            Self::Done(goal) => goal.visit(visit),
            Self::Tonight(name) => names(visit, [(Name::Defined(Sort::Circumstance), name)]),
            Self::Gold(_) => {}
        }
    }
}

impl Consequence {
    fn visit(&mut self, visit: &mut Visitor) {
        match self {
            Self::Say(words) | Self::Read(words) | Self::Lose(words) => {
                *words = words.with_counters(|mut counter| {
                    visit(Part::Name(Name::CounterRead, &mut counter));
                    format!("{{#{counter}}}")
                });
                visit(Part::Words(words));
            }
            Self::Assign(goal) => goal.visit(visit),
            Self::Add(counter, _) | Self::Set(counter, _) => names(visit, [(Name::CounterWritten, counter)]),
            Self::Terrain(place, terrain) => {
                names(visit, [(Name::Place, place), (Name::Defined(Sort::Terrain), terrain)])
            }
            Self::Change(place, from, to) => {
                let kind = Name::Defined(Sort::Changeable);
                names(visit, [(Name::Place, place), (kind, from), (kind, to)]);
            }
            Self::Light(place)
            | Self::Douse(place)
            | Self::Remove(place)
            | Self::Reveal(place)
            | Self::Chart(place) => names(visit, [(Name::Place, place)]),
            Self::Noise(spot, _) => names(visit, [(Name::Spot, spot)]),
            Self::Spawn(monster) => monster.visit(visit),
            Self::Send(Patrol { kind, name, from, to, holds }) => {
                newcomer(visit, kind, name, holds);
                names(visit, [(Name::Place, from), (Name::Place, to)]);
            }
            Self::Patrol(name, stops) => {
                names(visit, [(Name::Monster, name)]);
                stops.iter_mut().for_each(|stop| visit(Part::Cell(stop)));
            }
            Self::Post(name, place) => names(visit, [(Name::Monster, name), (Name::Place, place)]),
            Self::Face(name, dir) => {
                names(visit, [(Name::Monster, name)]);
                visit(Part::Facing(dir));
            }
            Self::Rouse(name) | Self::Roster(name) => names(visit, [(Name::Monster, name)]),
            Self::Give(pickup) => names(visit, [(Name::Defined(Sort::Pickup), pickup)]),
            Self::Put(place, pickup) => {
                names(visit, [(Name::Place, place), (Name::Defined(Sort::Pickup), pickup)])
            }
            Self::Hurt(_) | Self::Pay(_) | Self::Win => {}
        }
    }
}

impl MonsterSpec {
    pub fn visit(&mut self, visit: &mut Visitor) {
        newcomer(visit, &mut self.kind, &mut self.name, &mut self.holds);
        self.patrol.iter_mut().chain([&mut self.at]).for_each(|at| visit(Part::Cell(at)));
        visit(Part::Facing(self.facing.get_or_insert(Dir::South)));
    }
}

impl GoalDef {
    fn visit(&mut self, visit: &mut Visitor) {
        match self {
            Self::Take(item) => names(visit, [(Name::Defined(Sort::Item), item)]),
            Self::Reach(place) => names(visit, [(Name::Place, place)]),
            Self::Escort(name) => names(visit, [(Name::Monster, name)]),
            Self::Count(counter, ..) => names(visit, [(Name::CounterRead, counter)]),
            Self::Steal(_) | Self::PullLever | Self::Unseen | Self::NoKnockOuts | Self::Within(_) => {}
        }
    }

    /// A trigger that mentions what the goal does, and does nothing.
    pub fn as_trigger(&self) -> Trigger {
        Trigger::once(When::If(Condition::Done(self.clone())), Vec::new())
    }
}
