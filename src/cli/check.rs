use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Failure, Folders, Outcome};
use crate::check::{CheckedMap, Checker, Heatmap, stealth, wrong_par};
use crate::content::{Diagnostic, Diagnostics, Severity, printable};
use crate::game::moves;
use crate::game::search::{Query, Tricks, Verdict, Way};
use crate::grid::Pos;
use crate::save::Replay;
use crate::story::count;
use crate::tui::Command;

/// Check maps, content files, and folders or whole mods of them
#[derive(Args)]
#[command(after_help = "\
Examples:
  duskwalk check my-mod
  duskwalk check keep.ron --heatmap
  duskwalk check keep.ron --stealth > proof.ron && duskwalk replay proof.ron")]
pub struct Check {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object with every finding, for editors
    #[arg(long)]
    json: bool,
    /// Draw how much of the time each cell is watched
    #[arg(long)]
    heatmap: bool,
    /// Search for a way to finish unseen, print it as a replay, and fail if none is found
    #[arg(long)]
    stealth: bool,
    /// Let that search also dash, snuff lights, shut doors, knock out, haul and use tools
    #[arg(long, requires = "stealth")]
    tricks: bool,
    /// Make that search look for the fewest turns
    #[arg(long, requires = "stealth")]
    shortest: bool,
    /// Give that search up after playing this many turns [default: 200000, less on large maps]
    #[arg(long, requires = "stealth", value_name = "TURNS", value_parser = clap::value_parser!(u64).range(1..=20_000_000))]
    limit: Option<u64>,
}

#[derive(Default, Serialize)]
struct Report {
    files: usize,
    errors: usize,
    warnings: usize,
    diagnostics: Vec<Diagnostic>,
    /// What the mods replace in the shipped game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replacements: Vec<String>,
    maps: Vec<MapReport>,
}

#[derive(Serialize)]
struct MapReport {
    file: String,
    stealth: Option<StealthReport>,
    /// Percentages, a row at a time.
    heatmap: Option<Vec<Vec<u8>>>,
}

