use duskwalk::check::stealth::{Repertoire, Verdict, opening, prove, wins_unseen};
use duskwalk::check::{Heatmap, watched_start};
use duskwalk::content::{Blueprint, Content};
use duskwalk::game::Action;
use duskwalk::grid::Pos;

use crate::picture;

fn verdict(map: &Blueprint, repertoire: Repertoire, limit: u64) -> Verdict {
    let content = Content::shipped();
    let verdict = prove(map, &content, repertoire, |played| played < limit).unwrap().verdict;
    if let Verdict::Found(actions) = &verdict {
        assert!(wins_unseen(opening(map, &content).unwrap(), actions));
    }
    verdict
}

/// The only way out leads under a sentry's nose, past a torch.
fn gauntlet(sentry: &str) -> Blueprint {
    picture("####*#### @.......> ####.#### ####.#### ####.####", &format!("monsters: [{sentry}]"))
}

#[test]
fn a_sentry_who_never_looks_away_cannot_be_passed_by_moving() {
    let map = gauntlet(r#"(kind: "guard", at: (4, 4), facing: North)"#);
    assert_eq!(verdict(&map, Repertoire::Moves, 10_000), Verdict::Impossible);
    assert!(matches!(verdict(&map, Repertoire::Tricks, 10_000), Verdict::Found(_)));
    assert_eq!(verdict(&map, Repertoire::Moves, 5), Verdict::GaveUp);
}

#[test]
fn a_proof_waits_for_its_moment() {
    for sentry in [
        r#"(kind: "porter", at: (4, 3), facing: North)"#,
        r#"(kind: "captain", at: (4, 4), facing: North)"#,
        r#"(kind: "statue", at: (4, 4), facing: NorthWest)"#,
    ] {
        assert!(
            matches!(verdict(&gauntlet(sentry), Repertoire::Moves, 10_000), Verdict::Found(_)),
            "{sentry}"
        );
    }
}

#[test]
fn a_patrol_that_fills_the_only_corridor_is_proved_impassable() {
    let map = picture("@........>", r#"monsters: [(kind: "guard", at: (8, 0), patrol: [(4, 0), (8, 0)])]"#);
    assert_eq!(verdict(&map, Repertoire::Moves, 20_000), Verdict::Impossible);
}

#[test]
fn a_proof_fetches_keys_pulls_levers_leaps_and_picks_pockets() {
    let fields = r#"objective: [Take("jewel")], monsters: [(kind: "guard", at: (0, 0), facing: West, holds: ["brass key"])]"#;
    let Verdict::Found(actions) = verdict(
        &picture("..@.L.vv..........=..G.> ###j###############/####", fields),
        Repertoire::Moves,
        10_000,
    ) else {
        panic!("there is a way");
    };
    assert!(actions.iter().any(|action| matches!(action, Action::Dash(_))));
}

#[test]
fn the_heatmap_counts_the_turns_on_which_a_cell_is_watched() {
    let heat = |sentry, x| Heatmap::of(&gauntlet(sentry), &Content::shipped()).percent(Pos::new(x, 1));
    assert_eq!(heat(r#"(kind: "guard", at: (4, 4), facing: North)"#, 4), 100);
    assert_eq!(heat(r#"(kind: "guard", at: (4, 4), facing: North)"#, 0), 0);
    assert_eq!(heat(r#"(kind: "guard", at: (4, 4), facing: South)"#, 4), 0);
    // Its beam has eight places.
    assert_eq!(heat(r#"(kind: "statue", at: (4, 4))"#, 4), 12);
}

#[test]
fn a_watched_start_is_a_warning() {
    let warning = |facing| {
        let map =
            picture("*@.....>", &format!(r#"monsters: [(kind: "guard", at: (6, 0), facing: {facing})]"#));
        watched_start(&map, &Content::shipped()).map(|finding| finding.message)
    };
    assert_eq!(
        warning("West").unwrap(),
        "the start is watched: the guard at (6, 0) notices the thief on turn 1"
    );
    assert_eq!(warning("East"), None);
}
