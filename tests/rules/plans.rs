//! Plans: laid on what the thief knows, and true when he knows enough.

use std::collections::BTreeSet;

use duskwalk::content::script::{Condition, Consequence, MonsterSpec, Place, Trigger, When, builtin};
use duskwalk::content::{
    Blueprint, Content, Difficulty, Habit, Id, Num, PlacedLight, PlacedMonster, Repose, Seed, Text,
};
use duskwalk::game::world::{Mind, Monster};
use duskwalk::game::{
    Action, Doubt, Flaming, Game, LONGEST_PLAN, Plan, PlanRefusal, PlannedStep, Pose, Risk, Stop, Tag, Thief,
};
use duskwalk::grid::{Dir, Grid, Pos, Size};
use duskwalk::story::plan::{aftermath, verdict};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::scene::{Scene, action_of, one, scene};
use crate::varied::{Night, Rng, altered, any_action, rng};

pub fn plan(scene: &Scene, keys: &str) -> Plan {
    Plan::of(scene.view(), keys.chars().map(action_of))
}

fn marks(plan: &Plan) -> String {
    let mark = |step: &PlannedStep| match step.risk {
        Risk::Safe if step.doubt.is_some() => '~',
        Risk::Safe => '.',
        Risk::Glimpsed => '?',
        Risk::Caught => '!',
    };
    plan.steps().iter().map(mark).collect()
}

pub fn carry_out(scene: &mut Scene, plan: &Plan) -> Stop {
    let mut execution = plan.commit();
    loop {
        match execution.next(scene.view()) {
            Ok(action) => _ = scene.act(action),
            Err(stop) => return stop,
        }
    }
}

const HALL: &str = "
    1.......2
    .........
    ....T....";
const WALKER: &str = "start: (4, 2), monsters: [(kind: \"guard\", at: $1, facing: East, patrol: [$1, $2])]";

#[test]
fn a_wait_put_in_at_the_start_changes_how_the_rest_goes() {
    let mut scene = scene(HALL, WALKER);
    scene.wait_until(60, |scene| scene.view().knows_schedule(Tag(0)) && scene.monster(0).pose.pos.x == 2);
    let before = scene.view().clone();
    let mut plan = plan(&scene, "kk");
    assert_eq!(marks(&plan), "!!");
    plan.scrub(0);
    for _ in 0..3 {
        plan.insert(Action::Wait).unwrap();
    }
    assert_eq!(
        (marks(&plan), plan.shown(), plan.view().tally.turns),
        (".....".into(), 3, before.tally.turns + 3)
    );
    assert!(plan.undo() && plan.steps().len() == 4 && plan.insert(Action::Wait).is_ok());
    assert!(*scene.view() == before);
    assert_eq!(
        (carry_out(&mut scene, &plan), scene.pos(), scene.was_noticed()),
        (Stop::PlanDone, Pos::new(4, 0), false)
    );
}

#[test]
fn doubt_names_an_unstudied_walker_and_keeps_to_the_ground_that_he_was_seen_to_walk() {
    let mut scene = scene(HALL, WALKER);
    scene.wait_until(20, |scene| scene.monster(0).pose.pos.x == 6);
    let near = plan(&scene, "hh......");
    assert_eq!(marks(&near), ".....~~~");
    let doubt = near.steps().iter().find_map(|step| step.doubt);
    assert!(
        matches!(doubt, Some(Doubt::Roamer { kind, from }) if kind == scene.monster(0).kind && from.y == 0),
        "{doubt:?}"
    );
    let mut deep = self::scene(&format!("{HALL}\n........."), WALKER);
    deep.wait_until(20, |scene| scene.monster(0).pose.pos.x == 6);
    assert_eq!(marks(&plan(&deep, "b.......")), "........");
}

const CROSSING: &str = "
    ####T####
    ####.####
    ####.####
    1.......2
    ####.####
    ####.####
    ####3####";

/// The guard is about to pass the mouth of the passage.
fn crossing() -> Scene {
    let told = r#"triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")])]"#;
    let mut scene = scene(CROSSING, &format!("{}, {told}", WALKER.replace("(4, 2)", "(4, 0)")));
    scene.wait_until(20, |scene| scene.monster(0).pose.pos.x == 1);
    scene
}

