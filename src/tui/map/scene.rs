//! What the view says of each cell in the window: its terrain, its light, and who will see it.

use super::MapPainter;
use crate::content::{Colour, Passage, TerrainDef, TerrainTrait};
use crate::game::{Basis, Danger, Flaming, PlayerView, SeenMonster};
use crate::grid::{Area, Pos, Window};
use crate::tui::{Block, Light, Shade, Surface, Theme, Watch};

/// The brightness that the rules give the rim of a light.
const RIM: u8 = 70;

/// How terrain is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Ground with no rule of its own, which is left blank.
    Plain,
    /// Ground whose symbol is only a grain in it.
    Texture,
    /// Something on the ground, such as cover, a plate or bars.
    Thing,
    Drop,
    Block(Block),
}

impl Form {
    pub fn of(terrain: &TerrainDef) -> Self {
        let (symbol, is_bare) = (terrain.look.symbol.get(), terrain.traits.is_empty());
        match terrain.passage {
            Passage::Open if is_bare && terrain.look.ascii_symbol() == '.' => Self::Plain,
            Passage::Open if terrain.has(&TerrainTrait::Wired) => Self::Thing,
            Passage::Solid if terrain.has(&TerrainTrait::Wired) => Self::Block(Block::Fitting),
            Passage::Open if !is_bare && terrain.is_ground() => Self::Texture,
            Passage::Open | Passage::Crawl => Self::Thing,
            Passage::Gap => Self::Drop,
            Passage::Solid if !terrain.is_opaque() && matches!(symbol, '╪'..='╬' | '|') => Self::Thing,
            // A door that only a trigger opens is still a door.
            Passage::Solid if terrain.is_opaque() && !terrain.can_change() && symbol != '±' => {
                Self::Block(if matches!(symbol, '▀'..='▟' | '#') { Block::Wall } else { Block::Obstacle })
            }
            Passage::Solid | Passage::Vault => Self::Block(Block::Fitting),
        }
    }

    pub fn surface(self, terrain: &TerrainDef) -> Surface {
        let colour = terrain.look.colour;
        match self {
            Self::Plain => Surface::Plain(colour),
            Self::Texture if terrain.has(&TerrainTrait::Washes) => Surface::Water(colour),
            Self::Texture => Surface::Textured(colour),
            Self::Drop => Surface::Drop(colour),
            Self::Thing | Self::Block(_) => Surface::STONE,
        }
    }
}

/// The shade in which the terrain itself is drawn. A mechanism is as bright out of view as in it, like loot.
pub(super) fn own_shade(terrain: &TerrainDef, shade: Shade) -> Shade {
    if terrain.has(&TerrainTrait::Wired) || terrain.lever().is_some() { Shade::LIT } else { shade }
}

#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub terrain: &'a TerrainDef,
    pub form: Form,
    pub shade: Shade,
    pub watch: Watch,
    /// Where he stands who will watch it so.
    pub eye: Pos,
    /// He has not seen it, and knows of no light on it.
    pub is_hatched: bool,
}

impl Tile<'_> {
    /// The colour of its ground, given for a point so many quarters of a cell from the map's corner.
    pub fn finish(&self, ground: Colour, at: Pos, theme: Theme) -> Colour {
        let is_odd = (at.x ^ at.y) & 4 != 0 && self.form != Form::Drop;
        if self.watch != Watch::Certain(Danger::Caught) {
            return theme.chequered(ground, is_odd);
        }
        let face = Pos::new(4 * self.eye.x + 2, 4 * self.eye.y + 2);
        theme.chequered(theme.glare(ground, at.distance_squared(face).isqrt().min(99) as i32), is_odd)
    }

    /// Whether the hatching crosses this pixel of the map.
    pub fn is_hatched_at(&self, pixel: Pos) -> bool {
        self.is_hatched && self.watch.danger() < Danger::Glimpsed && (pixel.x + pixel.y) % 4 == 0
    }
}

/// The known cells of the window, and of a border round it.
pub(super) struct Scene<'a>(Window<Option<Tile<'a>>>);

