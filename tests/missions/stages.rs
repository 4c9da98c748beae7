//! Campaigns: the way from stage to stage, and what is carried along it.

use std::sync::{Arc, LazyLock};

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Content, Difficulty, Id, Seed, Source, parse_map, playability};
use duskwalk::game::{Action, Ending, Event, Game, Outset, Phase, Refusal, Vision};
use duskwalk::save::{Replay, Saved};
use duskwalk::session::Session;

use crate::scene::action_of;
use crate::scripted::modded;
use crate::support::{folder, run};

const TALE: &str = r#"Campaign(
    stages: [
        (id: "first", map: "yard", next: ["high", "low"], fence: true),
        (id: "high", map: "act two/roof", next: ["last"]),
        (id: "low", floor: "The Cellars"),
        (id: "last", map: "yard"),
    ],
    triggers: [(when: Take("jewel"), then: [Add("jewels", 1)]), (when: Start, then: [Spawn((kind: "bat", at: (900, 900)))])],
    alerts: [(at: 2, name: "Uproar", then: [Say("Uproar.")])],
    remarks: [(given: [AtLeast("jewels", 1)], text: "Pretty."), (text: "Is that all?")],
    endings: [(given: [AtLeast("jewels", 2)], name: "Rich", text: "You retire."), (name: "Poor", text: "You do not.")],
)"#;
const FILES: [(&str, &str); 3] = [
    ("campaigns/tale.ron", TALE),
    ("maps/yard.ron", r#"Map(name: "Yard", rows: ["j@>"], kit: [], ending: "Over the wall.")"#),
    (
        "maps/act two/roof.ron",
        r#"Map(name: "Roof", rows: ["p@>"], talents: ["head for heights"], triggers: [(when: Start, then: [Add("alert", 2)])])"#,
    ),
];

fn set_out() -> Game {
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| modded(&FILES));
    let outset = Outset { campaign: Some(Id::new("tale")), seed: Seed(3), ..Outset::default() };
    Game::set_out(&CONTENT, &outset, Vision::default())
}

/// Digits choose the way on, from 0.
fn actions(keys: &str) -> impl Iterator<Item = Action> {
    keys.chars().map(|key| key.to_digit(10).map_or(action_of(key), |way| Action::GoBy(way as usize)))
}

fn played(keys: &str) -> Game {
    let mut game = set_out();
    actions(keys).for_each(|action| drop(game.act(action).unwrap()));
    game
}

#[test]
fn a_landing_offers_each_next_stage_drawn_or_generated() {
    let name = |keys| played(keys).view().briefing.name.to_string();
    assert_eq!([name(""), name("l0"), name("l1"), name("l0l0")], ["Yard", "Roof", "The Cellars", "Yard"]);
    assert_eq!(played("l").act(Action::GoBy(2)), Err(Refusal::NotNow));
}

#[test]
fn the_fence_waits_only_where_a_stage_asks_for_him() {
    let has_wares = |keys| matches!(&played(keys).view().run.phase, Phase::Fence(stock) if !stock.is_empty());
    assert_eq!((has_wares("l"), has_wares("l0l")), (true, false));
    let said = |keys| played(keys).view().run.passage.text.to_string();
    assert_eq!([said("l"), said("hll")], ["Over the wall.\n\nIs that all?", "Over the wall.\n\nPretty."]);
}

#[test]
fn health_gold_tools_talents_and_counters_are_carried_on_and_items_are_not() {
    let game = played("hll0hl");
    let mut world = game.world().clone();
    world.thief.health = 2;
    let mut game = crate::varied::resumed(&game, world);
    let before = game.view().thief.clone();
    actions("l0").for_each(|action| drop(game.act(action).unwrap()));
    let thief = &game.view().thief;
    assert!(before.gold > 0 && !before.tools.is_empty() && !before.talents.is_empty());
    assert_eq!(
        (thief.health, thief.gold, &thief.tools, &thief.talents),
        (2, before.gold, &before.tools, &before.talents)
    );
    assert_eq!((thief.satchel.len(), game.world().script.counter(&Id::new("jewels"))), (0, 1));
}

