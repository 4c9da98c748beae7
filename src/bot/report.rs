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
    /// The scores of the runs that were won, and the alert at the end of every run.
    pub winning_score: i64,
    pub alert: u64,
    pub climbs: u64,
    /// The floors after the first that were begun, and those finished with no alarm.
    pub later_floors: u64,
    pub later_floors_unhunted: u64,
    /// For each place: how often it was begun, and how often finished.
    pub places: BTreeMap<String, (u64, u64)>,
    /// By their number, from 1.
    pub floors: BTreeMap<usize, FloorReport>,
}

/// Sums over the runs that began a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FloorReport {
    pub begun: u64,
    pub finished: u64,
    /// Finished with no alarm.
    pub unhunted: u64,
    pub turns: u64,
    pub glimpses: u64,
    pub alarms: u64,
    pub wounds: u64,
}

impl Report {
    pub fn add(&mut self, seed: Seed, trial: &Trial) {
        self.runs += 1;
        self.turns += trial.turns as u64;
        self.alarms += trial.alarms as u64;
        self.alert += trial.alert as u64;
        self.climbs += u64::from(trial.climbs);
        for (number, floor) in trial.floors.iter().enumerate() {
            let (begun, finished) = self.places.entry(floor.name.to_string()).or_default();
            (*begun, *finished) = (*begun + 1, *finished + u64::from(floor.finished));
            let is_unhunted = floor.finished && floor.tally.alarms == 0;
            self.later_floors += u64::from(number > 0);
            self.later_floors_unhunted += u64::from(number > 0 && is_unhunted);

            let sums = self.floors.entry(number + 1).or_default();
            sums.begun += 1;
            sums.finished += u64::from(floor.finished);
            sums.unhunted += u64::from(is_unhunted);
            sums.turns += floor.tally.turns as u64;
            sums.glimpses += floor.tally.glimpses as u64;
            sums.alarms += floor.tally.alarms as u64;
            sums.wounds += trial.wounds.get(number).map_or(0, |&wounds| wounds as u64);
        }
        match &trial.fate {
            Fate::Won => {
                self.wins += 1;
                self.winning_score += trial.score;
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
            write!(
                f,
                "\nA win: {:.0} turns, {:.0} points",
                each(self.winning_turns, wins),
                each(self.winning_score as u64, wins)
            )?;
        }
        if self.later_floors > 0 {
            write!(
                f,
                "\nFloors after the first: {:.0}% finished with no alarm",
                100.0 * each(self.later_floors_unhunted, self.later_floors)
            )?;
        }
        if stuck > 0 {
            write!(f, "\nStuck on seeds {:?}", self.stuck_seeds)?;
        }
        write!(f, "\n\nFloor   begun  finished  unhunted   turns  glimpses  alarms  wounds")?;
        for (number, floor) in &self.floors {
            let FloorReport { begun, finished, unhunted, .. } = *floor;
            let [turns, glimpses, alarms, wounds] =
                [floor.turns, floor.glimpses, floor.alarms, floor.wounds].map(|sum| each(sum, begun));
            write!(f, "\n{number:>5}{begun:>8}{finished:>10}{unhunted:>10}")?;
            write!(f, "{turns:>8.0}{glimpses:>10.1}{alarms:>8.2}{wounds:>8.2}")?;
        }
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
