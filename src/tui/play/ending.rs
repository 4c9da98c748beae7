//! How the game ended, what it scored, and what to do next.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};

use super::{GameSetup, Mode, Play};
use crate::content::Prose;
use crate::content::{Id, Seed};
use crate::game::{self, Outset, PlayerView, RunKind};
use crate::session::Session;
use crate::story::{epitaph, floor_table, goal_text, pace_table, provenance, score_sum};
use crate::tui::widgets::{Entry, Menu, Pager, centred, panel};
use crate::tui::{Command, Context, Input, Role, Theme, Transition, Viewer};

#[derive(Clone)]
enum Next {
    Begin(GameSetup),
    /// A campaign, on this seed or a new one.
    SetOut(Option<Id>, Option<Seed>),
    /// The job that a story was lost on.
    Retry,
    Peek,
    Watch,
    Leave,
}

/// Its menu has no hotkeys, since a movement key may still be held.
pub(super) struct Ending {
    ending: game::Ending,
    menu: Menu<Next>,
    /// Made when it is first drawn.
    text: Option<Pager>,
    /// A lesson is not scored.
    is_a_lesson: bool,
    /// The box is out of the way, so that the last turn can be studied.
    pub is_peeking: bool,
    /// The key that confirmed the last move may still be held, so it does nothing until another is pressed.
    pub is_latched: bool,
}

