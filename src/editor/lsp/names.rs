//! Which names may stand in a string, and where each is defined.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::syntax::{Kind, Spot, Token, declarations, scan, slot, strings};
use super::workspace::{File, Role};
use crate::content::files::Span;
use crate::content::script::{Known, Name};
use crate::content::{Content, DataFile, Id, Sort, Thing};
use crate::editor::Slot;
use crate::story::{describe_talent, describe_thing};

/// Stands where the user is typing, so that the checker will say what belongs there.
pub const UNKNOWN: &str = "zzzz";

/// Those that definitions name outside their triggers.
const SORTS: [Sort; 13] = {
    use Sort::*;
    [Terrain, Light, Item, Tool, Pickup, Monster, Talent, Room, Target, Trick, Thief, Job, Floor]
};

/// What a string names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    Name(Name),
    /// Anything that a glyph can stand for.
    Thing,
    /// A definition in the file's own folder.
    Model,
    Map,
    Stage,
}

impl File {
    /// `None` where any text may be written, or none.
    pub fn referent(&self, spot: &Spot) -> Option<Referent> {
        match (slot(&spot.frames), &spot.keys()[..]) {
            (Some(Slot::Name(name)), _) => Some(Referent::Name(name)),
            (Some(_), _) | (_, [.., "rows"] | ["id"]) => None,
            (_, ["legend", _]) => Some(Referent::Thing),
            (_, ["like"]) => Some(Referent::Model),
            (_, ["stages", "map"]) => Some(Referent::Map),
            (_, ["stages", "next"]) => Some(Referent::Stage),
            _ => self.sort_at(spot).map(|sort| Referent::Name(Name::Defined(sort))),
        }
    }

    /// Asks the checker, which judges names only in a value that is whole. So the value is tried as it stands, and then
    /// closed at once, with the fields that most often must follow a name.
    fn sort_at(&self, spot: &Spot) -> Option<Sort> {
        let before = format!("{}\"{UNKNOWN}\"", &self.text[..spot.token.span.start]);
        let closers: String = spot.frames.iter().rev().map(|frame| frame.closer()).collect();
        let closed = ["", ", at: (0, 0)", ", weight: 1", ", 1"].map(|more| format!("{more}{closers}"));
        [&self.text[spot.token.span.end..]].into_iter().chain(closed.iter().map(String::as_str)).find_map(
            |after| {
                let found = self.mistakes_if(&format!("{before}{after}"));
                let is_missed = |sort: &Sort| {
                    found.iter().any(|it| it.message == format!("no {sort} is called \"{UNKNOWN}\""))
                };
                SORTS.into_iter().find(is_missed)
            },
        )
    }

    pub fn names(&self, spot: &Spot, referent: Referent) -> BTreeSet<Id> {
        let defined = |sort| self.content.names(sort).into_iter().map(Id::new).collect::<BTreeSet<_>>();
        let mut names = match referent {
            Referent::Name(Name::Defined(sort)) => defined(sort),
            Referent::Name(Name::NewMonster) | Referent::Stage => BTreeSet::new(),
            Referent::Name(role) => {
                let known = match self.role {
                    Role::Definitions(_) => Known::on_generated_floors(&self.content),
                    _ => Known::anywhere(&self.content),
                };
                match role {
                    Name::Place => known.places,
                    Name::Spot => &known.places | &known.monsters,
                    Name::Monster => &known.monsters | &defined(Sort::Monster),
                    _ => known.counters,
                }
            }
            Referent::Thing => {
                Thing::all(&self.content).map(|(thing, _)| Id::new(thing.name(&self.content))).collect()
            }
            Referent::Model => self.definitions(referent).into_iter().map(|(id, ..)| id).collect(),
            Referent::Map => self.data.files("maps").iter().map(DataFile::id).collect(),
        };
        let own = self
            .declarations(spot, referent)
            .into_iter()
            .filter(|token| token.span.start != spot.token.span.start);
        names.extend(own.filter_map(Token::id));
        names
    }

    /// Those in this very file.
    pub fn declarations<'a>(&'a self, spot: &Spot, referent: Referent) -> Vec<Token<'a>> {
        match referent {
            Referent::Name(role) => declarations(&self.text, spot, role),
            Referent::Stage => {
                strings(&self.text, &|frames| frames.len() == 3 && frames[2].key == Some("id"))
            }
            _ => Vec::new(),
        }
    }

    /// Each name that a file of definitions brings about, from the lowest mod to the highest.
    pub fn definitions(&self, referent: Referent) -> Vec<(Id, DataFile, Span)> {
        if referent == Referent::Map {
            return self.data.files("maps").into_iter().map(|map| (map.id(), map, Span::default())).collect();
        }
        let folders = match referent {
            Referent::Model => &[self.role.folder()][..],
            Referent::Name(Name::Monster | Name::Spot | Name::Defined(Sort::Monster)) => &["monsters"],
            Referent::Name(Name::Defined(Sort::Room)) => &["rooms"],
            Referent::Name(Name::Defined(Sort::Floor)) => &["floors"],
            Referent::Name(Name::Defined(Sort::Job)) => &["jobs"],
            Referent::Name(Name::Defined(Sort::Twist)) => &["twists"],
            Referent::Name(Name::Defined(Sort::Thief | Sort::Circumstance)) => {
                &["thieves", "twists", "floors"]
            }
            Referent::Name(Name::Defined(Sort::Talent)) => &["talents"],
            Referent::Name(Name::Defined(Sort::Belonging)) => &["items", "tools", "talents"],
            Referent::Name(Name::Defined(_)) | Referent::Thing => {
                &["terrain", "lights", "items", "tools", "monsters"]
            }
            _ => &[],
        };
        let mut found = Vec::new();
        for file in self.data.definitions().filter(|file| folders.iter().any(|it| file.path.starts_with(it)))
        {
            let Ok(source) = file.read() else { continue };
            let naming = if file.path.starts_with("floors") { "name" } else { "id" };
            scan(&source.text, &mut |frames, token| {
                let key = frames.get(1).and_then(|definition| definition.key);
                let is_a_tag = key == Some("tags") && referent != Referent::Model;
                if token.kind == Kind::Text && (key == Some(naming) || is_a_tag) {
                    found.extend(token.id().map(|id| (id, file.clone(), token.span)));
                }
                ControlFlow::Continue(())
            });
        }
        found
    }
}

/// What look mode says of it.
pub fn describe(content: &Content, id: &Id, referent: Referent) -> Option<String> {
    let thing = || Thing::named(id, content).map(|thing| describe_thing(content, thing));
    let talent = || content.talents.find(id).map(|kind| describe_talent(content, &content.talents[kind]));
    let description = match referent {
        Referent::Name(Name::Defined(
            Sort::Room
            | Sort::Floor
            | Sort::Job
            | Sort::Twist
            | Sort::Campaign
            | Sort::Thief
            | Sort::Circumstance,
        )) => None,
        Referent::Name(Name::Defined(Sort::Talent)) => talent(),
        Referent::Name(Name::Defined(_) | Name::Monster) | Referent::Thing | Referent::Model => {
            thing().or_else(talent)
        }
        _ => None,
    };
    Some(description?.prose())
}
