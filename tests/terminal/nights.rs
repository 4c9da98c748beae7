//! The screens round a night: its thief, its panel, its landings, its ending, the records and the mods.

use duskwalk::content::{Difficulty, Seed};
use duskwalk::game::{Phase, Ware};
use duskwalk::tui::{GameSetup, MouseAction};

use crate::games::{Setup, Table, USUAL};

/// A night whose first floor is two steps long, and raises the alert.
const FILES: &[(&str, &str)] = &[
    (
        "campaigns/night.ron",
        r#"(name: "Night", stages: [
            (id: "1", map: "porch", next: ["2"], fence: true),
            (id: "2", floor: "lower keep", choices: 2, prizes: 1, twist_percent: 100)],
            alerts: [(at: 3, name: "Doubled rounds", about: "Two more guards.", then: [Say("Boots.")])])"#,
    ),
    (
        "maps/porch.ron",
        r#"(name: "The Porch", rows: ["@$>"], bonus: [(goal: Unseen, gold: 400)],
            triggers: [(when: Turn(1), then: [Add("alert", 2)])])"#,
    ),
];

fn night() -> Table {
    let mut game = Setup { files: FILES, ..USUAL }.setup(|_| GameSetup::keep(Seed(3), Difficulty::Normal));
    game.press(". .");
    game
}

pub fn landing() -> Table {
    let mut game = night();
    game.press("l l").settle().shows("The fence");
    game
}

#[test]
fn the_panel_and_the_journal_give_the_bonuses_and_the_alert() {
    let mut game = night();
    game.shows("Raise no alarm +$400").shows("alert 2").shows("●●○");
    game.resize(120, 40).shows("at 3: doubled rounds");
    game.press("R").shows("To do").shows("Doubled rounds. Two more guards.");
}

#[test]
fn a_story_that_is_lost_goes_on_from_the_start_of_that_job() {
    const STORY: &[(&str, &str)] = &[
        (
            "campaigns/night.ron",
            r#"(name: "Two", stages: [(id: "1", map: "one", next: ["2"], fence: true), (id: "2", map: "two")])"#,
        ),
        ("maps/one.ron", r#"(name: "One", rows: ["@$>"])"#),
        (
            "maps/two.ron",
            r#"(name: "Two", rows: ["@...>"], triggers: [(when: Turn(2), then: [Lose("Too slow.")])])"#,
        ),
    ];
    let mut game = Setup { files: STORY, ..USUAL }.setup(|_| GameSetup::keep(Seed(3), Difficulty::Normal));
    game.press("l l").settle().press("End Enter");
    let arrived = game.view().thief.clone();
    game.press("l l")
        .settle()
        .shows("Too slow.")
        .shows("Try this job again")
        .press("Enter")
        .lacks("Too slow.");
    assert!(arrived.gold > 0 && game.view().thief == arrived && game.view().run.phase == Phase::Sneaking);
}

#[test]
fn a_landing_sets_its_ways_side_by_side_and_a_click_takes_one() {
    let mut game = landing();
    let content = game.view().content.clone();
    let ways = game.view().run.ways_on(&content);
    assert_eq!(ways.len(), 2);
    let text = game.text().to_lowercase();
    for way in &ways {
        let name = content.floors[way.floor.unwrap()].name.to_string();
        for fact in
            [name, format!("twist  {}", way.twist.as_ref().unwrap()), format!("prize  {}", way.prizes[0])]
        {
            assert!(text.contains(&fact.to_lowercase()), "{fact} in\n{text}");
        }
    }
    let card = game.find(&format!("╭ {}", content.floors[ways[1].floor.unwrap()].name)).unwrap();
    game.mouse(MouseAction::Click, card);
    assert_eq!(game.view().run.route.last(), ways.last());
}

#[test]
fn a_bribe_lowers_the_alert_and_a_wager_becomes_a_bonus() {
    let mut game = landing();
    let Phase::Fence(stock) = game.view().run.phase.clone() else { panic!("{}", game.text()) };
    let bribe = stock.iter().position(|offer| offer.ware == Ware::Bribe).unwrap();
    let Ware::Contract(wager) = stock[bribe + 1].ware else { panic!("{}", game.text()) };
    game.press("Home").press(&"Down ".repeat(bribe)).press("Enter").shows("The alert falls");
    assert!(game.view().alert < 2);
    let pay = game.view().content.contracts[wager].gold;
    game.press("Down").shows(&format!("It pays {pay} gold.")).press("Enter").shows("You shake on it");
    game.press("Right Enter Esc").resize(120, 50).shows(&format!("+${pay}"));
}

#[test]
fn going_on_asks_first_if_the_alert_has_lost_the_night() {
    const LOST: &str = r#"(name: "Night", stages: [(id: "1", map: "porch", next: ["2"], fence: true), (id: "2", map: "porch")],
        alerts: [(at: 2, name: "Lost", then: [Lose("The gates come down.")])])"#;
    const PORCH: &str = r#"(name: "The Porch", rows: [">$@........"], bonus: [(goal: Steal(10), gold: 400)],
        monsters: [(kind: "guard", at: (10, 0), facing: East)], triggers: [(when: Turn(1), then: [Rouse("anyone")])])"#;
    let files = &[("campaigns/night.ron", LOST), ("maps/porch.ron", PORCH)];
    let mut game = Setup { files, ..USUAL }.setup(|_| GameSetup::keep(Seed(3), Difficulty::Normal));
    game.press("h h")
        .settle()
        .shows("The fence")
        .press("Right Enter")
        .shows("all is lost as soon as you go on");
    game.press("n");
    let Phase::Fence(stock) = game.view().run.phase.clone() else { panic!("{}", game.text()) };
    let bribe = stock.iter().position(|offer| offer.ware == Ware::Bribe).unwrap();
    game.press("Home").press(&"Down ".repeat(bribe)).press("Enter Right Enter");
    assert_eq!(game.view().run.phase, Phase::Sneaking);
}

