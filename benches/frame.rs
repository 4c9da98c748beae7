//! Times the real binary from outside, through a 200x60 pseudo-terminal: the title, three floors played key
//! by key, changes to a full plan among 50 monsters, a held key, and an idle game. It reads `/proc`, so it runs on Linux.
//!
//!     cargo bench --bench frame

#[path = "../tests/support/typist.rs"]
mod typist;

use std::fs;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use duskwalk::content::Difficulty;
use duskwalk::game::{Action, LONGEST_PLAN};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;
use typist::{NEVER_ASK, Typescript};

const COLUMNS: u16 = 200;
const ROWS: u16 = 60;
const FRAME_ENDS: &[u8] = b"\x1b[?2026l";
const CROWDED_MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/crowd.ron");

struct Window {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    /// Each frame, with the moment that its last byte came.
    frames: Receiver<(Instant, Vec<u8>)>,
    screen: vt100::Parser,
    _held_open: (Box<dyn MasterPty + Send>, TempDir),
}

impl Window {
    /// Also gives the time from starting the process to the end of its first frame.
    fn open(settings: &str, arguments: &[&str]) -> (Self, Duration) {
        let saves = tempfile::tempdir().unwrap();
        fs::write(saves.path().join("settings.ron"), settings).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_duskwalk"));
        command.env_clear();
        command.env("COLORTERM", "truecolor");
        command.env("TERM", "xterm-256color");
        command.env("DUSKWALK_SAVES", saves.path());
        command.args(arguments);

        let pair =
            native_pty_system().openpty(PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() }).unwrap();
        let (mut output, (sender, frames)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        spawn(move || {
            let (mut chunk, mut frame) = ([0; 1 << 16], Vec::new());
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                frame.extend(&chunk[..length]);
                if frame.ends_with(FRAME_ENDS) {
                    let _ = sender.send((Instant::now(), std::mem::take(&mut frame)));
                }
            }
        });
        let screen = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
        let (keyboard, began) = (pair.master.take_writer().unwrap(), Instant::now());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut window = Self { child, keyboard, frames, screen, _held_open: (pair.master, saves) };
        let first = window.next_frame() - began;
        (window, first)
    }

    fn next_frame(&mut self) -> Instant {
        let (finished, frame) = self.frames.recv_timeout(Duration::from_secs(20)).expect("a frame comes");
        self.screen.process(&frame);
        finished
    }

    fn press(&mut self, key: &str) -> Instant {
        let bytes = match key {
            "Enter" => "\r",
            "Esc" => "\x1b",
            "Backspace" => "\x7f",
            "Home" => "\x1b[H",
            letter => letter,
        };
        let pressed = Instant::now();
        self.keyboard.write_all(bytes.as_bytes()).unwrap();
        pressed
    }

    /// From a key to the end of the frame that answers it. A frame that nobody asked for is let by first.
    fn answer(&mut self, key: &str) -> Duration {
        while let Ok((_, frame)) = self.frames.recv_timeout(Duration::from_millis(2)) {
            self.screen.process(&frame);
        }
        let pressed = self.press(key);
        self.next_frame().saturating_duration_since(pressed)
    }

    /// When the first frame to show this text was finished.
    fn shown(&mut self, text: &str) -> Instant {
        let mut finished = Instant::now();
        while !self.screen.screen().contents().contains(text) {
            finished = self.next_frame();
        }
        finished
    }

    fn processor_time(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.process_id().unwrap())).unwrap();
        let figures =
            threads.map(|thread| fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap());
        Duration::from_nanos(figures.map(|figures| first_number(&figures)).sum())
    }

    fn peak_megabytes(&self) -> f64 {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.child.process_id().unwrap())).unwrap();
        first_number(status.split_once("VmHWM:").unwrap().1) as f64 * 1024.0 / 1e6
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn first_number(text: &str) -> u64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, slow, worst] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3);
    println!("{what:<34} {:>6} {median:>9.2} {slow:>9.2} {worst:>9.2}", times.len());
}

