//! Knowing before you step. The forecast runs the real stealth check on each monster's committed pose,
//! with what the thief knows of walls and light. Where he cannot know, it assumes the worse: an unknown
//! cell is clear, a door out of view is open, and a light that may or may not fall on him does whichever
//! would give him away. So it can warn in vain, but "safe" is a promise.

use super::{PlayerView, SeenMonster};
use crate::content::{Pickup, SIGHT_RADIUS, TerrainDef};
use crate::fov::{Field, symmetric_line};
use crate::game::light::{Holder, Source};
use crate::game::resolve::{Manner, ResolvedAction};
use crate::game::senses::{Figure, Notice, Quarry, Standpoint, Watcher};
use crate::game::{Action, Risk, Thief};
use crate::grid::{Area, Pos};

/// How far somebody unknown is taken to see in the dark.
const USUAL_DARK_SIGHT: i32 = 2;

/// How a cell will be watched next turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    #[default]
    Unwatched,
    /// In a cone, but too dark, too far or too well hidden for the thief to be noticed there.
    Overlooked,
    Glimpsed,
    Caught,
}

impl From<Risk> for Danger {
    fn from(risk: Risk) -> Self {
        match risk {
            Risk::Safe => Self::Overlooked,
            Risk::Glimpsed => Self::Glimpsed,
            Risk::Caught => Self::Caught,
        }
    }
}

/// Whether a carried light in view will fall on a cell next turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shine {
    #[default]
    Never,
    Perhaps,
    Surely,
}

/// What the monsters in view will make of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub resolved: ResolvedAction,
    /// Where the thief will be.
    pub to: Pos,
    pub risk: Risk,
    /// A blow or a shot will land.
    pub hurt: bool,
    /// How far it is heard, beyond keen ears.
    pub noise: i32,
    /// A monster in view is near enough to hear it.
    pub heard: bool,
    /// Safe from those in view, but somebody whose footsteps he hears may be about to see that cell.
    pub blind: bool,
}

/// The thief on one cell, in each light that may fall there.
type Outlook = [Option<Quarry>; 2];

impl PlayerView {
    /// The forecast for a step, dash, wait, peep, robbery or knock-out. It is `None` for a move that would be
    /// refused, and for tools and closing doors, which can upset the monsters' committed steps.
    pub fn forecast(&self, action: Action) -> Option<Forecast> {
        let resolved = self.resolve(action).ok()?;
        let content = &*self.content;
        let here = self.thief.pos;
        let (to, manner) = match resolved {
            ResolvedAction::Go { to, manner } => (to, Some(manner)),
            ResolvedAction::Close(_) | ResolvedAction::Use { .. } => return None,
            ResolvedAction::Wait
            | ResolvedAction::Peep(_)
            | ResolvedAction::Snuff(_)
            | ResolvedAction::Kindle(_)
            | ResolvedAction::PullLever(_)
            | ResolvedAction::Drink(_)
            | ResolvedAction::Rob(_)
            | ResolvedAction::KnockOut(_) => (here, None),
        };
        let ground = match manner {
            Some(Manner::Open(opened)) => &content.terrain[opened],
            _ => self.memory.ground(content, to)?,
        };
        let thief = self.thief_after(resolved);
        let loudness = self.loudness(resolved);
        let noise = loudness.unwrap_or(0);
        let mut forecast =
            Forecast { resolved, to, risk: Risk::Safe, hurt: false, noise, heard: false, blind: false };
        if ground.is_exit() && self.briefing.may_leave(&thief) {
            return Some(forecast);
        }

        let upsets_light = match resolved {
            ResolvedAction::Go { manner, .. } => matches!(manner, Manner::Open(_) | Manner::Slip),
            ResolvedAction::Snuff(_) | ResolvedAction::Kindle(_) | ResolvedAction::KnockOut(_) => true,
            ResolvedAction::Wait
            | ResolvedAction::Peep(_)
            | ResolvedAction::Close(_)
            | ResolvedAction::PullLever(_)
            | ResolvedAction::Drink(_)
            | ResolvedAction::Rob(_)
            | ResolvedAction::Use { .. } => false,
        };
        let lights = if upsets_light { [true, true] } else { self.lights_on(to) };
        let outlook = self.outlook(Figure::of(&thief, content), to, ground, lights);
        for monster in
            self.monsters.iter().filter(|monster| resolved != ResolvedAction::KnockOut(monster.pose.pos))
        {
            let keen = content.monsters[monster.demeanour.kind].keenness().filter(|_| monster.is_standing());
            forecast.heard |=
                loudness.zip(keen).is_some_and(|(loud, keen)| monster.next.pos.steps_to(to) <= loud + keen);
            if monster.pose.pos == to && monster.is_standing() {
                forecast.risk = Risk::Caught;
            } else if manner == Some(Manner::Slip) && monster.next.pos == here {
                // The one slipped past takes the cell that this one was making for.
                let halted = Watcher::new(content, monster.pose, monster.demeanour);
                forecast.hurt |= halted.attack(&self.opacity, to).is_some();
            } else if let Some(notice) = self.notice(monster, &outlook) {
                // One that walks into the thief is stopped where it stands.
                let pose = if notice == Notice::TOUCH { monster.pose } else { monster.next };
                forecast.risk = forecast.risk.max(notice.risk);
                forecast.hurt |=
                    Watcher::new(content, pose, monster.demeanour).attack(&self.opacity, to).is_some();
            }
        }
        forecast.blind = forecast.risk == Risk::Safe
            && outlook.iter().flatten().any(|quarry| self.footsteps_may_see(quarry));
        Some(forecast)
    }

