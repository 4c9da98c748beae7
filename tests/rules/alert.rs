//! The night's one clock: what raises it, what it brings, and what lowers it.

use duskwalk::content::script::{When, builtin};
use duskwalk::content::{Content, Difficulty, Id, Num, Perk, Pickup, Seed};
use duskwalk::game::world::Crowd;
use duskwalk::game::{Action, Ending, Event, Game, Phase, Plan, Refusal, Stance, Vision, Ware};
use duskwalk::grid::Dir;
use duskwalk::story::plan::tolls;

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
fn leaving_with_no_prize_raises_it_and_the_plan_says_why() {
    let content = Content::shipped();
    let night = Game::in_keep(&content, Seed(1), Difficulty::Normal, Vision::default());
    let exit = night.world().nearest_terrain(|it| it.is_main_exit()).unwrap();
    let beside = |dir: &Dir| dir.is_diagonal() || !night.world().stage.has_room(exit.step(*dir));
    let side = Dir::ALL.into_iter().find(|dir| !beside(dir)).unwrap();
    let rise = |holding: &[&str]| {
        let mut game = altered(&night, |world| {
            world.crowd = Crowd::new(Vec::new());
            world.thief.pos = exit.step(side);
            for place in holding {
                let at = world.place(&Id::new(place)).unwrap().centre();
                let Pickup::Item(item) = world.items[&at][0] else { panic!() };
                world.thief.satchel.push(item);
            }
        });
        let step = Action::Step(side.opposite());
        let foretold = tolls(game.view(), Plan::of(game.view(), [step]).steps());
        game.act(step).unwrap();
        (game.view().alert, foretold.is_some_and(|it| it == "It costs 2 alert: you bring no prize."))
    };
    assert_eq!(rise(&[builtin::GOAL]), (2, true));
    assert_eq!(rise(&[builtin::GOAL, builtin::PRIZE]), (0, false));
    assert_eq!(rise(&[]), (0, false), "he has not left");
}

#[test]
fn a_blow_raises_it_and_a_plan_names_the_level_that_this_brings() {
    let night = Game::in_keep(&Content::shipped(), Seed(1), Difficulty::Normal, Vision::default());
    let (start, stage) = (night.world().thief.pos, &night.world().stage);
    let side = Dir::CARDINAL.into_iter().find(|&dir| stage.has_room(start.step(dir))).unwrap();
    let mut guard = scene("@1", &one("guard", "East")).monster(0).clone();
    guard.kind = night.view().content.monsters.named("guard").unwrap();
    (guard.pose.pos, guard.pose.facing) = (start.step(side), side);
    (guard.next, guard.beat.post, guard.tag) = (guard.pose, guard.pose, None);
    let mut game = altered(&night, |world| {
        world.crowd = Crowd::new(vec![guard]);
        world.script.set(&Id::new(builtin::ALERT), 2);
    });
    assert_eq!(
        tolls(game.view(), Plan::of(game.view(), [Action::KnockOut(side)]).steps()).unwrap(),
        "It costs 1 alert: the fallen will be missed. The next floor would have \"Doubled rounds\"."
    );
    game.act(Action::KnockOut(side)).unwrap();
    assert_eq!((game.view().alert, game.world().crowd.all().len()), (3, 1), "nobody comes yet");
    let mut game = won(&game);
    game.act(Action::GoOn).unwrap();
    let relief = game.world().named(&Id::new("relief")).next().unwrap().1.tag;
    assert!(game.view().knows_schedule(relief.unwrap()));
}

#[test]
fn the_clock_foretells_only_the_rises_that_hold_on_this_floor() {
    let content = Content::shipped();
    let rises = |difficulty, storey| {
        let night = Game::in_keep(&content, Seed(1), difficulty, Vision::default());
        let game = altered(&night, |world| world.script.set(&Id::new("storey"), storey));
        // The floor and its rooms have prices of their own.
        let ticks = game.world().clock().into_iter();
        let ticks = ticks.filter(|it| !matches!(it.when, When::Use(_) | When::Down(_) | When::Escape));
        let texts = ticks.map(|tick| tick.text.to_string());
        Vec::from_iter(texts.filter(|text| text.contains("alert") || text.contains("Warden")))
    };
    assert_eq!(rises(Difficulty::Normal, 1), [""; 0]);
    assert_eq!(rises(Difficulty::Easy, 5), [""; 0]);
    assert_eq!(rises(Difficulty::Normal, 5), ["word goes round, and the alert rises by 1"]);
}

#[test]
fn a_plan_knows_of_leaving_with_the_hunt_up() {
    let flees = |triggers: &str| {
        let scene = crate::scene::scene(
            ">.@........1",
            &format!("{} {triggers}", crate::scene::one("guard", "East")),
        );
        crate::plans::plan(&scene, "hh").steps()[1].is_hunted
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
    // At the latest, the roll call on turn 60 does it.
    let plan = Plan::of(game.view(), [Action::Wait; 60]);
    assert!(plan.steps().last().is_some_and(|it| it.loses));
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
