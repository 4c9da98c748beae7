//! Each talent, against the same scene without it.

use duskwalk::content::{Content, Difficulty, Seed};
use duskwalk::game::search::{Query, Tricks, search};
use duskwalk::game::{Action, Event, Game, Phase, Refusal, Risk, Stance, Vision};
use duskwalk::grid::Dir;

use crate::scene::{Scene, assert_each_has_a_scenario, one, props, scene};

/// What a trial gives without the talent, and with it.
pub fn compare<T>(talent: &str, map: &str, fields: &str, trial: impl Fn(&mut Scene) -> T) -> (T, T) {
    (trial(&mut scene(map, fields)), trial(&mut scene(map, &format!("talents: [\"{talent}\"], {fields}"))))
}

#[test]
fn every_talent_has_a_scenario() {
    assert_each_has_a_scenario(
        Content::shipped().talents.iter().map(|(_, def)| &def.id),
        concat!(include_str!("talents.rs"), include_str!("relics.rs")),
    );
}

#[test]
fn an_eye_for_rounds_knows_a_patrol_at_first_sight() {
    let patrol = r#"monsters: [(kind: "guard", at: (5, 0), facing: East, patrol: [(9, 0), (5, 0)])]"#;
    let is_known = |scene: &mut Scene| scene.game.view().knows_schedule(scene.game.view().monsters[0].tag);
    assert_eq!(compare("an eye for rounds", "@.........", patrol, is_known), (false, true));
}

#[test]
fn soft_step_crosses_gravel_unheard() {
    let stances = compare("soft step", "@:...1", &one("guard", "East"), |scene| scene.play("l").stance());
    assert_eq!(stances, (Stance::Curious, Stance::Calm));
}

#[test]
fn cats_feet_dash_unheard() {
    let stances = compare("cat's feet", "@......1", &one("guard", "East"), |scene| scene.play("L").stance());
    assert_eq!(stances, (Stance::Curious, Stance::Calm));
}

#[test]
fn long_stride_leaps_a_wider_chasm() {
    assert_eq!(
        compare("long stride", "@vvvv.", "", |scene| scene.game.act(Action::Dash(Dir::East)).is_ok()),
        (false, true)
    );
}

#[test]
fn second_wind_gets_its_breath_back_sooner() {
    let rest = |scene: &mut Scene| {
        scene.play("L").wait_until(10, |scene| scene.view().resolve(Action::Dash(Dir::West)).is_ok())
    };
    assert_eq!(compare("second wind", "@...", "", rest), (8, 4));
}

#[test]
fn good_manners_shut_the_door_behind() {
    assert_eq!(
        compare("good manners", "@+.", "", |scene| scene.play("ll").ground('+') == "door"),
        (false, true)
    );
}

#[test]
fn no_trace_leaves_neither_scent_nor_tracks() {
    let traces = |scene: &mut Scene| {
        (scene.play("ll").ground('m') == "footprints", scene.game.world().trail[0].is_some())
    };
    assert_eq!(compare("no trace", "@m.", "", traces), ((true, true), (false, false)));
}

#[test]
fn keen_ears_hear_steps_from_further_off() {
    let fields = "monsters: [(kind: \"guard\", at: $1, patrol: [$2])]";
    assert_eq!(
        compare("keen ears", "@#.......1.2", fields, |scene| scene.wait(1).view().footsteps.len()),
        (0, 1)
    );
}

#[test]
fn snuffer_puts_out_a_brazier_and_the_lamplighter_never_knows() {
    let snuffs = |scene: &mut Scene| {
        scene.game.act(Action::Step(Dir::East)).is_ok() && scene.wait(1).stance() == Stance::Calm
    };
    assert_eq!(compare("snuffer", "@&.......1", &one("lamplighter", "East"), snuffs), (false, true));
}

#[test]
fn light_fingers_rob_from_the_side() {
    let robs = |scene: &mut Scene| scene.game.act(Action::Rob(Dir::East)).is_ok();
    assert_eq!(compare("light fingers", "@1", &one("captain", "North"), robs), (false, true));
}

#[test]
fn heavy_hand_fells_a_captain() {
    let fells = |scene: &mut Scene| scene.game.act(Action::KnockOut(Dir::East)).is_ok();
    assert_eq!(compare("heavy hand", "@1", &one("captain", "East"), fells), (false, true));
}

