//! Knowing before you step. The forecast runs the real stealth check on each monster's committed pose,
//! with what the thief knows of walls and light. Where he cannot know, it assumes the worse: an unknown
//! cell is clear, a door out of view is open, and a light that may or may not fall on him does whichever
//! would give him away. So it can warn in vain, but "safe" is a promise.
//!
//! An action that changes the floor or the monsters is played on an imagined world. Plain moves are asked
//! about too often for that, so they are judged on the view, and a test holds the two ways to one answer.

use super::danger::Exposures;
use super::{Basis, PlayerView, SeenMonster};
use crate::content::{Goal, Passage, Pickup, SIGHT_RADIUS};
use crate::fov::Opacity;
use crate::game::action::{Manner, ResolvedAction};
use crate::game::knowledge::Knowledge;
use crate::game::senses::{Figure, Notice, Situation, Watcher};
use crate::game::turn::Turn;
use crate::game::{Action, Attack, Event, Risk, Thief, light};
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
    /// A blow or a shot will land, or light will burn.
    pub hurt: bool,
    /// It would take his last health.
    pub fatal: bool,
    /// How far it is heard, beyond keen ears.
    pub noise: i32,
    /// A monster in view is near enough to hear it.
    pub heard: bool,
    /// No cone warns of it, but somebody whom he hears or has lately seen may be about to see that cell, or
    /// a light behind the door would show him.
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

    fn suffer(&mut self, attack: Option<Attack>, thief: &Thief) {
        self.hurt |= attack.is_some();
        self.fatal |= attack.is_some_and(|attack| attack.harm() >= thief.health);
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
            // The one struck down may be all that hides him.
            ResolvedAction::KnockOut(at) if self.throng.iter().any(|&[now, _]| now == at) => {
                self.rehearse(resolved)
            }
            // The quick answer takes every doorway for lit, which is worth a second look if it matters.
            ResolvedAction::Go { to, manner: Manner::Open(_) } => match self.judge(resolved, to)? {
                quick if quick.worst() == Risk::Glimpsed => self.rehearse(resolved),
                quick => Some(quick),
            },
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

    /// How much further than others it hears, or `None` if no noise matters to it.
    pub(super) fn keenness(&self, monster: &SeenMonster) -> Option<i32> {
        let heeds = monster.is_standing() && !monster.demeanour.is_harmless(&self.content);
        self.content.monsters[monster.demeanour.kind].keenness().filter(|_| heeds)
    }

    pub(super) fn would_hear(&self, monster: &SeenMonster, at: Pos, loudness: i32) -> bool {
        self.keenness(monster).is_some_and(|keen| monster.next.pos.steps_to(at) <= loudness + keen)
    }

    fn unmarked(&self, resolved: ResolvedAction, to: Pos) -> Forecast {
        let loudness = <dyn Knowledge>::loudness(self, resolved);
        let hears = |monster: &SeenMonster| {
            resolved != ResolvedAction::KnockOut(monster.pose.pos)
                && loudness.is_some_and(|loud| self.would_hear(monster, to, loud))
        };
        Forecast {
            resolved,
            to,
            risk: Risk::Safe,
            feared: Risk::Safe,
            hurt: self.thief.would_burn(&self.content)
                && !self.stage.shuts_out_light(to)
                && (self.is_light_in_doubt(resolved, to) || self.lights_on(to)[1]),
            fatal: false,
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
            // The step may take him too far from somebody whom he escorts.
            let escorts = self.briefing.objective.iter().any(|goal| matches!(goal, Goal::Escort(_)));
            return if escorts {
                self.rehearse(resolved)
            } else {
                Some(Forecast { heard: false, ..forecast })
            };
        }

        let lights = if self.is_light_in_doubt(resolved, to) { [true, true] } else { self.lights_on(to) };
        let mut figure = Figure::of(&thief, content);
        figure.exerted = resolved.is_exertion();
        let exposures = self.exposures_in(figure, to, ground, lights);
        let slips = matches!(resolved, ResolvedAction::Go { manner: Manner::Slip, .. });
        let shoves = slips
            && self.memory.ground(content, self.thief.pos).is_some_and(|it| it.passage != Passage::Open);
        let felled = |monster: &SeenMonster| resolved == ResolvedAction::KnockOut(monster.pose.pos);
        for monster in self
            .known_monsters()
            .filter(|monster| !felled(monster) && !monster.demeanour.is_harmless(content))
        {
            if monster.pose.pos == to && monster.is_standing() {
                forecast.warn(monster.basis, Risk::Caught);
            } else if shoves || (slips && monster.next.pos == self.thief.pos) {
                // The one slipped past takes the cell that this one was making for or, if it is shoved aside, may.
                for pose in [monster.pose].into_iter().chain(shoves.then_some(monster.next)) {
                    forecast.suffer(
                        Watcher::new(content, pose, monster.demeanour).attack(&self.opacity, to),
                        &thief,
                    );
                }
            } else if let Some(notice) = self.notice(monster, &exposures) {
                // One that walks into the thief is stopped where it stands.
                let pose = if notice == Notice::TOUCH { monster.pose } else { monster.next };
                forecast.warn(monster.basis, notice.risk);
                forecast
                    .suffer(Watcher::new(content, pose, monster.demeanour).attack(&self.opacity, to), &thief);
            }
        }
        Some(self.doubting(forecast, &exposures, &self.opacity, self.is_in_earshot(to)))
    }

    /// The forecast for any action, from the real turn on an imagined world.
    pub fn rehearse(&self, resolved: ResolvedAction) -> Option<Forecast> {
        let mut world = self.imagine_world(SIGHT_RADIUS);
        for pos in Area::around(self.thief.pos, 2 * SIGHT_RADIUS).positions() {
            if !self.opacity.is_opaque(pos) {
                world.stage.suppose_clear(pos);
            }
        }
        let mut turn = Turn::new(&self.content, &mut world);
        let fields = turn.play_until_check(resolved);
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
        let is_sure = !self.is_light_in_doubt(resolved, to);
        let lit = if is_sure { self.cell(to).lit_next } else { lit };
        // Light spares his last health, so being healed may let it burn.
        forecast.hurt |= turn.world.thief.would_burn(&self.content)
            && (lit || !is_sure)
            && !turn.world.stage.shuts_out_light(to);
        // One of a crowd who is out of view may have wandered off.
        let is_in_view = |tag| self.monsters.iter().any(|seen| Some(seen.tag) == tag);
        let thronged = turn.world.throng_beside(to).any(|monster| is_in_view(monster.tag));
        let situation = Situation { thronged, ..Situation::of_thief(turn.world, lit)? };
        let (exposure, notices) = turn.notices(&fields, &situation);
        let (other, perhaps) = turn.notices(&fields, &Situation { shone_on: lit == is_sure, ..situation });
        for &(id, notice) in &notices {
            let tag = turn.world.crowd[id].tag;
            let known = self.known_monsters().find(|known| Some(known.tag) == tag);
            forecast.warn(known.map_or(Basis::Remembered, |known| known.basis), notice.risk);
        }
        for notices in [&notices, &perhaps] {
            forecast.suffer(turn.attack(notices).map(|(_, attack)| attack), &turn.world.thief);
        }
        let worse =
            perhaps.iter().map(|(_, notice)| notice.risk).max().filter(|&risk| risk > forecast.worst());
        // A light that nothing suggests, behind a door, is a doubt and no warning.
        let opens = matches!(resolved, ResolvedAction::Go { manner: Manner::Open(_), .. });
        match worse {
            Some(Risk::Glimpsed) if opens => forecast.blind = true,
            _ => forecast.feared = worse.unwrap_or(forecast.feared),
        }
        Some(self.doubting(forecast, &[Some(exposure), Some(other)], turn.world.stage.opacity(), false))
    }

    /// A light whose bearer walks into the thief stays where it was.
    fn is_light_in_doubt(&self, resolved: ResolvedAction, to: Pos) -> bool {
        self.may_upset_light(resolved)
            || self.known_monsters().any(|it| it.light.is_some() && it.next.pos == to)
    }

    pub(in crate::game) fn may_upset_light(&self, resolved: ResolvedAction) -> bool {
        match resolved {
            ResolvedAction::Use { slot, .. } => self.content.tools[self.thief.tools[slot].kind]
                .effects_at_once()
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

    /// Allows for what may be lurking out of view. A cell is in earshot only for an action that opens no line of sight.
    fn doubting(
        &self,
        forecast: Forecast,
        exposures: &Exposures,
        opacity: &Opacity,
        is_in_earshot: bool,
    ) -> Forecast {
        let each = || exposures.iter().flatten().filter(|_| forecast.worst() == Risk::Safe);
        let by_ear = each().any(|exposure| self.heard_may_notice(exposure, opacity, is_in_earshot));
        let blind =
            by_ear || each().any(|exposure| self.lately_seen_may_notice(exposure, opacity, is_in_earshot));
        Forecast { blind: blind || forecast.blind, by_ear, ..forecast }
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
        for &pickup in spoils.into_iter().flatten() {
            // What is guarded is lifted from the ground only after the check.
            let is_guarded = matches!(pickup, Pickup::Item(item) if self.content.items[item].guarded);
            if !(is_guarded && matches!(resolved, ResolvedAction::Go { .. })) {
                thief.take(&self.content, pickup);
            }
        }
        thief
    }
}
