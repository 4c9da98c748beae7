use duskwalk::fov::{Algorithm, Cone, Field, Radius};
use duskwalk::grid::{Dir, Pos, Size};

use crate::support::{dice, random_scene, view};

#[test]
fn a_cone_holds_the_centres_within_half_its_angle() {
    let offsets = || Size::new(25, 25).positions().map(|pos| pos - Pos::new(12, 12));
    let bearing = |offset: Pos| f64::from(offset.y).atan2(f64::from(offset.x)).to_degrees();
    for (facing, degrees) in Dir::ALL.into_iter().flat_map(|dir| (0..=362).map(move |degrees| (dir, degrees)))
    {
        for offset in offsets() {
            let off = ((bearing(offset) - bearing(facing.offset()) + 540.0) % 360.0 - 180.0).abs();
            let inside = offset == Pos::default() || off <= f64::from(degrees) / 2.0 + 1e-9;
            assert_eq!(
                Cone::new(facing, degrees).contains(offset),
                inside,
                "{degrees}° {facing} at {offset}"
            );
        }
    }
}

#[test]
fn the_furthest_offsets_do_not_overflow() {
    assert!(Cone::new(Dir::NorthWest, 1).contains(Pos::new(i32::MIN, i32::MIN)));
    assert!(!Cone::new(Dir::NorthWest, 359).contains(Pos::new(i32::MAX, i32::MAX)));
}

#[test]
fn a_view_in_a_cone_is_the_whole_view_cut_to_it() {
    let mut field = Field::default();
    for seed in 0..6000 {
        let (map, origin) = random_scene(seed, if seed % 20 == 0 { 120 } else { 30 });
        let mut below = dice(!seed);
        let degrees = if below(2) == 0 { 45 * below(9) } else { below(370) };
        let cone = Cone::new(Dir::ALL[below(8) as usize], degrees as u16);
        let (radius, algorithm) =
            (below(61), Algorithm::ALL[[0, 3, 0, 3, below(6)][below(5) as usize] as usize]);
        field.compute_cone(&map, origin, Radius::clamped(radius), algorithm, cone);
        let whole = view(&map, origin, radius, algorithm);
        assert!(
            field.iter().eq(whole.iter().filter(|&pos| cone.contains(pos - origin))),
            "seed {seed}: {cone:?}"
        );
        assert_eq!(field.len(), field.iter().count());
    }
}

#[test]
fn a_cone_may_face_any_way() {
    let bearing = |offset: Pos| f64::from(offset.y).atan2(f64::from(offset.x)).to_degrees();
    let mut field = Field::default();
    for seed in 0..300 {
        let ((map, origin), mut below) = (random_scene(seed, 50), dice(!seed));
        let (facing, degrees, radius) = (Pos::new(below(19) - 9, below(19) - 9), below(361), below(30));
        let is_faced = |offset: Pos| {
            let off = ((bearing(offset) - bearing(facing) + 540.0) % 360.0 - 180.0).abs();
            [offset, facing].contains(&Pos::default()) || off <= f64::from(degrees) / 2.0 + 1e-9
        };
        let cone = Cone::toward(facing, degrees as u16);
        field.compute_cone(&map, origin, Radius::clamped(radius), Algorithm::Sealed, cone);
        let whole = view(&map, origin, radius, Algorithm::Sealed);
        assert!(field.iter().eq(whole.iter().filter(|&pos| is_faced(pos - origin))), "seed {seed}: {cone:?}");
    }
    assert_eq!(Cone::toward(Pos::new(-3, 3), 90), Cone::new(Dir::SouthWest, 90));
    assert!(Cone::toward(Pos::new(i32::MIN, 1), 1).contains(Pos::new(i32::MIN, 0)));
}

#[test]
fn one_target_is_seen_just_when_the_whole_field_holds_it() {
    for seed in 0..120 {
        let ((map, eye), algorithm) = (random_scene(seed, 14), Algorithm::ALL[seed as usize % 6]);
        let radius = dice(!seed)(12);
        let whole = view(&map, eye, radius, algorithm);
        for target in Size::new(16, 16).positions().map(|pos| pos - Pos::new(1, 1)) {
            let is_seen = algorithm.sees(&map, eye, target, Radius::clamped(radius));
            assert_eq!(is_seen, whole.contains(target), "seed {seed}: {target}");
        }
    }
}

#[test]
fn a_union_holds_each_cell_of_two_fields_once() {
    let hall = crate::support::walls(&["......"]);
    let [left, right] = [1, 3].map(|x| view(&hall, Pos::new(x, 0), 1, Algorithm::Sealed));
    assert_eq!(right.origin(), Some(Pos::new(3, 0)));
    assert_eq!(Vec::from_iter(right.union(&left).map(|pos| pos.x)), [2, 3, 4, 0, 1]);
}
