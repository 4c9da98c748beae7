//! The ladder of puzzles, the daily one, new ones of any grade, and those that come as codes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

use ratatui::Frame;
use ratatui::text::Line;

use super::Title;
use crate::content::{Blueprint, DataFile, Diagnostics, Difficulty, Text};
use crate::puzzle::{GRADES, Order, decode};
use crate::save::Solved;
use crate::story::count;
use crate::tui::lessons::heading;
use crate::tui::widgets::{Entry, Menu, centred, dialog, panel};
use crate::tui::{Command, Context, GameSetup, Input, Role, Scope, Screen, Transition, daily_seed};

/// One puzzle of the ladder.
#[derive(Clone)]
pub(in crate::tui) struct Rung {
    file: DataFile,
    pub key: Text,
    pub best: Option<Solved>,
}

impl Rung {
    pub fn is(&self, map: &Blueprint) -> bool {
        self.file.read().is_ok_and(|source| source.origin() == map.origin)
    }

    pub fn name(&self) -> Text {
        heading(&self.file).name
    }

    pub fn open(&self, by: fn(crate::tui::Play) -> Transition, context: &Context) -> Transition {
        open(self.file.read().and_then(|source| source.playable_map(&context.content)), by, context)
    }
}

fn open(
    map: Result<Blueprint, Diagnostics>,
    by: fn(crate::tui::Play) -> Transition,
    context: &Context,
) -> Transition {
    match map {
        Ok(map) => GameSetup::Map(Arc::new(map), Difficulty::Normal).open(by, context),
        Err(mistakes) => dialog::message("This cannot be played", mistakes.to_string()),
    }
}

impl Context {
    /// The maps in `puzzles/`, in order of name.
    pub(in crate::tui) fn ladder(&self) -> Vec<Rung> {
        let solved = self.saves_folder().solved().unwrap_or_default();
        let rung = |file: DataFile| {
            // Without its number, so that the ladder can be put in another order.
            let key = Text::new(file.stem().trim_start_matches(|c: char| c.is_ascii_digit() || c == '-'));
            Rung { best: solved.get(&key).copied(), key, file }
        };
        self.data.files("puzzles").into_iter().map(rung).collect()
    }
}

fn result(best: Option<Solved>, par: Option<u32>) -> String {
    match (best, par) {
        (Some(best), Some(par)) if best.turns <= par => "√ par".to_owned(),
        (Some(best), Some(par)) => format!("√  +{}", best.turns - par),
        (Some(best), None) => format!("√ {}", count(i64::from(best.turns), "turn")),
        (None, _) => String::new(),
    }
}

pub(super) fn choose(context: &mut Context) -> Transition {
    type Open = fn(&mut Context) -> Transition;
    let (ladder, solved) = (context.ladder(), context.saves_folder().solved());
    let done = ladder.iter().filter(|rung| rung.best.is_some()).count();
    let today = Order::Daily(daily_seed(SystemTime::now()));
    let today_best = solved.as_ref().ok().and_then(|solved| solved.get(&today.key()).copied());
    let entry = |hotkey, label: &'static str, open: Open| Entry::new(open, label).hotkey(hotkey);
    let menu = Menu::new([
        entry('a', "The ladder", |context| rungs::<Title>(0, Transition::push, context))
            .note(format!("{done} of {}", ladder.len()))
            .about("One new idea at a time."),
        entry('d', "Today's puzzle", |context| {
            Transition::push(Making::new(Order::Daily(daily_seed(SystemTime::now())), context))
        })
        .note(result(today_best, None))
        .about(format!("The same for everyone. Today's needs {}.", count(i64::from(today.grade()), "trick"))),
        entry('n', "A new puzzle", |_| grades::<Title>(Transition::push))
            .about("Made on the spot, in any of five grades."),
        entry('c', "Enter a code", |context| {
            let content = Arc::clone(&context.content);
            let parse = move |typed: &str| decode(typed, &content).map_err(|bad| bad.to_string());
            dialog::prompt("A shared puzzle", "Paste its code.", "", parse, |_: &mut Title, map, context| {
                open(Ok(map), Transition::push, context)
            })
        })
        .about("Play one that a friend has sent."),
    ]);
    let trouble =
        solved.err().map(|why| format!("Your results cannot be read, and are left as they are:\n{why}"));
    dialog::choose("Puzzles", trouble.unwrap_or_default(), menu, |_: &mut Title, open: Open, context| {
        open(context)
    })
}

/// The list opens on the first that is not solved, from the given one on.
pub(in crate::tui) fn rungs<Asker: Screen>(
    from: usize,
    by: fn(crate::tui::Play) -> Transition,
    context: &Context,
) -> Transition {
    let ladder = context.ladder();
    let entries = ladder.iter().zip(1..).map(|(rung, number)| {
        let heading = heading(&rung.file);
        Entry::new(rung.clone(), format!("{number:>2}  {}", heading.name))
            .note(result(rung.best, heading.par))
    });
    let mut menu = Menu::new(entries);
    menu.select((from..ladder.len()).find(|&rung| ladder[rung].best.is_none()).unwrap_or(from));
    dialog::choose(
        "The ladder",
        "They get harder, and all are open.",
        menu,
        move |_: &mut Asker, rung: Rung, context| rung.open(by, context),
    )
}

pub(in crate::tui) fn grades<Asker: Screen>(by: fn(Making) -> Transition) -> Transition {
    let entries = GRADES.map(|grade| {
        Entry::new(grade, format!("Needs {}", count(grade, "trick"))).note(format!("grade {grade}"))
    });
    dialog::choose("A new puzzle", "", Menu::new(entries).lettered(), move |_: &mut Asker, grade, context| {
        by(Making::new(Order::Graded(context.new_seed(), grade), context))
    })
}

/// Shows how a puzzle is coming on, and then gives way to it. Dropping it stops the work.
pub(in crate::tui) struct Making {
    grade: u8,
    placed: Arc<AtomicU8>,
    made: Receiver<Result<Blueprint, Diagnostics>>,
}

impl Making {
    pub fn new(order: Order, context: &Context) -> Self {
        let ((sender, made), placed) = (mpsc::channel(), Arc::new(AtomicU8::new(0)));
        let (shown, content) = (Arc::downgrade(&placed), Arc::clone(&context.content));
        std::thread::spawn(move || {
            let mut tell =
                |placed| shown.upgrade().inspect(|it| it.store(placed, Ordering::Relaxed)).is_some();
            // Nobody may be waiting any more.
            _ = sender.send(order.make(&content, &mut tell));
        });
        Self { grade: order.grade(), placed, made }
    }
}

impl Screen for Making {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match self.made.try_recv() {
            _ if input == Input::Command(Command::Back) => Transition::Pop,
            Ok(map) => open(map, Transition::switch, context),
            Err(mpsc::TryRecvError::Empty) => Transition::Stay,
            Err(mpsc::TryRecvError::Disconnected) => Transition::Pop,
        }
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let words = match self.placed.load(Ordering::Relaxed) {
            placed if placed < self.grade => format!("Posting the watch: {} of {}", placed + 1, self.grade),
            _ => "Looking for par".to_owned(),
        };
        let inside = panel(frame, centred(frame.area(), 34, 3), "Making a puzzle", context.theme);
        frame.render_widget(Line::styled(words, context.theme.style(Role::Text)), inside);
    }

    fn next_tick(&self) -> Option<Duration> {
        Some(Duration::from_millis(40))
    }
}
