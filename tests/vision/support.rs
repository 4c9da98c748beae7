use duskwalk::fov::{Algorithm, Field, Opacity, Radius};
use duskwalk::grid::{Pos, Size};
use duskwalk::lab::scatter::mulberry32;

/// A map in which `#` is opaque.
pub fn walls(rows: &[&str]) -> Opacity {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    Opacity::from_fn(size, |pos| rows[pos.y as usize].as_bytes()[pos.x as usize] == b'#')
}

/// Seeded whole numbers, each below the limit asked for.
pub fn dice(seed: u32) -> impl FnMut(i32) -> i32 {
    let mut next = mulberry32(seed);
    move |limit| (next() % limit as u32) as i32
}

/// A map of random size and density, with a random cell of it.
pub fn random_scene(seed: u32, longest_side: i32) -> (Opacity, Pos) {
    let mut below = dice(seed);
    let size = Size::new(1 + below(longest_side), 1 + below(longest_side));
    let percent = [1, 3, 10, 25, 40][below(5) as usize];
    (Opacity::from_fn(size, |_| below(100) < percent), Pos::new(below(size.width()), below(size.height())))
}

pub fn view(opacity: &Opacity, origin: Pos, radius: i32, algorithm: Algorithm) -> Field {
    let mut field = Field::default();
    field.compute(opacity, origin, Radius::new(radius).unwrap(), algorithm);
    field
}

pub fn reference(opacity: &Opacity, origin: Pos, radius: i32) -> Field {
    let mut field = Field::default();
    field.compute_reference(opacity, origin, Radius::new(radius).unwrap());
    field
}
