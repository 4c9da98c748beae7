use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Failure, Outcome};
use crate::content::{Data, printable, write_atomically};

/// Copy the built-in data into a folder, as the start of a mod
#[derive(Args)]
#[command(after_help = "Example:\n  duskwalk export my-mod && duskwalk --data my-mod")]
pub struct Export {
    /// Files that are already there are left as they are
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Export {
    pub fn run(self) -> Outcome {
        let (mut written, mut kept) = (0, 0);
        for (path, contents) in Data::shipped_files() {
            let target = self.folder.join(path);
            if fs::symlink_metadata(&target).is_ok() {
                kept += 1;
                continue;
            }
            write_atomically(&target, contents)
                .map_err(|error| Failure::input(format!("cannot write {}: {error}", target.display())))?;
            written += 1;
        }
        let folder = printable(&self.folder.to_string_lossy());
        let kept = if kept == 0 { String::new() } else { format!(", and kept {kept} already there") };
        Ok(writeln!(io::stdout(), "Wrote {written} files to {folder}{kept}. Play them with --data {folder}")?)
    }
}
