//! A turn being played, and what has come of it so far. `step.rs` has its order.

use std::ops::Range;

use super::event::Event;
use super::light::Source;
use super::senses::{Exposure, Notice};
use super::sound::Noise;
use super::world::{Monster, MonsterId, World};
use crate::content::script::When;
use crate::content::{Content, Id, Kind, MonsterDef, Occasion};
use crate::grid::{Area, Pos};

/// Whether the thief could have known that a monster would be where it is, and look the way that it does.
pub type Foreknown<'a> = &'a dyn Fn(&Monster) -> bool;

pub struct Turn<'a> {
    pub content: &'a Content,
    pub world: &'a mut World,
    pub events: Vec<Event>,
    pub remarks: Vec<Remark>,
    /// Those that the monsters have yet to take in.
    pub noises: Vec<Noise>,
    /// Every noise that the thief knows of, even a step so soft that only keen ears catch it.
    pub known_noises: Vec<Noise>,
    /// The flames that he put out, and that may be missed.
    pub doused: Vec<Pos>,
    /// Monsters that ran into the thief, or he into them.
    pub touching: Vec<MonsterId>,
    /// The worst new sighting of the thief.
    pub discovery: Option<Discovery>,
    pub slayer: Option<Kind<MonsterDef>>,
    /// Without it, nothing counts as an ambush.
    pub foresight: Option<Foreknown<'a>>,
    /// What has happened, for triggers to hear.
    pub facts: Vec<When>,
    /// The cell that the thief used.
    pub used: Option<Pos>,
    /// The cell from which he tried to lift something guarded.
    pub reached: Option<Pos>,
    /// The one whose pocket he picked.
    pub robbed: Option<MonsterId>,
    pub disclosures: Vec<Disclosure>,
    pub firings: Vec<Firing>,
    pub exerted: bool,
    /// Beside `Briefing::goals`.
    pub goals_met: Vec<bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Discovery {
    pub by: MonsterId,
    pub notice: Notice,
    pub exposure: Exposure,
    pub light: Option<Source>,
}

/// Something that a monster said. The thief may or may not hear it.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    pub by: MonsterId,
    pub occasion: Occasion,
}

/// A trigger that has run.
#[derive(Clone, Debug)]
pub struct Firing {
    pub trigger: usize,
    /// The places in the crowd of those whom it brought on.
    pub arrivals: Range<usize>,
    /// Its noises that the thief did not hear.
    pub far_noises: Vec<Noise>,
    /// It spoke, in_earshot or gave him something.
    pub was_announced: bool,
}

/// What a trigger or a device lets the thief know.
#[derive(Clone, Debug)]
pub enum Disclosure {
    Ground(Area),
    Things(Area),
    Schedules(Id),
    /// A tool of his has put out this lamp, perhaps where he cannot see.
    Doused(Pos),
    /// Somebody has been set after him, so the watch may be keener than he last saw it.
    Pursuit,
}

impl<'a> Turn<'a> {
    pub fn new(content: &'a Content, world: &'a mut World) -> Self {
        Self {
            goals_met: world.briefing.goals().map(|goal| world.thief.has_done(goal)).collect(),
            facts: Vec::new(),
            used: None,
            reached: None,
            robbed: None,
            disclosures: Vec::new(),
            firings: Vec::new(),
            exerted: false,
            content,
            world,
            events: Vec::new(),
            remarks: Vec::new(),
            noises: Vec::new(),
            known_noises: Vec::new(),
            doused: Vec::new(),
            touching: Vec::new(),
            discovery: None,
            slayer: None,
            foresight: None,
        }
    }

    pub fn make_noise(&mut self, noise: Noise) {
        self.noises.push(noise);
        self.known_noises.push(noise);
        self.events
            .extend((noise.loudness > 0).then_some(Event::Noise { at: noise.at, loudness: noise.loudness }));
    }
}
