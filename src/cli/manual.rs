use std::any::TypeId;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;

use super::Outcome;
use crate::content::Difficulty;
use crate::fov::Algorithm;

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
        let mut cli = super::command().mut_subcommands(|command| command.mut_args(with_completions));
        clap_complete::generate(self.shell, &mut cli, "duskwalk", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// A shell offers file names for any value that it is told nothing about.
fn with_completions(argument: Arg) -> Arg {
    match argument.get_value_parser().type_id() {
        _ if !argument.get_action().takes_values() || !argument.get_possible_values().is_empty() => argument,
        kind if kind == TypeId::of::<PathBuf>() => argument,
        kind if kind == TypeId::of::<Algorithm>() => {
            argument.value_parser(Algorithm::ALL.map(Algorithm::name))
        }
        kind if kind == TypeId::of::<Difficulty>() => {
            argument.value_parser(Difficulty::ALL.map(Difficulty::name))
        }
        _ => argument.value_hint(ValueHint::Other),
    }
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "Example:\n  duskwalk man | man -l -")]
pub struct Man;

impl Man {
    /// One page has every command, where the generator would refer to a page for each.
    pub fn run(self) -> Outcome {
        let (cli, mut out) = (super::command(), io::stdout().lock());
        let page = clap_mangen::Man::new(cli.clone());
        page.render_title(&mut out)?;
        page.render_name_section(&mut out)?;
        page.render_synopsis_section(&mut out)?;
        page.render_description_section(&mut out)?;
        page.render_options_section(&mut out)?;
        writeln!(out, ".SH COMMANDS")?;
        cli.get_subcommands().try_for_each(|command| describe(command, &mut out))?;
        page.render_extra_section(&mut out)?;
        Ok(page.render_version_section(&mut out)?)
    }
}

fn describe(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let name = command.get_name();
    let page =
        clap_mangen::Man::new(command.clone().bin_name(format!("duskwalk {name}")).disable_help_flag(true));
    let mut sections = Vec::new();
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    page.render_extra_section(&mut sections)?;
    writeln!(out, ".SS {name}")?;
    let sections = String::from_utf8_lossy(&sections);
    sections
        .lines()
        .try_for_each(|line| writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line }))
}
