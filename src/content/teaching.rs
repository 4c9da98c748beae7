//! What a lesson can be about.

use super::{Content, Id, Sort};

/// A moment at which a lesson can be offered, beside the meeting of a thing that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Alert,
    Bell,
    Body,
    Fence,
    Footsteps,
    Pursuer,
}

const MOMENTS: [(&str, Moment); 6] = [
    ("alert", Moment::Alert),
    ("bell", Moment::Bell),
    ("body", Moment::Body),
    ("fence", Moment::Fence),
    ("footsteps", Moment::Footsteps),
    ("pursuer", Moment::Pursuer),
];
const TEACHABLE: [Sort; 4] = [Sort::Terrain, Sort::Monster, Sort::Tool, Sort::Thief];

impl Moment {
    pub fn named(id: &Id) -> Option<Self> {
        MOMENTS.into_iter().find(|(name, _)| *name == id.as_str()).map(|(_, moment)| moment)
    }
}

impl Content {
    /// If no lesson would ever be offered for this name, the nearest for which one would.
    pub(super) fn teachable_instead(&self, id: &Id) -> Option<&str> {
        if Moment::named(id).is_some() || TEACHABLE.into_iter().any(|sort| self.defines(sort, id)) {
            return None;
        }
        let things = TEACHABLE.into_iter().flat_map(|sort| self.names(sort));
        super::files::nearest(id.as_str(), things.chain(MOMENTS.map(|(name, _)| name)))
    }
}
