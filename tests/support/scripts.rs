//! Seeded random triggers, of every event, condition and consequence.

use duskwalk::content::script::{Condition, Consequence, GoalDef, MonsterSpec, Patrol, Place, Trigger, When};
use duskwalk::content::{Blueprint, Bonus, Content, Id, Num, Prose, Repose, Text};
use duskwalk::grid::{Area, Dir, Pos};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};

const PLACES: [&str; 6] = ["a", "b", "c", "d", "e", "start"];
const MONSTERS: [&str; 5] = ["first", "second", "newcomer", "guard", "anyone"];
const COUNTERS: [&str; 3] = ["x", "y", "alert"];
const PICKUPS: [&str; 4] = ["jewel", "coins", "pebble", "brass key"];
const TERRAIN: [&str; 10] =
    ["floor", "floor", "wall", "door", "portcullis", "bush", "chasm", "glowmoss", "window", "screen"];
const CHANGES: [(&str, &str); 6] = [
    ("wall", "floor"),
    ("floor", "pillar"),
    ("door", "open door"),
    ("candle", "torch"),
    ("guard", "lantern-bearer"),
    ("porter", "archer"),
];

/// Gives a map named places near its start, a few bonuses, and so many triggers.
pub fn add_script(blueprint: &mut Blueprint, triggers: usize, rng: &mut Xoshiro256PlusPlus) {
    let near = Area::around(blueprint.start.unwrap(), 7).positions();
    let cells = near.filter(|&at| blueprint.terrain.size().contains(at)).collect();
    let mut author = Author { rng, cells };
    for name in &PLACES[..5] {
        let rectangles = (0..=usize::from(*name == PLACES[0])).map(|_| {
            let first = author.cell();
            let last = *author.cells.iter().filter(|at| at.steps_to(first) <= 3).choose(author.rng).unwrap();
            Area::spanning(first, last)
        });
        blueprint.script.places.insert(Id::new(name), Place::of(rectangles).unwrap());
    }
    for (monster, name) in blueprint.monsters.iter_mut().zip(&MONSTERS[..2]) {
        monster.name = Some(Id::new(name));
    }
    let goals = [author.goal(), author.goal()].map(|goal| goal.resolve(&Content::shipped()).unwrap());
    blueprint.bonus.extend(goals.map(|goal| Bonus { goal, gold: 10 }));
    blueprint.script.triggers.extend((0..triggers).map(|_| author.trigger()));
}

struct Author<'a> {
    rng: &'a mut Xoshiro256PlusPlus,
    cells: Vec<Pos>,
}