/// The thief stands among fifty guards, whom he has all seen. Unlit and far off, he is noticed by none.
fn crowd() -> String {
    let row =
        |y| format!("\"{}{}\"", ".".repeat(14), if y == 14 { "@..>..........." } else { "..............." });
    let ring = (0..29 * 29).map(|cell| (cell % 29, cell / 29)).filter(|&(x, y): &(i32, i32)| {
        y % 2 == 0 && x % 2 == 0 && (64..=150).contains(&((x - 14).pow(2) + (y - 14).pow(2)))
    });
    let guards = ring.take(50).map(|(x, y)| {
        let outward = (x + (x - 14).signum(), y + (y - 14).signum());
        format!("(kind: \"guard\", at: {:?}, facing: North, patrol: [{:?}, {outward:?}])", (x, y), (x, y))
    });
    let guards = Vec::from_iter(guards);
    assert_eq!(guards.len(), 50);
    format!(
        "(rows: [{}], monsters: [{}], kit: [\"pebble\"])",
        Vec::from_iter((0..29).map(row)).join(","),
        guards.join(",")
    )
}

/// A change at the start of a plan is the dearest, since every later turn is tried again.
fn plans() {
    let map = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    fs::write(map.path(), crowd()).unwrap();
    let (mut window, _) = Window::open(NEVER_ASK, &["play", "--map", map.path().to_str().unwrap()]);
    report("50 monsters: a turn", (0..50).map(|_| window.answer(".")).collect());
    window.answer("P");
    ["h", "l"].into_iter().cycle().take(LONGEST_PLAN).for_each(|key| _ = window.answer(key));
    let full = format!("{LONGEST_PLAN} of {LONGEST_PLAN}");
    let mut repeat = |keys: [&str; 2], before: &[&str]| {
        before.iter().for_each(|key| _ = window.answer(key));
        let times = keys.repeat(50).into_iter().map(|key| window.answer(key)).collect();
        window.shown(&full);
        times
    };
    report("full plan: change its last turn", repeat(["Backspace", "l"], &[]));
    report("full plan: scrub", repeat(["[", "]"], &[]));
    report("full plan: change its first turn", repeat(["Backspace", "h"], &["["; LONGEST_PLAN - 1]));
}

fn main() {
    println!("{:<34} {:>6} {:>9} {:>9} {:>9}", "milliseconds", "times", "median", "99%", "worst");
    report("start to title", (0..20).map(|_| Window::open("()", &[]).1).collect());
    plans();

    let run = Typescript::until(Difficulty::Easy, |view| view.briefing.floor == 4);
    let (mut window, _) =
        Window::open(NEVER_ASK, &["play", "--difficulty", "easy", "--seed", &run.seed.to_string()]);
    let [mut turns, mut others, mut stairs] = [(); 3].map(|()| Vec::new());
    for (action, keys) in &run.actions {
        let mut answers: Vec<_> = keys.split_whitespace().map(|key| window.answer(key)).collect();
        (if matches!(action, Action::GoOn | Action::GoBy(_)) { &mut stairs } else { &mut turns })
            .extend(answers.pop());
        others.extend(answers);
    }
    window.shown(run.last_view.briefing.name.as_str());
    report("key to frame: a turn", turns);
    report("key to frame: menus and aiming", others);
    report("key to frame: making a floor", stairs);
    let peak = window.peak_megabytes();

    let (mut window, _) = Window::open("()", &["play", "--map", CROWDED_MAP]);
    let mut released = Instant::now();
    for key in ["h", "l"].repeat(150) {
        sleep(Duration::from_millis(10));
        released = window.press(key);
    }
    report(
        "300 keys at 100 a second: lag",
        vec![window.shown("turn 300").saturating_duration_since(released)],
    );

    sleep(Duration::from_millis(500));
    let before = window.processor_time();
    sleep(Duration::from_secs(3));
    report("processor time in 3 idle seconds", vec![window.processor_time() - before]);
    println!("peak memory over the run on seed {}: {peak:.1} MB", run.seed);
}
