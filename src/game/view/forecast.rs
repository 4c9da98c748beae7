//! Knowing before you step. The forecast runs the real stealth check on each monster's committed pose,
//! with what the thief knows of walls and light. Where he cannot know, it assumes the worse: an unknown
//! cell is clear, a door out of view is open, and a light that may or may not fall on him does whichever
//! would give him away. So it can warn in vain, but "safe" is a promise.
//!
//! An action that changes the floor or the monsters is played on an imagined world. Plain moves are asked
//! about too often for that, so they are judged on the view, and a test holds the two ways to one answer.

use super::danger::Outlook;
use super::{Basis, PlayerView, SeenMonster};
use crate::content::{Pickup, SIGHT_RADIUS};
use crate::fov::Opacity;
use crate::game::resolve::{Manner, ResolvedAction};
use crate::game::senses::{Figure, Notice, Watcher};
use crate::game::turn::Turn;
use crate::game::{Action, Event, Risk, Thief, light};
use crate::grid::{Area, Pos};

/// What the monsters that he knows of will make of one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub resolved: ResolvedAction,
    /// Where the thief will be.
    pub to: Pos,
    /// From those in view.
    pub risk: Risk,
    /// From those out of view, if they are where he remembers or predicts them.
    pub feared: Risk,
    /// A blow or a shot will land.
    pub hurt: bool,
    /// How far it is heard, beyond keen ears.
    pub noise: i32,
    /// A monster in view is near enough to hear it.
    pub heard: bool,
    /// No cone warns of it, but somebody whom he hears or has lately seen may be about to see that cell.
    pub blind: bool,
    /// That somebody is one whom he hears, and cannot account for.
    pub by_ear: bool,
}

impl Forecast {
    /// Nobody whom he sees, hears or has lately seen can notice it.
    pub fn is_safe(&self) -> bool {
        self.worst() == Risk::Safe && !self.blind
    }

    /// The worse of what is certain and what is feared.
    pub fn worst(&self) -> Risk {
        self.risk.max(self.feared)
    }

    fn warn(&mut self, basis: Basis, risk: Risk) {
        let so_far = if basis == Basis::Seen { &mut self.risk } else { &mut self.feared };
        *so_far = risk.max(*so_far);
    }
}

impl PlayerView {
    /// `None` for an action that would be refused.
    pub fn forecast(&self, action: Action) -> Option<Forecast> {
        let resolved = self.resolve(action).ok()?;
        match resolved {
            ResolvedAction::Go { manner: Manner::Swap, .. } | ResolvedAction::Haul { .. } => {
                self.rehearse(resolved)
            }
            ResolvedAction::Go { to, .. } => self.judge(resolved, to),
            ResolvedAction::Wait
            | ResolvedAction::Peep(_)
            | ResolvedAction::Snuff(_)
            | ResolvedAction::Kindle(_)
            | ResolvedAction::PullLever(_)
            | ResolvedAction::Drink(_)
            | ResolvedAction::Rob(_)
            | ResolvedAction::Operate(_)
            | ResolvedAction::KnockOut(_) => self.judge(resolved, self.thief.pos),
            ResolvedAction::Close(_) | ResolvedAction::Use { .. } => self.rehearse(resolved),
        }
    }

    fn unmarked(&self, resolved: ResolvedAction, to: Pos) -> Forecast {
        let loudness = self.loudness(resolved);
        let hears = |monster: &SeenMonster| {
            let keen =
                self.content.monsters[monster.demeanour.kind].keenness().filter(|_| monster.is_standing());
            resolved != ResolvedAction::KnockOut(monster.pose.pos)
                && loudness.zip(keen).is_some_and(|(loud, keen)| monster.next.pos.steps_to(to) <= loud + keen)
        };
        Forecast {
            resolved,
            to,
            risk: Risk::Safe,
            feared: Risk::Safe,
            hurt: self.thief.would_burn(&self.content)
                && (self.may_upset_light(resolved) || self.lights_on(to)[1]),
            noise: loudness.unwrap_or(0),
            heard: self.monsters.iter().any(hears),
            blind: false,
            by_ear: false,
        }
    }

    /// The forecast for an action that leaves the monsters' steps and sight as they were.
    fn judge(&self, resolved: ResolvedAction, to: Pos) -> Option<Forecast> {
        let content = &*self.content;
        let ground = match resolved {
            ResolvedAction::Go { manner: Manner::Open(opened), .. } => &content.terrain[opened],
            _ => self.memory.ground(content, to)?,
        };
        let thief = self.thief_after(resolved);
        let mut forecast = self.unmarked(resolved, to);
        if ground.is_exit() && self.briefing.may_leave(&thief) {
            return Some(Forecast { heard: false, ..forecast });
        }

        let lights = if self.may_upset_light(resolved) { [true, true] } else { self.lights_on(to) };
        let mut figure = Figure::of(&thief, content);
        figure.exerted = resolved.is_exertion();
        let outlook = self.outlook(figure, to, ground, lights);
        let slips = matches!(resolved, ResolvedAction::Go { manner: Manner::Slip, .. });
        let felled = |monster: &SeenMonster| resolved == ResolvedAction::KnockOut(monster.pose.pos);
        for monster in self
            .known_monsters()
            .filter(|monster| !felled(monster) && !monster.demeanour.is_harmless(content))
        {
            if monster.pose.pos == to && monster.is_standing() {
                forecast.warn(monster.basis, Risk::Caught);
            } else if slips && monster.next.pos == self.thief.pos {
                // The one slipped past takes the cell that this one was making for.
                let halted = Watcher::new(content, monster.pose, monster.demeanour);
                forecast.hurt |= halted.attack(&self.opacity, to).is_some();
            } else if let Some(notice) = self.notice(monster, &outlook) {
                // One that walks into the thief is stopped where it stands.
                let pose = if notice == Notice::TOUCH { monster.pose } else { monster.next };
                forecast.warn(monster.basis, notice.risk);
                forecast.hurt |=
                    Watcher::new(content, pose, monster.demeanour).attack(&self.opacity, to).is_some();
            }
        }
        Some(self.doubting(forecast, &outlook, &self.opacity))
    }

