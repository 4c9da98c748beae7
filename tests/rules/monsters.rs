//! Each monster's own way of perceiving.

use std::collections::BTreeSet;

use duskwalk::content::Content;
use duskwalk::game::{Action, Attack, Event, Flaming, Refusal, Risk, Stance};
use duskwalk::grid::Dir;

use crate::scene::{assert_each_has_a_scenario, one, scene};

#[test]
fn every_monster_has_a_scenario_and_thirty_have_a_make_of_their_own() {
    let content = Content::shipped();
    assert_each_has_a_scenario(content.monsters.iter().map(|(_, def)| &def.id), include_str!("monsters.rs"));
    let makes: BTreeSet<_> = (content.monsters.iter())
        .map(|(_, def)| format!("{:?}{:?}", def.senses, def.habits).replace(|c: char| c.is_ascii_digit(), ""))
        .collect();
    // A story's people may be others under new names, so not every kind counts.
    assert!(makes.len() >= 30, "only {} differ in more than their numbers", makes.len());
}

#[test]
fn guard_sees_far_into_light_and_little_into_dark() {
    let map = "
        @...........
        ............
        1.......i...
        ............
        ............";
    scene(map, &one("guard", "East")).assert_watched(
        "
        @...........
        .!.....?....
        1!?...???...
        .!.....?....
        ............",
    );
}

#[test]
fn lantern_bearer_lights_the_dark_that_would_hide_you_from_a_guard() {
    let map = "1..@";
    assert_eq!(scene(map, &one("guard", "East")).risk('.'), Risk::Safe);
    assert!(scene(map, &one("lantern-bearer", "East")).wait(1).was_noticed());
}

#[test]
fn lamplighter_comes_to_a_light_put_out_behind_a_wall() {
    let map = "
        1.#.....
        ..#.*@.T
        ........";
    let mut scene = scene(map, &one("lamplighter", "West"));
    scene.play("hll");
    assert_eq!(scene.stance(), Stance::Curious);
    scene
        .wait_until(10, |scene| scene.game.world().stage.lamps()[&scene.at('*')].flaming == Flaming::Burning);
}

#[test]
fn archer_aims_for_a_turn_and_shoots_only_along_a_clear_line() {
    let map = "
        1.....@i
        .....#..";
    let mut scene = scene(map, &one("archer", "East"));
    scene.wait_until(5, |scene| scene.monster(0).aiming);
    assert!(scene.view().forecast(Action::Wait).unwrap().hurt);
    assert_eq!(scene.clone().play("j").health(), 5);
    assert_eq!(scene.wait(1).health(), 4);
    assert!(scene.events.iter().any(|event| matches!(event, Event::Hurt { attack: Attack::Shot, .. })));
}

#[test]
fn captain_glances_back_and_can_be_robbed_but_not_felled() {
    let mut scene = scene("@1.", &one("captain", "East"));
    assert!(matches!(scene.refusal(Action::KnockOut(Dir::East)), Refusal::Armoured(_)));
    assert_eq!(scene.play("l").view().thief.satchel.len(), 1);
    assert_eq!(scene.wait_until(7, |scene| scene.was_noticed()), 6);
}

#[test]
fn bell_ringer_stays_put_and_calls_guards_from_afar() {
    let fields =
        "monsters: [(kind: \"bell-ringer\", at: $1, facing: West), (kind: \"guard\", at: $2, facing: East)]";
    let mut scene = scene("@1...................2", fields);
    scene.wait(4);
    assert_eq!(scene.monster(1).stance(), Stance::Hunting);
    assert_eq!((scene.monster(0).pose.pos, scene.health()), (scene.at('1'), 5));
}

#[test]
fn porter_sleeps_and_wakes_by_the_clock() {
    let mut scene = scene("1.....@", &one("porter", "East"));
    scene.wait_until(20, |scene| scene.stance() == Stance::Asleep);
    assert_eq!(scene.wait_until(20, |scene| scene.stance() == Stance::Calm), 12);
    assert_eq!(scene.wait_until(20, |scene| scene.stance() == Stance::Asleep), 8);
}

