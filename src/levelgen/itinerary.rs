//! A campaign's way from stage to stage for one seed: what is on offer at each landing, and the blueprint of each.

use super::Order;
use super::dice::Dice;
use super::heist::Heist;
use crate::content::{
    Blueprint, Bonus, Campaign, Content, ContractDef, Difficulty, Id, Kind, Purpose, Seed, Stage, Text,
    TwistDef,
};

/// One stage as the seed has dealt it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub stage: Id,
    /// Its place in `Content::floors`, unless the stage is a drawn map.
    pub floor: Option<usize>,
    pub twist: Option<Id>,
    pub prizes: Vec<Id>,
}

impl Leg {
    /// The names of its floor and its twist.
    pub fn names(&self, content: &Content) -> Vec<Id> {
        let floor = self.floor.iter().flat_map(|&floor| {
            content.floors[floor].tags.iter().cloned().chain([content.floors[floor].id()])
        });
        floor.chain(self.twist.clone()).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Itinerary<'a> {
    pub content: &'a Content,
    pub campaign: &'a Campaign,
    pub seed: Seed,
}

impl<'a> Itinerary<'a> {
    /// What can follow a route. With no route yet, what the first stage may be.
    pub fn ways_on(self, route: &[Leg]) -> Vec<Leg> {
        let stages: Vec<&Stage> = match route.last() {
            None => self.campaign.stages.iter().take(1).collect(),
            Some(leg) => self
                .campaign
                .stage(&leg.stage)
                .into_iter()
                .flat_map(|stage| &stage.next)
                .filter_map(|id| self.campaign.stage(id))
                .collect(),
        };
        let dice = &mut Dice::new(self.seed.stream(Purpose::Route, depth_of(route).saturating_add(1), 0));
        let mut ways = Vec::new();
        for stage in stages {
            if stage.map.is_some() {
                ways.push(Leg {
                    stage: stage.id.clone(),
                    floor: None,
                    twist: stage.twist.clone(),
                    prizes: Vec::new(),
                });
            }
            let mut floors = stage.pool.clone();
            dice.shuffle(&mut floors);
            floors.sort_by_key(|&floor| route.iter().any(|leg| leg.floor == Some(floor)));
            for floor in floors.into_iter().take(stage.choices.get() as usize) {
                let dealt: Vec<_> = route.iter().chain(&ways).collect();
                let leg = self.deal(stage, floor, &dealt, dice);
                ways.push(leg);
            }
        }
        ways
    }

    /// A twist and prizes that the night has not had yet.
    fn deal(self, stage: &Stage, floor: usize, dealt: &[&Leg], dice: &mut Dice) -> Leg {
        let def = &self.content.floors[floor];
        let twists = self.content.twists.iter().map(|(_, twist)| twist).filter(|twist| twist.suits(def));
        let twists: Vec<_> = twists
            .filter(|twist| twist.campaigns.is_empty() || twist.campaigns.contains(&self.campaign.id))
            .map(|twist| &twist.id)
            .filter(|&id| dealt.iter().all(|leg| leg.twist.as_ref() != Some(id)))
            .collect();
        let twist = dice.one_of(&twists).map(|&id| id.clone()).filter(|_| dice.chance(stage.twist_percent));
        let prizes = self.content.items.iter().filter(|(_, item)| {
            item.prize
                && !def.strongrooms.is_empty()
                && dealt.iter().all(|leg| !leg.prizes.contains(&item.id))
        });
        let mut prizes: Vec<_> = prizes.map(|(_, item)| item.id.clone()).collect();
        dice.shuffle(&mut prizes);
        prizes.truncate(stage.prizes.get() as usize);
        Leg { stage: stage.id.clone(), floor: Some(floor), twist: stage.twist.clone().or(twist), prizes }
    }

