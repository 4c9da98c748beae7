//! Input and the closing of the console on Windows, which has no job control.

use std::future::poll_fn;
use std::sync::mpsc::Sender;
use std::task::Poll;
use std::{io, thread};

use crossterm::event;
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_logoff, ctrl_shutdown};

use super::{Message, console};
use crate::tui::Event;

pub fn prepare() -> io::Result<()> {
    Ok(())
}

pub fn is_in_background() -> bool {
    false
}

pub fn stop() -> io::Result<()> {
    Ok(())
}

/// A console marks none: see [`console`].
pub fn mark_pastes(_: bool) -> io::Result<()> {
    Ok(())
}

/// Windows ends the process as soon as the handler of a closing console returns. tokio's never does, which
/// leaves some five seconds to save in.
pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let _inside = runtime.enter();
    let (mut interrupted, mut broken, mut closed) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    let (mut logged_off, mut shut_down) = (ctrl_logoff()?, ctrl_shutdown()?);
    thread::spawn(move || {
        loop {
            runtime.block_on(poll_fn(|task| {
                let heard = [
                    interrupted.poll_recv(task),
                    broken.poll_recv(task),
                    closed.poll_recv(task),
                    logged_off.poll_recv(task),
                    shut_down.poll_recv(task),
                ];
                heard.into_iter().find(Poll::is_ready).unwrap_or(Poll::Pending)
            }));
            if sender.send(Message::End).is_err() {
                break;
            }
        }
    });
    Ok(())
}

/// Passes on input until the console is gone.
pub fn forward_input(send: impl FnMut(Event)) -> io::Result<()> {
    let read = |patience: Option<_>| match patience {
        Some(patience) if !event::poll(patience)? => Ok(None),
        _ => Ok(terminput_crossterm::to_terminput(event::read()?).ok()),
    };
    console::forward(read, send)
}
