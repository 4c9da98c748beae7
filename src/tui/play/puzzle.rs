//! Playing a puzzle. There is always a plan, from the first turn on: a run that does not solve the puzzle comes
//! back as the plan that it was, so nothing is ever lost.

use std::sync::Arc;

use ratatui::text::{Line, Span};

use super::aid::Counsellor;
use super::{GameSetup, Mode, Play};
use crate::content::{Blueprint, Puzzle, Text};
use crate::game::{Ending, Game, Load, Manner, Outset, Plan, PlannedStep, ResolvedAction, Risk};
use crate::puzzle::{GRADES, Order, encode, fingerprint};
use crate::save::Solved;
use crate::session::Session;
use crate::story::count;
use crate::tui::help::Help;
use crate::tui::title::puzzles::{Making, grades, rungs};
use crate::tui::widgets::{Entry, Menu, Pager, dialog};
use crate::tui::{Command, Context, Input, Role, Theme, Transition, Viewer};

pub(super) struct Solving {
    map: Arc<Blueprint>,
    terms: Puzzle,
    start: Game,
    /// Its place on the ladder, from 0.
    rung: Option<usize>,
    key: Text,
    /// The plan that is running, or that has solved it.
    running: Option<Plan>,
    pub help: Counsellor,
    /// Once the answer has been shown, no result is stored.
    is_given_away: bool,
    /// What the box says, once it is solved.
    verdict: Option<Vec<Line<'static>>>,
}

type Choice = fn(&mut Play, &mut Context) -> Transition;

/// Tools, flames, blows, dashes and mechanisms. Moving furniture counts once, and so does moving bodies.
fn tricks(steps: &[PlannedStep]) -> u32 {
    let mut hauled: Vec<Load> = Vec::new();
    let is_trick = |step: &&PlannedStep| match step.resolved {
        ResolvedAction::Haul { load, .. } if hauled.contains(&load) => false,
        ResolvedAction::Haul { load, .. } => {
            hauled.push(load);
            true
        }
        ResolvedAction::Go { manner, .. } => manner == Manner::Dash,
        ResolvedAction::Wait | ResolvedAction::Peep(_) | ResolvedAction::Rob(_) => false,
        _ => true,
    };
    steps.iter().filter(is_trick).count() as u32
}

impl Solving {
    /// What stands under the map: the map's own words, or the hint that was last asked for.
    pub fn advice(&self) -> String {
        match self.help.idea() {
            _ if self.verdict.is_some() => String::new(),
            Some(idea) => format!("Hint: {idea}"),
            None => self.map.about.to_string(),
        }
    }

    pub fn all_advice(&self) -> impl Iterator<Item = String> {
        self.terms.ideas.iter().map(|idea| format!("Hint: {idea}")).chain([self.map.about.to_string()])
    }

    pub fn title(&self) -> String {
        match (self.rung, Order::of(&self.map)) {
            (Some(rung), _) => format!("{}. {}", rung + 1, self.map.name),
            (None, Some(order)) => format!("{}, grade {}", self.map.name, order.grade()),
            (None, None) => self.map.name.to_string(),
        }
    }

    /// How the turns so far stand against par.
    pub fn tally(&self, turns: i32, theme: Theme) -> Vec<Span<'static>> {
        let role = if turns <= self.terms.par { Role::Strong } else { Role::Text };
        vec![
            Span::styled(format!("turn {turns}"), theme.style(role)),
            Span::styled(format!(", par {}", self.terms.par), theme.style(Role::Faint)),
        ]
    }

    /// Stores the result, and says how it went.
    fn judge(&self, steps: &[PlannedStep], context: &Context) -> Vec<Line<'static>> {
        let (Puzzle { par, is_proved, .. }, theme) = (&self.terms, context.theme);
        let new = Solved { turns: steps.len() as u32, tricks: tricks(steps) };
        let (turns, tricks) = (count(i64::from(new.turns), "turn"), count(i64::from(new.tricks), "trick"));
        let sort = if *is_proved { "which is proved the shortest" } else { "the best known" };
        let standing = match steps.len() as i32 - par {
            0 => Line::styled(format!("That is par, {sort}."), theme.style(Role::Gold)),
            ..0 => Line::styled(format!("That beats par, which was {par}."), theme.style(Role::Gold)),
            _ => Line::raw(format!("Par is {par}, {sort}.")),
        };
        if self.is_given_away {
            return vec![Line::raw(format!(
                "Unseen, in {turns}. The answer was shown, so it is not recorded."
            ))];
        }
        let kept = match context.saves_folder().add_solved(&self.key, new) {
            Ok(old) => old.map(|old| {
                let words = format!(
                    "Your best before: {}, {}.",
                    count(i64::from(old.turns), "turn"),
                    count(i64::from(old.tricks), "trick")
                );
                Line::styled(words, theme.style(Role::Faint))
            }),
            Err(trouble) => Some(Line::styled(format!("Not saved: {trouble}."), theme.style(Role::Danger))),
        };
        let unaided = if self.help.was_asked { "" } else { " and no hint" };
        let won = format!("Unseen, in {turns}, with {tricks}{unaided}.");
        let won = Line::styled(won, theme.style(Role::Good));
        let is_all_done = self.rung.is_some() && context.ladder().iter().all(|rung| rung.best.is_some());
        let crown = "That is the whole ladder. There is a new puzzle every day.";
        let crown = is_all_done.then(|| Line::styled(crown, theme.style(Role::Gold)));
        [won, standing].into_iter().chain(kept).chain(crown).collect()
    }
}

