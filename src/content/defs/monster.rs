use std::fmt;

use serde::Deserialize;

use super::{Gait, Loudness, Range, Reference, Sense, Sort, part};
use crate::content::{Glyph, Id, Look, Num, Text};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Monster", deny_unknown_fields)]
pub struct MonsterDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    #[serde(default)]
    pub glyph: Option<Glyph>,
    pub look: Look,
    #[serde(default)]
    pub gait: Gait,
    pub senses: Vec<Sense>,
    #[serde(default)]
    pub habits: Vec<Habit>,
    /// Items and tools on its belt, unless the map says otherwise.
    #[serde(default)]
    pub holds: Vec<Id>,
    #[serde(default)]
    pub says: Lines,
}

type Period = Num<1, 1000>;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Habit {
    /// Takes this much health from a thief beside it.
    Strikes(Num<1, 99>),
    /// Stops to aim, and takes 1 health on the next turn if it still sees the thief within this range.
    Shoots(Range),
    /// Tells all who hear where the thief is.
    Shouts(Loudness),
    /// Watches and shouts from where it is, and never gives chase.
    HoldsGround,
    /// Goes to look at what is amiss, but raises the alarm from where it stands.
    Timid,
    /// Carries the named light.
    Carries(Id),
    /// Notices open doors, tracks, missing loot and bodies.
    Inspects,
    /// Lights again the dead lights that it notices.
    Relights,
    /// Drifts to the nearest light within this range, preferring one that moves.
    SeeksLight(Range),
    /// At its post, turns by an eighth once in this many turns.
    Sweeps(Period),
    /// At its post, swings to and fro between its facing and one so many eighths clockwise of that, by an eighth
    /// once in this many turns.
    Pans { eighths: Num<-7, 7>, turns: Period },
    /// Looks behind once in this many turns.
    GlancesBack(Period),
    /// At its post, sleeps and wakes by turns.
    Naps { awake: Period, asleep: Period },
    /// Cannot be knocked out by hand.
    Armoured,
    /// Cannot be put to sleep by any means.
    Sleepless,
    /// Makes no footsteps.
    Noiseless,
    /// Sees through any disguise.
    Shrewd,
    /// Never notices the thief, and lets him by.
    Bystander,
    /// Hides a thief who is beside it.
    Throngs,
    /// Puts on its belt whatever it walks over.
    Pilfers,
    /// Once it has been made wary and has calmed down again, it is this other kind for good.
    Learns(Id),
}

/// What a monster may say. Lines that begin with `*` are sounds, not words.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lines {
    pub glimpse: Vec<Text>,
    pub noise: Vec<Text>,
    pub scent: Vec<Text>,
    pub door: Vec<Text>,
    pub dark: Vec<Text>,
    pub theft: Vec<Text>,
    pub tracks: Vec<Text>,
    pub moved: Vec<Text>,
    pub body: Vec<Text>,
    pub hunt: Vec<Text>,
    pub lost: Vec<Text>,
    pub calm: Vec<Text>,
    pub wake: Vec<Text>,
}

/// A moment at which a monster speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Occasion {
    Glimpse,
    Noise,
    Scent,
    Door,
    Dark,
    Theft,
    Tracks,
    Moved,
    Body,
    Hunt,
    Lost,
    Calm,
    Wake,
}

impl Lines {
    pub fn on(&self, occasion: Occasion) -> &[Text] {
        match occasion {
            Occasion::Glimpse => &self.glimpse,
            Occasion::Noise => &self.noise,
            Occasion::Scent => &self.scent,
            Occasion::Door => &self.door,
            Occasion::Dark => &self.dark,
            Occasion::Theft => &self.theft,
            Occasion::Tracks => &self.tracks,
            Occasion::Moved => &self.moved,
            Occasion::Body => &self.body,
            Occasion::Hunt => &self.hunt,
            Occasion::Lost => &self.lost,
            Occasion::Calm => &self.calm,
            Occasion::Wake => &self.wake,
        }
    }
}

impl MonsterDef {
    #[inline]
    pub fn has(&self, habit: &Habit) -> bool {
        self.habits.contains(habit)
    }

    pub fn carried_light(&self) -> Option<&Id> {
        part!(self.habits, Habit::Carries(light) => light)
    }

