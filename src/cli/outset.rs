//! The flags that choose a campaign and a thief.

use clap::Args;

use super::Failure;
use crate::content::files::nearest;
use crate::content::{Catalog, Content, Definition, Difficulty, Kind, Seed, ThiefDef};
use crate::game::Outset;

#[derive(Args)]
pub struct Cast {
    /// The stem of a file in `campaigns/`, such as short or debt [default: night]
    #[arg(long, value_name = "NAME", conflicts_with = "map")]
    pub campaign: Option<String>,
    /// An id in `thieves/` [default: burglar]
    #[arg(long, value_name = "NAME")]
    pub thief: Option<String>,
}

pub fn named<T: Definition>(catalog: &Catalog<T>, sort: &str, name: &str) -> Result<Kind<T>, Failure> {
    catalog.named(name).ok_or_else(|| {
        let names: Vec<_> = catalog.iter().map(|(_, def)| def.id().as_str()).collect();
        let meant = nearest(name, names.iter().copied()).unwrap_or_default();
        Failure::input(format!(
            "no {sort} is called \"{name}\": did you mean \"{meant}\"? The choices: {}",
            names.join(", ")
        ))
    })
}

impl Cast {
    pub fn thief(&self, content: &Content) -> Result<Option<Kind<ThiefDef>>, Failure> {
        self.thief.as_ref().map(|name| named(&content.thieves, "thief", name)).transpose()
    }

    pub fn outset(&self, content: &Content, seed: Seed, difficulty: Difficulty) -> Result<Outset, Failure> {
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
