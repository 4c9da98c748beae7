//! The stealth check. The turn runs it on the world and the forecast runs it on what the thief knows, so
//! the two cannot disagree about the rules.

use super::Thief;
use crate::content::{
    Content, Gait, Habit, Kind, MonsterDef, Perk, Rules, SIGHT_RADIUS, Sense, TerrainDef, TerrainTrait,
};
use crate::fov::{Algorithm, Cone, Field, Opacity, Radius, symmetric_line};
use crate::grid::{Dir, Pos};

/// How everyone sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vision {
    pub algorithm: Algorithm,
    pub stealth: Stealth,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stealth {
    /// Noticing also needs the symmetric line, and a monster with that line to the thief is always shown.
    #[default]
    Symmetric,
    /// A monster's own field of view is enough, even if the thief cannot see it back.
    OneWay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub pos: Pos,
    pub facing: Dir,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Risk {
    #[default]
    Safe,
    /// Noticed, with a turn of grace.
    Glimpsed,
    Caught,
}

/// A monster's state of mind, as an onlooker can tell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    /// Knocked out: a body, which can be walked over.
    Out,
    Asleep,
    Calm,
    Listening,
    /// Going to look at a noise, a scent or something amiss.
    Curious,
    /// Has glimpsed the thief. Another sighting starts the hunt.
    Suspicious,
    Searching,
    Hunting,
}

impl Stance {
    #[inline]
    pub fn is_alarmed(self) -> bool {
        matches!(self, Self::Searching | Self::Hunting)
    }

    #[inline]
    pub fn is_after_the_thief(self) -> bool {
        self.is_alarmed() || self == Self::Suspicious
    }

    #[inline]
    pub fn is_conscious(self) -> bool {
        !matches!(self, Self::Out | Self::Asleep)
    }
}

/// Somebody whom the thief is to escort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ward {
    Waiting,
    Following,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Blow(i32),
    Shot,
}

impl Attack {
    pub fn harm(self) -> i32 {
        match self {
            Self::Blow(harm) => harm,
            Self::Shot => 1,
        }
    }
}

/// All of a monster that bears on the check. The thief can read it off any monster in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Demeanour {
    pub kind: Kind<MonsterDef>,
    pub stance: Stance,
    /// Has been alarmed before, and sees further for it.
    pub wary: bool,
    /// Noticed the thief on the last check.
    pub contact: bool,
    pub aiming: bool,
    /// Off balance, and cannot attack.
    pub reeling: bool,
    pub dazzled: bool,
    /// Its nose is stopped.
    pub masked: bool,
    pub startled: bool,
    /// Lies in wait, and needs no turn of sight before it strikes.
    pub poised: bool,
    pub ward: Option<Ward>,
}

impl Demeanour {
    /// With nothing but its stance to mark it.
    pub fn plain(kind: Kind<MonsterDef>, stance: Stance) -> Self {
        let (wary, contact, aiming, reeling, dazzled, masked, startled, poised) = Default::default();
        Self { kind, stance, wary, contact, aiming, reeling, dazzled, masked, startled, poised, ward: None }
    }

    /// Whether it is too much on its guard to be robbed or knocked out.
    pub fn is_aware(&self) -> bool {
        !self.dazzled && (self.contact || self.startled || self.stance.is_alarmed())
    }

    /// Whether it never notices the thief.
    #[inline]
    pub fn is_harmless(&self, content: &Content) -> bool {
        self.ward.is_some() || content.monsters[self.kind].has(&Habit::Bystander)
    }
}

/// The thief as senses find him.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    pub pos: Pos,
    pub lit: bool,
    pub hidden: bool,
    /// Hidden by more than a crowd, which may gather round him unforeseen and so must never give him away.
    holed_up: bool,
    moved: bool,
    by_wall: bool,
    pub figure: Figure,
}

/// What the thief brings to the check wherever he stands, worked out once for many cells.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Figure {
    glowing: bool,
    hides_when_still: bool,
    can_hide: bool,
    pub disguised: bool,
    /// He dashes, slips, strikes or hauls.
    pub exerted: bool,
    pub conspicuousness: i32,
    haze: i32,
    wall_shadow: i32,
    haul: i32,
    wounds: i32,
    charges: i32,
}

