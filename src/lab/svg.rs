//! A visibility polygon as a picture. It holds numbers only, never anybody's text.

use std::io::{self, Write};

use super::Scene;
use crate::grid::{Pos, Size};
use crate::polygon::{Point, Polygon, tile_edges};

/// The longer side of the picture, in pixels.
const PIXELS: f64 = 840.0;
/// A map longer than this is cropped to what is seen.
const WHOLE_MAP: i32 = 96;

/// Draws the scene, what its watcher sees, and a target if there is one.
pub fn write(out: &mut impl Write, scene: &Scene, seen: &Polygon, target: Option<Point>) -> io::Result<()> {
    let (corner, size) = frame(scene, seen, target);
    let (left, top, width, height) = (corner.x, corner.y, size.width(), size.height());
    let pixel = f64::from(width.max(height)) / PIXELS;
    let [wide, tall] = [width, height].map(|cells| (f64::from(cells) / pixel).ceil());
    let pair = |point: Point| format!("{:.3},{:.3}", point.x, point.y);
    let eye = scene.watcher.at;
    let glow = seen.vertices().iter().map(|&vertex| (vertex - eye).length()).fold(1.0, f64::max);

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{tall}" viewBox="{left} {top} {width} {height}">"#
    )?;
    writeln!(
        out,
        r#"<radialGradient id="light" gradientUnits="userSpaceOnUse" cx="{}" cy="{}" r="{glow:.3}">"#,
        eye.x, eye.y
    )?;
    writeln!(out, r##"<stop stop-color="#ffe2a8"/><stop offset="0.35" stop-color="#c98a3c"/>"##)?;
    writeln!(out, r##"<stop offset="1" stop-color="#4a3328"/></radialGradient>"##)?;
    writeln!(out, r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#0d1020"/>"##)?;
    let ring: Vec<_> = seen.vertices().iter().copied().map(pair).collect();
    writeln!(out, r#"<polygon points="{}" fill="url(#light)"/>"#, ring.join(" "))?;

    let mut path = |style: &str, line_width: f64, parts: &mut dyn Iterator<Item = String>| {
        write!(out, r#"<path {style} stroke-width="{:.4}" d=""#, line_width * pixel)?;
        for part in parts {
            write!(out, "{part}")?;
        }
        writeln!(out, r#""/>"#)
    };
    let mut walls =
        size.positions().map(|offset| corner + offset).filter(|&cell| scene.walls.is_opaque(cell));
    path(
        r##"fill="#3a4266""##,
        0.0,
        &mut walls.by_ref().map(|cell| format!("M{},{}h1v1h-1z", cell.x, cell.y)),
    )?;
    let boxes = scene.boxes.iter().map(|rect| (rect.min(), rect.max()));
    let mut boxes = boxes.map(|(min, max)| format!("M{}H{}V{}H{}z", pair(min), max.x, max.y, min.x));
    path(r##"fill="#5b4370" stroke="#b99ad6""##, 1.5, &mut boxes)?;
    let mut edges = tile_edges(&scene.walls, corner, size)
        .into_iter()
        .map(|edge| format!("M{}L{}", pair(edge.from), pair(edge.to)));
    path(r##"stroke="#8791c4" stroke-linecap="square""##, 1.5, &mut edges)?;
    let corners =
        seen.vertices().iter().filter(|&&vertex| (vertex - eye).length() < scene.watcher.range - 1e-6);
    path(
        r##"stroke="#fff3d6" opacity="0.35""##,
        0.7,
        &mut corners.map(|&end| format!("M{}L{}", pair(eye), pair(end))),
    )?;

    let mut dot = |at: Point, fill: &str, stroke: &str| {
        let (radius, line_width) = (7.0 * pixel, 2.5 * pixel);
        writeln!(
            out,
            r#"<circle cx="{}" cy="{}" r="{radius:.4}" fill="{fill}" stroke="{stroke}" stroke-width="{line_width:.4}"/>"#,
            at.x, at.y
        )
    };
    dot(eye, "#ffffff", "#0d1020")?;
    match target {
        Some(target) if seen.sees(target) => dot(target, "#ff5f5f", "#ffffff")?,
        Some(target) => dot(target, "none", "#7fe0a0")?,
        None => {}
    }
    writeln!(out, "</svg>")
}

/// The top left cell and the size of the part of the map that is drawn.
fn frame(scene: &Scene, seen: &Polygon, target: Option<Point>) -> (Pos, Size) {
    let map = scene.walls.size();
    if map.width().max(map.height()) <= WHOLE_MAP {
        return (Pos::default(), map);
    }
    let cells = || seen.vertices().iter().copied().chain(target).chain([scene.watcher.at]).map(Point::cell);
    let span = |along: fn(Pos) -> i32, side: i32| {
        let (least, most) =
            cells().map(along).fold((side, 0), |(least, most), n| (least.min(n), most.max(n)));
        ((least - 2).max(0), (most + 3).min(side))
    };
    let ((left, right), (top, bottom)) =
        (span(|cell| cell.x, map.width()), span(|cell| cell.y, map.height()));
    (Pos::new(left, top), Size::new(right - left, bottom - top))
}
