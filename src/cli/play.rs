use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use clap::{ArgGroup, Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::outset::{Cast, Wanted};
use super::{Failure, Folders, Outcome, resume};
use crate::content::{Blueprint, Content, Data, Diagnostics, Difficulty, Id, Seed, Source};
use crate::editor::at_stage;
use crate::fov::Algorithm;
use crate::game::{Action, Game, Stealth, Vision};
use crate::puzzle::{Order, decode};
use crate::tui::{self, Context, Depth, GameSetup, Mending, Subject, random_seed};

const EXAMPLES: &str = "\
Examples:
  duskwalk play                            A new run
  duskwalk play --continue                 Go on with the last one
  duskwalk play --puzzle                   Today's puzzle
  duskwalk play --seed 7 --difficulty hard
  duskwalk play --map keep.ron --fov guarded --symmetric off
  duskwalk play --room 'salt store' --data my-mod
  duskwalk play --campaign debt --stage tallow";

/// Go straight into a game
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("watchable").args(["map", "stage", "place", "room", "twist", "prize"]).multiple(true))]
pub struct Play {
    /// The run that this number gives [default: a random one]
    #[arg(long, value_name = "N", conflicts_with = "map")]
    seed: Option<u64>,
    /// Today's run, the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "map", "thief", "wanted"])]
    daily: bool,
    /// Play this map and not the keep
    #[arg(long, value_name = "FILE", conflicts_with = "wanted")]
    map: Option<PathBuf>,
    /// Play today's puzzle, or the one that this code holds
    #[arg(long, value_name = "CODE", conflicts_with_all = ["seed", "daily", "map", "resume", "thief", "campaign", "wanted"])]
    puzzle: Option<Option<String>>,
    /// Go on with the latest saved run, or with --map, the latest game on that map
    #[arg(long = "continue", conflicts_with_all = ["seed", "daily", "difficulty", "thief", "wanted"])]
    resume: bool,
    /// Start again whenever the map or a mod's definitions are saved; the game itself is not saved
    #[arg(long, requires = "watchable", conflicts_with = "resume")]
    watch: bool,
    /// easy, normal or hard
    #[arg(long, default_value_t, value_name = "LEVEL")]
    difficulty: Difficulty,
    /// How everyone sees: sealed, guarded, unguarded, symmetric, bresenham or perimeter [default: as in the settings]
    #[arg(long, value_name = "ALGORITHM")]
    fov: Option<Algorithm>,
    /// Whether you can see whatever sees you [default: as in the settings]
    #[arg(long, value_name = "on|off", ignore_case = true, hide_possible_values = true)]
    symmetric: Option<Switch>,
    #[command(flatten)]
    cast: Cast,
    #[command(flatten)]
    wanted: Wanted,
    /// Begin at this stage of the campaign. Like the four flags before it, it starts again at each save, and earns no score
    #[arg(long, value_name = "ID", conflicts_with_all = ["map", "daily", "puzzle", "resume", "wanted"])]
    stage: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Switch {
    On,
    Off,
}

impl Play {
    pub fn run(self, folders: &Folders) -> Outcome {
        let seed = self.seed.map_or_else(random_seed, Seed);
        if let Some(subject) = self.subject(seed) {
            return self.watch(subject, folders);
        }
        let context = folders.context_for(self.map.as_deref())?;
        let outset = self.cast.outset(&context.content, seed, self.difficulty)?;
        if self.resume {
            let changes = [self.fov.map(Action::SetAlgorithm), self.stealth().map(Action::SetStealth)];
            return resume::run(
                self.map.as_deref(),
                GameSetup::Campaign(outset).place(&context).filter(|_| self.cast.campaign.is_some()),
                changes.into_iter().flatten(),
                context,
            );
        }
        let setup = match &self.map {
            Some(path) => {
                let map = Source::read(path)?.playable_map(&context.content)?;
                GameSetup::Map(
                    Arc::new(Blueprint { thief: outset.thief.or(map.thief), ..map }),
                    self.difficulty,
                )
            }
            None if let Some(code) = &self.puzzle => {
                let map = match code {
                    Some(code) => decode(code, &context.content).map_err(Failure::input)?,
                    None => make_puzzle(Order::Daily(tui::daily_seed(SystemTime::now())), &context.content)?,
                };
                GameSetup::Map(Arc::new(map), self.difficulty)
            }
            None if self.daily => {
                GameSetup::Campaign(tui::daily(SystemTime::now(), &context.content, outset))
            }
            None => GameSetup::Campaign(outset),
        };
        // Beginning a game saves it.
        tui::require_terminal()?;
        let earlier = setup.place(&context).and_then(|place| context.saves_folder().latest(&place));
        let mut play = setup.begin(self.vision(&context), &context)?;
        if earlier.is_some() {
            play.mention_earlier_game();
        }
        Ok(tui::run(play, context)?)
    }

