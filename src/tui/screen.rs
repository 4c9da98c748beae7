use std::any::Any;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Position, Size};
use ratatui::text::Line;

use super::{Command, Context, Key, Scope};

/// One layer of the stack. Only the top one gets input.
pub trait Screen: Any {
    /// Which commands its keys give.
    fn scope(&self) -> Scope;

    /// Several inputs may come between two frames, and some before the first.
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition;

    /// Takes pasted text, if it has a use for any, and tells whether it has. A paste never acts as keys.
    fn paste(&mut self, _text: &str) -> bool {
        false
    }

    /// Draws on the whole frame, which is at least [`Screen::min_size`], and rests the cursor on whatever
    /// has the user's attention.
    fn draw(&mut self, frame: &mut Frame, context: &Context);

    fn min_size(&self) -> Size {
        Size::new(60, 18)
    }

    /// Whether the screen below is drawn first, and shows around this one.
    fn is_overlay(&self) -> bool {
        false
    }

    /// How long until it wants an [`Input::Tick`]. With `None` the process sleeps until the next input.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    /// What its help says after the list of keys.
    fn guide(&self, _context: &Context) -> Vec<Line<'static>> {
        Vec::new()
    }

    /// The last chance to save: every screen on the stack gets it when the process is about to end, by
    /// request, signal or a closed terminal. What it returns is printed once the terminal is restored.
    fn before_exit(&mut self, _context: &mut Context) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Command(Command),
    /// A key that gives no command in the screen's scope.
    Key(Key),
    Mouse(Mouse),
    Tick,
    /// Something may have changed: a [`Waker`](super::Waker) was woken, or the screen above has closed.
    Wake,
}

impl Input {
    /// Whether it is any key or a click.
    pub fn is_press(self) -> bool {
        matches!(
            self,
            Self::Command(_) | Self::Key(_) | Self::Mouse(Mouse { action: MouseAction::Click, .. })
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub action: MouseAction,
    pub at: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Hover,
    Click,
    Drag,
    Release,
    RightClick,
    RightDrag,
    ScrollUp,
    ScrollDown,
}

type Reply = Box<dyn FnOnce(&mut dyn Screen, &mut Context) -> Transition>;

/// What the stack does next.
#[must_use]
pub enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    /// Popping the last screen ends the process.
    Pop,
    /// Pops, and hands an answer to the screen below. See [`Transition::reply`].
    Reply(Reply),
    Switch(Box<dyn Screen>),
    Quit,
}

impl Transition {
    pub fn push(screen: impl Screen) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn switch(screen: impl Screen) -> Self {
        Self::Switch(Box::new(screen))
    }

    /// Pops, then runs `then` on the screen below, which must be the `Asker` that pushed this one.
    pub fn reply<Asker: Screen>(then: impl FnOnce(&mut Asker, &mut Context) -> Self + 'static) -> Self {
        Self::Reply(Box::new(|below, context| {
            let below: &mut dyn Any = below;
            then(below.downcast_mut().expect("a reply goes to the screen that asked"), context)
        }))
    }
}