impl Play {
    pub(super) fn solving(start: Game, map: &Arc<Blueprint>, terms: &Puzzle, context: &Context) -> Self {
        let ladder = context.ladder();
        let rung = ladder.iter().position(|rung| rung.is(map));
        let key = rung.map(|rung| ladder[rung].key.clone()).or(Order::of(map).map(Order::key));
        let mut play = Self::new(Session::new(start.clone()), None);
        play.puzzle = Some(Solving {
            key: key.unwrap_or_else(|| fingerprint(map, &context.content)),
            map: Arc::clone(map),
            terms: terms.clone(),
            help: Counsellor::new(start.view(), terms),
            start,
            rung,
            running: None,
            is_given_away: false,
            verdict: None,
        });
        play.rewind();
        play
    }

    /// Goes back to the first turn, with the plan that was running or an empty one.
    fn rewind(&mut self) {
        let Some(solving) = &mut self.puzzle else { return };
        self.session = Session::new(solving.start.clone());
        self.plan = Some(solving.running.take().unwrap_or_else(|| Plan::new(self.session.view())));
        (self.mode, self.page, solving.verdict) = (Mode::Walk, None, None);
        self.effects.finish();
    }

    /// `Some` for an input that means something else in a puzzle.
    pub(super) fn obey_in_puzzle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let solving = self.puzzle.as_mut()?;
        let (Input::Command(command), Mode::Walk, Some(plan)) = (input, &self.mode, &self.plan) else {
            // The box of an ordinary game's end is never shown.
            let is_over = matches!(self.mode, Mode::Over(_)) && input.is_press();
            return is_over.then(|| self.congratulate(context));
        };
        let has_one_tool = plan.view().thief.tools.len() == 1;
        match command {
            Command::Accept if plan.steps().is_empty() => {
                self.note("Lay a plan first. Nothing moves until you do.")
            }
            Command::Accept => {
                self.mode = Mode::Execute(plan.commit());
                solving.running = self.plan.take();
                self.travel_on(context);
            }
            Command::Idea => self.give_a_hint(context),
            Command::Tools if has_one_tool => self.take_up(0, context),
            Command::Back => return Some(puzzle_menu(solving)),
            _ => return None,
        }
        Some(self.after_a_run(context).unwrap_or(Transition::Stay))
    }

    /// Once a run has stopped, the puzzle is solved or the plan comes back.
    pub(super) fn after_a_run(&mut self, context: &Context) -> Option<Transition> {
        let solving = self.puzzle.as_mut().filter(|solving| solving.verdict.is_none())?;
        let (view, running) = (self.session.view(), solving.running.as_mut()?);
        let turn = view.tally.turns as usize;
        let was_seen = view.is_noticed() || view.tally.glimpses + view.tally.alarms > 0;
        if view.run.ending() == Some(Ending::Escaped) && !was_seen {
            if let Mode::Over(ending) = &mut self.mode {
                ending.is_peeking = true;
            }
            return (!self.effects.are_running()).then(|| self.congratulate(context));
        } else if matches!(self.mode, Mode::Execute(_)) && !was_seen {
            return None;
        }
        let seen = running.steps().iter().position(|step| step.risk > Risk::Safe).map_or(turn, |it| it + 1);
        let note = if was_seen {
            format!("Seen on turn {seen}, but it was only a rehearsal.")
        } else if turn == running.steps().len() {
            "So far, so good. Add to the plan, all the way to the exit.".to_owned()
        } else {
            let why = self.session.log.latest().next_back().map_or("", |line| line.text.as_str());
            format!("Stopped on turn {turn}. {why}")
        };
        self.rewind();
        self.plan_note = Some((note, if was_seen { Role::Warning } else { Role::Accent }));
        None
    }

    fn congratulate(&mut self, context: &Context) -> Transition {
        let Some(solving) = &mut self.puzzle else { return Transition::Stay };
        if solving.verdict.is_none() {
            solving.verdict = solving.running.as_ref().map(|plan| solving.judge(plan.steps(), context));
        }
        let next = solving.rung.and_then(|rung| context.ladder().into_iter().nth(rung + 1));
        let entry = |label: String, choice: Choice| Entry::new(choice, label);
        let onward = match (next, Order::of(&solving.map)) {
            (Some(next), _) => Some(entry(format!("Next: {}", next.name()), |play, context| {
                let next = play.puzzle.as_ref().and_then(|it| context.ladder().into_iter().nth(it.rung? + 1));
                next.map_or(Transition::Stay, |next| next.open(Transition::switch, context))
            })),
            (None, Some(_)) => {
                Some(entry("Another of this grade".to_owned(), |play, context| another(play, 0, context)))
            }
            (None, None) => None,
        };
        let harder = Some(grade_of(&solving.map) + 1).filter(|grade| GRADES.contains(grade)).map(|grade| {
            entry(format!("A new one, of grade {grade}"), |play, context| another(play, 1, context))
        });
        let story = context.story().filter(|_| solving.rung.is_some()).map(|story| {
            entry(format!("On to the story: {}", story.name), |_, context| {
                let outset =
                    Outset { campaign: context.story().map(|it| it.id.clone()), ..Outset::default() };
                GameSetup::Campaign(outset).open(Transition::switch, context)
            })
        });
        let ladder = Some(match solving.rung {
            Some(_) => entry("The ladder".to_owned(), ladder_from_here),
            None => entry("Choose a grade".to_owned(), |_, _| grades::<Play>(Transition::switch)),
        });
        let rest = [
            entry("Back to the plan".to_owned(), |play, _| {
                play.rewind();
                Transition::Stay
            }),
            entry("Watch it again".to_owned(), |play, _| {
                play.session.replay().map(Viewer::new).map_or(Transition::Stay, Transition::push)
            }),
            entry("Share it".to_owned(), share),
            entry("Leave".to_owned(), |play, context| play.leave_for_the_title(context)),
        ];
        let menu = Menu::new(onward.into_iter().chain(story).chain(harder).chain(ladder).chain(rest));
        let text = solving.verdict.clone().unwrap_or_default();
        dialog::choose("Solved", text, menu, |play, choice: Choice, context| choice(play, context))
    }
}

