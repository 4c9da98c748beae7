//! What monsters will do beyond the next turn, read off their images by playing on.

use super::{PlayerView, SeenMonster, Tag};
use crate::content::SIGHT_RADIUS;
use crate::game::senses::Watcher;
use crate::game::world::{Cause, Crowd, Mind, World};
use crate::game::{Action, Pose, ResolvedAction, Stance};
use crate::grid::{Dir, Pos};

/// How many turns ahead he reckons a schedule, or the answer to a noise.
const HORIZON: usize = 40;

/// The next thing that a monster does differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Pauses,
    SetsOff(Dir),
    Turns(Dir),
}

/// What one monster does about a noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Response {
    pub tag: Tag,
    pub from: Pos,
    /// It goes to look. Otherwise it only stops and listens.
    pub comes: bool,
    /// Where it will stand, and which way it will face.
    pub pose: Pose,
    /// The turns until it does, counting the throw, and for which it stays so.
    pub after: i32,
    pub stays: i32,
}

impl PlayerView {
    /// When a monster whose schedule he knows will next pause, set off or turn, in turns from now.
    pub fn next_change(&self, monster: &SeenMonster) -> Option<(i32, Change)> {
        self.memory.known_monster(monster.tag)?.image.as_ref().filter(|image| image.on_schedule)?;
        let is_near = |other: &SeenMonster| other.pose.pos.is_within(monster.pose.pos, SIGHT_RADIUS);
        let poses: Vec<_> = self.foresee(HORIZON, is_near).poses(monster.tag).collect();
        let walks = monster.next.pos != monster.pose.pos;
        (2..).zip(poses.windows(2)).find_map(|(turns, pair)| {
            let change = match (walks, Dir::toward(pair[0].pos, pair[1].pos)) {
                (true, None) => Change::Pauses,
                (false, Some(dir)) => Change::SetsOff(dir),
                (false, None) if pair[0].facing != pair[1].facing => Change::Turns(pair[1].facing),
                _ => return None,
            };
            Some((turns, change))
        })
    }

    /// Those of whom he knows who would answer the noise of a tool, if he then kept out of their way.
    pub fn responses(&self, slot: usize, target: Pos) -> Vec<Response> {
        let Ok(resolved) = self.resolve(Action::Use { slot, target }) else { return Vec::new() };
        let mut world = self.imagine_world(0);
        let near =
            world.crowd.all().iter().filter(|monster| monster.pose.pos.is_within(target, 2 * SIGHT_RADIUS));
        world.crowd = Crowd::new(near.cloned().collect());
        let starts: Vec<_> =
            world.crowd.all().iter().map(|monster| (monster.tag, monster.pose.pos)).collect();
        let mut courses = vec![Vec::new(); starts.len()];
        for ahead in 0..HORIZON {
            let resolved = if ahead == 0 { resolved } else { ResolvedAction::Wait };
            world.play(resolved);
            world.thief.pos = World::OFFSTAGE;
            courses
                .iter_mut()
                .zip(world.crowd.all())
                .for_each(|(course, it)| course.push((it.mind, it.pose, it.next)));
        }
        let answer = |course: &[(Mind, Pose, Pose)], (tag, from): (Option<Tag>, Pos)| {
            let comes =
                |mind: Mind| matches!(mind, Mind::Suspicious { cause: Cause::Noise, at, .. } if at == target);
            let heeds = |mind: Mind| {
                comes(mind) || matches!(mind, Mind::Listening { toward, .. } if toward == target)
            };
            let stands = |&(mind, pose, next): &(Mind, Pose, Pose)| heeds(mind) && pose.pos == next.pos;
            let arrival = course.iter().position(stands)?;
            let (mind, _, pose) = course[arrival];
            let stays =
                course[arrival..].iter().take_while(|&&(mind, _, next)| heeds(mind) && next == pose).count();
            Some(Response {
                tag: tag?,
                from,
                comes: comes(mind),
                pose,
                after: arrival as i32 + 1,
                stays: stays as i32,
            })
        };
        let mut responses: Vec<_> =
            courses.iter().zip(starts).filter_map(|(course, start)| answer(course, start)).collect();
        responses.sort_by_key(|response| (!response.comes, response.after));
        responses
    }

    /// The monster as it will be once it has answered, with its gaze from there.
    pub fn answering(&self, response: &Response) -> Option<SeenMonster> {
        let mut monster = self.known_monsters().find(|monster| monster.tag == response.tag)?.clone();
        (monster.pose, monster.next) = (response.pose, response.pose);
        monster.demeanour.stance = if response.comes { Stance::Suspicious } else { Stance::Listening };
        let watcher = Watcher::new(&self.content, monster.next, monster.demeanour);
        watcher.look(&mut monster.gaze, &self.opacity, self.vision.algorithm);
        Some(monster)
    }
}
