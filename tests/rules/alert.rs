//! The night's one clock: what raises it, what it brings, and what lowers it.

use duskwalk::content::script::{When, builtin};
use duskwalk::content::{Content, Difficulty, Id, Num, Perk, Seed};
use duskwalk::game::world::Crowd;
use duskwalk::game::{Action, Ending, Event, Game, Phase, Plan, Refusal, Stance, Vision, Ware};
use duskwalk::grid::Dir;
use duskwalk::story::describe_cell;

use crate::scene::{campaign, one, scene, won};
use crate::varied::altered;

const EAST: Action = Action::Step(Dir::East);

fn play(game: &mut Game, actions: impl IntoIterator<Item = Action>) {
    actions.into_iter().for_each(|action| _ = game.act(action).unwrap());
}

fn can_snuff(game: &Game) -> bool {
    game.view().resolve(Action::Step(Dir::West)).is_ok()
}

#[test]
fn each_bell_on_a_floor_raises_it_more_than_the_last() {
    let mut scene = scene("@.", "bell: 5");
    assert_eq!([4, 1, 5, 5].map(|turns| scene.wait(turns).view().alert), [0, 1, 3, 6]);
    assert!(scene.events.contains(&Event::AlertRose { from: 1, to: 3 }));
}

#[test]
fn one_chase_raises_it_once_and_a_glimpse_not_at_all() {
    let mut scene = scene("1.|..@o.", &one("guard", "East"));
    scene.alter(|world| world.thief.passing.push(Perk::Conspicuous(Num::clamped(6))));
    assert_eq!((scene.wait(1).stance(), scene.view().alert), (Stance::Suspicious, 0));
    assert_eq!((scene.wait(1).stance(), scene.view().alert), (Stance::Hunting, 1));
    scene.play("ll").wait_until(60, |scene| scene.stance() == Stance::Searching);
    scene.play("hh").wait_until(9, |scene| scene.stance() == Stance::Hunting);
    assert_eq!(scene.view().alert, 1);
}

#[test]
fn the_stair_lets_a_hunted_thief_out_at_a_price() {
    let alert = |facing| {
        let mut scene = scene("1@.>", &one("guard", facing));
        assert_eq!(scene.play(".ll").view().run.ending(), Some(Ending::Escaped));
        scene.view().alert
    };
    assert_eq!([alert("West"), alert("East")], [0, 1 + 2]);
}

#[test]
fn a_level_takes_effect_as_it_is_reached_and_on_every_later_floor() {
    let mut game = campaign("porches", 0);
    play(&mut game, [Action::Wait; 9]);
    assert!(game.view().alert == 1 && can_snuff(&game));
    play(&mut game, [Action::Wait]);
    assert!(game.view().alert == 3 && !can_snuff(&game));
    play(&mut game, [EAST, EAST, Action::GoOn]);
    assert!(game.view().briefing.floor == 2 && game.view().alert == 3 && !can_snuff(&game));
}

#[test]
fn a_bribe_lowers_it_and_is_refused_when_all_is_calm() {
    let bribe_after = |waits| {
        let mut game = altered(&campaign("porches", 0), |world| world.thief.gold = 500);
        play(&mut game, vec![Action::Wait; waits].into_iter().chain([EAST, EAST]));
        let Phase::Fence(stock) = &game.view().run.phase else { panic!("no fence") };
        let bribe = stock.iter().position(|offer| offer.ware == Ware::Bribe).unwrap();
        game.act(Action::Buy(bribe))
            .and_then(|_| game.act(Action::GoOn))
            .map(|_| (game.view().alert, can_snuff(&game)))
    };
    assert_eq!([0, 10, 15].map(bribe_after), [Err(Refusal::Calm), Ok((0, true)), Ok((3, false))]);
}

#[test]
fn leaving_a_floor_of_the_upper_keep_raises_it_twice_as_far() {
    let content = Content::shipped();
    let night = Game::in_keep(&content, Seed(1), Difficulty::Normal, Vision::default());
    let exit = night.world().nearest_terrain(|it| it.is_exit()).unwrap();
    let beside = |dir: &Dir| dir.is_diagonal() || !night.world().stage.has_room(exit.step(*dir));
    let side = Dir::ALL.into_iter().find(|dir| !beside(dir)).unwrap();
    let rise = |storey| {
        let mut game = altered(&night, |world| {
            world.crowd = Crowd::new(Vec::new());
            world.thief.pos = exit.step(side);
            world.script.set(&Id::new("storey"), storey);
        });
        game.act(Action::Step(side.opposite())).unwrap();
        game.view().alert
    };
    assert_eq!([4, 5, 7, 8].map(rise), [1, 2, 2, 0]);
}

