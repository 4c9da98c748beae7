//! Where the parts of a RON value stand in its file. `ron` has no spans, but it lends out slices of its
//! input, whose addresses give them.

use std::fmt;
use std::ops::Range;

use ron::error::SpannedResult;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// A run of bytes in a file's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn to(self, other: Self) -> Self {
        Self { start: self.start, end: other.end }
    }

    fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        Self { start, end: start + part.len() }
    }
}

/// A field of a struct, or a pair of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub key: Span,
    pub value: Span,
}

/// Takes one value of a text apart, one level deep.
#[derive(Clone, Copy)]
pub struct Outline<'a>(pub &'a str);

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

#[derive(Clone, Copy)]
enum Shape {
    List,
    Map,
    Struct(&'static str),
    Any,
}

#[derive(Clone, Copy)]
struct Parts<'a> {
    text: &'a str,
    shape: Shape,
}

impl Outline<'_> {
    /// The elements of `[...]`.
    pub fn list(self, value: Span) -> SpannedResult<Vec<Span>> {
        Ok(self.parts(value, Shape::List)?.into_iter().map(|entry| entry.value).collect())
    }

    /// The pairs of `{...}`, repeated keys included.
    pub fn map(self, value: Span) -> SpannedResult<Vec<Entry>> {
        self.parts(value, Shape::Map)
    }

    /// The fields of `(...)` or `name(...)`.
    pub fn fields(self, value: Span, name: &'static str) -> SpannedResult<Vec<Entry>> {
        self.parts(value, Shape::Struct(name))
    }

    /// The parts of any value. Those of a list or tuple have empty keys.
    pub fn children(self, value: Span) -> Vec<Entry> {
        let shape = if self.0[value.range()].starts_with('{') { Shape::Map } else { Shape::Any };
        self.parts(value, shape).unwrap_or_default()
    }

    pub fn field(self, value: Span, name: &str) -> Option<Entry> {
        self.children(value).into_iter().find(|entry| &self.0[entry.key.range()] == name)
    }

    /// What an optional value holds, whether it is written bare or in `Some(...)`. `None` gives nothing.
    pub fn given(self, value: Span) -> Option<Span> {
        match options().from_str::<Option<&RawValue>>(&self.0[value.range()]) {
            Ok(inner) => inner.map(|raw| Parts { text: self.0, shape: Shape::Any }.span(raw)),
            Err(_) => Some(value),
        }
    }

    /// Where a field's value stands, or failing that, the whole struct.
    pub fn site(self, value: Span, name: &str) -> Span {
        self.field(value, name).map_or(value, |entry| entry.value)
    }

    /// The first string within a value that is `wanted`, passing over the fields named in `skip`.
    pub fn find_string(self, value: Span, skip: &[&str], wanted: &impl Fn(&str) -> bool) -> Option<Span> {
        if let Ok(string) = options().from_str::<String>(&self.0[value.range()]) {
            return wanted(&string).then_some(value);
        }
        let parts = self.children(value).into_iter();
        parts
            .filter(|entry| !skip.contains(&&self.0[entry.key.range()]))
            .find_map(|entry| self.find_string(entry.value, skip, wanted))
    }

    fn parts(self, value: Span, shape: Shape) -> SpannedResult<Vec<Entry>> {
        options().from_str_seed(&self.0[value.range()], Parts { text: self.0, shape })
    }
}

impl Parts<'_> {
    fn span(self, raw: &RawValue) -> Span {
        let text = raw.get_ron().trim();
        // `RawValue::trim` parses the value again, which only a comment beside it calls for.
        let commented = text.starts_with('/') || text.ends_with('/') || text.contains("//");
        Span::of(if commented { raw.trim().get_ron() } else { text }, self.text)
    }
}

impl<'a> DeserializeSeed<'a> for Parts<'a> {
    type Value = Vec<Entry>;

    fn deserialize<D: Deserializer<'a>>(self, input: D) -> Result<Self::Value, D::Error> {
        match self.shape {
            Shape::List => input.deserialize_seq(self),
            Shape::Map => input.deserialize_map(self),
            Shape::Struct(name) => input.deserialize_struct(name, &[], self),
            Shape::Any => input.deserialize_any(self),
        }
    }
}

impl<'a> Visitor<'a> for Parts<'a> {
    type Value = Vec<Entry>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value in brackets")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut elements: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(raw) = elements.next_element()? {
            let value = self.span(raw);
            entries.push(Entry { key: Span { end: value.start, ..value }, value });
        }
        Ok(entries)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut pairs: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        loop {
            let key = match self.shape {
                Shape::Map => pairs.next_key()?.map(|raw| self.span(raw)),
                _ => pairs.next_key::<&str>()?.map(|name| Span::of(name, self.text)),
            };
            let Some(key) = key else { return Ok(entries) };
            entries.push(Entry { key, value: self.span(pairs.next_value()?) });
        }
    }

    fn visit_some<D: Deserializer<'a>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_any(self)
    }
}
