//! Who can get where, and in how many steps.

use super::site::Site;
use crate::content::{Abilities, Access, Gait, TerrainDef, movement};
use crate::grid::{Dir, Flood, Grid, Pos};

/// The moves open to one kind of traveller. In each cell, bit `dir` is a step and bit `8 + dir` a vault.
pub struct MoveGraph(Grid<u16>);

impl MoveGraph {
    pub fn of_monster(site: &Site, gait: Gait) -> Self {
        Self::new(site, |terrain| Access::for_monster(gait, terrain))
    }

    /// For whichever monster could pass each cell.
    pub fn of_any_monster(site: &Site) -> Self {
        Self::new(site, |terrain| {
            Access::for_monster(if terrain.admits(Gait::Flies) { Gait::Flies } else { Gait::Walks }, terrain)
        })
    }

    /// A generated floor never needs a dash, so this has no leaps.
    pub fn of_thief(site: &Site, abilities: Abilities) -> Self {
        Self::new(site, |terrain| abilities.access(terrain))
    }

    pub fn new(site: &Site, access: impl Fn(&TerrainDef) -> Access) -> Self {
        let by_kind: Vec<_> = site.content.terrain.iter().map(|(_, def)| access(def)).collect();
        let cells = Grid::from_fn(site.size(), |pos| {
            by_kind[site.terrain[pos].index()].blocked_if(site.is_obstructed(pos))
        });
        let access = |pos| cells.get(pos).copied().unwrap_or(Access::Barrier);
        Self(Grid::from_fn(site.size(), |from| {
            let bit =
                |dir| Some(1 << (dir as i32 + 8 * (movement::step(access, from, dir)?.steps_to(from) - 1)));
            if cells[from].can_enter() { Dir::ALL.into_iter().filter_map(bit).sum() } else { 0 }
        }))
    }

    pub fn flood(&self, from: Pos) -> Flood {
        self.flood_within([from], i32::MAX, |_| true)
    }

    /// Spreads from several cells at once, no further than `most` steps, and only into `allowed` cells.
    pub fn flood_within(
        &self,
        from: impl IntoIterator<Item = Pos>,
        most: i32,
        allowed: impl Fn(Pos) -> bool,
    ) -> Flood {
        let mut flood = Flood::new(self.0.size());
        from.into_iter().for_each(|pos| _ = flood.reach(pos, 0));
        flood.spread(most, |pos| self.moves_from(pos).filter(|&to| allowed(to)));
        flood
    }

    fn moves_from(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let mut moves = self.0[pos];
        std::iter::from_fn(move || {
            let bit = (moves != 0).then(|| moves.trailing_zeros() as usize)?;
            moves &= moves - 1;
            let dir = Dir::ALL[bit % 8];
            Some(if bit < 8 { pos.step(dir) } else { pos.step(dir).step(dir) })
        })
    }
}
