//! Travel, exploring and waiting until clear.

use duskwalk::game::{Destination, Journey, Stop};

use crate::scene::{Scene, one, scene};

fn journey(scene: &mut Scene, destination: Destination) -> Stop {
    let journey = Journey::new(scene.view(), destination);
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
    assert_eq!(travel(&mut scene("@..:.2", ""), '2'), Stop::Noisy);
    assert_eq!(travel(&mut scene("@.|.2", ""), '2'), Stop::NoWay);
    assert!(matches!(travel(&mut scene("@.+...$.2", ""), '2'), Stop::Found(_)));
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
fn waiting_ends_when_the_patrol_has_gone_or_is_about_to_see_you() {
    let patrol = "monsters: [(kind: \"guard\", at: $1, patrol: [$2])]";
    let mut leaving = scene("@..1............2", patrol);
    assert_eq!((journey(&mut leaving, Destination::AllClear), leaving.view().tally.turns), (Stop::Clear, 6));
    let mut coming = scene("2@......1", patrol);
    assert_eq!(journey(&mut coming, Destination::AllClear), Stop::UnsafeToWait);
    assert!(!coming.was_noticed());
}
