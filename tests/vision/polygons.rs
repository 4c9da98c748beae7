use std::f64::consts::PI;

use duskwalk::fov::{Algorithm, Opacity, symmetric_line};
use duskwalk::grid::{Pos, Size};
use duskwalk::lab::scatter::scatter;
use duskwalk::polygon::{Eye, EyeError, Point, Polygon, Rect, World, tile_edges};

use crate::support::{dice, random_scene, view, walls};

fn rect(left: f64, top: f64, right: f64, bottom: f64) -> Rect {
    Rect::new(Point::new(left, top), Point::new(right, bottom))
}

fn square(cell: Pos) -> Rect {
    rect(cell.x.into(), cell.y.into(), (cell.x + 1).into(), (cell.y + 1).into())
}

fn look(world: &World, x: f64, y: f64) -> Polygon {
    world.look(Eye::at(Point::new(x, y))).unwrap()
}

#[track_caller]
fn assert_area(polygon: &Polygon, area: f64) {
    assert!(
        (polygon.area() - area).abs() < 1e-9,
        "{} is not {area}: {:?}",
        polygon.area(),
        polygon.vertices()
    );
}

const HOLLOW: [&str; 7] = [".......", ".#####.", ".#...#.", ".#...#.", ".#...#.", ".#####.", "......."];

#[test]
fn straight_runs_merge_into_one_edge() {
    let count = |rows: &[&str]| World::new(&walls(rows)).edges().count();
    assert_eq!(count(&["...", ".#.", "..."]), 4);
    assert_eq!(count(&[".....", ".###.", ".###.", "....."]), 4);
    assert_eq!(count(&HOLLOW), 8);
    assert_eq!(count(&["....", ".#..", "..#.", "...."]), 8, "sides that face opposite ways stay apart");
    assert_eq!(count(&["###", "#.#", "###"]), 4, "the border is not counted");
    assert_eq!(count(&["..", ".."]), 0);
}

#[test]
fn a_region_has_the_edges_of_its_own_cells() {
    let map = walls(&HOLLOW);
    let lengths = |corner: (i32, i32), side| {
        let edges = tile_edges(&map, corner.into(), Size::new(side, side));
        edges.iter().map(|edge| (edge.to - edge.from).length()).collect::<Vec<_>>()
    };
    assert_eq!(lengths((0, 0), 3), [2.0, 2.0, 1.0, 1.0]);
    assert_eq!(lengths((-9, -9), i32::MAX).len(), 8);
    assert_eq!(lengths((i32::MAX, 0), 5).len(), 0);
}

#[test]
fn a_room_is_its_four_corners() {
    let room = look(&World::new(&walls(&HOLLOW)), 2.5, 3.5);
    assert_eq!(room.vertices(), [(5.0, 5.0), (2.0, 5.0), (2.0, 2.0), (5.0, 2.0)].map(Point::from));
    assert_eq!(
        (room.hits().len(), room.rays_kept()),
        (24, 4),
        "three to each corner of the room and the map"
    );
}

#[test]
fn an_empty_map_ends_at_the_range_or_the_border() {
    let world = World::new(&Opacity::new(Size::new(300, 200)));
    assert_area(&look(&world, 7.0, 9.0), 60_000.0);
    assert_area(&look(&world, 0.0, 200.0), 60_000.0);
    for angle in [20.0, 90.0, 180.0, 270.0, 359.999_999_999_999_9, 360.0] {
        let sector =
            world.look(Eye { at: Point::new(99.0, 99.0), facing: -10.0, angle, range: 80.0 }).unwrap();
        assert!((sector.area() / (PI * 6400.0 * angle / 360.0) - 1.0).abs() < 1e-4, "{angle}");
    }
}

#[test]
fn an_eye_on_an_edge_sees_only_the_open_side() {
    let room = World::new(&walls(&HOLLOW));
    assert_area(&look(&room, 2.0, 3.5), 9.0);
    assert_area(&look(&room, 2.0, 2.0), 9.0);
    assert_area(&look(&room, 1.0, 3.5), 7.0);
    assert_area(&look(&room, 1.0, 1.0), 13.0);
    assert_area(&look(&room, 1.5, 3.0), 0.0);
    assert_area(&look(&World::new(&walls(&["#.", ".#"])), 1.0, 1.0), 2.0);
}

#[test]
fn boxes_may_overlap_and_hold_the_eye() {
    let mut world = World::new(&Opacity::new(Size::new(10, 10)));
    world.set_boxes([rect(4.0, -5.0, 5.0, 15.0), rect(-5.0, 3.0, 15.0, 3.5), rect(1.0, 1.0, 1.0, f64::NAN)]);
    assert_eq!(world.edges().count(), 8);
    assert_area(&look(&world, 1.0, 2.0), 12.0);
    assert_area(&look(&world, 4.0, 3.0), 12.0);
    assert_area(&look(&world, 4.5, 1.0), 3.0);
    assert_area(&look(&world, 4.5, 3.25), 0.5);
}

