//! How the game ended, what it scored, and what to do next.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::{GameSetup, Mode, Play, random_seed};
use crate::content::Difficulty;
use crate::game::{self, PlayerView, RunKind};
use crate::story::{epitaph, floor_table, provenance, score_sum};
use crate::tui::widgets::{Entry, Menu, centred, panel, wrap};
use crate::tui::{Command, Context, Input, Role, Theme, Transition, Viewer};

#[derive(Clone)]
enum Next {
    Begin(GameSetup),
    /// The lesson after this one, or the keep if there is none.
    After(usize),
    Peek,
    Watch,
    Leave,
}

/// Its menu has no hotkeys, since a movement key may still be held.
pub(super) struct Ending {
    ending: game::Ending,
    menu: Menu<Next>,
    /// The box is out of the way, so that the last turn can be studied.
    pub is_peeking: bool,
}

impl Ending {
    pub fn new(view: &PlayerView, ending: game::Ending, setup: Option<&GameSetup>) -> Self {
        let difficulty = view.run.difficulty;
        let mut entries = Vec::new();
        match (view.run.kind, setup) {
            (_, Some(&GameSetup::Lesson(number))) if ending == game::Ending::Escaped => {
                entries.push(Entry::new(Next::After(number), "Go on"));
            }
            (RunKind::Keep(seed), _) => {
                entries.push(Entry::new(Next::Begin(GameSetup::Keep(random_seed(), difficulty)), "New run"));
                entries
                    .push(Entry::new(Next::Begin(GameSetup::Keep(seed, difficulty)), "The same keep again"));
            }
            (RunKind::LoneMap, _) => {
                entries.extend(setup.map(|again| Entry::new(Next::Begin(again.clone()), "Play it again")))
            }
        }
        entries.extend([
            Entry::new(Next::Peek, "Look at the map"),
            Entry::new(Next::Watch, "Watch the replay"),
            Entry::new(Next::Leave, "Leave"),
        ]);
        Self { ending, menu: Menu::new(entries), is_peeking: false }
    }

    pub fn draw(&mut self, frame: &mut Frame, view: &PlayerView, context: &Context) {
        if self.is_peeking {
            return;
        }
        let theme = context.theme;
        let (title, role) = match self.ending {
            game::Ending::Escaped => ("You got away", Role::Good),
            game::Ending::Slain(_) => ("You have fallen", Role::Danger),
            game::Ending::GaveUp => ("You gave up", Role::Warning),
        };
        let width = 72.min(frame.area().width) - 4;
        let verdict = [
            Line::styled(epitaph(view, self.ending), theme.style(role)),
            Line::styled(provenance(view), theme.style(Role::Faint)),
        ];
        let verdict: Vec<_> =
            verdict.iter().chain(&score(view, theme)).flat_map(|line| wrap(line, width)).collect();
        let floors = floors(view, theme);

        let [above, between, below] =
            [verdict.len(), floors.len(), self.menu.entries().len()].map(|rows| rows as u16);
        let inside =
            panel(frame, centred(frame.area(), width + 4, above + between + below + 4), title, theme);
        let heights = [Constraint::Length(above), Constraint::Fill(1), Constraint::Length(below)];
        let [top, middle, bottom] = Layout::vertical(heights).spacing(1).areas(inside);
        frame.render_widget(Paragraph::new(verdict), top);
        frame.render_widget(Paragraph::new(floors), middle);
        self.menu.draw(frame, bottom, theme);
    }
}

fn score(view: &PlayerView, theme: Theme) -> [Line<'static>; 2] {
    let total = view.run.score(&view.content.rules).total();
    let total = Span::styled(format!("Score {total}  "), theme.style(Role::Gold).bold());
    [Line::default(), Line::from(vec![total, Span::raw(score_sum(view))])]
}

fn floors(view: &PlayerView, theme: Theme) -> Vec<Line<'static>> {
    let role = |floor: &game::FloorRecord| {
        if floor.finished && floor.tally.alarms == 0 { Role::Good } else { Role::Text }
    };
    let roles = [Role::Faint].into_iter().chain(view.run.record.iter().map(role));
    floor_table(view).into_iter().zip(roles).map(|(row, role)| Line::styled(row, theme.style(role))).collect()
}

impl Play {
    pub(super) fn conclude(&mut self, input: Input, context: &Context) -> Transition {
        let Mode::Over(ending) = &mut self.mode else { return Transition::Stay };
        if ending.is_peeking {
            ending.is_peeking = !input.is_press();
            return Transition::Stay;
        }
        let next = if input == Input::Command(Command::Back) {
            Some(Next::Leave)
        } else {
            ending.menu.handle(input).cloned()
        };
        match next {
            Some(Next::Begin(setup)) => setup.open(Transition::switch, context),
            Some(Next::After(number)) if number + 1 < context.data.files("tutorial").len() => {
                GameSetup::Lesson(number + 1).open(Transition::switch, context)
            }
            Some(Next::After(_)) => graduate(),
            Some(Next::Watch) => {
                self.session.replay().map(Viewer::new).map_or(Transition::Stay, Transition::push)
            }
            Some(Next::Leave) => self.leave(),
            Some(Next::Peek) => {
                ending.is_peeking = true;
                Transition::Stay
            }
            None => Transition::Stay,
        }
    }
}

fn graduate() -> Transition {
    let run = |difficulty| Entry::new(Some(difficulty), format!("Into the keep, on {difficulty}"));
    let menu = Menu::new([run(Difficulty::Easy), run(Difficulty::Normal), Entry::new(None, "Not tonight")]);
    let text = "That was the last lesson. In the keep, a bell counts down to each change of the watch, which adds a \
                patrol. Between floors, a fence sells tools and talents for your loot.";
    crate::tui::widgets::dialog::choose(
        "You are ready",
        text,
        menu,
        |play: &mut Play, difficulty, context| match difficulty {
            Some(difficulty) => GameSetup::Keep(random_seed(), difficulty).open(Transition::switch, context),
            None => play.leave(),
        },
    )
}
