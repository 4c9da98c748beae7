//! What the environment says that this terminal can show.

use std::process::Command;
use std::{env, io};

use termprofile::{DetectorSettings, TermProfile, TermVars};

use crate::tui::Depth;

/// A variable that is empty counts as unset.
fn variable(name: &str) -> Option<String> {
    Some(env::var_os(name)?.to_string_lossy().to_ascii_lowercase()).filter(|value| !value.is_empty())
}

/// The terminal's name, if it is one that cannot move its cursor.
pub fn dumb_name() -> Option<String> {
    variable("TERM").filter(|name| matches!(name.as_str(), "dumb" | "unknown"))
}

/// The VT100 and its kin have no colour and no UTF-8.
fn is_vintage() -> bool {
    variable("TERM").is_some_and(|name| {
        name.strip_prefix("vt").is_some_and(|model| model.starts_with(|first: char| first.is_ascii_digit()))
    })
}

pub fn is_linux_console() -> bool {
    variable("TERM").is_some_and(|name| name == "linux" || name.starts_with("linux-"))
}

/// A locale that names no character set, such as `en_IN`, is taken to have UTF-8.
pub fn is_ascii_only() -> bool {
    let lacks_utf8 = |locale: String| match locale.split_once('.') {
        Some((_, charset)) => !charset.replace('-', "").starts_with("utf8"),
        None => matches!(locale.as_str(), "c" | "posix"),
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    is_vintage() || (cfg!(unix) && locale.is_some_and(lacks_utf8))
}

impl Depth {
    pub fn of_terminal() -> Self {
        if variable("NO_COLOR").is_some() || is_vintage() {
            return Self::NoColour;
        }
        #[cfg(windows)]
        if variable("TERM").is_none() {
            // A console has had true colour for about as long as it has understood escape codes.
            return if crossterm::ansi_support::supports_ansi() { Self::TrueColour } else { Self::Ansi16 };
        }
        let vars = TermVars::from_env(&io::stdout(), DetectorSettings::new().enable_tmux_info(false));
        match TermProfile::detect_with_vars(vars) {
            TermProfile::TrueColor => Self::TrueColour,
            TermProfile::Ansi256 if tmux_has_true_colour() => Self::TrueColour,
            TermProfile::Ansi256 => Self::Ansi256,
            TermProfile::Ansi16 => Self::Ansi16,
            TermProfile::NoColor | TermProfile::NoTty => Self::NoColour,
        }
    }
}

/// tmux takes true colour whatever its client is, but for a lesser one it rounds near shades to the same grey.
fn tmux_has_true_colour() -> bool {
    let ask = || Command::new("tmux").args(["display-message", "-p", "#{client_termfeatures}"]).output();
    variable("TMUX").is_some()
        && ask().is_ok_and(|told| String::from_utf8_lossy(&told.stdout).contains("RGB"))
}