#[test]
fn a_level_of_alert_comes_again_on_every_later_stage() {
    let is_told = |keys| played(keys).opening().iter().any(|event| matches!(event, Event::Told(_)));
    assert_eq!([is_told(""), is_told("l0"), is_told("l0l0")], [false, true, true]);
}

#[test]
fn a_stage_with_no_next_wins_with_the_first_ending_that_holds() {
    for (keys, name) in [("hll0l0hll", "Rich"), ("hll0l0l", "Poor")] {
        let run = played(keys).view().run.clone();
        assert_eq!(
            (run.ending(), run.passage.name.as_str(), run.record.len()),
            (Some(Ending::Escaped), name, 3)
        );
    }
}

#[test]
fn a_save_and_a_replay_carry_their_campaign_when_the_mod_has_gone() {
    let mut session = Session::new(set_out());
    for action in actions("hll0l0hll") {
        session = Saved::parse(&Source::new("save.ron", &session.saved().text())).unwrap().into();
        session.act(action).unwrap();
    }
    let replay = Replay::parse(&Source::new("replay.ron", &session.replay().unwrap().text())).unwrap();
    assert_eq!(replay.verify().unwrap().view().run.passage.name.as_str(), "Rich");
}

#[test]
fn a_mod_with_only_a_list_of_floors_is_a_run_of_those_floors_in_order() {
    let floor = |name| {
        format!(
            r#"(name: "{name}", size: (30, 16), layout: Building(halls: [2], largest_room: (10, 8)),
            palette: (ground: "floor", wall: "wall", exit: "stair", doors: [("door", 1)])),"#
        )
    };
    let content =
        modded(&[("floors.ron", &format!("[{}]", ["Attic", "Attic", "Cellar"].map(floor).concat()))]);
    let mut game = Game::in_keep(&content, Seed(1), Difficulty::Normal, Vision::default());
    let mut bot = Bot::new(BotKind::Careful);
    for _ in 0..2000 {
        _ = game.act(bot.choose(game.view()));
    }
    let run = &game.view().run;
    assert_eq!(
        Vec::from_iter(run.record.iter().map(|floor| floor.name.as_str())),
        ["Attic", "Attic", "Cellar"]
    );
    assert_eq!(run.ending(), Some(Ending::Escaped));
}

#[test]
fn commands_take_a_campaign_and_a_route_and_name_the_nearest() {
    let top = folder(&FILES);
    let generate = |rest| run(top.path(), &format!("generate --data . --seed 1 --floor 2 --campaign {rest}"));
    assert!(
        generate("tale").1.contains("\"Roof\"") && generate("tale --route 2").1.contains("\"The Cellars\"")
    );
    assert_eq!(generate("tale --route 3").0, 2);
    let (status, _, told) = generate("tail");
    assert!(status == 1 && told.contains("did you mean \"tale\"?"), "{told}");
    let (status, report, _) = run(top.path(), "simulate --data . --campaign tale --seeds 1..1");
    assert!(status == 0 && report.starts_with("1 run"), "{report}");
}

#[test]
fn a_generated_floor_is_printed_with_its_triggers_and_passes_the_check() {
    let content = Content::shipped();
    for seed in 1..=8 {
        let floor = duskwalk::game::generate(&content, Seed(seed), (seed % 8 + 1) as u8, Difficulty::Normal);
        let read = parse_map("floor.ron", &duskwalk::content::map_text(&floor, &content), &content).unwrap();
        assert!(!read.script.triggers.is_empty());
        assert_eq!((&read.script, &read.objective), (&floor.script, &floor.objective));
        assert_eq!(playability(&read, &content), [], "seed {seed}");
    }
}
