//! Terrain, light and watched cells, and what lies still on them.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::{MapPainter, signs};
use crate::content::{Look, Passage, TerrainDef};
use crate::game::{Danger, Flaming, Tag};
use crate::grid::{Dir, Pos};
use crate::tui::theme::hex;
use crate::tui::{Role, Shade, Tint};

/// The brightness that the rules give the rim of a light.
const RIM: u8 = 70;

/// Ground with no rule of its own, drawn as a dot.
pub(super) fn is_plain(ground: &TerrainDef) -> bool {
    ground.passage == Passage::Open && ground.traits.is_empty() && ground.look.ascii_symbol() == '.'
}

/// Whether a symbol is a texture, to be repeated across a square cell, and not a picture of one thing.
fn is_texture(symbol: char) -> bool {
    matches!(symbol, '─'..='▟' | '#' | '≈' | '~' | '≡' | '"' | ':' | '_')
}

impl MapPainter<'_> {
    pub(super) fn paint_ground(self, buffer: &mut Buffer) {
        let view = self.view;
        let watcher = view.monsters.iter().find(|monster| Some(monster.tag) == self.only);
        for pos in self.viewport.cells() {
            let Some(ground) = view.memory.ground(&view.content, pos) else { continue };
            let danger = match (watcher, self.only) {
                (Some(monster), _) => view.danger_from(monster, pos),
                (None, Some(_)) => Danger::Unwatched,
                (None, None) => view.cell(pos).danger,
            };
            let tint = match danger {
                Danger::Unwatched => None,
                Danger::Overlooked => Some(Tint::Gaze),
                Danger::Glimpsed => Some(Tint::Warning),
                Danger::Caught => Some(Tint::Danger),
            };
            let (symbols, style) = self.tile(pos, ground, tint);
            self.viewport.put(buffer, pos, symbols, style);
        }
    }

    fn shade(self, pos: Pos) -> Shade {
        let cell = self.view.cell(pos);
        let strength = u32::from(cell.brightness.saturating_sub(RIM)) * 255 / u32::from(255 - RIM);
        match (cell.in_view, cell.lit) {
            (false, _) => Shade::Remembered,
            (true, false) => Shade::Dark,
            (true, true) => Shade::Lit { colour: cell.tint, strength: strength as u8 },
        }
    }

    fn tile(self, pos: Pos, ground: &TerrainDef, tint: Option<Tint>) -> ([char; 2], Style) {
        let (theme, shade, cell) = (self.theme, self.shade(pos), self.view.cell(pos));
        let symbol = theme.symbol(&ground.look);
        if cell.smoke {
            return ([theme.either('▒', '%'); 2], theme.cell(hex(0xb8bcc8), shade, tint));
        }
        if ground.is_wall() && matches!(ground.look.symbol.get(), '░'..='▓' | '█') {
            let wall = theme.wall(symbol, ground.look.colour, shade);
            let south = self.view.memory.ground(&self.view.content, pos.step(Dir::South));
            let shows_face = south.is_some_and(|south| !south.is_wall());
            let (symbol, style) = if shows_face { theme.with_face(wall) } else { wall };
            return ([symbol; 2], style);
        }
        if ground.passage == Passage::Gap {
            let second = if is_texture(symbol) { symbol } else { ' ' };
            return ([symbol, second], theme.abyss(ground.look.colour, shade));
        }
        let symbols = match () {
            () if cell.wedged => [symbol, '\\'],
            // With no background to tell remembered ground from the unknown, sparse dots do.
            () if is_plain(ground)
                && (shade, tint) == (Shade::Remembered, None)
                && (pos.x | pos.y) & 1 == 0 =>
            {
                [symbol, ' ']
            }
            () if is_plain(ground) => [theme.bare_ground(shade, tint), theme.filler(shade, tint)],
            () if is_texture(symbol) && theme.has_colour() => [symbol; 2],
            () if !theme.has_colour() && matches!(tint, Some(Tint::Warning | Tint::Danger)) => {
                [symbol, theme.bare_ground(shade, tint)]
            }
            () => [symbol, theme.filler(shade, tint)],
        };
        let style = theme.cell(ground.look.colour, shade, tint);
        let style = match shade {
            Shade::Remembered if self.view.memory.at(pos).is_some_and(|cell| cell.lit) => {
                theme.once_lit(style)
            }
            Shade::Remembered => style,
            _ => theme.mottled(style, ground.look.colour, pos),
        };
        // Doors, stairs and levers are what a player steers by, so no shade dulls them.
        let is_landmark = ground.is_exit() || (ground.can_change() && ground.passage == Passage::Solid);
        (symbols, if is_landmark { style.patch(self.beacon(pos, &ground.look)) } else { style })
    }

    /// Washes a cell with a tint, and keeps what is drawn there.
    pub fn wash(self, buffer: &mut Buffer, pos: Pos, tint: Tint) {
        self.viewport.restyle(buffer, pos, self.theme.wash(self.shade(pos), tint));
    }

    /// The style of something that must catch the eye: in its own colour, and duller when out of view.
    fn beacon(self, pos: Pos, look: &Look) -> Style {
        if self.view.in_view(pos) {
            self.theme.ink(look.colour).bold()
        } else {
            self.theme.faded(look.colour)
        }
    }

    pub(super) fn paint_patrols(self, buffer: &mut Buffer) {
        let known = (0..).map(Tag).zip(&self.view.memory.acquaintances);
        let (symbol, role) = signs::PATROL;
        for (_, known) in known.filter(|(tag, _)| self.only.map_or(self.patrols, |only| only == *tag)) {
            let style = self.theme.style(if self.only.is_some() { Role::Strong } else { role });
            for &pos in known.patrol.iter().filter(|&&pos| self.viewport.to_screen(pos).is_some()) {
                if self.view.memory.ground(&self.view.content, pos).is_some_and(is_plain) {
                    self.stamp(buffer, pos, 0, symbol, style);
                }
            }
        }
    }

    pub(super) fn paint_things(self, buffer: &mut Buffer) {
        let (view, content) = (self.view, &*self.view.content);
        let mut place = |pos, look: &Look, style| {
            self.stamp(buffer, pos, 0, self.theme.symbol(look), style);
            self.stamp(buffer, pos, 1, ' ', style);
        };
        for (&pos, lamp) in &view.memory.lamps {
            let look = &content.lights[lamp.kind].look;
            match lamp.flaming {
                Flaming::Burning if view.in_view(pos) => place(pos, look, self.theme.flame(look.colour)),
                Flaming::Burning => place(pos, look, self.theme.faded(look.colour)),
                Flaming::Dead => place(pos, look, self.theme.style(Role::Faint)),
            }
        }
        let piles = view
            .memory
            .items
            .iter()
            .filter_map(|(&pos, pile)| Some((pos, content.pickup_look(*pile.last()?))));
        let devices = view.devices.iter().map(|device| (device.at, content.tools[device.tool].look));
        for (pos, look) in piles.chain(devices) {
            place(pos, &look, self.beacon(pos, &look));
        }
    }
}
