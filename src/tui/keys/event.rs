//! What the user did, whatever the terminal.

use ratatui::layout::Position;
use terminput::{KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind, ScrollDirection};

use super::{Key, KeyCode};
use crate::tui::{Mouse, MouseAction};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    Alt(Key),
    /// Either Alt with this key, or Esc and then this key: a terminal sends the same for both.
    Escaped(Key),
    Mouse(Mouse),
    Paste(String),
}

impl Event {
    /// `None` for what the game has no use for.
    pub fn of(event: terminput::Event) -> Option<Self> {
        match event {
            terminput::Event::Key(key) if key.kind != KeyEventKind::Release => pressed(key),
            terminput::Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                Some(Self::Mouse(Mouse { action: action(mouse.kind)?, at }))
            }
            terminput::Event::Paste(text) => Some(Self::Paste(text)),
            _ => None,
        }
    }
}

fn pressed(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Event> {
    let [ctrl, alt, shift] =
        [KeyModifiers::CTRL, KeyModifiers::ALT, KeyModifiers::SHIFT].map(|held| modifiers.contains(held));
    let key = match code {
        // AltGr arrives as Ctrl+Alt.
        KeyCode::Char(_) if ctrl && alt => return Some(Event::Key(Key::plain(code))),
        KeyCode::Char(letter) if ctrl => match Key::control(letter) {
            Key { code: KeyCode::Char('h'), .. } => Key::plain(KeyCode::Backspace),
            Key { code: KeyCode::Char('j'), .. } => Key::plain(KeyCode::Enter),
            key => key,
        },
        KeyCode::Char(_) => Key::plain(code),
        KeyCode::KeypadBegin => Key::plain(KeyCode::Char('5')),
        _ => Some(Key { code, ctrl, shift }).filter(|key| key.has_name())?,
    };
    Some(if alt { Event::Alt(key) } else { Event::Key(key) })
}

fn action(kind: MouseEventKind) -> Option<MouseAction> {
    Some(match kind {
        MouseEventKind::Moved => MouseAction::Hover,
        MouseEventKind::Down(MouseButton::Left) => MouseAction::Click,
        MouseEventKind::Drag(MouseButton::Left) => MouseAction::Drag,
        MouseEventKind::Up(_) => MouseAction::Release,
        MouseEventKind::Down(MouseButton::Right) => MouseAction::RightClick,
        MouseEventKind::Drag(MouseButton::Right) => MouseAction::RightDrag,
        MouseEventKind::Scroll(ScrollDirection::Up) => MouseAction::ScrollUp,
        MouseEventKind::Scroll(ScrollDirection::Down) => MouseAction::ScrollDown,
        _ => return None,
    })
}
