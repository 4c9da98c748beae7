//! How one stimulus changes one mind. Nothing here can see the world.

use super::Stimulus;
use crate::content::{Content, Occasion};
use crate::game::world::{Cause, Evidence, Mind, Monster};
use crate::grid::{Dir, Pos};

/// Gives what the monster says about it, if anything.
pub fn react(monster: &mut Monster, content: &Content, stimulus: Stimulus) -> Option<Occasion> {
    let def = &content.monsters[monster.kind];
    let rules = &content.rules;
    let here = monster.pose.pos;
    // Long enough to get there by a winding way, and short enough to give up on a place out of reach.
    let patience =
        |at: Pos, goes: bool| rules.look_turns.get() + i32::from(goes) * (12 + 3 * here.steps_to(at));
    let suspect = |at, cause| Mind::Suspicious { at, cause, turns: patience(at, def.goes_to_look()) };
    let hunt = |at, heading| Mind::Hunting { at, heading, turns: patience(at, def.gives_chase()) };

    let (mind, occasion) = match (stimulus, monster.mind) {
        (_, Mind::Out { .. }) => return None,

        (Stimulus::Caught(at), Mind::Hunting { at: before, heading, .. }) => {
            (hunt(at, Dir::toward(before, at).or(heading)), None)
        }
        (Stimulus::Caught(at), Mind::Searching { .. }) => (hunt(at, None), Some(Occasion::Hunt)),
        (Stimulus::Caught(at), _) => {
            stop_short(monster);
            (hunt(at, None), Some(Occasion::Hunt))
        }
        (Stimulus::Glimpsed(at), _) => {
            stop_short(monster);
            (suspect(at, Cause::Glimpse), Some(Occasion::Glimpse))
        }
        // What it perceives for itself outweighs anything else.
        _ if monster.contact => return None,

        (Stimulus::Told(at), _) => (hunt(at, None), None),
        (Stimulus::Heard(at), Mind::Hunting { .. }) => (hunt(at, None), None),
        // It has been there already. If it began afresh, a noise that goes on would root it to the spot.
        (Stimulus::Heard(at), Mind::Searching { spot, .. }) if here.steps_to(at) <= 1 => {
            (Mind::Searching { around: at, spot, turns: rules.search_turns.get() }, None)
        }
        (Stimulus::Heard(at), Mind::Searching { .. }) => (search(content, at), None),
        (_, Mind::Hunting { .. }) => return None,

        (Stimulus::Found(at, Evidence::Body), _) => {
            (suspect(at, Cause::Evidence(Evidence::Body)), Some(Occasion::Body))
        }
        (Stimulus::Scent(at), Mind::Searching { turns, .. }) => {
            (Mind::Searching { around: at, spot: at, turns }, None)
        }
        (_, Mind::Searching { .. }) => return None,

        (Stimulus::Heard(at), Mind::Suspicious { cause: cause @ (Cause::Glimpse | Cause::Noise), .. })
        | (Stimulus::Scent(at), Mind::Suspicious { cause: cause @ (Cause::Glimpse | Cause::Scent), .. }) => {
            (suspect(at, cause), None)
        }
        (Stimulus::Heard(at), _) => (suspect(at, Cause::Noise), Some(Occasion::Noise)),
        (Stimulus::Overheard(_), Mind::Suspicious { .. }) => return None,
        (Stimulus::Overheard(toward), _) => {
            (Mind::Listening { toward, turns: rules.listen_turns.get() }, None)
        }
        (Stimulus::Scent(at), _) => (suspect(at, Cause::Scent), Some(Occasion::Scent)),
        (Stimulus::Found(at, evidence), _) => {
            (suspect(at, Cause::Evidence(evidence)), Some(occasion_of(evidence)))
        }
    };
    monster.mind = mind;
    monster.wary |= monster.stance().is_after_the_thief();
    occasion
}

pub fn search(content: &Content, around: Pos) -> Mind {
    Mind::Searching { around, spot: around, turns: content.rules.search_turns.get() }
}

/// It stares, or draws breath to shout, which is the thief's turn of grace.
fn stop_short(monster: &mut Monster) {
    monster.timers.reeling = monster.timers.reeling.max(1);
}

fn occasion_of(evidence: Evidence) -> Occasion {
    match evidence {
        Evidence::OpenDoor => Occasion::Door,
        Evidence::DeadLight => Occasion::Dark,
        Evidence::Theft => Occasion::Theft,
        Evidence::Tracks => Occasion::Tracks,
        Evidence::Body => Occasion::Body,
        Evidence::Moved => Occasion::Moved,
    }
}
