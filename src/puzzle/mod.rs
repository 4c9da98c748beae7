//! Puzzles: one screen with everything known and a fixed kit, which walking and waiting cannot solve.

mod building;
mod code;
mod defences;
mod making;
mod parts;

pub use code::{BadCode, decode, encode};
pub use making::{GRADES, Made, generate};

use crate::content::{Blueprint, Content, Diagnostics, Seed, Source, Text, map_text};

/// What the `origin` of a generated puzzle begins with.
const DAILY: &str = "daily ";
const GRADE: &str = "grade ";

/// Which puzzle to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// That of a date, written as a number such as 20261031.
    Daily(Seed),
    Graded(Seed, u8),
}

impl Order {
    /// The daily puzzle's grade goes round from 2 to 4.
    pub fn grade(self) -> u8 {
        match self {
            Self::Daily(date) => 2 + (date.0 % 3) as u8,
            Self::Graded(_, grade) => grade,
        }
    }

    pub fn key(self) -> Text {
        Text::new(&match self {
            Self::Daily(date) => format!("{DAILY}{date}"),
            Self::Graded(seed, grade) => format!("{GRADE}{grade} seed {seed}"),
        })
    }

    /// The puzzle, to be played with this content. `progress` is as for [`generate`].
    pub fn make(
        self,
        content: &Content,
        progress: &mut dyn FnMut(u8) -> bool,
    ) -> Result<Blueprint, Diagnostics> {
        let (Self::Daily(seed) | Self::Graded(seed, _)) = self;
        let map = generate(seed, self.grade(), progress).map(|made| made.map);
        let map =
            map.ok_or_else(|| Diagnostics::about_file(self.key().as_str(), "this seed gives no puzzle"))?;
        let map =
            Source::new(self.key().as_str(), &map_text(&map, &Content::shipped())).playable_map(content)?;
        Ok(Blueprint { origin: self.key(), ..map })
    }

    /// The order that a map was made to, if any.
    pub fn of(map: &Blueprint) -> Option<Self> {
        if let Some(date) = map.origin.as_str().strip_prefix(DAILY) {
            return Some(Self::Daily(Seed(date.parse().ok()?)));
        }
        let (grade, seed) = map.origin.as_str().strip_prefix(GRADE)?.split_once(" seed ")?;
        Some(Self::Graded(Seed(seed.parse().ok()?), grade.parse().ok()?))
    }
}

/// Tells a puzzle from its namesakes, wherever it was read from.
pub fn fingerprint(map: &Blueprint, content: &Content) -> Text {
    let mut sum = flate2::Crc::new();
    sum.update(map_text(map, content).as_bytes());
    Text::new(&format!("{} {:08x}", map.name, sum.sum()))
}
