//! Input, signals and job control on Unix.

use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::execute;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{SigSet, Signal, killpg};
use nix::unistd::{getpgrp, getsid, tcgetpgrp};
use signal_hook::consts::signal::*;

use super::decoder::Decoder;
use super::{BACKGROUND_BEAT, Message};
use crate::tui::Event;

/// Makes a write beyond the limit on file sizes fail as on a full disk, where it would end the process.
pub fn prepare() -> io::Result<()> {
    signal_hook::flag::register(SIGXFSZ, Arc::default()).map(drop)
}

/// Whether the shell has the terminal. To touch it then would stop the process.
pub fn is_in_background() -> bool {
    tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != getpgrp())
}

/// Stops the whole job, or the shell would go on waiting for a script that started the game.
pub fn stop() -> io::Result<()> {
    // The group that leads its session has no shell over it to continue it.
    if getsid(None)? != getpgrp() {
        killpg(getpgrp(), Signal::SIGSTOP)?;
    }
    Ok(())
}

pub fn mark_pastes(on: bool) -> io::Result<()> {
    if on {
        execute!(io::stdout(), EnableBracketedPaste)
    } else {
        execute!(io::stdout(), DisableBracketedPaste)
    }
}

pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    let endings = [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2];
    let mut signals =
        signal_hook::iterator::Signals::new(endings.iter().chain(&[SIGCONT, SIGTSTP, SIGWINCH]))?;
    let message = |signal| match signal {
        SIGCONT => Message::Continued,
        SIGTSTP => Message::Suspend,
        SIGWINCH => Message::Resized,
        _ => Message::End,
    };
    thread::spawn(move || signals.forever().try_for_each(|signal| sender.send(message(signal))));
    Ok(())
}

/// Passes on input until the terminal is gone. crossterm's own reader drops the keypad's middle key, and
/// leaves the end of a long burst unread until the next key.
pub fn forward_input(mut send: impl FnMut(Event)) -> io::Result<()> {
    // Reading from the background then fails, where it would stop the process.
    SigSet::from(Signal::SIGTTIN).thread_block()?;
    let (mut chunk, mut decoder) = ([0; 1 << 14], Decoder::default());
    loop {
        if decoder.patience().is_some_and(|patience| !is_more_coming(patience)) {
            decoder.give_up().into_iter().for_each(&mut send);
        }
        match io::stdin().read(&mut chunk) {
            Ok(0) => return Ok(()),
            Ok(length) => decoder.feed(&chunk[..length]).into_iter().for_each(&mut send),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) if tcgetpgrp(io::stdin()).is_ok() => thread::sleep(BACKGROUND_BEAT),
            Err(error) => return Err(error),
        }
    }
}

fn is_more_coming(patience: Duration) -> bool {
    let patience = PollTimeout::try_from(patience).unwrap_or(PollTimeout::MAX);
    poll(&mut [PollFd::new(io::stdin().as_fd(), PollFlags::POLLIN)], patience) != Ok(0)
}
