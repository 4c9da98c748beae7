//! Each terrain's own rule.

use duskwalk::content::Content;
use duskwalk::game::{Action, Ending, Event, Refusal, Risk, Stance};
use duskwalk::grid::Dir;

use crate::scene::{Scene, assert_each_has_a_scenario, one, scene};

const EAST: Action = Action::Step(Dir::East);

/// What a row of this between the thief and a guard lets through: his step, his sight, and the sound of
/// gravel from this many cells before it.
fn lets_through(glyph: char, gap: usize) -> (bool, bool, bool) {
    let mut beside = scene(&format!("@{glyph}1"), "");
    let sight = beside.sees('1');
    let mut apart = scene(&format!("@:{}{glyph}1", ".".repeat(gap)), &one("guard", "East"));
    (beside.game.act(EAST).is_ok(), sight, apart.play("l").stance() != Stance::Calm)
}

fn is_heard(map: &str, keys: &str) -> bool {
    scene(map, &one("guard", "East")).play(keys).stance() != Stance::Calm
}

fn reaches(kind: &str, map: &str) -> bool {
    let mut scene = scene(map, &format!("monsters: [(kind: \"{kind}\", at: $1, patrol: [$2])]"));
    scene.wait(8);
    scene.monster(0).pose.pos == scene.at('2')
}

#[test]
fn every_terrain_has_a_scenario() {
    assert_each_has_a_scenario(
        Content::shipped().terrain.iter().map(|(_, def)| &def.id),
        include_str!("terrain.rs"),
    );
}

#[test]
fn floor_is_heard_only_by_keen_ears() {
    assert!(!is_heard("@..1", "ll"));
    assert_eq!(scene("@....1", &one("bat", "East")).play("l").stance(), Stance::Curious);
}

#[test]
fn lawn_lets_everything_through() {
    assert_eq!(lets_through('`', 3), (true, true, true));
}

#[test]
fn stair_ends_a_lone_map() {
    assert_eq!(scene("@>", "").play("l").view().run.ending(), Some(Ending::Escaped));
}

#[test]
fn gravel_is_heard_five_steps_away() {
    assert!(is_heard("@:....1", "l") && !is_heard("@:.....1", "l"));
}

#[test]
fn water_splashes_and_breaks_the_trail() {
    assert!(is_heard("@~..1", "l"));
    assert_eq!(scene("@.~..", "").play("llll").game.world().trail.iter().flatten().count(), 1);
}

#[test]
fn boards_creak_only_under_haste() {
    assert!(is_heard("@__...1", "ll") && !is_heard("@__...1", "l.l"));
}

#[test]
fn carpet_silences_a_dash() {
    assert!(is_heard("@......1", "L") && !is_heard("@,,,...1", "L"));
}

#[test]
fn glowmoss_lights_whoever_stands_on_it() {
    let scene = scene(".@;....1", &one("guard", "West"));
    assert_eq!((scene.risk('h'), scene.risk('l')), (Risk::Safe, Risk::Glimpsed));
}

#[test]
fn mud_takes_a_print() {
    assert_eq!(scene("@m", "").play("l").ground('m'), "footprints");
}

#[test]
fn footprints_start_a_search() {
    let mut scene = scene(".....m@.......1", "monsters: [(kind: \"guard\", at: $1, patrol: [(8, 0)])]");
    scene.play("hhhhhh").wait_until(10, |scene| scene.stance() == Stance::Searching);
    assert!(!scene.was_noticed());
}

#[test]
fn tripwire_rings_far_and_once() {
    assert!(is_heard("@^............1", "l"));
    assert_eq!(scene("@^", "").play("l").ground('^'), "floor");
}

#[test]
fn chasm_is_crossed_by_a_dash_or_on_wings() {
    let mut leap = scene("@vv1", "");
    assert!(matches!(leap.refusal(EAST), Refusal::Gap(_)));
    assert_eq!(leap.play("L").pos(), leap.at('1'));
    assert!(reaches("bat", "@#1.v.2") && !reaches("hound", "@#1.v.2"));
}

#[test]
fn table_hides_you_and_stops_guards_but_not_hounds() {
    assert!(!scene("i@T.1", &one("guard", "West")).play("l...").was_noticed());
    assert!(reaches("hound", "@#1.T.2") && !reaches("guard", "@#1.T.2"));
}

#[test]
fn bush_hides_you_until_a_guard_walks_into_it() {
    let mut scene = scene("2@%....1", "monsters: [(kind: \"guard\", at: $1, patrol: [$2])]");
    assert!(!scene.play("l...").was_noticed());
    assert_eq!(scene.risk('.'), Risk::Caught);
    assert!(scene.wait(1).was_noticed());
}

