//! What the thief has heard of a campaign's opponent.

use super::capitalised;
use crate::content::Id;
use crate::game::PlayerView;

/// What has changed, for a landing.
pub fn opponent_news(view: &PlayerView) -> Vec<String> {
    let (opponent, state) = (&view.run.campaign(&view.content).opponent, &view.run.opposition);
    let foiled =
        state.foiled.iter().map(|id| format!("You have {}'s orders: there will be no {id}.", opponent.name));
    let enforced = state.enforced.iter().filter_map(|id| Some(format!("From now on: {}", answer(view, id)?)));
    foiled.chain(enforced).chain(order(view, "the next floor")).collect()
}

/// All that is in force or on its way, for a floor.
pub fn opponent_report(view: &PlayerView) -> Vec<String> {
    let in_force = view.run.opposition.in_force.iter().filter_map(|id| answer(view, id));
    in_force.map(|answer| capitalised(&answer)).chain(order(view, "this floor")).collect()
}

fn answer(view: &PlayerView, id: &Id) -> Option<String> {
    Some(format!("{id}. {}", view.run.campaign(&view.content).opponent.answer(id)?.about))
}

fn order(view: &PlayerView, floor: &str) -> Option<String> {
    let opponent = &view.run.campaign(&view.content).opponent;
    let answer = answer(view, view.run.opposition.ordered.as_ref()?)?;
    let unless = opponent.orders.iter().map(|item| format!(", unless you steal the {item} there"));
    let (name, unless) = (capitalised(opponent.name.as_str()), String::from_iter(unless));
    Some(format!("{name} orders {answer} It begins after {floor}{unless}."))
}
