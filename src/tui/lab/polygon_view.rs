//! The visibility polygon, a light at the pointer, and the workings of both.

use ratatui::buffer::Buffer;

use super::canvas::{Canvas, Pixel, Plain};
use super::controls::{Button, Row};
use super::lens::Lens;
use super::paint::{self, LAMP, LIT_WALL, SIGHT, VOID, WALL, WRONG, floor, lit};
use crate::content::Colour;
use crate::lab::{Dial, Scene, Workbench};
use crate::polygon::{Edge, Eye, Point, Polygon};
use crate::tui::theme::{hex, mix};
use crate::tui::{Command, Role, Theme};

const LAMP_RANGE: f64 = 9.0;
const BOX: Colour = hex(0x5d4480);
const EDGE: Colour = hex(0x7fe0a0);
const RAY: Colour = hex(0xfff3d6);
const DROPPED_RAY: Colour = hex(0x4f8796);
const FAN: [Colour; 3] = [hex(0x58d6e8), hex(0x7a7dff), hex(0xe07ad6)];

pub struct PolygonView {
    pub edges: bool,
    pub rays: bool,
    pub fan: bool,
    pub light: bool,
}

impl Default for PolygonView {
    fn default() -> Self {
        Self { edges: false, rays: false, fan: false, light: true }
    }
}

impl PolygonView {
    /// Draws the picture, and gives the sidebar's rows.
    pub fn draw(&self, buffer: &mut Buffer, lens: Lens, bench: &mut Workbench, theme: Theme) -> Vec<Row> {
        let (eye, pointer) = (bench.scene().watcher, bench.pointer());
        let seen = bench.look(eye);
        // At the watcher's own feet the light would only wash out the cone.
        let is_lit = self.light && (pointer - eye.at).length() > 0.75;
        let lamp = is_lit.then(|| bench.look(Eye { range: LAMP_RANGE, ..Eye::at(pointer) }));
        let edge_count = bench.world().edge_count();
        let in_sight = |edge: &Edge| {
            let (from, to) = (lens.project(edge.from), lens.project(edge.to));
            let meets = |a: f64, b: f64, side: u16| a.max(b) >= 0.0 && a.min(b) <= side.into();
            meets(from.x, to.x, lens.area.width) && meets(from.y, to.y, lens.area.height)
        };
        let edges: Vec<_> =
            if self.edges { bench.world().edges().filter(in_sight).collect() } else { Vec::new() };

        let mut canvas = Canvas::new(lens);
        if self.rays {
            seen.hits().iter().for_each(|&hit| canvas.line(eye.at, hit, DROPPED_RAY));
            let is_kept = |vertex: &&Point| seen.hits().contains(vertex);
            seen.vertices().iter().filter(is_kept).for_each(|&hit| canvas.line(eye.at, hit, RAY));
        }
        edges.iter().for_each(|edge| canvas.line(edge.from, edge.to, EDGE));
        self.shade(&canvas, buffer, bench.scene(), &seen, lamp.as_ref().map(|lamp| (pointer, lamp)), theme);

        for end in edges.iter().flat_map(|edge| [edge.from, edge.to]) {
            lens.mark(buffer, end + Point::new(1e-6, 1e-6), '•', theme.style(Role::Strong));
        }
        let target = bench.scene().target;
        let (mark, colour, role, verdict) = if seen.sees(target) {
            ('!', WRONG, Role::Danger, "! seen")
        } else {
            ('o', EDGE, Role::Good, "o hidden")
        };
        lens.mark(buffer, target, mark, paint::badge(theme, colour, role));
        lens.mark(buffer, eye.at, '@', paint::watcher(theme));

        vec![
            Row::Slider(Dial::Angle),
            Row::Slider(Dial::Range),
            Row::Slider(Dial::Turning),
            Row::Gap,
            Row::Buttons([
                Button::new(Command::LabEdges, "Edges", self.edges),
                Button::new(Command::LabRays, "Rays", self.rays),
            ]),
            Row::Buttons([
                Button::new(Command::LabFan, "Fan", self.fan),
                Button::new(Command::LabLight, "Light", self.light),
            ]),
            Row::Gap,
            Row::figure("Edges", edge_count),
            Row::figure("Rays cast", seen.hits().len()),
            Row::figure("Rays kept", seen.rays_kept()),
            Row::figure("Area", format!("{:.1}", seen.area())),
            Row::Figure("Target", verdict.to_owned(), role),
        ]
    }

    fn shade(
        &self,
        canvas: &Canvas,
        buffer: &mut Buffer,
        scene: &Scene,
        seen: &Polygon,
        lamp: Option<(Point, &Polygon)>,
        theme: Theme,
    ) {
        let eye = scene.watcher;
        let sight = canvas.cover(seen.vertices());
        let lamplight = canvas.cover(lamp.map_or(&[], |(_, lamp)| lamp.vertices()));
        let lamp_at = lamp.map_or(eye.at, |(at, _)| at);
        let mut boxes = vec![0.0f32; sight.len()];
        scene.boxes.iter().for_each(|rect| canvas.cover_box(*rect, &mut boxes));
        let spokes = if self.fan { fan_spokes(eye.at, seen) } else { Vec::new() };

        let lamp_strength =
            |point: Point| (1.0 - (point - lamp_at).length() / LAMP_RANGE).max(0.0).powf(1.6) as f32;
        canvas.draw(buffer, theme, theme.style(Role::Accent), |pixel, point| {
            let cell = point.cell();
            if !scene.walls.size().contains(cell) {
                return Pixel { colour: VOID, plain: Plain::Glow(0.0) };
            }
            if scene.walls.is_opaque(cell) || boxes[pixel] >= 0.5 {
                // A face catches the light that falls beside it.
                let beside = |cover: &[f32]| canvas.around(pixel).map(|near| cover[near]).fold(0.0, f32::max);
                let body = if boxes[pixel] >= 0.5 { BOX } else { WALL };
                let colour = lit(body, LIT_WALL, beside(&lamplight) * lamp_strength(point));
                // Without colour, the edges can be seen only if the walls are hollow.
                let plain = if self.edges { Plain::Glow(0.0) } else { Plain::Solid };
                return Pixel { colour: lit(colour, SIGHT, 0.22 * beside(&sight)), plain };
            }
            let offset = point - eye.at;
            let triangle = match sight[pixel] > 0.0 && self.fan {
                true => spokes.partition_point(|&spoke| spoke < offset.bearing()) % spokes.len().max(1),
                false => 0,
            };
            let watched = sight[pixel] * (0.5 - 0.3 * (offset.length() / eye.range) as f32);
            let lamplit = if lamplight[pixel] > 0.0 { lamplight[pixel] * lamp_strength(point) } else { 0.0 };
            let colour = lit(lit(floor(cell), FAN[triangle % 3], watched), LAMP, lamplit);
            let dots = if self.rays { 0.0 } else { sight[pixel] * [0.4, 0.1, 0.75][triangle % 3] };
            Pixel {
                colour: mix(colour, BOX, (100.0 * boxes[pixel]) as i32),
                plain: Plain::Glow(dots + 0.8 * lamplit),
            }
        });
    }
}

/// The sorted bearings at which one triangle of the fan gives way to the next. An arc counts as one.
fn fan_spokes(eye: Point, seen: &Polygon) -> Vec<f64> {
    let corners = seen.vertices().iter().filter(|vertex| seen.hits().contains(vertex));
    let mut bearings: Vec<_> = corners.map(|&corner| (corner - eye).bearing()).collect();
    bearings.sort_by(f64::total_cmp);
    bearings.dedup_by(|a, b| *a - *b < 1e-9);
    bearings
}
