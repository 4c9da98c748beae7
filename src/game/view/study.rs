//! What the thief learns of a monster by watching it.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{Image, KnownMonster, PlayerView, Study, Tag};
use crate::content::{Gait, Habit, part};
use crate::game::world::{Beat, Mind, Monster, MonsterId, World};
use crate::game::{Pose, Stance};
use crate::grid::{Dir, PathSearch, Pos};

/// How far one whose round is unknown is supposed to walk straight on.
const STRAIGHT_ON: usize = 8;
/// A round that takes in more ground than this is too long to learn by watching.
const MOST_GROUND: usize = 5000;

impl PlayerView {
    /// Those that never move are noted before the rest, since they bar the ways that he guesses for those.
    pub(super) fn note_rooted(&mut self, world: &World, ids: &[MonsterId]) {
        for monster in ids.iter().map(|&id| &world.crowd[id]) {
            if self.content.monsters[monster.kind].gait == Gait::Rooted {
                self.stage.add_rooted(monster.pose.pos);
            }
        }
    }

    /// Notes a monster in view, and gives the tag by which he knows it.
    pub(super) fn get_to_know(&mut self, monster: &mut Monster) -> Tag {
        let (known, turn) = (&mut self.memory.acquaintances, self.tally.turns);
        let tag = monster.tag.filter(|tag| tag.0 < known.len()).unwrap_or(Tag(known.len()));
        monster.tag = Some(tag);
        let earlier = known.get_mut(tag.0).map(|old| (std::mem::take(&mut old.patrol), old.study.take()));
        let (mut patrol, study) = earlier.unwrap_or_default();
        if monster.stance() == Stance::Calm && monster.next.pos != monster.pose.pos {
            patrol.extend([monster.pose.pos, monster.next.pos]);
        }

        let study = self.study(monster, study.unwrap_or_default());
        let now = KnownMonster {
            kind: monster.kind,
            pose: monster.pose,
            stance: monster.stance(),
            holds: monster.holds.clone(),
            turn,
            patrol,
            image: Some(self.picture(monster, study.complete)),
            study: (study != Study::default()).then_some(study),
            whereabouts: Vec::new(),
        };
        match self.memory.acquaintances.get_mut(tag.0) {
            Some(old) => *old = now,
            None => self.memory.acquaintances.push(now),
        }
        tag
    }

    pub fn knows_schedule(&self, tag: Tag) -> bool {
        self.memory
            .known_monster(tag)
            .and_then(|known| known.study.as_ref())
            .is_some_and(|study| study.complete)
    }

    /// A sentry at his post is known at a glance. A patrol is known once it has been seen at each of its stops,
    /// and then at one of them again.
    fn study(&self, monster: &Monster, mut study: Study) -> Study {
        let (def, stops) = (&self.content.monsters[monster.kind], monster.beat.stops());
        if part!(def.habits, Habit::SeeksLight(_) => ()).is_some() {
            return Study::default();
        }
        let has_all = |seen: &BTreeSet<Pos>| stops.iter().all(|stop| seen.contains(stop));
        if study.complete && !has_all(&study.stops) {
            study = Study::default();
        }
        let here = monster.pose.pos;
        let at_hand = stops.iter().copied().filter(|stop| stop.steps_to(here) <= 1);
        let stop = at_hand.min_by_key(|stop| stop.distance_squared(here));
        let is_on_duty = def.gait == Gait::Rooted || matches!(monster.mind, Mind::Calm | Mind::Asleep);
        if let Some(stop) =
            stop.filter(|&stop| is_on_duty && !study.complete && study.last_stop != Some(stop))
        {
            let is_back = !study.stops.insert(stop);
            let is_sentry = stops.iter().all(|&other| other == stop);
            study.last_stop = Some(stop);
            study.complete =
                is_sentry || (is_back && has_all(&study.stops) && self.knows_the_ground(monster));
        }
        study
    }

    /// Whether the floor that he remembers joins up all of a monster's stops.
    fn knows_the_ground(&self, monster: &Monster) -> bool {
        let gait = self.content.monsters[monster.kind].gait;
        let edge = |from: Pos, dir: Dir| {
            self.stage.can_step(from, from.step(dir), gait).then(|| (from.step(dir), 1))
        };
        let mut unreached: BTreeSet<_> = monster.beat.stops().iter().copied().collect();
        let mut visited = 0;
        PathSearch::run(
            self.stage.size(),
            [(monster.pose.pos, 0)],
            edge,
            |_| 0,
            |pos, _| {
                unreached.remove(&pos);
                visited += 1;
                if unreached.is_empty() || visited > MOST_GROUND {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        unreached.is_empty()
    }

    /// He can read a monster's mood, how long it will last, and what known ground it means to search. Where else it goes he
    /// knows only by its schedule.
    pub(super) fn picture(&self, monster: &Monster, studied: bool) -> Image {
        let mut image = monster.clone();
        let is_known = |pos: &Pos| self.memory.at(*pos).is_some();
        let is_readable = studied || image.stance() == Stance::Searching;
        if !(is_readable && image.route.as_ref().is_none_or(|route| route.steps.iter().all(is_known))) {
            image.route = None;
        }
        if !studied {
            (image.beat, image.held_up) = (self.guess_beat(&image), 0);
        }
        if let Mind::Searching { spot, .. } = &mut image.mind
            && !is_known(spot)
        {
            (*spot, image.route) = (image.next.pos, None);
        }
        Image {
            on_schedule: studied && !image.stance().is_alarmed(),
            monster: image,
            traced: self.tally.turns,
        }
    }

    /// One that walks is supposed to keep straight on, and one that stands to stay.
    pub(super) fn guess_beat(&self, monster: &Monster) -> Beat {
        let gait = self.content.monsters[monster.kind].gait;
        let heading = Dir::toward(monster.pose.pos, monster.next.pos);
        let onward =
            |&pos: &Pos| heading.map(|dir| pos.step(dir)).filter(|&to| self.stage.can_step(pos, to, gait));
        let end = std::iter::successors(Some(monster.next.pos), onward).take(STRAIGHT_ON).last();
        let post = Pose { pos: end.unwrap_or(monster.next.pos), facing: monster.next.facing };
        Beat { post, patrol: Vec::new(), leg: 0, pause: 0 }
    }
}
