use std::path::PathBuf;

use clap::Args;

use super::{Failure, Folders, Outcome};
use crate::check::Checker;
use crate::content::{Data, Id};
use crate::editor::{is_a_file_of_rooms, salvaged};
use crate::tui::{self, Context, Depth, Editor};

const EXAMPLES: &str = "\
Examples:
  duskwalk edit keep.ron
  duskwalk edit my-mod/maps/aviary.ron
  duskwalk edit my-mod/rooms/vaults.ron --room 'salt store'";

/// Draw a map or a room, by keyboard or mouse
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Edit {
    /// A map, or a file in a folder called `rooms`. If there is no such file, saving creates it
    #[arg(value_name = "MAP")]
    map: PathBuf,
    /// Which room of the file, old or new [default: the first]
    #[arg(long, value_name = "ID")]
    room: Option<String>,
}

impl Edit {
    pub fn run(self, folders: &Folders) -> Outcome {
        let data = match (is_a_file_of_rooms(&self.map), &self.room) {
            (true, _) => Checker::new(folders.data()).data_for(&self.map),
            (false, None) => folders.data_for(Some(&self.map)),
            (false, Some(_)) => {
                return Err(Failure::Usage("--room needs a file in a folder called `rooms`".to_owned()));
            }
        };
        let mut context = Context::new(Data::default(), folders.saves()?, Depth::of_terminal())?;
        let mistake;
        (context.content, mistake) = salvaged(&data);
        context.data = data;
        let mut editor = Editor::open(&self.map, &context)?;
        editor.mention(mistake);
        if let Some(room) = &self.room {
            editor.turn_to_room(&Id::new(room));
        }
        Ok(tui::run(editor, context)?)
    }
}
