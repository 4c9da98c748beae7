//! Taking the terminal, drawing on it, and giving it back.

use std::io;
use std::mem::ManuallyDrop;

use crossterm::cursor::{SetCursorStyle, Show};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{ResetColor, force_color_output};
use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{execute, queue};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::output::{Codes, Output};
use super::platform;
use crate::tui::App;

/// The terminal, for as long as the screens have it. Dropping this gives it back.
pub struct Display {
    /// Never dropped, since that prints to a terminal that may be gone, and panics if it is.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Output>>>,
    has_mouse: bool,
    pub codes: Codes,
}

impl Display {
    pub fn open(codes: Codes) -> io::Result<Self> {
        // The theme has allowed for NO_COLOR, and a setting may overrule it.
        force_color_output(true);
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(Output::new(codes)))?);
        let display = Self { terminal, has_mouse: false, codes };
        // After a stop with no warning, crossterm believes in a raw mode that the shell has since undone.
        disable_raw_mode()?;
        enable_raw_mode()?;
        // A block cursor would cover the thief that it rests on.
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            Clear(ClearType::All),
            SetCursorStyle::SteadyUnderScore
        )?;
        platform::mark_pastes(true)?;
        Ok(display)
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        let output = self.terminal.backend_mut();
        match (self.has_mouse, app.context.settings.mouse) {
            (false, true) => queue!(output, EnableMouseCapture)?,
            (true, false) => queue!(output, DisableMouseCapture)?,
            _ => {}
        }
        self.has_mouse = app.context.settings.mouse;
        queue!(output, BeginSynchronizedUpdate)?;
        self.terminal.draw(|frame| app.draw(frame))?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // The panic hook has done it already, so that its message shows.
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// Gives back as much of the terminal as is still there.
pub fn restore() {
    if platform::is_in_background() {
        return;
    }
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = platform::mark_pastes(false);
    let _ = execute!(
        io::stdout(),
        EndSynchronizedUpdate,
        ResetColor,
        SetCursorStyle::DefaultUserShape,
        LeaveAlternateScreen,
        Show
    );
    let _ = disable_raw_mode();
}
