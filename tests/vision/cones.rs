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
