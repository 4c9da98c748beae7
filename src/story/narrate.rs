use super::phrases::{goal_text, goals_left, noticing};
use super::wiring::offers_text;
use super::{Log, Tone, capitalised, count, epitaph, moment_text, tick_text};
use crate::content::script::{AT_HEEL, When};
use crate::content::{Goal, Onset, Pickup, Prose};
use crate::game::{Attack, Ending, Event, Means, Phase, PlayerView, Risk, Tick, Ward, Ware};
use crate::grid::Dir;

/// An `about` longer than this does not fit in the log.
const LONGEST_ABOUT: usize = 150;

fn has_long_briefing(view: &PlayerView) -> bool {
    view.briefing.about.as_str().chars().count() > LONGEST_ABOUT
}

/// What is to be read before the first turn, if the log has no room for it.
pub fn briefing(view: &PlayerView) -> Option<Prose> {
    let opening = Some(view.briefing.opening.clone()).filter(|opening| !opening.is_empty());
    opening.or_else(|| has_long_briefing(view).then(|| Prose::new(view.briefing.about.as_str())))
}

/// Starts a floor's part of the log.
pub fn arrival(log: &mut Log, view: &PlayerView) {
    let about = view.briefing.about.as_str();
    let opening = &view.briefing.opening;
    let was_on_a_card = view.run.route.len() > 1 && !opening.is_empty();
    let is_news = !was_on_a_card && !opening.to_string().contains(about);
    // Words that name keys are a puzzle's, and stand under its map.
    if !about.is_empty() && is_news && !has_long_briefing(view) && !about.contains('{') {
        log.add(Tone::Plain, about);
    }
    let goals = goals_left(view).map(|goals| format!("{}, then find the way out.", capitalised(&goals)));
    let offers = offers_text(view);
    // With those there is much to read, and the top of the screen names his goal.
    if offers.is_none() {
        log.add(Tone::Good, goals.unwrap_or_else(|| "Find the way out.".to_owned()));
    }
    let opponent = view.run.campaign(&view.content).opponent.name.as_str();
    let is_hers = |tick: &&Tick| tick.turns.is_some() && tick.text.as_str().starts_with(opponent);
    if let Some(tick) = view.clock.iter().find(is_hers).filter(|_| !opponent.is_empty()) {
        log.add(Tone::Danger, tick_text(tick));
    }
    // The log has room for one or the other.
    let on_a_glimpse = view.clock.iter().find(|tick| offers.is_none() && matches!(tick.when, When::Saw(_)));
    let is_first = |tick: &&Tick| view.clock.iter().find(|it| it.coincides(tick)) == Some(tick);
    let on_a_theft = view.clock.iter().filter(|tick| matches!(tick.when, When::Take(_))).filter(is_first);
    for tick in on_a_glimpse.into_iter().chain(on_a_theft) {
        log.add(Tone::Warning, moment_text(&view.clock, tick));
    }
    offers.into_iter().for_each(|words| log.add(Tone::Plain, words));
}

/// Adds what came of one action. `view` is the one after it.
pub fn narrate(log: &mut Log, view: &PlayerView, events: &[Event]) {
    for event in events {
        if *event == Event::FloorEntered {
            *log = Log::default();
            arrival(log, view);
        } else if let Event::Told(words) | Event::Read(words) = event {
            words.paragraphs().iter().for_each(|paragraph| log.add(Tone::Speech, paragraph.as_str()));
        } else if let Some((tone, text)) = words(view, event) {
            if matches!(event, Event::Noise { .. }) {
                log.add_passing(tone, text);
            } else {
                log.add(tone, text.replace("\n\n", " "));
            }
        }
    }
}