    /// The route to a floor, with these choices at the first landings and the first way at the rest. It stops short
    /// where the campaign ends, or has no such way.
    pub fn follow(self, choices: &[usize], floors: usize) -> Vec<Leg> {
        let mut route = Vec::new();
        for choice in [0].iter().chain(choices).chain(std::iter::repeat(&0)).take(floors) {
            let Some(leg) = self.ways_on(&route).into_iter().nth(*choice) else { break };
            route.push(leg);
        }
        route
    }

    /// The name of a leg's place, and what is said of it.
    pub fn heading(self, leg: &Leg) -> (&'a Text, &'a Text) {
        match leg.floor {
            Some(floor) => (&self.content.floors[floor].name, &self.content.floors[floor].about),
            None => (&self.map(leg).name, &self.map(leg).about),
        }
    }

    /// How many monsters it has, apart from those of its drawn rooms.
    pub fn watch(self, leg: &Leg, difficulty: Difficulty) -> usize {
        self.order(leg, 1).map_or_else(
            || self.map(leg).monsters.len(),
            |order| order.monsters(self.content, difficulty) as usize,
        )
    }

    /// The floor at the end of a route, as it is played. `generate` makes it, unless it is drawn.
    pub fn blueprint(
        self,
        route: &[Leg],
        contracts: &[Kind<ContractDef>],
        generate: impl FnOnce(Order<'a>) -> Blueprint,
    ) -> Blueprint {
        let leg = route.last().expect("a campaign has a first stage");
        let mut triggers = self.campaign.script();
        triggers
            .extend(contracts.iter().flat_map(|&contract| self.content.contracts[contract].triggers.clone()));
        let mut blueprint = match self.order(leg, depth_of(route)) {
            Some(order) => {
                let rooms_met = self.rooms_along(&route[..route.len() - 1]);
                generate(Order { triggers, rooms_met, ..order })
            }
            None => {
                let mut map = self.map(leg).clone();
                if let Some(twist) = self.twist(leg) {
                    map.perks.extend(&twist.perks);
                    map.script.triggers.extend_from_slice(&twist.triggers);
                }
                map.script.triggers.append(&mut triggers);
                map
            }
        };
        let contracts = contracts.iter().map(|&contract| &self.content.contracts[contract]);
        blueprint.bonus.extend(
            contracts
                .filter_map(|it| Some(Bonus { goal: it.goal.resolve(self.content)?, gold: it.gold.get() })),
        );
        blueprint
    }

    /// The vaults and defences of a route's floors.
    pub fn rooms_along(self, route: &[Leg]) -> Vec<Id> {
        let orders = (1..).zip(route).filter_map(|(floors, leg)| self.order(leg, depth_of(&route[..floors])));
        orders.fold(Vec::new(), |rooms_met, order| {
            let mut order = Order { rooms_met, ..order };
            let heist = Heist::draw(self.content, &order);
            order.rooms_met.extend(heist.iter().flat_map(Heist::rooms).map(|room| room.id.clone()));
            order.rooms_met
        })
    }

    fn map(self, leg: &Leg) -> &'a Blueprint {
        let map =
            self.campaign.stage(&leg.stage).and_then(|stage| self.content.maps.get(stage.map.as_ref()?));
        map.expect("loading has read every stage's map")
    }

    fn twist(self, leg: &Leg) -> Option<&'a TwistDef> {
        Some(&self.content.twists[self.content.twists.find(leg.twist.as_ref()?)?])
    }

    fn order(self, leg: &Leg, depth: u8) -> Option<Order<'a>> {
        let (content, stage) = (self.content, self.campaign.stage(&leg.stage)?);
        Some(Order {
            twist: self.twist(leg),
            prizes: leg.prizes.iter().filter_map(|id| content.pickup(id)).collect(),
            clues: stage.clues.get() as usize,
            is_rough: stage.rough,
            monsters_percent: stage.monsters_percent.map_or(100, |percent| percent.get()),
            ..Order::plain(&content.floors[leg.floor?], self.seed, depth)
        })
    }
}

fn depth_of(route: &[Leg]) -> u8 {
    u8::try_from(route.len()).unwrap_or(u8::MAX)
}
