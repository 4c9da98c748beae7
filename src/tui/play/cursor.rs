//! Looking and aiming.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::aiming::{Answer, after_use, is_lure, within_reach};
use super::{Mode, Play, Repeat, menus};
use crate::content::{Aim, Effect, ToolDef};
use crate::game::{Action, PlayerView, Tag};
use crate::grid::{Dir, Pos};
use crate::tui::map::haunts;
use crate::tui::{Command, Context, Input, MouseAction, Transition};

/// How far a shifted direction moves the cursor.
const LEAP: usize = 4;

pub(super) struct Cursor {
    pub pos: Pos,
    /// The way that travel would take there.
    pub route: Vec<Pos>,
}

impl Cursor {
    fn at(pos: Pos) -> Self {
        Self { pos, route: Vec::new() }
    }

    pub fn routed(view: &PlayerView, pos: Pos) -> Self {
        let is_a_place = view.memory.at(pos).is_some() && view.standing_at(pos).is_none();
        Self { pos, route: is_a_place.then(|| view.way_to(pos)).flatten().unwrap_or_default() }
    }

    pub fn on_first_of_interest(view: &PlayerView) -> Self {
        Self::at(view.monsters.first().map_or(view.thief.pos, |monster| monster.pose.pos))
    }

    /// The monster that it is on, in view or remembered.
    pub fn subject(&self, view: &PlayerView) -> Option<Tag> {
        let seen =
            view.known_monsters().find(|monster| monster.pose.pos == self.pos).map(|monster| monster.tag);
        let mut ghosts =
            view.out_of_sight().filter(|(_, known)| known.pose.pos == self.pos && haunts(view, known));
        seen.or_else(|| ghosts.next().map(|(tag, _)| tag))
    }
}

/// Monsters first, then levers and plates, then things, then where to go: each kind nearest first.
fn of_interest(view: &PlayerView) -> Vec<Pos> {
    let ghosts =
        view.out_of_sight().filter(|(_, known)| haunts(view, known)).map(|(_, known)| known.pose.pos);
    let things =
        view.memory.items.keys().chain(view.memory.lamps.keys()).copied().filter(|&pos| view.in_view(pos));
    let devices = view.devices_known();
    let in_view = |is_standing| {
        view.monsters.iter().filter(move |it| it.is_standing() == is_standing).map(|it| it.pose.pos)
    };
    let kinds: [Vec<Pos>; 5] = [
        in_view(true).collect(),
        view.expected.iter().map(|monster| monster.pose.pos).chain(view.heard()).chain(ghosts).collect(),
        devices,
        things.chain(in_view(false)).collect(),
        view.aims().into_iter().chain(view.memory.exit).collect(),
    ];
    let mut places = Vec::new();
    for mut kind in kinds {
        kind.sort_by_key(|pos| pos.distance_squared(view.thief.pos));
        for pos in kind {
            if !places.contains(&pos) {
                places.push(pos);
            }
        }
    }
    places
}

fn ray(from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
    std::iter::successors(Some(from.step(dir)), move |pos| Some(pos.step(dir)))
}

/// Whether it is meant for a stretch of ground, and for no one thing on it.
fn is_for_ground(tool: &ToolDef) -> bool {
    use Effect::*;
    is_lure(tool)
        || tool.effects.iter().any(|it| matches!(it, Smoke { .. } | Shine { .. } | Lay { .. } | Pull | Flit))
}

/// The monsters and things that a tool would work on. One that is for the ground has the longest throw each way,
/// after the throws nearest to each monster. A lure is never wanted on a guard's toes, or out of all earshot.
pub(super) fn targets(view: &PlayerView, slot: usize) -> Vec<Pos> {
    let (tool, here) = (&view.content.tools[view.thief.tools[slot].kind], view.thief.pos);
    let works = |&target: &Pos| view.resolve(Action::Use { slot, target }).is_ok();
    let mut places = if is_for_ground(tool) {
        let free: Vec<_> = within_reach(view, slot).filter(works).filter(|&pos| view.is_free(pos)).collect();
        let nearest = |to: Pos| free.iter().copied().min_by_key(|pos| pos.distance_squared(to));
        let longest = |dir| {
            let that_way = free.iter().copied().filter(|&pos| Dir::toward(here, pos) == Some(dir));
            that_way.max_by_key(|pos| pos.distance_squared(here))
        };
        let watchers = view.monsters.iter().filter(|it| it.is_standing() && !is_lure(tool));
        let near = watchers.filter_map(|it| nearest(it.pose.pos));
        near.chain(Dir::ALL.into_iter().filter_map(longest)).chain((!is_lure(tool)).then_some(here)).collect()
    } else {
        let mut places = of_interest(view);
        // Whoever has him in sight comes first, and then whoever looks his way.
        let threat = |at| {
            view.standing_at(at)
                .map(|it| (it.demeanour.contact, here.neighbours().any(|near| it.gaze.contains(near))))
        };
        places.sort_by_key(|&at| Reverse(threat(at)));
        places.extend(here.neighbours().filter(|_| tool.aim == Aim::Beside));
        places
    };
    let mut listed = HashSet::new();
    places.retain(|place| works(place) && listed.insert(*place));
    // A splash may reach what cannot itself be aimed at.
    if places.is_empty() {
        places.extend(within_reach(view, slot).filter(works));
    }
    let is_heard = |&target: &Pos| {
        let sound = view.preview(slot, target).map(|preview| preview.sound).unwrap_or_default();
        view.known_monsters().any(|it| it.is_standing() && sound.contains(&it.next.pos))
    };
    if is_lure(tool) && places.iter().any(is_heard) {
        places.retain(is_heard);
    }
    places
}

