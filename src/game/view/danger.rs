//! How each cell will be watched next turn: for certain by those in view, and probably by those expected.

use super::{Basis, PlayerView, SeenMonster};
use crate::content::{Habit, Id, SIGHT_RADIUS, TerrainDef};
use crate::fov::{Field, symmetric_line};
use crate::game::Risk;
use crate::game::senses::{Exposure, Figure, Notice, Situation, Watcher, will_be_beside};
use crate::grid::{Pos, Window};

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

/// Whether a cell may be dark next turn, and whether it may be lit.
pub(super) type Lighting = [bool; 2];

/// The thief on one cell, in each light that may fall there.
pub(super) type Exposures = [Option<Exposure>; 2];

/// One cell, while the cones are being marked.
#[derive(Clone, Copy, Default)]
struct Marks {
    /// From those expected, and from those in view.
    dangers: [Danger; 2],
    /// Many cones cross a cell, and the thief would look the same to them all.
    spot: Option<Spot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    NoRoom,
    Dark,
    MayBeLit,
}

impl PlayerView {
    /// How one monster alone will be watching a cell.
    pub fn danger_from(&self, monster: &SeenMonster, pos: Pos) -> Danger {
        let exposures = self.exposures_at(Figure::of(&self.thief, &self.content), pos);
        exposures.map_or(Danger::Unwatched, |exposures| self.danger_in(&exposures, monster, pos))
    }

    /// A gaze allows that any door out of view may have been opened. This is the gaze if they are as he remembers
    /// them, where that is less.
    pub fn likely_gaze(&self, monster: &SeenMonster) -> Option<Field> {
        let is_shut = |&pos: &Pos| {
            !self.opacity.is_opaque(pos)
                && self.memory.ground(&self.content, pos).is_some_and(TerrainDef::is_opaque)
        };
        let mut shut = monster.gaze.iter().filter(|&pos| pos != monster.next.pos).filter(is_shut).peekable();
        shut.peek()?;
        let (mut opacity, mut gaze) = (self.opacity.clone(), Field::default());
        shut.for_each(|pos| opacity.set(pos, true));
        let watcher = Watcher::new(&self.content, monster.next, monster.demeanour);
        watcher.look(&mut gaze, &opacity, self.vision.algorithm);
        Some(gaze)
    }

    /// How far off a monster could notice him as he is now. A nose for wounds reaches nowhere while he is unhurt.
    pub fn furthest_notice(&self, monster: &SeenMonster) -> i32 {
        Watcher::new(&self.content, monster.next, monster.demeanour)
            .furthest_for(Figure::of(&self.thief, &self.content))
    }

    /// The name of somebody who would notice him on a cell next turn.
    pub fn watcher_of(&self, pos: Pos) -> Option<Id> {
        let watcher = self.known_monsters().find(|it| self.danger_from(it, pos) >= Danger::Glimpsed)?;
        Some(self.content.monsters[watcher.demeanour.kind].id.clone())
    }

    /// Those in view, and then those expected.
    pub fn known_monsters(&self) -> impl Iterator<Item = &SeenMonster> {
        self.monsters.iter().chain(&self.expected)
    }

    /// Casts the gaze of each monster that he knows of from its next pose, and marks the cells.
    pub(super) fn foresee_danger(&mut self) {
        self.expected = self.expect();
        let hides = |monster: &&SeenMonster| {
            monster.is_standing() && self.content.monsters[monster.demeanour.kind].has(&Habit::Throngs)
        };
        self.throng =
            self.monsters.iter().filter(hides).map(|monster| [monster.pose.pos, monster.next.pos]).collect();
        for monster in self.monsters.iter_mut().chain(&mut self.expected) {
            let watcher = Watcher::new(&self.content, monster.next, monster.demeanour);
            if monster.basis == Basis::Seen || monster.next.pos.steps_to(self.thief.pos) <= 2 * SIGHT_RADIUS {
                watcher.look(&mut monster.gaze, &self.opacity, self.vision.algorithm);
            } else {
                monster.gaze.clear();
            }
        }

        let figure = Figure::of(&self.thief, &self.content);
        let (mut marks, mut scratch) = (Window::<Marks>::new(self.cells.area()), Vec::new());
        for monster in self.known_monsters() {
            self.mark_cone(figure, monster, &mut marks, &mut scratch);
        }
        for pos in marks.area().positions() {
            if let Some((cell, marks)) = self.cells.get_mut(pos).zip(marks.get(pos)) {
                [cell.feared, cell.danger] = marks.dangers;
            }
        }
    }

