//! What might be just out of view. A cone shows the likeliest place for a monster, but a move is called safe
//! only if it is safe from every place that a monster lately seen, or now heard, could be.

use super::tracking::{FRESH_TURNS, Stride};
use super::{Basis, KnownMonster, PlayerView, Tag};
use crate::content::{Gait, MonsterDef, SIGHT_RADIUS, TerrainDef};
use crate::fov::{Field, Opacity, Radius, symmetric_line};
use crate::game::senses::{Exposure, Watcher};
use crate::game::{Demeanour, Pose, Stance, Stealth};
use crate::grid::{Area, Dir, Pos, Window};

/// How far somebody unknown is taken to notice him in the dark: as most do, or as the keenest do if the sound is
/// known to be just round the corner.
const USUAL_DARK_SIGHT: i32 = 2;
const KEEN_DARK_SIGHT: i32 = 5;
/// The least range that takes in all eight cells around.
const BESIDE: i32 = 2;

impl PlayerView {
    /// Lets one out of view have taken any step that he would have neither seen nor heard.
    pub(super) fn spread_whereabouts(&mut self, tag: Tag, stride: Option<Stride>) {
        let known = &self.memory.acquaintances[tag.0];
        let def = &self.content.monsters[known.kind];
        let mut cells = match self.tally.turns - known.turn {
            1 => stride.map_or(Vec::new(), |(pose, next)| {
                let is_stopped =
                    self.memory.ground(&self.content, next.pos).is_some_and(|it| !it.holds(def.gait));
                // One that stepped where he could neither see nor hear it may still have been held up.
                let went = next.pos != pose.pos && !is_stopped && self.footsteps.contains(&next.pos);
                if went || next.pos == pose.pos { vec![next.pos] } else { vec![pose.pos, next.pos] }
            }),
            ..=FRESH_TURNS => self.one_step_on(known, def, |to| !self.rules_out_step(def, to)),
            _ => Vec::new(),
        };
        cells.retain(|&pos| !self.in_view(pos));
        self.memory.acquaintances[tag.0].whereabouts = cells;
    }

    /// Its whereabouts, and the cells that it could step to from them.
    fn one_step_on(&self, known: &KnownMonster, def: &MonsterDef, allows: impl Fn(Pos) -> bool) -> Vec<Pos> {
        let mut tried = Window::<bool>::new(Area::around(known.pose.pos, FRESH_TURNS + 1));
        let mut is_new = |pos: Pos| tried.get_mut(pos).is_some_and(|tried| !std::mem::replace(tried, true));
        let mut cells = known.whereabouts.clone();
        cells.retain(|&pos| is_new(pos));
        for &from in &known.whereabouts {
            for dir in Dir::ALL {
                let to = from.step(dir);
                // A cell in view would only be struck off again.
                if is_new(to) && !self.in_view(to) && self.may_admit(def, to) && allows(to) {
                    cells.push(to);
                }
            }
        }
        cells
    }

    #[inline]
    pub(super) fn may_admit(&self, def: &MonsterDef, pos: Pos) -> bool {
        let may_have_opened = |ground: &TerrainDef| ground.can_change() && !self.in_view(pos);
        let ground = self.memory.ground(&self.content, pos);
        self.memory.size().contains(pos)
            && def.gait != Gait::Rooted
            && ground.is_none_or(|ground| ground.admits(def.gait) || may_have_opened(ground))
    }

