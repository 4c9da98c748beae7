//! What the title screen leads to.

use crate::tui::widgets::Entry;
use crate::tui::{Context, Transition};

pub(super) type Open = fn(&mut Context) -> Transition;

/// Asked again whenever the title screen comes back into view.
pub(super) fn entries(_context: &Context) -> Vec<Entry<Open>> {
    let entry = |hotkey, label: &'static str, about: &str, open: Open| {
        Entry::new(open, label).hotkey(hotkey).about(about)
    };
    vec![entry('q', "Quit", "The keep will still be there tomorrow night.", |_| Transition::Quit)]
}