impl<'a> Scene<'a> {
    pub fn of(map: MapPainter<'a>) -> Self {
        let (view, area) = (map.view, map.viewport.shown().grown(1));
        let mut scene = Self(Window::new(area));
        for pos in area.positions() {
            if let Some((terrain, tile)) = view.memory.ground(&view.content, pos).zip(scene.0.get_mut(pos)) {
                let (form, shade) = (Form::of(terrain), map.shade(pos));
                let is_hatched = shade.light.is_none()
                    && form != Form::Drop
                    && view.memory.at(pos).is_some_and(|it| !it.seen);
                *tile = Some(Tile { terrain, form, shade, watch: Watch::NOBODY, eye: pos, is_hatched });
            }
        }
        scene.recall_flames(view, area);
        for monster in view.known_monsters().filter(|monster| map.only.is_none_or(|only| only == monster.tag))
        {
            // Only the risk to ground in view is worth drawing through a door that he remembers as shut.
            let likely = view.likely_gaze(monster);
            let is_drawn = |&pos: &Pos| {
                likely.as_ref().is_none_or(|gaze| gaze.contains(pos))
                    || (monster.basis == Basis::Seen && view.in_view(pos))
            };
            // The cone starts at his face.
            let range = view.furthest_notice(monster);
            let cone = monster
                .gaze
                .iter()
                .filter(|&pos| monster.next.pos.is_within(pos, range))
                .filter(is_drawn)
                .chain([monster.next.pos]);
            for pos in cone.filter(|&pos| pos != monster.pose.pos) {
                let is_open = |tile: &&mut Tile| tile.watch != Watch::Certain(Danger::Caught);
                if let Some(tile) = scene.at_mut(pos).filter(is_open) {
                    let watch = tile.watch.or_worse(watch_of(view, monster, pos));
                    if watch != tile.watch {
                        (tile.watch, tile.eye) = (watch, monster.pose.pos);
                    }
                }
            }
        }
        scene
    }

    pub fn at(&self, pos: Pos) -> Option<&Tile<'a>> {
        self.0.get(pos)?.as_ref()
    }

    fn at_mut(&mut self, pos: Pos) -> Option<&mut Tile<'a>> {
        self.0.get_mut(pos)?.as_mut()
    }

    /// Memory says only which cells were lit. Those near a lamp are drawn brighter, as they were.
    fn recall_flames(&mut self, view: &PlayerView, area: Area) {
        for (at, lamp) in area.select(&view.memory.lamps).filter(|(_, lamp)| lamp.flaming == Flaming::Burning)
        {
            let radius = view.content.lights[lamp.kind].radius.get();
            for pos in Area::around(at, radius).positions() {
                let unseen = self.at_mut(pos).filter(|tile| !tile.shade.in_view);
                if let Some(light) = unseen.and_then(|tile| tile.shade.light.as_mut()) {
                    let reach = i64::from(radius).pow(2).max(1);
                    let left = (reach - at.distance_squared(pos)).max(0);
                    light.strength = light.strength.max((255 * left * left / (reach * reach)) as u8);
                }
            }
        }
    }
}

/// How one monster will watch a cell. Its cone goes on over what the thief cannot stand on, to keep its shape.
pub(super) fn watch_of(view: &PlayerView, monster: &SeenMonster, pos: Pos) -> Watch {
    let crosses = || {
        monster.gaze.contains(pos) && view.memory.ground(&view.content, pos).is_some_and(|it| !it.is_wall())
    };
    let danger = match view.danger_from(monster, pos) {
        Danger::Unwatched if crosses() => Danger::Overlooked,
        danger => danger,
    };
    if is_certain(view, monster) { Watch::Certain(danger) } else { Watch::Feared(danger) }
}

/// In a plan, one who would be in view by his schedule is drawn as if he were.
pub(super) fn is_certain(view: &PlayerView, monster: &SeenMonster) -> bool {
    match monster.basis {
        Basis::Seen => true,
        Basis::Predicted => view.monsters.iter().any(|it| it.tag == monster.tag),
        Basis::Remembered => false,
    }
}

impl MapPainter<'_> {
    /// A cell that a lantern is about to reach is drawn lit, since that is how a step would find it.
    pub(super) fn shade(self, pos: Pos) -> Shade {
        let cell = self.view.cell(pos);
        let strength = u32::from(cell.brightness.saturating_sub(RIM)) * 255 / u32::from(255 - RIM);
        let light = match cell.in_view {
            true if cell.lit => Some(Light { colour: cell.tint, strength: strength as u8 }),
            true => cell.lit_next.then_some(Light::RIM),
            false => self.view.memory.at(pos).filter(|cell| cell.lit).map(|_| Light::RIM),
        };
        Shade { in_view: cell.in_view, light }
    }
}