#[test]
fn one_key_finds_the_least_wait_that_makes_a_way_clear() {
    let mut scene = crossing();
    let mut plan = Plan::new(scene.view());
    plan.go_to(scene.at('3')).unwrap();
    let is_clear = |plan: &Plan| plan.stuck().is_none() && !plan.steps().iter().any(PlannedStep::goes_wrong);
    let by_hand = (0..20).find(|&waits| {
        let tried = self::plan(&scene, &(".".repeat(waits) + "jjjjjj"));
        is_clear(&tried) && tried.view().thief.pos == scene.at('3')
    });
    assert!(!is_clear(&plan) && by_hand > Some(0));
    assert_eq!((plan.wait_until_clear().ok(), plan.wait_until_clear()), (by_hand, Ok(0)));
    assert_eq!(
        (carry_out(&mut scene, &plan), scene.pos(), scene.was_noticed()),
        (Stop::PlanDone, scene.at('3'), false)
    );
}

#[test]
fn no_wait_gets_past_a_sentry_and_the_plan_is_left_as_it_was() {
    let scene = scene("@....2\n###1##", &one("guard", "North"));
    let mut plan = plan(&scene, "lllll");
    let before = plan.steps().to_vec();
    assert_eq!((plan.wait_until_clear(), plan.steps()), (Err(PlanRefusal::NeverClear), &before[..]));
}

#[test]
fn a_way_that_no_wait_mends_goes_round_unless_that_makes_a_noise() {
    // The guard paces the short way, and nobody can get past him in it.
    let mended = |ground: char| {
        let map = format!("@..1...2..3\n{}.....{ground}.....", ".#########.\n".repeat(8));
        let cast = r#"triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")])],
            monsters: [(kind: "guard", at: $1, facing: East, patrol: [$2, $1])]"#;
        let mut scene = scene(&map, cast);
        let mut plan = Plan::new(scene.wait(3).view());
        plan.go_to(scene.at('3')).unwrap();
        assert!(plan.steps().iter().all(|step| step.to.y == 0));
        plan.wait_until_clear().is_ok()
            && carry_out(&mut scene, &plan) == Stop::PlanDone
            && !scene.was_noticed()
    };
    assert_eq!(['.', ':'].map(mended), [true, false]);
}

#[test]
fn a_glimpse_that_no_wait_mends_is_left_and_a_later_leg_is_mended() {
    let map = "
        @.......2.3
        ###.####.##
        ###1####.##
        ########.##
        ########.##
        ########4##";
    let cast = r#"talents: ["an eye for rounds"], triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")])],
        monsters: [(kind: "gargoyle", at: $1, facing: North), (kind: "guard", at: $4, facing: North, patrol: [$4, $2])]"#;
    let mended = (0..14).filter(|&waits| {
        let mut scene = scene(map, cast);
        let mut plan = Plan::new(scene.wait(waits).view());
        plan.go_to(Pos::new(5, 0)).unwrap();
        plan.go_to(scene.at('3')).unwrap();
        let needs_a_wait = plan.stuck().is_some() || marks(&plan)[5..].contains(['?', '!']);
        let added = plan.wait_until_clear();
        assert_eq!((added.is_ok(), marks(&plan).replace('.', "")), (needs_a_wait, "?".to_owned()), "{waits}");
        needs_a_wait
    });
    assert!(mended.count() > 0);
}

#[test]
fn a_flame_that_he_expects_to_be_lit_again_out_of_view_is_remembered_as_burning() {
    let map = "
        2+@*......1
        ###########";
    let cast = r#"triggers: [(when: Start, then: [Reveal("everywhere"), Roster("anyone")])],
        monsters: [(kind: "lamplighter", at: $1, facing: East)]"#;
    let mut scene = scene(map, cast);
    let torch = scene.at('*');
    scene.play("lhh").act(Action::Close(Dir::East));
    let flames =
        |scene: &Scene| [scene.view().memory.lamps[&torch], scene.game.world().stage.lamps()[&torch]];
    assert_eq!(flames(&scene).map(|it| it.flaming), [Flaming::Dead; 2]);
    assert_eq!(flames(scene.wait(12)).map(|it| it.flaming), [Flaming::Burning; 2]);
    assert!(!scene.view().in_view(torch));
}

#[test]
fn a_flame_that_is_foretold_to_go_out_beyond_his_view_is_remembered_as_dead() {
    let cast = r#"monsters: [(kind: "gargoyle", at: $1, facing: East)], triggers: [
        (when: Start, then: [Reveal("everywhere"), Roster("anyone")]),
        (when: Turn(1), foretold: "a gust comes", then: [Douse("everywhere")])]"#;
    let mut scene = scene("@+*..1", cast);
    let torch = scene.at('*');
    assert_eq!([1, 2].map(|turns| scene.wait(turns).view().memory.lamps[&torch].flaming), [Flaming::Dead; 2]);
}

