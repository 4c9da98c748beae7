use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use duskwalk::check::stealth::{opening, prove, wins_unseen};
use duskwalk::check::{Heatmap, watched_start};
use duskwalk::content::{Blueprint, Content, Pickup, parse_map};
use duskwalk::game::search::{Query, Trick, Tricks, Until, Verdict, Way, search};
use duskwalk::game::world::World;
use duskwalk::game::{Action, Ending};
use duskwalk::grid::{Dir, Pos};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::picture;

fn verdict(map: &Blueprint, tricks: Tricks, limit: u64) -> Verdict {
    let content = Content::shipped();
    let verdict = prove(map, &content, &Query::new(tricks, limit), |_| true).unwrap().verdict;
    if let Verdict::Found(Way { actions, .. }) = &verdict {
        assert!(wins_unseen(opening(map, &content).unwrap(), actions));
    }
    verdict
}

/// The only way out leads under a sentry's nose, past a torch.
fn gauntlet(sentry: &str) -> Blueprint {
    picture("####*#### @.......> ####.#### ####.#### ####.####", &format!("monsters: [{sentry}]"))
}

#[test]
fn a_sentry_who_never_looks_away_cannot_be_passed_by_moving() {
    let map = gauntlet(r#"(kind: "guard", at: (4, 4), facing: North)"#);
    assert_eq!(verdict(&map, Tricks::NONE, 10_000), Verdict::Impossible);
    assert!(matches!(verdict(&map, Tricks::ALL, 10_000), Verdict::Found(_)));
    assert_eq!(verdict(&map, Tricks::NONE, 1), Verdict::GaveUp);
}

#[test]
fn a_proof_waits_for_its_moment() {
    for sentry in [
        r#"(kind: "porter", at: (4, 3), facing: North)"#,
        r#"(kind: "captain", at: (4, 4), facing: North)"#,
        r#"(kind: "statue", at: (4, 4), facing: NorthWest)"#,
    ] {
        assert!(matches!(verdict(&gauntlet(sentry), Tricks::NONE, 10_000), Verdict::Found(_)), "{sentry}");
    }
}

#[test]
fn a_patrol_that_fills_the_only_corridor_is_proved_impassable() {
    let map = picture("@........>", r#"monsters: [(kind: "guard", at: (8, 0), patrol: [(4, 0), (8, 0)])]"#);
    assert_eq!(verdict(&map, Tricks::NONE, 20_000), Verdict::Impossible);
}

#[test]
fn a_proof_fetches_keys_pulls_levers_leaps_and_picks_pockets() {
    let fields = r#"objective: [Take("jewel")], monsters: [(kind: "guard", at: (0, 0), facing: West, holds: ["brass key"])]"#;
    let Verdict::Found(Way { actions, .. }) =
        verdict(&picture("..@.L.vv..........=..G.> ###j###############/####", fields), Tricks::NONE, 10_000)
    else {
        panic!("there is a way");
    };
    assert!(actions.iter().any(|action| matches!(action, Action::Dash(_))));
}

#[test]
fn the_heatmap_counts_the_turns_on_which_a_cell_is_watched() {
    let heat = |sentry, x| Heatmap::of(&gauntlet(sentry), &Content::shipped()).percent(Pos::new(x, 1));
    assert_eq!(heat(r#"(kind: "guard", at: (4, 4), facing: North)"#, 4), 100);
    assert_eq!(heat(r#"(kind: "guard", at: (4, 4), facing: North)"#, 0), 0);
    assert_eq!(heat(r#"(kind: "guard", at: (4, 4), facing: South)"#, 4), 0);
    // Its beam has eight places.
    assert_eq!(heat(r#"(kind: "statue", at: (4, 4))"#, 4), 12);
}

#[test]
fn a_watched_start_is_a_warning() {
    let warning = |facing| {
        let map =
            picture("*@.....>", &format!(r#"monsters: [(kind: "guard", at: (6, 0), facing: {facing})]"#));
        watched_start(&map, &Content::shipped()).map(|finding| finding.message)
    };
    assert_eq!(
        warning("West").unwrap(),
        "the start is watched: the guard at (6, 0) notices the thief on turn 1"
    );
    assert_eq!(warning("East"), None);
}

/// A way of the fewest turns, by playing every allowed action from every distinct world, a turn at a time.
fn plain_search(start: &World, tricks: &Tricks, most_turns: i32) -> Option<Vec<Action>> {
    let verbs = [Action::Step, Action::Dash, Action::Close, Action::KnockOut, Action::Haul];
    let by_hand: Vec<_> =
        verbs.into_iter().flat_map(|verb| Dir::ALL.map(verb)).chain([Action::Wait]).collect();
    let mut worlds = vec![(start.clone(), Vec::new())];
    for _ in 0..most_turns {
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for (world, way) in &worlds {
            let slots = (0..world.thief.tools.len()).filter(|&slot| world.thief.tools[slot].charges > 0);
            let uses = slots.flat_map(|slot| {
                world.stage.size().positions().map(move |target| Action::Use { slot, target })
            });
            let resolver = world.resolver();
            for action in by_hand.iter().copied().chain(uses) {
                let Ok(resolved) = resolver.resolve(action) else { continue };
                if Trick::of(world, resolved).is_some_and(|trick| !tricks.allows(trick)) {
                    continue;
                }
                let mut world = world.clone();
                let outcome = world.play(resolved);
                let World { stage, thief, crowd, items, evidence, script, .. } = &world;
                let floor = (stage.terrain(), stage.lamps(), stage.smoke(), stage.under(), items, evidence);
                let triggers = (Vec::from_iter(script.fired.keys()), &script.pending, &script.holding);
                let key =
                    BuildHasherDefault::<DefaultHasher>::default().hash_one((floor, thief, crowd, triggers));
                match outcome.ending {
                    _ if !outcome.notices.is_empty() => {}
                    Some(Ending::Escaped) => return Some([way, &[action][..]].concat()),
                    None if seen.insert(key) => next.push((world, [way, &[action][..]].concat())),
                    _ => {}
                }
            }
        }
        worlds = next;
    }
    None
}

/// A small room of mixed ground, with a monster or two, a jewel and sometimes a mechanism.
fn small_map(seed: u64, kit: &str) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut pick = |choices: usize| rng.random_range(0..choices as u32) as usize;
    let odd = ["##O%i", "##+=T", "#::_i", "#Xvw(", "#O;mi"][pick(5)].as_bytes();
    let mut rows = [[b'.'; 7]; 4];
    for _ in 0..7 {
        rows[pick(4)][1 + pick(5)] = odd[pick(odd.len())];
    }
    (rows[pick(4)][0], rows[pick(4)][6], rows[pick(4)][5]) = (b'@', b'>', b'j');
    let monsters = [2, 4].map(|x| {
        let kind =
            ["guard", "captain", "statue", "porter", "lantern-bearer", "bat", "guest", "spider"][pick(8)];
        let (y, facing) = (pick(4), Dir::ALL[pick(8)]);
        rows[y][x] = b'.';
        let round =
            if kind == "statue" || pick(2) == 0 { String::new() } else { format!("({x}, 0), ({x}, 3)") };
        (rows[0][x], rows[3][x]) = (b'.', b'.');
        format!(r#"(kind: "{kind}", at: ({x}, {y}), facing: {facing:?}, patrol: [{round}], holds: [])"#)
    });
    let trigger = [
        "",
        r#"(when: Enter("plate"), then: [Noise("corner", 6)])"#,
        r#"(when: If(Weighed("plate")), repeat: true, then: [Douse("everywhere")])"#,
        r#"(when: Turn(5), then: [Terrain("plate", "wall")])"#,
    ][pick(4)];
    format!(
        r#"(rows: {:?}, objective: [Take("jewel")], kit: [{kit}], monsters: [{}], triggers: [{trigger}],
            places: {{ "plate": [(1, {})], "corner": [(6, 0)] }})"#,
        rows.map(|row| String::from_utf8_lossy(&row).into_owned()),
        monsters[pick(2)..].join(", "),
        pick(4),
    )
}

fn agrees_with_a_plain_search(seeds: u64, kit: &str, tricks: &Tricks, most_turns: i32) {
    let has_a_way = |&seed: &u64| {
        let (text, content) = (small_map(seed, kit), Content::shipped());
        let game = opening(&parse_map("small.ron", &text, &content).unwrap(), &content).unwrap();
        let mut world = game.world().clone();
        for slot in &mut world.thief.tools {
            slot.charges = 1;
        }
        let query =
            Query { shortest: true, most_turns: Some(most_turns), ..Query::new(tricks.clone(), 1_000_000) };
        let turns = match search(&world, &query).verdict {
            Verdict::Found(way) => {
                assert!(way.is_shortest && wins_unseen(game.clone(), &way.actions), "seed {seed}");
                Some(way.actions.len())
            }
            Verdict::Impossible => None,
            Verdict::GaveUp => panic!("seed {seed}: it gave up"),
        };
        let plain = plain_search(&world, tricks, most_turns);
        assert_eq!(turns, plain.as_ref().map(Vec::len), "{plain:?}\nwith {tricks:?} on {text}");
        turns.is_some()
    };
    let seeds = std::env::var("PROPTEST_CASES").map_or(seeds, |cases| cases.parse().unwrap());
    let found = (0..seeds).filter(has_a_way).count() as u64;
    assert!(0 < found && found < seeds, "{found} of {seeds}");
}

#[test]
fn the_shortest_way_by_walking_is_that_of_a_plain_search() {
    agrees_with_a_plain_search(30, "", &Tricks::NONE, 14);
}

#[test]
fn the_shortest_way_with_tricks_is_that_of_a_plain_search() {
    agrees_with_a_plain_search(8, "", &Tricks::ALL, 6);
    let content = Content::shipped();
    for tool in ["pebble", "water dart"] {
        let tricks = Tricks::Only(vec![Trick::Tool(content.tools.named(tool).unwrap())]);
        agrees_with_a_plain_search(8, &format!("{tool:?}"), &tricks, 7);
    }
}

#[test]
fn a_query_can_forbid_cells_and_bound_the_turns() {
    let world = opening(&picture("@...> .###. .....", ""), &Content::shipped()).unwrap().world().clone();
    let turns = |forbidden: &[Pos], most_turns| {
        let query = Query { forbidden: forbidden.to_vec(), most_turns, ..Query::new(Tricks::NONE, 1000) };
        match search(&world, &query).verdict {
            Verdict::Found(way) => Ok(way.actions.len()),
            verdict => Err(verdict),
        }
    };
    assert_eq!(turns(&[], None), Ok(4));
    assert_eq!(turns(&[Pos::new(2, 0)], None), Ok(6));
    assert_eq!(turns(&[Pos::new(2, 0)], Some(5)), Err(Verdict::Impossible));
    assert_eq!(turns(&[Pos::new(2, 0), Pos::new(2, 2)], None), Err(Verdict::Impossible));
}

#[test]
fn a_way_can_end_on_a_cell_or_with_a_thing_in_hand() {
    let content = Content::shipped();
    let world = opening(&picture("@..+..j.>", ""), &content).unwrap().world().clone();
    let turns = |until| {
        let way = search(&world, &Query { until, ..Query::new(Tricks::NONE, 1000) }).verdict.way();
        way.map(|way| way.actions.len())
    };
    assert_eq!(turns(Until::On(vec![Pos::new(5, 0), Pos::new(7, 0)])), Some(5));
    assert_eq!(turns(Until::Holding(Pickup::Item(content.items.named("jewel").unwrap()))), Some(6));
    assert_eq!(turns(Until::Holding(Pickup::Item(content.items.named("purse").unwrap()))), None);
}

#[test]
fn the_cells_called_watched_are_those_on_which_a_real_turn_notices_him() {
    let (content, mut noticed) = (Content::shipped(), 0);
    for seed in 0..12 {
        let map = parse_map("small.ron", &small_map(seed, ""), &content).unwrap();
        let mut world = opening(&map, &content).unwrap().world().clone();
        (world.thief.pos, world.script) = (World::OFFSTAGE, Default::default());
        for _ in 0..8 {
            let watched = world.watched(false);
            let is_free = |&at: &Pos| {
                world.stage.has_room(at)
                    && world.crowd.all().iter().all(|it| ![it.pose.pos, it.next.pos].contains(&at))
            };
            for at in world.stage.size().positions().filter(is_free) {
                let mut trial = world.clone();
                trial.thief.pos = at;
                let is_noticed = !trial.step(Action::Wait).unwrap().notices.is_empty();
                assert_eq!(watched.contains(&at), is_noticed, "seed {seed}, turn {}, {at}", world.turn());
                noticed += usize::from(is_noticed);
            }
            world.step(Action::Wait).unwrap();
        }
    }
    assert!(noticed > 100, "{noticed}");
}
