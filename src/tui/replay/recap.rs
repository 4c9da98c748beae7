//! A floor that has just been finished, played back in a few seconds with all revealed.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Block;

use crate::game::{Danger, Event, Eyes, Game, PlayerView, Risk};
use crate::grid::{Area, Pos, line};
use crate::save::Playback;
use crate::story::count;
use crate::tui::map::signs::{self, Sign};
use crate::tui::map::{MapPainter, scale_for};
use crate::tui::play::stars;
use crate::tui::widgets::{Camera, Rank, Strip, hint_bar};
use crate::tui::{Command, Context, Input, MouseAction, Role, Scope, Screen, Theme, Transition};

/// For all its turns together, pauses aside.
const RUNNING_TIME: Duration = Duration::from_secs(4);
const LONGEST_TURN: Duration = Duration::from_millis(110);
/// No frame is shorter, so a long floor has several turns to each.
const SHORTEST_FRAME: Duration = Duration::from_millis(25);
/// It lingers on each of the first few close calls.
const PAUSE: Duration = Duration::from_millis(500);
const MOST_PAUSES: usize = 5;
/// A near miss is one with the last if it comes within this many turns of it.
const SAME_CALL: i32 = 3;
const MARGIN: i32 = 8;

/// A moment at which the thief was noticed, or nearly.
struct CloseCall {
    at: Pos,
    turn: i32,
    risk: Risk,
    who: String,
}

impl CloseCall {
    fn sign(&self) -> Sign {
        match self.risk {
            Risk::Safe => (' ', Role::Strong),
            Risk::Glimpsed => signs::GLIMPSED,
            Risk::Caught => signs::CAUGHT,
        }
    }

    fn words(&self) -> String {
        let Self { turn, who, .. } = self;
        match self.risk {
            Risk::Safe => format!("Turn {turn}: one step from being noticed by the {who}."),
            Risk::Glimpsed => format!("Turn {turn}: glimpsed by the {who}."),
            Risk::Caught => format!("Turn {turn}: caught by the {who}."),
        }
    }
}

pub struct Recap {
    playback: Playback,
    /// The floor as the thief left it.
    last: PlayerView,
    /// The floor round him now, all revealed.
    view: PlayerView,
    way: Vec<Pos>,
    calls: Vec<CloseCall>,
    /// The last turn on which he was in danger.
    threatened: Option<i32>,
    is_lingering: bool,
    camera: Camera,
}

impl Recap {
    /// `playback` stands at the start of the floor, and ends with it.
    pub fn new(playback: Playback, last: &PlayerView) -> Self {
        let (view, start) = (revealed(playback.game()), playback.game().view().thief.pos);
        Self {
            playback,
            last: last.clone(),
            view,
            way: vec![start],
            calls: Vec::new(),
            threatened: None,
            is_lingering: false,
            camera: Camera::default(),
        }
    }

    fn is_over(&self) -> bool {
        self.playback.position() == self.playback.end()
    }

    /// The time for a turn.
    fn pace(&self) -> Duration {
        (RUNNING_TIME / self.last.tally.turns.max(1).unsigned_abs())
            .clamp(Duration::from_micros(1), LONGEST_TURN)
    }

    fn advance(&mut self) {
        let turns = SHORTEST_FRAME.as_micros().div_ceil(self.pace().as_micros());
        self.is_lingering = (0..turns).any(|_| self.step() && self.calls.len() <= MOST_PAUSES);
    }

    /// Plays one action, and tells whether it was a new close call.
    fn step(&mut self) -> bool {
        let Some(events) = self.playback.step() else { return false };
        // What the last picture foretold is what the watch saw on this turn.
        let before = std::mem::replace(&mut self.view, revealed(self.playback.game()));
        let (at, turn) = (self.view.thief.pos, self.view.tally.turns);
        self.way.extend(line(before.thief.pos, at).skip(1));

        let is_noticed = events.iter().any(|event| matches!(event, Event::Noticed { .. }));
        let sighting = self.playback.game().view().memory.sighting.filter(|_| is_noticed);
        let near = before.monsters.iter().find(|monster| {
            let watches = |pos| {
                before.memory.has_room(&before.content, pos)
                    && before.danger_from(monster, pos) >= Danger::Glimpsed
            };
            at.neighbours().any(watches)
        });
        let call =
            sighting.map(|seen| (seen.risk, seen.by)).or(near.map(|it| (Risk::Safe, it.demeanour.kind)));
        let Some((risk, kind)) = call else { return false };
        let goes_on = self.threatened.replace(turn).is_some_and(|last| turn - last <= SAME_CALL);
        if goes_on && self.calls.last().is_some_and(|last| last.risk >= risk) {
            return false;
        }
        // A miss that ended in his being noticed was no miss.
        self.calls.pop_if(|last| goes_on && last.risk == Risk::Safe);
        self.calls.push(CloseCall { at, turn, risk, who: before.content.monsters[kind].id.to_string() });
        true
    }