#[test]
fn a_verdict_leads_with_the_wounds() {
    let mut scene = scene("@1", &one("warden", "West"));
    scene.wait(1);
    let words = |keys: &str| verdict(scene.view(), plan(&scene, keys).steps(), None).1;
    let lost = scene.view().thief.health - plan(&scene, ".").view().thief.health;
    assert!(lost == 2 && words(".").starts_with("You would lose 2 health."), "{lost}: {}", words("."));
    assert!(words(&".".repeat(30)).starts_with("You would die."));
}

#[test]
fn a_step_that_an_edit_makes_impossible_is_kept_and_says_why() {
    let scene = scene("@..#", "");
    let mut plan = plan(&scene, "ll.h");
    plan.scrub(0);
    plan.insert(action_of('l')).unwrap();
    let stuck = plan.stuck().map(|(orders, why)| (orders, why.to_string()));
    assert_eq!((plan.steps().len(), stuck), (2, Some((3, "The wall is in the way.".to_owned()))));
    assert!(plan.undo() && plan.stuck().is_none() && plan.steps().len() == 4);
    plan.insert(action_of('l')).unwrap();
    plan.scrub(usize::MAX);
    assert!(plan.undo_turn() && plan.stuck().is_none() && plan.steps().len() == 2);
}

#[test]
fn stuck_steps_are_undone_first_if_the_last_leg_is_not_what_holds_them() {
    let scene = scene("@..#", "");
    let mut plan = plan(&scene, "ll.h");
    plan.scrub(0);
    for key in ['l', '.'] {
        plan.insert(action_of(key)).unwrap();
    }
    plan.scrub(usize::MAX);
    plan.insert(Action::Wait).unwrap();
    assert_eq!((plan.steps().len(), plan.stuck().map(|it| it.0)), (4, Some(3)));
    assert!(plan.undo() && plan.stuck().is_none() && plan.steps().len() == 4);
}

#[test]
fn one_who_is_foretold_walks_the_same_round_in_a_plan_as_he_will() {
    let picture = "
        @#1........
        .#########.
        .#2........";
    let fields = r#"places: {"in": [$1], "far": [$2]},
        triggers: [(when: Turn(2), foretold: "he comes", then: [Send((kind: "guard", from: "in", to: "far"))])]"#;
    let mut scene = scene(picture, fields);
    let plan = plan(&scene, &".".repeat(16));
    let foreseen = plan.view().known_monsters().next().unwrap().pose;
    scene.wait(16);
    assert_eq!((foreseen, foreseen.pos.y), (scene.monster(0).pose, 2));
}

#[test]
fn a_move_never_turns_into_a_blow_because_somebody_has_come_into_the_way() {
    let scene = scene("@..1", &one("guard", "East"));
    let mut plan = plan(&scene, "ll");
    plan.scrub(0);
    plan.insert(action_of('l')).unwrap();
    assert_eq!(plan.stuck().map(|(_, why)| why.to_string()), Some("The guard is in the way.".to_owned()));
}

#[test]
fn pointing_lays_one_leg_which_uses_what_stands_there_and_is_undone_whole() {
    let scene = scene("@.^..i", "");
    let mut plan = Plan::new(scene.view());
    plan.go_to(scene.at('i')).unwrap();
    assert_eq!(
        plan.steps().iter().map(|step| step.noise > 0).collect::<Vec<_>>(),
        [false, true, false, false, false]
    );
    assert!(!plan.view().cell(plan.view().thief.pos).lit);
    assert!(plan.undo() && plan.steps().is_empty());
}

#[test]
fn a_plan_shows_nothing_new_and_goes_nowhere_unknown() {
    let scene = scene("@+.j.1", &one("guard", "West"));
    let mut plan = plan(&scene, "l");
    assert!(plan.view().monsters.is_empty() && plan.view().memory.at(scene.at('j')).is_none());
    assert_eq!(plan.insert(action_of('l')), Err(PlanRefusal::Unknown));
}

#[test]
fn a_plan_has_a_limit_and_ends_with_the_floor() {
    let scene = scene("@.>.", "");
    let mut long = plan(&scene, &".".repeat(LONGEST_PLAN + 1));
    assert_eq!((long.steps().len(), long.insert(Action::Wait)), (LONGEST_PLAN, Err(PlanRefusal::TooLong)));
    assert_eq!(plan(&scene, "ll").insert(Action::Wait), Err(PlanRefusal::Over));
}

