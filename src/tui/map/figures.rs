//! The thief and the monsters: seen, remembered, heard and imagined.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::pixels::sprite;
use super::scene::is_certain;
use super::{MapPainter, signs};
use crate::content::{Gait, Sprite};
use crate::game::{Basis, KnownMonster, PlayerView, SeenMonster, Stance};
use crate::grid::Pos;
use crate::tui::theme::of_rgb;
use crate::tui::widgets::Scale;
use crate::tui::{Role, Theme};

/// Turns for which a monster that was on the move is still drawn where it was last seen.
const GHOST_TURNS: i32 = 30;
/// The same, where the thief can see that it has gone.
const GHOST_TURNS_IN_VIEW: i32 = 3;
/// With more monsters than this, their beams would run together in small cells.
const CROWD: usize = 16;
/// A sound within this many steps is drawn loudly.
const CLOSE: i32 = 4;

/// In a large cell, a figure's two symbols are its head.
pub const PERSON: Sprite = sprite(".##. .##. #### #..#");
const BEAST: Sprite = sprite(".##. #### #### #..#");
const FLIER: Sprite = sprite("###+ #### .--. ....");
const STATUE: Sprite = sprite(".##. .##. .##. ----");
const BODY: Sprite = sprite(".... .... #--- ....");

impl MapPainter<'_> {
    pub(super) fn paint_traces(self, buffer: &mut Buffer) {
        let (view, theme) = (self.view, self.theme);
        let is_lost = |tag| view.expected.iter().all(|monster| monster.tag != tag);
        for (_, known) in view.out_of_sight().filter(|&(tag, known)| is_lost(tag) && haunts(view, known)) {
            let letter = theme.symbol(&view.content.monsters[known.kind].look);
            for (column, symbol) in (0..).zip([letter, signs::UNSURE.0]) {
                self.stamp(buffer, known.pose.pos, column, symbol, theme.style(Role::Text).italic());
            }
        }
        for pos in view.beliefs() {
            self.stamp(buffer, pos, 0, signs::BELIEF.0, theme.mark(signs::BELIEF.1));
        }
        for &pos in view.footsteps.iter().chain(&view.breathing) {
            let is_close = pos.steps_to(view.thief.pos) <= CLOSE || !self.is_mere_ground(pos);
            let style = if is_close { theme.chip(Role::Warning) } else { theme.style(Role::Warning).bold() };
            self.stamp(buffer, pos, 0, signs::LOUD.0, style);
        }
    }

    pub fn paint_figures(self, buffer: &mut Buffer) {
        let (view, theme) = (self.view, self.theme);
        let (standing, fallen): (Vec<_>, Vec<_>) =
            view.monsters.iter().partition(|monster| monster.is_standing());
        view.known_monsters().for_each(|monster| self.point_ahead(buffer, monster));
        for monster in view.expected.iter().chain(fallen).chain(standing) {
            let (def, pos) = (&view.content.monsters[monster.demeanour.kind], monster.pose.pos);
            let (mut symbols, style) = monster_badge(view, monster, theme);
            if self.viewport.scale == Scale::Narrow {
                symbols[0] = theme.symbol(&def.look);
            }
            let body = match def.gait {
                _ if !monster.is_standing() => &BODY,
                _ if !def.look.sprite.is_empty() => &def.look.sprite,
                Gait::Walks => &PERSON,
                Gait::Creeps => &BEAST,
                Gait::Flies => &FLIER,
                Gait::Rooted => &STATUE,
            };
            // A bystander has no block behind his letter, which would be lost on a head of the same colour.
            let style = match style.bg {
                None if self.is_large() && monster.is_standing() => {
                    Style { bg: style.fg, ..theme.chip(Role::Strong) }
                }
                _ => style,
            };
            self.figure(buffer, pos, body, symbols, style);
        }
        if view.in_view(view.thief.pos) {
            let is_hidden = view.exposure().is_some_and(|exposure| exposure.hidden);
            let cover = view.memory.ground(&view.content, view.thief.pos).filter(|_| is_hidden);
            let cover = cover.filter(|it| !it.is_ground()).map_or(' ', |cover| theme.symbol(&cover.look));
            self.paint_thief(buffer, view.thief.pos, cover, theme.chip(signs::THIEF.1));
        }
    }

    /// Shows a facing on the ground in front, where the monster's own cell has no plain arrow for it.
    fn point_ahead(self, buffer: &mut Buffer, monster: &SeenMonster) {
        let (theme, facing) = (self.theme, monster.next.facing);
        let (ahead, way) = (monster.pose.pos.step(facing), facing.offset());
        let (symbols, badge) = monster_badge(self.view, monster, theme);
        let (is_narrow, is_diagonal) = (self.viewport.scale == Scale::Narrow, way.x != 0 && way.y != 0);
        // On a wall, a second slash would look like a crack.
        let is_plain =
            symbols.contains(&signs::arrow(facing)) && (!is_diagonal || self.is_wall(ahead)) && !is_narrow;
        if is_plain || monster.gaze.iter().next().is_none() || !self.is_background(ahead) {
            return;
        }
        let keeps_marks = theme.marks_cones() && !self.is_large() && !is_narrow;
        let is_crowded = self.view.monsters.len() + self.view.expected.len() > CROWD && !self.is_large();
        match badge.bg.and_then(of_rgb).filter(|_| theme.has_pixels() && !is_crowded && !self.is_wall(ahead))
        {
            Some(colour) if is_diagonal && !is_narrow && !keeps_marks => {
                self.beam(buffer, monster.pose.pos, way, colour)
            }
            // With few colours, the first column is all that says what the ground is.
            _ if !theme.is_rich() && !self.is_bare(ahead) => {}
            _ => {
                let column = u16::from(way.x <= 0 && !keeps_marks && !is_narrow);
                let role = if is_certain(self.view, monster) { Role::Strong } else { Role::Faint };
                self.stamp(buffer, ahead, column, signs::arrow(facing), theme.style(role))
            }
        }
    }

    /// The thief, with a sign beside him.
    pub fn paint_thief(self, buffer: &mut Buffer, pos: Pos, sign: char, style: Style) {
        self.figure(buffer, pos, &PERSON, [signs::THIEF.0, sign], style);
    }

    /// Somebody, as two symbols. In a large cell he also has a body, in the colour of their background.
    pub fn figure(self, buffer: &mut Buffer, pos: Pos, body: &Sprite, symbols: [char; 2], style: Style) {
        if let Some(colour) = style.bg.or(style.fg).and_then(of_rgb).filter(|_| self.is_large()) {
            self.draw_sprite(buffer, pos, body, colour, ' ');
        }
        for (column, symbol) in (0..).zip(symbols) {
            self.stamp(buffer, pos, column, symbol, style);
        }
    }
}

