//! A puzzle as a line of letters to share. It carries the map itself, since a seed does not outlive a release.

use std::io::{Read, Write};

use data_encoding::BASE64URL_NOPAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::content::{Blueprint, Content, Diagnostics, Source, map_text};

const PREFIX: &str = "dw1.";
/// In letters of the code, and in bytes of the map.
const LONGEST_CODE: usize = 8000;
const LONGEST_MAP: usize = 32_000;
const MOST_CELLS: usize = 80 * 40;

#[derive(Debug, thiserror::Error)]
pub enum BadCode {
    #[error("a puzzle's code begins with {PREFIX}")]
    NotACode,
    #[error("this code is from a later release of the game")]
    Newer,
    #[error("this code is too large for a puzzle")]
    TooLarge,
    #[error("this code is mistyped or cut short: copy all of it again")]
    Damaged,
    #[error("this code holds a map with no par, which is no puzzle")]
    NoPar,
    #[error("this code holds a map that cannot be played here:\n{0}")]
    Unplayable(Diagnostics),
}

pub fn encode(map: &Blueprint, content: &Content) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let text: String = map_text(map, content).lines().map(str::trim_start).collect();
    let bytes =
        encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).expect("memory can be written");
    format!("{PREFIX}{}", BASE64URL_NOPAD.encode(&bytes))
}

/// Line breaks, quotes and the edges of a box, which come with a code that is copied, are left out.
pub fn decode(code: &str, content: &Content) -> Result<Blueprint, BadCode> {
    let code: String = code
        .chars()
        .filter(|&c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        .take(LONGEST_CODE + 1)
        .collect();
    let Some(letters) = code.trim_end_matches('.').strip_prefix(PREFIX) else {
        let version = code.strip_prefix("dw").and_then(|rest| rest.split_once('.')?.0.parse::<u32>().ok());
        return Err(if version > Some(1) { BadCode::Newer } else { BadCode::NotACode });
    };
    if code.len() > LONGEST_CODE {
        return Err(BadCode::TooLarge);
    }
    let bytes = BASE64URL_NOPAD.decode(letters.as_bytes()).map_err(|_| BadCode::Damaged)?;
    let mut text = Vec::new();
    ZlibDecoder::new(&bytes[..])
        .take(LONGEST_MAP as u64 + 1)
        .read_to_end(&mut text)
        .map_err(|_| BadCode::Damaged)?;
    if text.len() > LONGEST_MAP {
        return Err(BadCode::TooLarge);
    }
    let text = String::from_utf8(text).map_err(|_| BadCode::Damaged)?;
    let map = Source::new("the code", &text).playable_map(content).map_err(BadCode::Unplayable)?;
    match map.puzzle {
        None => Err(BadCode::NoPar),
        Some(_) if map.terrain.size().area() > MOST_CELLS => Err(BadCode::TooLarge),
        Some(_) => Ok(map),
    }
}
