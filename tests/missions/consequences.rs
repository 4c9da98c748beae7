//! What a trigger can do.

use duskwalk::content::script::Consequence;
use duskwalk::game::{Ending, Event, Stance};
use duskwalk::grid::Dir;

use crate::scene::{Scene, scene};
use crate::scripted::assert_each_is_shown;

/// A map whose one trigger fires on the first turn. The place "it" is the 1, or from the 1 to the 2.
fn doing(picture: &str, then: &str, fields: &str) -> Scene {
    let places = match (picture.contains('1'), picture.contains('2')) {
        (true, true) => r#""it": [$1, $2]"#,
        (true, false) => r#""it": [$1]"#,
        _ => "",
    };
    scene(picture, &format!("places: {{ {places} }}, triggers: [(when: Turn(1), then: [{then}])], {fields}"))
}

const NED: &str = r#"monsters: [(kind: "guard", name: "ned", at: $9, facing: East)]"#;

#[test]
fn every_consequence_has_a_picture() {
    assert_each_is_shown::<Consequence>(include_str!("consequences.rs"));
}

#[test]
fn say_tells_him() {
    assert_eq!(doing("@.", r#"Say("Chains rattle.")"#, "").wait(3).told(), ["Chains rattle."]);
}

#[test]
fn read_gives_him_paragraphs_to_keep() {
    let mut scene = doing("@.", "Read(\"One,\n  and more.\n\n  Two.\")", "");
    let [note] = &scene.wait(1).view().memory.notes[..] else { panic!("there is one note") };
    assert_eq!(note.to_string(), "One, and more.\n\nTwo.");
}

#[test]
fn add_never_goes_below_nothing() {
    assert_eq!(doing("@.", r#"Add("n", 5), Add("n", -2)"#, "").counts("."), "3");
    assert_eq!(doing("@.", r#"Add("n", -5), Add("n", 1)"#, "").counts("."), "1");
}

#[test]
fn set_replaces_the_count() {
    assert_eq!(doing("@.", r#"Add("n", 5), Set("n", 2)"#, "").counts("."), "2");
}

#[test]
fn terrain_opens_one_gate_of_two() {
    let fields = r#"legend: { 'A': "portcullis", 'B': "portcullis" }, places: { "plate": [$1], "north": [(2, 0)] },
        triggers: [(when: Enter("plate"), then: [Terrain("north", "floor")])]"#;
    let mut scene = scene("@1A.\n..B.", fields);
    scene.play("l");
    assert_eq!((scene.ground('A'), scene.ground('B')), ("floor", "portcullis"));
    assert_eq!(scene.play("l").pos(), scene.at('A'));
}

#[test]
fn terrain_rebuilds_each_rectangle_of_a_place_and_nothing_between() {
    let fields = r#"legend: { 'A': "portcullis", 'B': "portcullis", 'C': "portcullis" },
        places: { "plate": [$1], "gates": [[(2, 0)], [(2, 2)]] },
        triggers: [(when: Enter("plate"), then: [Terrain("gates", "floor")])]"#;
    let mut scene = scene("@1A.\n..B.\n..C.", fields);
    scene.play("l");
    assert_eq!(['A', 'B', 'C'].map(|gate| scene.ground(gate)), ["floor", "portcullis", "floor"]);
}

#[test]
fn terrain_waits_until_there_is_nobody_beneath_it() {
    let mut scene = doing("@1.", r#"Terrain("it", "portcullis")"#, "");
    assert_eq!(scene.play("l..").ground('1'), "floor");
    assert_eq!(scene.play("l").ground('1'), "portcullis");
}

#[test]
fn change_touches_one_kind_in_one_place() {
    let mut pond = doing("@1~:2~", r#"Change("it", "water", "ice")"#, "");
    let row: Vec<_> = pond.wait(1).game.world().stage.terrain().iter().map(|(_, &kind)| kind).collect();
    let named = ["floor", "floor", "ice", "gravel", "floor", "water"];
    assert_eq!(row, named.map(|id| pond.view().content.terrain.named(id).unwrap()));

    let mut hall = doing("@.3...i", r#"Change("everywhere", "candle", "torch")"#, "");
    assert_eq!((hall.is_lit('3'), hall.wait(1).is_lit('3')), (false, true));

    let mut post = doing("@....9", r#"Change("everywhere", "guard", "archer")"#, NED);
    assert_eq!(Some(post.wait(1).monster(0).kind), post.view().content.monsters.named("archer"));
}

#[test]
fn light_kindles_a_dead_flame() {
    let mut scene = doing("@i", r#"Light("everywhere")"#, "");
    assert!(scene.play("l").is_lit('@'));
    assert!(!scene.play("l").is_lit('@'));
}

#[test]
fn douse_puts_out_the_flames_in_a_place_and_no_others() {
    let mut scene = doing("1&2..........@.i", r#"Douse("it")"#, "");
    assert!(scene.is_lit('2'));
    assert!(!scene.wait(1).is_lit('2') && scene.is_lit('@'));
}

#[test]
fn noise_draws_whoever_hears_it() {
    let heard = |loudness| {
        let mut scene = doing("@#1....9", &format!(r#"Noise("it", {loudness})"#), NED);
        scene.at('9') != scene.wait(10).monster(0).pose.pos
    };
    assert_eq!((heard(3), heard(8)), (false, true));
    let is_told = |picture| {
        doing(picture, r#"Noise("it", 8)"#, "")
            .wait(1)
            .events
            .iter()
            .any(|it| matches!(it, Event::Noise { .. }))
    };
    assert_eq!((is_told("@..1"), is_told("@.#1")), (true, false));
}

#[test]
fn spawn_brings_a_monster_on_at_the_cell_or_beside_whoever_has_it() {
    let spawn = r#"Spawn((kind: "guard", name: "ned", at: $1, facing: East))"#;
    let mut scene = doing("@...1.", spawn, "");
    let ned = scene.wait(1).monster(0).clone();
    assert_eq!(
        (ned.pose.pos, ned.pose.facing, ned.name.unwrap().as_str()),
        (scene.at('1'), Dir::East, "ned")
    );
    let mut crowded = doing("@13", spawn, "");
    assert_eq!(crowded.play("l").monster(0).pose.pos.steps_to(crowded.pos()), 1);
}

#[test]
fn send_brings_one_on_out_of_sight_to_walk_between_two_places() {
    let mut scene = doing("@......+.....1", r#"Send((kind: "prisoner", from: "start", to: "it"))"#, "");
    assert!(scene.wait(1).view().monsters.is_empty() && scene.monster(0).pose.pos.x > 7);
    scene.wait_until(10, |scene| scene.monster(0).pose.pos == scene.at('1'));
}

#[test]
fn patrol_takes_a_guard_from_his_post_even_asleep() {
    for fields in [NED.to_owned(), NED.replace("East", "East, state: Asleep")] {
        let mut scene = doing("@#9.3..4", r#"Patrol("ned", [$3, $4])"#, &fields);
        for stop in ['4', '3', '4'] {
            scene.wait_until(12, |scene| scene.monster(0).pose.pos == scene.at(stop));
        }
    }
}

#[test]
fn face_turns_a_sentry() {
    let mut scene = doing("@#.9.", r#"Face("ned", West)"#, NED);
    assert_eq!((scene.wait(6).monster(0).pose.facing, scene.monster(0).pose.pos), (Dir::West, scene.at('9')));
}

#[test]
fn rouse_tells_a_monster_where_he_is() {
    let mut scene = doing("@...+...9", r#"Rouse("ned")"#, NED);
    assert_ne!(scene.wait(1).stance(), Stance::Calm);
    assert_eq!(scene.view().tally.alarms, 0);
    scene.wait_until(15, Scene::was_noticed);
    assert_eq!(scene.wait(3).view().tally.alarms, 1, "being found is an alarm, though he was hunted already");
}

#[test]
fn give_counts_as_taking() {
    let mut scene = doing("@.>", r#"Give("jewel")"#, r#"objective: [Take("jewel")]"#);
    assert_eq!(scene.play("ll").ending(), Some(Ending::Escaped));
}

#[test]
fn hurt_never_takes_his_last_health() {
    assert_eq!(
        [2, 99].map(|harm| doing("@.", &format!("Hurt({harm})"), "").wait(1).view().thief.health),
        [3, 1]
    );
}

#[test]
fn pay_takes_no_more_than_he_has() {
    let gold = |price| doing("@.", &format!(r#"Give("jewel"), Pay({price})"#), "").wait(1).view().thief.gold;
    assert_eq!([20, 999].map(gold), [30, 0]);
}

#[test]
fn put_leaves_something_lying() {
    let mut scene = doing("@1", r#"Put("it", "jewel")"#, "");
    assert!(scene.wait(1).view().thief.satchel.is_empty());
    assert_eq!(scene.play("l").view().thief.satchel.len(), 1);
}

/// Whether he knows the ground at the 1, the jewel, and the ground at the 3.
fn known_after(then: &str) -> (bool, bool, bool) {
    let mut scene = doing("@#1j2.3", then, "");
    let memory = &scene.wait(1).view().memory.clone();
    (
        memory.at(scene.at('1')).is_some(),
        memory.items.contains_key(&scene.at('j')),
        memory.at(scene.at('3')).is_some(),
    )
}

#[test]
fn reveal_shows_a_place_and_what_lies_there() {
    assert_eq!(
        (known_after(""), known_after(r#"Reveal("it")"#)),
        ((false, false, false), (true, true, false))
    );
}

#[test]
fn chart_shows_only_the_ground() {
    assert_eq!(known_after(r#"Chart("it")"#), (true, false, false));
}

#[test]
fn roster_teaches_a_round_that_he_has_never_seen() {
    let walker = r#"monsters: [(kind: "guard", name: "ned", at: $3, patrol: [$3, $4])]"#;
    let mut scene = doing("@#3....4", r#"Roster("ned")"#, walker);
    assert_eq!(scene.monster(0).tag, None);
    assert!(scene.wait(1).monster(0).tag.is_some_and(|tag| scene.view().knows_schedule(tag)));
}

#[test]
fn win_ends_the_floor_with_no_exit_and_no_regard_to_the_objective() {
    let mut scene = doing("@.j", "Win", r#"objective: [Take("jewel")]"#);
    assert_eq!(scene.wait(1).ending(), Some(Ending::Escaped));
}

#[test]
fn lose_ends_the_game_with_its_words_even_on_the_stair() {
    for (keys, then) in [(".", r#"Lose("Dawn.")"#), ("l", r#"Lose("Dawn.")"#), (".", r#"Lose("Dawn."), Win"#)]
    {
        let mut scene = doing("@>", then, "");
        assert_eq!(scene.play(keys).ending(), Some(Ending::Failed));
        assert_eq!(scene.view().run.passage.text.to_string(), "Dawn.");
    }
}

#[test]
fn assign_adds_a_goal_that_the_thief_knows_and_the_exit_waits_for() {
    let fields = r#"bonus: [(goal: Unseen, gold: 9)],
        triggers: [(when: Every(1), repeat: true, then: [Assign(Take("jewel"))])]"#;
    let mut scene = scene("j@.>", fields);
    assert_eq!(scene.view().goals().count(), 0);
    assert_eq!(scene.play("l").view().memory.leads, [Some(duskwalk::grid::Pos::new(0, 0)), None]);
    let saved = duskwalk::session::Session::new(scene.game.clone()).saved().text();
    let saved = duskwalk::save::Saved::parse(&duskwalk::content::Source::new("save.ron", &saved)).unwrap();
    assert_eq!(duskwalk::session::Session::from(saved).view().goals().count(), 1);
    assert!(!scene.view().briefing.may_leave(&scene.view().thief));
    assert_eq!(scene.play("hhlll").ending(), Some(duskwalk::game::Ending::Escaped));
}

#[test]
fn a_text_shows_a_counter_as_it_stands() {
    let then = r#"[Add("left over", 3), Say("{#Left Over} left, {#left over}{ and {#")]"#;
    let mut scene = scene("@.", &format!("triggers: [(when: Every(1), repeat: true, then: {then})]"));
    assert_eq!(scene.wait(2).told(), ["3 left, 3{ and {#", "6 left, 6{ and {#"]);
}

#[test]
fn post_sends_a_guard_to_stand_at_a_place() {
    let mut scene = doing("@#9...1.", r#"Post("ned", "it")"#, NED);
    scene.wait(12);
    assert_eq!(scene.monster(0).pose.pos, scene.at('1'));
}

#[test]
fn remove_takes_away_only_what_lies_in_the_place() {
    let mut scene = doing("@.1j2j", r#"Remove("it")"#, "");
    assert!(scene.wait(1).game.world().items.keys().map(|at| at.x).eq([5]));
}