impl Author<'_> {
    fn name(&mut self, names: &[&str]) -> Id {
        Id::new(names.choose(self.rng).unwrap())
    }

    fn cell(&mut self) -> Pos {
        *self.cells.choose(self.rng).unwrap()
    }

    fn up_to<const LEAST: i32, const MOST: i32>(&mut self, most: i32) -> Num<LEAST, MOST> {
        Num::clamped(self.rng.random_range(0..=most))
    }

    fn some<T>(&mut self, most: usize, one: fn(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.random_range(0..=most)).map(|_| one(self)).collect()
    }

    fn trigger(&mut self) -> Trigger {
        Trigger {
            when: self.event(),
            given: self.some(1, Self::condition),
            delay: if self.rng.random_ratio(1, 3) { self.up_to(5) } else { Num::default() },
            repeat: self.rng.random(),
            foretold: Text::new(if self.rng.random_ratio(1, 4) { "something happens" } else { "" }),
            then: self.some(4, Self::consequence),
        }
    }

    fn event(&mut self) -> When {
        match self.rng.random_range(0..14) {
            0 => When::Start,
            1 => When::Turn(self.up_to(40)),
            2 | 3 => When::Every(self.up_to(25)),
            4 => When::Enter(self.name(&PLACES)),
            5 => When::Leave(self.name(&PLACES)),
            6 => When::Use(self.name(&PLACES)),
            7 => When::Take(self.name(&PICKUPS)),
            8 => When::Down(self.name(&MONSTERS)),
            9 => When::Alarm,
            10 => When::Alert(self.up_to(4)),
            11 => When::Bell,
            _ => When::If(self.condition()),
        }
    }

    fn condition(&mut self) -> Condition {
        match self.rng.random_range(0..14) {
            0 => Condition::Has(self.name(&PICKUPS)),
            1 => Condition::AtLeast(self.name(&COUNTERS), self.up_to(3)),
            2 => Condition::In(self.name(&MONSTERS), self.name(&PLACES)),
            3 => Condition::In(Id::new("thief"), self.name(&PLACES)),
            4 => Condition::Any(self.some(3, Self::condition)),
            5 => Condition::Near(self.name(&MONSTERS), self.up_to(8)),
            6 => Condition::Calm(self.name(&MONSTERS)),
            7 => Condition::Weighed(self.name(&PLACES)),
            8 => Condition::Burning(self.name(&PLACES)),
            9 => Condition::Done(self.goal()),
            10 => Condition::Gold(self.up_to(30)),
            11 => Condition::Tonight(Id::new("burglar")),
            _ => Condition::Not(Box::new(self.condition())),
        }
    }

    fn goal(&mut self) -> GoalDef {
        match self.rng.random_range(0..9) {
            0 => GoalDef::Take(Id::new("jewel")),
            1 => GoalDef::Steal(self.up_to(50)),
            2 => GoalDef::PullLever,
            3 => GoalDef::Reach(self.name(&PLACES)),
            4 => GoalDef::Escort(Id::new("second")),
            5 => GoalDef::Count(self.name(&COUNTERS), self.up_to(4), Text::new("count")),
            6 => GoalDef::Unseen,
            7 => GoalDef::NoKnockOuts,
            _ => GoalDef::Within(self.up_to(30)),
        }
    }

    fn consequence(&mut self) -> Consequence {
        let (place, monster, words) = (self.name(&PLACES), self.name(&MONSTERS), Prose::new("One.\n\nTwo."));
        let (kind, name) = (self.name(&["guard", "hound", "bat", "statue"]), Some(Id::new("newcomer")));
        let facing = *Dir::ALL.choose(self.rng).unwrap();
        match self.rng.random_range(0..24) {
            0 => Consequence::Say(words),
            1 => Consequence::Read(words),
            2 => Consequence::Add(self.name(&COUNTERS), Num::clamped(self.rng.random_range(-1..=2))),
            3 => Consequence::Set(self.name(&COUNTERS), self.up_to(3)),
            4 | 5 => {
                let (from, to) = CHANGES.choose(self.rng).unwrap();
                Consequence::Change(place, Id::new(from), Id::new(to))
            }
            6 => Consequence::Light(self.name(&["everywhere", "a", "b"])),
            7 => Consequence::Douse(self.name(&["everywhere", "a", "b"])),
            8 => Consequence::Noise(if self.rng.random() { place } else { monster }, self.up_to(12)),
            9 => Consequence::Spawn(MonsterSpec {
                kind,
                name,
                at: self.cell(),
                facing: Some(facing),
                patrol: self.some(2, Self::cell),
                holds: None,
                state: Repose::Awake,
            }),
            10 => Consequence::Send(Patrol { kind, name, from: place, to: self.name(&PLACES), holds: None }),
            11 => Consequence::Patrol(monster, self.some(3, Self::cell)),
            12 => Consequence::Face(monster, facing),
            13 => Consequence::Rouse(monster),
            14 => Consequence::Give(self.name(&PICKUPS)),
            15 => Consequence::Put(place, self.name(&PICKUPS)),
            16 => Consequence::Reveal(place),
            17 => Consequence::Chart(place),
            18 => Consequence::Roster(monster),
            // Seldom, or few games would last.
            19 if self.rng.random_ratio(1, 8) => Consequence::Win,
            20 if self.rng.random_ratio(1, 8) => Consequence::Lose(words),
            21 if self.rng.random() => Consequence::Hurt(self.up_to(2)),
            21 => Consequence::Pay(self.up_to(30)),
            _ => Consequence::Terrain(place, self.name(&TERRAIN)),
        }
    }
}
