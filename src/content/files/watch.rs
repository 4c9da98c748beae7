//! Noticing that files were saved.
//!
//! It looks at them by name now and then. Unlike the system's notifications, that needs no special case for
//! editors that save by renaming, for links, or for folders shared with another machine.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

const INTERVAL: Duration = Duration::from_millis(100);

/// Watches until it is dropped.
pub struct FileWatch {
    changes: Receiver<()>,
    _alive: Sender<()>,
}

fn stamps(files: Vec<PathBuf>) -> Vec<(Option<(SystemTime, u64)>, PathBuf)> {
    let stamp = |file: &PathBuf| fs::metadata(file).and_then(|file| Ok((file.modified()?, file.len()))).ok();
    files.into_iter().map(|file| (stamp(&file), file)).collect()
}

impl FileWatch {
    /// `files` is asked anew each time, so files may come and go. `wake` is called after each change.
    pub fn new(files: impl Fn() -> Vec<PathBuf> + Send + 'static, wake: impl Fn() + Send + 'static) -> Self {
        let ((alive, dropped), (changed, changes)) = (mpsc::channel(), mpsc::channel());
        let mut told = stamps(files());
        let mut last = told.clone();
        thread::spawn(move || {
            while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = stamps(files());
                // A save may take several steps, so the files must first have come to rest.
                if now == last && now != told && changed.send(()).is_ok() {
                    told.clone_from(&now);
                    wake();
                }
                last = now;
            }
        });
        Self { changes, _alive: alive }
    }

    /// Whether anything has changed since this was last asked.
    pub fn has_news(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
