//! The caches by the start, and the hatch in the vault.

use duskwalk::content::script::builtin;
use duskwalk::content::{Content, Difficulty, Id, Pickup, Seed};
use duskwalk::game::world::Crowd;
use duskwalk::game::{Action, Event, Game, Phase, Plan, Vision};
use duskwalk::grid::{Dir, Pos};
use duskwalk::story::plan::tolls;

use crate::scene::{scene, won};
use crate::varied::altered;

fn night(seed: u64) -> Game {
    Game::in_keep(&Content::shipped(), Seed(seed), Difficulty::Normal, Vision::default())
}

fn gifts(game: &Game) -> Vec<(Pos, Id)> {
    game.view().mechanisms().iter().filter_map(|it| Some((it.at, it.gift()?.clone()))).collect()
}

/// The game with nobody about, the thief beside a cell and holding what lies at these places, and his step to it.
fn beside(game: &Game, at: Pos, holding: &[&str]) -> (Game, Action) {
    let side = Dir::CARDINAL.into_iter().find(|&dir| game.world().stage.has_room(at.step(dir))).unwrap();
    let game = altered(game, |world| {
        (world.crowd, world.thief.pos) = (Crowd::new(Vec::new()), at.step(side));
        for place in holding {
            let at = world.place(&Id::new(place)).unwrap().centre();
            let Pickup::Item(item) = world.items[&at][0] else { panic!("{place} is no item") };
            world.thief.satchel.push(item);
        }
    });
    (game, Action::Step(side.opposite()))
}

fn hatch(game: &Game) -> Pos {
    game.world().place(&Id::new(builtin::HATCH)).unwrap().centre()
}

#[test]
fn to_take_one_gift_is_to_lose_the_other_and_the_next_floor_has_two_more() {
    let first = night(1);
    let [(at, taken), (other, left)] = &gifts(&first)[..] else { panic!("there are two") };
    let (mut game, step) = beside(&first, *at, &[]);
    assert!(game.act(step).unwrap().contains(&Event::Took(Content::shipped().pickup(taken).unwrap())));
    assert_eq!(gifts(&game), []);
    let (mut greedy, step) = beside(&game, *other, &[]);
    assert!(!greedy.act(step).unwrap().iter().any(|it| matches!(it, Event::Took(_))));
    assert!([at, other].iter().all(|&&at| game.world().stage.ground(at).unwrap().is_wall()));

    let mut game = won(&game);
    game.act(Action::GoOn).unwrap();
    let next = gifts(&game);
    assert!(next.len() == 2 && next.iter().all(|(_, it)| it != taken && it != left));
}

#[test]
fn the_hatch_ends_the_floor_at_the_price_that_the_plan_gave_and_only_with_the_goal() {
    let first = night(1);
    let leave = |holding: &[&str]| {
        let (mut game, step) = beside(&first, hatch(&first), holding);
        let foretold = tolls(game.view(), Plan::of(game.view(), [step]).steps());
        game.act(step).unwrap();
        let view = game.view();
        (
            matches!(view.run.phase, Phase::Fence(_)),
            view.thief.wounds(),
            view.alert,
            foretold.unwrap_or_default(),
        )
    };
    assert_eq!(leave(&[]), (false, 0, 0, String::new()));
    assert_eq!(
        leave(&[builtin::GOAL, builtin::PRIZE]),
        (true, 1, 0, "It costs 1 health: you climb through a thorn.".to_owned())
    );
    assert_eq!(
        leave(&[builtin::GOAL]),
        (
            true,
            1,
            2,
            "It costs 2 alert and 1 health: you climb through a thorn; you bring no prize.".to_owned()
        )
    );
}

#[test]
fn a_hatch_costs_more_once_one_has_been_used_and_says_so() {
    let alerts = [0, 1, 3].map(|used| {
        let first = altered(&night(1), |world| world.script.set(&Id::new("hatches"), used));
        let (mut game, step) = beside(&first, hatch(&first), &[builtin::GOAL, builtin::PRIZE]);
        let told = game.view().mechanisms().iter().find(|it| it.at == hatch(&game)).unwrap().price.alert;
        game.act(step).unwrap();
        (told, game.view().alert)
    });
    assert_eq!(alerts, [(0, 0), (1, 1), (2, 2)]);
}

#[test]
fn travel_heads_for_the_stair_though_the_hatch_is_nearer_and_never_for_the_hatch() {
    let fields = r#"legend: { 'H': "hatch" }, triggers: [(when: Turn(1), then: [Terrain("exit", "shut stair")])],
        places: { "exit": [(5, 0)] }"#;
    let mut scene = scene("H@...>", fields);
    assert_eq!(scene.view().aims(), [Pos::new(5, 0)]);
    assert_eq!(scene.wait(1).view().aims(), []);
}

#[test]
fn every_floor_of_the_night_that_has_walls_offers_both() {
    let mut game = night(2);
    for _ in 1..=7 {
        let name = game.view().briefing.name.to_string();
        assert!(gifts(&game).len() == 2 || name == "The Leads", "{name}");
        let priced = game.view().mechanisms().iter().any(|it| it.at == hatch(&game) && !it.price.is_free());
        assert!(priced, "{name}");
        game = won(&game);
        game.act(Action::GoOn).unwrap();
    }
}
