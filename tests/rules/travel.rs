//! Travel, exploring and waiting until clear.

use duskwalk::game::{Action, Destination, Journey, Stop, Vision};
use duskwalk::grid::Dir;

use crate::scene::{Scene, one, scene};
use crate::varied::{game_on, generated, rng};

fn journey(scene: &mut Scene, destination: Destination) -> Stop {
    let mut journey = Journey::new(scene.view(), destination);
    loop {
        match journey.next(scene.view()) {
            Ok(action) => _ = scene.act(action),
            Err(stop) => return stop,
        }
    }
}

fn travel(scene: &mut Scene, mark: char) -> Stop {
    journey(scene, Destination::Cell(scene.at(mark)))
}

#[test]
fn travel_goes_round_the_light() {
    let map = "
        .....i.....
        @.........2
        ...........
        ...........";
    let mut scene = scene(map, "");
    let way = scene.view().way_to(scene.at('2')).unwrap();
    assert!(way.iter().all(|&pos| !scene.view().cell(pos).lit), "{way:?}");
    assert_eq!((travel(&mut scene, '2'), scene.pos()), (Stop::Arrived, scene.at('2')));
}

#[test]
fn travel_vaults_opens_doors_and_finds_its_way_through_the_unknown() {
    let mut scene = scene("@.=.+..2", "");
    assert_eq!((travel(&mut scene, '2'), scene.pos()), (Stop::Arrived, scene.at('2')));
}

#[test]
fn travel_says_why_it_stopped() {
    let map = "
        @......2
        ########";
    let mut watched = scene(&map.replace("@......", "@.....1"), &one("guard", "West"));
    assert_eq!(travel(&mut watched, '2'), Stop::Exposed);
    assert!(!watched.was_noticed());
    assert_eq!(travel(&mut scene("1.@..:.2", &one("guard", "West")), '2'), Stop::Noisy);
    assert_eq!(travel(&mut scene("@.|.2", ""), '2'), Stop::NoWay);
    assert!(matches!(travel(&mut scene("@.+...j.2", ""), '2'), Stop::Found(_)));
    assert!(matches!(travel(&mut scene("@.+.2...1", &one("guard", "East")), '2'), Stop::Sighted(_)));
    assert!(matches!(travel(&mut scene("@..1.2", &one("guard", "East")), '2'), Stop::Obstructed(_)));
    assert_eq!(
        travel(&mut scene("@...3..2", "hints: [(at: $3, radius: 1, text: \"Mind.\")]"), '2'),
        Stop::Advice
    );
}

#[test]
fn exploring_sees_every_room_and_never_leaves_by_the_exit() {
    let map = "
        #########
        #@.>+..1#
        #...#+###
        #####.2.#
        #########";
    let mut scene = scene(map, "");
    assert_eq!(journey(&mut scene, Destination::Unexplored), Stop::Explored);
    assert!(['1', '2'].iter().all(|&mark| scene.view().memory.at(scene.at(mark)).is_some()));
}

#[test]
fn travel_does_not_stop_for_coins_or_for_gravel_that_nobody_is_near() {
    assert_eq!(travel(&mut scene("@.+..:.$.2", ""), '2'), Stop::Arrived);
}

#[test]
fn travel_peeps_before_it_opens_a_door_on_a_guard() {
    let mut scene = scene("@.+1.2", &one("guard", "West"));
    assert!(matches!(travel(&mut scene, '2'), Stop::Sighted(_)));
    assert_eq!((scene.ground('+'), scene.was_noticed()), ("door", false));
}

#[test]
fn travel_stops_for_footsteps_round_a_corner() {
    let map = "
        @.....#
        #####.#
        #####.#
        #####.#
        #####.#
        #####2#
        #####.#
        #####1#";
    let mut scene = scene(map, "monsters: [(kind: \"guard\", at: $1, facing: North, patrol: [(5, 0)])]");
    assert_eq!((travel(&mut scene, '2'), scene.was_noticed()), (Stop::Footsteps, false));
    let onward = [Dir::East, Dir::SouthEast].map(|dir| scene.view().forecast(Action::Step(dir)));
    assert!(onward.iter().flatten().any(|step| step.blind));
    assert!(!scene.view().forecast(Action::Step(Dir::West)).unwrap().blind);
}

#[test]
fn exploring_takes_small_loot_and_leaves_what_would_be_missed() {
    let mut scene = scene("j.@..$.$", "");
    assert_eq!(journey(&mut scene, Destination::Unexplored), Stop::Explored);
    assert!(scene.view().memory.items.keys().eq([&scene.at('j')]));
}

#[test]
fn no_journey_goes_on_for_ever() {
    for seed in 50..75 {
        let mut game = game_on(generated(seed), Vision::default(), &mut rng(seed));
        for _ in 0..30 {
            let mut journey = Journey::new(game.view(), Destination::Unexplored);
            let step = || journey.next(game.view()).ok().map(|action| game.act(action).unwrap());
            assert!(std::iter::from_fn(step).take(300).count() < 300, "seed {seed}");
        }
    }
}

#[test]
fn waiting_ends_when_the_patrol_has_gone_by_or_is_about_to_see_you() {
    let map = "
        ......T......
        1...........2";
    let round = "start: (6, 0), monsters: [(kind: \"guard\", at: $1, facing: East, patrol: [$1, $2])]";
    let mut hidden = scene(map, round);
    hidden.wait_until(5, |scene| scene.monster(0).moved);
    for (past, facing) in [(8, Dir::East), (4, Dir::West)] {
        assert_eq!(journey(&mut hidden, Destination::AllClear), Stop::Clear);
        assert_eq!((hidden.monster(0).pose.pos.x, hidden.monster(0).pose.facing), (past, facing));
    }
    let mut coming = scene("2@......1", "monsters: [(kind: \"guard\", at: $1, patrol: [$2])]");
    assert_eq!(journey(&mut coming, Destination::AllClear), Stop::UnsafeToWait);
    assert!(!coming.was_noticed());
}
