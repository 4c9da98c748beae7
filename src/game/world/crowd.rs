//! All the monsters of a floor, and which cell each takes up.

use std::ops::{Index, IndexMut};

use super::Monster;
use crate::game::Stance;
use crate::grid::Pos;

/// A monster's place in its [`Crowd`]. Monsters are never removed, so it lasts for the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MonsterId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Crowd {
    monsters: Vec<Monster>,
    /// In order of position.
    standing: Vec<(Pos, MonsterId)>,
}

impl Crowd {
    pub fn new(monsters: Vec<Monster>) -> Self {
        let mut crowd = Self { monsters, standing: Vec::new() };
        crowd.take_places();
        crowd
    }

    /// Must follow any monster's moving, falling or rising.
    pub fn take_places(&mut self) {
        let standing = self.ids().zip(&self.monsters).filter(|(_, monster)| monster.is_standing());
        self.standing.clear();
        self.standing.extend(standing.map(|(id, monster)| (monster.pose.pos, id)));
        self.standing.sort_unstable();
    }

    pub fn add(&mut self, monster: Monster) {
        self.monsters.push(monster);
        self.take_places();
    }

    pub fn is_hunting(&self) -> bool {
        self.all().iter().any(|monster| monster.stance() == Stance::Hunting)
    }

    #[inline]
    pub fn standing_at(&self, pos: Pos) -> Option<MonsterId> {
        self.standing.binary_search_by_key(&pos, |&(at, _)| at).ok().map(|index| self.standing[index].1)
    }

    #[inline]
    pub fn all(&self) -> &[Monster] {
        &self.monsters
    }

    pub fn all_mut(&mut self) -> &mut [Monster] {
        &mut self.monsters
    }

    pub fn ids(&self) -> impl Iterator<Item = MonsterId> + use<> {
        (0..self.monsters.len()).map(MonsterId)
    }

    pub fn iter(&self) -> impl Iterator<Item = (MonsterId, &Monster)> {
        self.ids().zip(&self.monsters)
    }
}

impl Index<MonsterId> for Crowd {
    type Output = Monster;

    #[inline]
    fn index(&self, id: MonsterId) -> &Monster {
        &self.monsters[id.0]
    }
}

impl IndexMut<MonsterId> for Crowd {
    #[inline]
    fn index_mut(&mut self, id: MonsterId) -> &mut Monster {
        &mut self.monsters[id.0]
    }
}
