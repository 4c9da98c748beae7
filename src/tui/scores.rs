//! The table of finished games, from which each one's replay and summary open.

use std::cmp::Reverse;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Paragraph;

use super::widgets::{Entry, Menu, centred, count, dialog, hint_bar, panel, wrap};
use super::{Command, Context, Input, Role, Scope, Screen, Transition, Viewer};
use crate::content::{Diagnostics, Source, mods, printable};
use crate::save::{Fate, RELEASE, Replay, Scored, Venue};

pub struct Scores {
    /// The latest first.
    games: Vec<Scored>,
    table: Table,
    menu: Menu<Scored>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    Keep,
    Maps,
    Latest,
}

impl Table {
    const ALL: [Self; 3] = [Self::Keep, Self::Maps, Self::Latest];

    fn title(self) -> &'static str {
        match self {
            Self::Keep => "The keep",
            Self::Maps => "Maps",
            Self::Latest => "Latest",
        }
    }

    fn along(self, steps: usize) -> Self {
        Self::ALL[(self as usize + steps) % Self::ALL.len()]
    }
}

impl Scores {
    pub fn new(context: &Context) -> Result<Self, Diagnostics> {
        let mut games = context.saves_folder().scored()?;
        games.reverse();
        let has_only_maps = !games.is_empty() && !games.iter().any(is_in_keep);
        let mut scores = Self { games, table: Table::Keep, menu: Menu::new([]) };
        scores.show(if has_only_maps { Table::Maps } else { Table::Keep }, context);
        Ok(scores)
    }

    pub fn open(context: &mut Context) -> Transition {
        Self::new(context).map(Transition::push).unwrap_or_else(|cause| {
            let advice = "The file is left as it is. Games that end meanwhile wait under Continue, and are scored \
                          when you open them after it is mended or moved away.";
            dialog::message("The scores cannot be read", format!("{cause}\n\n{advice}"))
        })
    }

    fn show(&mut self, table: Table, context: &Context) {
        let belongs = |game: &&Scored| table == Table::Latest || is_in_keep(game) == (table == Table::Keep);
        let mut games: Vec<_> = self.games.iter().filter(belongs).collect();
        if table != Table::Latest {
            games.sort_by_key(|game| (Reverse(game.score), game.turns));
        }
        let entries = (1..).zip(games).map(|(rank, game)| entry(rank, game, context));
        (self.table, self.menu) = (table, Menu::new(entries));
    }
}

fn is_in_keep(game: &Scored) -> bool {
    matches!(game.venue, Venue::Keep(_))
}

fn entry(rank: usize, game: &Scored, context: &Context) -> Entry<Scored> {
    let say = |text: String, role| Span::styled(text, context.theme.style(role));
    let venue = match &game.venue {
        Venue::Keep(seed) => game.campaign.as_ref().map_or(format!("Seed {seed}"), ToString::to_string),
        Venue::Map(name) => name.to_string(),
    };
    let mark = match (game.debugged, game.mods.is_empty()) {
        (true, _) => '*',
        (false, false) => '+',
        (false, true) => ' ',
    };
    let label = Line::from(vec![
        say(format!("{rank:>3} "), Role::Faint),
        say(format!("{:>6}{} ", game.score, mark), Role::Gold),
        say(format!("{venue:<15.15} "), Role::Text),
        say(game.outcome(), if game.fate == Fate::Escaped { Role::Good } else { Role::Text }),
    ]);
    let debugged = if game.debugged { " * The algorithm was changed in play." } else { "" };
    let release = if game.release.as_str() == RELEASE {
        String::new()
    } else {
        format!(", in release {}", game.release)
    };
    let venue = game.thief.iter().fold(venue, |venue, thief| format!("{venue}, {thief}"));
    let mods = mods::mention(&game.mods);
    let about =
        format!("{venue}, {}, {}{release}{mods}.{debugged}", game.difficulty, count(game.turns, "turn"));
    Entry::new(game.clone(), label).note(game.date()).about(about)
}

fn watch(game: &Scored, context: &Context) -> Transition {
    match Replay::read(&context.saves_folder().replay(game.name.as_str())) {
        Ok(replay) => Transition::push(Viewer::new(replay)),
        Err(cause) => dialog::message("This replay cannot be opened", cause.to_string()),
    }
}

fn summary(game: &Scored, context: &Context) -> Transition {
    let shelf = context.saves_folder();
    match Source::read_up_to(&shelf.summary(game.name.as_str()), 1 << 20) {
        Ok(source) => {
            let replay = format!("Replay: {}", shelf.replay(game.name.as_str()).display());
            dialog::message(
                "Summary",
                Text::from_iter(source.text.lines().chain(["", &replay]).map(printable)),
            )
        }
        Err(cause) => dialog::message("This summary cannot be opened", cause.to_string()),
    }
}

impl Screen for Scores {
    fn scope(&self) -> Scope {
        Scope::Scores
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Back) => return Transition::Pop,
            Input::Command(Command::Left) => self.show(self.table.along(Table::ALL.len() - 1), context),
            Input::Command(Command::Right) => self.show(self.table.along(1), context),
            Input::Command(Command::Summary) => {
                return self.menu.selected().map_or(Transition::Stay, |entry| summary(&entry.value, context));
            }
            _ => return self.menu.handle(input).map_or(Transition::Stay, |game| watch(game, context)),
        }
        Transition::Stay
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let theme = context.theme;
        let rows = self.games.len().clamp(5, 100) as u16;
        let inside = panel(frame, centred(frame.area(), 84, rows + 7), "Scores", theme);
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [tabs, list, foot] = Layout::vertical(heights).spacing(1).areas(inside);
        let [about, bar] = Layout::vertical([1, 1]).areas(foot);

        let tab = |table: Table| {
            let style =
                if table == self.table { theme.chip(Role::Heading) } else { theme.style(Role::Faint) };
            [Span::styled(format!(" {} ", table.title()), style), Span::raw(" ")]
        };
        frame.render_widget(Line::from_iter(Table::ALL.into_iter().flat_map(tab)), tabs);
        self.menu.draw(frame, list, theme);
        let mut hints = vec![(Command::Right, "next table"), (Command::Back, "back")];
        if let Some(entry) = self.menu.selected() {
            frame.render_widget(Line::styled(&entry.about, theme.style(Role::Faint)), about);
            hints.splice(..0, [(Command::Accept, "watch the replay"), (Command::Summary, "summary")]);
        } else {
            let text = Line::raw("Nothing yet. A game comes here when it ends, however it ends.");
            frame.render_widget(Paragraph::new(wrap(&text, list.width)), list);
        }
        hint_bar(frame, bar, context, &hints);
    }
}
