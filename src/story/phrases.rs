//! Turns of phrase that several texts share.

use crate::content::script::builtin::GOAL;
use crate::content::{Content, Goal, Id, Sense};
use crate::game::{Demeanour, Ending, Means, PlayerView, RunKind, Stance, Ward};
use crate::grid::Pos;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 turn", "2 turns".
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "3 north, 2 east": exact enough to walk by.
pub fn bearing(from: Pos, to: Pos) -> String {
    let part = |steps: i32, less, more| {
        (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { less } else { more }))
    };
    let parts = [part(to.y - from.y, "north", "south"), part(to.x - from.x, "west", "east")];
    parts.into_iter().flatten().reduce(|a, b| format!("{a}, {b}")).unwrap_or_else(|| "here".to_owned())
}

pub fn stance_word(stance: Stance) -> &'static str {
    match stance {
        Stance::Out => "out cold",
        Stance::Asleep => "asleep",
        Stance::Calm => "calm",
        Stance::Listening => "listening",
        Stance::Curious => "curious",
        Stance::Suspicious => "suspicious",
        Stance::Searching => "searching",
        Stance::Hunting => "hunting",
    }
}

/// Its stance, and whatever else ails or sharpens it.
pub(super) fn demeanour_words(demeanour: Demeanour) -> String {
    let Demeanour { stance, wary, contact, aiming, reeling, dazzled, masked, startled, poised, ward, .. } =
        demeanour;
    let extras = [
        (startled, "startled"),
        (poised, "lying in wait"),
        (ward == Some(Ward::Waiting), "waiting for you"),
        (ward == Some(Ward::Following), "following you"),
        (contact, "aware of you"),
        (aiming, "taking aim"),
        (reeling, "off balance"),
        (dazzled, "dazzled"),
        (masked, "unable to smell"),
        (wary && !stance.is_alarmed(), "wary"),
    ];
    extras
        .into_iter()
        .filter(|(is, _)| *is)
        .fold(stance_word(stance).to_owned(), |all, (_, word)| all + ", " + word)
}

pub fn goal_text(content: &Content, goal: &Goal) -> String {
    match goal {
        Goal::Take(item) => format!("take the {}", content.items[*item].id),
        Goal::Steal(gold) => format!("steal {gold} gold"),
        Goal::PullLever => "pull the lever".to_owned(),
        Goal::Reach(place) => format!("reach the {place}"),
        Goal::Escort(name) if name.as_str() == GOAL => "bring out the captive".to_owned(),
        Goal::Escort(name) => format!("bring out the {name}"),
        Goal::Count { text, .. } => text.to_string(),
        Goal::Unseen => "raise no alarm".to_owned(),
        Goal::NoKnockOuts => "knock nobody out".to_owned(),
        Goal::Within(turns) => format!("be out by turn {turns}"),
    }
}

/// What the thief has yet to do before he can leave, if anything.
pub(super) fn goals_left(view: &PlayerView) -> Option<String> {
    let left =
        view.goals().filter(|status| !status.done).map(|status| goal_text(&view.content, &status.goal));
    left.reduce(|all, goal| format!("{all} and {goal}"))
}

/// How it ended, in a sentence.
pub fn epitaph(view: &PlayerView, ending: Ending) -> String {
    let broken = || {
        view.goals()
            .find(|status| status.goal.is_restraint() && !status.done)
            .map(|status| goal_text(&view.content, &status.goal))
    };
    match (ending, view.run.kind) {
        (Ending::Escaped | Ending::Failed, _) if !view.run.passage.text.is_empty() => {
            view.run.passage.text.to_string()
        }
        (Ending::Failed, _) => broken()
            .map_or("The job is lost.".to_owned(), |goal| format!("You were to {goal}. The job is lost.")),
        (Ending::Escaped, _) if view.run.campaign.is_some() => "You slip away into the night.".to_owned(),
        (Ending::Escaped, RunKind::LoneMap) => "You slip away into the night.".to_owned(),
        (Ending::Escaped, _) => {
            "You are out, and the Everlamp with you. Behind you the keep is dark.".to_owned()
        }
        (Ending::Slain(by), _) => format!("The {} ends your night.", view.content.monsters[by].id),
        (Ending::GaveUp, _) => "You think better of it, and go home.".to_owned(),
    }
}

/// How a monster noticed the thief, as what it did to him faintly and what it did for certain.
pub(super) fn noticing(means: Means) -> [&'static str; 2] {
    match means {
        Means::Touch => ["blunders into", "has run into"],
        Means::Sense {
            sense: Sense::Smell { .. } | Sense::Blood { .. } | Sense::Ferreting { .. }, ..
        } => ["gets a whiff of", "has scented"],
        Means::Sense { sense, .. } if is_sight(sense) => ["glimpses", "has caught sight of"],
        Means::Sense { .. } => ["half senses", "has found"],
    }
}

pub(super) fn is_sight(sense: Sense) -> bool {
    use Sense::*;
    matches!(sense, Sight { .. } | Glint { .. } | Haste { .. } | Distant { .. } | Openness { .. })
}

/// A script's name for something, without the number that keeps it apart from another room's.
pub(super) fn unnumbered(name: &Id) -> &str {
    let is_a_suffix = |word: &str| word.strip_prefix(['r', 'v']).is_some_and(|it| it.parse::<u32>().is_ok());
    let numbered = name.as_str().rsplit_once(' ').filter(|(_, last)| is_a_suffix(last));
    numbered.map_or(name.as_str(), |(words, _)| words)
}
