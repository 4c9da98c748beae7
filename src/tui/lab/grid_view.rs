//! Two algorithms side by side, with their mistakes marked.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::controls::{Button, Row};
use super::lens::Lens;
use super::paint::{self, LAMP, LIT_WALL, VOID, WALL, WRONG, floor, lit};
use crate::fov::{Algorithm, Field, Opacity, Radius};
use crate::grid::Pos;
use crate::lab::accuracy::{Mistakes, Pairs};
use crate::lab::{Dial, Workbench};
use crate::polygon::Point;
use crate::tui::theme::{hex, rgb};
use crate::tui::{Command, Role, Theme};

#[derive(Default)]
pub struct GridView {
    pub hides_one_way: bool,
    /// Finding the one-way cells takes a view from every cell in range, so the last answer is kept.
    known: Option<(Question, Field, [Verdict; 2])>,
}

/// The revision of the walls, the viewpoint, and the two algorithms.
type Question = (u64, (Pos, Radius), [Option<Algorithm>; 2]);

struct Verdict {
    name: &'static str,
    view: Field,
    mistakes: Mistakes,
    /// Sorted.
    one_way: Vec<Pos>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Missed,
    Leaked,
    /// Seen, though it does not see back.
    Outward,
    /// It sees the watcher unseen.
    Inward,
}

impl Mark {
    fn look(self, theme: Theme) -> (char, Style) {
        let (symbol, ink, backing, role) = match self {
            Self::Missed => ('?', hex(0xffffff), hex(0x2b6fe0), Role::Accent),
            Self::Leaked => ('!', hex(0xffffff), WRONG, Role::Danger),
            Self::Outward => ('>', hex(0xf0d8ff), hex(0x8a5a8c), Role::Speech),
            Self::Inward => ('<', hex(0xd9a8ff), hex(0x3a2460), Role::Speech),
        };
        (
            symbol,
            if theme.is_cinematic() {
                Style::new().fg(rgb(ink)).bg(rgb(backing)).bold()
            } else {
                theme.style(role)
            },
        )
    }
}

impl Verdict {
    fn new(
        walls: &Opacity,
        (origin, radius): (Pos, Radius),
        algorithm: Option<Algorithm>,
        truth: &Field,
    ) -> Self {
        let mut view = truth.clone();
        if let Some(algorithm) = algorithm {
            view.compute(walls, origin, radius, algorithm);
        }
        // The reference is too slow to run from every cell, and `sealed` shows exactly what it does.
        let mut one_way =
            Pairs::find(walls, origin, radius, algorithm.unwrap_or(Algorithm::Sealed), &view).one_way;
        one_way.sort();
        let name = algorithm.map_or("reference", Algorithm::name);
        Self { name, mistakes: Mistakes::count(walls, origin, &view, truth), view, one_way }
    }

    fn mark(&self, cell: Pos, truth: &Field) -> Option<Mark> {
        match (self.view.contains(cell), truth.contains(cell)) {
            (false, true) => Some(Mark::Missed),
            (true, false) => Some(Mark::Leaked),
            _ if self.one_way.binary_search(&cell).is_err() => None,
            (true, _) => Some(Mark::Outward),
            (false, _) => Some(Mark::Inward),
        }
    }
}