#[test]
fn a_plan_stops_when_somebody_unforeseen_would_spoil_it() {
    let map = "
        @.........
        #########.
        #########.
        #########.
        #########.
        #########.
        #########1";
    let mut scene = scene(map, "monsters: [(kind: \"guard\", at: $1, facing: North, patrol: [(0, 0)])]");
    let plan = plan(&scene, "..llllllll");
    assert_eq!(marks(&plan), "..........");
    let stop = carry_out(&mut scene, &plan);
    assert!(
        matches!(stop, Stop::WouldSee { .. } | Stop::Stranger { .. }) && !scene.was_noticed(),
        "{stop:?}"
    );
}

const WATCHED_TURNS: i32 = 120;
const TRIED_TURNS: usize = 20;

/// Crossing patrols among pillars, loads and torches, with a table to watch them from.
fn hall(night: Night, rng: &mut Rng) -> Blueprint {
    let content = Content::shipped();
    let [floor, pillar, table, crate_, screen] =
        ["floor", "pillar", "table", "crate", "screen"].map(|name| content.terrain.named(name).unwrap());
    let (size, start) = (Size::new(21, 15), Pos::new(10, 7));
    let ground = |pos: Pos| match pos.steps_to(start) {
        0 => table,
        2 if rng.random_ratio(1, 6) => *[crate_, screen].choose(rng).unwrap(),
        _ if rng.random_ratio(1, 25) => pillar,
        _ => floor,
    };
    let mut blueprint = Blueprint::bare(Grid::from_fn(size, ground));
    let mut free: Vec<_> = size.positions().filter(|&pos| blueprint.terrain[pos] == floor).collect();
    free.shuffle(rng);
    let mut place = || free.pop().unwrap();
    let torch = content.lights.named("torch").unwrap();
    blueprint.lights = (0..2).map(|_| PlacedLight { kind: torch, at: place() }).collect();

    let mut cast = night.extras();
    for _ in 0..rng.random_range(2..6) {
        cast.push(content.monsters.iter().choose(rng).unwrap().0);
    }
    // One that follows lights has no schedule.
    cast.retain(|&kind| {
        !content.monsters[kind].habits.iter().any(|habit| matches!(habit, Habit::SeeksLight(_)))
    });
    for kind in cast {
        let (at, facing) = (place(), *Dir::ALL.choose(rng).unwrap());
        let patrol = (0..*[0, 2, 2, 3].choose(rng).unwrap()).map(|_| place()).collect();
        blueprint.monsters.push(PlacedMonster {
            kind,
            name: None,
            at,
            facing,
            patrol,
            holds: None,
            state: Repose::Awake,
        });
    }
    let mut told = vec![Consequence::Reveal(Id::new(builtin::EVERYWHERE))];
    told.extend(rng.random_bool(0.5).then(|| Consequence::Roster(Id::new(builtin::ANYONE))));
    blueprint.script.triggers.push(Trigger::once(When::Turn(Num::clamped(WATCHED_TURNS - 1)), told.clone()));
    blueprint.script.triggers.push(Trigger::once(When::Start, told[..1].to_vec()));
    wire(&mut blueprint, start, rng);
    blueprint.kit = Some(content.tools.iter().map(|(kind, _)| kind).collect());
    (blueprint.start, blueprint.bell) = (Some(start), Some(0));
    night.falls_on(blueprint)
}

