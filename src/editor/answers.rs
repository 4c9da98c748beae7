//! The valid answers to a question: those that can be listed, and how typed ones are written.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use super::grammar::{Form, Slot};
use super::interview::Question;
use super::naming::{Named, claim};
use super::node::{Node, in_words};
use crate::content::map::quoted;
use crate::content::script::{Known, Name, Place, builtin};
use crate::content::{Id, Prose, Sort, Text, Thing, belt, parse_ron};
use crate::grid::{Area, Pos};
use crate::story::{describe_talent, describe_thing};

/// Longer prose is broken into lines of this many letters in the file.
const LINE: usize = 100;

#[derive(Clone, Debug)]
pub enum Answer {
    Form(&'static Form),
    Name(Id),
    /// A place that is still to be drawn, with its name if one was typed.
    NewPlace(Option<Id>),
    /// The monster on this cell, which must first be given this name.
    NameMonster(Pos, Id),
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub answer: Answer,
    pub label: String,
    pub note: String,
    pub about: String,
    pub thing: Option<Thing>,
    /// Where on the map it is.
    pub area: Option<Area>,
}

impl Offer {
    fn new(answer: Answer, label: impl Into<String>, note: impl Into<String>) -> Self {
        Self { answer, label: label.into(), note: note.into(), about: String::new(), thing: None, area: None }
    }

    fn name(name: &Id, note: impl Into<String>) -> Self {
        Self::new(Answer::Name(name.clone()), name.as_str(), note)
    }

    fn at(self, place: &Place) -> Self {
        Self { area: Some(place.first()), note: in_words(Slot::Area, place), ..self }
    }

    /// Whether it is what was written before.
    pub fn repeats(&self, question: &Question) -> bool {
        let Some(old) = question.old.as_deref().map(|old| Node::lone(old, question.slot)) else {
            return false;
        };
        match &self.answer {
            Answer::Form(form) => old.form().is_some_and(|old| old.name == form.name),
            Answer::Name(name) => old.value().as_ref() == Some(name),
            Answer::NewPlace(_) | Answer::NameMonster(..) => false,
        }
    }
}

/// Those that hold what was typed, best first, and then what could be made of that name.
pub fn narrowed(offers: &[Offer], slot: Slot, typed: &str) -> Vec<Offer> {
    let typed = Id::new(typed);
    let (word, is_named) = (typed.as_str(), !typed.as_str().is_empty());
    let rank = |offer: &Offer| {
        let in_file =
            if let Answer::Form(form) = offer.answer { form.name.to_lowercase() } else { String::new() };
        let names = [&offer.label, &in_file];
        let tests: [fn(&str, &str) -> bool; 3] = [
            |name, word| name == word,
            |name, word| name.starts_with(word),
            |name, word| name.contains(word),
        ];
        if is_named {
            tests.iter().position(|fits| names.iter().any(|name| fits(name, word)))
        } else {
            Some(1)
        }
    };
    let mut ranked: Vec<_> = offers.iter().filter_map(|offer| Some((rank(offer)?, offer))).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    let is_new = is_named && offers.iter().all(|offer| offer.label != word);
    let new = match slot {
        Slot::Name(Name::Place | Name::Spot) if is_new => {
            Some(Offer::new(Answer::NewPlace(Some(typed.clone())), format!("+ draw a new place: {word}"), ""))
        }
        Slot::Name(Name::Place | Name::Spot) if !is_named => {
            Some(Offer::new(Answer::NewPlace(None), "+ draw a new place", ""))
        }
        Slot::Name(Name::CounterRead | Name::CounterWritten) if is_new => {
            Some(Offer::new(Answer::Name(typed.clone()), format!("+ a new counter: {word}"), ""))
        }
        _ => None,
    };
    ranked.into_iter().map(|(_, offer)| offer.clone()).chain(new).collect()
}

impl Question {
    /// The old answer, as it would be typed.
    pub fn as_typed(&self) -> String {
        let Some(old) = self.old.as_deref().map(|old| Node::lone(old, self.slot)) else {
            return String::new();
        };
        match self.slot {
            Slot::Prose => old.value::<Prose>().unwrap_or_default().to_string(),
            Slot::Line => old.value::<Text>().unwrap_or_default().to_string(),
            Slot::Name(_) | Slot::PlaceName => old.value::<Id>().unwrap_or_default().to_string(),
            _ => old.words(),
        }
    }

