//! The forecast, and asking why.

use duskwalk::content::Sense;
use duskwalk::fov::Algorithm;
use duskwalk::game::{Action, Danger, Means, Risk, Stance, Stealth};
use duskwalk::grid::Dir;

use crate::scene::{one, scene};

#[test]
fn the_forecast_is_for_where_the_guard_will_be() {
    let scene = scene("2.@...1", "monsters: [(kind: \"guard\", at: $1, facing: East, patrol: [$2])]");
    assert_eq!(
        ['h', '.', 'l', 'L'].map(|key| scene.risk(key)),
        [Risk::Safe, Risk::Safe, Risk::Glimpsed, Risk::Caught]
    );
}

#[test]
fn the_forecast_follows_a_lantern() {
    let scene = scene("2.@...1", "monsters: [(kind: \"lantern-bearer\", at: $1, patrol: [$2])]");
    assert!(!scene.is_lit('@'));
    assert_eq!((scene.risk('.'), scene.risk('h')), (Risk::Glimpsed, Risk::Safe));
}

#[test]
fn the_forecast_counts_on_a_lantern_to_blind_a_shade() {
    let cast = "monsters: [(kind: \"shade\", at: $1, facing: East), (kind: \"lantern-bearer\", at: $2, facing: East, patrol: [$3])]";
    let mut scene = scene("1..@.2...3", cast);
    assert_eq!((scene.risk('.'), scene.risk('h')), (Risk::Safe, Risk::Glimpsed));
    assert!(scene.clone().play("h").was_noticed());
    assert!(!scene.wait(1).was_noticed());
}

#[test]
fn a_door_may_let_in_light_that_the_thief_cannot_know_of() {
    let mut scene = scene("*.+@....1", &one("guard", "West"));
    let [stay, open] = [Action::Wait, Action::Step(Dir::West)].map(|it| scene.view().forecast(it).unwrap());
    assert!(stay.is_safe() && open.blind && open.worst() == Risk::Safe);
    assert!(scene.play("h").was_noticed());
}

#[test]
fn a_door_with_a_known_light_behind_it_is_marked_as_glimpsed() {
    let known = r#"places: {"lamp": [(0, 0), (2, 0)]}, triggers: [(when: Start, then: [Reveal("lamp")])]"#;
    let scene = scene("*.+@....1", &format!("{known}, {}", one("guard", "West")));
    assert_eq!(scene.risk('h'), Risk::Glimpsed);
}

#[test]
fn the_forecast_warns_of_noise_and_blows() {
    let gravel = scene("@:...1", &one("guard", "East")).view().forecast(Action::Step(Dir::East)).unwrap();
    assert_eq!((gravel.risk, gravel.noise, gravel.heard), (Risk::Safe, 5, true));
    let mut scene = scene("..@1", &one("guard", "West"));
    let hurts = |action| scene.view().forecast(action).unwrap().hurt;
    assert!(!hurts(Action::Wait));
    let hurts = [Action::Wait, Action::Step(Dir::West)]
        .map(|action| scene.clone().wait(1).view().forecast(action).unwrap().hurt);
    assert_eq!((hurts, scene.wait(2).health()), ([true, false], 4));
}

#[test]
fn why_names_the_watcher_the_light_and_the_range() {
    let mut scene = scene("*.@.....1", &one("guard", "West"));
    let why = scene.wait(1).view().memory.sighting.unwrap();
    let content = &scene.view().content;
    assert_eq!(
        (content.monsters[why.by].id.as_str(), why.from.pos, why.at),
        ("guard", scene.at('1'), scene.at('@'))
    );
    assert_eq!(why.light, Some((content.lights.named("torch").unwrap(), scene.at('*'))));
    assert!(matches!(why.means, Means::Sense { sense: Sense::Sight { .. }, range: 8 }));
}

#[test]
fn a_watched_patrol_stays_in_memory() {
    let mut scene = scene("@....1..2", "monsters: [(kind: \"guard\", at: $1, patrol: [$2, $1])]");
    assert_eq!(scene.wait(10).view().memory.acquaintances[0].patrol.len(), 4);
}

#[test]
fn one_cone_can_be_shown_alone() {
    let scene = scene(
        "1.3..@..4.2",
        "monsters: [(kind: \"guard\", at: $1, facing: East), (kind: \"guard\", at: $2, facing: West)]",
    );
    let first = scene.view().standing_at(scene.at('1')).unwrap();
    assert_eq!(
        ['3', '4'].map(|mark| scene.view().danger_from(first, scene.at(mark))),
        [Danger::Glimpsed, Danger::Overlooked]
    );
    assert_eq!(scene.view().cell(scene.at('4')).danger, Danger::Glimpsed);
}

#[test]
fn the_debug_key_changes_everyones_sight_and_marks_the_run() {
    let map = "
        @#.
        #..
        ..1";
    let mut scene = scene(map, &one("owl", "North"));
    assert!(!scene.sees('1') && !scene.view().run.debugged && scene.game.audit().wrongly_shown.is_empty());
    scene.act(Action::SetAlgorithm(Algorithm::Guarded)).act(Action::SetStealth(Stealth::OneWay));
    assert!(
        scene.sees('1')
            && scene.view().run.debugged
            && scene.game.audit().wrongly_shown.contains(&scene.at('1'))
    );
    assert_eq!(scene.view().tally.turns, 0);
    assert!(scene.wait(1).was_noticed());
}

#[test]
fn the_forecast_tells_a_fatal_blow_by_its_weight() {
    let is_fatal = |kind| {
        let mut scene = scene("@1", &one(kind, "West"));
        let forecast =
            scene.alter(|world| world.thief.health = 2).wait(1).view().forecast(Action::Wait).unwrap();
        assert!(forecast.hurt && forecast.fatal == scene.wait(1).view().run.ending().is_some());
        forecast.fatal
    };
    assert_eq!(["guard", "warden"].map(is_fatal), [false, true]);
}

#[test]
fn the_forecast_does_not_count_on_a_guest_who_is_out_of_view() {
    let map = "
        1.....*@.
        ######.#2
        ######X##";
    let cast = "monsters: [(kind: \"guard\", at: $1, facing: East), (kind: \"guest\", at: $2)]";
    let mut scene = scene(map, cast);
    assert!(!scene.play("b").sees('2') && !scene.was_noticed());
    for action in [Action::Step(Dir::NorthEast), Action::Haul(Dir::NorthEast)] {
        assert_eq!(scene.view().forecast(action).unwrap().worst(), Risk::Glimpsed, "{action:?}");
    }
}

#[test]
fn keen_ears_out_of_view_are_expected_to_catch_a_soft_step() {
    let map = "
        1......@
        .#####..
        ........";
    let mut scene = scene(map, &one("bat", "West"));
    assert!(scene.play("bbh").stance() == Stance::Calm && !scene.play("h").sees('1'));
    let expected: Vec<_> = scene.view().known_monsters().map(|it| it.demeanour.stance).collect();
    assert!(scene.stance() != Stance::Calm && expected == [scene.stance()], "{expected:?}");
}

#[test]
fn the_forecast_knows_that_a_guest_who_is_struck_down_hides_nobody() {
    let cast = "monsters: [(kind: \"guard\", at: $1, facing: East), (kind: \"guest\", at: $2)]";
    assert_eq!(scene("1....@2*", cast).foretold(Action::KnockOut(Dir::East)), Risk::Glimpsed);
}
