//! Posting a watcher over a cell that the thief must pass, with the means of getting by him.

use super::building::Building;
use super::parts::{Defence, Dice, Means, PARTS};
use crate::content::script::{Consequence, Place, Trigger, When};
use crate::content::{Blueprint, Content, Id, Num, Perk, PlacedLight, PlacedMonster, Repose};
use crate::fov::{Opacity, symmetric_line};
use crate::game::search::Trick;
use crate::grid::{Dir, Pos};

const BELL_LOUDNESS: i32 = 8;

impl Means {
    /// `None` for a mechanism, which is worked by walking into it.
    pub fn trick(&self, content: &Content) -> Option<Trick> {
        match self {
            Self::Tool(id) => content.tools.find(id).map(Trick::Tool),
            Self::Flame => Some(Trick::Flame),
            Self::KnockOut => Some(Trick::KnockOut),
            Self::Dash => Some(Trick::Dash),
            Self::Load(_) => Some(Trick::Haul),
            Self::Bell(_) | Self::Switch(_) => None,
        }
    }

    /// Cuts this mechanism off.
    pub fn unwire(&self, map: &mut Blueprint) {
        if let Self::Bell(id) | Self::Switch(id) = self {
            map.script.triggers.retain(|trigger| trigger.when != When::Use(id.clone()));
        }
    }
}

fn posted(kind: &Id, at: Pos, facing: Dir, content: &Content) -> Option<PlacedMonster> {
    let kind = content.monsters.find(kind)?;
    Some(PlacedMonster {
        kind,
        name: None,
        at,
        facing,
        patrol: Vec::new(),
        holds: None,
        state: Repose::Awake,
    })
}

impl Building {
    /// The same with a defence over a cell, at random. Nothing says that it holds, or that it can be beaten.
    pub fn defended(
        &self,
        defence: &Defence,
        choke: Pos,
        content: &Content,
        dice: &mut Dice,
    ) -> Option<Self> {
        let (mut next, terrain) = (self.clone(), &self.map.terrain);
        let opacity = Opacity::from_fn(terrain.size(), |at| content.terrain[terrain[at]].is_opaque());
        let sees = |at: Pos, least, most| {
            (least..=most).contains(&at.steps_to(choke)) && symmetric_line(&opacity, at, choke)
        };
        let is_apart = |at: Pos| {
            self.map.monsters.iter().map(|it| it.at).chain(self.map.start).all(|other| other.steps_to(at) > 1)
                && self.chokes.iter().all(|other| other.steps_to(at) > 1)
        };
        let post = dice.pick(self.free_cells(content).filter(|&at| sees(at, 2, 6) && is_apart(at)))?;
        next.map.monsters.push(posted(
            dice.pick(&defence.watchers)?,
            post,
            Dir::toward(post, choke)?,
            content,
        )?);

        let mut lamp = choke;
        if let Some(light) = dice.pick(&defence.lights) {
            let kind = content.lights.find(light)?;
            let (def, near) = (&content.lights[kind], content.lights[kind].radius.get() - 1);
            let suits =
                |&at: &Pos| sees(at, 1, near) && (!def.blocks_the_way() || next.is_by_a_wall(at, content));
            lamp = dice.pick(next.free_cells(content).filter(suits))?;
            next.map.lights.push(PlacedLight { kind, at: lamp });
        }

        match &defence.means {
            Means::Tool(id) => next.map.kit.get_or_insert_default().push(content.tools.find(id)?),
            Means::Flame => {}
            Means::KnockOut => next.map.perks.retain(|&perk| perk != Perk::NoStrikes),
            Means::Dash => next.map.perks.retain(|&perk| perk != Perk::NoDash),
            Means::Load(id) => {
                let at = dice.pick(next.free_cells(content).filter(|at| at.steps_to(choke) <= 3))?;
                next.map.terrain[at] = content.terrain.find(id)?;
            }
            Means::Bell(id) => {
                let bell =
                    dice.pick(next.free_cells(content).filter(|at| (2..=5).contains(&at.steps_to(post))))?;
                next.wire(
                    id,
                    bell,
                    |place| Consequence::Noise(place, Num::clamped(BELL_LOUDNESS)),
                    content,
                    dice,
                )?;
            }
            Means::Switch(id) => next.wire(id, lamp, Consequence::Douse, content, dice)?,
        }
        Some(next)
    }

    /// Sets a mechanism against a wall, at some way from the cell that it works on.
    fn wire(
        &mut self,
        id: &Id,
        far_end: Pos,
        works: fn(Id) -> Consequence,
        content: &Content,
        dice: &mut Dice,
    ) -> Option<()> {
        let suits = |&at: &Pos| {
            (3..=9).contains(&at.steps_to(far_end))
                && self.is_by_a_wall(at, content)
                && self.chokes.iter().all(|choke| choke.steps_to(at) > 1)
        };
        let at = dice.pick(self.free_cells(content).filter(suits))?;
        self.map.terrain[at] = content.terrain.find(id)?;
        let (script, end) = (&mut self.map.script, Id::new(&format!("{id}'s end")));
        script.places.extend([(id.clone(), Place::cell(at)), (end.clone(), Place::cell(far_end))]);
        script.triggers.push(Trigger::once(When::Use(id.clone()), vec![works(end)]));
        Some(())
    }

    /// The same with somebody pacing up and down one of its rooms.
    pub fn patrolled(&self, content: &Content, dice: &mut Dice) -> Option<Self> {
        let room = *dice.pick(&self.rooms[1..])?;
        let from = dice.pick(room.positions().filter(|&at| self.is_free(at, content)))?;
        let dir = dice.pick(Dir::CARDINAL)?;
        let line = std::iter::successors(Some(from), |at| Some(at.step(dir)));
        let to = line.take_while(|&at| room.contains(at) && self.is_free(at, content)).last()?;
        let walker = posted(dice.pick(&PARTS.walkers)?, from, dir, content)?;
        let mut next = self.clone();
        next.map.monsters.push(PlacedMonster { patrol: vec![to, from], ..walker });
        (from.steps_to(to) >= 3).then_some(next)
    }
}
