//! A mod as a zip. It is never unpacked to disk.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use zip::write::SimpleFileOptions;

use super::{Layer, MANIFEST, is_meant_as_ron, top_named, top_of};
use crate::content::files::FILE_LIMIT;
use crate::content::{Diagnostics, like, map};

/// The most bytes in a zip, and in all that it unpacks to.
pub const LIMIT: u64 = 64 << 20;
const MOST_FILES: usize = 2000;
const LONGEST_PATH: usize = 200;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Zipped {
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// How many other files it holds.
    pub litter: usize,
}

/// A README, a licence or a picture: the game does not read it, but it travels with the mod.
fn is_enclosure(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let is_paper = ["readme", "licence", "license", "copying"].iter().any(|word| name.starts_with(word));
    let is_picture = [".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"].iter().any(|end| name.ends_with(end));
    (is_paper || is_picture) && !name.contains(':') && !is_meant_as_ron(&name)
}

impl Zipped {
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let refuse = |why: String| Diagnostics::about_file(&path.to_string_lossy(), why);
        let unreadable = |error: &dyn Display| {
            refuse(format!("a mod is a folder or a zip, and this cannot be read as a zip: {error}"))
        };
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
        if archive.len() > MOST_FILES {
            return Err(refuse(format!("it holds {} files, and the limit is {MOST_FILES}", archive.len())));
        }
        let (mut zipped, mut room) = (Self::default(), LIMIT);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|error| unreadable(&error))?;
            // Many tools write UTF-8 without saying so. Any other name is read as CP437, which keeps names apart.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.to_owned(),
                Err(_) => entry.name().map_err(|error| unreadable(&error))?.into_owned(),
            };
            let name = name.replace('\\', "/").trim_start_matches("./").to_owned();
            let has_drive = top_of(&name).len() == 2 && top_of(&name).ends_with(':');
            if name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..") {
                return Err(refuse(format!("the path {name:?} leads out of the mod")));
            }
            let is_hidden = name.split('/').any(|part| part.starts_with('.'));
            let most = room.min(FILE_LIMIT);
            if is_hidden || !(is_meant_as_ron(&name) || is_enclosure(&name) && entry.size() <= most) {
                zipped.litter += usize::from(!entry.is_dir());
                continue;
            }
            if entry.name_raw().len() > LONGEST_PATH {
                return Err(refuse(format!("the path {name:?} is over {LONGEST_PATH} bytes long")));
            }
            if entry.is_symlink() {
                return Err(refuse(format!("{name:?} is a link: zip the file that it leads to")));
            }
            let mut bytes = Vec::new();
            entry.take(most + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
            room = room
                .checked_sub(bytes.len() as u64)
                .filter(|_| bytes.len() as u64 <= most)
                .ok_or_else(|| refuse(too_large()))?;
            if zipped.files.insert(name.clone(), bytes.into()).is_some() {
                return Err(refuse(format!("it holds two files called {name:?}")));
            }
        }
        while zipped.unwrap_folder().is_some() {}
        Ok(zipped)
    }

    /// Zipping a folder puts its name before every path. This takes one such name away.
    fn unwrap_folder(&mut self) -> Option<()> {
        let meant = || self.files.keys().filter(|path| is_meant_as_ron(path));
        let top = meant().next()?.split_inclusive('/').next()?.to_owned();
        let is_wrapper =
            top_named(top.strip_suffix('/')?).is_none() && meant().all(|path| path.starts_with(&top));
        is_wrapper.then(|| {
            let unwrapped =
                |(path, bytes): (String, _)| (path.strip_prefix(&top).unwrap_or(&path).to_owned(), bytes);
            self.files = std::mem::take(&mut self.files).into_iter().map(unwrapped).collect();
        })
    }
}

fn too_large() -> String {
    format!(
        "it unpacks too large: the limits are {} MiB a file and {} MiB in all",
        FILE_LIMIT >> 20,
        LIMIT >> 20
    )
}

/// What the game reads of a mod and what travels with it, under a manifest that gives its name.
pub fn write(layer: &Layer) -> Result<Vec<u8>, Diagnostics> {
    let refuse = |why: &dyn Display| Diagnostics::about_file(&layer.path.to_string_lossy(), why);
    layer.trouble().map_or(Ok(()), Err)?;
    let mut files = layer.all_files();
    files.extend(layer.listing(|_| true).into_iter().filter(|file| is_enclosure(&file.path)));
    files.retain(|file| file.path != MANIFEST);
    if files.len() >= MOST_FILES {
        return Err(refuse(&format!("a packed mod holds at most {MOST_FILES} files")));
    }

    // An installed zip cannot go by the name of its file.
    let named = format!("(name: {})", map::quoted(layer.manifest()?.name.as_str()));
    let written = layer.file(MANIFEST).map(|file| file.read()).transpose()?;
    let manifest = format!("Mod{}\n", like::merged(written.as_ref().map_or("", |it| &it.text), &named, &[]));

    let (mut zip, mut size) = (zip::ZipWriter::new(Cursor::new(Vec::new())), 0);
    let contents = files.iter().map(|file| (file.path.as_str(), file.bytes()));
    for (path, bytes) in contents.chain([(MANIFEST, Ok(manifest.as_bytes().into()))]) {
        let bytes = bytes?;
        size += bytes.len() as u64;
        if size > LIMIT {
            return Err(refuse(&too_large()));
        }
        zip.start_file(path, SimpleFileOptions::default()).map_err(|error| refuse(&error))?;
        zip.write_all(&bytes).map_err(|error| refuse(&error))?;
    }
    let bytes = zip.finish().map_err(|error| refuse(&error))?.into_inner();
    if bytes.len() as u64 > LIMIT { Err(refuse(&too_large())) } else { Ok(bytes) }
}
