//! Turns what happened in the world into stimuli, for the monsters whose senses reach it.

use std::ops::ControlFlow;

use super::Stimulus;
use crate::content::script::When;
use crate::content::{Habit, MonsterDef, Sense, part};
use crate::fov::{Field, symmetric_line};
use crate::game::event::Event;
use crate::game::senses::Notice;
use crate::game::sound::{self, Noise};
use crate::game::turn::Turn;
use crate::game::world::{Evidence, Monster, MonsterId, World};
use crate::game::{Risk, Stance, light};
use crate::grid::{Area, Pos};

/// A hunter with the thief in sight shouts once in this many turns.
const SHOUT_EVERY: i32 = 6;
/// A door or a body is easier to make out in the dark than a thief is.
const EVIDENCE_DARK_BONUS: i32 = 2;

/// Gives the shouts of those who have caught the thief.
pub fn sightings(turn: &mut Turn, notices: &[(MonsterId, Notice)]) -> Vec<Noise> {
    let thief = turn.world.thief.pos;
    turn.world.crowd.all_mut().iter_mut().for_each(|monster| monster.contact = false);
    let mut shouts = Vec::new();
    for &(id, notice) in notices {
        turn.world.crowd[id].contact = true;
        if notice.risk != Risk::Caught {
            turn.stimulate(id, Stimulus::Glimpsed(thief));
            continue;
        }
        turn.stimulate(id, Stimulus::Caught(thief));
        let monster = &mut turn.world.crowd[id];
        let voice =
            part!(turn.content.monsters[monster.kind].habits, Habit::Shouts(loudness) => loudness.get());
        if let Some(loudness) = voice.filter(|_| monster.timers.hoarse == 0) {
            monster.timers.hoarse = SHOUT_EVERY;
            shouts.push(Noise { at: monster.pose.pos, loudness });
        }
    }
    shouts
}

pub fn shouts(turn: &mut Turn, shouts: &[Noise]) {
    let thief = turn.world.thief.pos;
    for id in hearers(turn.world, shouts) {
        turn.stimulate(id, Stimulus::Told(thief));
    }
}

pub fn noises(turn: &mut Turn) {
    for noise in std::mem::take(&mut turn.noises) {
        let hearers = hearers(turn.world, &[noise]);
        let goes = |&id: &MonsterId| turn.content.monsters[turn.world.crowd[id].kind].goes_to_look();
        let nearest = hearers.iter().copied().find(goes);
        for id in hearers {
            let drawn = Some(id) == nearest || turn.world.crowd[id].stance().is_alarmed();
            turn.stimulate(id, if drawn { Stimulus::Heard(noise.at) } else { Stimulus::Overheard(noise.at) });
        }
    }
}

/// Those who hear any of the noises and are not already watching the thief, nearest first.
fn hearers(world: &World, noises: &[Noise]) -> Vec<MonsterId> {
    let mut listeners: Vec<(Pos, i32, MonsterId)> = (world.crowd.iter())
        .filter(|(_, monster)| {
            !noises.is_empty() && monster.is_standing() && !monster.contact && monster.ward.is_none()
        })
        .filter_map(|(id, monster)| {
            Some((monster.pose.pos, world.content().monsters[monster.kind].keenness()?, id))
        })
        .filter(|&(pos, keen, _)| noises.iter().any(|noise| noise.at.steps_to(pos) <= noise.loudness + keen))
        .collect();
    listeners.sort_unstable();
    let Some(keenest) = listeners.iter().map(|&(_, keen, _)| keen).max() else { return Vec::new() };

    let mut heard = Vec::new();
    let mut unreached = listeners.len();
    sound::flood(
        world.stage.size(),
        noises,
        keenest,
        |pos| world.stage.resistance(pos),
        |pos, left| {
            if let Ok(index) = listeners.binary_search_by_key(&pos, |&(pos, ..)| pos) {
                let (_, keen, id) = listeners[index];
                heard.extend((left + keen >= 0).then_some(id));
                unreached -= 1;
            }
            if unreached == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    );
    heard
}

pub fn scents(turn: &mut Turn) {
    for id in turn.world.crowd.ids() {
        let monster = &turn.world.crowd[id];
        let nose = part!(turn.content.monsters[monster.kind].senses, Sense::Smell { range } => range.get());
        let Some(range) = nose.filter(|_| is_attentive(monster) && monster.timers.masked == 0) else {
            continue;
        };
        let here = monster.pose.pos;
        let smelt =
            |pos: &Pos| here.is_within(*pos, range) && symmetric_line(turn.world.stage.opacity(), here, *pos);
        if let Some(freshest) = turn.world.trail.iter().flatten().copied().find(smelt) {
            turn.stimulate(id, Stimulus::Scent(freshest));
        }
    }
}

/// Whoever first notices evidence takes it up, and the others leave it to him.
pub fn evidence(turn: &mut Turn, fields: &[Field]) {
    for (id, field) in turn.world.crowd.ids().zip(fields) {
        let monster = &turn.world.crowd[id];
        if !turn.world.evidence.is_empty()
            && is_attentive(monster)
            && let Some((at, evidence)) = evidence_noticed(turn.world, monster, field)
        {
            turn.world.evidence.remove(&at);
            if evidence == Evidence::Body && turn.content.rules.alert_body.get() > 0 {
                turn.world.script.raise_alert(turn.content.rules.alert_body.get());
                turn.events.push(Event::BodyFound);
            }
            let bodies = turn.world.crowd.all().iter().filter(|it| it.pose.pos == at && !it.is_standing());
            let found = bodies.filter(|_| evidence == Evidence::Body).flat_map(|it| it.names(turn.content));
            turn.facts.extend(found.map(When::Found));
            turn.stimulate(id, Stimulus::Found(at, evidence));
        }
    }
}

fn evidence_noticed(world: &World, monster: &Monster, field: &Field) -> Option<(Pos, Evidence)> {
    let def: &MonsterDef = &world.content().monsters[monster.kind];
    let here = monster.pose.pos;
    let (lit, dark) =
        part!(def.senses, Sense::Sight { lit, dark, .. } => (lit.get(), dark.get())).unwrap_or((0, 0));
    let gloom = part!(def.senses, Sense::Gloom { range } => range.get()).unwrap_or(0);
    let idle = matches!(monster.stance(), Stance::Calm | Stance::Listening);
    let near = dark + EVIDENCE_DARK_BONUS;

    let noticed =
        Area::around(here, lit.max(near).max(gloom)).select(&world.evidence).filter(|&(at, &evidence)| {
            let seen_within = |range| field.contains(at) && here.is_within(at, range);
            let made_out =
                || seen_within(near) || (seen_within(lit) && light::falling_on(world, at).is_some());
            match evidence {
                Evidence::DeadLight => {
                    idle && (here.is_within(at, gloom) || (def.has(&Habit::Relights) && seen_within(lit)))
                }
                Evidence::Body => {
                    def.has(&Habit::Inspects) && monster.stance() != Stance::Curious && made_out()
                }
                Evidence::OpenDoor | Evidence::Theft | Evidence::Tracks | Evidence::Moved => {
                    idle && def.has(&Habit::Inspects) && made_out()
                }
            }
        });
    noticed.map(|(at, &evidence)| (at, evidence)).min_by_key(|&(at, _)| here.distance_squared(at))
}

fn is_attentive(monster: &Monster) -> bool {
    let stance = monster.stance();
    stance.is_conscious()
        && monster.ward.is_none()
        && stance != Stance::Hunting
        && !monster.contact
        && monster.timers.dazzled == 0
}