impl GridView {
    /// Draws the two panes, each with a title in the row above it, and gives the sidebar's rows.
    pub fn draw(
        &mut self,
        buffer: &mut Buffer,
        lenses: [Lens; 2],
        bench: &Workbench,
        theme: Theme,
    ) -> Vec<Row> {
        let scene = bench.scene();
        let (viewpoint, algorithms) = (scene.viewpoint(), [Some(scene.algorithm), scene.against]);
        let question = (bench.revision(), viewpoint, algorithms);
        self.known.take_if(|known| known.0 != question);
        let (_, truth, verdicts) = &*self.known.get_or_insert_with(|| {
            let mut truth = Field::default();
            truth.compute_reference(&scene.walls, viewpoint.0, viewpoint.1);
            let verdicts =
                algorithms.map(|algorithm| Verdict::new(&scene.walls, viewpoint, algorithm, &truth));
            (question, truth, verdicts)
        });

        for (lens, verdict) in lenses.into_iter().zip(verdicts) {
            let is_shown = |mark: &Mark| !self.hides_one_way || matches!(mark, Mark::Missed | Mark::Leaked);
            for at in lens.area.positions() {
                let cell = lens.to_map(at).cell();
                let (fill, symbol, style) = match verdict.mark(cell, truth).filter(is_shown) {
                    Some(mark) => (' ', mark.look(theme).0, mark.look(theme).1),
                    None => ground(&scene.walls, cell, verdict.view.contains(cell), theme),
                };
                let is_middle = lens.to_screen(Point::centre_of(cell)) == Some(at);
                buffer[at].set_char(if is_middle { symbol } else { fill }).set_style(style);
            }
            lens.mark(buffer, Point::centre_of(viewpoint.0), '@', paint::watcher(theme));
            title(buffer, lens, verdict.name, &format!("{} seen", verdict.view.len()), theme);
        }

        let counts = |mark: Mark, label, count: fn(&Verdict) -> usize| {
            let (symbol, style) = mark.look(theme);
            Row::Counts(Span::styled(symbol.to_string(), style), label, verdicts.each_ref().map(count))
        };
        vec![
            Row::Slider(Dial::Range),
            Row::Gap,
            Row::Choice(Command::LabLeft, "Left", verdicts[0].name),
            Row::Choice(Command::LabRight, "Right", verdicts[1].name),
            Row::Button(Button::new(Command::LabOneWay, "Mark one-way cells", !self.hides_one_way)),
            Row::Gap,
            counts(Mark::Missed, "missed", |verdict| verdict.mistakes.missed),
            counts(Mark::Leaked, "leaked", |verdict| verdict.mistakes.shown),
            Row::Counts(
                Span::raw(" "),
                " via wall",
                verdicts.each_ref().map(|verdict| verdict.mistakes.through_walls),
            ),
            counts(Mark::Outward, "unaware", |verdict| {
                verdict.one_way.iter().filter(|&&cell| verdict.view.contains(cell)).count()
            }),
            counts(Mark::Inward, "lurking", |verdict| {
                verdict.one_way.iter().filter(|&&cell| !verdict.view.contains(cell)).count()
            }),
            Row::Gap,
            Row::Prose("One way: you see > but it cannot see you, and < sees you unseen.".to_owned()),
        ]
    }
}

/// What fills an unmarked cell, the symbol in its middle, and their style.
fn ground(walls: &Opacity, cell: Pos, is_seen: bool, theme: Theme) -> (char, char, Style) {
    let (fill, symbol, colour, role) = match (walls.is_opaque(cell), is_seen) {
        _ if !walls.size().contains(cell) => (' ', ' ', VOID, Role::Text),
        (true, true) => ('█', '█', LIT_WALL, Role::Heading),
        (true, false) => ('░', '░', WALL, Role::Faint),
        (false, true) => (' ', '·', lit(floor(cell), LAMP, 0.3), Role::Key),
        (false, false) => (' ', ' ', floor(cell), Role::Text),
    };
    if theme.is_cinematic() {
        (' ', ' ', Style::new().bg(rgb(colour)))
    } else {
        (fill, symbol, theme.style(role))
    }
}

/// Names a pane in the row above it.
pub fn title(buffer: &mut Buffer, lens: Lens, name: &str, note: &str, theme: Theme) {
    let spans = [
        Span::styled(name, theme.style(Role::Heading)),
        Span::styled(format!("  {note}"), theme.style(Role::Faint)),
    ];
    let row = ratatui::layout::Rect { y: lens.area.y - 1, height: 1, ..lens.area };
    Line::from_iter(spans).centered().render(row, buffer);
}