    /// The forecast for any action, from the real turn on an imagined world.
    pub fn rehearse(&self, resolved: ResolvedAction) -> Option<Forecast> {
        let mut world = self.imagine_world(SIGHT_RADIUS);
        for pos in Area::around(self.thief.pos, 2 * SIGHT_RADIUS).positions() {
            if !self.opacity.is_opaque(pos) {
                world.stage.suppose_clear(pos);
            }
        }
        let (mut turn, mut fields) = (Turn::new(&self.content, &mut world), Vec::new());
        turn.play_until_check(resolved, &mut fields);
        let to = turn.world.thief.pos;
        let mut forecast = self.unmarked(resolved, to);
        if turn.world.has_escaped() {
            return Some(Forecast { heard: false, ..forecast });
        }
        for event in &turn.events {
            if let Event::Noise { loudness, .. } = *event {
                forecast.noise = forecast.noise.max(loudness);
            }
        }

        // Light from where he cannot see may change in ways that the imagined world misses.
        let lit = light::falling_on(turn.world, to).is_some()
            || turn.world.has_ambient_light(to, self.tally.turns + 1);
        let is_sure = !self.may_upset_light(resolved);
        let lit = if is_sure { self.cell(to).lit_next } else { lit };
        let (quarry, notices) = turn.notices(&fields, lit)?;
        let (other, perhaps) = turn.notices(&fields, lit == is_sure)?;
        for &(id, notice) in &notices {
            let tag = turn.world.crowd[id].tag;
            let known = self.known_monsters().find(|known| Some(known.tag) == tag);
            forecast.warn(known.map_or(Basis::Remembered, |known| known.basis), notice.risk);
        }
        forecast.hurt |= turn.attack(&notices).or(turn.attack(&perhaps)).is_some();
        let worse =
            perhaps.iter().map(|(_, notice)| notice.risk).max().filter(|&risk| risk > forecast.worst());
        forecast.feared = worse.unwrap_or(forecast.feared);
        Some(self.doubting(forecast, &[Some(quarry), Some(other)], turn.world.stage.opacity()))
    }

    pub(super) fn may_upset_light(&self, resolved: ResolvedAction) -> bool {
        match resolved {
            ResolvedAction::Use { slot, .. } => self.content.tools[self.thief.tools[slot].kind]
                .effects
                .iter()
                .any(|effect| effect.may_change_light()),
            ResolvedAction::Go { manner: Manner::Walk | Manner::Vault | Manner::Dash, .. }
            | ResolvedAction::Wait
            | ResolvedAction::Peep(_)
            | ResolvedAction::PullLever(_)
            | ResolvedAction::Drink(_)
            | ResolvedAction::Operate(_)
            | ResolvedAction::Rob(_) => false,
            _ => true,
        }
    }

    /// Allows for what may be lurking out of view.
    fn doubting(&self, forecast: Forecast, outlook: &Outlook, opacity: &Opacity) -> Forecast {
        let quarries = || outlook.iter().flatten().filter(|_| forecast.worst() == Risk::Safe);
        let by_ear = quarries().any(|quarry| self.heard_may_notice(quarry, opacity));
        let blind = by_ear || quarries().any(|quarry| self.lately_seen_may_notice(quarry, opacity));
        Forecast { blind, by_ear, ..forecast }
    }

    /// The thief with what the action puts in his hands, since loot glints and the Everlamp glows.
    fn thief_after(&self, resolved: ResolvedAction) -> Thief {
        let spoils: Option<&Vec<Pickup>> = match resolved {
            ResolvedAction::Go { to, .. } => self.memory.items.get(&to),
            ResolvedAction::Rob(at) | ResolvedAction::KnockOut(at) => {
                self.standing_at(at).map(|monster| &monster.holds)
            }
            ResolvedAction::Wait
            | ResolvedAction::Peep(_)
            | ResolvedAction::Close(_)
            | ResolvedAction::Snuff(_)
            | ResolvedAction::Kindle(_)
            | ResolvedAction::PullLever(_)
            | ResolvedAction::Drink(_)
            | ResolvedAction::Operate(_)
            | ResolvedAction::Haul { .. }
            | ResolvedAction::Use { .. } => None,
        };
        let mut thief = self.thief.clone();
        spoils.into_iter().flatten().for_each(|&pickup| thief.take(&self.content, pickup));
        thief
    }
}
