//! Each goal, as an objective and as a bonus.

use duskwalk::content::script::GoalDef;
use duskwalk::game::{Action, Ending, Event};
use duskwalk::grid::Dir;

use crate::scene::{Scene, one, scene};
use crate::scripted::assert_each_is_shown;

/// `kept` meets the goal and leaves. `missed` ends on the exit without it, unless the game is over by then.
#[track_caller]
fn assert_goal(picture: &str, goal: &str, fields: &str, kept: &str, missed: &str, penalty: Option<Ending>) {
    let play = |list: String, keys: &str| {
        let mut scene = scene(picture, &format!("{list}, {fields}"));
        for key in keys.chars() {
            match key {
                _ if scene.ending().is_some() => {}
                '!' => _ = scene.act(Action::KnockOut(Dir::West)),
                _ => _ = scene.play(&key.to_string()),
            }
        }
        scene
    };
    let required = |keys| play(format!("objective: [{goal}]"), keys);
    assert_eq!((required(kept).ending(), required(missed).ending()), (Some(Ending::Escaped), penalty));
    assert!(!required(kept).events.contains(&Event::ExitBarred));
    assert_eq!(required(missed).events.contains(&Event::ExitBarred), penalty.is_none());

    for (keys, is_met) in [(kept, true), (missed, false)] {
        let optional = play(format!("bonus: [(goal: {goal}, gold: 1000)]"), keys);
        let ticked = optional.view().goals_and_bonuses().all(|status| status.done);
        assert_eq!((optional.ending(), ticked), (Some(Ending::Escaped), is_met));
        assert_eq!(optional.view().thief.gold >= 1000, is_met);
    }
}

#[test]
fn every_goal_has_a_picture() {
    assert_each_is_shown::<GoalDef>(include_str!("goals.rs"));
}

#[test]
fn take_an_item() {
    assert_goal("j@>", r#"Take("jewel")"#, "", "hll", "l", None);
}

#[test]
fn steal_so_much() {
    assert_goal("j$@>", "Steal(20)", "", "hhlll", "hll", None);
}

#[test]
fn pull_lever_anywhere() {
    assert_goal("/@>", "PullLever", "", "hl", "l", None);
}

#[test]
fn reach_a_place_once() {
    assert_goal("1.@>", r#"Reach("well")"#, r#"places: { "well": [$1] }"#, "hhlll", "hll", None);
    assert_eq!(
        scene("@>", r#"objective: [Reach("exit")]"#)
            .play("l")
            .events
            .iter()
            .find(|&it| *it == Event::ExitBarred),
        None
    );
}

#[test]
fn escort_somebody_who_follows_once_he_is_fetched() {
    let maud = r#"monsters: [(kind: "prisoner", name: "maud", at: $1)]"#;
    assert_goal("1..@.....>", r#"Escort("maud")"#, maud, "hhllllllll", "llllll", None);
}

#[test]
fn escort_holds_the_exit_until_she_has_caught_up() {
    let fields = r#"objective: [Escort("maud")], monsters: [(kind: "prisoner", name: "maud", at: $1)]"#;
    let mut scene = scene("1@.....>", fields);
    assert_eq!(scene.play(".lllL").ending(), None);
    scene.wait_until(4, |scene: &Scene| scene.ending() == Some(Ending::Escaped));
}

#[test]
fn count_up_to_a_figure() {
    let fields = r#"legend: { 'U': "bell pull" }, places: { "pull": [(0, 0)] },
        triggers: [(when: Use("pull"), repeat: true, then: [Add("rung", 1)])]"#;
    let goal = r#"Count("rung", 2, "ring twice")"#;
    assert_goal("U@>", goal, fields, "hhl", "hl", None);
    let mut scene = scene("U@>", &format!("objective: [{goal}], {fields}"));
    assert_eq!(
        scene.play("h").view().goals().map(|status| (status.count, status.done)).next(),
        Some((1, false))
    );
}

#[test]
fn unseen_forgives_a_glimpse_but_not_a_hunt() {
    let picture = "*@....1\n#.#####\n#.#####\n#>#####";
    assert_goal(picture, "Unseen", &one("guard", "West"), ".jjj", "..jjj", Some(Ending::Failed));
}

#[test]
fn no_knock_outs_at_all() {
    assert_goal("1@>", "NoKnockOuts", &one("guard", "West"), "l", "!l", Some(Ending::Failed));
}

#[test]
fn within_so_many_turns() {
    assert_goal("@.>", "Within(3)", "", ".ll", "...ll", Some(Ending::Failed));
    assert_eq!(scene("@.>", "objective: [Within(3)]").play("..ll").ending(), Some(Ending::Failed));
}
