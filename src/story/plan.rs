//! A plan in words: the names of its legs, and what it comes to.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{bearing, capitalised, count};
use crate::content::script::{Price, When};
use crate::content::{AlertLevel, Goal, Kind, MonsterDef, Onset, Perk, Pickup};
use crate::game::{
    Doubt, Manner, Plan, PlanRefusal, PlannedStep, PlayerView, ResolvedAction, Risk, RunKind, Tick, Toll,
};
use crate::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Empty,
    Clear,
    Doubtful,
    /// With the worst that anybody makes of him, which is `Safe` if it goes wrong in some other way.
    Wrong(Risk),
    Stuck,
}

/// The steps in runs: each way that was pointed at, each trick, and the moves or waits that were keyed in a row.
pub fn legs(steps: &[PlannedStep]) -> impl Iterator<Item = Range<usize>> {
    let is_keyed =
        |index: usize| steps[index].starts_leg && steps.get(index + 1).is_none_or(|next| next.starts_leg);
    let joins = move |index: usize| match (verb(&steps[index - 1]), verb(&steps[index])) {
        ("wait", "wait") => true,
        (_, "walk" | "peep" | "wait") if !steps[index].starts_leg => true,
        (before, now) => {
            before == now && matches!(now, "walk" | "haul") && is_keyed(index - 1) && is_keyed(index)
        }
    };
    let mut start = 0;
    (1..=steps.len())
        .filter(move |&end| end == steps.len() || !joins(end))
        .map(move |end| std::mem::replace(&mut start, end)..end)
}

pub fn leg_name(view: &PlayerView, leg: &[PlannedStep]) -> String {
    let Some(last) = leg.iter().rfind(|step| step.resolved != ResolvedAction::Wait).or(leg.last()) else {
        return String::new();
    };
    let is_the_goal = |it: &Pickup| matches!(*it, Pickup::Item(item) if view.briefing.objective.contains(&Goal::Take(item)));
    let took = leg.iter().filter_map(|step| step.took).find(is_the_goal).or(last.took);
    match (last.tool, took, last.resolved) {
        (Some(tool), ..) => view.content.tools[tool].id.to_string(),
        _ if last.is_last && !last.loses => "out".to_owned(),
        (_, _, ResolvedAction::KnockOut(_)) => verb(last).to_owned(),
        (_, Some(took), _) => view.content.pickup_id(took).to_string(),
        (_, _, ResolvedAction::Operate(at)) => {
            view.name_at(at).map_or("work".to_owned(), ToString::to_string)
        }
        (_, _, ResolvedAction::Haul { to, from, .. }) => if to == from { "push" } else { "drag" }.to_owned(),
        _ => verb(last).to_owned(),
    }
}

/// How many turns of a way are spent in waiting for the moment to go on.
pub fn pauses(leg: &[PlannedStep]) -> usize {
    let waits = leg.iter().filter(|step| step.resolved == ResolvedAction::Wait).count();
    if waits < leg.len() { waits } else { 0 }
}

fn verb(step: &PlannedStep) -> &'static str {
    match step.resolved {
        ResolvedAction::Wait => "wait",
        ResolvedAction::Go { manner: Manner::Dash, .. } => "dash",
        ResolvedAction::Go { manner: Manner::Slip, .. } => "slip",
        ResolvedAction::Go { .. } => "walk",
        ResolvedAction::Peep(_) => "peep",
        ResolvedAction::Close(_) => "close",
        ResolvedAction::Snuff(_) => "snuff",
        ResolvedAction::Kindle(_) => "light",
        ResolvedAction::PullLever(_) => "lever",
        ResolvedAction::Drink(_) => "drink",
        ResolvedAction::Rob(_) => "rob",
        ResolvedAction::KnockOut(_) => "knock out",
        ResolvedAction::Operate(_) => "work",
        ResolvedAction::Haul { .. } => "haul",
        ResolvedAction::Use { .. } => "tool",
    }
}

