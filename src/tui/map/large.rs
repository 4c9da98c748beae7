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
use crate::tui::{Block, Light, Shade};

/// For a block that has no sprite of its own.
const BLOCK: Sprite = sprite("#### #@## #### ----");
const SHADOW: Colour = hex(0x0c0a18);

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

    /// Whether no edge of sight, light or danger passes it. Most corners are so, and need far less work.
    fn is_even(&self) -> bool {
        let areas = |tile: &Tile| (tile.shade.in_view, tile.shade.light.is_some(), tile.watch.danger());
        self.others[..2].iter().all(|other| areas(other) == areas(self.own))
    }

    /// The value that the pixel this many steps from the corner takes. Where both neighbours differ from the cell
    /// in the same way, the corner is cut off. Of two areas that cross there, the greater stays joined.
    fn rounded<T: Copy, R: Ord>(&self, steps: usize, of: impl Fn(&Tile) -> T, rank: impl Fn(T) -> R) -> T {
        let (own, across, down) = (of(self.own), of(self.others[0]), of(self.others[1]));
        let side = |other: T| rank(other).cmp(&rank(own));
        if steps > 1 || side(across).is_eq() || side(across) != side(down) {
            return own;
        }
        let between = of(self.others[2]);
        let nearer = if side(across).is_gt() { std::cmp::min_by_key } else { std::cmp::max_by_key };
        let nearer = nearer(across, down, |&other: &T| rank(other));
        let is_joined = side(across).is_lt() && side(between).is_ge();
        // A lone cell or a tip keeps most of itself.
        let depth = if self.behind.iter().all(|&tile| side(of(tile)) != side(across)) { 1 } else { 0 };
        if !is_joined && steps <= depth { nearer } else { own }
    }

    /// The cells that a pixel so many steps in from each of the corner's sides is in or against. The middle has none.
    fn touching(&self, x: usize, y: usize) -> impl Iterator<Item = &'a Tile<'a>> {
        let [across, down, _] = self.others;
        let near = [(self.own, x == 0 || y == 0), (across, x == 0), (down, y == 0)];
        near.into_iter().filter_map(|(tile, touches)| touches.then_some(tile))
    }

    /// The strength of the light at a pixel so many steps in from each of the corner's sides.
    fn strength(&self, x: usize, y: usize) -> u8 {
        let of = |tile: &Tile| tile.shade.light.map_or(0, |light| usize::from(light.strength));
        let [across, down, between] = self.others;
        let (own, across, down, between) = (of(self.own), of(across), of(down), of(between));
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
                self.blit(buffer, pos, &self.wall_pixels(scene, pos, tile));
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
                    self.grain(&mut pixels, pos, tile, is_open(Dir::North));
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

    /// A wall is seen from a little to the south, so it has a face there, which takes the light that falls before it.
    fn wall_pixels(self, scene: &Scene, pos: Pos, tile: &Tile) -> Pixels {
        let theme = self.theme;
        let open = |dir| scene.at(pos.step(dir)).filter(|it| it.form != tile.form);
        let stone = theme.stone(tile.terrain.look.colour, tile.shade);
        let mut pixels = [[stone; SIDE]; SIDE];
        if let Some(before) = open(Dir::South) {
            let glow = before.shade.light.map_or(0, |light| 14 + i32::from(light.strength) / 10);
            let lit = theme.softened(theme.face(stone), theme.shaded(hex(0xffb860), before.shade), glow);
            pixels[SIDE - 1].fill(lit);
            if theme.softened(stone, lit, 100) == lit {
                // Two courses of masonry.
                pixels[SIDE - 2] = [0, 0, 0, 16].map(|joint| mix(mix(lit, stone, 22), SHADOW, joint));
                pixels[SIDE - 1] = [10, 24, 10, 10].map(|joint| mix(lit, SHADOW, joint));
            }
        }
        pixels
    }

    fn ground_pixels(self, scene: &Scene, pos: Pos, tile: &Tile) -> Pixels {
        let (theme, surface, mut pixels) = (self.theme, tile.form.surface(tile.terrain), Pixels::default());
        let plain = theme.ground(surface, tile.shade, tile.watch);
        for toward in [Dir::NorthWest, Dir::NorthEast, Dir::SouthWest, Dir::SouthEast] {
            let toward = toward.offset();
            let corner = Corner::of(scene, pos, tile, toward);
            // Next to a face a cone keeps its far corners, so that it fans out.
            let from_eye = pos - tile.eye;
            let fans = tile.watch.danger() == Danger::Caught
                && pos.steps_to(tile.eye) == 1
                && from_eye.x * toward.x + from_eye.y * toward.y > 0;
            let is_even = corner.is_even();
            let at_depth = |steps| {
                if is_even {
                    return (tile.shade.in_view, tile.shade.light, tile.watch);
                }
                (
                    corner.rounded(steps, |tile| tile.shade.in_view, |it| it),
                    corner.rounded(steps, |tile| tile.shade.light, |light| light.is_some()),
                    if fans {
                        tile.watch
                    } else {
                        corner.rounded(steps, |tile| tile.watch, |watch| watch.danger())
                    },
                )
            };
            let (tip, edge, middle) = (at_depth(0), at_depth(1), at_depth(2));
            for (x, y, (in_view, light, watch)) in [(0, 0, tip), (1, 0, edge), (0, 1, edge), (1, 1, middle)] {
                let light = light.map(|light| Light { strength: corner.strength(x, y), ..light });
                let shade = Shade { in_view, light };
                let is_plain = shade == tile.shade && watch == tile.watch;
                let mut colour = if is_plain { plain } else { theme.ground(surface, shade, watch) };
                // The edge of a light is soft, and that of a cone sharp.
                let is_over_the_edge = |it: &&Tile| {
                    it.shade.light.is_some() != light.is_some() && it.watch.danger() < Danger::Glimpsed
                };
                for near in corner.touching(x, y).filter(|it| !is_even && is_over_the_edge(it)) {
                    let beyond = theme.ground(surface, Shade { in_view, ..near.shade }, watch);
                    colour = theme.softened(colour, beyond, 24);
                }
                let inward = |steps, way: i32| if way < 0 { steps } else { SIDE - 1 - steps };
                let (x, y) = (inward(x, toward.x), inward(y, toward.y));
                let at = Pos::new(4 * pos.x + x as i32, 4 * pos.y + y as i32);
                colour = if watch == tile.watch { tile.finish(colour, at, theme) } else { colour };
                pixels[y][x] = if tile.is_hatched_at(at) { theme.hatched(colour) } else { colour };
            }
        }
        if scene.at(pos.step(Dir::North)).is_some_and(|it| it.form == Form::Block(Block::Wall)) {
            pixels[0] = pixels[0].map(|pixel| theme.softened(pixel, SHADOW, 24));
        }
        pixels
    }

    /// Works a texture into the ground. A drop shows the cliff under its northern edge.
    fn grain(self, pixels: &mut Pixels, pos: Pos, tile: &Tile, is_under_an_edge: bool) {
        let look = &tile.terrain.look;
        // In every cell of a drop, it would look like a tiled floor.
        if tile.form != Form::Drop || (2 * pos.x + pos.y * pos.y) % 5 < 2 {
            overlay(pixels, &look.sprite, look.colour, |colour, ground| self.theme.grain(colour, ground));
        }
        if tile.form == Form::Drop && is_under_an_edge {
            let cliff = self.theme.cliff(tile.shade);
            for (row, percents) in pixels.iter_mut().zip([[70, 56, 70, 62], [42, 20, 34, 46], [16, 0, 0, 22]])
            {
                *row = std::array::from_fn(|x| mix(row[x], cliff, percents[x]));
            }
        }
    }
}
