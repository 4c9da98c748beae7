//! Laying a plan. While one is open, the screen shows the floor as it should be, and actions go into the plan.

use super::{Mode, Play};
use crate::game::{Action, Plan, PlayerView, Risk};
use crate::grid::{Dir, Pos};
use crate::session::Session;
use crate::tui::{Command, Context, MouseAction};

/// What the screen shows. It takes the two apart, so that the rest of the screen's state can change meanwhile.
pub(super) fn shown<'a>(session: &'a Session, plan: &'a Option<Plan>) -> &'a PlayerView {
    plan.as_ref().map_or(session.view(), Plan::view)
}

/// Lays as much of the way to a cell as there is room for, and says why if that is not all of it.
fn lay_way(plan: &mut Plan, cell: Pos) -> Result<(), String> {
    for next in plan.view().way_to(cell).ok_or("You know no way there.")? {
        let Some(dir) = Dir::toward(plan.view().thief.pos, next) else { break };
        plan.insert(Action::Step(dir)).map_err(|refusal| refusal.to_string())?;
    }
    Ok(())
}

impl Play {
    /// A plan that was broken off comes back, as far as it still can be taken.
    pub(super) fn open_plan(&mut self) {
        self.plan = Some(Plan::of(self.session.view(), std::mem::take(&mut self.broken_off)));
    }

    /// Tells whether the command was dealt with.
    pub(super) fn obey_in_plan(&mut self, command: Command, context: &Context) -> bool {
        let Some(plan) = &mut self.plan else { return false };
        let is_rash = context.settings.ask_before_exposure
            && !self.session.view().is_hunted()
            && plan.steps().iter().any(|step| step.risk == Risk::Caught);
        let was_asked = std::mem::take(&mut self.has_asked_of_plan);
        match command {
            Command::Plan | Command::Back => self.plan = None,
            Command::Accept if plan.steps().is_empty() => self.plan = None,
            Command::Accept if is_rash && !was_asked => {
                let key = context.keymap.label(Command::Accept);
                self.plan_refusal =
                    Some(format!("This plan gets you caught. Press {key} again to do it anyway."));
                self.has_asked_of_plan = true;
            }
            Command::Accept => {
                (self.mode, self.course) = (Mode::Execute(plan.commit()), plan.steps().to_vec());
                self.plan = None;
                self.travel_on(context);
            }
            Command::Undo => _ = plan.undo(),
            Command::PlanEarlier => plan.scrub(plan.shown().saturating_sub(1)),
            Command::PlanLater => plan.scrub(plan.shown() + 1),
            Command::Explore
            | Command::WaitClear
            | Command::NextAlgorithm
            | Command::ToggleSymmetric
            | Command::Overlay => self.plan_refusal = Some("That cannot be planned.".to_owned()),
            _ => return false,
        }
        true
    }

    /// What the wheel and the right button do while a plan is being laid.
    pub(super) fn plan_gesture(&self, action: MouseAction) -> Option<Command> {
        self.plan.as_ref().filter(|_| matches!(self.mode, Mode::Walk))?;
        match action {
            MouseAction::ScrollUp => Some(Command::PlanEarlier),
            MouseAction::ScrollDown => Some(Command::PlanLater),
            MouseAction::RightClick => Some(Command::Undo),
            _ => None,
        }
    }

    /// Tells whether it went in.
    pub(super) fn lay(&mut self, action: Action) -> bool {
        self.plan_refusal =
            self.plan.as_mut().and_then(|plan| plan.insert(action).err()).map(|refusal| refusal.to_string());
        self.plan_refusal.is_none()
    }

    pub(super) fn lay_way(&mut self, cell: Pos) {
        self.plan_refusal = self.plan.as_mut().and_then(|plan| lay_way(plan, cell).err());
    }

    /// Works out what a click on the cell under the mouse would make of the plan.
    pub(super) fn sketch_way(&mut self) {
        let goal = self.hover.as_ref().filter(|hover| !hover.route.is_empty()).map(|hover| hover.pos);
        self.sketch = self.plan.as_ref().zip(goal).and_then(|(plan, goal)| {
            let mut tried = plan.clone();
            // A way that is too long is shown as far as it goes.
            _ = lay_way(&mut tried, goal);
            (tried.steps() != plan.steps()).then(|| tried.steps().to_vec())
        });
    }
}
