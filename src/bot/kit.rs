//! Finding a tool by what it does, so that bots use a modder's tools too.

use crate::content::{Aim, Effect};
use crate::game::{Action, PlayerView, ToolSlot};
use crate::grid::Pos;

pub fn slot_with(view: &PlayerView, wanted: impl Fn(&Effect) -> bool) -> Option<usize> {
    let does = |slot: &ToolSlot| {
        slot.charges > 0
            && (view.thief.winded == 0 || !view.content.tools[slot.kind].breath)
            && view.content.tools[slot.kind].effects.iter().any(&wanted)
    };
    view.thief.tools.iter().position(does)
}

/// A tool with such an effect, used on the first of the targets that it can be.
pub fn try_tool(
    view: &PlayerView,
    wanted: impl Fn(&Effect) -> bool,
    targets: impl IntoIterator<Item = Pos>,
) -> Option<Action> {
    let slot = slot_with(view, wanted)?;
    let here = view.content.tools[view.thief.tools[slot].kind].aim == Aim::Here;
    let mut uses =
        targets.into_iter().map(|at| Action::Use { slot, target: if here { view.thief.pos } else { at } });
    uses.find(|&action| view.resolve(action).is_ok())
}
