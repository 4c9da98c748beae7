use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;

use super::{Diagnostics, Reader, Scope, Span};

/// The most bytes in a map or content file.
pub const FILE_LIMIT: u64 = 16 << 20;

/// A file's text, with the name that messages call it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: Arc<str>,
    pub text: Arc<str>,
    pub scope: Arc<Scope>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.trim_start_matches('\u{feff}').into(), scope: Arc::default() }
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::read_up_to(path, FILE_LIMIT)
    }

    pub fn read_up_to(path: &Path, limit: u64) -> Result<Self, Diagnostics> {
        Self::decode(&path.to_string_lossy(), &read_bytes(path, limit)?)
    }

    /// UTF-8, or UTF-16 with its byte-order mark.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);
        if !malformed {
            return Ok(source);
        }
        let start = source.text.find('\u{fffd}').unwrap_or(0);
        let mut reader = Reader::new(&source);
        reader.error(Span { start, end: start }, "this is not UTF-8 text").help("save the file as UTF-8");
        Err(reader.into_diagnostics())
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostics> {
        let mut reader = Reader::new(self);
        reader.value(self.whole()).ok_or_else(|| reader.into_diagnostics())
    }

    pub fn whole(&self) -> Span {
        Span { start: 0, end: self.text.len() }
    }
}

/// A file's bytes, unless there are more than `limit`, which is a whole number of MiB.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostics> {
    let refuse = |message: String| Diagnostics::about_file(&path.to_string_lossy(), message);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read it: {error}")))?;
    if bytes.len() as u64 > limit {
        return Err(refuse(format!("the file is too large: the limit is {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Reads anyone's RON as any type. `Some(...)` may be left out around optional values.
pub fn parse_ron<T: DeserializeOwned>(file_name: &str, text: &str) -> Result<T, Diagnostics> {
    Source::new(file_name, text).parse()
}

/// Replaces a file whole or not at all, and makes its folder if need be. A stream cannot be replaced, so it
/// is added to.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let Some(path) = file_behind(path)? else {
        return File::options().append(true).open(path)?.write_all(contents.as_ref());
    };
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

/// The ordinary file that a path leads to, whether or not it exists yet. Renaming over a link would replace
/// the link. `None` is a device, a pipe, or a file that the process has open, as `/dev/stdout` may be.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(&path);
        if fs::canonicalize(folder).is_ok_and(|real| real.starts_with("/proc") || real.starts_with("/dev/fd"))
        {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => path = folder.join(fs::read_link(&path)?),
            Ok(found) if !found.is_file() => return Ok(None),
            _ => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links lead round in a circle"))
}
