//! Hints in a puzzle. All of them lead along one known way, so they agree, and none leads to a dead end.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::text::Span;

use super::aiming::within_reach;
use super::cursor::aiming;
use super::{Mode, Play};
use crate::content::{Id, Puzzle, Text};
use crate::game::{Action, Lead, Plan, PlannedStep, PlayerView, ResolvedAction, Solution};
use crate::grid::Pos;
use crate::story::plan::leg_name;
use crate::tui::map::{MapPainter, signs};
use crate::tui::{Command, Context, Role, Theme};

/// The targets of a throw after which the puzzle can be finished.
pub(super) struct Aid {
    pub targets: Vec<Pos>,
}

impl Aid {
    pub fn words(theme: Theme) -> Span<'static> {
        Span::styled(format!(" Any cell marked {} will do.", signs::TOOL), theme.style(Role::Good))
    }

    pub fn paint(&self, buffer: &mut Buffer, map: MapPainter) {
        for &target in &self.targets {
            map.stamp(buffer, target, 1, signs::TOOL, map.theme.chip(Role::Good));
        }
    }
}

pub(super) struct Counsellor {
    start: PlayerView,
    terms: Puzzle,
    solution: OnceCell<Option<Solution>>,
    told: BTreeSet<usize>,
    shown: Option<usize>,
    /// The plan that he has been told leads nowhere.
    doomed: Option<Vec<PlannedStep>>,
    pub was_asked: bool,
}

impl Counsellor {
    pub fn new(start: &PlayerView, terms: &Puzzle) -> Self {
        let (start, terms, solution) = (start.clone(), terms.clone(), OnceCell::new());
        Self { start, terms, solution, told: BTreeSet::new(), shown: None, doomed: None, was_asked: false }
    }

    pub fn idea(&self) -> Option<&Text> {
        self.terms.ideas.get(self.shown?)
    }

    pub fn solution(&self) -> Option<&Solution> {
        let read = || Solution::read(&self.start, self.terms.answer.as_str()).ok();
        self.solution.get_or_init(|| read().or_else(|| Solution::find(&self.start))).as_ref()
    }

    /// Shows the next idea for this part of the answer, and says whether it is a new one.
    fn tell(&mut self, part: usize) -> bool {
        let all = self.terms.ideas.len();
        let ideas = self.solution().map_or(0..all, |it| it.ideas(part, all));
        let new = ideas.clone().find(|&idea| self.told.insert(idea));
        self.shown = new.or(ideas.last());
        new.is_some()
    }

    /// A warning, the first time that he asks about a plan with a trick that leads nowhere.
    fn warn(&mut self, plan: &Plan, lead: &Lead, again: &str) -> Option<String> {
        let index = lead.wasted.filter(|_| self.doomed.as_deref() != Some(plan.steps()))?;
        self.doomed = Some(plan.steps().to_vec());
        let (trick, turn) = (leg_name(plan.view(), &plan.steps()[index..=index]), index + 1);
        Some(format!(
            "No way on is known after turn {turn} ({trick}). {again} takes the plan back to before it."
        ))
    }
}

impl Play {
    /// First the idea of the next trick, and then the way to its place.
    pub(super) fn give_a_hint(&mut self, context: &Context) {
        self.counsel(true, context);
    }

    /// Marks the targets that would serve, or else shows what comes first.
    pub(super) fn show_where(&mut self, slot: usize, context: &Context) {
        let (Some(plan), Some(solving)) = (&self.plan, &mut self.puzzle) else { return };
        let targets =
            solving.help.solution().map(|it| it.throws(plan, slot, within_reach(plan.view(), slot)));
        match targets.filter(|it| !it.is_empty()) {
            Some(targets) => {
                solving.help.was_asked = true;
                self.mode = aiming(plan.view(), slot, targets[0]);
                self.aid = Some(Aid { targets });
            }
            None => {
                self.mode = Mode::Walk;
                self.counsel(false, context);
            }
        }
    }

    fn counsel(&mut self, stops_at_an_idea: bool, context: &Context) {
        let (Some(plan), Some(solving)) = (&mut self.plan, &mut self.puzzle) else { return };
        let (help, key) = (&mut solving.help, |command| context.keymap.label(command));
        help.was_asked = true;
        plan.scrub(plan.steps().len());
        let Some(lead) = help.solution().map(|it| it.lead(plan)) else {
            let words = if help.tell(0) {
                format!("{} for another.", key(Command::Idea))
            } else {
                "There are no more hints.".to_owned()
            };
            return self.plan_note = Some((words, Role::Accent));
        };
        if let Some(words) = help.warn(plan, &lead, &format!("{} again", key(Command::Idea))) {
            return self.plan_note = Some((words, Role::Warning));
        }
        let words = match lead.next.trick {
            Some((_, part)) if help.tell(part) && stops_at_an_idea => {
                plan.go_on_from(lead.kept, Vec::new());
                format!("If that is not enough, {} again says more.", key(Command::Idea))
            }
            Some((step, _)) => {
                let place =
                    if lead.next.way.is_empty() { "From here" } else { "You are led to the place. Now" };
                plan.go_on_from(lead.kept, lead.next.way);
                format!("{place}, {}.", deed(plan.view(), &step, context))
            }
            None => {
                help.shown = None;
                plan.go_on_from(lead.kept, lead.next.way);
                match plan.steps().last().is_some_and(|step| step.is_last) {
                    true => format!("Nothing else is in the way. {} runs the plan.", key(Command::Accept)),
                    false => "The way to the loot was open, and is laid.".to_owned(),
                }
            }
        };
        self.plan_note = Some((words, Role::Accent));
    }
}

/// A trick, as something to do.
fn deed(view: &PlayerView, step: &PlannedStep, context: &Context) -> String {
    let (key, name) =
        (|command| context.keymap.label(command), |at| view.name_at(at).map_or("it", Id::as_str));
    match (step.action, step.resolved) {
        (Action::Use { .. }, _) => {
            let tool = leg_name(view, std::slice::from_ref(step));
            format!("use the {tool}: {} shows where, once you are aiming", key(Command::CursorWhere))
        }
        (Action::Dash(dir), _) => format!("press {} and dash {dir}", key(Command::Dash)),
        (Action::Haul(dir), _) => format!("press {} and haul {dir}", key(Command::Haul)),
        (Action::Close(dir), _) => format!("press {} and close the door to the {dir}", key(Command::Close)),
        (Action::Peep(dir), _) => format!("press {} and peep {dir}", key(Command::Peep)),
        (
            Action::Step(dir) | Action::Rob(dir) | Action::KnockOut(dir),
            ResolvedAction::Rob(_) | ResolvedAction::KnockOut(_),
        ) => {
            format!("walk {dir} into his back")
        }
        (
            Action::Step(dir),
            ResolvedAction::Operate(at)
            | ResolvedAction::Snuff(at)
            | ResolvedAction::Kindle(at)
            | ResolvedAction::PullLever(at)
            | ResolvedAction::Drink(at),
        ) => {
            format!("walk {dir} into the {}", name(at))
        }
        _ => leg_name(view, std::slice::from_ref(step)),
    }
}
