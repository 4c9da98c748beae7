//! The versions of saves and replays, and all that tells one from another.
//!
//! Version 2 only adds optional fields, to the state and to the content, so the same types read both. What
//! an old game keeps for life is the way it is verified: its checksums and keyframes cover only the state
//! that its version knew of.

use serde::{Deserialize, Serialize};

use super::Snapshot;
use crate::content::files::{Outline, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub enum Version {
    One = 1,
    Two = 2,
}

impl Version {
    pub const LATEST: Self = Self::Two;

    /// The version in which a recording began. A file says so only if that is not its own.
    pub(super) fn begun(file: Self, stated: Option<Self>) -> Self {
        stated.unwrap_or(file)
    }

    /// What a file of the latest version says of a recording that began in this one.
    pub(super) fn stated(self) -> Option<Self> {
        (self != Self::LATEST).then_some(self)
    }

    /// Whether two states agree in all that this version stored.
    pub(super) fn agree(self, one: &Snapshot, other: &Snapshot) -> bool {
        one == other || (self == Self::One && as_in_version_1(one) == as_in_version_1(other))
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let known = [Self::One, Self::Two].into_iter().find(|&version| version as u32 == number);
        known.ok_or_else(|| format!("there has never been a version {number}"))
    }
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version as Self
    }
}

/// The fields of version 1, by the field that holds their record. This table never changes.
const VERSION_1: [(&str, &str); 17] = [
    (
        "state",
        "run briefing vision tally thief legend terrain lamps smoke wedges items devices clues trail washed \
         monsters known stale known_lamps known_items acquaintances sighting last_hunted leads exit",
    ),
    ("run", "venture difficulty phase record debugged"),
    ("phase", "ware price sold"),
    ("record", "name tally haul finished"),
    ("tally", "turns glimpses alarms knockouts"),
    ("briefing", "name bell seed floor about objective hints"),
    ("hints", "at radius text"),
    ("vision", "algorithm stealth"),
    ("thief", "pos health max_health winded gold haul satchel tools talents pulled_lever moved vantage"),
    ("tools", "kind charges"),
    ("devices", "at tool works turns"),
    (
        "monsters",
        "kind pose next mind beat timers route holds held_up moved wary contact aiming doused marked tag",
    ),
    ("mind", "turns toward at cause heading around spot"),
    ("beat", "post patrol leg pause"),
    ("timers", "reeling dazzled masked hoarse"),
    ("acquaintances", "kind pose stance turn holds patrol"),
    ("sighting", "turn by from at risk means lit light"),
];

fn as_in_version_1(state: &Snapshot) -> String {
    let text = ron::to_string(state).expect("the stored types are plain data");
    known_to_version_1(Outline(&text), Span { start: 0, end: text.len() }, "state")
}

/// The value in the field `holder`, without the fields that later versions gave it.
fn known_to_version_1(outline: Outline, value: Span, holder: &str) -> String {
    let (text, parts) = (&outline.0[value.range()], outline.children(value));
    let Some(first) = parts.first() else { return text.to_owned() };
    let fields = VERSION_1.iter().find(|&&(name, _)| name == holder).map(|(_, fields)| fields);
    let kept = parts.iter().filter_map(|part| {
        let key = &outline.0[part.key.range()];
        if !key.starts_with(char::is_alphabetic) {
            return Some(format!("{key}{}", known_to_version_1(outline, part.value, holder)));
        }
        let is_known = fields.is_none_or(|fields| fields.split(' ').any(|field| field == key));
        is_known.then(|| format!("{key}:{}", known_to_version_1(outline, part.value, key)))
    });
    let (opening, closing) = (&outline.0[value.start..first.key.start], &text[text.len() - 1..]);
    format!("{opening}{}{closing}", kept.collect::<Vec<_>>().join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_fields_are_left_out_at_any_depth_and_released_ones_are_kept() {
        let known = |text| known_to_version_1(Outline(text), Span { start: 0, end: str::len(text) }, "state");
        let old =
            "(monsters:[(kind:\"a\",timers:(),mind:Out(turns:2))],acquaintances:[(turn:3)],exit:Some((1,2)))";
        let new = "(monsters:[(kind:\"a\",name:\"b\",timers:(wet:1),mind:Out(turns:2,bound:true))],\
                   acquaintances:[(turn:3,leg:1)],exit:Some((1,2)),plans:[1])";
        assert_eq!(known(new), known(old));
        for changed in
            [old.replace("turn:3", "turn:4"), old.replace("Out", "Calm"), old.replace("1,2", "2,1")]
        {
            assert_ne!(
                known_to_version_1(Outline(&changed), Span { start: 0, end: changed.len() }, "state"),
                known(old)
            );
        }
    }
}
