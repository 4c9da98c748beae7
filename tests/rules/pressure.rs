//! What makes a floor a heist: the clock, glimpses that last, guarded things, and hunters at a crawlway.

use duskwalk::content::Text;
use duskwalk::game::{Event, Stance};
use duskwalk::story::tick_text;

use crate::scene::{Scene, one, scene};

fn foretold(scene: &Scene) -> Vec<String> {
    scene.view().clock.iter().map(tick_text).collect()
}

fn kind(scene: &Scene) -> &str {
    scene.view().content.monsters[scene.monster(0).kind].id.as_str()
}

const SHOP: &str = "
    #########
    #@.j#1.$#
    #########";

#[test]
fn a_foretold_trigger_counts_down_comes_true_and_is_known_without_looking() {
    let mut scene = scene(
        SHOP,
        r#"places: { "till": [(7, 1)] }, triggers: [
            (when: Start, then: [Reveal("till")]),
            (when: Turn(9), then: [Say("Hidden.")]),
            (when: Take("jewel"), foretold: "a bell rings", then: []),
            (when: Turn(3), foretold: "the till is emptied", then: [Remove("till")]),
        ]"#,
    );
    assert_eq!(
        foretold(&scene),
        ["In 3 turns the till is emptied.", "When you take the jewel, a bell rings."]
    );
    assert!(scene.view().clock[0].place.unwrap().contains(scene.at('$')));
    assert_eq!(foretold(scene.wait(2))[0], "Next turn the till is emptied.");
    assert!(scene.view().memory.items.contains_key(&scene.at('$')));

    assert!(scene.wait(1).events.contains(&Event::CameTrue(Text::new("the till is emptied"))));
    assert!(!scene.view().memory.items.contains_key(&scene.at('$')));
    assert!(!scene.game.world().items.contains_key(&scene.at('$')));
    assert!(foretold(scene.play("ll")).is_empty());
}

#[test]
fn a_countdown_is_announced_as_it_begins_and_a_repeating_tick_comes_round() {
    let mut scene = scene(
        SHOP,
        r#"triggers: [
            (when: Take("jewel"), delay: 3, foretold: "it is missed", then: []),
            (when: Every(4), repeat: true, foretold: "a gust blows", then: []),
        ]"#,
    );
    assert_eq!(foretold(&scene), ["In 4 turns a gust blows."]);
    assert_eq!(foretold(scene.play("ll")), ["In 2 turns a gust blows.", "In 3 turns it is missed."]);
    assert_eq!(foretold(scene.wait(3)), ["In 3 turns a gust blows."]);
}

#[test]
fn a_glimpsed_guard_comes_back_with_a_lantern_and_triggers_hear_of_it() {
    let picture = "
        ###########
        #@#.......#
        #.2..*...1#
        ###########
        #3#########";
    let fields = format!(
        r#"{} triggers: [(when: Start, then: [Roster("guard")]), (when: Saw("guard"), then: [Add("alert", 5)])]"#,
        one("guard", "West")
    );
    let mut scene = scene(picture, &fields);
    scene.play("j");
    assert_eq!((scene.stance(), scene.view().alert), (Stance::Suspicious, 5));
    let away = scene.at('3');
    scene.alter(|world| world.thief.pos = away);
    assert_eq!(kind(&scene), "guard");
    scene.wait_until(60, |scene| scene.stance() == Stance::Calm);
    assert_eq!(kind(&scene), "lantern-bearer");
    assert!(scene.monster(0).wary);
}

const SHRINE: &str = "
    ###########
    #@.......##
    #..A.i..1.#
    ###########";