#[derive(Serialize)]
struct StealthReport {
    result: StealthResult,
    searched: u64,
    turns: Option<usize>,
    /// No way takes fewer turns.
    shortest: bool,
    replay: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum StealthResult {
    Found,
    None,
    GaveUp,
}

/// With standard error gone there is nobody left to tell.
fn tell(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

impl Check {
    pub fn run(self, folders: &Folders) -> Outcome {
        let (mut checker, mut report) =
            (Checker::new(folders.data()).knowing(Command::names_in_text()), Report::default());
        let mut results = String::new();
        for path in &self.paths {
            let files = Checker::files(path).map_err(|mistakes| self.note(&mut report, &mistakes));
            for file in files.unwrap_or_default() {
                let checked = checker.check(&file);
                report.files += checked.files_inside.max(1);
                self.note(&mut report, &checked.diagnostics);
                for line in checked.replacements.iter().filter(|_| !self.json) {
                    tell(format_args!("note: {}", printable(line)));
                }
                report.replacements.extend(checked.replacements);
                if let Some(map) = checked.map {
                    let studied = self.study(&map, &mut results)?;
                    if let Some(StealthReport { turns: Some(turns), shortest, .. }) = studied.stealth {
                        self.note(&mut report, &wrong_par(&map, turns, shortest && self.tricks));
                    }
                    report.maps.push(studied);
                }
            }
        }

        let tallies = [(report.files, "file"), (report.errors, "error"), (report.warnings, "warning")];
        let [files, errors, warnings] = tallies.map(|(number, noun)| count(number as i64, noun));
        let summary = format!("Checked {files}: {errors}, {warnings}.");
        match (self.json, self.stealth) {
            (true, _) => results = serde_json::to_string(&report)? + "\n",
            // The output must be a replay and nothing more.
            (false, true) => {
                tell(summary);
                match &report.maps[..] {
                    [map] => results.extend(map.stealth.iter().filter_map(|proof| proof.replay.as_deref())),
                    [] => {}
                    _ => tell("A file holds one replay: check one map to print it, or use --json for all."),
                }
            }
            (false, false) => results += &(summary + "\n"),
        }
        let written = io::stdout().write_all(results.as_bytes());
        let mut proofs = report.maps.iter().filter_map(|map| map.stealth.as_ref());
        if report.errors > 0 || proofs.any(|proof| proof.result != StealthResult::Found) {
            return Err(Failure::Reported);
        }
        Ok(written?)
    }

    fn note(&self, report: &mut Report, diagnostics: &Diagnostics) {
        report.errors += diagnostics.count(Severity::Error);
        report.warnings += diagnostics.count(Severity::Warning);
        if self.json {
            report.diagnostics.extend(diagnostics.iter().cloned());
        } else if !diagnostics.is_empty() {
            tell(diagnostics);
        }
    }

    /// Adds what is asked for to the text in `results`, and gives the same for JSON.
    fn study(&self, map: &CheckedMap, results: &mut String) -> Result<MapReport, Failure> {
        let file = printable(&map.source.name);
        let heatmap = self.heatmap.then(|| Heatmap::of(&map.blueprint, &map.content));
        if let Some(heatmap) = &heatmap {
            // As comments, they leave the replay readable.
            let margin = if self.stealth { "// " } else { "" };
            results.extend(draw(heatmap, map, &file).iter().map(|line| format!("{margin}{line}\n")));
        }
        let stealth = self.stealth.then(|| self.prove(map, &file)).transpose()?;

        let size = map.blueprint.terrain.size();
        let row = |heatmap: &Heatmap, y| (0..size.width()).map(|x| heatmap.percent(Pos::new(x, y))).collect();
        let heatmap = heatmap.map(|heatmap| (0..size.height()).map(|y| row(&heatmap, y)).collect());
        Ok(MapReport { file, stealth, heatmap })
    }

    fn prove(&self, map: &CheckedMap, file: &str) -> Result<StealthReport, Failure> {
        let limit = self.limit.unwrap_or_else(|| stealth::usual_limit(&map.blueprint));
        let tricks = if self.tricks { Tricks::ALL } else { Tricks::NONE };
        let query = Query { shortest: self.shortest, ..Query::new(tricks, limit) };
        let style =
            ProgressStyle::with_template("searching {wide_bar} {pos}/{len} turns").map_err(Failure::input)?;
        let bar = ProgressBar::new(limit).with_style(style);
        let proof = stealth::prove(&map.blueprint, &map.content, &query, |played| {
            bar.set_position(played);
            true
        });
        bar.finish_and_clear();
        let proof = proof.map_err(Failure::input)?;

        let searched = proof.work;
        let mut report = StealthReport {
            result: StealthResult::Found,
            searched,
            turns: None,
            shortest: false,
            replay: None,
        };
        let verdict = match proof.verdict {
            Verdict::Found(Way { actions, is_shortest, .. }) => {
                (report.turns, report.shortest) = (Some(actions.len()), is_shortest);
                let opening = stealth::opening(&map.blueprint, &map.content).map_err(Failure::input)?;
                let replay = Replay::of(opening, actions.iter().copied()).map_err(Failure::input)?;
                report.replay = Some(replay.text());
                if map.blueprint.puzzle.is_some() && !self.json {
                    tell(format_args!("{file}: answer: \"{}\"", moves::write(&actions)));
                }
                let claim = match (self.shortest, is_shortest) {
                    (false, _) => "",
                    (true, true) => ", and none is shorter",
                    (true, false) => ", the best known",
                };
                format!("found a way to finish unseen in {}{claim}", count(actions.len() as i64, "turn"))
            }
            Verdict::Impossible => {
                report.result = StealthResult::None;
                if self.tricks {
                    "none exists, even with tricks".to_owned()
                } else {
                    "none exists by moving and waiting; --tricks also tries dashes, snuffing and tools"
                        .to_owned()
                }
            }
            Verdict::GaveUp => {
                report.result = StealthResult::GaveUp;
                let advice =
                    if searched < limit { "it ran out of moves to try" } else { "--limit raises it" };
                let at = if searched < limit { "" } else { " at the limit" };
                let tricks = if self.tricks { "" } else { ", and --tricks tries more" };
                format!("gave up{at}, so a way may still exist; {advice}{tricks}")
            }
        };
        if !self.json {
            tell(format_args!("{file}: stealth: {verdict} ({} searched)", count(searched as i64, "turn")));
        }
        Ok(report)
    }
}

fn draw(heatmap: &Heatmap, map: &CheckedMap, file: &str) -> Vec<String> {
    let CheckedMap { blueprint, content, .. } = map;
    let mut rows = vec![String::new(); blueprint.terrain.size().height() as usize];
    for (at, &kind) in blueprint.terrain.iter() {
        let def = &content.terrain[kind];
        let landmark = if blueprint.start == Some(at) { Some('@') } else { def.is_exit().then_some('>') };
        let plain = def.glyph.map_or(def.look.ascii_symbol(), |glyph| glyph.get());
        rows[at.y as usize].push(landmark.or(heatmap.digit(at)).unwrap_or(plain));
    }
    rows.insert(0, format!("{file}: watched over {} turns", Heatmap::TURNS));
    rows.push("1-9: in tenths of the time, rounded up. !: always. Others: never.".to_owned());
    rows
}
