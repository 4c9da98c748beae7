use std::fmt;

use serde::Deserialize;

use super::{Gold, Loudness, MonsterDef, Range, Reference, Sort, Turns};
use crate::content::{Glyph, Id, Look, Num, Text};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Tool", deny_unknown_fields)]
pub struct ToolDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    #[serde(default)]
    pub glyph: Option<Glyph>,
    pub look: Look,
    /// Uses in each one found or bought.
    pub charges: Num<1, 99>,
    /// It costs breath, as a dash does, and no charge.
    #[serde(default)]
    pub breath: bool,
    /// At 0 the fence does not sell it.
    #[serde(default)]
    pub price: Gold,
    pub aim: Aim,
    /// It cannot be used on a lit cell.
    #[serde(default)]
    pub needs_dark: bool,
    /// All happen at the target, in order. The tool is refused if none of them would do anything.
    pub effects: Vec<Effect>,
    /// The kinds of monster that effects with a radius strike. With none, they strike all.
    #[serde(default)]
    pub only: Vec<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Aim {
    /// Works where the thief stands.
    Here,
    /// Works on one of the eight cells around the thief.
    Beside,
    /// Works on any cell in view within this range, on a clear line.
    Thrown(Range),
}

type Spread = Num<0, 8>;

/// What a tool does. `game::tools` holds the rule of each.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// The tool lies at the target, and the effects after this one happen that many turns later.
    Delay(Num<1, 99>),
    Noise(Loudness),
    /// A noise on every third turn for a while.
    Lure {
        loudness: Loudness,
        turns: Turns,
    },
    /// Puts out standing lights, and carried ones until the watch changes.
    Douse {
        radius: Spread,
    },
    Smoke {
        radius: Spread,
        turns: Turns,
    },
    /// Monsters notice nothing and stand still.
    Dazzle {
        radius: Spread,
        turns: Turns,
    },
    Sleep {
        radius: Spread,
        turns: Turns,
    },
    /// Wipes out the scent trail, and stops every nose in the radius.
    Mask {
        radius: Spread,
        turns: Turns,
    },
    /// The thief also sees from the target, until doing anything but wait.
    Peer,
    Unlock,
    /// A closed door that no monster can open for a while.
    Wedge {
        turns: Turns,
    },
    /// Sets down the named light for a while.
    Shine {
        light: Id,
        turns: Turns,
    },
    /// Monsters in the radius stay in view for the rest of the floor, even behind walls.
    Mark {
        radius: Spread,
    },
    /// Carries the thief to the target.
    Pull,
    /// Carries the thief from one dark cell to another, even through bars.
    Flit,
    /// Gives the thief back his breath.
    Breathe,
    /// Takes what lies at the target, or hangs on the belt there.
    Snatch,
    Heal(Num<1, 99>),
    /// Covers open ground with the named terrain.
    Lay {
        terrain: Id,
        radius: Spread,
    },
}

impl ToolDef {
    /// The effects that come before any delay.
    pub fn effects_at_once(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().take_while(|effect| !matches!(effect, Effect::Delay(_)))
    }

    pub fn strikes(&self, monster: &MonsterDef) -> bool {
        self.only.is_empty() || self.only.contains(&monster.id)
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        let made = self.effects.iter().filter_map(|effect| match effect {
            Effect::Shine { light, .. } => Some((Sort::Light, light)),
            Effect::Lay { terrain, .. } => Some((Sort::Terrain, terrain)),
            _ => None,
        });
        made.chain(self.only.iter().map(|kind| (Sort::Monster, kind)))
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Here => write!(f, "Works where you stand."),
            Self::Beside => write!(f, "Works on a cell beside you."),
            Self::Thrown(range) => write!(f, "Reaches {range} cells."),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = |radius: &Spread| match radius.get() {
            0 => "at the target".to_owned(),
            1 => "within 1 (not diagonally)".to_owned(),
            cells => format!("within {cells}"),
        };
        match self {
            Self::Delay(turns) => write!(f, "Waits {turns} turns, and goes off once the watch has looked."),
            Self::Noise(steps) => write!(f, "Makes a noise heard {steps} steps away."),
            Self::Lure { loudness, turns } => {
                write!(f, "Keeps sounding for {turns} turns, heard {loudness} away.")
            }
            Self::Douse { radius } => write!(f, "Puts out any flame {}, even a carried one.", within(radius)),
            Self::Smoke { radius, turns } => write!(f, "Blocks sight {} for {turns} turns.", within(radius)),
            Self::Dazzle { radius, turns } => {
                write!(f, "Dazzles those with eyes {} for {turns} turns.", within(radius))
            }
            Self::Sleep { radius, turns } => {
                write!(f, "Fells whoever can sleep {} for up to {turns} turns.", within(radius))
            }
            Self::Mask { radius, turns } => {
                write!(f, "Wipes out your trail, and stops noses {} for {turns} turns.", within(radius))
            }
            Self::Peer => write!(f, "Lets you see from the target too, for as long as you wait."),
            Self::Unlock => write!(f, "Opens a locked door with no key."),
            Self::Wedge { turns } => write!(f, "Shuts a door against monsters for {turns} turns."),
            Self::Shine { light, turns } => write!(f, "Sets down a light ({light}) for {turns} turns."),
            Self::Mark { radius } => {
                write!(f, "Monsters {} stay in view, even behind walls.", within(radius))
            }
            Self::Pull => write!(f, "Carries you to the target."),
            Self::Flit => write!(f, "Takes you from shadow to any shadow that you can see."),
            Self::Breathe => write!(f, "Gives you your breath back."),
            Self::Snatch => write!(f, "Takes what lies at the target, or hangs on a belt there."),
            Self::Heal(health) => write!(f, "Heals {health}."),
            Self::Lay { terrain, radius } => {
                write!(f, "Covers the ground {} with {terrain}.", within(radius))
            }
        }
    }
}

impl Effect {
    /// Whether it could make a cell lit or dark, by a light itself or by what stands in its way.
    pub fn may_change_light(&self) -> bool {
        !matches!(
            self,
            Self::Delay(_)
                | Self::Noise(_)
                | Self::Lure { .. }
                | Self::Mask { .. }
                | Self::Mark { .. }
                | Self::Peer
                | Self::Pull
                | Self::Flit
                | Self::Breathe
                | Self::Heal(_)
        )
    }
}