/// A winch and a plate beside the start, and a foretold tick, each with a few consequences of any sort.
fn wire(blueprint: &mut Blueprint, start: Pos, rng: &mut Rng) {
    let (content, id) = (Content::shipped(), Id::new);
    let is_free = |&pos: &Pos| {
        content.terrain[blueprint.terrain[pos]].is_ground()
            && blueprint.lights.iter().all(|light| light.at != pos)
            && blueprint.monsters.iter().all(|it| it.at != pos && !it.patrol.contains(&pos))
    };
    let mut free: Vec<_> = blueprint.terrain.size().positions().filter(is_free).collect();
    free.shuffle(rng);
    let [gate, post, entrance] = [free[0], free[1], free[2]];
    free.drain(..3);
    free.sort_by_key(|pos| pos.steps_to(start));
    for (name, at) in [("winch", free[0]), ("plate", free[1]), ("door", free[2]), ("portcullis", gate)] {
        blueprint.terrain[at] = content.terrain.named(name).unwrap();
        blueprint.script.places.insert(id(name), Place::cell(at));
    }
    let (kind, name, facing, holds) = (id("guard"), None, None, None);
    let newcomer = MonsterSpec {
        kind,
        name,
        at: entrance,
        facing,
        patrol: vec![post, entrance],
        holds,
        state: Repose::Awake,
    };
    let consequences = [
        Consequence::Terrain(id("portcullis"), id("raised gate")),
        Consequence::Terrain(id("portcullis"), id("portcullis")),
        Consequence::Douse(id(builtin::EVERYWHERE)),
        Consequence::Light(id(builtin::EVERYWHERE)),
        Consequence::Noise(id("portcullis"), Num::clamped(6)),
        Consequence::Patrol(id(builtin::ANYONE), vec![post, entrance]),
        Consequence::Face(id(builtin::ANYONE), Dir::West),
        Consequence::Spawn(newcomer),
    ];
    let causes = [
        (When::Use(id("winch")), "", &consequences[..]),
        (When::If(Condition::Weighed(id("plate"))), "", &consequences[..4]),
        (When::Turn(Num::clamped(WATCHED_TURNS + 6)), "the hour strikes", &consequences[..]),
    ];
    for (when, foretold, choices) in causes {
        let then = std::iter::repeat_with(|| choices.choose(rng).unwrap().clone()).take(2).collect();
        let (delay, foretold) = (Num::clamped(rng.random_range(0..3)), Text::new(foretold));
        blueprint.script.triggers.push(Trigger {
            repeat: true,
            delay,
            foretold,
            ..Trigger::once(when, then)
        });
    }
}

/// The hall after a long watch, if that taught every schedule. Not every thief can hide, so a plain one watches.
fn studied(night: Night, rng: &mut Rng) -> Option<Game> {
    let start =
        Game::on_map(&Content::shipped(), &hall(night, rng), Difficulty::Normal, night.vision()).unwrap();
    let thief = start.world().thief.clone();
    let mut game = altered(&start, |world| world.thief = Thief { pos: thief.pos, ..Thief::new(5) });
    for _ in 0..WATCHED_TURNS {
        game.act(Action::Wait).ok().filter(|_| game.view().tally.alarms == 0)?;
    }
    let game = altered(&game, |world| world.thief = thief);
    let (world, view) = (game.world(), game.view());
    let is_predicted =
        |tag: Tag| view.memory.acquaintances[tag.0].image.as_ref().is_some_and(|it| it.on_schedule);
    let knows_all = world.crowd.all().iter().all(|monster| monster.tag.is_some_and(is_predicted))
        && world.stage.lamps() == &view.memory.lamps
        // A lantern whose bearer he could not see leaves him wrong about the light.
        && view.imagine().stage.stray_light().next().is_none();
    knows_all.then_some(game)
}

