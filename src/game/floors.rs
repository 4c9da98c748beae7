//! How a game begins, passes from floor to floor, and ends.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::opening::{Opening, equipped, open};
use super::vetting::fair_floor;
use super::world::World;
use super::{
    Briefing, Ending, Event, FloorRecord, Game, NoStart, Passage, Phase, Refusal, Run, RunKind, Thief,
    Vision, fence, view,
};
use crate::content::script::Condition;
use crate::content::{Blueprint, Content, Difficulty, FeatTime, Id, Kind, NIGHT, Prose, Seed, ThiefDef};
use crate::levelgen::Leg;

/// The choices with which a campaign begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outset {
    /// `None` is the night in the keep.
    pub campaign: Option<Id>,
    /// `None` is the first that is defined.
    pub thief: Option<Kind<ThiefDef>>,
    pub seed: Seed,
    pub difficulty: Difficulty,
}

impl Game {
    /// A game on one map.
    pub fn on_map(
        content: &Arc<Content>,
        blueprint: &Blueprint,
        difficulty: Difficulty,
        vision: Vision,
    ) -> Result<Self, NoStart> {
        blueprint.start.ok_or(NoStart)?;
        let thief = equipped(content, blueprint.thief, blueprint.kit.is_none(), difficulty);
        Ok(Self::entering(
            content,
            blueprint,
            Run::new(RunKind::LoneMap, difficulty),
            thief,
            BTreeMap::new(),
            vision,
        ))
    }

    /// The night in the keep, for the usual thief.
    pub fn in_keep(content: &Arc<Content>, seed: Seed, difficulty: Difficulty, vision: Vision) -> Self {
        Self::set_out(content, &Outset { seed, difficulty, ..Outset::default() }, vision)
    }

    pub fn set_out(content: &Arc<Content>, outset: &Outset, vision: Vision) -> Self {
        let content = &content.for_campaign(outset.campaign.as_ref());
        let campaign = outset.campaign.clone().filter(|id| id.as_str() != NIGHT);
        let mut run = Run { campaign, ..Run::new(RunKind::Keep(outset.seed), outset.difficulty) };
        run.route = run.itinerary(content).ways_on(&[]).into_iter().take(1).collect();
        let blueprint = run
            .itinerary(content)
            .blueprint(&run.route, &[], |order| fair_floor(content, &order, run.difficulty).blueprint);
        let fixed = run.campaign(content).thief.as_ref().and_then(|id| content.thieves.find(id));
        let calling = fixed
            .or(outset.thief)
            .or(blueprint.thief)
            .or_else(|| content.thieves.iter().next().map(|(kind, _)| kind));
        let mut thief = equipped(content, calling, blueprint.kit.is_none(), run.difficulty);
        thief.pockets = run.campaign(content).pockets.map(|pockets| pockets.get() as usize);
        let talents = run.campaign(content).talents.iter().filter_map(|id| content.talents.find(id));
        talents.for_each(|talent| thief.learn(content, talent));
        Self::entering(content, &blueprint, run, thief, BTreeMap::new(), vision)
    }

    pub(super) fn go_on(&mut self, way: usize) -> Result<Vec<Event>, Refusal> {
        let content = Arc::clone(&self.view.content);
        let leg: Leg = self.view.run.ways_on(&content).into_iter().nth(way).ok_or(Refusal::NotNow)?;
        let mut run = Run { phase: Phase::Sneaking, passage: Passage::default(), ..self.view.run.clone() };
        run.route.push(leg);
        let contracts = std::mem::take(&mut run.contracts);
        let blueprint = run.itinerary(&content).blueprint(&run.route, &contracts, |order| {
            fair_floor(&content, &order, run.difficulty).blueprint
        });
        let counters = std::mem::take(&mut self.world.script.counters);
        *self = Self::entering(
            &content,
            &blueprint,
            run,
            self.world.thief.arriving(&content),
            counters,
            self.world.vision,
        );
        Ok([Event::FloorEntered].into_iter().chain(self.opening.clone()).collect())
    }

    fn entering(
        content: &Arc<Content>,
        blueprint: &Blueprint,
        run: Run,
        thief: Thief,
        counters: BTreeMap<Id, i32>,
        vision: Vision,
    ) -> Self {
        let (world, Opening { events, disclosures, firings }) =
            open(content, blueprint, &run, thief, counters, vision);
        let memory = view::case_the_floor(&world, blueprint.rumour);
        let mut game = Self::resume(world, run, memory);
        game.view.follow_firings(&game.world, &firings);
        game.view.learn_rounds_to_come(&game.world);
        game.view.learn(&mut game.world, &disclosures, &firings, &events);
        Self { opening: events, ..game }
    }

