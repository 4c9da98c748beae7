//! The perks that twists and burdens lay on the thief.

use duskwalk::content::{Num, Perk};
use duskwalk::game::{Action, Refusal, Risk, Stance};
use duskwalk::grid::Dir;

use crate::scene::{Scene, one, scene};

fn under(perk: Perk, map: &str, fields: &str) -> Scene {
    scene(map, fields).alter(|world| world.thief.passing.push(perk)).clone()
}

#[test]
fn a_conspicuous_thief_is_seen_further_in_the_dark() {
    under(Perk::Conspicuous(Num::clamped(2)), "1......@", &one("guard", "East")).assert_watched("1!???..@");
}

#[test]
fn haze_shortens_sight_in_light_but_not_below_that_in_the_dark() {
    let hazy = |cells| under(Perk::Haze(Num::clamped(cells)), "1;;;;;;;;@", &one("guard", "East"));
    hazy(4).assert_watched("1!???;;;;@");
    hazy(12).assert_watched("1!?;;;;;;@");
}

#[test]
fn short_sight_hides_far_ground_but_never_somebody_who_could_see_you() {
    let scene = under(Perk::ShortSight(Num::clamped(13)), "1.2....@*", &one("guard", "East"));
    assert!(!scene.sees('2') && scene.sees('1') && scene.risk('.') == Risk::Glimpsed);
}

#[test]
fn lightning_is_foretold_and_lights_everything_for_one_turn() {
    let mut scene = under(Perk::Lightning(Num::clamped(5)), "1....@", &one("guard", "East"));
    for turns in (2..=5).rev() {
        assert_eq!((scene.view().lightning(), scene.foretold(Action::Wait)), (Some(turns), Risk::Safe));
    }
    assert_eq!((scene.view().lightning(), scene.foretold(Action::Wait)), (Some(1), Risk::Glimpsed));
    assert!(scene.is_lit('@') && !scene.wait(1).is_lit('@'));
}

#[test]
fn thunder_covers_three_turns_of_steps_after_the_flash() {
    let is_heard_after = |waits| {
        let mut scene = under(Perk::Lightning(Num::clamped(10)), "@:..1", &one("guard", "East"));
        let foretold = scene.wait(waits).view().forecast(Action::Step(Dir::East)).unwrap().heard;
        assert_eq!(scene.play("l").stance() != Stance::Calm, foretold);
        foretold
    };
    assert_eq!([0, 9, 10, 12, 13].map(is_heard_after), [true, true, false, false, true]);
}

#[test]
fn a_heavy_step_is_heard_on_plain_floor_but_not_on_carpet() {
    let stance = |map| under(Perk::HeavyStep(Num::clamped(2)), map, &one("guard", "East")).play("l").stance();
    assert_eq!(["@..1", "@...1", "@,.1"].map(stance), [Stance::Curious, Stance::Calm, Stance::Calm]);
}

#[test]
fn a_burden_stops_the_dash_of_whoever_takes_it() {
    let mut scene = scene("@B....", "legend: {'B': \"strongbox\"}");
    assert!(scene.view().resolve(Action::Dash(Dir::East)).is_ok());
    assert_eq!(scene.play("l").refusal(Action::Dash(Dir::East)), Refusal::Laden);
}

#[test]
fn a_floor_can_lend_a_way_of_moving() {
    assert_eq!(under(Perk::Climbs, "@#.", "").play("ll").pos().x, 2);
    assert_eq!(under(Perk::LongDash(Num::clamped(1)), "@.....", "").play("L").pos().x, 4);
}

#[test]
fn health_from_a_floor_counts() {
    let plain = scene("@.>", "").view().thief.max_health;
    let hale = scene("@.>", "perks: [Health(3)]");
    assert_eq!((hale.health(), hale.view().thief.max_health), (plain + 3, plain + 3));
}
