//! Travel, exploring and waiting until clear.

use std::collections::BTreeMap;

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::script::Consequence;
use duskwalk::content::{Blueprint, Content, Difficulty, Id};
use duskwalk::game::{
    Action, Destination, Event, Game, Journey, Phase, Plan, PlanRefusal, Risk, Stance, Stop,
};
use duskwalk::grid::{Dir, Pos};

use crate::scene::{Scene, one, scene};
use crate::varied::{Night, rng};

pub fn journey(scene: &mut Scene, destination: Destination) -> Stop {
    let mut journey = Journey::new(scene.view(), destination);
    loop {
        match journey.next(scene.view()) {
            Ok(action) => _ = scene.act(action),
            Err(stop) => return stop,
        }
    }
}

fn watched_by(name: &str) -> Stop {
    Stop::Watched(Id::new(name))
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
fn a_way_keeps_from_a_diagonal_that_an_unseen_cell_may_shut() {
    let map = "
        @+..1
        ##.#2
        ##...";
    let charted = r#"places: {"all but 1": [[(0, 0), (3, 2)], [(4, 1), (4, 2)]]},
        triggers: [(when: Start, then: [Reveal("all but 1")])]"#;
    let scene = scene(map, charted);
    assert!(scene.view().memory.at(scene.at('1')).is_none());
    let mut plan = Plan::new(scene.view());
    plan.go_to(scene.at('2')).unwrap();
    assert!(plan.steps().iter().all(|step| step.to != Pos::new(3, 0)));
    assert_eq!((plan.stuck(), plan.view().thief.pos), (None, scene.at('2')));

    let only_way = self::scene(&map.replace("##...", "#####"), charted);
    let mut plan = Plan::new(only_way.view());
    assert_eq!((plan.go_to(only_way.at('2')), plan.stuck()), (Err(PlanRefusal::Unknown), None));
}

#[test]
fn travel_vaults_opens_doors_and_finds_its_way_through_the_unknown() {
    let mut scene = scene("@.=.+..2", "");
    assert_eq!((travel(&mut scene, '2'), scene.pos()), (Stop::Arrived, scene.at('2')));
}

#[test]
fn travel_stops_in_the_dark_before_light_that_would_burn() {
    let mut scene = scene("@..............2\nvvvvvvvv*vvvvvvv", "talents: [\"born at dusk\", \"old plans\"]");
    assert_eq!(travel(&mut scene, '2'), Stop::Burning);
    assert!(scene.pos().x > 0 && !scene.view().cell(scene.pos()).lit, "{}", scene.pos());
}

#[test]
fn travel_says_why_it_stopped() {
    let map = "
        @......2
        ########";
    let mut watched = scene(&map.replace("@......", "@.....1"), &one("guard", "West"));
    assert_eq!(travel(&mut watched, '2'), watched_by("guard"));
    assert!(!watched.was_noticed());
    assert_eq!(travel(&mut scene("1.@..:.2", &one("guard", "West")), '2'), Stop::Noisy);
    assert_eq!(travel(&mut scene("@.|.2", ""), '2'), Stop::NoWay);
    let gated = "legend: {'G': \"gate\", 'V': \"lever\"}";
    assert_eq!(travel(&mut scene("@.G.2", gated), '2'), Stop::Barred(Id::new("gate")));
    let wired = r#"legend: {'G': "portcullis", 'J': "winch"}, places: {"winch": [(0, 0)], "gate": [(3, 0)]},
        triggers: [(when: Use("winch"), then: [Terrain("gate", "raised gate")])]"#;
    let stop = travel(&mut scene("J@.G.2", wired), '2');
    assert_eq!(stop.to_string(), "The portcullis bars the way. The winch, to the west, works it.");
    assert_eq!(travel(&mut scene("@..V", gated), 'V'), Stop::Beside(Id::new("lever")));
    assert!(matches!(travel(&mut scene("@.+...j.2", "objective: [Take(\"jewel\")]"), '2'), Stop::Found(_)));
    assert!(matches!(journey(&mut scene("@.+...j.2", ""), Destination::Unexplored), Stop::Found(_)));
    assert_eq!(
        travel(&mut scene("@.........2\n..*...*...*", "talents: [\"born at dusk\"]"), '2'),
        Stop::Burning
    );
    assert!(matches!(
        travel(
            &mut scene("@.+.2...1", &format!("objective: [Take(\"brass key\")], {}", one("captain", "East"))),
            '2'
        ),
        Stop::Sighted(_)
    ));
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
fn travel_does_not_stop_for_coins_for_a_harmless_guard_or_for_gravel_that_nobody_is_near() {
    assert_eq!(travel(&mut scene("@.+.2...1", &one("guard", "East")), '2'), Stop::Arrived);
    assert_eq!(travel(&mut scene("@.+..:.$.2", ""), '2'), Stop::Arrived);
}

#[test]
fn travel_peeps_before_it_opens_a_door_on_a_guard() {
    let mut scene = scene("@.+1.2", &one("guard", "West"));
    assert_eq!(travel(&mut scene, '2'), watched_by("guard"));
    assert_eq!((scene.ground('+'), scene.was_noticed()), ("door", false));
}

#[test]
fn travel_stops_at_a_corner_round_which_it_hears_footsteps() {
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
    assert!(
        matches!(travel(&mut scene, '2'), Stop::Footsteps(Dir::South | Dir::SouthEast))
            && !scene.was_noticed()
    );
}

#[test]
fn travel_stops_for_somebody_whom_it_hears_and_cannot_get_a_look_at() {
    let mut scene = scene("@=2\n##.\n##.\n##1", &one("guard", "South"));
    assert!(
        matches!(travel(&mut scene, '2'), Stop::Footsteps(Dir::South | Dir::SouthEast))
            && !scene.was_noticed()
    );
    assert!(scene.view().forecast(Action::Step(Dir::East)).unwrap().blind);
}

#[test]
fn travel_does_not_linger_in_a_cone_to_look_over_a_wall() {
    let mut scene = scene(
        "1..@#2.",
        &format!("talents: [\"head for heights\", \"old plans\"], {}", one("gargoyle", "East")),
    );
    assert_eq!((travel(&mut scene, '2'), scene.was_noticed()), (watched_by("gargoyle"), false));
}

#[test]
fn travel_looks_for_a_way_to_a_place_that_it_has_only_seen() {
    let mut scene = scene("@.|2\n+##+\n....", "");
    assert!(scene.view().way_to(scene.at('2')).is_none());
    assert_eq!((travel(&mut scene, '2'), scene.pos()), (Stop::Arrived, scene.at('2')));
}

#[test]
fn travel_does_not_creep_over_boards_within_earshot() {
    let mut scene = scene("1.@___2", &one("guard", "West"));
    assert_eq!((travel(&mut scene, '2'), scene.stance()), (Stop::Noisy, Stance::Calm));
}

#[test]
fn travel_stops_at_a_round_though_the_guard_is_far_along_it_and_never_waits() {
    let map = "
        ####@####
        ####.####
        ####3####
        1.......2
        ####.####
        ####4####";
    let round = r#"monsters: [(kind: "guard", at: $2, facing: East, patrol: [$2, $1])],
        triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")])]"#;
    let mut scene = scene(map, round);
    assert_eq!(travel(&mut scene, '4'), watched_by("guard"));
    assert!(scene.view().forecast(Action::Step(Dir::South)).unwrap().is_safe());
    assert_eq!(scene.view().tally.turns, scene.pos().y);
}

#[test]
fn travel_stops_before_ground_that_a_follower_cannot_cross() {
    let fields = r#"monsters: [(kind: "prisoner", name: "bess", at: $1)], objective: [Escort("bess")]"#;
    let mut scene = scene("1@..=.2", fields);
    let stop = Stop::CannotFollow { follower: Id::new("prisoner"), ground: Id::new("window") };
    assert_eq!((travel(scene.wait(1), '2'), scene.pos().x), (stop, 3));
}

#[test]
fn travel_stops_for_a_piece_of_advice_only_the_first_time() {
    let mut scene = scene("@...3..2", "hints: [(at: $3, radius: 1, text: \"Mind.\")]");
    assert_eq!(
        ['2', '2', '@'].map(|mark| travel(&mut scene, mark)),
        [Stop::Advice, Stop::Arrived, Stop::Arrived]
    );
}

#[test]
fn exploring_takes_small_loot_and_leaves_what_would_be_missed() {
    let mut scene = scene("j.@..$.$", "");
    assert_eq!(journey(&mut scene, Destination::Unexplored), Stop::Explored);
    assert!(scene.view().memory.items.keys().eq([&scene.at('j')]));
}

#[test]
fn exploring_crosses_creaking_boards_and_does_not_circle() {
    let map = "
        ......+@..____.
        .#############.
        .#############.
        .......1.......";
    let mut scene = scene(map, "");
    assert_eq!(
        (journey(&mut scene, Destination::Unexplored), scene.view().memory.at(scene.at('1')).is_some()),
        (Stop::Explored, true)
    );
}

#[test]
fn travel_goes_round_a_wire_or_a_glowing_thing_and_stops_if_it_cannot() {
    for thing in ['^', 'A'] {
        let legend = "legend: {'A': \"everlamp\"}";
        let mut open = scene(&format!("@.{thing}.2\n....."), legend);
        assert_eq!((travel(&mut open, '2'), open.events.len()), (Stop::Arrived, 0));
        let mut narrow = scene(&format!("@.{thing}.+2"), legend);
        assert!(matches!(journey(&mut narrow, Destination::Unexplored), Stop::Hazard(_)));
        assert_eq!(narrow.pos(), narrow.at('.'));
    }
}

#[test]
fn travel_keeps_out_of_a_cone_that_it_remembers() {
    let map = "
        @..3..2
        .#####.
        .......";
    let fields = format!("talents: [\"old plans\"], {}", one("guard", "South"));
    let mut scene = scene(&format!("###1###\n###.###{map}"), &fields);
    scene.play("ll").act(Action::Peep(Dir::East)).play("hh");
    assert!(scene.view().monsters.is_empty());
    assert_eq!((travel(&mut scene, '2'), scene.was_noticed()), (Stop::Arrived, false));
}

#[test]
fn the_next_aim_is_a_lever_and_else_one_that_can_be_reached() {
    let fields = "legend: {'V': \"lever\"}, objective: [Take(\"jewel\"), PullLever]";
    let gated = scene("j.@....V", fields);
    assert_eq!(gated.view().first_aim(), Some(gated.at('V')));
    let barred = scene(
        "j.|@.....2",
        "items: [(kind: \"purse\", at: $2)], objective: [Take(\"jewel\"), Take(\"purse\")]",
    );
    assert_eq!(barred.view().first_aim(), Some(barred.at('2')));
}

#[derive(Debug, Default)]
struct Counts {
    presses: usize,
    steps: usize,
    turns: usize,
    glimpses: usize,
    catches: usize,
    /// Stops after which no step, and no waiting, is safe.
    cornered: usize,
    /// Each reason for stopping, with how often it came and how often that was before the first step.
    stops: BTreeMap<String, (usize, usize)>,
}

const BY_HAND: usize = 6;

/// The stride spreads a few over all the twists.
fn some_nights(count: u64) -> impl Iterator<Item = Night> {
    (0..count).map(|index| Night::of(11 * index))
}

/// Presses `>` or `o` whenever nobody is after the thief. Where a press gets nowhere, the careful bot takes
/// over for a few turns, as a player would.
fn travel_across(floors: u64) -> Counts {
    let mut counts = Counts::default();
    for night in some_nights(floors) {
        let mut game =
            Game::on_map(&Content::shipped(), &night.floor(), Difficulty::Normal, night.vision()).unwrap();
        let (mut bot, mut by_hand) = (Bot::new(BotKind::Careful), 0);
        while game.view().run.phase == Phase::Sneaking && game.view().tally.turns < 150 {
            let view = game.view();
            if by_hand > 0
                || view.is_hunted()
                || view.monsters.iter().any(|monster| monster.demeanour.stance.is_after_the_thief())
            {
                by_hand -= usize::from(by_hand > 0);
                game.act(bot.choose(view)).unwrap();
                continue;
            }
            let aim = view.first_aim().or(view.memory.exit).filter(|_| night.seed % 5 != 0);
            // Nobody presses the key for where he already stands.
            if aim.is_some_and(|aim| view.way_to(aim).is_some_and(|way| way.is_empty())) {
                by_hand = BY_HAND;
                continue;
            }
            let mut journey =
                Journey::new(view, aim.map_or(Destination::Unexplored, |aim| view.destination(aim)));
            let (steps, tally) = (counts.steps, view.tally);
            let stop = loop {
                match journey.next(game.view()) {
                    Ok(action) => {
                        counts.steps += usize::from(matches!(action, Action::Step(_)));
                        let (forecast, heard) =
                            (game.view().forecast(action), game.view().heard().collect::<Vec<_>>());
                        let from = game.view().thief.pos;
                        if game
                            .act(action)
                            .unwrap()
                            .iter()
                            .any(|event| matches!(event, Event::Noticed { .. }))
                        {
                            println!(
                                "{night:?}: from {from}, hearing {heard:?}: {forecast:?} {:?}",
                                game.view().memory.sighting
                            );
                        }
                    }
                    Err(stop) => break stop,
                }
            };
            let after = game.view().tally;
            counts.presses += 1;
            let moves = Dir::ALL.map(Action::Step).into_iter().chain([Action::Wait]);
            let risks = moves.filter_map(|action| game.view().forecast(action)).map(|it| it.worst());
            counts.cornered += usize::from(counts.steps > steps && risks.min() > Some(Risk::Safe));
            counts.turns += (after.turns - tally.turns) as usize;
            counts.glimpses += (after.glimpses - tally.glimpses) as usize;
            counts.catches += usize::from(
                game.view()
                    .monsters
                    .iter()
                    .any(|it| it.demeanour.contact && it.demeanour.stance == Stance::Hunting),
            );
            let (all, at_once) =
                counts.stops.entry(format!("{stop:?}").split('(').next().unwrap().into()).or_default();
            (*all, *at_once) = (*all + 1, *at_once + usize::from(counts.steps == steps));
            if stop == Stop::Explored {
                break;
            }
            let is_news =
                matches!(stop, Stop::Sighted(_) | Stop::Found(_) | Stop::Advice | Stop::Bell | Stop::Arrived)
                    && counts.steps > steps;
            by_hand = if is_news { 0 } else { BY_HAND };
        }
    }
    println!("{counts:?}");
    assert!(counts.catches == 0 && counts.steps > 20 * floors as usize, "{counts:?}");
    assert!(100 * counts.cornered <= counts.presses, "{counts:?}");
    counts
}

#[test]
fn travel_is_never_caught_and_seldom_glimpsed() {
    // Fewer floors take under a hundred presses, which is too few to measure one in a hundred.
    assert!(travel_across(12).glimpses <= 1);
}

#[test]
#[ignore = "a long sweep"]
fn travel_on_two_hundred_floors_is_glimpsed_once_in_a_thousand_steps() {
    let counts = travel_across(200);
    assert!(1000 * counts.glimpses <= counts.steps);
}

/// Gives how often a wire, a weighty thing or a burning light barred the only way on, and had to be crossed by hand.
fn explore_empty(floors: u64) -> usize {
    let mut by_hand = 0;
    for night in some_nights(floors) {
        let mut blueprint = Blueprint { monsters: Vec::new(), ..night.floor() };
        for trigger in &mut blueprint.script.triggers {
            trigger.then.retain(|it| !matches!(it, Consequence::Spawn(_) | Consequence::Send(_)));
        }
        let mut game =
            Game::on_map(&Content::shipped(), &blueprint, Difficulty::Normal, night.vision()).unwrap();
        let mut journey = Journey::new(game.view(), Destination::Unexplored);
        loop {
            assert!(game.view().tally.turns < 5000, "{night:?}");
            match journey.next(game.view()) {
                Ok(action) => _ = game.act(action).unwrap(),
                Err(Stop::Explored) => break,
                Err(Stop::Found(_) | Stop::Advice | Stop::Bell | Stop::Told) => {
                    journey = Journey::new(game.view(), Destination::Unexplored)
                }
                Err(Stop::Hazard(_) | Stop::Burning) => {
                    by_hand += 1;
                    let dir = journey.heading(game.view()).unwrap();
                    game.act(Action::Step(dir)).unwrap();
                }
                Err(stop) => panic!("{night:?}: {stop:?} at {}", game.view().thief.pos),
            }
        }
    }
    by_hand
}

#[test]
fn exploring_finishes_floors_that_have_no_monsters() {
    explore_empty(14);
}

#[test]
#[ignore = "takes two minutes"]
fn exploring_finishes_a_thousand_floors_that_have_no_monsters() {
    println!("{} hazards crossed by hand", explore_empty(1000));
}

#[test]
fn no_journey_goes_on_for_ever() {
    for night in some_nights(25) {
        let mut game = night.on_a_floor(&mut rng(night.seed));
        for _ in 0..10 {
            let mut journey = Journey::new(game.view(), Destination::Unexplored);
            let step = || journey.next(game.view()).ok().map(|action| game.act(action).unwrap());
            assert!(std::iter::from_fn(step).take(1500).count() < 1500, "{night:?}");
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

#[test]
fn waiting_waits_for_somebody_far_off_who_is_walking_this_way() {
    let map = "
        ......T..............
        2...................1";
    let mut scene =
        scene(map, "start: (6, 0), monsters: [(kind: \"guard\", at: $1, facing: West, patrol: [$2])]");
    assert_eq!(journey(&mut scene, Destination::AllClear), Stop::Clear);
    assert!(scene.monster(0).pose.pos.x <= 4, "{}", scene.monster(0).pose.pos);
}

#[test]
fn travel_stops_once_before_a_bell_that_would_ring_on_the_way() {
    let mut scene = scene("@......................2", "bell: 20");
    assert_eq!((travel(&mut scene, '2'), scene.view().bell), (Stop::Bell, Some(15)));
    assert_eq!(travel(&mut scene, '2'), Stop::Arrived);
    assert_eq!(travel(&mut self::scene("@...........2", "bell: 20"), '2'), Stop::Arrived);
}

#[test]
fn travel_stops_when_the_way_turns_out_far_longer() {
    let map = "
        @.3.4.2
        .#####.";
    let far = map.to_owned() + &"\n        .#####.".repeat(20) + "\n        .......";
    let fields = r#"talents: ["old plans"], places: { "plate": [$3], "gate": [$4] },
        triggers: [(when: Enter("plate"), then: [Terrain("gate", "wall")])]"#;
    let mut long = scene(&far, fields);
    assert_eq!((travel(&mut long, '2'), long.pos()), (Stop::Overdue, long.at('3')));
    assert_eq!(travel(&mut long, '2'), Stop::Arrived);
    assert_eq!(travel(&mut scene(&format!("{map}\n        ......."), fields), '2'), Stop::Arrived);
}

#[test]
fn travel_to_somebody_who_is_to_be_shadowed_stops_at_a_distance() {
    let fields = r#"monsters: [(kind: "guard", name: "ned", at: $1, facing: East)],
        objective: [Count("ned", 5, "shadow him")]"#;
    let mut scene = scene("@.......1", fields);
    let destination = scene.view().destination(scene.at('1'));
    assert_eq!(journey(&mut scene, destination), Stop::Near(Id::new("guard")));
    assert_eq!(scene.pos().steps_to(scene.at('1')), 3);
}

const RUMOURED: &str = r#"objective: [Take("ledger")], legend: { 'A': "ledger" }, rumour: (4, 0)"#;

#[test]
fn travel_to_a_rumour_takes_nothing_that_lies_there() {
    let mut scene = scene("@...j.+.A", RUMOURED);
    let destination = scene.view().destination(scene.at('j'));
    assert_eq!((journey(&mut scene, destination), scene.view().thief.haul), (Stop::Arrived, 0));
}

#[test]
fn a_chart_leaves_nothing_to_explore_so_it_marks_the_goal() {
    let lead = |fields: &str| {
        let scene = scene("@.....+.A", &format!("{RUMOURED}, {fields}"));
        scene.view().goals().next().and_then(|goal| goal.lead).unwrap().x
    };
    let charted = r#"triggers: [(when: Start, then: [Chart("everywhere")])]"#;
    assert_eq!(["", charted, r#"talents: ["old plans"]"#].map(lead), [4, 8, 8]);
}