pub fn verdict(
    view: &PlayerView,
    steps: &[PlannedStep],
    stuck: Option<(usize, &PlanRefusal)>,
) -> (Verdict, String) {
    let name = |kind: Kind<MonsterDef>| &view.content.monsters[kind].id;
    let numbered = || (1..).zip(steps);
    let knows_all = view.thief.has(&view.content, Perk::SeesAll);
    let stuck = stuck
        .map(|(orders, why)| format!("The last {} cannot be taken. {why}", count(orders as i64, "step")));
    if let Some((turn, step)) = numbered().find(|(_, step)| step.goes_wrong()) {
        let later = || numbered().skip(turn as usize).map(|(later, it)| (later - turn, it));
        let fate = match (step.by.map(name), step.left) {
            (Some(by), _) if step.doubt == Some(Doubt::Guess) => {
                format!("the {by} may see you, though where it will be is only a guess")
            }
            (Some(by), _) if step.risk == Risk::Caught => format!("the {by} would catch you"),
            (Some(by), _) if let Some((turns, then)) = later().find(|(_, it)| it.risk == Risk::Caught) => {
                let other =
                    then.by.filter(|&it| Some(it) != step.by).map(|it| format!(" by the {}", name(it)));
                format!(
                    "the {by} would glimpse you. {turns} later, you are caught{}",
                    other.unwrap_or_default()
                )
            }
            (Some(by), Some(left)) => {
                format!("the {by} would glimpse you, and the {} stay put", view.content.pickup_id(left))
            }
            (Some(by), None) => {
                let second =
                    later().find_map(|(turns, it)| Some((turns, it.by.filter(|_| it.by != step.by)?)));
                let second = second.map(|(turns, kind)| format!(", and the {} {turns} later", name(kind)));
                format!("the {by} would glimpse you{}", second.unwrap_or_default())
            }
            (_, Some(left)) if step.is_hunted => {
                format!("you would be hunted, and the {} stay put", view.content.pickup_id(left))
            }
            (_, Some(left)) => format!("the {} would be watched, and stay put", view.content.pickup_id(left)),
            _ if step.risk != Risk::Safe => "you would be seen".to_owned(),
            _ if step.loses => "the job would be lost".to_owned(),
            _ if step.burns => "the light would burn you".to_owned(),
            _ => "you would be hurt".to_owned(),
        };
        let worst = steps.iter().map(|step| step.risk).max().unwrap_or_default();
        // From the first turn, the plan's count is the clock's.
        let when = if knows_all && view.tally.turns == 0 {
            format!("On turn {turn}")
        } else {
            format!("In {}", count(turn, "turn"))
        };
        let end = steps.last().filter(|it| it.loses);
        let toll = match steps.iter().map(|step| step.harm).sum() {
            _ if end.is_some() && step.doubt == Some(Doubt::Guess) => "It may be the end of you. ".to_owned(),
            _ if end.is_some_and(|it| it.hurts()) => "You would die. ".to_owned(),
            _ if end.is_some() && (!step.loses || step.risk != Risk::Safe) => "You would lose. ".to_owned(),
            0 => String::new(),
            1 if step.hurts() && step.risk == Risk::Safe => String::new(),
            harm => format!("You would lose {harm} health. "),
        };
        let is_out =
            !knows_all && worst == Risk::Glimpsed && steps.last().is_some_and(|it| it.is_last && !it.loses);
        let is_barred = steps.last().is_some_and(|it| !it.is_last && view.memory.exit == Some(it.to));
        let after = &steps[turn as usize..];
        let after =
            &after[after.iter().take_while(|it| it.by == step.by && it.risk == Risk::Glimpsed).count()..];
        let rest = match () {
            () if is_out => " You would still get out.",
            () if is_barred => " You would not get out.",
            () if after.len() > 1
                && stuck.is_none()
                && !after.iter().any(PlannedStep::goes_wrong)
                && !knows_all =>
            {
                " The rest is clear."
            }
            () => "",
        };
        let doubt = numbered().take(turn as usize - 1).find(|(_, step)| step.doubt.is_some());
        let doubt = doubt.map_or(String::new(), |(turn, _)| format!("Turn {turn} is in doubt. "));
        return (Verdict::Wrong(worst), format!("{toll}{doubt}{when} {fate}.{rest}"));
    }
    if let Some(stuck) = stuck {
        return (Verdict::Stuck, stuck);
    }
    if let Some((turn, at, doubt)) = numbered().find_map(|(turn, step)| Some((turn, step.to, step.doubt?))) {
        let side =
            |from: Pos| if from == at { "there".to_owned() } else { format!("from {}", bearing(at, from)) };
        let cause = match doubt {
            Doubt::Roamer { kind, from } => {
                format!("the {}'s round is unknown: turn {turn} may be seen {}", name(kind), side(from))
            }
            Doubt::Searcher { kind, from } => {
                format!("the {} is searching: turn {turn} may be seen {}", name(kind), side(from))
            }
            Doubt::Stranger { from, is_walking } => {
                let sound = if is_walking { "walking" } else { "breathing" };
                format!("a stranger is {sound} {}, and may see the first step", bearing(view.thief.pos, from))
            }
            Doubt::Guess => format!("turn {turn} may be seen"),
            Doubt::Light => format!("turn {turn} may show you, by a light or a door out of view"),
        };
        return (Verdict::Doubtful, format!("{}.", capitalised(&cause)));
    }
    match steps.last() {
        None if knows_all => {
            (Verdict::Empty, "Plan the whole job. So much as a glimpse spoils it.".to_owned())
        }
        None => (Verdict::Empty, "No time passes here.".to_owned()),
        Some(step) if knows_all && step.is_last => {
            (Verdict::Clear, "The job is done, and nobody sees you.".to_owned())
        }
        Some(_) if knows_all => (Verdict::Clear, "Unseen so far.".to_owned()),
        Some(step) if step.is_last && step.is_hunted && view.run.kind != RunKind::LoneMap => {
            let rise = view.content.rules.alert_flight;
            (
                Verdict::Doubtful,
                format!("That ends the floor with the hunt up, so the alert rises by {rise} more."),
            )
        }
        Some(step) if step.is_hunted || view.is_hunted_in(steps.len() as i32) => {
            (Verdict::Doubtful, "Nobody that you know of will notice, but you are hunted.".to_owned())
        }
        Some(step) if step.is_last => {
            (Verdict::Clear, "That ends the floor, and nobody that you know of will notice.".to_owned())
        }
        Some(_) => (Verdict::Clear, "Nobody that you know of will notice.".to_owned()),
    }
}