/// One whom he has never seen, or whose round he has been told, is set after him from the far end of a long way round.
fn roused(is_known: bool) -> Scene {
    let roster = if is_known { r#"(when: Start, then: [Roster("anyone")]),"# } else { "" };
    scene(
        "@.....A.#1\n######.##.\n######.##.\n######....",
        &format!(
            r#"legend: {{ 'A': "ledger" }}, {} triggers: [{roster} (when: Turn(2), foretold: "she knows", then: [Rouse("guard")])]"#,
            one("guard", "North")
        ),
    )
}

#[test]
fn a_plan_knows_that_nothing_is_lifted_while_one_who_was_set_after_him_is_hunting() {
    let mut scene = roused(true);
    scene.play("ll");
    let plan = crate::plans::plan(&scene, "llll");
    let (_, words) = duskwalk::story::plan::verdict(scene.view(), plan.steps(), None);
    assert_eq!(words, "In 4 turns you would be hunted, and the ledger stay put.");
    scene.play("llll");
    assert!(scene.events.iter().any(|event| matches!(event, Event::Pursued(_))));
}

#[test]
fn a_plan_stops_if_he_has_not_lifted_what_it_showed() {
    let mut scene = roused(false);
    let plan = crate::plans::plan(&scene, "llllllh");
    assert!(plan.steps()[5].took.is_some());
    assert_eq!(
        crate::plans::carry_out(&mut scene, &plan).to_string(),
        "The plan breaks: you do not have the ledger."
    );
}

#[test]
fn a_glimpse_that_he_could_not_foresee_sets_off_no_trigger() {
    let alert_after_a_glimpse = |start: &str| {
        let triggers = format!(r#"triggers: [{start} (when: Saw("anyone"), then: [Add("alert", 1)])]"#);
        let mut scene = scene("@####\n....1", &format!("{} {triggers}", one("gargoyle", "West")));
        scene.play("j");
        assert_eq!(scene.view().tally.glimpses, 1);
        scene.view().alert
    };
    assert_eq!(alert_after_a_glimpse(""), 0);
    assert_eq!(alert_after_a_glimpse(r#"(when: Start, then: [Reveal("everywhere"), Roster("anyone")]),"#), 1);
}

#[test]
fn a_guarded_thing_stays_put_while_it_is_watched() {
    let fields = |facing| format!("legend: {{ 'A': \"ledger\" }}, {}", one("sentinel", facing));
    let mut watched = scene(SHRINE, &fields("West"));
    watched.play("ln");
    assert!(watched.view().thief.satchel.is_empty());
    assert!(watched.events.iter().any(|event| matches!(event, Event::Watched(_))));
    // He need not step off and on again.
    watched.alter(|world| world.crowd.all_mut()[0].timers.dazzled = 5).wait(1);
    assert_eq!(watched.view().thief.satchel.len(), 1);

    assert_eq!(scene(SHRINE, &fields("East")).play("ln").view().thief.satchel.len(), 1);
}

#[test]
fn nor_can_it_be_fished_from_afar() {
    for (facing, taken) in [("West", 0), ("East", 1)] {
        let fields =
            format!("legend: {{ 'A': \"ledger\" }}, kit: [\"fishing line\"], {}", one("sentinel", facing));
        assert_eq!(scene(SHRINE, &fields).throw('A').view().thief.satchel.len(), taken);
    }
}

#[test]
fn a_hunter_goes_round_to_the_far_end_of_a_crawlway() {
    let picture = "
        ##############
        #1...@.oo2#..#
        #.....*##....#
        #.#######.####
        #.........####
        ##############";
    let mut scene = scene(picture, &one("guard", "East"));
    assert_eq!(scene.wait(2).stance(), Stance::Hunting);
    scene.play("llllnu");
    scene.wait_until(35, |scene| scene.monster(0).pose.pos.x == scene.at('2').x);
    assert_eq!(scene.stance(), Stance::Hunting);
}

#[test]
fn post_sends_a_sentry_to_stand_before_a_place() {
    let picture = "
        ###########
        #@#1......#
        ###......U#
        ###########";
    let fields = format!(
        r#"legend: {{ 'U': "bell pull" }}, places: {{ "bell": [(9, 2)] }}, {}
        triggers: [(when: Turn(1), then: [Post("sentinel", "bell")])]"#,
        one("sentinel", "West")
    );
    let mut scene = scene(picture, &fields);
    let pose = scene.wait(12).monster(0).pose;
    assert_eq!(pose.pos.step(pose.facing), scene.at('U'));
}

#[test]
fn what_would_happen_to_a_thing_is_no_longer_foretold_once_he_has_it() {
    let fields = r#"triggers: [(when: Turn(9), given: [Not(Has("jewel"))], foretold: "the jewel is put away", then: [])]"#;
    let mut scene = scene(SHOP, fields);
    assert_eq!(foretold(scene.play("l")), ["In 8 turns the jewel is put away."]);
    assert!(foretold(scene.play("l")).is_empty());
}