#[test]
fn statue_hides_by_standing_still_in_the_dark() {
    assert_eq!(
        compare("statue", "@.1", &one("guard", "West"), |scene| scene.wait(1).was_noticed()),
        (true, false)
    );
}

#[test]
fn wallflower_is_harder_to_see_beside_a_wall() {
    let map = "
        ########
        i@.....1";
    assert_eq!(
        compare("wallflower", map, &one("guard", "West"), |scene| scene.risk('.')),
        (Risk::Glimpsed, Risk::Safe)
    );
}

#[test]
fn thick_skin_takes_two_more_blows() {
    let blows = |scene: &mut Scene| {
        scene.wait_until(40, |scene| scene.health() == 0);
        scene.events.iter().filter(|event| matches!(event, Event::Hurt { .. })).count()
    };
    assert_eq!(compare("thick skin", "@1", &one("guard", "West"), blows), (5, 7));
}

#[test]
fn tinker_finds_another_charge_of_a_cheap_tool_on_each_floor() {
    let charges = |scene: &mut Scene| {
        let keep = Game::in_keep(&props(), Seed(1), Difficulty::Normal, Vision::default());
        let mut run = keep.view().run.clone();
        run.phase = Phase::Fence(Vec::new());
        let mut game = Game::resume(scene.game.world().clone(), run, scene.view().memory.clone());
        game.act(Action::GoOn).unwrap();
        game.view().thief.tools[0].charges
    };
    assert_eq!(compare("tinker", "@>", "kit: [\"pebble\"]", charges), (4, 5));
    assert_eq!(compare("tinker", "@>", "kit: [\"smoke bomb\"]", charges), (2, 2));
}

#[test]
fn old_plans_show_the_layout_but_not_the_loot() {
    let knows = |scene: &mut Scene| {
        (scene.view().memory.at(scene.at('$')).is_some(), scene.view().memory.items.len())
    };
    assert_eq!(compare("old plans", "@+.$", "", knows), ((false, 0), (true, 0)));
}

const CLIMBER: &str = "talents: [\"head for heights\"],";

#[test]
fn head_for_heights_looks_over_a_thin_wall_and_then_climbs_it() {
    let mut thin = scene("@#2", CLIMBER);
    assert!(!thin.sees('2') && thin.play("l").sees('2') && thin.pos() == thin.at('@'));
    assert_eq!(thin.play("l").pos(), thin.at('2'));
    assert_eq!(scene("@##.", CLIMBER).play("l").refusal(Action::Step(Dir::East)), Refusal::NoLanding);
}

#[test]
fn head_for_heights_climbs_nothing_sheer_or_locked_and_strikes_nobody() {
    for map in ["@|.", "@ .", "@L.", "@G."] {
        assert!(scene(map, CLIMBER).game.act(Action::Step(Dir::East)).is_err(), "{map}");
    }
    let mut behind = scene("@1", &format!("{CLIMBER} {}", one("guard", "East")));
    assert_eq!(behind.refusal(Action::KnockOut(Dir::East)), Refusal::Gentle);
}

#[test]
fn borrowed_livery_passes_in_light_but_not_near_or_at_a_run_or_before_the_shrewd() {
    let risk = |kind, map, action| {
        compare("borrowed livery", map, &one(kind, "East"), |scene| scene.foretold(action) != Risk::Safe)
    };
    assert_eq!(risk("guard", "1..@...*", Action::Step(Dir::East)), (true, false));
    assert_eq!(risk("guard", "1..@...*", Action::Dash(Dir::East)), (true, true));
    assert_eq!(risk("guard", "1.@*", Action::Wait), (true, true));
    assert_eq!(risk("captain", "1..@...*", Action::Step(Dir::East)), (true, true));
}

const GLOAMER: &str = "talents: [\"born at dusk\"], kit: [],";

#[test]
fn born_at_dusk_is_burnt_by_light_as_foretold_but_never_to_death() {
    let mut scene = scene("@*", GLOAMER);
    for _ in 0..100 {
        let (hurt, before) = (scene.view().forecast(Action::Wait).unwrap().hurt, scene.health());
        assert_eq!(scene.wait(1).health(), before - i32::from(hurt));
    }
    assert!(scene.health() == 1 && scene.events.contains(&Event::Burned));
}

