//! When two worlds count as the same, and how far the thief has got in one.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use crate::content::script::{Condition, Consequence, GoalDef, Trigger, When, builtin};
use crate::content::{Content, Goal, Habit, Id, MonsterDef, Perk, Pickup, Sense, part};
use crate::game::world::{Monster, ScriptState, World};
use crate::game::{Stance, Thief, Ward};

/// What holds for the whole of one search.
pub struct Facts {
    /// After how many turns all that goes by the clock comes round together, if turns may be counted so.
    pub period: Option<i32>,
    /// The last turn that a trigger or a goal names. Until then, no two turns are alike.
    horizon: i32,
    /// One is on the floor, or may come.
    pub has_noses: bool,
    /// The thief's trail is followed. A loose search overlooks a nose that is yet to come.
    pub minds_scent: bool,
    pub smells_blood: bool,
    pub has_moths: bool,
    pub minds_motion: bool,
    /// The highest figure that anything waits for, in each counter but the alert.
    thresholds: BTreeMap<Id, i32>,
    /// The triggers that the thief sets off, and that do more than speak.
    mechanisms: BTreeSet<usize>,
}

/// How far the thief has got. It only orders the search.
#[derive(Clone, Copy)]
pub struct Progress {
    /// Alike for worlds in which he has gained the same things.
    pub stage: u64,
    /// Alike if he has also done the same to the lights, the guards and his kit.
    pub situation: u64,
    pub goals: i32,
    pub means: i32,
    /// Nobody is astir, and nothing is working.
    pub is_calm: bool,
}

/// A condition, and those inside it.
pub fn leaves(condition: &Condition) -> Vec<&Condition> {
    match condition {
        Condition::Not(inner) => leaves(inner),
        Condition::Any(several) | Condition::All(several) => several.iter().flat_map(leaves).collect(),
        _ => vec![condition],
    }
}

fn conditions(trigger: &Trigger) -> impl Iterator<Item = &Condition> {
    let own = if let When::If(condition) = &trigger.when { Some(condition) } else { None };
    own.into_iter().chain(&trigger.given).flat_map(leaves)
}

/// Those on the floor who can smell, each with how far.
pub fn noses(world: &World) -> impl Iterator<Item = (&Monster, i32)> {
    world.crowd.all().iter().filter_map(|monster| {
        Some((
            monster,
            part!(world.content().monsters[monster.kind].senses, Sense::Smell { range } => range.get())?,
        ))
    })
}

/// The kinds of monster that are on the floor, or that a trigger can bring.
fn kinds(world: &World) -> Vec<&MonsterDef> {
    let content = world.content();
    let named = world.script.script.written.consequences().filter_map(|consequence| match consequence {
        Consequence::Spawn(monster) => content.monsters.find(&monster.kind),
        Consequence::Send(patrol) => content.monsters.find(&patrol.kind),
        Consequence::Change(_, _, to) => content.monsters.find(to),
        _ => None,
    });
    world
        .crowd
        .all()
        .iter()
        .map(|monster| monster.kind)
        .chain(named)
        .map(|kind| &content.monsters[kind])
        .collect()
}

fn period(world: &World, content: &Content, kinds: &[&MonsterDef], has_noses: bool) -> Option<i32> {
    let habits = kinds.iter().flat_map(|def| &def.habits).map(|habit| match habit {
        Habit::Sweeps(turns) => 8 * turns.get(),
        Habit::Pans { eighths, turns } => (2 * eighths.get().abs()).max(1) * turns.get(),
        Habit::GlancesBack(turns) => turns.get(),
        Habit::Naps { awake, asleep } => awake.get() + asleep.get(),
        Habit::SeeksLight(_) => 16,
        _ => 1,
    });
    let perks = content.items.iter().flat_map(|(_, def)| &def.perks);
    let perks =
        perks.chain(content.talents.iter().flat_map(|(_, def)| &def.perks)).chain(&world.thief.passing);
    let storms = perks.map(|perk| if let Perk::Lightning(turns) = perk { turns.get() } else { 1 });
    let periods = habits.chain(storms).chain(world.script.script.periods.iter().copied());
    periods.chain(has_noses.then_some(2)).try_fold(1i32, |all, own| {
        let multiples = (1..=own).map(|times| all.saturating_mul(times));
        multiples.take_while(|&both| both <= 100_000).find(|both| both % own == 0)
    })
}

