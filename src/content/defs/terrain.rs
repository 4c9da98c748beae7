use std::fmt;

use serde::Deserialize;

use super::{Loudness, Reference, Sort, part};
use crate::content::{Glyph, Id, Look, Num, Text};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
pub struct TerrainDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    /// Stands for it in any map, with no legend.
    #[serde(default)]
    pub glyph: Option<Glyph>,
    pub look: Look,
    #[serde(default)]
    pub passage: Passage,
    #[serde(default)]
    pub traits: Vec<TerrainTrait>,
}

/// Who can be in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Passage {
    /// Anyone.
    #[default]
    Open,
    /// Nobody.
    Solid,
    /// The thief, and creatures that creep or fly.
    Crawl,
    /// Nobody stays in it, but the thief vaults straight across (never diagonally) to the cell beyond.
    Vault,
    /// Only fliers. The thief's dash leaps it.
    Gap,
}

/// A way of getting about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Gait {
    /// On two feet, with hands for doors.
    #[default]
    Walks,
    /// Low enough to crawl, but stopped by doors.
    Creeps,
    /// Crosses gaps and crawlways with no footsteps, but is stopped by doors.
    Flies,
    /// Never leaves its cell, and nobody passes it.
    Rooted,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum TerrainTrait {
    Opaque,
    Soundproof,
    /// Sound loses this many more steps in passing.
    Muffles(Loudness),
    Hides,
    Loud(Loudness),
    /// Loud only if the thief also moved on the turn before.
    Creaks(Loudness),
    Silent,
    Washes,
    Glows,
    /// A door: whoever has hands walks in, and it becomes the named terrain.
    Opens(Id),
    Closes(Id),
    /// A door for a thief who holds the key. No monster opens it.
    Locked {
        key: Id,
        opens: Id,
    },
    /// Walking into it pulls it: it becomes the named terrain and every gate on the floor rises.
    Lever(Id),
    Gate(Id),
    /// Becomes the named terrain under the thief's feet.
    Trodden(Id),
    /// Like `Trodden`, and guards who see it come to look.
    Tracks(Id),
    /// Walking into it heals once, and it becomes the named terrain.
    Heals {
        health: Num<1, 99>,
        leaves: Id,
    },
    Exit,
    /// Travel heads for such an exit only when it is pointed at.
    Spare,
    /// The thief can push and drag it. Where it first stood, it leaves the named terrain.
    Movable(Id),
    /// Not even a climber gets over it.
    Sheer,
    /// Whoever has seen it knows what the triggers that it sets off will do.
    Wired,
}

impl TerrainDef {
    #[inline]
    pub fn has(&self, wanted: &TerrainTrait) -> bool {
        self.traits.contains(wanted)
    }

    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.has(&TerrainTrait::Opaque)
    }

    pub fn is_exit(&self) -> bool {
        self.has(&TerrainTrait::Exit)
    }

    pub fn is_main_exit(&self) -> bool {
        self.is_exit() && !self.has(&TerrainTrait::Spare)
    }

    /// Whether no light burns one who is inside it, as in a wardrobe.
    pub fn shuts_out_light(&self) -> bool {
        self.is_opaque() && self.has(&TerrainTrait::Hides)
    }

    #[inline]
    pub fn is_wall(&self) -> bool {
        self.passage == Passage::Solid && self.is_opaque()
    }

    /// Whether things can stand on it: it is open, and no door, cover, trap or stair.
    pub fn is_ground(&self) -> bool {
        use TerrainTrait::{Closes, Exit, Hides, Opaque, Trodden};
        self.passage == Passage::Open
            && !self.traits.iter().any(|part| matches!(part, Opaque | Hides | Closes(_) | Trodden(_) | Exit))
    }

    /// Nobody steps diagonally between two barriers.
    pub fn is_barrier(&self) -> bool {
        matches!(self.passage, Passage::Solid | Passage::Vault)
    }

    /// What a closed, unlocked door becomes.
    pub fn opens(&self) -> Option<&Id> {
        part!(self.traits, TerrainTrait::Opens(open) => open)
    }

    /// The key to a locked door, and what the door becomes.
    pub fn lock(&self) -> Option<(&Id, &Id)> {
        part!(self.traits, TerrainTrait::Locked { key, opens } => (key, opens))
    }

    pub fn closes(&self) -> Option<&Id> {
        part!(self.traits, TerrainTrait::Closes(closed) => closed)
    }

    /// Whether walking into it works it, as a lever or a font, and does not enter it.
    pub fn is_handled(&self) -> bool {
        self.passage == Passage::Solid && self.opens().is_none()
    }

    /// What a lever that can be pulled becomes.
    pub fn lever(&self) -> Option<&Id> {
        part!(self.traits, TerrainTrait::Lever(pulled) => pulled).filter(|_| self.is_handled())
    }

    pub fn gate(&self) -> Option<&Id> {
        part!(self.traits, TerrainTrait::Gate(raised) => raised)
    }

    /// What a load that has never been moved stands on.
    pub fn movable(&self) -> Option<&Id> {
        part!(self.traits, TerrainTrait::Movable(under) => under)
    }

    /// Whether a load can be pushed onto it.
    pub fn takes_a_load(&self) -> bool {
        self.is_ground() || (self.passage == Passage::Open && self.closes().is_some())
    }

    /// Whether the thief can be in it as it is now.
    #[inline]
    pub fn holds_thief(&self) -> bool {
        matches!(self.passage, Passage::Open | Passage::Crawl)
    }

    /// Whether a monster can be in it as it is now.
    #[inline]
    pub fn holds(&self, gait: Gait) -> bool {
        match self.passage {
            Passage::Open => true,
            Passage::Crawl => matches!(gait, Gait::Creeps | Gait::Flies),
            Passage::Gap => gait == Gait::Flies,
            Passage::Solid | Passage::Vault => false,
        }
    }

    /// Whether a monster can pass, opening it if need be.
    #[inline]
    pub fn admits(&self, gait: Gait) -> bool {
        self.holds(gait) || (gait == Gait::Walks && self.opens().is_some())
    }

    /// Whether play can turn it into other terrain.
    #[inline]
    pub fn can_change(&self) -> bool {
        self.traits.iter().any(|feature| feature.becomes().is_some())
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.traits.iter().flat_map(|feature| {
            let key =
                if let TerrainTrait::Locked { key, .. } = feature { Some((Sort::Item, key)) } else { None };
            feature.becomes().map(|id| (Sort::Terrain, id)).into_iter().chain(key)
        })
    }
}

