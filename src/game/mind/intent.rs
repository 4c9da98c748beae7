//! Where each state of mind wants to step and face, before other monsters are taken into account.

use rand::RngExt;

use super::react::search;
use super::route::{Planner, Progress};
use crate::content::{Content, Habit, MonsterDef, Occasion, Passage, Purpose, Seed, TerrainTrait, part};
use crate::fov::symmetric_line;
use crate::game::world::{Briefing, Cause, Mind, Monster, Stage};
use crate::game::{Pose, Stance};
use crate::grid::{Dir, Pos};

/// How far a hunter guesses that the thief has run on, and how widely it then searches.
const RUN_ON: usize = 4;
pub const SEARCH_RADIUS: i32 = 5;
const SPOTS_CONSIDERED: usize = 6;
/// Turns that a hunter allows for going round to the far end of a crawlway.
const WAY_ROUND: i32 = 12;
/// A patrol held up for this long tries its next waypoint instead.
const GIVE_WAY: i32 = 4;
/// One that cannot get to its waypoint at all rests this long before trying the next.
const BARRED_PAUSE: i32 = 6;

/// All that a mind may know as it chooses: the floor plan and the hour, but not where the thief is.
pub struct Chooser<'a> {
    pub content: &'a Content,
    pub stage: &'a Stage,
    pub briefing: &'a Briefing,
    pub now: i32,
    pub planner: Planner<'a>,
}

