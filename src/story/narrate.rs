use super::phrases::goals_left;
use super::{Log, Tone, capitalised, count, epitaph};
use crate::content::Pickup;
use crate::game::{Attack, Ending, Event, PlayerView, Risk, Ware};
use crate::grid::Dir;

/// Starts a floor's part of the log.
pub fn arrival(log: &mut Log, view: &PlayerView) {
    if !view.briefing.about.as_str().is_empty() {
        log.add(Tone::Plain, view.briefing.about.as_str());
    }
    let goals = goals_left(view).map(|goals| format!("{}, then find the way out.", capitalised(&goals)));
    log.add(Tone::Good, goals.unwrap_or_else(|| "Find the way out.".to_owned()));
}

/// Adds what came of one action. `view` is the one after it.
pub fn narrate(log: &mut Log, view: &PlayerView, events: &[Event]) {
    for event in events {
        if *event == Event::FloorEntered {
            *log = Log::default();
            arrival(log, view);
        } else if let Some((tone, text)) = words(view, event) {
            log.add(tone, text);
        }
    }
}

fn words(view: &PlayerView, event: &Event) -> Option<(Tone, String)> {
    use Tone::*;
    let content = &*view.content;
    let monster = |kind| &content.monsters[kind].id;
    Some(match *event {
        Event::Dashed { .. } => (Plain, "You dash.".to_owned()),
        Event::Vaulted { over } => (Plain, format!("You vault the {}.", content.terrain[over].id)),
        Event::Slipped { past } => (Good, format!("You slip past the {}.", monster(past))),
        Event::Unlocked => (Good, "The lock turns.".to_owned()),
        Event::Closed => (Plain, "You ease it shut.".to_owned()),
        Event::Peeped => (Plain, "You peep through, and can keep watching while you wait.".to_owned()),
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
            (Loot, format!("You take the {}{gain}.", content.pickup_id(pickup)))
        }
        Event::Robbed(victim) => (Plain, format!("You empty the {}'s belt.", monster(victim))),
        Event::Felled(victim) => (Good, format!("The {} slumps to the ground.", monster(victim))),
        Event::Used { tool, .. } => (Plain, format!("You use the {}.", content.tools[tool].id)),
        Event::Noise { at, loudness } if at == view.thief.pos => {
            (Warning, format!("That was heard up to {} away.", count(loudness, "step")))
        }
        Event::Noise { .. } | Event::FloorEntered => return None,
        Event::GoalDone(_) => match goals_left(view) {
            Some(left) => (Good, format!("That is one thing done. Now {left}.")),
            None => (Good, "That is what you came for. Now for the way out.".to_owned()),
        },
        Event::ExitBarred => (Warning, format!("You cannot leave until you {}.", goals_left(view)?)),
        Event::Noticed { by, risk: Risk::Caught } => {
            (Danger, format!("The {} has caught sight of you!", monster(by)))
        }
        Event::Noticed { by, .. } => {
            (Warning, format!("The {} glimpses you. You have one turn to vanish.", monster(by)))
        }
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
        Event::FloorLeft => (Good, "You take the stair. A fence waits on the landing.".to_owned()),
        Event::Bought(Ware::Healing) => (Good, "The fence binds a wound.".to_owned()),
        Event::Bought(Ware::Tool(tool)) => (Loot, format!("You buy the {}.", content.tools[tool].id)),
        Event::Bought(Ware::Talent(talent)) => (Loot, format!("You learn {}.", content.talents[talent].id)),
        Event::Ended(ending) => {
            (if ending == Ending::Escaped { Good } else { Danger }, epitaph(view, ending))
        }
    })
}
