//! A plan under the map: its turns in a row, and what it comes to.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::Play;
use super::lines::{Button, with_keys};
use super::trail::{deed, outcome};
use crate::game::{LONGEST_PLAN, Plan, PlannedStep, Risk};
use crate::story::count;
use crate::tui::widgets::wrap;
use crate::tui::{Context, Role};

const NOW: &str = "now ";

/// Gives the place of each turn, for the mouse.
pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    play: &Play,
    plan: &Plan,
    context: &Context,
) -> Vec<(Rect, Button)> {
    let (theme, steps) = (context.theme, play.sketch.as_deref().unwrap_or(plan.steps()));
    let [row, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let width = if usize::from(row.width) >= NOW.len() + 3 * LONGEST_PLAN { 3 } else { 2 };
    let turn = |index: usize| {
        let Some(step) = steps.get(index) else {
            return Span::styled(format!("{:^width$}", '·'), theme.style(Role::Border));
        };
        let (sign, role) = outcome(step);
        let style = match (index + 1).cmp(&plan.shown()) {
            std::cmp::Ordering::Equal => theme.chip(role).underlined(),
            std::cmp::Ordering::Less => theme.ribbon(role),
            std::cmp::Ordering::Greater => theme.style(role),
        };
        Span::styled(format!("{:>width$}", format!("{}{sign}", deed(step))), style)
    };
    let now = Span::styled(
        NOW,
        if plan.shown() == 0 { theme.chip(Role::Accent) } else { theme.style(Role::Faint) },
    );
    let spans = Vec::from_iter([now].into_iter().chain((0..LONGEST_PLAN).map(turn)));
    let places = Layout::horizontal(spans.iter().map(|span| span.width() as u16)).split(row);
    let used = Span::styled(format!(" {} of {LONGEST_PLAN}", steps.len()), theme.style(Role::Faint));
    frame.render_widget(Line::from_iter(spans.into_iter().chain([used])), row);

    let (verdict, role) = match (&play.plan_refusal, &play.sketch) {
        (Some(refusal), _) => (refusal.clone(), Role::Warning),
        (None, Some(_)) => {
            let (verdict, role) = verdict(steps);
            (format!("If you click there: {verdict}"), role)
        }
        (None, None) => verdict(steps),
    };
    let lines = [Line::styled(verdict, theme.style(role)), with_keys(advice(plan), context)];
    frame.render_widget(
        Paragraph::new(Vec::from_iter(lines.iter().flat_map(|line| wrap(line, rest.width)))),
        rest,
    );
    places
        .iter()
        .take(steps.len() + 1)
        .enumerate()
        .map(|(turn, &place)| (place, Button::Turn(turn)))
        .collect()
}

fn is_bad(step: &PlannedStep) -> bool {
    step.hurt || step.risk != Risk::Safe
}

fn verdict(steps: &[PlannedStep]) -> (String, Role) {
    let first = |is: fn(&PlannedStep) -> bool| (1..).zip(steps).find(|(_, step)| is(step));
    match (first(is_bad), first(|step| step.unsure)) {
        _ if steps.is_empty() => {
            ("No time passes here. Try moves, and watch the guards answer.".to_owned(), Role::Accent)
        }
        (Some((turn, step)), _) => {
            let (fate, role) = match step.risk {
                Risk::Caught => ("caught", Role::Danger),
                Risk::Glimpsed => ("glimpsed", Role::Warning),
                Risk::Safe => ("hurt", Role::Danger),
            };
            let worse = first(|step| step.risk == Risk::Caught).filter(|&(later, _)| later > turn);
            let worse = worse.map(|(later, _)| format!(", and in {later} caught")).unwrap_or_default();
            (
                format!("In {} you would be {fate}{worse}.", count(turn, "turn")),
                if worse.is_empty() { role } else { Role::Danger },
            )
        }
        (_, Some((turn, _))) => {
            (format!("Unseen, but from step {turn} (~) that rests on a guess."), Role::Patrol)
        }
        _ if steps.iter().any(|step| step.is_last) => {
            ("That ends the floor, and nobody that you know of will notice.".to_owned(), Role::Good)
        }
        _ => ("Nobody that you know of will notice.".to_owned(), Role::Good),
    }
}

/// What to try next.
fn advice(plan: &Plan) -> &'static str {
    let steps = plan.steps();
    match () {
        () if steps.is_empty() => {
            "Walk, wait with {wait}, dash with {dash} or use a tool with {tools}, just as in play."
        }
        () if plan.shown() < steps.len() => {
            "A move goes in at this turn, and the later ones are tried again."
        }
        () if steps.iter().any(is_bad) => {
            "{undo} takes it back. Or go earlier with {plan_earlier}, and put in a wait or a trick."
        }
        () if steps.iter().any(|step| step.unsure) => {
            "Watch a guard's whole round to be sure of him, or risk it with {accept}."
        }
        () => "{accept} carries it out. It stops by itself if the night departs from it.",
    }
}