    /// How many eighths clockwise of its post's facing it looks on this turn.
    pub fn swing(&self, turn: i32) -> i32 {
        let swing = self.habits.iter().find_map(|habit| match *habit {
            Habit::Sweeps(turns) => Some(turn / turns.get()),
            Habit::Pans { eighths, turns } => {
                let width = eighths.get().abs();
                let along = (turn / turns.get()).checked_rem(2 * width)?;
                Some(along.min(2 * width - along) * eighths.get().signum())
            }
            _ => None,
        });
        swing.unwrap_or(0)
    }

    pub fn once_warned(&self) -> Option<&Id> {
        part!(self.habits, Habit::Learns(kind) => kind)
    }

    pub fn blow(&self) -> Option<i32> {
        part!(self.habits, Habit::Strikes(harm) => harm.get())
    }

    pub fn shot_range(&self) -> Option<i32> {
        part!(self.habits, Habit::Shoots(range) => range.get())
    }

    /// How much further than others it hears, or `None` if it is deaf.
    pub fn keenness(&self) -> Option<i32> {
        part!(self.senses, Sense::Hearing { keen } => keen.get())
    }

    pub fn goes_to_look(&self) -> bool {
        self.gait != Gait::Rooted && !self.has(&Habit::HoldsGround)
    }

    pub fn gives_chase(&self) -> bool {
        self.goes_to_look() && !self.has(&Habit::Timid)
    }

    pub fn has_eyes(&self) -> bool {
        use Sense::{Distant, Glint, Haste, Openness, Sight, Stillness};
        self.senses.iter().any(|it| {
            matches!(
                it,
                Sight { .. }
                    | Stillness { .. }
                    | Glint { .. }
                    | Haste { .. }
                    | Distant { .. }
                    | Openness { .. }
            )
        })
    }

    /// Whether, left alone at its post, it ever takes its eyes off a cell.
    pub fn relents(&self) -> bool {
        self.habits.iter().any(|habit| {
            matches!(habit, Habit::Sweeps(_) | Habit::Pans { .. } | Habit::Naps { .. } | Habit::SeeksLight(_))
        })
    }

    pub fn is_armed(&self) -> bool {
        self.blow().is_some() || self.shot_range().is_some()
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        let lights = self.carried_light().map(|light| (Sort::Light, light));
        let warned = self.once_warned().map(|kind| (Sort::Monster, kind));
        self.holds.iter().map(|held| (Sort::Pickup, held)).chain(lights).chain(warned)
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strikes(harm) => write!(f, "Its blow costs {harm} health."),
            Self::Shoots(range) => write!(f, "Aims for a turn, then shoots up to {range} cells."),
            Self::Shouts(steps) => write!(f, "Its alarm is heard {steps} steps away."),
            Self::HoldsGround => write!(f, "Never leaves its beat."),
            Self::Timid => write!(f, "Comes to look, but never gives chase."),
            Self::Carries(light) => write!(f, "Carries a light: {light}."),
            Self::Inspects => write!(f, "Notices open doors, tracks, missing loot and bodies."),
            Self::Relights => write!(f, "Relights dead lights."),
            Self::SeeksLight(range) => write!(f, "Drifts to any light within {range}, moving ones first."),
            Self::Sweeps(turns) if turns.get() == 1 => write!(f, "Turns clockwise every turn."),
            Self::Sweeps(turns) => write!(f, "Turns clockwise every {turns} turns."),
            Self::Pans { eighths, turns } => {
                write!(
                    f,
                    "Swings to and fro through {}°, by 45° every {turns} turns.",
                    45 * eighths.get().abs()
                )
            }
            Self::GlancesBack(turns) => write!(f, "Looks behind every {turns} turns."),
            Self::Naps { awake, asleep } => write!(f, "Wakes for {awake} turns, then sleeps for {asleep}."),
            Self::Armoured => write!(f, "Cannot be knocked out by hand."),
            Self::Sleepless => write!(f, "No blow or dart fells it."),
            Self::Noiseless => write!(f, "Makes no footsteps."),
            Self::Shrewd => write!(f, "Sees through any disguise."),
            Self::Bystander => write!(f, "Pays you no heed. Walk into it to change places."),
            Self::Throngs => write!(f, "Beside it, you are hidden."),
            Self::Learns(kind) => write!(f, "After one glimpse of you, comes back as a {kind}."),
            Self::Pilfers => write!(f, "Pockets whatever it walks over."),
        }
    }
}