    pub(super) fn leave_floor(&mut self) -> Vec<Event> {
        let content = Arc::clone(&self.view.content);
        let World { briefing, thief, crowd, script, .. } = &mut self.world;
        // It is no part of his haul, or one bonus would win another.
        thief.gold = thief.gold.saturating_add(earnings(briefing, thief));
        let from = script.alert();
        script.raise_alert(content.rules.alert_flight.get() * i32::from(crowd.is_hunting()));
        let to = script.alert();
        self.look();

        let is_last = self.view.run.ways_on(&content).is_empty();
        let stage =
            self.view.run.route.last().and_then(|leg| self.view.run.campaign(&content).stage(&leg.stage));
        let has_fence = !is_last && stage.is_some_and(|stage| stage.fence);
        self.view.run.passage = self.parting_words(is_last, has_fence);
        self.note_feats(is_last);
        if is_last {
            return vec![self.end(Ending::Escaped)];
        }
        let stock = if has_fence { fence::stock(&self.world, &self.view.run) } else { Vec::new() };
        let (opponent, answers) =
            (&self.view.run.campaign(&content).opponent, stage.is_some_and(|it| it.answer));
        self.view.run.opposition.advance(opponent, &self.world, answers);
        self.record_floor(true);
        self.view.run.phase = Phase::Fence(stock);
        [Event::FloorLeft].into_iter().chain((to > from).then_some(Event::AlertRose { from, to })).collect()
    }

    fn all_hold(&self, given: &[Condition]) -> bool {
        given.iter().all(|condition| self.world.holds(condition))
    }

    /// The map's own ending, and then the campaign's or the fence's remark.
    fn parting_words(&mut self, is_last: bool, has_fence: bool) -> Passage {
        let (content, run) = (Arc::clone(&self.view.content), &self.view.run);
        let campaign = run.campaign(&content);
        let scene = match () {
            () if run.kind == RunKind::LoneMap => None,
            () if is_last => campaign.endings.iter().find(|ending| self.all_hold(&ending.given)),
            () => {
                let fresh = campaign.remarks.iter().enumerate().find(|(index, remark)| {
                    has_fence && !run.remarks.contains(index) && self.all_hold(&remark.given)
                });
                fresh.map(|(index, remark)| {
                    self.view.run.remarks.push(index);
                    remark
                })
            }
        };
        let said = scene.map(|scene| scene.text.to_string()).unwrap_or_default();
        Passage {
            name: scene.map(|scene| scene.name.clone()).unwrap_or_default(),
            text: Prose::new(&format!("{}\n\n{said}", self.world.briefing.closing)),
        }
    }

    fn note_feats(&mut self, is_last: bool) {
        let (content, run) = (Arc::clone(&self.view.content), &self.view.run);
        let counts = run.kind != RunKind::LoneMap && !run.campaign(&content).is_a_lesson();
        let feats =
            content.feats.iter().map(|(_, feat)| feat).filter(|feat| counts && content.awards(&feat.id));
        let done = feats.filter(|feat| {
            (is_last || feat.after == FeatTime::Floor)
                && !run.feats.contains(&feat.id)
                && self.all_hold(&feat.given)
        });
        let done: Vec<_> = done.map(|feat| feat.id.clone()).collect();
        self.view.run.feats.extend(done);
    }

    pub(super) fn end(&mut self, ending: Ending) -> Event {
        if self.view.run.phase == Phase::Sneaking {
            self.record_floor(ending == Ending::Escaped);
        }
        if !matches!(ending, Ending::Escaped | Ending::Failed) {
            self.view.run.passage = Passage::default();
        }
        self.view.run.phase = Phase::Over(ending);
        Event::Ended(ending)
    }

    fn record_floor(&mut self, finished: bool) {
        let (World { briefing, tally, thief, .. }, run) = (&self.world, &mut self.view.run);
        let bonuses_won =
            briefing.bonus.iter().filter(|bonus| finished && thief.has_done(&bonus.goal)).count();
        run.record.push(FloorRecord {
            name: briefing.name.clone(),
            tally: *tally,
            haul: thief.haul.saturating_add(if finished { earnings(briefing, thief) } else { 0 }),
            finished,
            bonuses_won,
            bonuses: briefing.bonus.len(),
        });
        for known in &self.view.memory.acquaintances {
            if !run.met.contains(&known.kind) {
                run.met.push(known.kind);
            }
        }
    }
}

/// What the bonuses that he has won will pay.
fn earnings(briefing: &Briefing, thief: &Thief) -> i32 {
    let won = briefing.bonus.iter().filter(|bonus| thief.has_done(&bonus.goal));
    won.fold(0, |all, bonus| bonus.gold.saturating_add(all))
}
