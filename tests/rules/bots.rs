//! The bots, and `duskwalk simulate`.

use std::process::{Command, Output};

use duskwalk::bot::{Bot, BotKind, Fate, Trial};
use duskwalk::content::{Content, Id, Seed};
use duskwalk::game::{Action, Ending, Game, Outset, Vision};
use duskwalk::grid::Dir;
use serde_json::Value;

use crate::scene::{one, scene};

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
fn no_night_is_won_by_running_drifting_or_chancing_it() {
    for bot in ["reckless", "drifter", "chancer"] {
        let report = report("1..2", bot);
        assert_eq!([&report["runs"], &report["wins"], &report["stuck"]], [2, 0, 0], "{bot}: {report}");
    }
}

/// A gargoyle stares across the only way, which is too long for a dash.
const STARE: &str = "
    ##########
    @.########
    ........1#
    ######.###
    ######>###";

#[test]
fn careful_finds_the_weak_point_that_chancer_never_tries() {
    let fields = r#"kit: [], legend: {'J': "crank"}, places: {"crank": [(0, 0)]},
        monsters: [(kind: "gargoyle", name: "stone", at: $1, facing: West)],
        triggers: [(when: Use("crank"), then: [Face("stone", East)])]"#;
    let game = scene(&STARE.replacen('#', "J", 1), fields).game;
    let [careful, chancer] =
        [BotKind::Careful, BotKind::Chancer].map(|kind| Trial::play(game.clone(), kind, 0));
    assert_eq!((careful.fate, careful.alarms), (Fate::Won, 0));
    assert!(chancer.floors[0].tally.glimpses + chancer.alarms > 0, "{chancer:?}");
}

#[test]
fn careful_rehearses_and_so_passes_by_a_winch_whose_gate_would_drop_too_soon() {
    let map = "
        #J#########J######
        #...@............#
        ##############B#B#
        ##############...#
        ##############...#
        ##############...#
        ##############.A>#";
    let fields = r#"kit: [], legend: {'J': "winch", 'B': "portcullis", 'A': "ledger"}, objective: [Take("ledger")],
        places: {"near": [(1, 0)], "far": [(11, 0)], "west": [(14, 2)], "east": [(16, 2)]},
        triggers: [
            (when: Start, then: [Reveal("everywhere")]),
            (when: Use("near"), repeat: true, then: [Terrain("west", "raised gate")]),
            (when: Use("near"), delay: 3, repeat: true, then: [Terrain("west", "portcullis")]),
            (when: Use("far"), then: [Terrain("east", "raised gate")]),
        ]"#;
    let game = scene(map, fields).game;
    assert_eq!(Bot::new(BotKind::Careful).choose(game.view()), Action::Step(Dir::East));
    assert_eq!(Trial::play(game, BotKind::Careful, 0).fate, Fate::Won);
}

#[test]
fn greedy_goes_for_a_prize_that_careful_leaves() {
    let game = scene("A.......@.>", "legend: {'A': \"black pearl\"}").game;
    let hauls =
        [BotKind::Careful, BotKind::Greedy].map(|kind| Trial::play(game.clone(), kind, 0).floors[0].haul);
    assert!(hauls[0] == 0 && hauls[1] > 0, "{hauls:?}");
}

#[test]
fn careful_uses_each_thiefs_own_verb() {
    let play = |map, thief: &str, cast: &str| {
        let trial =
            Trial::play(scene(map, &format!("thief: {thief:?}, kit: [], {cast}")).game, BotKind::Careful, 0);
        assert_eq!((&trial.fate, trial.floors[0].tally.glimpses), (&Fate::Won, 0), "{thief}");
        trial
    };
    assert_eq!(play("@.#.>", "steeplejack", "").climbs, 1);
    let flit = play("....1....\n@.......>", "gloamer", &one("owl", "South"));
    assert!(flit.tools_used.contains_key(&Id::new("shadow step")), "{flit:?}");
    let watched =
        format!("legend: {{'A': \"ledger\"}}, objective: [Take(\"ledger\")], {}", one("gargoyle", "South"));
    let beam = play("....1....\n@...A...>", "linkboy", &watched);
    assert!(beam.tools_used.contains_key(&Id::new("beam")), "{beam:?}");
}

#[test]
fn idling_ends_a_night_within_1500_turns() {
    let content = Content::shipped();
    for seed in 1..=5 {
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
    let fields =
        "kit: [\"pebble\", \"fishing line\"], objective: [Take(\"jewel\")], perks: [NoDash, SeesAll],
        monsters: [(kind: \"gargoyle\", at: $1, facing: South)]";
    let trial = Trial::play(scene("###1###\n###.###\n###.###\n>@...j#", fields).game, BotKind::Chancer, 0);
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
