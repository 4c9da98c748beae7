//! The Debt: each mission alone, and the whole campaign down either branch.

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Content, Data, Id};
use duskwalk::game::{Action, Ending, Game, Outset, Phase, Vision};

use crate::wins::{assert_all_are_won, heist, heists_in, moves_of, write_wins};

const FOLDER: &str = "maps/debt";
/// The missions before the choice.
const OPENING: [&str; 3] = ["pledge-shop", "weigh-house", "shadow-play"];
const SAVE_NAN: usize = 0;
const TAKE_THE_MONEY: usize = 1;

fn set_out() -> Game {
    let outset = Outset { campaign: Some(Id::new("debt")), ..Outset::default() };
    Game::set_out(&Content::shipped(), &outset, Vision::default())
}

/// Leaves the fence, by this way if there is a choice.
fn go_on(game: &Game, choice: usize) -> Action {
    let view = game.view();
    Action::GoBy(choice.min(view.run.ways_on(&view.content).len() - 1))
}

#[test]
fn every_mission_is_won_by_its_moves() {
    assert_all_are_won(&heists_in(FOLDER));
}

#[test]
#[ignore = "writes into the source tree"]
fn write_the_wins() {
    write_wins(heists_in(FOLDER));
}

#[test]
fn the_missions_have_other_ways_through() {
    for way in [
        "weigh-house.drain",
        "shadow-play.blackout",
        "shadow-play.crowd",
        "sponging-house.front",
        "quarter-day.gangplank",
        "tallow-house.winch",
    ] {
        let mission = heist(FOLDER, way.split('.').next().unwrap());
        assert!(mission.is_won_by(&moves_of(way).unwrap()), "{way}");
    }
}

#[test]
fn the_choice_and_the_furnace_give_four_endings_and_each_can_be_had_unseen() {
    for (choice, mission, finale, ending) in [
        (SAVE_NAN, "sponging-house", "tallow-house.nan-burned", "Quits"),
        (SAVE_NAN, "sponging-house", "tallow-house.nan-kept", "Page by page"),
        (TAKE_THE_MONEY, "quarter-day", "tallow-house.money-burned", "A lamp in the window"),
        (TAKE_THE_MONEY, "quarter-day", "tallow-house.money-kept", "Under new management"),
    ] {
        let mut game = set_out();
        for name in OPENING.into_iter().chain([mission, finale]) {
            if matches!(game.view().run.phase, Phase::Fence(_)) {
                game.act(go_on(&game, choice)).unwrap();
            }
            for action in moves_of(name).unwrap() {
                game.act(action).unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
            }
        }
        let run = &game.view().run;
        assert_eq!((run.ending(), run.passage.name.as_str()), (Some(Ending::Escaped), ending));
        assert!(run.record.iter().all(|floor| floor.tally.glimpses + floor.tally.alarms == 0), "{finale}");
    }
}

fn the_careful_bot_finishes(choice: usize, by_way_of: &str) {
    let (mut game, mut bot) = (set_out(), Bot::new(BotKind::Careful));
    while game.view().run.ending().is_none() {
        assert!(game.view().tally.turns < 1500, "stuck in {}", game.view().briefing.name);
        let action = bot.choose(game.view());
        game.act(if action.enters_a_floor() { go_on(&game, choice) } else { action }).unwrap();
    }
    let run = &game.view().run;
    assert_eq!(run.ending(), Some(Ending::Escaped), "{}", game.view().briefing.name);
    assert_eq!(run.record[OPENING.len()].name.as_str(), by_way_of);
}

#[test]
fn the_careful_bot_finishes_by_saving_nan() {
    the_careful_bot_finishes(SAVE_NAN, "The Sponging House");
}

#[test]
fn the_careful_bot_finishes_by_taking_the_money() {
    the_careful_bot_finishes(TAKE_THE_MONEY, "Quarter Day");
}

#[test]
fn the_missions_are_not_listed_as_lone_heists() {
    let listed = Data::new(None).maps();
    assert!(!listed.is_empty() && listed.iter().all(|file| !file.path.starts_with(FOLDER)));
}
