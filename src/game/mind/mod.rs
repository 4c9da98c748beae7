//! Monsters' minds. A mind learns of the thief only by a `Stimulus`, which is what one of its senses handed
//! it. It also changes as its timers run out and as it arrives somewhere. It chooses each step from the floor
//! plan and what it has learnt.

mod chores;
mod gather;
mod intent;
mod react;
mod route;
mod traffic;

pub use intent::SEARCH_RADIUS;
pub use route::{PATROL_LIMIT, Planner};
pub use traffic::{commit_steps, open_doors_ahead, take_steps};

use super::Event;
use super::senses::Notice;
use super::turn::{Remark, Turn};
use super::world::{Evidence, MonsterId};
use crate::content::Occasion;
use crate::fov::Field;
use crate::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stimulus {
    Glimpsed(Pos),
    Caught(Pos),
    /// A comrade shouted that the thief is there.
    Told(Pos),
    /// A noise, with nobody nearer to go and look.
    Heard(Pos),
    /// A noise that another will see to.
    Overheard(Pos),
    Scent(Pos),
    Found(Pos, Evidence),
}

/// Lets every mind take in the turn. `left` is the cell that each monster stepped out of.
pub fn think(turn: &mut Turn, notices: &[(MonsterId, Notice)], fields: &[Field], left: &[(MonsterId, Pos)]) {
    chores::pass_time(turn);
    let shouts = gather::sightings(turn, notices);
    gather::shouts(turn, &shouts);
    gather::noises(turn);
    gather::scents(turn);
    gather::evidence(turn, fields);
    chores::shut_doors(turn, left);
    chores::set_things_right(turn);
    chores::pilfer(turn);
    chores::join_the_thief(turn);
    take_aim(turn);
}

/// Lets minds take in the noises made since they thought.
pub fn hear(turn: &mut Turn) {
    gather::noises(turn);
}

/// Tells a monster where the thief is.
pub fn rouse(turn: &mut Turn, id: MonsterId) {
    turn.stimulate(id, Stimulus::Told(turn.world.thief.pos));
}

fn take_aim(turn: &mut Turn) {
    let thief = turn.world.thief.pos;
    for monster in turn.world.crowd.all_mut() {
        let in_range = |range| monster.pose.pos.is_within(thief, range);
        let ready = monster.contact && monster.stance().is_alarmed() && monster.timers.reeling == 0;
        let aiming = ready && turn.content.monsters[monster.kind].shot_range().is_some_and(in_range);
        turn.events.extend((aiming && !monster.aiming).then_some(Event::Aiming(monster.kind)));
        monster.aiming = aiming;
    }
}

impl Turn<'_> {
    fn stimulate(&mut self, id: MonsterId, stimulus: Stimulus) {
        if self.world.crowd[id].demeanour().is_harmless(self.content) {
            return;
        }
        let said = react::react(&mut self.world.crowd[id], self.content, stimulus);
        self.remark(id, said);
    }

    fn remark(&mut self, by: MonsterId, occasion: Option<Occasion>) {
        self.remarks.extend(occasion.map(|occasion| Remark { by, occasion }));
    }
}
