//! What is under the cursor: a word of the manual, a name or a cell.

use super::manual::Manual;
use super::names::{Referent, describe};
use super::syntax::{Kind, Spot, slot};
use super::workspace::File;
use crate::content::files::Span;
use crate::content::{DataFile, Id, Thing, parse_ron};
use crate::editor::{Document, Slot};
use crate::grid::Pos;

/// Where a name is defined.
pub enum Definition {
    Here(Span),
    Elsewhere(DataFile, Span),
}

/// What a map or a room has on one cell, topmost first.
#[derive(Default)]
struct Contents {
    things: Vec<Id>,
    places: Vec<Id>,
}

impl File {
    /// In Markdown.
    pub fn hover(&self, offset: usize) -> Option<String> {
        let spot = Spot::under(&self.text, offset);
        if let Some(at) = self.cell(&spot, offset) {
            return Some(self.describe_cell(&spot, at));
        }
        match spot.token.kind {
            Kind::Word => Manual::at(&spot, self.role.folder()).on(spot.token.text),
            Kind::Text => {
                let id = spot.token.id()?;
                let referent = if spot.keys() == ["id"] { Referent::Model } else { self.referent(&spot)? };
                Some(format!(
                    "**{}**\n\n{}",
                    escaped(id.as_str()),
                    escaped(&describe(&self.content, &id, referent)?)
                ))
            }
            Kind::Comment | Kind::Other => None,
        }
    }

    pub fn definition(&self, offset: usize) -> Option<Definition> {
        let spot = Spot::under(&self.text, offset);
        let (id, referent) = match self.cell(&spot, offset) {
            Some(at) => (self.contents(&spot, at)?.things.first()?.clone(), Referent::Thing),
            None => (spot.token.id()?, self.referent(&spot)?),
        };
        if let Some(own) =
            self.declarations(&spot, referent).into_iter().find(|it| it.id().as_ref() == Some(&id))
        {
            return Some(Definition::Here(own.span));
        }
        // One that is like its own id means the definition beneath it.
        let is_this = |file: &DataFile, span: Span| {
            file.on_disk.as_ref() == Some(&self.path)
                && Spot::under(&self.text, span.start).frames.get(1).map(|it| it.start)
                    == spot.frames.get(1).map(|it| it.start)
        };
        let mut found = self.definitions(referent).into_iter();
        let (_, file, span) = found.rfind(|(name, file, span)| *name == id && !is_this(file, *span))?;
        Some(Definition::Elsewhere(file, span))
    }

    /// The cell whose glyph is at this offset, or whose coordinates are.
    fn cell(&self, spot: &Spot, offset: usize) -> Option<Pos> {
        let (frame, token) = (spot.frames.last()?, spot.token);
        if spot.keys() == ["rows"] && token.kind == Kind::Text {
            let glyphs =
                token.span.start + token.text.find('"')? + 1..token.span.start + token.text.rfind('"')?;
            let x = glyphs.contains(&offset).then(|| self.text[glyphs.start..offset].chars().count())?;
            return Some(Pos::new(x.try_into().ok()?, frame.index.try_into().ok()?));
        }
        let is_a_cell = matches!(slot(&spot.frames), Some(Slot::Cell | Slot::Round | Slot::Area))
            || matches!(spot.keys().last(), Some(&("at" | "start")));
        let pair = self.text[frame.start..].split_inclusive(')').next().filter(|_| is_a_cell)?;
        parse_ron("", pair).ok()
    }

    fn describe_cell(&self, spot: &Spot, at: Pos) -> String {
        let Contents { things, places } = self.contents(spot, at).unwrap_or_default();
        let names: Vec<_> = things.iter().map(Id::as_str).collect();
        let mut text = format!("**{at}** {}", escaped(&names.join(" on ")));
        if !places.is_empty() {
            let places: Vec<_> =
                places.iter().map(|place| format!("\"{}\"", escaped(place.as_str()))).collect();
            text += &format!(", in {}", places.join(" and "));
        }
        let top = things.first().and_then(|it| describe(&self.content, it, Referent::Thing));
        text.extend(top.map(|about| format!("\n\n{}", escaped(&about))));
        text
    }

    /// `None` if the map or the room cannot be read.
    fn contents(&self, spot: &Spot, at: Pos) -> Option<Contents> {
        let mut map = Document::new(self.source(&self.text), self.content.clone()).ok()?;
        if map.room().is_some() {
            let (room, _) =
                map.rooms().into_iter().find(|(_, room)| room.range().contains(&spot.token.span.start))?;
            map.turn_to(&room).then_some(())?;
        }
        let ground = Thing::Terrain(*map.blueprint().terrain.get(at)?);
        let things =
            map.things_at(at).into_iter().chain([ground]).map(|thing| Id::new(thing.name(map.content())));
        let places = map.blueprint().script.places.iter().filter(|(_, place)| place.contains(at));
        Some(Contents { things: things.collect(), places: places.map(|(id, _)| id.clone()).collect() })
    }
}

/// A modder's words stay words.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        safe.extend("\\`*_[]<>&".contains(letter).then_some('\\'));
        safe.push(letter);
    }
    safe
}
