use std::path::Path;
use std::sync::Arc;

use super::draft::Draft;
use super::history::History;
use super::{Address, Change, Clip, Node, Offer, Placement, Row, Slot, Tab, Touch, room};
use crate::content::files::Span;
use crate::content::map::{MOST_SIDE, MapFile};
use crate::content::{Blueprint, Content, Diagnostics, Id, Repose, Source, Text, Thing};
use crate::grid::{Area, Dir, Pos};

pub struct Document {
    draft: Draft,
    history: History,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Sets a thing down on each of these cells that has room for it. Whatever cannot stand in new terrain
    /// goes with the old.
    Place(Vec<Pos>, Thing),
    /// Removes the topmost thing on a cell, or with none, paints it as bare ground.
    Erase(Pos),
    /// Changes the monster on a cell.
    Monster(Pos, MonsterChange),
    /// Leaves bare ground.
    Clear(Area),
    /// A map grows at the right and the bottom to hold what is pasted or moved.
    Paste(Clip, Placement),
    Move(Area, Placement),
    /// The map becomes this area, which may reach past any of its sides.
    Resize(Area),
    Rename(Text),
    /// Changes one value of the mission.
    Value(Address, Change),
    /// Adds a copy of the open room under this name, and opens it.
    CopyRoom(Id),
    /// Takes a whole other text, such as recovered edits.
    Replace(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MonsterChange {
    Move(Pos),
    Face(Dir),
    Patrol(Vec<Pos>),
    State(Repose),
    Name(Option<Id>),
}

/// A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The {thing} cannot be in the {terrain}.")]
    Unfit { thing: String, terrain: String },
    #[error("The {0} is already there.")]
    Occupied(String),
    #[error("There is no monster here.")]
    NoMonster,
    #[error("That is off the map.")]
    OffMap,
    #[error("A map holds at most {0} {1}.")]
    TooMany(usize, &'static str),
    #[error("A map is from 1 to {MOST_SIDE} cells on each side.")]
    BadSize,
    #[error("That would cut the whole map away.")]
    NothingLeft,
    #[error("What was pasted holds no drawing.")]
    NoDrawing,
    #[error("What was pasted is no drawing: {glyph:?}, in its row {row}, stands for nothing in this map.")]
    NoSuchGlyph { glyph: char, row: i32 },
    #[error("That is no longer in the map.")]
    Gone,
    #[error("That cannot be left out.")]
    Needed,
    #[error("That cannot be: {0}.")]
    Mistake(String),
    #[error("That would not read as a map. Mend the file's mistakes in a text editor first.")]
    Unreadable,
}

impl Document {
    /// Fails only where the rows cannot be found. Other mistakes are there to be mended.
    pub fn new(source: Source, content: Arc<Content>) -> Result<Self, Diagnostics> {
        let draft = match room::is_a_file_of_rooms(Path::new(&*source.name)) {
            true => Draft::read(source, room::with_marks(&content), Some(&Id::default()))?,
            false => Draft::read(source, content, None)?,
        };
        Ok(Self { draft, history: History::default() })
    }

    /// In a file of rooms, the one that is open.
    pub fn room(&self) -> Option<&Id> {
        self.draft.room.as_ref()
    }

    /// Each with where it is written.
    pub fn rooms(&self) -> Vec<(Id, Span)> {
        room::rooms(self.source())
    }

    /// Opens another room of the file, and tells whether there is one of that name that can be read.
    pub fn turn_to(&mut self, id: &Id) -> bool {
        let draft = Draft::read(self.source().clone(), self.content().clone(), Some(id));
        draft.ok().filter(|draft| draft.room.as_ref() == Some(id)).map(|draft| self.draft = draft).is_some()
    }

    /// What could not be read.
    pub fn mistakes(&self) -> &Diagnostics {
        &self.draft.diagnostics
    }

    pub fn tabs(&self) -> &'static [Tab] {
        if self.room().is_some() { &[Tab::Places, Tab::Triggers, Tab::Monsters] } else { &Tab::ALL }
    }

    pub fn source(&self) -> &Source {
        &self.draft.source
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.draft.content
    }

    /// Messages, and a map that has no name, go by the name of its file.
    pub fn move_to(&mut self, path: &Path) {
        let source = Source::new(&path.to_string_lossy(), &self.draft.source.text);
        if let Ok(draft) = Draft::read(source, self.draft.content.clone(), self.room()) {
            self.draft = draft;
        }
    }

    /// Reads the same text by other definitions.
    pub fn redefine(&mut self, content: Arc<Content>) -> Result<(), Diagnostics> {
        let content = if self.room().is_some() { room::with_marks(&content) } else { content };
        self.draft = Draft::read(self.draft.source.clone(), content, self.room())?;
        Ok(())
    }

    pub fn map(&self) -> &MapFile {
        &self.draft.map
    }

    pub fn blueprint(&self) -> &Blueprint {
        &self.draft.map.blueprint
    }

    /// How many things stand on the map, or lie off it by mistake, with its hints, places and consequences.
    pub fn count_things(&self) -> usize {
        let Blueprint { hints, script, .. } = self.blueprint();
        self.draft.standing().count() + hints.len() + script.places.len() + script.consequences().count()
    }

    /// What stands on a cell, topmost first.
    pub fn things_at(&self, at: Pos) -> Vec<Thing> {
        self.draft.standing().filter(|standing| standing.at == at).map(|standing| standing.thing).collect()
    }

    pub fn whole(&self) -> Area {
        self.draft.whole()
    }

    pub fn copy(&self, area: Area) -> Clip {
        self.draft.copy(area)
    }

    pub fn node(&self, address: &Address) -> Option<Node<'_>> {
        self.draft.node(address)
    }