#[test]
fn born_at_dusk_is_shown_a_way_that_waits_in_the_dark() {
    let gate = r#"places: {"gate": [$1]}, triggers: [
        (when: Start, then: [Terrain("gate", "portcullis")]), (when: Turn(20), then: [Terrain("gate", "floor")])]"#;
    let mut scene = scene("@........1>\n########i##", &format!("{GLOAMER} {gate}"));
    let query = Query { shortest: true, most_turns: Some(30), ..Query::new(Tricks::NONE, 5000) };
    for action in search(scene.game.world(), &query).verdict.way().unwrap().actions {
        scene.act(action);
    }
    assert!(scene.view().thief.wounds() == 0 && scene.view().run.ending().is_some());
}

#[test]
fn the_beam_blinds_only_one_who_stands_in_the_dark() {
    let beam = |map| {
        let scene = scene(map, &format!("talents: [\"dark lantern\"], kit: [], {}", one("guard", "East")));
        scene.view().resolve(Action::Use { slot: 0, target: scene.at('1') }).map(|_| ())
    };
    assert_eq!(beam("@...1."), Ok(()));
    assert!(matches!(beam("@...1i"), Err(Refusal::NeedsDark(_))));
}

#[test]
fn born_at_dusk_flits_through_bars_from_dark_to_dark_at_the_cost_of_breath() {
    let mut scene = scene("@.|2.3.i", GLOAMER);
    let [to_dark, to_light, back] =
        ['2', '3', '@'].map(|mark| Action::Use { slot: 0, target: scene.at(mark) });
    assert_eq!(scene.refusal(to_light), Refusal::TooBright);
    assert_eq!(scene.act(to_dark).pos(), scene.at('2'));
    assert!(matches!(scene.refusal(back), Refusal::Winded(_)));
    scene.wait_until(20, |scene| scene.view().thief.winded == 0);
    assert_eq!(scene.act(back).pos(), scene.at('@'));
}

#[test]
fn dark_lantern_blinds_from_afar_and_gives_him_away_in_cover() {
    let fields = format!("kit: [], {}", one("guard", "East"));
    let hides = |scene: &mut Scene| scene.foretold(Action::Step(Dir::East)) == Risk::Safe;
    assert_eq!(compare("dark lantern", "1..@T*", &fields, hides), (true, false));
    let mut scene = scene("1..@.*", &format!("talents: [\"dark lantern\"], {fields}"));
    assert_eq!(scene.foretold(Action::Use { slot: 0, target: scene.at('1') }), Risk::Safe);
    assert!(scene.wait_until(20, Scene::was_noticed) > 1);
}

#[test]
fn born_at_dusk_is_not_given_away_by_a_burn_until_the_turn_after() {
    let mut scene = scene("*@1", &format!("{GLOAMER} {}", one("leech", "West")));
    while scene.health() == 5 {
        assert_eq!(scene.foretold(Action::Wait), Risk::Safe);
    }
    assert_eq!(scene.foretold(Action::Wait), Risk::Caught);
}

#[test]
fn cornered_rat_gets_its_breath_back_from_a_blow() {
    let has_breath = |scene: &mut Scene| {
        scene.play(".l").wait_until(6, |scene| scene.health() < 5);
        scene.view().thief.winded == 0
    };
    assert_eq!(compare("cornered rat", "@1", &one("guard", "West"), has_breath), (false, true));
}

#[test]
fn born_at_dusk_is_warned_that_healing_in_the_light_will_burn() {
    let mut scene = scene("@*", "talents: [\"born at dusk\"], kit: [\"salve\"],");
    scene.wait(100);
    let slot = scene.view().thief.tools.len() - 1;
    let salve = |slot: usize| Action::Use { slot, target: scene.pos() };
    let heal = (0..=slot).map(salve).find(|&action| scene.view().resolve(action).is_ok()).unwrap();
    assert!(scene.view().forecast(heal).unwrap().hurt);
    assert!(scene.act(heal).events.contains(&Event::Healed(1)) && scene.health() == 1);
}

#[test]
fn born_at_dusk_is_not_burnt_inside_a_wardrobe() {
    let wounds = ["@W*", "@T*"].map(|map| {
        let mut scene = scene(map, r#"talents: ["born at dusk"]"#);
        scene.play("l");
        let is_foretold = (0..12).fold(false, |any, _| {
            let is_due = scene.view().forecast(Action::Wait).unwrap().hurt;
            scene.wait(1);
            any || is_due
        });
        (is_foretold, scene.view().thief.wounds() > 0)
    });
    assert_eq!(wounds, [(false, false), (true, true)]);
}