    fn caption(&self, theme: Theme) -> Line<'static> {
        let misses = self.calls.iter().filter(|call| call.risk == Risk::Safe).count() as i64;
        let misses = format!("{misses} near {}", if misses == 1 { "miss" } else { "misses" });
        match self.calls.last() {
            _ if self.is_over() => Line::styled(
                format!(
                    "Out in {}, with ${} and {misses}.",
                    count(self.last.tally.turns, "turn"),
                    self.last.thief.haul
                ),
                theme.style(Role::Strong),
            ),
            Some(call) => Line::styled(call.words(), theme.style(call.sign().1)),
            None => Line::default(),
        }
    }

    fn draw_map(&mut self, frame: &mut Frame, window: Rect, context: &Context) {
        let (view, theme, floor) = (&self.view, context.theme, self.view.memory.size());
        let viewport =
            self.camera.follow(view.thief.pos, MARGIN, floor, window, scale_for(floor, window, context));
        let (map, buffer) = (MapPainter::new(view, viewport, theme), frame.buffer_mut());
        map.paint(buffer);
        map.trace(buffer, &self.way, signs::SAFE.1);
        for (number, call) in (1..).zip(&self.calls) {
            let (sign, role) = call.sign();
            let symbol = char::from_digit(number, 10).filter(|_| sign == ' ').unwrap_or(sign);
            if call.at == view.thief.pos || !map.is_occupied(call.at) {
                map.stamp(buffer, call.at, viewport.symbols() - 1, symbol, theme.chip(role));
            }
        }
        if let Some(at) = viewport.to_screen(view.thief.pos) {
            frame.set_cursor_position(at);
        }
    }
}

/// As much of the floor round the thief as a window could show.
fn revealed(game: &Game) -> PlayerView {
    const REACH: i32 = 64;
    let floor = Area { corner: Pos::default(), size: game.view().memory.size() };
    let (here, last) = (game.view().thief.pos, Pos::new(floor.size.width() - 1, floor.size.height() - 1));
    let within = |by: i32| Pos::new((here.x + by).clamp(0, last.x), (here.y + by).clamp(0, last.y));
    game.reveal(Eyes::All(Area::spanning(within(-REACH), within(REACH))))
}

impl Screen for Recap {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    /// A movement key may still be held, so only the keys that close a box cut it short.
    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        match input {
            Input::Tick if !self.is_over() => self.advance(),
            Input::Command(Command::Accept | Command::Back) => return Transition::Pop,
            Input::Mouse(mouse) if mouse.action == MouseAction::Click => return Transition::Pop,
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let theme = context.theme;
        let rows = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(1)];
        let [top, window, bar] = Layout::vertical(rows).areas(frame.area());
        self.draw_map(frame, window, context);
        for area in [top, bar] {
            frame.render_widget(Block::new().style(theme.style(Role::Panel)), area);
        }
        let [first, second] = Layout::vertical([1, 1]).areas(top.inner(Margin::new(1, 0)));
        let mut strip = Strip::default();
        strip.left(Rank::Vital, [Span::styled(" HOW IT WENT ", theme.chip(Role::Thief))]);
        strip.left(
            Rank::Useful,
            [Span::styled(self.last.briefing.name.to_string(), theme.style(Role::Heading))],
        );
        if self.is_over() {
            strip.right(Rank::Vital, stars(&self.last, theme));
        } else {
            strip.right(
                Rank::Vital,
                [Span::styled(format!("turn {}", self.view.tally.turns), theme.style(Role::Faint))],
            );
        }
        strip.draw(frame, first);
        frame.render_widget(self.caption(theme), second);
        hint_bar(frame, bar.inner(Margin::new(1, 0)), context, &[(Command::Accept, "go on")]);
    }

    /// The end waits for a key, or an Enter that was meant for it would buy something from the fence.
    fn next_tick(&self) -> Option<Duration> {
        (!self.is_over()).then(|| if self.is_lingering { PAUSE } else { self.pace().max(SHORTEST_FRAME) })
    }
}
