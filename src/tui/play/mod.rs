//! The game being played. It has a [`Session`], so it can show and do only what the thief can.

mod acting;
mod aid;
mod aiming;
mod cursor;
mod debug;
mod draw;
mod effects;
mod ending;
mod fence;
mod footer;
mod guide;
mod hints;
mod landing;
mod lines;
mod menus;
mod notices;
mod offers;
mod planning;
mod pockets;
mod puzzle;
mod rashness;
mod reading;
mod saving;
mod setup;
mod speech;
mod status;
mod timeline;
mod trail;
mod trial;
mod triggers;
mod verb;

use std::time::Duration;

use cursor::Cursor;
use effects::Effects;
use ending::Ending;
use fence::Fence;
pub(super) use footer::draw_log;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
pub use setup::{GameSetup, daily, daily_seed, random_seed};
pub(super) use speech::paint as paint_speech;
pub(super) use status::{hearts, stars};
use verb::Verb;

use super::replay::Recap;
use super::widgets::{Camera, Viewport};
use super::{Command, Context, Input, MouseAction, Role, Scope, Screen, Transition};
use crate::content::Hint;
use crate::game::{Action, Execution, Journey, Order, Phase, Plan, PlannedStep, PlayerView};
use crate::grid::{Dir, Pos};
use crate::session::{Session, VisionReport};

/// The time for one step of travel or one frame of an animation.
const BEAT: Duration = Duration::from_millis(30);

/// A floor of fewer turns is not played back. A night's all are, or the Enter meant for that would buy at the fence.
const SHORTEST_RECAP: i32 = 15;

pub struct Play {
    session: Session,
    /// How this game began, if it can begin that way again.
    setup: Option<GameSetup>,
    /// `Some` while it starts again whenever its files are saved.
    watched: Option<trial::Watched>,
    mode: Mode,
    camera: Camera,
    viewport: Viewport,
    /// What the mouse is over, until the next key.
    hover: Option<Cursor>,
    effects: Effects,
    /// The map's latest advice, which lingers until the thief has left it far behind.
    advice: Option<Hint>,
    last_tool: Option<usize>,
    /// The time between two steps of travel or of a plan.
    pace: Duration,
    shows_patrols: bool,
    /// `Some` while the debug overlay is shown.
    report: Option<VisionReport>,
    plan: Option<Plan>,
    /// What the last key came to, which the timeline says in place of its verdict.
    plan_note: Option<(String, Role)>,
    repeat: Option<Repeat>,
    /// What the plan would be after going to the cell under the mouse or the cursor.
    sketch: Option<Vec<PlannedStep>>,
    /// Where travel was going when it came to watched ground.
    unreached: Option<Pos>,
    /// What can be clicked under the map.
    buttons: Vec<(Rect, lines::Button)>,
    /// What was left of the last plan when it stopped.
    broken_off: Vec<Order>,
    /// The last plan that he dropped, until he next acts.
    dropped: Vec<Order>,
    /// All that the travel menu has listed on this floor, in the order of their letters.
    listed: Vec<menus::Listed>,
    page: Option<reading::Page>,
    offers: offers::Offers,
    puzzle: Option<puzzle::Solving>,
    /// What was asked for while aiming the tool that was last taken up.
    aid: Option<aid::Aid>,
    /// It is a lesson, opened from the game that waits beneath it.
    interrupts_a_game: bool,
}

/// What the next key means.
enum Mode {
    Walk,
    /// Waiting for the direction of a move.
    Point(Verb),
    /// Waiting to hear that a rash move was meant.
    Confirm(Action),
    Travel(Journey),
    Execute(Execution),
    Look(Cursor),
    Aim {
        slot: usize,
        cursor: Cursor,
        answers: Vec<aiming::Answer>,
        /// The floor as the tool would leave it, which is drawn in place of the floor as it is.
        after: Option<Box<Plan>>,
    },
    Why,
    Fence(Fence),
    Over(Ending),
}

/// What the last key did, where that changes the meaning of the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeat {
    /// Enter chose a place, so another may be meant only to confirm that.
    Chose,
    /// Enter asked whether to carry out the plan.
    Asked,
    /// He hauled this way, and goes on at a step the same way.
    Haul(Dir),
}

impl Play {
    pub fn new(session: Session, setup: Option<GameSetup>) -> Self {
        let mut play = Self {
            page: reading::Page::of(
                session.view(),
                session.opening(),
                session.view().tally.turns == 0 && session.view().run.phase == Phase::Sneaking,
            ),
            plan: None,
            plan_note: None,
            repeat: None,
            sketch: None,
            unreached: None,
            buttons: Vec::new(),
            broken_off: Vec::new(),
            dropped: Vec::new(),
            listed: Vec::new(),
            offers: offers::Offers::default(),
            puzzle: None,
            aid: None,
            interrupts_a_game: false,
            pace: BEAT,
            session,
            setup,
            watched: None,
            mode: Mode::Walk,
            camera: Camera::default(),
            viewport: Viewport::default(),
            hover: None,
            effects: Effects::default(),
            advice: None,
            last_tool: None,
            shows_patrols: false,
            report: None,
        };
        play.catch_up();
        play
    }

