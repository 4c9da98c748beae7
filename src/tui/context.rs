use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use super::terminal::Message;
use super::widgets::dialog;
use super::{Depth, Keymap, Settings, Theme, Transition, random_seed, settings};
use crate::content::{Content, Data, Diagnostics, Seed};

/// What every screen shares.
pub struct Context {
    pub data: Data,
    pub content: Arc<Content>,
    pub saves: PathBuf,
    pub settings: Settings,
    pub theme: Theme,
    pub keymap: Keymap,
    /// Where a game is to have a new seed, it has this one, if any. That lets a run of the screens be repeated.
    pub fixed_seed: Option<Seed>,
    /// Whether the title screen lies at the bottom of the stack.
    pub(super) has_title: bool,
    /// The puzzle that was last shared. It is printed on leaving the program, where it is easier to copy.
    pub(super) shared_code: Option<String>,
    terminal: Depth,
    /// The terminal has no UTF-8, whatever the settings say.
    is_ascii_only: bool,
    is_console: bool,
    /// Why the settings file cannot be used. From then on it is never written.
    pub(super) settings_trouble: Option<Diagnostics>,
    pub(super) sender: Sender<Message>,
    pub(super) receiver: Receiver<Message>,
}

impl Context {
    /// Fails on a mistake in the data. A mistake in the settings only leaves the defaults in force.
    pub fn new(data: Data, saves: PathBuf, terminal: Depth) -> Result<Self, Diagnostics> {
        let (sender, receiver) = mpsc::channel();
        let (settings, settings_trouble) = match settings::load(&saves) {
            Ok(settings) => (settings, None),
            Err(trouble) => (Settings::default(), Some(trouble)),
        };
        let (content, theme, keymap) =
            (data.content()?, settings.theme(terminal, false), settings.keys.keymap());
        Ok(Self {
            fixed_seed: None,
            has_title: false,
            shared_code: None,
            data,
            content,
            saves,
            settings,
            theme,
            keymap,
            terminal,
            is_ascii_only: false,
            is_console: false,
            settings_trouble,
            sender,
            receiver,
        })
    }

    /// Keeps to the signs that the terminal has.
    pub(super) fn limit_signs(&mut self, is_ascii_only: bool, is_console: bool) {
        (self.is_ascii_only, self.is_console) = (is_ascii_only, is_console);
        self.theme = self.chosen_theme();
    }

    fn chosen_theme(&self) -> Theme {
        let theme = self.settings.theme(self.terminal, self.is_ascii_only);
        if self.is_console { theme.on_console() } else { theme }
    }

    pub fn new_seed(&self) -> Seed {
        self.fixed_seed.unwrap_or_else(random_seed)
    }

    pub fn waker(&self) -> Waker {
        Waker(self.sender.clone())
    }

    /// Makes a change and stores it. If it cannot be stored it lasts until the process ends, and the
    /// transition says so, once.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) -> Transition {
        let was_sound = self.settings_trouble.is_none();
        if was_sound {
            // The file may have been edited since it was read, well or badly.
            match settings::load(&self.saves) {
                Ok(on_disk) => self.settings = on_disk,
                Err(trouble) => self.settings_trouble = Some(trouble),
            }
        }
        change(&mut self.settings);
        (self.theme, self.keymap) = (self.chosen_theme(), self.settings.keys.keymap());
        if self.settings_trouble.is_none() {
            self.settings_trouble = settings::store(&self.saves, &self.settings).err();
        }
        if was_sound { self.report_settings() } else { Transition::Stay }
    }

    /// What the player must hear before anything else.
    pub(super) fn report_on_starting(&self) -> [Transition; 2] {
        [
            self.report_settings(),
            self.data.notice().map_or(Transition::Stay, |it| dialog::message("Mods", it)),
        ]
    }

    fn report_settings(&self) -> Transition {
        self.settings_trouble.as_ref().map_or(Transition::Stay, |trouble| {
            let advice = "The file is left as it is. Until it is mended and the game is started again, \
                          changes to the settings are not kept.";
            dialog::message("Settings", format!("{trouble}\n\n{advice}"))
        })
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
