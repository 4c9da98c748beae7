//! Whatever sees you, you can see.

use duskwalk::content::SIGHT_RADIUS;
use duskwalk::fov::{Field, Radius};
use duskwalk::game::world::Mind;
use duskwalk::game::{Action, Game, Stealth};
use duskwalk::grid::{Area, Dir, Pos};

use crate::scene::{one, scene};
use crate::varied::{Night, Player, rng};

/// Those who have just noticed the thief from where the reference field of view shows him nothing. The view
/// cannot judge this, since it is made to show whoever notices him.
fn unfair_watchers(before: &Game, after: &Game) -> Vec<Pos> {
    let (thief, opacity) = (after.world().thief.pos, after.world().stage.opacity());
    let mut truth = Field::default();
    truth.compute_reference(opacity, thief, Radius::clamped(SIGHT_RADIUS));
    // Doors and smoke change after the check, so a stretch in which any did proves nothing.
    let is_unchanged = |pos| before.world().stage.opacity().is_opaque(pos) == opacity.is_opaque(pos);
    let watchers = after.world().crowd.all().iter().filter(|monster| monster.contact);
    // A trigger may wall off one whom he has just slipped past.
    let is_felt = |pos| [before, after].iter().any(|it| it.world().stage.is_beside(pos, thief));
    let hidden =
        watchers.map(|monster| monster.pose.pos).filter(|&pos| !truth.contains(pos) && !is_felt(pos));
    hidden.filter(|&pos| Area::spanning(pos, thief).positions().all(is_unchanged)).collect()
}

#[test]
fn under_each_algorithm_thief_and_twist_nobody_notices_the_thief_from_where_he_cannot_see() {
    let mut unfair_without_the_rule = 0;
    for night in (0..Night::round()).map(Night::of) {
        let mut rng = rng(night.seed);
        let mut game = night.in_a_jumble(&mut rng);
        let mut player = Player::new(rng);
        for _ in 0..50 {
            let Some(action) = player.choose(game.view()) else { break };
            let (before, mut one_way) = (game.clone(), game.clone());
            game.act(action).unwrap();
            assert_eq!(unfair_watchers(&before, &game), [], "{night:?}: {action:?}");
            one_way.act(Action::SetStealth(Stealth::OneWay)).unwrap();
            if one_way.act(action).is_ok() {
                unfair_without_the_rule += unfair_watchers(&before, &one_way).len();
            }
        }
    }
    assert!(
        unfair_without_the_rule > 20,
        "the games put the rule to too few tests: {unfair_without_the_rule}"
    );
}

/// The guard in the corridor sees a corner of the thief's cell, and the thief sees nothing of the guard's.
const UNFAIR: &str = "
    ######i#
    ######@#
    1.......
    ########";

#[test]
fn with_symmetric_stealth_off_a_guard_that_you_cannot_see_notices_you() {
    let mut scene = scene(UNFAIR, &one("guard", "East"));
    scene.act(Action::SetStealth(Stealth::OneWay)).wait(1);
    assert!(scene.was_noticed() && scene.view().monsters.is_empty());
}

#[test]
fn with_symmetric_stealth_on_the_same_guard_does_not() {
    let mut scene = scene(UNFAIR, &one("guard", "East"));
    assert!(!scene.wait(1).was_noticed() && scene.view().monsters.is_empty());
}

#[test]
fn one_who_lies_in_wait_unseen_does_not_strike_a_hunted_thief_at_first_sight() {
    let fields = r#"legend: {'C': "curtain"},
        monsters: [(kind: "guard", at: $1, facing: East), (kind: "guard", at: $2, facing: West)]"#;
    let mut scene = scene("1.....@C2\n#####*###", fields);
    scene.wait_until(4, |scene| scene.view().is_hunted());
    let at = scene.at('C');
    scene.alter(|world| {
        let lurker = &mut world.crowd.all_mut()[1];
        (lurker.mind, lurker.timers.poised) = (Mind::Hunting { at, heading: None, turns: 9 }, 5);
        lurker.next = lurker.pose;
    });
    let health = scene.health();
    assert!(!scene.sees('2') && !scene.view().forecast(Action::Step(Dir::East)).unwrap().hurt);
    assert_eq!((scene.play("l").health(), scene.pos().steps_to(scene.monster(1).pose.pos)), (health, 1));
}
