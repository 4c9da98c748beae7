use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::tui::{Command, Context, Role};

/// One row of "key does" pairs, most useful first. Those that do not fit are left out, but never the last.
pub fn hint_bar(frame: &mut Frame, area: Rect, context: &Context, hints: &[(Command, &str)]) {
    let pair = |&(command, does): &(Command, &str)| {
        let key = Span::styled(context.keymap.label(command), context.theme.style(Role::Key));
        Line::from(vec![key, Span::styled(format!(" {does}  "), context.theme.style(Role::Faint))])
    };
    let Some((last, others)) = hints.split_last() else { return };
    let last = pair(last);
    let mut room = (usize::from(area.width) + 2).saturating_sub(last.width());
    let fitting = others.iter().map(pair).map_while(|hint| {
        room = room.checked_sub(hint.width())?;
        Some(hint)
    });
    frame.render_widget(Line::from_iter(fitting.chain([last]).flatten()), area);
}
