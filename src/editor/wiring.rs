//! The parts of the map that a trigger, a goal or any other value touches.

use super::draft::Draft;
use super::grammar::Slot;
use super::naming::Named;
use super::node::{Node, Step};
use crate::content::Id;
use crate::content::script::Place;
use crate::grid::{Area, Pos};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Touch {
    pub area: Area,
    /// The place's or the monster's. A bare cell has none.
    pub name: Option<Id>,
    /// Whether a trigger acts on it, and does not merely wait on it.
    pub is_effect: bool,
}

impl Draft {
    pub fn touches(&self, within: &Node) -> Vec<Touch> {
        let (blueprint, mut touches) = (&self.map.blueprint, Vec::new());
        for node in within.descendants() {
            let is_effect = node.address.0.contains(&Step::Field("then"));
            let mut touch = |place: Place, name: Option<Id>| {
                for area in place.areas() {
                    let touch = Touch { area, name: name.clone(), is_effect };
                    if !touches.contains(&touch) {
                        touches.push(touch);
                    }
                }
            };
            match node.slot {
                Slot::Cell if let Some(at) = node.value() => touch(Place::cell(at), None),
                Slot::Round => {
                    let stops = node.value::<Vec<Pos>>().into_iter().flatten();
                    stops.for_each(|at| touch(Place::cell(at), None));
                }
                Slot::Area if let Some(place) = node.value() => touch(place, None),
                Slot::Name(_) | Slot::PlaceName => {
                    let name: Option<Id> = node.value();
                    let place = name.as_ref().and_then(|name| blueprint.script.places.get(name));
                    if let Some(place) = place.filter(|_| Named::Place.fills(node.slot)) {
                        touch(place.clone(), name.clone());
                    }
                    if name.is_some() && Named::Monster.fills(node.slot) {
                        let monsters = blueprint.monsters.iter().filter(|monster| monster.name == name);
                        monsters.for_each(|monster| touch(Place::cell(monster.at), name.clone()));
                    }
                }
                _ => {}
            }
        }
        touches
    }

    /// The triggers that touch something in this area, and nothing outside it.
    pub fn triggers_within(&self, area: Area) -> Vec<Node<'_>> {
        let mut triggers = self.elements("triggers");
        triggers.retain(|trigger| {
            let touches = self.touches(trigger);
            !touches.is_empty()
                && touches.iter().flat_map(|touch| touch.area.corners()).all(|at| area.contains(at))
        });
        triggers
    }

    /// The entries of the places that lie wholly in this area.
    pub fn places_within(&self, area: Area) -> Vec<(Node<'_>, Id, Place)> {
        self.places().into_iter().filter(|(.., place)| place.corners().all(|at| area.contains(at))).collect()
    }

    pub fn places(&self) -> Vec<(Node<'_>, Id, Place)> {
        let read = |node: &Node| Some((node.field("name")?.value()?, node.field("cells")?.value()?));
        let places = self.elements("places").into_iter();
        places.filter_map(|node| read(&node).map(|(name, place)| (node, name, place))).collect()
    }
}
