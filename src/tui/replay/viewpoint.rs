//! Whose eyes a replay is watched through.

use std::borrow::Cow;

use crate::game::world::Monster;
use crate::game::{Eyes, Game, MonsterId, PlayerView, Recalled};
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
        let mut viewpoints =
            Vec::from_iter([Self::Thief].into_iter().chain(game.world().crowd.ids().map(Self::Monster)));
        viewpoints.sort_by_key(|viewpoint| viewpoint.focus(game).distance_squared(game.world().thief.pos));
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

    pub fn monster(self, game: &Game) -> Option<&Monster> {
        let Self::Monster(id) = self else { return None };
        game.world().crowd.all().get(id.0)
    }

    /// The cell that the window follows.
    pub fn focus(self, game: &Game) -> Pos {
        self.monster(game).map_or(game.world().thief.pos, |monster| monster.pose.pos)
    }

    /// What these eyes make of the part of the floor that is in the window.
    pub fn view(self, game: &Game, window: Area) -> Cow<'_, PlayerView> {
        match self {
            Self::Thief => Cow::Borrowed(game.view()),
            Self::Above => Cow::Owned(game.reveal(Eyes::All(window))),
            Self::Monster(id) => {
                // A monster knows its own floor, and a cone with nothing round it is hard to place.
                let mut view = game.reveal(Eyes::Monster(id));
                for pos in window.positions() {
                    if let Some(&terrain) = game.world().stage.terrain().get(pos) {
                        view.memory.cells[pos].get_or_insert(Recalled { terrain, lit: false });
                    }
                }
                Cow::Owned(view)
            }
        }
    }
}