#[test]
fn bad_numbers_are_refused() {
    let world = World::new(&walls(&HOLLOW));
    let good = Eye::at(Point::new(3.0, 3.0));
    let refusal = |eye| world.look(eye).unwrap_err();
    for bad in [f64::NAN, -1.0, f64::NEG_INFINITY] {
        assert!(matches!(refusal(Eye::at(Point::new(bad, 1.0))), EyeError::OffMap(..)));
        assert!(matches!(refusal(Eye { angle: bad, ..good }), EyeError::Angle(_)));
        assert!(matches!(refusal(Eye { range: bad, ..good }), EyeError::Range(_)));
        assert!(!world.look(good).unwrap().sees(Point::new(3.0, bad)));
    }
    assert!(matches!(refusal(Eye { facing: f64::INFINITY, ..good }), EyeError::Facing(_)));
    assert_eq!(
        refusal(Eye::at(Point::new(7.5, 1.0))).to_string(),
        "(7.5, 1) is off the map, which runs from (0, 0) to (7, 7)"
    );
}

#[test]
fn a_closed_view_does_not_pay_for_the_rest_of_the_map() {
    let world = World::new(&scatter(Size::new(600, 600), 25));
    let [near, unlimited] =
        [64.0, f64::INFINITY].map(|range| world.look(Eye { range, ..Eye::at(Point::new(300.5, 300.5)) }));
    assert_eq!(near.unwrap().hits(), unlimited.unwrap().hits());
}

/// The area of the part of a polygon that is inside a box.
fn area_inside(polygon: &Polygon, rect: Rect) -> f64 {
    let (min, max) = (rect.min(), rect.max());
    let depths: [&dyn Fn(Point) -> f64; 4] =
        [&|p| p.x - min.x, &|p| max.x - p.x, &|p| p.y - min.y, &|p| max.y - p.y];
    let sides =
        |ring: &[Point]| (0..ring.len()).map(|n| (ring[n], ring[(n + 1) % ring.len()])).collect::<Vec<_>>();
    let ring = depths.into_iter().fold(polygon.vertices().to_vec(), |ring, depth| {
        let cut = |(a, b): (Point, Point)| {
            let crossing = (depth(a) >= 0.0) != (depth(b) >= 0.0);
            [
                (depth(a) >= 0.0).then_some(a),
                crossing.then(|| a + (b - a) * (depth(a) / (depth(a) - depth(b)))),
            ]
        };
        sides(&ring).into_iter().flat_map(cut).flatten().collect()
    });
    sides(&ring).into_iter().map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f64>() / 2.0
}

#[test]
fn from_a_centre_it_covers_the_clear_cells_that_sealed_shows() {
    for seed in 0..400 {
        let (map, origin) = random_scene(seed, 24);
        let polygon = World::new(&map).look(Eye::at(Point::centre_of(origin))).unwrap();
        let sealed = view(&map, origin, 40, Algorithm::Sealed);
        for cell in map.size().positions().filter(|&cell| cell != origin) {
            let (covered, clear) = (area_inside(&polygon, square(cell)) > 1e-9, !map.is_opaque(cell));
            assert_eq!(covered, clear && sealed.contains(cell), "seed {seed}, cell {cell}");
            let seen = polygon.sees(Point::centre_of(cell));
            assert_eq!(seen, clear && symmetric_line(&map, origin, cell), "seed {seed}, centre {cell}");
        }
    }
}

/// The shares of the way from `a` to `b` at which the segment enters and leaves the inside of a box.
fn passage(a: Point, b: Point, rect: Rect) -> (f64, f64) {
    let slab = |from: f64, to: f64, low: f64, high: f64| {
        let (one, other) = ((low - from) / (to - from), (high - from) / (to - from));
        (one.min(other), one.max(other))
    };
    let (x, y) = (slab(a.x, b.x, rect.min().x, rect.max().x), slab(a.y, b.y, rect.min().y, rect.max().y));
    (x.0.max(y.0), x.1.min(y.1))
}

