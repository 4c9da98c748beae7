//! From keys and clicks to the thief's actions.

use std::time::Duration;

use super::cursor::Cursor;
use super::ending::Ending;
use super::fence::Fence;
use super::verb::Verb;
use super::{BEAT, Mode, Play, menus};
use crate::game::{Action, Destination, Event, Journey, Phase, Refusal, Risk, Stealth, Stop};
use crate::grid::{Dir, Pos};
use crate::lab::Scene;
use crate::story::{Tone, why_seen};
use crate::tui::map::{Chart, aims};
use crate::tui::widgets::Camera;
use crate::tui::{Command, Context, Input, Lab, Mouse, MouseAction, Transition};

/// With animations off, travel still comes up for a key after this many steps.
const STEPS_UNSHOWN: usize = 25;

impl Play {
    pub(super) fn walk(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = match input {
            Input::Command(command) => command,
            Input::Mouse(mouse) => return self.point(mouse, context),
            Input::Key(_) => {
                self.mode = Mode::Walk;
                return Transition::Stay;
            }
            Input::Tick | Input::Wake => return Transition::Stay,
        };
        match (std::mem::replace(&mut self.mode, Mode::Walk), command, command.dir()) {
            (Mode::Point(verb), _, Some(dir)) => self.attempt((verb.action)(dir), context),
            (Mode::Confirm(action), Command::Accept, _) => self.act(action, context),
            (Mode::Point(_), ..)
            | (Mode::Confirm(_) | Mode::Why, Command::Back, _)
            | (Mode::Why, Command::Why, _) => {}
            (_, _, Some(dir)) => self.attempt(Action::Step(dir), context),
            _ => match command.far_dir() {
                Some(dir) => self.set_out(Destination::Ahead(dir), context),
                None => return self.obey(command, context),
            },
        }
        Transition::Stay
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        let view = self.view();
        match command {
            Command::Wait => self.attempt(Action::Wait, context),
            Command::WaitClear => self.set_out(Destination::AllClear, context),
            Command::Explore => self.set_out(Destination::Unexplored, context),
            Command::ToGoal => {
                match aims(view).into_iter().min_by_key(|aim| aim.distance_squared(view.thief.pos)) {
                    Some(aim) => self.set_out(Destination::Cell(aim), context),
                    None => self.note("You do not know where to look. Explore."),
                }
            }
            Command::Look => self.mode = Mode::Look(Cursor::on_first_of_interest(view)),
            Command::Why if why_seen(view).is_some() => self.mode = Mode::Why,
            Command::Why => self.note("Nobody has noticed you on this floor."),
            Command::Patrols => {
                self.shows_patrols ^= true;
                self.note(if self.shows_patrols {
                    "Patrols that you watched are shown."
                } else {
                    "Patrols are hidden."
                });
            }
            Command::NextAlgorithm => {
                let algorithm = view.vision.algorithm.next();
                self.act(Action::SetAlgorithm(algorithm), context);
                self.report = Some(self.session.vision_report());
                self.note(format!("Everyone now sees by {algorithm} ({}).", algorithm.summary()));
            }
            Command::ToggleSymmetric => {
                let (stealth, news) = match view.vision.stealth {
                    Stealth::Symmetric => {
                        (Stealth::OneWay, "Symmetric stealth is off: you may be seen by what you cannot see.")
                    }
                    Stealth::OneWay => {
                        (Stealth::Symmetric, "Symmetric stealth is on: whatever sees you, you can see.")
                    }
                };
                self.act(Action::SetStealth(stealth), context);
                self.note(news);
            }
            Command::Overlay => {
                self.report = self.report.is_none().then(|| self.session.vision_report());
                let state = if self.report.is_some() { "shown" } else { "hidden" };
                self.note(format!("The algorithm's mistakes are {state}."));
            }
            Command::Chart => return Transition::push(Chart::new(view)),
            Command::OpenLab => return Transition::push(Lab::new(Scene::of_view(view))),
            Command::LastTool if self.last_tool.is_some() => {
                self.take_up(self.last_tool.unwrap_or(0), context)
            }
            Command::Tools | Command::LastTool => return menus::tools(self, context),
            Command::Travel => return menus::places(self, context),
            Command::Describe => return menus::description(view),
            Command::Satchel => return menus::satchel(view, context),
            Command::Log => return menus::log(&self.session.log, context),
            Command::Back if self.is_trial() => return self.leave(),
            Command::Back => return menus::game_menu(view),
            _ => Verb::of(command).into_iter().for_each(|verb| self.begin(verb, context)),
        }
        Transition::Stay
    }

    /// Asks for a direction only where there is a choice. A dash always asks, since it commits so much.
    fn begin(&mut self, verb: Verb, context: &Context) {
        let outcomes =
            Dir::ALL.map(|dir| self.view().resolve((verb.action)(dir)).map(|_| (verb.action)(dir)));
        let possible: Vec<_> = outcomes.iter().flatten().copied().collect();
        match possible[..] {
            [] => {
                let is_vague = |refusal: &&Refusal| match refusal {
                    Refusal::Edge | Refusal::Crack => 2,
                    Refusal::Nobody | Refusal::NothingToClose => 1,
                    _ => 0,
                };
                let refusals = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
                refusals.min_by_key(is_vague).into_iter().for_each(|refusal| self.note(refusal.to_string()));
            }
            [only] if !matches!(only, Action::Dash(_)) => self.attempt(only, context),
            _ => self.mode = Mode::Point(verb),
        }
    }

