//! How guards think, and how they get about.

use duskwalk::game::world::Mind;
use duskwalk::game::{Action, Event, Flaming, Stance};
use duskwalk::grid::Dir;
use rand::RngExt;

use crate::scene::{Scene, one, scene};
use crate::varied::rng;

fn guards(posts: &[&str]) -> String {
    format!(
        "monsters: [{}],",
        posts.iter().map(|post| format!("(kind: \"guard\", {post}),")).collect::<String>()
    )
}

fn stances_over(scene: &mut Scene, keys: &str) -> Vec<Stance> {
    let mut stances: Vec<_> = keys.chars().map(|key| scene.play(&key.to_string()).stance()).collect();
    stances.dedup();
    stances
}

#[test]
fn a_guard_glimpses_hunts_searches_and_returns_warier() {
    let map = "
        ..........=@.....1
        ##########i#######";
    let mut scene = scene(map, &one("guard", "West"));
    let stances = stances_over(&mut scene, &format!("..hhhhhhhh{}", ".".repeat(60)));
    assert_eq!(stances, [Stance::Suspicious, Stance::Hunting, Stance::Searching, Stance::Calm]);
    assert!(scene.monster(0).wary && scene.monster(0).pose == scene.monster(0).beat.post);
}

#[test]
fn a_guard_who_comes_to_a_noise_keeps_his_back_turned_for_a_while() {
    let map = "
        2....1
        ......
        ......
        ......
        ..@...";
    let mut scene = scene(map, &format!("kit: [\"pebble\"], {}", one("guard", "North")));
    scene.throw('2').wait_until(9, |scene| scene.monster(0).pose.pos == scene.at('2'));
    let arrived = scene.monster(0).pose;
    assert_eq!(scene.wait_until(20, |scene| scene.monster(0).pose != arrived), 7);
}

#[test]
fn a_searcher_who_is_walled_off_does_not_keep_the_others_from_finding_their_way() {
    // The yard is large enough for one vain search of it to spend all that a turn allows.
    let yard = |y| if y == 0 { format!("@{}", ".".repeat(89)) } else { ".".repeat(90) };
    let beyond =
        ["#2..............", "###############.", "#...............", "#.......3.......", "#..............."];
    let rows: Vec<_> = (0..9).map(|y| yard(y) + beyond[y.min(4)]).collect();
    let mut scene = scene(&rows.join("\n"), &guards(&["at: (89, 3)", "at: $2"]));
    let around = scene.at('3');
    let searching = Mind::Searching { around, spot: around, turns: 20 };
    scene.alter(|world| world.crowd.all_mut().iter_mut().for_each(|guard| guard.mind = searching));
    assert_ne!(scene.at('2'), scene.wait(4).monster(1).pose.pos);
}

#[test]
fn the_turn_of_grace_is_enough_to_get_out_of_sight() {
    let map = "
        i@.....1
        #.######
        #.######
        #.######
        #T######";
    let mut scene = scene(map, &one("guard", "West"));
    assert_eq!(
        stances_over(&mut scene, &format!(".jjjj{}", ".".repeat(20))),
        [Stance::Suspicious, Stance::Calm]
    );
    assert_eq!(scene.view().tally.alarms, 0);
}

#[test]
fn a_hunter_runs_to_where_it_last_saw_you_and_not_to_where_you_are() {
    let map = "
        i@......1
        #(#######
        #........";
    let mut scene = scene(map, &one("guard", "West"));
    scene.play("..jnl");
    assert_eq!(scene.monster(0).belief(), Some(scene.at('@')));
    assert_eq!(scene.view().beliefs(), [scene.at('@')]);
}

#[test]
fn a_shout_brings_those_in_earshot_and_wakes_sleepers() {
    let fields = guards(&["at: $1, facing: West", "at: $2, state: Asleep", "at: $3, facing: East"]);
    let mut scene = scene("@1.......2...3", &fields);
    scene.wait(1);
    assert_eq!([1, 2].map(|index| scene.monster(index).stance()), [Stance::Hunting, Stance::Calm]);
    assert!(scene.events.iter().any(|event| matches!(event, Event::Said { speaker: Some(_), .. })));
}