/// Whether a trigger or a goal could be met by the bell, or by the light, the relief or the alert that it brings.
fn minds_the_bell(world: &World) -> bool {
    let script = &world.script.script.written;
    let has_reliefs = world.crowd.all().iter().any(|monster| monster.beat.patrol.len() > 1)
        || script
            .consequences()
            .any(|it| matches!(it, Consequence::Patrol(..) | Consequence::Spawn(_) | Consequence::Send(_)));
    let minds = |condition: &Condition| match condition {
        Condition::AtLeast(counter, _) | Condition::Done(GoalDef::Count(counter, ..)) => {
            counter.as_str() == builtin::ALERT
        }
        Condition::Burning(_) => true,
        Condition::In(name, _) => has_reliefs && name.as_str() != builtin::THIEF,
        Condition::Weighed(_) | Condition::Near(..) | Condition::Calm(_) => has_reliefs,
        _ => false,
    };
    let counts_alert =
        |goal: &Goal| matches!(goal, Goal::Count { counter, .. } if counter.as_str() == builtin::ALERT);
    let is_minding = |trigger: &Trigger| {
        matches!(trigger.when, When::Bell | When::Alert(_)) || conditions(trigger).any(minds)
    };
    world.briefing.bell > 0
        && (script.triggers.iter().any(is_minding) || world.briefing.objective.iter().any(counts_alert))
}

impl Facts {
    /// With `is_timeless`, a later turn is as good as an earlier one.
    pub fn of(world: &World, is_timeless: bool, is_strict: bool) -> Self {
        let (kinds, triggers) = (kinds(world), &world.script.script.written.triggers);
        let senses = || kinds.iter().flat_map(|def| &def.senses);
        let has_noses = senses().any(|sense| matches!(sense, Sense::Smell { .. }));
        let (mut horizon, mut thresholds) = (0, BTreeMap::<Id, i32>::new());
        for trigger in triggers {
            if let When::Turn(turn) = trigger.when {
                horizon = horizon.max(turn.get());
            }
            for condition in conditions(trigger) {
                match condition {
                    Condition::Done(GoalDef::Within(turns)) => horizon = horizon.max(turns.get()),
                    Condition::AtLeast(counter, least) if counter.as_str() != builtin::ALERT => {
                        let most = thresholds.entry(counter.clone()).or_default();
                        *most = least.get().max(*most);
                    }
                    _ => {}
                }
            }
        }
        for goal in &world.briefing.objective {
            if let Goal::Within(turns) = goal {
                horizon = horizon.max(*turns);
            }
        }
        let is_mechanism = |trigger: &Trigger| {
            let is_his = !matches!(
                trigger.when,
                When::Start
                    | When::Turn(_)
                    | When::Every(_)
                    | When::Bell
                    | When::Alert(_)
                    | When::Alarm
                    | When::Escape
                    | When::EscapeBy(_)
            );
            is_his && trigger.then.iter().any(|it| !matches!(it, Consequence::Say(_) | Consequence::Read(_)))
        };
        Self {
            period: period(world, world.content(), &kinds, has_noses)
                .filter(|_| is_timeless && !minds_the_bell(world)),
            horizon,
            has_noses,
            minds_scent: has_noses && (is_strict || noses(world).next().is_some()),
            smells_blood: senses().any(|sense| matches!(sense, Sense::Blood { .. })),
            has_moths: kinds.iter().flat_map(|def| &def.habits).any(|it| matches!(it, Habit::SeeksLight(_))),
            minds_motion: senses().any(|it| matches!(it, Sense::Motion { .. } | Sense::Stillness { .. })),
            thresholds,
            mechanisms: (0..triggers.len()).filter(|&index| is_mechanism(&triggers[index])).collect(),
        }
    }

