//! What monsters will do beyond the next turn, read off their images by playing on.

use super::{Basis, PlayerView, SeenMonster, Tag};
use crate::content::SIGHT_RADIUS;
use crate::fov::symmetric_line;
use crate::game::senses::{Figure, Watcher};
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
        let (_, poses) = self.foresee(HORIZON).into_iter().find(|(tag, _)| *tag == monster.tag)?;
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
            let comes = |mind: Mind| matches!(mind, Mind::Suspicious { cause: Cause::Noise, .. });
            let heeds = |mind: Mind| comes(mind) || matches!(mind, Mind::Listening { .. });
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

    /// For each course that the thief might take, a cell for each coming turn, the first monster on the move
    /// that would notice him along it. It goes by the present light, so it is advice and no promise.
    pub(super) fn threats<const N: usize>(&self, courses: [&[Pos]; N]) -> [Option<&SeenMonster>; N] {
        let is_near = |monster: &&SeenMonster| {
            monster.demeanour.stance.is_conscious()
                && !monster.demeanour.is_harmless(&self.content)
                && monster.next.pos.is_within(self.thief.pos, SIGHT_RADIUS)
        };
        if !self.known_monsters().any(|monster| is_near(&monster)) {
            return [None; N];
        }
        let foreseen = self.foresee(courses.iter().map(|course| course.len()).max().unwrap_or(0));
        let figure = Figure::of(&self.thief, &self.content);
        let notices = |monster: &SeenMonster, pose: Pose, pos: Pos| {
            let Some(ground) = self.memory.ground(&self.content, pos) else { return false };
            let lantern =
                monster.light.is_some_and(|it| pose.pos.is_within(pos, self.content.lights[it].radius.get()));
            let lights = if lantern { [false, true] } else { self.lights_on(pos) };
            let watcher = Watcher::new(&self.content, pose, monster.demeanour);
            let outlook = self.outlook(figure, pos, ground, lights);
            pose.pos == pos
                || (outlook.iter().flatten().any(|quarry| watcher.sensing(quarry).is_some())
                    && symmetric_line(&self.opacity, pose.pos, pos))
        };
        courses.map(|course| {
            self.known_monsters().filter(is_near).find(|monster| {
                let poses =
                    foreseen.iter().find(|(tag, _)| *tag == monster.tag).map_or(&[][..], |(_, poses)| poses);
                let is_stirring =
                    poses.iter().any(|&pose| pose != monster.pose) || monster.basis == Basis::Remembered;
                is_stirring && poses.iter().zip(course).any(|(&pose, &pos)| notices(monster, pose, pos))
            })
        })
    }
}
