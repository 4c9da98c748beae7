//! The search over place and time for a way to finish a floor without being so much as glimpsed.
//!
//! While the thief touches nothing, the guards' night does not depend on where he is. So each night is played
//! once with him offstage, and the set of cells that he could be on spreads through it as bits. Only what disturbs
//! the night is played for a single cell. Every way found is replayed by the real rules.

mod bound;
mod branches;
mod compass;
mod explore;
mod frontier;
mod key;
mod layout;
mod moments;
mod passing;
mod query;
mod tree;
mod walk;

pub use compass::estimate;
use explore::{Explorer, Step};
use key::Facts;
use passing::Rigour;
pub use query::{Answer, Query, Trick, Tricks, Until, Verdict, Way};
pub use walk::Walk;

use super::world::World;
use super::{Action, Ending};

/// After this many ways that fail when replayed, the short cuts are given up.
const MOST_FAILURES: u32 = 3;

/// The same world and query always give the same answer.
pub fn search(world: &World, query: &Query) -> Answer {
    search_while(world, query, &mut |_| true)
}

/// The same, which also stops when `goes_on` says so. It is told the work done so far.
pub fn search_while(world: &World, query: &Query, goes_on: &mut dyn FnMut(u64) -> bool) -> Answer {
    let (mut best, mut work) = (None::<Way>, 0);
    let (mut rigour, mut most_turns) = (Rigour::Loose, query.most_turns);
    let is_proved = 'passes: loop {
        let facts = Facts::of(world, most_turns.is_none(), rigour == Rigour::Strict);
        let mut explorer = Explorer::new(world, query, &facts, rigour, most_turns);
        let (earlier, mut failures) = (work, 0);
        let is_proved = loop {
            if work >= query.budget || !goes_on(work) {
                break 'passes false;
            }
            let step = explorer.step();
            work = earlier + explorer.work();
            match step {
                Step::Going => {}
                Step::Exhausted => break failures == 0 && !explorer.moments.is_loose,
                Step::Won(actions) => match replay(world, actions, &query.until) {
                    Some(way) => {
                        most_turns = Some(way.actions.len() as i32 - 1);
                        best = Some(way);
                        if !query.shortest {
                            break 'passes false;
                        } else if facts.period.is_some() {
                            // It has taken late arrivals to be as good as early ones.
                            continue 'passes;
                        }
                        explorer.most_turns = most_turns;
                    }
                    None if rigour == Rigour::Loose && failures + 1 == MOST_FAILURES => break false,
                    None => failures += 1,
                },
            }
        };
        if is_proved || rigour == Rigour::Strict || !(failures > 0 || explorer.moments.has_overlooked) {
            break is_proved;
        }
        rigour = Rigour::Strict;
    };
    let verdict = match best {
        Some(way) => Verdict::Found(Way { is_shortest: is_proved, ..way }),
        None if is_proved => Verdict::Impossible,
        None => Verdict::GaveUp,
    };
    Answer { verdict, work }
}

/// The way that these actions make, if they reach their end with the thief never noticed.
pub fn replay(world: &World, actions: Vec<Action>, until: &Until) -> Option<Way> {
    let (mut world, mut tricks, mut ending) = (world.clone(), Vec::new(), None);
    for (turn, &action) in actions.iter().enumerate() {
        let resolved = world.resolver().resolve(action).ok().filter(|_| ending.is_none())?;
        tricks.extend(Trick::of(&world, resolved).map(|trick| (turn, trick)));
        ending = Some(world.play(resolved)).filter(|outcome| outcome.notices.is_empty())?.ending;
    }
    ending.map_or(until.is_met(&world), |ending| ending == Ending::Escaped).then_some(Way {
        actions,
        tricks,
        is_shortest: false,
    })
}
