//! Edits to one value of a mission: a text, a goal, a place, a trigger or any part of one.

use super::Refusal;
use super::draft::{Draft, Outcome};
use super::grammar::Slot;
use super::naming::{Named, Renaming, named_monsters, renamed};
use super::node::{Address, Node, Step};
use super::splice::{Splice, whole};
use crate::content::script::Name;
use crate::content::{Id, parse_ron};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Writes this RON there. Whatever mentions a place or a monster follows a change of its name.
    Set(String),
    /// Adds this RON to the end of a list.
    Add(String),
    /// Takes out an element of a list, or a field.
    Remove,
    /// Trades places with another element of its list.
    Swap(usize),
}

impl Draft {
    /// Refused if the map would then have more mistakes, by the judgement of its reader.
    pub fn change(&mut self, address: &Address, change: &Change) -> Outcome {
        let before = self.mistakes.clone();
        match change {
            Change::Set(value) => self.set(address, value),
            Change::Add(element) => self.add(address, element),
            Change::Remove => self.splice(self.removal(address)?),
            Change::Swap(other) => self.swap(address, *other),
        }?;
        match self.mistakes.iter().find(|mistake| !before.contains(mistake)) {
            Some(new) if self.mistakes.len() > before.len() => Err(Refusal::Mistake(new.clone())),
            _ => Ok(()),
        }
    }

    fn existing(&self, address: &Address) -> Result<Node<'_>, Refusal> {
        self.node(address).ok_or(Refusal::Gone)
    }

    fn set(&mut self, address: &Address, value: &str) -> Outcome {
        if let Some(node) = self.node(address) {
            let splices = match self.renaming(&node, value) {
                Some(renaming) => renamed(&self.root(), &[renaming]),
                None if node.written() == value => Vec::new(),
                None => vec![Splice::replace(node.span, self.splicer().indented(node.span.start, value))],
            };
            return self.splice(splices);
        }
        let Some((holder, Step::Field(name))) = address.split() else { return Err(Refusal::Gone) };
        let (holder, splicer) = (self.existing(&holder)?, self.splicer());
        let entries = holder.entries();
        let value = splicer.indented(entries.last().ok_or(Refusal::Unreadable)?.key.start, value);
        let entry = |name: &str| entries.iter().find(|entry| &splicer.0[entry.key.range()] == name);
        // Within a trigger or a monster, a new field goes where it reads best.
        let later = holder.slot.fields().iter().skip_while(|field| field.name != name);
        let next = later.filter_map(|field| entry(field.name)).next();
        let splices = match next.filter(|_| entry(name).is_none() && !matches!(holder.slot, Slot::Map)) {
            Some(next) => vec![splicer.prepend(whole(next), &[format!("{name}: {value}")])],
            None => splicer.set_field(&entries, name, Some(value)),
        };
        self.splice(splices)
    }

    /// If this gives a new name to the only place or monster that has the old one.
    fn renaming(&self, node: &Node, value: &str) -> Option<Renaming> {
        let (old, new): (Id, Id) = (node.value()?, parse_ron("", value).ok()?);
        let bearers = || named_monsters(&self.root()).into_iter().filter(|(name, _)| *name == old).count();
        let named = match node.slot {
            Slot::PlaceName => Named::Place,
            Slot::Name(Name::NewMonster) if bearers() == 1 => Named::Monster,
            _ => return None,
        };
        Some(Renaming { named, old, new })
    }

    fn add(&mut self, list: &Address, element: &str) -> Outcome {
        let beside = self.node(list).map_or(0, |list| list.span.start);
        let elements = [self.splicer().indented(beside, element)];
        match (&list.0[..], self.node(list)) {
            // Names and goals are short, and go on one line.
            (&[Step::Field(name)], _)
                if Slot::Map.field(name).and_then(|it| it.slot.element()).is_some_and(Slot::is_compound) =>
            {
                self.extend(name, &elements)
            }
            (_, None) => self.set(list, &format!("[{element}]")),
            (_, Some(node)) if !node.written().starts_with('[') => Err(Refusal::Unreadable),
            (_, Some(node)) => {
                let splices = match node.entries().last() {
                    Some(last) => self.splicer().append(last.value, &elements),
                    None => vec![self.splicer().fill(node.span.start, node.span, &elements)],
                };
                self.splice(splices)
            }
        }
    }

    pub fn removal(&self, address: &Address) -> Result<Vec<Splice>, Refusal> {
        let (node, (holder, step)) = (self.existing(address)?, address.split().ok_or(Refusal::Gone)?);
        let holder = self.existing(&holder)?;
        match step {
            Step::Field(name) if holder.slot.field(name).is_some_and(|field| field.left_out.is_some()) => {
                Ok(self.splicer().set_field(&holder.entries(), name, None))
            }
            Step::Index(_) if holder.slot.element().is_some() => {
                let rest = holder.written().replacen(node.written(), "", 1);
                let is_bare = rest.chars().all(|letter| letter.is_whitespace() || "[]{},".contains(letter));
                // An empty list goes too, unless leaving it out would mean something else.
                let emptied = (is_bare && self.usual(&holder.address).is_none())
                    .then(|| self.removal(&holder.address).ok());
                Ok(emptied.flatten().unwrap_or_else(|| self.splicer().remove(node.span)))
            }
            _ => Err(Refusal::Needed),
        }
    }

    fn swap(&mut self, address: &Address, other: usize) -> Outcome {
        let list = self.existing(&address.split().ok_or(Refusal::Gone)?.0)?;
        let (one, other) = (self.existing(address)?, self.existing(&list.address.index(other))?);
        if list.slot.element().is_none() || one.span == other.span {
            return Ok(());
        }
        let splices =
            vec![Splice::replace(one.span, other.written()), Splice::replace(other.span, one.written())];
        self.splice(splices)
    }

    /// What a belt or the kit holds if it is left out, where that is anything.
    pub fn usual(&self, list: &Address) -> Option<Vec<Id>> {
        let content = &*self.content;
        let usual = match list.split()? {
            (_, Step::Field("kit")) => {
                let own = self.map.blueprint.thief.and_then(|thief| content.thieves[thief].kit.as_ref());
                own.unwrap_or(&content.rules.kit).to_vec()
            }
            (monster, Step::Field("holds")) => {
                let kind: Id = self.node(&monster.field("kind"))?.value()?;
                content.monsters[content.monsters.find(&kind)?].holds.to_vec()
            }
            _ => return None,
        };
        Some(usual).filter(|usual| !usual.is_empty())
    }
}
