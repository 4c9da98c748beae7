//! Laying a plan. While one is open, the screen shows the floor as it should be, and actions go into the plan.

use super::timeline::role_of;
use super::{Mode, Play, Repeat};
use crate::game::{Action, Plan, PlanRefusal, PlannedStep, PlayerView, Risk};
use crate::grid::Pos;
use crate::session::Session;
use crate::story::count;
use crate::story::plan::{cost_of_waiting, legs, verdict};
use crate::tui::{Command, Context, MouseAction, Role};

/// What the screen shows. It takes the two apart, so that the rest of the screen's state can change meanwhile.
pub(super) fn shown<'a>(session: &'a Session, plan: &'a Option<Plan>) -> &'a PlayerView {
    plan.as_ref().map_or(session.view(), Plan::view)
}

impl Play {
    /// A plan that was broken off comes back, and so does the way that travel would not take.
    pub(super) fn open_plan(&mut self) {
        self.plan = Some(Plan::resumed(self.session.view(), std::mem::take(&mut self.broken_off)));
        if let Some(goal) = self.unreached.take() {
            self.head_for(goal);
        }
    }

    /// While the cursor points at a way, the timeline says what would come of it.
    pub(super) fn shows_timeline(&self) -> bool {
        matches!(self.mode, Mode::Walk) || (matches!(self.mode, Mode::Look(_)) && self.sketch.is_some())
    }

    /// Tells whether there was a question to ask. `is_hasty` if this Enter follows one that chose a place.
    pub(super) fn ask_before_running(&mut self, is_hasty: bool, context: &Context) -> bool {
        let Some(plan) = self.plan.as_ref().filter(|plan| !plan.steps().is_empty()) else { return false };
        let (steps, is_for_real) = (plan.steps(), self.puzzle.is_none());
        let asks = is_for_real && context.settings.ask_before_exposure && !self.session.view().is_hunted();
        let caught = steps.iter().find(|step| step.risk == Risk::Caught).filter(|_| asks);
        let is_whole =
            steps.last().is_some_and(|it| it.is_last) && !steps.iter().any(PlannedStep::goes_wrong);
        let (objection, role) = match plan.stuck() {
            _ if caught.is_some_and(|it| it.doubt.is_some()) => {
                ("This plan may get you caught.", Role::Warning)
            }
            _ if caught.is_some() => ("This plan gets you caught.", Role::Warning),
            _ if is_for_real && steps.iter().any(|it| it.loses) => {
                ("This plan loses the job.", Role::Warning)
            }
            _ if is_for_real
                && context.settings.ask_before_exposure
                && steps.iter().filter(|it| it.hurts()).count() > 1 =>
            {
                ("This plan gets you hurt more than once.", Role::Warning)
            }
            Some(_) if is_for_real => ("This plan is stuck before its end.", Role::Warning),
            _ if is_hasty && !is_whole => {
                ("Your choice is in the plan already, and you can add more.", Role::Accent)
            }
            _ => return false,
        };
        let key = context.keymap.label(Command::Accept);
        self.plan_note = Some((format!("{objection} Press {key} again to carry it out as it is."), role));
        self.repeat = Some(Repeat::Asked);
        true
    }

