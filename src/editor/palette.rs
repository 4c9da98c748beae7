//! Everything in the content that can be put on a map, and which of it is in hand.

use crate::content::files::nearest;
use crate::content::{Content, Id, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Terrain,
    Lights,
    Loot,
    Monsters,
}

impl Shelf {
    pub const ALL: [Self; 4] = [Self::Terrain, Self::Lights, Self::Loot, Self::Monsters];

    fn of(thing: Thing) -> Self {
        match thing {
            Thing::Start | Thing::Terrain(_) => Self::Terrain,
            Thing::Light(_) => Self::Lights,
            Thing::Pickup(_) => Self::Loot,
            Thing::Monster(_) => Self::Monsters,
        }
    }
}

pub struct Palette {
    /// The one in hand is on the open shelf.
    things: Vec<Thing>,
    chosen: Thing,
    /// What was last in hand on each shelf.
    recent: [Option<Thing>; Shelf::ALL.len()],
}

impl Palette {
    pub fn new(content: &Content) -> Self {
        // What every map is made of comes first.
        let rank = |&(_, glyph): &(Thing, Option<char>)| {
            glyph.and_then(|glyph| "#.+@A!P> *$g".find(glyph)).unwrap_or(usize::MAX)
        };
        let mut things: Vec<_> = Thing::all(content).collect();
        // In a room, `@` is a mark.
        if things.iter().filter(|(_, glyph)| *glyph == Some('@')).count() > 1 {
            things.retain(|(thing, _)| *thing != Thing::Start);
        }
        things.sort_by_key(rank);
        let things: Vec<Thing> = things.into_iter().map(|(thing, _)| thing).collect();
        Self { chosen: things[0], things, recent: Default::default() }
    }

    pub fn chosen(&self) -> Thing {
        self.chosen
    }

    pub fn shelf(&self) -> Shelf {
        Shelf::of(self.chosen)
    }

    pub fn on(&self, shelf: Shelf) -> Vec<Thing> {
        self.things.iter().copied().filter(|&thing| Shelf::of(thing) == shelf).collect()
    }

    pub fn choose(&mut self, thing: Thing) {
        self.recent[self.shelf() as usize] = Some(self.chosen);
        self.chosen = thing;
    }

    /// The thing this far along the open shelf, round and round.
    pub fn along(&self, by: isize) -> Thing {
        let things = self.on(self.shelf());
        let now = things.iter().position(|&thing| thing == self.chosen).unwrap_or(0);
        things[(now as isize + by).rem_euclid(things.len() as isize) as usize]
    }

    /// What opening a shelf puts in hand. A mod may have left it empty.
    pub fn top_of(&self, shelf: Shelf) -> Option<Thing> {
        let recent = if shelf == self.shelf() { Some(self.chosen) } else { self.recent[shelf as usize] };
        recent.or_else(|| self.on(shelf).first().copied())
    }

    /// The top of the next shelf this way that has anything on it.
    pub fn across(&self, by: isize) -> Thing {
        let shelves = Shelf::ALL.len() as isize;
        let shelf =
            |step: isize| Shelf::ALL[(self.shelf() as isize + by * step).rem_euclid(shelves) as usize];
        (1..shelves).find_map(|step| self.top_of(shelf(step))).unwrap_or(self.chosen)
    }

    /// The thing of this name, or else the first whose name begins so or holds it.
    pub fn find(typed: &str, content: &Content) -> Result<Thing, String> {
        let id = Id::new(typed);
        let named = || Thing::all(content).map(|(thing, _)| (thing, thing.name(content)));
        let fitting = named().filter_map(|(thing, name)| Some((name.find(id.as_str())?, thing)));
        let guess = fitting.min_by_key(|(offset, _)| *offset).map(|(_, thing)| thing);
        Thing::named(&id, content).or(guess).ok_or_else(|| {
            let nearest = nearest(id.as_str(), named().map(|(_, name)| name)).unwrap_or_default();
            format!("Nothing is called that. The nearest name is \"{nearest}\".")
        })
    }
}
