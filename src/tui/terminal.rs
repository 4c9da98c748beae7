//! The real terminal: taking it, giving it back, and the loop that sleeps until something happens.
//!
//! Keys, signals and wakers all feed one channel. Reading keys on the main thread would not do: once
//! SIGHUP is caught, polling a closed terminal spins for ever.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};
use std::{panic, thread};

use crossterm::cursor::{SetCursorStyle, Show};
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{execute, queue};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::{App, Context, Input, Key, Screen};
use crate::content::printable;

/// Waiting input is handled before the next frame, but a flood of it holds the frame up no longer than this.
const LONGEST_BATCH: Duration = Duration::from_millis(50);

pub(super) enum Message {
    Event(Event),
    Wake,
    /// The process was stopped, and whoever had the terminal meanwhile may have changed it.
    #[cfg(unix)]
    Continued,
    End,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this needs a terminal, but its input or output is not one; see --help for commands that do not")]
    NoTerminal,
    #[error("cannot use the terminal: {0}")]
    Io(#[from] io::Error),
}

pub fn require_terminal() -> Result<(), Error> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() { Ok(()) } else { Err(Error::NoTerminal) }
}

/// Shows a screen, and whatever it leads to, until the user or a signal ends it.
pub fn run(first: impl Screen, context: Context) -> Result<(), Error> {
    require_terminal()?;
    #[cfg(unix)]
    forward_signals(context.sender.clone())?;
    restore_on_panic();

    let mut app = App::new(first, context);
    let outcome = serve(&mut app);
    app.quit();
    restore();
    for line in app.farewells().iter().flat_map(|farewell| farewell.lines()) {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
    Ok(outcome?)
}

fn serve(app: &mut App) -> io::Result<()> {
    let mut display = Display::open()?;
    forward_input(app.context.sender.clone());
    let mut tick_due = None;
    while app.is_running() {
        display.draw(app)?;

        tick_due = app.next_tick().map(|wait| {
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
                Message::Event(Event::Key(key)) if Key::pressed(&key).eq([Key::SUSPEND]) => {
                    display.suspend()?
                }
                Message::Event(event) => app.event(&event),
                Message::Wake => app.send(Input::Wake),
                #[cfg(unix)]
                Message::Continued => display.reopen()?,
                Message::End => app.quit(),
            }
            next = (batch.elapsed() < LONGEST_BATCH).then(|| app.context.receiver.try_recv().ok()).flatten();
        }
        if tick_due.take_if(|due| *due <= Instant::now()).is_some() && app.next_tick().is_some() {
            app.send(Input::Tick);
        }
    }
    Ok(())
}

struct Display {
    /// Never dropped, since that prints to a terminal that may be gone, and panics if it is.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    has_mouse: bool,
}

impl Display {
    fn open() -> io::Result<Self> {
        take_over()?;
        let output = BufWriter::with_capacity(1 << 18, io::stdout());
        Ok(Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?),
            has_mouse: false,
        })
    }

    fn reopen(&mut self) -> io::Result<()> {
        restore();
        take_over()?;
        self.has_mouse = false;
        // Forgets the last frame, so that the next is drawn whole.
        self.terminal.swap_buffers();
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore();
            signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        }
        self.reopen()
    }

    fn draw(&mut self, app: &mut App) -> io::Result<()> {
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

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    // A block cursor would cover the thief that it rests on.
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), SetCursorStyle::SteadyUnderScore)
}

/// Gives back as much of the terminal as is still there.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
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

fn restore_on_panic() {
    let (report, drawing) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == drawing {
            restore();
        }
        report(panic);
    }));
}

fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while event::read().is_ok_and(|event| sender.send(Message::Event(event)).is_ok()) {}
        sender.send(Message::End)
    });
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGCONT])?;
    thread::spawn(move || {
        let message = |signal| if signal == SIGCONT { Message::Continued } else { Message::End };
        signals.forever().try_for_each(|signal| sender.send(message(signal)))
    });
    Ok(())
}
