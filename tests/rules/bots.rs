//! The bots, and `duskwalk simulate`.

use std::process::{Command, Output};

use duskwalk::bot::{BotKind, Fate, Trial};
use duskwalk::content::{Content, Seed};
use duskwalk::game::{Action, Ending, Game, Outset, Vision};
use serde_json::Value;

use crate::scene::scene;

fn simulate(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_duskwalk"))
        .arg("simulate")
        .args(arguments)
        .env_remove("DUSKWALK_DATA")
        .output()
        .unwrap()
}

fn report(seeds: &str, bot: &str) -> Value {
    serde_json::from_slice(&simulate(&["--seeds", seeds, "--bot", bot, "--json"]).stdout).unwrap()
}

#[test]
fn careful_wins_runs_that_reckless_loses_and_neither_is_stuck() {
    let (careful, reckless) = (report("1..6", "careful"), report("1..6", "reckless"));
    assert_eq!((&careful["runs"], &careful["stuck"], &reckless["stuck"]), (&6.into(), &0.into(), &0.into()));
    assert!(
        careful["wins"].as_u64() >= Some(2) && reckless["deaths"].as_u64() >= Some(6),
        "{careful} {reckless}"
    );
}

#[test]
fn travel_alone_wins_no_night_and_greed_pays() {
    let [drifter, careful, greedy] = ["drifter", "careful", "greedy"].map(|bot| report("7..12", bot));
    assert_eq!((&drifter["wins"], &drifter["stuck"], &greedy["stuck"]), (&0.into(), &0.into(), &0.into()));
    let score = |report: &Value| report["winning_score"].as_u64().unwrap() / report["wins"].as_u64().unwrap();
    assert!(2 * score(&greedy) >= 3 * score(&careful), "{greedy} {careful}");
}

#[test]
fn careful_uses_each_thiefs_own_verb() {
    for (thief, verb) in
        [("steeplejack", "/climbs"), ("gloamer", "/tools_used/shadow step"), ("linkboy", "/tools_used/beam")]
    {
        let printed =
            simulate(&["--seeds", "1..2", "--campaign", "short", "--thief", thief, "--json"]).stdout;
        let report: Value = serde_json::from_slice(&printed).unwrap();
        assert!(report.pointer(verb).and_then(Value::as_u64) > Some(0), "{thief}: {report}");
    }
}

#[test]
fn idling_ends_a_night_within_1500_turns() {
    let content = Content::shipped();
    for seed in 1..=12 {
        let thief =
            content.thieves.iter().map(|(kind, _)| kind).nth(seed as usize % content.thieves.iter().count());
        let mut game = Game::set_out(
            &content,
            &Outset { seed: Seed(seed), thief, ..Outset::default() },
            Vision::default(),
        );
        let waited = (0..1500).take_while(|_| game.act(Action::Wait).is_ok()).count();
        assert!(
            matches!(game.view().run.ending(), Some(Ending::Slain(_) | Ending::Failed)),
            "seed {seed}, after {waited} turns"
        );
    }
}

#[test]
fn careful_keeps_to_the_dark_where_reckless_is_seen() {
    let map = "
        ......1......
        .............
        @.....i.....>
        .............
        .............
        .............
        .............";
    let game = scene(map, "kit: [], monsters: [(kind: \"guard\", at: $1, facing: South)]").game;
    let [careful, reckless] =
        [BotKind::Careful, BotKind::Reckless].map(|kind| Trial::play(game.clone(), kind, 0));
    assert_eq!((careful.fate, careful.alarms), (Fate::Won, 0));
    assert!(reckless.alarms > 0);
}

#[test]
fn chancer_reaches_from_afar_and_throws_no_pebble() {
    let fields = "kit: [\"pebble\", \"fishing line\"], objective: [Take(\"jewel\")],
        monsters: [(kind: \"sentinel\", at: $1, facing: North)]";
    let trial = Trial::play(scene("#####1#\n#####.#\n>@...j#", fields).game, BotKind::Chancer, 0);
    assert_eq!(trial.fate, Fate::Won);
    assert_eq!(Vec::from_iter(trial.tools_used.keys().map(|id| id.as_str())), ["fishing line"]);
}

#[test]
fn chancer_pays_a_glimpse_to_cross_a_cone() {
    let map = "####1####\n####.####\n####i####\n####.####\n@.......>";
    let game = scene(map, "kit: [], monsters: [(kind: \"gargoyle\", at: $1, facing: South)]").game;
    let trial = Trial::play(game, BotKind::Chancer, 0);
    assert_eq!((&trial.fate, trial.alarms), (&Fate::Won, 0));
    assert!(trial.turns < 20, "{trial:?}");
}

#[test]
fn the_report_has_a_row_for_each_floor() {
    let report = report("3..3", "reckless");
    let floors = report["floors"].as_object().unwrap();
    let sum = |field: &str| floors.values().map(|floor| floor[field].as_u64().unwrap()).sum::<u64>();
    assert_eq!(
        (Some(sum("alarms")), Some(sum("turns"))),
        (report["alarms"].as_u64(), report["turns"].as_u64())
    );
    assert!(sum("wounds") > 0 && sum("finished") + 1 == sum("begun"), "{report}");
}

#[test]
fn a_bot_fetches_the_key_to_a_locked_door_and_is_stuck_without_one() {
    assert_eq!(Trial::play(scene("k.+.@.L.>", "").game, BotKind::Careful, 0).fate, Fate::Won);
    assert_eq!(Trial::play(scene("..+.@.L.>", "").game, BotKind::Careful, 0).fate, Fate::Stuck);
}

#[test]
fn a_bot_does_not_count_on_landing_on_a_closed_door() {
    for obstacle in ['X', 'v'] {
        let map = format!("@{obstacle}+>\n.#.#\n.#.#\n...#");
        for kind in [BotKind::Careful, BotKind::Reckless] {
            assert_eq!(Trial::play(scene(&map, "").game, kind, 0).fate, Fate::Won, "{obstacle} {kind:?}");
        }
    }
}

#[test]
fn a_bad_range_of_seeds_is_bad_usage() {
    for seeds in ["9..1", "one..two", "0..18446744073709551615", ""] {
        assert_eq!(simulate(&["--seeds", seeds]).status.code(), Some(2), "{seeds}");
    }
}
