//! The real terminal, and the loop that sleeps until something happens.
//!
//! Keys, signals and wakers all feed one channel.

mod abilities;
pub mod console;
mod decoder;
mod display;
mod output;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};
use std::{panic, thread};

pub use decoder::Decoder;
use display::Display;
use output::Codes;

use super::{App, Context, Event, Input, Key, Screen};
use crate::content::printable;

/// Waiting input is handled before the next frame, but a flood of it holds the frame up no longer than this.
const LONGEST_BATCH: Duration = Duration::from_millis(50);
/// How often a job in the background looks whether it has the terminal again. No signal need tell it.
const BACKGROUND_BEAT: Duration = Duration::from_millis(100);

#[cfg_attr(windows, expect(dead_code, reason = "only Unix has these signals"))]
pub(super) enum Message {
    Event(Event),
    Wake,
    Resized,
    Suspend,
    /// The process was stopped, and whoever had the terminal meanwhile may have changed it.
    Continued,
    End,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this needs a terminal, but its input or output is not one; see --help for commands that do not")]
    NoTerminal,
    #[error("this needs a terminal that can move its cursor, but TERM is {0}; if yours can, try TERM=xterm")]
    Dumb(String),
    #[error("cannot use the terminal: {0}")]
    Io(#[from] io::Error),
}

/// Comes before anything is saved for a screen that is yet to be shown.
pub fn require_terminal() -> Result<(), Error> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Error::NoTerminal);
    }
    abilities::dumb_name().map_or_else(|| Ok(platform::prepare()?), |name| Err(Error::Dumb(name)))
}

/// Shows a screen, and whatever it leads to, until the user or a signal ends it.
pub fn run(first: impl Screen, mut context: Context) -> Result<(), Error> {
    require_terminal()?;
    platform::forward_signals(context.sender.clone())?;
    restore_on_panic();
    context.limit_signs(abilities::is_ascii_only(), abilities::is_linux_console());

    let (mut app, mut display) = (App::new(first, context), None);
    let outcome = serve(&mut app, &mut display);
    app.quit();
    drop(display);
    for line in app.farewells().iter().flat_map(|farewell| farewell.lines()) {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
    Ok(outcome?)
}

/// `display` is `None` while the shell has the terminal.
fn serve(app: &mut App, display: &mut Option<Display>) -> io::Result<()> {
    let sender = app.context.sender.clone();
    thread::spawn(move || {
        let _ = platform::forward_input(|event| _ = sender.send(Message::Event(event)));
        sender.send(Message::End)
    });
    let mut tick_due = None;
    while app.is_running() {
        let codes = Codes::of(app.context.theme);
        display.take_if(|display| display.codes != codes);
        if display.is_none() && !platform::is_in_background() {
            *display = Some(Display::open(codes)?);
        }
        let wait = match display {
            Some(display) => display.draw(app).map(|()| app.next_tick())?,
            None => Some(BACKGROUND_BEAT),
        };
        tick_due = wait.map(|wait| {
            let due = Instant::now() + wait;
            tick_due.map_or(due, |earlier: Instant| earlier.min(due))
        });
        let mut next = match tick_due {
            Some(due) => {
                app.context.receiver.recv_timeout(due.saturating_duration_since(Instant::now())).ok()
            }
            None => app.context.receiver.recv().ok(),
        };
        let batch = Instant::now();
        while let Some(message) = next {
            match message {
                Message::Event(Event::Key(Key::SUSPEND)) | Message::Suspend => suspend(display)?,
                Message::Event(event) => app.event(event),
                Message::Wake => app.send(Input::Wake),
                // Drawing finds the new size.
                Message::Resized => {}
                Message::Continued => *display = None,
                Message::End => app.quit(),
            }
            next = (batch.elapsed() < LONGEST_BATCH).then(|| app.context.receiver.try_recv().ok()).flatten();
        }
        let is_due = tick_due.take_if(|due| *due <= Instant::now()).is_some();
        if is_due && display.is_some() && app.next_tick().is_some() {
            app.send(Input::Tick);
        }
    }
    Ok(())
}

fn suspend(display: &mut Option<Display>) -> io::Result<()> {
    *display = None;
    platform::stop()
}

fn restore_on_panic() {
    let (report, drawing) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == drawing {
            display::restore();
        }
        report(panic);
    }));
}
