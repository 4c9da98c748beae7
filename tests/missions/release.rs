//! `export-*` is all that each release's `export` wrote. They are never changed: mods began as copies of them.

use std::path::{Path, PathBuf};

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Content, Data, Difficulty, Layer, Seed};
use duskwalk::game::{Game, Vision};

use crate::support::{folder, run};

const EXPORTS: [&str; 2] = ["export-0.1.0", "export-0.1.0-v2"];

fn export(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/missions").join(name)
}

#[test]
fn each_passes_the_check_and_installs_with_a_warning_for_what_is_retired() {
    for name in EXPORTS {
        let top = folder(&[]);
        for command in ["check", "mods add"] {
            let mut duskwalk = crate::support::duskwalk(top.path());
            let output = duskwalk.args(command.split(' ')).arg(export(name)).output().unwrap();
            let told = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success() && told.contains("`par_turns` is no longer read"), "{told}");
        }
        assert!(run(top.path(), "generate --seed 1 --floor 2").1.contains("objective"));
    }
}

#[test]
fn a_retired_rule_is_a_warning_in_its_place_however_it_is_written() {
    for (text, place) in [
        ("Rules(dogged: false, dash_cells: 5)", "1:7"),
        ("(dash_cells: 5,\r\n dogged: false)", "2:2"),
        ("(dogged /* é */ : false // or, true\n /* a, b */ , dash_cells: 5, schedules: false,)", "1:2"),
    ] {
        let top = folder(&[("rules.ron", text)]);
        let (content, told) = Data::new(Some(top.path())).check(None);
        let warning = format!("rules.ron:{place}: warning: `dogged` is no longer read");
        assert!(!told.has_errors() && told.to_string().contains(&warning), "{told}");
        assert_eq!(content.unwrap().rules.dash_cells.get(), 5);
    }
}

#[test]
fn the_first_plays_its_own_eight_floors_under_the_rules_of_today() {
    let content = Data::new(Some(&export(EXPORTS[0]))).content().unwrap();
    assert_eq!(content.rules.startle_turns, Content::shipped().rules.startle_turns);

    let mut game = Game::in_keep(&content, Seed(1), Difficulty::Easy, Vision::default());
    assert_eq!(game.view().run.length(&content), 8);
    let mut bot = Bot::new(BotKind::Careful);
    while game.view().briefing.floor < 2 {
        assert!(game.world().turn() < 3000, "the bot is stuck");
        game.act(bot.choose(game.view())).unwrap();
    }
}

#[test]
fn an_old_mod_that_took_a_name_now_shipped_is_played_without_the_newer_files() {
    let top = folder(&[(
        "items/mine.ron",
        r##"[(id: "plate", look: (symbol: 'o', colour: "#c0c0c0"), worth: 9)]"##,
    )]);
    let (content, told) =
        Data::of(vec![Layer::open(&export(EXPORTS[0])), Layer::open(top.path())]).check(None);
    assert!(!told.has_errors() && told.to_string().contains("played without them"), "{told}");
    assert!(content.unwrap().items.named("plate").is_some());
}