#[test]
fn a_noise_draws_the_nearest_while_the_others_listen() {
    let mut scene = scene("@......3..1..2", &format!("kit: [\"pebble\"], {}", guards(&["at: $2", "at: $1"])));
    scene.throw('3').wait(1);
    assert_eq!([0, 1].map(|index| scene.monster(index).stance()), [Stance::Listening, Stance::Curious]);
    assert_eq!((scene.monster(0).pose.pos, scene.monster(0).pose.facing), (scene.at('2'), Dir::West));
}

#[test]
fn a_guard_shuts_a_door_that_was_left_open() {
    let mut scene = scene("......@+...1", &one("guard", "West"));
    assert_eq!(scene.play("lhhhhhh").ground('+'), "door");
    assert!(!scene.was_noticed());
}

#[test]
fn a_guard_relights_a_dead_torch() {
    let mut scene = scene(".......@*.......1", &one("guard", "West"));
    assert_eq!(scene.play("l").stance(), Stance::Curious);
    scene.play("hhhhhhh").wait(1);
    assert_eq!(scene.game.world().stage.lamps()[&scene.at('*')].flaming, Flaming::Burning);
}

#[test]
fn a_guard_changes_places_with_a_bystander_to_get_at_a_dead_torch() {
    let cast = "monsters: [(kind: \"guard\", at: $1, facing: West), (kind: \"guest\", at: $2)]";
    let mut scene = scene(".......@*2......1", cast);
    let torch = scene.at('*');
    scene.play("lhhhhhhh");
    scene.wait_until(8, |scene| scene.game.world().stage.lamps()[&torch].flaming == Flaming::Burning);
}

#[test]
fn missing_loot_starts_a_search_but_missing_coins_do_not() {
    let searches = |loot: char| {
        let mut scene = scene(&format!("..........@{loot}...1"), &one("guard", "West"));
        stances_over(&mut scene, "lhhhhhhhhh").contains(&Stance::Searching)
    };
    assert!(searches('j') && !searches('$'));
}

#[test]
fn a_guard_rouses_a_fallen_comrade_and_both_search() {
    let fields = guards(&["at: $1, facing: East", "at: $2, facing: West"]);
    let mut scene = scene(".........@1...2", &fields);
    scene.play("lhhhhh");
    assert_eq!([0, 1].map(|index| scene.monster(index).stance()), [Stance::Searching; 2]);
}