    /// A typed answer as RON. One that says the same as the old is written as that was.
    pub fn written(&self, typed: &str) -> Result<String, String> {
        match (self.slot, &self.old) {
            (Slot::Line | Slot::Prose, Some(old)) if typed == self.as_typed() => Ok(old.clone()),
            (Slot::Number(fits), _) => {
                let number = typed.trim().parse().map_err(|_| "type a whole number".to_owned())?;
                fits(number).map(|()| number.to_string())
            }
            _ if typed.trim().is_empty() => Err(format!("type the {}", self.slot.noun())),
            (Slot::Prose, _) => {
                Ok(folded(&Prose::new(&typed.replace('\n', "\n\n")), self.old.as_deref().unwrap_or_default()))
            }
            (Slot::Line, _) => Ok(quoted(Text::new(typed).as_str())),
            _ => Ok(quoted(Id::new(typed).as_str())),
        }
    }
}

/// Prose as a RON string. A paragraph that the old string has keeps its lines, and a new one takes their margin.
fn folded(prose: &Prose, old: &str) -> String {
    let inside = |literal: &'_ str| Some(literal.strip_prefix('"')?.strip_suffix('"')?.to_owned());
    let old = inside(old).unwrap_or_default();
    let lines: Vec<&str> = old.lines().collect();
    let margin = lines.iter().skip(1).rfind(|line| !line.trim().is_empty());
    let margin = margin.map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let kept: Vec<(Prose, String)> =
        (lines.split(|line| line.trim().is_empty()).map(|lines| lines.join("\n")))
            .filter_map(|written| Some((parse_ron("", &format!("\"{written}\"")).ok()?, written)))
            .collect();
    let fold = |paragraph: &Text| {
        if let Some((_, written)) = kept.iter().find(|(old, _)| old.paragraphs() == [paragraph.clone()]) {
            return written.trim_start().to_owned();
        }
        let mut lines: Vec<String> = Vec::new();
        for word in paragraph.as_str().split(' ') {
            match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < LINE) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        inside(&quoted(&lines.join(&format!("\n{margin}")))).unwrap_or_default()
    };
    format!("\"{}\"", prose.paragraphs().iter().map(fold).collect::<Vec<_>>().join(&format!("\n\n{margin}")))
}

impl Draft {
    /// `None` if the answer is typed or shown on the map.
    pub fn offers(&self, slot: Slot) -> Option<Vec<Offer>> {
        Some(match slot {
            Slot::Name(Name::Place) => self.place_offers(),
            Slot::Name(Name::Monster) => self.monster_offers(),
            Slot::Name(Name::Spot) => [self.place_offers(), self.monster_offers()].concat(),
            Slot::Name(Name::CounterRead | Name::CounterWritten) => {
                let (own, all) = (self.taken(Named::Counter), Known::anywhere(&self.content).counters);
                let elsewhere = all.difference(&own).map(|counter| Offer::name(counter, "set elsewhere"));
                own.iter().map(|counter| Offer::name(counter, "")).chain(elsewhere).collect()
            }
            Slot::Name(Name::Defined(sort)) => self.defined_offers(sort),
            _ if slot.forms().is_empty() => return None,
            _ => {
                let offer = |form: &'static Form| {
                    let label = form.words.replace('{', "‹").replace('}', "›");
                    Offer { about: form.about.to_owned(), ..Offer::new(Answer::Form(form), label, form.name) }
                };
                slot.forms().iter().map(offer).collect()
            }
        })
    }

    fn place_offers(&self) -> Vec<Offer> {
        let own = &self.map.blueprint.script.places;
        let given = Known::anywhere(&self.content).places.into_iter().filter(|name| !own.contains_key(name));
        let given = given.map(|name| Offer::name(&name, "on every map"));
        own.iter().map(|(name, place)| Offer::name(name, "").at(place)).chain(given).collect()
    }

    fn monster_offers(&self) -> Vec<Offer> {
        let (blueprint, content) = (&self.map.blueprint, &*self.content);
        let mut names: Vec<Offer> = Vec::new();
        for name in Known::on_map(blueprint, content).monsters {
            names.push(
                match blueprint.monsters.iter().find(|monster| monster.name.as_ref() == Some(&name)) {
                    Some(monster) => {
                        let thing = Some(Thing::Monster(monster.kind));
                        Offer { thing, ..Offer::name(&name, "").at(&Place::cell(monster.at)) }
                    }
                    None if name.as_str() == builtin::ANYONE => Offer::name(&name, "every monster"),
                    None if name.as_str() == builtin::THIEF => Offer::name(&name, ""),
                    None => Offer::name(&name, "comes on later"),
                },
            );
        }
        names.sort_by_key(|offer| offer.area.is_none());
        let (unnamed, mut taken) =
            (blueprint.monsters.iter().filter(|monster| monster.name.is_none()), self.taken(Named::Monster));
        let mut free = BTreeMap::new();
        let unnamed = unnamed.map(|monster| {
            let kind = &content.monsters[monster.kind].id;
            let first = || claim(&Id::new(&format!("{kind} 1")), &mut taken);
            let name = free.entry(kind).or_insert_with(first).clone();
            let about = format!("It has no name yet, and will be called \"{name}\".");
            let offer = Offer::new(Answer::NameMonster(monster.at, name), format!("this {kind}"), "");
            Offer { about, thing: Some(Thing::Monster(monster.kind)), ..offer.at(&Place::cell(monster.at)) }
        });
        let kinds = self.defined_offers(Sort::Monster).into_iter();
        let kinds = kinds.map(|offer| Offer { note: "all of this kind".to_owned(), ..offer });
        names.into_iter().chain(unnamed).chain(kinds).collect()
    }

    /// Those that are on the map come first.
    fn defined_offers(&self, sort: Sort) -> Vec<Offer> {
        let (blueprint, content) = (&self.map.blueprint, &*self.content);
        let held = blueprint.monsters.iter().flat_map(|monster| belt(monster, content)).map(Thing::Pickup);
        let ground = blueprint.terrain.iter().map(|(_, &kind)| Thing::Terrain(kind));
        let mut present = BTreeSet::new();
        for thing in self.standing().map(|standing| standing.thing).chain(held).chain(ground) {
            present.insert(thing.name(content));
        }
        let offer = |name: Id| {
            let is_a_thing = !matches!(sort, Sort::Talent | Sort::Thief | Sort::Circumstance);
            let thing = Thing::named(&name, content).filter(|_| is_a_thing);
            let talent = content.talents.find(&name).map(|it| describe_talent(content, &content.talents[it]));
            let about = thing.map(|thing| describe_thing(content, thing)).or(talent);
            let note = if thing.is_some() && present.contains(name.as_str()) { "on the map" } else { "" };
            Offer {
                thing,
                about: about.map(|about| about.prose()).unwrap_or_default(),
                ..Offer::name(&name, note)
            }
        };
        let names: BTreeSet<Id> = content.names(sort).into_iter().map(Id::new).collect();
        let mut offers: Vec<Offer> = names.into_iter().map(offer).collect();
        offers.sort_by_key(|offer| offer.note.is_empty());
        offers
    }
}
