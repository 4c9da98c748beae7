//! Places on the map, and the triggers that join them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::Editor;
use super::canvas::highlight;
use super::tools::Grip;
use crate::content::Id;
use crate::content::script::Place;
use crate::editor::{Slot, Touch};
use crate::grid::{Area, Pos, line};
use crate::tui::map::MapPainter;
use crate::tui::{Role, Tint};

/// More would hide the map that they are drawn on.
const MOST_LABELS: usize = 40;
const MOST_WIRES: usize = 24;
const MOST_NUMBERS: usize = 4;

fn is_on_rim(area: Area, at: Pos) -> bool {
    area.contains(at) && !area.grown(-1).contains(at)
}

/// A large place shows by its corners alone, so that the light in it can still be seen.
fn is_marked(area: Area, at: Pos) -> bool {
    let [first, last] = area.corners();
    let from_end = |at: i32, first: i32, last: i32| (at - first).min(last - at);
    area.contains(at) && from_end(at.x, first.x, last.x) + from_end(at.y, first.y, last.y) <= 1
}

fn rim(map: MapPainter, area: Area) -> impl Iterator<Item = Pos> {
    map.viewport.cells().filter(move |&at| is_on_rim(area, at))
}

fn role(touch: &Touch) -> Role {
    if touch.is_effect { Role::Good } else { Role::Accent }
}

impl Editor {
    pub(super) fn trace_triggers(&mut self) {
        let triggers = self.document.elements("triggers");
        self.wiring = triggers.iter().map(|trigger| self.document.touches(trigger)).collect();
    }

    /// The numbers of the triggers that wait on a name, and of those that act on it.
    fn trigger_numbers(&self, name: &Id) -> [Option<String>; 2] {
        [false, true].map(|is_effect| {
            let is_it = |touch: &Touch| touch.is_effect == is_effect && touch.name.as_ref() == Some(name);
            let own = (1..).zip(&self.wiring).filter(|(_, touches)| touches.iter().any(is_it));
            let numbers: Vec<String> = own.map(|(number, _)| format!("{number}")).collect();
            let more = if numbers.len() > MOST_NUMBERS { "…" } else { "" };
            (!numbers.is_empty()).then(|| numbers[..numbers.len().min(MOST_NUMBERS)].join(",") + more)
        })
    }

    fn places_at(&self, at: Pos) -> impl Iterator<Item = (&Id, &Place)> {
        self.document.blueprint().script.places.iter().filter(move |(_, place)| place.contains(at))
    }

    /// The places and hints on a cell, for the line that describes it.
    pub(super) fn places_in_words(&self, at: Pos) -> String {
        let place = |(name, _): (&Id, _)| {
            let [waiting, acting] = self.trigger_numbers(name);
            let parts =
                [waiting.map(|it| format!("sets off {it}")), acting.map(|it| format!("changed by {it}"))];
            let parts: Vec<String> = parts.into_iter().flatten().collect();
            format!(" · ‘{name}’")
                + &if parts.is_empty() { String::new() } else { format!(" {}", parts.join(", ")) }
        };
        let hint = self.document.blueprint().hints.iter().find(|hint| hint.at == at);
        self.places_at(at)
            .take(4)
            .map(place)
            .chain(hint.map(|hint| format!(" · hint: {}", hint.text)))
            .collect()
    }

    /// What each of the triggers in question touches: those of the panel's row, or of the places at the cursor.
    fn wires(&self) -> Vec<&[Touch]> {
        let mission = &self.mission;
        let names: Vec<&Id> = match &mission.touches[..] {
            _ if !mission.is_open && self.grip != Grip::Free => Vec::new(),
            _ if !mission.is_open => {
                let places = self
                    .places_at(self.cursor)
                    .filter(|(_, place)| place.areas().any(|area| is_marked(area, self.cursor)));
                places.map(|(name, _)| name).collect()
            }
            touches if touches.iter().any(|touch| touch.is_effect) => return vec![touches],
            touches => touches.iter().filter_map(|touch| touch.name.as_ref()).collect(),
        };
        let is_named = |touch: &Touch| touch.name.as_ref().is_some_and(|name| names.contains(&name));
        let joined =
            self.wiring.iter().filter(|touches| !mission.shows_one_trigger() && touches.iter().any(is_named));
        joined.map(Vec::as_slice).take(MOST_WIRES).collect()
    }

