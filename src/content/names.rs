//! Which names the content defines, and what to say of one that it does not.

use super::files::{Guess, guess};
use super::{Catalog, Content, Definition, Difficulty, Id, Sort, Verb};

const NAMED_SORTS: [Sort; 6] =
    [Sort::Terrain, Sort::Light, Sort::Item, Sort::Tool, Sort::Monster, Sort::Talent];

impl Content {
    /// Why nothing of these sorts may have this name, and the nearest that something has.
    pub(super) fn advice_on(&self, id: &Id, sorts: &[Sort]) -> String {
        let nearest = match guess(id.as_str(), sorts.iter().flat_map(|&sort| self.names(sort))) {
            Some(Guess::Likely(name)) => Ok(format!("did you mean \"{name}\"?")),
            Some(Guess::Remote(name)) => Err(format!("the nearest name is \"{name}\"")),
            None => Err("none is defined".to_owned()),
        };
        let declaration = format!("id: \"{id}\"");
        let faulty = || self.sources.iter().find(|file| file.text.contains(&declaration));
        let is_a_room = self.defines(Sort::Room, id);
        if let Some(sort) = NAMED_SORTS.into_iter().find(|&sort| self.defines(sort, id)) {
            format!("it names another sort of thing ({sort}); {}", nearest.unwrap_or_else(|remote| remote))
        } else if let Some(file) = faulty().filter(|_| !is_a_room) {
            format!("its definition in {} has a mistake, so mend that first", file.path)
        } else {
            nearest.unwrap_or_else(|remote| {
                format!("{remote}. If it is from a mod, name the mod with --data, and check its folder")
            })
        }
    }

    pub(super) fn defines(&self, sort: Sort, id: &Id) -> bool {
        match sort {
            Sort::Terrain => self.terrain.find(id).is_some(),
            Sort::Light => self.lights.find(id).is_some(),
            Sort::Item => self.items.find(id).is_some(),
            Sort::Tool => self.tools.find(id).is_some(),
            Sort::Pickup => self.pickup(id).is_some(),
            Sort::Monster => self.monsters.find(id).is_some(),
            Sort::Talent => self.talents.find(id).is_some(),
            _ => self.names(sort).iter().any(|name| Id::new(name) == *id),
        }
    }

    /// Every name of one sort.
    pub fn names(&self, sort: Sort) -> Vec<&str> {
        fn ids<T: Definition>(catalog: &Catalog<T>) -> Vec<&str> {
            catalog.iter().map(|(_, definition)| definition.id().as_str()).collect()
        }
        match sort {
            Sort::Terrain => ids(&self.terrain),
            Sort::Light => ids(&self.lights),
            Sort::Item => ids(&self.items),
            Sort::Tool => ids(&self.tools),
            Sort::Pickup => [ids(&self.items), ids(&self.tools)].concat(),
            Sort::Monster => ids(&self.monsters),
            Sort::Talent => ids(&self.talents),
            Sort::Room => self.rooms.iter().flat_map(|(_, room)| room.names()).map(Id::as_str).collect(),
            Sort::Belonging => [ids(&self.items), ids(&self.tools), ids(&self.talents)].concat(),
            Sort::Changeable => [ids(&self.terrain), ids(&self.lights), ids(&self.monsters)].concat(),
            Sort::Target => [self.names(Sort::Pickup), ids(&self.terrain), ids(&self.monsters)].concat(),
            Sort::Circumstance => {
                let answers = self.campaigns.iter().flat_map(|(_, campaign)| &campaign.opponent.answers);
                let answers = answers.map(|answer| answer.id.as_str()).collect();
                [
                    ids(&self.thieves),
                    ids(&self.twists),
                    ids(&self.campaigns),
                    self.names(Sort::Floor),
                    answers,
                    Difficulty::ALL.map(Difficulty::name).into(),
                ]
                .concat()
            }
            Sort::Trick => [ids(&self.tools), Verb::TRICKS.map(Verb::name).into()].concat(),
            Sort::Thief => ids(&self.thieves),
            Sort::Job => ids(&self.jobs),
            Sort::Twist => ids(&self.twists),
            Sort::Campaign => ids(&self.campaigns),
            Sort::Floor => self
                .floors
                .iter()
                .flat_map(|floor| floor.tags.iter().map(Id::as_str).chain([floor.name.as_str()]))
                .collect(),
        }
    }
}

impl std::fmt::Display for Sort {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Terrain => "terrain",
            Self::Light => "light",
            Self::Item => "item",
            Self::Tool => "tool",
            Self::Pickup => "item or tool",
            Self::Monster => "monster",
            Self::Talent => "talent",
            Self::Room => "room or tag",
            Self::Belonging => "item, tool or talent",
            Self::Changeable => "terrain, light or monster",
            Self::Target => "item, terrain or monster",
            Self::Circumstance => "thief, campaign, floor or twist",
            Self::Trick => "tool or verb",
            Self::Thief => "thief",
            Self::Job => "job",
            Self::Twist => "twist",
            Self::Campaign => "campaign",
            Self::Floor => "floor or tag",
        })
    }
}
