//! The map's file on disk, and the copy of unsaved edits that outlives a closed terminal.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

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
        let written = bytes.as_deref().filter(|bytes| !bytes.is_empty()).unwrap_or(NEW_MAP.as_bytes());
        let source = Source::decode(&path.to_string_lossy(), written)?;
        Ok((Self { path: path.to_owned(), bytes, text: source.text.clone() }, source))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.bytes.as_ref().is_some_and(|bytes| !bytes.is_empty())
    }

    /// Whether this is the text that was opened or last saved.
    pub fn holds(&self, text: &str) -> bool {
        *self.text == *text
    }

    /// Saves, unless that would overwrite somebody else's change.
    pub fn save(&mut self, text: &Arc<str>) -> Result<(), SaveError> {
        match current_bytes(&self.path).map_err(SaveError::Unreadable)? {
            Some(now) if Some(&now) != self.bytes.as_ref() => Err(SaveError::ChangedOutside),
            Some(_) if self.exists() && self.holds(text) => Ok(()),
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
        (self.bytes, self.text) = (Some(bytes), text.clone());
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
        // FNV-1a, since the standard hasher may change between releases.
        let hash = whole
            .as_os_str()
            .as_encoded_bytes()
            .iter()
            .fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let stem: String = map.file_stem().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        Self(saves.join("unsaved-maps").join(format!("{stem}-{hash:08x}.ron")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn text(&self) -> Option<Arc<str>> {
        Some(Source::read(&self.0).ok()?.text)
    }

    pub fn keep(&self, text: &str) -> io::Result<()> {
        write_atomically(&self.0, text)
    }

    pub fn discard(&self) {
        // A copy that stays is only offered again.
        _ = fs::remove_file(&self.0);
    }
}