/// Gives how many of the plans ran their whole length undisturbed.
fn try_plans(halls: u64) -> u64 {
    let (mut whole, mut verbs) = (0, BTreeSet::new());
    for night in (0..halls).map(Night::of) {
        let mut rng = rng(night.seed);
        let mut game = (0..200).find_map(|_| studied(night, &mut rng)).unwrap_or_else(|| panic!("{night:?}"));
        let (known, acquainted) = (game.view().memory.wiring.clone(), game.view().memory.acquaintances.len());
        let (mut plan, mut foreseen) = (Plan::new(game.view()), Vec::new());
        for _ in 0..300 {
            let action = any_action(plan.view(), &mut rng);
            // Most plans should keep out of trouble, or few would run their whole length.
            let is_rash = plan.view().forecast(action).is_none_or(|forecast| forecast.worst() != Risk::Safe);
            if (!is_rash || rng.random_ratio(1, 30)) && plan.insert(action).is_ok() {
                let poses: Vec<(Tag, Pose)> =
                    plan.view().monsters.iter().map(|it| (it.tag, it.pose)).collect();
                foreseen.push((poses, plan.view().thief.health));
            }
            if foreseen.len() == TRIED_TURNS {
                break;
            }
        }
        let hidden = |game: &Game| {
            let script = &game.world().script;
            let is_hidden = |(index, _): &(&usize, &i32)| !known.contains(index);
            Vec::from_iter(
                script
                    .fired
                    .iter()
                    .chain(&script.pending)
                    .filter(is_hidden)
                    .map(|(&index, &turn)| (index, turn)),
            )
        };
        let hidden_before = hidden(&game);
        let is_undisturbed = plan.steps().iter().zip(foreseen).all(|(step, (poses, health))| {
            let context = format!(
                "{night:?}: {step:?} of {:?}",
                plan.steps().iter().map(|it| it.action).collect::<Vec<_>>()
            );
            game.act(step.action).expect(&context);
            verbs.extend(format!("{:?}", step.resolved).split(['(', ' ']).next().map(str::to_owned));
            let (world, crowd) = (game.world(), game.world().crowd.all());
            let noticed = crowd.iter().any(|monster| monster.contact);
            assert_eq!(
                (world.thief.pos, world.thief.health, noticed),
                (step.to, health, step.risk != Risk::Safe),
                "{context}"
            );
            for (tag, pose) in poses {
                // Those whom a trigger brings on are numbered as he comes to see them, so they go by their pose.
                let is_it =
                    |it: &&Monster| if tag.0 < acquainted { it.tag == Some(tag) } else { it.pose == pose };
                let monster = crowd.iter().find(is_it).expect(&context);
                assert_eq!(monster.pose, pose, "{context}: {monster:?}");
            }
            // He cannot know where searchers will look, or what a hidden trigger will do.
            crowd.iter().all(|monster| !monster.stance().is_alarmed()) && hidden(&game) == hidden_before
        });
        whole += u64::from(is_undisturbed && plan.steps().len() == TRIED_TURNS);
    }
    let untried =
        ["Wait", "Go", "Peep", "Operate", "Haul", "Use"].into_iter().find(|verb| !verbs.contains(*verb));
    assert!(whole > halls / 4 && untried.is_none(), "{whole} of {halls} were whole, with {verbs:?}");
    println!("{whole} of {halls} were whole, with {verbs:?}");
    whole
}

#[test]
fn where_everyone_is_known_a_plan_comes_true_exactly() {
    try_plans(Night::round());
}

#[test]
#[ignore = "takes half a minute"]
fn a_thousand_halls_of_plans_come_true_exactly() {
    println!("{} ran their whole length undisturbed", try_plans(1000));
}

#[test]
fn pointing_at_a_walker_closes_in_behind_him_and_robs_him() {
    let round = r#"monsters: [(kind: "guard", at: $1, facing: East, patrol: [$2, $1], holds: ["jewel"])],
        triggers: [(when: Start, then: [Roster("anyone")])]"#;
    let mut scene = scene("..1......2.\n...........\n@..........", round);
    let mut plan = Plan::new(scene.view());
    plan.go_to(scene.at('1')).unwrap();
    assert_eq!((carry_out(&mut scene, &plan), scene.was_noticed()), (Stop::PlanDone, false));
    assert!(scene.monster(0).holds.is_empty() && scene.view().thief.haul > 0);
}

#[test]
fn a_theft_that_bars_a_stair_which_he_has_not_seen_moves_the_way_out() {
    let getaway = r#"objective: [Take("jewel")], triggers: [(when: Take("jewel"), foretold: "the stair is barred",
        then: [Terrain("exit", "wall"), Terrain("start", "stair")])]"#;
    let mut scene = scene("@..j+..>", getaway);
    let mut plan = Plan::new(scene.view());
    plan.head_for(scene.at('j')).unwrap();
    assert_eq!(
        (scene.view().memory.exit, plan.view().memory.exit),
        (Some(scene.at('>')), Some(scene.at('@')))
    );
    plan.head_for(scene.at('@')).unwrap();
    assert_eq!(carry_out(&mut scene, &plan), Stop::Left);
}

#[test]
fn heading_for_the_stair_robs_nobody_who_stands_on_it() {
    let guard = r#"monsters: [(kind: "guard", at: (3, 0), facing: East, patrol: [(9, 0), (3, 0)], holds: ["jewel"])]"#;
    let mut scene = scene("@..>......", guard);
    let mut plan = Plan::new(scene.view());
    plan.head_for(scene.at('>')).unwrap();
    assert_eq!((carry_out(&mut scene, &plan), scene.view().thief.haul), (Stop::Left, 0));
}

#[test]
fn a_way_out_that_opens_early_breaks_no_plan() {
    let opens = r#"places: {"way": [$1]}, triggers: [(when: Turn(1), then: [Terrain("way", "stair")])]"#;
    let mut scene = scene("@...1.>", opens);
    let plan = plan(&scene, "lll");
    assert_eq!(carry_out(&mut scene, &plan), Stop::PlanDone);
}

