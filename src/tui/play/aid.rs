//! Help with aiming in a puzzle, so that a good idea is not lost in a hunt for the right cell.

use ratatui::buffer::Buffer;
use ratatui::text::Span;

use super::aiming::within_reach;
use super::cursor::{Cursor, aiming};
use super::{Mode, Play};
use crate::content::Id;
use crate::game::{Counsel, Plan};
use crate::grid::Pos;
use crate::tui::map::{MapPainter, signs};
use crate::tui::{Role, Theme};

pub(super) struct Aid {
    pub targets: Vec<Pos>,
    words: String,
}

impl Aid {
    pub fn words(&self, theme: Theme) -> Span<'static> {
        let role = if self.targets.is_empty() { Role::Warning } else { Role::Good };
        Span::styled(format!(" {}", self.words), theme.style(role))
    }

    pub fn paint(&self, buffer: &mut Buffer, map: MapPainter) {
        for &target in &self.targets {
            map.stamp(buffer, target, 1, signs::TOOL, map.theme.chip(Role::Good));
        }
    }
}

/// What to say of a plan in which a tool has been wasted.
pub(super) fn misstep(plan: &Plan) -> Option<String> {
    let index = plan.misstep()?;
    let tool = &plan.view().content.tools[plan.steps()[index].tool?].id;
    Some(format!("Think again about the {tool} on turn {}: no way to finish was found after it.", index + 1))
}

impl Play {
    /// Marks the targets that would serve, or points at what comes first, or says why none does.
    pub(super) fn show_where(&mut self, slot: usize) {
        let (Some(plan), Some(solving)) = (&self.plan, &mut self.puzzle) else { return };
        solving.was_helped = true;
        if let Some(words) = misstep(plan) {
            return (self.mode, self.plan_note) = (Mode::Walk, Some((words, Role::Warning)));
        }
        let Some(obstacle) = plan.obstacle() else {
            let words = "No gaze bars your way, so there is nothing to mark.".to_owned();
            return self.aid = Some(Aid { targets: Vec::new(), words });
        };
        let view = plan.view();
        let tool = &view.content.tools[view.thief.tools[slot].kind].id;
        let watcher = &view.content.monsters[obstacle.watcher].id;
        let (targets, words) = match obstacle.counsel(slot, within_reach(view, slot)) {
            Counsel::Throw(targets) => {
                self.mode = aiming(view, slot, targets[0]);
                (targets, format!("Any cell marked {} gets you past the {watcher}.", signs::TOOL))
            }
            Counsel::Keep => (Vec::new(), format!("Keep it for later. Something else passes the {watcher}.")),
            Counsel::NoAnswer => (Vec::new(), format!("No throw past the {watcher} was found.")),
            Counsel::Stand(at) => {
                let note =
                    format!("Not from where you stand. Get to the cursor, and try the {tool} from there.");
                return self.point_out(at, note);
            }
            Counsel::First(at) => {
                let name = view.name_at(at).map_or("", Id::as_str);
                return self.point_out(at, format!("The {name} comes before the {tool}."));
            }
        };
        self.aid = Some(Aid { targets, words });
    }

    fn point_out(&mut self, at: Pos, note: String) {
        (self.mode, self.plan_note) =
            (Mode::Look(Cursor::routed(self.view(), at)), Some((note, Role::Accent)));
        self.sketch_way();
    }
}