    /// While a plan is being laid, this is the floor as it should be by then.
    pub fn view(&self) -> &PlayerView {
        planning::shown(&self.session, &self.plan)
    }

    /// Where the map was last drawn.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// A click on a hint stands for its key, and so do some gestures in a plan.
    fn as_command(&mut self, input: Input) -> Option<Input> {
        let Input::Mouse(mouse) = input else { return Some(input) };
        let button =
            self.buttons.iter().find(|(place, _)| place.contains(mouse.at)).map(|&(_, button)| button);
        match (button, mouse.action) {
            (Some(lines::Button::Key(command)), MouseAction::Click) => Some(Input::Command(command)),
            (Some(lines::Button::Turn(turn)), MouseAction::Click | MouseAction::Drag) => {
                self.plan.as_mut()?.scrub(turn);
                (self.hover, self.sketch, self.plan_note) = (None, None, None);
                None
            }
            _ => Some(self.plan_gesture(mouse.action).map_or(input, Input::Command)),
        }
    }

    /// The playback of the floor, if it has just been finished. A puzzle has hidden nothing, and has just been watched.
    fn recap(&self, context: &Context) -> Option<Recap> {
        let view = self.session.view();
        let is_worth_it =
            context.settings.animations && self.puzzle.is_none() && view.tally.turns >= SHORTEST_RECAP;
        Some(Recap::new(is_worth_it.then(|| self.session.finished_floor())??, view))
    }

    /// Goes back to whatever screen began the game.
    fn leave(&mut self) -> Transition {
        self.save_then(|| Transition::Pop)
    }
}

impl Screen for Play {
    fn scope(&self) -> Scope {
        match self.mode {
            _ if self.page.as_ref().is_some_and(reading::Page::holds_keys) => Scope::Menu,
            Mode::Walk | Mode::Point(_) | Mode::Confirm(_) | Mode::Why => Scope::Play,
            Mode::Travel(_) | Mode::Execute(_) => Scope::Typing,
            Mode::Look(_) | Mode::Aim { .. } => Scope::Cursor,
            Mode::Fence(_) | Mode::Over(_) => Scope::Menu,
        }
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        self.session.listen();
        if self.turn_page(input) {
            return Transition::Stay;
        }
        let Some(input) = self.as_command(input) else { return Transition::Stay };
        match input {
            Input::Tick => self.effects.advance(),
            Input::Command(_) | Input::Key(_) => {
                self.effects.finish();
                // The search for a wait keeps a refusal, if it has nothing to add.
                let kept =
                    self.plan_note.take().filter(|_| matches!(input, Input::Command(Command::WaitClear)));
                (self.hover, self.sketch, self.plan_note) = (None, None, kept);
            }
            Input::Wake => self.follow_files(context),
            Input::Mouse(_) => {}
        }
        if self.heed_repeat(input, context) {
            return Transition::Stay;
        }
        if let Some(transition) = self.obey_in_puzzle(input, context) {
            return transition;
        }
        let was_sneaking = self.session.view().run.phase == Phase::Sneaking;
        let was_over = matches!(self.mode, Mode::Over(_));
        let transition = match self.mode {
            Mode::Fence(_) => self.haggle(input, context),
            Mode::Over(_) => self.conclude(input, context),
            Mode::Look(_) | Mode::Aim { .. } => self.steer_cursor(input, context),
            Mode::Travel(_) | Mode::Execute(_) => self.keep_travelling(input, context),
            Mode::Walk | Mode::Point(_) | Mode::Confirm(_) | Mode::Why => self.walk(input, context),
        };
        if let (Mode::Over(ending), false) = (&mut self.mode, was_over) {
            ending.is_latched = input == Input::Command(Command::Accept);
        }
        match self.after_a_run(context).unwrap_or(transition) {
            Transition::Stay if was_sneaking => {
                self.recap(context).map_or(Transition::Stay, Transition::push)
            }
            transition => transition,
        }
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        self.draw_all(frame, context);
        if let Some(page) = &mut self.page {
            page.draw(frame, self.viewport.area, context);
        }
        self.draw_save_warning(frame, context);
        self.draw_mistakes(frame, context);
    }

    fn next_tick(&self) -> Option<Duration> {
        match self.mode {
            Mode::Travel(_) | Mode::Execute(_) => Some(self.pace),
            _ => self.effects.are_running().then_some(BEAT),
        }
    }

    fn guide(&self, context: &Context) -> Vec<Line<'static>> {
        guide::guide(self.view(), context)
    }

    fn before_exit(&mut self, _: &mut Context) -> Option<String> {
        self.farewell()
    }
}
