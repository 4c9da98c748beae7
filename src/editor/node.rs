//! A value in a map's text, taken apart by the grammar.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::draft::Draft;
use super::grammar::{Form, Slot};
use super::splice::whole;
use crate::content::files::{Entry, Outline, Span};
use crate::content::map::value_text;
use crate::content::script::{Name, Place};
use crate::content::{Id, Text, parse_ron};
use crate::grid::{Area, Pos};

/// Nothing is taken apart below this depth, however deep a file nests its conditions.
const DEEPEST: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Field(&'static str),
    /// An element of a list, or one of a form's slots.
    Index(usize),
}

/// The way from the top of a map to one of its values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address(pub Vec<Step>);

impl Address {
    /// One of the map's own fields.
    pub fn of(field: &'static str) -> Self {
        Self::default().field(field)
    }

    pub fn field(&self, name: &'static str) -> Self {
        Self([&self.0[..], &[Step::Field(name)]].concat())
    }

    pub fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Index(index)]].concat())
    }

    /// What holds it, and the last step.
    pub fn split(&self) -> Option<(Self, Step)> {
        self.0.split_last().map(|(&last, rest)| (Self(rest.to_vec()), last))
    }
}

#[derive(Clone)]
pub struct Node<'a> {
    text: &'a str,
    pub span: Span,
    pub slot: Slot,
    pub address: Address,
    /// The map's fields and a place's name and cells, which have no brackets of their own to be found by.
    entries: Option<Vec<Entry>>,
}

/// A value of the file in plain words.
pub fn in_words(slot: Slot, value: &impl Serialize) -> String {
    Node::lone(&value_text(value), slot).words()
}

impl<'a> Node<'a> {
    /// A text that is one value and no more.
    pub fn lone(text: &'a str, slot: Slot) -> Self {
        let span = Span { start: 0, end: text.len() };
        Self { text, span, slot, address: Address::default(), entries: None }
    }