#[test]
fn a_stranger_round_the_corner_stops_a_plan_once_and_one_too_far_off_to_see_never() {
    for (corner, stop) in [
        ("###1\n###.\n@...", Stop::Stranger { side: Dir::NorthEast, is_walking: false }),
        ("###1\n###.\n###.\n###.\n@...", Stop::PlanDone),
    ] {
        let mut scene = scene(corner, &one("guard", "North"));
        let mut plan = Plan::new(scene.view());
        plan.go_to(Pos::new(3, scene.pos().y)).unwrap();
        assert_eq!(carry_out(&mut scene, &plan), stop);
        let mut rest = Plan::new(scene.view());
        rest.go_to(Pos::new(3, scene.pos().y)).unwrap();
        assert_eq!((carry_out(&mut scene, &rest), scene.pos().x), (Stop::PlanDone, 3));
    }
}

#[test]
fn a_plan_says_that_the_thief_would_be_dead() {
    let scene = scene("@1", &one("guard", "West"));
    let mut plan = plan(&scene, "");
    let refusal = (0..30).find_map(|_| plan.insert(Action::Wait).err());
    assert_eq!(refusal, Some(PlanRefusal::Dead));
}

#[test]
fn where_no_wait_at_the_start_will_do_it_pauses_on_the_way() {
    let map = "
        ##1###2##
        ##.###.##
        ##.###.##
        @.......3";
    let fields = r#"monsters: [(kind: "gargoyle", name: "a", at: $1, facing: South), (kind: "gargoyle", name: "b", at: $2, facing: South)],
        triggers: [
            (when: Start, then: [Reveal("everywhere"), Roster("anyone")]),
            (when: Turn(3), foretold: "one looks away", then: [Face("a", North)]),
            (when: Turn(7), foretold: "it looks back", then: [Face("a", South)]),
            (when: Turn(18), foretold: "the other looks away", then: [Face("b", North)]),
        ]"#;
    let mut scene = scene(map, fields);
    let mut plan = Plan::new(scene.view());
    plan.go_to(scene.at('3')).unwrap();
    plan.wait_until_clear().unwrap();
    carry_out(&mut scene, &plan);
    assert_eq!((scene.pos(), scene.was_noticed()), (scene.at('3'), false));
}

#[test]
fn a_short_pause_on_the_way_is_preferred_to_a_long_wait_at_the_start() {
    let map = "
        ##1###2##
        ##.###.##
        ##.###.##
        @.......3";
    let fields = r#"monsters: [(kind: "gargoyle", name: "a", at: $1, facing: North), (kind: "gargoyle", name: "b", at: $2, facing: South)],
        triggers: [
            (when: Start, then: [Reveal("everywhere"), Roster("anyone")]),
            (when: Turn(4), foretold: "one looks round", then: [Face("a", South)]),
            (when: Turn(10), foretold: "the other looks away", then: [Face("b", North)]),
            (when: Turn(30), foretold: "the first looks away", then: [Face("a", North)]),
        ]"#;
    let scene = scene(map, fields);
    let mut plan = Plan::new(scene.view());
    plan.go_to(scene.at('3')).unwrap();
    assert!(matches!(plan.wait_until_clear(), Ok(1..10)), "{:?}", plan.steps());
}

#[test]
fn with_all_known_a_clear_plan_runs_to_its_end_among_searchers() {
    let map = "
        .........
        .O.O.O.O.
        @1.....2.
        .O.O.O.O.
        .........";
    let fields = r#"par: 5,
        monsters: [(kind: "guard", at: $1, facing: East), (kind: "guard", at: $2, facing: West, patrol: [(3, 2), $2])]"#;
    let mut among_searchers = 0;
    for seed in 0..12 {
        let (mut scene, mut rng) = (scene(map, fields), rng(seed));
        let mut plan = plan(&scene, "l");
        for _ in 0..200 {
            let step = Action::Step(Dir::ALL[rng.random_range(0..8)]);
            if plan.insert(step).is_ok() && plan.steps().last().is_some_and(PlannedStep::goes_wrong) {
                plan.undo_turn();
            }
        }
        assert_eq!(carry_out(&mut scene, &plan), Stop::PlanDone, "seed {seed}");
        among_searchers += scene.view().alert;
    }
    assert!(among_searchers > 0);
}