/// The warning for a plan that leaves him where somebody is about to look.
pub fn aftermath(view: &PlayerView, plan: &Plan) -> Option<String> {
    let (kind, turns) = plan.aftermath()?;
    let (name, when) = (&view.content.monsters[kind].id, count(turns as i64, "turn"));
    Some(format!("Do not stop there: the {name} would see you {when} later."))
}

/// What some steps cost in all, why, and which level of alert that brings.
pub fn tolls(view: &PlayerView, steps: &[PlannedStep]) -> Option<String> {
    let all = || steps.iter().flat_map(|step| &step.tolls);
    let body = Price { alert: view.content.rules.alert_body.get(), ..Price::default() };
    let costs = Vec::from_iter(all().filter_map(|toll| match toll {
        // The first clause says why, and the rest mostly how much.
        Toll::Known { cause, price } => Some((cause.as_str().split(',').next()?, *price)),
        Toll::BodyFound => Some(("a body is found", body)),
        Toll::Rise { .. } => None,
    }));
    let mut causes = Vec::from_iter(costs.iter().map(|it| it.0).filter(|it| !it.is_empty()));
    causes.dedup();
    let total: Price = costs.iter().map(|it| it.1).sum();
    let why = if causes.is_empty() { String::new() } else { format!(": {}", causes.join("; ")) };
    let cost = (!total.is_free()).then(|| format!("It costs {total}{why}."));

    let is_reached = |level: &&AlertLevel| {
        all()
            .any(|toll| matches!(*toll, Toll::Rise { from, to } if (from + 1..=to).contains(&level.at.get())))
    };
    let level =
        view.run.campaign(&view.content).alerts.iter().rfind(is_reached).map(|level| match level.begins {
            Onset::NextFloor => format!("The next floor would have \"{}\".", level.name),
            Onset::AtOnce => format!("That brings \"{}\", which the plan cannot show.", level.name),
        });
    cost.into_iter().chain(level).reduce(|cost, level| format!("{cost} {level}"))
}