    /// Whether one lately seen may notice him next turn, whichever way it has gone and turned. If the cell
    /// `is_in_earshot`, his ears rule out most ways.
    pub(super) fn lately_seen_may_notice(
        &self,
        exposure: &Exposure,
        opacity: &Opacity,
        is_in_earshot: bool,
    ) -> bool {
        let is_ruled_out = |from: Pos| {
            is_in_earshot
                && from.is_within(exposure.pos, self.content.rules.breathing_range.get())
                && self
                    .close_sounds
                    .iter()
                    .all(|&(sound, cell)| cell != exposure.pos || sound.steps_to(from) > 1)
        };
        self.memory.acquaintances.iter().filter(|known| !known.whereabouts.is_empty()).any(|known| {
            let def = &self.content.monsters[known.kind];
            let range = self.worst_range(known, exposure);
            let sees = |from: Pos| {
                from.is_within(exposure.pos, range)
                    && !is_ruled_out(from)
                    && self.has_line(opacity, from, exposure.pos)
            };
            let near = known.whereabouts.iter().filter(|pos| pos.steps_to(exposure.pos) <= range + 1);
            near.into_iter()
                .any(|&pos| sees(pos) || pos.neighbours().any(|to| sees(to) && self.may_admit(def, to)))
        })
    }

    /// How far off it would notice him at its keenest. A searcher finds even the hidden, from beside them.
    pub(in crate::game) fn worst_range(&self, known: &KnownMonster, exposure: &Exposure) -> i32 {
        let was_alarmed =
            known.stance.is_alarmed() || known.image.as_ref().is_some_and(|image| image.monster.wary);
        let alarmed = was_alarmed || self.has_given_cause();
        let demeanour = Demeanour {
            wary: alarmed,
            ..Demeanour::plain(known.kind, if alarmed { Stance::Searching } else { Stance::Calm })
        };
        let far_off = Pose { pos: exposure.pos + Pos::new(2, 0), ..known.pose };
        let mut exposure = *exposure;
        exposure.figure.disguised &= self.tally.glimpses == 0;
        if demeanour.is_harmless(&self.content) {
            return -1;
        }
        Watcher::new(&self.content, far_off, demeanour).range_for(&exposure).max(if alarmed {
            BESIDE
        } else {
            0
        })
    }

    /// Whether he has done anything on this floor that could set a monster searching.
    fn has_given_cause(&self) -> bool {
        self.memory.last_hunted.is_some() || self.tally.knockouts > 0 || self.memory.left_traces
    }

    /// A sound tells neither who makes it nor which way he faces, so this allows for any step and any facing.
    pub(super) fn heard_may_notice(
        &self,
        exposure: &Exposure,
        opacity: &Opacity,
        is_in_earshot: bool,
    ) -> bool {
        let dark = if is_in_earshot { KEEN_DARK_SIGHT } else { USUAL_DARK_SIGHT };
        let range = match (exposure.hidden, exposure.lit) {
            (true, _) => 0,
            (false, false) => dark + exposure.figure.conspicuousness,
            (false, true) => SIGHT_RADIUS,
        };
        let has_floor =
            |pos: Pos| self.memory.ground(&self.content, pos).is_none_or(|ground| !ground.is_wall());
        let strangers = self.strangers(is_in_earshot.then_some(exposure.pos));
        let next_steps = strangers.flat_map(|heard| heard.neighbours().chain([heard]));
        next_steps
            .filter(|&from| from.is_within(exposure.pos, range))
            .any(|from| has_floor(from) && self.has_line(opacity, from, exposure.pos))
    }

    /// The sounds, or only those close to one cell, that no schedule foretold.
    pub(super) fn strangers(&self, close_to: Option<Pos>) -> impl Iterator<Item = Pos> {
        let is_foretold =
            |at: Pos| self.expected.iter().any(|it| it.basis == Basis::Predicted && it.pose.pos == at);
        let is_close = move |at: Pos| close_to.is_none_or(|cell| self.close_sounds.contains(&(at, cell)));
        self.heard().filter(move |&at| is_close(at) && !is_foretold(at))
    }

    pub(in crate::game) fn has_line(&self, opacity: &Opacity, from: Pos, to: Pos) -> bool {
        match self.vision.stealth {
            Stealth::Symmetric => symmetric_line(opacity, from, to),
            Stealth::OneWay => {
                let mut field = Field::default();
                field.compute(opacity, from, Radius::clamped(2 * from.steps_to(to)), self.vision.algorithm);
                field.contains(to)
            }
        }
    }
}