    /// Tells whether the command was dealt with.
    pub(super) fn obey_in_plan(&mut self, command: Command, context: &Context) -> bool {
        let Some(plan) = &mut self.plan else { return false };
        let mut leg_ends = Vec::from_iter(legs(plan.steps()).map(|leg| leg.end)).into_iter();
        match command {
            Command::Back => {
                if let Some(plan) = self.plan.take().filter(|plan| !plan.steps().is_empty()) {
                    self.dropped = plan.commit().orders_left();
                    let [open, undo] = [Command::Plan, Command::Undo].map(|it| context.keymap.label(it));
                    self.note(format!("The plan is dropped. {open} and then {undo} bring it back."));
                }
            }
            Command::Undo if plan.steps().is_empty() && !self.dropped.is_empty() => {
                plan.go_on_from(0, std::mem::take(&mut self.dropped))
            }
            Command::Plan => {}
            Command::Accept if plan.steps().is_empty() => self.plan = None,
            Command::Accept => {
                self.mode = Mode::Execute(plan.commit());
                self.plan = None;
                self.travel_on(context);
            }
            Command::Undo => {
                let (before, key) = (plan.shown(), context.keymap.label(Command::UndoTurn));
                plan.undo();
                let turns = before - plan.shown();
                self.dropped.clear();
                let note = format!("A leg of {turns} turns is taken back. {key} takes back less.");
                self.plan_note = (turns > 1).then_some((note, Role::Text));
            }
            Command::UndoTurn => _ = plan.undo_turn(),
            Command::PlanEarlier => plan.scrub(plan.shown().saturating_sub(1)),
            Command::PlanLater => plan.scrub(plan.shown() + 1),
            Command::LegEarlier => plan.scrub(leg_ends.rfind(|&end| end < plan.shown()).unwrap_or(0)),
            Command::LegLater => plan.scrub(leg_ends.find(|&end| end > plan.shown()).unwrap_or(usize::MAX)),
            Command::Look => self.mode = Mode::look_at(plan.view().thief.pos),
            Command::WaitClear => {
                let (before, is_empty) =
                    (plan.steps().to_vec(), plan.steps().is_empty() && plan.stuck().is_none());
                let refusal = self.plan_note.take().filter(|(_, role)| *role == Role::Warning);
                self.plan_note = Some(match plan.wait_until_clear() {
                    Ok(0) if let Some(refusal) = refusal.filter(|_| plan.steps() == before) => refusal,
                    Ok(_) if is_empty => {
                        ("Lay a way first, and this finds when to set out.".to_owned(), Role::Accent)
                    }
                    // The verdict says more of a doubt, which no wait removes.
                    Ok(0) if plan.steps().iter().any(|step| step.doubt.is_some()) => return true,
                    Ok(added)
                        if plan.stuck().is_some() || plan.steps().iter().any(PlannedStep::goes_wrong) =>
                    {
                        let (_, trouble) = verdict(self.session.view(), plan.steps(), plan.stuck());
                        (
                            match added {
                                0 => format!("Another way mends only a part. {trouble}"),
                                _ => format!(
                                    "A wait of {} mends only a part. {trouble}",
                                    count(added as i64, "turn")
                                ),
                            },
                            Role::Warning,
                        )
                    }
                    Ok(added) => {
                        let (kind, words) =
                            cost_of_waiting(self.session.view(), &before, plan.steps(), added);
                        (words, role_of(kind))
                    }
                    Err(refusal @ PlanRefusal::NeverClear) => {
                        let (_, trouble) = verdict(self.session.view(), plan.steps(), plan.stuck());
                        (format!("{refusal} {trouble}"), Role::Warning)
                    }
                    Err(refusal) => (refusal.to_string(), Role::Warning),
                });
            }
            Command::Explore | Command::NextAlgorithm | Command::ToggleSymmetric | Command::Overlay => {
                self.note("That cannot be planned.")
            }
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
        let Some(plan) = &mut self.plan else { return true };
        let (before, is_winded) = (plan.shown(), plan.view().thief.winded > 0);
        let laid = plan.insert_when_ready(action);
        let waits = plan.shown().saturating_sub(before + 1);
        self.plan_note = match &laid {
            Err(refusal) => Some((refusal.to_string(), Role::Warning)),
            Ok(()) if waits > 0 && is_winded && !plan.steps().iter().any(PlannedStep::goes_wrong) => {
                Some((format!("First you wait {} for your breath.", count(waits as i64, "turn")), Role::Text))
            }
            Ok(()) => None,
        };
        laid.is_ok()
    }

    pub(super) fn lay_way(&mut self, cell: Pos) {
        let refusal = self.plan.as_mut().and_then(|plan| plan.go_to(cell).err());
        self.plan_note = refusal.map(|refusal| (refusal.to_string(), Role::Warning));
    }

    pub(super) fn head_for(&mut self, goal: Pos) {
        let refusal = self.plan.as_mut().and_then(|plan| plan.head_for(goal).err());
        self.plan_note = refusal.map(|refusal| (refusal.to_string(), Role::Warning));
    }

    /// Works out what going to the cell that is pointed at would make of the plan.
    pub(super) fn sketch_way(&mut self) {
        let pointer = if let Mode::Look(cursor) = &self.mode { Some(cursor) } else { self.hover.as_ref() };
        let goal = pointer.map(|pointer| pointer.pos).filter(|&pos| self.view().memory.at(pos).is_some());
        let sketch =
            |(plan, goal): (&Plan, Pos)| Some(plan.sketch(goal)).filter(|steps| steps != plan.steps());
        self.sketch = self.plan.as_ref().zip(goal).and_then(sketch);
    }
}
