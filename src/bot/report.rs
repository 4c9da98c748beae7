//! What came of many trials.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Fate, Trial};
use crate::content::Seed;

/// The field names are those of `duskwalk simulate --json`, and never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    pub runs: u64,
    pub wins: u64,
    pub deaths: u64,
    pub stuck: u64,
    pub stuck_seeds: Vec<u64>,
    /// In all the runs, and in those that were won.
    pub turns: u64,
    pub winning_turns: u64,
    pub alarms: u64,
    pub deaths_by_floor: BTreeMap<u8, u64>,
    pub deaths_by_cause: BTreeMap<String, u64>,
    pub tools_used: BTreeMap<String, u64>,
}

impl Report {
    pub fn add(&mut self, seed: Seed, trial: &Trial) {
        self.runs += 1;
        self.turns += trial.turns as u64;
        self.alarms += trial.alarms as u64;
        match &trial.fate {
            Fate::Won => {
                self.wins += 1;
                self.winning_turns += trial.turns as u64;
            }
            Fate::Slain(slayer) => {
                self.deaths += 1;
                *self.deaths_by_floor.entry(trial.floor).or_default() += 1;
                *self.deaths_by_cause.entry(slayer.to_string()).or_default() += 1;
            }
            Fate::Stuck => {
                self.stuck += 1;
                self.stuck_seeds
                    .insert(self.stuck_seeds.partition_point(|&earlier| earlier < seed.0), seed.0);
            }
        }
        for (tool, &uses) in &trial.tools_used {
            *self.tools_used.entry(tool.to_string()).or_default() += u64::from(uses);
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = |total: u64, among: u64| total as f64 / among.max(1) as f64;
        let Self { runs, wins, deaths, stuck, .. } = *self;
        let plural = if runs == 1 { "" } else { "s" };
        writeln!(
            f,
            "{runs} run{plural}: {wins} won ({:.1}%), {deaths} died, {stuck} stuck",
            100.0 * each(wins, runs)
        )?;
        write!(f, "A run: {:.0} turns, {:.1} alarms", each(self.turns, runs), each(self.alarms, runs))?;
        if wins > 0 {
            write!(f, "\nA win: {:.0} turns", each(self.winning_turns, wins))?;
        }
        if stuck > 0 {
            write!(f, "\nStuck on seeds {:?}", self.stuck_seeds)?;
        }
        table(f, "Deaths by floor", &self.deaths_by_floor)?;
        table(f, "Deaths by cause", &self.deaths_by_cause)?;
        table(f, "Tools used", &self.tools_used)
    }
}

fn table(f: &mut fmt::Formatter<'_>, title: &str, counts: &BTreeMap<impl fmt::Display, u64>) -> fmt::Result {
    if !counts.is_empty() {
        write!(f, "\n\n{title}")?;
    }
    counts.iter().try_for_each(|(name, count)| write!(f, "\n  {name:<20}{count:>6}"))
}