#[test]
fn wardrobe_hides_you_and_your_scent() {
    let mut scene = scene("i@W.1", &one("guard", "West"));
    assert!(!scene.sees('1') && !scene.play("l..").was_noticed());
    assert_eq!(scene.game.world().trail.iter().flatten().count(), 0);
}

#[test]
fn tall_grass_blocks_sight_until_it_is_trodden() {
    let mut scene = scene("@w1", "");
    assert!(!scene.sees('1') && scene.play("lh").sees('1'));
}

#[test]
fn curtain_falls_back_behind_you() {
    assert!(!scene("@(1", "").play("lh").sees('1'));
    assert_eq!((lets_through('(', 1), lets_through('(', 2)), ((true, false, true), (true, false, false)));
}

#[test]
fn crawlway_lets_the_thief_through_a_wall_and_no_guard() {
    assert_eq!(lets_through('o', 3), (true, false, true));
    assert!(!reaches("guard", "@#1.o.2"));
}

#[test]
fn wall_stops_everything() {
    assert_eq!(lets_through('#', 0), (false, false, false));
}

#[test]
fn rock_stops_everything() {
    assert_eq!(lets_through(' ', 0), (false, false, false));
}

#[test]
fn hedge_lets_most_sound_through() {
    assert_eq!((lets_through('H', 2), lets_through('H', 3)), ((false, false, true), (false, false, false)));
}

#[test]
fn pillar_blocks_sight_but_not_sound() {
    assert_eq!(lets_through('O', 3), (false, false, true));
}

#[test]
fn tree_blocks_sight_but_not_sound() {
    assert_eq!(lets_through('Y', 3), (false, false, true));
}

#[test]
fn shelf_lets_a_little_sound_through() {
    assert_eq!((lets_through('E', 0), lets_through('E', 1)), ((false, false, true), (false, false, false)));
}

#[test]
fn bars_stop_only_bodies() {
    assert_eq!(lets_through('|', 3), (false, true, true));
}

#[test]
fn window_is_vaulted_by_the_thief_alone_and_muffles() {
    let mut scene = scene("@=1", "");
    assert_eq!(scene.play("l").pos(), scene.at('1'));
    assert_eq!(lets_through('=', 1), (true, true, false));
    assert!(!reaches("guard", "@#1.=.2"));
}

#[test]
fn crate_is_vaulted_only_straight_and_onto_free_ground() {
    assert_eq!(lets_through('X', 3), (true, true, true));
    assert_eq!(scene("@X#", "").refusal(EAST), Refusal::NoLanding);
    assert_eq!(scene("@..\n.X.\n...", "").refusal(Action::Step(Dir::SouthEast)), Refusal::NoLanding);
}

#[test]
fn door_opens_to_hands_and_not_to_paws() {
    assert_eq!(lets_through('+', 0), (true, false, false));
    assert!(reaches("guard", "@#1.+.2") && !reaches("hound", "@#1.+.2"));
}

#[test]
fn open_door_can_be_closed_unless_something_is_in_it() {
    assert!(!scene("@'1", "").act(Action::Close(Dir::East)).sees('1'));
    assert_eq!(
        scene("@'.", "items: [(kind: \"coins\", at: (1, 0))]").refusal(Action::Close(Dir::East)),
        Refusal::DoorwayBusy
    );
}

fn opens_with(door: char, key: char) -> bool {
    scene(&format!("@{key}{door}."), "").play("l").game.act(EAST).is_ok()
}

#[test]
fn locked_door_needs_the_brass_key_and_stops_guards() {
    assert!(opens_with('L', 'k') && !opens_with('L', 'K') && !reaches("captain", "@#1.L.2"));
}

#[test]
fn vault_door_needs_the_iron_key() {
    assert!(opens_with('V', 'K') && !opens_with('V', 'k'));
}

#[test]
fn gate_is_seen_through_and_not_passed() {
    assert!(matches!(scene("@G.", "").refusal(EAST), Refusal::Gated(_)));
    assert!(scene("@G1", "").sees('1'));
}

fn pulled() -> Scene {
    scene("/@G#1", &one("guard", "East")).play("h").clone()
}

#[test]
fn lever_raises_the_gates_noisily() {
    assert_eq!(pulled().ground('G'), "raised gate");
    assert!(is_heard("/@....1", "h"));
}

#[test]
fn raised_gate_is_walked_under() {
    assert_eq!(pulled().play("l").pos(), pulled().at('G'));
}

