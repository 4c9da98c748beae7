//! The map's night with no thief in it, at any turn, and what is learnt by playing it through.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::check::Heatmap;
use crate::content::{Blueprint, Content};
use crate::game::{PlayerView, Simulation, Vision};
use crate::grid::{Area, Pos};

pub struct Preview {
    dusk: Simulation,
    now: Simulation,
    turn: u16,
    /// Runs ahead to find the trails.
    scout: Simulation,
    scouted: u16,
    trails: Vec<BTreeSet<Pos>>,
    heat: Option<Heatmap>,
    view: Option<(Area, Arc<PlayerView>)>,
}

impl Preview {
    pub const TURNS: u16 = Heatmap::TURNS;

    pub fn new(blueprint: &Blueprint, content: &Arc<Content>, with_heat: bool) -> Self {
        let dusk = Simulation::new(content, blueprint, Vision::default());
        Self {
            now: dusk.clone(),
            scout: dusk.clone(),
            dusk,
            turn: 0,
            scouted: 0,
            trails: vec![BTreeSet::new(); blueprint.monsters.len()],
            heat: with_heat.then(|| Heatmap::begin(blueprint, content)),
            view: None,
        }
    }

    pub fn turn(&self) -> u16 {
        self.turn
    }

    pub fn seek(&mut self, turn: u16) {
        let turn = turn.min(Self::TURNS);
        if turn < self.turn {
            (self.now, self.turn) = (self.dusk.clone(), 0);
        }
        (self.turn..turn).for_each(|_| self.now.advance());
        (self.turn, self.view) = (turn, None);
    }

    /// Which of the blueprint's monsters is on this cell at this turn.
    pub fn monster_at(&self, at: Pos) -> Option<usize> {
        self.now.places().position(|place| place == at)
    }

    pub fn view(&mut self, area: Area) -> Arc<PlayerView> {
        self.view.take_if(|(shown, _)| *shown != area);
        self.view.get_or_insert_with(|| (area, Arc::new(self.now.reveal(area)))).1.clone()
    }

    /// The cells that each of the blueprint's monsters walks, as far as they have been studied.
    pub fn trails(&self) -> &[BTreeSet<Pos>] {
        &self.trails
    }

    pub fn heat(&self) -> Option<&Heatmap> {
        self.heat.as_ref()
    }

    pub fn is_studied(&self) -> bool {
        self.scouted == Self::TURNS
    }

    /// Adds one turn to the trails and the heatmap.
    pub fn study(&mut self) {
        self.trails.iter_mut().zip(self.scout.places()).for_each(|(trail, at)| _ = trail.insert(at));
        self.scout.advance();
        if let Some(heat) = &mut self.heat {
            heat.advance();
        }
        self.scouted += 1;
    }
}
