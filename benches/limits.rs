//! Plays, saves and checks the worst maps that are legal, each in a process that may have no more than 1 GB.
//! It needs `sh`, and reads `/proc`, so it runs on Linux.
//!
//!     cargo bench --bench limits [-- SHAPE]

#[path = "../tests/support/shapes.rs"]
mod shapes;

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use duskwalk::content::map::{MOST_MONSTERS, MOST_SIDE};
use duskwalk::content::{Content, Data, Difficulty, Source};
use duskwalk::game::{Action, Destination, Game, Journey, Vision};
use duskwalk::grid::Pos;
use duskwalk::save::{Saved, Saves};
use duskwalk::session::Session;
use duskwalk::tui::{App, Context, Depth, Play};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use shapes::Shape;

/// The larger has ten times the cells.
const SIDES: [i32; 2] = [648, MOST_SIDE as i32];
/// Enough for an autosave on the largest map.
const KEYS: usize = 450;
const CAP_KIB: u32 = 1_000_000;

fn millis(run: impl FnOnce()) -> f64 {
    let began = Instant::now();
    run();
    began.elapsed().as_secs_f64() * 1e3
}

/// The 99th percentile and the worst.
fn slowest(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    times
        .last()
        .map_or("none".to_owned(), |worst| format!("{:.1}, {worst:.0}", times[(times.len() - 1) * 99 / 100]))
}

fn capped(program: impl AsRef<OsStr>) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"ulimit -v {CAP_KIB}; exec "$0" "$@""#)]).arg(program);
    // Each arena reserves 64 MB that it may never use.
    shell.env("MALLOC_ARENA_MAX", "2").env_remove("DUSKWALK_DATA");
    shell
}

fn seconds(map: &Path, line: &str) -> String {
    let mut command = capped(env!("CARGO_BIN_EXE_duskwalk"));
    command.args(line.split(' ')).arg(map).stdout(Stdio::null()).stderr(Stdio::null());
    // A search that gives up has status 1.
    let time = millis(|| assert!(matches!(command.status().unwrap().code(), Some(0 | 1)), "{line} crashed"));
    format!("{:.2}", time / 1e3)
}

fn begin(map: &Path) -> Game {
    let content = Content::shipped();
    let map = Source::read(map).unwrap().playable_map(&content).unwrap();
    Game::on_map(&content, &map, Difficulty::Normal, Vision::default()).unwrap()
}

/// Each key with its frame, while autosaves go on behind. The last key ends the game or the wait.
fn wait(map: &Path, saves: &Path) -> Vec<f64> {
    let mut context = Context::new(Data::default(), saves.to_owned(), Depth::TrueColour).unwrap();
    context.settings.ask_before_exposure = false;
    let session = Session::begin(begin(map), &Saves::new(saves), || {});
    let mut app = App::new(Play::new(session, None), context);
    let mut terminal = Terminal::new(TestBackend::new(200, 60)).unwrap();
    let turn = |app: &App| app.screen::<Play>().unwrap().view().tally.turns;
    let mut times = Vec::new();
    // It stops at the question whether to stay and be struck.
    while times.len() < KEYS && turn(&app) as usize == times.len() {
        times.push(millis(|| {
            app.press(".".parse().unwrap());
            terminal.draw(|frame| app.draw(frame)).unwrap();
        }));
    }
    app.quit();
    times
}

/// Each step toward the far corner, or else into the unknown, setting out again whenever it stops.
fn travel(map: &Path) -> Vec<f64> {
    let mut session = Session::new(begin(map));
    let corner = session.view().memory.exit.unwrap() - Pos::new(0, 1);
    let mut destinations = [Destination::Unexplored, Destination::Cell(corner)].into_iter().cycle();
    let mut journey = Journey::new(session.view(), Destination::Cell(corner));
    let mut step = || {
        let action = journey.next(session.view()).unwrap_or_else(|_| {
            journey = Journey::new(session.view(), destinations.next().unwrap());
            Action::Wait
        });
        _ = session.act(action);
    };
    (0..KEYS).map(|_| millis(&mut step)).collect()
}

/// The columns that are measured inside the capped process.
fn play(map: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let (keys, steps) = (wait(map, folder.path()), travel(map));
    let save = Saves::new(folder.path()).games()[0].path();
    Saved::read(&save).unwrap();
    let content: usize = Content::shipped().sources.iter().map(|file| file.text.len()).sum();
    let [save, map] = [&save, map].map(|file| fs::metadata(file).unwrap().len() as f64);
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap();
    let (ratio, megabytes) = (save / (map + content as f64), peak.parse::<u64>().unwrap() / 1000);
    print!("{} | {} | {} | {ratio:.1} | {megabytes}", keys.len(), slowest(keys.clone()), slowest(steps));
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, map] = &arguments[..]
        && flag == "--play"
    {
        return play(Path::new(map));
    }
    let only = arguments.iter().find(|argument| !argument.starts_with('-'));
    println!(
        "| shape | side | keys | key, ms: 99%, worst | travel step, ms: 99%, worst | save ÷ map and content | peak MB \
         | `check`, s | `--heatmap`, s | `--stealth`, s | `polygon`, s |\n|---|{}",
        "--:|".repeat(10)
    );
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.ron");
    for shape in Shape::ALL.into_iter().filter(|shape| only.is_none_or(|name| *name == format!("{shape:?}")))
    {
        for side in SIDES {
            fs::write(&map, shape.map(side, MOST_MONSTERS as i32)).unwrap();
            let mut player = capped(env::current_exe().unwrap());
            let played = player.arg("--play").arg(&map).stderr(Stdio::inherit()).output().unwrap();
            assert!(played.status.success(), "playing {shape:?} at {side} failed");
            let commands = ["check", "check --heatmap", "check --stealth", "polygon --from 0.5,0.5"];
            let times = commands.map(|line| seconds(&map, line)).join(" | ");
            println!("| {shape:?} | {side} | {} | {times} |", String::from_utf8_lossy(&played.stdout));
        }
    }
}
