use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Failure, Folders, Outcome};
use crate::content::files::nearest;
use crate::content::map::{Sign, import};
use crate::content::{Content, Id, Source, Thing, printable};

const EXAMPLES: &str = "\
Examples:
  duskwalk import yard.txt > yard.ron && duskwalk edit yard.ron
  duskwalk import sokoban.txt --as ' =floor' --as '$=crate' --as '.=plate'";

/// Print a plain text drawing as a map file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Import {
    /// Rows of glyphs, such as REXPaint's text export. Short rows are padded with spaces, which are rock
    file: PathBuf,
    /// What a sign stands for: any terrain, light, item, tool or monster, or `start`. It repeats
    #[arg(long = "as", value_name = "SIGN=ID", allow_hyphen_values = true, value_parser = sign_and_id)]
    meanings: Vec<(char, Id)>,
}

fn sign_and_id(text: &str) -> Result<(char, Id), &'static str> {
    let mut letters = text.chars();
    match (letters.next(), letters.next(), letters.as_str()) {
        (Some(sign), Some('='), id) if !id.trim().is_empty() => Ok((sign, Id::new(id))),
        _ => Err("write one sign, `=` and an id, as in 'x=wall'"),
    }
}

impl Import {
    pub fn run(self, folders: &Folders) -> Outcome {
        let content = folders.data().content()?;
        let mut meanings = BTreeMap::new();
        for (sign, id) in &self.meanings {
            let thing = Thing::named(id, &content).ok_or_else(|| {
                let names = Thing::all(&content).map(|(thing, _)| thing.name(&content));
                let meant = nearest(id.as_str(), names).unwrap_or_default();
                Failure::input(format!("nothing on a map is called \"{id}\": did you mean \"{meant}\"?"))
            })?;
            meanings.insert(*sign, thing);
        }
        let map = import(&Source::read(&self.file)?, &meanings, &content)?;
        io::stdout().write_all(map.text.as_bytes())?;
        Ok(io::stderr().write_all(tally(&map.signs, &meanings, &content).as_bytes())?)
    }
}

fn tally(signs: &[Sign], given: &BTreeMap<char, Thing>, content: &Content) -> String {
    let shown = |sign: char| printable(&sign.to_string());
    let mut text = "sign    cells  became\n".to_owned();
    for &Sign { drawn, cells, thing } in signs {
        let became = thing.map_or("floor, since it has no meaning", |thing| thing.name(content));
        text += &format!("'{}' {cells:>9}  {became}\n", shown(drawn));
    }
    for &sign in given.keys().filter(|&&sign| signs.iter().all(|found| found.drawn != sign)) {
        text += &format!("'{}' {:>9}  nothing: it is not in the drawing\n", shown(sign), 0);
    }
    let is_doubtful = |sign: &&Sign| !given.contains_key(&sign.drawn) && !"#.@>'".contains(sign.drawn);
    if let Some(sign) = signs.iter().find(is_doubtful) {
        let other = if sign.drawn == ' ' { "floor" } else { "wall" };
        text += &format!("To change one, add the like of --as '{}={other}'\n", shown(sign.drawn));
    }
    text
}
