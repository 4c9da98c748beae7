//! Each relic, against the same scene without it.

use duskwalk::game::{Action, Flaming, Refusal, Risk, Stance};
use duskwalk::grid::Dir;

use crate::scene::{Scene, one, scene};
use crate::talents::compare;

#[track_caller]
fn only_with(relic: &str, map: &str, fields: &str, trial: impl Fn(&mut Scene) -> bool) {
    assert_eq!(compare(relic, map, fields, trial), (false, true));
}

fn has_smoke(scene: &Scene) -> bool {
    scene.game.world().stage.smoke().contains_key(&scene.at('@'))
}

fn has_breath(scene: &Scene) -> bool {
    scene.view().thief.winded == 0
}

fn is_dark(scene: &Scene) -> bool {
    scene.game.world().stage.lamps()[&scene.at('*')].flaming == Flaming::Dead
}

/// Uses the tool that the relic grants, which costs breath and is never spent.
fn using(relic: &str, map: &str, fields: &str, mark: char) -> Scene {
    let mut scene = scene(map, &format!("talents: [\"{relic}\"], kit: [], {fields}"));
    let tools = scene.view().thief.tools.clone();
    let action = Action::Use { slot: 0, target: scene.at(mark) };
    assert!(matches!(scene.act(action).refusal(action), Refusal::Winded(_)));
    assert_eq!(scene.view().thief.tools, tools);
    scene
}

#[test]
fn a_relic_is_learnt_by_taking_it_and_only_once() {
    let mut scene = scene("@AA", "legend: {'A': \"ash slippers\"}");
    assert_eq!(scene.play("ll").view().thief.talents.len(), 1);
}

#[test]
fn ash_slippers_leave_smoke_where_a_dash_began() {
    only_with("ash slippers", "@....", "", |scene| has_smoke(scene.play("L")));
}

#[test]
fn moths_candle_dazzles_those_near_a_snuffed_flame() {
    only_with("moth's candle", "@*1", &one("guard", "East"), |scene| {
        scene.play("l").monster(0).demeanour().dazzled
    });
}

#[test]
fn poppy_thimble_fells_whoever_is_robbed_even_as_he_walks_on() {
    let cast = "monsters: [(kind: \"guard\", at: $1, facing: East, patrol: [$2], holds: [\"purse\"])]";
    only_with("poppy thimble", "@1....2", cast, |scene| scene.play("l").stance() == Stance::Out);
}

#[test]
fn sextons_latch_wedges_a_door_as_it_is_closed() {
    only_with("sexton's latch", "@'.", "", |scene| {
        !scene.act(Action::Close(Dir::East)).game.world().stage.wedges().is_empty()
    });
}

#[test]
fn wet_flint_puts_out_flames_where_a_throw_lands() {
    only_with("wet flint", "@...2*", "", |scene| is_dark(scene.throw('2')));
}

#[test]
fn spys_monocle_keeps_in_view_those_seen_through_a_keyhole() {
    only_with("spy's monocle", ".@+..1", &one("guard", "East"), |scene| {
        !scene.act(Action::Peep(Dir::East)).play("h").view().monsters.is_empty()
    });
}

#[test]
fn jesters_bells_dazzle_whoever_is_slipped_past_and_give_the_breath_back() {
    let slip = |scene: &mut Scene| (scene.play(".l").monster(0).demeanour().dazzled, has_breath(scene));
    assert_eq!(compare("jester's bells", "@1.", &one("guard", "West"), slip), ((false, false), (true, true)));
}

#[test]
fn cuttle_charm_answers_a_blow_with_smoke() {
    only_with("cuttle charm", "@1", &one("guard", "West"), |scene| {
        scene.wait_until(5, |scene| scene.health() < 5);
        has_smoke(scene)
    });
}

#[test]
fn bellows_locket_gives_breath_for_a_snuffed_flame() {
    only_with("bellows locket", "@...*", "", |scene| has_breath(scene.play("Ll")));
}

#[test]
fn acrobats_sash_gives_breath_for_a_vault() {
    only_with("acrobat's sash", "@...=.", "", |scene| has_breath(scene.play("Ll")));
}

#[test]
fn parrots_tongue_calls_a_guard_from_afar() {
    assert_eq!(using("parrot's tongue", "@...2..1", &one("guard", "East"), '2').stance(), Stance::Curious);
}

#[test]
fn magpie_glove_reaches_through_bars() {
    assert_eq!(using("magpie glove", "@|j", "", 'j').view().thief.satchel.len(), 1);
}

#[test]
fn draught_whistle_puts_out_a_far_flame() {
    assert!(is_dark(&using("draught whistle", "@...*", "", '*')));
}

#[test]
fn carpet_bag_unrolls_where_a_throw_lands_and_where_a_haul_began() {
    only_with("carpet bag", "@...:", "", |scene| scene.throw(':').ground(':') == "carpet");
    only_with("carpet bag", ":@X.", "", |scene| scene.act(Action::Haul(Dir::East)).ground(':') == "carpet");
}

#[test]
fn sandmans_cosh_fells_those_beside_the_one_struck() {
    let cast = "monsters: [(kind: \"guard\", at: $2, facing: East), (kind: \"guard\", at: $1, facing: East)]";
    only_with("sandman's cosh", "@12", cast, |scene| scene.play("l").stance() == Stance::Out);
}

#[test]
fn lamplighters_coat_must_be_seen_from_nearer_in_light() {
    only_with("lamplighter's coat", "1......@*", &one("guard", "East"), |scene| {
        scene.foretold(Action::Wait) == Risk::Safe
    });
}