/// What the first glimpse in some steps is foretold to set off, apart from what it costs.
pub fn fallout(view: &PlayerView, steps: &[PlannedStep]) -> Option<String> {
    let step = steps.iter().find(|step| step.risk != Risk::Safe)?;
    let is_on_a_glimpse = |tick: &&Tick| matches!(tick.when, When::Saw(_)) && is_news(step, tick);
    Some(format!("Then {}.", view.clock.iter().find(is_on_a_glimpse)?.text))
}

/// Whether a tick comes on this step, and is not told with the tolls.
fn is_news(step: &PlannedStep, tick: &Tick) -> bool {
    let is_it = |toll: &Toll| matches!(toll, Toll::Known { cause, .. } if *cause == tick.text);
    step.came_true.contains(&tick.text) && !step.tolls.iter().any(is_it)
}

/// A prize that a leg ends at, and that will have been taken away by then.
pub fn missed(view: &PlayerView, steps: &[PlannedStep]) -> Option<String> {
    let is_had = |it: &Pickup| steps.iter().any(|step| step.took == Some(*it) || step.left == Some(*it));
    let is_guarded = |it: &Pickup| matches!(*it, Pickup::Item(item) if view.content.items[item].guarded);
    let piles = legs(steps).filter_map(|leg| view.memory.items.get(&steps[leg.end - 1].to));
    let gone = piles.flatten().find(|it| is_guarded(it) && !is_had(it))?;
    Some(format!("The {} would be gone by then.", view.content.pickup_id(*gone)))
}

/// How the last burden that some steps pick up would hamper him.
pub fn burden(view: &PlayerView, steps: &[PlannedStep]) -> Option<String> {
    steps.iter().rev().find_map(|step| {
        let Pickup::Item(item) = step.took? else { return None };
        let item = &view.content.items[item];
        let perks = item.perks.iter().map(Perk::to_string).reduce(|all, one| format!("{all} {one}"))?;
        Some(format!("With the {}: {perks}", item.id))
    })
}

/// What it costs that a plan has been made longer by waiting. It is doubtful if the clock strikes.
pub fn cost_of_waiting(
    view: &PlayerView,
    was: &[PlannedStep],
    now: &[PlannedStep],
    added: usize,
) -> (Verdict, String) {
    let cells =
        |steps: &[PlannedStep]| BTreeSet::from_iter(steps.iter().map(|step| step.to).chain([view.thief.pos]));
    let how = match (cells(was).is_subset(&cells(now)), count(added as i64, "turn")) {
        _ if added == 0 => "by another way".to_owned(),
        (true, wait) => format!("after a wait of {wait}"),
        (false, more) => format!("by another way, {more} longer"),
    };
    let is_overrun =
        |turns: i32| (now.len().saturating_sub(added) + 1..=now.len()).contains(&(turns as usize));
    let strikes =
        |tick: &&Tick| tick.turns.is_some_and(is_overrun) && now.iter().any(|step| is_news(step, tick));
    let ticks = view.clock.iter().filter(strikes).map(|tick| tick.text.as_str());
    let costs: Vec<_> =
        ticks.chain(view.bell.filter(|&turns| is_overrun(turns)).map(|_| "the bell rings")).collect();
    match costs[..] {
        _ if was == now => (Verdict::Clear, "That needs no wait.".to_owned()),
        [] => (Verdict::Clear, format!("Clear {how}.")),
        _ => (Verdict::Doubtful, format!("Clear {how}, but first {}.", costs.join("; "))),
    }
}
