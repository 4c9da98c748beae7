use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use super::terminal::Message;
use super::{Depth, Keymap, Settings, Theme};

/// What every screen shares.
pub struct Context {
    /// The folder laid over the built-in data, if any.
    pub data: Option<PathBuf>,
    pub saves: PathBuf,
    pub settings: Settings,
    pub theme: Theme,
    pub keymap: Keymap,
    pub(super) sender: Sender<Message>,
    pub(super) receiver: Receiver<Message>,
}

impl Context {
    pub fn new(data: Option<PathBuf>, saves: PathBuf, terminal: Depth) -> Self {
        let (sender, receiver) = mpsc::channel();
        let settings = Settings::default();
        let theme = settings.theme(terminal);
        Self { data, saves, settings, theme, keymap: Keymap::default(), sender, receiver }
    }

    pub fn waker(&self) -> Waker {
        Waker(self.sender.clone())
    }
}

/// Lets another thread, such as a file watcher, send the top screen an [`Input::Wake`](super::Input::Wake).
#[derive(Clone)]
pub struct Waker(Sender<Message>);

impl Waker {
    pub fn wake(&self) {
        // This fails only once the screens are gone.
        let _ = self.0.send(Message::Wake);
    }
}