#[test]
fn a_searcher_finds_a_thief_hidden_close_by() {
    let map = "
        ##########
        T.(@.....1
        ###i######";
    let mut scene = scene(map, &one("guard", "West"));
    scene.play("..hhh");
    assert!(!scene.monster(0).contact);
    scene.wait_until(20, |scene| scene.health() < 5);
}

#[test]
fn a_patrol_is_regular_and_shuts_doors_behind_it() {
    let mut scene = scene("@#1..+..2", &guards(&["at: $1, patrol: [$1, $2]"]));
    let walked: Vec<_> = (0..64).map(|_| scene.wait(1).monster(0).pose).collect();
    assert_eq!(walked[16..32], walked[48..]);
    scene.wait_until(16, |scene| scene.monster(0).pose.pos == scene.at('2'));
    assert_eq!(scene.ground('+'), "door");
}

#[test]
fn guards_pass_each_other_and_a_sentry_in_a_corridor() {
    let fields = guards(&["at: $1, patrol: [$2, $1]", "at: $2, patrol: [$1, $2]", "at: $3"]);
    let mut scene = scene("@#1...3.....2", &fields);
    for _ in 0..5 {
        for end in ['2', '1'] {
            scene.wait_until(24, |scene| scene.monster(0).pose.pos.steps_to(scene.at(end)) <= 1);
        }
    }
    scene.wait_until(8, |scene| scene.monster(2).pose.pos == scene.at('3'));
}

#[test]
fn the_bell_relights_the_torches_and_adds_a_patrol_out_of_sight() {
    let mut scene = scene("*@#1.......2", &format!("bell: 20, {}", guards(&["at: $1, patrol: [$1, $2]"])));
    scene.act(Action::Step(Dir::West)).wait(18);
    assert_eq!((scene.view().bell, scene.game.units(), scene.is_lit('@')), (Some(1), 2, false));
    assert!(scene.wait(1).events.contains(&Event::Bell));
    assert_eq!((scene.view().bell, scene.game.units(), scene.is_lit('@')), (Some(20), 3, true));
}

#[test]
fn he_knows_that_the_bell_has_lit_a_torch_out_of_view() {
    let mut scene = scene("*@.(..", "bell: 20");
    scene.play("hllll").wait(14);
    assert!(!scene.sees('@') && !scene.view().memory.at(scene.at('@')).unwrap().lit);
    assert!(
        scene.wait(1).events.contains(&Event::Bell) && scene.view().memory.at(scene.at('@')).unwrap().lit
    );
}

#[test]
fn a_hunter_gets_past_one_who_has_cornered_the_thief_and_cannot_strike() {
    let fields = "monsters: [(kind: \"moth\", at: $1), (kind: \"guard\", at: $2, facing: East)]";
    let mut scene = scene("2....1@i", fields);
    scene.wait_until(15, |scene| scene.health() < 5);
}

#[test]
fn a_noise_that_goes_on_roots_nobody_to_the_spot() {
    let noise =
        r#"places: {"din": [$2]}, triggers: [(when: Every(1), repeat: true, then: [Noise("din", 8)])]"#;
    let moves = |scene: &mut Scene| {
        scene.wait(10);
        (0..20).filter(|_| scene.wait(1).monster(0).moved).count()
    };
    let map = "@#.......\n.#.1..2..\n.#.......";
    let behind = r#"monsters: [(kind: "guard", at: $1), (kind: "guest", at: $2)]"#;
    assert!(moves(&mut scene(map, &format!("{behind}, {noise}"))) > 0);

    let mut searcher = scene(map, &format!("{} {noise}", one("guard", "East")));
    let around = searcher.at('2');
    searcher
        .alter(|world| world.crowd.all_mut()[0].mind = Mind::Searching { around, spot: around, turns: 20 });
    assert!(moves(&mut searcher) > 0);
}

#[test]
fn a_patrol_with_one_stop_gets_past_a_sentry_to_it() {
    let mut scene = scene("@#1...3.....2", &guards(&["at: $1, patrol: [$2]", "at: $3"]));
    scene.wait_until(24, |scene| scene.monster(0).pose.pos == scene.at('2'));
}

#[test]
fn nobody_in_a_crowded_corridor_waits_for_ever() {
    for seed in 0..300 {
        let mut rng = rng(seed);
        let (length, shared) = (rng.random_range(5..9), rng.random_range(0..5));
        let posts = (0..rng.random_range(3..5)).map(|at| {
            let [from, to] = [(); 2].map(|()| rng.random_range(0..length));
            let stops = if rng.random_ratio(1, 3) { vec![from, to] } else { vec![shared] };
            format!("at: ({at}, 2), patrol: {:?}", Vec::from_iter(stops.into_iter().map(|x| (x, 2))))
        });
        let posts: Vec<_> = posts.collect();
        let picture = format!("@{}\n{}\n{}", "#".repeat(length - 1), "#".repeat(length), ".".repeat(length));
        let fields = guards(&Vec::from_iter(posts.iter().map(String::as_str)));
        let (mut world, mut stood) = (scene(&picture, &fields).game.world().clone(), [0; 4]);
        for _ in 0..60 {
            world.step(Action::Wait).unwrap();
            for (guard, stood) in world.crowd.all().iter().zip(&mut stood) {
                let is_home = guard.beat.stops().iter().all(|stop| stop.steps_to(guard.pose.pos) <= 1);
                *stood = if guard.moved || is_home { 0 } else { *stood + 1 };
                assert!(*stood < 25, "{fields} in {length} cells");
            }
        }
    }
}