fn words(view: &PlayerView, event: &Event) -> Option<(Tone, String)> {
    use Tone::*;
    let content = &*view.content;
    let monster = |kind| &content.monsters[kind].id;
    let noticed = noticing(view.memory.sighting.map_or(Means::Touch, |seen| seen.means));
    Some(match *event {
        Event::Dashed { .. } => (Plain, "You dash.".to_owned()),
        Event::Vaulted { over } => (Plain, format!("You vault the {}.", content.terrain[over].id)),
        Event::Slipped { past } => (Good, format!("You slip past the {}.", monster(past))),
        Event::Unlocked => (Good, "The lock turns.".to_owned()),
        Event::Paid(price) => (Danger, format!("You lose {price}.")),
        Event::Closed => (Plain, "You ease it shut.".to_owned()),
        Event::Peeped | Event::Hauled | Event::Told(_) | Event::Read(_) => return None,
        Event::Operated(thing) => (Plain, format!("You work the {}.", content.terrain[thing].id)),
        Event::Learned(talent) => {
            (Good, super::describe_talent(content, &content.talents[talent]).facts.join(" "))
        }
        Event::CameTrue(ref words) => (Warning, format!("{}.", capitalised(words.as_str()))),
        Event::Watched(it) => {
            (Warning, format!("You cannot lift the {} while it is watched.", content.pickup_id(it)))
        }
        Event::Pursued(it) => {
            (Warning, format!("You cannot lift the {} while you are hunted.", content.pickup_id(it)))
        }
        Event::Burned => (Danger, "The light burns you!".to_owned()),
        Event::Freed(ward) => {
            (Good, format!("The {} falls in behind you, and can go only where a guard could.", monster(ward)))
        }
        Event::BonusDone(ref goal) => {
            let pays = view.briefing.bonus.iter().any(|bonus| bonus.goal == *goal && bonus.gold > 0);
            let when = if pays { " It pays as you leave." } else { "" };
            (Good, format!("Bonus: {}.{when}", goal_text(content, goal)))
        }
        Event::BonusLost(ref goal) => (Warning, format!("Bonus lost: {}.", goal_text(content, goal))),
        Event::BodyFound | Event::AlertRose { .. }
            if view.run.route.is_empty() || view.run.campaign(content).alerts.is_empty() =>
        {
            return None;
        }
        Event::BodyFound => (Warning, "Word goes round that a body has been found.".to_owned()),
        Event::AlertRose { from, to } => {
            let levels = &view.run.campaign(content).alerts;
            match levels.iter().rfind(|level| (from + 1..=to).contains(&level.at.get())) {
                _ if matches!(view.run.phase, Phase::Fence(_) | Phase::Over(Ending::Escaped))
                    && view.is_hunted() =>
                {
                    (Warning, format!("You left with the hunt up, so the alert rises to {to}."))
                }
                Some(level) if level.begins == Onset::NextFloor => {
                    (Danger, format!("Alert {to}: {}, from the next floor. {}", level.name, level.about))
                }
                Some(level) => (Danger, format!("Alert {to}: {}. {}", level.name, level.about)),
                None => (Warning, format!("The alert rises to {to}.")),
            }
        }
        Event::Bought(Ware::Bribe) => {
            (Good, format!("A purse changes hands. The alert falls to {}.", view.alert))
        }
        Event::Bought(Ware::Contract(contract)) => {
            (Loot, format!("You shake on it: {}.", content.contracts[contract].id))
        }
        Event::FloorLeft if matches!(&view.run.phase, Phase::Fence(stock) if stock.is_empty()) => {
            (Good, "You are clear.".to_owned())
        }
        Event::Snuffed(light) => (Plain, format!("You put out the {}.", content.lights[light].id)),
        Event::Kindled(light) => (Plain, format!("You light the {}.", content.lights[light].id)),
        Event::LeverPulled => (Good, "The lever groans over. Somewhere, chains rattle.".to_owned()),
        Event::Healed(health) => (Good, format!("You regain {health} health.")),
        Event::Took(pickup) => {
            let gain = match (pickup, content.worth(pickup)) {
                (Pickup::Tool(tool), _) => format!(": {}", count(content.tools[tool].charges.get(), "use")),
                (_, 0) => String::new(),
                (_, gold) => format!(": {gold} gold"),
            };
            let verb = if view.tally.turns == 0 { "have brought" } else { "take" };
            let perks = if let Pickup::Item(item) = pickup { &content.items[item].perks[..] } else { &[] };
            let effects = String::from_iter(perks.iter().map(|perk| format!(" {perk}")));
            (Loot, format!("You {verb} the {}{gain}.{effects}", content.pickup_id(pickup)))
        }
        Event::NoPocket(tool) => (
            Warning,
            format!("No pocket is free for the {}. Open your satchel to swap.", content.tools[tool].id),
        ),
        Event::Dropped(tool) => (Plain, format!("You leave the {} behind.", content.tools[tool].id)),
        Event::Robbed(victim) => (Plain, format!("You empty the {}'s belt.", monster(victim))),
        Event::Felled(victim) => (Good, format!("The {} slumps to the ground.", monster(victim))),
        Event::Used { tool, .. } => (Plain, format!("You use the {}.", content.tools[tool].id)),
        Event::Noise { at, loudness } if at == view.thief.pos => {
            (Warning, format!("That was heard up to {} away.", count(loudness, "step")))
        }
        Event::Noise { .. } | Event::FloorEntered => return None,
        Event::Assigned(ref goal) => (Warning, format!("Now you must also {}.", goal_text(content, goal))),
        Event::GoalDone(_) => match goals_left(view) {
            Some(left) => (Good, format!("That is one thing done. Now {left}.")),
            None => (Good, "That is what you came for. Now for the way out.".to_owned()),
        },
        Event::ExitBarred
            if let Some(ward) =
                view.known_monsters().find(|it| it.demeanour.ward == Some(Ward::Following))
                && view.goals().all(|it| it.done || matches!(it.goal, Goal::Escort(_))) =>
        {
            (
                Warning,
                format!("Wait here until the {} is within {AT_HEEL} steps.", monster(ward.demeanour.kind)),
            )
        }
        Event::ExitBarred => (Warning, format!("You cannot leave until you {}.", goals_left(view)?)),
        Event::Noticed { by, risk: Risk::Caught } => {
            (Danger, format!("The {} {} you!", monster(by), noticed[1]))
        }
        Event::Noticed { by, .. } => (Warning, {
            let is_startled = view.monsters.iter().any(|it| it.demeanour.startled);
            let grace = if is_startled {
                "It is as startled as you: get away."
            } else {
                "You have one turn to vanish."
            };
            format!("The {} {} you. {grace}", monster(by), noticed[0])
        }),
        Event::Aiming(by) => (Danger, format!("The {} takes aim. Get out of sight!", monster(by))),
        Event::Hurt { by, attack, .. } => {
            let verb = if attack == Attack::Shot { "shoots" } else { "strikes" };
            (Danger, format!("The {} {verb} you!", monster(by)))
        }
        Event::Said { speaker, at, ref line } => {
            let who = match (speaker, Dir::toward(view.thief.pos, at)) {
                (Some(kind), _) => capitalised(monster(kind).as_str()),
                (None, Some(dir)) => format!("From the {dir}"),
                (None, None) => "Close by".to_owned(),
            };
            let is_sound = line.as_str().starts_with('*');
            (Speech, if is_sound { format!("{who}: {line}") } else { format!("{who}: \"{line}\"") })
        }
        Event::Bell => {
            (Warning, "The bell rings. The watch changes, and every light is lit again.".to_owned())
        }
        Event::FloorLeft if matches!(view.run.phase, Phase::Fence(_)) => {
            (Good, "You are away. A fence waits for you.".to_owned())
        }
        Event::FloorLeft => (Good, "You are away.".to_owned()),
        Event::Bought(Ware::Healing) => (Good, "The fence binds a wound.".to_owned()),
        Event::Bought(Ware::Tool(tool)) => (Loot, format!("You buy the {}.", content.tools[tool].id)),
        Event::Bought(Ware::Talent(talent)) => (Loot, format!("You learn {}.", content.talents[talent].id)),
        Event::Ended(ending) => {
            (if ending == Ending::Escaped { Good } else { Danger }, epitaph(view, ending))
        }
    })
}