#[test]
fn pulled_lever_does_no_more() {
    assert!(matches!(pulled().refusal(Action::Step(Dir::West)), Refusal::Blocked(_)));
}

fn after_a_drink() -> Scene {
    let mut scene = scene("F@1", &one("shade", "West"));
    assert_eq!(scene.refusal(Action::Step(Dir::West)), Refusal::Unhurt);
    scene.wait_until(9, |scene| scene.health() == 3);
    scene.play("h").clone()
}

#[test]
fn font_heals_one() {
    assert!(after_a_drink().events.contains(&Event::Healed(1)));
    assert_eq!(after_a_drink().health(), 4);
}

#[test]
fn dry_font_heals_no_more() {
    assert!(matches!(after_a_drink().refusal(Action::Step(Dir::West)), Refusal::Blocked(_)));
}

#[test]
fn screen_blocks_sight_and_the_way_until_it_is_pushed() {
    let mut scene = scene("@S.2", "legend: {'S': \"screen\"}");
    assert!(!scene.sees('2') && matches!(scene.refusal(EAST), Refusal::Blocked(_)));
    assert_eq!(scene.act(Action::Haul(Dir::East)).pos(), scene.at('S'));
}

#[test]
fn plate_is_held_down_by_the_thief_or_by_a_crate() {
    let fields = r#"legend: {'x': "plate", 'G': "portcullis"}, places: {"plate": [(2, 0)], "gate": [(4, 0)]}, triggers: [
        (when: If(Weighed("plate")), repeat: true, then: [Terrain("gate", "floor")]),
        (when: If(Not(Weighed("plate"))), repeat: true, then: [Terrain("gate", "portcullis")])]"#;
    let mut trodden = scene(".@x.G", fields);
    assert_eq!(trodden.play("l").ground('G'), "floor");
    assert_eq!(trodden.play("l").ground('G'), "portcullis");
    assert_eq!(scene("@Xx.G", fields).act(Action::Haul(Dir::East)).play("h").ground('G'), "floor");
}

/// Whether walking into a fixture sets off the trigger that waits for it.
fn is_worked(fixture: &str) -> bool {
    let script = r#"places: {"it": [(1, 0)]}, triggers: [(when: Use("it"), then: [Say("Clank.")])]"#;
    let mut scene = scene("@J", &format!("legend: {{'J': \"{fixture}\"}}, {script}"));
    scene.play("l").events.iter().any(|event| matches!(event, Event::Told(_))) && scene.pos() == scene.at('@')
}

#[test]
fn winch_is_worked_by_walking_into_it() {
    assert!(is_worked("winch"));
}

#[test]
fn bell_pull_is_worked_by_walking_into_it() {
    assert!(is_worked("bell pull"));
}

#[test]
fn portcullis_is_seen_through_and_ignores_levers_and_climbers() {
    let mut scene = scene("/@G2", "legend: {'G': \"portcullis\"}, talents: [\"head for heights\"]");
    assert!(scene.sees('2') && matches!(scene.play("h").refusal(EAST), Refusal::Blocked(_)));
}

#[test]
fn ice_is_quiet_where_water_was_loud() {
    let hears = |ground| {
        scene("@~.1", &format!("legend: {{'~': \"{ground}\"}}, {}", one("guard", "East"))).play("l").stance()
    };
    assert_eq!([hears("water"), hears("ice")], [Stance::Curious, Stance::Calm]);
}

#[test]
fn canal_is_leapt_and_not_waded() {
    let mut scene = scene("@v2", "legend: {'v': \"canal\"}");
    assert!(matches!(scene.refusal(EAST), Refusal::Gap(_)));
    assert_eq!(scene.play("L").pos(), scene.at('2'));
}

#[test]
fn tarpaulin_hides_even_in_light() {
    let fields = format!("legend: {{'%': \"tarpaulin\"}}, {}", one("guard", "East"));
    let risks = [Action::Wait, EAST].map(|action| scene("1..@%*", &fields).foretold(action));
    assert_eq!(risks, [Risk::Glimpsed, Risk::Safe]);
}

#[test]
fn deck_does_not_creak() {
    let fields = format!("legend: {{'_': \"deck\"}}, {}", one("guard", "East"));
    assert_eq!(scene("@__.1", &fields).play("ll").stance(), Stance::Calm);
}

#[test]
fn furnace_is_worked_by_walking_into_it() {
    assert!(is_worked("furnace"));
}

#[test]
fn oil_cock_is_worked_by_walking_into_it() {
    assert!(is_worked("oil cock"));
}