/// One that was drawn counts as the least.
fn grade_of(map: &Blueprint) -> u8 {
    Order::of(map).map_or(1, Order::grade)
}

/// A new puzzle, so many grades harder.
fn another(play: &Play, harder: u8, context: &mut Context) -> Transition {
    let grade = play.puzzle.as_ref().map_or(1, |it| grade_of(&it.map));
    Transition::switch(Making::new(Order::Graded(context.new_seed(), grade + harder), context))
}

fn ladder_from_here(play: &mut Play, context: &mut Context) -> Transition {
    rungs::<Play>(play.puzzle.as_ref().and_then(|it| it.rung).unwrap_or(0), Transition::switch, context)
}

fn share(play: &mut Play, context: &mut Context) -> Transition {
    let Some(solving) = &play.puzzle else { return Transition::Stay };
    let code = encode(&solving.map, &context.content);
    context.shared_code = Some(code.clone());
    let words = "This code holds the whole puzzle. A friend pastes it under Puzzles, Enter a code. It is printed \
                 again when you quit, where it is easier to copy.";
    let rows = code.as_bytes().chunks(56).map(|row| String::from_utf8_lossy(row).into_owned());
    let rows = rows.map(|row| Line::styled(row, context.theme.style(Role::Accent)));
    dialog::page("Share", Pager::new([Line::raw(words), Line::default()].into_iter().chain(rows).collect()))
}

fn show_the_answer(play: &mut Play, _: &mut Context) -> Transition {
    play.rewind();
    let Some(solving) = &mut play.puzzle else { return Transition::Stay };
    match solving.help.solution().map(|it| Plan::of(play.session.view(), it.actions().iter().copied())) {
        Some(plan) => (play.plan, solving.is_given_away) = (Some(plan), true),
        None => play.note("No answer is known."),
    }
    Transition::Stay
}

fn puzzle_menu(solving: &Solving) -> Transition {
    let entry = |hotkey, label: &'static str, choice: Choice| Entry::new(choice, label).hotkey(hotkey);
    let menu = Menu::new([
        entry('r', "Resume", |_, _| Transition::Stay),
        entry('i', "A hint", |play, context| {
            play.obey_in_puzzle(Input::Command(Command::Idea), context).unwrap_or(Transition::Stay)
        }),
        entry('w', "Show the answer", show_the_answer),
        entry('c', "Clear the plan", |play, _| {
            play.rewind();
            Transition::Stay
        }),
        entry('a', "The ladder", ladder_from_here),
        entry('x', "Share it", share),
        entry('e', "Help", |play, context| Transition::push(Help::about(play, context))),
        entry('s', "Leave", |play, context| play.leave_for_the_title(context)),
        entry('q', "Quit", |_, _| Transition::Quit),
    ]);
    dialog::choose(solving.title(), "", menu, |play, choice: Choice, context| choice(play, context))
}
