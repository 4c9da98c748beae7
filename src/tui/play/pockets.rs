//! Choosing which tool to leave, when there is no pocket for another.

use super::Play;
use super::status::labelled;
use crate::content::{Kind, ToolDef};
use crate::game::{Action, PlayerView};
use crate::story::{capitalised, count, describe_tool};
use crate::tui::widgets::{Entry, Menu, dialog};
use crate::tui::{Context, Transition};

/// Asks which tool is to go for `wanted`, drops it, and plays `then`.
pub(super) fn make_room(
    view: &PlayerView,
    wanted: Kind<ToolDef>,
    then: Action,
    context: &Context,
) -> Transition {
    let (content, wanted) = (&*view.content, &view.content.tools[wanted]);
    let loose = view.thief.tools.iter().enumerate().filter(|&(slot, _)| view.thief.can_drop(content, slot));
    let entries = loose.map(|(slot, held)| {
        let tool = &content.tools[held.kind];
        Entry::new(Some(slot), labelled(&tool.look, &format!("leave the {}", tool.id), context.theme))
            .note(count(held.charges, "use"))
            .about(describe_tool(tool).prose())
    });
    // It has no hotkeys, and a stray Enter loses nothing.
    let menu = Menu::new([Entry::new(None, "Keep what you have")].into_iter().chain(entries));
    let text = format!("{}: {}", capitalised(wanted.id.as_str()), describe_tool(wanted).prose());
    dialog::choose("Your pockets are full", text, menu, move |play: &mut Play, slot, context| {
        if let Some(slot) = slot {
            play.act(Action::Drop(slot), context);
            play.attempt(then, context);
        }
        Transition::Stay
    })
}

/// "pebble 3, grapnel 2, empty, empty", if pockets are counted.
pub(super) fn pocket_list(view: &PlayerView) -> Option<String> {
    let held = view.thief.tools.iter().filter(|slot| slot.charges > 0).map(|slot| {
        let tool = &view.content.tools[slot.kind];
        if tool.breath { tool.id.to_string() } else { format!("{} ×{}", tool.id, slot.charges) }
    });
    let empty = std::iter::repeat_n("empty".to_owned(), view.thief.free_pockets()?);
    Some(Vec::from_iter(held.chain(empty)).join(", "))
}
