use std::io::{self, Write};

use clap::Args;
use clap_complete::Shell;

use super::Outcome;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:\n  duskwalk completions fish > ~/.config/fish/completions/duskwalk.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        // The generator panics if a write fails, so it never gets the real output.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::command(), "duskwalk", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "Example:\n  duskwalk man | man -l -")]
pub struct Man;

impl Man {
    pub fn run(self) -> Outcome {
        Ok(clap_mangen::Man::new(super::command()).render(&mut io::stdout())?)
    }
}
