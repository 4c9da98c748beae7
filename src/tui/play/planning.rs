//! Laying a plan. While one is open, the screen shows the floor as it should be, and actions go into the plan.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};

use super::{Mode, Play};
use crate::game::{Action, LONGEST_PLAN, Plan, PlannedStep, PlayerView, Risk};
use crate::grid::{Dir, Pos};
use crate::session::Session;
use crate::tui::map::{MapPainter, signs};
use crate::tui::{Command, Context, Role, Theme};

/// What the screen shows. It takes the two apart, so that the rest of the screen's state can change meanwhile.
pub(super) fn shown<'a>(session: &'a Session, plan: &'a Option<Plan>) -> &'a PlayerView {
    plan.as_ref().map_or(session.view(), Plan::view)
}

impl Play {
    /// A plan that was broken off comes back, as far as it still can be taken.
    pub(super) fn open_plan(&mut self) {
        self.plan = Some(Plan::of(self.session.view(), std::mem::take(&mut self.broken_off)));
    }

    /// Tells whether the command was dealt with.
    pub(super) fn obey_in_plan(&mut self, command: Command, context: &Context) -> bool {
        let Some(plan) = &mut self.plan else { return false };
        match command {
            Command::Plan | Command::Back => self.plan = None,
            Command::Accept => {
                self.mode = Mode::Execute(plan.commit());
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

    /// Tells whether it went in.
    pub(super) fn lay(&mut self, action: Action) -> bool {
        self.plan_refusal =
            self.plan.as_mut().and_then(|plan| plan.insert(action).err()).map(|refusal| refusal.to_string());
        self.plan_refusal.is_none()
    }

    /// Lays as much of the way to a cell as there is room for.
    pub(super) fn lay_way(&mut self, cell: Pos) {
        let Some(way) = self.view().way_to(cell) else {
            self.plan_refusal = Some("You know no way there.".to_owned());
            return;
        };
        for next in way {
            if !Dir::toward(self.view().thief.pos, next).is_some_and(|dir| self.lay(Action::Step(dir))) {
                break;
            }
        }
    }
}

fn sign(step: &PlannedStep) -> signs::Sign {
    match step.risk {
        _ if step.hurt => signs::STRUCK,
        Risk::Caught => signs::CAUGHT,
        Risk::Glimpsed => signs::GLIMPSED,
        Risk::Safe if step.unsure => ('~', Role::Warning),
        Risk::Safe if step.noise > 0 => signs::LOUD,
        Risk::Safe => (
            match step.action {
                Action::Step(dir) | Action::Dash(dir) | Action::Haul(dir) => signs::arrow(dir),
                Action::Wait => '•',
                _ => '*',
            },
            Role::Good,
        ),
    }
}

/// The trail of the plan, with the worst that happens on each cell.
pub(super) fn paint(buffer: &mut Buffer, map: MapPainter, plan: &Plan, start: Pos) {
    if !map.is_occupied(start) {
        map.annotate(buffer, start, '@', map.theme.style(Role::Faint));
    }
    let mut steps: Vec<_> = plan.steps().iter().filter(|step| !map.is_occupied(step.to)).collect();
    steps.sort_by_key(|step| (step.hurt, step.risk, step.unsure));
    for step in steps {
        let (symbol, role) = sign(step);
        map.annotate(buffer, step.to, symbol, map.theme.chip(role));
    }
}

/// The plan turn by turn, and what it comes to.
pub(super) fn lines(plan: &Plan, refusal: Option<&str>, theme: Theme) -> Vec<Line<'static>> {
    let steps = plan.steps();
    let marks = steps.iter().enumerate().map(|(index, step)| {
        let (symbol, role) = sign(step);
        Span::styled(
            format!("{symbol} "),
            if index + 1 == plan.shown() { theme.chip(role).underlined() } else { theme.style(role) },
        )
    });
    let heading = Span::styled(format!(" PLAN {}/{} ", plan.shown(), steps.len()), theme.chip(Role::Accent));
    let spare = Span::styled("· ".repeat(LONGEST_PLAN - steps.len()), theme.style(Role::Border));
    let first = |is: fn(&PlannedStep) -> bool| steps.iter().position(is).map(|index| index + 1);
    let (verdict, role) = match (refusal, first(|it| it.hurt || it.risk != Risk::Safe), first(|it| it.unsure))
    {
        (Some(refusal), ..) => (refusal.to_owned(), Role::Warning),
        _ if steps.is_empty() => (
            "Move, wait, dash or use tools, or click a cell. No time passes until you go ahead.".to_owned(),
            Role::Text,
        ),
        (_, Some(turn), _) => (
            format!(
                "On turn {turn} you would be {}.",
                match steps[turn - 1].risk {
                    Risk::Caught => "caught",
                    Risk::Glimpsed => "glimpsed",
                    Risk::Safe => "hurt",
                }
            ),
            Role::Danger,
        ),
        (_, _, Some(turn)) => (
            format!("Unseen, but from turn {turn} somebody whose round you do not know could see you."),
            Role::Warning,
        ),
        _ => ("Nobody that you know of will notice.".to_owned(), Role::Good),
    };
    vec![
        Line::from_iter([heading, Span::raw(" ")].into_iter().chain(marks).chain([spare])),
        Line::styled(verdict, theme.style(role)),
    ]
}
