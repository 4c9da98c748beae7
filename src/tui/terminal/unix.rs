//! Input, signals and job control on Unix.

use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode};
use crossterm::execute;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{SigSet, Signal, killpg};
use nix::unistd::{getpgrp, getsid, tcgetpgrp};
use signal_hook::consts::signal::*;

use super::{BACKGROUND_BEAT, Message};

const ESCAPE: &[u8] = b"\x1b";
/// How long an escape byte waits for the rest of a key, which a network or a busy machine may hold up.
const ESCAPE_WAIT_MS: u8 = 30;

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
    let (mut chunk, mut pending) = ([0; 1 << 14], Vec::new());
    loop {
        if pending == ESCAPE && !is_more_coming() {
            pending.clear();
            send(Event::Key(KeyCode::Esc.into()));
        }
        match io::stdin().read(&mut chunk) {
            Ok(0) => return Ok(()),
            Ok(length) => decode(&chunk[..length], &mut pending).for_each(&mut send),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) if tcgetpgrp(io::stdin()).is_ok() => thread::sleep(BACKGROUND_BEAT),
            Err(error) => return Err(error),
        }
    }
}

fn is_more_coming() -> bool {
    poll(&mut [PollFd::new(io::stdin().as_fd(), PollFlags::POLLIN)], ESCAPE_WAIT_MS) != Ok(0)
}

/// `pending` carries an unfinished sequence from one chunk to the next.
fn decode(chunk: &[u8], pending: &mut Vec<u8>) -> impl Iterator<Item = Event> {
    // Esc and then a quick letter are two keys, and not Alt with the letter.
    let escape = (pending == ESCAPE && !matches!(chunk.first(), Some(b'[' | b'O'))).then(|| {
        pending.clear();
        Event::Key(KeyCode::Esc.into())
    });
    escape.into_iter().chain(chunk.iter().filter_map(|&byte| {
        pending.push(byte);
        let event = match &pending[..] {
            ESCAPE => return None,
            b"\x1b[E" | b"\x1bOE" | b"\x1b[G" => Some(Event::Key(KeyCode::KeypadBegin.into())),
            sequence => terminput::Event::parse_from(sequence)
                .transpose()?
                .ok()
                .and_then(|event| terminput_crossterm::to_crossterm(event).ok()),
        };
        pending.clear();
        event
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(chunks: &[&[u8]]) -> Vec<Event> {
        let mut pending = Vec::new();
        chunks.iter().flat_map(|chunk| decode(chunk, &mut pending).collect::<Vec<_>>()).collect()
    }

    #[test]
    fn input_means_the_same_wherever_it_is_cut() {
        let input = "\x1b[A.\x1bOP\x1b[I\x1b[<0;12;7Mж\x1b[200~a\rb\x1b[201~\x1b[E\x1b[1;2C".as_bytes();
        let whole = decoded(&[input]);
        assert_eq!(whole.len(), 9);
        for cut in 1..input.len() {
            assert_eq!(decoded(&[&input[..cut], &input[cut..]]), whole, "cut at {cut}");
        }
    }

    #[test]
    fn a_key_soon_after_escape_is_a_key_of_its_own() {
        let keys = |codes: [KeyCode; 2]| codes.map(|code| Event::Key(code.into()));
        assert_eq!(decoded(&[b"\x1b", b"q"]), keys([KeyCode::Esc, KeyCode::Char('q')]));
        assert_eq!(decoded(&[b"\x1b", b"\x1b[A"]), keys([KeyCode::Esc, KeyCode::Up]));
    }
}
