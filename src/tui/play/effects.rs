//! Brief animations of the last action. The map beneath is already up to date, so a key can cut them short.

use ratatui::buffer::Buffer;

use crate::content::{Kind, LightDef};
use crate::fov::symmetric_line;
use crate::game::{Ending, Event, Flaming, PlayerView, Risk, SeenMonster, Stance};
use crate::grid::{Area, Dir, Pos, line};
use crate::tui::map::{MapPainter, signs};
use crate::tui::{Role, Theme, Tint};

const FRAMES: i32 = 10;
const SWEEP_FRAMES: i32 = 5;
/// How far a shout is drawn. It is a picture of the shout, and not of who hears it.
const SHOUT_RADIUS: i32 = 8;
/// A spark, from its birth to its end.
const SPARKS: [char; 3] = ['+', '*', '·'];

#[derive(Default)]
pub(super) struct Effects {
    pub events: Vec<Event>,
    frames_left: i32,
}

impl Effects {
    pub fn start(&mut self, events: Vec<Event>, view: &PlayerView, animate: bool) {
        use Event::*;
        let moves = |event: &Event| {
            matches!(event, Dashed { .. } | Used { .. } | Noise { .. } | Noticed { .. } | Said { .. })
                || matches!(event, Hurt { .. } | Felled(_) | Snuffed(_) | Took(_) | Robbed(_) | GoalDone(_))
                || is_escape(event)
        };
        let is_lively = events.iter().any(moves) || view.known_monsters().any(turns);
        self.frames_left = if animate && is_lively { FRAMES } else { 0 };
        self.events = events;
    }

    pub fn advance(&mut self) {
        self.frames_left = (self.frames_left - 1).max(0);
    }

    pub fn finish(&mut self) {
        self.frames_left = 0;
    }

    pub fn are_running(&self) -> bool {
        self.frames_left > 0
    }

    pub fn paint(&self, buffer: &mut Buffer, map: MapPainter) {
        let (view, here) = (map.view, map.view.thief.pos);
        let mut scene = Scene { buffer, map, frame: FRAMES - self.frames_left };
        for monster in view
            .known_monsters()
            .filter(|&monster| self.are_running() && map.theme.is_rich() && turns(monster))
        {
            scene.sweep(monster);
        }
        // What a tool does, it does where it lands.
        let struck = self.events.iter().find_map(|event| match event {
            Event::Used { target, .. } => Some(*target),
            _ => None,
        });
        for event in self.events.iter().filter(|_| self.are_running()) {
            match *event {
                Event::Dashed { from, to } => {
                    scene.wash(line(from, to).skip(scene.frame as usize / 2), Tint::Accent)
                }
                Event::Used { from, target, .. } => {
                    let flown = from.steps_to(target) * scene.frame / 3;
                    scene.wash(line(from, target).skip(flown as usize).take(2), Tint::Accent);
                }
                Event::Noise { at, loudness } => scene.wash(ring(at, scene.grown(loudness)), Tint::Accent),
                Event::Said { at, .. } if is_shouting(view, at) => {
                    let radius = scene.grown(SHOUT_RADIUS);
                    scene.wash(ring(at, radius), Tint::Danger);
                    scene.wash(ring(at, radius - 3), Tint::Warning);
                }
                Event::Noticed { risk, .. } => scene.glance(risk),
                Event::Hurt { from, .. } => scene.blow(from),
                Event::Felled(kind) => {
                    let bodies =
                        view.monsters.iter().filter(|it| it.demeanour.kind == kind && !it.is_standing());
                    let body = bodies
                        .map(|it| it.pose.pos)
                        .min_by_key(|at| at.distance_squared(struck.unwrap_or(here)));
                    if let Some(body) = body {
                        scene.sparks(body, 1, Role::Strong);
                    }
                }
                Event::Snuffed(kind) => scene.dying_light(kind, struck.unwrap_or(here)),
                Event::Took(_) | Event::Robbed(_) => scene.sparks(here, 2, Role::Gold),
                Event::GoalDone(_) => scene.sparks(here, 5, Role::Accent),
                _ => {}
            }
        }
    }

    /// An escape sends sparks out over whatever screen follows it, in the space between its words.
    pub fn paint_escape(&self, buffer: &mut Buffer, theme: Theme) {
        // Without colour they would pass for dirt.
        if !self.are_running() || !theme.has_colour() || !self.events.iter().any(is_escape) {
            return;
        }
        let (area, frame) = (buffer.area, FRAMES - self.frames_left);
        let centre = Pos::new(i32::from(area.width / 4), i32::from(area.height / 2));
        let radius = (centre.x + centre.y) * (frame + 1) / FRAMES;
        for (spark, behind) in SPARKS.into_iter().zip([0, 2, 4]) {
            for pos in ring(centre, radius - behind).filter(|pos| (pos.x + pos.y) % 2 == 0) {
                let (Ok(x), Ok(y)) = (u16::try_from(2 * pos.x), u16::try_from(pos.y)) else { continue };
                let is_blank = |x| buffer.cell((x, y)).is_some_and(|cell| cell.symbol() == " ");
                if (x.saturating_sub(2)..=x.saturating_add(2)).all(is_blank) {
                    buffer[(x, y)].set_char(spark).set_style(theme.style(Role::Gold));
                }
            }
        }
    }
}

fn turns(monster: &SeenMonster) -> bool {
    monster.pose.facing != monster.next.facing
}

fn is_escape(event: &Event) -> bool {
    matches!(event, Event::FloorLeft | Event::Ended(Ending::Escaped))
}