#[test]
fn the_clock_foretells_only_the_rises_that_hold_on_this_floor() {
    let content = Content::shipped();
    let rises = |difficulty, storey| {
        let night = Game::in_keep(&content, Seed(1), difficulty, Vision::default());
        let game = altered(&night, |world| world.script.set(&Id::new("storey"), storey));
        // A room may have a price of its own.
        let ticks =
            game.world().clock().into_iter().filter(|it| !matches!(it.when, When::Use(_) | When::Down(_)));
        let texts = ticks.map(|tick| tick.text.to_string());
        Vec::from_iter(texts.filter(|text| text.contains("alert") || text.contains("Warden")))
    };
    let theft = |by| format!("you are heard on the stair, and the alert rises by {by}");
    assert_eq!(rises(Difficulty::Normal, 1), [theft(1)]);
    assert_eq!(rises(Difficulty::Easy, 5), [theft(2)]);
    assert_eq!(
        rises(Difficulty::Normal, 5),
        [theft(2), "word goes round, and the alert rises by 1".to_owned()]
    );
}

#[test]
fn the_stair_tells_only_of_the_rise_that_holds_on_this_floor() {
    let game = Game::in_keep(&Content::shipped(), Seed(1), Difficulty::Normal, Vision::default());
    let stair = game.world().place(&Id::new(builtin::EXIT)).unwrap().centre();
    let said = Vec::from_iter(describe_cell(game.view(), stair).into_iter().flat_map(|it| it.state));
    assert_eq!(said.iter().filter(|it| it.contains("the alert rises")).count(), 1, "{said:?}");
}

#[test]
fn a_plan_knows_of_leaving_with_the_hunt_up() {
    let flees = |triggers: &str| {
        let scene = crate::scene::scene(
            ">.@........1",
            &format!("{} {triggers}", crate::scene::one("guard", "East")),
        );
        crate::plans::plan(&scene, "hh").steps()[1].flees
    };
    assert!(flees(r#"triggers: [(when: Turn(1), foretold: "he wakes up to it", then: [Rouse("anyone")])]"#));
    assert!(!flees(""));
}

#[test]
fn the_next_bells_toll_is_what_it_adds() {
    let mut scene = crate::scene::scene("@.>", "bell: 10");
    for toll in [1, 2] {
        let before = scene.view().alert;
        assert_eq!(scene.view().bell_toll(), toll);
        assert_eq!(scene.wait(10).view().alert, before + toll);
    }
}

#[test]
fn a_plan_knows_of_the_level_that_loses_the_night() {
    let content = Content::shipped();
    let landing = won(&Game::in_keep(&content, Seed(1), Difficulty::Normal, Vision::default()));
    let mut game = altered(&landing, |world| world.script.set(&Id::new(builtin::ALERT), 17));
    play(&mut game, [Action::GoOn]);
    let mut game = altered(&game, |world| world.thief.health = 99);
    // At the latest, the roll call on turn 50 does it.
    let plan = Plan::of(game.view(), [Action::Wait; 60]);
    assert!(plan.steps().last().is_some_and(|it| it.loses) && plan.steps().len() <= 50);
    while game.act(Action::Wait).is_ok() {}
    assert_eq!(game.view().run.ending(), Some(Ending::Failed));
}

#[test]
fn every_level_of_the_night_changes_the_floor() {
    let content = Content::shipped();
    let floor_at = |seed, alert| {
        let landing = won(&Game::in_keep(&content, Seed(seed), Difficulty::Normal, Vision::default()));
        let mut game = altered(&landing, |world| world.script.set(&Id::new(builtin::ALERT), alert));
        game.act(Action::GoOn).unwrap();
        game.act(Action::Wait).unwrap();
        (game.world().crowd.clone(), game.world().stage.clone(), game.view().run.ending())
    };
    let levels = &content.campaign(None).alerts;
    assert!(!levels.is_empty());
    for level in levels {
        let at = level.at.get();
        assert!((0..6).any(|seed| floor_at(seed, at) != floor_at(seed, at - 1)), "{}", level.name);
    }
}
