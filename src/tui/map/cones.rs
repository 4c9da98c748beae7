//! Who will see each cell next turn, and where light is about to fall.

use ratatui::buffer::Buffer;

use super::{MapPainter, signs};
use crate::game::{Basis, Danger, SeenMonster};
use crate::grid::{Dir, Pos};
use crate::tui::Watch;

/// The way that a cell's mark points. A whole cone points as its owner will face, which sets it apart from its
/// neighbours. What is sensed to the side or behind points away from him.
fn heading(monster: &SeenMonster, pos: Pos) -> Dir {
    let facing = monster.next.facing;
    let is_aside = |away: &Dir| (-1..=1).all(|eighths| facing.turned(eighths) != *away);
    Dir::toward(monster.next.pos, pos).filter(is_aside).unwrap_or(facing)
}

/// The mark of one who is in view. Only in a plan can he be there by guesswork.
fn pointed(owner: &SeenMonster, danger: Danger, pos: Pos) -> Watch {
    match owner.basis {
        Basis::Seen | Basis::Predicted => Watch::Certain(danger, heading(owner, pos)),
        Basis::Remembered => Watch::Guessed(danger, heading(owner, pos)),
    }
}

impl MapPainter<'_> {
    pub(super) fn paint_cones(self, buffer: &mut Buffer) {
        let (view, theme) = (self.view, self.theme);
        for pos in self.viewport.cells().filter(|&pos| view.memory.at(pos).is_some()) {
            let (cell, watch) = (view.cell(pos), self.watch(pos));
            let is_noticed = watch.danger() >= Danger::Glimpsed;
            let is_dawning = cell.lit_next && !cell.lit && view.memory.has_room(&view.content, pos);
            let dawn =
                (is_dawning && !is_noticed).then(|| (signs::DAWN.0, theme.style(signs::DAWN.1).not_bold()));
            let Some((symbol, style)) = dawn.or_else(|| theme.watch(watch)) else { continue };
            if self.viewport.cell_width > 1 {
                // A torch is in the way, whoever watches it.
                if view
                    .memory
                    .lamps
                    .get(&pos)
                    .is_none_or(|lamp| !view.content.lights[lamp.kind].blocks_the_way())
                {
                    self.stamp(buffer, pos, 1, symbol, style);
                }
            } else if self.is_bare(pos) || (is_noticed && self.gives_way(pos)) {
                self.stamp(buffer, pos, 0, symbol, style);
            } else if is_noticed && !self.is_occupied(pos) {
                // A narrow cell has no room for both, so what lies there takes the mark's colour.
                self.viewport.restyle(buffer, pos, style.reversed());
            }
        }
    }

    /// Whether a narrow cell shows its danger in place of its terrain: mere ground does, and without colour any.
    fn gives_way(self, pos: Pos) -> bool {
        self.is_mere_ground(pos) || (!self.holds_something(pos) && !self.theme.has_colour())
    }

    /// The worst that will come of standing on a cell. What is certain wins a tie with what is feared.
    pub(super) fn watch(self, pos: Pos) -> Watch {
        let (view, cell) = (self.view, self.view.cell(pos));
        if let Some(only) = self.only {
            return match view.known_monsters().find(|monster| monster.tag == only) {
                Some(seen) if view.monsters.iter().any(|it| it.tag == only) => {
                    pointed(seen, view.danger_from(seen, pos), pos)
                }
                Some(expected) => Watch::Feared(view.danger_from(expected, pos)),
                None => Watch::Feared(Danger::Unwatched),
            };
        }
        let worst = cell.danger.max(cell.feared);
        let is_owner = |monster: &&SeenMonster| {
            (monster.basis != Basis::Seen || cell.danger == worst)
                && (monster.gaze.contains(pos) || monster.next.pos == pos)
                && view.danger_from(monster, pos) == worst
        };
        let watchers = if worst >= Danger::Glimpsed { &view.monsters[..] } else { &[] };
        let owner = watchers.iter().filter(is_owner).min_by_key(|monster| {
            (monster.basis == Basis::Remembered, monster.next.pos.distance_squared(pos))
        });
        match owner {
            Some(owner) => pointed(owner, worst, pos),
            None if cell.feared > cell.danger => Watch::Feared(worst),
            None => Watch::Certain(worst, Dir::North),
        }
    }
}
