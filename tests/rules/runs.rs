//! From floor to floor: the fence, the difficulties and the score.

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Content, Difficulty, Seed};
use duskwalk::game::{Action, Game, Phase, Refusal, Score, Vision, Ware};

use crate::scene::{one, scene};

fn new_run(difficulty: Difficulty) -> Game {
    Game::in_keep(&Content::shipped(), Seed(3), difficulty, Vision::default())
}

fn at_the_fence(dawdle: usize) -> Game {
    let (mut game, mut bot) = (new_run(Difficulty::Easy), Bot::new(BotKind::Careful));
    (0..dawdle).for_each(|_| _ = game.act(Action::Wait).unwrap());
    while game.view().run.phase == Phase::Sneaking {
        assert!(game.view().tally.turns < 2000, "the bot is stuck");
        game.act(bot.choose(game.view())).unwrap();
    }
    game
}

#[test]
fn the_fence_sells_each_ware_once_and_only_for_gold() {
    let reached = at_the_fence(0);
    let Phase::Fence(stock) = reached.view().run.phase.clone() else { panic!("the bot died") };
    let talent = stock.iter().position(|offer| matches!(offer.ware, Ware::Talent(_))).unwrap();
    let with_gold = |gold| {
        let mut world = reached.world().clone();
        world.thief.gold = gold;
        crate::varied::resumed(&reached, world)
    };
    assert_eq!(with_gold(stock[talent].price - 1).act(Action::Buy(talent)), Err(Refusal::TooDear(1)));

    let mut game = with_gold(stock[talent].price + 7);
    game.act(Action::Buy(talent)).unwrap();
    assert_eq!(
        (game.act(Action::Buy(talent)), game.act(Action::Wait)),
        (Err(Refusal::Sold), Err(Refusal::NotNow))
    );
    game.act(Action::GoOn).unwrap();
    let thief = &game.view().thief;
    assert_eq!((game.view().briefing.floor, thief.gold, thief.talents.len(), thief.haul), (2, 7, 1, 0));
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
fn the_score_rewards_loot_speed_and_staying_unseen() {
    let score = |facing, keys| {
        let mut scene = scene("1@j>", &one("guard", facing));
        scene.play(keys).view().run.score(&Content::shipped().rules)
    };
    let clean = score("West", "ll");
    assert_eq!(clean, Score { loot: 50, floors: 100, unseen: 200, speed: 199, escape: 0, percent: 100 });
    assert_eq!((clean.total(), score("West", "....ll").speed, score("East", ".ll").unseen), (549, 197, 0));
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
