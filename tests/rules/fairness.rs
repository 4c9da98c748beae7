//! Whatever sees you, you can see.

use duskwalk::fov::Algorithm;
use duskwalk::game::{Action, Stealth, Vision};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scene::{one, scene};
use crate::varied::{Player, game_on, jumble, rng};

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn under_each_algorithm_no_monster_notices_the_thief_unshown(seed: u64) {
        for algorithm in Algorithm::ALL {
            let mut rng = rng(seed);
            let mut game = game_on(jumble(&mut rng), Vision { algorithm, stealth: Stealth::Symmetric }, &mut rng);
            let mut player = Player::new(rng);
            for _ in 0..50 {
                let Some(action) = player.choose(game.view()) else { break };
                game.act(action).unwrap();
                for monster in game.world().crowd.all().iter().filter(|monster| monster.contact) {
                    prop_assert!(game.view().standing_at(monster.pose.pos).is_some(), "{algorithm}: {monster:?}");
                    let adjacent = monster.pose.pos.steps_to(game.view().thief.pos) == 1;
                    let line = duskwalk::fov::symmetric_line(game.world().stage.opacity(), monster.pose.pos, game.view().thief.pos);
                    prop_assert!(!line || adjacent || game.view().in_view(monster.pose.pos));
                }
            }
        }
    }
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
