use ratatui::Frame;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::tui::{Command, Context, Role};

/// One row of "key does" pairs, most useful first. Those that do not fit are left out, but never the last.
pub fn hint_bar(frame: &mut Frame, area: Rect, context: &Context, hints: &[(Command, &str)]) {
    button_bar(frame, area, context, hints);
}

/// The same, for a screen on which they can be clicked. It gives the place of each.
pub fn button_bar(
    frame: &mut Frame,
    area: Rect,
    context: &Context,
    hints: &[(Command, &str)],
) -> Vec<(Rect, Command)> {
    let pair = |&(command, does): &(Command, &str)| {
        let key = Span::styled(context.keymap.label(command), context.theme.style(Role::Key));
        (Line::from(vec![key, Span::styled(format!(" {does}  "), context.theme.style(Role::Faint))]), command)
    };
    let Some((last, others)) = hints.split_last() else { return Vec::new() };
    let last = pair(last);
    let mut room = (usize::from(area.width) + 2).saturating_sub(last.0.width());
    let fitting = others.iter().map(pair).map_while(|hint| {
        room = room.checked_sub(hint.0.width())?;
        Some(hint)
    });
    let (lines, commands): (Vec<_>, Vec<_>) = fitting.chain([last]).unzip();
    let places = Layout::horizontal(lines.iter().map(|line| line.width() as u16))
        .split(Rect { width: area.width + 2, ..area });
    frame.render_widget(Line::from_iter(lines.into_iter().flatten()), area);
    places.iter().copied().zip(commands).collect()
}
