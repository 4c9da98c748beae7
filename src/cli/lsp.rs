use clap::Args;
use lsp_server::Connection;

use super::{Failure, Folders, Outcome};
use crate::editor::lsp::Server;
use crate::tui::Command;

/// Serve a text editor with mistakes, completion and help for a mod's files
#[derive(Args)]
#[command(
    after_help = "The editor starts it, and speaks the Language Server Protocol on its standard input and output."
)]
pub struct Lsp {
    /// Some editors always pass this
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self, folders: &Folders) -> Outcome {
        let server = Server::new(folders.data(), Command::names_in_text(), folders.saves()?.join("shipped"));
        let (connection, threads) = Connection::stdio();
        server.serve(&connection).map_err(Failure::input)?;
        drop(connection);
        Ok(threads.join()?)
    }
}
