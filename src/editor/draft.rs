//! A map's text beside what it was read as, and the changes to its fields that every edit is made of.

use std::sync::Arc;

use super::splice::{self, Splice, Splicer, whole};
use super::{Refusal, room};
use crate::content::files::{Entry, FILE_LIMIT, Outline};
use crate::content::map::{MapFile, quoted};
use crate::content::{Content, Diagnostics, Id, Severity, Source, Text};

pub(super) type Outcome = Result<(), Refusal>;

#[derive(Clone)]
pub(super) struct Draft {
    pub source: Source,
    pub map: Arc<MapFile>,
    pub content: Arc<Content>,
    /// What could not be read.
    pub mistakes: Arc<[String]>,
    pub diagnostics: Arc<Diagnostics>,
    /// In a file of rooms, the one that is open.
    pub room: Option<Id>,
}

impl Draft {
    pub fn read(source: Source, content: Arc<Content>, room: Option<&Id>) -> Result<Self, Diagnostics> {
        let (room, alone) = room.map(|id| room::isolated(&source, id)).transpose()?.unzip();
        let (map, diagnostics) = alone.as_ref().unwrap_or(&source).review_map(&content, |_| Vec::new());
        let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error);
        let mistakes = errors.map(|error| error.message.clone()).collect();
        let Some(mut map) = map else { return Err(diagnostics) };
        if let Some(id) = &room {
            map.blueprint.name = Text::new(id.as_str());
        }
        Ok(Self { map: Arc::new(map), source, content, mistakes, diagnostics: Arc::new(diagnostics), room })
    }

    pub fn replace(&mut self, text: &str) -> Outcome {
        if text.len() as u64 > FILE_LIMIT {
            return Err(Refusal::TooMany(FILE_LIMIT as usize >> 20, "MiB"));
        }
        let source = Source::new(&self.source.name, text);
        *self =
            Self::read(source, self.content.clone(), self.room.as_ref()).map_err(|_| Refusal::Unreadable)?;
        Ok(())
    }

    /// Every span taken before this is stale after it.
    pub fn splice(&mut self, splices: Vec<Splice>) -> Outcome {
        if splices.is_empty() { Ok(()) } else { self.replace(&splice::apply(&self.source.text, splices)) }
    }

    pub fn splicer(&self) -> Splicer<'_> {
        Splicer(&self.source.text)
    }

    pub fn outline(&self) -> Outline<'_> {
        Outline(&self.source.text)
    }

    pub fn field(&self, name: &str) -> Option<Entry> {
        self.map.layout.field(name, self.outline())
    }

    /// Whether this sort of file has such a field.
    pub fn may_have(&self, name: &str) -> bool {
        self.room.is_none() || room::FIELDS.contains(&name)
    }

    pub fn set_map_field(&mut self, name: &str, value: Option<String>) -> Outcome {
        if !self.may_have(name) {
            return Err(Refusal::Mistake(format!("a room has no `{name}`")));
        }
        self.splice(self.splicer().set_field(&self.map.layout.fields, name, value))
    }

    /// Adds to one of the map's lists, or to its legend or places, and adds the field too if need be.
    pub fn extend(&mut self, name: &str, parts: &[String]) -> Outcome {
        let brackets = if ["legend", "places"].contains(&name) { ['{', '}'] } else { ['[', ']'] };
        match self.field(name) {
            _ if parts.is_empty() => Ok(()),
            None if name == "legend" => self.set_map_field(name, Some(format!("{{ {} }}", parts.join(", ")))),
            None => {
                let neighbour = self.map.layout.fields.last().map_or(0, |field| field.key.start);
                self.set_map_field(name, Some(self.splicer().block(neighbour, brackets, parts)))
            }
            Some(field) if !self.source.text[field.value.range()].starts_with(brackets[0]) => {
                Err(Refusal::Unreadable)
            }
            Some(field) => self.splice(match self.outline().children(field.value).last() {
                Some(last) => self.splicer().append(whole(last), parts),
                None => vec![self.splicer().fill(field.key.start, field.value, parts)],
            }),
        }
    }

    pub fn rename(&mut self, name: &Text) -> Outcome {
        self.set_map_field("name", Some(quoted(name.as_str())))
    }
}