impl Ending {
    pub fn new(view: &PlayerView, ending: game::Ending, setup: Option<&GameSetup>) -> Self {
        let mut entries = Vec::new();
        match (view.run.kind, setup) {
            (_, Some(GameSetup::Lesson(_))) if ending == game::Ending::Escaped => {
                entries.push(Entry::new(Next::Leave, "Go on"));
            }
            _ if view.run.campaign(&view.content).is_a_lesson() && ending == game::Ending::Escaped => {
                entries.push(Entry::new(Next::Leave, "Go on"));
            }
            (RunKind::Keep(seed), _) => {
                let again = |seed| Next::SetOut(view.run.campaign.clone(), seed);
                let is_generated = view.run.campaign(&view.content).is_generated();
                if !is_generated && ending == game::Ending::Escaped {
                    entries.push(Entry::new(Next::SetOut(None, None), "On to the night in the keep"));
                } else if !is_generated && view.run.route.len() > 1 {
                    entries.push(Entry::new(Next::Retry, "Try this job again"));
                }
                entries.extend(is_generated.then(|| Entry::new(again(None), "New run")));
                entries.push(Entry::new(
                    again(Some(seed)),
                    if is_generated { "The same keep again" } else { "Play it from the start" },
                ));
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
        let is_a_lesson =
            matches!(setup, Some(GameSetup::Lesson(_))) || view.run.campaign(&view.content).is_a_lesson();
        Self {
            ending,
            is_a_lesson,
            text: None,
            menu: Menu::new(entries),
            is_peeking: false,
            is_latched: false,
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, session: &Session, context: &Context) {
        if self.is_peeking {
            return;
        }
        let (view, theme) = (session.view(), context.theme);
        theme.recede(frame.buffer_mut());
        let (title, role) = match self.ending {
            game::Ending::Escaped => ("You got away", Role::Good),
            game::Ending::Slain(_) => ("You have fallen", Role::Danger),
            game::Ending::GaveUp => ("You gave up", Role::Warning),
            game::Ending::Failed => ("The job is lost", Role::Danger),
        };
        let title = Some(view.run.passage.name.as_str()).filter(|name| !name.is_empty()).unwrap_or(title);
        let width = 80.min(frame.area().width) - 4;
        let text = self.text.get_or_insert_with(|| {
            let mut lines: Vec<_> = super::reading::paragraphs(&Prose::new(&epitaph(view, self.ending)))
                .into_iter()
                .map(|line| line.style(theme.style(role)))
                .collect();
            if self.is_a_lesson {
                return Pager::new(lines);
            }
            let bonuses = view.goals_and_bonuses().filter(|status| status.gold.is_some());
            let bonuses = Vec::from_iter(bonuses.map(|status| {
                let (fate, role) = if status.done { ("won", Role::Good) } else { ("missed", Role::Faint) };
                let words = format!("Bonus {fate}: {}.", goal_text(&view.content, &status.goal));
                Line::styled(words, theme.style(role))
            }));
            lines.push(Line::default());
            if self.ending == game::Ending::Escaped
                && view.run.kind == RunKind::LoneMap
                && !bonuses.is_empty()
            {
                lines.push(Line::from(super::stars(view, theme)));
            }
            lines.extend(bonuses.into_iter().filter(|_| self.ending == game::Ending::Escaped));
            lines.push(Line::styled(provenance(view), theme.style(Role::Faint)));
            lines.extend([score(view, theme), Line::default()].into_iter().chain(floors(view, theme)));
            let paces = pace_table(view, session.paces());
            if paces.len() > 1 && view.run.kind != RunKind::LoneMap {
                lines.push(Line::default());
                lines.extend(paces.into_iter().map(|row| Line::styled(row, theme.style(Role::Faint))));
            }
            let feats = view.run.feats.iter().filter_map(|id| view.content.feats.find(id));
            lines.extend((!view.run.feats.is_empty()).then(Line::default));
            lines.extend(feats.map(|kind| &view.content.feats[kind]).map(|feat| {
                let name = Span::styled(format!("Feat: {}. ", feat.id), theme.style(Role::Gold));
                Line::from(vec![name, Span::styled(feat.about.to_string(), theme.style(Role::Faint))])
            }));
            let boast = crate::story::boast(view);
            if !boast.is_empty() {
                lines.extend([
                    Line::default(),
                    Line::styled(
                        "To share, and printed if you quit from here. ! is a floor with an alarm.",
                        theme.style(Role::Faint),
                    ),
                ]);
                lines.extend(boast.into_iter().map(|line| Line::styled(line, theme.style(Role::Accent))));
            }
            Pager::new(lines)
        });
        let rows = self.menu.entries().len() as u16;
        let inside =
            panel(frame, centred(frame.area(), width + 4, text.height(width) + rows + 3), title, theme);
        let [top, gap, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(rows)])
                .areas(inside);
        text.draw(frame, top, theme);
        let hints = [
            self.is_latched.then_some((Command::Down, "to choose")),
            (!text.has_ended()).then_some((Command::PageDown, "read on")),
        ];
        crate::tui::widgets::hint_bar(frame, gap, context, &Vec::from_iter(hints.into_iter().flatten()));
        self.menu.draw(frame, bottom, theme);
    }
}

fn score(view: &PlayerView, theme: Theme) -> Line<'static> {
    let total = view.run.score(&view.content.rules).total();
    let total = Span::styled(format!("Score {total}  "), theme.style(Role::Gold).bold());
    Line::from(vec![total, Span::raw(score_sum(view))])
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
        if ending.is_latched && input == Input::Command(Command::Accept) {
            return Transition::Stay;
        }
        ending.is_latched &= !input.is_press();
        if let Input::Command(Command::PageUp | Command::PageDown) = input {
            if let Some(text) = &mut ending.text {
                text.handle(input);
            }
            return Transition::Stay;
        }
        let is_key_for =
            |command| matches!(input, Input::Key(key) if context.keymap.keys(command).contains(&key));
        if is_key_for(Command::Undo) {
            self.step_back();
            return Transition::Stay;
        } else if is_key_for(Command::Triggers) && !self.session.is_kept() {
            return self.show_triggers(context);
        }
        let next = if input == Input::Command(Command::Back) {
            Some(Next::Leave)
        } else {
            ending.menu.handle(input).cloned()
        };
        // A lesson that is played again still has the game beneath it.
        let in_its_place: fn(Play) -> Transition = match self.interrupts_a_game {
            true => |again| Transition::switch(Play { interrupts_a_game: true, ..again }),
            false => Transition::switch,
        };
        match next {
            Some(Next::SetOut(campaign, seed)) => {
                // A saved game has content of its own, so its thief is looked up again by name.
                let view = self.session.view();
                let thief = view
                    .thief
                    .calling
                    .and_then(|kind| context.content.thieves.find(&view.content.thieves[kind].id));
                let campaign = campaign.filter(|id| context.content.campaigns.find(id).is_some());
                let (seed, difficulty) = (seed.unwrap_or_else(|| context.new_seed()), view.run.difficulty);
                GameSetup::Campaign(Outset { campaign, thief, seed, difficulty }).open(in_its_place, context)
            }
            Some(Next::Begin(setup)) => setup.open(in_its_place, context),
            Some(Next::Retry) => self
                .session
                .second_try()
                .map_or(Transition::Stay, |game| in_its_place(Self::kept(game, self.setup.clone(), context))),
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