#[test]
fn an_ending_gives_lines_to_share_which_are_printed_on_quitting() {
    let mut game = landing();
    game.resize(100, 40)
        .press("Right Enter Esc Esc g y")
        .shows("Duskwalk [ox]")
        .shows("duskwalk play --seed 3");
    game.press("Ctrl-c");
    assert!(matches!(game.app.farewells(), [lines] if lines.starts_with("Duskwalk [ox]")));
}

#[test]
fn a_thief_is_chosen_before_a_night_and_its_end_goes_into_the_records() {
    let mut game = USUAL.title();
    game.press("n").shows("Thief: burglar").press("t Down").shows("Goes over what others go round");
    game.press("Enter").shows("Thief: steeplejack").press("n");
    let view = game.view();
    assert_eq!(view.content.thieves[view.thief.calling.unwrap()].id.as_str(), "steeplejack");
    game.press(". Esc g y Esc r").shows("1 night").press("a").shows("Steeplejack           1      0");
    game.press("Esc r c End").shows("not yet met");
}

#[test]
fn a_mod_is_added_and_removed_from_the_title() {
    let folder = tempfile::tempdir().unwrap();
    let maps = folder.path().join("attic").join("maps");
    std::fs::create_dir_all(&maps).unwrap();
    std::fs::write(maps.join("0-attic.ron"), r#"(name: "Up the ladder", rows: ["@.>"])"#).unwrap();
    let mut game = USUAL.title();
    game.press("u").shows("No mod is in play").press("a").type_text(maps.parent().unwrap().to_str().unwrap());
    game.press("Enter").shows("Enter removes").press("Esc m").shows("Up the ladder");
    game.press("Esc u Enter y").shows("Removed attic").press("Esc m").lacks("Up the ladder");
}

#[test]
fn a_crate_is_pushed_after_a_direction_is_asked() {
    let mut game = crate::games::SQUARE.map(r#"(rows: ["@X...", "....>"])"#);
    game.shows("z push or drag").press("z").shows("which way?").press("l");
    assert_eq!((game.thief(), game.symbols(2, 0)), ((1, 0), "■ ".to_owned()));
}
