//! The right to write one game's files, and the writing of them.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::disk::{Trouble, write};
use super::folder::{LOCK, SAVE, SPARE};
use super::summary::summary;
use super::{SaveEntry, SaveGroup, Saved, Saves, Scored, scores};
use crate::content::{Diagnostics, printable};
use crate::game::Ending;

/// Why a saved game cannot be continued. Its file is as it was.
#[derive(Debug)]
pub enum Unopened {
    InPlay(Trouble),
    Unreadable { cause: Diagnostics, last_good: Option<Box<Opened>> },
}

#[derive(Debug)]
pub struct Opened {
    pub saved: Saved,
    pub(crate) slot: Slot,
}

impl SaveEntry {
    pub fn open(&self) -> Result<Opened, Unopened> {
        let claim = match Claim::take(&self.saves, &self.name) {
            Err(in_play @ Trouble::InPlay(_)) => return Err(Unopened::InPlay(in_play)),
            // A folder that cannot be written can still be read. The first save reports it.
            claim => claim.ok(),
        };
        let saves = self.saves.clone();
        match Saved::read(&self.path()) {
            Ok(saved) => Ok(Opened { saved, slot: Slot { claim, ..Slot::new(saves) } }),
            Err(cause) => {
                let slot = Slot { rescued_from: claim, ..Slot::new(saves) };
                let spare = Saved::read(&self.folder().join(SPARE));
                Err(Unopened::Unreadable {
                    cause,
                    last_good: spare.ok().map(|saved| Box::new(Opened { saved, slot })),
                })
            }
        }
    }

    /// Removes it for good, with no replay or score.
    pub fn delete(&self) -> Result<(), Trouble> {
        let claim = Claim::take(&self.saves, &self.name)?;
        claim.remove(SPARE).and_then(|()| claim.remove(SAVE))
    }
}

/// The lock on a game's folder. The system lets go of it however the process ends.
#[derive(Debug)]
struct Claim {
    name: String,
    folder: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(saves: &Saves, name: &str) -> Result<Self, Trouble> {
        let folder = saves.games_folder().join(name);
        let path = folder.join(LOCK);
        let lock = File::create(&path).map_err(Trouble::writing(&path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { name: name.to_owned(), folder, _lock: lock }),
            Err(TryLockError::WouldBlock) => {
                Err(Trouble::InPlay(printable(&folder.join(SAVE).to_string_lossy())))
            }
            Err(TryLockError::Error(error)) => Err(Trouble::writing(&path)(error)),
        }
    }

    /// Makes a folder with a name that no game or replay has.
    fn fresh(saves: &Saves, place: &SaveGroup) -> Result<Self, Trouble> {
        let games = saves.games_folder();
        fs::create_dir_all(&games).map_err(Trouble::writing(&games))?;
        let mut time = SystemTime::now();
        loop {
            let name = place.name_at(time);
            time += Duration::from_secs(1);
            if saves.replay(&name).exists() {
                continue;
            }
            match fs::create_dir(games.join(&name)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => {
                    return made.map_err(Trouble::writing(&games)).and_then(|()| Self::take(saves, &name));
                }
            }
        }
    }

    fn remove(&self, file: &str) -> Result<(), Trouble> {
        let path = self.folder.join(file);
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Trouble::writing(&path)(error)),
            _ => Ok(()),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let [Ok(false), Ok(false)] = [SAVE, SPARE].map(|file| self.folder.join(file).try_exists()) {
            // A folder with no save is never listed, so it does no harm if it stays.
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}

#[derive(Debug)]
pub(crate) struct Slot {
    saves: Saves,
    /// `None` until the first write that gets far enough.
    claim: Option<Claim>,
    /// The damaged save whose spare this game goes on from.
    rescued_from: Option<Claim>,
    /// Made for the first save.
    content_text: Option<String>,
}

impl Slot {
    pub fn new(saves: Saves) -> Self {
        Self { saves, claim: None, rescued_from: None, content_text: None }
    }

    /// Saves a game in progress. One that has ended gives way to its replay, summary and score.
    pub fn store(&mut self, saved: &Saved) -> Result<(), Trouble> {
        let view = saved.game.view();
        let claim = match &mut self.claim {
            Some(claim) => claim,
            none => none.insert(Claim::fresh(&self.saves, &SaveGroup::of(view))?),
        };
        let text = saved.text_with(self.content_text.get_or_insert_with(|| saved.content_text()));
        let written = write(&claim.folder.join(SAVE), &text);
        if written.is_ok() {
            self.rescued_from.take().map_or(Ok(()), |damaged| damaged.remove(SPARE))?;
        }
        let Some(ending) = view.run.ending() else {
            written?;
            return if saved.is_sound() { write(&claim.folder.join(SPARE), &text) } else { Ok(()) };
        };

        // The last save stays until all is filed. If it is of the end, opening it finishes a filing that failed
        // or was cut short. If even that could not be written, it is all that there is of the game.
        if written.is_ok() {
            claim.remove(SPARE)?;
        }
        file(&self.saves, &claim.name, saved, ending)?;
        claim.remove(SPARE).and_then(|()| claim.remove(SAVE))?;
        self.claim = None;
        Ok(())
    }
}

fn file(saves: &Saves, name: &str, saved: &Saved, ending: Ending) -> Result<(), Trouble> {
    let scored = Scored::of(name, saved.game.view(), ending);
    write(&saves.replay(name), &saved.replay.clone().finished(&saved.game).text())?;
    write(&saves.summary(name), &summary(saved, ending, &scored))?;
    scores::add(saves, scored)
}
