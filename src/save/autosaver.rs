//! Saves on a thread of its own, so that a turn never waits for the disk.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::slot::Slot;
use super::{Saved, Trouble};

/// A game to save, and the number of the request.
type Request = (u64, Saved);

pub(crate) struct Autosaver {
    /// `None` only while it is being dropped.
    worker: Option<(Sender<Request>, JoinHandle<()>)>,
    outcomes: Receiver<(u64, Result<(), Trouble>)>,
    /// The numbers of the last save asked for, and of the last one heard of.
    asked: u64,
    answered: u64,
    trouble: Option<Trouble>,
}

impl Autosaver {
    /// `wake` is called from the other thread when saving starts or ceases to fail.
    pub fn new(mut slot: Slot, wake: impl Fn() + Send + 'static) -> Self {
        let (requests, inbox) = mpsc::channel::<Request>();
        let (outbox, outcomes) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut last = Ok(());
            while let Ok(first) = inbox.recv() {
                // A thread that wakes may take the core of the one that woke it, which has a frame to draw.
                thread::sleep(std::time::Duration::from_millis(8));
                let (number, saved) = inbox.try_iter().last().unwrap_or(first);
                let outcome = slot.store(&saved);
                let _ = outbox.send((number, outcome.clone()));
                if outcome != last {
                    wake();
                }
                last = outcome;
            }
        });
        Self { worker: Some((requests, thread)), outcomes, asked: 0, answered: 0, trouble: None }
    }

    pub fn save(&mut self, saved: Saved) {
        self.asked += 1;
        if self.worker.as_ref().is_none_or(|(requests, _)| requests.send((self.asked, saved)).is_err()) {
            self.trouble = Some(Trouble::Stopped);
        }
    }

    /// What was wrong with the last save that it has heard of.
    pub fn trouble(&self) -> Option<&Trouble> {
        self.trouble.as_ref()
    }

    /// Hears of the saves that have been tried.
    pub fn listen(&mut self) {
        if let Some((number, outcome)) = self.outcomes.try_iter().last() {
            (self.answered, self.trouble) = (number, outcome.err());
        }
    }

    /// Hears of every save asked for, however long that takes.
    pub fn wait(&mut self) {
        while self.answered < self.asked {
            let (number, outcome) = self.outcomes.recv().unwrap_or((self.asked, Err(Trouble::Stopped)));
            (self.answered, self.trouble) = (number, outcome.err());
        }
    }
}

impl Drop for Autosaver {
    /// Finishes what was asked for, and lets go of the lock.
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.worker.take() {
            drop(requests);
            let _ = thread.join();
        }
    }
}