    pub(super) fn paint_places(&self, buffer: &mut Buffer, map: MapPainter) {
        let (blueprint, theme) = (self.document.blueprint(), map.theme);
        let places = &blueprint.script.places;
        for at in map
            .viewport
            .cells()
            .filter(|&at| places.values().flat_map(Place::areas).any(|area| is_marked(area, at)))
        {
            map.wash(buffer, at, Tint::Accent);
        }
        for hint in &blueprint.hints {
            map.flag(buffer, hint.at, '?', theme.mark(Role::Speech));
        }
        let wires = self.wires();
        for touches in &wires {
            let ends = |is_effect| {
                let own = touches.iter().filter(move |it| it.is_effect == is_effect);
                // A mistaken cell may lie any distance off the map.
                own.map(|it| self.on_map(it.area.centre()))
            };
            let is_an_end = |at| touches.iter().any(|touch| touch.area.centre() == at);
            let pairs = ends(false).flat_map(|from| ends(true).map(move |to| (from, to)));
            for at in pairs.take(MOST_WIRES).flat_map(|(from, to)| line(from, to)) {
                if map.viewport.to_screen(at).is_some() && map.is_bare(at) && !is_an_end(at) {
                    map.stamp(buffer, at, 0, '•', theme.mark(Role::Accent));
                }
            }
        }
        for touch in self.mission.touches.iter().take(MOST_LABELS).filter(|_| self.mission.picked().is_none())
        {
            for at in rim(map, touch.area) {
                if is_marked(touch.area, at) {
                    highlight(buffer, map, at, theme.chip(role(touch)));
                } else {
                    map.wash(buffer, at, if touch.is_effect { Tint::Good } else { Tint::Accent });
                }
            }
        }

        let lit = self.mission.touches.iter().chain(wires.into_iter().flatten());
        let lit = lit.filter_map(|touch| Some((touch.name.as_ref()?, touch.area, role(touch))));
        let others =
            places.iter().flat_map(|(name, place)| place.areas().map(move |area| (name, area, Role::Faint)));
        let others = others.filter(|_| self.mission.names_every_place());
        let (mut named, mut written) = (Vec::new(), Vec::new());
        for (name, area, role) in lit.chain(others) {
            if written.len() < MOST_LABELS && !named.contains(&(name, area)) {
                named.extend(
                    self.label(buffer, map, (name, area, role), &mut written).then_some((name, area)),
                );
            }
        }
        self.paint_picked(buffer, map);
    }

    /// Writes a name beside its cells, where it hides least, and tells whether there was room.
    fn label(
        &self,
        buffer: &mut Buffer,
        map: MapPainter,
        label: (&Id, Area, Role),
        written: &mut Vec<Rect>,
    ) -> bool {
        let ((name, area, role), viewport) = (label, map.viewport);
        let [first, last] = area.corners();
        let Some(corner) = viewport.to_screen(first).or(viewport.to_screen(last)) else { return false };
        let far = viewport.to_screen(last).unwrap_or(corner);
        let [waiting, acting] = self.trigger_numbers(name);
        let [waiting, acting] = [waiting.map(|it| format!(" →{it}")), acting.map(|it| format!("{it}→ "))];
        let text = format!("{}{name}{}", acting.unwrap_or_default(), waiting.unwrap_or_default());
        let style = map
            .theme
            .style(Role::Panel)
            .patch(map.theme.style(role))
            .not_bold()
            .not_reversed()
            .not_underlined();
        let text = Span::styled(text, style);
        let (width, right) = (text.width().min(200) as i32, i32::from(far.x + viewport.symbols()));
        let (left, top, bottom) = (i32::from(corner.x), i32::from(corner.y), i32::from(far.y));
        let spots = [
            (left, top - 1),
            (left, bottom + 1),
            (right + 1, top),
            (left - width - 1, top),
            (right - width, top - 1),
            (right - width, bottom + 1),
        ];
        let spots = spots.into_iter().filter_map(|(x, y)| {
            let spot = Rect::new(x.try_into().ok()?, y.try_into().ok()?, width as u16, 1);
            let apart = Rect { x: spot.x.saturating_sub(1), width: spot.width + 2, ..spot };
            let is_free = written.iter().all(|other| !other.intersects(apart));
            (is_free && viewport.area.intersection(spot) == spot).then_some(spot)
        });
        let blueprint = self.document.blueprint();
        let worth = |at: Pos| {
            let is_small_place =
                self.places_at(at).flat_map(|(_, place)| place.areas()).any(|area| area.size.area() <= 4);
            match () {
                () if !blueprint.terrain.size().contains(at) => 0,
                () if is_small_place || map.is_occupied(at) || blueprint.start == Some(at) => 100,
                () if map.is_bare(at) => 1,
                () if map.view.content.terrain[blueprint.terrain[at]].is_wall() => 1,
                () => 10,
            }
        };
        let hidden =
            |spot: &Rect| spot.positions().filter_map(|at| viewport.to_map(at)).map(worth).sum::<i32>();
        spots
            .min_by_key(hidden)
            .inspect(|&spot| written.push(spot))
            .map(|spot| text.render(spot, buffer))
            .is_some()
    }

    /// The area or the round that is being given as an answer.
    fn paint_picked(&self, buffer: &mut Buffer, map: MapPainter) {
        let style = map.theme.chip(Role::Accent);
        match self.mission.picked() {
            Some((Slot::Area, &[corner])) => {
                rim(map, Area::spanning(corner, self.cursor)).for_each(|at| highlight(buffer, map, at, style))
            }
            Some((_, stops)) => {
                let way = stops.last().into_iter().flat_map(|&last| line(self.on_map(last), self.cursor));
                way.for_each(|at| map.wash(buffer, at, Tint::Accent));
                for (number, &stop) in (1..).zip(stops) {
                    map.stamp(buffer, stop, 0, char::from_digit(number, 36).unwrap_or('+'), style);
                }
            }
            None => {}
        }
    }
}
