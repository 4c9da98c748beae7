//! The stealth search plays triggers, and says that no way exists only when that is so.

use std::collections::BTreeSet;

use duskwalk::check::stealth::{opening, prove, wins_unseen};
use duskwalk::content::script::Consequence;
use duskwalk::content::{Blueprint, Content, Id, parse_map};
use duskwalk::game::search::{Query, Tricks, Verdict, Way};
use duskwalk::game::{Action, Ending, ResolvedAction};
use duskwalk::grid::{Dir, Pos};

use crate::varied::rng;
use crate::varied::scripts::add_script;

fn map(rows: &str, fields: &str) -> Blueprint {
    let rows: Vec<_> = rows.split(' ').collect();
    let text = format!(
        r#"(rows: {rows:?}, places: {{ "plate": [(0, 0)], "gate": [(3, 0)], "far": [(14, 0)] }}, {fields})"#
    );
    parse_map("map.ron", &text, &Content::shipped()).unwrap()
}

fn verdict(map: &Blueprint, limit: u64) -> Verdict {
    let content = Content::shipped();
    let verdict = prove(map, &content, &Query::new(Tricks::NONE, limit), |_| true).unwrap().verdict;
    if let Verdict::Found(Way { actions, .. }) = &verdict {
        assert!(wins_unseen(opening(map, &content).unwrap(), actions));
    }
    verdict
}

const GATED: &str = ".@.#>#.........*";
const OPEN: &str = r#"then: [Terrain("gate", "floor")]"#;

#[test]
fn it_waits_and_goes_round_for_whatever_opens_the_way() {
    for triggers in [
        format!(r#"(when: Enter("plate"), {OPEN})"#),
        format!("(when: Turn(60), {OPEN})"),
        format!("(when: Every(37), {OPEN})"),
        format!(r#"(when: Leave("plate"), delay: 30, {OPEN})"#),
        format!("(when: If(Not(Done(Within(40)))), {OPEN})"),
        format!(
            r#"(when: Use("plate"), repeat: true, then: [Add("n", 1)]), (when: If(AtLeast("n", 9)), {OPEN})"#
        ),
        format!("(when: Bell, {OPEN})"),
        format!("(when: Alert(2), {OPEN})"),
        format!(r#"(when: Start, then: [Douse("everywhere")]), (when: If(Burning("everywhere")), {OPEN})"#),
        r#"(when: Turn(30), then: [Win])"#.to_owned(),
    ] {
        let found = verdict(&map(GATED, &format!("bell: 50, triggers: [{triggers}]")), 20_000);
        assert!(matches!(found, Verdict::Found(_)), "{triggers}: {found:?}");
    }
}

#[test]
fn it_allows_for_what_the_bell_brings() {
    let alert = map(".@..>#..........", r#"bell: 50, objective: [Count("alert", 1, "be missed")]"#);
    assert!(matches!(verdict(&alert, 20_000), Verdict::Found(_)));

    // The guard himself never comes back to the far end, but his relief comes on there.
    let fields = format!(
        r#"bell: 50, monsters: [(kind: "guard", at: (7, 0), patrol: [(7, 0), (14, 0)])],
        triggers: [(when: Turn(50), given: [In("guard", "far")], {OPEN})]"#
    );
    assert_ne!(verdict(&map(GATED, &fields), 20_000), Verdict::Impossible);
}

#[test]
fn it_still_proves_a_way_shut() {
    for fields in [
        format!(r#"triggers: [(when: Enter("far"), {OPEN})]"#),
        format!("objective: [Within(20)], triggers: [(when: Turn(30), {OPEN})]"),
        format!(
            r#"triggers: [(when: Enter("plate"), {OPEN}), (when: Enter("gate"), then: [Lose("A pit.")])]"#
        ),
        format!(
            r#"triggers: [(when: If(Weighed("plate")), repeat: true, {OPEN}), (when: Leave("plate"), repeat: true, then: [Terrain("gate", "wall")])]"#
        ),
    ] {
        assert_eq!(verdict(&map(GATED, &fields), 20_000), Verdict::Impossible, "{fields}");
    }
}

/// A plain search by turns, with the real bell. It may miss a way, but any that it finds is one.
fn has_a_way(map: &Blueprint, turns: usize) -> bool {
    let mut games = vec![opening(map, &Content::shipped()).unwrap()];
    for _ in 0..turns {
        let (mut next, mut seen) = (Vec::new(), BTreeSet::<(Pos, Vec<usize>)>::new());
        for game in &games {
            for action in Dir::ALL.map(Action::Step).into_iter().chain([Action::Wait]) {
                let Ok(ResolvedAction::Go { .. } | ResolvedAction::Wait | ResolvedAction::Operate(_)) =
                    game.view().resolve(action)
                else {
                    continue;
                };
                let mut game = game.clone();
                game.act(action).unwrap();
                let world = game.world();
                let state = (world.thief.pos, world.script.fired.keys().copied().collect());
                match game.view().run.ending() {
                    _ if world.tally.glimpses + world.tally.alarms > 0 => {}
                    Some(Ending::Escaped) => return true,
                    None if seen.insert(state) => next.push(game),
                    _ => {}
                }
            }
        }
        games = next;
    }
    false
}

#[test]
fn over_random_triggers_no_way_is_denied_that_a_plain_search_finds() {
    let (mut denied, mut found) = (0, 0);
    let cases = std::env::var("PROPTEST_CASES").map_or(16, |cases| cases.parse().unwrap());
    // Few scripts can be proved shut, so it goes on until one is.
    for seed in 0..cases + 100 {
        if seed >= cases && denied > 0 {
            break;
        }
        let round = if seed % 4 == 0 { "(7, 0), (14, 0)" } else { "" };
        let fields = format!(r#"bell: 12, monsters: [(kind: "guard", at: (7, 0), patrol: [{round}])]"#);
        let mut map = map(".@j#>#..i.......", &fields);
        add_script(&mut map, 4, &mut rng(seed));
        // With these the search never claims a proof.
        let is_newcomer = |it: &Consequence| {
            matches!(it, Consequence::Spawn(_) | Consequence::Send(_) | Consequence::Change(..))
        };
        map.script.triggers.iter_mut().for_each(|trigger| trigger.then.retain(|it| !is_newcomer(it)));
        map.script.triggers[0].then.push(Consequence::Terrain(Id::new("gate"), Id::new("floor")));
        match verdict(&map, 600) {
            Verdict::Impossible => {
                denied += 1;
                assert!(!has_a_way(&map, 50), "seed {seed}: {:#?}", map.script);
            }
            Verdict::Found(_) => found += 1,
            Verdict::GaveUp => {}
        }
    }
    println!("{denied} denied, {found} found");
    assert!(denied > 0 && found > 0);
}
