//! What the title screen leads to.

use crate::tui::widgets::Entry;
use crate::tui::{Context, SettingsScreen, Transition};

pub(super) type Open = fn(&mut Context) -> Transition;

fn entry(hotkey: char, label: &'static str, about: &str, open: Open) -> Entry<Open> {
    Entry::new(open, label).hotkey(hotkey).about(about)
}

/// Asked again whenever the title screen comes back into view. The order and hotkeys are: c continue,
/// n new run, t tutorial, d daily run, m maps, v lab, e editor, s scores, o settings, q quit.
pub(super) fn entries(_context: &Context) -> Vec<Entry<Open>> {
    vec![
        entry('o', "Settings", "Themes, keys and the rules of sight.", |context| {
            Transition::push(SettingsScreen::new(context))
        }),
        entry('q', "Quit", "The keep will still be there tomorrow night.", |_| Transition::Quit),
    ]
}
