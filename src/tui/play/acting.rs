//! From keys and clicks to the thief's actions.

use super::cursor::Cursor;
use super::ending::Ending;
use super::fence::Fence;
use super::rashness::{Rash, rashness};
use super::verb::Verb;
use super::{BEAT, Mode, Play, Repeat, menus};
use crate::content::Hint;
use crate::game::{
    Action, Destination, Event, Journey, Phase, PlannedStep, Refusal, ResolvedAction, Stealth, Stop,
};
use crate::grid::{Dir, Pos};
use crate::lab::Scene;
use crate::story::{Steering, Tone, why_seen};
use crate::tui::help::Help;
use crate::tui::map::Chart;
use crate::tui::widgets::Camera;
use crate::tui::{Command, Context, Input, Lab, Mouse, MouseAction, Role, Transition};

/// With animations off, travel still comes up for a key after this many steps.
const STEPS_UNSHOWN: usize = 25;
/// Advice stays on the screen for this many steps beyond its reach.
const ADVICE_LINGERS: i32 = 8;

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
        // These keys only put the explanation away. Any other also does what it would have, in a plan too.
        let only_closes = matches!(command, Command::Accept | Command::Back | Command::Why);
        if matches!(self.mode, Mode::Why) && !only_closes {
            self.mode = Mode::Walk;
        }
        if matches!(self.mode, Mode::Walk) && self.obey_in_plan(command, context) {
            return Transition::Stay;
        }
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

    /// Tells whether the input was dealt with. A rash or hasty Enter does not set a plan going at once.
    pub(super) fn heed_repeat(&mut self, input: Input, context: &Context) -> bool {
        let repeat = self.repeat.take_if(|_| input.is_press());
        let (Input::Command(command), Mode::Walk) = (input, &self.mode) else { return false };
        match (repeat, command) {
            (Some(Repeat::Haul(dir)), _) if command.dir() == Some(dir) => {
                self.attempt(Action::Haul(dir), context)
            }
            (Some(Repeat::Haul(_)), Command::Back) => {}
            (Some(Repeat::Asked), _) => return false,
            (_, Command::Accept) => return self.ask_before_running(repeat == Some(Repeat::Chose), context),
            _ => return false,
        }
        true
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        let view = self.view();
        match command {
            Command::Wait => self.attempt(Action::Wait, context),
            Command::WaitClear => self.set_out(Destination::AllClear, context),
            Command::Explore => self.set_out(Destination::Unexplored, context),
            Command::ToGoal => match view.first_aim() {
                // The plan says for itself why it was not lifted.
                Some(aim)
                    if aim == view.thief.pos
                        && self
                            .plan
                            .as_ref()
                            .is_some_and(|it| it.steps().iter().any(PlannedStep::goes_wrong)) => {}
                Some(aim) if aim == view.thief.pos && view.memory.items.contains_key(&aim) => self.note(
                    "It is under your hand. It can be lifted only while nobody watches it or hunts you.",
                ),
                Some(aim) if aim == view.thief.pos => {
                    self.note("You are where you expected your goal to be.")
                }
                Some(aim) if self.plan.is_some() => self.head_for(aim),
                Some(aim) => self.set_out(view.destination(aim), context),
                None if self.plan.is_none() => {
                    self.session.log.add(Tone::Plain, "You do not know where to look, so you explore.");
                    self.set_out(Destination::Unexplored, context)
                }
                None if view.goals().all(|goal| goal.done) => {
                    self.note("You know of no way out that is open.")
                }
                None => self.note("You do not know where to look."),
            },
            Command::Help => return Transition::push(Help::about(self, context)),
            Command::Plan => self.open_plan(),
            Command::Read => return super::reading::journal(view, context),
            Command::Triggers if !self.session.is_kept() => return self.show_triggers(context),
            Command::Undo => self.step_back(),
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
            Command::LastTool if let Some(slot) = self.last_tool => self.take_up(slot, context),
            Command::Tools | Command::LastTool => return menus::tools(self, context),
            Command::Travel => return menus::places(self, context),
            Command::Describe => return menus::description(view),
            Command::Satchel => return menus::satchel(view, context),
            Command::Log => return menus::log(&self.session.log, context),
            Command::Back if self.is_trial() => return self.leave(),
            Command::Back => return menus::game_menu(view),
            _ if let Some(verb) = Verb::of(command) => self.begin(verb, context),
            _ => {}
        }
        Transition::Stay
    }

    /// Asks for a direction only where there is a choice. A dash or a haul always asks, even if it will be refused.
    fn begin(&mut self, verb: Verb, context: &Context) {
        let outcomes =
            Dir::ALL.map(|dir| self.view().resolve((verb.action)(dir)).map(|_| (verb.action)(dir)));
        let mut possible: Vec<_> = outcomes.iter().flatten().copied().collect();
        // One can lean into any open cell, but a lone door or curtain is plainly what is meant.
        let view = self.view();
        let is_wall =
            |at| view.memory.ground(&view.content, at).is_some_and(|it| it.is_wall() && !it.can_change());
        let is_a_screen = |action: &&Action| match view.resolve(**action) {
            Ok(ResolvedAction::Peep(at)) => view.opacity().is_opaque(at) && !is_wall(at),
            _ => false,
        };
        if let [&only] = possible.iter().filter(is_a_screen).collect::<Vec<_>>()[..] {
            possible = vec![only];
        }
        match possible[..] {
            // The direction that follows must not be taken for a step.
            _ if matches!((verb.action)(Dir::North), Action::Dash(_) | Action::Haul(_)) => {
                self.mode = Mode::Point(verb)
            }
            [] => {
                let is_vague = |refusal: &&Refusal| match refusal {
                    Refusal::Edge | Refusal::Crack => 2,
                    Refusal::Nobody | Refusal::NothingToClose | Refusal::NoLoad => 1,
                    _ => 0,
                };
                let refusals = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
                if let Some(refusal) = refusals.min_by_key(is_vague) {
                    self.note(refusal.to_string());
                }
            }
            [only] => self.attempt(only, context),
            _ => self.mode = Mode::Point(verb),
        }
    }

    fn point(&mut self, mouse: Mouse, context: &Context) -> Transition {
        let (here, cell) = (self.view().thief.pos, self.cell_under(mouse));
        match (mouse.action, cell) {
            (MouseAction::Hover, _) if self.hover.as_ref().map(|hover| hover.pos) != cell => {
                let known = cell.filter(|&cell| self.view().memory.at(cell).is_some());
                self.hover = known.map(|cell| Cursor::routed(self.view(), cell));
                self.sketch_way();
            }
            (MouseAction::RightClick, Some(cell)) => {
                self.mode = Mode::Look(Cursor::routed(self.view(), cell))
            }
            (MouseAction::Click, Some(cell)) => {
                (self.hover, self.sketch) = (None, None);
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
        // A plan finds its way behind somebody who is beside him.
        let is_a_stalk = self.plan.is_some() && self.view().standing_at(cell).is_some();
        match Dir::toward(here, cell) {
            None => self.attempt(Action::Wait, context),
            Some(dir) if here.steps_to(cell) == 1 && !is_a_stalk => self.attempt(Action::Step(dir), context),
            Some(_) => self.set_out(Destination::Cell(cell), context),
        }
    }

    fn set_out(&mut self, destination: Destination, context: &Context) {
        match destination {
            _ if self.plan.is_none() => {
                if let Destination::Cell(cell) = destination
                    && self.view().way_to(cell).is_none()
                    && Journey::new(self.view(), destination).next(self.view()).is_ok()
                {
                    self.session.log.add(Tone::Plain, "You know no way there, so you look for one.");
                }
                self.mode = Mode::Travel(Journey::new(self.view(), destination));
                self.travel_on(context);
            }
            Destination::Cell(cell) => self.lay_way(cell),
            Destination::Ahead(dir) => _ = (0..4).all(|_| self.lay(Action::Step(dir))),
            Destination::Goal(_) | Destination::Unexplored | Destination::AllClear => {}
        }
    }

    pub(super) fn keep_travelling(&mut self, input: Input, context: &Context) -> Transition {
        if input == Input::Tick {
            self.travel_on(context);
        } else if input.is_press() && input != Input::Command(Command::Accept) {
            // Enter is left out, since some plans take it twice to begin.
            self.halt();
            self.session.log.add_passing(Tone::Plain, "You stop.");
        }
        Transition::Stay
    }

    fn halt(&mut self) {
        if let Mode::Execute(execution) = &self.mode {
            self.broken_off = execution.orders_left();
        }
        if matches!(self.mode, Mode::Travel(_) | Mode::Execute(_)) {
            self.mode = Mode::Walk;
        }
    }

    pub(super) fn travel_on(&mut self, context: &Context) {
        // A plan is worth watching.
        self.pace = BEAT
            * u32::from(context.settings.animations)
            * if matches!(self.mode, Mode::Execute(_)) { 4 } else { 1 };
        for _ in 0..if context.settings.animations { 1 } else { STEPS_UNSHOWN } {
            let next = match &mut self.mode {
                Mode::Travel(journey) => journey.next(self.session.view()),
                Mode::Execute(execution) => execution.next(self.session.view()),
                _ => return,
            };
            // A plan that gets him out strands nobody, and a puzzle is only a rehearsal.
            let may_strand =
                self.puzzle.is_none() && matches!(&self.mode, Mode::Execute(it) if !it.finishes());
            match next {
                Ok(action) if may_strand && self.view().would_strand(action) => {
                    self.halt();
                    self.mode = Mode::Confirm(action);
                }
                Ok(action) => self.act(action, context),
                Err(stop) => {
                    if self.offer_as_a_plan(&stop, context) {
                        return;
                    }
                    self.halt();
                    use Stop::*;
                    let is_routine = matches!(
                        stop,
                        Clear | Explored | PlanDone | SideWay | Light | DeadEnd | Advice | Told | Beside(_)
                    );
                    // The screen shows these for itself. What the last step brought is still news, so the log is not aged.
                    if !matches!(stop, Arrived | Noticed | Left) {
                        self.session.log.add_passing(
                            if is_routine { Tone::Plain } else { Tone::Warning },
                            stop.to_string(),
                        );
                    }
                }
            }
        }
    }

    /// Travel that comes to ground that is not quiet offers the rest of the way as a plan, and lays it if it cannot even
    /// set out. Says whether the stop was of that kind.
    fn offer_as_a_plan(&mut self, stop: &Stop, context: &Context) -> bool {
        let (Mode::Travel(journey), Stop::Watched(_) | Stop::Exposed | Stop::Footsteps(_) | Stop::Noisy) =
            (&self.mode, stop)
        else {
            return false;
        };
        let Some(goal) = journey.goal() else { return false };
        let has_set_out = journey.has_set_out(self.session.view());
        (self.mode, self.unreached) = (Mode::Walk, Some(goal));
        self.broken_off.clear();
        if has_set_out {
            let key = context.keymap.label(Command::Plan);
            self.session.log.add_passing(Tone::Warning, format!("{stop} {key} plans the way."));
        } else {
            self.open_plan();
        }
        true
    }

    /// Acts, or asks first if the action is rash.
    pub(super) fn attempt(&mut self, action: Action, context: &Context) {
        match rashness(self.view(), action).filter(|_| self.plan.is_none()) {
            Some(Rash::Caught | Rash::Feared | Rash::Fatal | Rash::Burns)
                if !context.settings.ask_before_exposure =>
            {
                self.act(action, context)
            }
            Some(_) => self.mode = Mode::Confirm(action),
            None => self.act(action, context),
        }
    }

    pub(super) fn act(&mut self, action: Action, context: &Context) {
        // A load that will not budge is still held, so that Esc lets go of it and does not drop a plan.
        if let (Action::Haul(dir), Mode::Walk) = (action, &self.mode)
            && self.view().resolve(action) != Err(Refusal::NoLoad)
        {
            self.repeat = Some(Repeat::Haul(dir));
        }
        if self.plan.is_some() {
            self.lay(action);
            return;
        }
        let had_a_rumour = self.view().goals().any(|goal| goal.is_rough);
        let steering = match self.mode {
            Mode::Execute(_) => Steering::Plan,
            Mode::Travel(_) => Steering::Travel,
            _ => Steering::Hand,
        };
        match self.session.act_by(steering, action) {
            Ok(events) => {
                let is_new_floor = events.contains(&Event::FloorEntered);
                self.page = super::reading::Page::of(self.session.view(), &events, is_new_floor);
                if self.page.is_some() {
                    self.halt();
                }
                self.dropped.clear();
                if !matches!(self.mode, Mode::Execute(_)) && !matches!(action, Action::Wait | Action::Peep(_))
                {
                    self.broken_off.clear();
                    self.unreached = None;
                }
                let is_at_a_loss =
                    self.view().goals().any(|goal| !goal.done) && self.view().aims().is_empty();
                if had_a_rumour && is_at_a_loss {
                    self.session.log.add(
                        Tone::Good,
                        "The rumour leads no further. Your goal's room has a door near here.",
                    );
                }
                self.offer_a_lesson(context);
                if is_new_floor {
                    self.broken_off.clear();
                    self.listed.clear();
                    (self.mode, self.camera, self.advice) = (Mode::Walk, Camera::default(), None);
                }
                self.effects.start(events, self.session.view(), context.settings.animations);
                self.catch_up();
            }
            Err(refusal) => {
                self.halt();
                self.note(refusal.to_string());
            }
        }
    }

    /// Brings the screen's own state up to date with the game's.
    pub(super) fn catch_up(&mut self) {
        self.note_triggers();
        if self.report.is_some() {
            self.report = Some(self.session.vision_report());
        }
        let view = self.session.view();
        let is_near = |hint: &Hint| hint.at.steps_to(view.thief.pos) <= hint.radius + ADVICE_LINGERS;
        self.advice = view.hint().cloned().or(self.advice.take().filter(is_near));
        match (&view.run.phase, &mut self.mode) {
            (Phase::Sneaking, Mode::Over(_)) => self.mode = Mode::Walk,
            (Phase::Sneaking, _) | (Phase::Over(_), Mode::Over(_)) | (Phase::Fence(_), Mode::Fence(_)) => {}
            (Phase::Fence(_), _) => self.mode = Mode::Fence(Fence::new(view)),
            (&Phase::Over(ending), _) => {
                self.mode = Mode::Over(Ending::new(view, ending, self.setup.as_ref()))
            }
        }
    }

    /// Tells the player something that took no turn.
    pub(super) fn note(&mut self, text: impl Into<String>) {
        if self.plan.is_some() {
            self.plan_note = Some((text.into(), Role::Warning));
            return;
        }
        self.session.log.remark(text);
    }
}
