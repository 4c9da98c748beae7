//! Times the lab's frames at 200 × 60, from the input to the last byte for the terminal.
//!
//!     cargo bench --bench lab

use std::io;
use std::time::Instant;

use duskwalk::content::Data;
use duskwalk::lab::{Scene, View};
use duskwalk::tui::{App, Context, Depth, Input, Lab, Mouse, MouseAction};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::{Position, Rect};
use ratatui::{Terminal, TerminalOptions, Viewport};

const FRAMES: usize = 200;

/// The sorted milliseconds of each frame while the mouse is dragged round an ellipse.
fn frames(scene: Scene, keys: &str) -> Vec<f64> {
    let saves = tempfile::tempdir().unwrap();
    let context = Context::new(Data::default(), saves.path().into(), Depth::TrueColour).unwrap();
    let mut app = App::new(Lab::new(scene), context);
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, 200, 60)) };
    let mut terminal = Terminal::with_options(CrosstermBackend::new(io::sink()), options).unwrap();
    keys.split_whitespace().for_each(|key| app.press(key.parse().unwrap()));
    terminal.draw(|frame| app.draw(frame)).unwrap();

    let time_frame = |frame: usize| {
        let (sine, cosine) = (frame as f64 / 10.0).sin_cos();
        let at = Position::new((50.0 + 30.0 * cosine) as u16, (30.0 + 15.0 * sine) as u16);
        let action = if frame == 0 { MouseAction::Click } else { MouseAction::Drag };
        let start = Instant::now();
        app.send(Input::Mouse(Mouse { action, at }));
        terminal.draw(|frame| app.draw(frame)).unwrap();
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..FRAMES).map(time_frame).collect();
    times.sort_by(f64::total_cmp);
    times
}

fn main() {
    println!("| while dragging | ms a frame, median | 99th percentile |\n|---|--:|--:|");
    for (name, file, view, range, keys) in [
        ("polygon: aiming, with the light", "01-courtyard", View::Polygon, 23.0, ""),
        ("polygon: 10% walls, range 60, edges, rays and fan", "08-scatter-10", View::Polygon, 60.0, "g r a"),
        ("polygon: painting 256 × 256 tiles", "08-scatter-10", View::Polygon, 16.0, "p"),
        ("grid: 10% walls, radius 16", "08-scatter-10", View::Grid, 16.0, ""),
        ("wedges: 10% walls, radius 16", "08-scatter-10", View::Wedges, 16.0, ""),
    ] {
        let source = Data::default().file(&format!("scenes/{file}.ron")).unwrap().read().unwrap();
        let mut scene = Scene::parse(&source).unwrap();
        (scene.view, scene.watcher.range) = (view, range);
        let times = frames(scene, keys);
        println!("| {name} | {:.1} | {:.1} |", times[FRAMES / 2], times[FRAMES * 99 / 100]);
    }
}