impl TerrainTrait {
    /// The terrain into which it turns its cell.
    #[inline]
    fn becomes(&self) -> Option<&Id> {
        use TerrainTrait::*;
        match self {
            Opens(id) | Closes(id) | Lever(id) | Gate(id) | Trodden(id) | Tracks(id) | Movable(id) => {
                Some(id)
            }
            Heals { leaves: id, .. } | Locked { opens: id, .. } => Some(id),
            _ => None,
        }
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Open => "Anyone can walk here.",
            Self::Solid => "Blocks the way.",
            Self::Crawl => "You can crawl in; guards cannot.",
            Self::Vault => "Walk straight into it to vault across; no monster follows.",
            Self::Gap => "Only fliers cross it, but your dash leaps it.",
        })
    }
}

impl fmt::Display for Gait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Walks => "Opens doors.",
            Self::Creeps => "Follows you under furniture, but cannot open doors.",
            Self::Flies => "Flies with no footsteps, but cannot open doors.",
            Self::Rooted => "Never leaves its place.",
        })
    }
}

impl fmt::Display for TerrainTrait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Opaque => write!(f, "Blocks sight and light."),
            Self::Soundproof => write!(f, "Stops sound."),
            Self::Muffles(steps) => write!(f, "Takes {steps} steps off any sound."),
            Self::Hides => write!(f, "Hides you, unless a searcher comes alongside or saw you go in."),
            Self::Loud(steps) => write!(f, "Your step is heard {steps} away."),
            Self::Creaks(steps) => write!(f, "Heard {steps} away, unless you pause before each step."),
            Self::Silent => write!(f, "No step or dash makes a sound here, yours or theirs."),
            Self::Washes => write!(f, "Breaks your scent trail."),
            Self::Glows => write!(f, "Whoever stands here is lit."),
            Self::Opens(_) => write!(f, "Walk in to open it, or peep through first."),
            Self::Closes(_) => write!(f, "Can be closed. Guards notice if you leave it open."),
            Self::Locked { key, .. } => write!(f, "Needs the {key}."),
            Self::Lever(_) => write!(f, "Walk into it to raise every gate on this floor."),
            Self::Gate(_) => write!(f, "A lever raises it."),
            Self::Trodden(id) => write!(f, "Your step leaves {id}."),
            Self::Tracks(id) => write!(f, "Your step leaves {id} for guards to find."),
            Self::Heals { health, .. } => write!(f, "Walk into it to heal {health}, once."),
            Self::Exit => write!(f, "The way out."),
            Self::Spare => write!(f, "Travel takes it only if you point at it."),
            Self::Movable(_) => write!(f, "Can be pushed or dragged. Guards notice that it has moved."),
            Self::Sheer => write!(f, "Cannot be climbed."),
            Self::Wired => write!(f, "You can trace what it works, and plans allow for it."),
        }
    }
}
