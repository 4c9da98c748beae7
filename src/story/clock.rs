//! What is foretold, in words.

use super::phrases::unnumbered;
use super::{capitalised, count};
use crate::content::script::{Condition, When};
use crate::game::Tick;

/// A sentence that says what will happen, and when.
pub fn tick_text(tick: &Tick) -> String {
    sentence(tick, tick.text.as_str())
}

/// The same for all that the clock brings at the same moment as this.
pub fn moment_text(clock: &[Tick], tick: &Tick) -> String {
    let together = clock.iter().filter(|other| other.coincides(tick));
    sentence(tick, &Vec::from_iter(together.map(|it| it.text.as_str())).join("; "))
}

fn sentence(tick: &Tick, text: &str) -> String {
    let occasion = match (tick.turns, &tick.when) {
        (Some(1), _) => "Next turn".to_owned(),
        (Some(turns), _) => format!("In {}", count(turns, "turn")),
        (None, When::Take(item)) => format!("When you take the {item},"),
        (None, When::Enter(place)) => format!("When you reach the {},", unnumbered(place)),
        (None, When::Leave(place)) => format!("When you leave the {},", unnumbered(place)),
        (None, When::Use(place)) => format!("When you work the {},", unnumbered(place)),
        (None, When::Down(_)) => "After a knock-out,".to_owned(),
        (None, When::Found(_)) => "If a body is found,".to_owned(),
        (None, When::Saw(_)) => "If you are glimpsed,".to_owned(),
        (None, When::Trick(trick)) => format!("If you use a {trick},"),
        (None, When::Alarm) => "If you are caught,".to_owned(),
        (None, When::Alert(level)) => format!("At alert {level},"),
        (None, When::Escape) => "When you leave,".to_owned(),
        (None, When::EscapeBy(place)) => format!("If you leave by the {},", unnumbered(place)),
        (None, When::Bell) => "At the bell,".to_owned(),
        (None, When::If(condition)) if ends_a_hunt(condition) => "Once you have lost them,".to_owned(),
        (None, _) => return format!("{}.", capitalised(text)),
    };
    format!("{occasion} {text}.")
}

fn ends_a_hunt(condition: &Condition) -> bool {
    match condition {
        Condition::Not(inner) => matches!(**inner, Condition::Hunting(_)),
        Condition::All(several) => several.iter().any(ends_a_hunt),
        _ => false,
    }
}