#[test]
fn hound_follows_the_trail_to_a_hiding_place() {
    let map = "
        1....2@..T
        ##########";
    let mut scene = scene(map, "monsters: [(kind: \"hound\", at: $1, patrol: [$2, $1])]");
    scene.play("lll");
    scene.wait_until(5, |scene| scene.stance() == Stance::Curious);
    scene.wait_until(10, |scene| scene.was_noticed());
}

#[test]
fn bat_finds_you_only_as_you_move() {
    let mut scene = scene("1.@.", &one("bat", "West"));
    assert!(!scene.wait(5).was_noticed());
    assert!(scene.play("l").was_noticed());
}

#[test]
fn a_timid_monster_comes_to_a_noise_but_raises_the_alarm_from_where_it_is() {
    let mut lured = scene("1....2.....@", &one("bat", "West"));
    lured.throw('2').wait_until(8, |scene| scene.monster(0).pose.pos == scene.at('2'));

    let mut passed = scene("1.@........", &one("bat", "West"));
    passed.play("hlllll");
    assert_eq!((passed.stance(), passed.monster(0).pose.pos), (Stance::Hunting, passed.at('1')));
}

#[test]
fn owl_sees_all_round() {
    let map = "
        @........
        .........
        ....1....
        .........";
    scene(map, &one("owl", "North")).assert_watched(
        "
        @.?????..
        ..?!!!?..
        .??!1!??.
        ..?!!!?..",
    );
}

#[test]
fn statue_sweeps_a_narrow_beam_through_the_dark() {
    let map = "
        1.....
        .....@
        ......
        ......";
    let mut scene = scene(map, &one("statue", "East"));
    scene.assert_watched(
        "
        1!????
        .....@
        ......
        ......",
    );
    scene.wait(1).assert_watched(
        "
        1.....
        .!...@
        ..?...
        ...??.",
    );
}

#[test]
fn shade_sees_only_in_the_dark() {
    let map = "
        1......
        .....i@";
    scene(map, &one("shade", "East")).assert_watched(
        "
        1!??...
        .!?..i@",
    );
}

#[test]
fn moth_goes_to_the_light_and_glows() {
    let mut scene = scene("1........i......@", &one("moth", "West"));
    assert!(scene.is_lit('1'));
    scene.wait_until(10, |scene| scene.monster(0).pose.pos.steps_to(scene.at('i')) == 1);
    assert!(!scene.is_lit('1'));
}

#[test]
fn magpie_sees_only_a_thief_with_loot() {
    let mut scene = scene("1.@j", &one("magpie", "East"));
    assert!(!scene.wait(3).was_noticed());
    assert_eq!(scene.risk('l'), Risk::Glimpsed);
    assert!(scene.play("l").was_noticed());
}

#[test]
fn leech_wakes_to_the_first_wound() {
    let fields = "monsters: [(kind: \"leech\", at: $1), (kind: \"shade\", at: $2, facing: West)]";
    let mut scene = scene("1.@2", fields);
    scene.wait_until(5, |scene| scene.health() == 4);
    assert_eq!(scene.stance(), Stance::Calm);
    assert_eq!(scene.wait(1).stance(), Stance::Suspicious);
}

#[test]
fn spider_finds_you_only_when_you_stop() {
    let mut scene = scene("1..@.", &one("spider", "West"));
    assert!(!scene.play("hlhl").was_noticed());
    assert!(scene.wait(1).was_noticed());
}

#[test]
fn sentinel_turns_to_a_noise_and_stays_at_his_post() {
    let mut scene = scene("1....2......@", &one("sentinel", "North"));
    let pose = scene.throw('2').wait(2).monster(0).pose;
    assert_eq!((pose.pos, pose.facing), (scene.at('1'), Dir::East));
}

