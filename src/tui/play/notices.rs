//! What the map says in words: what the clock will do and where, and what each mechanism is for.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};

use super::status::pressing_tick;
use crate::content::TerrainDef;
use crate::game::PlayerView;
use crate::grid::{Dir, Pos};
use crate::story::{capitalised, mechanism_text, purpose};
use crate::tui::map::{MapPainter, signs};
use crate::tui::{Role, Theme};

/// From this many steps, the row under the map says what a mechanism does.
const AT_HAND: i32 = 2;

pub(super) fn paint_clock(buffer: &mut Buffer, map: MapPainter) {
    if let Some((tick, place)) = pressing_tick(map.view).and_then(|tick| Some((tick, tick.place?))) {
        let turns = tick.turns.filter(|&turns| turns < 100).map(|turns| turns.to_string());
        map.mark_place(buffer, place.centre(), signs::CLOCK, &turns.unwrap_or_default());
    }
}

pub(super) fn paint_captions(buffer: &mut Buffer, map: MapPainter, wires: &[Vec<Pos>]) {
    let (view, theme) = (map.view, map.theme);
    for mechanism in view.mechanisms() {
        let name = view.bare_ground(mechanism.at).map_or("", |device| device.id.as_str());
        let (style, does) = (theme.style(Role::Mechanism), purpose(view, &mechanism));
        let words = Line::from_iter([
            Span::styled(name.to_owned(), style.bold()),
            Span::styled(format!(" {does}"), style),
        ]);
        // With no room beside it, they go beside the first half of its wire.
        let wire =
            wires.iter().find(|wire| wire[0] == mechanism.at).map(|wire| &wire[..wire.len().div_ceil(2)]);
        let beside = Dir::CARDINAL.map(|dir| mechanism.at.step(dir)).into_iter();
        let is_wall = |&at: &Pos| view.memory.ground(&view.content, at).is_some_and(TerrainDef::is_wall);
        let unwired = Vec::from_iter([mechanism.at].into_iter().chain(beside.filter(is_wall)));
        if !map.caption(buffer, wire.unwrap_or(&unwired), &words) {
            let mut engrave = |text: &str| {
                wire.into_iter().flatten().any(|&pos| map.engrave(buffer, pos, text, Role::Mechanism))
            };
            _ = engrave(&words.to_string()) || engrave(name);
        }
    }
    if let Some((tick, place)) = pressing_tick(view).and_then(|tick| Some((tick, tick.place?))) {
        let words = Span::styled(tick.text.to_string(), theme.style(signs::CLOCK.1));
        map.caption(buffer, &[place.centre()], &words.into());
    }
}

/// What the nearest mechanism does, if one is at hand.
pub(super) fn at_hand(view: &PlayerView, theme: Theme) -> Option<Span<'static>> {
    let steps = |at| view.thief.pos.steps_to(at);
    let near = view.mechanisms().into_iter().filter(|it| view.in_view(it.at) && steps(it.at) <= AT_HAND);
    let nearest = near.min_by_key(|it| steps(it.at))?;
    Some(Span::styled(capitalised(&mechanism_text(view, &nearest)) + ".", theme.style(Role::Mechanism)))
}
