//! What lies still on the ground: lamps, loot, devices, smoke and the rounds that the thief has watched.

use ratatui::buffer::Buffer;

use super::pixels::sprite;
use super::{MapPainter, signs};
use crate::content::{Colour, Look, Sprite};
use crate::game::{Flaming, Tag};
use crate::grid::Pos;
use crate::tui::theme::hex;
use crate::tui::{Block, Role, Shade};

const SMOKE: Colour = hex(0xb8bcc8);
const CLOUD: Sprite = sprite("+#.# #.#+ .+#. #.+#");
const DEAD_LAMP: Colour = hex(0x707078);
/// For loot that has no sprite of its own.
const HEAP: Sprite = sprite(".##. .@#. .--. ....");

impl MapPainter<'_> {
    pub(super) fn paint_patrols(self, buffer: &mut Buffer) {
        let known = (0..).map(Tag).zip(&self.view.memory.acquaintances);
        let (symbol, role) = signs::PATROL;
        let style = self.theme.style(if self.only.is_some() { Role::Strong } else { role });
        for (_, known) in known.filter(|(tag, _)| self.only.map_or(self.patrols, |only| only == *tag)) {
            for &pos in known.patrol.iter().filter(|&&pos| self.viewport.to_screen(pos).is_some()) {
                // Where dots are the light, that matters more.
                let hides_light = !self.theme.is_rich() && self.shade(pos).light.is_some();
                if self.is_plain(pos) && (self.only.is_some() || !hides_light) {
                    self.stamp(buffer, pos, 0, symbol, style);
                }
            }
        }
    }

    pub(super) fn paint_things(self, buffer: &mut Buffer) {
        let (view, content, theme) = (self.view, &*self.view.content, self.theme);
        for pos in self.viewport.cells() {
            let cell = view.cell(pos);
            let is_smoky = cell.smoke && view.memory.ground(content, pos).is_none_or(|it| !it.is_wall());
            if is_smoky && self.is_large() {
                self.draw_sprite(buffer, pos, &CLOUD, SMOKE, ' ');
            } else if is_smoky {
                (0..2).for_each(|column| {
                    self.stamp(buffer, pos, column, theme.either('∞', '%'), theme.ink(SMOKE))
                });
            } else if cell.wedged {
                self.stamp(buffer, pos, 1, signs::TOOL, theme.chip(Role::Accent));
            }
        }
        for (pos, lamp) in self.viewport.shown().select(&view.memory.lamps) {
            let (look, shade) = (&content.lights[lamp.kind].look, self.shade(pos));
            let colour = if lamp.flaming == Flaming::Burning { look.colour } else { DEAD_LAMP };
            if self.is_large() && !look.sprite.is_empty() {
                // A flame is not dimmed by memory.
                let shade = if lamp.flaming == Flaming::Burning { Shade::LIT } else { shade };
                self.draw_sprite(buffer, pos, &look.sprite, theme.shaded(colour, shade), theme.symbol(look));
            } else if content.lights[lamp.kind].blocks_the_way() {
                // In a small cell, a light with no body shows only as light.
                let shade =
                    if lamp.flaming == Flaming::Burning && theme.is_rich() { Shade::LIT } else { shade };
                self.lay(buffer, pos, theme.block(Block::Fitting, [theme.symbol(look), ' '], colour, shade));
            }
        }
        let piles = view.memory.items.iter();
        let piles = piles.filter_map(|(&pos, pile)| Some((pos, content.pickup_look(*pile.last()?))));
        let devices = view.devices.iter().map(|device| (device.at, content.tools[device.tool].look));
        for (pos, look) in piles.chain(devices) {
            self.paint_loot(buffer, pos, &look);
        }
    }

    /// It is as bright out of view as in it, since it is worth finding again.
    fn paint_loot(self, buffer: &mut Buffer, pos: Pos, look: &Look) {
        let (symbol, colour) = (self.theme.symbol(look), self.theme.shaded(look.colour, Shade::LIT));
        if self.is_large() {
            return self.draw_sprite(
                buffer,
                pos,
                if look.sprite.is_empty() { &HEAP } else { &look.sprite },
                colour,
                symbol,
            );
        }
        self.inscribe(buffer, pos, symbol, look.colour);
    }
}