    /// Footsteps tell neither who walks nor which way, so this allows for any step and any facing.
    fn footsteps_may_see(&self, quarry: &Quarry) -> bool {
        let reach = match (quarry.hidden, quarry.lit) {
            (true, _) => 0,
            (false, false) => USUAL_DARK_SIGHT,
            (false, true) => SIGHT_RADIUS,
        };
        let has_floor =
            |pos: Pos| self.memory.ground(&self.content, pos).is_none_or(|ground| !ground.is_wall());
        let next_steps = self.footsteps.iter().flat_map(|&heard| heard.neighbours().chain([heard]));
        next_steps
            .filter(|&from| from.is_within(quarry.pos, reach))
            .any(|from| has_floor(from) && symmetric_line(&self.opacity, from, quarry.pos))
    }

    /// How one monster alone will be watching a cell.
    pub fn danger_from(&self, monster: &SeenMonster, pos: Pos) -> Danger {
        self.danger_with(Figure::of(&self.thief, &self.content), monster, pos)
    }

    /// Casts the gaze and the lantern of each monster in view from its next pose, and marks the cells.
    pub(super) fn foresee_danger(&mut self) {
        let algorithm = self.vision.algorithm;
        let mut glow = Field::default();
        let mut monsters = std::mem::take(&mut self.monsters);
        for monster in &mut monsters {
            Watcher::new(&self.content, monster.next, monster.demeanour).look(
                &mut monster.gaze,
                &self.opacity,
                algorithm,
            );
            if let Some(kind) = monster.light {
                let lantern = Source { at: monster.next.pos, kind, holder: Holder::Nobody };
                lantern.cast(&mut glow, &self.content, &self.opacity, algorithm);
                for pos in glow.iter() {
                    let shine = self.shine_between(lantern.at, pos);
                    if let Some(cell) = self.cells.get_mut(pos) {
                        cell.lantern_next = cell.lantern_next.max(shine);
                    }
                }
            }
        }

        let figure = Figure::of(&self.thief, &self.content);
        for monster in &monsters {
            let watcher = Watcher::new(&self.content, monster.next, monster.demeanour);
            for pos in monster.gaze.iter().chain([monster.next.pos]) {
                // Only a worse mark is worth the check.
                if self.cells.get(pos).is_some_and(|cell| cell.danger < watcher.risk_at(pos).into()) {
                    let danger = self.danger_with(figure, monster, pos);
                    self.cells
                        .get_mut(pos)
                        .into_iter()
                        .for_each(|cell| cell.danger = cell.danger.max(danger));
                }
            }
        }
        self.monsters = monsters;
    }

    /// Under every algorithm, only the rectangle that two cells span can come between them.
    fn shine_between(&self, lantern: Pos, pos: Pos) -> Shine {
        let is_seen_clear = |pos| self.in_view(pos) && !self.opacity.is_opaque(pos);
        if Area::spanning(lantern, pos).positions().all(is_seen_clear) {
            Shine::Surely
        } else {
            Shine::Perhaps
        }
    }

    fn danger_with(&self, figure: Figure, monster: &SeenMonster, pos: Pos) -> Danger {
        let Some(ground) = self.memory.ground(&self.content, pos).filter(|ground| ground.holds_thief())
        else {
            return Danger::Unwatched;
        };
        match self.notice(monster, &self.outlook(figure, pos, ground, self.lights_on(pos))) {
            Some(notice) => notice.risk.into(),
            None if monster.gaze.contains(pos) => Danger::Overlooked,
            None => Danger::Unwatched,
        }
    }

    fn notice(&self, monster: &SeenMonster, outlook: &Outlook) -> Option<Notice> {
        let watcher = Watcher::new(&self.content, monster.next, monster.demeanour);
        outlook.iter().flatten().find_map(|quarry| {
            let runs_into_him = monster.next.pos == quarry.pos && monster.next.pos != monster.pose.pos;
            let touch = runs_into_him.then_some(Notice::TOUCH);
            touch.or_else(|| watcher.check(&monster.gaze, &self.opacity, self.vision.stealth, quarry))
        })
    }

    fn outlook(&self, figure: Figure, pos: Pos, ground: &TerrainDef, [dark, lit]: [bool; 2]) -> Outlook {
        let is_wall = |pos| self.memory.ground(&self.content, pos).is_some_and(TerrainDef::is_wall);
        let quarry = |shone_on| {
            figure.quarry(&Standpoint { pos, ground, shone_on, moved: pos != self.thief.pos }, is_wall)
        };
        [dark.then(|| quarry(false)), lit.then(|| quarry(true))]
    }

    /// Whether a cell may be dark next turn, and whether it may be lit.
    fn lights_on(&self, pos: Pos) -> [bool; 2] {
        let steady = self.memory.at(pos).is_some_and(|cell| cell.lit);
        let shine = if steady { Shine::Surely } else { self.cell(pos).lantern_next };
        [shine != Shine::Surely, shine != Shine::Never]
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
            | ResolvedAction::Use { .. } => None,
        };
        let mut thief = self.thief.clone();
        spoils.into_iter().flatten().for_each(|&pickup| thief.take(&self.content, pickup));
        thief
    }

    /// The thief where he stands, as senses would find him now.
    pub fn exposure(&self) -> Option<Quarry> {
        let pos = self.thief.pos;
        let ground = self.memory.ground(&self.content, pos)?;
        let lit = self.cell(pos).lit;
        self.outlook(Figure::of(&self.thief, &self.content), pos, ground, [!lit, lit])
            .into_iter()
            .flatten()
            .next()
    }
}
