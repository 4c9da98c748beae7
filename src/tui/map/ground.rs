//! Terrain and light, and what lies still on the ground.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::{MapPainter, signs};
use crate::content::{Look, Passage, TerrainDef};
use crate::game::{Flaming, Tag};
use crate::grid::{Dir, Pos};
use crate::tui::theme::{Block, Stroke, hex, mix};
use crate::tui::{Role, Shade, Tint};

/// The brightness that the rules give the rim of a light.
const RIM: u8 = 70;

/// Ground with no rule of its own, which is left blank.
pub fn is_plain(ground: &TerrainDef) -> bool {
    ground.passage == Passage::Open && ground.traits.is_empty() && ground.look.ascii_symbol() == '.'
}

/// Whether a symbol is a texture, to be repeated across a square cell, and not a picture of one thing.
fn is_texture(symbol: char) -> bool {
    matches!(symbol, '─' | '▀'..='▟' | '#' | '≈' | '~' | '"' | ':' | '_')
}

pub fn block_of(ground: &TerrainDef) -> Option<Block> {
    match ground.passage {
        Passage::Open | Passage::Crawl | Passage::Gap => None,
        Passage::Vault => Some(Block::Fitting),
        Passage::Solid if ground.can_change() => Some(Block::Fitting),
        Passage::Solid if ground.is_wall() && is_texture(ground.look.symbol.get()) => Some(Block::Wall),
        Passage::Solid => Some(Block::Obstacle),
    }
}

impl MapPainter<'_> {
    pub(super) fn paint_ground(self, buffer: &mut Buffer) {
        for pos in self.viewport.cells() {
            if let Some(ground) = self.view.memory.ground(&self.view.content, pos) {
                self.lay(buffer, pos, self.tile(pos, ground));
            }
        }
    }

    pub(super) fn shade(self, pos: Pos) -> Shade {
        let cell = self.view.cell(pos);
        let strength = u32::from(cell.brightness.saturating_sub(RIM)) * 255 / u32::from(255 - RIM);
        match (cell.in_view, cell.lit) {
            (false, _) if self.view.memory.at(pos).is_some_and(|cell| cell.lit) => Shade::OnceLit,
            (false, _) => Shade::Remembered,
            (true, false) => Shade::Dark,
            (true, true) => Shade::Lit { colour: cell.tint, strength: strength as u8 },
        }
    }

    fn tile(self, pos: Pos, ground: &TerrainDef) -> [Stroke; 2] {
        let (theme, shade, cell) = (self.theme, self.shade(pos), self.view.cell(pos));
        let (symbol, colour) = (theme.symbol(&ground.look), ground.look.colour);
        if let Some(block) = block_of(ground) {
            let south = self.view.memory.ground(&self.view.content, pos.step(Dir::South));
            let [first, second] = theme.block(block, symbol, colour, shade);
            return match south {
                _ if cell.wedged => [first, ('\\', first.1)],
                Some(south) if !south.is_wall() => [first, second].map(|stroke| theme.with_face(stroke)),
                _ => [first, second],
            };
        }
        if cell.smoke {
            return [(theme.either('▒', '%'), theme.cell(hex(0xb8bcc8), shade)); 2];
        }
        if ground.passage == Passage::Gap {
            return theme.abyss(symbol, ground.look.ascii_symbol(), colour, shade);
        }
        let [bare, beside] = theme.floor(shade);
        let strokes = match () {
            () if is_plain(ground) => [bare, beside],
            () if ground.is_exit() => return [(symbol, theme.chip(signs::GOAL.1)), beside],
            () if !ground.is_ground() => [(symbol, theme.cell(colour, shade)), beside],
            () if is_texture(symbol) && theme.is_rich() => [(symbol, theme.quiet_cell(colour, shade)); 2],
            () => [(symbol, theme.quiet_cell(colour, shade)), beside],
        };
        if !shade.is_in_view() {
            return strokes;
        }
        strokes.map(|(symbol, style)| (symbol, theme.chequered(style, colour, pos)))
    }

    /// Draws both columns of a cell, in place of whatever was there.
    fn lay(self, buffer: &mut Buffer, pos: Pos, strokes: [Stroke; 2]) {
        let Some(at) = self.viewport.to_screen(pos) else { return };
        for (x, (symbol, style)) in (at.x..at.x + self.viewport.cell_width).zip(strokes) {
            if let Some(cell) = buffer.cell_mut((x, at.y)) {
                cell.modifier = style.add_modifier;
                cell.set_char(symbol).set_style(style);
            }
        }
    }

    /// Washes a cell with a tint, and keeps what is drawn there.
    pub fn wash(self, buffer: &mut Buffer, pos: Pos, tint: Tint) {
        self.viewport.restyle(buffer, pos, self.theme.wash(self.shade(pos), tint));
    }

    pub(super) fn paint_patrols(self, buffer: &mut Buffer) {
        let known = (0..).map(Tag).zip(&self.view.memory.acquaintances);
        let (symbol, role) = signs::PATROL;
        for (_, known) in known.filter(|(tag, _)| self.only.map_or(self.patrols, |only| only == *tag)) {
            for &pos in known.patrol.iter().filter(|&&pos| self.viewport.to_screen(pos).is_some()) {
                if self.view.memory.ground(&self.view.content, pos).is_some_and(is_plain) {
                    let style = match self.only {
                        Some(_) => self.theme.style(Role::Strong),
                        None if self.theme.is_rich() => {
                            let quiet = self.theme.quiet_cell(hex(0xa880b8), self.shade(pos));
                            Style { bg: None, ..quiet }
                        }
                        None => self.theme.style(role),
                    };
                    self.stamp(buffer, pos, 0, symbol, style);
                }
            }
        }
    }

    /// Lamps, loot and devices. Only a lamp that is in the way takes the second column.
    pub(super) fn paint_things(self, buffer: &mut Buffer) {
        let (view, content, theme) = (self.view, &*self.view.content, self.theme);
        for (&pos, lamp) in &view.memory.lamps {
            let def = &content.lights[lamp.kind];
            let (symbol, colour, shade) = (theme.symbol(&def.look), def.look.colour, self.shade(pos));
            match (def.blocks_the_way(), lamp.flaming) {
                (true, Flaming::Burning) => {
                    let flame = mix(colour, hex(0xffffff), 35);
                    self.lay(buffer, pos, theme.block(Block::Fitting, symbol, flame, shade))
                }
                (true, Flaming::Dead) => {
                    self.lay(buffer, pos, theme.block(Block::Obstacle, symbol, colour, shade))
                }
                (false, Flaming::Burning) => self.stamp(buffer, pos, 0, symbol, theme.faded(colour)),
                (false, Flaming::Dead) => self.stamp(buffer, pos, 0, symbol, theme.style(Role::Faint)),
            }
        }
        let piles = view
            .memory
            .items
            .iter()
            .filter_map(|(&pos, pile)| Some((pos, content.pickup_look(*pile.last()?))));
        let devices = view.devices.iter().map(|device| (device.at, content.tools[device.tool].look));
        for (pos, look @ Look { colour, .. }) in piles.chain(devices) {
            let style = if view.in_view(pos) { theme.ink(colour) } else { theme.faded(colour) };
            self.stamp(buffer, pos, 0, theme.symbol(&look), style.bold());
        }
    }
}