#[test]
fn gargoyle_stares_down_one_line_even_in_the_dark() {
    let mut scene = scene("1....\n.....\n....@", &one("gargoyle", "East"));
    assert!(!scene.wait(10).was_noticed() && scene.play("kk").was_noticed());
}

#[test]
fn adder_feels_you_through_cover_but_not_behind_her() {
    let risk = |facing| scene("1..T@", &one("adder", facing)).foretold(Action::Step(Dir::West));
    assert_eq!([risk("East"), risk("West")], [Risk::Glimpsed, Risk::Safe]);
}

#[test]
fn greyhound_minds_a_dash_or_a_haul_and_not_a_walk() {
    let risk = |action| scene("1...@...\n....X...", &one("greyhound", "West")).foretold(action);
    let risks = [Action::Step(Dir::East), Action::Dash(Dir::East), Action::Haul(Dir::East)].map(risk);
    assert_eq!(risks, [Risk::Safe, Risk::Glimpsed, Risk::Glimpsed]);
}

#[test]
fn astronomer_sees_only_what_is_far_off() {
    let mut scene = scene("1@.......", &one("astronomer", "East"));
    assert!(!scene.wait(3).play("l").was_noticed());
    assert_eq!(scene.foretold(Action::Dash(Dir::East)), Risk::Glimpsed);
}

#[test]
fn ferret_finds_you_only_when_you_hide_and_not_in_a_crowd() {
    let mut scene = scene("1.@T\n..2.", "monsters: [(kind: \"ferret\", at: $1), (kind: \"guest\", at: $2)]");
    assert!(!scene.wait(3).was_noticed());
    assert_eq!(scene.foretold(Action::Step(Dir::East)), Risk::Glimpsed);
}

#[test]
fn hawk_takes_you_once_you_leave_the_wall() {
    let mut scene = scene("1..@..\n...#..", &one("hawk", "East"));
    assert!(!scene.wait(3).was_noticed());
    assert_eq!(scene.foretold(Action::Step(Dir::East)), Risk::Glimpsed);
}