    fn point(&mut self, mouse: Mouse, context: &Context) -> Transition {
        let (here, cell) = (self.view().thief.pos, self.cell_under(mouse));
        match (mouse.action, cell) {
            (MouseAction::Hover, _) if self.hover.as_ref().map(|hover| hover.pos) != cell => {
                let known = cell.filter(|&cell| self.view().memory.at(cell).is_some());
                self.hover = known.map(|cell| Cursor::routed(self.view(), cell));
            }
            (MouseAction::RightClick, Some(cell)) => {
                self.mode = Mode::Look(Cursor::routed(self.view(), cell))
            }
            (MouseAction::Click, Some(cell)) => {
                self.hover = None;
                let step = Dir::toward(here, cell).map_or(Action::Wait, Action::Step);
                match (std::mem::replace(&mut self.mode, Mode::Walk), Dir::toward(here, cell)) {
                    (Mode::Point(verb), Some(dir)) => self.attempt((verb.action)(dir), context),
                    (Mode::Confirm(action), _) if action == step => self.act(action, context),
                    _ => self.go_to(cell, context),
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    pub(super) fn cell_under(&self, mouse: Mouse) -> Option<Pos> {
        self.viewport.to_map(mouse.at).filter(|&cell| self.view().memory.size().contains(cell))
    }

    /// Travels there, or takes the one step if it is that near.
    pub(super) fn go_to(&mut self, cell: Pos, context: &Context) {
        let here = self.view().thief.pos;
        match Dir::toward(here, cell) {
            None => self.attempt(Action::Wait, context),
            Some(dir) if here.steps_to(cell) == 1 => self.attempt(Action::Step(dir), context),
            Some(_) => self.set_out(Destination::Cell(cell), context),
        }
    }

    fn set_out(&mut self, destination: Destination, context: &Context) {
        let pace = if context.settings.animations { BEAT } else { Duration::ZERO };
        self.mode = Mode::Travel { journey: Journey::new(self.view(), destination), pace };
        self.travel_on(context);
    }

    pub(super) fn keep_travelling(&mut self, input: Input, context: &Context) -> Transition {
        if input == Input::Tick {
            self.travel_on(context);
        } else if input.is_press() {
            self.mode = Mode::Walk;
            self.note("You stop.");
        }
        Transition::Stay
    }

    fn travel_on(&mut self, context: &Context) {
        for _ in 0..if context.settings.animations { 1 } else { STEPS_UNSHOWN } {
            let Mode::Travel { journey, .. } = &mut self.mode else { return };
            match journey.next(self.session.view()) {
                Ok(action) => self.act(action, context),
                Err(stop) => {
                    self.mode = Mode::Walk;
                    use Stop::*;
                    let is_routine =
                        matches!(stop, Arrived | Clear | Explored | Advice | DeadEnd | SideWay | Light);
                    // What the last step brought is still news, so the log is not aged.
                    self.session
                        .log
                        .add(if is_routine { Tone::Plain } else { Tone::Warning }, stop.to_string());
                }
            }
        }
    }

    /// Acts, unless that would be caught by somebody who does not yet hunt the thief, or cost his last health.
    fn attempt(&mut self, action: Action, context: &Context) {
        let view = self.view();
        let is_rash = view.forecast(action).is_some_and(|forecast| {
            (forecast.risk == Risk::Caught && !view.is_hunted()) || (forecast.hurt && view.thief.health == 1)
        });
        if is_rash && context.settings.ask_before_exposure {
            self.mode = Mode::Confirm(action);
        } else {
            self.act(action, context);
        }
    }

    pub(super) fn act(&mut self, action: Action, context: &Context) {
        match self.session.act(action) {
            Ok(events) => {
                if events.contains(&Event::FloorEntered) {
                    (self.mode, self.camera, self.advice) = (Mode::Walk, Camera::default(), None);
                }
                self.effects.start(events, context.settings.animations);
                self.catch_up();
            }
            Err(refusal) => {
                if let Mode::Travel { .. } = self.mode {
                    self.mode = Mode::Walk;
                }
                self.note(refusal.to_string());
            }
        }
    }

    /// Brings the screen's own state up to date with the game's.
    pub(super) fn catch_up(&mut self) {
        if self.report.is_some() {
            self.report = Some(self.session.vision_report());
        }
        let view = self.session.view();
        self.advice = view.hint().map(|hint| hint.text.clone()).or(self.advice.take());
        match (&view.run.phase, &mut self.mode) {
            (Phase::Sneaking, _) | (Phase::Over(_), Mode::Over(_)) => {}
            (Phase::Fence(_), Mode::Fence(fence)) => fence.restock(view),
            (Phase::Fence(_), _) => self.mode = Mode::Fence(Fence::new(view)),
            (&Phase::Over(ending), _) => {
                self.mode = Mode::Over(Ending::new(view, ending, self.setup.as_ref()))
            }
        }
    }

    /// Tells the player something that took no turn.
    pub(super) fn note(&mut self, text: impl Into<String>) {
        self.session.log.age();
        self.session.log.add(Tone::Plain, text);
    }
}
