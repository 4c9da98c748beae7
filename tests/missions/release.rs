//! `export-0.1.0` is all that the first release's `export` wrote. It is never changed: mods began as copies of it.

use std::path::{Path, PathBuf};

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Data, Difficulty, Layer, Seed};
use duskwalk::game::{Game, Phase, Vision, Ware};

use crate::support::{folder, run};

fn export() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/missions/export-0.1.0")
}

#[test]
fn it_passes_the_check_packs_and_installs() {
    let top = folder(&[]);
    for command in ["check", "mods add"] {
        let output =
            crate::support::duskwalk(top.path()).args(command.split(' ')).arg(export()).output().unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    }
    assert!(run(top.path(), "generate --seed 1 --floor 2").1.contains("PullLever"));
}

#[test]
fn it_plays_its_own_eight_floors_with_the_later_systems_off() {
    let content = Data::new(Some(&export())).content().unwrap();
    let rules = &content.rules;
    assert!(!rules.schedules && !rules.dogged && rules.startle_turns.get() + rules.alert_bell.get() == 0);

    let mut game = Game::in_keep(&content, Seed(1), Difficulty::Easy, Vision::default());
    assert_eq!(game.view().run.length(&content), 8);
    let mut bot = Bot::new(BotKind::Careful);
    while game.view().briefing.floor < 2 {
        assert!(game.world().turn() < 3000, "the bot is stuck");
        game.act(bot.choose(game.view())).unwrap();
        let view = game.view();
        assert!(game.world().script.script.written.triggers.is_empty() && view.alert == 0);
        if let Phase::Fence(stock) = &view.run.phase {
            assert!(stock.iter().all(|offer| !matches!(offer.ware, Ware::Bribe | Ware::Contract(_))));
            let [way] = &view.run.ways_on(&content)[..] else { panic!("there is one way on") };
            assert!(way.twist.is_none() && way.prizes.is_empty());
        }
    }
}

#[test]
fn an_old_mod_that_took_a_name_now_shipped_is_played_without_the_newer_files() {
    let top = folder(&[(
        "items/mine.ron",
        r##"[(id: "plate", look: (symbol: 'o', colour: "#c0c0c0"), worth: 9)]"##,
    )]);
    let (content, told) = Data::of(vec![Layer::open(&export()), Layer::open(top.path())]).check(None);
    assert!(!told.has_errors() && told.to_string().contains("played without them"), "{told}");
    assert!(content.unwrap().items.named("plate").is_some());
}
