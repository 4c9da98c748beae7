//! Terrain, light and cones in cells of four by four pixels. The edges of each area are rounded off, but the four
//! pixels in the middle of a cell always show the rules' own answer for it.

use ratatui::buffer::Buffer;

use super::MapPainter;
use super::pixels::{DOORWAY, Pixels, SIDE, overlay, sprite};
use super::scene::{Form, Scene, Tile, own_shade};
use crate::content::{Colour, Sprite};
use crate::game::Danger;
use crate::grid::{Dir, Pos};
use crate::tui::theme::{hex, mix};
use crate::tui::{Block, Light, Shade, Surface};

/// For a block that has no sprite of its own.
const BLOCK: Sprite = sprite("#### #@## #### ----");

/// The cells that meet at one corner of a cell: itself, those across and down from it, and the one between those.
/// Where there is a wall, a brink or nothing known, it stands in for its neighbour.
struct Corner<'a> {
    own: &'a Tile<'a>,
    others: [&'a Tile<'a>; 3],
    /// The neighbours on its far sides.
    behind: [&'a Tile<'a>; 2],
}

impl<'a> Corner<'a> {
    fn of(scene: &'a Scene, pos: Pos, own: &'a Tile, toward: Pos) -> Self {
        let is_level =
            |tile: &&Tile| !tile.terrain.is_wall() && (tile.form == Form::Drop) == (own.form == Form::Drop);
        let at = |x, y| scene.at(pos + Pos::new(x, y)).filter(is_level).unwrap_or(own);
        let Pos { x, y } = toward;
        Self { own, others: [at(x, 0), at(0, y), at(x, y)], behind: [at(-x, 0), at(0, -y)] }
    }

    /// The value that the pixel this many steps from the corner takes. Where both neighbours differ from the cell
    /// in the same way, the corner is cut off. Of two areas that cross there, the greater stays joined.
    fn rounded<T: Copy + PartialEq, R: Ord>(&self, steps: usize, of: fn(&Tile) -> T, rank: fn(T) -> R) -> T {
        let (own, [across, down, between]) = (of(self.own), self.others.map(of));
        let side = |other: T| rank(other).cmp(&rank(own));
        let nearer = if side(across).is_gt() { std::cmp::min_by_key } else { std::cmp::max_by_key };
        let nearer = nearer(across, down, |&other: &T| rank(other));
        let is_joined = side(across).is_lt() && side(between).is_ge();
        // A lone cell or a tip keeps most of itself.
        let depth = if self.behind.iter().all(|&tile| side(of(tile)) != side(across)) { 1 } else { 0 };
        if side(across) == side(down) && side(across).is_ne() && !is_joined && steps <= depth {
            nearer
        } else {
            own
        }
    }

    /// The strength of the light at a pixel so many steps in from each of the corner's sides.
    fn strength(&self, x: usize, y: usize) -> u8 {
        let of = |tile: &Tile| tile.shade.light.map_or(0, |light| usize::from(light.strength));
        let ([across, down, between], own) = (self.others.map(of), of(self.own));
        let (far_x, far_y) = (3 - 2 * x, 3 - 2 * y);
        let (near, far) = (own * (8 - far_x) + across * far_x, down * (8 - far_x) + between * far_x);
        ((near * (8 - far_y) + far * far_y) / 64) as u8
    }
}

