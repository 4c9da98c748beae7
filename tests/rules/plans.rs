//! Plans: laid on what the thief knows, and true when he knows enough.

use duskwalk::content::{Blueprint, Content, Difficulty, PlacedLight, PlacedMonster, Repose};
use duskwalk::fov::Algorithm;
use duskwalk::game::{Action, Game, LONGEST_PLAN, Plan, PlanRefusal, Pose, Risk, Stance, Stop, Tag, Vision};
use duskwalk::grid::{Dir, Grid, Pos, Size};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::scene::{Scene, action_of, one, scene};
use crate::varied::{Rng, any_action, rng};

fn plan(scene: &Scene, keys: &str) -> Plan {
    Plan::of(scene.view(), keys.chars().map(action_of))
}

fn marks(plan: &Plan) -> String {
    let mark = |step: &duskwalk::game::PlannedStep| match step.risk {
        Risk::Safe if step.unsure => '~',
        Risk::Safe => '.',
        Risk::Glimpsed => '?',
        Risk::Caught => '!',
    };
    plan.steps().iter().map(mark).collect()
}

fn carry_out(scene: &mut Scene, plan: &Plan) -> Stop {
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
fn steps_within_reach_of_an_unstudied_walker_are_unsure() {
    let mut scene = scene(HALL, WALKER);
    scene.wait_until(20, |scene| scene.monster(0).pose.pos.x == 6);
    assert_eq!(marks(&plan(&scene, "hh......")), "....~~~~");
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
    let mut long = plan(&scene, &".".repeat(30));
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
    assert!(matches!(stop, Stop::PlanFails | Stop::Footsteps) && !scene.was_noticed(), "{stop:?}");
}

/// Crossing patrols among pillars and torches, watched from under a table.
fn hall(rng: &mut Rng, algorithm: Algorithm) -> Game {
    let content = Content::shipped();
    let [floor, pillar, table] =
        ["floor", "pillar", "table"].map(|name| content.terrain.named(name).unwrap());
    let (size, start) = (Size::new(21, 15), Pos::new(10, 7));
    let ground = |pos: Pos| {
        if pos == start {
            table
        } else if rng.random_ratio(1, 25) {
            pillar
        } else {
            floor
        }
    };
    let mut blueprint = Blueprint::bare(Grid::from_fn(size, ground));
    let mut free: Vec<_> = size.positions().filter(|&pos| blueprint.terrain[pos] == floor).collect();
    free.shuffle(rng);
    let mut place = || free.pop().unwrap();
    let torch = content.lights.named("torch").unwrap();
    blueprint.lights = (0..2).map(|_| PlacedLight { kind: torch, at: place() }).collect();
    for _ in 0..rng.random_range(2..6) {
        let name =
            ["guard", "guard", "lantern-bearer", "captain", "porter", "bell-ringer"].choose(rng).unwrap();
        let (kind, facing) = (content.monsters.named(name).unwrap(), *Dir::ALL.choose(rng).unwrap());
        let patrol = (0..*[0, 2, 2, 3].choose(rng).unwrap()).map(|_| place()).collect();
        let monster = PlacedMonster { kind, at: place(), facing, patrol, holds: None, state: Repose::Awake };
        blueprint.monsters.push(monster);
    }
    blueprint.talents = content
        .talents
        .iter()
        .filter(|(_, def)| def.perks.contains(&duskwalk::content::Perk::KnowsLayout))
        .map(|(kind, _)| kind)
        .collect();
    (blueprint.start, blueprint.bell) = (Some(start), Some(0));
    Game::on_map(&content, &blueprint, Difficulty::Normal, Vision { algorithm, ..Vision::default() }).unwrap()
}

/// Gives how many plans were tried, and how many of them ran their whole length undisturbed.
fn try_plans(halls: u64) -> (usize, usize) {
    let (mut tried, mut whole) = (0, 0);
    for (seed, algorithm) in (0..halls).zip(Algorithm::ALL.into_iter().cycle()) {
        let mut rng = rng(seed);
        let mut game = hall(&mut rng, algorithm);
        let knows_all =
            |game: &Game| {
                let (world, view) = (game.world(), game.view());
                let is_predicted = |tag: Tag| {
                    view.memory.acquaintances[tag.0].image.as_ref().is_some_and(|it| it.on_schedule)
                };
                world.crowd.all().iter().all(|monster| {
                    monster.tag.is_some_and(is_predicted) && monster.stance() != Stance::Hunting
                }) && world.stage.lamps() == &view.memory.lamps
            };
        for _ in 0..120 {
            _ = game.act(Action::Wait);
        }
        if !knows_all(&game) {
            continue;
        }
        let (mut plan, mut foreseen) = (Plan::new(game.view()), Vec::new());
        for _ in 0..300 {
            let action = any_action(plan.view(), &mut rng);
            // Most plans should keep out of trouble, or few would run their whole length.
            let is_rash = plan.view().forecast(action).is_none_or(|forecast| forecast.worst() != Risk::Safe);
            if (!is_rash || rng.random_ratio(1, 30)) && plan.insert(action).is_ok() {
                let mut poses: Vec<(Tag, Pose)> =
                    plan.view().monsters.iter().map(|it| (it.tag, it.pose)).collect();
                poses.sort_by_key(|&(tag, _)| tag);
                foreseen.push(poses);
            }
        }
        tried += 1;
        let is_undisturbed = plan.steps().iter().zip(foreseen).all(|(step, poses)| {
            game.act(step.action).unwrap();
            let crowd = game.world().crowd.all();
            let noticed = crowd.iter().any(|monster| monster.contact);
            assert_eq!(
                (game.view().thief.pos, noticed),
                (step.to, step.risk != Risk::Safe),
                "seed {seed}: {step:?}"
            );
            for (tag, pose) in poses {
                assert_eq!(
                    crowd.iter().find(|it| it.tag == Some(tag)).unwrap().pose,
                    pose,
                    "seed {seed}: {step:?}"
                );
            }
            crowd.iter().all(|monster| !monster.stance().is_alarmed())
        });
        whole += usize::from(is_undisturbed && plan.steps().len() == LONGEST_PLAN);
    }
    assert!(tried as u64 > halls / 4 && whole > tried / 3, "{tried} tried, {whole} whole");
    (tried, whole)
}

#[test]
fn where_everyone_is_known_a_plan_comes_true_exactly() {
    try_plans(48);
}

#[test]
#[ignore = "takes half a minute"]
fn a_thousand_halls_of_plans_come_true_exactly() {
    println!("(tried, whole length) {:?}", try_plans(1000));
}
