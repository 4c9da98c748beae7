use std::fmt;

use serde::Deserialize;

use super::{Degrees, LIGHT_RADIUS};
use crate::content::{Glyph, Id, Look, Num, Text};
use crate::grid::Dir;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Light", deny_unknown_fields)]
pub struct LightDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    #[serde(default)]
    pub glyph: Option<Glyph>,
    /// Its colour is also the colour of the light.
    pub look: Look,
    /// Every cell that it can see within this radius is lit.
    pub radius: Num<0, LIGHT_RADIUS>,
    #[serde(default)]
    pub flame: Flame,
    /// How wide its beam is, unless it shines all round.
    #[serde(default)]
    pub angle: Option<Degrees>,
    /// Where the beam points, unless a monster carries it.
    #[serde(default)]
    pub facing: Option<Dir>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Flame {
    /// Stands in its cell, where nobody can walk. The thief pinches it out or relights it by hand.
    #[default]
    Small,
    /// Stands in its cell, and only a tool puts it out.
    Large,
    /// A light with no body, such as moonlight: not drawn, in nobody's way, and never put out.
    Bodiless,
}

impl LightDef {
    pub fn blocks_the_way(&self) -> bool {
        self.flame != Flame::Bodiless
    }
}

impl fmt::Display for Flame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Small => "Walk into it to put it out, or to light it again.",
            Self::Large => "Too fierce to put out by hand.",
            Self::Bodiless => "Cannot be put out.",
        })
    }
}
