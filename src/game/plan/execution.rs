//! A plan being carried out. It stops as soon as the night departs from what it showed, and says how.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::doubt::{Doubt, knows_all, stranger};
use super::step::{Order, PlannedStep};
use crate::content::{Id, TerrainDef};
use crate::game::action::Action;
use crate::game::run::Phase;
use crate::game::senses::Risk;
use crate::game::view::{PlayerView, Stop};
use crate::game::world::{Flaming, Tag, World};
use crate::grid::{Dir, Pos};

/// A new guess at somebody's round stops a plan only if it spoils one of this many steps ahead.
const GUESSES_MATTER: usize = 8;

#[derive(Clone, Debug)]
pub struct Execution {
    orders: Vec<Order>,
    steps: Vec<PlannedStep>,
    /// The floor as it was shown, before the first step and after each.
    shown: Vec<Arc<World>>,
    /// Those whom it showed by their schedules.
    vouched_for: BTreeSet<Tag>,
    taken: usize,
    /// The sound in spite of which he set out. It does not stop him again while it lasts.
    braved: Option<Pos>,
}

impl Execution {
    pub(super) fn new(
        view: &PlayerView,
        orders: Vec<Order>,
        steps: Vec<PlannedStep>,
        shown: Vec<Arc<World>>,
    ) -> Self {
        let tags = (0..view.memory.acquaintances.len()).map(Tag);
        let vouched_for = tags.filter(|&tag| is_on_schedule(view, tag)).collect();
        let braved = steps.first().and_then(|step| match step.doubt {
            Some(Doubt::Stranger { from, .. }) => Some(from),
            _ => None,
        });
        Self { orders, steps, shown, vouched_for, taken: 0, braved }
    }

    pub fn steps_left(&self) -> &[PlannedStep] {
        &self.steps[self.taken..]
    }

    /// Whether it goes on to the end of the job.
    pub fn finishes(&self) -> bool {
        self.steps.last().is_some_and(|it| it.is_last && !it.loses)
    }

    /// For [`super::Plan::resumed`].
    pub fn orders_left(&self) -> Vec<Order> {
        let mut orders = self.orders[self.taken..].to_vec();
        if let Some(first) = orders.first_mut() {
            first.starts_leg = true;
        }
        orders
    }

    /// The next action, or why there is none.
    pub fn next(&mut self, view: &PlayerView) -> Result<Action, Stop> {
        if view.run.phase != Phase::Sneaking {
            return Err(Stop::Left);
        }
        let last = self.steps[..self.taken].last().map(|step| step.risk);
        if last == Some(Risk::Safe) && view.is_noticed() {
            return Err(Stop::Noticed);
        }
        if last.is_some() {
            self.compare(view)?;
        }
        let step = self.steps.get(self.taken).ok_or(Stop::PlanDone)?.clone();
        // With all known at the outset, a fresh guess at a searcher could only be worse than the plan.
        if last.is_some() && !knows_all(view) {
            self.try_the_rest(view)?;
            let forecast = view.forecast(step.action).ok_or(Stop::NoWay)?;
            // Where the light is in doubt the forecast assumes the worse, and the plan was laid in that doubt.
            let mut feared = step.clone();
            feared.heed_the_forecast(view);
            if feared.risk > step.risk {
                return Err(view
                    .watcher_of(step.to)
                    .map_or(Stop::Exposed, |by| Stop::WouldSee { by, turns: 1 }));
            }
            self.braved = self.braved.and_then(|was| view.heard().find(|at| at.steps_to(was) <= 1));
            if forecast.by_ear {
                self.listen(view)?;
            }
        }
        self.taken += 1;
        Ok(step.action)
    }

    /// Whether the next step is safe from those whom he only hears.
    fn listen(&self, view: &PlayerView) -> Result<(), Stop> {
        let mut world = view.imagine();
        let heard =
            self.orders[self.taken].play(&mut world).ok().and_then(|_| stranger(view, &world, self.braved));
        match heard.and_then(|at| Some((at, Dir::toward(view.thief.pos, at)?))) {
            Some((at, side)) => Err(Stop::Stranger { side, is_walking: view.footsteps.contains(&at) }),
            None => Ok(()),
        }
    }

