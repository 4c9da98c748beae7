use std::io::{self, Write};

use clap::Args;

use super::{Failure, Folders, Outcome};
use crate::content::{Difficulty, Seed, map_text, printable};
use crate::game::fair_floor;
use crate::levelgen::Itinerary;

const EXAMPLES: &str = "\
Examples:
  duskwalk generate --seed 7 --floor 2 > cellars.ron && duskwalk play --map cellars.ron
  duskwalk generate --room 'salt store' --data my-mod";

/// Print a floor of a run as a map file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// The run's seed
    #[arg(long, value_name = "N", required_unless_present = "wanted")]
    seed: Option<u64>,
    /// Which floor, from 1
    #[arg(long, value_name = "F", required_unless_present = "wanted", conflicts_with = "wanted")]
    floor: Option<u64>,
    /// easy, normal or hard: the same ground, with fewer or more monsters
    #[arg(long, value_name = "D", default_value_t)]
    difficulty: Difficulty,
    /// The way taken at each landing, from 1 [default: the first at each]
    #[arg(long, value_name = "1,2,…", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..), conflicts_with = "wanted")]
    route: Vec<u8>,
    /// The stem of a file in `campaigns/` [default: night]
    #[arg(long, value_name = "NAME")]
    campaign: Option<String>,
    #[command(flatten)]
    wanted: super::outset::Wanted,
}

impl Generate {
    pub fn run(self, folders: &Folders) -> Outcome {
        let Self { seed, floor, difficulty, route, campaign, wanted } = self;
        let content = folders.data().content()?;
        let seed = seed.unwrap_or_else(|| crate::tui::random_seed().0);
        let Some(floor) = floor else {
            let request = wanted.request();
            let floor = request.floor(&content, Seed(seed), difficulty)?;
            if let Some(note) = request.room_in_the_night(&content) {
                _ = writeln!(io::stderr(), "{}", printable(&note));
            }
            let flags = [
                ("place", request.place),
                ("room", request.room),
                ("twist", request.twist),
                ("prize", request.prize),
            ];
            let flags: String = flags
                .iter()
                .filter_map(|(flag, id)| Some(format!(" --{flag} \"{}\"", id.as_ref()?)))
                .collect();
            let text = map_text(&floor, &content);
            return Ok(write!(
                io::stdout(),
                "// duskwalk generate --seed {seed} --difficulty {difficulty}{flags}\n{text}"
            )?);
        };
        let chosen = campaign
            .as_ref()
            .map(|name| super::outset::named(&content.campaigns, "campaign", name))
            .transpose()?;
        let itinerary = Itinerary {
            content: &content,
            campaign: chosen.map_or(content.campaign(None), |kind| &content.campaigns[kind]),
            seed: Seed(seed),
        };
        let choices: Vec<_> = route.iter().map(|&way| usize::from(way) - 1).collect();
        let legs = itinerary.follow(&choices, usize::MAX);
        let (last, ways) = (legs.len(), itinerary.ways_on(&legs).len());
        let legs = match legs.get(..usize::try_from(floor).unwrap_or(0)).filter(|legs| !legs.is_empty()) {
            Some(legs) => legs,
            None if ways > 0 && floor > 0 => {
                return Err(Failure::Usage(format!(
                    "there is no way {} after floor {last}: they run from 1 to {ways}",
                    route[last - 1]
                )));
            }
            None => {
                return Err(Failure::Usage(format!("there is no floor {floor}: they run from 1 to {last}")));
            }
        };
        let floor_plan =
            itinerary.blueprint(legs, &[], |order| fair_floor(&content, &order, difficulty).blueprint);
        let text = map_text(&floor_plan, &content);
        let route = route
            .iter()
            .map(u8::to_string)
            .reduce(|all, way| format!("{all},{way}"))
            .map(|route| format!(" --route {route}"))
            .unwrap_or_default();
        let campaign =
            chosen.map(|kind| format!(" --campaign {}", content.campaigns[kind].id)).unwrap_or_default();
        Ok(write!(
            io::stdout(),
            "// duskwalk generate --seed {seed} --floor {floor} --difficulty {difficulty}{campaign}{route}\n{text}"
        )?)
    }
}
