//! Paths as people type them where no shell has read them first.

use std::path::{Path, PathBuf};

/// A path that may begin with `~`, or be quoted or escaped as a terminal does with a dropped file. One that
/// exists just as it is typed is left alone.
pub fn typed_path(typed: &str) -> PathBuf {
    if Path::new(typed).exists() {
        return typed.into();
    }
    let typed = typed.trim();
    let plain = match typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(quoted) => quoted.to_owned(),
        None if cfg!(windows) || Path::new(typed).exists() => typed.to_owned(),
        None => match typed.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            Some(quoted) => quoted.replace("'\\''", "'"),
            None => typed.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\"),
        },
    };
    match (Path::new(&plain).strip_prefix("~"), std::env::home_dir()) {
        (Ok(within), Some(home)) => home.join(within),
        _ => plain.into(),
    }
}
