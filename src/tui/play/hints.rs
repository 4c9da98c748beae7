//! The keys that matter now.

use super::cursor::targets;
use super::verb::Verb;
use super::{Mode, Play, Repeat};
use crate::grid::Dir;
use crate::tui::Command;

pub(super) fn hints(play: &Play) -> Vec<(Command, &'static str)> {
    use Command::*;
    let view = play.view();
    let is_a_leg = play.plan.as_ref().is_some_and(|plan| plan.last_leg().len() > 1);
    let undo = (Undo, if is_a_leg { "undo leg" } else { "undo step" });
    let possible = |command| {
        let verb = Verb::of(command)?;
        let mut ways = Dir::ALL.into_iter();
        ways.any(|dir| view.resolve((verb.action)(dir)).is_ok()).then_some((command, verb.name))
    };
    match play.mode {
        Mode::Walk if let Some(Repeat::Haul(dir)) = play.repeat => {
            return vec![(Command::toward(dir), "haul on"), (Back, "or any other key lets go")];
        }
        Mode::Point(_) | Mode::Why => return vec![(Back, "back")],
        Mode::Confirm(_) => return vec![(Accept, "go ahead"), (Back, "think again")],
        Mode::Walk if play.puzzle.is_some() => {
            let has_tools = view.thief.tools.iter().any(|slot| slot.charges > 0);
            let first =
                [has_tools.then_some((Tools, "tool")), possible(Haul), possible(Dash), possible(KnockOut)];
            let rest = [
                (ToGoal, "to goal"),
                (Look, "point"),
                (WaitClear, "when clear"),
                undo,
                (Accept, "run"),
                (Idea, "hint"),
                (Wait, "wait"),
                (Back, "menu"),
            ];
            return first.into_iter().flatten().chain(rest).collect();
        }
        Mode::Walk if let Some(plan) = &play.plan => {
            let hints = [
                Some((Accept, "go")),
                Some((Look, "point")),
                Some((WaitClear, "when clear")),
                Some(undo),
                plan.steps()[..plan.shown()].iter().find_map(|step| step.sighting).map(|_| (Why, "why")),
                plan.bad_end().map(|_| (UndoTurn, "cut")),
                Some((PlanEarlier, "earlier")),
                Some((PlanLater, "later")),
                Some((Tools, "tools")),
                Some((Wait, "wait")),
                Some((Back, "drop")),
            ];
            return hints.into_iter().flatten().collect();
        }
        Mode::Travel(_) | Mode::Execute(_) => return vec![(Back, "or any other key stops you")],
        Mode::Look(_) => {
            return vec![
                (CursorNext, "next"),
                (Details, "details"),
                (Accept, if play.plan.is_some() { "go there" } else { "travel there" }),
                (Back, "back"),
            ];
        }
        Mode::Aim { slot, .. } => {
            let next = (!targets(view, slot).is_empty()).then_some((CursorNext, "next target"));
            let aid = play.puzzle.as_ref().map(|_| (CursorWhere, "show me where"));
            return [Some((Accept, "use")), next, aid, Some((Back, "cancel"))]
                .into_iter()
                .flatten()
                .collect();
        }
        Mode::Over(ref ending) if ending.is_peeking => return vec![(Back, "back")],
        Mode::Fence(_) | Mode::Over(_) => return Vec::new(),
        Mode::Walk => {}
    }
    let was_just_seen = view.memory.sighting.is_some_and(|seen| view.tally.turns - seen.turn < 5);
    let (is_hunted, has_company) = (view.is_hunted(), !view.monsters.is_empty());
    let has_tools = view.thief.tools.iter().any(|slot| slot.charges > 0);
    let hints = [
        possible(Rob),
        possible(KnockOut),
        was_just_seen.then_some((Why, "why seen")),
        possible(Dash).filter(|_| is_hunted),
        possible(Peep).filter(|_| {
            view.thief.pos.neighbours().any(|at| {
                view.opacity().is_opaque(at)
                    && view
                        .memory
                        .ground(&view.content, at)
                        .is_some_and(|it| it.holds_thief() || it.opens().is_some() || it.lock().is_some())
            })
        }),
        possible(Close),
        possible(Haul),
        (has_company || !play.broken_off.is_empty())
            .then_some((Plan, if play.broken_off.is_empty() { "plan" } else { "rest of the plan" })),
        has_tools.then_some((Tools, "tools")),
        Some((Look, "look")),
        Some((Wait, "wait")),
        (has_company && !is_hunted).then_some((WaitClear, "let pass")),
        (!is_hunted).then_some((ToGoal, "to goal")),
        (!is_hunted).then_some((Explore, "explore")),
        Some((Back, "menu")),
        (!view.memory.notes.is_empty()).then_some((Read, "notes")),
        (!has_company && play.broken_off.is_empty()).then_some((Plan, "plan")),
        (!play.session.is_kept()).then_some((Undo, "step back")),
        (!play.session.is_kept()).then_some((Triggers, "triggers")),
        possible(Dash).filter(|_| !is_hunted),
        (!is_hunted).then_some((Travel, "travel")),
        Some((Chart, "map")),
        Some((Help, "help")),
    ];
    hints.into_iter().flatten().collect()
}
