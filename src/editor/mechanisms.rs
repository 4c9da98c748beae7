//! How places, triggers and monsters' names fare when a part of the map is copied, pasted, cleared or cut off.

use std::collections::BTreeSet;

use super::Refusal;
use super::draft::{Draft, Outcome};
use super::grammar::Slot;
use super::naming::{Named, Renaming, claim, named_monsters, renamed};
use super::node::Node;
use super::relocate::Relocation;
use super::splice::{self, Splice};
use crate::content::map::{quoted, value_text};
use crate::content::script::{Known, MOST_TRIGGERS, Name, Place, builtin};
use crate::content::{Id, RoomDef};
use crate::grid::{Area, Pos};

/// The places and triggers of a clip.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mechanisms {
    pub places: Vec<(Id, Place)>,
    /// As they were written.
    pub triggers: Vec<String>,
    /// A room's counters are its own. Those of a copy stay shared with the map.
    counters: Vec<Id>,
}

impl Mechanisms {
    pub(super) fn of_room(room: &RoomDef) -> Self {
        let mut own = Known::default();
        own.learn(room.triggers.iter().cloned());
        // The generator sets these in other rooms. Here they begin at the way in, to be moved.
        let way_in = Place::cell(room.entrances().next().map(|(at, _)| at).unwrap_or_default());
        let weak_points = room.weak_points.keys().map(|name| (name.clone(), way_in.clone()));
        Self {
            places: room.places.clone().into_iter().chain(weak_points).collect(),
            triggers: room.triggers.iter().map(value_text).collect(),
            counters: own.counters.into_iter().filter(|name| name.as_str() != builtin::ALERT).collect(),
        }
    }

    /// The names that these triggers and these monsters give to monsters.
    pub(super) fn monster_names(&self, monsters: &[&str]) -> Vec<Id> {
        let monsters = monsters.iter().map(|text| Node::lone(text, Slot::Monster));
        let triggers = self.triggers.iter().map(|text| Node::lone(text, Slot::Trigger));
        let named = monsters.chain(triggers).flat_map(|node| named_monsters(&node));
        named.map(|(name, _)| name).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

pub(super) fn with_names(text: &str, slot: Slot, renamings: &[Renaming]) -> String {
    splice::apply(text, renamed(&Node::lone(text, slot), renamings))
}

impl Draft {
    pub fn copy_mechanisms(&self, inward: Relocation) -> Mechanisms {
        let (places, triggers) = (self.places_within(inward.from), self.triggers_within(inward.from));
        Mechanisms {
            places: places
                .into_iter()
                .map(|(_, name, place)| (name, place.moved(|at| inward.cell(at))))
                .collect(),
            triggers: triggers.iter().map(|trigger| inward.rewrite(trigger.written())).collect(),
            counters: Vec::new(),
        }
    }

    /// New names for those of a clip that the map already has.
    pub fn renamings(&self, mechanisms: &Mechanisms, monsters: &[Id]) -> Vec<Renaming> {
        let places: Vec<Id> = mechanisms.places.iter().map(|(name, _)| name.clone()).collect();
        let mut renamings = Vec::new();
        for (named, names) in
            [(Named::Place, &places[..]), (Named::Monster, monsters), (Named::Counter, &mechanisms.counters)]
        {
            let mut taken = self.taken(named);
            let clashing: Vec<&Id> = names.iter().filter(|&name| !taken.insert(name.clone())).collect();
            let renaming = |old: &Id| Renaming { named, old: old.clone(), new: claim(old, &mut taken) };
            renamings.extend(clashing.into_iter().map(renaming));
        }
        renamings
    }

    pub fn paste_mechanisms(
        &mut self,
        pasted: &Mechanisms,
        to: Relocation,
        renamings: &[Renaming],
    ) -> Outcome {
        let own = &self.map.blueprint.script;
        for (count, list) in [
            (own.places.len() + pasted.places.len(), "places"),
            (own.triggers.len() + pasted.triggers.len(), "triggers"),
        ] {
            if count > MOST_TRIGGERS {
                return Err(Refusal::TooMany(MOST_TRIGGERS, list));
            }
        }
        let place = |(name, place): &(Id, Place)| {
            let name = with_names(&quoted(name.as_str()), Slot::Name(Name::Place), renamings);
            format!("{name}: {}", value_text(&place.moved(|at| to.cell(at))))
        };
        self.extend("places", &pasted.places.iter().map(place).collect::<Vec<_>>())?;
        let trigger = |text: &String| with_names(&to.rewrite(text), Slot::Trigger, renamings);
        self.extend("triggers", &pasted.triggers.iter().map(trigger).collect::<Vec<_>>())
    }

    /// Removes what a copy of the area would take.
    pub fn clear_mechanisms(&mut self, area: Area) -> Outcome {
        let places = self.places_within(area).into_iter().map(|(node, ..)| node);
        let removed = places.chain(self.triggers_within(area));
        let splices = removed.flat_map(|node| self.splicer().remove(node.span)).collect();
        self.splice(splices)
    }

    /// Leaves no mention of a cell outside the area. A place keeps its part inside, and a round its stops there.
    pub fn crop_mechanisms(&mut self, area: Area) -> Outcome {
        let (splicer, mut splices) = (self.splicer(), Vec::new());
        for (node, _, place) in self.places() {
            match node.field("cells").zip(Place::of(place.areas().filter_map(|part| part.within(area)))) {
                Some((_, inside)) if inside == place => {}
                Some((cells, inside)) => splices.push(Splice::replace(cells.span, value_text(&inside))),
                None => splices.extend(splicer.remove(node.span)),
            }
        }
        let is_outside = |node: &Node| {
            matches!(node.slot, Slot::Cell) && node.value().is_some_and(|at| !area.contains(at))
        };
        let lists = self.elements("triggers").into_iter().filter_map(|trigger| trigger.field("then"));
        for consequence in lists.flat_map(|list| list.children()) {
            let parts = consequence.descendants();
            if parts.iter().any(is_outside) {
                splices.extend(splicer.remove(consequence.span));
                continue;
            }
            for round in parts.iter().filter(|part| matches!(part.slot, Slot::Round)) {
                let stops: Vec<Pos> = round.value().unwrap_or_default();
                let inside: Vec<Pos> = stops.iter().copied().filter(|&at| area.contains(at)).collect();
                if inside != stops {
                    splices.push(Splice::replace(round.span, value_text(&inside)));
                }
            }
        }
        if let Some(rumour) = self.root().field("rumour").filter(is_outside) {
            splices.extend(self.removal(&rumour.address)?);
        }
        self.splice(splices)
    }

    /// The names that only monsters posted in this area have.
    pub fn names_within(&self, area: Area) -> Vec<Id> {
        let (inside, outside): (Vec<_>, Vec<_>) = named_monsters(&self.root())
            .into_iter()
            .partition(|(_, post)| post.is_some_and(|post| area.contains(post)));
        let inside = inside.into_iter().map(|(name, _)| name);
        inside.filter(|name| outside.iter().all(|(other, _)| other != name)).collect()
    }
}
