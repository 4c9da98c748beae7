//! Each tool at work.

use duskwalk::content::{Content, Difficulty, Id, parse_map};
use duskwalk::fov::Algorithm;
use duskwalk::game::{Action, Game, Refusal, Risk, Stance, Vision};
use duskwalk::grid::Dir;
use rand::RngExt;

use crate::scene::{Scene, assert_each_has_a_scenario, one, scene};
use crate::varied::rng;

fn with(tool: &str, map: &str, fields: &str) -> Scene {
    scene(map, &format!("kit: [\"{tool}\"], {fields}"))
}

#[test]
fn every_tool_has_a_scenario() {
    let content = Content::shipped();
    // One that comes with a talent is tried in that talent's scenario.
    let is_granted =
        |tool: &&Id| content.talents.iter().any(|(_, it)| it.references().any(|(_, id)| id == *tool));
    let tools = content.tools.iter().map(|(_, def)| &def.id).filter(|id| !is_granted(id));
    assert_each_has_a_scenario(tools, include_str!("tools.rs"));
}

#[test]
fn a_tool_is_refused_out_of_reach_behind_a_wall_to_no_effect_or_when_spent() {
    let mut scene = with(
        "sleeping dart",
        "3#@.1.4...2",
        "monsters: [(kind: \"guard\", at: $1), (kind: \"guard\", at: $4)]",
    );
    let refusal = |scene: &mut Scene, mark| scene.refusal(Action::Use { slot: 0, target: scene.at(mark) });
    assert_eq!(refusal(&mut scene, '2'), Refusal::OutOfReach);
    assert_eq!(refusal(&mut scene, '3'), Refusal::NoLine);
    assert!(matches!(refusal(&mut scene, '@'), Refusal::NoEffect(_)));
    assert_eq!(refusal(scene.throw('1').throw('4'), '1'), Refusal::NoCharges);
}

#[test]
fn pebble_draws_a_guard_as_its_preview_shows() {
    let map = "
        @...2.......1
        #########+###
        .............";
    let mut scene = with("pebble", map, &one("guard", "East"));
    let near = scene.at('2').step(Dir::East);
    assert!(!scene.view().preview(0, scene.at('2')).unwrap().sound.contains(&scene.at('1')));
    assert_eq!(scene.throw('2').stance(), Stance::Calm);
    assert!(scene.view().preview(0, near).unwrap().sound.contains(&scene.at('1')));
    scene.act(Action::Use { slot: 0, target: near }).wait_until(8, |scene| scene.monster(0).pose.pos == near);
}

#[test]
fn water_dart_puts_out_a_brazier_and_a_carried_lantern() {
    let mut scene = with("water dart", "@....&..1", &one("lantern-bearer", "East"));
    assert!(scene.is_lit('@'));
    assert!(!scene.throw('&').is_lit('@') && scene.is_lit('1'));
    assert!(!scene.throw('1').is_lit('1'));
}

#[test]
fn smoke_bomb_blocks_sight_both_ways_and_then_thins() {
    let mut scene = with("smoke bomb", "i@..2...1", &one("guard", "West"));
    assert_eq!(scene.risk('.'), Risk::Glimpsed);
    assert!(!scene.throw('2').wait(6).was_noticed() && !scene.sees('1'));
    assert!(scene.wait(1).sees('1'));
}

#[test]
fn flour_bag_blocks_one_line_for_a_little_while() {
    let mut scene = with("flour bag", "i@.2..1", &one("guard", "West"));
    assert!(!scene.throw('2').wait(4).was_noticed() && !scene.sees('1'));
    assert!(scene.wait(1).sees('1'));
}

#[test]
fn wet_rag_puts_out_flames_that_stand_apart() {
    let mut scene = with("wet rag", "@.i.2.i", "");
    assert!(scene.is_lit('2') && !scene.throw('2').is_lit('2'));
}

#[test]
fn poppy_pin_fells_the_armoured_from_close_by() {
    let mut scene = with("poppy pin", "@.1.2", &one("sentinel", "East"));
    assert_eq!(scene.refusal(Action::Use { slot: 0, target: scene.at('2') }), Refusal::OutOfReach);
    assert_eq!(scene.throw('1').stance(), Stance::Out);
}

#[test]
fn the_forecast_counts_on_the_far_side_of_his_own_smoke() {
    let mut scene = with("smoke bomb", "@;.2...1", &one("guard", "West"));
    let onto_the_moss = |scene: &Scene| scene.view().forecast(Action::Step(Dir::East)).unwrap().worst();
    assert_eq!(onto_the_moss(&scene), Risk::Glimpsed);
    assert_eq!(onto_the_moss(scene.throw('2')), Risk::Safe);
    assert!(!scene.play("l").was_noticed());
}

