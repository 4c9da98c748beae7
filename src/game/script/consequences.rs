//! What each consequence of a trigger does. One that names something which this floor lacks does nothing.

use std::ops::ControlFlow;

use crate::content::map::MOST_MONSTERS;
use crate::content::script::builtin::THIEF;
use crate::content::script::{Consequence, Patrol, Place, Price};
use crate::content::{Gait, Id, Kind, PlacedMonster, Prose, Repose, TerrainDef, Thing};
use crate::game::sound::{self, Noise};
use crate::game::turn::{Disclosure, Turn};
use crate::game::world::{Beat, Mind, Monster, Verdict};
use crate::game::{Event, Flaming, MonsterId, Pose, bell, mind};
use crate::grid::{Area, Dir, PathSearch, Pos};

/// One who comes on looks no further than this many steps for a free cell.
const FURTHEST_ENTRANCE: u32 = 40;
/// One who is sent turns round further than this from an exit.
const STAIR_ROOM: i32 = 4;
/// Triggers put nothing more on a pile this high.
const HIGHEST_PILE: usize = 64;

impl Turn<'_> {
    pub(super) fn bring_about(&mut self, consequence: &Consequence) -> Option<()> {
        let (content, world) = (self.content, &mut *self.world);
        let filled =
            |words: &Prose| words.with_counters(|counter| world.script.counter(&counter).to_string());
        match consequence {
            Consequence::Say(words) => self.events.push(Event::Told(filled(words))),
            Consequence::Read(words) => self.events.push(Event::Read(filled(words))),
            Consequence::Add(counter, amount) => world.script.add(counter, amount.get()),
            Consequence::Set(counter, value) => world.script.set(counter, value.get()),
            Consequence::Terrain(place, terrain) => {
                let kind = content.terrain.find(terrain)?;
                world.place(place)?.positions().for_each(|at| self.build(at, kind));
            }
            Consequence::Change(place, from, to) => {
                let place = world.place(place)?;
                self.change(place, Thing::named(from, content)?, Thing::named(to, content)?);
            }
            Consequence::Light(place) | Consequence::Douse(place) => {
                let lamps: Vec<_> =
                    world.place(place)?.select(world.stage.lamps()).map(|(at, _)| at).collect();
                for at in lamps {
                    if matches!(consequence, Consequence::Light(_)) {
                        world.relight(at)
                    } else {
                        world.stage.set_flaming(at, Flaming::Dead)
                    }
                }
            }
            Consequence::Noise(spot, loudness) => {
                let at = world
                    .named(spot)
                    .next()
                    .map(|(_, monster)| monster.pose.pos)
                    .or_else(|| Some(world.place(spot)?.centre()))
                    .or((spot.as_str() == THIEF).then_some(world.thief.pos))?;
                let noise = Noise { at, loudness: loudness.get() };
                if self.reaches_the_thief(noise) { self.make_noise(noise) } else { self.noises.push(noise) }
            }
            Consequence::Spawn(monster) => {
                let mut placed = monster.placed(content)?;
                placed.patrol.retain(|&stop| world.stage.size().contains(stop));
                let (gait, world) = (content.monsters[placed.kind].gait, &*self.world);
                let is_free = |at| {
                    world.stage.admits(at, if gait == Gait::Rooted { Gait::Walks } else { gait })
                        && world.stage.ground(at).is_some_and(|ground| ground.holds(gait))
                        && world.thief.pos != at
                        && world.crowd.standing_at(at).is_none()
                };
                let at = self.nearest(placed.at, gait, is_free)?;
                self.bring_on(PlacedMonster { at, ..placed });
            }
            Consequence::Send(patrol) => self.send(patrol)?,
            Consequence::Patrol(name, stops) => {
                let patrol: Vec<_> =
                    stops.iter().copied().filter(|&stop| world.stage.size().contains(stop)).collect();
                self.set_round(name, &patrol);
            }
            Consequence::Post(name, place) => {
                let (middle, world) = (world.place(place)?.centre(), &*self.world);
                let gait = content.monsters[world.named(name).next()?.1.kind].gait;
                let is_clear = |at| {
                    world.stage.admits(at, gait) && world.stage.ground(at).is_some_and(TerrainDef::is_ground)
                };
                let post = self.nearest(middle, gait, is_clear)?;
                self.set_round(name, &[post]);
                for id in self.ids_of(name) {
                    let facing = &mut self.world.crowd[id].beat.post.facing;
                    *facing = Dir::toward(post, middle).unwrap_or(*facing);
                }
            }
            Consequence::Face(name, dir) => {
                self.ids_of(name).into_iter().for_each(|id| self.world.crowd[id].beat.post.facing = *dir)
            }
            Consequence::Rouse(name) => {
                let roused = self.ids_of(name);
                self.disclosures.extend((!roused.is_empty()).then_some(Disclosure::Pursuit));
                roused.into_iter().for_each(|id| mind::rouse(self, id));
            }
            Consequence::Give(id) => self.take(content.pickup(id)?),
            Consequence::Hurt(_) | Consequence::Pay(_) => {
                let (Price { health, gold, .. }, thief) = (consequence.price(), &mut world.thief);
                let (health, gold) = (health.min(thief.health - 1).max(0), gold.min(thief.gold));
                (thief.health, thief.gold) = (thief.health - health, thief.gold - gold);
                let paid = Price { alert: 0, health, gold };
                self.events.extend((!paid.is_free()).then_some(Event::Paid(paid)));
            }
            Consequence::Put(place, id) => {
                let at = Some(world.place(place)?.centre()).filter(|&at| {
                    world.stage.size().contains(at)
                        && world.items.get(&at).is_none_or(|pile| pile.len() < HIGHEST_PILE)
                })?;
                let pickup = content.pickup(id)?;
                world.items.entry(at).or_default().push(pickup);
            }
            Consequence::Remove(place) => {
                let place = world.place(place)?;
                world.items.retain(|&at, _| !place.contains(at));
            }
            Consequence::Reveal(place) => {
                let place = world.place(place)?;
                self.disclosures.extend(place.areas().map(Disclosure::Ground));
                self.disclosures.extend(place.areas().map(Disclosure::Things));
            }
            Consequence::Chart(place) => {
                self.disclosures.extend(world.place(place)?.areas().map(Disclosure::Ground))
            }
            Consequence::Roster(name) => self.disclosures.push(Disclosure::Schedules(name.clone())),
            Consequence::Assign(goal) => self.assign(goal.resolve(content)?),
            Consequence::Win => _ = world.script.verdict.get_or_insert(Verdict::Won),
            Consequence::Lose(words) => world.script.verdict = Some(Verdict::Lost(filled(words))),
        }
        Some(())
    }

    fn reaches_the_thief(&self, noise: Noise) -> bool {
        let (stage, mut is_heard) = (&self.world.stage, false);
        let listen = |at, _| {
            is_heard = at == self.world.thief.pos;
            if is_heard { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        sound::flood(stage.size(), &[noise], 0, |at| stage.resistance(at), listen);
        is_heard
    }

    fn set_round(&mut self, name: &Id, patrol: &[Pos]) {
        for id in self.ids_of(name) {
            let monster = &mut self.world.crowd[id];
            let post = Pose { pos: patrol.first().copied().unwrap_or(monster.pose.pos), ..monster.beat.post };
            (monster.beat, monster.route) = (Beat { post, patrol: patrol.to_vec(), leg: 0, pause: 0 }, None);
            if monster.mind == Mind::Asleep {
                monster.mind = Mind::Calm;
            }
        }
    }

    fn ids_of(&self, name: &Id) -> Vec<MonsterId> {
        self.world.named(name).map(|(id, _)| id).collect()
    }

    /// Nothing is built over somebody, something or a load that it has no room for, until the cell is clear.
    fn build(&mut self, at: Pos, kind: Kind<TerrainDef>) {
        let (content, world) = (self.content, &mut *self.world);
        if !world.stage.size().contains(at) {
            return;
        }
        // An imagined world has cells that he has not seen, and he knows what a known trigger builds on them.
        let (old, new) = (world.stage.ground(at), &content.terrain[kind]);
        let has_load = old.is_some_and(|it| it.movable().is_some()) && world.stage.under().contains_key(&at);
        let fits =
            |monster: &Monster| monster.pose.pos != at || new.holds(content.monsters[monster.kind].gait);
        let has_room = !has_load
            && (new.holds_thief() || (world.thief.pos != at && !world.items.contains_key(&at)))
            && world.crowd.all().iter().all(fits);
        if has_room {
            world.script.jammed.remove(&at);
            world.stage.set_terrain(at, kind);
        } else {
            world.script.jammed.insert(at, kind);
        }
    }

    pub(super) fn clear_jams(&mut self) {
        self.world.script.jammed.clone().into_iter().for_each(|(at, kind)| self.build(at, kind));
    }

    fn change(&mut self, place: Place, from: Thing, to: Thing) {
        let (content, world) = (self.content, &mut *self.world);
        match (from, to) {
            _ if !from.can_become(to, content) => {}
            (Thing::Terrain(from), Thing::Terrain(to)) => {
                for at in place.positions() {
                    if self.world.stage.kind_at(at) == Some(from) {
                        self.build(at, to);
                    }
                }
            }
            (Thing::Light(from), Thing::Light(to)) => {
                let mut lamps = world.stage.lamps().clone();
                lamps
                    .iter_mut()
                    .filter(|(at, lamp)| place.contains(**at) && lamp.kind == from)
                    .for_each(|(_, lamp)| lamp.kind = to);
                world.stage.set_lamps(&lamps);
            }
            (Thing::Monster(from), Thing::Monster(to)) => {
                let changed = world
                    .crowd
                    .all_mut()
                    .iter_mut()
                    .filter(|monster| monster.kind == from && place.contains(monster.pose.pos));
                changed.for_each(|monster| monster.kind = to);
            }
            _ => {}
        }
    }

    fn send(&mut self, Patrol { kind, name, from, to, holds }: &Patrol) -> Option<()> {
        let (content, world) = (self.content, &*self.world);
        let kind = content.monsters.find(kind)?;
        let gait = content.monsters[kind].gait;
        let [from, to] = [from, to].map(|place| world.place(place).map(|place| place.centre()));
        // Several who all paused at the stair would hold it for good.
        let is_exit = |at| world.stage.ground(at).is_some_and(TerrainDef::is_exit);
        let is_clear =
            |at| world.stage.admits(at, gait) && !Area::around(at, STAIR_ROOM).positions().any(is_exit);
        let can_come_on = |at| bell::can_come_on_unseen(world, at, gait);
        let at = self
            .nearest(from?, gait, |at| is_clear(at) && can_come_on(at))
            .or_else(|| self.nearest(from?, gait, can_come_on))?;
        let to = to.and_then(|to| self.nearest(to, gait, is_clear)).filter(|&to| to != at);
        let holds = holds.as_ref().map(|held| held.iter().filter_map(|id| content.pickup(id)).collect());
        let patrol = to.map_or(Vec::new(), |to| vec![to, at]);
        self.bring_on(PlacedMonster {
            kind,
            name: name.clone(),
            at,
            facing: Dir::South,
            patrol,
            holds,
            state: Repose::Awake,
        });
        Some(())
    }

    fn nearest(&self, from: Pos, gait: Gait, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let (stage, mut found) = (&self.world.stage, None);
        // A floor's or a campaign's trigger may name a cell that this floor lacks.
        stage.ground(from)?;
        let edge = |at: Pos, dir: Dir| stage.can_step(at, at.step(dir), gait).then(|| (at.step(dir), 1));
        PathSearch::run(
            stage.size(),
            [(from, 0)],
            edge,
            |_| 0,
            |at, steps| {
                found = suits(at).then_some(at);
                if found.is_some() || steps > FURTHEST_ENTRANCE {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        found
    }

    fn bring_on(&mut self, placed: PlacedMonster) {
        if self.world.crowd.all().len() < MOST_MONSTERS {
            let monster = self.world.briefing.cast(Monster::new(self.content, &placed), self.content);
            if self.content.monsters[placed.kind].gait == Gait::Rooted {
                self.world.stage.add_rooted(placed.at);
            }
            self.world.crowd.add(monster);
        }
    }
}