/// Whether it is still worth drawing a monster where it was last seen.
pub fn haunts(view: &PlayerView, known: &KnownMonster) -> bool {
    let age = view.tally.turns - known.turn;
    let keeps_its_place = known.patrol.is_empty() && matches!(known.stance, Stance::Calm | Stance::Asleep);
    if view.in_view(known.pose.pos) {
        age <= GHOST_TURNS_IN_VIEW
    } else {
        age <= GHOST_TURNS || keeps_its_place
    }
}

/// A monster's letter, with its state or else the way that it will face, which is the way that its cone points.
pub fn monster_badge(view: &PlayerView, monster: &SeenMonster, theme: Theme) -> ([char; 2], Style) {
    let (demeanour, look) = (monster.demeanour, &view.content.monsters[monster.demeanour.kind].look);
    let letter = theme.symbol(look);
    let is_harmless = demeanour.is_harmless(&view.content);
    // In a plan, those who would be in view.
    let is_in_view = view.monsters.iter().any(|it| it.tag == monster.tag);
    let symbols = match signs::of_state(demeanour) {
        Some((state, _)) => [letter, state],
        None if monster.basis == Basis::Remembered && !is_in_view => [letter, signs::UNSURE.0],
        None if is_harmless => [letter, ' '],
        None => signs::facing(letter, monster.next.facing),
    };
    let style = match signs::mood(demeanour) {
        _ if !monster.is_standing() || is_harmless => theme.ink(look.colour).bold(),
        _ if !is_certain(view, monster) => theme.phantom(),
        Role::Warning | Role::Danger => theme.chip(Role::Warning),
        Role::Faint => theme.phantom(),
        _ => theme.token(look.colour),
    };
    (symbols, style)
}