#[test]
fn the_target_test_agrees_with_a_direct_segment_test() {
    let mut seen = 0;
    for seed in 0..2500 {
        let (map, _) = random_scene(seed, 16);
        let mut below = dice(!seed);
        // Coarse steps put eyes on edges and corners, and line boxes up with each other.
        let steps = [1, 2, 10, 999_983][seed as usize % 4];
        let mut point = |steps: i32| {
            let mut along = |side: i32| f64::from(below(side * steps + 1)) / f64::from(steps);
            Point::new(along(map.size().width()), along(map.size().height()))
        };
        let boxes: Vec<_> = (0..seed % 5).map(|_| Rect::new(point(steps), point(steps))).collect();
        let at = point(steps);
        let targets: Vec<_> = (0..40).map(|_| point(1_000_003)).collect();
        let angle = f64::from(20 + below(500)).min(360.0);
        let eye =
            Eye { at, facing: f64::from(below(48) * 15 - 360), angle, range: f64::from(1 + below(40)) / 2.0 };

        let mut world = World::new(&map);
        world.set_boxes(boxes.iter().copied());
        let polygon = world.look(eye).unwrap();
        let tiles: Vec<_> = map.size().positions().filter(|&cell| map.is_opaque(cell)).map(square).collect();
        for target in targets {
            let offset = target - at;
            let off_axis = (offset.y.atan2(offset.x).to_degrees() - eye.facing + 900.0) % 360.0 - 180.0;
            let is_ahead = |enter: f64, leave: f64| enter < leave && leave > 0.0 && enter < 1.0;
            let passages =
                |rects: &[Rect]| rects.iter().map(|&rect| passage(at, target, rect)).collect::<Vec<_>>();
            let holds_eye = |rect: Rect| {
                rect.min().x < at.x && at.x < rect.max().x && rect.min().y < at.y && at.y < rect.max().y
            };
            let by_tile = (tiles.iter().zip(passages(&tiles)))
                .any(|(&tile, (enter, leave))| !holds_eye(tile) && is_ahead(enter, leave));
            let by_box = (boxes.iter().zip(passages(&boxes))).any(|(&rect, (enter, leave))| {
                if holds_eye(rect) { leave < 1.0 } else { is_ahead(enter, leave) }
            });
            let expected =
                offset.length() <= eye.range && off_axis.abs() <= angle / 2.0 && !by_tile && !by_box;
            assert_eq!(
                polygon.sees(target),
                expected,
                "seed {seed}: {eye:?} to {target} among {boxes:?} {map:#?}"
            );
            seen += usize::from(expected);
        }
    }
    assert!(seen > 10_000, "only {seen} targets were in view");
}

#[test]
fn a_target_on_the_cone_or_at_the_range_is_seen() {
    let world = World::new(&Opacity::new(Size::new(20, 20)));
    let cone = world.look(Eye { at: Point::new(10.0, 10.0), facing: 0.0, angle: 90.0, range: 5.0 }).unwrap();
    let sees = |(x, y)| cone.sees(Point::new(x, y));
    assert_eq!([(10.0, 10.0), (12.0, 12.0), (12.0, 8.0), (14.0, 13.0)].map(sees), [true; 4]);
    assert_eq!([(9.999, 10.0), (12.0, 12.001), (14.0, 13.001)].map(sees), [false; 3]);
}

#[test]
fn a_far_look_sees_the_same_as_one_among_boxes_of_which_none_is_passed_over() {
    let size = Size::new(400, 300);
    for walls in [0, 1, 40, 600] {
        let mut draw = duskwalk::lab::scatter::mulberry32(walls);
        let mut place = || Pos::new((draw() % 400) as i32, (draw() % 300) as i32);
        let cells: Vec<_> = (0..walls).map(|_| place()).collect();
        let tiled = World::new(&Opacity::from_fn(size, |pos| cells.contains(&pos)));
        let (mut boxed, half) = (World::new(&Opacity::new(size)), Point::new(0.5, 0.5));
        boxed.set_boxes(
            cells.iter().map(|&cell| Rect::new(Point::centre_of(cell) - half, Point::centre_of(cell) + half)),
        );
        let open = std::iter::repeat_with(place).filter(|pos| !cells.contains(pos)).take(4);
        for (at, angle) in open.chain([Pos::new(200, 150)]).zip([100.0, 360.0, 250.0, 360.0, 360.0]) {
            let eye = Eye { angle, ..Eye::at(Point::centre_of(at)) };
            let [seen, wanted] = [&tiled, &boxed].map(|world| world.look(eye).unwrap().area());
            assert!((seen - wanted).abs() < 1e-6, "{walls} walls, from {at}: {seen} is not {wanted}");
        }
    }
}

#[test]
fn a_corridor_along_a_checkerboard_brings_in_only_the_edges_beside_it() {
    let board = World::new(&Opacity::from_fn(Size::new(400, 400), |at| at.y > 0 && (at.x + at.y) % 2 == 0));
    let rays = board.look(Eye::at(Point::new(0.5, 0.5))).unwrap().hits().len();
    assert!(rays < board.edge_count() / 10, "{rays}");
}
