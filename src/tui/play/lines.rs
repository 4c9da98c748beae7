//! The pieces of text that the footer, the menus and the guide share.

use ratatui::text::{Line, Span};

use crate::story::{LogLine, Tone};
use crate::tui::{Command, Context, Role, Theme};

/// What a click under the map does.
#[derive(Clone, Copy)]
pub(super) enum Button {
    Key(Command),
    /// Shows the plan after this many turns.
    Turn(usize),
}

/// The text, with each `{command}` replaced by that command's key.
pub(super) fn with_keys(text: &str, context: &Context) -> Line<'static> {
    let key_for = |name: &str| match Command::named(name) {
        Some(command) => Some(context.keymap.label(command)),
        None if name == "move" => Some(context.keymap.compass()),
        None => None,
    };
    let mut line = Line::default();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('{') {
        line.push_span(before.to_owned());
        match after.split_once('}').and_then(|(name, after)| Some((key_for(name)?, after))) {
            Some((key, after)) => {
                line.push_span(Span::styled(key, context.theme.style(Role::Key)));
                rest = after;
            }
            None => {
                line.push_span("{");
                rest = after;
            }
        }
    }
    line.push_span(rest.to_owned());
    line
}

pub(super) fn log_span(line: &LogLine, theme: Theme, is_vivid: bool) -> Span<'static> {
    let role = match line.tone {
        _ if !is_vivid => Role::Faint,
        Tone::Plain => Role::Text,
        Tone::Speech => Role::Speech,
        Tone::Loot => Role::Gold,
        Tone::Good => Role::Good,
        Tone::Warning => Role::Warning,
        Tone::Danger => Role::Danger,
    };
    let times = if line.times > 1 { format!(" (×{})", line.times) } else { String::new() };
    Span::styled(format!("{}{times}", line.text), theme.style(role))
}