    /// All that bears on what happens next, but for the thief's cell. `terrain` is the digest of the terrain.
    pub fn key(&self, world: &World, terrain: u64) -> u64 {
        // Every field is named, so that a new one stops the build here.
        let World {
            briefing,
            vision: _,
            tally: _,
            stage,
            thief,
            crowd,
            items,
            devices,
            evidence,
            trail,
            washed,
            script,
        } = world;
        let ScriptState {
            script,
            fired,
            pending,
            holding,
            jammed,
            counters,
            verdict,
            unmet: _,
            looked_at: _,
        } = script;
        let (mut hasher, turn) = (FixedState::default().build_hasher(), world.turn());
        match self.period {
            Some(period) => (turn % period, turn.min(self.horizon + 1)).hash(&mut hasher),
            None => turn.hash(&mut hasher),
        }
        for index in fired.keys().filter(|&&index| !script.written.triggers[index].repeat) {
            index.hash(&mut hasher);
        }
        for (index, due) in pending {
            (index, due - turn).hash(&mut hasher);
        }
        // A trigger may add to the objective.
        briefing.objective.len().hash(&mut hasher);
        (holding, jammed, counters, verdict.is_some(), items, devices, evidence).hash(&mut hasher);
        (terrain, stage.lamps(), stage.smoke(), stage.wedges(), stage.under(), crowd.all()).hash(&mut hasher);
        if self.smells_blood || thief.scorched + thief.wounds() == 0 {
            thief.hash(&mut hasher);
        } else {
            Thief { scorched: 0, health: thief.max_health, ..thief.clone() }.hash(&mut hasher);
        }
        if self.minds_scent {
            for (age, cell) in trail.iter().enumerate().filter(|(_, cell)| cell.is_some()) {
                (age, cell).hash(&mut hasher);
            }
            washed.hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Whether the world has something that goes by the very turn, though turns are counted round a period: where
    /// a searcher looks, or the bell.
    pub fn breaks_period(&self, world: &World) -> bool {
        self.period.is_some()
            && (world.crowd.all().iter().any(|monster| monster.stance() == Stance::Searching)
                || (1..=world.turn()).contains(&world.briefing.bell))
    }

    pub fn progress(&self, world: &World) -> Progress {
        let (thief, content) = (&world.thief, world.content());
        let mut hasher = FixedState::default().build_hasher();
        let (mut goals, mut means) = (0, 0);
        for goal in &world.briefing.objective {
            let is_done = thief.has_done(goal) && !matches!(goal, Goal::Escort(_));
            let part = match goal {
                Goal::Steal(worth) => 8 * i64::from(thief.haul.min(*worth)) / i64::from(*worth).max(1),
                Goal::Count { counter, to, .. } => world.script.counter(counter).min(*to).into(),
                Goal::Escort(name) => {
                    goals +=
                        world.named(name).filter(|(_, it)| it.ward == Some(Ward::Following)).count() as i32;
                    0
                }
                _ => 0,
            };
            (goals, means) = (goals + i32::from(is_done), means + part as i32);
            (is_done, part, goals, matches!(goal, Goal::Steal(_) if !is_done).then_some(thief.haul))
                .hash(&mut hasher);
        }
        let is_of_use =
            |&&item: &&_| content.worth(Pickup::Item(item)) == 0 || content.items[item].grants.is_some();
        let things = thief.satchel.iter().filter(is_of_use).map(|item| item.index());
        let worked = world.script.fired.keys().copied().filter(|index| self.mechanisms.contains(index));
        for gain in things.chain(worked.map(|index| !index)) {
            gain.hash(&mut hasher);
            means += 1;
        }
        for (counter, &most) in &self.thresholds {
            let count = world.script.counter(counter).min(most);
            count.hash(&mut hasher);
            means += count.min(100);
        }
        (thief.tools.len(), thief.pulled_lever).hash(&mut hasher);
        means += thief.tools.len() as i32 + i32::from(thief.pulled_lever);
        let stage = hasher.finish();
        (world.stage.lamps(), &thief.tools, &world.script.holding).hash(&mut hasher);
        for is_standing in world.crowd.all().iter().map(Monster::is_standing) {
            is_standing.hash(&mut hasher);
        }
        let is_astir = |it: &Monster| it.stance().is_conscious() && it.stance() != Stance::Calm;
        let is_calm = !world.crowd.all().iter().any(is_astir)
            && world.devices.is_empty()
            && world.stage.smoke().is_empty()
            && world.stage.under().is_empty()
            && world.script.pending.is_empty();
        Progress { stage, situation: hasher.finish(), goals, means, is_calm }
    }
}
