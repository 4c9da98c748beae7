//! The debug overlay: where the active algorithm parts from the reference, and what vision costs.

use ratatui::Frame;
use ratatui::text::{Line, Span};

use crate::session::VisionReport;
use crate::story::count;
use crate::tui::Role;
use crate::tui::map::MapPainter;

const MISSED: (char, Role) = ('-', Role::Accent);
const WRONGLY_SHOWN: (char, Role) = ('+', Role::Danger);

pub(super) fn draw(frame: &mut Frame, map: MapPainter, report: &VisionReport) {
    let VisionReport { audit, units, time } = report;
    let theme = map.theme;
    let mut tallies = Vec::new();
    for (cells, (symbol, role), label) in
        [(&audit.missed, MISSED, "missed"), (&audit.wrongly_shown, WRONGLY_SHOWN, "wrongly shown")]
    {
        for &pos in cells.iter().filter(|&&pos| !map.is_occupied(pos)) {
            map.viewport.put(frame.buffer_mut(), pos, [symbol, ' '], theme.chip(role));
        }
        tallies.extend([
            Span::styled(symbol.to_string(), theme.chip(role)),
            Span::raw(format!(" {} {label}  ", cells.len())),
        ]);
    }
    let algorithm = Span::styled(format!("{}  ", map.view.vision.algorithm), theme.style(Role::Heading));
    let cost = format!(
        "sight for {} took {:.0} µs; {} cells are truly in view ",
        count(*units as i64, "unit"),
        time.as_secs_f64() * 1e6,
        audit.reference
    );
    let lines = [Line::from_iter([algorithm].into_iter().chain(tallies)), Line::raw(cost)];
    for (line, mut row) in lines.into_iter().zip(map.viewport.area.rows()) {
        row.width = row.width.min(line.width() as u16);
        frame.render_widget(ratatui::widgets::Clear, row);
        frame.render_widget(line.style(theme.style(Role::Panel)), row);
    }
}
