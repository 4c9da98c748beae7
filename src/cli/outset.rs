//! The flags that choose a campaign, a thief, and what a floor must have.

use clap::Args;

use crate::content::files::nearest;
use crate::content::{Catalog, Content, Definition, Difficulty, Id, Kind, Seed, ThiefDef};
use crate::editor::Request;
use crate::game::Outset;

#[derive(Args, Clone)]
pub struct Cast {
    /// The stem of a file in `campaigns/`, such as short or debt [default: night]
    #[arg(long, value_name = "NAME", conflicts_with = "map")]
    pub campaign: Option<String>,
    /// An id in `thieves/` [default: burglar]
    #[arg(long, value_name = "NAME")]
    pub thief: Option<String>,
}

#[derive(Args)]
#[group(id = "wanted", multiple = true, conflicts_with = "campaign")]
pub struct Wanted {
    /// A floor of this name or tag
    #[arg(long, value_name = "NAME")]
    place: Option<String>,
    /// A floor that has this room, vault or defence
    #[arg(long, value_name = "ID")]
    room: Option<String>,
    /// A floor that has this twist
    #[arg(long, value_name = "ID")]
    twist: Option<String>,
    /// A floor that has this item as a prize
    #[arg(long, value_name = "ID")]
    prize: Option<String>,
}

impl Wanted {
    pub fn request(&self) -> Request {
        let [place, room, twist, prize] =
            [&self.place, &self.room, &self.twist, &self.prize].map(|name| name.as_deref().map(Id::new));
        Request { place, room, twist, prize }
    }
}

pub fn named<T: Definition>(catalog: &Catalog<T>, sort: &str, name: &str) -> Result<Kind<T>, String> {
    catalog.named(name).ok_or_else(|| {
        let names: Vec<_> = catalog.iter().map(|(_, def)| def.id().as_str()).collect();
        let meant = nearest(name, names.iter().copied()).unwrap_or_default();
        format!("no {sort} is called \"{name}\": did you mean \"{meant}\"? The choices: {}", names.join(", "))
    })
}

impl Cast {
    pub fn thief(&self, content: &Content) -> Result<Option<Kind<ThiefDef>>, String> {
        self.thief.as_ref().map(|name| named(&content.thieves, "thief", name)).transpose()
    }

    pub fn outset(&self, content: &Content, seed: Seed, difficulty: Difficulty) -> Result<Outset, String> {
        let campaign =
            self.campaign.as_ref().map(|name| named(&content.campaigns, "campaign", name)).transpose()?;
        Ok(Outset {
            campaign: campaign.map(|kind| content.campaigns[kind].id.clone()),
            thief: self.thief(content)?,
            seed,
            difficulty,
        })
    }
}