/// Where and how the thief stands for one check.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub pos: Pos,
    pub ground: &'a TerrainDef,
    /// Whether any light falls on the cell.
    pub shone_on: bool,
    pub moved: bool,
    /// Beside somebody whom he can hide by.
    pub thronged: bool,
}

impl Figure {
    pub fn of(thief: &Thief, content: &Content) -> Self {
        Self {
            glowing: thief.glow(content).is_some(),
            hides_when_still: thief.has(content, Perk::Stillness),
            wall_shadow: thief.wall_shadow(content),
            haul: thief.haul,
            wounds: thief.wounds(),
            can_hide: !thief.has(content, Perk::NeverHides),
            disguised: thief.has(content, Perk::Disguise),
            exerted: false,
            conspicuousness: thief.conspicuousness(content),
            haze: thief.haze(content),
            charges: thief
                .tools
                .iter()
                .filter(|slot| !content.tools[slot.kind].breath)
                .fold(0, |all, slot| slot.charges.saturating_add(all)),
        }
    }

    #[inline]
    pub fn is_lit(self, ground: &TerrainDef, shone_on: bool) -> bool {
        shone_on || self.glowing || ground.has(&TerrainTrait::Glows)
    }

    #[inline]
    pub fn exposure(self, situation: &Situation, is_wall: impl Fn(Pos) -> bool) -> Exposure {
        let &Situation { pos, ground, shone_on, moved, thronged } = situation;
        let lit = self.is_lit(ground, shone_on);
        let covered = ground.has(&TerrainTrait::Hides) || (self.hides_when_still && !moved && !lit);
        let [hidden, holed_up] =
            [covered || thronged, covered].map(|it| it && self.can_hide && !self.glowing);
        let by_wall = Dir::CARDINAL.iter().any(|&dir| is_wall(pos.step(dir)));
        Exposure { pos, lit, hidden, holed_up, moved, by_wall, figure: self }
    }
}

/// How a monster came to notice the thief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Means {
    /// It walked into him, or he into it.
    Touch,
    /// `range` is how far that sense reached for him then.
    Sense { sense: Sense, range: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice {
    pub risk: Risk,
    pub means: Means,
}

impl Notice {
    pub const TOUCH: Self = Self { risk: Risk::Caught, means: Means::Touch };
}

/// One monster in one pose.
pub struct Watcher<'a> {
    def: &'a MonsterDef,
    rules: &'a Rules,
    pose: Pose,
    demeanour: Demeanour,
    is_harmless: bool,
}

const ALL_ROUND: i32 = 360;
/// A hunter keeps turning its head.
const HUNTING_ANGLE: i32 = 180;
/// From this near, anybody sees through a disguise.
const DISGUISE_RANGE: i32 = 2;

impl<'a> Watcher<'a> {
    #[inline]
    pub fn new(content: &'a Content, pose: Pose, demeanour: Demeanour) -> Self {
        Self {
            def: &content.monsters[demeanour.kind],
            rules: &content.rules,
            pose,
            demeanour,
            is_harmless: demeanour.is_harmless(content),
        }
    }

    /// Casts its field of view, cut to the widest cone and longest range of its senses.
    pub fn look(&self, field: &mut Field, opacity: &Opacity, algorithm: Algorithm) {
        match self.widest() {
            Some((angle, range)) => {
                field.compute_cone(
                    opacity,
                    self.pose.pos,
                    Radius::clamped(range),
                    algorithm,
                    self.cone(angle),
                );
            }
            None => field.clear(),
        }
    }

    fn widest(&self) -> Option<(i32, i32)> {
        let reaches = self.def.senses.iter().filter_map(|&sense| self.reach(sense, None));
        reaches.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
    }

    /// The radius of its field of view, if it has one.
    pub fn range(&self) -> Option<i32> {
        self.widest().map(|(_, range)| range)
    }

    /// Whether its field of view would hold any of these cells, if there were no walls.
    pub fn faces_any(&self, mut cells: impl Iterator<Item = Pos>) -> bool {
        self.widest().is_some_and(|(angle, range)| {
            cells.any(|pos| {
                self.pose.pos.is_within(pos, range) && self.cone(angle).contains(pos - self.pose.pos)
            })
        })
    }