    fn mark_cone(
        &self,
        figure: Figure,
        monster: &SeenMonster,
        marks: &mut Window<Marks>,
        unsettled: &mut Vec<Pos>,
    ) {
        let (watcher, eye) = (Watcher::new(&self.content, monster.next, monster.demeanour), monster.next.pos);
        let (certainty, dark_range) = (usize::from(monster.basis == Basis::Seen), watcher.dark_range(figure));
        let overlooks = |pos: Pos| !eye.is_within(pos, dark_range);
        let mark = |cell: &mut Marks, pos: Pos| {
            let danger = &mut cell.dangers[certainty];
            match *cell.spot.get_or_insert_with(|| self.spot(figure, pos)) {
                Spot::NoRoom => {}
                Spot::Dark if overlooks(pos) => *danger = Danger::Overlooked.max(*danger),
                _ if *danger >= watcher.risk_at(pos).into() => {}
                _ => {
                    let exposures = self.exposures_at(figure, pos);
                    *danger = exposures.map_or(*danger, |it| self.danger_in(&it, monster, pos).max(*danger));
                }
            }
        };
        // In a crowd, most cells have been settled by an earlier cone.
        let is_settled = |cell: &Marks, pos: Pos| match (cell.dangers[certainty], cell.spot) {
            (Danger::Caught, _) | (_, Some(Spot::NoRoom)) => true,
            (Danger::Overlooked, Some(Spot::Dark)) => overlooks(pos),
            _ => false,
        };
        unsettled.clear();
        unsettled.push(eye);
        monster.gaze.for_each(|pos| {
            if marks.get(pos).is_some_and(|cell| !is_settled(cell, pos)) {
                unsettled.push(pos);
            }
        });
        for &pos in &*unsettled {
            if let Some(cell) = marks.get_mut(pos) {
                mark(cell, pos);
            }
        }
    }

    fn spot(&self, figure: Figure, pos: Pos) -> Spot {
        match self.memory.ground(&self.content, pos).filter(|ground| ground.holds_thief()) {
            None => Spot::NoRoom,
            Some(ground) if figure.is_lit(ground, self.lights_on(pos)[1]) => Spot::MayBeLit,
            Some(_) => Spot::Dark,
        }
    }

    /// `None` where he cannot stand.
    #[inline]
    fn exposures_at(&self, figure: Figure, pos: Pos) -> Option<Exposures> {
        let ground = self.memory.ground(&self.content, pos).filter(|ground| ground.holds_thief())?;
        Some(self.exposures_in(figure, pos, ground, self.lights_on(pos)))
    }

    fn danger_in(&self, exposures: &Exposures, monster: &SeenMonster, pos: Pos) -> Danger {
        match self.notice(monster, exposures) {
            Some(notice) => notice.risk.into(),
            None if monster.gaze.contains(pos) => Danger::Overlooked,
            None => Danger::Unwatched,
        }
    }

    #[inline]
    pub(super) fn notice(&self, monster: &SeenMonster, exposures: &Exposures) -> Option<Notice> {
        let pos = exposures[0].as_ref().or(exposures[1].as_ref())?.pos;
        if pos == monster.next.pos && pos != monster.pose.pos && !monster.demeanour.is_harmless(&self.content)
        {
            return Some(Notice::TOUCH);
        }
        let watcher = monster
            .gaze
            .contains(pos)
            .then(|| Watcher::new(&self.content, monster.next, monster.demeanour))?;
        let mut each = exposures.iter().flatten();
        each.find_map(|exposure| watcher.check(&monster.gaze, &self.opacity, self.vision.stealth, exposure))
    }

    #[inline]
    pub(super) fn exposures_in(
        &self,
        figure: Figure,
        pos: Pos,
        ground: &TerrainDef,
        [dark, lit]: Lighting,
    ) -> Exposures {
        let is_wall = |pos| self.stage.is_wall(pos);
        let thronged = self.throng.iter().any(|&steps| will_be_beside(steps, pos));
        let exposure = |shone_on| {
            figure.exposure(
                &Situation { pos, ground, shone_on, moved: pos != self.thief.pos, thronged },
                is_wall,
            )
        };
        [dark.then(|| exposure(false)), lit.then(|| exposure(true))]
    }

    #[inline]
    pub(super) fn lights_on(&self, pos: Pos) -> Lighting {
        let cell = self.cell(pos);
        if cell.in_view {
            return [!cell.lit_next, cell.lit_next];
        }
        if self.lightning() == Some(1) {
            return [false, true];
        }
        let steady = self.memory.at(pos).is_some_and(|cell| cell.lit);
        let shines = |monster: &SeenMonster| {
            let reaches = |light| monster.next.pos.is_within(pos, self.content.lights[light].radius.get());
            monster.light.is_some_and(reaches) && symmetric_line(&self.opacity, monster.next.pos, pos)
        };
        [!steady, steady || self.known_monsters().any(shines)]
    }

    /// The thief where he stands, as senses would find him now.
    pub fn exposure(&self) -> Option<Exposure> {
        let pos = self.thief.pos;
        let ground = self.memory.ground(&self.content, pos)?;
        let lit = self.cell(pos).lit;
        self.exposures_in(Figure::of(&self.thief, &self.content), pos, ground, [!lit, lit])
            .into_iter()
            .flatten()
            .next()
    }
}
