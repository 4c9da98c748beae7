//! Help with aiming in a puzzle, so that a good idea is not lost in a hunt for the right cell.

use ratatui::buffer::Buffer;
use ratatui::text::Span;

use super::aiming::within_reach;
use super::cursor::{Cursor, aiming};
use super::{Mode, Play};
use crate::game::{Counsel, Plan};
use crate::grid::Pos;
use crate::tui::map::{MapPainter, signs};
use crate::tui::{Role, Theme};

/// The quickest are marked. All of them could cover a room.
const MOST_MARKS: usize = 5;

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

impl Play {
    /// Marks the targets that would serve, or points at a place from which one would, or says why none does.
    pub(super) fn show_where(&mut self, slot: usize) {
        let (Some(plan), Some(solving)) = (&self.plan, &mut self.puzzle) else { return };
        solving.hints_taken += 1;
        let Some(obstacle) = Plan::obstacle(plan) else {
            let words = "No gaze bars your way, so there is nothing to mark.".to_owned();
            return self.aid = Some(Aid { targets: Vec::new(), words });
        };
        let view = plan.view();
        let tool = &view.content.tools[view.thief.tools[slot].kind].id;
        let watcher = &view.content.monsters[obstacle.watcher].id;
        let (targets, words) = match obstacle.counsel(slot, within_reach(view, slot)) {
            Counsel::Throw(mut targets) => {
                targets.truncate(MOST_MARKS);
                self.mode = aiming(view, slot, targets[0]);
                (targets, format!("Any cell marked {} gets you past the {watcher}.", signs::TOOL))
            }
            Counsel::Keep => (Vec::new(), format!("Keep it for later. Something else passes the {watcher}.")),
            Counsel::NoAnswer => (Vec::new(), format!("From here it will not pass the {watcher}.")),
            Counsel::Stand(stand) => {
                let note =
                    format!("Not from where you stand. Get to the cursor, and try the {tool} from there.");
                self.mode = Mode::Look(Cursor::routed(view, stand));
                self.plan_note = Some((note, Role::Accent));
                return self.sketch_way();
            }
        };
        self.aid = Some(Aid { targets, words });
    }
}