impl Chooser<'_> {
    /// `beacon` is a light that draws it, or the thief whom it follows. Gives the pose that it wants, and what it says.
    pub fn choose(&mut self, monster: &mut Monster, beacon: Option<Pos>) -> (Pose, Option<Occasion>) {
        let def = &self.content.monsters[monster.kind];
        self.lie_in_wait(monster, def);
        let waits = monster.timers.poised > 0 && !monster.contact && monster.stance() == Stance::Hunting;
        if monster.timers.reeling > 0 || monster.timers.startled > 0 || monster.aiming || waits {
            monster.timers.reeling = (monster.timers.reeling - 1).max(0);
            return (facing(monster, monster.belief()), None);
        }
        let wish = match monster.mind {
            _ if monster.timers.dazzled > 0 => monster.pose,
            Mind::Out { .. } | Mind::Asleep => monster.pose,
            Mind::Listening { toward, .. } => facing(monster, Some(toward)),
            Mind::Calm if monster.ward.is_some() => {
                match beacon.map(|thief| (thief, self.planner.advance(monster, def.gait, thief))) {
                    Some((thief, Progress::Step(pos))) if pos != thief => stepping(monster, pos),
                    _ => facing(monster, beacon),
                }
            }
            Mind::Calm => self.keep_beat(monster, def, beacon),
            Mind::Suspicious { at, cause, turns } => self.investigate(monster, def, at, cause, turns),
            Mind::Searching { around, spot, turns } => self.comb(monster, def, around, spot, turns),
            Mind::Hunting { at, .. } if !def.gives_chase() => facing(monster, Some(at)),
            // One that cannot strike must not press on, or those who can could never get past it.
            Mind::Hunting { at, .. }
                if !def.is_armed() && monster.contact && self.stage.is_beside(monster.pose.pos, at) =>
            {
                facing(monster, Some(at))
            }
            Mind::Hunting { at, .. } if self.cannot_see_to_strike(monster, at) => {
                self.step_round(monster, def, at)
            }
            Mind::Hunting { at, heading, .. } => match self.planner.advance(monster, def.gait, at) {
                Progress::Step(pos) if monster.contact => {
                    Pose { pos, facing: Dir::toward(pos, at).unwrap_or(stepping(monster, pos).facing) }
                }
                Progress::Step(pos) => stepping(monster, pos),
                Progress::Arrived
                    if !monster.contact
                        && let Some((far_end, way)) = self.far_end(monster, def, at, heading) =>
                {
                    let turns = self.content.rules.search_turns.get() + WAY_ROUND;
                    monster.mind = Mind::Hunting { at: far_end, heading: Some(way), turns };
                    facing(monster, Some(at))
                }
                Progress::Arrived if !monster.contact => {
                    let guess = self.run_on(def, at, heading);
                    monster.mind = search(self.content, guess);
                    let turns = self.content.rules.search_turns.get();
                    return (self.comb(monster, def, guess, guess, turns), Some(Occasion::Lost));
                }
                Progress::Arrived | Progress::Hesitating => facing(monster, Some(at)),
            },
        };
        (wish, None)
    }

    /// Without this, a thief could bob in and out of a crawlway under its nose for ever.
    fn lie_in_wait(&self, monster: &mut Monster, def: &MonsterDef) {
        let Mind::Hunting { at, .. } = monster.mind else { return };
        let is_at_bay = self.stage.is_beside(monster.pose.pos, at) && !self.stage.admits(at, def.gait);
        if monster.contact && is_at_bay && def.blow().is_some() {
            monster.timers.poised = self.content.rules.look_turns.get() + 1;
        }
    }

    /// Where a crawlway or a window comes out, if the thief vanished into it or beside it, and which way that is.
    fn far_end(
        &self,
        monster: &Monster,
        def: &MonsterDef,
        at: Pos,
        heading: Option<Dir>,
    ) -> Option<(Pos, Dir)> {
        let here = monster.pose.pos;
        let is_a_bolthole = |pos: Pos| {
            self.stage.ground(pos).is_some_and(|ground| {
                let is_a_tunnel = ground.passage == Passage::Crawl && !ground.has(&TerrainTrait::Hides);
                let is_a_window = ground.passage == Passage::Vault && ground.movable().is_none();
                (is_a_tunnel || is_a_window) && !ground.admits(def.gait)
            })
        };
        let leads_on = |dir: Dir| heading.is_none_or(|heading| heading.opposite() != dir);
        Dir::CARDINAL.into_iter().filter(|&dir| leads_on(dir)).find_map(|dir| {
            let mouth = [at, at.step(dir)].into_iter().find(|&pos| is_a_bolthole(pos))?;
            let mut through = std::iter::successors(Some(mouth), |pos| Some(pos.step(dir)));
            let far_end = through.find(|&pos| !is_a_bolthole(pos))?;
            let is_beyond = here.steps_to(far_end) > here.steps_to(mouth);
            (is_beyond && self.stage.admits(far_end, def.gait)).then_some((far_end, dir))
        })
    }

    /// It touches the thief between two things that block sight, such as tufts of tall grass.
    fn cannot_see_to_strike(&self, monster: &Monster, at: Pos) -> bool {
        let here = monster.pose.pos;
        self.stage.is_beside(here, at) && !symmetric_line(self.stage.opacity(), here, at)
    }

    fn step_round(&self, monster: &mut Monster, def: &MonsterDef, at: Pos) -> Pose {
        let here = monster.pose.pos;
        let serves = |&pos: &Pos| {
            self.stage.can_step(here, pos, def.gait)
                && self.stage.is_beside(pos, at)
                && symmetric_line(self.stage.opacity(), pos, at)
        };
        monster.route = None;
        let pos = here.neighbours().find(serves).unwrap_or(here);
        Pose { pos, facing: Dir::toward(pos, at).unwrap_or(monster.pose.facing) }
    }

    fn keep_beat(&mut self, monster: &mut Monster, def: &MonsterDef, beacon: Option<Pos>) -> Pose {
        let due = |period: i32| self.now % period == period - 1;
        if part!(def.habits, Habit::GlancesBack(period) => period.get()).is_some_and(due) {
            return Pose { facing: monster.pose.facing.opposite(), ..monster.pose };
        }
        if let Some(light) = beacon {
            let orbit = light.step(Dir::North.turned(self.now / 2));
            return match self.planner.advance(monster, def.gait, orbit) {
                Progress::Step(pos) => stepping(monster, pos),
                Progress::Arrived | Progress::Hesitating => monster.pose,
            };
        }
        if monster.beat.pause > 0 {
            monster.beat.pause -= 1;
            return monster.pose;
        }
        let waypoint = monster.beat.patrol.get(monster.beat.leg).copied();
        let goal = waypoint.unwrap_or(monster.beat.post.pos);
        match self.planner.advance(monster, def.gait, goal) {
            Progress::Step(_) if monster.beat.patrol.len() > 1 && monster.held_up == GIVE_WAY => {
                monster.held_up += 1;
                monster.beat.go_on(self.content.rules.patrol_pause.get() - 1);
                monster.pose
            }
            Progress::Step(pos) => stepping(monster, pos),
            Progress::Hesitating => monster.pose,
            Progress::Arrived if monster.pose.pos.steps_to(goal) > 1 => {
                monster.beat.go_on(BARRED_PAUSE);
                monster.pose
            }
            _ if monster.beat.patrol.len() > 1 => {
                monster.beat.go_on(self.content.rules.patrol_pause.get() - 1);
                monster.pose
            }
            _ => Pose { facing: monster.beat.post.facing.turned(def.swing(self.now + 1)), ..monster.pose },
        }
    }

    fn investigate(
        &mut self,
        monster: &mut Monster,
        def: &MonsterDef,
        at: Pos,
        cause: Cause,
        turns: i32,
    ) -> Pose {
        let nose_down = cause == Cause::Scent && self.now % 2 == 1;
        if nose_down || !def.goes_to_look() {
            return facing(monster, Some(at));
        }
        let here = monster.pose.pos;
        let within_reach = matches!(cause, Cause::Evidence(_)) && self.stage.is_beside(here, at);
        match if within_reach { Progress::Arrived } else { self.planner.advance(monster, def.gait, at) } {
            Progress::Step(pos) => stepping(monster, pos),
            Progress::Hesitating => facing(monster, Some(at)),
            Progress::Arrived => {
                // One that turned round at once would leave no time to make use of a lure.
                let rules = &self.content.rules;
                let stoop = if cause == Cause::Noise { rules.stoop_turns.get() } else { 0 };
                let turns = turns.min(stoop + rules.look_turns.get());
                monster.mind = Mind::Suspicious { at, cause, turns };
                if turns > rules.look_turns.get() { monster.pose } else { looking_round(monster) }
            }
        }
    }

    fn comb(&mut self, monster: &mut Monster, def: &MonsterDef, around: Pos, spot: Pos, turns: i32) -> Pose {
        if !def.gives_chase() {
            return looking_round(monster);
        }
        let here = monster.pose.pos;
        let done = self.stage.is_beside(here, spot) || monster.held_up > 0;
        match if done { Progress::Arrived } else { self.planner.advance(monster, def.gait, spot) } {
            Progress::Step(pos) => stepping(monster, pos),
            Progress::Hesitating => looking_round(monster),
            Progress::Arrived => {
                monster.mind = Mind::Searching { around, spot: self.next_spot(monster, def, around), turns };
                facing(monster, Some(spot))
            }
        }
    }

    /// Somewhere in sight of the middle of the search: a hiding place if one comes to mind, else somewhere new. The
    /// game's seed has no part in it, and nor has any ground behind a wall, so a plan can foretell it.
    fn next_spot(&self, monster: &Monster, def: &MonsterDef, around: Pos) -> Pos {
        let here = monster.pose.pos;
        let draw = (self.now as u64) << 32 | (here.y as u64) << 16 | here.x as u64;
        let mut rng = Seed::default().stream(Purpose::Search, self.briefing.floor, draw);
        let mut offset = || rng.random_range(-SEARCH_RADIUS..=SEARCH_RADIUS);
        let spots = std::iter::repeat_with(|| around + Pos::new(offset(), offset())).take(SPOTS_CONSIDERED);
        let worth = |spot: &Pos| (self.stage.is_cover(*spot), here.steps_to(*spot));
        let possible = |spot: &Pos| {
            here.steps_to(*spot) > 1
                && (self.stage.is_cover(*spot) || self.stage.admits(*spot, def.gait))
                && symmetric_line(self.stage.opacity(), around, *spot)
        };
        spots.filter(possible).max_by_key(worth).unwrap_or(around)
    }

    /// Where a thief last seen going this way would be by now.
    fn run_on(&self, def: &MonsterDef, from: Pos, heading: Option<Dir>) -> Pos {
        let Some(heading) = heading else { return from };
        let onward = |&pos: &Pos| {
            let ways = [0, 1, -1, 2, -2].map(|turn| pos.step(heading.turned(turn)));
            ways.into_iter().find(|&next| self.stage.can_step(pos, next, def.gait))
        };
        std::iter::successors(Some(from), onward).take(RUN_ON + 1).last().unwrap_or(from)
    }
}

fn stepping(monster: &Monster, pos: Pos) -> Pose {
    Pose { pos, ..facing(monster, Some(pos)) }
}

fn facing(monster: &Monster, toward: Option<Pos>) -> Pose {
    let facing = toward.and_then(|toward| Dir::toward(monster.pose.pos, toward));
    Pose { facing: facing.unwrap_or(monster.pose.facing), ..monster.pose }
}

fn looking_round(monster: &Monster) -> Pose {
    Pose { facing: monster.pose.facing.turned(2), ..monster.pose }
}
