//! The thief and the monsters: seen, remembered, heard and imagined.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::{MapPainter, signs};
use crate::game::{Basis, KnownMonster, PlayerView, SeenMonster, Stance};
use crate::tui::{Role, Theme};

/// Turns for which a monster that was on the move is still drawn where it was last seen.
const GHOST_TURNS: i32 = 30;
/// The same, where the thief can see that it has gone.
const GHOST_TURNS_IN_VIEW: i32 = 3;

impl MapPainter<'_> {
    pub(super) fn paint_traces(self, buffer: &mut Buffer) {
        let (view, theme) = (self.view, self.theme);
        let is_lost = |tag| view.expected.iter().all(|monster| monster.tag != tag);
        for (_, known) in view.out_of_sight().filter(|&(tag, known)| is_lost(tag) && haunts(view, known)) {
            let letter = theme.symbol(&view.content.monsters[known.kind].look);
            let (mark, role) = signs::GHOST;
            self.stamp(buffer, known.pose.pos, 0, letter, theme.style(role).italic());
            self.stamp(buffer, known.pose.pos, 1, mark, theme.style(role));
        }
        for &pos in &view.breathing {
            let (symbol, role) = signs::BREATHING;
            (0..2).for_each(|column| self.stamp(buffer, pos, column, symbol, theme.style(role).bold()));
        }
        for pos in view.beliefs() {
            let style = theme.style(signs::BELIEF.1).not_bold().italic();
            self.stamp(
                buffer,
                pos,
                0,
                if self.viewport.cell_width == 1 { '&' } else { signs::BELIEF.0 },
                style,
            );
            self.stamp(buffer, pos, 1, '?', style);
        }
        for &pos in &view.footsteps {
            let (symbol, role) = signs::FOOTSTEPS;
            self.stamp(buffer, pos, 0, symbol, theme.style(role).bold());
        }
    }

    pub(super) fn paint_figures(self, buffer: &mut Buffer) {
        let (view, theme) = (self.view, self.theme);
        let (standing, fallen): (Vec<_>, Vec<_>) =
            view.monsters.iter().partition(|monster| monster.is_standing());
        for monster in view.expected.iter().chain(fallen).chain(standing) {
            let pos = monster.pose.pos;
            for (column, (symbol, style)) in (0..).zip(monster_badge(self.view, monster, theme)) {
                self.stamp(buffer, pos, column, symbol, style);
            }
            // What is heard there bears out the guess.
            if monster.basis != Basis::Seen && view.footsteps.contains(&pos) {
                self.stamp(buffer, pos, 1, signs::FOOTSTEPS.0, theme.style(signs::FOOTSTEPS.1));
            }
            // A narrow cell has no room for the facing, so it goes on the ground in front.
            let ahead = pos.step(monster.pose.facing);
            if self.viewport.cell_width == 1 && monster.demeanour.stance.is_conscious() && self.is_bare(ahead)
            {
                self.stamp(buffer, ahead, 0, signs::arrow(monster.pose.facing), theme.style(Role::Text));
            }
        }
        if view.in_view(view.thief.pos) {
            let is_hidden = view.exposure().is_some_and(|quarry| quarry.hidden);
            let cover = view.memory.ground(&view.content, view.thief.pos).filter(|_| is_hidden);
            let style = theme.chip(if is_hidden { Role::Good } else { Role::Thief });
            self.stamp(buffer, view.thief.pos, 0, '@', style);
            self.stamp(
                buffer,
                view.thief.pos,
                1,
                cover.map_or(' ', |cover| theme.symbol(&cover.look)),
                style,
            );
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

/// A monster's letter, and the mark of its facing, of its state, or of why it is thought to be there.
pub fn monster_badge(view: &PlayerView, monster: &SeenMonster, theme: Theme) -> [(char, Style); 2] {
    let look = &view.content.monsters[monster.demeanour.kind].look;
    let (mark, role) = signs::of_monster(monster.demeanour, monster.pose.facing);
    let is_walking = mark == signs::arrow(monster.pose.facing);
    // In a plan, those who would be in view are drawn much as if they were.
    let is_in_view = view.monsters.iter().any(|it| it.tag == monster.tag);
    let mark = match monster.basis {
        _ if is_in_view => mark,
        Basis::Predicted if is_walking => signs::scheduled(monster.pose.facing),
        Basis::Remembered if is_walking => signs::GHOST.0,
        _ => mark,
    };
    let style = match role {
        Role::Warning | Role::Danger if is_in_view => theme.chip(role),
        _ if !is_in_view || monster.basis == Basis::Remembered => theme.phantom(),
        _ if monster.is_standing() => theme.token(look.colour),
        _ => theme.faded(look.colour),
    };
    let stands_out = is_in_view && monster.is_standing();
    [(theme.symbol(look), if stands_out { theme.initial(style) } else { style }), (mark, style)]
}
