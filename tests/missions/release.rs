//! `export-*` is all that each release's `export` wrote. They are never changed: mods began as copies of them.

use std::path::{Path, PathBuf};

use duskwalk::bot::{Bot, BotKind};
use duskwalk::check::Installer;
use duskwalk::content::{Content, Data, Difficulty, Id, Layer, Seed};
use duskwalk::game::{Game, Vision};

use crate::support::{folder, run};

const EXPORTS: [&str; 2] = ["export-0.1.0", "export-0.1.0-v2"];

fn export(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/missions").join(name)
}

#[test]
fn each_passes_the_judge_and_installs_with_a_warning_for_what_is_retired() {
    for name in EXPORTS {
        let top = folder(&[]);
        let passed =
            Installer::new(top.path(), Vec::new()).add(&export(name)).unwrap_or_else(|why| panic!("{why}"));
        assert!(passed.warnings.to_string().contains("`par_turns` is no longer read"), "{}", passed.warnings);
        let (status, floor, told) = run(top.path(), "generate --seed 1 --floor 2");
        assert!(status == 0 && floor.contains("objective") && told.is_empty(), "{told}");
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
fn an_unknown_field_in_a_choice_is_a_warning_since_the_releases_passed_over_it() {
    for (folder_name, model, list, value) in [
        ("monsters", "guard", "senses", "Sight(angle: 90, reach: 3, lit: 4, dark: 1)"),
        ("monsters", "guard", "habits", "Naps(awake: 2, asleep: 2, reach: 3)"),
        ("terrain", "floor", "traits", r#"Heals(reach: 3, health: 1, leaves: "floor")"#),
        ("tools", "pebble", "effects", "Douse(radius: 1, reach: 3)"),
    ] {
        for field in [format!("{list}: [{value}]"), format!("more: ({list}: [{value}])")] {
            let text = format!(r#"[(id: "mine", like: "{model}", {field})]"#);
            let top = folder(&[(&format!("{folder_name}/mine.ron"), &text)]);
            let (content, told) = Data::new(Some(top.path())).check(None);
            let warning =
                format!("1:{}: warning: there is no field called `reach`", text.find("reach").unwrap() + 1);
            assert!(!told.has_errors() && told.to_string().contains(&warning), "{told}");
            Content::from_sources(&content.unwrap().sources).unwrap();
        }
    }

    let misspelt = r#"[(id: "mine", like: "guard", senses: [Sight(angel: 90, lit: 4, dark: 1)])]"#;
    let told = Data::new(Some(folder(&[("monsters/mine.ron", misspelt)]).path())).content().unwrap_err();
    assert!(told.to_string().contains("did you mean `angle`?"), "{told}");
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
fn each_loads_whole_though_the_game_has_since_shipped_names_and_glyphs_that_it_uses() {
    let shipped = Content::shipped();
    for name in EXPORTS {
        let old = |id: &Id| {
            Layer::open(&export(name))
                .all_files()
                .iter()
                .any(|it| it.read().unwrap().text.contains(&format!("\"{id}\"")))
        };
        let newer = shipped.terrain.iter().map(|(_, def)| &def.id).find(|id| !old(id)).unwrap();
        let glyph = shipped.monsters.iter().filter_map(|(_, def)| def.glyph).last().unwrap().get();
        let mine = format!("[(id: \"{newer}\", like: \"goblet\", glyph: {glyph:?})]");
        let top = folder(&[("items/mine.ron", &mine)]);
        let data = Data::of(vec![Layer::open(&export(name)), Layer::open(top.path())]);
        let content = data.content().unwrap_or_else(|mistakes| panic!("{name}: {mistakes}"));
        assert!(content.terrain.find(newer).is_some() && content.campaigns.named("debt").is_some());
        assert!(content.items.iter().any(|(_, item)| item.id.as_str().starts_with(&format!("{newer} ("))));
        assert_eq!(content.thieves.iter().count(), shipped.thieves.iter().count());
    }
}