impl Mode {
    pub(super) fn look_at(pos: Pos) -> Self {
        Self::Look(Cursor::at(pos))
    }
}

pub(super) fn aiming(view: &PlayerView, slot: usize, target: Pos) -> Mode {
    let (answers, after) = (Answer::all(view, slot, target), after_use(view, slot, target).map(Box::new));
    Mode::Aim { slot, cursor: Cursor::at(target), answers, after }
}

impl Play {
    /// Uses a tool that needs no aim, and starts to aim any other.
    pub(super) fn take_up(&mut self, slot: usize, context: &Context) {
        let needs_breath = |view: &PlayerView| {
            view.thief.tools.get(slot).is_some_and(|it| view.content.tools[it.kind].breath)
        };
        if let Some(plan) = self.plan.as_mut().filter(|plan| needs_breath(plan.view())) {
            plan.wait_for_breath();
        }
        let view = super::planning::shown(&self.session, &self.plan);
        let Some(held) = view.thief.tools.get(slot) else { return };
        let tool = &view.content.tools[held.kind];
        self.last_tool = Some(slot);
        // In a plan it is aimed like any other, so that the Enter which would use it does not set the plan going.
        if (tool.aim == Aim::Here && self.plan.is_none()) || held.charges == 0 {
            return self.attempt(Action::Use { slot, target: view.thief.pos }, context);
        }
        let first = targets(view, slot).first().copied().filter(|_| !is_for_ground(tool));
        self.mode = aiming(view, slot, first.unwrap_or(view.thief.pos));
        self.aid = None;
    }

    pub(super) fn steer_cursor(&mut self, input: Input, context: &Context) -> Transition {
        let view = super::planning::shown(&self.session, &self.plan);
        let (slot, from) = match &self.mode {
            Mode::Aim { slot, cursor, .. } => (Some(*slot), cursor.pos),
            Mode::Look(cursor) => (None, cursor.pos),
            _ => return Transition::Stay,
        };
        let cycled = |back: bool| {
            let marked = self.aid.as_ref().map(|aid| aid.targets.clone());
            let mut places = match slot {
                Some(slot) => marked.unwrap_or_else(|| targets(view, slot)),
                None => of_interest(view),
            };
            if back {
                places.reverse();
            }
            let next = places.iter().position(|&pos| pos == from).map_or(0, |now| (now + 1) % places.len());
            places.get(next).copied()
        };
        let (to, is_chosen) = match input {
            Input::Command(Command::Back) => return self.put_cursor_away(),
            Input::Mouse(mouse) if mouse.action == MouseAction::RightClick => return self.put_cursor_away(),
            Input::Command(Command::Details) => return menus::details(view, from, context),
            Input::Command(Command::CursorWhere) if let Some(slot) = slot => {
                self.show_where(slot, context);
                return Transition::Stay;
            }
            Input::Command(Command::Accept | Command::CursorGo) => (Some(from), true),
            Input::Command(Command::CursorNext) => (cycled(false), false),
            Input::Command(Command::CursorPrevious) => (cycled(true), false),
            Input::Command(command) => {
                let way = command.dir().map(|dir| (dir, 1)).or(command.far_dir().map(|dir| (dir, LEAP)));
                let cells = way.into_iter().flat_map(|(dir, steps)| ray(from, dir).take(steps));
                (cells.take_while(|&to| view.memory.size().contains(to)).last(), false)
            }
            Input::Mouse(mouse) => (self.cell_under(mouse), mouse.action == MouseAction::Click),
            _ => (None, false),
        };
        let Some(to) = to.filter(|&to| view.memory.size().contains(to)) else { return Transition::Stay };
        // Scrolling under a resting mouse would move the cursor again, and again.
        self.hover = matches!(input, Input::Mouse(_)).then(|| Cursor::at(to)).filter(|_| !is_chosen);
        let is_by_enter = input == Input::Command(Command::Accept);
        match slot {
            Some(slot) if is_chosen && view.resolve(Action::Use { slot, target: to }).is_ok() => {
                self.mode = Mode::Walk;
                self.attempt(Action::Use { slot, target: to }, context);
            }
            Some(_) if to == from => {}
            Some(slot) => self.mode = aiming(view, slot, to),
            None if is_chosen => {
                let is_elsewhere = to != view.thief.pos;
                (self.mode, self.sketch) = (Mode::Walk, None);
                if is_elsewhere {
                    self.go_to(to, context);
                }
            }
            None => {
                self.mode = Mode::Look(Cursor::routed(view, to));
                self.sketch_way();
            }
        }
        if is_by_enter && self.plan.is_some() && matches!(self.mode, Mode::Walk) {
            self.repeat = Some(Repeat::Chose);
        }
        Transition::Stay
    }

    fn put_cursor_away(&mut self) -> Transition {
        (self.mode, self.hover, self.sketch) = (Mode::Walk, None, None);
        Transition::Stay
    }
}