    fn stealth(&self) -> Option<Stealth> {
        self.symmetric.map(|switch| match switch {
            Switch::On => Stealth::Symmetric,
            Switch::Off => Stealth::OneWay,
        })
    }

    fn vision(&self, context: &Context) -> Vision {
        let usual = context.settings.vision();
        Vision {
            algorithm: self.fov.unwrap_or(usual.algorithm),
            stealth: self.stealth().unwrap_or(usual.stealth),
        }
    }

    /// What is to be played anew at each save, if anything is.
    fn subject(&self, seed: Seed) -> Option<Subject> {
        let (request, stage) = (self.wanted.request(), self.stage.as_deref().map(Id::new));
        let (map, cast, difficulty) =
            (self.map.clone().filter(|_| self.watch), self.cast.clone(), self.difficulty);
        let note = match &map {
            Some(path) => format!("Loaded {}. Save it to start again.", path.display()),
            None if request.is_empty() && stage.is_none() => return None,
            None => format!("Seed {seed}. Save any file of the mod to start again."),
        };
        let (file, is_generated) = (map.clone(), !request.is_empty());
        let begin = move |content: &Arc<Content>, vision| {
            let refusal = |why: String| Diagnostics::about_file("duskwalk play", why);
            let outset = cast.outset(content, seed, difficulty).map_err(refusal)?;
            let floor = match (&map, &stage) {
                (_, Some(stage)) => return at_stage(content, &outset, stage, vision).map_err(refusal),
                (Some(path), _) => Source::read(path)?.playable_map(content)?,
                (None, None) => request.floor(content, seed, difficulty).map_err(refusal)?,
            };
            let floor = Blueprint { thief: outset.thief.or(floor.thief), ..floor };
            Game::on_map(content, &floor, difficulty, vision).map_err(|why| refusal(why.to_string()))
        };
        Some(Subject { file, is_generated, note, begin: Arc::new(begin) })
    }

    /// A mistake in a file is shown on the screen until it is mended. One in the command is told at once.
    fn watch(&self, subject: Subject, folders: &Folders) -> Outcome {
        let mut context = Context::new(Data::default(), folders.saves()?, Depth::of_terminal())?;
        context.data = folders.data_for(self.map.as_deref());
        let vision = self.vision(&context);
        match GameSetup::Watched(subject.clone()).begin(vision, &context) {
            Ok(play) => {
                context.content = play.view().content.clone();
                Ok(tui::run(play, context)?)
            }
            Err(mistakes) if mistakes.iter().any(|mistake| Path::new(&mistake.file).is_file()) => {
                Ok(tui::run(Mending::new(subject, vision, mistakes, &context), context)?)
            }
            Err(mistakes) => Err(mistakes.into()),
        }
    }
}

/// Makes a puzzle, with its progress on standard error.
pub(super) fn make_puzzle(order: Order, content: &Content) -> Result<Blueprint, Failure> {
    let style = ProgressStyle::with_template("making a puzzle {bar:20} {pos}/{len} tricks")
        .map_err(Failure::input)?;
    let bar = ProgressBar::new(order.grade().into()).with_style(style);
    let map = order.make(content, &mut |placed| {
        bar.set_position(placed.into());
        true
    });
    bar.finish_and_clear();
    Ok(map?)
}
