//! Whose eyes a replay is watched through.

use std::borrow::Cow;

use crate::game::{Eyes, Game, MonsterId, PlayerView, RevealedMonster};
use crate::grid::{Area, Pos};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Viewpoint {
    Thief,
    Monster(MonsterId),
    /// All is revealed.
    Above,
}

impl Viewpoint {
    /// Of whoever is in that cell.
    pub fn at(cell: Pos, game: &Game) -> Option<Self> {
        Self::by_distance(game).into_iter().find(|viewpoint| viewpoint.focus(game) == cell)
    }

    /// The thief, and then the monsters from the nearest to him.
    pub fn by_distance(game: &Game) -> Vec<Self> {
        let mut viewpoints = Vec::from_iter(
            [Self::Thief].into_iter().chain(game.reveal_monsters().map(|monster| Self::Monster(monster.id))),
        );
        viewpoints
            .sort_by_cached_key(|viewpoint| viewpoint.focus(game).distance_squared(game.view().thief.pos));
        viewpoints
    }

    pub fn next(self, game: &Game) -> Self {
        self.along(game, |place, _| place + 1)
    }

    pub fn previous(self, game: &Game) -> Self {
        self.along(game, |place, viewpoints| place + viewpoints - 1)
    }

    fn along(self, game: &Game, shift: fn(usize, usize) -> usize) -> Self {
        let viewpoints = Self::by_distance(game);
        let place = viewpoints.iter().position(|&viewpoint| viewpoint == self).unwrap_or(0);
        viewpoints[shift(place, viewpoints.len()) % viewpoints.len()]
    }

    pub fn monster(self, game: &Game) -> Option<RevealedMonster> {
        let Self::Monster(id) = self else { return None };
        game.reveal_monsters().nth(id.0)
    }

    /// The cell that the window follows.
    pub fn focus(self, game: &Game) -> Pos {
        self.monster(game).map_or(game.view().thief.pos, |monster| monster.pose.pos)
    }

    /// What these eyes make of the part of the floor that is in the window.
    pub fn view(self, game: &Game, window: Area) -> Cow<'_, PlayerView> {
        match self {
            Self::Thief => Cow::Borrowed(game.view()),
            Self::Above => Cow::Owned(game.reveal(Eyes::All(window))),
            Self::Monster(id) => Cow::Owned(game.reveal(Eyes::Monster(id, window))),
        }
    }
}