#[test]
fn flash_powder_stops_a_hunter_in_his_tracks() {
    let mut scene = with("flash powder", "@1", &one("guard", "West"));
    assert_eq!(scene.wait(1).stance(), Stance::Hunting);
    assert_eq!(scene.throw('@').wait(3).health(), 5);
    scene.wait_until(5, |scene| scene.health() == 4);
}

#[test]
fn hand_mirror_sees_round_a_corner_while_you_wait() {
    let map = "
        @.2
        ##.
        ##.
        ##1";
    let mut scene = with("hand mirror", map, "");
    assert!(!scene.sees('1'));
    assert!(scene.throw('2').wait(2).sees('1'));
    assert!(!scene.play("l").sees('1'));
}

#[test]
fn lockpick_opens_a_locked_door() {
    let mut scene = with("lockpick", "@L1", "");
    assert_eq!(scene.throw('L').play("ll").pos(), scene.at('1'));
}

#[test]
fn sleeping_dart_fells_a_captain_and_drops_his_key() {
    let mut scene = with("sleeping dart", "@..1", &one("captain", "West"));
    assert_eq!(scene.throw('1').stance(), Stance::Out);
    assert_eq!(scene.play("lll").view().thief.satchel.len(), 1);
}

#[test]
fn decoy_holds_a_guard_far_longer_than_a_pebble() {
    let held = |tool| {
        with(tool, "@.......2...1", &one("guard", "East"))
            .throw('2')
            .wait_until(40, |s| s.stance() == Stance::Calm)
    };
    assert!(held("decoy") >= held("pebble") + 10);
}

#[test]
fn shuttered_lantern_blinds_a_shade_for_a_while() {
    let mut scene = with("shuttered lantern", "@...1", &one("shade", "West"));
    assert_eq!(scene.view().preview(0, scene.pos()).unwrap().light.len(), 4);
    assert!(!scene.throw('@').wait(24).was_noticed());
    assert!(scene.wait(1).was_noticed());
}

#[test]
fn candle_end_lights_a_spot_for_a_few_turns_at_the_cost_of_breath() {
    let mut scene = with("candle end", "@...2", "");
    assert!(scene.throw('2').is_lit('2') && scene.view().thief.winded > 0);
    assert!(!scene.wait(8).is_lit('2'));
}

#[test]
fn door_wedge_keeps_a_patrol_out() {
    let fields = "monsters: [(kind: \"guard\", at: $1, patrol: [$2, $1])]";
    let mut scene = with("door wedge", "2@+...1", fields);
    assert_eq!(scene.throw('+').wait(38).ground('+'), "door");
    scene.wait_until(20, |scene| scene.ground('+') == "open door");
}

#[test]
fn pepper_stops_a_nose() {
    let mut scene = with("pepper", "@.1", &one("hound", "West"));
    assert_eq!(scene.risk('.'), Risk::Glimpsed);
    assert!(!scene.throw('@').wait(20).was_noticed());
    assert_eq!(scene.stance(), Stance::Calm);
}

#[test]
fn chalk_keeps_a_monster_in_view_behind_a_door() {
    let mut scene =
        with("chalk", "@...1.+..2", "monsters: [(kind: \"guard\", at: $1, facing: East, patrol: [$2])]");
    scene.throw('1').wait(8);
    assert!(!scene.sees('2'));
    assert_eq!(scene.view().monsters[0].pose.pos, scene.at('2'));
}

#[test]
fn grapnel_crosses_a_chasm_but_not_bars() {
    let mut scene = with("grapnel", "2|@vvvv1", "");
    assert!(matches!(scene.refusal(Action::Use { slot: 0, target: scene.at('2') }), Refusal::NoEffect(_)));
    assert_eq!(scene.throw('1').pos(), scene.at('1'));
}

#[test]
fn fishing_line_takes_loot_through_bars_and_a_key_from_a_belt() {
    let mut scene = with("fishing line", "j|@...1", &one("captain", "West"));
    assert_eq!(scene.throw('j').view().thief.gold, 50);
    assert!(scene.throw('1').monster(0).holds.is_empty());
}

#[test]
fn felt_roll_smothers_a_tripwire() {
    let mut scene = with("felt roll", "@^:.....1", &one("guard", "East"));
    assert_eq!(scene.throw('^').play("ll").stance(), Stance::Calm);
    assert_eq!(scene.ground(':'), "carpet");
}

#[test]
fn salve_heals_one_and_is_not_wasted() {
    let mut scene = with("salve", "@1", &one("shade", "West"));
    assert!(matches!(scene.refusal(Action::Use { slot: 0, target: scene.pos() }), Refusal::NoEffect(_)));
    scene.wait_until(5, |scene| scene.health() == 4);
    assert_eq!(scene.throw('@').health(), 5);
}

