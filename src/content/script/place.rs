//! The cells that a script calls by one name.

use std::collections::BTreeMap;
use std::iter::once;

use serde::{Deserialize, Serialize};

use crate::content::map::MOST_SIDE;
use crate::grid::{Area, Pos};

const MOST_RECTANGLES: usize = 64;
const FORMS: &str = "a place is one cell, two corners or a list of those, as in [(4, 2)], [(7, 1), (11, 2)] or [[(4, 2)], [(7, 1), (11, 2)]]";

/// One rectangle or several, which may overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Written>", into = "Vec<Written>")]
pub struct Place {
    first: Area,
    others: Vec<Area>,
}

impl Place {
    pub fn cell(at: Pos) -> Self {
        Area::around(at, 0).into()
    }

    /// `None` if there are no rectangles.
    pub fn of(areas: impl IntoIterator<Item = Area>) -> Option<Self> {
        let mut areas = areas.into_iter();
        Some(Self { first: areas.next()?, others: areas.collect() })
    }

    /// It stands for the whole place wherever one spot is needed.
    pub fn first(&self) -> Area {
        self.first
    }

    pub fn centre(&self) -> Pos {
        self.first.centre()
    }

    pub fn areas(&self) -> impl Iterator<Item = Area> {
        once(self.first).chain(self.others.iter().copied())
    }

    pub fn into_areas(self) -> impl Iterator<Item = Area> {
        once(self.first).chain(self.others)
    }

    /// A cell comes once for each rectangle that holds it.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        self.into_areas().flat_map(Area::positions)
    }

    pub fn corners(&self) -> impl Iterator<Item = Pos> {
        self.areas().flat_map(Area::corners)
    }

    pub fn contains(&self, at: Pos) -> bool {
        self.areas().any(|area| area.contains(at))
    }

    /// The entries that lie inside.
    pub fn select<'a, T>(&self, map: &'a BTreeMap<Pos, T>) -> impl Iterator<Item = (Pos, &'a T)> {
        self.areas().flat_map(|area| area.select(map))
    }

    pub fn moved(&self, to: impl Fn(Pos) -> Pos) -> Self {
        Self {
            first: self.first.moved(&to),
            others: self.others.iter().map(|area| area.moved(&to)).collect(),
        }
    }
}

impl From<Area> for Place {
    fn from(first: Area) -> Self {
        Self { first, others: Vec::new() }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a cell here, such as (4, 2)")]
enum Written {
    Corner(Pos),
    Rectangle(Vec<Pos>),
}

fn rectangle(corners: &[Pos]) -> Result<Area, String> {
    let is_off = |at: &&Pos| [at.x, at.y].iter().any(|side| !(0..MOST_SIDE as i32).contains(side));
    match (corners.iter().find(is_off), corners) {
        (Some(at), _) => Err(format!("{at} is off the map")),
        (None, &[first, last]) => Ok(Area::spanning(first, last)),
        (None, &[only]) => Ok(Area::around(only, 0)),
        _ => Err(FORMS.to_owned()),
    }
}

impl TryFrom<Vec<Written>> for Place {
    type Error = String;

    fn try_from(written: Vec<Written>) -> Result<Self, String> {
        let (mut corners, mut areas) = (Vec::new(), Vec::new());
        for part in written {
            match part {
                Written::Corner(at) => corners.push(at),
                Written::Rectangle(corners) => areas.push(rectangle(&corners)?),
            }
        }
        if areas.len() > MOST_RECTANGLES {
            return Err(format!("too many rectangles in one place: the limit is {MOST_RECTANGLES}"));
        }
        match Self::of(areas) {
            None => rectangle(&corners).map(Self::from),
            Some(place) if corners.is_empty() => Ok(place),
            Some(_) => Err(FORMS.to_owned()),
        }
    }
}

impl From<Place> for Vec<Written> {
    fn from(place: Place) -> Self {
        let corners = |area: Area| {
            let mut corners = area.corners().to_vec();
            corners.dedup();
            corners
        };
        if place.others.is_empty() {
            corners(place.first).into_iter().map(Written::Corner).collect()
        } else {
            place.areas().map(corners).map(Written::Rectangle).collect()
        }
    }
}
