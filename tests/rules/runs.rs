//! From floor to floor: the fence, the difficulties and the score.

use duskwalk::content::{Difficulty, Seed};
use duskwalk::game::{Action, Event, Game, Phase, Refusal, Score, Vision, Ware};

use crate::scene::{campaign, one, props, scene, won};
use crate::varied::altered;

fn new_run(difficulty: Difficulty) -> Game {
    Game::in_keep(&props(), Seed(3), difficulty, Vision::default())
}

fn at_the_fence(dawdle: usize) -> Game {
    let mut game = new_run(Difficulty::Easy);
    (0..dawdle).for_each(|_| _ = game.act(Action::Wait).unwrap());
    won(&game)
}

#[test]
fn the_fence_sells_each_ware_once_and_only_for_gold() {
    let reached = at_the_fence(0);
    let Phase::Fence(stock) = reached.view().run.phase.clone() else { panic!("no fence") };
    let talent = stock.iter().position(|offer| matches!(offer.ware, Ware::Talent(_))).unwrap();
    let with_gold = |gold| altered(&reached, |world| world.thief.gold = gold);
    assert_eq!(with_gold(stock[talent].price - 1).act(Action::Buy(talent)), Err(Refusal::TooDear(1)));

    let mut game = with_gold(stock[talent].price + 7);
    game.act(Action::Buy(talent)).unwrap();
    assert_eq!(
        (game.act(Action::Buy(talent)), game.act(Action::Wait)),
        (Err(Refusal::OneTalent), Err(Refusal::NotNow))
    );
    game.act(Action::GoOn).unwrap();
    let thief = &game.view().thief;
    let learnt = thief.talents.len() - reached.view().thief.talents.len();
    assert_eq!((game.view().briefing.floor, thief.gold, learnt, thief.haul), (2, 7, 1, 0));
}

#[test]
fn the_next_floor_is_the_same_whatever_was_done_on_the_last() {
    let [first, second] = [0, 17].map(|dawdle| {
        let mut game = at_the_fence(dawdle);
        game.act(Action::GoOn).unwrap();
        game
    });
    assert_ne!(first.view().run.record, second.view().run.record);
    assert!(
        first.world().stage.terrain() == second.world().stage.terrain()
            && first.world().crowd == second.world().crowd
    );
}

#[test]
fn harder_means_less_health_and_a_sooner_bell() {
    let starts = Difficulty::ALL
        .map(|difficulty| (new_run(difficulty).view().thief.health, new_run(difficulty).view().bell));
    assert!(starts.is_sorted_by(|easier, harder| easier.0 > harder.0 && easier.1 > harder.1), "{starts:?}");
}

#[test]
fn the_score_rewards_loot_and_staying_unseen() {
    let score = |facing, keys| {
        let mut scene = scene("1@j>", &one("guard", facing));
        scene.play(keys).view().run.score(&props().rules)
    };
    let clean = score("West", "ll");
    assert_eq!(clean, Score { loot: 50, floors: 100, unseen: 200, escape: 0, percent: 100 });
    assert_eq!((clean.total(), score("East", ".ll").unseen), (350, 0));
}

#[test]
fn a_relief_never_comes_on_inside_a_shut_door() {
    let map = "
        @#.........1...+..";
    let mut scene =
        scene(map, "bell: 1, monsters: [(kind: \"guard\", at: $1, patrol: [$1, (17, 0), (15, 0)])]");
    let door = scene.at('+');
    let crowd = scene.wait(1).game.world().crowd.all();
    assert!(crowd.len() == 2 && crowd.iter().all(|monster| monster.pose.pos != door), "{crowd:?}");
}

/// On the next floor with a contract to be out within five turns, which cost 10 of his 50 gold.
fn under_contract() -> Game {
    let wager = Ware::Contract(props().contracts.named("five turns").unwrap());
    let offered = |seed| {
        let game = altered(&won(&campaign("sheds", seed)), |world| world.thief.gold = 50);
        let Phase::Fence(stock) = &game.view().run.phase else { panic!("no fence") };
        Some((stock.iter().position(|offer| offer.ware == wager)?, game))
    };
    let (offer, mut game) = (0..20).find_map(offered).unwrap();
    game.act(Action::Buy(offer)).unwrap();
    game.act(Action::GoOn).unwrap();
    game
}

#[test]
fn a_contract_that_is_kept_pays_at_the_stair_and_lasts_one_floor() {
    let game = under_contract();
    assert_eq!((game.view().thief.gold, game.view().briefing.bonus.len()), (40, 1));
    let mut game = won(&game);
    assert_eq!((game.view().thief.gold, game.view().run.record[1].bonuses_won), (140, 1));
    game.act(Action::GoOn).unwrap();
    assert!(game.view().briefing.bonus.is_empty());
}

#[test]
fn a_contract_that_is_broken_says_so_and_costs_only_its_stake() {
    let mut game = under_contract();
    let mut is_lost = || game.act(Action::Wait).unwrap().iter().any(|it| matches!(it, Event::BonusLost(_)));
    assert_eq!([(); 7].map(|()| is_lost()), [false, false, false, false, false, true, false]);
    let game = won(&game);
    assert!(game.view().thief.gold == 40 && matches!(game.view().run.phase, Phase::Fence(_)));
}

#[test]
fn a_bonus_for_restraint_is_lost_by_a_hunt_or_a_blow_but_not_by_a_glimpse() {
    let paid = |facing, keys| {
        let bonus = "bonus: [(goal: Unseen, gold: 1), (goal: NoKnockOuts, gold: 10)],";
        scene("1.@>", &format!("{bonus} {}", one("guard", facing))).play(keys).view().thief.gold
    };
    assert_eq!([paid("East", ".l"), paid("East", "hll"), paid("West", "hhll")], [11, 10, 1]);
}