#[test]
fn clockwork_mouse_draws_a_guard_ten_turns_after_it_is_set_down() {
    let mut scene = scene("@.2....1", &format!("kit: [\"clockwork mouse\"], {}", one("guard", "East")));
    let foretold = scene.view().responses(0, scene.at('2'));
    assert_eq!(scene.throw('2').wait(9).stance(), Stance::Calm);
    assert_eq!(scene.wait(1).stance(), Stance::Curious);
    assert!(foretold[0].comes && foretold[0].after > 10 && scene.view().devices.is_empty());
}

#[test]
fn slow_fuse_puts_out_a_lamp_later_and_he_knows_it_from_out_of_view() {
    let mut scene = scene("*.@+.", "kit: [\"slow fuse\"], talents: [\"old plans\"]");
    let is_burning = |scene: &crate::scene::Scene| {
        let lamps = [scene.game.world().stage.lamps(), &scene.view().memory.lamps];
        lamps.map(|lamps| lamps[&scene.at('*')].flaming == duskwalk::game::Flaming::Burning)
    };
    scene.throw('*').play("ll").act(Action::Close(duskwalk::grid::Dir::West)).wait(6);
    assert_eq!(is_burning(&scene), [true; 2]);
    assert_eq!((is_burning(scene.wait(1)), scene.sees('*')), ([false; 2], false));
}

#[test]
fn a_lamp_that_he_sees_go_out_takes_its_light_from_ground_that_he_cannot_see() {
    let map = "
        ..1#####
        ...#####
        ..*....@";
    let gust = r#"places: {"lamp": [(2, 2)]},
        triggers: [(when: Start, then: [Reveal("everywhere")]), (when: Turn(2), then: [Douse("lamp")])]"#;
    let mut scene = scene(map, gust);
    let is_lit = |scene: &crate::scene::Scene| scene.view().memory.at(scene.at('1')).unwrap().lit;
    assert!(is_lit(&scene) && !scene.sees('1'));
    assert!(!is_lit(scene.wait(2)));
}

#[test]
fn a_wire_rings_for_one_who_lands_on_it_by_a_tool() {
    for tool in ["grapnel", "shadow step"] {
        let mut scene = scene("@..^..1", &format!("kit: [\"{tool}\"], {}", one("guard", "East")));
        let landing = Action::Use { slot: 0, target: scene.at('^') };
        assert!(scene.view().forecast(landing).unwrap().heard, "{tool}");
        assert_eq!(scene.act(landing).stance(), Stance::Curious, "{tool}");
    }
}

#[test]
fn nothing_is_thrown_through_a_wall_that_an_algorithm_hides() {
    let (content, mut rng) = (Content::shipped(), rng(1));
    for algorithm in Algorithm::ALL.repeat(30) {
        let mut cell = |x, y| {
            if (x, y) == (6, 6) {
                '@'
            } else if rng.random_ratio(1, 5) {
                '#'
            } else {
                '.'
            }
        };
        let rows = Vec::from_iter((0..13).map(|y| String::from_iter((0..13).map(|x| cell(x, y)))));
        let map = parse_map("scatter", &format!("(rows: {rows:?}, kit: [\"pebble\"])"), &content).unwrap();
        let game =
            Game::on_map(&content, &map, Difficulty::Normal, Vision { algorithm, ..Vision::default() })
                .unwrap();
        for target in map.terrain.size().positions() {
            let throw = Action::Use { slot: 0, target };
            assert_eq!(
                game.view().resolve(throw),
                game.world().resolver().resolve(throw),
                "{algorithm} {rows:#?}"
            );
        }
    }
}

#[test]
fn no_tool_lands_him_on_the_exit() {
    for tool in ["grapnel", "shadow step"] {
        let mut scene = with(tool, "@..1>", "");
        assert_eq!(scene.refusal(Action::Use { slot: 0, target: scene.at('>') }), Refusal::OnFoot);
        assert_eq!(scene.throw('1').pos(), scene.at('1'));
    }
}

#[test]
fn the_preview_of_a_noise_leaves_out_those_who_answer_an_earlier_one() {
    let map = "
        1......3.@.4......2";
    let guards =
        "monsters: [(kind: \"guard\", at: $1, facing: West), (kind: \"guard\", at: $2, facing: East)]";
    let mut scene = with("pebble", map, guards);
    scene.throw('3');
    let responses = scene.view().responses(0, scene.at('4'));
    assert!(responses.iter().all(|it| !it.comes || it.pose.pos == scene.at('4')), "{responses:?}");
    assert_eq!(responses.iter().filter(|it| it.comes).count(), 1);
}

#[test]
fn a_flash_is_nothing_to_one_who_has_no_eyes() {
    let dazzled = ["guard", "hound"].map(|kind| {
        let monsters = format!(
            r#"monsters: [(kind: "{kind}", at: $1, facing: East), (kind: "guard", at: $2, facing: West)]"#
        );
        let mut scene = scene("2..@...1", &format!(r#"kit: ["flash powder"], {monsters}"#));
        scene.throw('@').monster(0).timers.dazzled > 0
    });
    assert_eq!(dazzled, [true, false]);
}