    /// Those of one of the map's lists.
    pub fn elements(&self, list: &str) -> Vec<Node<'_>> {
        self.draft.elements(list)
    }

    pub fn touches(&self, node: &Node) -> Vec<Touch> {
        self.draft.touches(node)
    }

    pub fn tab(&self, tab: Tab) -> Vec<Row> {
        self.draft.tab(tab)
    }

    pub fn page(&self, address: &Address) -> Option<Vec<Row>> {
        self.draft.page(address)
    }

    /// All that is valid in a slot, if that can be listed.
    pub fn offers(&self, slot: Slot) -> Option<Vec<Offer>> {
        self.draft.offers(slot)
    }

    /// Tells whether anything changed. Edits are undone together until [`Self::end_stroke`].
    pub fn apply(&mut self, edit: Edit) -> Result<bool, Refusal> {
        let mut draft = self.draft.clone();
        match edit {
            Edit::Place(cells, thing) => draft.place(&cells, thing),
            Edit::Erase(at) => draft.erase(at),
            Edit::Monster(at, change) => draft.change_monster(at, &change),
            Edit::Clear(area) => draft.clear(area),
            Edit::Paste(clip, to) => draft.paste(&clip, to),
            Edit::Move(from, to) => draft.shift(from, to),
            Edit::Resize(area) => draft.resize(area),
            Edit::Rename(name) => draft.rename(&name),
            Edit::Value(address, change) => draft.change(&address, &change),
            Edit::CopyRoom(id) => draft.copy_room(&id),
            Edit::Replace(text) => draft.replace(&text),
        }?;
        let changed = draft.source.text != self.draft.source.text;
        if changed {
            self.history.record(&self.draft.source.text, &draft.source.text);
            self.draft = draft;
        }
        Ok(changed)
    }

    pub fn end_stroke(&mut self) {
        self.history.close_step();
    }

    /// Tells whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        self.history.undo(&self.draft.source.text).is_some_and(|text| self.draft.replace(&text).is_ok())
    }

    pub fn redo(&mut self) -> bool {
        self.history.redo(&self.draft.source.text).is_some_and(|text| self.draft.replace(&text).is_ok())
    }
}