fn is_shouting(view: &PlayerView, at: Pos) -> bool {
    view.standing_at(at).is_some_and(|speaker| speaker.demeanour.stance == Stance::Hunting)
}

fn ring(centre: Pos, radius: i32) -> impl Iterator<Item = Pos> {
    let on_ring =
        move |&pos: &Pos| radius > 0 && centre.is_within(pos, radius) && !centre.is_within(pos, radius - 1);
    Area::around(centre, radius.max(0)).positions().filter(on_ring)
}

/// One frame of the map's animations.
struct Scene<'a> {
    buffer: &'a mut Buffer,
    map: MapPainter<'a>,
    frame: i32,
}

impl Scene<'_> {
    /// How far something has spread that reaches `full` in the last frame.
    fn grown(&self, full: i32) -> i32 {
        (full * (self.frame + 1) + FRAMES - 1) / FRAMES
    }

    fn is_open(&self, pos: Pos) -> bool {
        let view = self.map.view;
        view.in_view(pos) && view.memory.has_room(&view.content, pos) && !self.map.is_occupied(pos)
    }

    fn wash(&mut self, cells: impl Iterator<Item = Pos>, tint: Tint) {
        for pos in cells {
            if self.is_open(pos) {
                self.map.wash(self.buffer, pos, tint);
            }
        }
    }

    /// The cone is already where it will be, and a trail of it swings round from where it was.
    fn sweep(&mut self, monster: &SeenMonster) {
        let (view, eye) = (self.map.view, monster.next.pos);
        let eighths = (monster.next.facing as i32 - monster.pose.facing as i32 + 3).rem_euclid(8) - 3;
        let left = (SWEEP_FRAMES - self.frame).max(0) as f32 / SWEEP_FRAMES as f32;
        let (sin, cos) = (eighths as f32 * left * std::f32::consts::FRAC_PI_4).sin_cos();
        let reach = monster.gaze.iter().map(|pos| pos.steps_to(eye)).max().unwrap_or(0);
        for pos in Area::around(eye, reach).positions().filter(|&pos| !monster.gaze.contains(pos)) {
            let (x, y) = ((pos.x - eye.x) as f32, (pos.y - eye.y) as f32);
            let swung =
                eye + Pos::new((x * cos - y * sin).round() as i32, (x * sin + y * cos).round() as i32);
            let is_known = view.memory.ground(&view.content, pos).is_some_and(|ground| !ground.is_wall());
            if is_known
                && monster.gaze.contains(swung)
                && !self.map.is_occupied(pos)
                && symmetric_line(view.opacity(), eye, pos)
            {
                self.map.wash(self.buffer, pos, Tint::Gaze);
            }
        }
    }

    /// They fly out in the eight directions and fade.
    fn sparks(&mut self, centre: Pos, reach: i32, role: Role) {
        let (radius, spark) =
            (self.grown(reach), SPARKS[self.frame as usize * SPARKS.len() / FRAMES as usize]);
        for offset in Dir::ALL.map(Dir::offset) {
            let pos = centre + Pos::new(offset.x * radius, offset.y * radius);
            if self.is_open(pos) && self.map.is_bare(pos) {
                self.map.stamp(self.buffer, pos, 0, spark, self.map.theme.style(role).bold());
            }
        }
    }

    /// The look runs from the watcher to the thief, and its sign hangs over him.
    fn glance(&mut self, risk: Risk) {
        let Some(seen) = self.map.view.memory.sighting else { return };
        let (tint, (sign, role)) = if risk == Risk::Caught {
            (Tint::Danger, signs::CAUGHT)
        } else {
            (Tint::Warning, signs::GLIMPSED)
        };
        let reached = self.grown(2 * seen.from.pos.steps_to(seen.at));
        self.wash(line(seen.from.pos, seen.at).take(reached as usize + 1), tint);
        self.map.stamp(self.buffer, self.map.view.thief.pos, 1, sign, self.map.theme.chip(role));
    }

    /// One flash that dies away, since flicker is hard on some eyes.
    fn blow(&mut self, from: Pos) {
        let here = self.map.view.thief.pos;
        let tint = if self.frame < FRAMES / 2 { Tint::Danger } else { Tint::Warning };
        self.wash(line(from, here).chain(here.neighbours()), tint);
        self.sparks(here, 2, Role::Danger);
        for (column, symbol) in (0..).zip(['@', signs::STRUCK.0]) {
            self.map.stamp(self.buffer, here, column, symbol, self.map.theme.chip(Role::Danger));
        }
    }

    /// The glow draws back into the lamp, which sends up a wisp of smoke.
    fn dying_light(&mut self, kind: Kind<LightDef>, near: Pos) {
        let (view, theme) = (self.map.view, self.map.theme);
        let dead =
            view.memory.lamps.iter().filter(|(_, lamp)| lamp.kind == kind && lamp.flaming == Flaming::Dead);
        let Some(at) = dead.map(|(&at, _)| at).min_by_key(|at| at.distance_squared(near)) else { return };
        let def = &view.content.lights[kind];
        let radius = def.radius.get() - self.grown(def.radius.get());
        for pos in Area::around(at, radius).positions().filter(|&pos| at.is_within(pos, radius)) {
            if self.is_open(pos) && !view.cell(pos).lit && symmetric_line(view.opacity(), at, pos) {
                self.map.wash(self.buffer, pos, Tint::Glow);
            }
        }
        let wisp = at - Pos::new(0, self.grown(2));
        if self.is_open(wisp) && self.map.is_bare(wisp) {
            self.map.stamp(self.buffer, wisp, 0, '~', theme.style(Role::Text));
        }
    }
}