    /// The check itself. `field` is what [`Self::look`] cast on this opacity.
    #[inline]
    pub fn check(
        &self,
        field: &Field,
        opacity: &Opacity,
        stealth: Stealth,
        exposure: &Exposure,
    ) -> Option<Notice> {
        let means = field.contains(exposure.pos).then(|| self.sensing(exposure))??;
        self.is_fair(opacity, stealth, exposure.pos)
            .then(|| Notice { risk: self.risk_at(exposure.pos), means })
    }

    /// Whether it may notice anybody on a cell of its field of view.
    #[inline]
    pub fn is_fair(&self, opacity: &Opacity, stealth: Stealth, pos: Pos) -> bool {
        stealth == Stealth::OneWay || symmetric_line(opacity, self.pose.pos, pos)
    }

    /// The sense whose cone and range take him in, walls aside.
    #[inline]
    pub fn sensing(&self, exposure: &Exposure) -> Option<Means> {
        self.def.senses.iter().find_map(|&sense| {
            let (angle, range) = self.reach(sense, Some(exposure))?;
            let is_within = |range: i32| self.pose.pos.is_within(exposure.pos, range);
            let is_too_near = matches!(sense, Sense::Distant { beyond, .. } if is_within(beyond.get()));
            let covers =
                !is_too_near && is_within(range) && self.cone(angle).contains(exposure.pos - self.pose.pos);
            covers.then_some(Means::Sense { sense, range })
        })
    }

    /// How far off it could notice him so exposed, if it faced the right way.
    pub fn range_for(&self, exposure: &Exposure) -> i32 {
        let reaches = self.def.senses.iter().filter_map(|&sense| self.reach(sense, Some(exposure)));
        reaches.map(|(_, range)| range).max().unwrap_or(0)
    }

    /// Beyond this range it notices nobody who is unlit, however he stands.
    pub fn dark_range(&self, figure: Figure) -> i32 {
        let unlit = Exposure {
            pos: self.pose.pos,
            lit: false,
            hidden: false,
            holed_up: false,
            moved: true,
            by_wall: false,
            figure,
        };
        let reach =
            |&sense: &Sense| self.reach(sense, matches!(sense, Sense::Sight { .. }).then_some(&unlit));
        self.def.senses.iter().filter_map(reach).map(|(_, range)| range).max().unwrap_or(0)
    }

    /// Beyond this range it does not notice this thief, however he stands and whatever the light.
    pub fn furthest_for(&self, figure: Figure) -> i32 {
        let (pos, hidden, holed_up, by_wall) = (self.pose.pos, false, true, false);
        let ways = [[false, false], [false, true], [true, false], [true, true]].into_iter();
        let exposures =
            ways.map(|[lit, moved]| Exposure { pos, lit, hidden, holed_up, moved, by_wall, figure });
        exposures.map(|exposure| self.range_for(&exposure)).max().unwrap_or(0)
    }

    /// What it would mean to be noticed there.
    #[inline]
    pub fn risk_at(&self, pos: Pos) -> Risk {
        let forewarned = self.demeanour.stance.is_after_the_thief();
        let close = self.pose.pos.steps_to(pos) <= self.rules.grace_beyond.get();
        if forewarned || close { Risk::Caught } else { Risk::Glimpsed }
    }

    /// What it does to a thief whom it notices there. It must have had him in sight a turn already, or have
    /// been seen to lie in wait, so no harm comes unannounced.
    pub fn attack(&self, opacity: &Opacity, pos: Pos) -> Option<Attack> {
        let Demeanour { stance, contact, poised, reeling, aiming, .. } = self.demeanour;
        if stance != Stance::Hunting || !(contact || poised) || reeling {
            return None;
        }
        let blow = self.def.blow().filter(|_| self.pose.pos.steps_to(pos) == 1).map(Attack::Blow);
        let shot = self.def.shot_range().filter(|&range| aiming && self.pose.pos.is_within(pos, range));
        blow.or(shot.map(|_| Attack::Shot)).filter(|_| symmetric_line(opacity, self.pose.pos, pos))
    }

