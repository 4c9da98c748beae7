//! The debug overlay: where the active algorithm parts from the reference, and what vision costs.

use std::collections::BTreeMap;

use ratatui::Frame;
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use crate::fov::{Algorithm, Opacity};
use crate::grid::{Area, Pos, line};
use crate::session::VisionReport;
use crate::story::{bearing, count};
use crate::tui::Role;
use crate::tui::map::MapPainter;

/// Neither has a colour that the map uses for danger.
const MISSED: (char, Role) = ('-', Role::Accent);
const WRONGLY_SHOWN: (char, Role) = ('+', Role::Good);
/// The worst leaks are numbered, on the map and in a list.
const NUMBERS: [char; 4] = ['1', '2', '3', '4'];

/// What should have stopped a line of sight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leak {
    /// The line passes between two walls that touch at a corner.
    Crack(Pos, Pos),
    Through(Pos),
    /// The line only clips it.
    Corner(Pos),
}

impl Leak {
    fn between(opacity: &Opacity, eye: Pos, target: Pos) -> Option<Self> {
        let is_wall = |pos: Pos| pos != eye && pos != target && opacity.is_opaque(pos);
        let cells: Vec<_> = line(eye, target).collect();
        let on_the_line = cells.windows(2).find_map(|step| {
            let (one, other) = (Pos::new(step[0].x, step[1].y), Pos::new(step[1].x, step[0].y));
            let crack = (is_wall(one) && is_wall(other)).then(|| Self::Crack(one.min(other), one.max(other)));
            crack.or(is_wall(step[1]).then_some(Self::Through(step[1])))
        });
        let way = target - eye;
        let off_the_line = |wall: &Pos| ((wall.x - eye.x) * way.y - (wall.y - eye.y) * way.x).abs();
        on_the_line.or_else(|| {
            let walls = Area::spanning(eye, target).positions().filter(|&pos| is_wall(pos));
            walls.min_by_key(off_the_line).map(Self::Corner)
        })
    }

    fn walls(self) -> [Pos; 2] {
        match self {
            Self::Crack(one, other) => [one, other],
            Self::Through(wall) | Self::Corner(wall) => [wall; 2],
        }
    }

    fn words(self, eye: Pos) -> String {
        let (fault, wall) = match self {
            Self::Crack(wall, _) => ("crack", wall),
            Self::Through(wall) => ("wall", wall),
            Self::Corner(wall) => ("corner", wall),
        };
        format!("The {fault} {}", bearing(eye, wall))
    }
}

pub(super) fn draw(frame: &mut Frame, map: MapPainter, report: &VisionReport) {
    let VisionReport { audit, units, time } = report;
    let (view, theme) = (map.view, map.theme);
    // The faults of any other algorithm stand out against a faded map.
    if view.vision.algorithm != Default::default() {
        theme.recede(frame.buffer_mut());
        map.paint_figures(frame.buffer_mut());
    }
    let algorithm = view.vision.algorithm;
    let name = format!("{algorithm}, {} of {}  ", algorithm as usize + 1, Algorithm::ALL.len());
    let mut tallies = vec![Span::styled(name, theme.style(Role::Heading))];
    for (cells, (symbol, role), label) in
        [(&audit.missed, MISSED, "missed"), (&audit.wrongly_shown, WRONGLY_SHOWN, "wrongly shown")]
    {
        for &pos in cells.iter().filter(|&&pos| !map.is_occupied(pos)) {
            map.viewport.restyle(frame.buffer_mut(), pos, theme.chip(role));
            map.flag(frame.buffer_mut(), pos, symbol, theme.chip(role));
        }
        tallies.extend([
            Span::styled(symbol.to_string(), theme.chip(role)),
            Span::raw(format!(" {} {label}  ", cells.len())),
        ]);
    }
    let cost = format!(
        "sight for {} took {:.0} µs; {} cells truly in view ",
        count(*units as i64, "viewer"),
        time.as_secs_f64() * 1e6,
        audit.reference
    );
    let mut lines = vec![Line::from(tallies), Line::raw(cost)];

    let mut leaks = BTreeMap::<_, Vec<_>>::new();
    for &pos in &audit.wrongly_shown {
        if let Some(leak) = Leak::between(view.opacity(), view.thief.pos, pos) {
            leaks.entry(leak).or_default().push(pos);
        }
    }
    let mut leaks = Vec::from_iter(leaks);
    leaks.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
    leaks.truncate(NUMBERS.len().min(usize::from(map.viewport.area.height) / 8));
    let blame = theme.chip(Role::Heading);
    for (number, (leak, cells)) in NUMBERS.into_iter().zip(&leaks).rev() {
        // The line of sight that should have been stopped, right through what should have stopped it.
        if let Some(&end) = cells.iter().max_by_key(|pos| pos.distance_squared(view.thief.pos)) {
            let sight = line(view.thief.pos, end).filter(|&pos| map.is_large() || map.is_mere_ground(pos));
            map.trace(frame.buffer_mut(), &Vec::from_iter(sight), Role::Strong);
        }
        leak.walls().into_iter().for_each(|wall| map.viewport.restyle(frame.buffer_mut(), wall, blame));
        cells.iter().for_each(|&pos| map.flag(frame.buffer_mut(), pos, number, theme.chip(WRONGLY_SHOWN.1)));
        leak.walls().into_iter().for_each(|wall| map.flag(frame.buffer_mut(), wall, number, blame));
    }
    lines.extend(NUMBERS.into_iter().zip(&leaks).map(|(number, (leak, cells))| {
        Line::from(vec![
            Span::styled(number.to_string(), blame),
            Span::raw(format!(" {} leaks ", leak.words(view.thief.pos))),
            Span::styled(count(cells.len() as i64, "cell"), theme.chip(WRONGLY_SHOWN.1)),
            Span::raw(" along the line "),
        ])
    }));

    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    // It keeps to the half of the map that the thief is not in.
    let window = map.viewport.area;
    let is_above =
        map.viewport.to_screen(view.thief.pos).is_some_and(|at| at.y < window.y + window.height / 2);
    let skipped = if is_above { usize::from(window.height).saturating_sub(lines.len()) } else { 0 };
    for (line, mut row) in lines.into_iter().zip(window.rows().skip(skipped)) {
        row.width = row.width.min(width);
        frame.render_widget(Clear, row);
        frame.render_widget(line.style(theme.style(Role::Panel)), row);
    }
}