#[test]
fn gong_is_worked_by_walking_into_it() {
    assert!(is_worked("gong"));
}

#[test]
fn wick_tap_is_worked_by_walking_into_it() {
    assert!(is_worked("wick tap"));
}

#[test]
fn gas_tap_is_worked_by_walking_into_it() {
    assert!(is_worked("gas tap"));
}

#[test]
fn crank_is_worked_by_walking_into_it() {
    assert!(is_worked("crank"));
}

#[test]
fn handle_is_worked_by_walking_into_it() {
    assert!(is_worked("handle"));
}

#[test]
fn ratchet_is_worked_by_walking_into_it() {
    assert!(is_worked("ratchet"));
}

#[test]
fn valve_is_worked_by_walking_into_it() {
    assert!(is_worked("valve"));
}

fn is_crossed_and_seen_through(kind: &str) -> (bool, bool) {
    let mut scene = scene("@Z1", &format!("legend: {{'Z': \"{kind}\"}}"));
    let is_seen_through = scene.sees('1');
    (scene.game.act(EAST).is_ok(), is_seen_through)
}

#[test]
fn vent_is_no_obstacle() {
    assert_eq!(is_crossed_and_seen_through("vent"), (true, true));
}

#[test]
fn steam_stops_sight_alone() {
    assert_eq!(is_crossed_and_seen_through("steam"), (true, false));
}

#[test]
fn capstan_is_worked_by_walking_into_it() {
    assert!(is_worked("capstan"));
}

#[test]
fn sluice_is_worked_by_walking_into_it() {
    assert!(is_worked("sluice"));
}

#[test]
fn ale_cask_is_worked_by_walking_into_it() {
    assert!(is_worked("ale cask"));
}

#[test]
fn latch_is_worked_by_walking_into_it() {
    assert!(is_worked("latch"));
}

/// Whether it stops a climber, and whether he sees what is beyond.
fn to_a_climber(kind: &str) -> (bool, bool) {
    let scene = scene("@Z2", &format!("legend: {{'Z': \"{kind}\"}}, talents: [\"head for heights\"]"));
    (matches!(scene.view().resolve(EAST), Err(Refusal::Blocked(_))), scene.sees('2'))
}

#[test]
fn vault_wall_stops_a_climber_and_his_sight() {
    assert_eq!(to_a_climber("vault wall"), (true, false));
}

#[test]
fn grille_stops_a_climber_and_is_seen_through() {
    assert_eq!(to_a_climber("grille"), (true, true));
}

#[test]
fn cage_stops_a_climber_and_is_seen_through() {
    assert_eq!(to_a_climber("cage"), (true, true));
}

#[test]
fn weighted_cage_stops_a_climber_and_is_seen_through() {
    assert_eq!(to_a_climber("weighted cage"), (true, true));
}

#[test]
fn bolted_door_stops_a_climber_and_his_sight() {
    assert_eq!(to_a_climber("bolted door"), (true, false));
}

#[test]
fn wick_cage_stops_a_climber() {
    assert_eq!(to_a_climber("wick cage"), (true, true));
}

#[test]
fn votive_cage_stops_a_climber() {
    assert_eq!(to_a_climber("votive cage"), (true, true));
}

#[test]
fn spring_cage_stops_a_climber() {
    assert_eq!(to_a_climber("spring cage"), (true, true));
}

#[test]
fn catch_is_worked_by_walking_into_it() {
    assert!(is_worked("catch"));
}

#[test]
fn barred_door_stops_a_climber() {
    assert_eq!(to_a_climber("barred door"), (true, true));
}

fn lets_him_out(kind: &str) -> bool {
    scene("@Z", &format!("legend: {{'Z': \"{kind}\"}}")).play("l").view().run.ending().is_some()
}

#[test]
fn shut_stair_is_no_way_out() {
    assert_eq!(["stair", "shut stair"].map(lets_him_out), [true, false]);
}

#[test]
fn hatch_is_a_way_out() {
    assert!(lets_him_out("hatch"));
}

#[test]
fn shut_hatch_is_no_way_out() {
    assert!(!lets_him_out("shut hatch"));
}

#[test]
fn empty_cache_is_as_good_as_a_wall() {
    assert_eq!(to_a_climber("empty cache"), (true, false));
}

#[test]
fn cache_stops_a_climber_and_his_sight() {
    assert_eq!(to_a_climber("cache"), (true, false));
}

#[test]
fn barred_stair_is_no_way_out() {
    assert!(!lets_him_out("barred stair"));
}