    pub fn written(&self) -> &'a str {
        &self.text[self.span.range()]
    }

    pub fn value<T: DeserializeOwned>(&self) -> Option<T> {
        parse_ron("", self.written()).ok()
    }

    pub fn form(&self) -> Option<&'static Form> {
        let name = self.written().split(|letter: char| !letter.is_alphanumeric()).next()?;
        self.slot.forms().iter().find(|form| form.name == name)
    }

    /// Its parts as written, including any that the grammar does not know.
    pub(super) fn entries(&self) -> Vec<Entry> {
        self.entries.clone().unwrap_or_else(|| Outline(self.text).children(self.span))
    }

    fn part(&self, span: Span, slot: Slot, address: Address) -> Self {
        Self { text: self.text, span, slot, address, entries: None }
    }

    fn field_among(&self, entries: &[Entry], name: &str) -> Option<Self> {
        let field = self.slot.field(name)?;
        let span = match (self.slot, field.slot) {
            (Slot::Place, Slot::PlaceName) => entries.first()?.key,
            (Slot::Place, _) => entries.first()?.value,
            _ => {
                let entry = entries.iter().find(|entry| &self.text[entry.key.range()] == name)?;
                Outline(self.text).given(entry.value)?
            }
        };
        Some(self.part(span, field.slot, self.address.field(field.name)))
    }

    pub fn field(&self, name: &str) -> Option<Self> {
        self.field_among(&self.entries(), name)
    }

    /// The fields that are given, the elements of a list, or the slots of a form.
    pub fn children(&self) -> Vec<Self> {
        let slots = self.form().map_or(&[][..], |form| form.slots);
        if (slots.is_empty() && !self.slot.is_compound()) || self.address.0.len() > DEEPEST {
            return Vec::new();
        }
        let entries = self.entries();
        if !self.slot.fields().is_empty() {
            let fields = self.slot.fields().iter();
            return fields.filter_map(|field| self.field_among(&entries, field.name)).collect();
        }
        let child = |(index, entry): (usize, &Entry)| {
            let slot = self.slot.element().or(slots.get(index).copied())?;
            let entries = matches!(slot, Slot::Place).then(|| vec![*entry]);
            let span = if entries.is_some() { whole(entry) } else { entry.value };
            Some(Self { entries, ..self.part(span, slot, self.address.index(index)) })
        };
        entries.iter().enumerate().filter_map(child).collect()
    }

    /// Itself, and all that is in it.
    pub fn descendants(&self) -> Vec<Self> {
        [self.clone()].into_iter().chain(self.children().iter().flat_map(Self::descendants)).collect()
    }

    pub fn find(self, address: &Address) -> Option<Self> {
        address.0.iter().try_fold(self, |node, step| match *step {
            Step::Field(name) => node.field(name),
            Step::Index(index) => node.children().into_iter().nth(index),
        })
    }

    /// What it says, safe to print. What cannot be read is given as it is written.
    pub fn words(&self) -> String {
        Text::new(&self.wording().unwrap_or_else(|| self.written().to_owned())).to_string()
    }

    fn wording(&self) -> Option<String> {
        let children = self.children();
        let joined = |joint: &str| children.iter().map(Self::words).collect::<Vec<_>>().join(joint);
        Some(match self.slot {
            Slot::Name(Name::Defined(_)) => self.value::<Id>()?.to_string(),
            Slot::Name(_) | Slot::PlaceName => format!("‘{}’", self.value::<Id>()?),
            Slot::Line | Slot::Prose => format!("“{}”", self.value::<Text>()?),
            Slot::Cell => self.value::<Pos>()?.to_string(),
            Slot::Round => self.value::<Vec<Pos>>()?.iter().map(Pos::to_string).collect::<Vec<_>>().join(" "),
            Slot::Area => {
                let words = |area: Area| match area.corners() {
                    [first, last] if first == last => first.to_string(),
                    [first, last] => format!("{first} to {last}"),
                };
                Vec::from_iter(self.value::<Place>()?.areas().map(words)).join(" and ")
            }
            Slot::List(_) if children.is_empty() => "nothing".to_owned(),
            Slot::List(Slot::Condition) if self.address.0.last() == Some(&Step::Field("given")) => {
                joined(" and ")
            }
            Slot::List(Slot::Condition) => joined(" or "),
            Slot::List(Slot::Consequence) => joined("; "),
            Slot::List(_) => joined(", "),
            slot if !slot.fields().is_empty() && !children.is_empty() => {
                let share = |child: &Self| match child.address.0.last()? {
                    Step::Field(name) => Some(slot.field(name)?.words.replace("{}", &child.words())),
                    Step::Index(_) => None,
                };
                children.iter().filter_map(share).collect()
            }
            Slot::Condition if self.form()?.name == "Not" => children.first()?.denial()?,
            Slot::Condition if self.form()?.name == "All" => {
                format!(
                    "({})",
                    Vec::from_iter(children.first()?.children().iter().map(Self::words)).join(" and ")
                )
            }
            _ => self.filled(*self.form()?)?,
        })
    }

    fn filled(&self, form: Form) -> Option<String> {
        let mut slots = self.children().into_iter().map(|slot| slot.words());
        let piece = |(words, slot): (&str, Option<&str>)| {
            Some(format!("{words}{}", if slot.is_some() { slots.next()? } else { String::new() }))
        };
        form.pieces().map(piece).collect()
    }

    /// The words which say that a condition does not hold.
    fn denial(&self) -> Option<String> {
        let form = self.form()?;
        match (form.denied(), self.children().first()?) {
            (Some(denied), _) => self.filled(denied),
            (None, several) if several.slot.element().is_some() => {
                let each: Option<Vec<String>> = several.children().iter().map(Self::denial).collect();
                Some(format!("({})", each?.join(if form.name == "All" { " or " } else { " and " })))
            }
            (None, twice_denied) => Some(twice_denied.words()),
        }
    }
}

impl Draft {
    pub fn root(&self) -> Node<'_> {
        Node { entries: Some(self.map.layout.fields.clone()), ..Node::lone(&self.source.text, Slot::Map) }
    }

    pub fn node(&self, address: &Address) -> Option<Node<'_>> {
        self.root().find(address)
    }

    /// Those of one of the map's lists.
    pub fn elements(&self, list: &str) -> Vec<Node<'_>> {
        self.root().field(list).map(|list| list.children()).unwrap_or_default()
    }
}
