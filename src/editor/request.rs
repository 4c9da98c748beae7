//! Straight to one's own content: a floor that has what is asked for, or one stage of a campaign.

use std::sync::Arc;

use crate::content::files::nearest;
use crate::content::{Blueprint, Catalog, Content, Definition, Difficulty, Id, Kind, Pickup, Seed};
use crate::game::{Game, Outset, Vision, fair_floor};
use crate::levelgen::{self, Draft, Order, Wanted};

/// A room may fit only some plans of a floor. This many are tried of each floor.
const MOST_PLANS: u64 = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// A floor's name or tag.
    pub place: Option<Id>,
    pub room: Option<Id>,
    pub twist: Option<Id>,
    pub prize: Option<Id>,
}

fn unknown<'a>(sort: &str, id: &Id, names: impl Iterator<Item = &'a str>) -> String {
    let meant = nearest(id.as_str(), names).map(|name| format!(": did you mean \"{name}\"?"));
    format!("no {sort} is called \"{id}\"{}", meant.unwrap_or_default())
}

fn find<T: Definition>(catalog: &Catalog<T>, sort: &str, id: &Option<Id>) -> Result<Option<Kind<T>>, String> {
    let names = || catalog.iter().map(|(_, definition)| definition.id().as_str());
    id.as_ref().map(|id| catalog.find(id).ok_or_else(|| unknown(sort, id, names()))).transpose()
}

impl Request {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Where the night itself can deal the room that is asked for.
    pub fn room_in_the_night(&self, content: &Content) -> Option<String> {
        let room = &content.rooms[content.rooms.find(self.room.as_ref()?)?];
        let orders = Order::all_for(content, Wanted { room: Some(room), ..Wanted::default() }, Seed(0));
        let floors =
            orders.iter().map(|order| order.floor).filter(|floor| content.campaign(None).draws_on(floor));
        let mut names = Vec::from_iter(floors.map(|floor| floor.name.as_str()));
        names.sort();
        Some(match &names[..] {
            [] => format!("No floor of the night asks for \"{}\".", room.id),
            _ => format!("In the night, \"{}\" can come up in {}.", room.id, names.join(", ")),
        })
    }

    /// The same seed gives the same floor. The error says why there is none.
    pub fn floor(
        &self,
        content: &Arc<Content>,
        seed: Seed,
        difficulty: Difficulty,
    ) -> Result<Blueprint, String> {
        let wanted = Wanted {
            place: None,
            room: find(&content.rooms, "room", &self.room)?.map(|kind| &content.rooms[kind]),
            twist: find(&content.twists, "twist", &self.twist)?.map(|kind| &content.twists[kind]),
            prize: find(&content.items, "item", &self.prize)?,
        };
        let mut orders = Order::all_for(content, wanted, seed);
        if let Some(place) = &self.place {
            if !content.floors.iter().any(|floor| floor.answers_to(place)) {
                return Err(unknown("floor", place, content.floors.iter().map(|floor| floor.name.as_str())));
            }
            orders.retain(|order| order.floor.answers_to(place));
        }
        let has_room = |draft: &Draft| self.room.as_ref().is_none_or(|room| draft.rooms.contains(room));
        let has_prize = |Draft { blueprint, .. }: &Draft| {
            wanted
                .prize
                .is_none_or(|prize| blueprint.items.iter().any(|&(_, item)| item == Pickup::Item(prize)))
        };
        let mut fits = false;
        for (plan, order) in (0..MOST_PLANS).flat_map(|plan| orders.iter().map(move |order| (plan, order))) {
            let order = Order { seed: Seed(seed.0.wrapping_add(plan << 32)), ..order.clone() };
            // Judging a floor costs far more than drafting one.
            let rough = levelgen::draft(content, &order, difficulty);
            fits |= has_room(&rough);
            if has_room(&rough) && has_prize(&rough) {
                let fair = fair_floor(content, &order, difficulty);
                return Ok(if has_room(&fair) && has_prize(&fair) { fair } else { rough }.blueprint);
            }
        }
        let floors =
            self.place.as_ref().map_or("no floor".to_owned(), |place| format!("no floor called \"{place}\""));
        Err(match &self.room {
            Some(room) if orders.is_empty() => {
                format!("{floors} asks for the room \"{room}\", by its id or its tags")
            }
            Some(room) if !fits => format!("{floors} that asks for the room \"{room}\" has space for it"),
            _ => format!("{floors} has a place for the prize"),
        })
    }
}

/// A campaign as if it began at one of its stages.
pub fn at_stage(content: &Content, outset: &Outset, stage: &Id, vision: Vision) -> Result<Game, String> {
    let mut campaign = content.campaign(outset.campaign.as_ref()).clone();
    let Some(place) = campaign.stages.iter().position(|own| own.id == *stage) else {
        let stages: Vec<_> = campaign.stages.iter().map(|stage| stage.id.as_str()).collect();
        return Err(format!(
            "the campaign \"{}\" has no stage \"{stage}\". It has: {}",
            campaign.id,
            stages.join(", ")
        ));
    };
    campaign.stages.swap(0, place);
    let mut content = content.clone();
    content.campaigns.define(campaign);
    Ok(Game::set_out(&Arc::new(content), outset, vision))
}