#[test]
fn a_sighting_by_one_whose_round_is_unknown_is_called_a_guess() {
    let doubt_of_the_sighting = |fields: &str| {
        let scene = scene("@........1.........", fields);
        let plan = plan(&scene, "llllllll");
        plan.steps().iter().find(|step| step.risk > Risk::Safe).unwrap().doubt
    };
    let walker = "monsters: [(kind: \"guard\", at: $1, facing: West, patrol: [(6, 0), (18, 0)])]";
    assert_eq!(doubt_of_the_sighting(walker), Some(duskwalk::game::Doubt::Guess));
    assert_eq!(doubt_of_the_sighting(&one("guard", "West")), None);
}

#[test]
fn a_plan_foretells_a_searcher_on_known_ground_whatever_the_seed() {
    let map = "
        ...................
        ............T......
        @..............1...
        .................T.
        ...................";
    let fields =
        format!(r#"{} triggers: [(when: Start, then: [Reveal("everywhere")])]"#, one("guard", "East"));
    let mut scene = scene(map, &fields);
    let around = scene.at('1');
    scene.alter(|world| {
        std::sync::Arc::make_mut(&mut world.briefing).seed = Seed(77);
        world.crowd.all_mut()[0].mind = Mind::Searching { around, spot: Pos::new(18, 0), turns: 30 };
    });
    let (mut plan, mut stood_on) = (plan(&scene, &".".repeat(20)), BTreeSet::new());
    assert_eq!(marks(&plan), ".".repeat(20));
    for turn in 1..=20 {
        plan.scrub(turn);
        let pose = scene.act(Action::Wait).monster(0).pose;
        assert_eq!(plan.view().known_monsters().next().map(|it| it.pose), Some(pose), "turn {turn}");
        stood_on.insert(pose.pos);
    }
    assert!(stood_on.len() > 5, "{stood_on:?}");
}

#[test]
fn a_clear_plan_warns_of_whoever_would_find_him_where_it_ends() {
    let fields = r#"monsters: [(kind: "gargoyle", name: "a", at: $1, facing: North)],
        triggers: [(when: Turn(4), foretold: "it turns", then: [Face("a", South)])]"#;
    let scene = scene("..1..\n.....\n@....", fields);
    let warning = |keys| aftermath(scene.view(), &plan(&scene, keys));
    assert!(warning("ll").is_some_and(|it| it.contains("the gargoyle would see you")), "{:?}", warning("ll"));
    assert_eq!(warning("kk"), None);
}

#[test]
fn a_statue_bars_the_way_guessed_for_a_nearer_walker_from_the_first_sight_of_both() {
    let cast = r#"monsters: [(kind: "guard", at: $1, facing: East, patrol: [(6, 0), $1]), (kind: "gargoyle", at: $2, facing: East)]"#;
    let scene = scene("@...1...2....", cast);
    let guess = scene.view().memory.acquaintances[0].image.as_ref().unwrap().monster.beat.post.pos;
    assert_eq!(guess, scene.at('2').step(Dir::West));
}

#[test]
fn a_latch_on_his_own_side_is_named_before_the_key() {
    let wired = r#"legend: {'l': "latch"}, places: {"latch": [(0, 0)], "lock": [(3, 0)]},
        triggers: [(when: Start, then: [Reveal("everywhere")]), (when: Use("latch"), then: [Terrain("lock", "open door")])]"#;
    let reason = |map| {
        let scene = scene(map, wired);
        scene.view().why_no_way(scene.at('1'))
    };
    assert!(matches!(reason("l@.L.1"), Stop::Wired { .. }), "{:?}", reason("l@.L.1"));
    assert!(matches!(reason("l1.L.@"), Stop::Locked(_)), "{:?}", reason("l1.L.@"));
}

#[test]
fn a_plan_waits_for_footsteps_that_come_on_over_unknown_ground() {
    let map = "
        1......*
        ######.#
        ######.#
        ######@#";
    let mut scene = scene(map, r#"monsters: [(kind: "guard", at: $1, facing: East, patrol: [(5, 0), $1])]"#);
    let plan = plan(&scene, "kkk");
    let stop = carry_out(&mut scene, &plan);
    assert_eq!(stop, Stop::Stranger { side: Dir::West, is_walking: true });
}

#[test]
fn a_doubt_is_told_though_a_later_step_goes_wrong() {
    let scene = scene("@......*1", &one("guard", "West"));
    let mut steps = plan(&scene, "llll").steps().to_vec();
    steps[0].doubt = Some(Doubt::Light);
    let (_, words) = verdict(scene.view(), &steps, None);
    assert!(words.starts_with("Turn 1 is in doubt. In 3 turns the guard"), "{words}");
}