#[test]
fn lodestone_feels_a_full_satchel_and_not_an_empty_one() {
    let risk =
        |kit| scene("1.@", &format!("kit: [{kit}], {}", one("lodestone", "West"))).foretold(Action::Wait);
    assert_eq!([risk(""), risk(r#""pebble", "hand mirror", "chalk""#)], [Risk::Safe, Risk::Glimpsed]);
}

#[test]
fn warden_feels_a_light_die_and_cannot_be_put_to_sleep() {
    let fields = format!("kit: [\"sleeping dart\"], {}", one("warden", "West"));
    assert_eq!(scene("1.#...*@", &fields).play("h").stance(), Stance::Curious);
    let mut scene = scene("1....@", &fields);
    assert!(matches!(scene.refusal(Action::Use { slot: 0, target: scene.at('1') }), Refusal::NoEffect(_)));
}

#[test]
fn squinting_warden_sees_half_as_far() {
    let risk = |kind| scene("1.....@*", &one(kind, "East")).risk('.');
    assert_eq!(["warden", "squinting warden"].map(risk), [Risk::Glimpsed, Risk::Safe]);
}

#[test]
fn deaf_guard_minds_no_pebble() {
    let stance = |kind| scene("@..2.1", &one(kind, "East")).throw('2').stance();
    assert_eq!(["guard", "deaf guard"].map(stance), [Stance::Curious, Stance::Calm]);
}

#[test]
fn acolyte_turns_in_step_with_the_rest() {
    let pair = "monsters: [(kind: \"acolyte\", at: $1), (kind: \"acolyte\", at: $2)]";
    let mut scene = scene("1.2#@", pair);
    scene.wait(12);
    assert_eq!([0, 1].map(|index| scene.monster(index).pose.facing), [Dir::North; 2]);
}

#[test]
fn zealot_leaves_his_place_to_strike() {
    let mut scene = scene("1..@*", &one("zealot", "East"));
    scene.wait_until(8, |scene| scene.health() < 5);
}

#[test]
fn gossip_calls_for_help_and_does_no_more() {
    let mut scene = scene("1.@*", &one("gossip", "East"));
    assert_eq!(
        (scene.wait(6).stance(), scene.monster(0).pose.pos, scene.health()),
        (Stance::Hunting, scene.at('1'), 5)
    );
}

#[test]
fn guest_hides_a_thief_beside_her() {
    let cast = "monsters: [(kind: \"guard\", at: $1, facing: East), (kind: \"guest\", at: $2)]";
    let mut scene = scene("1....@.*\n....2...", cast);
    assert_eq!(scene.foretold(Action::Wait), Risk::Safe);
    assert_eq!(scene.foretold(Action::Step(Dir::East)), Risk::Glimpsed);
}

#[test]
fn prisoner_pays_no_heed_and_changes_places() {
    let mut scene = scene("*@1", &one("prisoner", "West"));
    assert!(!scene.wait(2).play("l").was_noticed());
    assert_eq!((scene.pos(), scene.monster(0).pose.pos), (scene.at('1'), scene.at('@')));
}

#[test]
fn rival_pockets_what_she_walks_over_and_can_be_robbed_of_it() {
    let mut scene = scene("....@\n1.j.2", "monsters: [(kind: \"rival\", at: $1, patrol: [$2])]");
    scene.wait_until(9, |scene| scene.monster(0).pose.pos == scene.at('2'));
    assert!(scene.game.world().items.is_empty() && scene.view().thief.satchel.is_empty());
    assert_eq!(scene.play("j").view().thief.satchel.len(), 1);
}

#[test]
fn courier_looks_behind_him_now_and_then() {
    assert!(scene("@1", &one("courier", "East")).wait_until(30, |scene| scene.was_noticed()) > 1);
}

#[test]
fn playgoer_sees_only_what_is_lit() {
    let risk = |map| scene(map, &one("playgoer", "East")).foretold(Action::Wait);
    assert_eq!(["1.@", "1.@*"].map(risk), [Risk::Safe, Risk::Glimpsed]);
}

#[test]
fn groundling_hides_a_thief_beside_him() {
    let cast = "monsters: [(kind: \"guard\", at: $1, facing: East), (kind: \"groundling\", at: $2)]";
    assert_eq!(scene("1....@2*", cast).foretold(Action::Wait), Risk::Safe);
}

fn lets_the_thief_by(kind: &str) -> bool {
    let mut scene = scene("*@1", &one(kind, "West"));
    !scene.wait(2).play("l").was_noticed() && scene.monster(0).pose.pos == scene.at('@')
}

#[test]
fn locksmith_lets_the_thief_by() {
    assert!(lets_the_thief_by("locksmith"));
}

#[test]
fn debtor_lets_the_thief_by() {
    assert!(lets_the_thief_by("debtor"));
}

#[test]
fn moneylender_sees_through_a_disguise_and_only_shouts() {
    let mut scene =
        scene("1...@*", &format!("talents: [\"borrowed livery\"], {}", one("moneylender", "East")));
    assert_eq!((scene.wait(6).stance(), scene.monster(0).pose.pos), (Stance::Hunting, scene.at('1')));
}

#[test]
fn lantern_sentinel_lights_the_dark_that_would_hide_you_from_a_sentinel() {
    let risks = ["sentinel", "lantern sentinel"].map(|kind| scene("1..@", &one(kind, "East")).risk('.'));
    assert!(risks[0] == Risk::Safe && risks[1] != Risk::Safe);
}

#[test]
fn doorkeeper_sees_three_cells_into_the_dark() {
    let risks = ["1..@", "1...@"].map(|map| scene(map, &one("doorkeeper", "East")).risk('.'));
    assert!(risks[0] != Risk::Safe && risks[1] == Risk::Safe);
}

#[test]
fn deaf_doorkeeper_does_not_turn_to_a_pebble() {
    assert_eq!(after_a_pebble("deaf doorkeeper").0, Stance::Calm);
    assert_ne!(after_a_pebble("doorkeeper").0, Stance::Calm);
}

#[test]
fn bound_shade_gives_no_chase() {
    let [bound, free] = ["bound shade", "shade"].map(|kind| {
        let mut scene = scene("1...@....", &one(kind, "East"));
        scene.wait(6).monster(0).pose.pos.x == 0
    });
    assert!(bound && !free);
}

#[test]
fn steward_keeps_his_ears_when_the_guards_stop_theirs() {
    let deafen = r#"triggers: [(when: Start, then: [Change("everywhere", "guard", "deaf guard")])]"#;
    let stances = ["steward", "guard"]
        .map(|kind| scene("@:...1", &format!("{} {deafen}", one(kind, "East"))).play("l").stance());
    assert!(stances[0] != Stance::Calm && stances[1] == Stance::Calm);
}

#[test]
fn butler_fetches_no_lantern_after_a_glimpse() {
    let lit = ["butler", "footman"].map(|kind| {
        let mut scene = scene("1...@#2\n...*.##", &one(kind, "East"));
        let away = scene.at('2');
        assert_eq!(scene.wait(1).stance(), Stance::Suspicious);
        scene.alter(|world| world.thief.pos = away).wait(40).monster(0).light(&Content::shipped()).is_some()
    });
    assert_eq!(lit, [false, true]);
}

#[test]
fn young_ringer_turns_twice_as_fast_as_the_bell_ringer() {
    let facings = ["young ringer", "bell-ringer"]
        .map(|kind| scene("@#..1", &one(kind, "North")).wait(8).monster(0).pose.facing);
    assert_eq!(facings, [Dir::South, Dir::East]);
}

/// For how many of 36 turns it sleeps.
fn turns_asleep(kind: &str) -> usize {
    let mut scene = scene("@...1", &one(kind, "East"));
    (0..36).filter(|_| scene.wait(1).stance() == Stance::Asleep).count()
}

#[test]
fn drowsy_sentinel_sleeps_more_than_he_wakes() {
    assert!((19..36).contains(&turns_asleep("drowsy sentinel")));
}

#[test]
fn drugged_sentinel_hardly_wakes() {
    assert!(turns_asleep("drugged sentinel") > turns_asleep("drowsy sentinel") + 5);
}

#[test]
fn fitful_sentinel_still_nods_but_seldom() {
    assert!((1..18).contains(&turns_asleep("fitful sentinel")));
}

fn after_a_pebble(kind: &str) -> (Stance, bool) {
    let mut scene = scene("@....2..1", &format!("kit: [\"pebble\"], {}", one(kind, "East")));
    let stance = scene.throw('2').stance();
    scene.wait(3);
    (stance, scene.monster(0).pose.pos == scene.at('1'))
}

#[test]
fn footman_does_not_hear_a_pebble() {
    assert_eq!(after_a_pebble("footman"), (Stance::Calm, true));
}

#[test]
fn treasurer_turns_to_a_pebble_and_does_not_go_to_it() {
    assert_eq!(after_a_pebble("treasurer"), (Stance::Listening, true));
}

#[test]
fn mastiff_smells_you_from_behind_and_heeds_no_pebble() {
    assert_ne!(scene("@.1", &one("mastiff", "East")).risk('.'), Risk::Safe);
    assert_eq!(after_a_pebble("mastiff"), (Stance::Calm, true));
}

#[test]
fn gnawing_mastiff_notices_nobody() {
    assert!(!scene("@1", &one("gnawing mastiff", "West")).wait(3).was_noticed());
}