    /// Whether what he sees now is what the plan showed for this turn.
    fn compare(&mut self, view: &PlayerView) -> Result<(), Stop> {
        let (shown, content) = (&self.shown[self.taken], &*view.content);
        if view.was_just_told() && !self.finishes() {
            return Err(Stop::Told);
        }
        if let Some(&item) = shown.thief.satchel.iter().find(|it| !view.thief.satchel.contains(it)) {
            return Err(Stop::Lacking(content.items[item].id.clone()));
        }
        for (at, ground) in view.cells_in_view().filter_map(|at| Some((at, view.memory.ground(content, at)?)))
        {
            // Anybody may use a door, which matters only if it spoils a step.
            let is_door = |ground: &TerrainDef| ground.opens().or(ground.closes()).is_some();
            // A way out that opens early is only good news.
            let matters = |was: &&TerrainDef| {
                was.id != ground.id && !(is_door(was) && is_door(ground)) && !ground.is_exit()
            };
            match shown.stage.ground(at).filter(matters) {
                Some(was) if ground.is_ground() && was.movable().is_some() => {
                    return Err(Stop::Gone(was.id.clone()));
                }
                Some(_) => return Err(Stop::Unforeseen(ground.id.clone())),
                None => {}
            }
            if let Some((lamp, was)) = view.memory.lamps.get(&at).zip(shown.stage.lamps().get(&at))
                && lamp.flaming != was.flaming
            {
                let name = content.lights[lamp.kind].id.clone();
                return Err(if lamp.flaming == Flaming::Burning { Stop::Lit(name) } else { Stop::Out(name) });
            }
            let pile = view.memory.items.get(&at).map_or(&[][..], Vec::as_slice);
            if let Some(&gone) = shown.items.get(&at).into_iter().flatten().find(|it| !pile.contains(it)) {
                return Err(Stop::Gone(content.pickup_id(gone).clone()));
            }
        }
        for monster in shown.crowd.all() {
            let Some(tag) = monster.tag.filter(|tag| self.vouched_for.contains(tag)) else { continue };
            // Where a searcher goes was never vouched for.
            if monster.stance().is_alarmed() {
                self.vouched_for.remove(&tag);
                continue;
            }
            let seen = view.monsters.iter().find(|seen| seen.tag == tag);
            if seen.map_or(view.in_view(monster.pose.pos), |seen| seen.pose != monster.pose) {
                return Err(Stop::Astray(content.monsters[monster.kind].id.clone()));
            }
        }
        Ok(())
    }

    /// Whether what is left still goes as well as it did, by what he knows now.
    fn try_the_rest(&self, view: &PlayerView) -> Result<(), Stop> {
        let mut world = view.imagine();
        for (turns, (order, laid)) in (1..).zip(self.orders.iter().zip(&self.steps).skip(self.taken)) {
            let spoilt = |why: String| Stop::Spoilt { turns, why };
            let stop = match order.play(&mut world) {
                Err(refusal) => spoilt(refusal.to_string()),
                Ok(now) => match (now.by.filter(|_| now.risk > laid.risk), now.left) {
                    (Some(by), _) => Stop::WouldSee { by: Id::clone(&view.content.monsters[by].id), turns },
                    (_, Some(left)) if laid.left.is_none() => {
                        let why = if now.is_hunted { "you are hunted" } else { "it is watched" };
                        spoilt(format!("You cannot lift the {} while {why}.", view.content.pickup_id(left)))
                    }
                    _ if now.hurts() && !laid.hurts() => spoilt("You would be hurt.".to_owned()),
                    _ if now.loses && !laid.loses => spoilt("The job would be lost.".to_owned()),
                    _ if now.to != laid.to => spoilt("You would not get where you meant to.".to_owned()),
                    _ if laid.is_last && !now.is_last => spoilt("The job would not be done.".to_owned()),
                    _ => continue,
                },
            };
            // A guess need not be the one who sees him: it may change who comes to a noise.
            let has_guesses = (0..view.memory.acquaintances.len()).any(|tag| !is_on_schedule(view, Tag(tag)));
            return if turns > GUESSES_MATTER && has_guesses { Ok(()) } else { Err(stop) };
        }
        Ok(())
    }
}

fn is_on_schedule(view: &PlayerView, tag: Tag) -> bool {
    view.memory.known_monster(tag).and_then(|known| known.image.as_ref()).is_some_and(|it| it.on_schedule)
}
