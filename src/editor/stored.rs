//! The map's file on disk, and the copy of unsaved edits that outlives a closed terminal.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::room;
use crate::content::files::{FILE_LIMIT, read_bytes};
use crate::content::{Diagnostics, Source, write_atomically};

/// What a file that does not exist yet starts as.
const NEW_MAP: &str = r############################"Map(
    rows: [
        "########################",
        "#......................#",
        "#.@....................#",
        "#......................#",
        "#......................#",
        "#......................#",
        "#......................#",
        "#......................#",
        "#......................#",
        "#....................>.#",
        "#......................#",
        "########################",
    ],
)
"############################;

pub struct Stored {
    path: PathBuf,
    /// As last read or written, or `None` while there is no file.
    bytes: Option<Vec<u8>>,
    text: Arc<str>,
    /// The edits were recovered, and were made to some other version of the file.
    is_disputed: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the file has been changed outside the editor")]
    ChangedOutside,
    #[error("the file is read-only")]
    ReadOnly,
    #[error("{0}")]
    Unreadable(Diagnostics),
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn current_bytes(path: &Path) -> Result<Option<Vec<u8>>, Diagnostics> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        Ok(None)
    } else {
        read_bytes(path, FILE_LIMIT).map(Some)
    }
}

impl Stored {
    /// The file's text, or a new map's if there is no such file.
    pub fn open(path: &Path) -> Result<(Self, Source), Diagnostics> {
        let bytes = current_bytes(path)?;
        let new = if room::is_a_file_of_rooms(path) { room::NEW_FILE } else { NEW_MAP };
        let written = bytes.as_deref().filter(|bytes| !bytes.is_empty()).unwrap_or(new.as_bytes());
        let source = Source::decode(&path.to_string_lossy(), written)?;
        Ok((Self { path: path.to_owned(), bytes, text: source.text.clone(), is_disputed: false }, source))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.bytes.as_ref().is_some_and(|bytes| !bytes.is_empty())
    }

    /// As it was opened or last saved.
    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn is_disputed(&self) -> bool {
        self.is_disputed
    }

    /// A file that is gone or empty holds nobody's change.
    pub fn has_changed_outside(&self) -> bool {
        current_bytes(&self.path)
            .is_ok_and(|now| now.as_ref().is_some_and(|now| !now.is_empty()) && now != self.bytes)
    }

    pub fn holds(&self, text: &str) -> bool {
        *self.text == *text
    }

    /// Saves, unless that would overwrite somebody else's change.
    pub fn save(&mut self, text: &Arc<str>) -> Result<(), SaveError> {
        match current_bytes(&self.path).map_err(SaveError::Unreadable)? {
            Some(now) if Some(&now) != self.bytes.as_ref() => Err(SaveError::ChangedOutside),
            Some(_) if self.exists() && self.holds(text) => Ok(()),
            Some(_) if self.is_disputed => Err(SaveError::ChangedOutside),
            _ => self.overwrite(text),
        }
    }

    pub fn overwrite(&mut self, text: &Arc<str>) -> Result<(), SaveError> {
        // Renaming over a file takes no notice of its own permissions.
        if fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(SaveError::ReadOnly);
        }
        let bytes = self.encoded(text);
        write_atomically(&self.path, &bytes)?;
        (self.bytes, self.text, self.is_disputed) = (Some(bytes), text.clone(), false);
        Ok(())
    }

    /// In the encoding that the file came in.
    fn encoded(&self, text: &str) -> Vec<u8> {
        let Some((encoding, _)) = self.bytes.as_deref().and_then(Encoding::for_bom) else {
            return text.into();
        };
        let marked = format!("\u{feff}{text}");
        match encoding {
            _ if encoding == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => marked.into_bytes(),
        }
    }
}

/// Where one map's unsaved edits are kept: an ordinary map file in the saves folder.
pub struct Recovery(PathBuf);

impl Recovery {
    pub fn of(map: &Path, saves: &Path) -> Self {
        let whole = std::path::absolute(map).unwrap_or_else(|_| map.to_owned());
        let folder = whole.parent().and_then(|folder| fs::canonicalize(folder).ok());
        let whole = folder.zip(whole.file_name()).map_or(whole.clone(), |(folder, name)| folder.join(name));
        let hash = fingerprint(whole.as_os_str().as_encoded_bytes());
        let stem: String = map.file_stem().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        Self(saves.join("unsaved-maps").join(format!("{stem}-{hash:08x}.ron")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The edits that were kept, if the file lacks them. If it has changed since, saving them will ask first.
    pub fn restore(&self, stored: &mut Stored) -> Option<Arc<str>> {
        // The heading comes on top of a map that may be as large as any can be.
        let kept = Source::read_up_to(&self.0, 2 * FILE_LIMIT).ok()?.text;
        let (heading, text) = kept.split_once('\n').filter(|(_, text)| !stored.holds(text))?;
        stored.is_disputed = heading != Self::heading(stored);
        Some(text.into())
    }

    pub fn keep(&self, text: &str, stored: &Stored) -> io::Result<()> {
        write_atomically(&self.0, format!("{}\n{text}", Self::heading(stored)))
    }

    fn heading(stored: &Stored) -> String {
        let version = if stored.is_disputed { 0 } else { fingerprint(stored.text.as_bytes()) };
        format!("// Unsaved edits to version {version:08x} of a map.")
    }

    pub fn discard(&self) {
        // A copy that stays is only offered again.
        _ = fs::remove_file(&self.0);
    }
}

/// FNV-1a, since the standard hasher may change between releases.
fn fingerprint(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