    /// The angle and range of one sense for one exposure, or at their greatest for any.
    #[inline]
    fn reach(&self, sense: Sense, exposure: Option<&Exposure>) -> Option<(i32, i32)> {
        let Demeanour { stance, wary, dazzled, masked, startled, .. } = self.demeanour;
        if !stance.is_conscious() || dazzled || startled || self.is_harmless {
            return None;
        }
        let exposed =
            exposure.is_none_or(|exposure| !exposure.hidden || self.sees_through_cover(exposure.pos));
        let (angle, range) = match sense {
            Sense::Sight { angle, lit, dark } if exposed => {
                let sharper = if wary && lit.get() > 0 { self.rules.wary_sight.get() } else { 0 };
                let (lit, dark) = (lit.get() + sharper, dark.get());
                let range = match exposure {
                    None => lit.max(dark),
                    Some(exposure) if exposure.lit && self.is_fooled_by(exposure.figure) => {
                        lit.min(DISGUISE_RANGE)
                    }
                    Some(&Exposure { lit: true, by_wall, figure, .. }) => {
                        (lit - figure.haze - figure.wall_shadow * i32::from(by_wall)).max(lit.min(dark))
                    }
                    Some(exposure) => {
                        (dark + exposure.figure.conspicuousness * i32::from(dark > 0)).min(lit.max(dark))
                    }
                };
                (angle.get(), range)
            }
            Sense::Motion { angle, range } if exposed && exposure.is_none_or(|q| q.moved) => {
                (angle.get(), range.get())
            }
            Sense::Stillness { angle, range } if exposed && exposure.is_none_or(|q| !q.moved) => {
                (angle.get(), range.get())
            }
            Sense::Glint { angle, gold, range } if exposed => {
                (angle.get(), exposure.map_or(range.get(), |q| (q.figure.haul / gold.get()).min(range.get())))
            }
            Sense::Smell { range } if !masked => (ALL_ROUND, range.get()),
            Sense::Blood { per_wound } if !masked => (
                ALL_ROUND,
                exposure.map_or(SIGHT_RADIUS, |q| q.figure.wounds.saturating_mul(per_wound.get())),
            ),
            Sense::Warmth { angle, range } => (angle.get(), range.get()),
            Sense::Haste { angle, range } if exposure.is_none_or(|q| q.figure.exerted) => {
                (angle.get(), range.get())
            }
            Sense::Distant { angle, range, .. } if exposed => (angle.get(), range.get()),
            Sense::Ferreting { range } if exposure.is_none_or(|q| q.holed_up) => (ALL_ROUND, range.get()),
            Sense::Openness { angle, range } if exposed && exposure.is_none_or(|q| !q.by_wall) => {
                (angle.get(), range.get())
            }
            Sense::Iron { charges, range } => (
                ALL_ROUND,
                exposure.map_or(range.get(), |q| (q.figure.charges / charges.get()).min(range.get())),
            ),
            _ => return None,
        };
        let further = if stance.is_alarmed() { self.rules.alarmed_sight.get() } else { 0 };
        let roving = stance == Stance::Hunting && self.def.gait != Gait::Rooted;
        let angle = if roving { angle.max(HUNTING_ANGLE) } else { angle };
        (range > 0).then(|| (angle, range.saturating_add(further).min(SIGHT_RADIUS)))
    }

    fn is_fooled_by(&self, figure: Figure) -> bool {
        let is_on_guard =
            self.demeanour.wary || self.demeanour.stance.is_after_the_thief() || self.def.has(&Habit::Shrewd);
        figure.disguised && !figure.exerted && !figure.glowing && !is_on_guard
    }

    fn sees_through_cover(&self, pos: Pos) -> bool {
        let Demeanour { stance, contact, .. } = self.demeanour;
        (stance == Stance::Hunting && contact) || (stance.is_alarmed() && self.pose.pos.steps_to(pos) == 1)
    }

    fn cone(&self, angle: i32) -> Cone {
        Cone::new(self.pose.facing, angle as u16)
    }
}

/// Whether one of a crowd, who steps from `now` to `next`, will be beside a thief who goes to `pos`.
pub(super) fn will_be_beside([now, next]: [Pos; 2], pos: Pos) -> bool {
    next.steps_to(pos) == 1 || (next == pos && now.steps_to(pos) == 1)
}