impl MapPainter<'_> {
    pub(super) fn paint_large_ground(self, buffer: &mut Buffer, scene: &Scene) {
        for pos in self.viewport.cells() {
            let Some(tile) = scene.at(pos) else { continue };
            let is_open = |dir| scene.at(pos.step(dir)).is_some_and(|it| it.form != tile.form);
            let (theme, look) = (self.theme, &tile.terrain.look);
            if tile.form == Form::Block(Block::Wall) {
                let stone = theme.stone(look.colour, tile.shade);
                let mut pixels = [[stone; SIDE]; SIDE];
                if is_open(Dir::South) {
                    pixels[SIDE - 1].fill(theme.face(stone));
                }
                self.blit(buffer, pos, &pixels);
                continue;
            }
            let mut pixels = self.ground_pixels(scene, pos, tile);
            let is_bright = tile.shade.in_view && tile.shade.light.is_some();
            let (sprite, colour) = match tile.form {
                _ if tile.terrain.is_exit() && look.sprite.is_empty() => (DOORWAY, look.colour),
                Form::Block(_) if look.sprite.is_empty() => {
                    (BLOCK, theme.shaded(look.colour, own_shade(tile.terrain, tile.shade)))
                }
                Form::Texture | Form::Drop => {
                    self.grain(&mut pixels, tile, is_open(Dir::North));
                    (Sprite::default(), look.colour)
                }
                // Furniture stands dark against bright ground.
                Form::Thing if is_bright && !tile.terrain.is_ground() && tile.terrain.holds_thief() => {
                    (look.sprite, mix(look.colour, hex(0x180c08), 42))
                }
                _ => (look.sprite, theme.shaded(look.colour, own_shade(tile.terrain, tile.shade))),
            };
            self.blit(buffer, pos, &pixels);
            if !sprite.is_empty() {
                self.draw_sprite(buffer, pos, &sprite, colour, theme.symbol(look));
            } else if tile.form != Form::Plain && tile.form != Form::Drop && look.sprite.is_empty() {
                self.inscribe(buffer, pos, theme.symbol(look), look.colour);
            }
            let is_marked = theme.marks_cones() && tile.watch.danger() >= Danger::Glimpsed;
            if let Some((mark, style)) = theme.watch(tile.watch).filter(|_| is_marked) {
                self.stamp(buffer, pos, 1, mark, style);
            }
        }
    }

    fn ground_pixels(self, scene: &Scene, pos: Pos, tile: &Tile) -> Pixels {
        let (surface, mut pixels) = (tile.form.surface(tile.terrain), Pixels::default());
        let is_odd = (pos.x ^ pos.y) & 1 == 1 && !matches!(surface, Surface::Drop(_));
        for toward in [Dir::NorthWest, Dir::NorthEast, Dir::SouthWest, Dir::SouthEast].map(Dir::offset) {
            let corner = Corner::of(scene, pos, tile, toward);
            let [tip, edge, middle] = [0, 1, 2].map(|steps| {
                (
                    corner.rounded(steps, |tile| tile.shade.in_view, |it| it),
                    corner.rounded(steps, |tile| tile.shade.light, |light| light.is_some()),
                    corner.rounded(steps, |tile| tile.watch, |watch| watch.danger()),
                )
            });
            for (x, y, (in_view, light, watch)) in [(0, 0, tip), (1, 0, edge), (0, 1, edge), (1, 1, middle)] {
                let light = light.map(|light| Light { strength: corner.strength(x, y), ..light });
                let inward = |steps, way: i32| if way < 0 { steps } else { SIDE - 1 - steps };
                pixels[inward(y, toward.y)][inward(x, toward.x)] =
                    self.theme.chequered(self.theme.ground(surface, Shade { in_view, light }, watch), is_odd);
            }
        }
        pixels
    }

    /// Works a texture into the ground. A drop shows the cliff under its northern edge.
    fn grain(self, pixels: &mut Pixels, tile: &Tile, is_under_an_edge: bool) {
        let look = &tile.terrain.look;
        overlay(pixels, &look.sprite, look.colour, |colour, ground| self.theme.grain(colour, ground));
        if tile.form == Form::Drop && is_under_an_edge {
            let cliff = self.theme.shaded(hex(0x50506a), tile.shade);
            for (row, percent) in pixels.iter_mut().zip([36, 14]) {
                *row = row.map(|pixel: Colour| mix(pixel, cliff, percent));
            }
        }
    }
}
