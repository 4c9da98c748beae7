//! Parts that any screen can use.

mod camera;
pub mod dialog;
mod hints;
mod menu;
mod pager;
mod prompt;
mod strip;
mod text;
mod typed;

pub use camera::{Camera, Scale, Viewport};
pub use hints::{button_bar, hint_bar};
pub use menu::{Entry, Menu, letters};
pub use pager::Pager;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, BorderType, Clear, Padding};
pub use strip::{Rank, Strip};
pub use text::wrap;
pub use typed::Typed;

use super::{Role, Theme};
pub use crate::story::{capitalised, count};

/// A rectangle of this size, or as much of it as fits, in the middle of `area`.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Covers `area` with a titled box, and gives the room inside: 4 columns and 2 rows less.
pub fn panel(frame: &mut Frame, area: Rect, title: &str, theme: Theme) -> Rect {
    let mut block = Block::bordered()
        .border_type(BorderType::Rounded)
        .style(theme.style(Role::Panel))
        .border_style(theme.style(Role::Border))
        .title_style(theme.style(Role::Heading))
        .padding(Padding::horizontal(1));
    if !title.is_empty() {
        block = block.title(format!(" {title} "));
    }
    let inside = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    inside
}
